//! The learners by name.

use bincode::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// Scenes spell these as written here; commands and reports in kebab case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum, Encode, Decode)]
#[serde(rename_all(serialize = "kebab-case"))]
pub enum LearnerKind {
    /// The paper's IID, which fills a whole table
    Iid,
    /// IID's setting and promises, asking only what it needs
    #[default]
    LazyIid,
    /// Angluin's ID, which needs a live-complete set at the outset
    Id,
    /// State merging in order; asks nothing
    Rpni,
    /// State merging by evidence; asks nothing
    BlueFringe,
    /// Angluin's L*, a baseline that fills an observation table
    #[value(name = "lstar", alias = "l-star")]
    #[serde(rename(serialize = "lstar"))]
    LStar,
    /// Kearns and Vazirani's, a baseline that sifts words down a discrimination tree
    #[value(name = "kv", alias = "kearns-vazirani")]
    #[serde(rename(serialize = "kv"))]
    KearnsVazirani,
}

impl LearnerKind {
    pub const ALL: [Self; 7] =
        [Self::Iid, Self::LazyIid, Self::Id, Self::Rpni, Self::BlueFringe, Self::LStar, Self::KearnsVazirani];

    /// Whether it can learn Moore and Mealy machines, and not only DFAs.
    pub fn learns_outputs(self) -> bool {
        match self {
            Self::LazyIid | Self::LStar | Self::KearnsVazirani => true,
            Self::Iid | Self::Id | Self::Rpni | Self::BlueFringe => false,
        }
    }

    /// Whether it promises the exact automaton from the agent's own examples, and not only from a teacher's.
    pub fn needs_no_teacher(self) -> bool {
        match self {
            Self::Iid | Self::LazyIid | Self::LStar | Self::KearnsVazirani => true,
            Self::Id | Self::Rpni | Self::BlueFringe => false,
        }
    }
}

impl std::fmt::Display for LearnerKind {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        clap::ValueEnum::to_possible_value(self).map_or(Ok(()), |value| out.pad(value.get_name()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_all_has_every_learner() {
        assert_eq!(LearnerKind::ALL, <LearnerKind as clap::ValueEnum>::value_variants());
    }
}
