//! The table as a LaTeX `tabular`, with every word in full.

use super::{TableChart, colour_of};
use crate::diagram::latex::{self, escape};
use crate::diagram::{Palette, Point};
use crate::timeline::{RowKind, TableRow};

/// In points, as are the rest.
const FONT_SIZE: f32 = 10.0;
const LINE: f32 = 12.0;
const COLUMN_GAP: f32 = 12.0;
/// TeX has no length of 16,384 points, and memory for about this many cells.
const LONGEST_SIDE: f32 = 16_000.0;
const MOST_CELLS: usize = 10_000;
const LETTERS_A_CELL: usize = 8;

impl TableChart<'_> {
    /// A file to compile or to `\input`. `None` if TeX could not hold it.
    pub fn latex(&self) -> Option<String> {
        let letters: usize = self.lines.iter().filter_map(|&row| self.table.word(row)).map(<[_]>::len).sum();
        if self.cells() + letters / LETTERS_A_CELL > MOST_CELLS {
            return None;
        }
        let in_full = |word| self.spelling.shortened(word, usize::MAX);
        let width = |text: &String| 1.15 * latex::width(text, FONT_SIZE).max(FONT_SIZE) + COLUMN_GAP;
        let headings: Vec<String> = (0..self.columns()).map(|column| in_full(self.ending(column))).collect();
        let words: Vec<Option<String>> = self.lines.iter().map(|&row| self.table.word(row).map(in_full)).collect();
        let widest = words.iter().flatten().map(width).fold(2.0 * COLUMN_GAP, f32::max);
        let size =
            Point::new(80.0 + widest + headings.iter().map(width).sum::<f32>(), (self.lines.len() + 2) as f32 * LINE);

        let headings: String = headings.iter().map(|heading| format!(" & {}", escape(heading))).collect();
        let mut body = format!("\\begin{{tabular}}{{lcl|{}}}\n  & &{headings} \\\\\n", "c".repeat(self.columns()));
        let mut section = None;
        for (&row, word) in self.lines.iter().zip(&words) {
            let is_prefix = self.table.is_prefix(row);
            let opens = section.replace(is_prefix) != Some(is_prefix);
            let name = if is_prefix { "$P'$" } else { r"$T \setminus P$" };
            let word = word.as_deref().map_or_else(|| "$d_0$".to_owned(), escape);
            let (rule, name) = if opens { ("  \\hline\n", name) } else { ("", "") };
            body += &format!(
                "{rule}  {}{name} & {} & {word}{} \\\\\n",
                self.colour(row),
                self.kind(row),
                self.answers(row)
            );
        }
        body += "  \\hline\n\\end{tabular}";
        (size.x.max(size.y) <= LONGEST_SIDE).then(|| latex::file(r"\usepackage{colortbl}", size, &body))
    }

    fn colour(&self, row: TableRow) -> String {
        let palette = Palette::LIGHT;
        colour_of(self.table.kind(row), &palette).map_or_else(String::new, |colour| {
            let [red, green, blue, _] = palette.background.mix(colour, 0.27).0.map(|level| f32::from(level) / 255.0);
            format!(r"\rowcolor[rgb]{{{red:.2},{green:.2},{blue:.2}}} ")
        })
    }

    fn kind(&self, row: TableRow) -> String {
        self.table.kind(row).as_ref().map(RowKind::to_string).map_or_else(String::new, |name| escape(&name))
    }

    fn answers(&self, row: TableRow) -> String {
        let answer = |column| match self.cell(row, column) {
            Some(true) => " & $+$",
            Some(false) => " & $-$",
            None => " &",
        };
        (0..self.columns()).map(answer).collect()
    }
}
