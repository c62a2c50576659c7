//! The map under the brush.

use bevy_egui::egui::{
    Button, ComboBox, CursorIcon, DragValue, Event, Painter, PointerButton, Pos2, Rect, Response, RichText, Sense,
    Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::brushes::{Tool, stamps_of};
use crate::author::editing::{Brush, Edit, Sketch};
use crate::automaton::Symbol;
use crate::diagram::Palette;
use crate::scenery::{Art, Layer, Scenery, Stamp, middle};
use crate::timeline::Route;
use crate::viewer::exhibit::Map;
use crate::viewer::grid::{Colours, GridWorld, Hint, Walk};
use crate::viewer::world::Board;
use crate::viewer::world::margins::Margins;
use crate::viewer::{Shell, widgets};
use crate::world::scene::Vision;
use crate::world::{Cell, Direction, Tile, World};

/// Room around the map for the buttons that resize it.
const MARGIN: f32 = 34.0;
const MOST_STRAYS: usize = 2_000;

/// What is drawn over the tiles.
pub struct Overlay<'a> {
    /// A shortest solution, and the world that it solves.
    pub solution: Option<(&'a World, &'a [Symbol])>,
    /// The walk by hand. `None` while the scene is not a world.
    pub walk: Option<Route<'a>>,
}

/// A drag with a button held.
struct Drag {
    last: Pos2,
    erases: bool,
    /// For thin walls, the one where it began. It keeps to that line.
    wall: Option<(Cell, Direction, bool)>,
}

#[derive(Default)]
pub struct MapView {
    pub hovered: Option<Cell>,
    pub board: Option<Board>,
    /// How many times the map has been doubled in size, and how far it is moved in points.
    doublings: f32,
    shift: Vec2,
    drag: Option<Drag>,
}

