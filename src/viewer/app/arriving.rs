//! Files and links that are brought to the window.

use bevy_egui::egui::Ui;

use super::Viewer;
use crate::classroom::{Store, hand_in};
use crate::files::{NamedFile, Source};
use crate::link::{Link, LinkError, Origin, Tab};
use crate::timeline::Job;
use crate::viewer::edit::Editor;
use crate::viewer::shell::Change;
use crate::viewer::{Mode, Shell, Theme};
use crate::world::built_in;

impl Viewer {
    /// Turns to what a link holds, or says what is wrong with it.
    pub fn open_link(&mut self, link: Result<Link, LinkError>, shell: &mut Shell) {
        self.shows_hint = false;
        match link {
            Ok(mut link) => {
                shell.theme = if link.view.is_light { Theme::Light } else { Theme::Dark };
                let origin = link.origin.take().unwrap_or_else(|| Origin::Name(built_in::FIRST_LESSON.to_owned()));
                self.opener.start(origin, Some(link), shell);
            }
            Err(error) => shell.report_error(error),
        }
    }

    /// Until it is open, nothing else is shown.
    pub fn is_following_link(&self) -> bool {
        self.opener.is_following_link()
    }

    /// A target with its pictures, a sample, or handed-in work.
    pub fn open_files(&mut self, mut files: Vec<NamedFile>, shell: &mut Shell) {
        if files.len() == 1 && hand_in::is_named(files[0].name.as_ref()) {
            self.guess.open_work(Source::of_file(files.remove(0), hand_in::SIZE_LIMIT), shell);
        } else {
            self.opener.start(Origin::Files(files), None, shell);
        }
    }

    pub(super) fn open_dropped_file(&mut self, ui: &Ui, shell: &mut Shell) {
        if let Some(path) = ui.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned())) {
            match hand_in::is_named(&path) {
                true => self.guess.open_work(Store::read(&path), shell),
                false => self.opener.start(Origin::Typed(path.to_string_lossy().into_owned()), None, shell),
            }
        }
    }

    pub(super) fn take_opened(&mut self, shell: &mut Shell, editor: Option<&mut Editor>) {
        let Some((opened, link)) = self.opener.take(shell) else { return };
        shell.overlay = shell.overlay.filter(|_| opened.is_err());
        self.shows_hint &= opened.is_err();
        match (opened, link) {
            (Err(error), _) => shell.report_error(error),
            (Ok(job), Some(link)) => {
                if let Err(error) = self.arrive(job, &link, shell, editor) {
                    shell.report_error(error);
                }
            }
            (Ok(job), None) if job.sample.is_some() => {
                shell.open(job.target.clone());
                (shell.change, shell.mode) = (None, Mode::Watch);
                self.run.begin(job, Change::Opened);
            }
            (Ok(job), None) => shell.open(job.target),
        }
    }

    fn arrive(
        &mut self,
        job: Job,
        link: &Link,
        shell: &mut Shell,
        editor: Option<&mut Editor>,
    ) -> Result<(), LinkError> {
        let (view, opened) = (link.view, job.target.clone());
        let mode = match view.tab {
            Tab::Watch => Mode::Watch,
            Tab::Teach => Mode::Teach,
            Tab::Edit => Mode::Edit,
            Tab::Guess | Tab::Puzzles => Mode::Guess,
        };
        // A link that is refused leaves the window as it was. The words of edits can be read only beside them.
        let unedited = (!view.has_edits).then(|| link.settings.apply(job.clone())).transpose()?;
        shell.open(opened);
        self.guess.leave(shell);
        shell.mode = mode;
        editor.filter(|_| view.has_edits).into_iter().for_each(|editor| editor.run_draft(shell));
        if view.tab == Tab::Guess {
            self.guess.open_own_target(shell);
        }
        let job = unedited.map_or_else(|| link.settings.apply(Job::usual(shell.target().clone())), Ok)?;
        (shell.change, self.run.mode) = (None, mode);
        self.run.begin(job, Change::Opened);
        if let Some(moment) = view.moment {
            if !view.plays {
                self.run.player.pause();
            }
            self.run.player.go_to(moment);
        }
        self.run.lesson.is_composing = mode == Mode::Teach && self.run.player.job().options.handed.is_empty();
        Ok(())
    }
}
