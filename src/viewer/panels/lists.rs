//! The examples, new states and merges so far, and a sample's words. A click on a line goes to its moment.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, ScrollArea, Sense, Ui, vec2};
use indicatif::HumanCount;

use crate::automaton::Symbol;
use crate::diagram::Palette;
use crate::sample::Sample;
use crate::timeline::{Birth, Goal, Moment, Sentence, Spelling, Tone, about_merge, counted};
use crate::viewer::theme::{bold, regular};
use crate::viewer::widgets;

const LINE_HEIGHT: f32 = 18.5;
/// egui measures in `f32`, which cannot place more lines than this exactly.
const MOST_LINES: usize = 200_000;

struct Line {
    text: Sentence,
    /// A word at the right end.
    tag: Option<&'static str>,
}

impl From<Sentence> for Line {
    fn from(text: Sentence) -> Self {
        Self { text, tag: None }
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
    fn show(&self, ui: &mut Ui, rect: Rect, palette: &Palette, line: impl Fn(usize) -> Line) -> Option<usize> {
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
        let indent = 8.0 * HumanCount(self.count as u64).to_string().len().max(2) as f32 + 4.0;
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
    let (painter, number) = (ui.painter(), HumanCount(index as u64 + 1));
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
    Sentence::default().add(tone, mark).say(spelling.shortened(word, 10))
}

pub fn examples(ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, spelling: &Spelling) -> Option<Goal> {
    let surprise = |index| moment.log.surprise_after(index).filter(|&surprise| surprise < moment.tally.surprises);
    let count = moment.tally.examples as usize;
    let list =
        List { title: "Examples", remark: "Walks, and their verdicts", while_empty: "None yet.", count, is_live: true };
    let clicked = list.show(ui, rect, palette, |index| {
        let (word, accepted) = moment.log.example(index);
        Line { text: labelled(word, Some(accepted), spelling), tag: surprise(index).map(|_| "surprise") }
    })?;
    Some(
        surprise(clicked)
            .map_or(Goal::Arrival(clicked as u64 + 1), |at| Goal::At(moment.log.surprise_marks()[at].cursor)),
    )
}

pub fn births(ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, spelling: &Spelling) -> Option<Goal> {
    let (log, tally) = (moment.log, &moment.tally);
    let remark = format!(
        "{} by sight alone, and {} by a split",
        HumanCount(tally.views as u64),
        HumanCount(tally.splits as u64)
    );
    let while_empty = "A word is a new state if it ends on a new sight, or if some ending tells it from the others.";
    let list =
        List { title: "New states", remark: &remark, while_empty, count: tally.views + tally.splits, is_live: true };
    let named = |word| Sentence::default().word(Tone::Prefix, word, spelling);
    let clicked = list.show(ui, rect, palette, |index| match log.births()[index].0 {
        Birth::View(view) => named(log.view(view)).say("  ends on a new sight").into(),
        Birth::Split(split) => {
            let split = log.split(split);
            let both = match split.old {
                Some(old) => named(split.new).say("  is not  ").word(Tone::Prefix, old, spelling),
                None => named(split.new).say("  is not the dead state"),
            };
            let how = if split.by_view { ",  by the sight after  " } else { ",  by the ending  " };
            both.say(how).word(Tone::Suffix, split.suffix, spelling).into()
        }
    })?;
    Some(Goal::At(log.births()[clicked].1))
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
