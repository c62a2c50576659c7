//! The examples, new states, clues, merges and bearings so far, and a sample's words. A click on a line goes to its moment.

use std::sync::Arc;

use bevy_egui::egui::{Rect, Ui};
use rustc_hash::FxHashMap;

use super::list::{Line, List};
use crate::automaton::{Dfa, StateId, Symbol};
use crate::diagram::Palette;
use crate::files::counted;
use crate::sample::Sample;
use crate::timeline::{Birth, Goal, Moment, Sentence, Spelling, Stride, Tone, about_merge};
use crate::viewer::automaton::Drawn;

fn labelled(word: &[Symbol], label: Option<bool>, spelling: &Spelling) -> Sentence {
    let (tone, mark) = match label {
        Some(true) => (Tone::Accepted, "✔  "),
        Some(false) => (Tone::Rejected, "✘  "),
        None => (Tone::Plain, "?  "),
    };
    Sentence::default().add(tone, mark).word(Tone::Prefix, word, spelling)
}

pub fn examples(ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, spelling: &Spelling) -> Option<Goal> {
    let surprise = |index| moment.log.surprise_after(index).filter(|&surprise| surprise < moment.tally.surprises);
    let count = moment.tally.examples as usize;
    let remark = if moment.job.has_outputs() { "Walks, and their outputs" } else { "Walks, and their verdicts" };
    let list = List { title: "Examples", remark, while_empty: "None yet.", count, is_live: true };
    let clicked = list.show(ui, rect, palette, |index| {
        let example = moment.example(index);
        let text = match moment.job.has_outputs() {
            true => Sentence::new(spelling.shortened(&example.word, 10) + "  ")
                .output(moment.output(&example).unwrap_or("…")),
            false => labelled(&example.word, example.verdict, spelling),
        };
        Line { label: None, text, tag: surprise(index).map(|_| "surprise") }
    })?;
    Some(
        surprise(clicked)
            .map_or(Goal::Arrival(clicked as u64 + 1), |at| Goal::At(moment.log.surprise_marks()[at].cursor)),
    )
}

/// The states that lazy IID has found, each under the name that the picture gives it now.
#[derive(Default)]
pub struct BirthList {
    followed: Option<Arc<Dfa>>,
    /// Where the lines' words lead in it. One word can be a whole tour, too long to walk each frame.
    states: FxHashMap<usize, StateId>,
}

impl BirthList {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        palette: &Palette,
        moment: &Moment<'_>,
        drawn: Option<&Drawn>,
        spelling: &Spelling,
    ) -> Option<Goal> {
        let list = List {
            title: "New states",
            remark: "Numbered as in the picture. States with the same future can share a number.",
            while_empty: "A word is a new state if it ends on a new sight, or if some ending tells it from the others.",
            count: moment.tally.views + moment.tally.splits,
            is_live: true,
        };
        let clicked = list.show(ui, rect, palette, |index| {
            let name = drawn.zip(moment.word_of_birth(index)).map(|(drawn, word)| self.name(index, word, drawn));
            let text = about_birth(moment, moment.log.births()[index].0, spelling);
            Line { label: Some(name.unwrap_or_else(|| "new".to_owned())), text, tag: None }
        })?;
        Some(Goal::At(moment.log.births()[clicked].1))
    }

    fn name(&mut self, index: usize, word: &[Symbol], drawn: &Drawn) -> String {
        let dfa = &drawn.facts.dfa;
        if !self.followed.replace(dfa.clone()).is_some_and(|last| Arc::ptr_eq(&last, dfa)) {
            self.states.clear();
        }
        drawn.name(*self.states.entry(index).or_insert_with(|| dfa.walk(StateId::START, word)))
    }
}

fn about_birth(Moment { log, job, .. }: &Moment<'_>, birth: Birth, spelling: &Spelling) -> Sentence {
    let sight = if job.has_outputs() { "output" } else { "sight" };
    let split = match birth {
        Birth::Split(split) => log.split(split),
        Birth::View(view) => {
            return Sentence::default()
                .word(Tone::Prefix, log.view(view), spelling)
                .say(format!("  ends on a new {sight}"));
        }
    };
    let new =
        Sentence::default().add(Tone::Prefix, spelling.route_beside(split.new, split.old)).say("  differs from  ");
    let both = match split.old {
        Some(old) => new.add(Tone::Prefix, spelling.route_beside(old, Some(split.new))),
        None => new.say("the dead state"),
    };
    let how = if split.by_view { format!("  by the {sight} after  ") } else { "  by the ending  ".to_owned() };
    both.say(how).word(Tone::Suffix, split.suffix, spelling)
}

pub fn clues(ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, spelling: &Spelling) -> Option<Goal> {
    let list = List {
        title: "Clues",
        remark: "What the world may remember, and what the tests made of it",
        while_empty: "When one place behaves in two ways, the agent looks for what the world remembers.",
        count: moment.tally.clues,
        is_live: true,
    };
    let clues = moment.log.clues();
    let clicked = list.show(ui, rect, palette, |index| moment.clue_in_brief(&clues[index].0, spelling).into())?;
    Some(Goal::At(clues[clicked].1))
}

pub fn bearings(ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, spelling: &Spelling) -> Option<Goal> {
    let (walk, remark) = (moment.walk(), "Each step, and where the agent then thinks it is");
    let list =
        List { title: "Bearings", remark, while_empty: "No step yet.", count: walk.steps_shown(), is_live: true };
    let clicked = list.show(ui, rect, palette, |index| {
        let mut text = Sentence::default().word(Tone::Plain, &walk.word[index..=index], spelling).say("   ");
        text.0.extend(moment.log.belief(index + 1).into_iter().flat_map(|belief| belief.sentence().0));
        text.into()
    })?;
    // The one reset is an action too.
    Some(Goal::Count(Stride::Action, clicked as u64 + 2))
}

pub fn merges(ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, spelling: &Spelling) -> Option<Goal> {
    let (remark, while_empty) =
        ("This learner only observes, and asks nothing.", "Folding starts with the first surprise.");
    let list =
        List { title: "Promotions and merges", remark, while_empty, count: moment.tally.merge_events, is_live: true };
    let clicked = list.show(ui, rect, palette, |index| {
        Sentence::new(about_merge(&moment.log.merge_events()[index], spelling)).into()
    })?;
    Some(Goal::At(moment.log.merge_marks()[clicked].cursor))
}

pub fn sample(ui: &mut Ui, rect: Rect, palette: &Palette, sample: &Sample, spelling: &Spelling) {
    let remark = counted(sample.len() as u64, "word");
    let list = List {
        title: "The sample",
        remark: &remark,
        while_empty: "It has no words.",
        count: sample.len(),
        is_live: false,
    };
    list.show(ui, rect, palette, |index| labelled(sample.row(index).word, sample.row(index).label, spelling).into());
}
