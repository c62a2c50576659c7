//! A run being recorded, and a cursor that plays it.

use std::time::Duration;

use super::job::Record;
use super::recorder::{Item, Recorder};
use super::{Cursor, Job, Log, Moment, Speed, Split, Stride, Waker, pace};
use crate::automaton::Word;
use crate::platform::Instant;

/// The learner may get this many actions and entries ahead of the cursor. Most runs are shorter,
/// so their whole timeline is there at once.
const LOOKAHEAD: u64 = 2_000_000;
/// The least and the most of a frame that go to filing events, while more are wanted. Between them it is half.
const FILING_SECONDS: [f64; 2] = [0.004, 0.04];
/// An event that is on screen for less than this cannot be read.
const READABLE_SECONDS: f64 = 0.75;
const PATIENCE: Duration = Duration::from_millis(20);
const STEP_SECONDS: f64 = 0.15;

/// A place that may not have been recorded yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// So many of a stride are complete.
    Count(Stride, u64),
    /// So many examples have been learned from.
    Examples(u64),
    /// The example of this number, from 1, arrives.
    Arrival(u64),
    /// So many actions have been taken, and the log has so many further entries.
    Beyond {
        actions: u64,
        entries: u64,
    },
    /// A time at the story's pace.
    Seconds(f64),
    /// A place that has been recorded.
    At(Cursor),
    End,
}

pub struct Player {
    job: Job,
    waker: Waker,
    recorder: Recorder,
    log: Log,
    cursor: Cursor,
    goal: Option<Goal>,
    /// Where playing stops by itself.
    pause_at: Option<Goal>,
    is_playing: bool,
    /// The action at the cursor is being acted out, though the player is paused.
    is_stepping: bool,
    pub speed: Speed,
    /// Playing, and stepping by findings, stop just before each split.
    pub stops_before_splits: bool,
}

impl Player {
    /// Starts the run, with the cursor paused at its start.
    pub fn new(job: Job, waker: Waker) -> Self {
        Self {
            recorder: Recorder::start(job.clone(), waker.clone(), None),
            log: Log::new(&job),
            cursor: Cursor::START,
            goal: None,
            pause_at: None,
            is_playing: false,
            is_stepping: false,
            speed: Speed::default(),
            stops_before_splits: false,
            job: Job { listener: None, ..job },
            waker,
        }
    }

    /// Replaces the run with another, at its start. It does not wait for the old one to stop.
    pub fn restart(&mut self, job: Job) {
        self.recorder = Recorder::start(job.clone(), self.waker.clone(), Some(&mut self.recorder));
        self.log = Log::new(&job);
        (self.cursor, self.goal, self.pause_at) = (Cursor::START, None, None);
        self.job = Job { listener: None, ..job };
    }

    /// Gives the learner `word` as its next example, and plays what it makes of it. The run up to
    /// the cursor stays the same; words handed over after that place are dropped.
    pub fn hand_over(&mut self, word: Word) {
        let seen = self.log.tally(self.cursor).examples;
        let mut job = self.job.clone();
        job.options.handed.retain(|&(after, _)| after < seen);
        job.options.handed.push((seen, word));
        self.restart(job);
        (self.goal, self.pause_at, self.is_playing) =
            (Some(Goal::Arrival(seen + 1)), Some(Goal::Examples(seen + 1)), true);
    }

    /// While a word that was handed over is being played: where that ends.
    pub fn lesson_end(&self) -> Option<Goal> {
        self.pause_at
    }

    /// The index of the example that was last handed over, while the cursor rests where it has been learned from.
    pub fn example_taught(&self) -> Option<usize> {
        let &(index, _) = self.job.options.handed.last()?;
        let is_last_seen = !self.is_playing && self.log.tally(self.cursor).examples == index + 1;
        let is_learned = || self.is_finished() || self.log.settled_after(index + 1) == Some(self.cursor);
        (is_last_seen && is_learned()).then_some(index as usize)
    }

    pub fn job(&self) -> &Job {
        &self.job
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub fn moment(&self) -> Moment<'_> {
        self.moment_at(self.cursor)
    }

