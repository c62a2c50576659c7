//! The rules of a moment, each as its sentence over its chart.

mod states;

use std::sync::Arc;

pub use states::chart_states;

use crate::diagram::{Align, Canvas, ChartMarks, Colour, Palette, Point, Rect, RuleChart, on_one_line, text_width};
use crate::run::Rule;
use crate::timeline::{Moment, Route, RuleFollower, Spelling};

/// A larger rule has only its sentence.
pub const MOST_STATES: usize = 64;
pub const NO_RULE: &str = "No rule: what happens depends only on what the agent sees";
pub const ARROWLESS: &str = "An event with no arrow leaves the state as it is.";

/// The rules by themselves.
#[derive(Default)]
pub struct RuleSlide {
    /// The agent's, and then maybe the author's.
    lists: Vec<Arc<[Rule]>>,
    frame: Rect,
    cards: Vec<Card>,
    followers: [RuleFollower; 2],
}

struct Card {
    /// Which of the lists it is from, and its place there.
    rule: (usize, usize),
    sentence: String,
    frame: Rect,
    chart: Option<RuleChart>,
}

impl RuleSlide {
    /// Fills `frame`, and lights the way of `route`.
    pub fn paint(
        &mut self,
        canvas: &mut impl Canvas,
        frame: Rect,
        palette: &Palette,
        (now, spelling): (&Moment<'_>, &Spelling),
        route: Option<&Route<'_>>,
        shows_authors: bool,
    ) {
        let (own, size) = (&now.hypothesis().rules, frame.size().y / 26.0);
        if own.is_empty() || !now.has_rule() {
            let text = if now.ending().is_some() { NO_RULE.to_owned() } else { now.evidence(spelling).to_string() };
            return heading(
                canvas,
                Rect::around(frame.centre(), Point::new(frame.size().x, 0.0)),
                &text,
                size,
                palette.text,
            );
        }
        let authors = Some(&now.log.authors_rules().rules).filter(|_| shows_authors);
        let lists: Vec<_> = [own].into_iter().chain(authors).cloned().collect();
        if lists != self.lists || frame != self.frame {
            (self.lists, self.frame) = (lists, frame);
            let room = Rect::new(frame.min, frame.size() - Point::new(0.0, size));
            let count = self.lists.iter().map(|rules| rules.len()).sum();
            let smallest = |cards: &[Card]| {
                cards.iter().flat_map(|card| &card.chart).map(RuleChart::scale).fold(f32::MAX, f32::min)
            };
            let arrangements = (1..=usize::min(count, 3)).rev().map(|columns| self.cards(room, columns, size, now));
            self.cards =
                arrangements.max_by(|one, other| smallest(one).total_cmp(&smallest(other))).unwrap_or_default();
        }
        for Card { rule: (list, index), sentence, frame, chart } in &self.cards {
            let path = route.and_then(|route| self.followers[*list].follow(now, &self.lists[*list], route).get(*index));
            let marks = ChartMarks {
                current: path.map(|path| path.state),
                path: path.map_or(&[], |path| &path.moves),
                ..ChartMarks::default()
            };
            let (chart_height, gap) = (chart.as_ref().map_or(0.0, |chart| chart.size().y), 2.5 * size);
            let top = frame.centre().y - (chart_height + gap) / 2.0;
            let line = Rect::new(Point::new(frame.min.x, top), Point::new(frame.size().x, 1.5 * size));
            heading(canvas, line, sentence, size, if *list == 0 { palette.fresh } else { palette.text });
            chart
                .iter()
                .for_each(|chart| chart.paint(canvas, frame.centre() + Point::new(0.0, gap / 2.0), palette, &marks));
        }
        canvas.text(
            Point::new(frame.centre().x, frame.max.y - 0.3 * size),
            Align::Centre,
            ARROWLESS,
            0.6 * size,
            palette.muted,
        );
    }

    fn cards(&self, room: Rect, columns: usize, text_size: f32, now: &Moment<'_>) -> Vec<Card> {
        let rules: Vec<_> = (self.lists.iter().enumerate())
            .flat_map(|(list, rules)| rules.iter().enumerate().map(move |(index, rule)| ((list, index), rule)))
            .collect();
        let size = Point::new(room.size().x / columns as f32, room.size().y / rules.len().div_ceil(columns) as f32);
        let card = |(place, &(at, rule)): (usize, &((usize, usize), &Rule))| {
            let corner = room.min + Point::new((place % columns) as f32 * size.x, (place / columns) as f32 * size.y);
            let frame = Rect::new(corner, size).expand(-0.3 * text_size);
            let chart = (rule.states.len() <= MOST_STATES).then(|| {
                let states = chart_states(rule, now.job.target.world().map(Arc::as_ref));
                RuleChart::filling(states, frame.size() - Point::new(0.0, 2.5 * text_size), text_size / 12.0)
            });
            let whose = [if self.lists.len() > 1 { "Learned: " } else { "" }, "The author's: "][at.0];
            Card { rule: at, sentence: format!("{whose}{}", on_one_line(&rule.sentence)), frame, chart }
        };
        rules.iter().enumerate().map(card).collect()
    }
}

/// One line in the middle of `frame`, no larger than it has room for.
fn heading(canvas: &mut impl Canvas, frame: Rect, text: &str, size: f32, colour: Colour) {
    canvas.text(frame.centre(), Align::Centre, text, size.min(frame.size().x / text_width(text, 1.0)), colour);
}
