//! The figures that `bench` prints and writes.

use indicatif::HumanCount;

use super::Run;
use crate::cli::{Failure, spreadsheet};
use crate::diagram::Cost;
use crate::files::columns;
use crate::run::{Report, Verdict};

/// The runs of one learner on one target. Never empty.
pub(super) struct Summary<'a>(pub &'a [Run]);

impl Summary<'_> {
    /// The least, the median and the most.
    fn spread(&self, of: impl Fn(&Report) -> u64) -> [u64; 3] {
        let mut values: Vec<u64> = self.0.iter().map(|run| of(&run.report)).collect();
        values.sort_unstable();
        let last = values.len() - 1;
        [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
    }

    fn exact(&self) -> usize {
        self.0.iter().filter(|run| run.report.verdict == Verdict::Exact).count()
    }

    pub(super) fn cost(&self) -> Cost {
        let [least, median, most] = self.spread(|report| report.actions.total());
        let (target, learner) = (self.0[0].report.target.clone(), self.0[0].report.learner.to_string());
        Cost { target, learner, median, least, most, exact: self.exact() == self.0.len() }
    }
}

pub(super) fn table(summaries: &[Summary]) -> String {
    let titles = [
        "target",
        "learner",
        "exact",
        "states",
        "actions",
        "least",
        "most",
        "exploring",
        "querying",
        "queries",
        "seconds",
    ];
    let mut lines = vec![titles.map(String::from).to_vec()];
    for summary in summaries {
        let Cost { target, learner, median, least, most, .. } = summary.cost();
        let middle = |of: fn(&Report) -> u64| summary.spread(of)[1];
        let counts = [
            middle(|report| report.states as u64),
            median,
            least,
            most,
            middle(|report| report.costs.exploring.total()),
            middle(|report| report.costs.querying.total()),
            middle(|report| report.queries),
        ];
        let mut line = vec![target, learner, format!("{}/{}", summary.exact(), summary.0.len())];
        line.extend(counts.map(|count| HumanCount(count).to_string()));
        line.push(format!("{:.3}", middle(|report| (report.seconds * 1e6) as u64) as f64 / 1e6));
        lines.push(line);
    }
    format!(
        "{}\n\nMedians over the seeds. Actions are steps plus resets, with their least and most.",
        columns(&lines, 2)
    )
}

/// A row for each run.
pub(super) fn csv(runs: &[Run]) -> Result<Vec<u8>, Failure> {
    type Cell = fn(&Report) -> String;
    const COLUMNS: [(&str, Cell); 18] = [
        ("target", |report| spreadsheet::text(&report.target)),
        ("learner", |report| report.learner.to_string()),
        ("seed", |report| report.seed.to_string()),
        ("machine", |report| report.machine.to_string()),
        ("blind", |report| report.blind.to_string()),
        ("examples_from", |report| report.examples_from.clone()),
        ("verdict", |report| report.verdict.to_string()),
        ("stopped", |report| serde_json::json!(report.stopped).as_str().unwrap_or_default().to_owned()),
        ("states", |report| report.states.to_string()),
        ("examples", |report| report.examples.to_string()),
        ("queries", |report| report.queries.to_string()),
        ("actions", |report| report.actions.total().to_string()),
        ("steps", |report| report.actions.steps.to_string()),
        ("resets", |report| report.actions.resets.to_string()),
        ("exploring", |report| report.costs.exploring.total().to_string()),
        ("querying", |report| report.costs.querying.total().to_string()),
        ("seconds", |report| format!("{:.6}", report.seconds)),
        ("assurance", |report| report.assurance.clone().unwrap_or_default()),
    ];
    spreadsheet::csv(&COLUMNS.map(|(name, _)| name), runs.iter().map(|run| COLUMNS.map(|(_, cell)| cell(&run.report))))
}
