//! Finds the few rows that cost many states.
//!
//! A wrong label makes a chain of copies of true states, which ends in the wrong verdict. The way into that chain could
//! as well lead to a true state, and of all the rows that take it only the wrong one objects.

use super::mislabelled::{Mislabelled, relearn};
use crate::automaton::{Dfa, StateId, Symbol};
use crate::sample::Sample;

/// Rows are suspects if no more than so many object to a change that at least so many others agree to.
const MOST_OBJECTORS: usize = 2;
const LEAST_ASSENT: usize = 16;

/// The symbols that a look for suspects may read: this many, and one for every two that the sample has.
const READS: usize = 300_000;
/// The transitions that it looks at are the least used, with this many uses in all, and one for so many symbols more.
const USES: (usize, usize) = (30_000, 16);

/// An automaton that is this large, with fewer rows a state than this, has only memorised them, and any row costs states.
const LARGE: usize = 64;
const ROWS_A_STATE: usize = 25;

/// With more symbols than this, learning again takes long, and is tried only if the change itself saves a state.
const SMALL_SAMPLE: usize = 100_000;

/// One chain can hide another, so it looks this often.
const LOOKS: usize = 4;

/// The rows that are pointed out are at most one in this many of either label.
const ROWS_A_SUSPECT: usize = 5;
/// And they cost at least this many states each.
const STATES_A_ROW: usize = 2;

/// A few rows without which the sample has a much smaller automaton than `learned`, which agrees with them all.
pub fn costly_rows(sample: &Sample, learned: &Dfa) -> Option<Mislabelled> {
    if learned.len() > LARGE.max(sample.labelled() / ROWS_A_STATE) {
        return None;
    }
    let mut best = Mislabelled::agreeing(learned);
    for _ in 0..LOOKS {
        let mut suspects = lone_objectors(sample, &best);
        if suspects.is_empty() {
            break;
        }
        suspects.extend(&best.rows);
        suspects.sort_unstable();
        let is_kept = |row| suspects.binary_search(&row).is_err();
        let found = relearn(sample, is_kept, Default::default(), learned.len());
        let found = found.filter(|(dfa, _)| dfa.len() + STATES_A_ROW <= best.dfa.len());
        let Some(found) = found.map(|found| Mislabelled::polished(sample, found)) else { break };
        if found.description >= best.description {
            break;
        }
        best = found;
    }
    let is_few = |label| {
        let suspects = best.rows.iter().filter(|&&row| sample.row(row).label == Some(label)).count();
        suspects * ROWS_A_SUSPECT <= sample.rows().filter(|row| row.label == Some(label)).count()
    };
    let is_costly = learned.len() >= best.dfa.len() + STATES_A_ROW * best.rows.len();
    (!best.rows.is_empty() && is_costly && is_few(true) && is_few(false)).then_some(best)
}

/// The rows that are nearly alone in keeping a transition from leading elsewhere.
fn lone_objectors(sample: &Sample, Mislabelled { dfa, rows: given_up, .. }: &Mislabelled) -> Vec<usize> {
    let width = dfa.alphabet().len();
    let mut table: Vec<StateId> = dfa.states().flat_map(|state| dfa.row(state)).copied().collect();
    let rows = || {
        let is_trusted = |index: &usize| sample.row(*index).label.is_some() && given_up.binary_search(index).is_err();
        (0..sample.len()).filter(is_trusted)
    };
    let mut uses = vec![0; table.len()];
    rows().for_each(|row| _ = follow(&table, width, sample.row(row).word, |slot| uses[slot] += 1));
    let symbols: usize = uses.iter().sum();
    let mut slots: Vec<usize> = (0..table.len()).filter(|&slot| uses[slot] > LEAST_ASSENT).collect();
    slots.sort_by_key(|&slot| uses[slot]);
    let mut uses_left = USES.0 + symbols / USES.1;
    slots.retain(|&slot| uses_left.checked_sub(uses[slot]).map(|left| uses_left = left).is_some());
    let mut takers: Vec<Option<Vec<usize>>> = vec![None; table.len()];
    slots.iter().for_each(|&slot| takers[slot] = Some(Vec::new()));
    for row in rows().take_while(|_| !slots.is_empty()) {
        follow(&table, width, sample.row(row).word, |slot| {
            takers[slot].iter_mut().filter(|rows| rows.last() != Some(&row)).for_each(|rows| rows.push(row));
        });
    }
    let (mut suspects, mut reads) = (Vec::new(), 0);
    for slot in slots {
        let (own, takers) = (table[slot], takers[slot].take().unwrap_or_default());
        let mut fewest: Option<(StateId, Vec<usize>)> = None;
        for target in dfa.states().filter(|&target| target != own) {
            table[slot] = target;
            let objects = |&index: &usize| {
                let row = sample.row(index);
                reads += row.word.len();
                row.label != Some(dfa.is_accepting(follow(&table, width, row.word, |_| ())))
            };
            let bar = fewest.as_ref().map_or(MOST_OBJECTORS + 1, |(_, objectors)| objectors.len());
            let objectors: Vec<usize> = takers.iter().copied().filter(objects).take(bar).collect();
            if (1..bar).contains(&objectors.len()) && takers.len() >= objectors.len() * LEAST_ASSENT {
                fewest = Some((target, objectors));
            }
        }
        if let Some((target, objectors)) = fewest {
            table[slot] = target;
            if symbols <= SMALL_SAMPLE || is_smaller(dfa, &table) {
                suspects.extend(objectors);
            }
        }
        table[slot] = own;
        if reads > READS + symbols / 2 {
            break;
        }
    }
    suspects
}

/// Whether `dfa` has fewer states with the transitions of `table`.
fn is_smaller(dfa: &Dfa, table: &[StateId]) -> bool {
    let accepting = dfa.states().map(|state| dfa.is_accepting(state)).collect();
    Dfa::new(dfa.alphabet().clone(), table.to_vec(), accepting).minimise().len() < dfa.len()
}

/// The state that `word` ends in. `on_step` hears of each transition's place in the table.
#[inline]
fn follow(table: &[StateId], width: usize, word: &[Symbol], mut on_step: impl FnMut(usize)) -> StateId {
    word.iter().fold(StateId::START, |state, symbol| {
        let slot = state.index() * width + symbol.index();
        on_step(slot);
        table[slot]
    })
}
