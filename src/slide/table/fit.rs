//! How much of a table goes in a room. A long one flows into blocks side by side, and one that is still too
//! large scrolls.

use std::ops::{Range, RangeInclusive};

use super::TableChart;
use crate::diagram::{Point, WORD_SPACING, text_width};
use crate::timeline::TableRow;

pub(super) const LINE: f32 = 19.0;
pub(super) const TEXT: f32 = 12.5;
/// For the name of a row's section, and that of its kind.
pub(super) const GUTTER: f32 = 36.0;
pub(super) const CHIP: f32 = 28.0;
pub(super) const BLOCK_GAP: f32 = 22.0;
/// Between the lines of a heading.
pub(super) const HEADING_LINE: f32 = 13.0;
const LEAST_COLUMN: f32 = 30.0;
const LEAST_WORD: f32 = 44.0;
/// Of a longer table, so many rows are measured.
const ROWS_MEASURED: usize = 160;

/// The lines and columns that have scrolled out of sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    pub lines: usize,
    pub columns: usize,
}

pub struct Fit {
    /// Pixels to a unit.
    pub scale: f32,
    /// The furthest that it scrolls.
    pub most: Offset,
    pub(super) blocks: usize,
    pub(super) lines_a_block: usize,
    pub(super) word_width: f32,
    /// Each column's, in lines.
    pub(super) headings: Vec<Vec<String>>,
    pub(super) heading_height: f32,
    pub(super) widths: Vec<f32>,
    /// The width of a block's cells.
    pub(super) cells_width: f32,
}

fn width(word: &str) -> f32 {
    text_width(word, TEXT) + word.chars().count() as f32 * WORD_SPACING * TEXT + 8.0
}

/// A word in short lines: a name on each, or two letters with their powers.
fn stacked(word: &str, is_letters: bool) -> Vec<String> {
    if !is_letters {
        return word.split(' ').map(str::to_owned).collect();
    }
    let letters: Vec<char> = word.chars().collect();
    let powers: Vec<&[char]> = letters.chunk_by(|_, next| next.is_numeric() && !next.is_ascii()).collect();
    powers.chunks(2).map(|line| line.concat().into_iter().collect()).collect()
}

impl Fit {
    pub(super) fn block_width(&self) -> f32 {
        GUTTER + CHIP + self.word_width + self.cells_width
    }

    pub(super) fn is_whole(&self) -> bool {
        self.most == Offset::default()
    }

    /// In pixels.
    pub fn size(&self) -> Point {
        let width = self.blocks as f32 * (self.block_width() + BLOCK_GAP) - BLOCK_GAP;
        Point::new(width, self.heading_height + self.lines_a_block as f32 * LINE) * self.scale
    }

    fn count_fitting<'a>(&self, widths: impl Iterator<Item = &'a f32>) -> usize {
        let ends = widths.scan(0.0, |end, width| {
            *end += width;
            Some(*end)
        });
        ends.take_while(|&end| end <= self.cells_width + 0.5).count().max(1)
    }

    pub(super) fn columns_from(&self, first: usize) -> Range<usize> {
        first..self.widths.len().min(first + self.count_fitting(self.widths.iter().skip(first)))
    }

    /// The least scrolling at which the first `count` columns have been seen.
    fn columns_before(&self, count: usize) -> usize {
        count.saturating_sub(self.count_fitting(self.widths[..count].iter().rev()))
    }
}

