//! What every mode and panel of the window shares.

use std::time::Duration;

use bevy::prelude::Resource;

use super::Theme;
use super::exhibit::Exhibits;
use super::icons::Icons;
use crate::diagram::{Palette, on_one_line};
use crate::run::target::Target;
use crate::timeline::Waker;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Watch,
    Teach,
    Edit,
    Guess,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Watch, Self::Teach, Self::Edit, Self::Guess];

    /// In the other modes the run is held, and its keys and options are off.
    pub fn shows_run(self) -> bool {
        matches!(self, Self::Watch | Self::Teach)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Watch => "Watch",
            Self::Teach => "Teach",
            Self::Edit => "Edit",
            Self::Guess => "Guess",
        }
    }
}

/// Where the viewer is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Venue {
    #[default]
    Desktop,
    /// A browser's tab.
    Page,
    /// A frame in somebody else's page.
    Embedded,
}

impl Venue {
    /// Whether files have paths, and can be saved in place.
    pub fn has_paths(self) -> bool {
        self == Self::Desktop
    }
}

/// What only a browser's page can do, and has been asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Share,
    FullWindow,
    ChooseFiles,
}

/// What lies over the rest of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Gallery,
    Help,
}

/// A message on screen. It stays until it is dismissed or replaced, or another target opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// How the target changed since the viewer last looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Opened,
    Replaced,
}

/// How time passes for animations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clock {
    /// Since the last frame.
    pub seconds: f32,
    /// Frames are being recorded, so each waits for work that a window would leave for a later one.
    pub is_offline: bool,
    /// No time has passed yet, so whatever would be animated is shown at rest.
    pub is_frozen: bool,
}

impl Clock {
    /// How long this frame waits for work that is under way.
    pub fn patience(self) -> Duration {
        if self.is_offline { Duration::MAX } else { Duration::ZERO }
    }

    /// The share of the way that something covers this frame, if it covers most of it in `seconds`.
    pub fn easing(self, seconds: f32) -> f32 {
        if self.is_frozen { 1.0 } else { 1.0 - (-3.0 * self.seconds / seconds).exp() }
    }
}

#[derive(Resource)]
pub struct Shell {
    pub mode: Mode,
    pub theme: Theme,
    pub venue: Venue,
    pub request: Option<Request>,
    pub exhibits: Exhibits,
    pub(super) icons: Icons,
    pub(super) clock: Clock,
    pub(super) change: Option<Change>,
    pub(super) overlay: Option<Overlay>,
    /// Frames until the window's picture is taken, so that the menu has closed by then.
    pub(super) picture_in: Option<u8>,
    target: Target,
    opened: Target,
    notice: Option<Notice>,
    waker: Waker,
}

impl Shell {
    pub fn new(target: Target, theme: Theme, waker: Waker) -> Self {
        Self {
            mode: Mode::Watch,
            theme,
            venue: Venue::default(),
            request: None,
            exhibits: Exhibits::default(),
            icons: Icons::default(),
            clock: Clock::default(),
            change: None,
            overlay: None,
            picture_in: None,
            opened: target.clone(),
            target,
            notice: None,
            waker,
        }
    }

    pub fn palette(&self) -> &'static Palette {
        self.theme.palette()
    }

    pub fn waker(&self) -> &Waker {
        &self.waker
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The target as it was before any edit.
    pub fn opened(&self) -> &Target {
        &self.opened
    }

    pub(super) fn take_picture_request(&mut self) -> bool {
        self.picture_in.take_if(|frames| *frames == 0).is_some()
    }

    /// What is being learned, as a heading. A name would give a puzzle away.
    pub fn title(&self) -> String {
        if self.mode == Mode::Guess {
            return self.mode.name().to_owned();
        }
        let target = self.target();
        let file = || target.path()?.file_name()?.to_str();
        on_one_line(target.world().map(|world| world.name()).or_else(file).unwrap_or(target.name()))
    }

    /// Starts a run on another target, with that target's usual learner, and shows its warnings.
    pub fn open(&mut self, target: Target) {
        self.opened = target.clone();
        self.change_target(target, Change::Opened);
    }

    /// Restarts the run on a new version of the target, keeping the options that still apply.
    pub fn replace(&mut self, target: Target) {
        self.change_target(target, self.change.unwrap_or(Change::Replaced));
    }

    fn change_target(&mut self, target: Target, change: Change) {
        let warnings = target.warnings().join("\n");
        self.notice = (!warnings.is_empty()).then_some(Notice { text: warnings, is_error: false });
        (self.target, self.change) = (target, Some(change));
        self.waker.wake();
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// Shows an error, in a fixed-width font if it has several lines.
    pub fn report_error(&mut self, error: impl ToString) {
        self.notice = Some(Notice { text: error.to_string(), is_error: true });
        self.waker.wake();
    }

    pub fn inform(&mut self, news: impl ToString) {
        self.notice = Some(Notice { text: news.to_string(), is_error: false });
        self.waker.wake();
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }
}
