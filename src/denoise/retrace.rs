//! What a walk really did. The views say which move each slip was, so a walk that slipped is a true observation of
//! another word.

use super::ballot::Answer;
use super::map::{OUTSIDE, Place, UNSEEN};
use super::walker::{BLOCKED_AFTER, Hop, Step, Walker};
use crate::automaton::{Symbol, Word};

/// One step of the word that was really walked. The first is the reset.
#[derive(Clone, Copy)]
pub(super) struct Deed {
    pub hop: Hop,
    /// Its number in the walk.
    pub step: usize,
    /// What it showed, unless its view or its action is a guess.
    pub answer: Option<Answer>,
}

pub(super) fn word_of(deeds: &[Deed]) -> Word {
    deeds.iter().skip(1).map(|deed| deed.hop.action).collect()
}

impl Walker<'_> {
    /// A wrong view can hide a slip.
    pub fn may_miss_slips(&self) -> bool {
        self.slips() && self.rates.wrong_view > 0.0
    }

    pub fn retrace(&self, walk: &[Step]) -> Vec<Deed> {
        let (mut deeds, mut from) = (Vec::new(), OUTSIDE);
        for (index, &step) in walk.iter().enumerate() {
            let action = match step.place {
                _ if index == 0 || !self.has_places || !self.slips() => Some(step.action),
                UNSEEN => break,
                _ => self.action_taken(from, walk, index),
            };
            let Some(action) = action else { continue };
            let is_sure = step.seen == step.place && self.map.step(from, action).allows(step.place);
            let answer = is_sure.then(|| Answer::seen_at(step));
            deeds.push(Deed { hop: Hop { action, place: step.place }, step: index, answer });
            from = step.place;
        }
        deeds
    }

    /// Whether the step stayed because its action is blocked, and not by slipping into a wall.
    fn was_blocked(&self, from: Place, walk: &[Step], index: usize) -> bool {
        let action = walk[index].action;
        let tries = walk[index..].iter().take_while(|step| step.place == from).filter(|step| step.action == action);
        let tries = tries.take(BLOCKED_AFTER).count();
        match self.map.minds_actions && self.map.step(from, action).is_probe {
            // Each try may end differently, and exact walks will tell.
            true if self.must_be_exact(index) => tries > 0,
            // The first try may have slipped at the one moment that the way was open.
            true => tries == BLOCKED_AFTER && index > 1 && walk[index - 2].place == from,
            false => tries == BLOCKED_AFTER,
        }
    }

    /// The action of a step, or `None` if it did nothing. In doubt it is one that always leads there, which may waste
    /// the step but says nothing false.
    fn action_taken(&self, from: Place, walk: &[Step], index: usize) -> Option<Symbol> {
        let (map, Step { action, place, .. }) = (&self.map, walk[index]);
        if self.was_blocked(from, walk, index) {
            return Some(action);
        }
        let actions = || [action].into_iter().chain(map.symbols());
        let always = actions().find(|&other| map.leader(from, other) == Some(place) && !map.step(from, other).is_probe);
        // What is new is most likely a gate, which has looked like a wall.
        let is_shut = |&other: &Symbol| map.leader(from, other).is_some_and(|to| to == from || map.is_end(to));
        let is_tried = map.step(from, action).votes.total() > 1;
        let gate =
            || actions().filter(|other| is_tried && is_shut(other)).find(|&other| map.is_move(other)).unwrap_or(action);
        // A gate that has stopped one try is no news, unless the try itself may count.
        let sometimes = || map.likeliest_action(from, place).filter(|_| place != from || map.minds_actions);
        always.or_else(sometimes).or_else(|| (place != from).then(gate))
    }
}
