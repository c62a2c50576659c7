//! The palette of tiles.

use bevy_egui::egui::{Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};

use crate::author::editing::{Brush, Sketch};
use crate::diagram::Point;
use crate::scenery::{Layer, Scenery, Sprite, Stamp};
use crate::viewer::theme::bold;
use crate::viewer::{Shell, widgets};
use crate::world::{Tile, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tool {
    Tile(Brush),
    ThinWall,
}

pub struct Brushes {
    pub tool: Tool,
    /// For new keys, doors, switches, gates, portals and marks.
    name: String,
}

impl Default for Brushes {
    fn default() -> Self {
        Self { tool: Tool::Tile(Brush::of(Tile::Wall)), name: "gold".to_owned() }
    }
}

impl Brushes {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, sketch: &Sketch) {
        /// A generated scene can have thousands.
        const MOST_OWN: usize = 90;
        let palette = shell.palette();
        let caption = |ui: &mut Ui, text: &str| ui.label(RichText::new(text).font(bold(12.0)).color(palette.muted));
        widgets::column(ui, rect, "brushes", |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                caption(ui, "Tiles");
                self.swatches(ui, shell, &sketch.world, Brush::plain().map(Tool::Tile).chain([Tool::ThinWall]));
                ui.add_space(6.0);
                caption(ui, "Tiles with a name");
                let in_hand = Brush::named(self.name.trim()).map(Tool::Tile).iter().position(|tool| *tool == self.tool);
                ui.add(
                    TextEdit::singleline(&mut self.name)
                        .id("tile name".into())
                        .desired_width(124.0)
                        .margin(vec2(8.0, 4.0))
                        .char_limit(40),
                );
                let named = Brush::named(self.name.trim()).map(Tool::Tile);
                self.tool = in_hand.map_or(&self.tool, |index| &named[index]).clone();
                self.swatches(ui, shell, &sketch.world, named.into_iter());
                if !sketch.brushes.is_empty() {
                    ui.add_space(6.0);
                    caption(ui, "In this scene");
                    self.swatches(
                        ui,
                        shell,
                        &sketch.world,
                        sketch.brushes.iter().take(MOST_OWN).cloned().map(Tool::Tile),
                    );
                }
            });
        });
    }

    fn swatches(&mut self, ui: &mut Ui, shell: &mut Shell, world: &World, tools: impl Iterator<Item = Tool>) {
        let palette = shell.palette();
        let scenery = Scenery::new(world, palette);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for tool in tools {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(44.0), Sense::CLICK);
                let (painter, inner) = (ui.painter(), rect.shrink(4.0));
                painter.rect_filled(inner, 4.0, palette.floor.mix(palette.raised, 0.6));
                let stamps = match &tool {
                    Tool::Tile(brush) => stamps_of(&scenery, brush, Point::ZERO),
                    Tool::ThinWall => {
                        vec![Stamp::new(Sprite::ThinWall, Layer::Fixture, Point::ZERO).tinted(palette.thin_wall)]
                    }
                };
                shell.icons.paint(painter, inner, &stamps);
                if tool == self.tool || response.hovered() {
                    let colour = if tool == self.tool { palette.accent } else { palette.muted };
                    painter.rect_stroke(rect, 8.0, Stroke::new(2.0, colour), StrokeKind::Inside);
                }
                let response = response.on_hover_ui(|ui| drop(ui.label(describe(&tool))));
                if response.clicked() {
                    self.tool = tool;
                }
            }
        });
    }
}

fn describe(tool: &Tool) -> String {
    let Tool::Tile(Brush { tile, .. }) = tool else { return "Thin wall: click or drag between cells".to_owned() };
    let effect = match tile {
        Tile::Floor => "the right button paints it with any tile in hand",
        Tile::Wall => "blocks the way",
        Tile::Start(_) => "where the agent begins",
        Tile::Goal => "what OnGoal looks for",
        Tile::Target => "where a crate belongs",
        Tile::Lava => "ends the episode",
        Tile::Ice => "carries the agent on",
        Tile::OneWay(_) => "entered only along its arrow",
        Tile::Key(_) => "opens the doors of its name",
        Tile::Door(_) => "needs the key of its name",
        Tile::Switch(_) => "toggles each time it is entered",
        Tile::Gate(_) => "open while its condition holds",
        Tile::Portal(_) => "paint exactly two",
        Tile::Mark => "adds its letter to the history that Marks rules read",
        Tile::Crate(_) => "can be pushed",
        Tile::Thing(_) => "does what its legend entry says",
    };
    format!("{tile:?}: {effect}")
}

/// A tile's picture at a place, without the floor under it.
pub fn stamps_of(scenery: &Scenery<'_>, brush: &Brush, at: Point) -> Vec<Stamp> {
    scenery.tile(&brush.tile, brush.letter.unwrap_or('m'), false, at)
}
