//! Text in pieces of several colours.

use super::Spelling;
use crate::automaton::Symbol;
use crate::diagram::{on_one_line, shorten};

/// What a piece of a sentence is, and so its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Prefix,
    Suffix,
    Accepted,
    Rejected,
    Suspect,
    /// A cause that has been confirmed.
    Found,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(pub Vec<(Tone, String)>);

impl Sentence {
    pub fn new(text: impl Into<String>) -> Self {
        Self::default().say(text)
    }

    /// A sentence that opens with a heading.
    pub fn headed(heading: impl Into<String>) -> Self {
        Self::default().add(Tone::Strong, heading).say(" ")
    }

    pub fn add(mut self, tone: Tone, text: impl Into<String>) -> Self {
        self.0.push((tone, text.into()));
        self
    }

    pub fn say(self, text: impl Into<String>) -> Self {
        self.add(Tone::Plain, text)
    }

    /// Only a prefix is walked from the start, so only that can be told as a route.
    pub fn word(self, tone: Tone, word: &[Symbol], spelling: &Spelling) -> Self {
        self.add(tone, if tone == Tone::Prefix { spelling.route(word) } else { spelling.brief(word) })
    }

    pub fn output(self, output: &str) -> Self {
        self.add(Tone::Accepted, brief_output(output))
    }

    pub fn verdict(self, accepted: bool) -> Self {
        if accepted { self.add(Tone::Accepted, "accepted") } else { self.add(Tone::Rejected, "rejected") }
    }
}

impl std::fmt::Display for Sentence {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|(_, text)| out.write_str(text))
    }
}

/// A machine's output, as one line that a caption or a chip has room for.
pub fn brief_output(output: &str) -> String {
    const LONGEST: usize = 45;
    if output.is_empty() { "(nothing)".to_owned() } else { on_one_line(&shorten(output, LONGEST)) }
}
