//! What is being walked in a world, and how far it has got. Every animation is a function of this, so one can be
//! scrubbed, rewound and filmed.

use std::f32::consts::PI;
use std::sync::Arc;

use crate::diagram::Point;
use crate::timeline::{Log, Moment, Route};
use crate::world::{Cell, Motion, State, World};

/// The trail keeps this many steps of a word that has a point as a whole, and of mere exploring.
const LONGEST_TRAIL: usize = 1200;
pub(super) const FADING_TRAIL: usize = 28;
/// How many steps of a query are dotted in ahead of the agent.
const STEPS_AHEAD: usize = 40;
/// Two agents walk this share of a cell apart.
const LANE: f32 = 0.22;

#[derive(Clone, Debug, PartialEq)]
pub struct Walks {
    /// Each has an agent. The tiles and things show the state of the first, or with none that of the start.
    pub all: Vec<Walk>,
    /// A gate that obeys a rule looks shut unless the agent is in it.
    pub keeps_secret: bool,
    /// What the agent cannot see is hidden, and not just dimmed.
    pub hides_unseen: bool,
    pub shows_fog: bool,
    /// With no walk, the agent stands at the start.
    pub shows_idle_agent: bool,
}

impl Default for Walks {
    fn default() -> Self {
        Self { all: Vec::new(), keeps_secret: false, hides_unseen: false, shows_fog: true, shows_idle_agent: true }
    }
}

impl Walks {
    /// With `is_routine` the routes are mere exploring, so only their last steps matter and a rejection is no news.
    pub fn of(world: &World, routes: &[Route<'_>], is_routine: bool, moment: Option<&Moment<'_>>) -> Self {
        let walk = |route| {
            let mut walk = Walk::new(world, route, is_routine, moment.map(|moment| moment.log));
            // At a gate the point is whether it opened.
            let is_judged = !is_routine && moment.is_none_or(|moment| moment.passage(route).is_none());
            walk.verdict = walk.verdict.filter(|&accepted| accepted || is_judged);
            walk
        };
        Self { all: routes.iter().map(walk).collect(), ..Self::default() }
    }

    /// How far off the cells' middles a walk keeps, so that two can share a corridor.
    pub(super) fn lane(&self, index: usize) -> Point {
        Point::new(LANE, LANE) * (index as f32 - self.all.len().saturating_sub(1) as f32 / 2.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    pub index: usize,
    pub from: Cell,
    pub motion: Motion,
}

/// The stretch of a route that is in sight, replayed in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    /// It is pinned on the agent.
    pub verdict: Option<bool>,
    pub(super) steps: Arc<[Step]>,
    pub(super) begun: usize,
    pub(super) progress: f32,
    pub(super) suffix_from: Option<usize>,
    /// Before and after the last step begun.
    pub(super) before: State,
    pub(super) after: State,
    pub(super) fades: bool,
}

impl Walk {
    pub fn resting(state: State) -> Self {
        let (before, after) = (state.clone(), state);
        Self {
            verdict: None,
            steps: Arc::default(),
            begun: 0,
            progress: 1.0,
            suffix_from: None,
            before,
            after,
            fades: false,
        }
    }

    /// With `fades` only the last few steps leave a trail. The `log` that a route is from saves walking all of it.
    pub fn new(world: &World, route: &Route<'_>, fades: bool, log: Option<&Log>) -> Self {
        let &Route { begun, progress, suffix_from, verdict, .. } = route;
        let first = begun.saturating_sub(if fades { FADING_TRAIL } else { LONGEST_TRAIL });
        let last = if suffix_from.is_some() { route.word.len().min(begun + STEPS_AHEAD) } else { begun };
        let mut state =
            log.map_or_else(|| world.walk(&route.word[..first]), |log| log.state_along(world, route, first));
        let mut walk = Self { verdict, begun, progress, suffix_from, fades, ..Self::resting(state.clone()) };
        let mut steps = Vec::with_capacity(last - first);
        for index in first..last {
            let (next, motion) = world.trace(&state, route.word[index]);
            steps.push(Step { index, from: state.cell(), motion });
            if index + 1 == begun {
                (walk.before, walk.after) = (state, next.clone());
            }
            state = next;
        }
        Self { steps: steps.into(), ..walk }
    }

    /// The state that is mostly on screen.
    pub fn state(&self) -> &State {
        if self.change() > 0.5 { &self.after } else { &self.before }
    }

    /// The state that the last step begun leads to.
    pub fn end(&self) -> &State {
        &self.after
    }

    /// The state that it comes from, until it is done.
    pub fn origin(&self) -> &State {
        if self.progress < 1.0 { &self.before } else { &self.after }
    }

    /// The step that is under way.
    pub(super) fn step(&self) -> Option<&Step> {
        self.steps.iter().rfind(|step| step.index < self.begun).filter(|_| self.progress < 1.0)
    }

    /// How much of its way whatever moves has covered.
    pub(super) fn eased(&self) -> f32 {
        (1.0 - (PI * self.progress.clamp(0.0, 1.0)).cos()) / 2.0
    }

    /// How far whatever changes has changed. A key goes when the agent is nearly on it.
    pub(super) fn change(&self) -> f32 {
        ((self.progress - 0.4) / 0.4).clamp(0.0, 1.0)
    }
}
