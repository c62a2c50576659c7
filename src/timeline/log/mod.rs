//! The append-only log of a run: small entries, words in shared arenas, and checkpoints.

mod append;

use std::sync::{Arc, OnceLock};

use bincode::{Decode, Encode};

use super::footprints::Footprints;
use super::job::{AuthorsRules, Truths};
use super::sightings::Sightings;
use super::table::TableLog;
use super::tally::{Entry, Tally};
use super::whereabouts::Whereabouts;
use super::{Clue, Cursor, Job, Located, Origin};
use crate::automaton::{Dfa, Machine, Symbol, Word};
use crate::learn::merge::MergeEvent;
use crate::run::{Hypothesis, Report, TestPlan};
use crate::world::World;

/// Entries between two checkpoints, and so the most that a seek folds.
pub(super) const CHECKPOINT_INTERVAL: usize = 128;

/// About what a merge event takes, with its excerpt of the tree.
pub(super) const MERGE_EVENT_BYTES: usize = 8 << 10;

/// A word in one of the log's arenas.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    from: usize,
    length: u32,
    /// Most words were just walked, and share the steps' storage.
    is_walked: bool,
}

/// Where the learner found something out.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub cursor: Cursor,
    /// Its time at the story's pace.
    pub seconds: f64,
    pub actions: u64,
}

impl Span {
    /// Where its episode starts among the run's steps, if it was walked as it stands.
    pub fn walked_from(self) -> Option<usize> {
        self.is_walked.then_some(self.from)
    }
}

struct StoredSplit {
    old: Option<Span>,
    new: Span,
    suffix: Span,
    by_view: bool,
}

/// Two words that were taken for one state, and the suffix that tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split<'a> {
    /// `None` for the dead state.
    pub old: Option<&'a [Symbol]>,
    pub new: &'a [Symbol],
    pub suffix: &'a [Symbol],
    /// The suffix ends on different views, and not in different verdicts.
    pub by_view: bool,
}

/// How a state came to be known: the index of its view, or of its split.
#[derive(Clone, Copy, Debug)]
pub enum Birth {
    View(usize),
    Split(usize),
}

/// How a recording ended.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Ending {
    /// Absent for a sample, and if the run could not start or the learner broke.
    pub report: Option<Report>,
    pub failure: Option<String>,
    /// The log was full, so it goes straight from there to the result.
    pub is_abridged: bool,
}

impl Ending {
    pub(super) fn failed(cause: impl ToString) -> Self {
        Self { failure: Some(cause.to_string()), ..Self::default() }
    }
}

pub struct Log {
    pub(super) entries: Vec<Entry>,
    /// The tally before every [`CHECKPOINT_INTERVAL`]th entry.
    pub(super) checkpoints: Vec<Tally>,
    pub(super) total: Tally,
    /// Every step of the run, in order.
    pub(super) steps: Vec<Symbol>,
    words: Vec<Symbol>,
    pub(super) examples: Vec<(Span, bool)>,
    /// With the number of examples seen by then.
    pub(super) surprises: Vec<(Span, bool, u64)>,
    splits: Vec<StoredSplit>,
    pub(super) views: Vec<Span>,
    pub(super) tests: Vec<TestPlan>,
    merge_events: Vec<MergeEvent>,
    hypotheses: Vec<Hypothesis>,
    /// Each hypothesis as it is drawn.
    graphs: Vec<Arc<Dfa>>,
    split_marks: Vec<Mark>,
    surprise_marks: Vec<Mark>,
    hypothesis_marks: Vec<Mark>,
    merge_marks: Vec<Mark>,
    births: Vec<(Birth, Cursor)>,
    clues: Vec<(Clue, Cursor)>,
    cause_marks: Vec<Mark>,
    world: Option<Arc<World>>,
    has_secret: bool,
    /// Without it, the hunt for a rule is not told.
    has_room_for_a_rule: bool,
    pub(super) table: TableLog,
    pub(super) footprints: Footprints,
    pub(super) truths: Truths,
    /// Empty unless the target is a program, or a machine that is never reset.
    pub(super) sightings: Sightings,
    keeps_sightings: bool,
    never_resets: bool,
    pub(super) whereabouts: Whereabouts,
    /// One for each hypothesis, worked out when it is first shown.
    pub(super) origins: Vec<OnceLock<Origin>>,
    ending: Option<Ending>,
    /// The final hypothesis's shortest accepted word.
    pub(super) solution: Option<Word>,
    bulk_bytes: usize,
}

impl Log {
    pub(super) fn new(job: &Job) -> Self {
        let rejecting = Hypothesis {
            dfa: Arc::new(Dfa::rejecting(job.target.alphabet().clone())),
            mapped: None,
            machine: None,
            rules: Arc::default(),
            root: None,
        };
        Self {
            entries: vec![Entry::Start],
            checkpoints: vec![Tally::default()],
            total: Tally::default(),
            steps: Vec::new(),
            words: Vec::new(),
            examples: Vec::new(),
            surprises: Vec::new(),
            splits: Vec::new(),
            views: Vec::new(),
            tests: Vec::new(),
            merge_events: Vec::new(),
            graphs: vec![rejecting.dfa.clone()],
            hypotheses: vec![rejecting],
            split_marks: Vec::new(),
            surprise_marks: Vec::new(),
            hypothesis_marks: Vec::new(),
            merge_marks: Vec::new(),
            births: Vec::new(),
            clues: Vec::new(),
            cause_marks: Vec::new(),
            has_secret: job.has_secret(),
            has_room_for_a_rule: job.has_room_for_a_rule(),
            world: job.target.world().cloned(),
            table: TableLog::default(),
            footprints: Footprints::default(),
            truths: Truths::default(),
            sightings: Sightings::default(),
            keeps_sightings: job.target.is_program() || (job.options.no_reset && job.has_outputs()),
            never_resets: job.options.no_reset,
            whereabouts: Whereabouts::default(),
            origins: vec![OnceLock::new()],
            ending: None,
            solution: None,
            bulk_bytes: 0,
        }
    }

