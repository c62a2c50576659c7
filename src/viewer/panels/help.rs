//! The first-time hint, and the overlay that lists the keys.

use std::path::PathBuf;

use bevy_egui::egui::{Context, Key, Modifiers, RichText, Ui};

use super::overlay::{close_button, key_table, overlay};
use crate::diagram::Palette;
use crate::files::SizeLimit;
use crate::platform::storage;
use crate::timeline::{Sentence, Tone};
use crate::viewer::theme::bold;
use crate::viewer::widgets;

/// For the help overlay: headings, and under each its keys and what they do.
const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "Time",
        &[
            ("Space", "Play or pause"),
            ("← →", "One action back or on"),
            ("Shift ← →", "One query"),
            ("↑ ↓", "One finding, such as a clue or a split"),
            ("PgUp PgDn", "One hypothesis"),
            ("Home End", "The start, the end"),
            ("− +", "Slower, faster"),
            ("P", "Stop before each split, to predict it"),
        ],
    ),
    (
        "Pictures",
        &[
            ("1 2 3", "Map, graph or focus layout"),
            ("R", "The hidden rule"),
            ("E", "Show errors"),
            ("H", "Heat map of visits"),
            ("D", "Table, examples and curves"),
            ("L", "A large table"),
            ("F", "Fit both pictures"),
            ("Drag, wheel", "Pan or move a state, zoom"),
            ("Hover", "Link a state and its cells"),
        ],
    ),
    (
        "Teaching",
        &[
            ("Arrows, letters", "Walk"),
            ("Backspace", "Take a step back"),
            ("Enter", "Hand the word over"),
            ("Esc", "Clear the word"),
        ],
    ),
    (
        "Window",
        &[
            ("Ctrl 1 2 3 4", "Watch, Teach, Edit, Guess"),
            ("G", "Gallery of scenes"),
            ("T", "Dark or light theme"),
            ("? F1", "This help"),
        ],
    ),
];

/// An empty file whose presence says that the hint has been read.
fn greeted_file() -> PathBuf {
    storage::folder().join("greeted")
}

pub fn was_greeted() -> bool {
    storage::read(&greeted_file(), SizeLimit::SCENE).is_some()
}

fn idea(ui: &mut Ui, palette: &Palette) {
    let paragraphs = [
        Sentence::headed("On the left is a world.")
            .say("A sequence of actions is a word. Some words are ")
            .verdict(true)
            .say(", such as those that end on the goal, and the rest are ")
            .verdict(false)
            .say(". The agent is not told the rules."),
        Sentence::headed("On the right is its guess at them:")
            .say("an automaton, with a circle for each situation that it can tell apart and an arrow for each action."),
        Sentence::headed("When a word surprises it, it experiments.")
            .say("If two ")
            .add(Tone::Prefix, "beginnings")
            .say(" get different verdicts with the same ")
            .add(Tone::Suffix, "ending")
            .say(", they must be different situations, and a circle splits in two."),
    ];
    for paragraph in &paragraphs {
        ui.add_space(6.0);
        ui.label(widgets::sentence_job(paragraph, palette, 14.0, ui.available_width()));
    }
    ui.add_space(12.0);
}

/// Says whether the hint stays open.
pub fn show_hint(context: &Context, palette: &Palette) -> bool {
    let stays_open = overlay(context, "hint", 560.0, |ui| {
        ui.heading("Watch an agent work out the rules of its world");
        idea(ui, palette);
        ui.horizontal(|ui| {
            let is_keyed = ui
                .input_mut(|input| [Key::Space, Key::Enter].iter().any(|&key| input.consume_key(Modifiers::NONE, key)));
            if ui.add(widgets::primary_button(palette, "Start watching")).clicked() || is_keyed {
                ui.close();
            }
            ui.label(RichText::new("Space pauses, the arrows step, and ? lists the keys.").color(palette.muted));
        });
    });
    if !stays_open {
        // If that fails the hint merely comes again.
        storage::write(&greeted_file(), "").ok();
    }
    stays_open
}

/// Says whether the overlay stays open.
pub fn show_keys(context: &Context, palette: &Palette) -> bool {
    overlay(context, "help", 760.0, |ui| {
        ui.heading("What you are watching");
        idea(ui, palette);
        ui.spacing_mut().interact_size.y = 16.0;
        for pair in KEYS.chunks(2) {
            ui.separator();
            ui.columns(2, |columns| {
                for (ui, (heading, keys)) in columns.iter_mut().zip(pair) {
                    ui.label(RichText::new(*heading).font(bold(14.0)));
                    key_table(ui, palette, heading, keys);
                }
            });
        }
        close_button(ui);
    })
}
