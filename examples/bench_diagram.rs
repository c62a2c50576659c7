//! Times the layouts, and what the editor does after each stroke.
//!
//!     cargo run --release --no-default-features --example bench_diagram

use std::error::Error;
use std::hint::black_box;
use std::sync::mpsc::channel;
use std::time::Instant;

use automaze::author::editing::{Brush, Edit, Inspector};
use automaze::author::starter;
use automaze::automaton::{Alphabet, Dfa, StateId, random_dfa, seeded_rng};
use automaze::diagram::{self, Anchors, Diagram, Layout, Options, Palette};
use automaze::files::Source;
use automaze::run::target::anchors;
use automaze::world::{Cell, Tile, World, built_in};

fn main() -> Result<(), Box<dyn Error>> {
    println!("Milliseconds, the median of 9.\n");
    println!("{:<14} {:>7} {:>8} {:>8} {:>8} {:>8}", "layout of", "states", "map", "graph", "focus", "svg");
    let mut scenes = Vec::new();
    for name in ["key-and-door", "ice-cave", "two-crates", "labyrinth"] {
        scenes.push((name.to_owned(), built_in::source(name).ok_or("a built-in scene is missing")?.text));
    }
    for side in [45, 71, 301] {
        scenes.push((format!("maze {side}"), starter::maze(side, side, Some(3), 1)?));
    }
    for (name, text) in &scenes {
        let world = World::parse(&Source::new(name, text))?;
        let truth = world.true_automaton(World::DEFAULT_MAX_STATES)?;
        time_layouts(name, &truth, Some(&anchors(&truth, &world)));
    }
    for (states, symbols) in [(5, 2), (20, 2), (40, 4), (300, 4), (5_000, 4), (5_000, 30), (100_000, 4)] {
        let dfa = random_dfa(&Alphabet::of_size(symbols)?, states, &mut seeded_rng(1));
        time_layouts(&format!("random, {symbols}"), &dfa, None);
    }
    println!("\n{:<14} {:>7} {:>8} {:>8}", "a stroke on", "states", "edit", "analysis");
    scenes.iter().try_for_each(|(name, text)| time_stroke(name, text))
}

fn median<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [0.0; 9].map(|_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    times[4]
}

fn time_layouts(name: &str, dfa: &Dfa, anchors: Option<&Anchors>) {
    let suited = Options::suited_to(dfa, anchors);
    let time = |layout| median(|| Diagram::new(dfa, anchors, Options { layout, ..suited }, None));
    let map = anchors.map_or(String::new(), |_| format!("{:.2}", time(Layout::Map)));
    let (graph, focus) = (time(Layout::Graph), time(Layout::Focus(StateId::START)));
    let drawn = Diagram::new(dfa, anchors, suited, None);
    let svg = median(|| diagram::svg(&drawn, &Palette::LIGHT));
    println!("{name:<14} {:>7} {map:>8} {graph:>8.2} {focus:>8.2} {svg:>8.2}", dfa.len());
}

/// The edit runs on the frame's thread. The analysis is timed from the new text until its findings arrive.
fn time_stroke(name: &str, text: &str) -> Result<(), Box<dyn Error>> {
    let stroke = Edit::Paint(vec![Cell::new(0, 0)], Brush::of(Tile::Lava));
    let (edited, edit) = (stroke.apply(text)?, median(|| stroke.apply(text)));
    let (sender, news) = channel();
    let mut inspector = Inspector::new(move || sender.send(()).unwrap_or_default());
    let mut revision = 0;
    let analysis = median(|| {
        revision += 1;
        inspector.inspect(revision, || Source::new(name, &edited));
        news.iter().find(|()| inspector.latest().1.is_some_and(|(done, _)| done == revision))
    });
    let states = inspector.latest().1.ok_or("no analysis")?.1?.truth.len();
    println!("{name:<14} {states:>7} {edit:>8.2} {analysis:>8.2}");
    Ok(())
}
