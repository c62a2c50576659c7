//! The changes that the editor's tools make to a scene's text.

use super::grid::Filling;
use super::needs;
use super::splice::{Splices, quoted};
use super::{Brush, Grid};
use crate::files::Source;
use crate::world::scene::Vision;
use crate::world::{Cell, Direction, Scene, Spans, Tile, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// A tile that has no letter yet gets an entry in the legend, and the scene any counter or action that it
    /// needs. Painting the start moves it.
    Paint(Vec<Cell>, Brush),
    /// The first thin wall of a plain map rewrites the map in the form that can hold them.
    ThinWall { cell: Cell, side: Direction, present: bool },
    /// Adds rows or columns at one side, or with a negative number removes them.
    Resize { side: Direction, by: isize },
    /// Sets how much of the map the agent sees.
    Sight(Vision),
    /// Lists a word under `accepts` or `rejects`, and takes it off the other list.
    ExpectWord { word: String, accepted: bool },
    /// Sets `states` and `shortest`. `None` says instead that the world has no solution.
    ExpectCounts { states: usize, shortest: Option<usize> },
    /// The same for only those counts that are written, and then [`Edit::ExpectWord`] for each of `words`.
    UpdateExpect { states: usize, shortest: Option<usize>, words: Vec<(String, bool)> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("the text has an error; mend it or undo first")]
    Unreadable,
    #[error("a map is from 1 to {} cells each way", World::MAX_SIDE)]
    Size,
    #[error("the start is there; move it first")]
    RemovesStart,
    #[error("there is no letter left for another tile")]
    NoLetter,
}

impl Edit {
    /// The text after this edit.
    pub fn apply(&self, text: &str) -> Result<String, EditError> {
        let mut work = Work::on(text)?;
        match self {
            Self::Paint(cells, brush) => work.paint(cells, brush)?,
            &Self::ThinWall { cell, side, present } => work.thin_wall(cell, side, present)?,
            &Self::Resize { side, by } => work.resize(side, by)?,
            &Self::Sight(vision) => work.set_sight(vision),
            Self::ExpectWord { word, accepted } => {
                work.unlist(word, !accepted);
                return Ok(Work::on(&work.finish())?.list(word, *accepted));
            }
            &Self::ExpectCounts { states, shortest } => return work.set_counts(Some(states), shortest, true),
            Self::UpdateExpect { states, shortest, words } => {
                let (states, has_shortest) =
                    (work.scene.expect.states.and(Some(*states)), work.scene.expect.shortest.is_some());
                let text = work.set_counts(states, *shortest, has_shortest)?;
                let mut listings = words.iter().cloned().map(|(word, accepted)| Self::ExpectWord { word, accepted });
                return listings.try_fold(text, |text, listing| listing.apply(&text));
            }
        }
        Ok(work.finish())
    }
}

struct Work<'a> {
    /// Its legend grows as letters are given out; the rest stays as the text has it.
    scene: Scene,
    spans: Spans,
    splices: Splices<'a>,
    /// Fields to add at the end of the scene.
    fields: Vec<String>,
}

impl<'a> Work<'a> {
    fn on(text: &'a str) -> Result<Self, EditError> {
        let (scene, spans) = Scene::parse(&Source::new("", text)).map_err(|_| EditError::Unreadable)?;
        Ok(Self { scene, spans, splices: Splices::new(text), fields: Vec::new() })
    }

    fn finish(mut self) -> String {
        let added = self.scene.legend.iter().filter(|(letter, _)| !self.spans.legend.contains_key(*letter));
        let (entries, tiles): (Vec<String>, Vec<&Tile>) =
            added.map(|(letter, tile)| (format!("{letter:?}: {tile:?}"), tile)).unzip();
        let counters = needs::counters(&self.scene, &tiles);
        let actions = needs::actions(&self.scene, &tiles, self.spans.value("actions").is_some());
        for (field, entries) in [("counters", counters), ("legend", entries), ("actions", actions)] {
            match self.spans.value(field) {
                _ if entries.is_empty() => {}
                Some(table) => self.splices.append(&table, &entries),
                None => self.fields.push(format!("{field}: {{ {} }}", entries.join(", "))),
            }
        }
        if !self.fields.is_empty() {
            self.splices.append(&self.spans.scene, &self.fields);
        }
        self.splices.finish()
    }

