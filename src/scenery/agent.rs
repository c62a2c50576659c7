//! The agent of each walk, part-way through its last action, with what it holds and its verdict.

use std::f32::consts::PI;

use super::tableau::turning;
use super::track::Track;
use super::{Layer, Sprite, Stamp, Tableau, Walk, middle};
use crate::diagram::{Colour, Point};
use crate::world::Mover;

/// The agent is this many logical pixels wide, however small the cells.
const SMALLEST_AGENT: f32 = 18.0;
const MOST_POCKETS: usize = 5;

impl Tableau<'_> {
    /// The stamps of each walk's agent. Its body comes first.
    pub fn agents(&self) -> Vec<Vec<Stamp>> {
        let idle = (self.walks.all.is_empty() && self.walks.shows_idle_agent).then_some(&*self.lead);
        let agent = |(index, walk)| {
            // The first is on top.
            let raised = |stamp: Stamp| stamp.moved(self.walks.lane(index)).raised(8 * usize::from(index == 0));
            self.agent(walk).into_iter().map(raised).collect()
        };
        self.walks.all.iter().chain(idle).enumerate().map(agent).collect()
    }

    /// The agent's width, in cells.
    pub(super) fn agent_size(&self) -> f32 {
        self.lens.cells(SMALLEST_AGENT).max(1.0)
    }

    fn agent(&self, walk: &Walk) -> Vec<Stamp> {
        let (scenery, palette, lens) = (&self.scenery, self.scenery.palette, self.lens);
        let ((at, scale), size) = (pose(walk), self.agent_size());
        let angle = turning(walk.before.heading(), walk.after.heading(), walk.eased());
        let body = scenery.agent_facing(walk.state().is_over(), at, angle);
        let mut stamps: Vec<_> = body.into_iter().map(|stamp| stamp.sized(size).scaled(scale)).collect();

        for (number, key) in scenery.world.keys(walk.state()).take(MOST_POCKETS).enumerate() {
            let (sin, cos) = (PI * (0.75 - 0.25 * number as f32)).sin_cos();
            let place = at + Point::new(cos, sin) * (0.37 * size);
            let contents = [Stamp::new(Sprite::Disc, Layer::Pocket, place).tinted(palette.background)]
                .into_iter()
                .chain(scenery.key(key, place));
            stamps.extend(contents.map(|stamp| stamp.in_layer(Layer::Pocket).sized(0.37 * size).scaled(scale)));
        }
        stamps.extend(match walk.step() {
            Some(step) if step.motion.died => ripple(at, (walk.progress - 0.5) * 2.0, palette.reject),
            Some(_) => None,
            None => ripple(at, walk.progress, palette.prefix),
        });
        if let Some(accepted) = walk.verdict {
            let (sign, colour) = if accepted { ('✔', palette.accept) } else { ('✘', palette.reject) };
            let corner = at + Point::new(0.3, -0.3) * lens.cells(26.0).max(1.0);
            stamps.extend(self.badge(corner, (lens.side * 0.32).clamp(14.0, 28.0), sign, colour));
        }
        stamps
    }
}

/// Where the agent is, and how large beside its size at rest.
pub(super) fn pose(walk: &Walk) -> (Point, f32) {
    let (end, left) = (middle(walk.after.cell()), walk.progress - 1.0);
    match walk.step() {
        Some(step) => Track::of(step, Mover::Agent).at(walk.eased()).unwrap_or((end, 1.0)),
        // A reset drops the agent onto the start: it grows from nothing, overshoots a little, and settles.
        None => (end, 1.0 + 2.7 * left.powi(3) + 1.7 * left.powi(2)),
    }
}

/// A ring that spreads and fades as `progress` goes from 0 to 1.
fn ripple(at: Point, progress: f32, colour: Colour) -> Option<Stamp> {
    let ring = Stamp::new(Sprite::Ring, Layer::Highlight, at).tinted(colour.faded(1.0 - progress));
    (0.0..1.0).contains(&progress).then(|| ring.scaled(0.65 + 0.8 * progress))
}
