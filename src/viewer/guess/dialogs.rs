//! What lies over the tab: its help, handing in, and the warning before a tab that shows the answer.

use bevy_egui::egui::{Context, Key, TextEdit, vec2};

use super::sitting::Sitting;
use crate::classroom::{Attempt, hand_in};
use crate::diagram::Palette;
use crate::viewer::panels::overlay::{close_button, key_table, overlay};

use crate::viewer::{Mode, Shell, export, widgets};

const KEYS: [(&str, &str); 12] = [
    ("Arrows, letters", "Take a step. Each is counted, and none can be taken back"),
    ("Esc", "Back to the start, where the world has forgotten everything"),
    ("Enter", "Check the guess"),
    ("Drag a letter", "From a state to another, or to the paper for a new one: an arrow"),
    ("Click a letter", "A loop"),
    ("Click ◎", "Make the state accept, or not"),
    ("Double-click", "On a state, accepting or not. On the paper, a new state"),
    ("Click", "Choose a state to name it or start there, or an arrow to change its letters"),
    ("Delete", "Remove what is chosen"),
    ("Drag, wheel", "Move a state or the paper, zoom"),
    ("Ctrl Z, Ctrl Y", "Undo, redo"),
    ("F1", "This help"),
];

/// Says whether the overlay stays open.
pub(in crate::viewer) fn show_help(context: &Context, palette: &Palette) -> bool {
    overlay(context, "guess help", 680.0, |ui| {
        ui.heading("You are the learner");
        ui.label(
            "The world remembers something about your walk, and that decides whether a gate opens or the walk counts. \
             Find out what, in few actions. Then say it as an automaton or a pattern that reads the marks you stepped on, \
             or the actions you took, and accepts just when the world would say yes. A guess about a gate or the goal \
             need not describe the map.",
        );
        ui.separator();
        key_table(ui, palette, "guess keys", &KEYS);
        close_button(ui);
    })
}

/// Whether the student leaves, once they have said.
pub fn ask_to_leave(context: &Context, palette: &Palette, mode: Mode) -> Option<bool> {
    let mut answer = None;
    let stays_open = overlay(context, "leave", 420.0, |ui| {
        ui.heading("That would give it away");
        ui.label(format!("The {} tab shows this world's rule. Your work is kept either way.", mode.name()));
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            let stays = ui.add(widgets::primary_button(palette, "Keep guessing")).clicked();
            answer = if ui.button("Show me").clicked() { Some(true) } else { stays.then_some(false) };
        });
    });
    answer.or((!stays_open).then_some(false))
}

/// Says whether the dialog stays open. `earlier` is a solution to offer in place of unfinished work.
pub fn hand_in(context: &Context, shell: &mut Shell, sitting: &mut Sitting, earlier: Option<&mut Attempt>) -> bool {
    let (palette, Sitting { puzzle, attempt, .. }) = (shell.palette(), sitting);
    overlay(context, "hand in", 460.0, |ui| {
        ui.heading("Hand in your work");
        let standing = if attempt.is_solved() { "" } else { "It is not solved yet. " };
        ui.label(format!("{standing}The file has your walks and your guess. Drop it on this window to open it again."));
        ui.add_space(6.0);
        let name = TextEdit::singleline(&mut attempt.student).hint_text("Your name").char_limit(Attempt::LONGEST_NAME);
        let name = ui.add(name.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
        let is_entered = name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
            name.request_focus();
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let is_saved = ui.add(widgets::primary_button(palette, "Save the file")).clicked() || is_entered;
            let mut handed = is_saved.then_some(&*attempt);
            if let Some(earlier) = earlier.filter(|_| ui.button("Save my earlier solution").clicked()) {
                earlier.student.clone_from(&attempt.student);
                handed = Some(earlier);
            }
            if let Some(work) = handed {
                let title = format!("{} {}", puzzle.title(), work.student);
                export::save(&title, hand_in::EXTENSION, hand_in::write(puzzle, work).as_bytes(), shell);
            }
            if ui.button("Cancel").clicked() || handed.is_some() {
                ui.close();
            }
        });
    })
}
