//! Looks for a word that the hypothesis gets wrong.
//!
//! What a world remembers shows only later and elsewhere. So an episode is a string of legs that
//! keep clear of known deaths, and it ends on a suffix that would bring a difference to light.
//! No one style of episode finds every kind of error, so the styles share the steps.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::coverage::Coverage;
use super::legs::{Avoid, Leg, Legs, is_an_end};
use super::{Episode, Mind};
use crate::agent::Surroundings;
use crate::automaton::{SeededRng, StateId};
use crate::learn::{Chart, Stop};

/// How many legs follow the opening.
#[derive(Clone, Copy)]
enum Span {
    /// This many on average.
    Legs(u32),
    /// As many as fill the episode's length, which has no scale.
    Long,
}

struct Style {
    opening: &'static [Leg],
    /// Each further leg is one of these.
    legs: &'static [Leg],
    span: Span,
    share: f64,
}

const STYLES: [Style; 10] = {
    use Leg::{Check, Cover, Event, Jump, Motif, Noise, Repeat, Rescue, Visit};
    use Span::{Legs, Long};
    [
        // Many transitions for one check.
        Style { opening: &[Cover], legs: &[Cover], span: Long, share: 3.0 },
        Style { opening: &[Cover], legs: &[Cover, Cover, Cover, Noise, Check], span: Long, share: 1.0 },
        // One transition, and what lies beyond it.
        Style { opening: &[Jump, Noise], legs: &[Noise], span: Legs(1), share: 2.0 },
        Style { opening: &[Jump, Noise], legs: &[Noise], span: Legs(8), share: 3.0 },
        // An old mistake in a new place.
        Style { opening: &[Jump, Motif], legs: &[Motif], span: Legs(1), share: 2.0 },
        // Places in new orders.
        Style { opening: &[], legs: &[Visit, Visit, Visit, Noise], span: Long, share: 2.0 },
        Style { opening: &[Event], legs: &[Event, Noise, Noise], span: Legs(4), share: 3.0 },
        // Whatever the hypothesis has given up on.
        Style { opening: &[Rescue], legs: &[Noise], span: Legs(3), share: 10.0 },
        // What no guess foresees. The first of these can walk any word.
        Style { opening: &[], legs: &[Noise], span: Long, share: 1.0 },
        Style { opening: &[Jump], legs: &[Noise, Noise, Noise, Noise, Repeat], span: Long, share: 1.0 },
    ]
};

/// What a style's share gains when it finds an error, and how much of that outlasts the next error.
const MERIT: f64 = 4.0;
const MERIT_KEPT: f64 = 0.8;

/// What is added to an episode's length where an error shows at once, and a reset is the only waste.
const DENSE_LENGTH: usize = 256;

/// There covering is also by far the best style, so its share is multiplied by this.
const DENSE_COVER: f64 = 8.0;

/// An episode lasts once more for each this many steps of its opening.
const WAY_A_STAY: usize = 32;

#[derive(Default)]
pub(super) struct Tester {
    legs: Legs,
    /// The steps of this round, each divided by its style's share at the time.
    spent: [f64; STYLES.len()],
    merit: [f64; STYLES.len()],
    /// The chart's revision when this round last finished taking every transition.
    covered: Option<u64>,
}

impl Tester {
    /// Whether this round has taken every transition.
    pub fn has_covered(&self, chart: &Chart) -> bool {
        self.covered == Some(chart.revision()) || self.legs.coverage.is_complete(chart)
    }

    pub fn begin_round(&mut self, rng: &mut SeededRng) {
        self.legs.begin_round(rng);
        (self.spent, self.covered) = Default::default();
    }

