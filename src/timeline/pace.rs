//! How long things take on screen. The story's pace dwells on the first of each kind of event and
//! hurries through the repeats, so its clock depends on the counts alone.

use super::Tally;

/// How the time for one kind of event falls as it repeats.
#[derive(Clone, Copy)]
struct Tempo {
    /// For each of the first few.
    seconds: f64,
    few: f64,
    /// After those, the time falls with this power of the count. It is never 1.
    haste: f64,
}

impl Tempo {
    /// The time for `count` events.
    fn total(self, count: f64) -> f64 {
        if count <= self.few {
            return self.seconds * count;
        }
        let power = 1.0 - self.haste;
        self.seconds * self.few * (1.0 + ((count / self.few).powf(power) - 1.0) / power)
    }
}

const EXPLORING: Tempo = Tempo { seconds: 0.2, few: 8.0, haste: 0.8 };
const QUERYING: Tempo = Tempo { seconds: 0.2, few: 6.0, haste: 1.15 };
const EXAMPLE: Tempo = Tempo { seconds: 0.4, few: 1.0, haste: 1.6 };
const CELL: Tempo = Tempo { seconds: 0.2, few: 1.0, haste: 1.6 };
const SURPRISE: Tempo = Tempo { seconds: 3.6, few: 1.0, haste: 1.25 };
const SPLIT: Tempo = Tempo { seconds: 4.5, few: 1.5, haste: 2.6 };
const SPLIT_FROM_DEAD: Tempo = Tempo { seconds: 3.6, few: 1.0, haste: 1.9 };
const VIEW: Tempo = Tempo { seconds: 2.4, few: 1.0, haste: 1.7 };
const MERGE: Tempo = Tempo { seconds: 1.8, few: 10.0, haste: 1.4 };
const SUSPICION: Tempo = Tempo { seconds: 2.8, few: 3.0, haste: 1.5 };
const CLEARING: Tempo = Tempo { seconds: 2.2, few: 2.0, haste: 2.0 };
const TRIAL: Tempo = Tempo { seconds: 0.1, few: 30.0, haste: 1.8 };
const CAUSE: Tempo = Tempo { seconds: 4.5, few: 3.0, haste: 1.6 };
const RULE: Tempo = Tempo { seconds: 4.5, few: 5.0, haste: 1.5 };
const MAPPING: Tempo = Tempo { seconds: 0.1, few: 8.0, haste: 1.5 };
const HYPOTHESIS: Tempo = Tempo { seconds: 2.2, few: 1.0, haste: 1.15 };
const TEST: Tempo = Tempo { seconds: 4.0, few: 2.0, haste: 1.5 };
const HOMING: Tempo = Tempo { seconds: 0.45, few: 60.0, haste: 2.5 };
const ENDING_SECONDS: f64 = 2.5;
/// There is more to read at the end of a run that has found a rule.
const RULE_ENDING_SECONDS: f64 = 9.0;

/// How many of the first steps of the homing walk of this number, from 1, the story dwells on. The first shows what
/// homing is, and those much later have the most places to rule out.
pub(super) fn steps_to_dwell_on(homing: u64) -> u32 {
    const STEPS: u32 = 10;
    match homing {
        1 => STEPS / 2,
        ..=256 if homing.is_multiple_of(32) => STEPS,
        512.. if homing.is_power_of_two() => STEPS,
        _ => 0,
    }
}

/// The time at which the story reaches `tally`.
pub(super) fn story_seconds(tally: &Tally) -> f64 {
    EXPLORING.total(tally.costs.exploring.total() as f64)
        + QUERYING.total(tally.costs.querying.total() as f64)
        + EXAMPLE.total(tally.examples as f64)
        + CELL.total(tally.cells as f64)
        + SURPRISE.total(tally.surprises as f64)
        + SPLIT.total((tally.splits - tally.splits_from_dead) as f64)
        + SPLIT_FROM_DEAD.total(tally.splits_from_dead as f64)
        + VIEW.total(tally.views as f64)
        + MERGE.total(tally.merge_events as f64)
        + SUSPICION.total(tally.hunts as f64)
        + CLEARING.total((tally.clues - tally.hunts - tally.causes) as f64)
        + TRIAL.total(tally.trial_actions as f64)
        + CAUSE.total(tally.causes as f64)
        + RULE.total(tally.rule_changes as f64)
        + MAPPING.total(tally.mappings as f64)
        + HYPOTHESIS.total((tally.hypotheses - tally.mappings - tally.rule_changes) as f64)
        + TEST.total(tally.tests as f64)
        + HOMING.total(tally.dwelt_steps as f64)
        + match tally.has_ended {
            true if tally.rule_changes > 0 => RULE_ENDING_SECONDS,
            true => ENDING_SECONDS,
            false => 0.0,
        }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// So many actions a second. A finding takes as long as three.
    Steady(u32),
    /// A multiple of the story's pace.
    Story(f64),
    /// As fast as the learner goes.
    FlatOut,
}

impl Default for Speed {
    fn default() -> Self {
        Self::Story(1.0)
    }
}

impl Speed {
    /// From slowest to fastest, on the usual run.
    pub const LADDER: [Self; 10] = [
        Self::Steady(1),
        Self::Steady(5),
        Self::Story(0.25),
        Self::Story(0.5),
        Self::Story(1.0),
        Self::Story(2.0),
        Self::Story(4.0),
        Self::Steady(1_000),
        Self::Steady(50_000),
        Self::FlatOut,
    ];

    /// The speed `rungs` up the ladder, or down it. One that is not on the ladder stays as it is.
    pub fn shifted(self, rungs: isize) -> Self {
        let rung = Self::LADDER.iter().position(|&speed| speed == self);
        rung.map_or(self, |rung| Self::LADDER[rung.saturating_add_signed(rungs).min(Self::LADDER.len() - 1)])
    }

    /// The time at which this speed reaches `tally`.
    pub(super) fn seconds(self, tally: &Tally) -> f64 {
        match self {
            Self::Steady(rate) => (tally.actions() + 3 * tally.findings() as u64) as f64 / f64::from(rate),
            Self::Story(factor) => story_seconds(tally) / factor,
            Self::FlatOut => 0.0,
        }
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Steady(1) => write!(out, "1 step/s"),
            Self::Steady(rate) => write!(out, "{} steps/s", indicatif::HumanCount(rate.into())),
            Self::Story(1.0) => write!(out, "Story pace"),
            Self::Story(factor) => write!(out, "Story × {}", (factor * 100.0).round() / 100.0),
            Self::FlatOut => write!(out, "Flat out"),
        }
    }
}
