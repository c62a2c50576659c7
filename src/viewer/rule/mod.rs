//! The Rule view: a card for each rule that the agent has found so far, and at the end for each of the author's.

use std::sync::Arc;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Color32, Painter, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::automaton::EguiCanvas;
use super::theme::{bold, regular};
use super::{Shell, widgets};
use crate::diagram::{ChartMarks, Palette, Point, RuleChart, on_one_line};
use crate::files::counted;
use crate::run::Rule;
use crate::slide::rule::{MOST_STATES, NO_RULE, chart_states};
use crate::timeline::{Moment, Route, RuleFollower, Spelling};

const GAP: f32 = 8.0;
const PADDING: Vec2 = vec2(12.0, 7.0);
const LABEL_HEIGHT: f32 = 16.0;
const SENTENCE_SIZE: f32 = 15.0;
/// The cards leave this much to the pane below them, unless their charts would be smaller than they can be read at.
const LEFT_BELOW: f32 = 176.0;

const EVIDENCE_HEIGHT: f32 = 48.0;
const FRESH_SECONDS: f32 = 1.6;

struct Card {
    /// Which of the lists it is from, and its place there.
    rule: (usize, usize),
    label: String,
    sentence: String,
    /// Both are measured from the view's top left corner.
    frame: Rect,
    picture: Rect,
    chart: Option<RuleChart>,
}

/// What the cards are made from.
#[derive(Clone)]
struct Source {
    /// The agent's rules, and then maybe the author's.
    lists: Vec<Arc<[Rule]>>,
    size: Vec2,
}

#[derive(Default)]
pub(super) struct RuleView {
    source: Option<Source>,
    cards: Vec<Card>,
    /// For each of the agent's rules, the states that the last change added.
    fresh: Vec<Vec<usize>>,
    newness: f32,
    followers: [RuleFollower; 2],
}

/// What the view shows this frame.
pub(super) struct RuleScene<'a> {
    pub now: &'a Moment<'a>,
    pub route: &'a Route<'a>,
    pub is_routine: bool,
    pub shows_authors: bool,
    pub spelling: &'a Spelling,
}

impl RuleView {
    /// Draws at the top of `rect`, and returns the height that it took.
    pub fn show(&mut self, ui: &Ui, rect: Rect, shell: &Shell, scene: &RuleScene<'_>) -> f32 {
        let (palette, painter) = (shell.palette(), ui.painter_at(rect));
        let (own, authors) = (&scene.now.hypothesis().rules, &scene.now.log.authors_rules().rules);
        let lists = [Some(own), Some(authors).filter(|authors| scene.shows_authors && !authors.is_empty())];
        if own.is_empty() && !scene.shows_authors {
            *self = Self::default();
            return show_evidence(&painter, rect, palette, scene);
        }
        let source = Source { lists: lists.into_iter().flatten().cloned().collect(), size: rect.size().round() };
        let is_same = |old: &Source| {
            old.size == source.size
                && old.lists.len() == source.lists.len()
                && old.lists.iter().zip(&source.lists).all(|(old, new)| Arc::ptr_eq(old, new) || old == new)
        };
        if !self.source.as_ref().is_some_and(is_same) {
            self.rearrange(&painter, &source, scene);
        }
        self.newness =
            if shell.clock.is_frozen { 0.0 } else { (self.newness - shell.clock.seconds / FRESH_SECONDS).max(0.0) };
        if self.newness > 0.0 {
            ui.ctx().request_repaint();
        }
        for card in &self.cards {
            let (list, index) = card.rule;
            let path = self.followers[list].follow(scene.now, &source.lists[list], scene.route).get(index);
            let fresh = self.fresh.get(index).filter(|_| list == 0).map_or(&[][..], Vec::as_slice);
            let marks = ChartMarks {
                current: path.map(|path| path.state),
                path: path.filter(|_| !scene.is_routine).map_or(&[], |path| &path.moves),
                fresh: (fresh, self.newness),
            };
            card.paint(&painter, rect.min.to_vec2(), palette, &marks);
        }
        self.source = Some(source);
        self.cards.iter().map(|card| card.frame.bottom()).fold(0.0, f32::max)
    }

    fn rearrange(&mut self, painter: &Painter, source: &Source, scene: &RuleScene<'_>) {
        let known =
            |name: &String| self.source.iter().flat_map(|old| old.lists[0].iter()).any(|old| old.states.contains(name));
        let added = |rule: &Rule| (1..rule.states.len()).filter(|&state| !known(&rule.states[state])).collect();
        (self.fresh, self.newness) = (source.lists[0].iter().map(added).collect(), 1.0);

        let usual = source.size.y - LEFT_BELOW;
        let smallest =
            |cards: &[Card]| cards.iter().flat_map(|card| &card.chart).map(RuleChart::scale).fold(1.0, f32::min);
        let mut best: Option<Vec<Card>> = None;
        // The first arrangement that can be read, or else the largest.
        for (height, are_stacked) in [(usual, false), (source.size.y, false), (source.size.y, true)] {
            for cards_are_stacked in [false, true] {
                let frame = Rect::from_min_size(Default::default(), vec2(source.size.x, height));
                let cards = cards(painter, source, scene, frame, [are_stacked, cards_are_stacked]);
                if best.as_ref().is_none_or(|best| {
                    smallest(best) < RuleChart::READABLE_SCALE && smallest(&cards) > 1.1 * smallest(best)
                }) {
                    best = Some(cards);
                }
            }
        }
        self.cards = best.unwrap_or_default();
        // A single row of cards gives back the height that none of its charts needs.
        let spare =
            |card: &Card| card.picture.height() - card.chart.as_ref().map_or(0.0, |chart| chart.size().y + 2.0 * GAP);
        let is_one_row = self.cards.iter().all(|card| card.frame.top() == 0.0);
        let spare = self.cards.iter().map(spare).reduce(f32::min).filter(|_| is_one_row).unwrap_or(0.0).max(0.0);
        for card in &mut self.cards {
            (card.frame.max.y, card.picture.max.y) = (card.frame.max.y - spare, card.picture.max.y - spare);
        }
    }
}

