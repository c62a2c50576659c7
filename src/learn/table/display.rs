//! The table as the paper prints it: column i holds Eᵢ(α), the accepted suffixes among v₀..vᵢ.

use std::fmt;

use super::Table;

/// Each column repeats the one before it, so a wide table shows only its last.
const MOST_COLUMNS: usize = 10;

impl Table {
    fn set_up_to(&self, cells: &[bool], column: usize) -> String {
        let Some(cells) = cells.get(..=column) else { return "?".to_owned() };
        let accepted = self.suffixes.iter().zip(cells).filter(|&(_, &accepted)| accepted);
        let names: Vec<String> = accepted.map(|(suffix, _)| self.alphabet.show(suffix)).collect();
        if names.is_empty() { "∅".to_owned() } else { format!("{{{}}}", names.join(", ")) }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.suffixes.len();
        let columns = if count > MOST_COLUMNS { count - 1..count } else { 0..count };
        if count > MOST_COLUMNS {
            writeln!(out, "V = {}", self.set_up_to(&vec![true; count], count - 1))?;
        }
        let line = |title: String, cell: &dyn Fn(usize) -> String| -> Vec<String> {
            [title].into_iter().chain(columns.clone().map(cell)).collect()
        };
        let mut lines = vec![
            line("i".to_owned(), &|column| column.to_string()),
            line("vᵢ".to_owned(), &|column| self.alphabet.show(&self.suffixes[column])),
            line("E(d₀)".to_owned(), &|_| "∅".to_owned()),
        ];
        for (word, cells) in self.rows() {
            lines.push(line(format!("E({})", self.alphabet.show(&word)), &|column| self.set_up_to(cells, column)));
        }
        writeln!(out, "{}", crate::files::columns(&lines, usize::MAX))
    }
}
