//! Walking the edited world by hand, and keeping the walk as an expectation.

use bevy_egui::egui::{Button, Event, FontId, Key, Label, Rect, RichText, Ui};

use crate::author::editing::Edit;
use crate::automaton::Word;
use crate::timeline::Route;
use crate::viewer::world::action_of;
use crate::viewer::{Shell, widgets};
use crate::world::World;

/// It is kept as letters, so that it outlives changes to the world and is walked again in each.
#[derive(Default)]
pub struct Walk {
    letters: String,
    /// How much of the last step's animation is still to come.
    unwalked: f32,
}

impl Walk {
    pub fn set(&mut self, letters: String) {
        self.letters = letters;
    }

    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// Empty if the world has lost one of its actions.
    pub fn word(&self, world: &World) -> Word {
        world.alphabet().parse(&self.letters).unwrap_or_default()
    }

    pub fn route(&self, world: &World) -> Route<'static> {
        let mut route = Route::whole(self.word(world), None);
        route.progress = 1.0 - self.unwalked;
        route
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, shell: &Shell, world: &World) -> Option<Edit> {
        const SHOWN: usize = 18;
        const STEP_SECONDS: f32 = 0.16;
        let palette = shell.palette();
        self.unwalked =
            if shell.clock.is_frozen { 0.0 } else { (self.unwalked - shell.clock.seconds / STEP_SECONDS).max(0.0) };
        if !ui.ctx().text_edit_focused() {
            ui.input(|input| input.events.iter().for_each(|event| self.react(event, world)));
        }
        if self.unwalked > 0.0 {
            ui.ctx().request_repaint();
        }
        let word = self.word(world);
        let accepted = world.accepts(&world.walk(&word));
        let (mark, verdict, colour) = widgets::verdict_look(palette, Some(accepted));
        let mut edit = None;
        let free = widgets::row_from_right(ui, rect, "keep walk", |ui| {
            let (spelt, expect) = (world.alphabet().spell(&word), world.expect());
            for (wanted, label, listed) in
                [(false, "Expect rejected", &expect.rejects), (true, "Expect accepted", &expect.accepts)]
            {
                let is_listed = listed.contains(&spelt);
                let button = Button::selectable(is_listed, label).frame_when_inactive(true);
                if ui.add(button).on_hover_text("Keep this walk in `expect`, for `automaze test` to check").clicked() {
                    edit = Some(Edit::ExpectWord { word: spelt.clone(), accepted: wanted });
                }
            }
            if !word.is_empty()
                && ui
                    .add(widgets::pill(palette, "Reset", false))
                    .on_hover_text("Escape. Backspace takes back one step.")
                    .clicked()
            {
                self.letters.clear();
            }
            ui.available_rect_before_wrap()
        });
        widgets::row(ui, free, "walk", |ui| {
            ui.label(RichText::new(format!("{mark} {verdict}")).color(colour));
            let (earlier, last) = word.split_at(word.len().saturating_sub(SHOWN));
            let shown = format!("{}{}", if earlier.is_empty() { "" } else { "…" }, world.alphabet().show(last));
            ui.label(RichText::new(shown).font(FontId::monospace(14.0)).color(palette.prefix));
            if word.is_empty() {
                ui.add(
                    Label::new(
                        RichText::new("Walk with the arrow keys or the action letters.")
                            .size(12.0)
                            .color(palette.muted),
                    )
                    .truncate(),
                );
            }
        });
        edit
    }

    fn react(&mut self, event: &Event, world: &World) {
        let alphabet = world.alphabet();
        let action = match event {
            Event::Text(text) => [text.clone(), text.to_uppercase()].iter().find_map(|name| alphabet.symbol(name)),
            Event::Key { key: Key::Escape, pressed: true, .. } => return self.letters.clear(),
            Event::Key { key: Key::Backspace, pressed: true, .. } => return self.letters.pop().map_or((), drop),
            Event::Key { key, pressed: true, .. } => action_of(*key, world),
            _ => None,
        };
        if let Some(action) = action {
            self.letters = alphabet.spell(&[self.word(world), vec![action]].concat());
            self.unwalked = 1.0;
        }
    }
}
