//! What is to be recorded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use bincode::{Decode, Encode};

use super::Ending;
use crate::automaton::{Dfa, Machine, MachineKind};
use crate::diagram::on_one_line;
use crate::learn::merge::{Order, Scheme};
use crate::learn::{LearnEvent, LearnerKind, Stop};
use crate::run::target::Target;
use crate::run::{Event, Hooks, Hypothesis, Options, Outcome, Progress, Rule, TestPlan};
use crate::sample::Sample;
use crate::world::World;

/// What the referee holds, and the agent never sees.
#[derive(Clone, Default, Encode, Decode)]
pub(super) struct Truths {
    pub dfa: Option<Arc<Dfa>>,
    pub machine: Option<Arc<Machine>>,
    pub rules: AuthorsRules,
}

/// The rules of a scene as its author wrote them, if they are small enough to show.
#[derive(Clone, Default, Encode, Decode)]
pub struct AuthorsRules {
    /// Each one's name and pattern.
    pub titles: Vec<String>,
    pub rules: Arc<[Rule]>,
}

impl AuthorsRules {
    fn of(world: &World) -> Self {
        const MOST_STATES: usize = 256;
        let sizes = world.scene().rules.keys().filter_map(|name| world.rule_automaton(name)).map(Dfa::len);
        let rules = if { sizes }.all(|size| size <= MOST_STATES) { Rule::of_scene(world) } else { Vec::new() };
        let title = |name: &str| {
            let pattern = world.scene().rules[name].pattern();
            on_one_line(&format!("“{name}”,  {pattern}"))
        };
        // Where no words fit, the author's own pattern says more than one that is worked out from the automaton.
        let worded = |name: &str, rule: Rule| match rule.sentence.contains('*') || !rule.has_words() {
            true => Rule { sentence: format!("the history matches {}", world.scene().rules[name].pattern()), ..rule },
            false => rule,
        };
        let (titles, rules): (_, Vec<Rule>) =
            rules.into_iter().map(|(name, rule)| (title(name), worded(name, rule))).unzip();
        Self { titles, rules: rules.into() }
    }
}

/// What a run tells its [`Listener`], as the learner gets there.
pub enum News {
    Test(TestPlan),
    Ended(Box<Outcome>),
}

/// Somebody who follows a run from outside the window.
#[derive(Clone)]
pub struct Listener {
    pub sender: Sender<News>,
    /// The run goes on to its end, even once nobody watches it.
    pub needs_end: bool,
}

/// What the log is made from.
#[derive(Encode, Decode)]
pub(super) enum Record {
    Event(Event),
    Test(TestPlan),
}

#[derive(Clone)]
pub struct Job {
    /// For a sample, it gives only the name and the alphabet.
    pub target: Target,
    pub options: Options,
    /// Present if a sample is folded, with no agent and no world.
    pub sample: Option<(Arc<Sample>, Order)>,
    /// It hears of the first run only, and not of those that the user then starts.
    pub listener: Option<Listener>,
}

impl Job {
    pub fn new(target: Target, options: Options) -> Self {
        Self { target, options, sample: None, listener: None }
    }

    /// A run with the target's usual learner and default options.
    pub fn usual(target: Target) -> Self {
        let options = target.with_usual_resets(Options { learner: target.usual_learner(), ..Options::default() });
        Self::new(target, options)
    }

    /// Any learner but RPNI means Blue-Fringe.
    pub fn of_sample(name: &str, sample: Sample, learner: LearnerKind, order: Order) -> Self {
        Self {
            target: Target::from_dfa(name, &Dfa::rejecting(sample.alphabet().clone())),
            options: Options { learner, ..Options::default() },
            sample: Some((Arc::new(sample), order)),
            listener: None,
        }
    }

    /// What is learned.
    pub fn kind(&self) -> MachineKind {
        self.options.machine.unwrap_or(self.target.kind())
    }

    /// Whether its learner keeps the paper's table.
    pub fn has_table(&self) -> bool {
        matches!(self.options.learner, LearnerKind::Iid | LearnerKind::Id)
    }

    pub fn has_outputs(&self) -> bool {
        self.kind() != MachineKind::Dfa
    }

    /// What the window calls the thing that is learned.
    pub fn noun(&self) -> &'static str {
        if self.has_outputs() { self.kind().noun() } else { "automaton" }
    }

    pub(super) fn truths(&self) -> Truths {
        let rules = self.target.world().map(|world| AuthorsRules::of(world)).unwrap_or_default();
        match self.kind() {
            _ if self.sample.is_some() => Truths::default(),
            MachineKind::Dfa => Truths { dfa: self.target.truth().ok().cloned(), machine: None, rules },
            kind => Truths { dfa: None, machine: self.target.machine_shown(kind, self.options.blind).ok(), rules },
        }
    }

    pub(super) fn run(&self, record: &dyn Fn(Record), cancel: &AtomicBool) -> Ending {
        let mut events = |event| record(Record::Event(event));
        let Some((sample, order)) = &self.sample else {
            // A listener that has gone has no need of news.
            let tell = |news| self.listener.as_ref().map(|listener| listener.sender.send(news));
            let mut announce = |progress: Progress| {
                if let Some(test) = progress.test {
                    tell(News::Test(test));
                    record(Record::Test(test));
                }
            };
            let hooks = Hooks { events: Some(&mut events), progress: Some(&mut announce), cancel: Some(cancel) };
            return self.target.run(&self.options, hooks).map_or_else(Ending::failed, |outcome| {
                let (report, failure) = (Some(outcome.report.clone()), outcome.failure.clone());
                tell(News::Ended(outcome.into()));
                Ending { report, failure, is_abridged: false }
            });
        };
        let scheme = match self.options.learner {
            LearnerKind::Rpni => Scheme::rpni(*order),
            _ => Scheme::blue_fringe(*order),
        };
        let folded = scheme.follow(sample, |moment| {
            events(Event::Learner(LearnEvent::Merge(moment.event())));
            if cancel.load(Ordering::Relaxed) { Err(Stop) } else { Ok(()) }
        });
        folded.map_or_else(Ending::failed, |dfa| {
            events(Event::Hypothesis(Hypothesis {
                dfa: Arc::new(dfa),
                mapped: None,
                machine: None,
                rules: Arc::default(),
                root: None,
            }));
            Ending::default()
        })
    }
}
