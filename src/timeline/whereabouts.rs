//! Where an agent with no reset thinks it may be.
//!
//! The agent knows no cells. It only holds that it is where it was after certain earlier steps, and the picture shows
//! where those steps were. So a mistaken agent glows in the wrong place.

use std::sync::Arc;

use super::tally::{Change, Entry};
use super::{Log, Moment, Sentence, Tone};
use crate::agent::Purpose;
use crate::automaton::{Dfa, Machine};
use crate::files::counted;
use crate::learn::{Bearing, Bearings};
use crate::run::{Remainder, Truth};
use crate::world::{Cell, State};

const SURVEYING: &str =
    "Places that look alike have behaved differently, so the agent walks about to see how they differ.";

#[derive(Default)]
pub(super) struct Whereabouts {
    /// At the start, and after each step.
    pub bearings: Vec<Bearing>,
    /// For each lead, the steps that stand for its places, in order.
    precedents: Vec<Vec<u32>>,
    precedent_count: usize,
}

impl Whereabouts {
    pub fn follow(&mut self, mut news: Bearings) {
        self.bearings.append(&mut news.steps);
        self.precedent_count += news.precedents.len();
        for (lead, step) in news.precedents {
            self.precedents.resize_with(self.precedents.len().max(lead as usize + 1), Vec::new);
            self.precedents[lead as usize].push(step);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bearings[..]) + size_of_val(&self.precedents[..]) + size_of::<u32>() * self.precedent_count
    }
}

/// What the agent holds of its place after some step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Belief<'a> {
    /// It is where it was after this earlier step.
    Sure(u32),
    /// It is homing, and could be where it was after any of these. It can tell each from the others.
    Among(&'a [u32]),
    /// It knows no such place.
    New,
    /// A step went another way than it expected, and it has not begun to home.
    Lost,
}

impl Belief<'_> {
    pub fn sentence(self) -> Sentence {
        let (tone, text) = match self {
            Self::Sure(_) => (Tone::Accepted, "It knows where it is.".to_owned()),
            Self::Among([_]) => (Tone::Suffix, "Only one place that it knows fits.".to_owned()),
            Self::Among(places) => (Tone::Suffix, format!("It could be in {}.", counted(places.len() as u64, "place"))),
            Self::New => (Tone::Found, "It may be somewhere new.".to_owned()),
            Self::Lost => (Tone::Rejected, "It has lost its bearings.".to_owned()),
        };
        Sentence::default().add(tone, text)
    }
}

/// How things really stood at the step where a hypothesis is rooted. The agent never sees this.
#[derive(Clone, Default)]
pub struct Origin {
    /// The world's, if there is a map.
    pub state: Option<State>,
    pub truth: Option<Arc<Dfa>>,
    pub true_machine: Option<Arc<Machine>>,
}

impl Log {
    /// After so many of the run's steps. `None` in a run with resets, and where the learner has not said.
    pub fn belief(&self, step: usize) -> Option<Belief<'_>> {
        Some(match *self.whereabouts.bearings.get(step)? {
            Bearing::At { as_after, .. } if as_after as usize >= step => Belief::New,
            Bearing::At { as_after, .. } => Belief::Sure(as_after),
            Bearing::Lost => Belief::Lost,
            Bearing::Homing { lead } => {
                let all = self.whereabouts.precedents.get(lead as usize).map_or(&[][..], Vec::as_slice);
                match &all[..all.partition_point(|&earlier| (earlier as usize) < step)] {
                    [] => Belief::New,
                    earlier => Belief::Among(earlier),
                }
            }
        })
    }
}

impl<'a> Moment<'a> {
    /// It changes as the agent crosses into the next cell.
    pub fn belief(&self) -> Option<Belief<'a>> {
        self.log.belief(self.walk().steps_shown())
    }

    /// The cells of its [`belief`](Self::belief), in order. Two places can be one cell, if the world hides something.
    pub fn possible_cells(&self) -> Vec<Cell> {
        let Some((world, belief)) = self.job.target.world().zip(self.belief()) else { return Vec::new() };
        let steps = match &belief {
            Belief::Sure(step) => std::slice::from_ref(step),
            Belief::Among(steps) => steps,
            Belief::New | Belief::Lost => &[],
        };
        let mut cells: Vec<Cell> = steps.iter().filter_map(|&step| self.log.cell_after(world, step as usize)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Present if the hypothesis starts later in the walk than the world does.
    pub fn origin(&self) -> Option<&'a Origin> {
        let (log, step) = (self.log, self.hypothesis().root.as_ref()?.step);
        // An abridged log lacks the last steps.
        let walked = log.steps.get(..step).filter(|walked| !walked.is_empty())?;
        Some(log.origins[self.tally.hypotheses].get_or_init(|| {
            let route = super::Route { walked_from: Some(0), ..super::Route::whole(walked, None) };
            let state = self.job.target.world().map(|world| log.state_along(world, &route, step));
            let truth = log.truth().map(|dfa| Truth::Language(dfa)).or(log.true_machine().map(|it| Truth::Machine(it)));
            match truth.and_then(|truth| Remainder::of(truth, walked)) {
                Some(Remainder::Language(dfa)) => Origin { state, truth: Some(dfa.into()), true_machine: None },
                Some(Remainder::Machine(machine)) => Origin { state, truth: None, true_machine: Some(machine.into()) },
                None => Origin { state, ..Origin::default() },
            }
        }))
    }

    /// What is happening in a run with no reset, where that is not said as in any other.
    pub(super) fn about_one_walk(&self) -> Option<Sentence> {
        let believing = |heading: &str, why: &str| {
            let mut sentence = Sentence::headed(heading);
            if let Some(Sentence(belief)) = self.belief().map(Belief::sentence) {
                sentence.0.extend(belief.into_iter().chain([(Tone::Plain, " ".to_owned())]));
            }
            sentence.say(why)
        };
        Some(match self.entry {
            _ if !self.job.options.no_reset => return None,
            Entry::Start => Sentence::new(
                "Nobody will put the agent back at the start. It must learn in one walk, and work out where it is as \
                 it goes.",
            ),
            Entry::NewView => Sentence::headed("Somewhere new.").say("The agent takes this for a place of its own."),
            Entry::Hypothesis(Change::Automaton | Change::Rule) => {
                let size = counted(self.automaton().len() as u64, "state");
                Sentence::headed(format!("A new {}.", self.job.noun())).say(format!("The walk so far makes {size}."))
            }
            Entry::Walk(_) | Entry::Query { .. } => match self.tally.leg?.purpose {
                Purpose::Identify => {
                    believing("Homing.", "It walks its signature word, and compares what it sees with earlier times.")
                }
                _ if self.belief() == Some(Belief::Lost) => believing("Exploring.", SURVEYING),
                Purpose::Test => believing("Testing.", "It walks on, to see whether anything surprises it."),
                _ => believing("Exploring.", "It looks for an action that it has not yet tried there."),
            },
            _ => return None,
        })
    }

    /// The same, for when single steps pass too fast to read.
    pub(super) fn summary_of_one_walk(&self) -> Sentence {
        let (heading, text) = match self.tally.leg.map(|leg| leg.purpose) {
            Some(Purpose::Test) => ("Testing.", "The agent walks on, to see whether anything surprises it."),
            _ if self.tally.homings > 0 => (
                "Homing.",
                "Places look alike, so after each new step the agent walks one word to find out where it is.",
            ),
            _ if self.belief() == Some(Belief::Lost) => ("Lost.", SURVEYING),
            _ => ("Touring.", "The agent tries each action from each place that it finds."),
        };
        Sentence::headed(heading).say(text)
    }
}