    pub fn test(
        &mut self,
        episode: &mut Episode<impl Mind, impl Surroundings>,
        length: usize,
        rng: &mut SeededRng,
    ) -> Result<(), Stop> {
        self.legs.survey.refresh(episode.mind.chart(), false);
        if self.legs.coverage.is_complete(episode.mind.chart()) {
            self.covered = Some(episode.mind.chart().revision());
            self.legs.coverage = Coverage::new(rng.random());
        }
        let usable = (0..STYLES.len()).filter(|&index| self.suits(&STYLES[index], episode.mind));
        let index = usable.min_by(|&left, &right| self.spent[left].total_cmp(&self.spent[right])).unwrap_or_default();
        // A style that could not be used until now has no steps owing.
        let least = self.spent[index];
        self.spent.iter_mut().for_each(|spent| *spent = spent.max(least));

        let is_dense = episode.mind.blind_spot().is_some();
        let length = if is_dense { length + DENSE_LENGTH } else { length };
        let share =
            STYLES[index].share * if is_dense && STYLES[index].legs == [Leg::Cover] { DENSE_COVER } else { 1.0 };
        self.walk(&STYLES[index], episode, length, rng)?;
        self.spent[index] += (episode.steps + 1) as f64 / (share + self.merit[index]);
        if episode.state.is_none() {
            self.merit.iter_mut().for_each(|merit| *merit *= MERIT_KEPT);
            self.merit[index] += MERIT;
        }
        Ok(())
    }

    /// Takes as many as it can of the transitions that the round has left out.
    pub fn cover_the_rest(
        &mut self,
        episode: &mut Episode<impl Mind, impl Surroundings>,
        rng: &mut SeededRng,
    ) -> Result<(), Stop> {
        self.legs.survey.refresh(episode.mind.chart(), false);
        for avoid in [Avoid::Ends, Avoid::Nothing] {
            for _ in 0..episode.mind.chart().transitions() {
                let Some(route) = self.legs.cover(episode, avoid) else { break };
                self.legs.follow(route, episode)?;
            }
        }
        if episode.mind.blind_spot().is_some() {
            return self.legs.trail(episode, rng);
        }
        self.legs.walk(Leg::Finish, episode, Avoid::Nothing, 0, rng)
    }

    fn suits(&self, style: &Style, mind: &impl Mind) -> bool {
        let chart = mind.chart();
        let is_aimed =
            matches!(style.span, Span::Legs(_)) || style.legs.contains(&Leg::Visit) || style.legs.contains(&Leg::Check);
        let can_open = style.opening.iter().all(|leg| match leg {
            Leg::Rescue => self.legs.survey.has_given_up(),
            Leg::Event => mind.knows_events(),
            Leg::Motif => !mind.motifs().is_empty(),
            _ => true,
        });
        let has_target = (1..chart.len()).contains(&chart.accepting_states()) || mind.knows_events();
        can_open && !(is_aimed && mind.blind_spot().is_some()) && (has_target || matches!(style.span, Span::Long))
    }

    fn walk(
        &mut self,
        style: &Style,
        episode: &mut Episode<impl Mind, impl Surroundings>,
        length: usize,
        rng: &mut SeededRng,
    ) -> Result<(), Stop> {
        let avoid = match (style.opening, rng.random_range(0..4u32)) {
            ([Leg::Rescue], _) | (_, 0) => Avoid::Nothing,
            (_, 1) => Avoid::Ends,
            _ => Avoid::Hopeless,
        };
        for &leg in style.opening {
            self.legs.walk(leg, episode, if leg == Leg::Cover { Avoid::Nothing } else { avoid }, usize::MAX, rng)?;
        }
        // A long way to where the testing starts is worth a longer stay.
        let stay = 1 + episode.steps / WAY_A_STAY;
        let end = episode.steps + length * stay;
        while let Some(state) = episode.live() {
            let is_stuck =
                || avoid != Avoid::Nothing && state != StateId::START && is_an_end(episode.mind.chart(), state);
            let goes_on = match style.span {
                Span::Legs(mean) => !rng.random_ratio(1, mean.saturating_mul(stay as u32).saturating_add(1)),
                Span::Long => episode.steps < end && !is_stuck(),
            };
            let Some(&leg) = style.legs.choose(rng).filter(|_| goes_on) else { break };
            let before = episode.steps;
            self.legs.walk(leg, episode, avoid, end.saturating_sub(before), rng)?;
            if episode.steps == before {
                break;
            }
        }
        if episode.mind.blind_spot().is_some() {
            return self.legs.trail(episode, rng);
        }
        let closing = match style.opening {
            [Leg::Event] => Leg::Reveal,
            _ if avoid == Avoid::Hopeless && rng.random_ratio(3, 5) => Leg::Finish,
            _ => Leg::Check,
        };
        self.legs.walk(closing, episode, Avoid::Nothing, 0, rng)
    }
}
