//! Notices a view that holds something without end, such as a step count or the time. To the agent
//! every word is then a new state, and it would explore for ever.

use rustc_hash::FxHashMap;

use crate::environment::View;

/// No view has ever come back at another step of an episode, and an episode is this long..
const LONGEST_WITHOUT_RETURN: u32 = 10_000;
/// ..or, where episodes soon end, the run has this many steps and is still going deeper than
/// [`DEEP`], with several views at each depth.
const MOST_STEPS_WITHOUT_RETURN: u64 = 200_000;
const DEEP: u32 = 200;
/// Views do come back, but one episode has shown this many new ones.
const MOST_NEW_IN_AN_EPISODE: u32 = 1_000_000;

#[derive(Debug, thiserror::Error)]
#[error(
    "the environment's `view` keeps changing ({views} different ones so far), so it seems to hold a step count, a time \
     or a score. Leave that out of the view, or learn blind"
)]
pub(super) struct EndlessViews {
    views: usize,
}

#[derive(Default)]
pub(super) struct ViewGrowth {
    /// The step of its episode at which each view was first seen.
    depths: FxHashMap<View, u32>,
    has_returned: bool,
    steps: u64,
    depth: u32,
    new_in_episode: u32,
}

impl ViewGrowth {
    pub fn views(&self) -> usize {
        self.depths.len()
    }

    pub fn see(&mut self, is_reset: bool, view: Option<View>) -> Result<(), EndlessViews> {
        (self.depth, self.new_in_episode) =
            if is_reset { (0, 0) } else { (self.depth.saturating_add(1), self.new_in_episode) };
        self.steps += 1;
        let Some(view) = view else { return Ok(()) };
        let before = self.depths.len();
        self.has_returned |= *self.depths.entry(view).or_insert(self.depth) != self.depth;
        let views = self.depths.len();
        if views == before {
            return Ok(());
        }
        self.new_in_episode += 1;
        let is_unrolling =
            self.steps > MOST_STEPS_WITHOUT_RETURN && self.depth > DEEP && views > 3 * self.depth as usize / 2;
        let never_returns = !self.has_returned && (self.depth > LONGEST_WITHOUT_RETURN || is_unrolling);
        if never_returns || self.new_in_episode > MOST_NEW_IN_AN_EPISODE { Err(EndlessViews { views }) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The step of one episode at which its views are refused.
    fn refused_at(view: impl Fn(u64) -> u64) -> Option<u64> {
        let mut growth = ViewGrowth::default();
        (0..3_000_000).find(|&step| growth.see(step == 0, Some(View(view(step)))).is_err())
    }

    #[test]
    fn counts_are_refused_and_large_worlds_are_not() {
        assert_eq!(refused_at(|step| step), Some(10_001));
        assert_eq!(refused_at(|step| step / 2), Some(2_000_000));
        assert_eq!(refused_at(|step| step % 3_600), None);
        assert_eq!(refused_at(|step| step / 2 % 500_000), None);
    }
}
