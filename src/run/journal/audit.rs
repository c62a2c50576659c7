//! Chooses the recorded words to walk again, to learn whether the world is still the recorded one.
//!
//! A *place* is a state of the hypothesis together with what is seen there. The words take every
//! recorded transition between places, which shows any change in what a step leads to seeing. They go
//! on from it until no other place that looks the same could be its target, as far as the records tell.
//! Then come the longest words, for changes that only add states.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::automaton::{Acceptor, StateId, Symbol};
use crate::environment::Observation;
use crate::learn::{NodeId, ObservationTree};

/// These bound the work on one transition: the other targets considered, and the words tried on them.
const MOST_RIVALS: usize = 256;
const MOST_TRIES: usize = 64;

/// The long words get one part in this many of the actions that are still unconfirmed.
const LONG_WORDS_SHARE: usize = 16;

type Place = usize;
type Transition = (Place, Symbol);

/// The ends of the words. Those that this run has seen for itself are `confirmed`, and cost nothing.
pub(super) fn words_to_walk(
    tree: &ObservationTree,
    hypothesis: &dyn Acceptor,
    confirmed: impl Fn(NodeId) -> bool,
) -> Vec<NodeId> {
    let map = Map::of(tree, hypothesis);
    let is_last = |word| tree.children(word).all(|(_, child)| confirmed(word) && !confirmed(child));
    let (free, mut paid): (Vec<_>, Vec<_>) =
        tree.nodes_from(1).filter(|&word| is_last(word)).partition(|&word| confirmed(word));
    let cover = |words: &[NodeId]| {
        let mut doubts = FxHashMap::default();
        let needed = free.iter().chain(words).filter_map(|&word| map.settle(word, &mut doubts));
        needed.filter(|&word| !confirmed(word)).collect::<Vec<_>>()
    };
    let mut chosen = cover(&paid);
    // A later word often does the work of an earlier one too.
    chosen.sort_by_key(|&word| Reverse(map.length(word)));
    chosen = cover(&chosen);

    let mut spare = paid.iter().map(|&word| map.length(word) + 1).sum::<usize>() / LONG_WORDS_SHARE;
    paid.sort_by_key(|&word| Reverse(map.length(word)));
    for word in paid {
        let Some(part) = tree.prefixes(word).find(|&part| map.length(part) < spare) else { break };
        spare -= map.length(part) + 1;
        chosen.push(part);
    }
    // A word confirms its prefixes, which come later this way.
    chosen.sort_by_key(|&word| Reverse(word));
    chosen
}

struct Map<'a> {
    tree: &'a ObservationTree,
    /// For each word, where it ends and how long it is.
    words: Vec<(Place, usize)>,
    sights: Vec<Observation>,
    lookalikes: FxHashMap<Observation, Vec<Place>>,
    targets: FxHashMap<Transition, Place>,
}

/// The places that a transition might lead to now without the chosen words showing it.
struct Doubt {
    rivals: Vec<Place>,
    tries: usize,
}

struct Move {
    transition: Transition,
    word: NodeId,
    target: Place,
    /// The next move of this walk by the same transition.
    again: Option<usize>,
    is_first: bool,
}

impl<'a> Map<'a> {
    fn of(tree: &'a ObservationTree, hypothesis: &dyn Acceptor) -> Self {
        let (mut states, mut sights) = (Vec::new(), Vec::new());
        let (mut places, mut lookalikes) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        let (mut words, mut targets) = (Vec::<(Place, usize)>::new(), FxHashMap::default());
        for word in std::iter::once(NodeId::ROOT).chain(tree.nodes_from(1)) {
            let (parent, action) = tree.parent(word);
            let before = words.get(parent.index()).copied();
            let state = before.map_or(StateId::START, |(from, _)| hypothesis.next(states[from], action));
            let sight = tree.observation(word);
            let place = *places.entry((state, sight)).or_insert_with(|| {
                lookalikes.entry(sight).or_default().push(states.len());
                states.push(state);
                sights.push(sight);
                states.len() - 1
            });
            if let Some((from, _)) = before {
                targets.entry((from, action)).or_insert(place);
            }
            words.push((place, before.map_or(0, |(_, length)| length + 1)));
        }
        Self { tree, words, sights, lookalikes, targets }
    }

    fn length(&self, word: NodeId) -> usize {
        self.words[word.index()].1
    }

    fn moves(&self, end: NodeId) -> Vec<Move> {
        let (mut moves, mut later) = (Vec::<Move>::new(), FxHashMap::default());
        let length = self.length(end);
        for word in self.tree.prefixes(end) {
            let (parent, action) = self.tree.parent(word);
            let (transition, target) = ((self.words[parent.index()].0, action), self.words[word.index()].0);
            let again = later.insert((transition, target), length - 1 - moves.len());
            if let Some(again) = again {
                moves[length - 1 - again].is_first = false;
            }
            moves.push(Move { transition, word, target, again, is_first: true });
        }
        moves.reverse();
        moves
    }

    /// Removes the doubts that `word` can, and gives the prefix of it that this takes.
    fn settle(&self, word: NodeId, doubts: &mut FxHashMap<(Transition, Place), Doubt>) -> Option<NodeId> {
        let (moves, mut needed) = (self.moves(word), None);
        for (at, step) in moves.iter().enumerate().filter(|(_, step)| step.is_first) {
            let doubt = match doubts.entry((step.transition, step.target)) {
                Entry::Occupied(doubt) => doubt.into_mut(),
                Entry::Vacant(unseen) => {
                    needed = needed.max(Some(at));
                    unseen.insert(Doubt { rivals: self.rivals(step), tries: 0 })
                }
            };
            if doubt.tries < MOST_TRIES {
                let before = doubt.rivals.len();
                doubt.rivals.retain(|&rival| {
                    let shown = self.shows_at(&moves, at, rival);
                    needed = needed.max(shown);
                    shown.is_none()
                });
                doubt.tries += usize::from(doubt.rivals.len() == before);
            }
        }
        needed.map(|at| moves[at].word)
    }

    fn rivals(&self, step: &Move) -> Vec<Place> {
        let all = &self.lookalikes[&self.sights[step.target]];
        let stride = all.len().div_ceil(MOST_RIVALS);
        all.iter().copied().skip(step.word.index() % stride).step_by(stride).filter(|&it| it != step.target).collect()
    }

    /// The move at which the walk would see something else, if the transition of move `first` led to `rival`.
    fn shows_at(&self, moves: &[Move], first: usize, rival: Place) -> Option<usize> {
        let (mut at, mut place, mut passage) = (first, rival, first);
        loop {
            if place == moves[at].target {
                while passage <= at {
                    passage = moves[passage].again?;
                }
                (at, place) = (passage, rival);
            }
            at += 1;
            let transition = (place, moves.get(at)?.transition.1);
            place = if transition == moves[first].transition { rival } else { *self.targets.get(&transition)? };
            if self.sights[place] != self.sights[moves[at].target] {
                return Some(at);
            }
        }
    }
}
