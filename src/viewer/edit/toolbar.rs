//! The editor's top row: the file, undo and redo, and saving.

use std::path::{Path, PathBuf};

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Button, Key, Label, Modifiers, Rect, RichText, TextEdit, Ui, vec2};

use super::starters;
use crate::author::editing::{Document, Home, SaveError};
use crate::diagram::Palette;
use crate::files::plain_stem;
use crate::viewer::{Shell, export, widgets};

#[derive(Default)]
pub struct Toolbar {
    /// The path that is being typed, and whether its field has still to take the keyboard.
    saving_as: Option<(String, bool)>,
    /// Why the last request failed. It goes when the text moves on from this revision.
    complaint: Option<(String, u64)>,
}

impl Toolbar {
    pub fn complain(&mut self, error: impl ToString, document: &Document) {
        let error = error.to_string();
        self.complaint = Some((error.lines().next().unwrap_or_default().to_owned(), document.revision()));
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, shell: &mut Shell, document: &mut Document) {
        // Taken before the text field sees them, because it has an undo of its own.
        let is_naming = self.saving_as.is_some();
        let pressed = |modifiers, key| {
            if is_naming { 0 } else { ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) }
        };
        let (command, shifted) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (mut redo, mut undo) = (pressed(shifted, Key::Z) + pressed(command, Key::Y), pressed(command, Key::Z));
        let (mut save_as, mut save) = (pressed(shifted, Key::S) > 0, pressed(command, Key::S) > 0);
        let (palette, has_paths) = (shell.palette(), shell.venue.has_paths());
        let free = widgets::row_from_right(ui, rect, "saving", |ui| {
            if self.saving_as.is_some() {
                self.ask_for_a_path(ui, palette, document);
            } else {
                let label = if has_paths { "Save" } else { "Download" };
                save |= ui.add(widgets::primary_button(palette, label)).on_hover_text("Ctrl+S").clicked();
                save_as |= has_paths && ui.button("Save as…").on_hover_text("Ctrl+Shift+S").clicked();
                let revert = ui.add_enabled(document.is_modified(), Button::new("Revert"));
                if revert.on_hover_text("Go back to the saved scene. Undo brings your work back.").clicked() {
                    document.revert();
                }
                let new = ui.button("New ▾").on_hover_text("Start a new scene. This one's unsaved work is kept.");
                starters::menu(&new, shell);
            }
            ui.available_rect_before_wrap()
        });
        widgets::row(ui, free, "file", |ui| {
            undo +=
                usize::from(ui.add_enabled(document.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked());
            redo +=
                usize::from(ui.add_enabled(document.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked());
            ui.add_space(8.0);
            self.describe(ui, palette, document, has_paths);
        });
        (0..undo).for_each(|_| document.undo());
        (0..redo).for_each(|_| document.redo());
        if !has_paths && (save || save_as) {
            return export::save(&plain_stem(&document.home().identity()), "ron", document.text().as_bytes(), shell);
        }
        let saved = save.then(|| document.save());
        if save_as || matches!(saved, Some(Err(SaveError::NoFile))) {
            self.saving_as = Some((suggested_path(document.home()).display().to_string(), true));
        } else if let Some(saved) = saved {
            self.note(saved, document);
        }
    }

    fn note(&mut self, saved: Result<(), SaveError>, document: &Document) {
        match saved {
            Ok(()) => (self.saving_as, self.complaint) = (None, None),
            // The banner says it, and goes when the user has chosen.
            Err(SaveError::ChangedOnDisk) => self.saving_as = None,
            Err(error) => self.complain(error, document),
        }
    }

    fn describe(&mut self, ui: &mut Ui, palette: &Palette, document: &Document, has_paths: bool) {
        self.complaint.take_if(|(_, revision)| *revision != document.revision());
        let (Home::File(_), true) = (document.home(), self.complaint.is_none()) else {
            let (text, colour) = match &self.complaint {
                Some((complaint, _)) => (complaint.as_str(), palette.reject),
                None if !has_paths && document.is_modified() => {
                    ("● Your changes are kept in this browser. Download or Share takes them along.", palette.warning)
                }
                None if !has_paths => ("Your changes will be kept in this browser.", palette.muted),
                None if document.is_modified() => ("● Unsaved changes. Save makes a new file.", palette.warning),
                None => ("This scene has no file of its own. Save makes one.", palette.muted),
            };
            ui.add(Label::new(RichText::new(text).color(colour)).truncate());
            return;
        };
        let (state, colour) =
            if document.is_modified() { ("● Unsaved", palette.warning) } else { ("✔ Saved", palette.accept) };
        ui.label(RichText::new(state).color(colour));
        ui.add(Label::new(RichText::new(document.home().identity()).color(palette.muted)).truncate());
    }

    fn ask_for_a_path(&mut self, ui: &mut Ui, palette: &Palette, document: &mut Document) {
        let Some((path, is_new)) = &mut self.saving_as else { return };
        let cancelled = ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape));
        let confirmed = ui.add(widgets::primary_button(palette, "Save")).clicked();
        let mut field =
            TextEdit::singleline(path).id("new path".into()).desired_width(420.0).margin(vec2(8.0, 5.0)).show(ui);
        ui.label("Save as");
        let entered = field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(is_new) {
            // The file's name is selected, so that typing replaces it and keeps the folder.
            let (end, name) = (path.chars().count(), Path::new(path).file_name().unwrap_or_default().to_string_lossy());
            field
                .state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(end - name.chars().count()), CCursor::new(end))));
            field.state.store(ui.ctx(), field.response.id);
            field.response.request_focus();
        }
        if cancelled {
            (self.saving_as, self.complaint) = (None, None);
        } else if (confirmed || entered) && !path.trim().is_empty() {
            *is_new = true;
            let typed = Path::new(path.trim());
            let in_home = typed.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
            let saved = document.save_as(in_home.as_deref().unwrap_or(typed));
            self.note(saved, document);
        }
    }
}

/// A full path that nothing has yet, beside the scene's file or else in the current folder.
fn suggested_path(home: &Home) -> PathBuf {
    let wanted = match home {
        Home::File(path) => path.with_extension(""),
        Home::Unfiled(name) => plain_stem(name).into(),
    };
    let numbered = |number| {
        let mut path = wanted.clone().into_os_string();
        path.push(if number == 1 { ".ron".to_owned() } else { format!("-{number}.ron") });
        std::path::absolute(&path).unwrap_or(path.into())
    };
    (1..1000).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}

/// Asks which version to go on with. Undo leads to the other one either way.
pub fn show_conflict(ui: &mut Ui, rect: Rect, palette: &Palette, document: &mut Document) {
    let rect = rect.with_max_y(rect.bottom() - 8.0);
    ui.painter().rect_filled(rect, 10.0, palette.warning.mix(palette.background, 0.8));
    widgets::row(ui, rect.shrink2(vec2(14.0, 0.0)), "conflict", |ui| {
        ui.label(
            "The file has changed on disk, and you have unsaved changes here. Undo leads back to the version you drop.",
        );
    });
    widgets::row_from_right(ui, rect.shrink2(vec2(8.0, 0.0)), "conflict choice", |ui| {
        if ui.button("Keep mine").on_hover_text("The next save replaces the file").clicked() {
            document.keep_mine();
        }
        if ui.button("Load the file").clicked() {
            document.revert();
        }
    });
}
