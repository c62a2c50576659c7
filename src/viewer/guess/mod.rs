//! The Guess tab: the student walks a world, and says what its rule is.
//!
//! Until a puzzle is solved, nothing here draws the target's name, its `about` line, its rules or its true automaton.

mod answer_pane;
mod caption;
mod costs;
mod dialogs;
mod figure;
mod findings;
mod letters;
mod puzzles_page;
mod sheet;
mod sitting;
mod world_pane;

use bevy_egui::egui::{Button, Context, Popup, Rect, RichText, Stroke, Ui, vec2};

pub(super) use dialogs::show_help;

use super::run_view::RunView;
use super::theme::bold;
use super::widgets::{self, MARGIN, cut_bottom};
use super::{Mode, Request, Shell};
use crate::classroom::{Attempt, Puzzle, Store, hand_in, ladder};
use crate::files::{InputError, Source, counted};
use crate::platform::storage;
use crate::timeline::Goal;
use caption::Choice;
use puzzles_page::{Pick, PuzzlesPage};
use sitting::Sitting;

const CAPTION_HEIGHT: f32 = 66.0;
const FINDINGS_HEIGHT: f32 = 140.0;
/// A held key would otherwise write the file for every step.
const SAVE_EVERY_SECONDS: f32 = 0.4;

enum Dialog {
    /// Another tab has been asked for, and would show the answer.
    Leave(Mode),
    /// With an earlier solution, if the work on screen is not one.
    HandIn(Option<Box<Attempt>>),
}

#[derive(Default)]
pub struct GuessTab {
    store: Store,
    sitting: Option<Sitting>,
    /// It covers the sitting, if there is one.
    page: Option<PuzzlesPage>,
    dialog: Option<Dialog>,
    was_shown: bool,
    unsaved_seconds: f32,
}

impl GuessTab {
    pub fn new(store: Store) -> Self {
        let mut tab = Self::default();
        tab.store = store;
        tab
    }

    /// Keeps work in the user's own folder.
    pub fn for_user() -> Self {
        Self::new(Store::in_folder(storage::folder().join("guesses")))
    }

    /// The lowest rung that is not solved, or else the first.
    pub fn next_rung(&self) -> usize {
        (0..ladder::RUNGS.len()).find(|&rung| self.store.solution(&Puzzle::of_rung(rung)).is_none()).unwrap_or(0)
    }

    /// Sits down to `puzzle`, which must be of the window's target, with `work` or else the latest that was kept.
    pub fn begin(&mut self, puzzle: Puzzle, work: Option<Attempt>) {
        let kept = if work.is_none() { self.store.resume(&puzzle) } else { None };
        if kept.is_none() {
            self.store.begin();
        }
        let is_brought = work.is_some();
        let attempt = work.or(kept).unwrap_or_else(|| self.blank(&puzzle));
        (self.sitting, self.page) = (Some(Sitting::new(puzzle, attempt, is_brought)), None);
    }

    /// The student's name carries over from the last puzzle.
    fn blank(&self, puzzle: &Puzzle) -> Attempt {
        let mut blank = Attempt::new(puzzle);
        blank.student = self.attempt().map(|left| left.student.clone()).unwrap_or_default();
        blank
    }

    pub(super) fn is_begun(&self) -> bool {
        self.sitting.is_some()
    }

