//! What is said of one file.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    Equal,
    Differs,
    #[default]
    Error,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Equal => "equal",
            Self::Differs => "differs",
            Self::Error => "error",
        }
    }
}

/// One file's row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    pub file: PathBuf,
    pub verdict: Verdict,
    /// Of the answer's minimal automaton.
    pub states: Option<usize>,
    /// A shortest one, with `λ` for the empty word.
    pub counterexample: Option<String>,
    pub effort: Option<Effort>,
    /// The cause of an error, what the target does on the counterexample, or how a doubtful text was read.
    pub note: String,
}

/// What handed-in work says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effort {
    pub student: String,
    pub actions: u64,
    pub checks: u32,
}

impl Grade {
    pub(super) fn of(states: usize, difference: Option<(String, String)>) -> Self {
        let verdict = if difference.is_some() { Verdict::Differs } else { Verdict::Equal };
        let (counterexample, note) = difference.unzip();
        Self { verdict, states: Some(states), counterexample, note: note.unwrap_or_default(), ..Self::default() }
    }

    pub(super) fn noting(mut self, remark: Option<&str>) -> Self {
        self.note.extend(remark.map(|remark| format!("{}{remark}", if self.note.is_empty() { "" } else { "; " })));
        self
    }
}
