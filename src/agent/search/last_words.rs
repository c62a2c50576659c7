//! Tries every action after a step that seems to end a protocol, but gives a reply that few such steps give.
//! The session may last a little longer than it seems to.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Search;
use crate::agent::episode::Episode;
use crate::automaton::{StateId, Symbol};
use crate::learn::{Output, Stop};

/// A reply that more steps into an end give is an ordinary one.
const MOST_ALIKE: usize = 3;

#[derive(Default)]
pub(super) struct LastWords {
    /// Each is a state and two actions. The next to try comes last.
    left: Vec<(StateId, Symbol, Symbol)>,
    tried: FxHashSet<(StateId, Symbol, Symbol)>,
    revision: Option<u64>,
}

impl LastWords {
    fn plan(&mut self, episode: &Episode) {
        let (hypothesis, survey) = (episode.hypothesis(), episode.survey());
        let live = survey.states().iter().copied().filter(|&state| !survey.is_an_end(state));
        let steps = live.flat_map(|from| hypothesis.symbols().map(move |symbol| (from, symbol)));
        let endings = steps.filter_map(|(from, symbol)| {
            let step = hypothesis.step(from, symbol)?;
            (!step.output.over() && survey.is_an_end(step.target)).then_some((from, symbol, step.output))
        });
        let (endings, mut alike) = (Vec::from_iter(endings), FxHashMap::<Output, usize>::default());
        endings.iter().for_each(|&(.., output)| *alike.entry(output).or_default() += 1);
        let odd = endings.into_iter().rev().filter(|(.., output)| alike[output] <= MOST_ALIKE);
        let words = odd.flat_map(|(from, symbol, _)| hypothesis.symbols().map(move |next| (from, symbol, next)));
        self.left = words.filter(|word| !self.tried.contains(word)).collect();
    }
}

impl Search for LastWords {
    fn share(&self, episode: &Episode) -> f64 {
        (!self.left.is_empty() || self.revision != Some(episode.hypothesis().revision())).into()
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let revision = Some(episode.hypothesis().revision());
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.plan(episode);
        }
        let Some(word @ (from, symbol, next)) = self.left.pop() else { return Ok(()) };
        self.tried.insert(word);
        let route = [episode.survey().route_to(from), vec![symbol, next]].concat();
        episode.walk(&route)
    }
}
