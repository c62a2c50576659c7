//! A widget for any automaton: laid out off the frame's thread, animated from one version to the
//! next, with pan, zoom, fit and drag.

mod canvas;
mod layout_thread;
mod loupe;

use std::sync::Arc;

use bevy_egui::egui::{self, CursorIcon, Rect, Response, Sense, Ui};

pub use canvas::EguiCanvas;

use super::{Shell, widgets};
use crate::automaton::StateId;
use crate::diagram::{Diagram, Layout, Marks, Palette, Point, View};
use crate::slide::automaton::Wish;
pub use crate::slide::automaton::{Choices, Drawn, Errors, Facts, LayoutChoice, Subject};
use layout_thread::LayoutThread;
use loupe::Loupe;

const SETTLING_SECONDS: f32 = 0.8;
const FOCUS_SETTLING_SECONDS: f32 = 0.15;

#[derive(Default)]
pub struct AutomatonView {
    pub choices: Choices,
    /// It is a slide, which has no loupe.
    pub is_alone: bool,
    layout_thread: LayoutThread,
    view: Option<View>,
    /// The user has panned or zoomed, so the view no longer follows the automaton's size.
    is_steered: bool,
    unsettled: f32,
    current: StateId,
    loupe: Loupe,
    /// The width that the fitted picture leaves to the loupe.
    loupe_room: f32,
    hovered: Option<StateId>,
    held: Option<StateId>,
}

impl AutomatonView {
    pub fn with_choices(choices: Choices) -> Self {
        Self { choices, ..Self::default() }
    }

    /// What is on screen. It can be a version or two behind the subject.
    pub fn drawn(&self) -> Option<&Drawn> {
        self.layout_thread.drawn.as_ref()
    }

    /// The state under the pointer, in the automaton that is [`drawn`](Self::drawn).
    pub fn hovered(&self) -> Option<StateId> {
        self.hovered
    }

    /// The state that the last frame's marks gave as the current one.
    pub fn current(&self) -> StateId {
        self.current
    }

    /// Where a state is on screen.
    pub fn position_of(&self, state: StateId) -> Option<egui::Pos2> {
        Some(self.view?.to_screen(self.drawn()?.place(state)?).into())
    }

    pub fn fit(&mut self) {
        self.is_steered = false;
    }

    pub fn layout(&self) -> Option<LayoutChoice> {
        self.drawn().map(|drawn| match drawn.diagram.options().layout {
            Layout::Map => LayoutChoice::Map,
            Layout::Graph => LayoutChoice::Graph,
            Layout::Focus(_) | Layout::Sheet(_) => LayoutChoice::Focus,
        })
    }

    pub fn choose_layout(&mut self, layout: LayoutChoice) {
        self.choices.layout = Some(layout);
        self.fit();
    }