/// Stands in for the cards while there is no rule. Returns its height.
fn show_evidence(painter: &Painter, rect: Rect, palette: &Palette, scene: &RuleScene<'_>) -> f32 {
    let frame = widgets::cut_top(rect, EVIDENCE_HEIGHT).0;
    painter.rect(frame, 10.0, palette.panel, Stroke::new(1.0, palette.border), StrokeKind::Inside);
    let evidence = scene.now.evidence(scene.spelling);
    let mut job = widgets::sentence_job(&evidence, palette, SENTENCE_SIZE, frame.width() - 2.0 * PADDING.x);
    job.wrap.max_rows = 2;
    let galley = painter.layout_job(job);
    painter.galley(frame.left_center() + vec2(PADDING.x, -galley.size().y / 2.0), galley, Color32::PLACEHOLDER);
    EVIDENCE_HEIGHT
}

/// The `index`th of `count` equal parts of `rect`.
fn part(rect: Rect, (index, count): (usize, usize), are_stacked: bool) -> Rect {
    let way = if are_stacked { Vec2::Y } else { Vec2::X };
    let step = way * (rect.size().dot(way) + GAP) / count as f32;
    Rect::from_min_size(rect.min + step * index as f32, rect.size() - step * (count - 1) as f32)
}

/// `are_stacked` is for the lists, and then for the cards of each.
fn cards(painter: &Painter, source: &Source, scene: &RuleScene<'_>, frame: Rect, are_stacked: [bool; 2]) -> Vec<Card> {
    let (now, mut cards) = (scene.now, Vec::new());
    for (list, rules) in source.lists.iter().enumerate() {
        let (column, count) = (part(frame, (list, source.lists.len()), are_stacked[0]), rules.len().max(1));
        for index in 0..count {
            let (frame, rule) = (part(column, (index, count), are_stacked[1]), rules.get(index));
            let whose = match list {
                0 if now.ending().is_some() => "Learned".to_owned(),
                0 => "The agent's guess".to_owned(),
                _ => format!("The author's {}", now.log.authors_rules().titles[index]),
            };
            let label = rule.map_or(whose.clone(), |rule| {
                format!("{whose} · {}", counted(rule.by_whole_steps().len() as u64, "state"))
            });
            let sentence = on_one_line(rule.map_or(NO_RULE, |rule| &rule.sentence));
            let text_height = painter.layout_job(sentence_job(&sentence, Color32::PLACEHOLDER, frame)).size().y;
            let picture = widgets::cut_top(frame.shrink2(PADDING), LABEL_HEIGHT + text_height + 2.0).1;
            let chart = rule.filter(|rule| rule.states.len() <= MOST_STATES).map(|rule| {
                let states = chart_states(rule, now.job.target.world().map(Arc::as_ref));
                RuleChart::new(states, Point::new(picture.width(), picture.height()))
            });
            cards.push(Card { rule: (list, index), label, sentence, frame, picture, chart });
        }
    }
    cards
}

fn sentence_job(sentence: &str, colour: Color32, frame: Rect) -> LayoutJob {
    let size =
        if sentence.len() as f32 * SENTENCE_SIZE > 3.0 * frame.width() { SENTENCE_SIZE - 3.0 } else { SENTENCE_SIZE };
    let mut job = LayoutJob::simple(sentence.to_owned(), bold(size), colour, frame.width() - 2.0 * PADDING.x);
    job.wrap.max_rows = 3;
    job
}

impl Card {
    fn paint(&self, painter: &Painter, corner: Vec2, palette: &Palette, marks: &ChartMarks<'_>) {
        let (frame, is_own) = (self.frame.translate(corner), self.rule.0 == 0);
        let fill = if is_own { palette.panel } else { palette.background };
        painter.rect(frame, 10.0, fill, Stroke::new(1.0, palette.border), StrokeKind::Inside);
        let (painter, start) = (painter.with_clip_rect(frame.shrink(1.0)), frame.min + PADDING);
        let mut label =
            LayoutJob::simple(self.label.clone(), regular(11.5), palette.muted.into(), frame.width() - 2.0 * PADDING.x);
        (label.wrap.max_rows, label.wrap.break_anywhere) = (1, true);
        painter.galley(start, painter.layout_job(label), Color32::PLACEHOLDER);
        let ink = if is_own && self.chart.is_some() { palette.fresh } else { palette.text };
        let sentence = painter.layout_job(sentence_job(&self.sentence, ink.into(), frame));
        painter.galley(start + vec2(0.0, LABEL_HEIGHT), sentence, ink.into());
        if let Some(chart) = &self.chart {
            chart.paint(&mut EguiCanvas::new(&painter), (self.picture.center() + corner).into(), palette, marks);
        }
    }
}
