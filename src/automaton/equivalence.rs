//! Language equivalence, with a witness.

use super::{Acceptor, Alphabet, StateId, Symbol, Word};

/// Union-find over the states of both automata, interleaved.
#[derive(Default)]
struct Classes(Vec<u32>);

impl Classes {
    #[inline]
    fn find(&mut self, mut item: u32) -> u32 {
        if item as usize >= self.0.len() {
            self.0.extend(self.0.len() as u32..=item);
        }
        while self.0[item as usize] != item {
            let grandparent = self.0[self.0[item as usize] as usize];
            self.0[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    /// Whether the two were apart until now.
    #[inline]
    fn join(&mut self, left: StateId, right: StateId) -> bool {
        let (left, right) = (self.find(2 * left.0), self.find(2 * right.0 + 1));
        self.0[right as usize] = left;
        left != right
    }
}

/// A shortest word that one accepts and the other rejects, or `None` if their languages are equal.
/// Both must have one alphabet ([`Dfa::widen`](super::Dfa::widen)).
pub fn shortest_difference(left: &(impl Acceptor + ?Sized), right: &(impl Acceptor + ?Sized)) -> Option<Word> {
    debug_assert_eq!(left.alphabet().len(), right.alphabet().len());
    if left.is_accepting(StateId::START) != right.is_accepting(StateId::START) {
        return Some(Word::new());
    }
    first_difference(left.alphabet(), |p, q, symbol| {
        let (p, q) = (left.next(p, symbol), right.next(q, symbol));
        (left.is_accepting(p) == right.is_accepting(q)).then_some((p, q))
    })
}

/// A shortest word on whose last step two automata differ, which `step` says by `None`. Hopcroft
/// and Karp's method makes it near linear in the states.
pub(crate) fn first_difference(
    alphabet: &Alphabet,
    mut step: impl FnMut(StateId, StateId, Symbol) -> Option<(StateId, StateId)>,
) -> Option<Word> {
    struct Pair {
        states: (StateId, StateId),
        parent: u32,
        symbol: Symbol,
    }
    let mut classes = Classes::default();
    classes.join(StateId::START, StateId::START);
    let mut pairs = vec![Pair { states: Default::default(), parent: 0, symbol: Symbol::default() }];
    let mut at = 0;
    while let Some(&Pair { states: (p, q), .. }) = pairs.get(at) {
        for symbol in alphabet.symbols() {
            let Some(states) = step(p, q, symbol) else {
                let path = std::iter::successors(Some(at), |&index| Some(pairs[index].parent as usize));
                let mut word: Word = path.take_while(|&index| index != 0).map(|index| pairs[index].symbol).collect();
                word.reverse();
                word.push(symbol);
                return Some(word);
            };
            if classes.join(states.0, states.1) {
                pairs.push(Pair { states, parent: at as u32, symbol });
            }
        }
        at += 1;
    }
    None
}