    /// Draws `subject` in `rect`. `mark` lights parts of the automaton that is drawn, and returns
    /// its current state, which the focus view and the loupe follow.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shell: &mut Shell,
        subject: Subject,
        mark: impl FnOnce(&Facts, &mut Marks) -> StateId,
    ) -> Response {
        let response = ui.interact(rect, ui.id().with("automaton"), Sense::CLICK | Sense::DRAG);
        self.collect(shell);
        let aspect = (rect.width() - self.loupe_room) / rect.height();
        self.layout_thread.request(Wish { subject, choices: self.choices, aspect, focus: self.current }, shell);
        self.collect(shell);
        self.steer(ui, &response, shell);
        let (Some(drawn), Some(view)) = (&self.layout_thread.drawn, self.view) else { return response };

        let is_focused = self.layout() == Some(LayoutChoice::Focus);
        let settled = shell.clock.seconds / if is_focused { FOCUS_SETTLING_SECONDS } else { SETTLING_SECONDS };
        self.unsettled = if shell.clock.is_frozen { 0.0 } else { (self.unsettled - settled).max(0.0) };
        let mut marks =
            Marks { unsettled: self.unsettled, tentative: drawn.facts.tentative.clone(), ..Marks::default() };
        let current = mark(&drawn.facts, &mut marks);
        if std::mem::replace(&mut self.current, current) != current || self.unsettled > 0.0 {
            ui.ctx().request_repaint();
        }
        drawn.gather(&mut marks);
        let (palette, painter) = (shell.palette(), ui.painter_at(rect));
        drawn.diagram.paint(&mut EguiCanvas::with_pictures(&painter, drawn.world(), shell), &view, palette, &marks);
        if self.has_loupe() && drawn.diagram.drawn_scale(view.scale) < Diagram::SCALE_FOR_DETAIL {
            self.loupe.show(ui, shell, drawn, &view, &marks, drawn.circle_of(self.hovered.unwrap_or(current)));
        }
        response
    }

    fn has_loupe(&self) -> bool {
        let suits =
            |drawn: &Drawn| !matches!(drawn.diagram.options().layout, Layout::Focus(_)) && !drawn.is_beside_rules();
        !self.is_alone && self.drawn().is_some_and(suits)
    }

    fn collect(&mut self, shell: &mut Shell) {
        if self.layout_thread.collect(shell) {
            self.unsettled = 1.0;
            // State numbers mean nothing in another automaton.
            (self.hovered, self.held) = (None, None);
            if let Some(drawn) = self.drawn() {
                self.current = drawn.focus().unwrap_or(StateId::START);
            }
        }
    }

    fn steer(&mut self, ui: &Ui, response: &Response, shell: &Shell) {
        let has_loupe = self.has_loupe();
        let Some(drawn) = &mut self.layout_thread.drawn else { return };
        let whole = drawn.diagram.fit(response.rect.into());
        let needs_loupe = has_loupe && drawn.diagram.drawn_scale(whole.scale) < Diagram::SCALE_FOR_DETAIL;
        self.loupe_room = if needs_loupe { loupe::width(&drawn.diagram, response.rect) } else { 0.0 };
        let beside = response.rect.with_max_x(response.rect.right() - self.loupe_room);
        let mut fitted = View { screen: whole.screen, ..drawn.diagram.fit(beside.into()) };
        fitted.pan(Point::new(-self.loupe_room / 2.0, 0.0));
        let view = self.view.get_or_insert(fitted);
        view.screen = fitted.screen;
        let state_at = |at: egui::Pos2| drawn.diagram.state_at(view.to_diagram(at.into()), 4.0 / view.scale);
        self.hovered = response.hover_pos().and_then(state_at).and_then(|circle| drawn.state_of(circle));
        if response.drag_started() {
            // Where states are dots there is no ground between them to take hold of.
            let are_circles = drawn.diagram.drawn_scale(view.scale) >= Diagram::SCALE_FOR_DETAIL;
            self.held = ui.input(|input| input.pointer.press_origin()).and_then(state_at).filter(|_| are_circles);
        }
        let (drag, zoom) = widgets::pan_and_zoom(ui, response);
        match self.held.filter(|_| response.dragged()) {
            Some(state) => {
                Arc::make_mut(&mut drawn.diagram).drag(state, Point::new(drag.x, drag.y) * (1.0 / view.scale))
            }
            None => view.pan(Point::new(drag.x, drag.y)),
        }
        if let Some((factor, at)) = zoom {
            view.zoom(factor, at.into());
        }
        self.is_steered = (self.is_steered || response.dragged() || zoom.is_some()) && !response.double_clicked();
        if response.dragged() || self.hovered.is_some() {
            ui.ctx().set_cursor_icon(if response.dragged() { CursorIcon::Grabbing } else { CursorIcon::Grab });
        }
        if !self.is_steered {
            let is_near = view.centre.distance(fitted.centre) * view.scale < 0.5
                && (view.scale / fitted.scale - 1.0).abs() < 0.002;
            let share = if is_near { 1.0 } else { shell.clock.easing(0.45) };
            view.centre = view.centre.lerp(fitted.centre, share);
            view.scale *= (fitted.scale / view.scale).powf(share);
            if !is_near {
                ui.ctx().request_repaint();
            }
        }
    }

    /// The buttons for layout, loops, the dead state and fit, for a right-to-left row.
    pub fn controls(&mut self, ui: &mut Ui, palette: &Palette) {
        let Some(drawn) = self.drawn() else { return };
        let (mut options, has_map) = (drawn.diagram.options(), drawn.facts.anchors.is_some());
        let has_verdicts = drawn.facts.machine.is_none();
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 8.0;
        let help = "Show the state from which nothing is accepted";
        if has_verdicts
            && widgets::toggle(ui, palette, &mut options.dead_state, "Dead state").on_hover_text(help).changed()
        {
            self.choices.dead_state = Some(options.dead_state);
        }
        let loops = widgets::toggle(ui, palette, &mut options.self_loops, "Loops");
        if loops.on_hover_text("Show the actions that leave a state as it is, such as bumps").changed() {
            self.choices.self_loops = Some(options.self_loops);
        }
        ui.add(egui::Separator::default().spacing(10.0).shrink(9.0));
        for (layout, name, help) in [
            (
                LayoutChoice::Focus,
                "Focus",
                "The current state and its neighbours, or on a map of many sheets its sheet",
            ),
            (LayoutChoice::Graph, "Graph", "As in a textbook"),
            (LayoutChoice::Map, "Map", "Each state at its cell, with a sheet for each phase"),
        ] {
            let button = widgets::pill(palette, name, self.layout() == Some(layout));
            if (has_map || layout != LayoutChoice::Map) && ui.add(button).on_hover_text(help).clicked() {
                self.choose_layout(layout);
            }
        }
        if self.is_steered && ui.add(widgets::pill(palette, "Fit", false)).on_hover_text("Show it all (F)").clicked() {
            self.fit();
        }
    }
}