impl TableChart<'_> {
    /// The whole table as large as it can be within `scales`, or else as much of it as there is `room` for.
    pub fn fit(&self, room: Point, scales: RangeInclusive<f32>) -> Fit {
        let flat = self.fit_with(room, &scales, |word| vec![word.to_owned()]);
        let is_tall = room.y > 12.0 * LINE;
        if !is_tall || (flat.is_whole() && flat.scale >= 1.2) {
            return flat;
        }
        let narrow = self.fit_with(room, &scales, |word| stacked(word, self.spelling.alphabet().is_single_letters()));
        let shows_more = flat.most.columns > 0 || narrow.most.lines < flat.most.lines;
        if shows_more || (narrow.is_whole() && narrow.scale > 1.15 * flat.scale) { narrow } else { flat }
    }

    fn fit_with(&self, room: Point, scales: &RangeInclusive<f32>, lines_of: impl Fn(&str) -> Vec<String>) -> Fit {
        let lines = self.lines.len();
        let measured = self.lines.iter().rev().step_by(lines.div_ceil(ROWS_MEASURED)).copied();
        let parted = self.parting.iter().flat_map(|parting| parting.rows).map(|(row, _)| row);
        let word_width = measured.chain(parted).map(|row| width(&self.name(row))).fold(LEAST_WORD, f32::max);
        let headings: Vec<Vec<String>> = (0..self.columns()).map(|column| lines_of(&self.heading(column))).collect();
        let heading_height =
            LINE + HEADING_LINE * headings.iter().map(|lines| lines.len() - 1).max().unwrap_or(0) as f32;
        let widest = |lines: &Vec<String>| lines.iter().map(|line| width(line)).fold(LEAST_COLUMN, f32::max);
        let widths: Vec<f32> = headings.iter().map(widest).collect();
        let cells_width = widths.iter().sum();
        let mut fit = Fit {
            scale: 1.0,
            most: Offset::default(),
            blocks: 1,
            lines_a_block: lines,
            word_width,
            headings,
            heading_height,
            widths,
            cells_width,
        };

        let pitch = fit.block_width() + BLOCK_GAP;
        let scale_with = |blocks: usize| {
            let size =
                Point::new(blocks as f32 * pitch - BLOCK_GAP, heading_height + lines.div_ceil(blocks) as f32 * LINE);
            (room.x / size.x).min(room.y / size.y).min(*scales.end())
        };
        // One block is easier to read, and is given up only for much larger letters.
        let worth = |blocks: usize| scale_with(blocks) * if blocks == 1 && scale_with(1) >= 1.0 { 1.5 } else { 1.0 };
        let blocks = (1..=lines.isqrt()).rev().max_by(|&one, &other| worth(one).total_cmp(&worth(other))).unwrap_or(1);
        if scale_with(blocks) >= *scales.start() {
            return Fit { scale: scale_with(blocks), blocks, lines_a_block: lines.div_ceil(blocks), ..fit };
        }
        fit.scale = scales.end().min(1.0);
        let room = room * (1.0 / fit.scale);
        fit.lines_a_block = (((room.y - heading_height) / LINE) as usize).clamp(1, lines);
        fit.blocks = (((room.x + BLOCK_GAP) / pitch) as usize).clamp(1, lines.div_ceil(fit.lines_a_block));
        fit.cells_width = fit.cells_width.min(room.x - GUTTER - CHIP - word_width);
        let hidden_lines = lines.saturating_sub(fit.blocks * fit.lines_a_block);
        Fit { most: Offset { lines: hidden_lines, columns: fit.columns_before(self.columns()) }, ..fit }
    }

    /// The scrolling that shows a cell, with its row in the middle.
    pub fn offset_to(&self, fit: &Fit, row: TableRow, column: usize) -> Offset {
        let line = self.lines.iter().position(|&line| line == row).unwrap_or(0);
        Offset {
            lines: line.saturating_sub(fit.blocks * fit.lines_a_block / 2).min(fit.most.lines),
            columns: fit.columns_before(self.columns().min(column.saturating_add(1))),
        }
    }

    /// The lines in sight. While it scrolls, those of a split stay at the top.
    pub(super) fn in_sight(&self, fit: &Fit, offset: Offset) -> Vec<TableRow> {
        let held = self.parting.iter().filter(|_| fit.most.lines > 0).flat_map(|parting| parting.rows);
        let held: Vec<TableRow> = held.map(|(row, _)| row).collect();
        let rest = self.lines.iter().filter(|row| !held.contains(row)).skip(offset.lines.min(fit.most.lines));
        held.iter().chain(rest).take(fit.blocks * fit.lines_a_block).copied().collect()
    }

    /// The row at a point, in pixels from the top left corner.
    pub fn row_at(&self, fit: &Fit, offset: Offset, point: Point) -> Option<TableRow> {
        let point = point * (1.0 / fit.scale);
        let line = Some(((point.y - fit.heading_height) / LINE) as usize)
            .filter(|&line| point.y >= fit.heading_height && line < fit.lines_a_block)?;
        let block = (point.x / (fit.block_width() + BLOCK_GAP)) as usize;
        self.in_sight(fit, offset).get(block * fit.lines_a_block + line).copied()
    }
}
