//! Draws the lines of a table that are in sight.

use super::fit::{BLOCK_GAP, CHIP, GUTTER, HEADING_LINE, LINE, TEXT};
use super::{Fit, KEY, Offset, SECTIONS_KEY, TableChart, colour_of};
use crate::automaton::Symbol;
use crate::diagram::{Align, Canvas, Colour, Palette, Point, Rect, Stroke, text_width};
use crate::files::counted;
use crate::timeline::{Moment, RowKind, TableRow};

/// What to point out.
#[derive(Clone, Copy, Default)]
pub struct Pointers<'a> {
    /// The rows of its prefixes get a dot.
    pub word: Option<&'a [Symbol]>,
    /// The rows of P′ of this kind are about to part.
    pub in_question: Option<RowKind>,
    /// The user's choice.
    pub picked: &'a [TableRow],
}

impl<'a> Pointers<'a> {
    /// With `predicts`, a split that comes next is asked about.
    pub fn at(moment: &Moment<'a>, predicts: bool) -> Self {
        let table = moment.table();
        let coming = moment.coming_split().filter(|_| predicts);
        Self {
            word: moment.last_surprise().filter(|_| moment.ending().is_none()),
            in_question: coming.and_then(|split| table.kind(table.row_of(split.new)?)),
            picked: &[],
        }
    }
}

impl TableChart<'_> {
    /// The cell that matters most now.
    pub fn focus(&self, pointers: &Pointers<'_>) -> (TableRow, usize) {
        let (table, last_column) = (self.table, self.columns().saturating_sub(1));
        let in_question =
            pointers.in_question.and_then(|kind| self.lines.iter().find(|&&row| table.kind(row) == Some(kind)));
        let newest = table.rows().checked_sub(1).map(TableRow::Word).filter(|&row| table.cell(row, 0).is_none());
        let end_of_word = pointers.word.and_then(|word| table.along(word).last());
        match (in_question, table.asked()) {
            _ if self.is_parting() => (TableRow::Dead, last_column),
            (Some(&row), _) => (row, last_column),
            (None, Some(cell)) => cell,
            (None, None) => (newest.or(end_of_word).unwrap_or(TableRow::Dead), 0),
        }
    }

    /// Draws it on a background of the colour `behind`, with its top left at `corner`.
    pub fn paint(
        &self,
        canvas: &mut impl Canvas,
        (corner, fit, offset): (Point, &Fit, Offset),
        (palette, behind): (&Palette, Colour),
        pointers: &Pointers<'_>,
    ) {
        let dotted = pointers.word.map(|word| self.table.along(word).collect()).unwrap_or_default();
        let mut left = GUTTER + CHIP + fit.word_width;
        let column = |column: usize| {
            left += fit.widths[column];
            (column, left - fit.widths[column] / 2.0)
        };
        let columns = fit.columns_from(offset.columns.min(fit.most.columns)).map(column).collect();
        let mut block = Block { chart: self, canvas, corner, fit, palette, behind, pointers, dotted, columns };
        for lines in self.in_sight(fit, offset).chunks(fit.lines_a_block) {
            block.paint(lines);
            block.corner.x += (fit.block_width() + BLOCK_GAP) * fit.scale;
        }
    }

    /// Fills `frame` with the table and its key. Below `least_scale` it shows only the part that matters now.
    pub fn paint_slide(
        &self,
        canvas: &mut impl Canvas,
        frame: Rect,
        least_scale: f32,
        palette: &Palette,
        pointers: &Pointers<'_>,
    ) {
        let key_size = (frame.size().x / text_width(KEY, 1.0)).min(frame.size().y / 44.0);
        let room = frame.size() - Point::new(0.0, 4.0 * key_size);
        let fit = self.fit(room, least_scale..=frame.size().y / 200.0);
        let (row, column) = self.focus(pointers);
        let corner = frame.min + (room - fit.size()) * 0.5;
        self.paint(canvas, (corner, &fit, self.offset_to(&fit, row, column)), (palette, palette.background), pointers);
        let size =
            format!("{} and {}", counted(self.lines.len() as u64, "row"), counted(self.columns() as u64, "column"));
        let part = format!("This is a part of a table of {size}.");
        for (line, key) in [KEY, if fit.is_whole() { SECTIONS_KEY } else { &part }].into_iter().enumerate() {
            let at = Point::new(frame.centre().x, frame.max.y - (2.0 - 1.4 * line as f32) * key_size);
            canvas.text(at, Align::Centre, key, key_size, palette.muted);
        }
    }
}

/// One of the blocks that stand side by side. Places are in units from its corner.
struct Block<'a, C> {
    chart: &'a TableChart<'a>,
    canvas: &'a mut C,
    corner: Point,
    fit: &'a Fit,
    palette: &'a Palette,
    behind: Colour,
    pointers: &'a Pointers<'a>,
    dotted: Vec<TableRow>,
    /// Those in sight, each with its middle.
    columns: Vec<(usize, f32)>,
}

