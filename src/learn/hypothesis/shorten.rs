//! Cuts the detours out of a counterexample, by probabilistic delta debugging: each step has a chance
//! of being needed, and each attempt drops the stretches that promise the most for the walk that tests them.

use std::ops::Range;

use super::{Hypothesis, Routes};
use crate::automaton::{StableFloat, StateId, Symbol, Word};
use crate::learn::Stop;

/// How many of a word's steps are thought to be needed at the outset, and what each known event adds.
const NEEDED_STEPS: f64 = 1.5;
const NEEDED_EVENT: f64 = 0.2;

/// A state that was passed this few steps ago is thought to have nothing new to give.
const RECENT_STEPS: usize = 32;

/// To drop this many events is worth as much as to drop every step.
const EVENTS_A_WORD: usize = 4;

/// A failure teaches more if the attempt was no long shot, so each is charged this share of the whole word too.
const CAUTION: f64 = 0.3;

/// Each attempt chooses among about this many stretches.
const STRETCHES: usize = 6;

/// States that the search for a shortcut may look at, for each step of the word.
const SEARCH_A_STEP: usize = 256;

/// A set of failed attempts. Each says that some step which it dropped is needed. That there is room
/// for no more also ends the work on a word that needs every step.
type Failures = u64;

#[derive(Clone, Copy)]
struct Step {
    symbol: Symbol,
    /// Minus the logarithm of the chance, before any attempt, that it is not needed.
    weight: f64,
    dropped_by: Failures,
}

/// A stretch of the word, and a shorter route between its ends.
#[derive(Clone)]
struct Cut {
    stretch: Range<usize>,
    route: Word,
    relief: f64,
}

fn letters(steps: &[Step]) -> Word {
    steps.iter().map(|step| step.symbol).collect()
}

fn members(failures: Failures) -> impl Iterator<Item = Failures> {
    let rests = std::iter::successors(Some(failures), |rest| Some(rest & rest.checked_sub(1)?));
    rests.take_while(|&rest| rest != 0).map(|rest| 1 << rest.trailing_zeros())
}

fn weight_of(steps: &[Step], failure: Failures) -> f64 {
    steps.iter().filter(|step| step.dropped_by & failure != 0).map(|step| step.weight).sum()
}

fn chance_of_any(weight: f64) -> f64 {
    -(-weight.max(0.0)).stable_exp_m1()
}

/// Replaces stretches of `word`, walked from `start`, by the hypothesis's shortest routes while it
/// stays wrong, and while that pays for a word that will be walked `reuse` more times. `wrong_after`
/// walks a word, and says after how many steps it is mispredicted.
pub(crate) fn shorten(
    hypothesis: &Hypothesis,
    routes: &mut Routes,
    start: StateId,
    mut word: Word,
    reuse: f64,
    mut wrong_after: impl FnMut(&[Symbol]) -> Result<Option<usize>, Stop>,
) -> Result<Word, Stop> {
    // A tour of every step enters each state several times running, and one walk can show that once is enough.
    for recent in [RECENT_STEPS, 1] {
        let thinner =
            thinned(hypothesis, routes, start, &word, recent).filter(|thinner| 5 * thinner.len() < 4 * word.len());
        if let Some(mut thinner) = thinner
            && let Some(length) = wrong_after(&thinner)?
        {
            thinner.truncate(length);
            word = thinner;
            break;
        }
    }
    let usual = NEEDED_STEPS / word.len() as f64;
    let weigh = |(state, &symbol)| Step {
        symbol,
        weight: usual + hypothesis.event(state, symbol).map_or(0.0, |_| NEEDED_EVENT),
        dropped_by: 0,
    };
    let mut steps: Vec<Step> = hypothesis.trace(start, &word).into_iter().zip(&word).map(weigh).collect();
    if steps.len() < word.len() {
        return Ok(word);
    }
    let mut unused = members(Failures::MAX);
    loop {
        // The last step is the mispredicted one, and stays.
        let body = &steps[..steps.len().saturating_sub(1)];
        let states = hypothesis.trace(start, &letters(body));
        let Some(cuts) = [false, true].into_iter().find_map(|is_staggered| {
            let failures = telling_failures(body);
            let borders = borders(body, &failures, is_staggered);
            best_cuts(body, &failures, &borders, &shortcuts(hypothesis, routes, body, &states, &borders), reuse)
        }) else {
            break;
        };
        let mut shorter = steps.clone();
        for Cut { stretch, route, .. } in cuts.iter().rev() {
            shorter.splice(
                stretch.clone(),
                route.iter().map(|&symbol| Step { symbol, weight: usual / 8.0, dropped_by: 0 }),
            );
        }
        if let Some(length) = wrong_after(&letters(&shorter))? {
            shorter.truncate(length);
            steps = shorter;
        } else if let Some(failure) = unused.next() {
            cuts.into_iter().flat_map(|cut| cut.stretch).for_each(|index| steps[index].dropped_by |= failure);
        } else {
            break;
        }
    }
    Ok(letters(&steps))
}

/// The word by way of only those states that it has not been in for `recent` steps.
fn thinned(
    hypothesis: &Hypothesis,
    routes: &mut Routes,
    start: StateId,
    word: &[Symbol],
    recent: usize,
) -> Option<Word> {
    let (&last, body) = word.split_last().filter(|_| word.len() > RECENT_STEPS)?;
    let states = hypothesis.trace(start, body);
    let (mut thinner, mut from) = (Word::new(), 0);
    for (index, &state) in states.iter().enumerate().skip(1) {
        if index == body.len() || !states[index.saturating_sub(recent)..index].contains(&state) {
            let end = routes.nearest(hypothesis, states[from], SEARCH_A_STEP * (index - from), |at, _| at == state);
            thinner.extend(
                end.filter(|_| index > from + 1).map_or_else(|| body[from..index].to_vec(), |end| routes.route(end)),
            );
            from = index;
        }
    }
    thinner.push(last);
    Some(thinner)
}