    fn letter(&mut self, brush: &Brush) -> Result<char, EditError> {
        if let Some(letter) = brush.letter_in(&self.scene) {
            return Ok(letter);
        }
        let letter = brush.new_letter(&self.scene).ok_or(EditError::NoLetter)?;
        self.scene.legend.insert(letter, brush.tile.clone());
        Ok(letter)
    }

    fn tile(&self, grid: &Grid, cell: Cell) -> &Tile {
        grid.letter(cell).and_then(|letter| self.scene.tile_of(letter)).unwrap_or(&Tile::Wall)
    }

    fn starts(&self, grid: &Grid) -> Vec<Cell> {
        grid.cells().filter(|&cell| matches!(self.tile(grid, cell), Tile::Start(_))).collect()
    }

    fn paint(&mut self, cells: &[Cell], brush: &Brush) -> Result<(), EditError> {
        let mut grid = Grid::of(&self.scene);
        let wall = self.letter(&Brush::of(Tile::Wall))?;
        for &cell in cells {
            let old = self.tile(&grid, cell);
            let Some(new) = brush.over(old).filter(|_| grid.contains(cell)) else { continue };
            // A space is floor as much as `.` is, and need not be rewritten.
            let is_known = grid.letter(cell).is_none_or(|letter| self.scene.tile_of(letter).is_some());
            if is_known && new.tile == *old && new.letter.is_none() {
                continue;
            }
            if matches!(new.tile, Tile::Start(_)) {
                for start in self.starts(&grid).into_iter().filter(|&start| start != cell) {
                    let ground = Brush::of(self.tile(&grid, start).bare().clone());
                    grid.set(start, self.letter(&ground)?, wall);
                }
            }
            grid.set(cell, self.letter(&new)?, wall);
        }
        self.write_rows(&grid, 0..0, 0);
        Ok(())
    }

    fn thin_wall(&mut self, cell: Cell, side: Direction, present: bool) -> Result<(), EditError> {
        let mut grid = Grid::of(&self.scene);
        if !grid.contains(cell) || grid.has_thin_wall(cell, side) == present {
            return Ok(());
        }
        let wall = self.letter(&Brush::of(Tile::Wall))?;
        if self.scene.thin_walls {
            grid.set_thin_wall(cell, side, present, wall);
            self.write_rows(&grid, 0..0, 0);
            return Ok(());
        }
        grid.spread_out(wall);
        grid.set_thin_wall(cell, side, present, wall);
        let (key, map) = self.spans.fields["map"].clone();
        let lines: Vec<String> = grid.rows.iter().map(String::from_iter).collect();
        for (span, pair) in self.spans.rows.iter().zip(lines.chunks(2)) {
            self.splices.insert_before(&map, span, &[quoted(&pair[0])]);
            self.splices.replace_string(span.clone(), &pair[1]);
        }
        self.splices.append(&map, &[quoted(&lines[lines.len() - 1])]);
        match self.spans.value("thin_walls") {
            Some(value) => self.splices.replace(value, "true"),
            None => self.splices.insert_before(&self.spans.scene, &key, &["thin_walls: true".to_owned()]),
        }
        Ok(())
    }

    fn resize(&mut self, side: Direction, by: isize) -> Result<(), EditError> {
        let mut grid = Grid::of(&self.scene);
        let ((width, height), sideways) = (grid.size(), matches!(side, Direction::Left | Direction::Right));
        let wanted = if sideways { width } else { height }.saturating_add_signed(by);
        if width.min(height) == 0 || wanted == 0 || by > 0 && wanted > World::MAX_SIDE {
            return Err(EditError::Size);
        }
        let (floor, wall) = (self.letter(&Brush::of(Tile::Floor))?, self.letter(&Brush::of(Tile::Wall))?);
        let had_start = !self.starts(&grid).is_empty();
        let is_wall = |letter| self.scene.tile_of(letter) == Some(&Tile::Wall);
        let (gone, added) = grid.resize(side, by, &Filling { floor, wall, is_wall: &is_wall });
        if had_start && self.starts(&grid).is_empty() {
            return Err(EditError::RemovesStart);
        }
        if sideways {
            self.write_rows(&grid, 0..0, 0)
        } else {
            self.write_rows(&grid, gone, added)
        }
        Ok(())
    }

