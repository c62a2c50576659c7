//! Drawing an automaton with the mouse. An arrow is made in one gesture: its letter is dragged from a state.

use bevy_egui::egui::{Align2, Button, CursorIcon, Rect, Response, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::figure::{self, Figure, LETTER, Part, RADIUS};
use super::letters::Letters;
use crate::automaton::Symbol;
use crate::classroom::Drawing;
use crate::diagram::{self, Point, Shape, View};
use crate::viewer::theme::regular;
use crate::viewer::widgets::{self, cut_bottom};

const BAR_HEIGHT: f32 = 44.0;
const MOST_UNDONE: usize = 500;
/// A larger alphabet shows only the letters that have no arrow yet, this many at a time.
const MOST_HANDLES: usize = 9;
/// The room that a new state gets.
const SPACING: f32 = 150.0;

#[derive(Clone, Copy)]
enum Drag {
    /// With the offset from the pointer to its centre.
    State(usize, Point),
    Letter(usize, Symbol),
    Paper,
}

/// What lies beside a state, to be clicked or dragged.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handle {
    Letter(Symbol),
    /// It makes the state accept, or stop accepting.
    Ring,
}

pub struct Sheet {
    selected: Option<Part>,
    drag: Option<Drag>,
    /// `None` until it is fitted to the drawing.
    view: Option<View>,
    /// The drawing as the last finished gesture left it, and before and after that.
    settled: Drawing,
    past: Vec<Drawing>,
    future: Vec<Drawing>,
}

fn place(at: Point) -> [i16; 2] {
    [at.x.round() as i16, at.y.round() as i16]
}

impl Sheet {
    pub fn new(drawing: &Drawing) -> Self {
        let (selected, settled) = (Some(Part::State(drawing.start)), drawing.clone());
        Self { selected, drag: None, view: None, settled, past: Vec::new(), future: Vec::new() }
    }

    fn settle(&mut self, drawing: &Drawing) {
        if self.drag.is_none() && *drawing != self.settled {
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
            self.past.push(std::mem::replace(&mut self.settled, drawing.clone()));
            self.future.clear();
        }
    }

    pub fn undo(&mut self, drawing: &mut Drawing) {
        self.travel(drawing, true);
    }

    pub fn redo(&mut self, drawing: &mut Drawing) {
        self.travel(drawing, false);
    }

    fn travel(&mut self, drawing: &mut Drawing, is_back: bool) {
        self.drag = None;
        self.settle(drawing);
        let (from, to) = if is_back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        if let Some(other) = from.pop() {
            to.push(std::mem::replace(drawing, other.clone()));
            (self.settled, self.selected) = (other, None);
        }
    }

    pub fn delete(&mut self, drawing: &mut Drawing) {
        self.drag = None;
        match self.selected.take() {
            Some(Part::State(state)) => drawing.remove_state(state),
            Some(Part::Arrow(from, to)) => drawing.states[from].arrows.retain(|_, target| *target != to),
            None => {}
        }
    }

    /// The view of `rect`. At first it leaves room to the right of the start.
    fn view(&mut self, rect: Rect, figure: &Figure) -> &mut View {
        let view = self.view.get_or_insert_with(|| {
            let room = diagram::Rect::around(figure.centres[0] + Point::new(230.0, 0.0), Point::new(660.0, 280.0));
            let around = |&centre| diagram::Rect::around(centre, Point::new(190.0, 170.0));
            let bounds = figure.centres.iter().map(around).fold(room, diagram::Rect::union);
            let scale = (rect.width() / bounds.size().x).min(rect.height() / bounds.size().y).clamp(0.01, 1.2);
            View { screen: rect.into(), centre: bounds.centre(), scale }
        });
        view.screen = rect.into();
        view
    }

    pub fn show_finished(&mut self, ui: &Ui, rect: Rect, letters: &Letters, drawing: &Drawing, history: &[Symbol]) {
        let (figure, paper) = (Figure::of(drawing, letters), cut_bottom(rect.shrink(2.0), BAR_HEIGHT).0);
        let (current, view) = (drawing.walk(&letters.alphabet, history), *self.view(paper, &figure));
        figure.paint(&ui.painter_at(rect.shrink(2.0)), &view, letters, drawing, &[], current);
    }

