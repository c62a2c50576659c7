//! The scenes in the docs load and pass, and the reports shown are the real ones.

use automaze::files::Source;
use automaze::world::{Picture, World};

use crate::common::{automaze, automaze_in};
use crate::{folder_with, project_file, scene};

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
fn every_recipe_is_part_of_a_scene() {
    let page = project_file("docs/mechanics.md");
    let recipes = page.split("## Recipes").nth(1).unwrap().lines().skip(4).take_while(|row| row.starts_with('|'));
    let worlds = recipes.map(|row| {
        let (legend, fields): (Vec<_>, Vec<_>) = row.split('`').skip(1).step_by(2).partition(|it| it.starts_with('\''));
        let letters: String = legend.iter().filter_map(|entry| entry.chars().nth(1)).collect();
        let text =
            scene(&format!("@.{letters}$.G"), &format!("legend: {{ {} }}, {}", legend.join(", "), fields.join(", ")));
        // The lever's recipe goes with the belt's.
        let text = text.replace("'l': Thing", "'e': Thing(name: \"belt\"), 'l': Thing");
        World::parse(&Source::new("recipe", text)).unwrap_or_else(|error| panic!("{error}")).true_automaton(10_000)
    });
    assert!(worlds.map(Result::unwrap).count() >= 15);
}

#[test]
fn the_reference_lists_every_built_in_picture() {
    let page = project_file("docs/scenes.md").replace('\n', " ").replace(" and torch", ", torch");
    assert!(page.contains(&Picture::BUILT_IN.join(", ")));
}

#[test]
fn every_scene_shown_passes_its_test() {
    let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let pages = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let pages = pages.filter(|page| page.ends_with(".md")).chain(["README.md".to_owned()]);
    assert!(pages.map(|page| follow(&page)).sum::<usize>() >= 7);
}

#[test]
fn the_first_run_is_shown_as_it_is_printed() {
    let page = project_file("docs/commands.md");
    let shown = page.split("$ automaze run corridor\n").nth(1).unwrap().split("```").next().unwrap();
    let printed = automaze(&["run", "corridor"]).exits(0).stdout;
    let timeless = |text: &str| text.lines().filter(|line| !line.starts_with("time")).collect::<Vec<_>>().join("\n");
    assert_eq!(timeless(&printed), timeless(shown));
}
