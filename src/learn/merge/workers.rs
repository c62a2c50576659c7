//! Spreads trials over the cores. A trial writes to its machine, so each thread has a copy.

use std::sync::{Mutex, PoisonError};

use super::machine::Machine;
use super::tree::{Cell, CellId};

/// Cells to visit alone before it is worth waking other threads.
const SOLO_WORK: usize = 20_000;
/// Bytes for all the copies together.
const COPY_BUDGET: usize = 128 << 20;

pub(super) struct Workers {
    pub machine: Machine,
    copies: Vec<Machine>,
    /// Changes that the copies have yet to make.
    news: Vec<(CellId, Cell)>,
}

impl Workers {
    pub fn new(machine: Machine) -> Self {
        Self { machine, copies: Vec::new(), news: Vec::new() }
    }

    pub fn work(&self) -> usize {
        self.machine.work + self.copies.iter().map(|copy| copy.work).sum::<usize>()
    }

    /// Keeps the changes made to `machine`, and lists the cells that they touched.
    pub fn keep_changes(&mut self) -> Vec<CellId> {
        let changed = self.machine.keep_changes();
        if !self.copies.is_empty() {
            self.news.extend(changed.iter().map(|&id| (id, self.machine.tree.cell(id))));
        }
        changed
    }

    /// Starts `job` on the items in turn. It must leave the machine as it found it.
    pub fn for_each<T>(&mut self, mut items: impl Iterator<Item = T> + Send, job: impl Fn(&mut Machine, T) + Sync) {
        let enough = self.machine.work + SOLO_WORK;
        while self.machine.work < enough {
            let Some(item) = items.next() else { return };
            job(&mut self.machine, item);
        }
        let affordable = COPY_BUDGET / size_of_val(self.machine.tree.cells.as_slice());
        let helpers = affordable.min(rayon::current_num_threads() - 1);
        self.copies.resize_with(helpers, || Machine::new(self.machine.tree.clone()));
        let Some(first) = items.next() else { return };
        let items = Mutex::new(items);
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work_off = |machine: &mut Machine| std::iter::from_fn(next).for_each(|item| job(machine, item));
        rayon::in_place_scope(|scope| {
            for copy in &mut self.copies {
                scope.spawn(|_| {
                    self.news.iter().for_each(|&(id, cell)| copy.tree.cells[id as usize] = cell);
                    work_off(copy);
                });
            }
            job(&mut self.machine, first);
            work_off(&mut self.machine);
        });
        self.news.clear();
    }
}
