//! Small automata over the actions: clocks, timers, knocks and forbidden runs. No route can go round
//! what they count, so they are fitted to walks instead of being asked about.

use bincode::{Decode, Encode};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::cells::Site;
use crate::automaton::{StableFloat, Symbol, Word};

/// A run is packed a byte a symbol, which limits its length and the alphabet.
pub(super) const MOST_SYMBOLS: usize = 64;
const LONGEST_RUN: usize = 6;

/// The longest periods that are tried, for a clock and for a count of some actions.
const LONGEST_CLOCK: u32 = 64;
const LONGEST_COUNT: u32 = 8;
const LONGEST_TIMER: u32 = 128;

/// Up to this many actions, any two may be counted together.
const FEW_ACTIONS: usize = 6;

/// A few actions in a row. The empty run happens on every step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Run(u64);

impl Run {
    fn of(word: &[Symbol]) -> Self {
        word.iter().fold(Self(0), |run, &symbol| run.then(symbol))
    }

    #[inline]
    fn then(self, symbol: Symbol) -> Self {
        Self(self.0 << 8 | (u64::from(symbol.0) + 1)).last(LONGEST_RUN + 1)
    }

    #[inline]
    fn len(self) -> usize {
        (u64::BITS - self.0.leading_zeros()).div_ceil(8) as usize
    }

    #[inline]
    fn last(self, length: usize) -> Self {
        Self(self.0 & ((1 << (8 * length)) - 1))
    }

    fn starts(self, run: Self) -> bool {
        self.len() <= run.len() && run.0 >> (8 * (run.len() - self.len())) == self.0
    }

    pub fn word(self) -> Word {
        (0..self.len()).rev().map(|place| Symbol(u16::from((self.0 >> (8 * place)) as u8) - 1)).collect()
    }
}

/// What a monitor makes of the times that its runs happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub enum Tally {
    /// Their number, modulo this.
    Modulo(u32),
    /// Whether there have been this many.
    AtLeast(u32),
    /// Whether one has just happened.
    JustNow,
    /// Whether one happened this many steps before the last.
    Ago(u32),
    /// Whether the episode began with one.
    AtFirst,
    /// Whether the last of the runs in its list was also the last to happen.
    Latest,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Monitor {
    pub runs: Vec<Run>,
    pub tally: Tally,
    /// For a timer: it is off until one of these sites is passed, and starts from nothing each time that one is.
    pub since: Vec<Site>,
}

/// The latest actions, and the count so far.
pub(super) type State = (Run, u32);

/// The count and the reading of a timer that has not been started.
const OFF: u32 = u32::MAX;

/// The steps since one of `anchors` was last passed, given the site of each step.
fn steps_since(anchors: &[Site], sites: impl DoubleEndedIterator<Item = Option<Site>>) -> Option<usize> {
    sites.rev().position(|passed| passed.is_some_and(|passed| anchors.iter().any(|anchor| anchor.covers(passed))))
}

impl Monitor {
    #[inline]
    fn step(&self, (latest, count): State, symbol: Symbol) -> State {
        let latest = latest.then(symbol);
        let happened = self.runs.iter().position(|&run| latest.last(run.len()) == run);
        let one = u32::from(happened.is_some());
        let count = match self.tally {
            Tally::Modulo(period) if count + one == period => 0,
            Tally::Modulo(_) => count + one,
            Tally::AtLeast(most) => (count + one).min(most),
            Tally::JustNow => one,
            Tally::Ago(steps) => (count << 1 | one) % (2 << steps),
            Tally::AtFirst if count == 0 && self.runs.iter().all(|&run| !latest.starts(run)) => 2,
            Tally::AtFirst if count == 0 => one,
            Tally::AtFirst => count,
            Tally::Latest => happened.map_or(count, |index| u32::from(index + 1 == self.runs.len())),
        };
        (latest, count)
    }

    pub fn reading(&self, count: u32) -> u32 {
        match self.tally {
            _ if count == OFF => OFF,
            Tally::AtLeast(most) => u32::from(count == most),
            Tally::AtFirst => u32::from(count == 1),
            Tally::Ago(steps) => count >> steps,
            _ => count,
        }
    }

    /// What it shows after `word`, whose steps pass these `sites`.
    pub fn read_along(&self, word: &[Symbol], sites: impl DoubleEndedIterator<Item = Option<Site>>) -> u32 {
        let steps = if self.is_timer() { steps_since(&self.since, sites) } else { Some(word.len()) };
        steps.map_or(OFF, |steps| self.read(&word[word.len() - steps..]))
    }

    fn read(&self, word: &[Symbol]) -> u32 {
        match (&self.runs[..], self.tally) {
            // Clocks are most of the suspects in any hunt.
            ([Run(0)], Tally::Modulo(period)) => return word.len() as u32 % period,
            ([Run(0)], Tally::AtLeast(most)) => return (word.len() >= most as usize).into(),
            (_, Tally::JustNow | Tally::Ago(_)) if word.len() > 2 * LONGEST_RUN => {
                return self.read(&word[word.len() - 2 * LONGEST_RUN..]);
            }
            (_, Tally::AtFirst) if word.len() > LONGEST_RUN => return self.read(&word[..LONGEST_RUN]),
            (&[run], Tally::Modulo(_) | Tally::AtLeast(_)) => {
                let (length, mut latest) = (run.len(), Run::default());
                let count = word.iter().filter(|&&symbol| {
                    latest = latest.then(symbol);
                    latest.last(length) == run
                });
                let count = count.count() as u32;
                return if let Tally::Modulo(period) = self.tally {
                    count % period
                } else {
                    u32::from(matches!(self.tally, Tally::AtLeast(most) if count >= most))
                };
            }
            _ => {}
        }
        self.reading(word.iter().fold(State::default(), |state, &symbol| self.step(state, symbol)).1)
    }

