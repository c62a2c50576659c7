//! One place in the log, and everything that there is to show for it.

use std::borrow::Cow;
use std::sync::Arc;

use super::clues::ClueKind;
use super::log::Span;
use super::tally::{Change, Entry};
use super::{Birth, Clue, Cursor, Ending, Job, Log, Split, TableAt, Tally};
use crate::agent::Purpose;
use crate::automaton::{Dfa, Symbol};
use crate::learn::Bearing;
use crate::run::{Hypothesis, Verdict};

/// A recalled word is walked in this share of its entry's time, and then stands with its verdict.
const RECALL_SHARE: f64 = 0.65;

/// The phases of the loop that learning goes round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Explore,
    Surprise,
    Ask,
    Split,
    /// The cause of a surprise has been found.
    Confirm,
    Merge,
    Update,
    Done,
}

/// A word on its way through the world and the automaton.
#[derive(Clone, Debug, PartialEq)]
pub struct Route<'a> {
    pub word: Cow<'a, [Symbol]>,
    /// Where a query's suffix starts.
    pub suffix_from: Option<usize>,
    /// The steps begun so far.
    pub begun: usize,
    /// How far the last of them has got, or the reset if none has begun. Up to 1.
    pub progress: f32,
    /// The world's, once the word is walked.
    pub verdict: Option<bool>,
    /// Where its episode starts among the run's steps, if it is one of the run's.
    pub(super) walked_from: Option<usize>,
    /// With no reset: where the agent took itself to be at the start and after each step, as far as it has said.
    pub bearings: Option<&'a [Bearing]>,
}

impl<'a> Route<'a> {
    /// A word that has been walked to its end.
    pub fn whole(word: impl Into<Cow<'a, [Symbol]>>, verdict: Option<bool>) -> Self {
        let word = word.into();
        Self { begun: word.len(), word, suffix_from: None, progress: 1.0, verdict, walked_from: None, bearings: None }
    }

    fn joined(prefix: &[Symbol], suffix: &[Symbol]) -> Self {
        Self { suffix_from: Some(prefix.len()), ..Self::whole([prefix, suffix].concat(), None) }
    }

    /// The same route with `share` of its time gone. Any two routes start their suffixes together.
    fn rewound(self, share: f64) -> Self {
        if share >= 1.0 || self.word.is_empty() {
            return self;
        }
        let during = |from: f64, to: f64| ((share - from) / (to - from)).clamp(0.0, 1.0);
        let steps = match self.suffix_from.filter(|&from| from < self.word.len()) {
            Some(from) => from as f64 * during(0.0, 0.5) + (self.word.len() - from) as f64 * during(0.65, 1.0),
            None => self.word.len() as f64 * share,
        };
        let progress = (1.0 - (steps.ceil() - steps)) as f32;
        Self { begun: steps.ceil() as usize, progress, verdict: None, ..self }
    }

    pub fn walked(&self) -> &[Symbol] {
        &self.word[..self.begun]
    }

    /// The steps that the automata have taken. They change state as the agent crosses into the next cell.
    pub fn steps_shown(&self) -> usize {
        self.begun.saturating_sub(usize::from(self.progress < 0.5))
    }

    pub fn is_in_suffix(&self, step: usize) -> bool {
        self.suffix_from.is_some_and(|from| step >= from)
    }

    /// Equal for two routes of one log only if one's word starts with the other's.
    pub fn episode(&self) -> Option<usize> {
        self.walked_from
    }
}

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub log: &'a Log,
    pub cursor: Cursor,
    pub tally: Tally,
    pub job: &'a Job,
    pub(super) entry: Entry,
}

impl<'a> Moment<'a> {
    pub(super) fn new(log: &'a Log, cursor: Cursor, job: &'a Job) -> Self {
        let (mut tally, entry) = (log.tally(cursor), log.entries[cursor.entry]);
        // An abridged log lacks some actions, and a journal's replay has some that cost nothing.
        if let Some(report) = log.ending().and_then(|ending| ending.report.as_ref()).filter(|_| tally.has_ended) {
            (tally.costs, tally.queries) = (report.costs, report.queries);
        }
        Self { log, cursor, tally, job, entry }
    }

    /// Another moment of the same run.
    pub fn at(&self, cursor: Cursor) -> Self {
        Self::new(self.log, cursor, self.job)
    }

