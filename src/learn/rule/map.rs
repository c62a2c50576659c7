//! What the views show: places, the steps between them, and where the same step has had two outcomes.

use crate::automaton::Symbol;
use crate::learn::{NodeId, ObservationTree, Output};

/// Where one step in this many is a probe, the views may stand for several places each.
const STEPS_AN_ALIAS: usize = 48;

/// A view, numbered from 0 in the order first seen.
pub(super) type Place = usize;

pub(super) fn place_of(output: Output) -> Place {
    output.view().saturating_sub(1)
}

/// Something that has been seen to go two ways, so that the hidden memory shows there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Probe {
    /// Where an action leads, as at a gate. It reads the memory from before the step.
    Move(Place, Symbol),
    /// Whether a word that ends here is accepted. It reads the memory from after the step.
    Verdict(Place),
}

#[derive(Clone, Copy, Default)]
struct Edge {
    first: Option<Output>,
    /// The first that led to another place.
    passage: Option<Output>,
    varies: bool,
}

#[derive(Clone, Copy)]
struct Spot {
    /// Whether it has been seen rejected, and accepted.
    verdicts: [bool; 2],
    /// The shortest word known to end here.
    nearest: NodeId,
    /// Some step has both led here and been blocked. Every other way in is then a probe too.
    is_gate: bool,
}

/// Whether an episode ends once it has been accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Unknown,
    OnTheNextStep,
    Never,
}

/// What new observations have added to the map.
#[derive(Default)]
pub(super) struct News {
    pub edges: Vec<(Place, Symbol)>,
    /// Steps that have newly been both blocked and open.
    pub gateways: Vec<(Place, Symbol)>,
    /// There is another new probe, or earlier steps are now read in another way.
    pub is_upheaval: bool,
}

pub(super) struct Map {
    width: usize,
    edges: Vec<Edge>,
    spots: Vec<Spot>,
    ending: Ending,
    /// The length of each word of the tree that has been read.
    depths: Vec<u32>,
    tried: usize,
    varying: usize,
    /// Steps that have led to two other places.
    forks: usize,
    /// Places from which two steps have each been both blocked and open, as in a corridor that looks the same all along.
    corridors: usize,
    /// Some step has shown no view while the episode went on.
    pub has_blind_steps: bool,
}

/// Whether so many of the steps that were tried are probes that the views cannot be places.
pub(crate) fn is_no_map(tried: usize, probes: usize) -> bool {
    const STEPS_A_PROBE: usize = 4;
    probes > 2 && probes * STEPS_A_PROBE > tried
}

impl Map {
    pub fn new(width: usize, tree: &ObservationTree) -> Self {
        Self::with_ending(width, tree.output(NodeId::ROOT), Ending::Unknown)
    }

    fn with_ending(width: usize, start: Output, ending: Ending) -> Self {
        Self {
            width,
            edges: vec![Edge::default(); width],
            spots: vec![Spot {
                verdicts: [!start.accepted(), start.accepted()],
                nearest: NodeId::ROOT,
                is_gate: false,
            }],
            ending,
            depths: vec![0],
            tried: 0,
            varying: 0,
            forks: 0,
            corridors: 0,
            has_blind_steps: false,
        }
    }