    pub fn moment_at(&self, cursor: Cursor) -> Moment<'_> {
        Moment::new(&self.log, cursor, &self.job)
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Whether the cursor is at the end of a run that has ended.
    pub fn is_finished(&self) -> bool {
        self.log.ending().is_some() && self.cursor == self.log.end()
    }

    /// Whether the cursor is on its way to a place that is not recorded yet.
    pub fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    /// Whether the cursor has caught up with the learner, and would go on.
    pub fn is_waiting(&self) -> bool {
        (self.is_playing || self.is_seeking()) && self.log.ending().is_none() && self.cursor == self.log.end()
    }

    /// Whether the next frame will differ with no help from the user or the worker.
    pub fn is_moving(&self) -> bool {
        self.is_playing || self.is_seeking() || (self.is_stepping && self.cursor.progress < 1.0)
    }

    /// Playing from the end starts again.
    pub fn play(&mut self) {
        if self.is_finished() {
            self.cursor = Cursor::START;
        }
        self.is_playing = true;
    }

    pub fn play_until(&mut self, end: Cursor) {
        (self.is_playing, self.pause_at) = (true, Some(Goal::At(end)));
    }

    pub fn pause(&mut self) {
        (self.is_playing, self.is_stepping, self.goal, self.pause_at) = (false, false, None, None);
    }

    pub fn seek(&mut self, cursor: Cursor) {
        (self.cursor, self.goal, self.pause_at) = (cursor, None, None);
    }

    /// Goes there now, or as soon as it is recorded. A goal past the run's end means its end.
    pub fn go_to(&mut self, goal: Goal) {
        (self.goal, self.pause_at, self.is_stepping) = (Some(goal), None, false);
        self.pursue_goal();
    }

    pub fn step_forward(&mut self, stride: Stride) {
        self.pause();
        let from = self.cursor.at_rest();
        let count = stride.count(&self.log.tally(from));
        let is_unfinished = self.log.landing(stride, count).is_some_and(|landing| landing > from);
        self.go_to(Goal::Count(stride, count + u64::from(!is_unfinished)));
        if stride == Stride::Finding {
            self.stop_before_split(from);
        }
        if stride == Stride::Action && self.goal.is_none() && !self.is_finished() {
            (self.cursor.progress, self.is_stepping) = (0.0, true);
        }
    }

    pub fn step_back(&mut self, stride: Stride) {
        self.pause();
        let count = stride.count(&self.log.tally(self.cursor));
        let has_moved_on =
            stride != Stride::Action && self.log.landing(stride, count).is_some_and(|at| at < self.cursor);
        self.go_to(Goal::Count(stride, count.saturating_sub(u64::from(!has_moved_on))));
    }

    /// The cursor's time at the story's pace.
    pub fn seconds(&self) -> f64 {
        self.log.measure_at(self.cursor, pace::story_seconds)
    }

    /// How long the story is, as far as it is recorded.
    pub fn length(&self) -> f64 {
        pace::story_seconds(self.log.total())
    }

    /// The cursor's place, in terms that hold before the run has been recorded.
    pub fn bookmark(&self) -> Goal {
        if self.is_finished() {
            return Goal::End;
        }
        self.goal.filter(|goal| matches!(goal, Goal::End | Goal::Beyond { .. } | Goal::Examples(_))).unwrap_or_else(
            || {
                let actions = self.log.tally(self.cursor).actions();
                let landing = self.log.landing(Stride::Action, actions).unwrap_or(self.cursor);
                Goal::Beyond { actions, entries: self.cursor.entry.saturating_sub(landing.entry) as u64 }
            },
        )
    }

