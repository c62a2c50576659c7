//! The ladder, with the progress on it, and the other ways to begin.

use std::path::PathBuf;

use bevy_egui::egui::{Align2, CursorIcon, Key, Rect, RichText, Sense, StrokeKind, TextEdit, Ui, Vec2, vec2};

use crate::classroom::ladder::RUNGS;
use crate::classroom::{Puzzle, Store};
use crate::diagram::Palette;
use crate::files::counted;
use crate::viewer::Shell;
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets::{self, cut_top};

const CARD: Vec2 = vec2(196.0, 140.0);
const GAP: f32 = 14.0;
const COLUMNS: usize = 5;

pub enum Pick {
    Rung(usize),
    OwnTarget,
    File(PathBuf),
    /// One that the user is yet to choose.
    ChosenFile,
}

pub struct PuzzlesPage {
    /// For each rung that is solved, the actions and the checks that it took.
    solved: Vec<Option<(u64, u32)>>,
    typed: String,
}

impl PuzzlesPage {
    pub fn new(store: &Store) -> Self {
        let cost = |rung| store.solution(&Puzzle::of_rung(rung)).map(|work| (work.cost().total(), work.checks()));
        Self { solved: (0..RUNGS.len()).map(cost).collect(), typed: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, body: Rect, shell: &Shell) -> Option<Pick> {
        let palette = shell.palette();
        let cards = vec2(COLUMNS as f32, RUNGS.len().div_ceil(COLUMNS) as f32) * (CARD + Vec2::splat(GAP));
        let page = Rect::from_center_size(body.center(), vec2(cards.x - GAP, cards.y + 200.0));
        let (heading, rest) = cut_top(page, 100.0);
        let (grid, others) = cut_top(rest, cards.y + 20.0);
        widgets::column(ui, heading, "puzzles heading", |ui| {
            ui.label(RichText::new("Can you find the rule?").font(bold(26.0)).color(palette.text));
            let idea = "Each of these worlds keeps a secret. Walk about and try things, then draw its automaton or type its \
                pattern. A wrong guess shows you a walk that it gets wrong. Your work is kept as you go.";
            ui.label(RichText::new(idea).size(14.5).color(palette.muted));
        });
        let mut pick = None;
        for rung in 0..RUNGS.len() {
            let corner = grid.min + vec2((rung % COLUMNS) as f32, (rung / COLUMNS) as f32) * (CARD + Vec2::splat(GAP));
            if self.show_card(ui, Rect::from_min_size(corner, CARD), palette, rung) {
                pick = Some(Pick::Rung(rung));
            }
        }
        let others = cut_top(others, 40.0).0;
        if widgets::row(ui, others, "own target", |ui| {
            ui.button("Guess the world that is open in the other tabs").clicked()
        }) {
            pick = Some(Pick::OwnTarget);
        }
        widgets::row_from_right(ui, others, "saved work", |ui| {
            if !shell.venue.has_paths() {
                return pick =
                    ui.button("Go on with a .guess file…").clicked().then_some(Pick::ChosenFile).or(pick.take());
            }
            let is_clicked = ui.button("Open").clicked();
            let field =
                TextEdit::singleline(&mut self.typed).hint_text("A .guess file to go on with, or drop one here");
            let field =
                ui.add(field.background_color(palette.panel.into()).desired_width(340.0).margin(vec2(8.0, 5.0)));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if (is_clicked || is_entered) && !self.typed.trim().is_empty() {
                pick = Some(Pick::File(self.typed.trim().into()));
            }
        });
        pick
    }

    /// Says whether it was chosen. Any rung can be, and the lowest unsolved one stands out.
    fn show_card(&self, ui: &Ui, rect: Rect, palette: &Palette, rung: usize) -> bool {
        let response = ui.interact(rect, ui.id().with(("rung", rung)), Sense::click());
        let is_next = self.solved.iter().position(Option::is_none) == Some(rung);
        let (colour, standing) = match self.solved[rung] {
            Some((actions, checks)) => {
                (palette.accept, format!("✔ {}, {}", counted(actions, "action"), counted(checks.into(), "check")))
            }
            None if is_next => (palette.accent, if rung == 0 { "Start here" } else { "Next up" }.to_owned()),
            None => (palette.border, String::new()),
        };
        let fill = if response.hovered() || response.has_focus() { palette.raised } else { palette.panel };
        let painter = ui.painter();
        painter.rect(rect, 12.0, fill, (if is_next { 2.5 } else { 1.2 }, colour), StrokeKind::Inside);
        for (drop, text, font, colour) in [
            (-28.0, format!("Puzzle {}", rung + 1), bold(22.0), palette.text),
            (4.0, format!("about {}", counted(RUNGS[rung].minutes.into(), "minute")), regular(13.0), palette.muted),
            (38.0, standing, bold(12.5), colour),
        ] {
            painter.text(rect.center() + Vec2::Y * drop, Align2::CENTER_CENTER, text, font, colour.into());
        }
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}
