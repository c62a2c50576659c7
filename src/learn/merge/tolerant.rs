//! Red-blue merging that lets a few labels be outvoted.
//!
//! Each state counts the accepted and the rejected rows that end there. A merge is possible if it outvotes no more
//! labels than the given rate of wrong ones explains, and its evidence is a ratio of likelihoods.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::MergeError;
use crate::automaton::{Alphabet, Dfa, StableFloat, StateId, Symbol};
use crate::sample::Sample;

const MOST_PREFIXES: usize = 1 << 25;

/// A merge is refused if wrong labels alone would do as badly once in e to the power of this.
const SURPRISE: f64 = 6.0;
/// Its fold is broken off at this.
const HOPELESS: f64 = 16.0;

/// The blue states that are compared, those with the most rows, unless one has a partner that leads by this much.
const BLUES_COMPARED: usize = 12;
const CLEAR_LEAD: f64 = 12.0;

type NodeId = usize;

#[derive(Clone, Default)]
struct Node {
    /// Sorted.
    children: Vec<(Symbol, u32)>,
    /// The rejected and the accepted rows that end here, and the rows that come here.
    labels: [u32; 2],
    rows: u32,
}

impl Node {
    fn find(&self, symbol: Symbol) -> Result<usize, usize> {
        self.children.binary_search_by_key(&symbol, |&(on, _)| on)
    }
}

#[derive(Clone)]
pub(super) struct CountedTree {
    alphabet: Alphabet,
    nodes: Vec<Node>,
    /// The share of rows that are accepted.
    accepted: f64,
}

impl CountedTree {
    pub fn of(sample: &Sample) -> Result<Self, MergeError> {
        let (mut nodes, mut totals) = (vec![Node::default()], [1.0; 2]);
        for (word, label) in sample.rows().filter_map(|row| Some((row.word, usize::from(row.label?)))) {
            if nodes.len() + word.len() > MOST_PREFIXES {
                return Err(MergeError::TreeTooLarge { prefixes: nodes.len() });
            }
            nodes.try_reserve(word.len())?;
            let mut at = 0;
            for &symbol in word {
                let new = nodes.len();
                let index = nodes[at].find(symbol).unwrap_or_else(|index| {
                    nodes[at].children.insert(index, (symbol, new as u32));
                    nodes.push(Node::default());
                    index
                });
                at = nodes[at].children[index].1 as usize;
                nodes[at].rows += 1;
            }
            nodes[at].labels[label] += 1;
            totals[label] += 1.0;
        }
        Ok(Self { alphabet: sample.alphabet().clone(), nodes, accepted: totals[1] / (totals[0] + totals[1]) })
    }

    pub fn prefixes(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub fn words(&self) -> u32 {
        self.nodes.iter().filter(|node| node.labels != [0; 2]).count() as u32
    }

    /// The automaton, and the merges that made it. `None` past `limit` red states.
    pub fn fold(self, rate: f64, limit: usize) -> Option<(Dfa, u32)> {
        let mut is_red = vec![false; self.nodes.len()];
        let mut folder = Folder { tree: self, rate, undo: Vec::new(), pairs: VecDeque::new() };
        let (mut reds, mut merges) = (vec![0], 0);
        is_red[0] = true;
        loop {
            let nodes = &folder.tree.nodes;
            let edges = reds.iter().flat_map(|&red| nodes[red].children.iter().map(move |&edge| (red, edge)));
            let blues = edges.map(|(parent, (symbol, node))| Blue { parent, symbol, node: node as usize });
            let mut blues: Vec<Blue> = blues.filter(|blue| !is_red[blue.node]).collect();
            blues.sort_by_key(|blue| Reverse(nodes[blue.node].rows));
            let mut chosen: Option<(f64, Blue, Option<NodeId>)> = None;
            for &blue in blues.iter().take(BLUES_COMPARED) {
                let (lead, red) = folder.partner(blue, &reds).map_or((f64::INFINITY, None), |it| (it.0, Some(it.1)));
                if chosen.is_none_or(|(most, ..)| lead > most) {
                    chosen = Some((lead, blue, red));
                }
                if lead >= CLEAR_LEAD {
                    break;
                }
            }
            match chosen {
                _ if reds.len() > limit => return None,
                None => return Some((folder.tree.automaton(&reds), merges)),
                Some((_, blue, Some(red))) => {
                    folder.merge(blue, red);
                    merges += 1;
                }
                Some((_, blue, None)) => {
                    is_red[blue.node] = true;
                    reds.push(blue.node);
                }
            }
        }
    }

    /// What the sample leaves open is rejected.
    fn automaton(&self, reds: &[NodeId]) -> Dfa {
        let number: rustc_hash::FxHashMap<_, _> = reds.iter().zip(0..).map(|(&red, at)| (red as u32, at)).collect();
        let (width, dead) = (self.alphabet.len(), reds.len());
        let mut targets = vec![StateId::new(dead); (dead + 1) * width];
        for (state, &red) in reds.iter().enumerate() {
            for (symbol, child) in &self.nodes[red].children {
                targets[state * width + symbol.index()] = StateId::new(number[child]);
            }
        }
        let accepting = reds.iter().map(|&red| self.nodes[red].labels).map(|[no, yes]| yes > no).chain([false]);
        Dfa::new(self.alphabet.clone(), targets, accepting.collect()).minimise()
    }
}

#[derive(Clone, Copy)]
struct Blue {
    parent: NodeId,
    symbol: Symbol,
    node: NodeId,
}

enum Change {
    Counted { into: NodeId, labels: [u32; 2], rows: u32 },
    Attached { to: NodeId, index: usize },
}

struct Folder {
    tree: CountedTree,
    rate: f64,
    undo: Vec<Change>,
    pairs: VecDeque<(NodeId, NodeId)>,
}

impl Folder {
    /// The best red state that can take `blue`, and by how much it leads the next best.
    fn partner(&mut self, blue: Blue, reds: &[NodeId]) -> Option<(f64, NodeId)> {
        let (mut best, mut second) = (None, 0.0_f64);
        for &red in reds {
            if let Some(evidence) = self.merge(blue, red) {
                let (most, _) = *best.get_or_insert((f64::NEG_INFINITY, red));
                second = second.max(most.min(evidence));
                best = best.filter(|_| most >= evidence).or(Some((evidence, red)));
            }
            self.take_back(blue);
        }
        best.map(|(most, red)| (most - second, red))
    }

