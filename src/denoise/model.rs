//! A hypothesis in the map's terms, and what it makes of a real walk.

use super::ballots::Answer;
use super::map::{Map, Place, RESET, UNSEEN};
use super::walker::{BLOCKED_AFTER, Hop, Step, WITNESSES, Walker};
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, ObservationTree, Output, Routes};

pub(super) struct Model<'a> {
    pub hypothesis: &'a Hypothesis,
    pub start: Answer,
    /// For each transition.
    answers: Vec<Option<Answer>>,
}

/// A step of a walk that the hypothesis did not expect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surprise {
    /// The hops before it, and the real steps before it.
    pub hops: usize,
    pub steps: usize,
    pub action: Symbol,
    pub answer: Answer,
    /// Whether the walk may have been misread there, so that it is worth one more before it is shortened.
    pub is_shaky: bool,
}

/// A real walk without its noise.
#[derive(Default)]
pub(super) struct Reading {
    /// What was really done, for as long as the hypothesis can follow.
    pub script: Vec<Hop>,
    /// Those that noise explains as well, so that only repeating the walk can tell.
    pub doubtful: Vec<Surprise>,
    pub certain: Option<Surprise>,
}

pub(super) fn answer_of(map: &mut Map, tree: &ObservationTree, output: Output) -> Answer {
    Answer { place: map.place(tree.decode(output)), accepted: output.accepted() }
}

impl<'a> Model<'a> {
    pub fn new(hypothesis: &'a Hypothesis, tree: &ObservationTree, map: &mut Map) -> Self {
        let steps = hypothesis.states().flat_map(|from| hypothesis.symbols().map(move |on| hypothesis.step(from, on)));
        let answers = steps.map(|step| step.map(|step| answer_of(map, tree, step.output))).collect();
        Self { hypothesis, start: answer_of(map, tree, hypothesis.start()), answers }
    }

    pub fn expects(&self, state: StateId, action: Symbol) -> Option<Answer> {
        self.answers[self.hypothesis.slot(state, action)]
    }

    /// The state that a step leads to and what it shows there, or the same for the reset if there is no `state` yet.
    pub fn after(&self, state: Option<StateId>, action: Symbol) -> Option<(StateId, Answer)> {
        let Some(state) = state else { return Some((StateId::START, self.start)) };
        Some((self.hypothesis.target(state, action).unwrap_or(StateId::START), self.expects(state, action)?))
    }

    /// `word`, and then each other action that is as blocked as its last. A slip through a gate was one of them.
    pub fn with_other_walls(&self, word: &[Symbol]) -> Word {
        let states = self.hypothesis.trace(StateId::START, word);
        let is_wall =
            |action| matches!(states[..], [.., state, _] if self.hypothesis.target(state, action) == Some(state));
        let last = word.last().copied().filter(|&last| states.len() > word.len() && is_wall(last));
        let others =
            self.hypothesis.symbols().filter(|&other| last.is_some_and(|last| last != other) && is_wall(other));
        word.iter().copied().chain(others).collect()
    }

    /// What it expects of the reset and of each step of `word`, for as long as it expects anything.
    pub fn expected(&self, word: &[Symbol]) -> Vec<(Symbol, Answer)> {
        let steps = self.hypothesis.trace(StateId::START, word).into_iter().zip(word);
        let answers = steps.map_while(|(state, &action)| Some((action, self.expects(state, action)?)));
        [(RESET, self.start)].into_iter().chain(answers).collect()
    }

    pub fn script(&self, word: &[Symbol]) -> Vec<Hop> {
        self.expected(word).into_iter().map(|(action, answer)| Hop { action, place: answer.place }).collect()
    }

    /// The script of a shortest word to the state that `word` leads to.
    pub fn shortest_like(&self, word: &[Symbol]) -> Vec<Hop> {
        let (end, mut routes) = (self.hypothesis.trace(StateId::START, word).pop(), Routes::default());
        let state = routes.nearest(self.hypothesis, StateId::START, usize::MAX, |state, _| Some(state) == end);
        self.script(&state.map(|state| routes.route(state)).unwrap_or_default())
    }

