//! Edit mode and hot reload. The logic is in [`crate::author::editing`].
//!
//! The window registers [`plugin`], and in Edit mode calls [`Editor::show`] for everything below the
//! top bar. Its own shortcuts are then off.

mod brushes;
mod caret;
mod findings;
mod map;
mod play;
mod session;
mod text;
mod toolbar;
mod watcher;

use std::path::{Path, PathBuf};

use bevy::prelude::{App, ResMut, Resource, Update};
use bevy_egui::egui::{Rect, Ui, vec2};

use super::{Mode, Shell, widgets};
use crate::author::editing::{DiskChange, Document, Home};
use crate::author::{starter, testing};
use crate::files::{InputError, Source};
use crate::run::target::Target;
use crate::world::World;
use session::Session;
use watcher::Watcher;

#[derive(Default, Resource)]
pub struct Editor {
    /// The target that the session and the watcher belong to.
    followed: Option<Target>,
    session: Option<Session>,
    /// Unsaved scenes that were switched away from. They keep their undo history here.
    set_aside: Vec<Document>,
    watcher: Option<Watcher>,
    /// The watcher's first report is no news, unless the file changed while the window was opening.
    awaits_first_report: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>().add_systems(Update, |mut editor: ResMut<Editor>, mut shell: ResMut<Shell>| {
        editor.follow_target(&mut shell);
        editor.follow_file(&mut shell);
        editor.run_edits(&mut shell);
    });
}

impl Editor {
    /// Fills `ui.max_rect()`.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.follow_target(shell);
        let Some(session) = &mut self.session else { return offer_a_scene(ui, shell) };
        let home = session.document.home().clone();
        session.show(ui, shell);
        if let Home::File(path) = session.document.home()
            && *session.document.home() != home
        {
            self.watcher = Some(Watcher::start(path, shell.target().max_states(), shell.waker().clone()));
            self.awaits_first_report = false;
        }
    }

    /// Notices that the user has opened another target.
    fn follow_target(&mut self, shell: &mut Shell) {
        let target = shell.target().clone();
        // Only clones of one target share their alphabet's address.
        if self.followed.as_ref().is_some_and(|followed| std::ptr::eq(followed.alphabet(), target.alphabet())) {
            return;
        }
        if let Some(mut session) = self.session.take() {
            session.keep_draft(shell);
            self.set_aside.extend(Some(session.document).filter(Document::is_modified));
        }
        let home = home_of(&target);
        // An imported level cannot be read again without the options that picked it.
        let watched = target.path().filter(|_| !matches!(home, Some(Home::Unfiled(_))));
        self.watcher = watched.map(|path| Watcher::start(path, shell.target().max_states(), shell.waker().clone()));
        self.awaits_first_report = true;
        self.session = home.zip(target.source()).map(|(home, source)| {
            let known = self.set_aside.iter().position(|document| document.home().identity() == home.identity());
            let mut document = match known {
                Some(index) => self.set_aside.swap_remove(index),
                None => Document::open(home, &source.text, &drafts_folder()),
            };
            document.check_disk();
            if document.is_modified() && shell.mode != Mode::Edit {
                shell.inform("This scene has unsaved changes. They are waiting in Edit mode.");
            }
            Session::new(document, shell.waker().clone())
        });
        self.followed = Some(target);
    }

    /// Restarts the run when its file is saved.
    fn follow_file(&mut self, shell: &mut Shell) {
        let Some(report) = self.watcher.as_ref().and_then(Watcher::report) else { return };
        let is_first = std::mem::take(&mut self.awaits_first_report);
        let change = self.session.as_mut().map(|session| session.document.check_disk());
        match report {
            Ok(target)
                if is_first && !matches!(change, Some(DiskChange::Changed(_))) && is_same(&target, shell.target()) => {}
            Ok(target) => {
                self.session.iter_mut().for_each(Session::file_is_running);
                self.run(target, shell);
            }
            Err(error) => report_fault(&error, shell),
        }
    }

    /// Outside Edit mode, the run is on the text as it was left, saved or not.
    fn run_edits(&mut self, shell: &mut Shell) {
        let Some(session) = self.session.as_mut().filter(|_| shell.mode != Mode::Edit) else { return };
        session.keep_draft(shell);
        match session.take_edited_world() {
            Some(Ok(world)) => self.run(shell.target().edited(world), shell),
            Some(Err(error)) => report_fault(&error, shell),
            None => {}
        }
    }

    fn run(&mut self, target: Target, shell: &mut Shell) {
        self.followed = Some(target.clone());
        shell.replace(target);
    }
}

fn report_fault(error: &InputError, shell: &mut Shell) {
    shell.report_error(format!("{error}\n\nThe last good version is still running."));
}

fn is_same(one: &Target, other: &Target) -> bool {
    match one.source().zip(other.source()) {
        Some((one, other)) => one.text == other.text,
        None => one.truth().ok() == other.truth().ok(),
    }
}

fn home_of(target: &Target) -> Option<Home> {
    let world = target.world()?;
    Some(match target.path() {
        Some(path) if testing::is_scene(path) => Home::File(path.to_owned()),
        Some(path) => Home::Unfiled(format!("{} ({})", Home::File(path.to_owned()).identity(), world.name())),
        None => Home::Unfiled(target.name().to_owned()),
    })
}

fn drafts_folder() -> PathBuf {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir);
    folder.map_or_else(|| Path::new(".automaze").to_owned(), |folder| folder.join("automaze")).join("drafts")
}

/// Opens scene text that has no file.
fn open_unfiled(name: &str, text: Result<String, InputError>, shell: &mut Shell) {
    match text.and_then(|text| World::parse(&Source::new(name, text))) {
        Ok(world) => shell.open(Target::from_world(name, world)),
        Err(error) => shell.report_error(error),
    }
}

fn open_new_scene(shell: &mut Shell) {
    open_unfiled("untitled", Ok(starter::template("Untitled")), shell);
}

fn offer_a_scene(ui: &mut Ui, shell: &mut Shell) {
    let (note, buttons) = widgets::cut_top(Rect::from_center_size(ui.max_rect().center(), vec2(264.0, 90.0)), 50.0);
    widgets::placeholder(ui.painter(), note, shell.palette(), "This target has no map to edit.");
    widgets::row(ui, buttons, "offer", |ui| {
        if ui.add(widgets::primary_button(shell.palette(), "New scene")).clicked() {
            open_new_scene(shell);
        }
        if !shell.target().is_program() && ui.button("Turn it into a scene").clicked() {
            let name = format!("{} as a scene", shell.target().name());
            open_unfiled(&name, starter::from_target(shell.target()), shell);
        }
    });
}
