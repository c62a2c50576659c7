//! One line of a journal after its header.
//!
//! A record is `PARENT ACTION OUTCOME [VIEW]`: the number of the record that it extends, the
//! action's place in the header's list, `accepted + 2 * over`, and the view in hexadecimal. The
//! reset has `-` for the first two, and a step that was cut off has `truncated` for the rest.
//! From version 2, the view's name may follow it, as a JSON string.

use std::fmt::{self, Display, Formatter};

use crate::automaton::Symbol;
use crate::environment::{Observation, View};

/// What a user writes in place of a record, so that later ones keep their numbers.
pub(super) const DROPPED: &str = "dropped";
const TRUNCATED: &str = "truncated";

/// `None` if the episode was cut off.
pub(super) type Answer = Option<Observation>;

pub(super) struct Record {
    /// The parent's number and the last action. The reset has neither.
    pub origin: Option<(usize, Symbol)>,
    pub answer: Answer,
    pub view_name: Option<String>,
}

impl Record {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let line = str::from_utf8(line).ok()?;
        let (numbers, name) = line.split_at(line.find('"').unwrap_or(line.len()));
        let view_name = if name.is_empty() { None } else { Some(serde_json::from_str(name).ok()?) };
        let mut fields = numbers.split_ascii_whitespace();
        let origin = match (fields.next()?, fields.next()?) {
            ("-", "-") => None,
            (parent, action) => Some((parent.parse().ok()?, Symbol(action.parse().ok()?))),
        };
        let answer = match fields.next()? {
            TRUNCATED if origin.is_some() => None,
            outcome => {
                let outcome = outcome.parse().ok().filter(|&outcome: &u8| outcome < 4)?;
                let view = fields.next().map(|view| u64::from_str_radix(view, 16).map(View)).transpose().ok()?;
                Some(Observation { accepted: outcome & 1 != 0, over: outcome & 2 != 0, view })
            }
        };
        let names_nothing = view_name.is_some() && answer.is_none_or(|seen| seen.view.is_none());
        (fields.next().is_none() && !names_nothing).then_some(Self { origin, answer, view_name })
    }
}

impl Display for Record {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.origin {
            Some((parent, action)) => write!(out, "{parent} {} ", action.index())?,
            None => out.write_str("- - ")?,
        }
        let Some(Observation { accepted, over, view }) = self.answer else { return out.write_str(TRUNCATED) };
        write!(out, "{}", u8::from(accepted) + 2 * u8::from(over))?;
        view.map_or(Ok(()), |View(view)| write!(out, " {view:x}"))?;
        self.view_name.as_ref().map_or(Ok(()), |name| write!(out, " {}", serde_json::json!(name)))
    }
}
