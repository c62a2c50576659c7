//! The pieces that a testing episode is made of.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::coverage::Coverage;
use super::survey::Survey;
use super::{Episode, Mind};
use crate::agent::Surroundings;
use crate::automaton::{Acceptor, SeededRng, StateId, Symbol, Word, random_word};
use crate::learn::{Chart, Guide, Routes, Stop};

/// States that route-finding may look at for each step walked, which keeps time linear in steps.
const SEARCH_A_STEP: i64 = 24;

const RECENT_MOTIFS: usize = 24;
const LONG_BLIND_RUN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leg {
    /// From the start to a random state.
    Jump,
    /// From the start through a random step after which nothing is thought to be accepted.
    Rescue,
    /// To the nearest transition not yet taken in this round.
    Cover,
    /// Straight on to a random state.
    Visit,
    /// To a place where a hidden memory changes.
    Event,
    /// Through a step at which a hidden memory shows.
    Reveal,
    /// One random action.
    Noise,
    /// Steps on which the hypothesis was lately wrong somewhere else.
    Motif,
    /// A short word, over and over: counters.
    Repeat,
    /// A suffix that tells the present state from others.
    Check,
    /// On to acceptance: a yes confirms far more than a no.
    Finish,
}

/// What an episode keeps clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Avoid {
    Nothing,
    /// States that leave nothing more to walk for.
    Ends,
    /// Those, and states from which nothing is accepted.
    Hopeless,
}

#[derive(Default)]
pub(super) struct Legs {
    pub survey: Survey,
    pub coverage: Coverage,
    routes: Routes,
    search_debt: i64,
    /// The state that the last rescue left, whose suffixes may still work.
    rescued_from: Option<StateId>,
    /// How many states a search for something to cover may look at.
    cover_reach: usize,
    last_step: Option<(StateId, Symbol)>,
    blind_run: usize,
}

pub(super) fn is_an_end(chart: &Chart, state: StateId) -> bool {
    chart.symbols().all(|symbol| chart.target(state, symbol).is_some_and(|to| to == state || chart.sight(to).over()))
}

/// Says where a leg from `from` may go.
fn allowed<'a>(
    chart: &'a Chart,
    survey: &'a Survey,
    from: StateId,
    avoid: Avoid,
) -> impl Fn(StateId) -> bool + Copy + 'a {
    let keeps_hope = avoid == Avoid::Hopeless && survey.is_hopeful(from);
    move |to| avoid == Avoid::Nothing || to == from || (!is_an_end(chart, to) && (!keeps_hope || survey.is_hopeful(to)))
}

impl Legs {
    pub fn begin_round(&mut self, rng: &mut SeededRng) {
        (self.coverage, self.search_debt) = (Coverage::new(rng.random()), 0);
    }

    /// A leg that cannot be planned is one random action instead. A repeat fills `room` steps at most.
    pub fn walk(
        &mut self,
        leg: Leg,
        episode: &mut Episode<impl Mind, impl Surroundings>,
        avoid: Avoid,
        room: usize,
        rng: &mut SeededRng,
    ) -> Result<(), Stop> {
        let Some(state) = episode.live() else { return Ok(()) };
        let chart = episode.mind.chart();
        let planned = match leg {
            Leg::Jump => self.survey.route_anywhere(avoid == Avoid::Hopeless, rng),
            Leg::Rescue => self.survey.route_to_give_up(rng).map(|(route, from)| {
                self.rescued_from = rng.random_ratio(3, 5).then_some(from);
                route
            }),
            Leg::Cover => Some(self.cover(episode, avoid).unwrap_or_default()),
            Leg::Visit if self.search_debt <= 0 => self.visit(chart, state, avoid, rng),
            Leg::Visit | Leg::Noise => None,
            Leg::Event => episode
                .mind
                .route_to_event((state, episode.walker.tree().parent(episode.node).1), rng)
                .filter(|route| !route.is_empty()),
            Leg::Reveal => episode.mind.route_to_reveal((state, episode.walker.tree().parent(episode.node).1), rng),
            Leg::Motif => {
                let motifs = episode.mind.motifs();
                let recent = &motifs[motifs.len().saturating_sub(RECENT_MOTIFS)..];
                recent
                    .choose(rng)
                    .map(|motif| motif[rng.random_range(0..motif.len().min(3) as u32) as usize..].to_vec())
            }
            Leg::Repeat => {
                let word = random_word(chart.alphabet(), rng.random_range(1..=3u32) as usize, rng);
                Some(word.into_iter().cycle().take(rng.random_range(1..=room.max(1) as u32) as usize).collect())
            }
            Leg::Finish if self.survey.is_hopeful(state) => self.survey.route_to_accepting(chart, state, rng),
            Leg::Check | Leg::Finish => match self.rescued_from.take() {
                Some(from) => self.survey.route_to_accepting(chart, from, rng),
                None => episode.mind.telltale(state, episode.node, episode.walker.tree(), rng),
            },
        };
        match planned {
            Some(route) => self.follow(route, episode),
            None => {
                self.noise(episode.mind.chart(), state, avoid, rng).map_or(Ok(()), |symbol| self.step(episode, symbol))
            }
        }
    }

