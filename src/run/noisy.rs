//! A run in a world that slips or misreports.

use indexmap::IndexSet;
use indicatif::HumanCount;

use super::faults::Faults;
use super::harness::Harness;
use super::{ExampleSource, Options, Parts, RunError, Stopped};
use crate::automaton::{Alphabet, Symbol};
use crate::denoise::{Denoiser, Frequencies, Outside};
use crate::environment::{Environment, Observation, output_name};
use crate::formats::dot::Mdp;
use crate::learn::{
    AgentEvent, Fault, Hypothesis, LearnEvent, LearnerKind, ObservationTree, Purpose, Stop, Surroundings, Trouble, Walk,
};

/// Refuses what takes every answer to be true.
pub(super) fn check(options: &Options, parts: &Parts) -> Result<(), RunError> {
    let refused = [
        (options.learner != LearnerKind::LazyIid || parts.learner.is_some(), "any learner but `lazy-iid`"),
        (!parts.searches.is_empty(), "a search of your own"),
        (
            options.words.is_some() || options.examples != ExampleSource::Explore,
            "examples that are not the agent's own",
        ),
        (options.extra_states.is_some(), "the complete test"),
    ];
    refused.into_iter().find(|&(applies, _)| applies).map_or(Ok(()), |(_, what)| Err(RunError::NeedsNoNoise(what)))
}

/// The harness knows whether, and why, it stopped the run.
pub(super) fn run(denoiser: &mut Denoiser, harness: &mut Harness, faults: Option<Faults>) {
    let mut outside = Noisy { harness, faults, walk: None };
    denoiser.run(&mut outside).unwrap_or_default();
    outside.end_walk();
    let record = &mut outside.harness.record;
    record.has_accepted = denoiser.hypothesis.to_dfa().shortest_accepted().is_some();
    if denoiser.frequencies.is_some() && matches!(record.stopped, None | Some(Stopped::Budget)) {
        record.stopped = Some(Stopped::NoDominantOutcome);
    }
}

pub(super) fn assurance(quiet_actions: u64, stopped: Stopped) -> String {
    match stopped {
        Stopped::Failed => "Nothing is ruled out, since the environment failed.".to_owned(),
        Stopped::NoDominantOutcome => "Nothing is ruled out, since no outcome dominates.".to_owned(),
        _ => format!(
            "The result has been tested for {} actions with no surprise that came again, and what happens only seldom \
             may have passed for noise.",
            HumanCount(quiet_actions)
        ),
    }
}

/// A state in which the episode is over, or that accepts and from which every action only ends it, leads to itself.
pub(super) fn mdp(frequencies: &Frequencies, alphabet: &Alphabet, environment: &dyn Environment) -> Option<Mdp> {
    let states: Vec<Observation> = frequencies.states().collect();
    let nothing = Observation { over: true, ..Observation::default() };
    let targets = |state| alphabet.symbols().flat_map(move |action| frequencies.counts(state, action)).map(|it| it.0);
    let is_last = |state: usize| states[state].accepted && targets(state).all(|to| states[to] == nothing);
    // In the order in which they are reached.
    let (mut kept, mut counts) = (IndexSet::from([frequencies.start()?]), Vec::new());
    while let Some(&state) = kept.get_index(counts.len()) {
        let stays = [(state, 1)];
        let step = |action| {
            let seen = if states[state].over || is_last(state) { &stays } else { frequencies.counts(state, action) };
            seen.iter().map(|&(to, count)| (kept.insert_full(to).0, count)).collect()
        };
        counts.push(alphabet.symbols().map(step).collect());
    }
    let outputs = kept.iter().map(|&state| output_name(environment, states[state])).collect();
    Some(Mdp { alphabet: alphabet.clone(), outputs, counts })
}

/// The harness, behind a scene's faults. Its log has the actions that were really taken, and what the agent was shown.
struct Noisy<'r, 'a, 'h> {
    harness: &'r mut Harness<'a, 'h>,
    faults: Option<Faults>,
    walk: Option<Walk>,
}

impl Noisy<'_, '_, '_> {
    fn end_walk(&mut self) {
        self.walk.take().into_iter().for_each(|walk| self.harness.agent_event(AgentEvent::Walk(walk)));
    }
}

impl Surroundings for Noisy<'_, '_, '_> {
    fn act(&mut self, action: Option<Symbol>, purpose: Purpose) -> Result<Option<Observation>, Stop> {
        let taken = action.map(|action| self.faults.as_mut().map_or(action, |faults| faults.taken(action)));
        let seen = self.harness.act(taken, purpose)?;
        let shown = seen.map(|seen| self.faults.as_mut().map_or(seen, |faults| faults.shown(seen)));
        if self.harness.is_watched() {
            let fault = match action {
                Some(meant) if action != taken => Some(Fault::Slip { meant }),
                _ => (action.is_some() && shown != seen).then_some(Fault::WrongView),
            };
            if action.is_none()
                || fault.is_some()
                || self.walk.as_ref().is_some_and(|walk| walk.purpose != purpose || walk.fault.is_some())
            {
                self.end_walk();
            }
            Walk::record(&mut self.walk, (purpose, None), taken, shown.unwrap_or_default()).fault = fault;
        }
        Ok(shown)
    }

    fn offer(&mut self, hypothesis: &Hypothesis, tree: &ObservationTree) -> Result<(), Stop> {
        self.end_walk();
        self.harness.offer(hypothesis, tree)
    }

    fn give_up(&mut self, trouble: Trouble) -> Stop {
        self.harness.give_up(trouble)
    }

    fn is_watched(&self) -> bool {
        self.harness.is_watched()
    }

    fn learner_event(&mut self, event: LearnEvent) {
        self.end_walk();
        self.harness.learner_event(event);
    }

    fn agent_event(&mut self, event: AgentEvent) {
        self.end_walk();
        self.harness.agent_event(event);
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.harness.poll()
    }
}

impl Outside for Noisy<'_, '_, '_> {
    fn start_over(&mut self) {
        self.harness.describer.forget_views();
        self.harness.referee.iter_mut().for_each(|referee| referee.forget_views());
    }
}
