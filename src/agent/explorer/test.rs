//! Looks for a word that the hypothesis gets wrong.
//!
//! What a world remembers shows only later and elsewhere. So an episode is a string of legs that
//! keep clear of known deaths, and it ends on a suffix that would bring a difference to light.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Episode, Mind};
use crate::agent::Surroundings;
use crate::automaton::{Acceptor, SeededRng, StateId, Symbol, Word, random_word};
use crate::learn::{Chart, Guide, Routes, Stop};

/// States that route-finding may look at for each step walked, which keeps time linear in steps.
const SEARCH_A_STEP: i64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Leg {
    /// To the nearest transition not yet taken in this round.
    Cover,
    /// Straight to a random state: places in new orders.
    Visit,
    /// One random action.
    Noise,
    /// A short word, over and over: counters.
    Repeat,
    /// A suffix that tells the present state from others.
    Check,
}

/// The mixes of legs that an episode draws from.
const STYLES: [&[Leg]; 8] = {
    use Leg::{Check, Cover, Noise, Repeat, Visit};
    [
        &[Cover],
        &[Cover],
        &[Cover, Cover, Noise],
        &[Cover, Cover, Cover, Noise, Check],
        &[Visit],
        &[Visit, Visit, Noise],
        &[Noise],
        &[Noise, Noise, Noise, Noise, Visit, Repeat],
    ]
};

#[derive(Default)]
pub(super) struct Tester {
    routes: Routes,
    /// Where each transition led when this round took it.
    taken: Vec<Option<StateId>>,
    /// The chart's revision when no transition was left to take.
    covered: Option<u64>,
    search_debt: i64,
}

/// Whether going there leaves nothing more to walk for.
fn is_an_end(chart: &Chart, state: StateId) -> bool {
    chart.symbols().all(|symbol| chart.target(state, symbol).is_some_and(|to| to == state || chart.sight(to).over()))
}

impl Tester {
    pub fn has_covered(&self, chart: &Chart) -> bool {
        self.covered == Some(chart.revision())
    }

    pub fn begin_round(&mut self) {
        self.taken.clear();
        (self.covered, self.search_debt) = (None, 0);
    }

    pub fn test(
        &mut self,
        episode: &mut Episode<impl Mind, impl Surroundings>,
        length: usize,
        rng: &mut SeededRng,
    ) -> Result<(), Stop> {
        let style = STYLES.choose(rng).copied().unwrap_or_default();
        let reckless = rng.random_ratio(1, 4);
        // Getting to where the testing starts is no part of its length.
        let opening = if style.contains(&Leg::Cover) {
            Leg::Cover
        } else {
            *[Leg::Visit, Leg::Noise].choose(rng).unwrap_or(&Leg::Noise)
        };
        self.walk_leg(opening, episode, true, length, rng)?;
        let end = episode.steps + length;
        while let Some(state) = episode.live().filter(|_| episode.steps < end) {
            let (steps, leg) = (episode.steps, style.choose(rng).copied().unwrap_or(Leg::Noise));
            if state != StateId::START && !reckless && is_an_end(episode.mind.chart(), state) {
                break;
            }
            self.walk_leg(leg, episode, reckless, end - steps, rng)?;
            if episode.steps == steps {
                break;
            }
        }
        self.walk_leg(Leg::Check, episode, true, length, rng)
    }

    fn walk_leg(
        &mut self,
        leg: Leg,
        episode: &mut Episode<impl Mind, impl Surroundings>,
        reckless: bool,
        room: usize,
        rng: &mut SeededRng,
    ) -> Result<(), Stop> {
        let Some(state) = episode.live() else { return Ok(()) };
        let chart = episode.mind.chart();
        let planned = match leg {
            Leg::Cover => self.cover(chart, state, reckless, if episode.steps == 0 { usize::MAX } else { room }),
            Leg::Visit => self.visit(chart, state, rng),
            Leg::Noise => None,
            Leg::Repeat => {
                let word = random_word(chart.alphabet(), rng.random_range(1..=3u32) as usize, rng);
                Some(word.into_iter().cycle().take(rng.random_range(1..=room.max(1) as u32) as usize).collect())
            }
            Leg::Check => {
                let telltale = rng
                    .random_bool(0.5_f64)
                    .then(|| episode.mind.telltale(state, episode.walker.tree(), rng))
                    .flatten();
                telltale.or_else(|| self.turn_verdict(episode.mind.chart(), state))
            }
        };
        match planned.filter(|word| !word.is_empty()) {
            Some(word) => word.into_iter().try_for_each(|symbol| self.step(episode, symbol)),
            None if leg == Leg::Cover && self.search_debt <= 0 && !self.has_covered(episode.mind.chart()) => Ok(()),
            None => {
                noise(episode.mind.chart(), state, reckless, rng).map_or(Ok(()), |symbol| self.step(episode, symbol))
            }
        }
    }

