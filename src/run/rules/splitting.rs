//! Splits one rule into two that run side by side.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::merging::{Conflicts, Merger, minimised};
use super::survey::Budget;
use super::table::Table;

/// Up to this many events, every set of them is tried as a rule's own. With more, each alone is.
const FEW_EVENTS: usize = 7;
const MOST_STATES: usize = 256;

/// Two rules that tell apart whatever `rule` must, with no more states in all. A count stays whole, since "every 6th
/// step" says more than "every 2nd and every 3rd".
pub(super) fn split(rule: &Table, conflicts: &Conflicts, budget: &Budget) -> Option<[Table; 2]> {
    if rule.events.len() < 2 || !(4..=MOST_STATES).contains(&rule.len()) {
        return None;
    }
    let mut pairs = Vec::new();
    for first in factors(rule, budget).into_iter().take_while(|_| !budget.is_spent()) {
        let Some(left) = conflicts_left(rule, conflicts, &first, budget) else { continue };
        let rest = rule.restricted(|event| first.is_idle(event));
        let is_enough = together(rule, &rest).is_some_and(|groups| clashes(&groups, &left).next().is_none());
        let seconds = is_enough.then(|| rest.tidied()).into_iter().chain([minimised(rule, &left, budget)]);
        pairs.extend(seconds.map(|second| [first.tidied(), second]));
    }
    // "Both, in either order" is one rule.
    let is_latch = |part: &Table| part.len() == 2 && (0..part.events.len()).all(|event| part.next(1, event) == 1);
    let states = |pair: &[Table; 2]| pair[0].len() + pair[1].len();
    pairs.retain(|pair| states(pair) < rule.len() || (states(pair) == rule.len() && !pair.iter().all(is_latch)));
    pairs.into_iter().min_by_key(|pair| (states(pair), pair.iter().flat_map(Table::causes).count()))
}

/// Smaller rules over the same events: what some events do alone, and what is left when two states are merged.
fn factors(rule: &Table, budget: &Budget) -> IndexSet<Table, FxBuildHasher> {
    let (events, free) = (rule.events.len(), Conflicts::none(rule.len()));
    let sets: Vec<Vec<bool>> = if events <= FEW_EVENTS {
        (1..(1_usize << events) - 1).map(|set| (0..events).map(|event| set >> event & 1 == 1).collect()).collect()
    } else {
        let alone = |one, is_in| (0..events).map(|event| (event == one) == is_in).collect();
        (0..events).flat_map(|one| [alone(one, true), alone(one, false)]).collect()
    };
    let mut found = IndexSet::default();
    for is_kept in sets.iter().take_while(|_| !budget.is_spent()) {
        let mut merger = Merger::new(rule, &free, budget);
        (0..events).filter(|&event| !is_kept[event]).for_each(|event| _ = merger.silence(event));
        found.extend([rule.restricted(|event| is_kept[event]), merger.finish()]);
    }
    for state in (1..rule.len()).take_while(|_| !budget.is_spent()) {
        let mut merger = Merger::new(rule, &free, budget);
        merger.merge(vec![(0, state)]);
        found.insert(merger.finish());
    }
    found.retain(|factor: &Table| factor.len() >= 2 && factor.len() + 2 <= rule.len());
    found
}

/// For each state of `factor`, the states that `rule` can have beside it.
fn together(rule: &Table, factor: &Table) -> Option<Vec<Vec<usize>>> {
    let next =
        |&(state, beside): &(usize, usize), event: usize| Some((rule.rows[state][event]?, factor.next(beside, event)));
    let (_, pairs) = Table::explore(rule.events.clone(), (0, 0), 4 * rule.len(), next)?;
    let mut groups = vec![Vec::new(); factor.len()];
    pairs.into_iter().for_each(|(state, beside)| groups[beside].push(state));
    Some(groups)
}

fn clashes<'a>(groups: &'a [Vec<usize>], conflicts: &'a Conflicts) -> impl Iterator<Item = (usize, usize)> + 'a {
    let pairs =
        groups.iter().flat_map(|group| group.iter().flat_map(move |&one| group.iter().map(move |&other| (one, other))));
    pairs.filter(|&(one, other)| conflicts.has(one, other))
}

/// The conflicts that `factor` does not settle.
fn conflicts_left(rule: &Table, conflicts: &Conflicts, factor: &Table, budget: &Budget) -> Option<Conflicts> {
    budget.spend(rule.len() * (rule.events.len() + rule.len() / 8));
    let mut left = Conflicts::none(rule.len());
    clashes(&together(rule, factor)?, conflicts).for_each(|(one, other)| left.add(one, other));
    Some(left)
}
