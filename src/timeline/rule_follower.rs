//! Where a route has got to in each of some rules.

use std::sync::Arc;

use super::{Moment, Route};
use crate::run::Rule;
use crate::world::State;

/// A route's way through one rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RulePath {
    pub state: usize,
    /// Each change of state so far, once.
    pub moves: Vec<(usize, usize)>,
}

impl RulePath {
    fn go_to(&mut self, next: usize) {
        if next != self.state && !self.moves.contains(&(self.state, next)) {
            self.moves.push((self.state, next));
        }
        self.state = next;
    }
}

/// Remembers how far into an episode it has got, so that a long one is not walked afresh each frame.
#[derive(Default)]
pub struct RuleFollower {
    followed: Option<(Arc<[Rule]>, usize)>,
    steps: usize,
    situation: Option<State>,
    paths: Vec<RulePath>,
}

impl RuleFollower {
    /// A path for each rule, or none if a program has not been seen to walk `route`.
    pub fn follow(&mut self, moment: &Moment<'_>, rules: &Arc<[Rule]>, route: &Route<'_>) -> &[RulePath] {
        let (world, end) = (moment.job.target.world(), route.steps_shown());
        let is_same =
            |(known, episode): &(Arc<[Rule]>, usize)| Arc::ptr_eq(known, rules) && route.episode() == Some(*episode);
        if !self.followed.as_ref().is_some_and(is_same) || end < self.steps {
            let (followed, situation) =
                (route.episode().map(|episode| (rules.clone(), episode)), world.map(|world| world.start()));
            *self = Self { followed, steps: 0, situation, paths: vec![RulePath::default(); rules.len()] };
        }
        if world.is_none() && route.episode().is_none() {
            return &[];
        }
        for step in std::mem::replace(&mut self.steps, end)..end {
            let (action, paths) = (route.word[step], rules.iter().zip(&mut self.paths));
            let Some((world, situation)) = world.zip(self.situation.as_mut()) else {
                let [from, to] = [step, step + 1].map(|steps| moment.log.sightings.view(route, steps));
                paths.for_each(|(rule, path)| path.go_to(rule.after_views(path.state, action, from, to)));
                continue;
            };
            let (next, motion) = world.trace(situation, action);
            if !next.is_over() {
                paths.for_each(|(rule, path)| path.go_to(rule.after_motion(path.state, action, &motion)));
            }
            *situation = next;
        }
        &self.paths
    }
}
