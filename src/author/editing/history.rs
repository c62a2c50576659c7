//! Undo and redo. Each step holds only the part of the text that changed.

/// Changes in a row that belong to one gesture, such as a drag or a burst of typing, are undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// The way back to another text: replace all but the first `head` and the last `tail` bytes.
#[derive(Debug)]
struct Step {
    head: usize,
    tail: usize,
    middle: String,
}

impl Step {
    fn between(from: &str, to: &str) -> Self {
        let head = to.floor_char_boundary(from.bytes().zip(to.bytes()).take_while(|(one, other)| one == other).count());
        let ends = from[head..].bytes().rev().zip(to[head..].bytes().rev());
        let end = to.ceil_char_boundary(to.len() - ends.take_while(|(one, other)| one == other).count());
        Self { head, tail: to.len() - end, middle: to[head..end].to_owned() }
    }

    /// Takes the step, and returns the one that takes it back.
    fn take(self, text: &mut String) -> Self {
        let span = self.head..text.len() - self.tail;
        let middle = text[span.clone()].to_owned();
        text.replace_range(span, &self.middle);
        Self { middle, ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    past: Vec<Step>,
    future: Vec<Step>,
    gesture: Option<Gesture>,
}

impl History {
    /// Replaces `text` with `new`.
    pub(super) fn change(&mut self, text: &mut String, new: String, gesture: Option<Gesture>) {
        let continues = gesture.is_some() && gesture == self.gesture;
        if let Some(step) = self.past.pop_if(|_| continues) {
            step.take(text);
        }
        self.past.push(Step::between(&new, text));
        self.future.clear();
        (*text, self.gesture) = (new, gesture);
    }

    pub(super) fn undo(&mut self, text: &mut String) {
        self.future.extend(self.past.pop().map(|step| step.take(text)));
        self.gesture = None;
    }

    pub(super) fn redo(&mut self, text: &mut String) {
        self.past.extend(self.future.pop().map(|step| step.take(text)));
        self.gesture = None;
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}
