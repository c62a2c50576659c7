//! Traces a mispredicted word to the transition at fault, by Rivest and Schapire's search.

use super::LazyIid;
use crate::automaton::{Example, StateId, Symbol, Word};
use crate::learn::{Chart, Guide, LearnEvent, Need, NodeId, Stop, shorten};

/// A suffix this short is not worth shortening.
const SHORT_SUFFIX: usize = 6;

/// How many steps on each side of a fault are kept as its motif.
const MOTIF_REACH: usize = 2;

/// A suffix that the hypothesis gets wrong, on its last step, after the word of `start`.
struct Surprise {
    start: StateId,
    suffix: Word,
}

/// Walks `suffix` after `node` for as long as the chart, from `state`, predicts it. Says after
/// how many steps the two part.
fn walk_until_surprised(
    chart: &Chart,
    (mut state, mut node): (StateId, NodeId),
    suffix: &[Symbol],
    need: Need,
    guide: &mut impl Guide,
) -> Result<Option<usize>, Stop> {
    guide.begin(need, node)?;
    let mut surprised = None;
    for (index, &symbol) in suffix.iter().enumerate() {
        let Some(target) = chart.target(state, symbol).filter(|_| !guide.tree().sight(node).over()) else { break };
        (state, node) = (target, guide.step(node, symbol)?);
        if chart.sight(state) != guide.tree().sight(node) {
            surprised = Some(index + 1);
            break;
        }
    }
    guide.finish(node);
    Ok(surprised)
}

impl LazyIid {
    /// Corrects the hypothesis until it predicts every step of the word of `end`.
    pub(super) fn agree_with(&mut self, end: NodeId, mut again: bool, guide: &mut impl Guide) -> Result<(), Stop> {
        let path: Vec<NodeId> = guide.tree().prefixes(end).collect();
        loop {
            self.identify_open(guide)?;
            let Some(wrong) = self.first_misprediction(&path, guide) else { return Ok(()) };
            if self.open.is_empty() {
                let word = guide.tree().word(wrong);
                guide.tell(|tree| {
                    let example = Example { word: word.clone(), accepted: tree.sight(wrong).accepted() };
                    let foreseen = self
                        .chart()
                        .trace(StateId::START, &word)
                        .pop()
                        .map(|state| self.chart().sight(state).accepted());
                    LearnEvent::Surprised { by_view: foreseen == Some(example.accepted), example, again }
                });
                self.correct(Surprise { start: StateId::START, suffix: word }, guide)?;
                again = true;
            }
        }
    }

    fn first_misprediction(&mut self, path: &[NodeId], guide: &mut impl Guide) -> Option<NodeId> {
        let mut state = StateId::START;
        for &node in path.iter().rev() {
            match self.follow(state, node, guide) {
                Some(next) => state = next,
                None => return Some(node),
            }
        }
        None
    }

    /// Reopens one transition, with a suffix in the tree that rules out its present target.
    fn correct(&mut self, surprise: Surprise, guide: &mut impl Guide) -> Result<(), Stop> {
        let Some(mut surprise) = self.locate(surprise, guide)? else { return Ok(()) };
        let Surprise { start, .. } = surprise;
        // The suffix will be walked again for every state that it finds.
        if let Some(node) = self.states.node(start).filter(|_| surprise.suffix.len() > SHORT_SUFFIX) {
            let chart = self.states.chart();
            let walk = |suffix: &[Symbol]| walk_until_surprised(chart, (start, node), suffix, Need::Shorten, guide);
            let suffix = shorten(chart, &mut self.routes, start, surprise.suffix, SHORT_SUFFIX, walk)?;
            let Some(located) = self.locate(Surprise { start, suffix }, guide)? else { return Ok(()) };
            surprise = located;
        }
        if let Some(node) = self.states.node(surprise.start) {
            let before = guide.tree().prefixes(node).take(MOTIF_REACH).map(|node| guide.tree().parent(node).1);
            let mut motif: Word = before.collect();
            motif.reverse();
            motif.extend(surprise.suffix.iter().take(1 + MOTIF_REACH));
            self.motifs.push(motif);
        }
        self.note_correction(surprise.start, surprise.suffix[0]);
        self.open_transition(surprise.start, surprise.suffix[0]);
        Ok(())
    }

    /// Narrows a surprise to one whose first step is at fault: the rest, after the word of that
    /// step's target, holds no surprise. `None` if a transition was reopened on the way instead.
    fn locate(
        &mut self,
        Surprise { start, mut suffix }: Surprise,
        guide: &mut impl Guide,
    ) -> Result<Option<Surprise>, Stop> {
        let states = self.chart().trace(start, &suffix);
        let (mut surprising, mut calm) = (0, suffix.len());
        // Faults tend to show soon, and late cuts are the cheap ones to walk, so search from the end.
        let mut stride = 1;
        while surprising + 1 < calm {
            let cut = calm.saturating_sub(stride).max(surprising.midpoint(calm));
            stride = (stride * 4).min(suffix.len());
            let node = self.pinned(states[cut], guide)?;
            let Some(node) = node.filter(|_| self.open.is_empty()) else { return Ok(None) };
            match walk_until_surprised(self.chart(), (states[cut], node), &suffix[cut..], Need::Locate, guide)? {
                Some(length) => {
                    suffix.truncate(cut + length);
                    (surprising, calm) = (cut, calm.min(suffix.len()));
                }
                None => calm = cut,
            }
        }
        Ok(Some(Surprise { start: states[surprising], suffix: suffix.split_off(surprising) }))
    }
}
