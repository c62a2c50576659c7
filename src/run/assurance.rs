//! One sentence on what an unaided run has ruled out, worked out from what it observed.

use indicatif::HumanCount;

use super::Stopped;
use super::session::Proof;
use crate::agent::{Evidence, Minimal};
use crate::automaton::MachineKind;
use crate::learn::{Hypothesis, ObservationTree};

pub(super) struct Grounds<'a> {
    pub hypothesis: &'a Hypothesis,
    pub kind: MachineKind,
    pub tree: &'a ObservationTree,
    pub stopped: Stopped,
    pub proof: Option<Proof>,
    /// Actions taken since the hypothesis last changed, or fewer.
    pub quiet_actions: u64,
    pub has_cuts: bool,
    pub never_resets: bool,
}

fn count(number: usize) -> HumanCount {
    HumanCount(number as u64)
}

impl Grounds<'_> {
    pub fn assurance(&self) -> String {
        if self.stopped == Stopped::Failed {
            return "Nothing is ruled out, since the environment failed.".to_owned();
        }
        if self.tree.is_empty() {
            return "Nothing is ruled out, since nothing was observed.".to_owned();
        }
        if self.never_resets {
            let (quiet, all) = (HumanCount(self.quiet_actions), count(self.tree.len() - 1));
            return format!("The result foresaw the last {quiet} of the {all} steps of the one walk.");
        }
        let Some(result) = Minimal::of(self.hypothesis, self.kind) else {
            return "Nothing is ruled out, since the machine is past the limit on transitions.".to_owned();
        };
        let mut clauses = vec![self.about(&Evidence::of(&result, self.tree))];
        // A journal's records stand only once they have been checked, which a stop may have prevented.
        let is_finished = matches!(self.stopped, Stopped::Satisfied | Stopped::NothingAccepted);
        match self.proof {
            Some(Proof::Passed { extra_states }) if is_finished => clauses.insert(
                0,
                format!(
                    "passed the complete test, so it is exact unless the target's minimal {} has more than {} + {} states",
                    self.kind.noun(),
                    count(result.graph().len()),
                    HumanCount(extra_states.into()),
                ),
            ),
            None if self.quiet_actions > 1 => {
                clauses.push(format!("has not changed in the last {} actions", HumanCount(self.quiet_actions)));
            }
            _ => {}
        }
        let caveat = match self.proof {
            Some(Proof::Refused(why)) => format!("; it is not proved, since {why}"),
            Some(Proof::CutOff) => "; it is not proved, since words of the complete test were cut off".to_owned(),
            Some(Proof::Unmended) => "; it failed the complete test, and the learner could not mend it".to_owned(),
            _ if self.has_cuts => "; the environment cut episodes off, and nothing is known past a cut".to_owned(),
            _ => String::new(),
        };
        format!("The result {}{caveat}.", clauses.join(", and "))
    }

    fn about(&self, evidence: &Evidence) -> String {
        let (words, longest) = (count(self.tree.len()), count(evidence.longest));
        let known = match (evidence.wrong, evidence.known_length) {
            (Some((0, _)), _) => return "disagrees with what a reset showed".to_owned(),
            (Some((wrong, _)), known) => {
                let (known, wrong) = (count(known.unwrap_or(wrong).min(wrong - 1)), count(wrong));
                return format!(
                    "agrees with the environment on every word up to length {known}, but not with what a word of length {wrong} showed"
                );
            }
            (None, None) => {
                return format!(
                    "agrees with the environment on every word, since no episode goes past length {longest}"
                );
            }
            (None, Some(known)) => count(known),
        };
        let mut parts = vec![format!("every word up to length {known}")];
        if let Some(views) = evidence.explored_views.filter(|&views| views > 1) {
            parts.push(format!("every action from each of {} views", count(views)));
        }
        if let Some(least) = evidence.least_taken.filter(|&least| least > 0) {
            let which = if evidence.has_endings { "each transition within an episode" } else { "each transition" };
            parts.push(format!("{} or more that end with {which}", HumanCount(least.into())));
        }
        format!(
            "agrees with every word observed ({words}, the longest of length {longest}, among them {})",
            parts.join(", ")
        )
    }
}
