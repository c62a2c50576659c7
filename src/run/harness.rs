//! The agent's surroundings in a run: the environment, the referee and whoever is watching.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::curve::Curve;
use super::meter::{BudgetSpent, Ledger};
use super::referee::Referee;
use super::rooting::{self, Rooting};
use super::rules::{Describer, Rule};
use super::truth::{Claim, Judge};
use super::{Event, Hooks, Hypothesis, Progress, Root, Stopped, TestPlan};
use crate::automaton::{Alphabet, Dfa, MachineKind, Symbol, Word};
use crate::environment::{Environment, EnvironmentError, Observation, Truncated};
use crate::learn::{self, AgentEvent, LearnEvent, ObservationTree, Purpose, Stop, Surroundings, Trouble};

/// Polls between two progress reports.
const PROGRESS_INTERVAL: u32 = 1 << 10;

/// A hypothesis is logged again once its revision has grown by its size over this.
const LOGGED_SHARE: u64 = 48;
/// It waits that long again for each so many of its states, up to a third of its size. Otherwise logging a large
/// hypothesis would take longer than learning it.
const STATES_A_WAIT: u64 = 256;

pub(super) struct Harness<'a, 'h> {
    pub alphabet: &'a Alphabet,
    pub environment: &'a mut dyn Environment,
    pub ledger: &'a Ledger,
    pub blind: bool,
    pub machine: MachineKind,
    /// Whether the view with which an episode ends is of any use.
    pub keeps_last_views: bool,
    pub never_resets: bool,
    /// Present if it may end the run.
    pub referee: Option<Referee<'a>>,
    /// Present if it may give counterexamples.
    pub tutor: Option<Judge<'a>>,
    pub curve: Option<Curve<'a>>,
    pub describer: Describer<'a>,
    /// The run gives no result unless some word is accepted.
    pub wants_acceptance: bool,
    /// A complete test that is about to begin.
    pub notice: &'a Cell<Option<TestPlan>>,
    pub hooks: Hooks<'h>,
    pub record: Record,
}

/// What the harness remembers as the run goes.
#[derive(Default)]
pub(super) struct Record {
    pub stopped: Option<Stopped>,
    pub failure: Option<String>,
    pub is_inconsistent: bool,
    /// Actions answered, by the environment or from a journal.
    pub answered: u64,
    pub has_accepted: bool,
    /// Since the last reset.
    pub walked: Word,
    polls: u32,
    rooting: Rooting,
    logged: Option<Hypothesis>,
    next_logged_revision: u64,
    /// The revision to which the teacher last gave a counterexample.
    taught: Option<u64>,
}

impl Harness<'_, '_> {
    fn stop(&mut self, why: Stopped) -> Stop {
        self.record.stopped.get_or_insert(why);
        Stop
    }

    #[cold]
    fn fail(&mut self, error: &EnvironmentError) -> Stop {
        if error.is::<BudgetSpent>() {
            return self.stop(Stopped::Budget);
        }
        // An interrupt reaches a child program too, and its exit is then no failure.
        if self.is_cancelled() {
            return self.stop(Stopped::Interrupted);
        }
        self.record.failure = Some(format!("{error}, on the word {:.200}", self.alphabet.show(&self.record.walked)));
        self.stop(Stopped::Failed)
    }

    #[inline]
    fn is_cancelled(&self) -> bool {
        self.hooks.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed))
    }

    pub fn lacks_acceptance(&self) -> bool {
        self.wants_acceptance && !self.record.has_accepted
    }

    fn tell_progress(&mut self) {
        let (lacks_acceptance, test) = (self.lacks_acceptance(), self.notice.take());
        if let Some(progress) = &mut self.hooks.progress {
            progress(Progress { costs: self.ledger.costs.get(), lacks_acceptance, test });
        }
    }

    fn emit(&mut self, event: Event) {
        if let Some(events) = &mut self.hooks.events {
            events(event);
        }
    }

    /// Logs `hypothesis` unless it looks like the last one. Only the final one comes with its `rules`.
    /// Returns the size of its working form.
    pub fn log_hypothesis(
        &mut self,
        hypothesis: &learn::Hypothesis,
        tree: &ObservationTree,
        rules: Option<&[Rule]>,
    ) -> usize {
        let visit = self.never_resets.then(|| match rules {
            Some(_) => rooting::at_the_end(hypothesis, tree, self.machine),
            None => self.record.rooting.so_far(hypothesis, tree),
        });
        let (own, rooted) = (hypothesis, visit.map(|visit| rooting::rooted(hypothesis, visit, tree)));
        let hypothesis = rooted.as_ref().unwrap_or(own);
        let working = Dfa::reachable(&hypothesis.language());
        let (size, dfa) = (working.len(), working.minimise());
        let claim = Claim { hypothesis, tree, environment: self.environment };
        let machine = claim.machine(self.machine).map(Arc::new);
        let rules = rules.map_or_else(|| self.describer.so_far(claim, dfa.len()), Arc::from);
        let is_only_mapped = machine.is_none() && size > 1 && dfa.shortest_accepted().is_none();
        let graph = machine.as_ref().map_or(if is_only_mapped { &working } else { &dfa }, |machine| machine.graph());
        let root = visit.map(|visit| Arc::new(Root::of(own, visit, graph)));
        let shown =
            Hypothesis { dfa: Arc::new(dfa), mapped: is_only_mapped.then(|| Arc::new(working)), machine, rules, root };
        if self.record.logged.as_ref() != Some(&shown) {
            self.record.logged = Some(shown.clone());
            self.emit(Event::Hypothesis(shown));
        }
        size
    }
}

