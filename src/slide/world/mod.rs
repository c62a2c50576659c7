//! The world at one moment of a run.

mod key;
mod svg;

use crate::diagram::Palette;
use crate::scenery::{Highlight, Layer, Lens, Scenery, Sprite, Stamp, Tableau, Walk, Walks, heat_opacity, middle};
use crate::timeline::{Heat, Moment};
use crate::world::{State, World};

/// The world in one state, with no trail. A cell is 64 pixels, or fewer on a large map.
pub fn world_svg(world: &World, state: &State, palette: &Palette) -> String {
    let (lens, walks) = (lens_for(world), Walks { all: vec![Walk::resting(state.clone())], ..Walks::default() });
    let tableau = Tableau::new(Scenery::new(world, palette), &lens, &walks);
    svg::file(&tableau.scenery, state, None, tableau.overlay(), &[])
}

/// With `keeps_secret`, a gate that obeys a rule looks shut unless the agent is in it.
pub(super) fn moment_svg(scenery: &Scenery<'_>, moment: &Moment<'_>, keeps_secret: bool, shows_heat: bool) -> String {
    let (world, (mut routes, is_routine)) = (scenery.world, moment.told(false));
    routes.iter_mut().for_each(|route| route.progress = 1.0);
    let (lens, walks) = (lens_for(world), Walks::of(world, &routes, is_routine, Some(moment)));
    let (tableau, state) = (Tableau::new(Scenery::new(world, scenery.palette), &lens, &walks), walks.all[0].end());
    let mut stamps = tableau.overlay();
    let highlights = Highlight::all_at(&moment.at(moment.cursor.at_rest()));
    stamps.extend(highlights.into_iter().flat_map(|(cell, highlight)| tableau.highlight(cell, highlight)));
    if shows_heat {
        let mut heat = Heat::default();
        heat.follow(moment);
        stamps.extend(world.cells().filter(|&cell| heat.visits(cell) > 0).map(|cell| {
            let shade = scenery.palette.heat.faded(heat_opacity(&heat, cell));
            Stamp::new(Sprite::Bar, Layer::Heat, middle(cell)).tinted(shade)
        }));
    }
    let key = [scenery.names(false), scenery.signs(moment, shows_heat)].concat();
    let lists = [scenery.inventory(&walks.all[0], !keeps_secret), key];
    svg::file(scenery, state, keeps_secret.then(|| state.cell()), stamps, &lists)
}

/// Trails and badges are sized as if the map filled a slide, but never as if it were flat.
fn lens_for(world: &World) -> Lens {
    Lens { side: (800.0 / world.width().max(world.height()) as f32).clamp(7.0, 64.0), scale_factor: 4.0, area: None }
}
