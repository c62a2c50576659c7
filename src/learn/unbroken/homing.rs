//! Learns with homing words, after Rivest and Schapire (1993) and Groz, Bremond, Simao and Oriat's hW (2020).
//!
//! One long random word, the *signature*, does two jobs. Its outputs nearly always say which state it began in, and also
//! which it ended in. So a transition costs a short way there, its action and the signature, and the agent knows where it
//! is again. Where the signature is not enough, one of two [`Sorter`]s gets a further question: that of the states, or
//! that of the *anchors*, which are the situations that homing ends in. Every question ends with the signature.

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::logbook::Logbook;
use super::sorter::{Answer, Branch, ROOT, Sorter};
use super::{GROWTH_AN_OFFER, step};
use crate::automaton::{Alphabet, SeededRng, StableFloat, StateId, Symbol, Word, random_word, stable_hash};
use crate::learn::{Hypothesis, NodeId, Oracle, Output, Purpose, Routes, Stop, Transition};

/// A signature has at most this many steps for each bit that it is to say.
const STEPS_A_BIT: f64 = 3.5;

/// It is too short once about so many pairs of states would give one answer to it by chance, or when there
/// have been this many more mispredictions than states.
const MOST_COLLISIONS: f64 = 0.5;
const SPARE_BLAMES: usize = 8;

/// The random steps from which the bits that a step says are estimated.
const STEPS_SAMPLED: usize = 48;

/// How many states before a mispredicted step get a question at a time.
const SUSPECTS: usize = 2;

/// An anchor gets a question when a misprediction comes within this many steps of it.
const NEAR_AN_ANCHOR: usize = 6;

/// Something whose state is to be found out.
#[derive(Clone, Copy)]
enum Origin {
    Anchor(Branch),
    Transition(StateId, Symbol),
}

enum Halt {
    /// The episode has ended.
    Over,
    /// The signature is too short for this target.
    Outgrown,
    Stopped,
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

pub(super) struct Homing {
    is_moore: bool,
    signature: Word,
    bits: f64,
    anchors: Sorter,
    states: Sorter,
    /// The state of each branch of `states`. The first child of a leaf that was given a question inherits it.
    names: Vec<StateId>,
    /// Each state's branch.
    branches: Vec<Branch>,
    /// How far down `states` each anchor and each transition has been sorted.
    sorted_anchors: FxHashMap<Branch, Branch>,
    sorted: Vec<Branch>,
    /// It has the transitions that are sorted to a leaf.
    machine: Hypothesis,
    /// The state that the agent is thought to be in, and how it came there from its last anchor.
    here: Option<StateId>,
    anchor: Branch,
    trail: Vec<(StateId, Symbol)>,
    read: NodeId,
    /// Questions that have not yet told anything apart.
    trials: Vec<Branch>,
    blames: FxHashMap<(StateId, Symbol), u32>,
    blamed: usize,
    asked: usize,
    next_offer: usize,
    routes: Routes,
    /// Borrowed while it walks.
    logbook: Logbook,
}

impl Homing {
    /// Its signature is to say about so many `bits`.
    pub fn new(
        alphabet: &Alphabet,
        is_moore: bool,
        bits: f64,
        rng: &mut SeededRng,
        oracle: &mut Oracle,
    ) -> Result<Self, Stop> {
        oracle.intend(Purpose::Discover)?;
        for _ in oracle.tree().len()..STEPS_SAMPLED {
            step(oracle, Symbol(rng.random_range(0..alphabet.len() as u16)))?;
        }
        let (tree, mut counts) = (oracle.tree(), FxHashMap::<_, f64>::default());
        tree.nodes_from(1).for_each(|node| *counts.entry(tree.output(node)).or_default() += 1.0);
        let chance_of_a_match = counts.values().map(|count| (count / tree.len() as f64).powi(2)).sum::<f64>();
        let length = (bits / -chance_of_a_match.stable_log2()).clamp(1.0, STEPS_A_BIT * bits).ceil();
        Ok(Self {
            is_moore,
            signature: random_word(alphabet, length as usize, rng),
            bits,
            anchors: Sorter::new(),
            states: Sorter::new(),
            names: vec![StateId::START],
            branches: vec![ROOT],
            sorted_anchors: FxHashMap::default(),
            sorted: vec![ROOT; alphabet.len()],
            machine: Hypothesis::new(alphabet.clone(), tree.output(NodeId::ROOT)),
            here: None,
            anchor: ROOT,
            trail: Vec::new(),
            read: NodeId::ROOT,
            trials: Vec::new(),
            blames: FxHashMap::default(),
            blamed: 0,
            asked: 0,
            next_offer: 0,
            routes: Routes::default(),
            logbook: Logbook::default(),
        })
    }

