//! Finds a word that is not in the tree, or that there is none.

use crate::automaton::{Symbol, Word};
use crate::learn::{NodeId, Oracle, Purpose, Stop};

/// Goes through the tree once, in the order in which it grew.
#[derive(Default)]
pub(super) struct Unwalked {
    node: usize,
    symbol: usize,
}

impl Unwalked {
    /// Walks one such word. `None` if every word has been walked, has ended or is cut off.
    pub fn walk(&mut self, symbols: usize, oracle: &mut Oracle) -> Result<Option<Word>, Stop> {
        oracle.intend(Purpose::Test)?;
        while let Some(node) =
            std::iter::once(NodeId::ROOT).filter(|_| self.node == 0).chain(oracle.tree().nodes_from(self.node)).next()
        {
            while self.symbol < symbols {
                let symbol = Symbol::new(self.symbol);
                self.symbol += 1;
                if oracle.tree().child(node, symbol).is_none()
                    && let Some(new) = oracle.step(node, symbol)?
                {
                    return Ok(Some(oracle.tree().word(new)));
                }
            }
            (self.node, self.symbol) = (self.node + 1, 0);
        }
        Ok(None)
    }
}
