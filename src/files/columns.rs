//! Plain-text tables.

use super::printable_line;

/// Pads the cells so that columns line up: to the left before column `first_right`, and to the right from it.
pub fn columns(lines: &[Vec<String>], first_right: usize) -> String {
    let lines: Vec<Vec<String>> =
        lines.iter().map(|line| line.iter().map(|cell| printable_line(cell).into()).collect()).collect();
    let count = lines.iter().map(Vec::len).max().unwrap_or(0);
    let width =
        |column| lines.iter().filter_map(|line| line.get(column)).map(|cell: &String| cell.chars().count()).max();
    let widths: Vec<usize> = (0..count).filter_map(width).collect();
    let pad = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.chars().count());
        if column < first_right { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    let line =
        |cells: &Vec<String>| cells.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned();
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}
