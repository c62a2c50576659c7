//! The scenes in the docs load and pass, and the reports shown are the real ones.

use crate::common::automaze_in;
use crate::{folder_with, project_file};

/// Returns the number of scenes on the page.
fn follow(page: &str) -> usize {
    let (mut folder, mut scenes) = (folder_with(&[]), 0);
    let text = project_file(page);
    let blocks: Vec<_> = text.split("```").skip(1).step_by(2).collect();
    for (at, block) in blocks.iter().enumerate() {
        if let Some(scene) = block.strip_prefix("ron\n").filter(|text| text.starts_with("Scene(")) {
            folder = folder_with(&[("garden.ron", scene)]);
            // The tutorial shows one scene with a mistake, and then the report that finds it.
            let has_mistake = blocks.get(at + 1).is_some_and(|report| report.contains("it cannot be solved"));
            automaze_in(folder.path(), &["test", "garden.ron"]).exits(has_mistake.into());
            scenes += 1;
        } else if let Some(shown) = block.strip_prefix("console\n$ automaze check garden.ron\n") {
            let report = automaze_in(folder.path(), &["check", "garden.ron"]).exits(0);
            assert_eq!(report.stderr + &report.stdout, shown, "in {page}");
        }
    }
    scenes
}

#[test]
fn every_scene_shown_passes_its_test() {
    let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let pages = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let pages = pages.filter(|page| page.ends_with(".md")).chain(["README.md".to_owned()]);
    assert!(pages.map(|page| follow(&page)).sum::<usize>() >= 7);
}