    pub fn hypothesis(&self) -> &'a Hypothesis {
        self.log.hypothesis(self.tally.hypotheses)
    }

    /// Examples so far. Unlike the tally's count, it includes any that an abridged log left out.
    pub fn examples(&self) -> u64 {
        self.ending().and_then(|ending| ending.report.as_ref()).map_or(self.tally.examples, |report| report.examples)
    }

    /// Present at the last moment only.
    pub fn ending(&self) -> Option<&'a Ending> {
        self.log.ending().filter(|_| self.tally.has_ended)
    }

    pub fn automaton(&self) -> &'a Arc<Dfa> {
        self.log.automaton(self.tally.hypotheses)
    }

    /// The word of a state that the learner has found, unless [`automaton`](Self::automaton) is from before that.
    pub fn word_of_birth(&self, index: usize) -> Option<&'a [Symbol]> {
        let (birth, cursor) = self.log.births()[index];
        let drawn_at = self.log.hypothesis_marks()[..self.tally.hypotheses].last();
        (self.tally.has_ended || drawn_at.is_some_and(|mark| cursor < mark.cursor)).then(|| match birth {
            Birth::View(view) => self.log.view(view),
            Birth::Split(split) => self.log.split(split).new,
        })
    }

    pub fn table(&self) -> TableAt<'a> {
        TableAt { log: self.log, tally: self.tally, entry: self.cursor.entry }
    }

    /// The word that the learner is making rows of, or last made rows of.
    pub fn last_surprise(&self) -> Option<&'a [Symbol]> {
        Some(self.log.surprise(self.tally.surprises.checked_sub(1)?).0)
    }

    /// The split that is happening now.
    pub fn split(&self) -> Option<Split<'a>> {
        matches!(self.entry, Entry::Split { .. }).then(|| self.log.split(self.tally.splits - 1))
    }

    pub fn phase(&self) -> Phase {
        match self.entry {
            Entry::Surprised { .. } => Phase::Surprise,
            Entry::Split { .. } => Phase::Split,
            Entry::Clue(ClueKind::Confirmed) => Phase::Confirm,
            Entry::Clue(ClueKind::Withdrawn) => Phase::Update,
            Entry::Merge => Phase::Merge,
            Entry::Hypothesis(Change::Automaton | Change::Rule) => Phase::Update,
            Entry::End => Phase::Done,
            _ => self.routine_phase(),
        }
    }

    /// The phase, leaving out those that pass in an instant.
    pub fn routine_phase(&self) -> Phase {
        match self.entry {
            Entry::Merge => Phase::Merge,
            Entry::End => Phase::Done,
            _ if self.tally.is_learning => Phase::Ask,
            _ => Phase::Explore,
        }
    }

    /// The words to show: the one being walked, or those that the event is about. A split or a cause has two.
    pub fn routes(&self) -> Vec<Route<'a>> {
        let (log, tally) = (self.log, &self.tally);
        let recalled = |route: Route<'a>| route.rewound(self.cursor.progress / RECALL_SHARE);
        let stored =
            |span: Span, verdict| Route { walked_from: span.walked_from(), ..Route::whole(log.word(span), verdict) };
        let surprise = || log.surprises[..tally.surprises].last().map(|&(word, label, _)| stored(word, Some(label)));
        if let Some(Clue::Confirmed { words, .. }) = self.clue() {
            let [surprising, expected] =
                words.each_ref().map(|word| recalled(Route::whole(&word[..], self.true_verdict(word))));
            // The second is coloured as a suffix, to tell the two apart.
            return vec![surprising, Route { suffix_from: Some(0), ..expected }];
        }
        let route = match self.entry {
            _ if self.job.options.no_reset => None,
            Entry::Split { .. } => return self.split_routes().into_iter().map(recalled).collect(),
            Entry::Surprised { .. } => surprise().map(recalled),
            Entry::Hypothesis(_) | Entry::Row | Entry::Promoted if tally.rows > 0 => surprise(),
            Entry::Example => Some(self.example(tally.examples as usize - 1)),
            Entry::NewView => Some(stored(log.views[tally.views - 1], None)),
            Entry::Filled { accepted } => self
                .table()
                .question()
                .map(|(word, ending)| Route { verdict: Some(accepted), ..Route::joined(word, ending) }),
            Entry::End => {
                let solution = log.solution.as_deref().unwrap_or_default();
                // Where nothing knows better, the word has the verdict of the automaton that it came from.
                let verdict = self.true_verdict(solution).or(log.solution.is_some().then_some(true));
                Some(recalled(Route::whole(solution, verdict)))
            }
            _ => None,
        };
        vec![route.unwrap_or_else(|| self.walk())]
    }

    /// The words to show, and whether they are mere exploring. In a hurry there is time only for the agent's own.
    pub fn told(&self, is_hurrying: bool) -> (Vec<Route<'a>>, bool) {
        if self.job.options.no_reset {
            return (vec![self.walk()], true);
        }
        let routes = if is_hurrying { vec![self.walk()] } else { self.routes() };
        let phase = if is_hurrying { self.routine_phase() } else { self.phase() };
        let is_routine = routes[0].suffix_from.is_none() && routes[0].episode().is_some() && phase != Phase::Surprise;
        // The whole of a test matters: where it goes, and where it does not.
        let is_routine = is_routine && !(self.is_factoring() && phase == Phase::Ask);
        let is_routine = is_routine && (is_hurrying || routes[0].verdict != Some(true));
        (routes, is_routine)
    }

    /// The agent's episode: its steps since the last reset, up to the end of the current walk.
    pub fn walk(&self) -> Route<'a> {
        let Some(leg) = self.tally.leg else { return Route::whole(&[][..], None) };
        let (from, reached) = (self.tally.episode_from, self.log.tally(self.cursor).steps());
        let (ahead, progress) = match self.entry {
            Entry::Walk(_) => ((self.entry.parts() - self.cursor.part) as usize, self.cursor.progress as f32),
            _ => (0, 1.0),
        };
        Route {
            word: Cow::Borrowed(&self.log.steps[from..reached + ahead]),
            // A detour is asked as a whole, and has no suffix.
            suffix_from: leg
                .suffix_from
                .map(|at| if leg.purpose == Purpose::Detour { reached + ahead - from } else { at as usize }),
            begun: reached - from,
            progress,
            verdict: (ahead == 0 && progress >= 1.0).then_some(leg.accepted),
            walked_from: Some(from),
            bearings: self.job.options.no_reset.then_some(&self.log.whereabouts.bearings),
        }
    }

    /// The moment at which the current entry is complete.
    pub fn completed(&self) -> Self {
        self.at(self.log.after_entry(self.cursor.entry))
    }

    /// The word of an example, as it was walked.
    pub fn example(&self, index: usize) -> Route<'a> {
        let (word, label) = self.log.examples[index];
        Route { walked_from: word.walked_from(), ..Route::whole(self.log.word(word), Some(label)) }
    }

    /// What the hypothesis says that `word` gives out, in a run that learns a machine.
    pub fn predicted_output(&self, word: &[Symbol]) -> Option<&'a str> {
        self.hypothesis().machine.as_ref()?.output(word)
    }

    /// Whether the hypothesis is the referee's own.
    pub fn is_exact(&self) -> bool {
        let (log, hypothesis) = (self.log, self.hypothesis());
        if self.job.options.no_reset {
            return self.ending().and_then(|it| it.report.as_ref()).is_some_and(|it| it.verdict == Verdict::Exact);
        }
        log.truth() == Some(&hypothesis.dfa)
            || hypothesis.machine.as_ref().is_some_and(|own| log.true_machine() == Some(own))
    }

    /// What the world says of `word`, if that can be known without asking it.
    pub fn true_verdict(&self, word: &[Symbol]) -> Option<bool> {
        let walked = || self.job.target.world().map(|world| world.accepts(&world.walk(word)));
        self.log.truth().map(|truth| truth.accepts(word)).or_else(walked)
    }

    fn split_routes(&self) -> Vec<Route<'a>> {
        let Some(split) = self.split() else { return Vec::new() };
        let route = |(index, prefix): (usize, _)| {
            let route = Route::joined(prefix, split.suffix);
            let verdict = self.true_verdict(&route.word).or_else(|| Some(self.table().parted(split)?[index].1));
            Route { verdict: verdict.filter(|_| !split.by_view), ..route }
        };
        [split.new].into_iter().chain(split.old).enumerate().map(route).collect()
    }
}
