//! A route acted out on the board: the trail, and the agent part-way through its last action.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::emath::easing;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::Board;
use super::scenery::{tint, vector};
use crate::diagram::{Colour, Palette};
use crate::timeline::{Log, Route};
use crate::viewer::sprites::{Sprite, Stamp};
use crate::viewer::theme::bold;
use crate::viewer::{Shell, widgets};
use crate::world::{Cell, Motion, State, World};

/// The trail keeps this many steps of a word that has a point as a whole, and of mere exploring.
const LONGEST_TRAIL: usize = 1200;
const FADING_TRAIL: usize = 28;
/// How many steps of a query are dotted in ahead of the agent.
const STEPS_AHEAD: usize = 40;
/// The agent stays visible however small the cells.
const SMALLEST_AGENT: f32 = 18.0;

struct Step {
    index: usize,
    from: Cell,
    motion: Motion,
}

/// The stretch of a route that is in sight, replayed in the world.
pub struct Act<'a> {
    route: &'a Route<'a>,
    steps: Vec<Step>,
    /// Before and after the last step begun.
    before: State,
    after: State,
    fades: bool,
}

impl<'a> Act<'a> {
    /// With `fades` only the last few steps leave a trail.
    pub fn new(log: Option<&Log>, world: &World, route: &'a Route<'a>, fades: bool) -> Self {
        let first = route.begun.saturating_sub(if fades { FADING_TRAIL } else { LONGEST_TRAIL });
        let last =
            if route.suffix_from.is_some() { route.word.len().min(route.begun + STEPS_AHEAD) } else { route.begun };
        let mut state =
            log.map_or_else(|| world.walk(&route.word[..first]), |log| log.state_along(world, route, first));
        let mut act = Self { route, steps: Vec::new(), before: state.clone(), after: state.clone(), fades };
        for index in first..last {
            let (next, motion) = world.trace(&state, route.word[index]);
            act.steps.push(Step { index, from: state.cell(), motion });
            if index + 1 == route.begun {
                (act.before, act.after) = (state, next.clone());
            }
            state = next;
        }
        act
    }

    fn last_step(&self) -> Option<&Step> {
        self.steps.iter().rfind(|step| step.index < self.route.begun)
    }

    fn eased(&self) -> f32 {
        easing::sin_in_out(self.route.progress)
    }

    /// The state that the scenery shows. A key goes when the agent is nearly on it, but a crate moves at once.
    pub fn state(&self) -> &State {
        let pushes = self.last_step().is_some_and(|step| step.motion.push.is_some());
        if pushes || self.route.progress > 0.6 { &self.after } else { &self.before }
    }

    /// Where the last step begun leaves the agent.
    pub fn cell_entered(&self) -> Cell {
        self.after.cell()
    }

    pub fn moving_crate(&self, board: &Board) -> Option<(Cell, Pos2)> {
        let (from, to) = self.last_step()?.motion.push.filter(|_| self.route.progress < 1.0)?;
        let way = vector(self.last_step()?.motion.direction?) * board.side;
        Some((to, if self.eased() < 0.5 { board.centre(from) } else { board.centre(to) - way } + way * self.eased()))
    }

    /// `lane` moves the trail aside by that share of a cell, so that two trails can share a corridor.
    pub fn paint_trail(&self, painter: &Painter, board: &Board, palette: &Palette, lane: f32) {
        let width = (board.side * 0.09).clamp(2.5, 8.0);
        for step in &self.steps {
            let in_suffix = self.route.is_in_suffix(step.index);
            let age = self.route.begun.saturating_sub(step.index + 1) as f32 / FADING_TRAIL as f32;
            let colour = if in_suffix { palette.suffix } else { palette.prefix };
            let colour = colour.mix(palette.floor, if self.fades { age.powf(0.7) * 0.9 } else { 0.0 });
            // A suffix that retraces its prefix runs inside it, so both stay in sight.
            let width = if in_suffix { width * 0.8 } else { width * 1.25 };
            let aside = Vec2::splat(lane * board.side);
            let done = match step.index + 1 {
                count if count < self.route.begun => 1.0,
                count if count == self.route.begun => self.eased(),
                _ => 0.0,
            };
            let legs = legs(board, step);
            for (number, &[from, to]) in legs.iter().enumerate() {
                let (from, to) = (from + aside, to + aside);
                let reached = from.lerp(to, (done * legs.len() as f32 - number as f32).clamp(0.0, 1.0));
                if reached != from {
                    rounded_line(painter, [from, reached], width, colour);
                }
                if reached != to && self.route.suffix_from.is_some() {
                    painter.extend(Shape::dotted_line(&[to, reached], colour, board.side / 4.0 + 1.0, width * 0.32));
                }
            }
        }
    }