    /// Enough random steps for the last transitions taken to show an error.
    pub fn trail(
        &mut self,
        episode: &mut Episode<impl Mind, impl Surroundings>,
        rng: &mut SeededRng,
    ) -> Result<(), Stop> {
        let chart = episode.mind.chart();
        let length = chart.len().ilog2().max(3) as usize;
        let mut word = random_word(chart.alphabet(), length, rng);
        if let Some(first) = word
            .first_mut()
            .filter(|first| self.coverage.minds_blind_spot() && Some(**first) == episode.mind.blind_spot())
        {
            *first = Symbol::new((first.index() + 1) % chart.alphabet().len());
        }
        self.follow(word, episode)?;
        // The last steps were followed by too few to be tested. Before a surprise they were not even the ones that the chart says.
        if episode.state.is_none() || episode.live().is_some() {
            self.coverage.retract(episode.steps.saturating_sub(length * 2 / 3));
        }
        Ok(())
    }

    pub fn follow(&mut self, route: Word, episode: &mut Episode<impl Mind, impl Surroundings>) -> Result<(), Stop> {
        route.into_iter().try_for_each(|symbol| self.step(episode, symbol))
    }

    #[inline]
    fn step(&mut self, episode: &mut Episode<impl Mind, impl Surroundings>, symbol: Symbol) -> Result<(), Stop> {
        let Some(from) = episode.live() else { return Ok(()) };
        if episode.steps == 0 {
            self.coverage.begin_episode();
        }
        episode.step(symbol)?;
        let chart = episode.mind.chart();
        // A step is tested by what follows it. A long run of the blind spot counts all the same, or a
        // loop of it would never be done.
        let blind_spot =
            episode.mind.blind_spot().filter(|_| self.coverage.minds_blind_spot() && chart.alphabet().len() > 1);
        self.blind_run = if blind_spot == Some(symbol) { self.blind_run + 1 } else { 0 };
        let is_telling = !(1..LONG_BLIND_RUN).contains(&self.blind_run);
        let last = self.last_step.replace((from, symbol)).filter(|_| episode.steps > 1 && is_telling);
        let this = (blind_spot.is_none() || episode.live().is_none()).then_some((from, symbol));
        last.into_iter().chain(this).for_each(|(from, symbol)| self.coverage.take(chart, from, symbol, episode.steps));
        self.search_debt = (self.search_debt - SEARCH_A_STEP).max(-4 * chart.len() as i64 - 10_000);
        Ok(())
    }

    /// The way through a transition not yet taken. Far from the start it is worth a longer search.
    pub fn cover(&mut self, episode: &Episode<impl Mind, impl Surroundings>, avoid: Avoid) -> Option<Word> {
        let (chart, from) = (episode.mind.chart(), episode.live()?);
        if episode.steps == 0 {
            let route = self.coverage.route_from_start(chart, &mut self.survey);
            let way = route.as_ref().map_or(0, Vec::len);
            self.cover_reach = if episode.mind.blind_spot().is_some() { 21 } else { 16 + 8 * way };
            return route;
        }
        let allowed = allowed(chart, &self.survey, from, avoid);
        let untaken = |state| self.coverage.untaken(chart, state, allowed);
        let end = self.routes.nearest(chart, from, self.cover_reach, |state, _| untaken(state).is_some())?;
        Some([self.routes.route(end), vec![untaken(end)?]].concat())
    }

    fn visit(&mut self, chart: &Chart, from: StateId, avoid: Avoid, rng: &mut SeededRng) -> Option<Word> {
        const FARTHEST: usize = 4_096;
        // Near places as well as far ones, so that one can be visited without passing the others.
        let limit = (chart.len() >> rng.random_range(0..4u32).saturating_sub(1)).clamp(1, FARTHEST);
        self.routes.nearest_among(chart, from, limit, allowed(chart, &self.survey, from, avoid), |_, _| false);
        self.search_debt += self.routes.reached().len() as i64;
        Some(self.routes.route(*self.routes.reached()[1..].choose(rng)?))
    }

    /// A random action, which is most likely an allowed one.
    fn noise(&self, chart: &Chart, from: StateId, avoid: Avoid, rng: &mut SeededRng) -> Option<Symbol> {
        const DRAWS: usize = 12;
        let symbols = Some(chart.alphabet().len() as u16).filter(|&count| count > 0)?;
        let allowed = allowed(chart, &self.survey, from, avoid);
        let mut draws = std::iter::repeat_with(|| Symbol(rng.random_range(0..symbols)));
        let safe = draws.by_ref().take(DRAWS).find(|&symbol| chart.target(from, symbol).is_none_or(allowed));
        safe.or_else(|| draws.next())
    }
}
