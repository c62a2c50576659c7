//! The paper's two lists, of pairs that can be merged and of blue states that cannot, worked out
//! only as far as a step needs them. Four facts spare trials without changing an answer:
//!
//! - A pair that has failed fails for ever, because merges only add to what is known.
//! - A pair's evidence stands until a merge changes something that its fold met.
//! - A blue state whose ceiling is below the best score so far cannot win.
//! - Merges that are possible all together stay possible while only they are made.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::Score;
use super::fringe::{Blue, Fringe, Ledger};
use super::machine::Machine;
use super::signature::Signature;
use super::tree::CellId;

/// A larger footprint is not kept, since nearly any merge would change part of it.
const LARGEST_FOOTPRINT: usize = 256;

/// A red state that a blue one could be merged into, when last tried.
struct Partner {
    red: usize,
    evidence: u32,
    /// The number of merges at which `evidence` was last known to be right.
    as_of: u32,
    /// Empty if it was too large to keep.
    footprint: Vec<CellId>,
}

impl Partner {
    fn record(&mut self, evidence: u32, machine: &Machine, ledger: &Ledger) {
        (self.evidence, self.as_of) = (evidence, ledger.merges);
        self.footprint.clear();
        if machine.footprint.len() <= LARGEST_FOOTPRINT {
            self.footprint.extend_from_slice(&machine.footprint);
        }
    }

    fn still_stands(&self, blue: CellId, ledger: &Ledger) -> bool {
        let unchanged = |cell: &CellId| ledger.changed.get(cell).is_none_or(|&changed| changed <= self.as_of);
        self.as_of == ledger.merges
            || unchanged(&blue) && !self.footprint.is_empty() && self.footprint.iter().all(unchanged)
    }
}

/// What is known of one blue state's pairs.
#[derive(Default)]
pub(super) struct Partners {
    /// The likeliest to last is first.
    list: Vec<Partner>,
    /// The red states before this one are in the list, or have failed.
    tried: usize,
    /// Its part in a set of merges that are possible all together.
    pub vouched: Option<usize>,
}

impl Blue {
    /// Brings the partner at `index` up to date, dropping failures until one stands there.
    fn has_partner_at(&mut self, index: usize, machine: &mut Machine, ledger: &Ledger) -> bool {
        while let Some(partner) = self.partners.list.get(index) {
            if partner.still_stands(self.cell, ledger) {
                self.partners.list[index].as_of = ledger.merges;
                return true;
            }
            if let Some(evidence) = machine.trial(self.merge_into(&ledger.reds[partner.red])) {
                self.partners.list[index].record(evidence, machine, ledger);
                return true;
            }
            self.partners.list.swap_remove(index);
        }
        let found = self.first_partner_among(self.partners.tried..ledger.reds.len(), machine, ledger);
        self.partners.tried = found.map_or(ledger.reds.len(), |(red, _)| red + 1);
        let Some((red, evidence)) = found else { return false };
        let mut partner = Partner { red, evidence, as_of: 0, footprint: Vec::new() };
        partner.record(evidence, machine, ledger);
        self.partners.list.push(partner);
        true
    }

    /// With its evidence.
    fn first_partner_among(
        &self,
        reds: impl Iterator<Item = usize>,
        machine: &mut Machine,
        ledger: &Ledger,
    ) -> Option<(usize, u32)> {
        let signature = self.signature;
        reds.filter(|&red| !signature.clashes_with(&ledger.signatures[red]))
            .find_map(|red| Some((red, machine.first_trial(self.merge_into(&ledger.reds[red]))?)))
    }

    fn is_mergible(&mut self, machine: &mut Machine, ledger: &Ledger) -> bool {
        self.partners.vouched.is_some() || self.has_partner_at(0, machine, ledger)
    }

    /// Puts the best partner first, and gives its score.
    fn best_score(&mut self, score: &dyn Score, machine: &mut Machine, ledger: &Ledger) -> Option<u32> {
        let (mut index, mut best) = (0, None);
        while self.has_partner_at(index, machine, ledger) {
            let partner = &self.partners.list[index];
            let red = &ledger.reds[partner.red];
            let points = score.score(&self.beside(red, Some(partner.evidence), &machine.tree));
            best = best.max(Some((points, Reverse(red.rank), index)));
            index += 1;
        }
        let (points, _, index) = best?;
        self.partners.list.swap(0, index);
        Some(points)
    }
}

/// A pair that can be merged.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub blue: usize,
    pub red: usize,
    pub evidence: u32,
    /// Its score, or its evidence where pairs are not scored.
    pub score: u32,
}

/// Ranks by score and then by the blue state's place, in one number that is never 0.
fn standing(score: u32, place: usize) -> u64 {
    u64::from(score) << 32 | u64::from(!(place as u32))
}

fn score_and_place(standing: u64) -> (u32, usize) {
    ((standing >> 32) as u32, !(standing as u32) as usize)
}

