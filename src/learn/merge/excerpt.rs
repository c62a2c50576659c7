//! As much of a machine as a picture can show: all of a small one, and of a large one the part
//! where the step takes place.

use std::cmp::Reverse;
use std::collections::VecDeque;

use bincode::{Decode, Encode};

use super::fringe::Fringe;
use super::machine::Machine;
use super::tree::{Branch, CellId, NOWHERE, ROOT};
use super::{MergeChoice, Moment, Score, Step};
use crate::automaton::Symbol;

/// A machine with no more states is shown whole, and so are red and blue states that are no more.
const MOST_STATES: usize = 30;
/// Trees are cut off once this many states are shown, and at this depth.
const FILL: usize = 26;
const FILL_DEPTH: usize = 4;
const MOST_LINKS: usize = 96;
/// Other merges are scored for the picture only in a tree of up to this many cells.
const RIVALS_UP_TO: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Colour {
    Red,
    Blue,
    /// In a blue state's tree.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct ShownState {
    /// Stays the same while one tree is folded.
    pub id: u32,
    /// Its nearest shown ancestor, which comes before it. The root is its own.
    pub parent: u8,
    /// The first symbol on the way from there.
    pub symbol: Symbol,
    /// Whether that way passes states that are not shown.
    pub is_distant: bool,
    pub colour: Colour,
    pub label: Option<bool>,
    /// Whether it has transitions that are not shown.
    pub has_more: bool,
    /// The state that the chosen merge folds it into, if that is shown.
    pub joins: Option<u8>,
    /// Whether the chosen merge lays its label on an equal one.
    pub agrees: bool,
}

/// A transition that a merge has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Link {
    pub from: u8,
    pub symbol: Symbol,
    pub to: u8,
}

/// A blue state's best merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Rival {
    pub blue: u8,
    pub red: u8,
    pub score: u32,
}

/// A tree of states, with links across it. States are referred to by their places in `states`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Excerpt {
    /// The root is first.
    pub states: Vec<ShownState>,
    pub links: Vec<Link>,
    /// When a merge is chosen by score in a small machine: the best merge of each blue state.
    pub rivals: Vec<Rival>,
    /// The red state that the step is about.
    pub red: Option<u8>,
    /// The blue state of a chosen merge.
    pub blue: Option<u8>,
    /// The transition that the merge just made.
    pub new_link: Option<Link>,
}

impl Excerpt {
    pub(super) fn of(moment: &Moment<'_>) -> Self {
        let focus: Vec<&[Symbol]> = match moment.step {
            Step::Started { .. } | Step::Finished { .. } | Step::Abandoned => vec![&[]],
            Step::Promoted { word } => vec![word],
            Step::Chosen { red, blue, .. } => vec![red, blue],
            Step::Merged { red, blue, .. } => vec![red, &blue[..blue.len() - 1]],
        };
        let mut cutter = Cutter { fringe: moment.fringe, excerpt: Self::default() };
        let places = cutter.choose_states(&focus);
        match moment.step {
            Step::Started { .. } | Step::Finished { .. } | Step::Abandoned => {}
            Step::Promoted { .. } => cutter.excerpt.red = Some(places[0]),
            Step::Chosen { .. } => {
                cutter.mark_fold(places[0], places[1]);
                if let MergeChoice::Best(score) = moment.choice {
                    cutter.score_rivals(&**score);
                }
            }
            Step::Merged { blue, .. } => {
                let link = Link { from: places[1], symbol: blue[blue.len() - 1], to: places[0] };
                (cutter.excerpt.red, cutter.excerpt.new_link) = (Some(link.to), Some(link));
            }
        }
        cutter.add_links();
        cutter.excerpt
    }
}

struct Cutter<'a> {
    fringe: &'a Fringe<'a>,
    excerpt: Excerpt,
}

