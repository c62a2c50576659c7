//! What to try next, after a run that did not end as its user would have hoped.

use crate::cli::outcomes::{accepts_nothing, is_meant_unsolvable};
use crate::learn::LearnerKind;
use crate::run::target::Target;
use crate::run::{Outcome, Report, Stopped, Verdict};

/// Why an unaided agent may have seen no accepted word.
fn likely_causes(target: &Target, report: &Report) -> String {
    let is_program = target.is_program();
    let causes = [
        (
            is_program && target.has_shown_outputs(),
            "This program gives outputs. To learn them, add --machine mealy or --machine moore.",
        ),
        (
            is_program,
            "It may never answer `\"accepted\": true`. Check what it counts as success, and that a step limit leaves time for that.",
        ),
        (report.blind, "Blind, a rarely reached goal is hard to find. Try without --blind."),
        (
            true,
            "Accepted words may be too rare to find. Give one with --hint, or search longer with --effort and --max-actions.",
        ),
        (target.world().is_some(), "The scene may have no solution, which `automaze check` tells."),
    ];
    let lines = causes.into_iter().filter(|&(applies, _)| applies).map(|(_, cause)| cause);
    ["The likely causes:"].into_iter().chain(lines).collect::<Vec<_>>().join("\n- ")
}

pub fn advice(target: &Target, outcome: &Outcome) -> Option<String> {
    let report = &outcome.report;
    let has_searched = matches!(report.stopped, Stopped::NothingAccepted | Stopped::Budget | Stopped::Memory);
    let is_open = report.verdict != Verdict::Exact && report.assurance.is_some() && has_searched;
    if outcome.frequencies.is_some() {
        Some("--out FILE.dot writes the map as a Markov decision process, which AALpy loads as `mdp`.".to_owned())
    } else if accepts_nothing(outcome) && !outcome.is_inconsistent && (is_open || target.has_shown_outputs()) {
        Some(likely_causes(target, report))
    } else if report.stopped == Stopped::Unproved {
        let assurance = report.assurance.as_deref().unwrap_or_default();
        let why = assurance.rsplit_once("; ").map_or(assurance, |(_, why)| why);
        Some(format!("--extra-states: {why} A smaller K makes a smaller test, of shorter words."))
    } else {
        tip(target, outcome).map(str::to_owned)
    }
}

fn tip(target: &Target, outcome: &Outcome) -> Option<&'static str> {
    let report = &outcome.report;
    if accepts_nothing(outcome) && report.verdict == Verdict::Exact {
        let is_news = target.world().is_some() && !is_meant_unsolvable(target);
        return is_news
            .then_some("`automaze check` may say why. A scene that is meant so has `expect: (solvable: false)`.");
    }
    let ran_out = matches!(report.stopped, Stopped::Budget | Stopped::Memory) && report.verdict != Verdict::Exact;
    ran_out.then_some(match report.learner {
        LearnerKind::Iid | LearnerKind::Id => {
            "This learner asks for a whole table. Try --learner lazy-iid, which asks far less."
        }
        LearnerKind::LStar | LearnerKind::KearnsVazirani => "This learner is a baseline. Try --learner lazy-iid.",
        LearnerKind::Rpni | LearnerKind::BlueFringe => {
            "This learner only observes. Try --learner lazy-iid, which asks."
        }
        LearnerKind::LazyIid if report.blind => "Blind, a rarely reached goal is hard to find. Try without --blind.",
        LearnerKind::LazyIid if report.stopped == Stopped::Budget => "A larger --max-actions lets it go on.",
        LearnerKind::LazyIid => "The target is too large to learn, or its accepted words too rare to find.",
    })
}
