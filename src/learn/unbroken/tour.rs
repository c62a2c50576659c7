//! Takes each view for a place, and goes to the nearest untried action until none is left.

use super::logbook::Logbook;
use super::{GROWTH_AN_OFFER, step};
use crate::automaton::{StateId, Word};
use crate::learn::{Hypothesis, LearnEvent, NodeId, Oracle, Output, Purpose, Routes, Stop, Transition};

/// The steps without a clash that make one look like a change in the world, and not like two places with one view.
const CALM: usize = 24;

pub(super) enum Ending {
    Complete,
    /// A step has gone another way than before, and ended here.
    Changed(NodeId),
    /// The views are not places.
    Aliased,
}

pub(super) struct Tour {
    /// What was seen before this is not trusted.
    beginning: NodeId,
    /// The last word that the hypothesis has taken in.
    read: Option<NodeId>,
    known: usize,
    next_offer: usize,
    routes: Routes,
}

fn place(output: Output) -> StateId {
    StateId::new(output.view().saturating_sub(1))
}

impl Tour {
    pub fn since(beginning: NodeId) -> Self {
        Self { beginning, read: None, known: 0, next_offer: 0, routes: Routes::default() }
    }

    pub fn beginning(&self) -> NodeId {
        self.beginning
    }

    pub fn go_on(
        &mut self,
        hypothesis: &mut Hypothesis,
        logbook: &mut Logbook,
        oracle: &mut Oracle,
    ) -> Result<Ending, Stop> {
        let mut route = Word::new().into_iter();
        oracle.intend(Purpose::Discover)?;
        loop {
            let places = hypothesis.len();
            if let Some(ending) = self.read_on(hypothesis, logbook, oracle) {
                return Ok(ending);
            }
            if hypothesis.len() > places {
                oracle.note(|_| LearnEvent::NewView { word: None })?;
            }
            if self.known >= self.next_offer {
                self.next_offer = self.known + 1 + self.known / GROWTH_AN_OFFER;
                logbook.tell(oracle)?;
                oracle.offer(hypothesis)?;
            }
            let Some(at) = oracle.position() else { return Ok(Ending::Complete) };
            if oracle.tree().is_unsettled(at) {
                route = vec![oracle.tree().parent(at).1].into_iter();
            } else if route.len() == 0 {
                let (here, is_untried) = (place(oracle.tree().output(at)), |at, by| hypothesis.step(at, by).is_none());
                let way = self.routes.through(hypothesis, here, usize::MAX, |_, _, _| true, is_untried);
                route = way.unwrap_or_default().into_iter();
            }
            let Some(symbol) = route.next() else { return Ok(Ending::Complete) };
            if step(oracle, symbol)?.is_none() {
                return Ok(Ending::Complete);
            }
        }
    }

    /// Takes in the steps since it last looked, up to the first that clashes.
    fn read_on(&mut self, hypothesis: &mut Hypothesis, logbook: &mut Logbook, oracle: &Oracle) -> Option<Ending> {
        let tree = oracle.tree();
        let make_room = |hypothesis: &mut Hypothesis, output| {
            while hypothesis.len() <= place(output).index() {
                hypothesis.add_state();
            }
        };
        let read = *self.read.get_or_insert_with(|| {
            let first = tree.output(self.beginning);
            hypothesis.replace(Hypothesis::new(hypothesis.alphabet().clone(), tree.output(NodeId::ROOT)));
            make_room(hypothesis, first);
            hypothesis.stand(place(first), first);
            logbook.place(self.beginning, place(first), oracle);
            self.beginning
        });
        if tree.is_lost() {
            return Some(Ending::Aliased);
        }
        for node in tree.nodes_from(read.index() + 1) {
            let ((parent, symbol), output) = (tree.parent(node), tree.output(node));
            let from = place(tree.output(parent));
            let seen = Transition { target: if output.over() { from } else { place(output) }, output };
            make_room(hypothesis, output);
            match hypothesis.step(from, symbol) {
                None => self.known += 1,
                Some(before) if before == seen => {}
                Some(before) => {
                    let is_fork = ![from, seen.target].contains(&before.target) && seen.target != from;
                    let is_change = !is_fork && node.index() >= self.beginning.index() + CALM;
                    return Some(if is_change || output.over() { Ending::Changed(node) } else { Ending::Aliased });
                }
            }
            hypothesis.set(from, symbol, seen);
            hypothesis.stand(seen.target, output);
            if !output.over() {
                logbook.place(node, seen.target, oracle);
            }
            self.read = Some(node);
        }
        None
    }
}
