//! What the window says of a run that has ended.

use super::{Ending, Moment, Sentence, Spelling, Tone};
use crate::files::counted;
use crate::run::{Rates, Report, Stopped, Verdict};

impl Moment<'_> {
    /// Whether the run has ended with no accepted word, in its examples or in its automaton.
    pub fn accepts_nothing(&self) -> bool {
        self.tally.has_ended
            && !self.job.has_outputs()
            && self.log.solution.is_none()
            && self.log.examples.iter().all(|&(_, accepted)| !accepted)
    }

    /// What an unaided run has ruled out, at its end.
    pub fn assurance(&self) -> Option<Sentence> {
        Some(Sentence::headed("Assurance.").say(self.ending()?.report.as_ref()?.assurance.as_ref()?))
    }

    pub(super) fn about_ending(&self, ending: &Ending, spelling: &Spelling) -> Sentence {
        if let Some(failure) = &ending.failure {
            return Sentence::default().add(Tone::Rejected, "The run failed: ").say(failure);
        }
        let sentence = match &ending.report {
            Some(report) => self.about_report(report, spelling),
            None if self.accepts_nothing() => nothing_accepted("The sample has no word that is labelled as accepted."),
            None => {
                let size = counted(self.hypothesis().dfa.len() as u64, "state");
                Sentence::headed("Finished.")
                    .say(format!("With {size}, the automaton agrees with every labelled word."))
            }
        };
        if ending.is_abridged { sentence.say(" The log was full, so the last part was skipped.") } else { sentence }
    }

    fn about_report(&self, report: &Report, spelling: &Spelling) -> Sentence {
        let (actions, why) = (counted(report.actions.total(), "action"), report.stopped.explanation());
        let size = format!("{} after {actions}", counted(report.states as u64, "state"));
        if report.stopped == Stopped::NoDominantOutcome {
            return Sentence::default().add(Tone::Rejected, "No outcome dominates. ").say(format!(
                "Too much is left to chance for an automaton. The result is a map with frequencies, of {size}, \
                 which `automaze run --out` writes."
            ));
        }
        let (noun, is_cut_off) = (self.job.noun(), report.passed_no_return == Some(true));
        let sentence = match report.verdict {
            _ if is_cut_off && self.accepts_nothing() => nothing_accepted(format!(
                "The agent passed a point of no return, and after {actions} it knows no way to be accepted from there."
            )),
            Verdict::Exact if is_cut_off => {
                Sentence::default().add(Tone::Accepted, "Learned exactly, from here on. ").say(format!(
                    "The agent passed a point of no return. With {size}, the {noun} has the part that it ended in."
                ))
            }
            Verdict::Exact if self.job.options.no_reset && !self.accepts_nothing() => Sentence::default()
                .add(Tone::Accepted, "Learned exactly, in one walk. ")
                .say(format!("With {size}, the {noun} agrees with the world.")),
            Verdict::Exact if self.accepts_nothing() => {
                nothing_accepted("This world has no solution: it rejects every word.")
            }
            Verdict::Exact => Sentence::default()
                .add(Tone::Accepted, "Learned exactly. ")
                .say(format!("With {size}, the {noun} agrees with the world on every word.")),
            _ if report.stopped == Stopped::OutOfExamples && report.examples == 0 => {
                return Sentence::headed("Waiting.")
                    .say("The learner has no examples yet. Give it one in the Teach tab.");
            }
            _ if self.accepts_nothing() => {
                nothing_accepted(format!("The agent found no solution in {actions}, and stopped because {why}."))
            }
            Verdict::Unverified => {
                Sentence::headed("Finished, unverified.").say(format!("It has {size}, and stopped because {why}."))
            }
            Verdict::Differs => {
                Sentence::headed("Not exact yet.").say(format!("It has {size}, and stopped because {why}."))
            }
        };
        let sentence = report.rates.and_then(measured).into_iter().fold(sentence, Sentence::say);
        match report.counterexample.as_ref().and_then(|word| self.job.target.alphabet().parse(word).ok()) {
            Some(word) if self.job.options.no_reset => {
                sentence.say(" From here, it is wrong about ").word(Tone::Suffix, &word, spelling).say(".")
            }
            // A class that gives the examples should find the next one for itself.
            Some(word) if self.job.options.handed.is_empty() => {
                sentence.say(" It is wrong about ").word(Tone::Prefix, &word, spelling).say(".")
            }
            _ => sentence,
        }
    }
}

/// `None` if nothing has gone wrong.
fn measured(Rates { slip, wrong_view, wrong_verdict }: Rates) -> Option<String> {
    let rates = [(slip, "slips"), (wrong_view, "wrong views"), (wrong_verdict, "wrong accept bits")];
    let found = rates.into_iter().filter(|&(rate, _)| rate > 0.0);
    let parts: Vec<String> = found.map(|(rate, what)| format!("{:.1}% {what}", 100.0 * rate)).collect();
    (!parts.is_empty()).then(|| format!(" It measured {}.", parts.join(" and ")))
}

fn nothing_accepted(why: impl Into<String>) -> Sentence {
    Sentence::default().add(Tone::Rejected, "Nothing is accepted. ").say(why)
}
