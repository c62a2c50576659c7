//! The sheet on which an automaton is drawn with the mouse: what is chosen on it, its view, and undo.

mod bar;
mod paper;

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use super::figure::{Figure, Part};
use super::letters::Letters;
use crate::automaton::Symbol;
use crate::classroom::Drawing;
use crate::diagram::{self, Point, View};
use crate::viewer::theme::regular;
use crate::viewer::widgets::{self, cut_bottom};
use paper::Drag;

const BAR_HEIGHT: f32 = 44.0;
const MOST_UNDONE: usize = 500;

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