    /// `accepting` says what an accepting state stands for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        letters: &Letters,
        drawing: &mut Drawing,
        history: &[Symbol],
        accepting: &str,
    ) {
        let (paper, bar) = cut_bottom(rect.shrink(2.0), BAR_HEIGHT);
        let response = ui.interact(paper, ui.id().with("sheet"), Sense::CLICK | Sense::DRAG);
        self.obey_pointer(ui, &response, letters, drawing);
        self.paint(ui, &response, letters, drawing, history);
        let tip = tip(drawing, letters, accepting);
        let colour = letters.palette.muted.into();
        ui.painter().text(paper.left_top() + vec2(14.0, 12.0), Align2::LEFT_TOP, tip, regular(13.0), colour);
        ui.painter().hline(bar.x_range(), bar.top(), (1.0, letters.palette.border));
        let bar = bar.shrink2(vec2(10.0, 0.0));
        let free = widgets::row_from_right(ui, bar, "sheet tools", |ui| {
            self.show_tools(ui, letters, drawing);
            ui.available_rect_before_wrap()
        });
        widgets::row(ui, free, "selection", |ui| self.show_selection(ui, letters, drawing));
        self.settle(drawing);
    }

    /// The handles of the state that is hovered, or else chosen, and where each lies.
    fn handles(
        &self,
        pointer: Option<Point>,
        figure: &Figure,
        letters: &Letters,
        drawing: &Drawing,
    ) -> Vec<(usize, Handle, Point)> {
        let of = |state: usize| {
            let is_offered = |symbol: &Symbol| {
                letters.alphabet.len() <= MOST_HANDLES
                    || drawing.target(state, letters.alphabet.name(*symbol)).is_none()
            };
            let symbols: Vec<Symbol> = letters.alphabet.symbols().filter(is_offered).take(MOST_HANDLES).collect();
            let places = figure::handles(figure.centres[state], symbols.len() + 1);
            let handles = symbols.into_iter().map(Handle::Letter).chain([Handle::Ring]);
            handles.zip(places).map(|(handle, at)| (state, handle, at)).collect()
        };
        let hovered = pointer.and_then(|at| figure.state_near(at, RADIUS + 36.0));
        let selected = if let Some(Part::State(state)) = self.selected { Some(state) } else { None };
        hovered.or(selected).map(of).unwrap_or_default()
    }

    fn handle_at(&self, at: Point, figure: &Figure, letters: &Letters, drawing: &Drawing) -> Option<(usize, Handle)> {
        let handles = self.handles(Some(at), figure, letters, drawing);
        handles
            .into_iter()
            .find(|handle| handle.2.distance(at) <= LETTER * 0.65)
            .map(|(state, handle, _)| (state, handle))
    }

    fn obey_pointer(&mut self, ui: &Ui, response: &Response, letters: &Letters, drawing: &mut Drawing) {
        let figure = Figure::of(drawing, letters);
        let view = self.view(response.rect, &figure);
        let (shift, zoom) = widgets::pan_and_zoom(ui, response);
        zoom.into_iter().for_each(|(factor, at)| {
            view.zoom(factor.clamp(0.25f32.min(view.scale) / view.scale, 2.5 / view.scale), at.into())
        });
        let view = *view;
        let (origin, latest) = ui.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos()));
        let Some(pointer) = latest.map(|at| view.to_diagram(response.rect.clamp(at).into())) else {
            return self.drag = self.drag.filter(|_| response.dragged());
        };
        if let Some(origin) = origin.filter(|_| response.drag_started()).map(|at| view.to_diagram(at.into())) {
            self.drag = Some(match (self.handle_at(origin, &figure, letters, drawing), figure.part_at(origin)) {
                (Some((state, Handle::Letter(symbol))), _) => Drag::Letter(state, symbol),
                (None, Some(Part::State(state))) => Drag::State(state, figure.centres[state] - origin),
                _ => Drag::Paper,
            });
        }
        match self.drag {
            Some(Drag::State(state, offset)) => {
                (drawing.states[state].at, self.selected) = (place(pointer + offset), Some(Part::State(state)));
            }
            Some(Drag::Paper) => self.view(response.rect, &figure).pan(Point::new(shift.x, shift.y)),
            // Letting go outside the sheet calls it off.
            Some(Drag::Letter(from, symbol))
                if response.drag_stopped() && latest.is_some_and(|at| response.rect.contains(at)) =>
            {
                if let Some(to) = drop_target(&figure, from, pointer).or_else(|| drawing.add_state(place(pointer))) {
                    drawing.set_arrow(from, letters.alphabet.name(symbol), Some(to));
                    self.selected = Some(Part::State(to));
                }
            }
            _ => {}
        }
        self.drag = self.drag.filter(|_| response.dragged());
        if response.clicked() {
            self.click(pointer, response.double_clicked(), &figure, letters, drawing);
        }
    }

    fn click(&mut self, at: Point, is_double: bool, figure: &Figure, letters: &Letters, drawing: &mut Drawing) {
        if let Some((state, handle)) = self.handle_at(at, figure, letters, drawing) {
            match handle {
                Handle::Letter(symbol) => drawing.set_arrow(state, letters.alphabet.name(symbol), Some(state)),
                Handle::Ring => drawing.states[state].accepting ^= true,
            }
            return self.selected = Some(Part::State(state));
        }
        let before = std::mem::replace(&mut self.selected, figure.part_at(at));
        match self.selected {
            // Two quick clicks on different things are no double click.
            _ if !is_double || before != self.selected => {}
            Some(Part::State(state)) => drawing.states[state].accepting ^= true,
            None => self.selected = drawing.add_state(place(at)).map(Part::State),
            Some(Part::Arrow(..)) => {}
        }
    }

    fn paint(&mut self, ui: &Ui, response: &Response, letters: &Letters, drawing: &Drawing, history: &[Symbol]) {
        let (figure, painter) = (Figure::of(drawing, letters), ui.painter_at(response.rect));
        let view = *self.view(response.rect, &figure);
        let pointer = response.hover_pos().or(response.interact_pointer_pos()).map(|at| view.to_diagram(at.into()));
        let is_on_handle = pointer.is_some_and(|at| self.handle_at(at, &figure, letters, drawing).is_some());
        let hovered = pointer.and_then(|at| match self.drag {
            Some(Drag::Letter(from, _)) => drop_target(&figure, from, at).map(Part::State),
            _ => figure.part_at(at).filter(|_| !is_on_handle),
        });
        let lit: Vec<Part> = self.selected.into_iter().chain(hovered).collect();
        figure.paint(&painter, &view, letters, drawing, &lit, drawing.walk(&letters.alphabet, history));
        let paint_letter = |at, symbol, is_solid| {
            letters.paint(&painter, view.to_screen(at).into(), symbol, LETTER * view.scale, is_solid)
        };
        match (self.drag, pointer) {
            (Some(Drag::Letter(from, symbol)), Some(pointer)) => {
                let to = drop_target(&figure, from, pointer);
                let shape = if to == Some(from) {
                    Shape::Loop { towards: Point::new(0.0, -1.0) }
                } else {
                    Shape::Arc { bend: 0.0, label: 0.5 }
                };
                let route = shape.route(figure.centres[from], to.map_or(pointer, |to| figure.centres[to]));
                if to.is_none() {
                    painter.circle_stroke(
                        view.to_screen(pointer).into(),
                        RADIUS * view.scale,
                        (1.5, letters.palette.muted),
                    );
                }
                figure::paint_arrow(&painter, &view, &route, letters.colour(symbol));
                paint_letter(route.label_at, symbol, true);
            }
            (None, _) => {
                for (_, handle, at) in self.handles(pointer, &figure, letters, drawing) {
                    match handle {
                        Handle::Letter(symbol) => paint_letter(at, symbol, false),
                        Handle::Ring => figure::paint_ring(&painter, &view, at, letters.palette),
                    }
                }
            }
            _ => {}
        }
        if self.drag.is_some() || is_on_handle || hovered.is_some() {
            ui.ctx().set_cursor_icon(if self.drag.is_some() { CursorIcon::Grabbing } else { CursorIcon::Grab });
        }
    }

    /// From the right.
    fn show_tools(&mut self, ui: &mut Ui, letters: &Letters, drawing: &mut Drawing) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut is_pressed = |label, tip, is_enabled| {
            ui.add_enabled(is_enabled, widgets::pill(letters.palette, label, false)).on_hover_text(tip).clicked()
        };
        if is_pressed("Fit", "Show the whole drawing. Drag the paper to move it, and turn the wheel to zoom.", true) {
            self.view = None;
        }
        if is_pressed("Redo", "Ctrl Y", !self.future.is_empty()) {
            self.redo(drawing);
        }
        if is_pressed("Undo", "Ctrl Z", !self.past.is_empty()) {
            self.undo(drawing);
        }
        if is_pressed("Add a state", "Or double-click the paper", drawing.states.len() < Drawing::MOST_STATES) {
            let figure = Figure::of(drawing, letters);
            let spot = |index: usize| {
                Point::new((index % 4) as f32, [0.0, 0.8, -0.8][index / 4 % 3]) * SPACING
                    + Point::new((index / 12 * 4) as f32 * SPACING, 0.0)
            };
            let free = (0..)
                .map(|index| figure.centres[0] + spot(index))
                .find(|&at| figure.state_near(at, 0.6 * SPACING).is_none());
            self.selected = free.and_then(|at| drawing.add_state(place(at))).map(Part::State);
            self.view.take_if(|view| free.is_some_and(|at| !view.visible().expand(-RADIUS).contains(at)));
        }
    }

    fn show_selection(&mut self, ui: &mut Ui, letters: &Letters, drawing: &mut Drawing) {
        let palette = letters.palette;
        match self.selected {
            Some(Part::State(index)) => {
                let state = &mut drawing.states[index];
                let name =
                    TextEdit::singleline(&mut state.name).char_limit(Drawing::LONGEST_NAME).margin(vec2(8.0, 5.0));
                ui.add(name.desired_width(90.0)).on_hover_text("Its name");
                if ui.add(Button::selectable(state.accepting, "Accepting").frame_when_inactive(true)).clicked() {
                    state.accepting ^= true;
                }
                if ui.add(Button::selectable(drawing.start == index, "Start").frame_when_inactive(true)).clicked() {
                    drawing.start = index;
                }
                if ui.add_enabled(drawing.states.len() > 1, Button::new("Delete")).clicked() {
                    self.delete(drawing);
                }
            }
            Some(Part::Arrow(from, to)) => {
                let is_deleted = ui.button("Delete").clicked();
                ui.label(RichText::new("This arrow is for").color(palette.muted));
                ScrollArea::horizontal().show(ui, |ui| {
                    for (symbol, name) in letters.alphabet.symbols().zip(letters.alphabet.names()) {
                        let is_on = drawing.target(from, name) == Some(to);
                        let (rect, response) =
                            ui.allocate_exact_size(vec2(letters.width(symbol, 26.0), 26.0), Sense::CLICK);
                        letters.paint(ui.painter(), rect.center(), symbol, 26.0, is_on);
                        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                            drawing.set_arrow(from, name, (!is_on).then_some(to));
                        }
                    }
                });
                if is_deleted {
                    self.delete(drawing);
                }
            }
            None => drop(ui.label(RichText::new("Click a state or an arrow to change it.").color(palette.muted))),
        }
    }
}

/// The state that an arrow would end at. A letter that has hardly left its own state makes a loop.
fn drop_target(figure: &Figure, from: usize, at: Point) -> Option<usize> {
    figure.state_near(at, 2.0 * RADIUS + 4.0).or((figure.centres[from].distance(at) <= RADIUS + 36.0).then_some(from))
}

/// The next thing to do with the mouse.
fn tip(drawing: &Drawing, letters: &Letters, accepting: &str) -> String {
    if drawing.arrows(&letters.alphabet).is_empty() {
        "Drag a letter away from its state: that draws an arrow, and a new state at its end.".to_owned()
    } else if !drawing.states.iter().any(|state| state.accepting) {
        format!("Click the ◎ under each state in which {accepting}: that makes it accepting.")
    } else {
        format!("A double ring means that {accepting}. As you walk, the state that you are in is filled.")
    }
}
