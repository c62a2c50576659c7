//! The pointer on the paper. An arrow is made in one gesture: its letter is dragged from a state.

use bevy_egui::egui::{CursorIcon, Response, Ui};

use super::{Sheet, place};
use crate::automaton::Symbol;
use crate::classroom::Drawing;
use crate::diagram::{Point, Shape};
use crate::viewer::guess::figure::{self, Figure, LETTER, Part, RADIUS};
use crate::viewer::guess::letters::Letters;
use crate::viewer::widgets;

/// A larger alphabet shows only the letters that have no arrow yet, this many at a time.
const MOST_HANDLES: usize = 9;

#[derive(Clone, Copy)]
pub(super) enum Drag {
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

impl Sheet {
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

    pub(super) fn obey_pointer(&mut self, ui: &Ui, response: &Response, letters: &Letters, drawing: &mut Drawing) {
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

    pub(super) fn paint(
        &mut self,
        ui: &Ui,
        response: &Response,
        letters: &Letters,
        drawing: &Drawing,
        history: &[Symbol],
    ) {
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
}

/// The state that an arrow would end at. A letter that has hardly left its own state makes a loop.
fn drop_target(figure: &Figure, from: usize, at: Point) -> Option<usize> {
    figure.state_near(at, 2.0 * RADIUS + 4.0).or((figure.centres[from].distance(at) <= RADIUS + 36.0).then_some(from))
}
