//! The line that each walk leaves behind, and the dots of what is still to come.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::track::Track;
use super::walk::{FADING_TRAIL, Step};
use super::{Layer, Lens, Sprite, Stamp, Tableau, Walk};
use crate::automaton::Symbol;
use crate::diagram::{Colour, Palette, Point};
use crate::world::{Mover, World};

/// A longer hint is cut short.
const LONGEST_HINT: usize = 5_000;

/// The lines that the agent walks in `word`, for [`Tableau::hint`].
pub fn lines_of(world: &World, word: &[Symbol]) -> Vec<[Point; 2]> {
    let mut state = world.start();
    let strides = word.iter().take(LONGEST_HINT).enumerate().flat_map(|(index, &action)| {
        let (next, motion) = world.trace(&state, action);
        Track::of(&Step { index, from: std::mem::replace(&mut state, next).cell(), motion }, Mover::Agent).0
    });
    strides.filter(|stride| stride.leaves_trail).map(|stride| stride.ends).collect()
}

impl Tableau<'_> {
    pub fn trails(&self) -> Vec<Stamp> {
        let stamps = self.walks.all.iter().enumerate().rev().flat_map(|(index, walk)| {
            trail(walk, self.lens, self.scenery.palette)
                .into_iter()
                .map(move |stamp| stamp.moved(self.walks.lane(index)))
        });
        let depth = |number: usize| Layer::Trail.depth() + (number as f32 / 16_384.0).min(0.99);
        stamps.enumerate().map(|(number, stamp)| Stamp { depth: depth(number), ..stamp }).collect()
    }

    /// Dots along `lines`, under the trails.
    pub fn hint(&self, lines: &[[Point; 2]]) -> Vec<Stamp> {
        let size = self.lens.cells((self.lens.side * 0.06).clamp(1.8, 4.8));
        let seen = lines.iter().filter(|[from, _]| self.lens.shows(*from));
        seen.flat_map(|&line| dots(line, self.lens, size, self.scenery.palette.accept))
            .map(|dot| dot.in_layer(Layer::Glow))
            .collect()
    }
}

/// From the bottom up.
fn trail(walk: &Walk, lens: &Lens, palette: &Palette) -> Vec<Stamp> {
    let mut stamps = Vec::new();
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
            let Track(strides) = Track::of(step, Mover::Agent);
            for (number, stride) in
                strides.iter().enumerate().filter(|(_, stride)| stride.leaves_trail && lens.shows(stride.ends[0]))
            {
                let ([from, to], share) = (stride.ends, (done * strides.len() as f32 - number as f32).clamp(0.0, 1.0));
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