impl Cutter<'_> {
    fn place(&self, id: CellId) -> Option<u8> {
        self.excerpt.states.iter().position(|state| state.id == id).map(|place| place as u8)
    }

    fn state(&self, place: u8) -> ShownState {
        self.excerpt.states[usize::from(place)]
    }

    fn show(&mut self, id: CellId, parent: u8, symbol: Symbol, is_distant: bool) -> u8 {
        self.place(id).unwrap_or_else(|| {
            let cell = self.fringe.tree().cell(id);
            let colour = match cell.is_core() {
                true => Colour::Red,
                false if self.state(parent).colour == Colour::Red => Colour::Blue,
                false => Colour::Plain,
            };
            let (label, has_more, joins, agrees) = (cell.output().label(), false, None, false);
            self.excerpt.states.push(ShownState {
                id,
                parent,
                symbol,
                is_distant,
                colour,
                label,
                has_more,
                joins,
                agrees,
            });
            (self.excerpt.states.len() - 1) as u8
        })
    }

    fn is_link(&self, branch: &Branch) -> bool {
        self.fringe.owners.get(&branch.to).is_some_and(|&red| self.fringe.ledger.reds[red].edge != Some(branch.edge))
    }

    fn shown_child(&self, parent: u8, symbol: Symbol) -> Option<u8> {
        (1..self.excerpt.states.len() as u8)
            .find(|&place| self.state(place).parent == parent && self.state(place).symbol == symbol)
    }

    /// Returns the places of the states that the one or two words of `focus` reach.
    fn choose_states(&mut self, focus: &[&[Symbol]]) -> Vec<u8> {
        let counts = self.fringe.counts();
        self.show(ROOT, 0, Symbol(0), false);
        let is_small = counts.states as usize <= MOST_STATES;
        if (counts.red + counts.blue) as usize <= MOST_STATES {
            self.spread(&[0], MOST_STATES, usize::MAX, |state| is_small || state.colour == Colour::Red);
        }
        let fork = focus[0].iter().zip(focus[focus.len() - 1]).take_while(|(a, b)| a == b).count();
        let places: Vec<u8> = focus.iter().map(|word| self.show_way(word, fork)).collect();
        let room = FILL.max(self.excerpt.states.len() + FILL / 4);
        self.spread(&places, room, FILL_DEPTH, |_| true);
        places
    }

    /// Shows the end of `word`, its parent, and the prefix at which it forks from the other word.
    fn show_way(&mut self, word: &[Symbol], fork: usize) -> u8 {
        let (mut at, mut place, mut shown_at) = (ROOT, 0, 0);
        for (length, &symbol) in (1..).zip(word) {
            at = self.fringe.tree().child(at, symbol);
            if length == fork || length + 1 >= word.len() || self.place(at).is_some() {
                place = self.show(at, place, word[shown_at], length > shown_at + 1);
                shown_at = length;
            }
        }
        place
    }

    /// Shows the descendants of `from` breadth first, going on below the states that `opens` picks.
    fn spread(&mut self, from: &[u8], room: usize, depth: usize, opens: impl Fn(&ShownState) -> bool) {
        let mut queue: VecDeque<(u8, usize)> = from.iter().map(|&place| (place, depth)).collect();
        while let Some((parent, depth)) = queue.pop_front() {
            if depth == 0 || !opens(&self.state(parent)) {
                continue;
            }
            for branch in self.fringe.tree().branches(self.state(parent).id) {
                let has_room = self.excerpt.states.len() < room && !self.is_link(&branch);
                let shown = self.shown_child(parent, branch.symbol);
                let child = shown.or_else(|| has_room.then(|| self.show(branch.to, parent, branch.symbol, false)));
                queue.extend(child.map(|child| (child, depth - 1)));
            }
        }
    }

    fn add_links(&mut self) {
        for from in 0..self.excerpt.states.len() as u8 {
            for branch in self.fringe.tree().branches(self.state(from).id) {
                let link = self.place(branch.to).map(|to| Link { from, symbol: branch.symbol, to });
                let has_room = self.excerpt.links.len() < MOST_LINKS || link == self.excerpt.new_link;
                if let Some(link) = link.filter(|_| has_room && self.is_link(&branch)) {
                    self.excerpt.links.push(link);
                } else if self.shown_child(from, branch.symbol).is_none() {
                    self.excerpt.states[usize::from(from)].has_more = true;
                }
            }
        }
    }

    fn mark_fold(&mut self, red: u8, blue: u8) {
        (self.excerpt.red, self.excerpt.blue) = (Some(red), Some(blue));
        let (tree, red_id, blue_id) = (self.fringe.tree(), self.state(red).id, self.state(blue).id);
        let mut targets = vec![NOWHERE; self.excerpt.states.len()];
        for place in blue..self.excerpt.states.len() as u8 {
            let state = self.state(place);
            let next = tree.child(targets[usize::from(state.parent)], state.symbol);
            let target = if place == blue || next == blue_id { red_id } else { next };
            targets[usize::from(place)] = target;
            let agrees = state.label.is_some() && tree.cell(target).output().is_known();
            self.excerpt.states[usize::from(place)] = ShownState { joins: self.place(target), agrees, ..state };
        }
    }

    fn score_rivals(&mut self, score: &dyn Score) {
        let (Fringe { blues, ledger, .. }, tree) = (self.fringe, self.fringe.tree());
        if tree.cells.len() > RIVALS_UP_TO || blues.len() + ledger.reds.len() > MOST_STATES {
            return;
        }
        let mut machine = Machine::new(tree.clone());
        let best_of_each = blues.iter().filter_map(|blue| {
            let scored = ledger.reds.iter().filter_map(|red| {
                let evidence = machine.trial(blue.merge_into(red))?;
                Some((score.score(&blue.beside(red, Some(evidence), tree)), Reverse(red.rank), red.cell))
            });
            let (score, _, red) = scored.max()?;
            Some(Rival { blue: self.place(blue.cell)?, red: self.place(red)?, score })
        });
        self.excerpt.rivals = best_of_each.collect();
    }
}
