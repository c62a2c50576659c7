//! The examples, new states, clues, merges and bearings so far, and a sample's words. A click on a line goes to its moment.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, ScrollArea, Sense, Ui, vec2};
use indicatif::HumanCount;
use rustc_hash::FxHashMap;

use crate::automaton::{Dfa, StateId, Symbol};
use crate::diagram::Palette;
use crate::sample::Sample;
use crate::timeline::{Birth, Goal, Moment, Sentence, Spelling, Stride, Tone, about_merge, counted};
use crate::viewer::automaton::Drawn;
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets;

const LINE_HEIGHT: f32 = 18.5;
/// egui measures in `f32`, which cannot place more lines than this exactly.
const MOST_LINES: usize = 200_000;

struct Line {
    /// In place of the line's own number.
    label: Option<String>,
    text: Sentence,
    /// A word at the right end.
    tag: Option<&'static str>,
}

impl From<Sentence> for Line {
    fn from(text: Sentence) -> Self {
        Self { label: None, text, tag: None }
    }
}

struct List<'a> {
    title: &'a str,
    remark: &'a str,
    while_empty: &'a str,
    count: usize,
    /// It grows at its end, which stays in sight.
    is_live: bool,
}

impl List<'_> {
    /// Returns the line that was clicked.
    fn show(&self, ui: &mut Ui, rect: Rect, palette: &Palette, mut line: impl FnMut(usize) -> Line) -> Option<usize> {
        let rect = super::headed(ui, rect, palette, self.title, self.remark);
        if self.count == 0 {
            widgets::placeholder(ui.painter(), rect, palette, self.while_empty);
            return None;
        }
        let rect = rect.with_max_y(rect.top() + (rect.height() / LINE_HEIGHT).floor() * LINE_HEIGHT);
        let shown = self.count.min(MOST_LINES);
        let first = if self.is_live { self.count - shown } else { 0 };
        let mut area = ScrollArea::vertical().auto_shrink(false).animated(false);
        let id = ui.id().with(self.title);
        if self.is_live && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), self.count)) != self.count
        {
            area = area.vertical_scroll_offset((shown as f32 * LINE_HEIGHT - rect.height()).max(0.0));
        }
        let indent = 8.0 * HumanCount(self.count as u64).to_string().len().max(3) as f32 + 2.0;
        let mut clicked = None;
        widgets::column(ui, rect, &format!("{} lines", self.title), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, LINE_HEIGHT, shown, |ui, lines| {
                for index in lines.map(|line| first + line) {
                    let sense = if self.is_live { Sense::CLICK } else { Sense::hover() };
                    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), sense);
                    if self.is_live && response.hovered() {
                        ui.painter().rect_filled(row, 4.0, palette.raised);
                        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
                    }
                    clicked = clicked.or(response.clicked().then_some(index));
                    paint_line(ui, row, indent, index, line(index), palette);
                }
            });
        });
        clicked
    }
}

fn paint_line(ui: &Ui, row: Rect, indent: f32, index: usize, line: Line, palette: &Palette) {
    let (painter, number) = (ui.painter(), line.label.unwrap_or_else(|| HumanCount(index as u64 + 1).to_string()));
    painter.text(
        row.left_center() + vec2(indent, 0.0),
        Align2::RIGHT_CENTER,
        number,
        regular(11.5),
        palette.muted.into(),
    );
    let end = row.right_center() - vec2(10.0, 0.0);
    let tag = line.tag.map(|tag| painter.text(end, Align2::RIGHT_CENTER, tag, bold(10.5), palette.reject.into()));
    let left = row.left() + indent + 10.0;
    let mut job = widgets::sentence_job(&line.text, palette, 12.5, tag.map_or(end.x, |tag| tag.left() - 4.0) - left);
    (job.wrap.max_rows, job.wrap.break_anywhere) = (1, true);
    painter.galley(row.left_top() + vec2(indent + 10.0, 2.0), painter.layout_job(job), Color32::PLACEHOLDER);
}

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