/// The failures that no narrower one implies, each with the chance beforehand that a step left of it is needed.
fn telling_failures(steps: &[Step]) -> Vec<(Failures, f64)> {
    let mut left = steps.iter().fold(0, |all, step| all | step.dropped_by);
    for failure in members(left).collect::<Vec<_>>().into_iter().rev() {
        let sets = steps.iter().map(|step| step.dropped_by).filter(|set| set & failure != 0);
        if left & failure != 0 {
            left &= !sets.fold(!failure, |wider, set| wider & set);
        }
    }
    members(left).map(|failure| (failure, chance_of_any(weight_of(steps, failure)))).collect()
}

/// Divides the word so that each stretch has an equal share of its steps and of the suspicion together.
fn borders(steps: &[Step], failures: &[(Failures, f64)], is_staggered: bool) -> Vec<usize> {
    let suspicion = |step: &Step| {
        let own = failures.iter().filter(|(failure, _)| step.dropped_by & failure != 0);
        step.weight / own.map(|&(_, chance)| chance).fold(1.0, f64::min)
    };
    let total: f64 = steps.iter().map(suspicion).sum();
    let (mut borders, mut passed) = (vec![0], if is_staggered { 0.5 } else { 0.0 });
    for (index, step) in steps.iter().enumerate() {
        let share = STRETCHES as f64 * f64::midpoint(suspicion(step) / total, 1.0 / steps.len() as f64);
        if passed + share / 2.0 >= 1.0 && index > 0 && borders.len() <= STRETCHES {
            borders.push(index);
            passed = 0.0;
        }
        passed += share;
    }
    borders.push(steps.len());
    borders
}

/// For each stretch, the cuts that start with it and take in none, one, two and so on of the next.
fn shortcuts(
    hypothesis: &Hypothesis,
    routes: &mut Routes,
    steps: &[Step],
    states: &[StateId],
    borders: &[usize],
) -> Vec<Vec<Option<Cut>>> {
    // A needless event costs more than its steps: it blurs what the word says about the rule.
    let burden = |passed: &mut dyn Iterator<Item = (StateId, Symbol)>, length: usize| {
        let events = hypothesis.factors().map_or(0, |_| passed.filter_map(|(at, by)| hypothesis.event(at, by)).count());
        (length + events * steps.len() / EVENTS_A_WORD) as f64
    };
    let from_each = (1..borders.len()).map(|next| {
        let (from, mut left) = (borders[next - 1], borders[next..].to_vec());
        routes.nearest(hypothesis, states[from], SEARCH_A_STEP * steps.len(), |state, distance| {
            left.retain(|&to| states[to] != state && distance < to - from);
            left.is_empty()
        });
        let cut = |&to: &usize| {
            let route =
                routes.distance(states[to]).filter(|&length| length < to - from).map(|_| routes.route(states[to]))?;
            let mut dropped = (from..to).map(|index| (states[index], steps[index].symbol));
            let relief = burden(&mut dropped, to - from) - burden(&mut routes.steps_back(states[to]), route.len());
            Some(Cut { stretch: from..to, route, relief })
        };
        borders[next..].iter().map(cut).collect()
    });
    from_each.collect()
}

/// Tries every choice of stretches to drop.
fn best_cuts(
    steps: &[Step],
    failures: &[(Failures, f64)],
    borders: &[usize],
    shortcuts: &[Vec<Option<Cut>>],
    reuse: f64,
) -> Option<Vec<Cut>> {
    let stretches = || borders.windows(2).map(|ends| &steps[ends[0]..ends[1]]);
    // For each choice of stretches, the chance that none of their steps is needed.
    let needless = |weight: &dyn Fn(&[Step]) -> f64| {
        let mut chances = Vec::with_capacity(1 << shortcuts.len());
        chances.push(1.0);
        for chance in stretches().map(|stretch| (-weight(stretch)).stable_exp()) {
            (0..chances.len()).for_each(|choice| chances.push(chances[choice] * chance));
        }
        chances
    };
    let mut successes = needless(&|stretch| stretch.iter().map(|step| step.weight).sum());
    for &(failure, anywhere) in failures {
        // What a failure needs must be among the stretches that are kept.
        let kept = needless(&|stretch| weight_of(stretch, failure));
        successes.iter_mut().zip(kept.iter().rev()).for_each(|(success, kept)| *success *= (1.0 - kept) / anywhere);
    }
    let cuts = |choice: usize| {
        let firsts = (0..shortcuts.len()).filter(move |&first| (choice << 1 >> first) & 0b11 == 0b10);
        firsts.map(move |first| shortcuts[first][(choice >> first).trailing_ones() as usize - 1].as_ref())
    };
    let judged = successes.iter().enumerate().skip(1).filter(|&(_, &success)| success > 0.0);
    let judged = judged.filter_map(|(choice, success)| {
        let (left, relief) = cuts(choice).try_fold((steps.len() + 2, 0.0), |(left, relief), cut| {
            cut.map(|cut| (left + cut.route.len() - cut.stretch.len(), relief + cut.relief))
        })?;
        let (gain, left) = (success * relief, left as f64);
        (gain * reuse > left).then_some((gain / (left + CAUTION * steps.len() as f64), choice))
    });
    judged.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, choice)| cuts(choice).flatten().cloned().collect())
}