    #[inline]
    fn step(&mut self, episode: &mut Episode<impl Mind, impl Surroundings>, symbol: Symbol) -> Result<(), Stop> {
        let Some(from) = episode.live() else { return Ok(()) };
        episode.step(symbol)?;
        let chart = episode.mind.chart();
        self.taken.resize(chart.transitions(), None);
        self.taken[chart.slot(from, symbol)] = episode.state;
        self.search_debt = (self.search_debt - SEARCH_A_STEP).max(-4 * chart.len() as i64 - 10_000);
        Ok(())
    }

    /// The route to the nearest wanted state, if the search can be afforded.
    fn search(
        &mut self,
        chart: &Chart,
        from: StateId,
        limit: usize,
        mut wanted: impl FnMut(&Self, StateId, usize) -> bool,
    ) -> Option<Option<StateId>> {
        if self.search_debt > 0 {
            return None;
        }
        let mut routes = std::mem::take(&mut self.routes);
        let found = routes.nearest(chart, from, limit, |state, distance| wanted(self, state, distance));
        self.search_debt += routes.reached().len() as i64;
        self.routes = routes;
        Some(found)
    }

    fn untaken(&self, chart: &Chart, state: StateId, reckless: bool) -> Option<Symbol> {
        if chart.sight(state).over() {
            return None;
        }
        // Self-loops come first, since they leave the others within reach.
        let wanted = chart.symbols().filter_map(|symbol| {
            let to = chart.target(state, symbol)?;
            let is_taken = self.taken.get(chart.slot(state, symbol)) == Some(&Some(to));
            (!is_taken && (reckless || to == state || !is_an_end(chart, to))).then_some((to != state, symbol))
        });
        wanted.min().map(|(_, symbol)| symbol)
    }

    fn cover(&mut self, chart: &Chart, from: StateId, reckless: bool, room: usize) -> Option<Word> {
        if self.has_covered(chart) {
            return None;
        }
        let wanted =
            |tester: &Self, state, distance| distance > room || tester.untaken(chart, state, reckless).is_some();
        let Some(end) = self.search(chart, from, usize::MAX, wanted)? else {
            self.covered = (from == StateId::START && reckless).then(|| chart.revision());
            return None;
        };
        let mut route = self.routes.route(end);
        route.push(self.untaken(chart, end, reckless)?);
        Some(route)
    }

    fn visit(&mut self, chart: &Chart, from: StateId, rng: &mut SeededRng) -> Option<Word> {
        let limit = (chart.len() >> rng.random_range(0..4u32).saturating_sub(1)).clamp(1, 4_096);
        self.search(chart, from, limit, |_, _, _| false)?;
        let end = *self.routes.reached().choose(rng).filter(|&&end| !is_an_end(chart, end))?;
        Some(self.routes.route(end))
    }

    /// The shortest way to the other verdict: a yes checks far more of the hypothesis than a no.
    fn turn_verdict(&mut self, chart: &Chart, from: StateId) -> Option<Word> {
        if !(1..chart.len()).contains(&chart.accepting_states()) {
            return None;
        }
        let end =
            self.search(chart, from, usize::MAX, |_, state, _| chart.is_accepting(state) != chart.is_accepting(from))??;
        Some(self.routes.route(end))
    }
}

/// A random action, and a safe one if there is any and it is not `reckless`.
fn noise(chart: &Chart, state: StateId, reckless: bool, rng: &mut SeededRng) -> Option<Symbol> {
    const DRAWS: usize = 6;
    let symbols = Some(chart.alphabet().len() as u16).filter(|&count| count > 0)?;
    let is_safe =
        |symbol| reckless || chart.target(state, symbol).is_none_or(|to| to == state || !is_an_end(chart, to));
    let mut symbol = Symbol(rng.random_range(0..symbols));
    for _ in 1..DRAWS {
        if is_safe(symbol) {
            break;
        }
        symbol = Symbol(rng.random_range(0..symbols));
    }
    Some(symbol)
}