    pub fn read(&self, walker: &Walker, walk: &[Step]) -> Reading {
        let (map, mut reading) = (&walker.map, Reading::default());
        let (mut state, mut blocked) = (StateId::START, Vec::new());
        for (steps, &step) in walk.iter().enumerate() {
            let (mut action, hops) = (step.action, reading.script.len());
            let from = reading.script.last().map(|hop| hop.place);
            let Some(mut expected) = from.map_or(Some(self.start), |_| self.expects(state, action)) else { break };
            let is_astray = walker.has_places && step.place != expected.place;
            if let Some(from) = from.filter(|_| is_astray && walker.slips()) {
                if step.place == UNSEEN {
                    break;
                } else if step.place == from {
                    blocked.push(action);
                    if blocked.iter().filter(|&&other| other == action).count() < BLOCKED_AFTER {
                        continue;
                    }
                } else {
                    action = self.slipped_to(map, (state, from), step);
                    let Some(instead) = self.expects(state, action) else { break };
                    expected = instead;
                }
            }
            blocked.clear();
            let surprise = |answer: Answer| {
                let is_inferred = walker.rates.wrong_view > 0.0 || Some(answer.place) == from || action != step.action;
                Surprise { hops, steps, action, answer, is_shaky: answer.place != expected.place && is_inferred }
            };
            let is_elsewhere = from.is_some() && step.place != expected.place && step.place != UNSEEN;
            if walker.has_places && is_elsewhere && !(map.is_end(step.place) && map.is_end(expected.place)) {
                let witnesses = walk[steps..].iter().take(1 + WITNESSES).filter(|step| step.seen == step.place).count();
                let has_ended = walk[steps..].iter().take(WITNESSES).any(|step| map.is_end(step.seen));
                let is_borne_out = walker.rates.wrong_view == 0.0 || has_ended || witnesses >= WITNESSES;
                reading.certain = is_borne_out.then(|| surprise(Answer { place: step.place, accepted: step.accepted }));
                break;
            }
            let answer = walker.answer(step, expected.place);
            if answer != expected {
                let is_certain = walker.has_places && walker.rates.wrong_verdict == 0.0 && step.seen == step.place;
                if is_certain {
                    reading.certain = Some(surprise(answer));
                    break;
                }
                reading.doubtful.push(surprise(answer));
            }
            reading.script.push(Hop { action, place: expected.place });
            let Some(next) = from.map_or(Some(state), |_| self.hypothesis.target(state, action)) else { break };
            state = next;
        }
        reading
    }

    /// The action that was most likely taken, at a step that did not lead where the hypothesis expected.
    fn slipped_to(&self, map: &Map, (state, from): (StateId, Place), step: Step) -> Symbol {
        let foreseen = |&other: &Symbol| self.expects(state, other).is_some_and(|answer| answer.place == step.place);
        let mapped = |&other: &Symbol| map.step(from, other).allows(step.place);
        // What is new is most likely a gate, which has looked like a wall.
        let is_shut = |&other: &Symbol| self.expects(state, other).is_some_and(|answer| answer.place == from);
        let actions = [step.action].into_iter().chain(map.symbols());
        let known = actions.clone().find(foreseen).or_else(|| actions.clone().find(mapped));
        known.or_else(|| actions.clone().find(is_shut)).unwrap_or(step.action)
    }
}

impl Walker<'_> {
    /// What `step` showed, if it is taken to have led to `place`.
    pub fn answer(&self, step: Step, place: Place) -> Answer {
        let is_own = !self.has_places || self.map.is_end(step.seen);
        Answer { place: if is_own { step.seen } else { place }, accepted: step.accepted }
    }
}

impl Reading {
    /// The word that ends with `surprise`.
    pub fn word(&self, surprise: Surprise) -> Word {
        self.script[..surprise.hops].iter().map(|hop| hop.action).chain([surprise.action]).skip(1).collect()
    }
}
