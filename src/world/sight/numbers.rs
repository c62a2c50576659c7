//! A [`Sight`] as a row of numbers of one length, for learners that want a vector.

use super::{Point, SeenThing, Sight};
use crate::world::World;

/// Two rows are equal exactly when the sights are. A part that the world lacks takes no room.
#[derive(Clone, Debug)]
pub struct Numbering {
    /// Each number's name, and the size that it stays below.
    columns: Vec<(String, u32)>,
    has_heading: bool,
    has_thin_walls: bool,
    /// The top left of what can be seen, and its width and height.
    corner: Point,
    extent: [usize; 2],
    /// Sorted. Empty unless sight is limited.
    tiles: Vec<char>,
    keys: Vec<String>,
    switches: Vec<String>,
    /// The letters of the things that can be seen, sorted.
    letters: Vec<char>,
    can_carry: bool,
    things_have_headings: bool,
    most_crates: usize,
    most_things: usize,
}

/// From 1, since 0 is none.
fn number_of(letter: char, letters: &[char]) -> u32 {
    letters.binary_search(&letter).map_or(0, |index| index as u32 + 1)
}

impl Numbering {
    pub fn new(world: &World) -> Self {
        let visible = || world.things.kinds.iter().filter(|kind| !kind.hidden);
        let mut letters: Vec<char> = visible().map(|kind| kind.letter).collect();
        letters.sort_unstable();
        let (crates, individuals) = (world.crates(&world.start).count(), &world.things.individuals);
        let mut numbering = Self {
            columns: Vec::new(),
            has_heading: world.has_heading(),
            has_thin_walls: world.scene.thin_walls,
            corner: Point { y: 0, x: 0 },
            extent: [world.width(), world.height()],
            tiles: Vec::new(),
            keys: world.logic.keys.iter().cloned().collect(),
            switches: world.logic.switches.iter().cloned().collect(),
            can_carry: world.things.kinds.iter().any(|kind| kind.portable),
            things_have_headings: visible().any(|kind| kind.has_heading),
            most_crates: crates,
            most_things: individuals.iter().filter(|it| !it.field.is_empty()).count(),
            letters,
        };
        if let Some(lens) = &world.lens {
            let [first, last] = lens.corners();
            let extent = [last.x - first.x + 1, last.y - first.y + 1].map(|length| length as usize);
            (numbering.corner, numbering.extent, numbering.tiles) = (first, extent, lens.tile_letters());
            // On a small map that wraps, one thing can be seen in several places.
            let repeats = extent[0].max(extent[1]).div_ceil(world.width().min(world.height()).max(1));
            let (cells, copies) = (extent[0] * extent[1], if world.wraps() { repeats * repeats } else { 1 });
            numbering.most_crates = cells.min(crates * copies);
            numbering.most_things = (cells + world.things.moving().len() * copies).min(individuals.len() * copies);
        }
        numbering.columns = numbering.describe(world);
        numbering
    }

    /// In the order of [`write`](Self::write).
    fn describe(&self, world: &World) -> Vec<(String, u32)> {
        let mut columns = Vec::new();
        let mut add = |name: String, size: usize| columns.push((name, size as u32));
        let [width, height] = self.extent;
        if self.tiles.is_empty() {
            add("x".to_owned(), width);
            add("y".to_owned(), height);
            self.has_heading.then(|| add("heading".to_owned(), 4));
        }
        for index in 0..self.window() {
            let point =
                Point { y: self.corner.y + (index / width) as isize, x: self.corner.x + (index % width) as isize };
            add(format!("tile {point}"), self.tiles.len() + 1);
            self.has_thin_walls.then(|| add(format!("thin walls {point}"), 16));
        }
        self.keys.iter().for_each(|key| add(format!("key {key}"), 2));
        self.switches.iter().for_each(|switch| add(format!("switch {switch}"), 2));
        for counter in world.counters(&world.start).filter(|counter| !counter.is_hidden) {
            add(format!("counter {}", counter.name), counter.max as usize + 1);
        }
        self.can_carry.then(|| add("carried".to_owned(), self.letters.len() + 1));
        for slot in 0..self.most_crates {
            add(format!("crate {slot} x"), width + 1);
            add(format!("crate {slot} y"), height + 1);
        }
        for slot in 0..self.most_things {
            add(format!("thing {slot}"), self.letters.len() + 1);
            add(format!("thing {slot} x"), width + 1);
            add(format!("thing {slot} y"), height + 1);
            self.things_have_headings.then(|| add(format!("thing {slot} heading"), 4));
        }
        columns
    }

    /// The number of cells that limited sight can show.
    fn window(&self) -> usize {
        if self.tiles.is_empty() { 0 } else { self.extent[0] * self.extent[1] }
    }

    /// Each number's name, and the size that it stays below.
    pub fn columns(&self) -> &[(String, u32)] {
        &self.columns
    }

    /// Replaces `row`. Crates and things give their places from 1, and slots that are left over hold 0.
    pub fn write(&self, sight: &Sight, row: &mut Vec<u32>) {
        let place = |point: Point| [point.x - self.corner.x + 1, point.y - self.corner.y + 1].map(|at| at as u32);
        row.clear();
        if let Some((cell, heading)) = sight.pose {
            row.extend([cell.x as u32, cell.y as u32]);
            row.extend(self.has_heading.then_some(heading as u32));
        }
        let (start, stride) = (row.len(), 1 + usize::from(self.has_thin_walls));
        row.resize(start + stride * self.window(), 0);
        for cell in &sight.cells {
            let [x, y] = place(cell.point).map(|at| at as usize - 1);
            let numbers = [number_of(cell.letter, &self.tiles), cell.thin_walls.into()];
            row[start + stride * (y * self.extent[0] + x)..][..stride].copy_from_slice(&numbers[..stride]);
        }
        row.extend(self.keys.iter().map(|key| u32::from(sight.keys.contains(key))));
        row.extend(self.switches.iter().map(|switch| u32::from(sight.switches.contains(switch))));
        row.extend(&sight.counters);
        row.extend(self.can_carry.then(|| sight.carried.map_or(0, |letter| number_of(letter, &self.letters))));
        let after_crates = row.len() + 2 * self.most_crates;
        row.extend(sight.crates.iter().flat_map(|&point| place(point)));
        row.resize(after_crates, 0);
        for &SeenThing { letter, point, heading } in &sight.things {
            row.push(number_of(letter, &self.letters));
            row.extend(place(point));
            row.extend(self.things_have_headings.then(|| heading.map_or(0, |heading| heading as u32)));
        }
        row.resize(self.columns.len(), 0);
    }
}
