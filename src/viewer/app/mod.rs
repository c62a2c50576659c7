//! The whole interface: one frame of it, with its tabs and overlays.

mod arriving;
mod sharing;

use bevy::prelude::Resource;
use bevy_egui::egui::{Key, Modifiers, Rect, Ui, UiBuilder};

pub use sharing::ShareError;

use super::controls::page_bar;
use super::edit::Editor;
use super::guess::{self, GuessTab};
use super::opening::Opener;
use super::panels::gallery::Gallery;
use super::panels::{help, notice};
use super::run_view::{RunView, Setup};
use super::shell::{Clock, Overlay};
use super::{Mode, Request, Shell, Theme, Venue, theme, widgets};
use crate::timeline::Waker;
use sharing::PackedOrigin;

const TOP_BAR_HEIGHT: f32 = 48.0;
/// A stalled frame does not make the story jump by more than this.
const LONGEST_FRAME_SECONDS: f32 = 0.3;

#[derive(Resource)]
pub struct Viewer {
    pub run: RunView,
    pub guess: GuessTab,
    gallery: Gallery,
    opener: Opener,
    /// For the link to share, and for the one to resume from.
    shared: PackedOrigin,
    kept: PackedOrigin,
    shows_hint: bool,
    /// The theme that egui has been given, and `None` until it has the fonts.
    dressed_in: Option<Theme>,
    fixed_clock: Option<Clock>,
}

impl Viewer {
    /// Starts the run, and plays it.
    pub fn new(setup: Setup, waker: Waker) -> (Self, Shell) {
        let shell = Shell::new(setup.job.target.clone(), setup.theme, waker.clone());
        let run = RunView::new(setup, waker);
        (
            Self {
                run,
                guess: GuessTab::default(),
                gallery: Gallery::default(),
                opener: Opener::default(),
                shared: PackedOrigin::default(),
                kept: PackedOrigin::default(),
                shows_hint: false,
                dressed_in: None,
                fixed_clock: None,
            },
            shell,
        )
    }

    /// If `tab` has begun a puzzle, the window turns to it.
    pub fn set_guess_tab(&mut self, tab: GuessTab, shell: &mut Shell) {
        shell.mode = if tab.is_begun() { Mode::Guess } else { shell.mode };
        self.guess = tab;
    }

    pub fn window_title(&self, shell: &Shell) -> String {
        match shell.mode {
            _ if self.is_following_link() => "automaze".to_owned(),
            Mode::Guess => self.guess.window_title(),
            _ => self.run.window_title(shell),
        }
    }

    /// Holds the run back behind a hint, unless this user has dismissed it before.
    pub fn greet(&mut self) {
        self.shows_hint = !help::was_greeted() && self.run.player.job().sample.is_none();
        if self.shows_hint {
            self.run.player.pause();
        }
    }

    /// From now on each frame takes this long, and waits for its layout. For recording and tests.
    pub fn fix_frame_time(&mut self, seconds: f64) {
        let is_frozen = seconds == 0.0 && self.fixed_clock.is_none_or(|clock| clock.is_frozen);
        self.fixed_clock = Some(Clock { seconds: seconds as f32, is_offline: true, is_frozen });
    }

    /// Goes back to the frames' own time.
    pub fn free_frame_time(&mut self) {
        self.fixed_clock = None;
    }

    /// One frame, in all of `ui`.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, mut editor: Option<&mut Editor>) {
        if !self.dress(ui, shell) {
            return;
        }
        let seconds = ui.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS);
        shell.clock = self.fixed_clock.unwrap_or(Clock { seconds, ..Clock::default() });
        shell.exhibits.wanted.clear();
        self.open_dropped_file(ui, shell);
        self.take_opened(shell, editor.as_deref_mut());
        if self.is_following_link() {
            return widgets::placeholder(ui.painter(), ui.max_rect(), shell.palette(), "Opening the link…");
        }
        if !shell.venue.has_paths() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::O)) {
            shell.request = Some(Request::ChooseFiles);
        }
        self.run.obey_keys(ui, shell, self.shows_hint);
        self.guess.follow_shell(shell);
        self.run.follow_shell(shell);
        let is_held = shell.overlay.is_some() || self.shows_hint || !shell.mode.shows_run();
        self.run.player.advance(if is_held { 0.0 } else { shell.clock.seconds.into() });
        self.run.tell_failure(shell);

        if let Some(part) = self.run.part {
            return self.run.show_alone(ui, part, shell);
        }
        let (top, body) = widgets::cut_top(ui.max_rect(), TOP_BAR_HEIGHT);
        match (shell.mode, editor) {
            (Mode::Edit, Some(editor)) => {
                editor.show(&mut ui.new_child(UiBuilder::new().id_salt("edit").max_rect(body)), shell)
            }
            (Mode::Guess, _) => self.guess.show(ui, body, shell, &mut self.run),
            _ => self.run.show_run(ui, body, shell),
        }
        self.show_top_bar(ui, top, shell);
        self.guess.follow_shell(shell);
        if shell.mode == Mode::Guess {
            self.guess.show_bar(ui, top, shell);
        }
        self.show_overlays(ui, body, shell);
        shell.picture_in = shell.picture_in.map(|frames| frames.saturating_sub(1));
        let has_news = shell.change.is_some() || shell.mode != self.run.mode || self.dressed_in != Some(shell.theme);
        if (self.run.player.is_moving() && !is_held) || has_news || shell.picture_in.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn show_top_bar(&mut self, ui: &mut Ui, top: Rect, shell: &mut Shell) {
        let bar = match shell.venue {
            Venue::Desktop => top,
            Venue::Page => page_bar::show_share(ui, top, shell),
            Venue::Embedded => {
                let can_teach = shell.mode.shows_run() && self.run.why_not_teach().is_none();
                return page_bar::show_embedded(ui, top, shell, can_teach);
            }
        };
        self.run.show_top_bar(ui, bar, shell);
    }

    /// Gives egui the scale, the theme and the fonts, and says whether it can draw with them yet.
    fn dress(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let size = match shell.venue {
            Venue::Desktop => theme::DESIGN_SIZE,
            Venue::Embedded if shell.mode.shows_run() => theme::COMPACT_SIZE,
            Venue::Embedded | Venue::Page => theme::PAGE_SIZE,
        };
        theme::scale_to_window(ui.ctx(), size);
        let before = self.dressed_in.replace(shell.theme);
        if before != self.dressed_in {
            theme::apply(ui.ctx(), shell.palette());
            ui.set_style(ui.ctx().global_style());
        }
        if before.is_none() {
            theme::install_fonts(ui.ctx());
            ui.ctx().request_repaint();
        }
        before.is_some()
    }

    fn show_overlays(&mut self, ui: &mut Ui, body: Rect, shell: &mut Shell) {
        let stays_open = match shell.overlay {
            Some(Overlay::Gallery) => self.gallery.show(ui.ctx(), shell, &mut self.opener),
            Some(Overlay::Help) if shell.mode == Mode::Guess => guess::show_help(ui.ctx(), shell.palette()),
            Some(Overlay::Help) => help::show_keys(ui.ctx(), shell.palette()),
            None if self.shows_hint && shell.mode != Mode::Guess => {
                self.shows_hint = help::show_hint(ui.ctx(), shell.palette());
                if !self.shows_hint {
                    self.run.player.play();
                }
                true
            }
            None => true,
        };
        shell.overlay = shell.overlay.filter(|_| stays_open);
        notice::show(ui.ctx(), body, shell);
    }
}
