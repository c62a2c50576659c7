//! Keeps the caret in its place when the text changes by other means than typing.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy_egui::egui::text::{CCursor, CCursorRange};

/// A version of the text, by its hash, and the selection in it.
#[derive(Clone, Copy)]
struct Stop {
    text: u64,
    selection: CCursorRange,
}

#[derive(Default)]
pub struct Caret {
    /// The text that the caret is a place in.
    text: String,
    /// Before and after each keystroke. Comparing two texts cannot tell on which of two lines a line break was typed.
    keystrokes: Vec<[Stop; 2]>,
}

impl Caret {
    pub fn note_typing(&mut self, typed: &str, before: Option<CCursorRange>, after: Option<CCursorRange>) {
        let stop = |text, selection| Stop { text: hash(text), selection };
        let keystroke = before.zip(after).map(|(before, after)| [stop(&self.text, before), stop(typed, after)]);
        self.keystrokes.extend(keystroke);
        typed.clone_into(&mut self.text);
    }

    /// Where the selection belongs, if the text has changed. Undo leads to where the typing began, and
    /// redo to where it ended. Through any other change it stays with the text around it.
    pub fn follow(&mut self, text: &str, selection: Option<CCursorRange>) -> Option<CCursorRange> {
        if text == self.text {
            return None;
        }
        let old = std::mem::replace(&mut self.text, text.to_owned());
        let (from, to) = (hash(&old), hash(text));
        let undone = self.typing_between(to, from).map(|(end, [began, _])| (end, began));
        let redone = self.typing_between(from, to).map(|(end, [_, ended])| (end, ended));
        let latest = undone.into_iter().chain(redone).max_by_key(|&(end, _)| end);
        latest.map(|(_, stop)| stop.selection).or_else(|| {
            let carry = |cursor: CCursor| CCursor::new(carried(cursor.index.0, &old, text));
            selection.map(|selection| CCursorRange::two(carry(selection.secondary), carry(selection.primary)))
        })
    }

    /// The last typing that led from one text to the other: the index of its last keystroke, and its two ends.
    fn typing_between(&self, from: u64, to: u64) -> Option<(usize, [Stop; 2])> {
        let last = self.keystrokes.iter().rposition(|[_, after]| after.text == to)?;
        let [began, _] = self.keystrokes[..=last].iter().rfind(|[before, _]| before.text == from)?;
        Some((last, [*began, self.keystrokes[last][1]]))
    }
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

/// The place in `new` of a character of `old`. Within the part that changed, it keeps its line and column.
fn carried(index: usize, old: &str, new: &str) -> usize {
    let (old, new): (Vec<char>, Vec<char>) = (old.chars().collect(), new.chars().collect());
    let index = index.min(old.len());
    let (before, after) = old.split_at(index);
    if new.starts_with(before) {
        return index;
    } else if new.ends_with(after) {
        return new.len() - after.len();
    }
    let is_break = |letter: &char| *letter == '\n';
    let line = before.iter().filter(|letter| is_break(letter)).count();
    let column = before.iter().rev().take_while(|letter| !is_break(letter)).count();
    let mut lengths = new.split(is_break).map(<[char]>::len);
    let start: usize = lengths.by_ref().take(line).map(|length| length + 1).sum();
    lengths.next().map_or(new.len(), |length| start + column.min(length))
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Context, Event, Id, Key, Modifiers, RawInput};

    use super::super::text::TextView;
    use crate::diagram::Palette;

    /// The text panel, with the keyboard and with the caret at the end of its text.
    struct Panel(Context, TextView, String);

    impl Panel {
        fn of(text: &str) -> Self {
            let mut panel = Self(Context::default(), TextView::default(), text.to_owned());
            panel.0.memory_mut(|memory| memory.request_focus(Id::new("scene text")));
            (0..2).for_each(|_| panel.frame(None));
            panel
        }

        fn frame(&mut self, event: Option<Event>) {
            let Self(context, view, text) = self;
            let mut output = context.run_ui(RawInput { events: Vec::from_iter(event), ..RawInput::default() }, |ui| {
                if let Some((typed, _)) = view.show(ui, ui.max_rect(), &Palette::LIGHT, text, &[]) {
                    *text = typed;
                }
            });
            output.textures_delta.clear();
        }

        fn press(&mut self, keys: &[Key]) {
            for &key in keys {
                let modifiers = Modifiers::NONE;
                self.frame(Some(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }));
            }
        }

        fn write(&mut self, text: &str) -> String {
            text.chars().for_each(|letter| self.frame(Some(Event::Text(letter.into()))));
            self.2.clone()
        }

        /// As undo, redo, a stroke and a reload do.
        fn change_to(&mut self, text: &str) {
            text.clone_into(&mut self.2);
            self.frame(None);
        }
    }

    #[test]
    fn undo_leads_to_where_the_typing_began_and_redo_to_where_it_ended() {
        let start = "é1\né2\né3";
        for (steps, expected) in [
            (&[1][..], "é1\n// a\né2\né3|"),
            (&[1, 0], "é1|\né2\né3"),
            (&[1, 0, 1], "é1\n// a|\né2\né3"),
            (&[0, 2], "é1\n// a\né2\né3bc|"),
        ] {
            let mut panel = Panel::of(start);
            panel.press(&[Key::ArrowUp, Key::ArrowUp, Key::Enter]);
            let first = panel.write("// a");
            panel.press(&[Key::ArrowDown, Key::ArrowDown]);
            let versions = [start.to_owned(), first, panel.write("bc")];
            steps.iter().for_each(|&version| panel.change_to(&versions[version]));
            assert_eq!(panel.write("|"), expected);
        }
    }

    #[test]
    fn other_changes_leave_the_caret_with_its_text() {
        for (changed, expected) in [
            ("ab\ncd\nef\ngh", "ab\ncd|\nef\ngh"),
            ("é\nab\ncd\nef", "é\nab\ncd|\nef"),
            ("ab#\ncd#\nef#", "ab#\ncd|#\nef#"),
            ("x", "x|"),
        ] {
            let mut panel = Panel::of("ab\ncd\nef");
            panel.press(&[Key::ArrowUp]);
            panel.change_to(changed);
            assert_eq!(panel.write("|"), expected);
        }
    }
}
