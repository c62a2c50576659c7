//! A file of what was observed, from which a run resumes.
//!
//! The journal stands between the agent and the meter. It answers from the file for as long as it
//! can, and moves the real environment only when a walk leaves what the file has. The agent is
//! deterministic, so the same command retraces its run for free and then goes on. Before a resumed
//! run gives its result, some of the records are checked against the live environment.

mod audit;
mod contents;
mod file;
mod identity;
mod record;
mod tape;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use identity::Identity;

use super::meter::BudgetSpent;
use super::{Options, Stopped};
use crate::automaton::{Acceptor, Alphabet, MachineKind, Symbol};
use crate::environment::{Environment, EnvironmentError, Observation, Truncated, View};
use crate::learn::NodeId;
use contents::{Contents, Step};
use file::{Form, JournalFile};
use record::{Answer, DROPPED, Record};
use tape::Tape;

/// Why a journal cannot be used. The file is as it was.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the journal {}: {cause}", path.display())]
pub struct JournalError {
    pub path: PathBuf,
    pub cause: String,
}

/// Why a run does not end as the agent ended it, and the cause if that is a failure.
pub(super) type Setback = (Stopped, Option<String>);

pub(super) struct Journal<'a> {
    environment: &'a mut dyn Environment,
    alphabet: &'a Alphabet,
    file: JournalFile,
    contents: Contents,
    /// For each word that came from the file, whether this run has had the same answer live.
    confirmed: Vec<bool>,
    /// How many of the cuts came from the file.
    recorded_cuts: usize,
    is_foreign: bool,
    never_resets: bool,
    /// Whether views are a machine's outputs, whose names only the file or a live step can give.
    wants_names: bool,
    /// The word that the agent has walked.
    at: NodeId,
    /// The last steps of it, which the environment has not taken.
    owed: Vec<Step>,
    /// A recorded word to walk first, where the header cannot tell one environment from another.
    probe: Option<NodeId>,
    disagreement: Option<JournalError>,
    /// Present if the environment is left to chance.
    tape: Option<Tape>,
}

impl<'a> Journal<'a> {
    pub fn open(
        path: &Path,
        identity: &Identity,
        alphabet: &'a Alphabet,
        machine: MachineKind,
        options: &Options,
        environment: &'a mut dyn Environment,
    ) -> Result<Self, JournalError> {
        // An automaton can name every view, seen or not.
        let wants_names = (machine != MachineKind::Dfa || options.noisy) && !matches!(identity, Identity::Automaton(_));
        // A scene's faults are drawn from the seed, and come between the journal and the agent.
        let tape = (options.noisy && identity.is_foreign()).then_some(Tape::Rewound);
        let form = match tape {
            Some(_) => Form::Tape,
            None if wants_names => Form::Naming,
            None => Form::Plain,
        };
        let (file, contents) = JournalFile::open(path, identity, alphabet, form)?;
        let tree = &contents.tree;
        let telling = || tree.nodes_from(1).find(|&word| tree.observation(word).accepted).or(tree.nodes_from(1).last());
        Ok(Self {
            environment,
            alphabet,
            file,
            confirmed: vec![false; tree.len()],
            recorded_cuts: contents.cuts.len(),
            is_foreign: identity.is_foreign(),
            never_resets: options.no_reset,
            wants_names,
            at: NodeId::ROOT,
            owed: Vec::new(),
            probe: (matches!(identity, Identity::Name(_)) && !options.no_reset).then(telling).flatten(),
            disagreement: None,
            tape,
            contents,
        })
    }

