//! Shares the steps among the searches. No one search finds every kind of error, and one that has
//! just found an error is likely to find the next.

use super::{Episode, Search};
use crate::learn::Stop;

/// What a search's share gains when it finds an error, and how much of that outlasts the next error.
const MERIT: f64 = 4.0;
const MERIT_KEPT: f64 = 0.8;

/// After a few walks in a row that cost no action, each is charged more, or a tiny world would be all thought and no walking.
const FEW_IDLE: u32 = 8;
const MOST_IDLE: u32 = 256;

struct Entry {
    search: Box<dyn Search>,
    /// Its steps in this round, each divided by its share at the time.
    spent: f64,
    merit: f64,
    /// Its latest walks in a row that stayed within known words.
    idle: u32,
}

pub(super) struct Scheduler(Vec<Entry>);

impl Scheduler {
    pub fn new(searches: Vec<Box<dyn Search>>) -> Self {
        Self(searches.into_iter().map(|search| Entry { search, spent: 0.0, merit: 0.0, idle: 0 }).collect())
    }

    pub fn begin_round(&mut self) {
        let least = self.0.iter().map(|entry| entry.spent).fold(f64::INFINITY, f64::min);
        self.0.iter_mut().for_each(|entry| entry.spent -= least);
    }

    /// Gives the episode to the search that is owed the most steps.
    pub fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let shares =
            self.0.iter().map(|entry| entry.search.share(episode)).enumerate().filter(|&(_, share)| share > 0.0);
        let Some((chosen, share)) = shares.min_by(|left, right| self.0[left.0].spent.total_cmp(&self.0[right.0].spent))
        else {
            return Ok(());
        };
        // A search that could not be used until now has no steps owing.
        let (least, before) = (self.0[chosen].spent, episode.oracle().actions());
        self.0.iter_mut().for_each(|entry| entry.spent = entry.spent.max(least));
        self.0[chosen].search.walk(episode)?;
        // A walk through known words is free, but must not keep the turn for ever.
        let actions = episode.oracle().actions() - before;
        let idle = &mut self.0[chosen].idle;
        *idle = if actions == 0 { MOST_IDLE.min(*idle + 1) } else { 0 };
        let cost = actions as f64
            + (1.0 + episode.word().len() as f64 / 8.0) * f64::from(idle.saturating_sub(FEW_IDLE).max(1));
        self.0[chosen].spent += cost / (share + self.0[chosen].merit);
        if episode.is_surprising() {
            self.0.iter_mut().for_each(|entry| entry.merit *= MERIT_KEPT);
            self.0[chosen].merit += MERIT;
        }
        Ok(())
    }
}
