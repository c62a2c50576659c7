//! One student at one puzzle: the work, the walk on screen, and what the keys do to them.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{Event, Key, Ui};

use super::sheet::Sheet;
use crate::automaton::{Dfa, Symbol, Word};
use crate::classroom::{Attempt, Form, Guess, GuessError, Judgement, Judging, Mistake, Notebook, Over, Puzzle, Store};
use crate::diagram::Diagram;
use crate::files::WriteError;
use crate::platform::Worker;
use crate::timeline::{Route, Spelling};
use crate::viewer::Shell;
use crate::viewer::world::{WorldView, action_of};

const STEP_SECONDS: f32 = 0.14;
/// A replay is slower than the student's own steps, unless it would then take longer than this in all.
const REPLAY_STEP_SECONDS: f32 = 0.38;
const LONGEST_REPLAY_SECONDS: f32 = 8.0;
/// Most guesses are judged within this, and so with no frame that says "Checking".
const JUDGING_WAIT: Duration = Duration::from_millis(4);

/// What has just happened, for the caption.
pub enum News {
    Mistake(Mistake),
    /// Right, with more questions to come.
    Confirmed,
    Refusal(String),
}

/// The guess on screen, worked out once for each change.
pub struct Compiled {
    guess: Guess,
    pub automaton: Result<Dfa, GuessError>,
    /// Of a pattern, once it has been drawn.
    pub picture: Option<Diagram>,
}

/// A guess that is being judged. In a large world that takes longer than a frame.
struct Check {
    question: usize,
    guess: Guess,
    /// `None` until the end of the frame that asks for it.
    worker: Option<Worker<Judging>>,
}

pub struct Sitting {
    pub puzzle: Arc<Puzzle>,
    pub attempt: Attempt,
    pub question: usize,
    pub news: Option<News>,
    pub shows_hint: bool,
    pub world: WorldView,
    /// One for each question, so that each has its own undo.
    pub sheets: Vec<Sheet>,
    spelling: Spelling,
    /// The work as the store has it.
    saved: Option<Attempt>,
    has_failed_to_save: bool,
    had_focus: bool,
    /// A walk that is shown for free, and how many of its steps have been.
    replay: Option<(Word, f32)>,
    /// Once the puzzle is solved, walking is no longer counted.
    stroll: Word,
    /// How much of the last step's animation is still to come.
    unwalked: f32,
    compiled: Option<Compiled>,
    check: Option<Check>,
    /// With the steps, the checks, the question and the letters that it was made for.
    notebook: Option<((u64, u32, usize, Over), Notebook)>,
}

impl Sitting {
    pub fn new(puzzle: Puzzle, attempt: Attempt, is_unsaved: bool) -> Self {
        let mut sitting = Self {
            spelling: Spelling::of(puzzle.target()),
            saved: (!is_unsaved).then(|| attempt.clone()),
            sheets: attempt.guesses.iter().map(|guess| Sheet::new(&guess.drawing)).collect(),
            puzzle: Arc::new(puzzle),
            attempt,
            question: 0,
            news: None,
            shows_hint: false,
            world: WorldView::default(),
            has_failed_to_save: false,
            had_focus: false,
            replay: None,
            stroll: Word::new(),
            unwalked: 0.0,
            compiled: None,
            check: None,
            notebook: None,
        };
        sitting.turn_to_open_question();
        sitting
    }

    fn turn_to_open_question(&mut self) {
        let open = (0..self.sheets.len()).find(|&question| !self.attempt.is_confirmed(question));
        self.question = open.unwrap_or(self.question);
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(&self.attempt)
    }

    /// Of several failures in a row only the first is told. The next change tries again.
    pub fn save(&mut self, store: &mut Store) -> Result<(), WriteError> {
        if !self.is_unsaved() && !self.has_failed_to_save {
            return Ok(());
        }
        self.saved = Some(self.attempt.clone());
        let saved = store.save(&self.puzzle, &self.attempt);
        if std::mem::replace(&mut self.has_failed_to_save, saved.is_err()) { Ok(()) } else { saved }
    }

    pub fn guess(&self) -> &Guess {
        &self.attempt.guesses[self.question]
    }

    /// A guess that has been found right stays as it is, since it is what gets handed in.
    pub fn is_locked(&self) -> bool {
        self.attempt.is_confirmed(self.question)
    }

    pub fn compiled(&mut self) -> &mut Compiled {
        let guess = &self.attempt.guesses[self.question];
        self.compiled.take_if(|compiled| compiled.guess != *guess);
        let compile = || Compiled { guess: guess.clone(), automaton: guess.automaton(&self.puzzle), picture: None };
        self.compiled.get_or_insert_with(compile)
    }

    pub fn notebook(&mut self) -> &Notebook {
        let (attempt, over) = (&self.attempt, self.attempt.guesses[self.question].over);
        let key = (attempt.cost().steps, attempt.checks(), self.question, over);
        self.notebook.take_if(|(made_for, _)| *made_for != key);
        &self.notebook.get_or_insert_with(|| (key, Notebook::new(&self.puzzle, attempt, self.question, over))).1
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// The steps on screen that have been begun.
    pub fn walked(&self) -> &[Symbol] {
        match &self.replay {
            Some((word, shown)) => &word[..(shown.ceil() as usize).min(word.len())],
            None if self.attempt.is_solved() => &self.stroll,
            None => self.attempt.walk(),
        }
    }

    pub fn route(&self) -> Route<'static> {
        let (word, is_accepted) = (self.walked(), self.puzzle.accepts(self.walked()));
        let mut route = Route::whole(word.to_vec(), is_accepted.then_some(true));
        route.progress = match &self.replay {
            Some((_, shown)) if !word.is_empty() => (shown + 1.0 - word.len() as f32).min(1.0),
            _ => 1.0 - self.unwalked,
        };
        route
    }