    pub fn is_timer(&self) -> bool {
        !self.since.is_empty()
    }

    pub fn start(&self) -> State {
        (Run::default(), if self.is_timer() { OFF } else { 0 })
    }

    /// The state after a step that passes `anchor`, if any.
    pub fn next(&self, state: State, symbol: Symbol, anchor: Option<Site>) -> State {
        match state {
            _ if anchor.is_some_and(|anchor| self.since.contains(&anchor)) => State::default(),
            (_, OFF) => state,
            _ => self.settle(self.step(state, symbol)),
        }
    }

    /// Forgets the actions that can no longer be part of a run.
    fn settle(&self, (latest, count): State) -> State {
        let is_final =
            matches!(self.tally, Tally::AtLeast(most) if count == most) || (self.tally == Tally::AtFirst && count > 0);
        let begun = (1..=latest.len()).rev().map(|length| latest.last(length));
        let mut begun =
            begun.filter(|begun| !is_final && self.runs.iter().any(|&run| *begun != run && begun.starts(run)));
        (begun.next().unwrap_or_default(), count)
    }

    /// The natural logarithm of how unlikely it is beforehand, beside a cell that is an event.
    pub fn implausibility(&self, actions: usize) -> f64 {
        let spelling = |run: &Run| 0.7 * run.len() as f64 * (actions.max(2) as f64).stable_ln();
        self.runs.iter().take(2).map(spelling).sum::<f64>()
            + f64::from(self.is_timer())
            + match self.tally {
                Tally::Modulo(period) => 1.0 + 1.5 * f64::from(period).stable_ln() + self.runs[0].len() as f64,
                Tally::AtLeast(1) => 1.0,
                Tally::AtLeast(most) if self.runs[0].len() == 0 => 1.0 + f64::from(most).stable_ln(),
                Tally::AtLeast(most) => 3.0 + f64::from(most).stable_ln(),
                Tally::JustNow => 1.0,
                Tally::Ago(steps) => 2.5 + f64::from(steps).stable_ln(),
                Tally::AtFirst | Tally::Latest => 3.0,
            }
    }

    /// Every timer that `anchors` start, and that has run out after only one of two walks.
    pub fn timers<S>(anchors: Vec<Site>, walks: [S; 2]) -> impl Iterator<Item = Self>
    where
        S: DoubleEndedIterator<Item = Option<Site>>,
    {
        let [one, other] = walks.map(|sites| steps_since(&anchors, sites));
        let bounds = one.zip(other).into_iter().flat_map(|(one, other)| one.min(other) + 1..=one.max(other));
        let timer =
            move |most| Self { runs: vec![Run::default()], tally: Tally::AtLeast(most), since: anchors.clone() };
        bounds.map(|most| most as u32).take_while(|&most| most <= LONGEST_TIMER).map(timer)
    }

    /// Every simple monitor that reads the two words differently.
    pub fn telling_apart(words: [&[Symbol]; 2], actions: usize) -> Vec<Self> {
        let mut found: IndexSet<Self, FxBuildHasher> = IndexSet::default();
        let mut add = |runs: &[Run], tally| found.extend([Self { runs: runs.to_vec(), tally, since: Vec::new() }]);
        let singles = || (0..actions).map(|index| Run::of(&[Symbol::new(index)]));
        let pairs = || singles().flat_map(|first| singles().map(move |second| vec![first, second]));
        let pairs = || pairs().filter(|pair| actions <= FEW_ACTIONS && pair[0] != pair[1]);
        let counted = singles().map(|run| vec![run]).chain(pairs().filter(|pair| pair[0] < pair[1]));
        for runs in [vec![Run::default()]].into_iter().chain(counted) {
            let counter = Self { runs, tally: Tally::Modulo(u32::MAX), since: Vec::new() };
            let [one, other] = words.map(|word| counter.read(word));
            let longest = if counter.runs[0].len() == 0 { LONGEST_CLOCK } else { LONGEST_COUNT };
            let periods = (2..=longest).filter(|period| one % period != other % period);
            periods.for_each(|period| add(&counter.runs, Tally::Modulo(period)));
            let bounds = (one.min(other) + 1..=one.max(other)).take(LONGEST_CLOCK as usize);
            bounds.for_each(|most| add(&counter.runs, Tally::AtLeast(most)));
        }
        pairs().for_each(|pair| add(&pair, Tally::Latest));
        // Where most pairs of actions are forbidden, no one of them explains much.
        for word in words.iter().filter(|_| actions <= FEW_ACTIONS) {
            let all = singles().flat_map(|first| (0..actions).map(move |second| first.then(Symbol::new(second))));
            let unused: Vec<Run> = all.filter(|&pair| word.windows(2).all(|used| Run::of(used) != pair)).collect();
            add(&unused, Tally::AtLeast(1));
        }
        for length in 1..=LONGEST_RUN {
            let [one, other] =
                words.map(|word| word.windows(length).map(Run::of).collect::<IndexSet<_, FxBuildHasher>>());
            one.symmetric_difference(&other).for_each(|&run| add(&[run], Tally::AtLeast(1)));
            for word in words.iter().filter(|word| word.len() >= length) {
                add(&[Run::of(&word[word.len() - length..])], Tally::JustNow);
                add(&[Run::of(&word[..length])], Tally::AtFirst);
                if let Some(before) = word.len().checked_sub(length + 1) {
                    add(&[Run::of(&word[before..=before])], Tally::Ago(length as u32));
                }
            }
        }
        found.into_iter().filter(|monitor| monitor.read(words[0]) != monitor.read(words[1])).collect()
    }
}