impl Fringe<'_> {
    /// The first red state in the order that the blue one at `place` can be merged into.
    pub fn first_merge_of(&mut self, place: usize) -> Option<Choice> {
        let (blue, machine) = (&mut self.blues[place], &mut self.workers.machine);
        blue.signature = Signature::of(&machine.tree, blue.cell);
        let (red, evidence) = blue.first_partner_among(self.red_order.iter().copied(), machine, &self.ledger)?;
        Some(Choice { blue: place, red, evidence, score: evidence })
    }

    pub fn is_mergible(&mut self, place: usize) -> bool {
        self.blues[place].is_mergible(&mut self.workers.machine, &self.ledger)
    }

    /// The first blue state that no red one can take.
    pub fn first_unmergible(&mut self) -> Option<usize> {
        if self.doubt > 2 * self.tree().states {
            self.vouch();
        }
        let (first, work) = (AtomicUsize::new(self.blues.len()), self.workers.work());
        let unsure = (self.leading_mergible..).zip(self.blues.range_mut(self.leading_mergible..));
        let blues = unsure.take_while(|&(place, _)| place < first.load(Relaxed));
        self.workers.for_each(blues, |machine, (place, blue)| {
            if !blue.is_mergible(machine, &self.ledger) {
                first.fetch_min(place, Relaxed);
            }
        });
        self.doubt += self.workers.work() - work;
        self.leading_mergible = first.into_inner();
        Some(self.leading_mergible).filter(|&place| place < self.blues.len())
    }

    /// Makes as many merges together as it can, the likeliest to be chosen first, and undoes them.
    fn vouch(&mut self) {
        let mut blues: Vec<_> = self.blues.iter_mut().filter(|blue| !blue.partners.list.is_empty()).collect();
        blues.sort_by_key(|blue| Reverse(blue.partners.list[0].evidence));
        for blue in blues {
            let red = blue.partners.list[0].red;
            blue.partners.vouched = self.workers.machine.attempt(blue.merge_into(&self.ledger.reds[red])).map(|_| red);
        }
        self.workers.machine.undo_all();
        self.leading_vouched = self.blues.iter().take_while(|blue| blue.partners.vouched.is_some()).count();
        (self.doubt, self.is_vouching) = (0, true);
    }

    /// Of all pairs that can be merged, the first with the highest score.
    pub fn best_merge(&mut self, score: &dyn Score) -> Option<Choice> {
        let (ledger, best) = (&self.ledger, AtomicU64::new(0));
        let weigh = |machine: &mut Machine, (ceiling, blue): (u64, &mut Blue)| {
            if let Some(points) = blue.best_score(score, machine, ledger) {
                best.fetch_max(standing(points, score_and_place(ceiling).1), Relaxed);
            }
        };
        let ceiling = |place, blue: &Blue| standing(score.ceiling(ledger.outputs[blue.cell as usize]), place);
        // The favourite's score often leaves no others, or few to sort.
        let favourite = self.blues.iter().enumerate().map(|(place, blue)| ceiling(place, blue)).max()?;
        weigh(&mut self.workers.machine, (favourite, &mut self.blues[score_and_place(favourite).1]));
        let can_win = |&(ceiling, _): &(u64, &mut Blue)| ceiling > best.load(Relaxed);
        let mut hopefuls = Vec::new();
        if favourite > best.load(Relaxed) {
            let blues = self.blues.iter_mut().enumerate().map(|(place, blue)| (ceiling(place, blue), &mut **blue));
            hopefuls.extend(blues.filter(|hopeful| hopeful.0 != favourite && can_win(hopeful)));
        }
        hopefuls.sort_unstable_by_key(|&(ceiling, _)| Reverse(ceiling));
        self.workers.for_each(hopefuls.into_iter().take_while(can_win), weigh);

        let (score, blue) = score_and_place(Some(best.into_inner()).filter(|&best| best != 0)?);
        let Partner { red, evidence, .. } = self.blues[blue].partners.list[0];
        Some(Choice { blue, red, evidence, score })
    }

    /// Going through all pairs from the highest score down: the first blue state to have failed
    /// with every red one, if that happens before `merge` is reached.
    pub fn first_exhausted(&mut self, score: &dyn Score, merge: Option<Choice>) -> Option<usize> {
        let (ledger, to_beat) = (&self.ledger, merge.map_or(0, |merge| standing(merge.score, merge.blue)));
        let best = AtomicU64::new(to_beat);
        self.workers.for_each(self.blues.iter_mut().enumerate(), |machine, (place, blue)| {
            let in_time = |points| Some(standing(points, place)).filter(|&standing| standing > best.load(Relaxed));
            if let Some(ceiling) = in_time(score.ceiling(ledger.outputs[blue.cell as usize]))
                && !blue.is_mergible(machine, ledger)
                && let Some(last) = ledger.reds.iter().rev().try_fold(ceiling, |last, red| {
                    Some(last.min(in_time(score.score(&blue.beside(red, None, &machine.tree)))?))
                })
            {
                best.fetch_max(last, Relaxed);
            }
        });
        Some(best.into_inner()).filter(|&best| best != to_beat).map(|best| score_and_place(best).1)
    }
}
