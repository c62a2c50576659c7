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

use tempfile::TempDir;

fn project_file(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace("\r\n", "\n")
}

/// A scene whose rows are parted by `/`, with `rest` as its other fields on line 2.
fn scene(rows: &str, rest: &str) -> String {
    format!("Scene(name: \"Test\", map: {:?},\n{rest})", rows.split('/').collect::<Vec<_>>())
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
