//! Something to draw for a map that is not a world yet, such as one with half a portal.

use std::path::PathBuf;
use std::sync::Arc;

use bincode::{Decode, Encode};
use rustc_hash::FxHashMap;

use super::{Brush, Grid};
use crate::files::{InputError, NamedFile, Source};
use crate::world::{Cell, Condition, Ground, Rule, Scene, Tile, World};

#[derive(Clone, Debug)]
pub struct Sketch {
    /// The scene's world, or if it has faults a stand-in that only looks like it.
    pub world: Arc<World>,
    /// The cells at fault, with their letters. The stand-in has floor there.
    pub strays: Vec<(Cell, char)>,
    /// The scene's own tiles.
    pub brushes: Vec<Brush>,
}

impl Sketch {
    pub(super) fn of_world(world: Arc<World>) -> Self {
        Self { brushes: Brush::of_scene(world.scene()), strays: Vec::new(), world }
    }

    /// `None` if the map is empty or too large.
    pub(super) fn of_faulty(scene: &Scene, pictures: &Pictures) -> Option<Self> {
        // From the private-use area, so that they are none of the author's.
        let [floor, wall, start] = ['\u{f8fd}', '\u{f8fe}', '\u{f8ff}'];
        let mut grid = Grid::of(scene);
        if grid.size().0.max(grid.size().1) > World::MAX_SIDE {
            return None;
        }
        let mut portals: FxHashMap<&str, Vec<Cell>> = FxHashMap::default();
        let (mut faulty, mut has_start, mut first_floor) = (Vec::new(), false, None);
        for cell in grid.cells() {
            match grid.letter(cell).map_or(Some(&Tile::Wall), |letter| scene.tile_of(letter)) {
                Some(Tile::Start(_)) if !has_start => has_start = true,
                Some(Tile::Start(_)) | None => faulty.push(cell),
                Some(Tile::Portal(name)) => portals.entry(name).or_default().push(cell),
                Some(Tile::Floor) => first_floor = first_floor.or(Some(cell)),
                Some(_) => {}
            }
        }
        faulty.extend(portals.into_values().filter(|cells| cells.len() != 2).flatten());
        let strays = faulty.iter().filter_map(|&cell| Some((cell, grid.letter(cell)?))).collect();
        faulty.into_iter().for_each(|cell| grid.set(cell, floor, wall));
        if !has_start {
            grid.set(first_floor.or(grid.cells().next())?, start, wall);
        }
        let mut stand_in = Scene {
            map: grid.rows.iter().map(String::from_iter).collect(),
            legend: scene.legend.clone(),
            thin_walls: scene.thin_walls,
            wrap: scene.wrap,
            ..Scene::default()
        };
        stand_in.legend.extend([(floor, Tile::Floor), (wall, Tile::Wall), (start, Tile::Start(Ground::Floor))]);
        for tile in stand_in.legend.values_mut() {
            if let Tile::Gate(condition) = tile {
                // A closed gate that goes by the same name, whether or not anything has that name.
                let name = condition.first_name().unwrap_or_default().to_owned();
                stand_in.rules.insert(name.clone(), Rule::Actions(".".to_owned()));
                *condition = Condition::Rule(name);
            } else if let Tile::Thing(thing) = tile {
                **thing = thing.inert();
            }
        }
        let parse = |scene: &Scene| World::parse(&Source::new("", scene.to_string())).ok();
        // The fault may be in the looks.
        let world = parse(&Scene { looks: scene.looks.clone(), ..stand_in.clone() }).or_else(|| parse(&stand_in))?;
        let world = pictures.give_to(world.clone()).unwrap_or(world);
        Some(Self { world: Arc::new(world), strays, brushes: Brush::of_scene(scene) })
    }
}

/// Where a scene's pictures come from.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub enum Pictures {
    #[default]
    None,
    Folder(PathBuf),
    /// A scene that has no file keeps those that it came with.
    Among(Arc<[NamedFile]>),
}

impl Pictures {
    pub fn give_to(&self, world: World) -> Result<World, InputError> {
        match self {
            Self::None => Ok(world),
            Self::Folder(folder) => world.with_pictures(folder),
            Self::Among(files) => world.with_pictures_among(files),
        }
    }
}
