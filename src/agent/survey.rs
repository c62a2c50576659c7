//! What the searches need to know of the whole hypothesis. It is worked out again only now and then,
//! since routes a little out of date still lead somewhere.

use rand::seq::IndexedRandom;

use crate::automaton::{Dfa, SeededRng, StateId, Symbol, Word};
use crate::learn::{Hypothesis, Output, Routes};

/// A survey is stale once one transition has changed for this many states. A large one takes so
/// long that it is kept for more.
const STATES_A_CHANGE: usize = 50;
const STATES_A_CHANGE_WHEN_LARGE: usize = 3;
const LARGE: usize = 4_000;
const LARGE_WHEN_DENSE: usize = 64;

/// A map has more views than this, and no more than one step in so many that depends on anything else.
const FEW_VIEWS: usize = 4;
const STEPS_A_GATE: i64 = 8;

#[derive(Default)]
pub(super) struct Survey {
    revision: Option<u64>,
    from_start: Routes,
    /// What is seen on first coming to each state.
    outputs: Vec<Output>,
    /// The states that can be reached, in the order of their outputs.
    by_output: Vec<StateId>,
    /// The fewest steps, at least one, to an accepted word.
    to_accepting: Vec<Option<u32>>,
    /// Whether a state leaves nothing more to walk for.
    ends: Vec<bool>,
    hopeful: Vec<StateId>,
    /// Steps after which, though the episode goes on, nothing is thought to be accepted any more.
    given_up: Vec<(StateId, Symbol)>,
    /// For each action, whether it ever leads to another view.
    moves: Vec<bool>,
    /// For each view, whether some word that ends there is accepted.
    goals: Vec<bool>,
    /// Whether some step has the verdict of the empty word, and whether some step has the other.
    verdicts: [bool; 2],
    is_map: bool,
    has_bumps: bool,
    has_deaths: bool,
}

impl Survey {
    /// Where outputs are dense, the searches want little of it but routes.
    pub fn keep_fresh(&mut self, hypothesis: &Hypothesis, is_dense: bool) {
        let is_large = hypothesis.len() >= if is_dense { LARGE_WHEN_DENSE } else { LARGE };
        let states_a_change = if is_large { STATES_A_CHANGE_WHEN_LARGE } else { STATES_A_CHANGE };
        self.refresh(hypothesis, hypothesis.len() * hypothesis.alphabet().len().div_ceil(16) / states_a_change);
    }

    /// Returns whether it was out of date by more than `slack` changes.
    pub fn refresh(&mut self, hypothesis: &Hypothesis, slack: usize) -> bool {
        if self.revision.is_some_and(|revision| hypothesis.revision() <= revision + slack as u64) {
            return false;
        }
        self.revision = Some(hypothesis.revision());
        self.from_start.spread(hypothesis, StateId::START, usize::MAX);
        let entry =
            |state| self.from_start.steps_back(state).next().and_then(|(from, symbol)| hypothesis.step(from, symbol));
        self.outputs =
            hypothesis.states().map(|state| entry(state).map_or(hypothesis.start(), |step| step.output)).collect();
        self.by_output = self.from_start.reached().to_vec();
        self.by_output.sort_by_key(|state| self.outputs[state.index()]);
        let stays = |state, symbol| {
            hypothesis.step(state, symbol).is_some_and(|step| step.target == state || step.output.over())
        };
        self.ends = hypothesis.states().map(|state| hypothesis.symbols().all(|symbol| stays(state, symbol))).collect();
        self.to_accepting = distances_to_accepting(hypothesis);
        self.hopeful = self.states().iter().copied().filter(|&from| self.is_hopeful(from)).collect();

        let (mut moves, mut goals, mut given_up) = (vec![false; hypothesis.alphabet().len()], Vec::new(), Vec::new());
        let mut stays = moves.clone();
        self.verdicts = [false; 2];
        for (&from, symbol) in
            self.from_start.reached().iter().flat_map(|from| hypothesis.symbols().map(move |symbol| (from, symbol)))
        {
            let Some(step) = hypothesis.step(from, symbol) else { continue };
            self.verdicts[usize::from(step.output.accepted() != hypothesis.start().accepted())] = true;
            moves[symbol.index()] |= !step.output.over() && step.output.view() != self.output(from).view();
            stays[symbol.index()] |= step.output.view() == self.output(from).view();
            self.has_deaths |= step.output.over() && !self.is_an_end(from);
            goals.resize(goals.len().max(step.output.view() + 1), false);
            goals[step.output.view()] |= step.output.accepted();
            if self.is_hopeful(from) && !step.output.over() && !step.output.accepted() && !self.is_hopeful(step.target)
            {
                given_up.push((from, symbol));
            }
        }
        let view_after = |state, symbol| hypothesis.step(state, symbol).map(|step| step.output.view());
        let twins = self.by_output.windows(2).filter(|pair| self.output(pair[0]) == self.output(pair[1]));
        let agreement = twins.flat_map(|pair| {
            hypothesis.symbols().map(move |symbol| view_after(pair[0], symbol) == view_after(pair[1], symbol))
        });
        self.is_map =
            goals.len() > FEW_VIEWS && agreement.map(|agrees| if agrees { 1 } else { -STEPS_A_GATE }).sum::<i64>() >= 0;
        self.has_bumps = moves.iter().zip(stays).any(|(&moves, stays)| moves && stays);
        (self.moves, self.goals, self.given_up) = (moves, goals, given_up);
        true
    }

