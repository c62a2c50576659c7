//! Runs lazy IID, whose hypothesis is also the explorer's chart.

use super::explorer::{Explorer, Mind};
use super::{Plan, Supply, Surroundings, Walker};
use crate::automaton::{Alphabet, Dfa, Example, SeededRng, StateId, Symbol, Word};
use crate::learn::{Chart, Guide, LazyIid, NodeId, ObservationTree, Stop};

impl Mind for LazyIid {
    #[inline]
    fn chart(&self) -> &Chart {
        LazyIid::chart(self)
    }

    #[inline]
    fn follow(&mut self, from: StateId, node: NodeId, guide: &mut impl Guide) -> Option<StateId> {
        LazyIid::follow(self, from, node, guide)
    }

    fn telltale(&mut self, state: StateId, node: NodeId, tree: &ObservationTree, rng: &mut SeededRng) -> Option<Word> {
        LazyIid::telltale(self, state, node, tree, rng)
    }

    fn knows_events(&self) -> bool {
        LazyIid::knows_events(self)
    }

    fn route_to_event(&mut self, start: (StateId, Symbol), rng: &mut SeededRng) -> Option<Word> {
        LazyIid::route_to_event(self, start, rng)
    }

    fn route_to_reveal(&mut self, start: (StateId, Symbol), rng: &mut SeededRng) -> Option<Word> {
        LazyIid::route_to_reveal(self, start, rng)
    }

    #[inline]
    fn blind_spot(&self) -> Option<Symbol> {
        LazyIid::blind_spot(self)
    }

    fn motifs(&self) -> &[Word] {
        LazyIid::motifs(self)
    }

    fn show(&self, guide: &mut impl Guide) -> Result<(), Stop> {
        guide.show(self.chart())
    }
}

/// The hypothesis when the agent finishes or is stopped.
pub(super) fn learn(alphabet: &Alphabet, walker: &mut Walker<impl Surroundings>, plan: &Plan) -> Dfa {
    let nothing = Dfa::rejecting(alphabet.clone());
    if walker.offer(&nothing, 0).and_then(|()| walker.wake()).is_err() {
        return nothing;
    }
    let mut explorer = Explorer::new(plan.seed, plan.effort);
    let mut learner = LazyIid::new(alphabet, walker.tree(), explorer.rng());
    let (Ok(()) | Err(Stop)) = feed(&mut learner, &mut explorer, walker, plan);
    Dfa::reachable(learner.chart()).minimise()
}

fn feed(
    learner: &mut LazyIid,
    explorer: &mut Explorer,
    walker: &mut Walker<impl Surroundings>,
    plan: &Plan,
) -> Result<(), Stop> {
    let mut handed = plan.handed.iter().peekable();
    let mut words = plan.words().iter();
    learner.absorb(NodeId::ROOT, walker)?;
    loop {
        walker.show(learner.chart())?;
        if let Some((_, word)) = handed.next_if(|(after, _)| *after <= walker.examples()) {
            take_given(learner, walker, word)?;
            continue;
        }
        let end = match plan.supply {
            Supply::Words(_) | Supply::Counterexamples => {
                match words.next().cloned().or_else(|| walker.counterexample(learner.chart())) {
                    Some(word) => take_given(learner, walker, &word).map(|()| None)?,
                    None => return Ok(()),
                }
            }
            _ if explorer.is_satisfied(learner.chart().revision()) => {
                learner.settle(walker)?;
                if explorer.is_satisfied(learner.chart().revision()) {
                    return Ok(());
                }
                None
            }
            Supply::Explore => Some(explorer.explore(learner, walker)?.end),
            Supply::Random => Some(explorer.wander(learner, walker)?.end),
        };
        if let Some(end) = end {
            walker.count_example(|tree| Example { word: tree.word(end), accepted: tree.sight(end).accepted() });
            learner.absorb(end, walker)?;
        }
    }
}

fn take_given(learner: &mut LazyIid, walker: &mut Walker<impl Surroundings>, word: &[Symbol]) -> Result<(), Stop> {
    let (end, example) = walker.label(word)?;
    walker.count_example(|_| example);
    learner.absorb(end, walker)?;
    learner.settle(walker)
}
