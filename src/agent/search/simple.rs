//! Searches by what is simple. A rare word is seldom a long or an arbitrary one.

use std::collections::VecDeque;

use rand::seq::{IndexedRandom, SliceRandom};

use super::Search;
use crate::agent::episode::{Episode, Navigator};
use crate::agent::legs::Avoid;
use crate::agent::survey::Survey;
use crate::automaton::{StableFloat, Symbol, Word, random_word};
use crate::learn::{Hypothesis, NodeId, Stop};

/// A share that starts small and grows to 1 as the other searches go on finding nothing.
fn in_the_end(episode: &Episode) -> f64 {
    const HALFWAY: f64 = 10_000.0;
    let quiet = episode.quiet_steps() as f64;
    0.02 + quiet / (quiet + HALFWAY.max(8.0 * episode.hypothesis().transitions() as f64))
}

/// Whether the hypothesis is a few words and a dead state, for all that it knows.
fn is_sparse(episode: &Episode) -> bool {
    let survey = episode.survey();
    survey.has_given_up() || !survey.has_two_verdicts()
}

/// Walks every word, shortest first. It alone is sure to find any error in the end.
#[derive(Default)]
pub(super) struct ShortWords {
    /// Words whose extensions may not all be known, shortest first, and the next action to try after the first.
    queue: VecDeque<NodeId>,
    next: usize,
    has_begun: bool,
}

impl Search for ShortWords {
    fn share(&self, episode: &Episode) -> f64 {
        in_the_end(episode) * if is_sparse(episode) || episode.survey().views() > 1 { 1.0 } else { 0.1 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (tree, actions) = (episode.oracle().tree(), episode.hypothesis().alphabet().len());
        self.queue.extend((!std::mem::replace(&mut self.has_begun, true)).then_some(NodeId::ROOT));
        while let Some(&node) = self.queue.front() {
            if self.next < actions && !tree.output(node).over() {
                let symbol = Symbol::new(self.next);
                self.next += 1;
                if tree.child(node, symbol).is_none() {
                    let word = [tree.word(node), vec![symbol]].concat();
                    return episode.walk(&word);
                }
            } else {
                self.queue.pop_front();
                self.queue.extend((0..actions).filter_map(|index| tree.child(node, Symbol::new(index))));
                self.next = 0;
            }
        }
        Ok(())
    }
}

/// Looks for a second way to succeed, in words made mostly of the actions that no accepted word uses.
///
/// A *recipe* is so many of the unused actions, once each, and so many others, in any order. The next word
/// comes from the recipe whose untried words are the likeliest: those that leave out few and add few.
#[derive(Default)]
pub(super) struct Spellings {
    unused: Word,
    recipes: Vec<Recipe>,
    revision: u64,
}

struct Recipe {
    unused: usize,
    others: usize,
    words: f64,
    /// The logarithm of the chance of each of its words, less the share of them that have been drawn.
    promise: f64,
}

impl Spellings {
    fn plan(&mut self, hypothesis: &Hypothesis, survey: &Survey) {
        const MOST_UNUSED: usize = 10;
        const MOST_OTHERS: usize = 5;
        let helps = |from, symbol| {
            hypothesis
                .step(from, symbol)
                .is_some_and(|step| step.output.accepted() || (step.target != from && survey.is_hopeful(step.target)))
        };
        let unused: Word =
            hypothesis.symbols().filter(|&symbol| !survey.states().iter().any(|&from| helps(from, symbol))).collect();
        if unused == self.unused && !self.recipes.is_empty() {
            return;
        }
        let (all, actions) = (unused.len(), hypothesis.alphabet().len() as f64);
        let recipe = |(unused, others): (usize, usize)| {
            let orders: f64 = (0..unused).map(|taken| (all - taken) as f64).product();
            let words =
                orders * (1..=others).map(|added| actions * (unused + added) as f64 / added as f64).product::<f64>();
            Recipe {
                unused,
                others,
                words,
                promise: -words.stable_ln() - 0.7 * ((all - unused).min(4) + others) as f64,
            }
        };
        let sizes = (0..=all.min(MOST_UNUSED)).flat_map(|unused| (0..=MOST_OTHERS).map(move |others| (unused, others)));
        // A word with none of them is no likelier than any other, and is left to the search of short words.
        (self.recipes, self.unused) = (sizes.filter(|&(unused, _)| unused > 0).map(recipe).collect(), unused);
    }
}

impl Search for Spellings {
    fn share(&self, episode: &Episode) -> f64 {
        let has_nothing_to_do = self.revision == episode.hypothesis().revision() && self.recipes.is_empty();
        if is_sparse(episode) && !has_nothing_to_do { in_the_end(episode) } else { 0.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let (hypothesis, Navigator { survey, rng, .. }) = episode.parts();
        if std::mem::replace(&mut self.revision, hypothesis.revision()) != hypothesis.revision() {
            self.plan(hypothesis, survey);
        }
        let Some(recipe) = self.recipes.iter_mut().max_by(|left, right| left.promise.total_cmp(&right.promise)) else {
            return Ok(());
        };
        recipe.promise -= 0.7 / recipe.words;
        let mut word: Word = self.unused.sample(rng, recipe.unused).copied().collect();
        word.extend(random_word(hypothesis.alphabet(), recipe.others, rng));
        word.shuffle(rng);
        if episode.chance(1, 6) {
            episode.jump(Avoid::Hopeless)?;
        }
        episode.walk(&word)?;
        if episode.chance(1, 8) { episode.finish_as_any() } else { Ok(()) }
    }
}

/// Repeats a step that gives up once, twice and so on, and checks after each: for counters.
#[derive(Default)]
pub(super) struct Powers {
    /// For each step into the dead state, how often its action was last repeated.
    counts: Vec<u32>,
}

impl Search for Powers {
    fn share(&self, episode: &Episode) -> f64 {
        if episode.survey().has_given_up() { in_the_end(episode) } else { 0.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let Some((route, left)) = episode.navigator.survey.route_to_give_up(&mut episode.navigator.rng) else {
            return Ok(());
        };
        // Early steps are chosen more often: the shorter of two.
        let other = episode.navigator.survey.route_to_give_up(&mut episode.navigator.rng);
        let (route, left) = other.filter(|other| other.0.len() < route.len()).unwrap_or((route, left));
        let Some(&symbol) = route.last() else { return Ok(()) };
        let slot = episode.hypothesis().slot(left, symbol);
        self.counts.resize(self.counts.len().max(slot + 1), 0);
        self.counts[slot] += 1;
        episode.walk(&route)?;
        episode.walk(&vec![symbol; self.counts[slot] as usize])?;
        episode.finish_as(left).map(drop)
    }
}
