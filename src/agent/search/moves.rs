//! A walk for protocols, in which most inputs do nothing and a missing state shows only a few real
//! steps later. It keeps to the states and the pairs of steps that it has seen least, takes many
//! self-loops together, and checks as it goes, so that it seldom needs a reset.
//!
//! The constants were set by a random search on six learned models of TLS, Bluetooth, MQTT and TCP.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::automaton::{StateId, Symbol, Word, stable_hash};
use crate::learn::{Hypothesis, Output, Stop};

/// The mean number of legs, and the chances that a leg is a past fault, self-loops, or a separating suffix.
const LEGS: u32 = 48;
const FAULT: f64 = 0.2;
const LOOPS: f64 = 0.3;
const CHECK: f64 = 0.3;

/// Beside a step to a state that has had as many visits: a self-loop, a step into a sink, and the most for a rarer state.
const LOOP_WEIGHT: f64 = 0.45;
const SINK_WEIGHT: f64 = 0.5;
const RARE_WEIGHT: f64 = 3.0;

/// Each step weighs every action, so a wider alphabet is left to the other searches.
const MOST_ACTIONS: usize = 64;
const PAIRS_SEARCHED: usize = 500;

#[derive(Default)]
pub(super) struct Moves {
    /// How often each action has followed each transition.
    pairs: FxHashMap<(usize, Symbol), u32>,
    visits: Vec<u32>,
    last: Option<usize>,
    /// States by a hash of the outputs of their steps, and the revision that this is of.
    look_alikes: FxHashMap<u64, Vec<StateId>>,
    revision: u64,
    /// How many transitions there are with each target and output. One of a rare kind is more likely wrong.
    kinds: FxHashMap<(StateId, Output), u32>,
}

fn outputs(hypothesis: &Hypothesis, state: StateId) -> u64 {
    hypothesis
        .symbols()
        .fold(0, |hash, symbol| stable_hash((hash, hypothesis.step(state, symbol).map(|step| step.output))))
}

impl Moves {
    fn keep_up_with(&mut self, hypothesis: &Hypothesis) {
        if self.visits.len() != hypothesis.len() || hypothesis.revision() > self.revision + hypothesis.len() as u64 / 64
        {
            self.revision = hypothesis.revision();
            self.visits.resize(hypothesis.len(), 0);
            self.look_alikes.clear();
            self.kinds.clear();
            let steps = hypothesis
                .states()
                .flat_map(|state| hypothesis.symbols().filter_map(move |symbol| hypothesis.step(state, symbol)));
            steps.for_each(|step| *self.kinds.entry((step.target, step.output)).or_default() += 1);
            hypothesis
                .states()
                .for_each(|state| self.look_alikes.entry(outputs(hypothesis, state)).or_default().push(state));
        }
    }

    fn leg(&self, state: StateId, episode: &mut Episode) -> Word {
        let fault = (episode.rng().random_bool(FAULT)).then(|| episode.any_fault()).flatten();
        let (hypothesis, Navigator { survey, separator, rng, .. }) = episode.parts();
        let special = if let Some(fault) = fault {
            // A fault is worth repeating where its steps do something.
            let passed = hypothesis.trace(state, &fault);
            let moves = passed.windows(2).filter(|step| step[0] != step[1]).count();
            Some(fault).filter(|fault| 2 * moves >= fault.len() && !passed.iter().any(|&at| survey.is_an_end(at)))
        } else if !survey.is_an_end(state) && rng.random_bool(LOOPS) {
            let mut loops: Word = hypothesis
                .symbols()
                .filter(|&symbol| hypothesis.target(state, symbol) == Some(state) && rng.random())
                .collect();
            loops.shuffle(rng);
            Some(loops)
        } else if rng.random_bool(CHECK) {
            let rival = self.look_alikes.get(&outputs(hypothesis, state)).and_then(|alike| alike.choose(rng));
            let first = Symbol(rng.random_range(0..hypothesis.alphabet().len() as u16));
            rival.and_then(|&rival| separator.suffix(hypothesis, (state, rival), first, PAIRS_SEARCHED))
        } else {
            None
        };
        let visits = |state: StateId| f64::from(self.visits.get(state.index()).map_or(0, |&visits| visits) + 8);
        let weight = |&symbol: &Symbol| {
            let repeats =
                self.last.and_then(|last| self.pairs.get(&(last, symbol))).map_or(0.0, |&count| f64::from(count));
            let kind = hypothesis.step(state, symbol).and_then(|step| self.kinds.get(&(step.target, step.output)));
            let kind = kind.map_or(1.0, |&count| f64::from(count));
            let worth = match hypothesis.target(state, symbol) {
                Some(to) if to == state => LOOP_WEIGHT,
                Some(to) if !survey.is_an_end(to) => (visits(state) / visits(to)).powi(2).min(RARE_WEIGHT),
                _ => SINK_WEIGHT / kind,
            };
            worth / (kind.sqrt() * (1.0 + repeats).powi(2))
        };
        special.filter(|word| !word.is_empty()).unwrap_or_else(|| {
            hypothesis.symbols().collect::<Word>().choose_weighted(rng, weight).into_iter().copied().collect()
        })
    }
}

impl Search for Moves {
    fn share(&self, episode: &Episode) -> f64 {
        (1..=MOST_ACTIONS).contains(&episode.hypothesis().alphabet().len()).into()
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        self.keep_up_with(episode.hypothesis());
        self.last = None;
        let mut opening = true;
        episode.some_legs(LEGS, |episode| {
            let Some(state) = episode.state() else { return Ok(()) };
            let is_stuck = episode.survey().is_an_end(state) && state != StateId::START;
            let leg = if std::mem::take(&mut opening) {
                episode.way_to_any_state(Avoid::Ends)
            } else {
                self.leg(state, episode)
            };
            for symbol in leg {
                let Some(state) = episode.state() else { break };
                let slot = episode.hypothesis().slot(state, symbol);
                self.last
                    .replace(slot)
                    .into_iter()
                    .for_each(|last| *self.pairs.entry((last, symbol)).or_default() += 1);
                self.visits.get_mut(state.index()).into_iter().for_each(|visits| *visits += 1);
                episode.step(symbol)?;
            }
            if is_stuck && episode.chance(3, 4) {
                episode.abandon();
            }
            Ok(())
        })?;
        episode.check()
    }
}