impl Surroundings for &mut Harness<'_, '_> {
    #[inline]
    fn act(&mut self, action: Option<Symbol>, purpose: Purpose) -> Result<Option<Observation>, Stop> {
        self.poll()?;
        self.ledger.purpose.set(purpose);
        let answer = if let Some(action) = action {
            self.record.walked.push(action);
            self.environment.step(action)
        } else {
            self.record.walked.clear();
            self.environment.reset()
        };
        let seen = match answer {
            Ok(seen) if self.blind => Some(Observation::blind(seen.accepted)),
            // An ended episode has no future for a view to tell apart.
            Ok(seen) if seen.over && !self.keeps_last_views => Some(Observation { view: None, ..seen }),
            Ok(seen) => Some(seen),
            Err(error) if action.is_some() && error.is::<Truncated>() => None,
            Err(error) => return Err(self.fail(&error)),
        };
        self.record.answered += 1;
        self.record.has_accepted |= seen.is_some_and(|seen| seen.accepted);
        if let Some(referee) = &mut self.referee {
            referee.saw_observation();
        }
        Ok(seen)
    }

    fn offer(&mut self, hypothesis: &learn::Hypothesis, tree: &ObservationTree) -> Result<(), Stop> {
        if self.notice.get().is_some() {
            self.tell_progress();
        }
        if self.is_watched() && hypothesis.revision() >= self.record.next_logged_revision {
            let size = self.log_hypothesis(hypothesis, tree, None) as u64;
            self.record.next_logged_revision =
                hypothesis.revision() + 1 + size / LOGGED_SHARE * (size / STATES_A_WAIT).clamp(1, LOGGED_SHARE / 3);
        }
        let claim = Claim { hypothesis, tree, environment: self.environment };
        if self.never_resets {
            let is_exact = self.referee.as_mut().is_some_and(|it| it.approves_after(&self.record.walked, claim));
            return if is_exact { Err(self.stop(Stopped::Referee)) } else { self.poll() };
        }
        if let Some(curve) = &mut self.curve {
            curve.follow(claim, self.ledger.costs.get().actions().total());
        }
        if self.referee.as_mut().is_some_and(|referee| referee.approves(claim)) {
            return Err(self.stop(Stopped::Referee));
        }
        self.poll()
    }

    /// A learner that has not changed its mind gets no second word: it would be the same one.
    fn counterexample(&mut self, hypothesis: &learn::Hypothesis, tree: &ObservationTree) -> Option<Word> {
        let has_learned = self.record.taught.replace(hypothesis.revision()) != Some(hypothesis.revision());
        self.tutor.as_mut().filter(|_| has_learned)?.counterexample(Claim {
            hypothesis,
            tree,
            environment: self.environment,
        })
    }

    fn give_up(&mut self, trouble: Trouble) -> Stop {
        match trouble {
            Trouble::MemoryFull => self.stop(Stopped::Memory),
            Trouble::Contradiction { word, before, now } => {
                let change = if before.accepted != now.accepted {
                    format!("`accepted` was {} and is now {}", before.accepted, now.accepted)
                } else if before.over != now.over {
                    format!("`over` was {} and is now {}", before.over, now.over)
                } else {
                    "its view changed".to_owned()
                };
                let word = self.alphabet.show(&word);
                self.record.is_inconsistent = true;
                self.record.failure = Some(format!("the environment answered the word {word} in two ways: {change}"));
                self.stop(Stopped::Failed)
            }
        }
    }

    #[inline]
    fn is_watched(&self) -> bool {
        self.hooks.events.is_some()
    }

    fn agent_event(&mut self, event: AgentEvent) {
        self.emit(Event::Agent(event));
    }

    fn learner_event(&mut self, event: LearnEvent) {
        if let LearnEvent::Bearings(bearings) = &event {
            self.record.rooting.follow(bearings);
        }
        self.emit(Event::Learner(event));
    }

    #[inline]
    fn poll(&mut self) -> Result<(), Stop> {
        self.record.polls = self.record.polls.wrapping_add(1);
        if self.record.polls.is_multiple_of(PROGRESS_INTERVAL) {
            self.tell_progress();
        }
        if self.is_cancelled() { Err(self.stop(Stopped::Interrupted)) } else { Ok(()) }
    }
}
