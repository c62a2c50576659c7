//! Mends what a greedy fold has got wrong, by moving one transition or the start, or dropping one state at a time.

use crate::automaton::{Dfa, StateId};
use crate::sample::{Row, Sample};

/// The symbols that it may read for each in the sample. A large automaton is left as it is when they run out.
const READS_A_SYMBOL: usize = 1_500;

/// `dfa` with fewer wrong rows, or with fewer states at no more than `rows_a_state` wrong rows for each.
pub(super) fn polish(mut dfa: Dfa, sample: &Sample, rows_a_state: usize) -> Dfa {
    let rows: Vec<Row> = sample.rows().filter(|row| row.label.is_some()).collect();
    let mut reads_left = READS_A_SYMBOL * rows.iter().map(|row| row.word.len() + 1).sum::<usize>();
    loop {
        let mut draft = Polisher::new(&dfa, &rows, reads_left);
        let mut has_changed = false;
        for slot in 0..draft.table.len() {
            has_changed |= draft.retarget(&[slot], 0);
        }
        for state in dfa.states().skip(1).rev() {
            let ways_in: Vec<usize> = (0..draft.table.len()).filter(|&slot| draft.table[slot] == state).collect();
            has_changed |= draft.reads_left > 0 && draft.retarget(&ways_in, rows_a_state + 1);
        }
        (dfa, reads_left) = (draft.to_dfa().minimise(), draft.reads_left);
        if !has_changed || reads_left == 0 {
            return dfa;
        }
    }
}

struct Polisher<'a> {
    dfa: &'a Dfa,
    rows: &'a [Row<'a>],
    /// Each transition's target, and last the start.
    table: Vec<StateId>,
    /// For each transition, the rows that take it, or once did.
    takers: Vec<Vec<u32>>,
    is_wrong: Vec<bool>,
    reads_left: usize,
}

impl<'a> Polisher<'a> {
    fn new(dfa: &'a Dfa, rows: &'a [Row<'a>], reads_left: usize) -> Self {
        let table: Vec<StateId> =
            dfa.states().flat_map(|state| dfa.row(state)).copied().chain([StateId::START]).collect();
        let (takers, is_wrong) = (vec![Vec::new(); table.len()], vec![false; rows.len()]);
        let mut polisher = Self { dfa, rows, table, takers, is_wrong, reads_left };
        (0..rows.len() as u32).for_each(|row| polisher.enter(row));
        polisher
    }

    /// The start changes places with state 0.
    fn to_dfa(&self) -> Dfa {
        let (start, width) = (self.table[self.table.len() - 1], self.dfa.alphabet().len());
        let swapped = |state| match state {
            StateId::START => start,
            _ if state == start => StateId::START,
            _ => state,
        };
        let states = || self.dfa.states().map(swapped);
        let table = states().flat_map(|state| &self.table[state.index() * width..][..width]).copied().map(swapped);
        let accepting = states().map(|state| self.dfa.is_accepting(state));
        Dfa::new(self.dfa.alphabet().clone(), table.collect(), accepting.collect())
    }

    /// Whether the row is wrong.
    fn read(&mut self, row: u32, mut on_step: impl FnMut(&mut Self, usize)) -> bool {
        let (Row { word, label }, start) = (self.rows[row as usize], self.table.len() - 1);
        on_step(self, start);
        let mut state = self.table[start];
        self.reads_left = self.reads_left.saturating_sub(word.len() + 1);
        for symbol in word {
            let slot = state.index() * self.dfa.alphabet().len() + symbol.index();
            on_step(self, slot);
            state = self.table[slot];
        }
        label != Some(self.dfa.is_accepting(state))
    }

    fn enter(&mut self, row: u32) {
        self.is_wrong[row as usize] = self.read(row, |this, slot| {
            if this.takers[slot].last() != Some(&row) {
                this.takers[slot].push(row);
            }
        });
    }

    /// Points `slots`, which have one target, at the best other state, if that adds fewer than `slack` wrong rows.
    fn retarget(&mut self, slots: &[usize], slack: usize) -> bool {
        let Some(old) = slots.first().map(|&slot| self.table[slot]) else { return false };
        let mut rows: Vec<u32> = slots.iter().flat_map(|&slot| &self.takers[slot]).copied().collect();
        rows.sort_unstable();
        rows.dedup();
        let (mut bar, mut best) = (rows.iter().filter(|&&row| self.is_wrong[row as usize]).count() + slack, old);
        for target in self.dfa.states().filter(|&target| target != old) {
            if bar == 0 || self.reads_left == 0 {
                break;
            }
            slots.iter().for_each(|&slot| self.table[slot] = target);
            let wrong = rows.iter().filter(|&&row| self.read(row, |_, _| ())).take(bar).count();
            if wrong < bar {
                (bar, best) = (wrong, target);
            }
        }
        slots.iter().for_each(|&slot| self.table[slot] = best);
        if best != old {
            rows.into_iter().for_each(|row| self.enter(row));
        }
        best != old
    }
}
