//! A widget for any automaton: laid out off the frame's thread, animated from one version to the
//! next, with pan, zoom, fit and drag.

mod canvas;
mod facts;
mod layout_thread;
mod places;

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy_egui::egui::{self, CursorIcon, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

pub use canvas::EguiCanvas;
pub use facts::{Errors, Facts};
pub use layout_thread::Drawn;

use super::{Shell, theme, widgets};
use crate::automaton::{Dfa, Machine, StateId};
use crate::diagram::{Diagram, Layout, Marks, Palette, Point, View};
use crate::run::Rule;
use crate::world::World;
use layout_thread::{LayoutThread, Wish};

const SETTLING_SECONDS: f32 = 0.8;
const FOCUS_SETTLING_SECONDS: f32 = 0.15;
/// Below this scale states are dots, and a loupe shows those around the current one.
const LOUPE_BELOW: f32 = 0.24;
const LOUPE_SCALE: f32 = 0.46;
const LOUPE_SIZE: egui::Vec2 = vec2(160.0, 160.0);

/// What to draw.
#[derive(Clone)]
pub struct Subject {
    pub dfa: Arc<Dfa>,
    /// Present if `dfa` is its graph.
    pub machine: Option<Arc<Machine>>,
    /// The machine's `truth`.
    pub true_machine: Option<Arc<Machine>>,
    /// Gives the map layout, and each state's cells.
    pub world: Option<Arc<World>>,
    /// Gives [`Facts::errors`].
    pub truth: Option<Arc<Dfa>>,
    /// They name the sheets.
    pub rules: Arc<[Rule]>,
    /// The rules are drawn too, so this is only their map: it has no loupe, and leaves out what counts actions.
    pub is_beside_rules: bool,
    /// The automaton is the world's own.
    pub is_exact: bool,
    /// The layout is chosen to suit this one, so that it does not change as `dfa` grows towards it.
    pub destiny: Option<Arc<Dfa>>,
    /// States that are not certain yet. They are drawn as outlines.
    pub tentative: Vec<StateId>,
}

impl Subject {
    pub fn new(dfa: Arc<Dfa>) -> Self {
        Self {
            dfa,
            rules: Arc::default(),
            is_beside_rules: false,
            machine: None,
            true_machine: None,
            world: None,
            truth: None,
            is_exact: false,
            destiny: None,
            tentative: Vec::new(),
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        let identity = |subject: &Self| {
            let (world, truth) = (subject.world.as_ref().map(Arc::as_ptr), subject.truth.as_ref().map(Arc::as_ptr));
            (
                Arc::as_ptr(&subject.dfa),
                world,
                truth,
                subject.is_exact,
                subject.destiny.is_some(),
                subject.true_machine.is_some(),
            )
        };
        identity(self) == identity(other)
            && self.is_beside_rules == other.is_beside_rules
            && (Arc::ptr_eq(&self.rules, &other.rules) || self.rules == other.rules)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutChoice {
    Map,
    Graph,
    Focus,
}

/// The user's choices. Each that is `None` is made to suit the automaton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub layout: Option<LayoutChoice>,
    pub self_loops: Option<bool>,
    pub dead_state: Option<bool>,
}

#[derive(Default)]
pub struct AutomatonView {
    pub choices: Choices,
    layout_thread: LayoutThread,
    view: Option<View>,
    /// The user has panned or zoomed, so the view no longer follows the automaton's size.
    is_steered: bool,
    unsettled: f32,
    current: StateId,
    loupe_centre: Option<Point>,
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
            Layout::Focus(_) => LayoutChoice::Focus,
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
        self.layout_thread
            .request(Wish { subject, choices: self.choices, aspect: rect.aspect_ratio(), focus: self.current }, shell);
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
        drawn.places().inspect(|places| places.gather(&drawn.facts.dfa, &mut marks));
        drawn.diagram.paint(&mut EguiCanvas::new(&ui.painter_at(rect)), &view, shell.palette(), &marks);
        paint_tentative(&ui.painter_at(rect), drawn, &view, shell.palette(), &marks);
        if view.scale < LOUPE_BELOW && !is_focused && !drawn.is_beside_rules() {
            self.loupe(ui, &view, shell, &marks);
        }
        response
    }

    fn collect(&mut self, shell: &mut Shell) {
        if self.layout_thread.collect(shell) {
            self.unsettled = 1.0;
            // State numbers mean nothing in another automaton.
            (self.hovered, self.held) = (None, None);
            if let Some(drawn) = self.drawn() {
                self.current = match drawn.diagram.options().layout {
                    Layout::Focus(state) => state,
                    _ => StateId::START,
                };
            }
        }
    }

    fn steer(&mut self, ui: &Ui, response: &Response, shell: &Shell) {
        let Some(drawn) = &mut self.layout_thread.drawn else { return };
        let fitted = fit(drawn, response.rect);
        let view = self.view.get_or_insert(fitted);
        view.screen = fitted.screen;
        let state_at = |at: egui::Pos2| drawn.diagram.state_at(view.to_diagram(at.into()), 4.0 / view.scale);
        // A diagram can have a dead state that the automaton lacks.
        let first_at =
            |shown: StateId| drawn.places().map_or(Some(shown), |places| places.firsts.get(shown.index()).copied());
        self.hovered = response
            .hover_pos()
            .and_then(state_at)
            .and_then(first_at)
            .filter(|state| state.index() < drawn.facts.dfa.len());
        if response.drag_started() {
            // Where states are dots there is no ground between them to take hold of.
            self.held =
                ui.input(|input| input.pointer.press_origin()).and_then(state_at).filter(|_| view.scale >= LOUPE_BELOW);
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

    /// A magnified patch around the hovered or current state, in a corner that does not hide it.
    fn loupe(&mut self, ui: &Ui, view: &View, shell: &Shell, marks: &Marks) {
        let Some(diagram) = self.layout_thread.drawn.as_ref().map(|drawn| &drawn.diagram) else { return };
        let Some(wanted) = diagram.place(self.hovered.unwrap_or(self.current)).or(self.loupe_centre) else { return };
        let centre = self.loupe_centre.get_or_insert(wanted);
        let distance = centre.distance(wanted);
        *centre = centre.lerp(wanted, if (1.0..300.0).contains(&distance) { shell.clock.easing(0.2) } else { 1.0 });
        if *centre != wanted {
            ui.ctx().request_repaint();
        }
        let screen = Rect { min: view.screen.min.into(), max: view.screen.max.into() };
        let size = LOUPE_SIZE.min(screen.size() / 2.0);
        let spot = egui::Pos2::from(view.to_screen(*centre));
        let right = egui::Align2::RIGHT_BOTTOM.align_size_within_rect(size, screen.shrink(4.0));
        let rect = if right.expand(12.0).contains(spot) {
            right.translate(vec2(0.0, size.y + 8.0 - screen.height()))
        } else {
            right
        };
        let (painter, palette) = (ui.painter_at(screen), shell.palette());
        let rim = Stroke::new(1.0, palette.muted);
        painter.rect_stroke(
            Rect::from_center_size(spot, size * (view.scale / LOUPE_SCALE)),
            2.0,
            rim,
            StrokeKind::Outside,
        );
        painter.rect_filled(rect, 8.0, palette.panel);
        let near = View { screen: rect.into(), centre: *centre, scale: LOUPE_SCALE };
        diagram.paint(&mut EguiCanvas::new(&ui.painter_at(rect.shrink(3.0))), &near, palette, marks);
        painter.rect_stroke(rect, 8.0, rim, StrokeKind::Inside);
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
            (LayoutChoice::Focus, "Focus", "The current state and its neighbours"),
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

/// Shows all of `diagram`, and leaves room for the loupe if it will need one.
fn fit(drawn: &Drawn, rect: Rect) -> View {
    let diagram = &drawn.diagram;
    let whole = View::fit(diagram.bounds(), rect.into());
    if whole.scale >= LOUPE_BELOW || drawn.is_beside_rules() {
        return whole;
    }
    let room = (LOUPE_SIZE.x + 10.0).min(rect.width() / 2.0);
    let mut view =
        View { screen: whole.screen, ..View::fit(diagram.bounds(), rect.with_max_x(rect.right() - room).into()) };
    view.pan(Point::new(-room / 2.0, 0.0));
    view
}

/// Covers each tentative state with a dashed outline.
fn paint_tentative(painter: &egui::Painter, drawn: &Drawn, view: &View, palette: &Palette, marks: &Marks) {
    let unsettled = marks.unsettled * marks.unsettled * (3.0 - 2.0 * marks.unsettled);
    let radius = Diagram::RADIUS * view.scale;
    for &state in drawn.facts.tentative.iter().filter(|_| view.scale >= LOUPE_BELOW) {
        let Some(node) = drawn.diagram.node(state) else { continue };
        let centre = egui::Pos2::from(view.to_screen(node.at.lerp(node.from, unsettled)));
        let fill = marks.fills.get(&state).copied();
        let outline = fill.or(marks.rings.get(&state).copied()).unwrap_or(palette.outline);
        painter.circle_filled(centre, radius + 2.0 * view.scale + 0.5, fill.unwrap_or(palette.panel));
        let rim: Vec<_> = (0..=36).map(|step| centre + egui::Vec2::angled(step as f32 * TAU / 36.0) * radius).collect();
        painter.extend(egui::Shape::dashed_line(
            &rim,
            (2.0 * view.scale, outline),
            radius * TAU / 20.0,
            radius * TAU / 30.0,
        ));
        let (font, ink) = (theme::regular((radius * 0.4).round() * 2.0), fill.map_or(palette.muted, |fill| fill.ink()));
        painter.text(centre, egui::Align2::CENTER_CENTER, "?", font, ink.into());
    }
}