impl MapView {
    /// Returns the edits that the pointer has made.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shell: &mut Shell,
        sketch: &Sketch,
        tool: &Tool,
        overlay: &Overlay,
    ) -> Vec<Edit> {
        let (world, palette) = (&sketch.world, shell.palette());
        let mut inner = rect.shrink(MARGIN);
        let walk = overlay.walk.as_ref().map(|route| Walk::new(world, route, false, None));
        if let Some(walk) = &walk {
            let margins =
                Margins { painter: &ui.painter_at(inner), scenery: &Scenery::new(world, palette), scale: 1.0 };
            inner = margins.inventory(inner, shell, walk, true);
            inner = margins.view(inner, shell, ui.id().with("edited view"), walk.state());
        }
        let response = ui.interact(inner, ui.id().with("edited map"), Sense::CLICK | Sense::DRAG);
        let board = self.steer(ui, &response, Board::fit(world, inner, ui.pixels_per_point()));
        let painter = ui.painter_at(inner);
        self.board = Some(board);
        self.hovered = response.hover_pos().and_then(|at| board.cell_at(at));
        board.show(&painter, shell, response.id, self.map(sketch, Colours(palette), tool, overlay, walk));
        outline_strays(&painter, palette, &board, sketch);
        if let Some((cell, at)) = self.hovered.zip(response.hover_pos()) {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            let outline = match tool {
                Tool::Tile(_) => board.rect(cell),
                Tool::ThinWall => side_of(board.rect(cell), nearest_side(&board, cell, at)).expand(board.side / 14.0),
            };
            painter.rect_stroke(outline, board.side * 0.08, Stroke::new(2.0, palette.accent), StrokeKind::Inside);
        }
        let mut edits = self.follow_pointer(ui, &board, world, tool);
        edits.extend(resize_controls(ui, rect, world));
        edits.extend(overlay.walk.as_ref().and_then(|_| sight_menu(ui, rect, world)));
        edits
    }

    fn map(&self, sketch: &Sketch, colours: Colours, tool: &Tool, overlay: &Overlay, walk: Option<Walk>) -> Map {
        let (world, mut map) = (&sketch.world, Map::new(GridWorld(sketch.world.clone()), colours));
        map.hint = overlay.solution.map(|(solved, word)| Hint::new(solved, word)).unwrap_or_default();
        map.walks.all.extend(walk);
        // Fog would be in the way of painting, so it waits for a walk.
        map.walks.shows_fog = overlay.walk.as_ref().is_some_and(|route| route.begun > 0);
        map.walks.shows_idle_agent = false;
        let scenery = Scenery::new(world, &colours);
        for &(cell, letter) in sketch.strays.iter().take(MOST_STRAYS) {
            map.decals.0.extend(match world.scene().tile_of(letter) {
                Some(tile) => scenery.tile(tile, letter, false, middle(cell)),
                None => {
                    vec![Stamp::new(Art::Letter(letter), Layer::Thing, middle(cell)).tinted(colours.reject).sized(0.7)]
                }
            });
        }
        if let (Some(cell), Tool::Tile(brush)) = (self.hovered, tool) {
            let preview = stamps_of(&scenery, brush, middle(cell));
            map.decals.0.extend(preview.into_iter().map(|stamp| stamp.faded(0.5).in_layer(Layer::Badge)));
        }
        map
    }

    /// The wheel zooms and the middle button pans, since the other two paint.
    fn steer(&mut self, ui: &Ui, response: &Response, fitted: Board) -> Board {
        let (drag, wheel) = widgets::pan_and_zoom(ui, response);
        let most = (120.0 / fitted.side).log2().max(0.0);
        if let Some((factor, at)) = wheel {
            let before = self.doublings;
            self.doublings = (before + factor.log2()).min(most).max(0.0);
            let held = at - fitted.clip.center();
            self.shift = held + (self.shift - held) * (self.doublings - before).exp2();
        }
        if response.dragged_by(PointerButton::Middle) {
            self.shift += drag;
        }
        let zoom = self.doublings.min(most).exp2();
        let slack = ((fitted.bounds().size() * zoom - fitted.clip.size()) / 2.0).max(Vec2::ZERO);
        self.shift = self.shift.clamp(-slack, slack);
        fitted.zoomed(zoom, self.shift / (fitted.side * zoom))
    }

    /// Reads every event of the frame, so that a quick stroke on a slow machine misses no cell.
    fn follow_pointer(&mut self, ui: &Ui, board: &Board, world: &World, tool: &Tool) -> Vec<Edit> {
        let mut edits = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            let at = match event {
                Event::PointerButton { pressed: false, .. } => {
                    self.drag = None;
                    continue;
                }
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    ..
                } => {
                    let is_uncovered = ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id());
                    let erases = button == PointerButton::Secondary;
                    self.drag = board.cell_at(pos).filter(|_| is_uncovered && board.clip.contains(pos)).map(|cell| {
                        let side = nearest_side(board, cell, pos);
                        let wall = (*tool == Tool::ThinWall)
                            .then(|| (cell, side, !erases && !world.has_thin_wall(cell, side)));
                        Drag { last: pos, erases, wall }
                    });
                    pos
                }
                Event::PointerMoved(pos) => pos,
                _ => continue,
            };
            let Some(drag) = &mut self.drag else { continue };
            let cells = cells_along(board, std::mem::replace(&mut drag.last, at), at);
            match (drag.wall, tool, edits.last_mut()) {
                (Some((first, side, present)), ..) => edits.extend(cells.into_iter().map(|cell| {
                    let cell =
                        if side.offset().0 == 0 { Cell::new(cell.x, first.y) } else { Cell::new(first.x, cell.y) };
                    Edit::ThinWall { cell, side, present }
                })),
                (None, Tool::Tile(_), Some(Edit::Paint(painted, _))) if matches!(event, Event::PointerMoved(_)) => {
                    painted.extend(cells)
                }
                (None, Tool::Tile(brush), _) => {
                    edits.push(Edit::Paint(cells, if drag.erases { Brush::of(Tile::Floor) } else { brush.clone() }));
                }
                (None, Tool::ThinWall, _) => {}
            }
        }
        edits.dedup();
        edits
    }
}

fn cells_along(board: &Board, from: Pos2, to: Pos2) -> Vec<Cell> {
    let steps = (4.0 * from.distance(to) / board.side).ceil().max(1.0);
    let points = (0..=steps as usize).map(|step| from.lerp(to, step as f32 / steps));
    let mut cells: Vec<Cell> =
        points.filter(|&at| board.clip.contains(at)).filter_map(|at| board.cell_at(at)).collect();
    cells.dedup();
    cells
}

