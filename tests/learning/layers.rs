//! Imports point one way. In particular the agent and the learners cannot name a world or the
//! referee, which is what keeps the language hidden.

use std::path::{Path, PathBuf};

/// A module may use those before it.
const LAYERS: [&str; 15] = [
    "files",
    "automaton",
    "environment",
    "formats",
    "sample",
    "diagram",
    "learn",
    "agent",
    "world",
    "external",
    "run",
    "timeline",
    "author",
    "viewer",
    "cli",
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Some(path.with_extension("rs")).into_iter().filter(|file| file.exists()).collect(),
    }
}

#[test]
fn a_module_names_only_those_below_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for file in rust_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let name = path.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
                assert!(LAYERS[..=index].contains(&name), "{} names crate::{path}", file.display());
            }
        }
    }
}
