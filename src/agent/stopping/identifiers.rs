//! Harmonised state identifiers: a few words for each state, such that any two states have words
//! with a common prefix that tells them apart.

use rustc_hash::FxHashMap;

use super::minimal::{Label, Minimal};
use crate::automaton::{StateId, Symbol, Word};

/// Moore's refinement. For each state, its class by the words of up to 0, 1, 2.. symbols, until it is alone.
struct Classes(Vec<Vec<u32>>);

impl Classes {
    /// A state stays in the work no longer than its longest identifier is. `None` once that is more than `room` in all.
    fn of(result: &Minimal, mut room: usize) -> Option<Self> {
        let graph = result.graph();
        let mut classes = Self(vec![Vec::new(); graph.len()]);
        let (mut shared, mut used): (Vec<StateId>, u32) = (graph.states().collect(), 0);
        let mut signatures: Vec<u32> = Vec::new();
        for length in 0_usize.. {
            if shared.is_empty() {
                break;
            }
            room = room.checked_sub(shared.len())?;
            signatures.clear();
            for &state in &shared {
                let Some(shorter) = length.checked_sub(1) else {
                    signatures.push(result.state_label(state).unwrap_or_default());
                    continue;
                };
                signatures.push(classes.class(state, shorter));
                let steps = graph.alphabet().symbols().map(|symbol| classes.after(result, state, symbol, shorter));
                signatures.extend(steps.flat_map(<[u32; 2]>::from));
            }
            let (mut numbers, mut sizes) = (FxHashMap::default(), vec![0_u32; shared.len()]);
            for (&state, signature) in shared.iter().zip(signatures.chunks(signatures.len() / shared.len())) {
                let fresh = numbers.len() as u32;
                let number = *numbers.entry(signature).or_insert(fresh);
                sizes[number as usize] += 1;
                classes.0[state.index()].push(used + number);
            }
            shared.retain(|&state| sizes[(classes.class(state, length) - used) as usize] > 1);
            used += numbers.len() as u32;
        }
        Some(classes)
    }

    fn class(&self, state: StateId, length: usize) -> u32 {
        let history = &self.0[state.index()];
        history[length.min(history.len() - 1)]
    }

    fn after(&self, result: &Minimal, state: StateId, symbol: Symbol, length: usize) -> (Label, u32) {
        let (next, label) = result.step(state, symbol);
        (label, self.class(next, length))
    }

    /// A shortest word that tells two different states apart.
    fn separator(&self, result: &Minimal, mut pair: [StateId; 2]) -> Word {
        let graph = result.graph();
        let length = (0..graph.len()).take_while(|&at| self.class(pair[0], at) == self.class(pair[1], at)).count();
        let step = |left| {
            let after = |state, symbol| self.after(result, state, symbol, left);
            let symbol = graph.alphabet().symbols().find(|&symbol| after(pair[0], symbol) != after(pair[1], symbol))?;
            pair = pair.map(|state| graph.next(state, symbol));
            Some(symbol)
        };
        (0..length).rev().map_while(step).collect()
    }
}

/// A state, and where its newest word has led from it.
#[derive(Clone, Copy)]
struct Suspect {
    origin: StateId,
    at: StateId,
}

/// At least one word for each state, or `None` if they have more than about `room` symbols in all.
///
/// States that have answered alike so far are given the same next symbols. A word goes on for as long as
/// it can still tell some of them apart, since each new word costs a reset and the way back.
pub(super) fn identifiers(result: &Minimal, room: usize) -> Option<Vec<Vec<Word>>> {
    let graph = result.graph();
    let mut room = room.saturating_add(graph.len());
    let classes = Classes::of(result, room)?;
    let mut words = vec![vec![Word::new()]; graph.len()];
    let all =
        graph.states().map(|origin| (result.state_label(origin).unwrap_or_default(), Suspect { origin, at: origin }));
    // Each block has what is left of the separator that it is following, last symbol first.
    let mut blocks: Vec<(Vec<Suspect>, Word)> = alike(all.collect()).into_iter().map(|it| (it, Word::new())).collect();
    while let Some((mut block, mut plan)) = blocks.pop() {
        let first = block[0].at;
        match block.iter().find(|other| other.at != first) {
            Some(other) if plan.is_empty() => plan.extend(classes.separator(result, [first, other.at]).iter().rev()),
            Some(_) => {}
            None => {
                for suspect in &mut block {
                    suspect.at = suspect.origin;
                    words[suspect.origin.index()].push(Word::new());
                }
                blocks.push((block, Word::new()));
                continue;
            }
        }
        let symbol = plan.pop()?;
        room = room.checked_sub(block.len())?;
        let mut answers = Vec::with_capacity(block.len());
        for Suspect { origin, at } in block {
            words[origin.index()].last_mut()?.push(symbol);
            let (at, label) = result.step(at, symbol);
            answers.push((label, Suspect { origin, at }));
        }
        // The plan is for the pair that the first suspect is one of.
        let leader = answers[0].1.origin;
        for block in alike(answers) {
            let plan = if block[0].origin == leader { std::mem::take(&mut plan) } else { Word::new() };
            blocks.push((block, plan));
        }
    }
    Some(words)
}

/// The groups of two or more that gave one answer, each in its old order.
fn alike(mut answers: Vec<(Label, Suspect)>) -> Vec<Vec<Suspect>> {
    answers.sort_by_key(|&(label, _)| label);
    let groups = answers.chunk_by(|left, right| left.0 == right.0).filter(|group| group.len() > 1);
    groups.map(|group| group.iter().map(|&(_, suspect)| suspect).collect()).collect()
}
