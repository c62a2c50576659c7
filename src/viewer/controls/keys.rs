//! The keyboard.

use bevy_egui::egui::{Key, Modifiers, Popup, Ui};

use crate::timeline::{Cursor, Goal, Stride};
use crate::viewer::automaton::LayoutChoice;
use crate::viewer::run_view::RunView;
use crate::viewer::shell::Overlay;
use crate::viewer::{Mode, Shell};

impl RunView {
    /// While the hint `is_greeting`, it has the keys of the run.
    pub(in crate::viewer) fn obey_keys(&mut self, ui: &Ui, shell: &mut Shell, is_greeting: bool) {
        let presses = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        let pressed = |key| presses(Modifiers::NONE, key) > 0;
        for (key, mode) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4].into_iter().zip(Mode::ALL) {
            if presses(Modifiers::COMMAND, key) > 0 {
                shell.mode = mode;
            }
        }
        let is_typing = ui.ctx().text_edit_focused() || !shell.mode.shows_run();
        if pressed(Key::F1) || (!is_typing && shell.mode == Mode::Watch && pressed(Key::Questionmark)) {
            shell.overlay = (shell.overlay != Some(Overlay::Help)).then_some(Overlay::Help);
        }
        if is_typing || shell.overlay.is_some() || is_greeting || Popup::is_any_open(ui.ctx()) {
            return;
        }
        // Space and Enter belong to a button that the Tab key has reached, and so do the arrows.
        if ui.memory(|memory| memory.focused().is_some()) {
            return;
        }
        if shell.notice().is_some() && pressed(Key::Escape) {
            shell.clear_notice();
        }
        if shell.mode == Mode::Teach {
            self.obey_teaching_keys(ui, shell);
        } else {
            self.obey_picture_keys(pressed, shell);
        }
        self.obey_time_keys(presses);
    }

    fn obey_time_keys(&mut self, presses: impl Fn(Modifiers, Key) -> usize) {
        let before = (self.player.cursor(), self.player.is_playing());
        // A plain key also matches with Shift held, so the shifted ones come first.
        for (modifiers, back, forward, stride) in [
            (Modifiers::SHIFT, Key::ArrowLeft, Key::ArrowRight, Stride::Query),
            (Modifiers::NONE, Key::ArrowLeft, Key::ArrowRight, self.finest_stride()),
            (Modifiers::NONE, Key::ArrowUp, Key::ArrowDown, Stride::Finding),
            (Modifiers::NONE, Key::PageUp, Key::PageDown, Stride::Hypothesis),
        ] {
            (0..presses(modifiers, back)).for_each(|_| self.player.step_back(stride));
            (0..presses(modifiers, forward)).for_each(|_| self.player.step_forward(stride));
        }
        let presses = |key| presses(Modifiers::NONE, key) as isize;
        self.player.speed = self.player.speed.shifted(presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus));
        (0..presses(Key::Space)).for_each(|_| self.play_or_pause());
        if presses(Key::Home) > 0 {
            self.player.seek(Cursor::START);
        }
        if presses(Key::End) > 0 {
            self.player.go_to(Goal::End);
        }
        self.lesson.is_composing &= before == (self.player.cursor(), self.player.is_playing());
    }

    fn obey_picture_keys(&mut self, pressed: impl Fn(Key) -> bool, shell: &mut Shell) {
        for (key, layout) in
            [(Key::Num1, LayoutChoice::Map), (Key::Num2, LayoutChoice::Graph), (Key::Num3, LayoutChoice::Focus)]
        {
            if pressed(key) {
                self.automaton.choose_layout(layout);
            }
        }
        self.shows_rule ^= pressed(Key::R);
        self.shows_errors ^= pressed(Key::E);
        self.shows_details ^= pressed(Key::D);
        self.is_table_large[0] ^= pressed(Key::L);
        self.player.stops_before_splits ^= pressed(Key::P);
        self.world.shows_heat ^= pressed(Key::H);
        if pressed(Key::F) {
            self.automaton.fit();
            self.world.fit();
        }
        if pressed(Key::G) {
            shell.overlay = Some(Overlay::Gallery);
        }
        if pressed(Key::T) {
            shell.theme = shell.theme.other();
        }
    }

    /// A sample has no actions to step by.
    fn finest_stride(&self) -> Stride {
        if self.player.job().sample.is_some() { Stride::Finding } else { Stride::Action }
    }

    pub(super) fn play_or_pause(&mut self) {
        if self.player.is_playing() || self.player.is_seeking() { self.player.pause() } else { self.player.play() }
    }
}
