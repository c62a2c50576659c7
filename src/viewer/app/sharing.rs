//! Links to what the window shows.

use std::sync::Arc;

use super::Viewer;
use crate::link::{self, LinkError, Origin, Settings, Tab, View};
use crate::run::target::Target;
use crate::sample::Sample;
use crate::viewer::edit::Editor;
use crate::viewer::{Mode, Shell, Theme};
use crate::world::World;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShareError {
    #[error("The scene has a fault, so a link to it would not open. Mend it first.")]
    Faulty,
    #[error("This is too large for a link. Send its file instead.")]
    TooLarge,
}

impl From<LinkError> for ShareError {
    fn from(_: LinkError) -> Self {
        Self::TooLarge
    }
}

/// A target's part of a link. Links are made in every frame, and this is compressed only when it changes.
#[derive(Default)]
pub(super) struct PackedOrigin(Option<(Packed, Result<String, ShareError>)>);

struct Packed {
    target: Target,
    edited: Option<Arc<World>>,
    is_secret: bool,
}

impl PackedOrigin {
    fn of(&mut self, wanted: Packed, sample: Option<&Sample>) -> Result<&str, ShareError> {
        let identity = |packed: &Packed| (packed.edited.as_ref().map(Arc::as_ptr), packed.is_secret);
        self.0.take_if(|(old, _)| !old.target.is(&wanted.target) || identity(old) != identity(&wanted));
        let (_, text) = self.0.get_or_insert_with(|| {
            let edited = wanted.edited.as_ref().map(|world| Origin::of_world(wanted.target.name(), world));
            let origin = edited.or_else(|| Origin::of(&wanted.target, sample)).ok_or(ShareError::TooLarge);
            let text = origin.and_then(|origin| Ok(origin.write(wanted.is_secret)?));
            (wanted, text)
        });
        text.as_deref().map_err(Clone::clone)
    }
}

impl Viewer {
    /// The fragment that shows somebody else what is on screen, unsaved edits and all.
    pub fn link(&mut self, shell: &Shell, editor: Option<&Editor>) -> Result<String, ShareError> {
        let edited = editor.filter(|_| shell.mode == Mode::Edit).and_then(Editor::edited_world);
        let edited = edited.transpose().map_err(|_| ShareError::Faulty)?;
        let (mut settings, mut view) = self.place(shell);
        if edited.is_some() {
            // The run's words and moment belong to the scene as it was.
            (settings, view.moment, view.plays) = Default::default();
        }
        let wanted = Packed { target: shell.target().clone(), edited, is_secret: view.tab == Tab::Guess };
        let sample = self.run.player.job().sample.as_ref().map(|(sample, _)| &**sample);
        let origin = if view.tab == Tab::Puzzles { "" } else { self.shared.of(wanted, sample)? };
        let fragment = link::write(origin, &settings, view);
        link::check_length(&fragment)?;
        Ok(fragment)
    }

    /// The fragment that brings this browser back here. It names the scene as it was opened, since the drafts have
    /// the edits.
    pub fn link_to_resume(&mut self, shell: &Shell) -> Result<String, ShareError> {
        let (settings, view) = self.place(shell);
        let wanted = Packed { target: shell.opened().clone(), edited: None, is_secret: view.tab == Tab::Guess };
        let sample = self.run.player.job().sample.as_ref().map(|(sample, _)| &**sample);
        let view = View { has_edits: !shell.target().is(shell.opened()), ..view };
        Ok(link::write(self.kept.of(wanted, sample)?, &settings, view))
    }

    fn place(&self, shell: &Shell) -> (Settings, View) {
        let (player, is_light) = (&self.run.player, shell.theme == Theme::Light);
        let tab = match shell.mode {
            Mode::Watch => Tab::Watch,
            Mode::Teach => Tab::Teach,
            Mode::Edit => Tab::Edit,
            Mode::Guess if self.guess.is_begun() => Tab::Guess,
            Mode::Guess => Tab::Puzzles,
        };
        let view = View { tab, is_light, ..View::default() };
        match shell.mode {
            // The run's words could tell of the secret.
            Mode::Guess => (Settings::default(), view),
            _ if self.shows_hint => (Settings::of(player.job()), view),
            _ => (
                Settings::of(player.job()),
                View { moment: Some(player.bookmark()), plays: player.is_playing(), ..view },
            ),
        }
    }
}
