//! The text of docs/gallery.md.

use automaze::world::World;
use automaze::world::built_in::{self, BuiltIn};

pub const PAGE: &str = "docs/gallery.md";

const INTRODUCTION: &str = "\
<!-- Generated from scenes/ by `cargo run --example gallery`. Edit the scenes, not this page. -->

# Gallery

These scenes are built in, from first lesson to stress test. `automaze watch NAME` shows one being learned, and
`automaze new FILE --from NAME` copies it for you to change. Each picture is the end of a run.
";

/// Where a scene's picture is, from docs/.
pub fn picture(scene: &BuiltIn) -> String {
    format!("images/gallery/{}.png", scene.name)
}

pub fn page() -> String {
    let mut table =
        "| scene | cells | actions | states | shortest solution |\n| --- | --- | --- | ---: | ---: |\n".to_owned();
    let mut sections = String::new();
    for scene in built_in::all() {
        let (name, world) = (scene.name, scene.world());
        let truth = world.true_automaton(World::DEFAULT_MAX_STATES).expect("built-in scenes are within the limit");
        let shortest = truth.shortest_accepted().map_or("none".to_owned(), |word| word.len().to_string());
        let actions = world.alphabet().names().collect::<Vec<_>>().join(" ");
        let (width, height, states) = (world.width(), world.height(), truth.len());
        table += &format!("| [{name}](#{name}) | {width} × {height} | {actions} | {states} | {shortest} |\n");
        sections += &format!(
            "\n## {name}\n\n{}\n\n![{}: the world and its automaton]({})\n\n[scenes/{name}.ron](../scenes/{name}.ron)\n",
            world.about(),
            world.name(),
            picture(scene)
        );
    }
    format!("{INTRODUCTION}\n{table}{sections}")
}
