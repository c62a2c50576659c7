//! A scheme as a [`Learner`]. It only observes, and asks nothing.

use super::episodes::EpisodeTree;
use super::tree::PrefixTree;
use super::{MergeError, Moment, Scheme, Step};
use crate::automaton::{Alphabet, Dfa, Example};
use crate::learn::{Hypothesis, LearnEvent, Learner, Oracle, Stop};
use crate::sample::Sample;

/// A watcher hears of this many events in each fold, and then of one in `THINNED`.
const TOLD_IN_FULL: usize = 600;
const THINNED: usize = 31;

pub struct Merger {
    scheme: Scheme,
    dfa: Dfa,
    hypothesis: Hypothesis,
    sample: Sample,
    /// Present if it learns from episodes.
    episodes: Option<EpisodeTree>,
}

impl Merger {
    /// Learns from the examples' own labels, and folds afresh each time that it gets some.
    pub fn new(alphabet: Alphabet, scheme: Scheme) -> Self {
        let dfa = Dfa::rejecting(alphabet.clone());
        Self { scheme, hypothesis: Hypothesis::of_language(&dfa), dfa, sample: Sample::new(alphabet), episodes: None }
    }

    /// Takes each example as an episode, and learns from all that was observed along it. It
    /// folds again only when it has been proved wrong and has seen a good share more, or is given
    /// no examples, which says that there may be no more.
    pub fn observing(alphabet: Alphabet, scheme: Scheme) -> Self {
        Self { episodes: Some(EpisodeTree::new(alphabet.clone())), ..Self::new(alphabet, scheme) }
    }
}

/// `None` if it was abandoned for needing more than `most_reds`.
fn fold(scheme: &Scheme, tree: PrefixTree, most_reds: usize, oracle: &mut Oracle) -> Result<Option<Dfa>, Stop> {
    let (mut events, mut abandoned) = (0, false);
    let folded = scheme.fold(tree, &mut |moment| {
        events += 1;
        if moment.counts().red as usize > most_reds {
            oracle.note(|_| LearnEvent::Merge(Moment { step: &Step::Abandoned, ..*moment }.event()))?;
            abandoned = true;
            return Err(Stop);
        }
        if events <= TOLD_IN_FULL || events % THINNED == 0 || matches!(moment.step, Step::Finished { .. }) {
            oracle.note(|_| LearnEvent::Merge(moment.event()))?;
        }
        Ok(())
    });
    if abandoned { Ok(None) } else { folded.map(Some).map_err(|_: MergeError| Stop) }
}

impl Learner for Merger {
    /// Also stops if the examples contradict each other or outgrow the limits.
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        let folded = if let Some(episodes) = &mut self.episodes {
            examples.iter().for_each(|example| episodes.record(&example.word, oracle.tree(), &self.dfa));
            let Some(tree) = episodes.tree_if_due(!examples.is_empty()) else { return Ok(()) };
            let folded = fold(&self.scheme, tree, episodes.most_reds(), oracle)?;
            episodes.note_fold(folded.is_some());
            folded
        } else if examples.is_empty() {
            None
        } else {
            examples.iter().for_each(|example| self.sample.push(&example.word, Some(example.accepted)));
            fold(&self.scheme, PrefixTree::of(&self.sample).map_err(|_| Stop)?, usize::MAX, oracle)?
        };
        if let Some(dfa) = folded {
            self.hypothesis.replace(Hypothesis::of_language(&dfa));
            self.dfa = dfa;
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Hypothesis {
        &self.hypothesis
    }

    fn asks(&self) -> bool {
        false
    }
}