    /// The work on screen.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.sitting.as_ref().map(|sitting| &sitting.attempt)
    }

    fn open(&mut self, puzzle: Puzzle, work: Option<Attempt>, shell: &mut Shell) {
        if !puzzle.target().is(shell.target()) {
            shell.open(puzzle.target().clone());
        }
        // A warning quotes the target's text.
        shell.clear_notice();
        self.save(shell);
        self.begin(puzzle, work);
        shell.mode = Mode::Guess;
    }

    /// Puts the work away, and asks no question.
    pub(super) fn leave(&mut self, shell: &mut Shell) {
        self.save(shell);
        (self.sitting, self.page, self.dialog) = (None, None, None);
    }

    pub(super) fn open_own_target(&mut self, shell: &mut Shell) {
        match Puzzle::new(shell.target().clone()) {
            Ok(puzzle) => self.open(puzzle, None, shell),
            Err(error) => shell.report_error(format!("Sorry: {error}.")),
        }
    }

    /// Work on a rung brings its puzzle, and any other is taken to be on the window's target.
    pub(super) fn open_work(&mut self, source: Result<Source, InputError>, shell: &mut Shell) {
        let read = || -> Result<_, Box<dyn std::error::Error>> {
            let source = source?;
            let puzzle = Puzzle::new(hand_in::rung(&source)?.map_or_else(|| shell.target().clone(), ladder::target))?;
            Ok((hand_in::read(&source, &puzzle)?, puzzle))
        };
        match read() {
            Ok((work, puzzle)) => self.open(puzzle, Some(work), shell),
            Err(error) => shell.report_error(error),
        }
    }

    /// Catches up with a change of target or of tab, before anything is drawn for it.
    pub(super) fn follow_shell(&mut self, shell: &mut Shell) {
        if self.sitting.as_ref().is_some_and(|sitting| !sitting.puzzle.target().is(shell.target())) {
            self.save(shell);
            self.sitting = None;
            if shell.mode == Mode::Guess {
                self.open_own_target(shell);
            }
        }
        if self.was_shown && shell.mode != Mode::Guess {
            self.save(shell);
            if self.attempt().is_some_and(|attempt| !attempt.is_solved()) {
                self.dialog = Some(Dialog::Leave(std::mem::replace(&mut shell.mode, Mode::Guess)));
            }
        }
        self.was_shown = shell.mode == Mode::Guess;
    }

    pub(super) fn save(&mut self, shell: &mut Shell) {
        self.unsaved_seconds = 0.0;
        if let Some(Err(error)) = self.sitting.as_mut().map(|sitting| sitting.save(&mut self.store)) {
            shell.report_error(format!("Your work is not being kept, so hand it in before you close: {error}"));
        }
    }

    /// It also serves screen readers and scripts.
    pub(super) fn window_title(&self) -> String {
        let Some(Sitting { puzzle, attempt, .. }) = self.sitting.as_ref().filter(|_| self.page.is_none()) else {
            return "Puzzles · Guess · automaze".to_owned();
        };
        let standing = if attempt.is_solved() { "solved" } else { "unsolved" };
        let [actions, checks] = [counted(attempt.cost().total(), "action"), counted(attempt.checks().into(), "check")];
        format!("{} · Guess · {standing}: {actions}, {checks} · automaze", puzzle.title())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, body: Rect, shell: &mut Shell, run: &mut RunView) {
        match &mut self.sitting {
            Some(sitting) if self.page.is_none() => {
                if self.dialog.is_none() && shell.overlay.is_none() && !Popup::is_any_open(ui.ctx()) {
                    sitting.obey_keys(ui, shell);
                }
                let choice = show_sitting(sitting, ui, body, shell, run);
                if sitting.is_unsaved() {
                    self.unsaved_seconds += shell.clock.seconds;
                    if self.unsaved_seconds >= SAVE_EVERY_SECONDS || shell.clock.is_offline {
                        self.save(shell);
                    }
                    ui.ctx().request_repaint();
                }
                choice.into_iter().for_each(|choice| self.choose(choice, shell, run));
            }
            _ => match self.page.get_or_insert_with(|| PuzzlesPage::new(&self.store)).show(ui, body, shell) {
                Some(Pick::Rung(rung)) => self.open(Puzzle::of_rung(rung), None, shell),
                Some(Pick::OwnTarget) => self.open_own_target(shell),
                Some(Pick::File(path)) => self.open_work(Store::read(&path), shell),
                Some(Pick::ChosenFile) => shell.request = Some(Request::ChooseFiles),
                None => {}
            },
        }
        self.show_dialog(ui.ctx(), shell);
    }

    fn choose(&mut self, choice: Choice, shell: &mut Shell, run: &mut RunView) {
        match choice {
            Choice::Watch => {
                run.restart(run.player.job().clone());
                shell.mode = Mode::Watch;
            }
            Choice::Rung(rung) => self.open(Puzzle::of_rung(rung), None, shell),
            Choice::Afresh => {
                if let Ok(puzzle) = Puzzle::new(shell.target().clone()) {
                    let blank = self.blank(&puzzle);
                    self.open(puzzle, Some(blank), shell);
                }
            }
        }
    }

    /// Its part of the top bar, in place of the scene's name.
    pub(super) fn show_bar(&mut self, ui: &mut Ui, bar: Rect, shell: &mut Shell) {
        let (palette, is_on_page) = (shell.palette(), self.page.is_some());
        widgets::row(ui, bar.shrink2(vec2(MARGIN - 10.0, 0.0)), "puzzle", |ui| {
            let Some(sitting) = &mut self.sitting else {
                ui.add_space(10.0);
                return drop(ui.label(RichText::new("Puzzles").font(bold(17.0)).color(palette.text)));
            };
            let title = sitting.puzzle.title();
            let title = RichText::new(if is_on_page { format!("← {title}") } else { format!("{title} ▾") });
            let button = ui.add(Button::new(title.font(bold(17.0))).frame_when_inactive(false));
            if !is_on_page {
                if sitting.puzzle.rung().is_some() && !sitting.attempt.is_solved() {
                    widgets::toggle(ui, palette, &mut sitting.shows_hint, "Hint");
                }
                if ui.add(widgets::pill(palette, "Hand in", false)).on_hover_text("Save your work as a file").clicked()
                {
                    let earlier = self.store.solution(&sitting.puzzle).filter(|_| !sitting.attempt.is_solved());
                    self.dialog = Some(Dialog::HandIn(earlier.map(Box::new)));
                }
            }
            if button.on_hover_text(if is_on_page { "Back to your work" } else { "Choose a puzzle" }).clicked() {
                self.save(shell);
                self.page = (!is_on_page).then(|| PuzzlesPage::new(&self.store));
            }
        });
    }

    fn show_dialog(&mut self, context: &Context, shell: &mut Shell) {
        let stays_open = match (&mut self.dialog, &mut self.sitting) {
            (Some(Dialog::Leave(mode)), _) => {
                let answer = dialogs::ask_to_leave(context, shell.palette(), *mode);
                if answer == Some(true) {
                    (shell.mode, self.was_shown) = (*mode, false);
                }
                answer.is_none()
            }
            (Some(Dialog::HandIn(earlier)), Some(sitting)) => {
                dialogs::hand_in(context, shell, sitting, earlier.as_deref_mut())
            }
            _ => false,
        };
        self.dialog.take_if(|_| !stays_open);
    }
}