    /// Those that can be reached, nearest to the start first.
    pub fn states(&self) -> &[StateId] {
        self.from_start.reached()
    }

    pub fn route_to(&self, state: StateId) -> Word {
        self.from_start.route(state)
    }

    pub fn output(&self, state: StateId) -> Output {
        self.outputs.get(state.index()).copied().unwrap_or(Output::DEAD)
    }

    /// The states that look like `state`, itself included.
    pub fn alike(&self, state: StateId) -> &[StateId] {
        let first = self.by_output.partition_point(|&other| self.output(other) < self.output(state));
        &self.by_output[first..self.by_output.partition_point(|&other| self.output(other) <= self.output(state))]
    }

    /// One more than the largest view's number.
    pub fn views(&self) -> usize {
        self.goals.len()
    }

    pub fn is_goal(&self, output: Output) -> bool {
        output.accepted() || (!output.over() && self.goals.get(output.view()).is_some_and(|&is_goal| is_goal))
    }

    /// Whether the step ends where some word is accepted.
    pub fn reaches_goal(&self, hypothesis: &Hypothesis, from: StateId, symbol: Symbol) -> bool {
        hypothesis.step(from, symbol).is_some_and(|step| self.is_goal(step.output))
    }

    /// The actions that never lead to another view.
    pub fn waits(&self) -> impl Iterator<Item = Symbol> {
        (0..self.moves.len()).map(Symbol::new).filter(|&symbol| !self.is_move(symbol))
    }

    pub fn is_move(&self, symbol: Symbol) -> bool {
        self.moves[symbol.index()]
    }

    /// Whether the step is a move into a wall. Where no such move is survived, any death may be one.
    pub fn is_blocked(&self, hypothesis: &Hypothesis, from: StateId, symbol: Symbol) -> bool {
        let is_stopped = |to: Output| {
            if to.over() { !self.has_bumps && !self.is_an_end(from) } else { to.view() == self.output(from).view() }
        };
        self.is_move(symbol) && hypothesis.step(from, symbol).is_some_and(|step| is_stopped(step.output))
    }

    pub fn are_walls_deadly(&self) -> bool {
        !self.has_bumps && self.has_deaths
    }

    /// Whether views are places: an action mostly leads to the same one from all the states that show another.
    pub fn is_map(&self) -> bool {
        self.is_map
    }

    pub fn has_two_verdicts(&self) -> bool {
        self.verdicts[1]
    }

    /// The same, leaving out the empty word.
    pub fn steps_have_two_verdicts(&self) -> bool {
        self.verdicts == [true; 2]
    }

    pub fn is_an_end(&self, state: StateId) -> bool {
        self.ends.get(state.index()).is_some_and(|&is_an_end| is_an_end)
    }

    /// Whether some longer word is accepted from `state`.
    pub fn is_hopeful(&self, state: StateId) -> bool {
        self.distance(state).is_some()
    }

    fn distance(&self, state: StateId) -> Option<u32> {
        *self.to_accepting.get(state.index())?
    }

    pub fn has_given_up(&self) -> bool {
        !self.given_up.is_empty()
    }

    pub fn any_state(&self, hopeful: bool, rng: &mut SeededRng) -> Option<StateId> {
        if hopeful && !self.hopeful.is_empty() { &self.hopeful } else { self.states() }.choose(rng).copied()
    }

    /// A route whose last step gives up, and the state that it leaves then.
    pub fn route_to_give_up(&self, rng: &mut SeededRng) -> Option<(Word, StateId)> {
        self.given_up.choose(rng).map(|&(from, symbol)| ([self.route_to(from), vec![symbol]].concat(), from))
    }

    /// One of the shortest accepted suffixes.
    pub fn route_to_accepting(&self, hypothesis: &Hypothesis, mut state: StateId, rng: &mut SeededRng) -> Option<Word> {
        let mut route = Word::new();
        for left in (0..self.distance(state)?).rev() {
            let steps = hypothesis.symbols().filter_map(|symbol| Some((symbol, hypothesis.step(state, symbol)?)));
            let nearer = steps.filter(|(_, step)| match left {
                0 => step.output.accepted(),
                _ => !step.output.over() && self.distance(step.target) == Some(left),
            });
            let &(symbol, step) = nearer.take(16).collect::<Vec<_>>().choose(rng)?;
            route.push(symbol);
            state = step.target;
        }
        Some(route)
    }
}

fn distances_to_accepting(hypothesis: &Hypothesis) -> Vec<Option<u32>> {
    let accepted = StateId::new(hypothesis.len());
    let next = |state, symbol| match hypothesis.step(state, symbol) {
        Some(step) if step.output.accepted() => accepted,
        _ => hypothesis.target(state, symbol).unwrap_or(state),
    };
    let table = hypothesis.states().flat_map(|state| hypothesis.symbols().map(move |symbol| next(state, symbol)));
    let table = table.chain(hypothesis.symbols().map(|_| accepted)).collect();
    let accepting = hypothesis.states().map(|_| false).chain([true]).collect();
    let mut distances = Dfa::new(hypothesis.alphabet().clone(), table, accepting).distances_to_accepting();
    distances.pop();
    distances
}
