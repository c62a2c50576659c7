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

/// A tool, and a hint at what it does if its kind does not say.
type Swatch = (&'static str, Tool);

pub struct Brushes {
    pub tool: Tool,
    /// For new keys, doors, switches, gates, portals, marks and counters.
    name: String,
    named: Vec<Swatch>,
    things: Vec<Swatch>,
}

impl Default for Brushes {
    fn default() -> Self {
        let (name, things) =
            ("gold", Brush::things().into_iter().map(|(hint, brush)| (hint, Tool::Tile(brush))).collect());
        Self { tool: Tool::Tile(Brush::of(Tile::Wall)), name: name.to_owned(), named: named(name), things }
    }
}

fn named(name: &str) -> Vec<Swatch> {
    let brushes = Brush::named(name).map(|brush| ("", brush)).into_iter().chain(Brush::counting(name));
    brushes.map(|(hint, brush)| (hint, Tool::Tile(brush))).collect()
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
                let plain = Brush::plain().map(Tool::Tile).chain([Tool::ThinWall]);
                self.swatches(ui, shell, &sketch.world, plain.map(|tool| ("", tool)));
                if !sketch.brushes.is_empty() {
                    caption(ui, "In this scene");
                    let own = sketch.brushes.iter().take(MOST_OWN).map(|brush| ("", Tool::Tile(brush.clone())));
                    self.swatches(ui, shell, &sketch.world, own);
                }
                caption(ui, "Things");
                self.swatches(ui, shell, &sketch.world, self.things.clone().into_iter());
                caption(ui, "With a name");
                let in_hand = self.named.iter().position(|(_, tool)| *tool == self.tool);
                let field = TextEdit::singleline(&mut self.name).id("tile name".into()).desired_width(124.0);
                if ui.add(field.margin(vec2(8.0, 4.0)).char_limit(40)).changed() {
                    self.named = named(self.name.trim());
                    self.tool = in_hand.map_or(&self.tool, |index| &self.named[index].1).clone();
                }
                self.swatches(ui, shell, &sketch.world, self.named.clone().into_iter());
            });
        });
    }

    fn swatches(&mut self, ui: &mut Ui, shell: &mut Shell, world: &World, tools: impl Iterator<Item = Swatch>) {
        let palette = shell.palette();
        let scenery = Scenery::new(world, palette);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(2.0);
            for (hint, tool) in tools {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::CLICK);
                let (painter, inner) = (ui.painter(), rect.shrink(2.5));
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
                    painter.rect_stroke(rect, 6.0, Stroke::new(2.0, colour), StrokeKind::Inside);
                }
                let response = response.on_hover_ui(|ui| drop(ui.label(describe(&tool, hint, world))));
                if response.clicked() {
                    self.tool = tool;
                }
            }
        });
    }
}

fn describe(tool: &Tool, hint: &str, world: &World) -> String {
    let Tool::Tile(Brush { tile, letter }) = tool else { return "Thin wall: click or drag between cells".to_owned() };
    let effect = match tile {
        _ if !hint.is_empty() => hint,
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
        Tile::Thing(_) => return format!("{tile:?}"),
    };
    match letter.and_then(|letter| world.scene().looks.get(&letter)) {
        Some(look) => format!("{} ({tile:?}): {effect}", look.name),
        None => format!("{tile:?}: {effect}"),
    }
}

/// A tile's picture at a place, without the floor under it.
pub fn stamps_of(scenery: &Scenery<'_>, brush: &Brush, at: Point) -> Vec<Stamp> {
    let initial = brush.tile.thing().and_then(|thing| thing.look.name.chars().next());
    let letter = brush.letter.or_else(|| brush.letter_in(scenery.world.scene())).or(initial);
    scenery.tile(&brush.tile, letter.unwrap_or('m'), false, at)
}