impl Drop for GuessTab {
    fn drop(&mut self) {
        // There is no window left to tell of a failure.
        self.sitting.as_mut().and_then(|sitting| sitting.save(&mut self.store).ok());
    }
}

fn show_sitting(
    sitting: &mut Sitting,
    ui: &mut Ui,
    body: Rect,
    shell: &mut Shell,
    run: &mut RunView,
) -> Option<Choice> {
    let palette = shell.palette();
    let (rest, bottom) = cut_bottom(body, FINDINGS_HEIGHT);
    let (panes, caption) = cut_bottom(rest, CAPTION_HEIGHT);
    let (left, right) = panes.shrink2(vec2(MARGIN, 6.0)).split_left_right_at_fraction(0.39);
    if sitting.animate(shell) {
        ui.ctx().request_repaint();
    }
    world_pane::show(ui, left.with_max_x(left.right() - MARGIN), shell, sitting, &run.player.moment());
    answer_pane::show(ui, right, palette, sitting);

    ui.painter().rect_filled(caption.union(bottom), 0.0, palette.panel);
    ui.painter().hline(body.x_range(), bottom.top(), Stroke::new(1.0, palette.border));
    let choice = caption::show(ui, caption, shell, sitting);
    let bottom = bottom.shrink2(vec2(MARGIN, 8.0));
    if !sitting.attempt.is_solved() {
        findings::show(ui, bottom, palette, sitting);
    } else {
        // The window's own run is the one that is offered for watching, so the cost is taken from it.
        let ending = run.player.log().ending();
        costs::show(ui, bottom, palette, &sitting.attempt, ending);
        if ending.is_none() {
            run.player.go_to(Goal::End);
            ui.ctx().request_repaint();
        }
    }
    if sitting.follow_check(shell) {
        ui.ctx().request_repaint();
    }
    choice
}
