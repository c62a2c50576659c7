//! A hypothesis in the map's terms, and what it makes of a real walk.

use super::ballot::Answer;
use super::map::{Map, OUTSIDE, Place, RESET, UNSEEN};
use super::retrace::Deed;
use super::walker::{Hop, Step, WITNESSES, Walker};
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
    /// The deeds before it.
    pub deeds: usize,
    pub answer: Answer,
    /// Whether the walk may have been misread there, so that it is worth one more before it is shortened.
    pub is_shaky: bool,
    /// It is about a step that has so far had one outcome, and may come of a slip that the map cannot place.
    pub is_news: bool,
}

/// A real walk, read against the hypothesis.
pub(super) struct Reading {
    pub deeds: Vec<Deed>,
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
        let (map, deeds) = (&walker.map, walker.retrace(walk));
        let (mut at, mut doubtful, mut certain) = (None, Vec::new(), None);
        for (index, &Deed { hop, step: number, .. }) in deeds.iter().enumerate() {
            let Some((next, expected)) = self.after(at.map(|(state, _)| state), hop.action) else { break };
            let (step, from) = (walk[number], at.replace((next, expected.place)).map(|(_, place)| place));
            let surprise = |answer: Answer| {
                let is_inferred =
                    walker.rates.wrong_view > 0.0 || Some(answer.place) == from || hop.action != step.action;
                let is_move = answer.place != expected.place;
                let is_news = is_move && !map.step(from.unwrap_or(OUTSIDE), hop.action).is_probe;
                Surprise { deeds: index, answer, is_shaky: is_move && is_inferred, is_news }
            };
            let is_elsewhere = from.is_some() && step.place != expected.place && step.place != UNSEEN;
            if walker.has_places && is_elsewhere && !(map.is_end(step.place) && map.is_end(expected.place)) {
                let rest = &walk[number..];
                let witnesses = rest.iter().take(2 + WITNESSES).filter(|step| step.seen == step.place).count();
                let has_ended = rest.iter().take(WITNESSES).any(|step| map.is_end(step.seen));
                let is_borne_out = walker.rates.wrong_view == 0.0 || has_ended || witnesses >= WITNESSES;
                certain = is_borne_out.then(|| surprise(Answer { place: step.place, accepted: step.accepted }));
                break;
            }
            let answer = walker.answer(step, expected.place);
            if answer != expected {
                if walker.has_places && walker.rates.wrong_verdict == 0.0 && step.seen == step.place {
                    certain = Some(surprise(answer));
                    break;
                }
                doubtful.push(surprise(answer));
            }
            if map.is_end(expected.place) {
                break;
            }
        }
        Reading { deeds, doubtful, certain }
    }
}

impl Walker<'_> {
    /// What `step` showed, if it is taken to have led to `place`.
    pub fn answer(&self, step: Step, place: Place) -> Answer {
        let is_own = !self.has_places || self.map.is_end(step.seen);
        Answer { place: if is_own { step.seen } else { place }, accepted: step.accepted }
    }
}
