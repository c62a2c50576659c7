//! The line that each walk leaves behind, and the dots of what is still to come.

use bevy::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::pieces::{Pieces, numbered};
use super::root::{GridSystems, Lens, Moved, Reframed, Shown, ShownItem};
use super::walk::{FADING_TRAIL, Step, Walk};
use crate::automaton::Symbol;
use crate::diagram::{Colour, Point};
use crate::scenery::{Layer, Sprite, Stamp, middle, way};
use crate::world::World;

/// A longer hint is cut short.
const LONGEST_HINT: usize = 5_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (lay_trails, dot_hints).in_set(GridSystems::Arrange));
}

/// One of the lines and dots of a world's trails.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trail(usize);

/// A way that is dotted in on a [`GridWorld`](super::GridWorld), such as a solution.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Hint(Vec<[Point; 2]>);

impl Hint {
    pub fn new(world: &World, word: &[Symbol]) -> Self {
        let mut state = world.start();
        let steps = word.iter().take(LONGEST_HINT).enumerate().map(|(index, &action)| {
            let (next, motion) = world.trace(&state, action);
            Step { index, from: std::mem::replace(&mut state, next).cell(), motion }
        });
        Self(steps.filter(|step| !step.motion.bumped).flat_map(|step| strokes(&step)).collect())
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct HintDot(usize);

/// A step's line in half cells, so that one which wraps round leaves by one edge and comes in at the other.
pub(super) fn strokes(step: &Step) -> Vec<[Point; 2]> {
    let half = step.motion.direction.map_or(Point::ZERO, way) * 0.5;
    let mut from = middle(step.from);
    if step.motion.bumped {
        return vec![[from, from + half * 0.7]];
    }
    let halves = step.motion.path.iter().flat_map(|&cell| {
        let left = std::mem::replace(&mut from, middle(cell));
        [[left, left + half], [from - half, from]]
    });
    halves.collect()
}

fn lay_trails(worlds: Query<Shown, Moved>, mut trails: Pieces<Trail>) {
    for shown in &worlds {
        let walks = shown.walks.all.iter().enumerate().rev();
        let stamps = walks.flat_map(|(index, walk)| {
            let lane = shown.walks.lane(index);
            trail(&shown, walk).into_iter().map(move |stamp| stamp.moved(Point::new(lane, lane)))
        });
        let in_order = stamps.enumerate().map(|(number, stamp)| Stamp {
            depth: Layer::Trail.depth() + (number as f32 / 16_384.0).min(0.99),
            ..stamp
        });
        trails.arrange(shown.entity, numbered(in_order, Trail));
    }
}

/// From the bottom up.
fn trail(shown: &ShownItem, walk: &Walk) -> Vec<Stamp> {
    let (palette, lens, mut stamps) = (shown.palette, shown.lens, Vec::new());
    let turn = walk.steps.partition_point(|step| walk.suffix_from.is_none_or(|from| step.index < from));
    // A suffix that retraces its prefix runs inside it, so both stay in sight.
    for (steps, colour, weight) in
        [(&walk.steps[..turn], palette.prefix, 1.25), (&walk.steps[turn..], palette.suffix, 0.8)]
    {
        let width = lens.crisp((lens.side * 0.09).clamp(2.5, 8.0) * weight);
        let mut lines = Lines::default();
        for step in steps {
            let age = walk.begun.saturating_sub(step.index + 1) as f32 / FADING_TRAIL as f32;
            let colour = colour.mix(palette.floor, if walk.fades { age.powf(0.7) * 0.9 } else { 0.0 });
            let done = match (step.index + 1).cmp(&walk.begun) {
                std::cmp::Ordering::Less => 1.0,
                std::cmp::Ordering::Equal => walk.eased(),
                std::cmp::Ordering::Greater => 0.0,
            };
            let strokes = strokes(step);
            for (number, &[from, to]) in strokes.iter().enumerate().filter(|(_, [from, _])| lens.shows(*from)) {
                let share = (done * strokes.len() as f32 - number as f32).clamp(0.0, 1.0);
                if share > 0.0 {
                    lines.add([from, from.lerp(to, share)], colour);
                }
                if share < 1.0 && walk.suffix_from.is_some() {
                    stamps.extend(dots([to, from.lerp(to, share)], lens, width * 0.64, colour));
                }
            }
        }
        stamps.extend(lines.stamps(width));
    }
    stamps
}

/// Lines in the order that they were first walked. One that is walked again is drawn once, in its last colour.
#[derive(Default)]
struct Lines(IndexMap<[[u32; 2]; 2], ([Point; 2], Colour), FxBuildHasher>);

impl Lines {
    fn add(&mut self, ends: [Point; 2], colour: Colour) {
        let mut key = ends.map(|end| [end.x.to_bits(), end.y.to_bits()]);
        key.sort_unstable();
        self.0.insert(key, (ends, colour));
    }

    /// Straight runs of one colour are joined. A disc at each end rounds the corners.
    fn stamps(self, width: f32) -> Vec<Stamp> {
        let mut runs: Vec<([Point; 2], Colour)> = Vec::new();
        for ([from, to], colour) in self.0.into_values() {
            match runs.last_mut() {
                Some(([start, end], last))
                    if *end == from && *last == colour && (*end - *start).unit().distance((to - from).unit()) < 0.1 =>
                {
                    *end = to
                }
                _ => runs.push(([from, to], colour)),
            }
        }
        let stamp = |sprite, at, colour| Stamp::new(sprite, Layer::Trail, at).tinted(colour);
        let joints =
            runs.iter().flat_map(|&(ends, colour)| ends.map(|end| stamp(Sprite::Disc, end, colour).sized(width)));
        let bars = runs.iter().map(|&([from, to], colour)| {
            let size = if from.y == to.y {
                Point::new(from.distance(to), width)
            } else {
                Point::new(width, from.distance(to))
            };
            Stamp { size, ..stamp(Sprite::Bar, from.lerp(to, 0.5), colour) }
        });
        joints.chain(bars).collect()
    }
}

fn dots([from, to]: [Point; 2], lens: &Lens, size: f32, colour: Colour) -> impl Iterator<Item = Stamp> + use<> {
    let (spacing, length) = (lens.cells(3.0).max(0.25), from.distance(to));
    let dot = move |number| Stamp::new(Sprite::Disc, Layer::Trail, from.lerp(to, number as f32 * spacing / length));
    (0..(length / spacing).ceil() as usize).map(move |number| dot(number).tinted(colour).sized(size))
}

fn dot_hints(worlds: Query<(Shown, &Hint), Or<(Reframed, Changed<Hint>)>>, mut pieces: Pieces<HintDot>) {
    for (shown, Hint(strokes)) in &worlds {
        let size = shown.lens.cells((shown.lens.side * 0.06).clamp(1.8, 4.8));
        let seen = strokes.iter().filter(|[from, _]| shown.lens.shows(*from));
        let stamps = seen.flat_map(|&stroke| dots(stroke, shown.lens, size, shown.palette.accept));
        pieces.arrange(shown.entity, numbered(stamps.map(|dot| dot.in_layer(Layer::Glow)), HintDot));
    }
}
