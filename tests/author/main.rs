//! `new`, `check` and `test`, the gallery, and the scenes in the docs.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod gallery;
mod mechanics;
mod new;
mod test;
mod unsolvable;

use std::path::Path;

use common::folder_with;

fn project_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace("\r\n", "\n")
}

/// A scene whose rows are parted by `/`, with `rest` as its other fields on line 2.
fn scene(rows: &str, rest: &str) -> String {
    format!("Scene(name: \"Test\", map: {:?},\n{rest})", rows.split('/').collect::<Vec<_>>())
}