    /// Says whether there is more to come.
    pub fn animate(&mut self, shell: &Shell) -> bool {
        let seconds = if shell.clock.is_frozen { f32::MAX } else { shell.clock.seconds };
        self.unwalked = (self.unwalked - seconds / STEP_SECONDS).max(0.0);
        let Some((word, shown)) = &mut self.replay else { return self.unwalked > 0.0 };
        let steps = word.len() as f32;
        *shown = (*shown + seconds / REPLAY_STEP_SECONDS.min(LONGEST_REPLAY_SECONDS / steps)).min(steps);
        *shown < steps
    }

    pub fn step(&mut self, action: Symbol) {
        if self.replay.is_some() {
            self.reset();
        }
        self.news = None;
        if self.attempt.is_solved() {
            self.stroll.extend((self.stroll.len() < Attempt::LONGEST_WALK).then_some(action));
        } else if !self.attempt.step(action) {
            let (walk, all) = (Attempt::LONGEST_WALK, Attempt::MOST_STEPS);
            self.news = Some(News::Refusal(format!("a walk is limited to {walk} steps, and all of them to {all}")));
        }
        self.unwalked = 1.0;
    }

    pub fn reset(&mut self) {
        if !self.attempt.is_solved() {
            self.attempt.reset();
        }
        (self.replay, self.stroll, self.unwalked) = Default::default();
    }

    /// The next step of the student's own begins a new walk.
    pub fn replay(&mut self, word: Word) {
        // It waits a moment at the start, so that the eye can find the walker.
        (self.replay, self.unwalked) = (Some((word, -1.0)), 0.0);
    }

    pub fn is_checking(&self) -> bool {
        self.check.is_some()
    }

    pub fn check(&mut self) {
        let guess = self.guess().clone();
        if self.is_locked() || self.is_checking() {
            return;
        }
        if guess.form == Form::Pattern && guess.pattern.trim().is_empty() {
            self.news = Some(News::Refusal("type a pattern first".to_owned()));
        } else if let Err(error) = &self.compiled().automaton {
            self.news = Some(News::Refusal(error.to_string()));
        } else {
            (self.news, self.check) = (None, Some(Check { question: self.question, guess, worker: None }));
        }
    }

    /// Sets a check going and takes in its judgement. Says whether one has ended.
    pub fn follow_check(&mut self, shell: &Shell) -> bool {
        let Some(Check { question, guess, worker }) = &mut self.check else { return false };
        let patience = shell.clock.patience().max(if worker.is_none() { JUDGING_WAIT } else { Duration::ZERO });
        let worker = worker.get_or_insert_with(|| {
            let judging = Judging { puzzle: self.puzzle.clone(), guess: guess.clone(), question: *question };
            Worker::start(judging, shell.waker().clone())
        });
        let Some(judged) = worker.answer(patience) else { return false };
        // A judgement says nothing of a guess that has been changed since.
        if self.check.take().is_some_and(|check| check.question == self.question && check.guess == *self.guess()) {
            self.news = Some(judged.flatten().map_or_else(News::Refusal, |judgement| self.take_in(judgement)));
        }
        true
    }

    fn take_in(&mut self, judgement: Judgement) -> News {
        self.attempt.record(self.question, &judgement);
        match judgement {
            Judgement::Right { .. } => {
                (self.replay, self.shows_hint) = (None, false);
                self.turn_to_open_question();
                News::Confirmed
            }
            Judgement::Wrong(mistake) => {
                self.replay(mistake.word.clone());
                News::Mistake(mistake)
            }
        }
    }

    pub fn obey_keys(&mut self, ui: &Ui, shell: &mut Shell) {
        // The keys belong to a text field, or to a button that the Tab key has reached. So does the Esc
        // that has just taken the focus from it.
        let has_focus = ui.memory(|memory| memory.focused().is_some());
        if std::mem::replace(&mut self.had_focus, has_focus) && ui.input(|it| it.key_pressed(Key::Escape)) || has_focus
        {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            let action = match event {
                Event::Text(text) if self.puzzle.actions().is_single_letters() => self.spelling.symbol(&text),
                Event::Key { key, pressed: true, modifiers, repeat, .. } => {
                    let is_editing = self.guess().form == Form::Drawing && !self.is_locked();
                    let (sheet, drawing) =
                        (&mut self.sheets[self.question], &mut self.attempt.guesses[self.question].drawing);
                    match key {
                        Key::Z if is_editing && modifiers.command && !modifiers.shift => sheet.undo(drawing),
                        Key::Z | Key::Y if is_editing && modifiers.command => sheet.redo(drawing),
                        Key::Delete if is_editing => sheet.delete(drawing),
                        Key::Escape if shell.notice().is_some() => shell.clear_notice(),
                        Key::Escape => self.reset(),
                        Key::Enter if !repeat => self.check(),
                        _ => {}
                    }
                    self.puzzle.target().world().and_then(|world| action_of(key, world))
                }
                _ => None,
            };
            action.into_iter().for_each(|action| self.step(action));
        }
    }
}