    /// Walks until every transition within reach is sorted. Returns whether the signature was long enough for that.
    pub fn go_on(
        &mut self,
        hypothesis: &mut Hypothesis,
        logbook: &mut Logbook,
        oracle: &mut Oracle,
    ) -> Result<bool, Stop> {
        self.logbook = std::mem::take(logbook);
        let ending = self.close(hypothesis, oracle);
        *logbook = std::mem::take(&mut self.logbook);
        self.publish(hypothesis, oracle);
        if let Err(Halt::Stopped) = ending { Err(Stop) } else { Ok(!matches!(ending, Err(Halt::Outgrown))) }
    }

    fn is_outgrown(&self) -> bool {
        let pairs = (self.states.children(ROOT).len() as f64).powi(2) / 2.0;
        pairs > MOST_COLLISIONS * self.bits.stable_exp2() || self.blamed > SPARE_BLAMES + self.machine.len()
    }

    fn close(&mut self, hypothesis: &mut Hypothesis, oracle: &mut Oracle) -> Result<(), Halt> {
        loop {
            self.read_on(oracle);
            if self.is_outgrown() {
                return Err(Halt::Outgrown);
            }
            let Some(here) = self.here else {
                let answer = self.ask(&[], oracle)?.1;
                self.home(answer, oracle)?;
                continue;
            };
            if self.asked >= self.next_offer {
                self.next_offer = self.asked + 1 + self.asked / GROWTH_AN_OFFER;
                self.publish(hypothesis, oracle);
                self.logbook.tell(oracle)?;
                oracle.offer(hypothesis)?;
            }
            let is_open = |state, symbol| self.machine.step(state, symbol).is_none();
            let route = self.routes.through(&self.machine, here, usize::MAX, |_, _, _| true, is_open);
            let Some((&symbol, way)) = route.as_ref().and_then(|route| route.split_last()) else {
                self.drop_idle_trials();
                return Ok(());
            };
            oracle.intend(Purpose::Discover)?;
            for &symbol in way {
                if self.here.is_some() {
                    step(oracle, symbol)?.ok_or(Halt::Over)?;
                    self.read_on(oracle);
                }
            }
            if let Some(from) = self.here.take() {
                let node = step(oracle, symbol)?.ok_or(Halt::Over)?;
                let output = oracle.tree().output(node);
                let answer = self.sort(Origin::Transition(from, symbol), output, oracle)?;
                self.home(answer, oracle)?;
            }
        }
    }

    fn publish(&self, hypothesis: &mut Hypothesis, oracle: &Oracle) {
        hypothesis.replace(self.machine.clone());
        if let Some((here, at)) = self.here.zip(oracle.position()) {
            hypothesis.stand(here, oracle.tree().output(at));
        }
    }

    /// Follows the steps taken since it last looked. One that is mispredicted leaves the agent lost.
    fn read_on(&mut self, oracle: &Oracle) {
        let tree = oracle.tree();
        for node in tree.nodes_from(self.read.index() + 1) {
            let Some(here) = self.here.take() else { break };
            let symbol = tree.parent(node).1;
            self.trail.push((here, symbol));
            match self.machine.step(here, symbol).filter(|step| step.output == tree.output(node)) {
                Some(step) => {
                    (self.here, self.read) = (Some(step.target), node);
                    self.logbook.place(node, step.target, oracle);
                }
                None => {
                    self.logbook.lose(node, oracle);
                    self.blame();
                }
            }
        }
    }

    /// Walks `question` and the signature. Gives the answer to both, and to the signature alone.
    fn ask(&mut self, question: &[Symbol], oracle: &mut Oracle) -> Result<(Answer, Answer), Halt> {
        let start = oracle.position().ok_or(Halt::Over)?;
        let word = [question, &self.signature].concat();
        self.read = oracle.query(Purpose::Identify, start, &word)?;
        let nodes = [start].into_iter().chain(oracle.tree().along(start, &word));
        let outputs: Vec<Output> = nodes.map(|node| oracle.tree().output(node)).collect();
        self.logbook.home(start, &outputs, question.len(), self.is_moore, oracle);
        if outputs.len() <= word.len() || oracle.tree().output(self.read).over() {
            return Err(Halt::Over);
        }
        self.asked += 1;
        let from = |first: usize| stable_hash(&outputs[first + usize::from(!self.is_moore)..]);
        Ok((from(0), from(question.len())))
    }

    /// Goes on from the signature's `answer` to an anchor whose state is known.
    fn home(&mut self, mut answer: Answer, oracle: &mut Oracle) -> Result<(), Halt> {
        loop {
            let mut anchor = self.anchors.child(ROOT, answer);
            while let Some(question) = self.anchors.question(anchor).cloned() {
                let answer = self.ask(&question, oracle)?.0;
                anchor = self.anchors.child(anchor, answer);
            }
            let branch = *self.sorted_anchors.entry(anchor).or_insert(ROOT);
            if self.states.question(branch).is_none() {
                (self.here, self.anchor) = (Some(self.names[branch]), anchor);
                self.trail.clear();
                self.logbook.place(self.read, self.names[branch], oracle);
                return Ok(());
            }
            answer = self.sort(Origin::Anchor(anchor), Output::DEAD, oracle)?;
        }
    }

