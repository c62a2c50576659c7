//! The world at one moment of a run.

mod svg;

use crate::diagram::Palette;
use crate::scenery::{Layer, Scenery, Sprite, Stamp, middle};
use crate::timeline::{Heat, Moment};
use crate::world::{State, World};

/// The world in one state, with no trail. A cell is 64 pixels, or fewer on a large map.
pub fn world_svg(world: &World, state: &State, palette: &Palette) -> String {
    let scenery = Scenery::new(world, palette);
    svg::file(&scenery, state, None, [scenery.things(state), scenery.agent_in(state)].concat())
}

/// With `keeps_secret`, a gate that obeys a rule looks shut unless the agent is in it.
pub(super) fn moment_svg(scenery: &Scenery<'_>, moment: &Moment<'_>, keeps_secret: bool, shows_heat: bool) -> String {
    let (world, route) = (scenery.world, &moment.routes()[0]);
    let state = moment.log.state_along(world, route, route.begun);
    let mut stamps = overlay(scenery, &state);
    if shows_heat {
        let mut heat = Heat::default();
        heat.follow(moment);
        stamps.extend(world.cells().filter(|&cell| heat.visits(cell) > 0).map(|cell| {
            let shade = scenery.palette.heat.faded(0.05 + 0.45 * heat.warmth(cell));
            Stamp::new(Sprite::Bar, Layer::Heat, middle(cell)).tinted(shade)
        }));
    }
    svg::file(scenery, &state, keeps_secret.then(|| state.cell()), stamps)
}

fn overlay(scenery: &Scenery<'_>, state: &State) -> Vec<Stamp> {
    [scenery.things(state), scenery.agent_in(state)].concat()
}