    fn redirect(&mut self, blue: Blue, to: NodeId) {
        let parent = &mut self.tree.nodes[blue.parent];
        parent.find(blue.symbol).into_iter().for_each(|index| parent.children[index].1 = to as u32);
    }

    fn take_back(&mut self, blue: Blue) {
        while let Some(change) = self.undo.pop() {
            match change {
                Change::Counted { into, labels, rows } => {
                    (self.tree.nodes[into].labels, self.tree.nodes[into].rows) = (labels, rows);
                }
                Change::Attached { to, index } => drop(self.tree.nodes[to].children.remove(index)),
            }
        }
        self.redirect(blue, blue.node);
    }

    /// Gives the evidence, unless the merge is not possible. Then it may be left half done.
    fn merge(&mut self, blue: Blue, red: NodeId) -> Option<f64> {
        self.undo.clear();
        self.pairs.clear();
        self.pairs.push_back((red, blue.node));
        self.redirect(blue, red);
        let (mut evidence, mut outvoted, mut expected) = (0.0, 0, 0.0);
        while let Some((into, from)) = self.pairs.pop_front() {
            let nodes = &mut self.tree.nodes;
            let (here, there, rows) = (nodes[into].labels, nodes[from].labels, nodes[into].rows);
            let both = [here[0] + there[0], here[1] + there[1]];
            self.undo.push(Change::Counted { into, labels: here, rows });
            (nodes[into].labels, nodes[into].rows) = (both, rows.saturating_add(nodes[from].rows));
            for index in 0..nodes[from].children.len() {
                let (symbol, child) = nodes[from].children[index];
                match nodes[into].find(symbol) {
                    Ok(index) => self.pairs.push_back((nodes[into].children[index].1 as usize, child as usize)),
                    Err(index) => {
                        nodes[into].children.insert(index, (symbol, child));
                        self.undo.push(Change::Attached { to: into, index });
                    }
                }
            }
            if here == [0; 2] || there == [0; 2] {
                continue;
            }
            evidence += self.likelihood(both) - self.likelihood(here) - self.likelihood(there);
            // A wrong label is hidden for as long as it is alone in its state.
            let lonely = [here, there].iter().filter(|[no, yes]| no.abs_diff(*yes) == 1).count();
            expected += self.rate * lonely as f64;
            let minority = |[no, yes]: [u32; 2]| no.min(yes);
            let newly = minority(both) - minority(here) - minority(there);
            outvoted += newly;
            if newly > 0 && surprise(outvoted, expected) > HOPELESS {
                return None;
            }
        }
        (surprise(outvoted, expected) <= SURPRISE).then_some(evidence)
    }

    /// The logarithm of the chance of these labels in one state, less what is the same however they are grouped.
    fn likelihood(&self, [no, yes]: [u32; 2]) -> f64 {
        let (odds, accepted) = ((self.rate / (1.0 - self.rate)).stable_ln(), self.tree.accepted);
        let prior = if yes > no { accepted } else { 1.0 - accepted };
        f64::from(no.min(yes)) * odds + if yes == no { 0.0 } else { prior.stable_ln() }
    }
}

/// Minus the logarithm of the chance of so many wrong labels, by Chernoff's bound.
fn surprise(found: u32, expected: f64) -> f64 {
    let found = f64::from(found);
    if found > expected { found * (found / expected).stable_ln() - found + expected } else { 0.0 }
}