    /// `with_verdict` pins the route's verdict on the agent.
    pub fn paint_agent(&self, painter: &Painter, shell: &mut Shell, board: &Board, world: &World, with_verdict: bool) {
        let (palette, progress) = (shell.palette(), self.route.progress);
        let (mut at, mut size) = (board.centre(self.after.cell()), 1.0);
        match self.last_step().filter(|_| progress < 1.0) {
            Some(step) if step.motion.bumped => {
                at += step.motion.direction.map_or(Vec2::ZERO, vector) * board.side * 0.24 * (PI * progress).sin();
            }
            Some(step) if step.motion.portal.is_some() && progress > 0.7 => size = (progress - 0.7) / 0.3,
            Some(step) => {
                let legs = legs(board, step);
                let along = self.eased() * legs.len() as f32;
                at = legs.get(along as usize).map_or(at, |[from, to]| from.lerp(*to, along.fract()));
                size = if step.motion.portal.is_some() { 1.0 - progress } else { 1.0 };
            }
            // A reset drops the agent onto the start.
            None if progress < 1.0 => {
                size = easing::back_out(progress);
                ripple(painter, at, board.side, progress, palette.prefix);
            }
            None => {}
        }
        let is_dead = self.state().is_over();
        if self.last_step().is_some_and(|step| step.motion.died) {
            ripple(painter, at, board.side, (progress - 0.5) * 2.0, palette.reject);
        }
        let [from, to] = [&self.before, &self.after].map(|state| vector(state.heading()).angle());
        let angle = from + ((to - from + PI).rem_euclid(TAU) - PI) * self.eased();
        let side = board.side.max(SMALLEST_AGENT) * 0.92;
        let rect = Rect::from_center_size(at, Vec2::splat(side * size));
        let stamp = Stamp::new(
            agent_sprite(world, is_dead),
            Rect::from_center_size(at, Vec2::splat(side)),
            board.pixels_per_point,
        );
        shell
            .sprites
            .paint(painter, Stamp { rect, ..stamp.turned(if world.has_heading() && !is_dead { angle } else { 0.0 }) });

        for (number, key) in world.keys(self.state()).take(5).enumerate() {
            let pocket = at + Vec2::angled(PI * (0.75 - 0.25 * number as f32)) * side * 0.4;
            painter.circle_filled(pocket, side * 0.19 * size, palette.background);
            let key_rect = Rect::from_center_size(pocket, Vec2::splat(side * 0.4 * size));
            shell.sprites.paint(
                painter,
                Stamp::new(Sprite::Key, key_rect, board.pixels_per_point).tinted(tint(world, key, palette)),
            );
        }
        if let Some(verdict) = self.route.verdict.filter(|&accepted| with_verdict || accepted) {
            let (mark, _, colour) = widgets::verdict_look(palette, Some(verdict));
            let (badge, radius) = (at + vec2(0.33, -0.33) * side.max(24.0), (side * 0.17).clamp(7.0, 14.0));
            painter.circle(badge, radius, colour, Stroke::new(1.5, palette.background));
            painter.text(badge, Align2::CENTER_CENTER, mark, bold((radius * 1.25).round()), colour.ink().into());
        }
    }
}

fn agent_sprite(world: &World, is_dead: bool) -> Sprite {
    match (is_dead, world.has_heading()) {
        (true, _) => Sprite::AgentDead,
        (false, true) => Sprite::AgentHeading,
        (false, false) => Sprite::Agent,
    }
}

/// The agent standing in `state`.
pub fn paint_agent(painter: &Painter, shell: &mut Shell, board: &Board, world: &World, state: &State) {
    let route = Route::whole(&[][..], None);
    let act = Act { route: &route, steps: Vec::new(), before: state.clone(), after: state.clone(), fades: false };
    act.paint_agent(painter, shell, board, world, false);
}

/// A step's line in half cells, so that one which wraps round leaves by one edge and comes in at the other.
fn legs(board: &Board, step: &Step) -> Vec<[Pos2; 2]> {
    let half = step.motion.direction.map_or(Vec2::ZERO, vector) * board.side / 2.0;
    let mut from = board.centre(step.from);
    if step.motion.bumped {
        return vec![[from, from + half * 0.7]];
    }
    let halves = step.motion.path.iter().flat_map(|&cell| {
        let to = board.centre(cell);
        let left = std::mem::replace(&mut from, to);
        [[left, left + half], [to - half, to]]
    });
    halves.collect()
}

fn rounded_line(painter: &Painter, ends: [Pos2; 2], width: f32, colour: Colour) {
    let rect = Rect::from_two_pos(ends[0], ends[1]).expand(width / 2.0);
    painter.rect_filled(rect, if width > 3.0 { width / 2.0 } else { 0.0 }, colour);
}

/// A ring that spreads and fades as `progress` goes from 0 to 1.
fn ripple(painter: &Painter, at: Pos2, side: f32, progress: f32, colour: Colour) {
    if (0.0..1.0).contains(&progress) {
        let stroke = Stroke::new(side * 0.06, Color32::from(colour.faded(1.0 - progress)));
        painter.circle_stroke(at, side * (0.3 + 0.4 * progress), stroke);
    }
}