    /// Ends a run that the agent `stopped` with `hypothesis`. If that is to stand as a result, the
    /// records that it rests on are checked first. It fails if the environment contradicted the file
    /// before anything was added to it.
    pub fn close(
        mut self,
        hypothesis: &dyn Acceptor,
        stopped: Option<Stopped>,
        cancel: Option<&AtomicBool>,
    ) -> Result<Option<Setback>, JournalError> {
        let is_cancelled = || cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed));
        let is_result =
            !matches!(stopped, Some(Stopped::Budget | Stopped::Memory | Stopped::Interrupted | Stopped::Failed));
        let needs_audit = is_result && self.is_foreign && self.tape.is_none() && !self.confirmed.is_empty();
        let audited = if needs_audit { self.audit(hypothesis, is_cancelled) } else { Ok(()) };
        let failed = |cause: &dyn std::fmt::Display| Some((Stopped::Failed, Some(cause.to_string())));
        Ok(match (self.disagreement.take(), self.file.flush(), audited) {
            (Some(refusal), ..) if !self.file.has_grown() => return Err(refusal),
            (Some(error), ..) | (_, Err(error), _) => failed(&error),
            _ if needs_audit && is_cancelled() => Some((Stopped::Interrupted, None)),
            (.., Err(error)) if error.is::<BudgetSpent>() => Some((Stopped::Budget, None)),
            (.., Err(error)) => failed(&format_args!("{error}, while the journal's records were being checked")),
            _ => None,
        })
    }

    fn audit(&mut self, hypothesis: &dyn Acceptor, is_cancelled: impl Fn() -> bool) -> Result<(), EnvironmentError> {
        if self.never_resets {
            // The result rests on the one walk alone, and any other word would take a second reset.
            let mut owed = std::mem::take(&mut self.owed).into_iter().take_while(|_| !is_cancelled());
            return owed.try_for_each(|step| self.confirm(step));
        }
        let words = audit::words_to_walk(&self.contents.tree, hypothesis, |word| self.is_confirmed(word));
        // A step limit that has been raised would let a new run see more.
        let cuts = self.contents.cuts.keys().take(self.recorded_cuts).copied();
        let cut = cuts.filter(|&cut| self.contents.word(Some(cut)).is_none()).min();
        let walks = words.into_iter().chain([NodeId::ROOT]).map(|word| (word, None));
        for (word, cut) in walks.chain(cut.map(|cut| (cut.0, Some(cut)))) {
            if self.is_confirmed(word) && cut.is_none() {
                continue;
            }
            for step in self.steps_to(word).into_iter().chain(cut.map(Some)).take_while(|_| !is_cancelled()) {
                match self.confirm(step) {
                    Err(error) if error.is::<Truncated>() => break,
                    confirmed => confirmed?,
                }
            }
        }
        Ok(())
    }

    fn is_confirmed(&self, word: NodeId) -> bool {
        self.confirmed.get(word.index()).copied().unwrap_or(true)
    }

    /// The reset and the steps that make `word`.
    fn steps_to(&self, word: NodeId) -> Vec<Step> {
        let tree = &self.contents.tree;
        let mut steps: Vec<Step> = tree.prefixes(word).map(|word| Some(tree.parent(word))).chain([None]).collect();
        steps.reverse();
        steps
    }

    /// Brings the environment to where the agent believes it is.
    fn catch_up(&mut self) -> Result<(), EnvironmentError> {
        std::mem::take(&mut self.owed).into_iter().try_for_each(|step| self.confirm(step))
    }

    fn act(&mut self, step: Step) -> Result<Observation, EnvironmentError> {
        match step {
            Some((_, action)) => self.environment.step(action),
            None => self.environment.reset(),
        }
    }

    /// Takes a recorded step for real.
    fn confirm(&mut self, step: Step) -> Result<(), EnvironmentError> {
        let seen = self.act(step)?;
        let kept =
            |seen: Observation| Observation { view: seen.view.filter(|_| !seen.over || self.wants_names), ..seen };
        let Some(word) =
            self.contents.word(step).filter(|&word| kept(self.contents.tree.observation(word)) == kept(seen))
        else {
            let refusal = self.file.error(self.contradiction(step, seen));
            return Err(self.disagreement.insert(refusal).clone().into());
        };
        if let Some(confirmed) = self.confirmed.get_mut(word.index()) {
            *confirmed = true;
        }
        self.learn_name(seen);
        Ok(())
    }

    fn unnamed_view(&self, seen: Observation) -> Option<View> {
        seen.view.filter(|view| self.wants_names && !self.contents.view_names.contains_key(view))
    }

    /// The name of a view that the environment has just shown, if it is wanted and new.
    fn learn_name(&mut self, seen: Observation) -> Option<String> {
        let view = self.unnamed_view(seen)?;
        Some(self.contents.view_names.entry(view).or_insert(self.environment.view_name(view)).clone())
    }

    fn contradiction(&self, step: Step, seen: Observation) -> String {
        let word = step.map(|(parent, action)| [self.contents.tree.word(parent), vec![action]].concat());
        let word = self.alphabet.show(&word.unwrap_or_default());
        let (line, mended) = (self.contents.line(step).unwrap_or_default(), self.contents.record(step, Some(seen)));
        format!(
            "it has another answer to the word {word:.200} than the environment gives now.\n\
             If the environment has changed, start a new journal.\n\
             If only that record is wrong, keep the rest: change line {line} to `{mended}`, \
             or to `{DROPPED}` to forget the words that extend it too."
        )
    }

    /// Answers from the file if it can. A word that this run recorded is walked again for real, so
    /// that a new journal changes no count.
    fn answer(&mut self, step: Step) -> Result<Observation, EnvironmentError> {
        let known = self.contents.word(step);
        if let Some(word) = known.filter(|word| word.index() < self.confirmed.len()) {
            self.owed.push(step);
            self.at = word;
            let seen = self.contents.tree.observation(word);
            if self.unnamed_view(seen).is_some() {
                self.catch_up()?;
            }
            return Ok(seen);
        }
        let cut = step.filter(|_| known.is_none()).and_then(|step| self.contents.cuts.get_index_of(&step));
        if cut.is_some_and(|cut| cut < self.recorded_cuts) {
            return Err(Truncated.into());
        }
        self.catch_up()?;
        let answer: Answer = match self.act(step) {
            Err(error) if error.is::<Truncated>() && step.is_some() => None,
            seen => Some(seen?),
        };
        if let Some(word) = known {
            self.at = word;
        } else if answer.is_some() || cut.is_none() {
            let view_name = answer.and_then(|seen| self.learn_name(seen)).filter(|_| self.file.holds_names());
            self.file.append(&Record { view_name, ..self.contents.record(step, answer) })?;
            self.at = self.contents.add(step, answer).unwrap_or(self.at);
        }
        answer.ok_or_else(|| Truncated.into())
    }
}

impl Environment for Journal<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        if let Some(tape) = self.tape {
            return self.play(tape, None);
        } else if let Some(probe) = self.probe.take() {
            self.owed = self.steps_to(probe);
            self.catch_up().or_else(|error| if error.is::<Truncated>() { Ok(()) } else { Err(error) })?;
        }
        self.owed.clear();
        self.answer(None)
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        match self.tape {
            Some(tape) => self.play(tape, Some(action)),
            None => self.answer(Some((self.at, action))),
        }
    }

    fn view_name(&self, view: View) -> String {
        self.contents.view_names.get(&view).cloned().unwrap_or_else(|| self.environment.view_name(view))
    }
}
