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
mod starters;
mod text;
mod toolbar;
mod watcher;

use std::hash::Hasher;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::{App, ResMut, Resource, Update};
use bevy_egui::egui::{Pos2, Ui};

use super::{Mode, Shell, Venue};
use crate::author::editing::{DiskChange, Document, Home};
use crate::author::testing;
use crate::files::{InputError, plain_stem};
use crate::formats::Fingerprint;
use crate::platform::storage;
use crate::run::target::Target;
use crate::world::{Cell, World, built_in};
use session::Session;
use watcher::Watcher;

#[derive(Resource)]
pub struct Editor {
    drafts: PathBuf,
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
    let follow = |mut editor: ResMut<Editor>, mut shell: ResMut<Shell>| editor.follow(&mut shell);
    app.insert_resource(Editor::new(storage::folder().join("drafts"))).add_systems(Update, follow);
}

impl Editor {
    /// It keeps unsaved work in the folder `drafts`.
    pub fn new(drafts: PathBuf) -> Self {
        Self { drafts, followed: None, session: None, set_aside: Vec::new(), watcher: None, awaits_first_report: false }
    }

    /// Once a frame, in every mode: catches up with the target, its file and the edits.
    pub fn follow(&mut self, shell: &mut Shell) {
        self.follow_target(shell);
        self.follow_file(shell);
        self.run_edits(shell);
    }

    /// The scene's text as it stands, saved or not.
    pub fn text(&self) -> Option<&str> {
        self.session.as_ref().map(|session| session.document.text())
    }

    /// The world of the text, if the run is not on it yet.
    pub(super) fn edited_world(&self) -> Option<Result<Arc<World>, InputError>> {
        self.session.as_ref()?.edited_world()
    }

    /// Puts the run on the unsaved work that there is for the target.
    pub(super) fn run_draft(&mut self, shell: &mut Shell) {
        self.follow_target(shell);
        if let Some(world) = self.session.as_mut().and_then(Session::take_drafted_world) {
            self.run(shell.target().edited(world), shell);
        }
    }

    /// Writes unsaved work to its draft now, and not after the usual pause.
    pub fn keep_draft(&mut self, shell: &mut Shell) {
        self.session.iter_mut().for_each(|session| session.keep_draft(shell));
    }

    /// Whether the map and the findings are those of that text.
    pub fn is_up_to_date(&self) -> bool {
        self.session.as_ref().is_none_or(Session::is_up_to_date)
    }

    /// Where a cell of the map is on screen.
    pub fn position_of(&self, cell: Cell) -> Option<Pos2> {
        self.session.as_ref()?.board().map(|board| board.centre(cell))
    }

    /// Fills `ui.max_rect()`.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.follow_target(shell);
        let Some(session) = &mut self.session else { return starters::offer_a_scene(ui, shell) };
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
        let home = home_of(&target, shell.venue);
        // An imported level cannot be read again without the options that picked it.
        let watched = target.path().filter(|_| !matches!(home, Some(Home::Unfiled(_))));
        self.watcher = watched.map(|path| Watcher::start(path, shell.target().max_states(), shell.waker().clone()));
        self.awaits_first_report = true;
        self.session = home.zip(target.world()).map(|(home, world)| {
            let known = self.set_aside.iter().position(|document| document.home().identity() == home.identity());
            let mut document = match known {
                Some(index) => self.set_aside.swap_remove(index),
                None => Document::open(home, &world.source().text, &self.drafts),
            };
            document.check_disk();
            if document.is_modified() && shell.mode != Mode::Edit {
                shell.inform("This scene has unsaved changes. They are waiting in Edit mode.");
            } else if document.is_modified() && matches!(document.home(), Home::Unfiled(_)) {
                shell.inform("Your unsaved work on this scene is back. Revert starts afresh.");
            }
            Session::new(document, world, shell.waker().clone())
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

fn home_of(target: &Target, venue: Venue) -> Option<Home> {
    let world = target.world()?;
    Some(match target.path() {
        Some(path) if testing::is_scene(path) => Home::File(path.to_owned()),
        Some(path) => Home::Unfiled(format!("{} ({})", Home::File(path.to_owned()).identity(), world.name())),
        None if venue.has_paths() || built_in::source(target.name()).is_some() => {
            Home::Unfiled(target.name().to_owned())
        }
        // Many files and links can have one name, and a draft must never stand in for another's text.
        None => {
            let mut print = Fingerprint::default();
            world.source().text.lines().for_each(|line| print.add_text(line));
            Home::Unfiled(format!("{}.ron (version {:08x})", plain_stem(target.name()), print.finish() as u32))
        }
    })
}
