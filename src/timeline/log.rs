//! The append-only log of a run: small entries, words in shared arenas, and checkpoints.

use std::sync::Arc;

use super::footprints::Footprints;
use super::job::Truths;
use super::sightings::Sightings;
use super::table::{Row, TableLog};
use super::tally::{Entry, Leg, Tally};
use super::{Cursor, Job, pace};
use crate::agent::AgentEvent;
use crate::automaton::{Dfa, Machine, Symbol, Word};
use crate::learn::merge::MergeEvent;
use crate::learn::{LearnEvent, TableEvent, Witness};
use crate::run::{Event, Hypothesis, Report};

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
#[derive(Clone, Debug, Default)]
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
    merge_events: Vec<MergeEvent>,
    hypotheses: Vec<Hypothesis>,
    /// Each hypothesis as it is drawn.
    graphs: Vec<Arc<Dfa>>,
    split_marks: Vec<Mark>,
    surprise_marks: Vec<Mark>,
    hypothesis_marks: Vec<Mark>,
    merge_marks: Vec<Mark>,
    births: Vec<(Birth, Cursor)>,
    pub(super) table: TableLog,
    pub(super) footprints: Footprints,
    pub(super) truths: Truths,
    /// Empty unless the target is a program.
    pub(super) sightings: Sightings,
    keeps_sightings: bool,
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
            merge_events: Vec::new(),
            graphs: vec![rejecting.dfa.clone()],
            hypotheses: vec![rejecting],
            split_marks: Vec::new(),
            surprise_marks: Vec::new(),
            hypothesis_marks: Vec::new(),
            merge_marks: Vec::new(),
            births: Vec::new(),
            table: TableLog::default(),
            footprints: Footprints::default(),
            truths: Truths::default(),
            sightings: Sightings::default(),
            keeps_sightings: job.target.is_program(),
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
            + self.bulk_bytes
    }

    pub(super) fn word(&self, span: Span) -> &[Symbol] {
        &(if span.is_walked { &self.steps } else { &self.words })[span.from..][..span.length as usize]
    }

    fn store(&mut self, word: &[Symbol]) -> Span {
        let is_walked = self.steps[self.total.episode_from..].starts_with(word);
        let from = if is_walked { self.total.episode_from } else { self.words.len() };
        if !is_walked {
            self.words.extend_from_slice(word);
        }
        Span { from, length: word.len() as u32, is_walked }
    }

    pub(super) fn push(&mut self, event: Event) {
        let entry = match event {
            Event::Agent(event) => self.agent_entry(event),
            Event::Learner(event) => {
                let Some(entry) = self.learner_entry(event) else { return };
                entry
            }
            Event::Hypothesis(hypothesis) if self.hypotheses.last() == Some(&hypothesis) => return,
            Event::Hypothesis(hypothesis) => {
                let graph = hypothesis.machine.as_ref().map(|machine| Arc::new(machine.graph().clone()));
                // A machine's table is here twice, and its outputs take as much again.
                let mapped = hypothesis.mapped.as_ref().map_or(0, |mapped| mapped.len());
                let states = hypothesis.dfa.len() + graph.as_ref().map_or(mapped, |graph| 3 * graph.len());
                self.graphs.push(graph.or(hypothesis.mapped.clone()).unwrap_or(hypothesis.dfa.clone()));
                self.bulk_bytes += states * (4 * hypothesis.dfa.alphabet().len() + 1);
                let is_mapping = hypothesis.mapped.is_some();
                self.hypotheses.push(hypothesis);
                Entry::Hypothesis { is_mapping }
            }
        };
        self.append(entry);
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.solution = self.hypotheses[self.total.hypotheses].dfa.shortest_accepted();
        self.append(Entry::End);
    }

    fn append(&mut self, entry: Entry) {
        if self.entries.len().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(self.total);
        }
        let cursor = Cursor::after(self.entries.len(), entry);
        self.entries.push(entry);
        match entry {
            Entry::NewView => self.births.push((Birth::View(self.total.views), cursor)),
            Entry::Split { .. } => self.births.push((Birth::Split(self.total.splits), cursor)),
            _ => {}
        }
        self.total = self.total.after(entry);
        let marks = match entry {
            Entry::Split { .. } => &mut self.split_marks,
            Entry::Surprised { .. } => &mut self.surprise_marks,
            Entry::Hypothesis { .. } => &mut self.hypothesis_marks,
            Entry::Merge => &mut self.merge_marks,
            _ => return,
        };
        marks.push(Mark { cursor, seconds: pace::story_seconds(&self.total), actions: self.total.actions() });
    }

    fn agent_entry(&mut self, event: AgentEvent) -> Entry {
        match event {
            AgentEvent::Walk(walk) => {
                self.steps.extend_from_slice(&walk.steps);
                if self.keeps_sightings {
                    self.sightings.follow(&walk, self.total.hypotheses);
                }
                Entry::Walk(Leg {
                    purpose: walk.purpose,
                    reset: walk.reset,
                    steps: walk.steps.len() as u32,
                    suffix_from: walk.suffix_from,
                    accepted: walk.accepted,
                })
            }
            AgentEvent::Example(example) => {
                let word = self.store(&example.word);
                self.examples.push((word, example.accepted));
                Entry::Example
            }
            AgentEvent::Query { walked } => Entry::Query { walked },
        }
    }

    fn learner_entry(&mut self, event: LearnEvent) -> Option<Entry> {
        Some(match event {
            LearnEvent::Surprised { example, again, by_view } => {
                let word = self.store(&example.word);
                self.surprises.push((word, example.accepted, self.total.examples));
                Entry::Surprised { again, by_view }
            }
            LearnEvent::Split { old, new, by } => {
                let (Witness::Suffix(suffix) | Witness::View(suffix)) = &by;
                let split = StoredSplit {
                    old: old.map(|old| self.store(&old)),
                    new: self.store(&new),
                    suffix: self.store(suffix),
                    by_view: matches!(by, Witness::View(_)),
                };
                let from_dead = split.old.is_none();
                self.splits.push(split);
                Entry::Split { from_dead }
            }
            LearnEvent::NewView { word } => {
                let from = self.total.episode_from;
                let episode = Span { from, length: (self.steps.len() - from) as u32, is_walked: true };
                let word = word.map_or(episode, |word| self.store(&word));
                self.views.push(word);
                Entry::NewView
            }
            LearnEvent::Merge(event) => {
                self.merge_events.push(event);
                Entry::Merge
            }
            LearnEvent::Rule(_) => return None,
            LearnEvent::Table(event) => self.table_entry(event),
        })
    }

    fn table_entry(&mut self, event: TableEvent) -> Entry {
        let at = self.entries.len() as u32;
        match event {
            TableEvent::Row(word) => {
                let word = self.store(&word);
                self.table.rows.push(Row { word, promoted_at: None, cells: Vec::new() });
                Entry::Row
            }
            TableEvent::Promoted { row } => {
                self.table.rows[row as usize].promoted_at = Some(at);
                Entry::Promoted
            }
            TableEvent::Column(suffix) => {
                let suffix = self.store(&suffix);
                self.table.columns.push(suffix);
                Entry::Column
            }
            TableEvent::Asking { row, column } => Entry::Asking { row, column },
            TableEvent::Filled { row, column, accepted } => {
                let cells = &mut self.table.rows[row as usize].cells;
                cells.resize(cells.len().max(column as usize + 1), None);
                cells[column as usize] = Some((at, accepted));
                self.bulk_bytes += size_of_val(&cells[0]);
                Entry::Filled { accepted }
            }
        }
    }
}