impl<C: Canvas> Block<'_, C> {
    /// The first row runs from line 0 to line 1.
    fn at(&self, x: f32, line: f32) -> Point {
        self.corner + Point::new(x, self.fit.heading_height + line * LINE) * self.fit.scale
    }

    fn text(&mut self, x: f32, line: f32, text: &str, size: f32, colour: Colour) {
        self.canvas.text(self.at(x, line), Align::Centre, text, size * self.fit.scale, colour);
    }

    fn outline(&mut self, Rect { min, max }: Rect, colour: Colour) {
        let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y), min];
        for side in corners.windows(2) {
            self.canvas.rect(Rect::between(side[0], side[1]).expand(0.8 * self.fit.scale), 0.0, colour);
        }
    }

    fn paint(&mut self, lines: &[TableRow]) {
        let (chart, palette, scale) = (self.chart, self.palette, self.fit.scale);
        for &(column, middle) in &self.columns {
            for (above, line) in self.fit.headings[column].iter().rev().enumerate() {
                let at = self.at(middle, -0.55 - above as f32 * HEADING_LINE / LINE);
                self.canvas.word(at, Align::Centre, line, TEXT * scale, palette.suffix);
            }
        }
        lines.iter().zip(0..).for_each(|(&row, line)| self.row(row, line as f32));
        let mut top = 0.0;
        for section in lines.chunk_by(|&one, &next| chart.table.is_prefix(one) == chart.table.is_prefix(next)) {
            let bottom = top + section.len() as f32;
            let (name, colour) =
                if chart.table.is_prefix(section[0]) { ("P′", palette.text) } else { ("T∖P", palette.muted) };
            let pen = Stroke { width: 1.4 * scale, colour };
            self.canvas.line(self.at(GUTTER - 5.0, top + 0.15), self.at(GUTTER - 5.0, bottom - 0.15), pen);
            self.text(GUTTER / 2.0 - 3.0, top.midpoint(bottom), name, TEXT, colour);
            let rule = Stroke { colour: palette.text, ..pen };
            self.canvas.line(self.at(0.0, top), self.at(self.fit.block_width(), top), rule);
            top = bottom;
        }
        lines.iter().zip(0..).for_each(|(&row, line)| self.frames(row, line as f32));
    }

    fn row(&mut self, row: TableRow, top: f32) {
        let (chart, palette, scale, middle) = (self.chart, self.palette, self.fit.scale, top + 0.5);
        let kind = chart.table.kind(row);
        let colour = colour_of(kind, palette);
        let band = colour.map_or(self.behind.mix(palette.muted, 0.07), |colour| self.behind.mix(colour, 0.27));
        self.canvas.rect(self.band(top), 0.0, band);
        if let Some(kind) = kind {
            let chip = Rect::between(self.at(GUTTER, top + 0.03), self.at(GUTTER + CHIP - 6.0, top + 0.97));
            self.canvas.rect(chip, 0.0, colour.unwrap_or(band));
            self.text(
                GUTTER + CHIP / 2.0 - 3.0,
                middle,
                &kind.to_string(),
                TEXT - 1.0,
                colour.map_or(palette.muted, Colour::ink),
            );
        }
        self.canvas.word(
            self.at(GUTTER + CHIP + 4.0, middle),
            Align::Left,
            &chart.name(row),
            TEXT * scale,
            palette.text,
        );
        if self.dotted.contains(&row) {
            self.canvas.circle(self.at(GUTTER + CHIP - 1.5, middle), 2.6 * scale, Some(palette.prefix), None);
        }
        for index in 0..self.columns.len() {
            let (column, x) = self.columns[index];
            let (mark, ink) = match chart.cell(row, column) {
                Some(true) => ("✔", palette.accept.mix(palette.text, 0.25)),
                Some(false) if column == chart.table.columns() => ("✘", palette.reject),
                Some(false) => ("✗", palette.muted.mix(band, 0.3)),
                None if chart.table.asked() == Some((row, column)) => ("?", palette.suffix),
                None => continue,
            };
            self.text(x, middle, mark, TEXT, ink);
        }
    }

    fn band(&self, top: f32) -> Rect {
        Rect::between(self.at(GUTTER, top + 0.03), self.at(self.fit.block_width(), top + 0.97))
    }

    /// Round the row or a cell of it, if that is being talked about.
    fn frames(&mut self, row: TableRow, top: f32) {
        let (chart, palette, pointers) = (self.chart, self.palette, self.pointers);
        let is_in_question = chart.table.is_prefix(row) && chart.table.kind(row) == pointers.in_question;
        let is_parted = chart.parted(row).is_some();
        if pointers.picked.contains(&row) {
            self.outline(self.band(top), palette.text);
        } else if is_parted || (is_in_question && pointers.in_question.is_some()) {
            self.outline(self.band(top), palette.fresh);
        }
        let is_asking = !chart.is_parting() && pointers.in_question.is_none();
        let asked =
            chart.table.asked().filter(|asked| is_asking && asked.0 == row).map(|asked| (asked.1, palette.suffix));
        let framed = asked.or(is_parted.then_some((chart.table.columns(), palette.fresh)));
        if let Some((column, colour)) = framed
            && let Some(&(_, x)) = self.columns.iter().find(|shown| shown.0 == column)
        {
            self.outline(Rect::between(self.at(x - 13.0, top + 0.03), self.at(x + 13.0, top + 0.97)), colour);
        }
    }
}
