//! Starting a new scene.

use bevy_egui::egui::{Popup, Rect, Response, Ui, vec2};

use crate::author::starter;
use crate::files::{InputError, Source};
use crate::run::target::Target;
use crate::viewer::{Shell, widgets};
use crate::world::{Scene, World};

/// Opens scene text that has no file.
fn open_unfiled(name: &str, text: Result<String, InputError>, shell: &mut Shell) {
    match text.and_then(|text| World::parse(&Source::new(name, text))) {
        Ok(world) => shell.open(Target::from_world(name, world)),
        Err(error) => shell.report_error(error),
    }
}

/// Bare floor, with the start in a corner.
fn blank() -> String {
    let map = ["@......", ".......", ".......", ".......", "......."].map(str::to_owned).into();
    Scene { name: "Untitled".to_owned(), map, ..Scene::default() }.to_string()
}

/// The kinds of new scene, under their button.
pub fn menu(button: &Response, shell: &mut Shell) {
    Popup::menu(button).show(|ui| {
        if ui.button("Blank").clicked() {
            open_unfiled("blank", Ok(blank()), shell);
        }
        if ui.button("An example, with comments").clicked() {
            open_unfiled("untitled", Ok(starter::template("Untitled")), shell);
        }
    });
}

pub fn offer_a_scene(ui: &mut Ui, shell: &mut Shell) {
    let (note, buttons) = widgets::cut_top(Rect::from_center_size(ui.max_rect().center(), vec2(280.0, 90.0)), 50.0);
    widgets::placeholder(ui.painter(), note, shell.palette(), "This target has no map to edit.");
    widgets::row(ui, buttons, "offer", |ui| {
        menu(&ui.add(widgets::primary_button(shell.palette(), "New scene ▾")), shell);
        if !shell.target().is_program() && ui.button("Turn it into a scene").clicked() {
            let name = format!("{} as a scene", shell.target().name());
            open_unfiled(&name, starter::from_target(shell.target()), shell);
        }
    });
}
