//! A file of what was observed, from which a run resumes.
//!
//! The journal stands between the agent and the meter. It answers from the file for as long as it
//! can, and moves the real environment only when a walk leaves what the file has. The agent is
//! deterministic, so the same command retraces its run for free and then goes on.

mod file;
mod identity;

use std::path::{Path, PathBuf};

pub(super) use identity::Identity;

use crate::automaton::{Alphabet, Symbol};
use crate::environment::{Environment, EnvironmentError, Observation};
use crate::learn::{NodeId, ObservationTree};
use file::JournalFile;

/// Why a journal cannot be used. The file is as it was.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the journal {}: {cause}", path.display())]
pub struct JournalError {
    pub path: PathBuf,
    pub cause: String,
}

pub(super) struct Journal<'a> {
    environment: &'a mut dyn Environment,
    alphabet: &'a Alphabet,
    file: JournalFile,
    tree: ObservationTree,
    /// How many of the tree's words came from the file.
    recorded: usize,
    /// The word that the agent has walked.
    at: NodeId,
    /// The last steps of it, which the environment has not taken.
    owed: Vec<(Symbol, NodeId)>,
    owes_reset: bool,
    /// A recorded word to walk first, where the header cannot tell one environment from another.
    probe: Option<NodeId>,
    disagreement: Option<JournalError>,
}

impl<'a> Journal<'a> {
    pub fn open(
        path: &Path,
        identity: &Identity,
        alphabet: &'a Alphabet,
        environment: &'a mut dyn Environment,
    ) -> Result<Self, JournalError> {
        let (file, tree) = JournalFile::open(path, identity, alphabet)?;
        let telling = || tree.extensions().find(|&word| tree.observation(word).accepted).or(tree.extensions().last());
        let probe = matches!(identity, Identity::Name(_)).then(telling).flatten();
        Ok(Self {
            environment,
            alphabet,
            file,
            recorded: tree.len(),
            tree,
            at: NodeId::ROOT,
            owed: Vec::new(),
            owes_reset: false,
            probe,
            disagreement: None,
        })
    }

    /// Fails if the environment contradicted the file before anything was added to it. Otherwise
    /// gives what went wrong in writing the last records, if anything did.
    pub fn close(mut self) -> Result<Option<String>, JournalError> {
        match self.disagreement {
            Some(refusal) if !self.file.has_grown() => Err(refusal),
            _ => Ok(self.file.flush().err().map(|error| error.to_string())),
        }
    }

    /// Brings the environment to where the agent believes it is.
    fn catch_up(&mut self) -> Result<(), EnvironmentError> {
        if std::mem::take(&mut self.owes_reset) {
            let seen = self.environment.reset()?;
            self.confirm(NodeId::ROOT, seen)?;
        }
        for (action, word) in std::mem::take(&mut self.owed) {
            let seen = self.environment.step(action)?;
            self.confirm(word, seen)?;
        }
        Ok(())
    }

    fn confirm(&mut self, word: NodeId, seen: Observation) -> Result<(), JournalError> {
        // The tree keeps no view of an ended episode.
        if self.tree.observation(word) == (Observation { view: seen.view.filter(|_| !seen.over), ..seen }) {
            return Ok(());
        }
        let word = self.alphabet.show(&self.tree.word(word));
        let cause = format!(
            "it has another answer to the word {word:.200}, so it is from another environment or this one is not deterministic"
        );
        Err(self.disagreement.insert(self.file.error(cause)).clone())
    }

    fn record(&mut self, action: Symbol, seen: Observation) -> Result<Observation, EnvironmentError> {
        self.file.append((!self.tree.is_empty()).then_some((self.at, action)), seen)?;
        self.at = self.tree.add(self.at, action, seen);
        Ok(seen)
    }
}

// A word that this run recorded is walked again for real, so that a new journal changes no count.
impl Environment for Journal<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        if let Some(probe) = self.probe.take() {
            self.owed = self.tree.prefixes(probe).map(|word| (self.tree.parent(word).1, word)).collect();
            self.owed.reverse();
            self.owes_reset = true;
            self.catch_up()?;
        }
        self.owed.clear();
        (self.at, self.owes_reset) = (NodeId::ROOT, self.recorded > 0);
        if self.owes_reset {
            return Ok(self.tree.observation(NodeId::ROOT));
        }
        let seen = self.environment.reset()?;
        if self.tree.is_empty() { self.record(Symbol::default(), seen) } else { Ok(seen) }
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        let known = self.tree.child(self.at, action);
        if let Some(word) = known.filter(|word| word.index() < self.recorded) {
            self.owed.push((action, word));
            self.at = word;
            return Ok(self.tree.observation(word));
        }
        self.catch_up()?;
        let seen = self.environment.step(action)?;
        let Some(word) = known else { return self.record(action, seen) };
        self.at = word;
        Ok(seen)
    }
}
