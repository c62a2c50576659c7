//! What the agent was shown after each step, in a target that cannot be replayed to find out.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Moment, Route};
use crate::agent::Walk;
use crate::automaton::Symbol;
use crate::environment::{Observation, View};

/// Where an observation was first made.
#[derive(Clone, Copy)]
struct First {
    /// The steps from its episode's start to it, among the run's.
    steps: (usize, usize),
    /// How many hypotheses there had been.
    hypotheses: usize,
}

#[derive(Default)]
pub(super) struct Sightings {
    distinct: IndexMap<Observation, First, FxBuildHasher>,
    /// Places in `distinct`.
    at_start: Option<u32>,
    after_step: Vec<u32>,
    episode_from: usize,
}

impl Sightings {
    pub fn follow(&mut self, walk: &Walk, hypotheses: usize) {
        if walk.reset {
            self.episode_from = self.after_step.len();
        }
        let total = self.after_step.len() + walk.steps.len();
        for (action, &seen) in walk.seen_after.iter().enumerate() {
            let is_step = action > 0 || !walk.reset;
            let entry = self.distinct.entry(seen);
            let number = entry.index() as u32;
            entry.or_insert(First {
                steps: (self.episode_from, self.after_step.len() + usize::from(is_step)),
                hypotheses,
            });
            if is_step { self.after_step.push(number) } else { self.at_start = Some(number) }
        }
        // A step that was cut off showed nothing.
        self.after_step.resize(total, u32::MAX);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.after_step[..])
    }

    pub fn view(&self, route: &Route<'_>, steps: usize) -> Option<View> {
        self.along(route, steps)?.1.view
    }

    /// After the first `steps` of `route`.
    fn along(&self, route: &Route<'_>, steps: usize) -> Option<(usize, &Observation, &First)> {
        let number = match steps.checked_sub(1) {
            Some(last) => *self.after_step.get(route.episode()? + last)?,
            None => self.at_start?,
        };
        self.distinct.get_index(number as usize).map(|(seen, first)| (number as usize, seen, first))
    }
}

impl<'a> Moment<'a> {
    /// What the target gives out after `word`, if that can be known without asking it.
    pub fn true_output(&self, word: &[Symbol]) -> Option<&'a str> {
        self.log.true_machine()?.output(word)
    }

    /// The output at the end of what `route` has walked, in a run that learns a machine.
    pub fn output(&self, route: &Route<'_>) -> Option<&'a str> {
        // The first walk that showed the same is seldom long, however long this one is.
        let first = self.log.sightings.along(route, route.begun).map(|(_, _, first)| first.steps);
        let word = first.filter(|(from, to)| from < to).map_or(route.walked(), |(from, to)| &self.log.steps[from..to]);
        self.true_output(word).or_else(|| {
            // Only a machine has the outputs' names, and only one from after the sighting has this one's.
            let latest = self.log.total.hypotheses;
            let Some((_, _, First { steps: (from, to), hypotheses })) = self.log.sightings.along(route, route.begun)
            else {
                // A finished run's machine agrees with every example, though one was walked long before.
                let is_example =
                    route.verdict.is_some() && self.log.ending().is_some_and(|ending| ending.failure.is_none());
                return self.log.hypothesis(latest).machine.as_ref().filter(|_| is_example)?.output(route.walked());
            };
            let machine = self.log.hypothesis(latest).machine.as_ref().filter(|_| latest > *hypotheses)?;
            machine.output(&self.log.steps[*from..*to])
        })
    }

    /// A program's verdict at the end of what `route` has walked, and its view there, numbered as they were met.
    pub fn sighting(&self, route: &Route<'_>) -> Option<(bool, Option<usize>)> {
        self.log
            .sightings
            .along(route, route.begun)
            .filter(|_| self.job.target.is_program())
            .map(|(number, seen, _)| (seen.accepted, seen.view.map(|_| number + 1)))
    }
}