    /// Asks the next question of `origin`, where the agent is now, having just seen `output`. Gives the signature's answer.
    fn sort(&mut self, origin: Origin, output: Output, oracle: &mut Oracle) -> Result<Answer, Halt> {
        let branch = *self.branch_of(origin);
        let (answer, signed) = self.ask(&self.states.question(branch).cloned().unwrap_or_default(), oracle)?;
        let child = self.states.child(branch, answer);
        if child == self.names.len() {
            self.name(branch);
            // Two states that the signature's first action takes to one are common, and cheaper to part now than later.
            let other = Symbol::new((self.signature[0].index() + 1) % self.machine.alphabet().len());
            self.states.set_question(child, (branch == ROOT && other != self.signature[0]).then(|| vec![other]));
        }
        *self.branch_of(origin) = child;
        if let (Origin::Transition(from, symbol), None) = (origin, self.states.question(child)) {
            self.machine.set(from, symbol, Transition { target: self.names[child], output });
        }
        Ok(signed)
    }

    fn branch_of(&mut self, origin: Origin) -> &mut Branch {
        match origin {
            Origin::Anchor(anchor) => self.sorted_anchors.entry(anchor).or_insert(ROOT),
            Origin::Transition(from, symbol) => &mut self.sorted[self.machine.slot(from, symbol)],
        }
    }

    /// Gives a state to the newest leaf, which is a child of `parent`.
    fn name(&mut self, parent: Branch) {
        let (leaf, old) = (self.names.len(), self.names[parent]);
        if self.states.children(parent).len() == 1 {
            self.names.push(old);
            self.branches[old.index()] = leaf;
            return;
        }
        self.names.push(self.machine.add_state());
        self.branches.push(leaf);
        self.sorted.resize(self.machine.transitions(), ROOT);
        // What was learned of the old state may have been learned of either.
        if parent != ROOT && self.states.children(parent).len() == 2 {
            self.machine.symbols().for_each(|symbol| self.reopen(old, symbol));
        }
    }

    fn reopen(&mut self, from: StateId, symbol: Symbol) {
        *self.branch_of(Origin::Transition(from, symbol)) = ROOT;
        self.machine.forget(from, symbol);
    }

    /// The trail's last step was mispredicted. Some state on it stands for two, or some transition on it was sorted
    /// while the agent was elsewhere than it thought. Each time that the same step fails, it looks further back.
    fn blame(&mut self) {
        let trail = std::mem::take(&mut self.trail);
        let Some(&last) = trail.last() else { return };
        let blames = self.blames.entry(last).or_default();
        let reach = SUSPECTS << (*blames).min(16);
        *blames += 1;
        self.blamed += 1;
        let word = |first: usize| trail[first..].iter().map(|&(_, symbol)| symbol).collect::<Word>();
        for depth in (1..=SUSPECTS).map(|rank| (reach * (SUSPECTS + rank)).div_ceil(2 * SUSPECTS) - 1).rev() {
            let first = trail.len().saturating_sub(depth.max(1));
            let (state, symbol) = trail[first];
            self.reopen(state, symbol);
            self.question(state, word(first));
            if let Some(&(before, entry)) = first.checked_sub(1).map(|index| &trail[index]) {
                self.reopen(before, entry);
            }
        }
        self.reopen(last.0, last.1);
        self.question(last.0, vec![last.1]);
        if trail.len() <= NEAR_AN_ANCHOR.max(reach) {
            self.sorted_anchors.remove(&self.anchor);
            self.anchors.set_question(self.anchor, Some(word(0)));
        }
    }

    /// Has everything that leads to `state` asked one more question, unless it is being asked one already.
    fn question(&mut self, state: StateId, question: Word) {
        let leaf = self.branches[state.index()];
        if self.states.question(leaf).is_some() {
            return;
        }
        self.states.set_question(leaf, Some(question));
        self.trials.push(leaf);
        for (from, symbol) in
            self.machine.states().flat_map(|from| self.machine.symbols().map(move |by| (from, by))).collect::<Vec<_>>()
        {
            if self.sorted[self.machine.slot(from, symbol)] == leaf {
                self.machine.forget(from, symbol);
            }
        }
    }

    /// A question with one answer would only add to the cost of sorting.
    fn drop_idle_trials(&mut self) {
        while let Some(trial) = self.trials.pop() {
            let children: Vec<Branch> = self.states.children(trial).collect();
            let &[child] = &children[..] else { continue };
            if self.states.question(child).is_none() && !self.sorted.contains(&trial) {
                self.states.set_question(trial, None);
                self.branches[self.names[trial].index()] = trial;
                let sorted = self.sorted.iter_mut().chain(self.sorted_anchors.values_mut());
                sorted.filter(|branch| **branch == child).for_each(|branch| *branch = trial);
            }
        }
    }
}