fn way(direction: Direction) -> Vec2 {
    vec2(direction.offset().0 as f32, direction.offset().1 as f32)
}

fn nearest_side(board: &Board, cell: Cell, at: Pos2) -> Direction {
    let towards = |side: &Direction| way(*side).dot(at - board.centre(cell));
    Direction::ALL.into_iter().max_by(|one, other| towards(one).total_cmp(&towards(other))).unwrap_or_default()
}

fn side_of(rect: Rect, side: Direction) -> Rect {
    Rect::from_center_size(rect.center() + way(side) * rect.size() / 2.0, way(side).yx().abs() * rect.size())
}

fn outline_strays(painter: &Painter, palette: &Palette, board: &Board, sketch: &Sketch) {
    for &(cell, _) in sketch.strays.iter().take(MOST_STRAYS) {
        painter.rect_stroke(board.rect(cell), board.side * 0.1, Stroke::new(2.5, palette.reject), StrokeKind::Inside);
    }
}

/// A plus and a minus at each side of `rect`, and the size in its corner. They stay put as the map changes.
fn resize_controls(ui: &mut Ui, rect: Rect, world: &World) -> Option<Edit> {
    let mut edit = None;
    for (side, line) in Direction::ALL.into_iter().zip([
        "row at the top",
        "column on the right",
        "row at the bottom",
        "column on the left",
    ]) {
        let middle = side_of(rect.shrink(MARGIN / 2.0 - 2.0), side).center();
        for (by, sign, verb) in [(-1, "−", "Remove a"), (1, "+", "Add a")] {
            let place = Rect::from_center_size(middle + way(side).yx().abs() * 15.0 * by as f32, Vec2::splat(26.0));
            let clicked = widgets::row(ui, place, &format!("{verb} {line}"), |ui| {
                ui.spacing_mut().button_padding = Vec2::ZERO;
                ui.add_sized(place.size(), Button::new(RichText::new(sign).size(15.0)))
                    .on_hover_text(format!("{verb} {line}"))
                    .clicked()
            });
            edit = edit.or(clicked.then_some(Edit::Resize { side, by }));
        }
    }
    widgets::row(ui, Rect::from_min_size(rect.min, vec2(200.0, MARGIN - 4.0)), "size", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (side, size, help) in
            [(Direction::Right, world.width(), "Width"), (Direction::Down, world.height(), "Height")]
        {
            let mut wanted = size;
            // Typed, not dragged: a size passed on the way would cut the map.
            let field = DragValue::new(&mut wanted).range(1..=World::MAX_SIDE).speed(0.0).update_while_editing(false);
            ui.add(field).on_hover_text(format!("{help}: click to type another"));
            if wanted != size {
                edit = Some(Edit::Resize { side, by: wanted as isize - size as isize });
            }
            if side == Direction::Right {
                ui.weak("×");
            }
        }
    });
    edit
}

/// How much the agent sees, in the top right corner of `rect`.
fn sight_menu(ui: &mut Ui, rect: Rect, world: &World) -> Option<Edit> {
    let name = |vision| match vision {
        Vision::All => "Sees it all".to_owned(),
        Vision::Around(reach) => format!("Sees {reach} around"),
        Vision::Ahead(reach) => format!("Sees {reach} ahead"),
    };
    let mut chosen = world.scene().sight;
    widgets::row_from_right(ui, rect.with_max_y(rect.top() + MARGIN - 4.0), "sight", |ui| {
        ComboBox::from_id_salt("sight").selected_text(name(chosen)).show_ui(ui, |ui| {
            for vision in [
                Vision::All,
                Vision::Around(1),
                Vision::Around(2),
                Vision::Ahead(2),
                Vision::Ahead(4),
                Vision::Ahead(6),
            ] {
                ui.selectable_value(&mut chosen, vision, name(vision));
            }
        })
    });
    (chosen != world.scene().sight).then_some(Edit::Sight(chosen))
}
