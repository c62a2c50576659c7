//! The keyboard.

use bevy_egui::egui::{Key, Modifiers, Popup, Ui};

use super::app::Overlay;
use super::automaton::LayoutChoice;
use super::{Mode, Shell, Viewer};
use crate::automaton::Symbol;
use crate::timeline::{Cursor, Goal, Stride};
use crate::world::{Move, World};

/// For the help overlay: headings, and under each its keys and what they do.
pub const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "Time",
        &[
            ("Space", "Play or pause"),
            ("← →", "One action back or on"),
            ("Shift ← →", "One query"),
            ("↑ ↓", "One finding, such as a clue or a split"),
            ("PgUp PgDn", "One hypothesis"),
            ("Home End", "The start, the end"),
            ("− +", "Slower, faster"),
        ],
    ),
    (
        "Pictures",
        &[
            ("1 2 3", "Map, graph or focus layout"),
            ("R", "The hidden rule"),
            ("E", "Show errors"),
            ("H", "Heat map of visits"),
            ("D", "Table, examples and curves"),
            ("F", "Fit both pictures"),
            ("Drag, wheel", "Pan or move a state, zoom"),
            ("Hover", "Link a state and its cells"),
        ],
    ),
    (
        "Teaching",
        &[
            ("Arrows, letters", "Walk"),
            ("Backspace", "Take a step back"),
            ("Enter", "Hand the word over"),
            ("Esc", "Clear the word"),
        ],
    ),
    (
        "Window",
        &[
            ("Ctrl 1 2 3", "Watch, Teach, Edit"),
            ("G", "Gallery of scenes"),
            ("T", "Dark or light theme"),
            ("? F1", "This help"),
        ],
    ),
];

/// The action that an arrow key stands for in `world`.
pub(super) fn action_of(key: Key, world: &World) -> Option<Symbol> {
    let moves = match key {
        Key::ArrowUp => [Move::Up, Move::Forward],
        Key::ArrowRight => [Move::Right, Move::TurnRight],
        Key::ArrowDown => [Move::Down, Move::Wait],
        Key::ArrowLeft => [Move::Left, Move::TurnLeft],
        _ => return None,
    };
    moves.into_iter().find_map(|wanted| world.alphabet().symbols().find(|&action| world.move_of(action) == wanted))
}

impl Viewer {
    pub(super) fn obey_keys(&mut self, ui: &Ui, shell: &mut Shell) {
        let presses = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        let pressed = |key| presses(Modifiers::NONE, key) > 0;
        for (key, mode) in [Key::Num1, Key::Num2, Key::Num3].into_iter().zip(Mode::ALL) {
            if presses(Modifiers::COMMAND, key) > 0 {
                shell.mode = mode;
            }
        }
        let is_typing = ui.ctx().text_edit_focused() || shell.mode == Mode::Edit;
        if pressed(Key::F1) || (!is_typing && shell.mode == Mode::Watch && pressed(Key::Questionmark)) {
            self.overlay = (self.overlay != Some(Overlay::Help)).then_some(Overlay::Help);
        }
        if is_typing || self.overlay.is_some() || self.shows_hint || Popup::is_any_open(ui.ctx()) {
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
        self.world.shows_heat ^= pressed(Key::H);
        if pressed(Key::F) {
            self.automaton.fit();
            self.world.fit();
        }
        if pressed(Key::G) {
            self.overlay = Some(Overlay::Gallery);
        }
        if pressed(Key::T) {
            shell.theme = shell.theme.other();
        }
    }

    /// A sample has no actions to step by.
    pub(super) fn finest_stride(&self) -> Stride {
        if self.player.job().sample.is_some() { Stride::Finding } else { Stride::Action }
    }

    pub(super) fn play_or_pause(&mut self) {
        if self.player.is_playing() || self.player.is_seeking() { self.player.pause() } else { self.player.play() }
    }
}