    /// Everything recorded so far.
    pub fn total(&self) -> &Tally {
        &self.total
    }

    /// `None` while the run goes on.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The referee's automaton, if there is one.
    pub fn truth(&self) -> Option<&Arc<Dfa>> {
        self.truths.dfa.as_ref()
    }

    /// The same, in a run that learns a Moore or Mealy machine.
    pub fn true_machine(&self) -> Option<&Arc<Machine>> {
        self.truths.machine.as_ref()
    }

    /// An example's word and label.
    pub fn example(&self, index: usize) -> (&[Symbol], bool) {
        let (word, accepted) = self.examples[index];
        (self.word(word), accepted)
    }

    /// The word and label of an example that the hypothesis got wrong.
    pub fn surprise(&self, index: usize) -> (&[Symbol], bool) {
        let (word, accepted, _) = self.surprises[index];
        (self.word(word), accepted)
    }

    /// The first surprise that followed the example.
    pub fn surprise_after(&self, example: usize) -> Option<usize> {
        let seen = example as u64 + 1;
        let index = self.surprises.partition_point(|surprise| surprise.2 < seen);
        self.surprises.get(index).is_some_and(|surprise| surprise.2 == seen).then_some(index)
    }

    pub fn split(&self, index: usize) -> Split<'_> {
        let StoredSplit { old, new, suffix, by_view } = self.splits[index];
        Split { old: old.map(|old| self.word(old)), new: self.word(new), suffix: self.word(suffix), by_view }
    }

    /// The word that first reached a view.
    pub fn view(&self, index: usize) -> &[Symbol] {
        self.word(self.views[index])
    }

    pub fn merge_events(&self) -> &[MergeEvent] {
        &self.merge_events
    }

    /// Hypothesis 0 rejects everything.
    pub fn hypothesis(&self, index: usize) -> &Hypothesis {
        &self.hypotheses[index]
    }

    /// A hypothesis as it is drawn: a machine's graph, or until a word is accepted what the agent has mapped.
    pub fn automaton(&self, index: usize) -> &Arc<Dfa> {
        &self.graphs[index]
    }

    pub fn split_marks(&self) -> &[Mark] {
        &self.split_marks
    }

    pub fn surprise_marks(&self) -> &[Mark] {
        &self.surprise_marks
    }

    /// The views and splits together, in order.
    pub fn births(&self) -> &[(Birth, Cursor)] {
        &self.births
    }

    pub fn authors_rules(&self) -> &AuthorsRules {
        &self.truths.rules
    }

    pub(super) fn is_factoring(&self, tally: &Tally) -> bool {
        !tally.is_abandoned && tally.splits == 0 && (tally.clues > 0 || self.has_secret)
    }

    pub fn clues(&self) -> &[(Clue, Cursor)] {
        &self.clues
    }

    /// One for each clue that confirms a cause.
    pub fn cause_marks(&self) -> &[Mark] {
        &self.cause_marks
    }

    pub(super) fn suspects(&self, tally: &Tally) -> &[Located] {
        self.clues[..tally.clues].last().filter(|_| tally.is_hunting).map_or(&[], |(clue, _)| clue.suspects())
    }

    pub fn merge_marks(&self) -> &[Mark] {
        &self.merge_marks
    }

    /// One for each hypothesis after the first.
    pub fn hypothesis_marks(&self) -> &[Mark] {
        &self.hypothesis_marks
    }

    /// About `most` tallies, evenly spread over the log up to `until`, for a curve.
    pub fn history(&self, until: Cursor, most: usize) -> Vec<Tally> {
        let gap = until.entry / most.max(1) + 1;
        let gap = if gap > CHECKPOINT_INTERVAL / 4 { gap.next_multiple_of(CHECKPOINT_INTERVAL) } else { gap };
        let mut history: Vec<Tally> = if gap >= CHECKPOINT_INTERVAL {
            let passed = &self.checkpoints[..=until.entry / CHECKPOINT_INTERVAL];
            passed.iter().step_by(gap / CHECKPOINT_INTERVAL).copied().collect()
        } else {
            let fold = |tally: &mut Tally, &entry: &Entry| Some(std::mem::replace(tally, tally.after(entry)));
            self.entries[..=until.entry].iter().scan(Tally::default(), fold).step_by(gap).collect()
        };
        history.push(self.tally(until));
        history
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
            + size_of_val(&self.checkpoints[..])
            + size_of_val(&self.steps[..])
            + size_of_val(&self.words[..])
            + size_of_val(&self.examples[..])
            + self.merge_events.len() * MERGE_EVENT_BYTES
            + self.footprints.bytes()
            + self.sightings.bytes()
            + self.whereabouts.bytes()
            + self.bulk_bytes
    }

    pub(super) fn word(&self, span: Span) -> &[Symbol] {
        &(if span.is_walked { &self.steps } else { &self.words })[span.from..][..span.length as usize]
    }
}