    /// Writes the rows that differ. The old rows `gone` have given way to `added` new ones, and any
    /// further rows are new too.
    fn write_rows(&mut self, grid: &Grid, gone: std::ops::Range<usize>, added: usize) {
        let map = self.spans.fields["map"].1.clone();
        let mut lines = grid.rows.iter().map(String::from_iter);
        for (index, (span, old)) in self.spans.rows.iter().zip(&self.scene.map).enumerate() {
            if index == gone.start && added > 0 {
                let new: Vec<String> = lines.by_ref().take(added).map(|line| quoted(&line)).collect();
                self.splices.insert_before(&map, span, &new);
            }
            if gone.contains(&index) {
                self.splices.remove(span.clone());
            } else if let Some(line) = lines.next().filter(|line| line != old) {
                self.splices.replace_string(span.clone(), &line);
            }
        }
        let further: Vec<String> = lines.map(|line| quoted(&line)).collect();
        if !further.is_empty() {
            self.splices.append(&map, &further);
        }
    }

    fn set_sight(&mut self, vision: Vision) {
        match self.spans.fields.get("sight") {
            _ if vision == self.scene.sight => {}
            Some((key, value)) if vision == Vision::All => self.splices.remove(key.start..value.end),
            Some((_, value)) => self.splices.replace(value.clone(), format!("{vision:?}")),
            None => self.fields.push(format!("sight: {vision:?}")),
        }
    }

    fn words(&self, accepted: bool) -> (&'static str, &[String]) {
        if accepted { ("accepts", &self.scene.expect.accepts) } else { ("rejects", &self.scene.expect.rejects) }
    }

    fn unlist(&mut self, word: &str, accepted: bool) {
        let spans = if accepted { &self.spans.accepts } else { &self.spans.rejects };
        let listed = self.words(accepted).1.iter().zip(spans).filter(|(listed, _)| *listed == word);
        for span in listed.map(|(_, span)| span.clone()).collect::<Vec<_>>() {
            self.splices.remove(span);
        }
    }

    fn list(mut self, word: &str, accepted: bool) -> String {
        let (field, words) = self.words(accepted);
        match self.spans.expect.get(field) {
            _ if words.iter().any(|listed| listed == word) => {}
            Some((_, list)) => self.splices.append(list, &[quoted(word)]),
            None => self.add_expectation(format!("{field}: [{}]", quoted(word))),
        }
        self.finish()
    }

    fn set_counts(
        self,
        states: Option<usize>,
        shortest: Option<usize>,
        with_shortest: bool,
    ) -> Result<String, EditError> {
        let is_contradicted = self.scene.expect.is_unsolvable() != shortest.is_none();
        let mut text = self.set_expectation("states", states);
        if is_contradicted {
            text = Work::on(&text)?.set_expectation("solvable", shortest.is_none().then_some(false));
        }
        Ok(Work::on(&text)?.set_expectation("shortest", shortest.filter(|_| with_shortest)))
    }

    fn set_expectation(mut self, field: &str, value: Option<impl std::fmt::Display>) -> String {
        match (self.spans.expect.get(field), value) {
            (Some((_, old)), Some(value)) => self.splices.replace(old.clone(), value.to_string()),
            (Some((key, old)), None) => self.splices.remove(key.start..old.end),
            (None, Some(value)) => self.add_expectation(format!("{field}: {value}")),
            (None, None) => {}
        }
        self.finish()
    }

    fn add_expectation(&mut self, entry: String) {
        match self.spans.value("expect") {
            Some(expect) => self.splices.append(&expect, &[entry]),
            None => self.fields.push(format!("expect: ({entry})")),
        }
    }
}