    /// The split that the player has stopped before.
    pub fn split_to_predict(&self) -> Option<Split<'_>> {
        (self.stops_before_splits && !self.is_playing).then(|| self.moment().coming_split())?
    }

    /// Whether the entry at the cursor goes by too fast to read about.
    pub fn is_hurrying(&self) -> bool {
        let clock = |tally: &_| self.speed.seconds(tally);
        let (from, _) = self.log.measure_around(Cursor { part: 1, ..self.cursor }, clock);
        let (_, to) = self.log.measure_around(self.log.after_entry(self.cursor.entry), clock);
        self.is_playing && to - from < READABLE_SECONDS
    }

    /// Takes in what the learner has produced, and moves the cursor on by a frame's time.
    pub fn advance(&mut self, seconds: f64) {
        let (started, share) = (Instant::now(), (seconds / 2.0).clamp(FILING_SECONDS[0], FILING_SECONDS[1]));
        while self.wants_more() && self.receive(Duration::ZERO) {
            self.pursue_goal();
            if started.elapsed().as_secs_f64() > share {
                self.waker.wake();
                break;
            }
        }
        if self.goal.is_some() {
            self.pursue_goal();
        } else if self.is_playing && seconds > 0.0 {
            self.play_for(seconds);
        } else if self.is_stepping {
            self.cursor.progress = (self.cursor.progress + seconds / STEP_SECONDS).min(1.0);
        }
    }

    /// Blocks until the cursor has reached its goal. For work with no frames to keep up.
    pub fn wait(&mut self) {
        while self.goal.is_some() {
            self.receive(PATIENCE);
            self.pursue_goal();
        }
    }

    /// Blocks until the learner is as far ahead as it may get.
    pub fn look_ahead(&mut self) {
        while self.wants_more() {
            self.receive(PATIENCE);
            self.pursue_goal();
        }
    }

    fn wants_more(&self) -> bool {
        let actions = self.log.total.actions() - self.log.tally(self.cursor).actions();
        let ahead = actions + (self.log.entries.len() - self.cursor.entry) as u64;
        self.log.ending().is_none() && (ahead < LOOKAHEAD || self.goal.is_some())
    }

    /// Says whether there was anything.
    fn receive(&mut self, patience: Duration) -> bool {
        let items = self.recorder.take(patience);
        let has_any = items.len() > 0;
        for item in items {
            match item {
                Item::Truths(truths) => self.log.truths = truths,
                Item::Record(Record::Event(event), mut footprints) => {
                    self.log.footprints.append(&mut footprints);
                    self.log.push(event);
                }
                Item::Record(Record::Test(test), _) => self.log.announce(test),
                Item::Ending(ending) => self.log.finish(*ending),
            }
        }
        has_any
    }

    fn find(&self, goal: Goal) -> Option<Cursor> {
        match goal {
            Goal::Count(stride, count) => self.log.landing(stride, count),
            Goal::Examples(count) => self.log.settled_after(count),
            Goal::Arrival(number) => self.log.find(number as f64, |tally| tally.examples as f64),
            Goal::Beyond { actions, entries: 0 } => self.log.landing(Stride::Action, actions),
            Goal::Beyond { actions, entries } => {
                let entry = self.log.landing(Stride::Action, actions)?.entry.checked_add(entries.try_into().ok()?)?;
                (entry < self.log.entries.len()).then(|| self.log.after_entry(entry))
            }
            Goal::Seconds(seconds) => self.log.find(seconds, pace::story_seconds),
            Goal::At(cursor) => Some(cursor),
            Goal::End => None,
        }
    }

    fn pursue_goal(&mut self) {
        let Some(found) = self.goal.map(|goal| self.find(goal)) else { return };
        self.cursor = found.unwrap_or(self.log.end());
        if found.is_some() || self.log.ending().is_some() {
            self.goal = None;
        }
    }

    /// Takes the cursor back to the first such stop that it has passed since `from`. A lesson goes on from there.
    fn stop_before_split(&mut self, from: Cursor) {
        if self.stops_before_splits
            && let Some(stop) = self.log.next_before_split(from).filter(|&stop| stop <= self.cursor)
        {
            (self.cursor, self.goal, self.is_playing) = (stop, None, false);
        }
    }

    fn play_for(&mut self, seconds: f64) {
        let clock = |tally: &_| self.speed.seconds(tally);
        let next = match self.speed {
            Speed::FlatOut => None,
            _ => self.log.find(self.log.measure_at(self.cursor, clock) + seconds, clock),
        };
        // Entries that take no time share an instant, and the search finds the first of them.
        let next = next.unwrap_or(self.log.end());
        if next > self.cursor {
            let from = std::mem::replace(&mut self.cursor, next);
            self.stop_before_split(from);
        }
        let stop = self.pause_at.and_then(|goal| self.find(goal));
        if let Some(stop) = stop.filter(|&stop| stop <= self.cursor) {
            self.cursor = stop;
            self.pause();
        } else if self.is_finished() {
            self.pause();
        }
    }
}
