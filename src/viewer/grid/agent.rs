//! The agent of each walk, part-way through its last action, with what it holds and its verdict.

use std::f32::consts::{PI, TAU};

use bevy::math::curve::{Curve, EaseFunction};
use bevy::prelude::*;

use super::highlights::badge;
use super::pieces::{Look, Pieces, numbered};
use super::root::{GridSystems, Moved, Shown, ShownItem};
use super::trail::strokes;
use super::walk::Walk;
use crate::diagram::{Colour, Point};
use crate::scenery::{Layer, Scenery, Sprite, Stamp, angle_of, middle, way};

/// The agent is this many logical pixels wide, however small the cells.
const SMALLEST_AGENT: f32 = 18.0;
const MOST_POCKETS: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, move_agents.in_set(GridSystems::Arrange));
}

/// The body of the agent of one of the [`Walks`](super::Walks).
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    pub walk: usize,
}

/// Any other sprite that goes about with an agent.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Belonging(usize);

fn move_agents(worlds: Query<Shown, Moved>, mut sets: ParamSet<(Pieces<Agent>, Pieces<Belonging>)>) {
    for shown in &worlds {
        let (scenery, lead) = (shown.scenery(), shown.lead());
        let idle = (shown.walks.all.is_empty() && shown.walks.shows_idle_agent).then_some(&*lead);
        let (mut bodies, mut belongings) = (Vec::new(), Vec::new());
        for (index, walk) in shown.walks.all.iter().chain(idle).enumerate() {
            let lane = shown.walks.lane(index);
            // The first is on top.
            let in_lane = |stamp: Stamp| stamp.moved(Point::new(lane, lane)).raised(8 * usize::from(index == 0));
            let mut stamps = agent(&shown, &scenery, walk).into_iter().map(in_lane);
            bodies.extend(stamps.next().map(|body| (Agent { walk: index }, Look(body))));
            belongings.extend(stamps);
        }
        sets.p0().arrange(shown.entity, bodies);
        sets.p1().arrange(shown.entity, numbered(belongings, Belonging));
    }
}

/// Where the agent is, and how large beside its size at rest.
fn pose(walk: &Walk) -> (Point, f32) {
    let (end, progress) = (middle(walk.after.cell()), walk.progress);
    match walk.step() {
        Some(step) if step.motion.bumped => {
            (end + step.motion.direction.map_or(Point::ZERO, way) * (0.24 * (PI * progress).sin()), 1.0)
        }
        Some(step) if step.motion.portal.is_some() && progress > 0.7 => (end, (progress - 0.7) / 0.3),
        Some(step) => {
            let strokes = strokes(step);
            let along = walk.eased() * strokes.len() as f32;
            let at = strokes.get(along as usize).map_or(end, |[from, to]| from.lerp(*to, along.fract()));
            (at, if step.motion.portal.is_some() { 1.0 - progress } else { 1.0 })
        }
        // A reset drops the agent onto the start.
        None => (end, EaseFunction::BackOut.sample_clamped(progress)),
    }
}

/// The body comes first.
fn agent(shown: &ShownItem, scenery: &Scenery<'_>, walk: &Walk) -> Vec<Stamp> {
    let ((at, scale), palette, lens) = (pose(walk), scenery.palette, shown.lens);
    let size = lens.cells(SMALLEST_AGENT).max(1.0);
    let [from, to] = [&walk.before, &walk.after].map(|state| angle_of(state.heading()));
    let angle = from + ((to - from + PI).rem_euclid(TAU) - PI) * walk.eased();
    let mut stamps = scenery.agent_facing(walk.state().is_over(), at, angle);
    stamps = stamps.into_iter().map(|stamp| stamp.sized(size).scaled(scale)).collect();

    for (number, key) in shown.world.keys(walk.state()).take(MOST_POCKETS).enumerate() {
        let (sin, cos) = (PI * (0.75 - 0.25 * number as f32)).sin_cos();
        let pocket = |sprite| {
            Stamp::new(sprite, Layer::Pocket, at + Point::new(cos, sin) * (0.37 * size))
                .sized(0.37 * size)
                .scaled(scale)
        };
        stamps.extend([pocket(Sprite::Disc).tinted(palette.background), pocket(Sprite::Key).tinted(scenery.tint(key))]);
    }
    stamps.extend(match walk.step() {
        Some(step) if step.motion.died => ripple(at, (walk.progress - 0.5) * 2.0, palette.reject),
        Some(_) => None,
        None => ripple(at, walk.progress, palette.prefix),
    });
    if let Some(accepted) = walk.verdict {
        let (sign, colour) = if accepted { ('✔', palette.accept) } else { ('✘', palette.reject) };
        let corner = at + Point::new(0.3, -0.3) * lens.cells(26.0).max(1.0);
        stamps.extend(badge(shown, corner, (lens.side * 0.32).clamp(14.0, 28.0), sign, colour));
    }
    stamps
}

/// A ring that spreads and fades as `progress` goes from 0 to 1.
fn ripple(at: Point, progress: f32, colour: Colour) -> Option<Stamp> {
    let ring = Stamp::new(Sprite::Ring, Layer::Highlight, at).tinted(colour.faded(1.0 - progress));
    (0.0..1.0).contains(&progress).then(|| ring.scaled(0.65 + 0.8 * progress))
}