    pub fn places(&self) -> usize {
        self.spots.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone + use<> {
        (0..self.width).map(Symbol::new)
    }

    pub fn depth(&self, node: NodeId) -> u32 {
        self.depths[node.index()]
    }

    pub fn nearest(&self, place: Place) -> NodeId {
        self.spots[place].nearest
    }

    /// The steps that have been tried, and how many of them are probes.
    pub fn moves(&self) -> (usize, usize) {
        (self.tried, self.varying)
    }

    /// The first step that has not been tried.
    pub fn untried(&self) -> Option<(Place, Symbol)> {
        let slot = self.edges.iter().position(|edge| edge.first.is_none())?;
        Some((slot / self.width, Symbol::new(slot % self.width)))
    }

    pub fn has_forks(&self) -> bool {
        self.forks > 0
    }

    /// Whether one view seems to stand for several places. A rule shows at a gate or two, and not all over the map.
    pub fn seems_aliased(&self) -> bool {
        (self.has_forks() || self.corridors > 0) && self.may_be_aliased()
    }

    pub fn may_be_aliased(&self) -> bool {
        self.varying * STEPS_AN_ALIAS > self.tried
    }

    /// Where the step first led.
    #[inline]
    pub fn first_move(&self, place: Place, symbol: Symbol) -> Option<Output> {
        self.edges[place * self.width + symbol.index()].first
    }

    /// The place that the step first led to, if the episode went on.
    pub fn neighbour(&self, place: Place, symbol: Symbol) -> Option<Place> {
        self.first_move(place, symbol).filter(|output| !output.over()).map(place_of)
    }

    /// Where the step leads when it is not blocked.
    #[inline]
    pub fn passage(&self, place: Place, symbol: Symbol) -> Option<Output> {
        self.edges[place * self.width + symbol.index()].passage
    }

    pub fn is_gate(&self, place: Place) -> bool {
        self.spots[place].is_gate
    }

    #[inline]
    pub fn varies(&self, probe: Probe) -> bool {
        match probe {
            Probe::Move(place, symbol) => {
                let is_way_in = |to: Place| to != place && self.spots[to].is_gate;
                self.edges[place * self.width + symbol.index()].varies
                    || self.neighbour(place, symbol).is_some_and(is_way_in)
            }
            Probe::Verdict(place) => self.spots[place].verdicts == [true; 2],
        }
    }

    pub fn has_varying_verdicts(&self) -> bool {
        self.spots.iter().any(|spot| spot.verdicts == [true; 2])
    }

    pub fn has_accepted(&self, place: Place) -> bool {
        self.spots[place].verdicts[1]
    }

    pub fn may_end_on_acceptance(&self) -> bool {
        self.ending != Ending::Never
    }

    pub fn ends_on_the_next_step(&self) -> bool {
        self.ending == Ending::OnTheNextStep
    }

    /// An output without its verdict, unless it ends the episode.
    #[inline]
    pub fn movement(output: Output) -> Output {
        if output.over() { output } else { Output::new(output.view(), false, false) }
    }

    /// The last step of the word of `node`, unless it only found the episode ended by acceptance.
    #[inline]
    pub fn last_step(&self, tree: &ObservationTree, node: NodeId) -> Option<(Place, Symbol)> {
        let (parent, symbol) = tree.parent(node);
        let before = tree.output(parent);
        (node != NodeId::ROOT && !(before.accepted() && self.ends_on_the_next_step()))
            .then(|| (place_of(before), symbol))
    }

    /// The probes that the last step of the word of `node` passes, and how each went.
    #[inline]
    pub fn probes(&self, tree: &ObservationTree, node: NodeId) -> impl Iterator<Item = (Probe, Output)> {
        let output = tree.output(node);
        let (movement, end) = (Self::movement(output), Probe::Verdict(place_of(output)));
        let step = self.last_step(tree, node).filter(|_| self.varying > 0).map(|(from, by)| Probe::Move(from, by));
        let moved = step.filter(|&step| self.varies(step)).map(|step| (step, movement));
        let judged = (!movement.over() && self.varies(end)).then_some((end, Output::blind(output.accepted())));
        moved.into_iter().chain(judged)
    }

    /// Reads the words that the tree has gained.
    pub fn absorb(&mut self, tree: &ObservationTree, news: &mut News) {
        for node in tree.nodes_from(self.depths.len()) {
            let ((parent, symbol), output) = (tree.parent(node), tree.output(node));
            let before = tree.output(parent);
            let ending = self.ending_after(before, symbol, output);
            let used_to_end = std::mem::replace(&mut self.ending, ending) == Ending::OnTheNextStep;
            // Earlier steps are read in another way only if acceptance now ends an episode, or no longer does.
            if used_to_end != self.ends_on_the_next_step() {
                *self = Self::with_ending(self.width, tree.output(NodeId::ROOT), ending);
                news.is_upheaval = true;
                return self.absorb(tree, news);
            }
            self.depths.push(self.depths[parent.index()] + 1);
            self.has_blind_steps |= !output.has_view() && !output.over();
            if !(before.accepted() && self.ends_on_the_next_step()) {
                self.note_step(place_of(before), symbol, node, output, news);
            }
        }
    }

    #[inline]
    fn ending_after(&self, before: Output, symbol: Symbol, output: Output) -> Ending {
        let is_survivable = || self.neighbour(place_of(before), symbol).is_some();
        match self.ending {
            Ending::Unknown | Ending::OnTheNextStep if before.accepted() && output != Output::DEAD => Ending::Never,
            Ending::Unknown if before.accepted() && is_survivable() => Ending::OnTheNextStep,
            Ending::Unknown if !output.over() && self.has_died_accepted(place_of(before), symbol) => {
                Ending::OnTheNextStep
            }
            ending => ending,
        }
    }

    fn has_died_accepted(&self, place: Place, symbol: Symbol) -> bool {
        self.has_accepted(place) && self.first_move(place, symbol) == Some(Output::DEAD)
    }

    #[inline]
    fn note_step(&mut self, from: Place, symbol: Symbol, node: NodeId, output: Output, news: &mut News) {
        let movement = Self::movement(output);
        if place_of(output) >= self.places() {
            self.spots.resize(place_of(output) + 1, Spot { verdicts: [false; 2], nearest: node, is_gate: false });
            self.edges.resize(self.places() * self.width, Edge::default());
        }
        if !movement.over() {
            let (spot, verdict) = (&mut self.spots[place_of(output)], usize::from(output.accepted()));
            news.is_upheaval |= !std::mem::replace(&mut spot.verdicts[verdict], true) && spot.verdicts[1 - verdict];
            if self.depths[node.index()] < self.depths[spot.nearest.index()] {
                spot.nearest = node;
            }
        }
        let edge = &mut self.edges[from * self.width + symbol.index()];
        if !movement.over() && place_of(movement) != from {
            edge.passage.get_or_insert(movement);
        }
        match edge.first {
            None => {
                (edge.first, self.tried) = (Some(movement), self.tried + 1);
                news.edges.push((from, symbol));
            }
            Some(first) if first != movement && !edge.varies => {
                (edge.varies, self.varying) = (true, self.varying + 1);
                let is_blocked = |outcome: Output| outcome.over() || place_of(outcome) == from;
                if is_blocked(first) != is_blocked(movement) {
                    self.spots[place_of(if is_blocked(first) { movement } else { first })].is_gate = true;
                    let row = &self.edges[from * self.width..][..self.width];
                    self.corridors += usize::from(row.iter().filter(|edge| edge.varies).count() == 2);
                    news.gateways.push((from, symbol));
                } else {
                    self.forks += usize::from(!is_blocked(first));
                    news.is_upheaval = true;
                }
            }
            Some(_) => {}
        }
    }

    /// Whether the action has never led anywhere else.
    pub fn is_wait(&self, symbol: Symbol) -> bool {
        let stays =
            |place| self.first_move(place, symbol).is_none_or(|output| output.over() || place_of(output) == place);
        (0..self.places()).all(|place| stays(place) && !self.varies(Probe::Move(place, symbol)))
    }
}
