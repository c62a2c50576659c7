//! Draws the states and transitions of one event.

use std::collections::BTreeMap;

use super::layout::Layout;
use crate::automaton::{Alphabet, Symbol};
use crate::diagram::{Align, Canvas, Colour, Diagram, Palette, Point, Rect, Route, Shape, Stroke, shorten};
use crate::learn::merge::{self, Excerpt, MergeEvent, ShownState, Step};

/// Text is never smaller, in pixels.
const LEGIBLE: f32 = 10.5;
const SWERVES: [f32; 8] = [26.0, -26.0, 48.0, -48.0, 72.0, -72.0, 100.0, -100.0];

pub(super) struct Picture<'a, C> {
    pub canvas: &'a mut C,
    pub layout: &'a Layout<'a>,
    pub alphabet: &'a Alphabet,
    pub palette: &'a Palette,
}

/// An arrow, and what is written on it.
struct Arrow {
    route: Route,
    text: String,
    look: Look,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Link,
    Branch,
    /// It stands for a path whose states are not shown.
    Distant,
    Rival,
    NewLink,
    Chosen,
}

impl<C: Canvas> Picture<'_, C> {
    pub fn paint(&mut self, event: &MergeEvent) {
        let excerpt = &*event.excerpt;
        let mut arrows = self.arrows(event);
        arrows.sort_by_key(|arrow| arrow.look);
        arrows.iter().for_each(|arrow| self.line(arrow));
        for (index, (state, &at)) in (0..).zip(excerpt.states.iter().zip(&self.layout.places)) {
            let is_subject = [excerpt.red, excerpt.blue].contains(&Some(index));
            if is_subject || state.agrees {
                let colour = if state.agrees { self.palette.warning } else { self.palette.current };
                let (centre, ring) = (self.pixel(at), self.stroke(3.5, colour));
                self.canvas.circle(centre, (Diagram::RADIUS + 5.0) * self.scale(), None, Some(ring));
            }
            self.state(state, at, 1.0);
        }
        self.layout.ghosts.iter().for_each(|(state, at)| self.state(state, *at, self.layout.ghost_opacity));
        arrows.iter().for_each(|arrow| self.caption(arrow));
    }

    fn scale(&self) -> f32 {
        self.layout.view.scale
    }

    fn pixel(&self, point: Point) -> Point {
        self.layout.view.to_screen(point)
    }

    fn stroke(&self, width: f32, colour: Colour) -> Stroke {
        Stroke { width: (width * self.scale()).max(1.0), colour }
    }

    fn text_size(&self, size: f32) -> f32 {
        (size * self.scale()).max(LEGIBLE)
    }

    fn place(&self, index: u8) -> Point {
        self.layout.places[usize::from(index)]
    }

    fn arrows(&self, event: &MergeEvent) -> Vec<Arrow> {
        let Excerpt { states, links, rivals, red, blue, new_link } = &*event.excerpt;
        let straight = |from, to| Shape::Arc { bend: 0.0, label: 0.5 }.route(from, to);
        let entry = straight(self.place(0) - Point::new(86.0, 0.0), self.place(0));
        let mut arrows = vec![Arrow { route: entry, text: String::new(), look: Look::Branch }];
        for (state, &at) in states.iter().zip(&self.layout.places).skip(1) {
            let (look, more) = if state.is_distant { (Look::Distant, "…") } else { (Look::Branch, "") };
            let text = self.symbols(&[state.symbol]) + more;
            arrows.push(Arrow { route: straight(self.place(state.parent), at), text, look });
        }
        if let (&Step::Chosen { score, .. }, &Some(red), &Some(blue)) = (&event.step, red, blue) {
            self.add_curve(&mut arrows, (blue, red), format!("score {score}"), Look::Chosen);
        }
        let mut parallel: BTreeMap<(u8, u8), Vec<Symbol>> = BTreeMap::new();
        links.iter().for_each(|link| parallel.entry((link.from, link.to)).or_default().push(link.symbol));
        for (ends, symbols) in parallel {
            let is_new = new_link.is_some_and(|link| (link.from, link.to) == ends);
            self.add_curve(&mut arrows, ends, self.symbols(&symbols), if is_new { Look::NewLink } else { Look::Link });
        }
        for rival in rivals.iter().filter(|rival| Some(rival.blue) != *blue) {
            self.add_curve(&mut arrows, (rival.blue, rival.red), rival.score.to_string(), Look::Rival);
        }
        arrows
    }

    /// Adds the curve that keeps clearest of the states, and of the labels so far.
    fn add_curve(&self, arrows: &mut Vec<Arrow>, (from, to): (u8, u8), text: String, look: Look) {
        let (start, end) = (self.place(from), self.place(to));
        let routes: Vec<Route> = if from == to {
            let sides = [(0.0, -1.0), (0.0, 1.0), (1.0, 0.0), (-0.7, -0.7), (-0.7, 0.7)];
            sides.map(|(x, y)| Shape::Loop { towards: Point::new(x, y) }.route(start, end)).into()
        } else {
            let arc = |swerve: f32, label| Shape::Arc { bend: swerve / start.distance(end).max(1.0), label };
            let labels = if look == Look::Rival { [0.14, 0.24] } else { [0.5, 0.3] };
            SWERVES.iter().flat_map(|&swerve| labels.map(|label| arc(swerve, label).route(start, end))).collect()
        };
        let in_sight = self.layout.view.visible();
        let cost = |route: &Route| {
            let points = [0.15, 0.27, 0.38, 0.5, 0.62, 0.73, 0.85].map(|share| route.at(share));
            let nearness = |at: Point, other: Point, reach: f32| (reach - at.distance(other)).max(0.0);
            let of_state = |&state: &Point| {
                nearness(route.label_at, state, 52.0) + points.iter().map(|&at| nearness(at, state, 32.0)).sum::<f32>()
            };
            let of_arrow = |Arrow { route: other, .. }: &Arrow| {
                let theirs = [0.25, 0.5, 0.75].map(|share| other.at(share));
                let alongside = points.iter().flat_map(|&at| theirs.map(|other| nearness(at, other, 20.0)));
                nearness(route.label_at, other.label_at, 44.0) + alongside.sum::<f32>() / 2.0
            };
            let outside = if in_sight.expand(-12.0).contains(route.label_at) { 0.0 } else { 500.0 };
            self.layout.places.iter().map(of_state).sum::<f32>() + arrows.iter().map(of_arrow).sum::<f32>() + outside
        };
        let cheapest = routes.into_iter().map(|route| (cost(&route), route)).min_by(|a, b| a.0.total_cmp(&b.0));
        arrows.extend(cheapest.map(|(_, route)| Arrow { route, text, look }));
    }

    fn symbols(&self, symbols: &[Symbol]) -> String {
        const LONGEST: usize = 12;
        shorten(&symbols.iter().map(|&symbol| self.alphabet.name(symbol)).collect::<Vec<_>>().join(","), LONGEST)
    }

    fn colour(&self, look: Look) -> Colour {
        match look {
            Look::Link => self.palette.red.mix(self.palette.background, 0.35),
            Look::Branch | Look::Distant => self.palette.edge,
            Look::Rival => self.palette.blue,
            Look::NewLink | Look::Chosen => self.palette.warning,
        }
    }

    fn line(&mut self, &Arrow { route, look, .. }: &Arrow) {
        const DASH: f32 = 15.0;
        let colour = self.colour(look).mix(self.palette.background, if look == Look::Rival { 0.5 } else { 0.0 });
        let stroke = self.stroke(if look >= Look::NewLink { 3.5 } else { 1.8 }, colour);
        if matches!(look, Look::Distant | Look::Rival | Look::Chosen) {
            let dashes = (route.curve[0].distance(route.tip) / DASH).clamp(3.0, 80.0) as u8;
            for dash in 0..dashes {
                let [from, to] = [0.4, 1.0].map(|part| route.at((f32::from(dash) + part) / f32::from(dashes)));
                self.canvas.line(self.pixel(from), self.pixel(to), stroke);
            }
        } else {
            self.canvas.curve(route.curve.map(|point| self.pixel(point)), stroke);
        }
        let (base, across) = (route.curve[3], (route.tip - route.curve[3]).left() * 0.5);
        self.canvas.triangle([route.tip, base + across, base - across].map(|at| self.pixel(at)), stroke.colour);
    }

    fn caption(&mut self, Arrow { route, text, look }: &Arrow) {
        if text.is_empty() {
            return;
        }
        let (at, size) = (self.pixel(route.label_at), self.text_size(if *look == Look::Chosen { 19.0 } else { 17.0 }));
        let fill = if *look >= Look::Rival { self.colour(*look) } else { self.palette.background };
        let ink = if *look >= Look::Rival { fill.ink() } else { self.palette.text };
        let chip = Point::new((0.6 * text.chars().count() as f32 + 0.7) * size, 1.3 * size);
        self.canvas.rect(Rect::around(at, chip), chip.y / 2.0, fill);
        self.canvas.text(at, Align::Centre, text, size, ink);
    }

    fn state(&mut self, state: &ShownState, at: Point, opacity: f32) {
        let (centre, radius) = (self.pixel(at), Diagram::RADIUS * self.scale());
        let fill = fill_of(state.colour, self.palette);
        let outline =
            (state.colour == merge::Colour::Plain).then(|| self.stroke(1.5, self.palette.outline.faded(opacity)));
        self.canvas.circle(centre, radius, Some(fill.faded(opacity)), outline);
        if let Some(accepted) = state.label {
            let (sign, ink) = (if accepted { "+" } else { "−" }, fill.ink().faded(opacity));
            self.canvas.text(centre, Align::Centre, sign, self.text_size(28.0), ink);
        }
        if state.has_more {
            let beside = self.pixel(at + Point::new(Diagram::RADIUS + 4.0, 12.0));
            self.canvas.text(beside, Align::Left, "…", self.text_size(20.0), self.palette.muted.faded(opacity));
        }
    }
}

pub(super) fn fill_of(colour: merge::Colour, palette: &Palette) -> Colour {
    match colour {
        merge::Colour::Red => palette.red,
        merge::Colour::Blue => palette.blue,
        merge::Colour::Plain => palette.state,
    }
}
