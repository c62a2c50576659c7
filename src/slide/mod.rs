//! One part of a run's picture by itself, as SVG or LaTeX. It needs no window, and the window draws its own
//! automaton, rule and table from the same descriptions.
//!
//! ```
//! use automaze::run::target::Target;
//! use automaze::slide::{Part, Slide};
//! use automaze::timeline::{Goal, Job, Player};
//!
//! let mut player = Player::new(Job::usual(Target::load("key-and-door", &Default::default())?), Default::default());
//! player.go_to(Goal::End);
//! player.wait();
//! assert!(Slide::new(Part::Automaton).latex(&player.moment())?.contains("tikzpicture"));
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

pub mod automaton;
pub mod rule;
pub mod table;
pub mod world;

use automaton::{Choices, Drawn, Follower, LayoutChoice, Subject, Wish, light_errors};
use rule::RuleSlide;
use table::{Pointers, TableChart};
pub use world::world_svg;

use crate::automaton::StateId;
use crate::diagram::{self, Layout, Marks, Palette, Point, Rect, SvgFile, TooLargeForTikz};
use crate::learn::LearnerKind;
use crate::scenery::Scenery;
use crate::timeline::{Cursor, Job, Moment, Spelling};

/// The free edge of a slide, as a share of its height.
pub const MARGIN: f32 = 0.04;
/// The file of a larger table would take minutes to open.
const MOST_CELLS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// The map, with the agent and its trail
    World,
    /// The hypothesis
    Automaton,
    /// What the world remembers, as far as the agent knows
    Rule,
    /// The rows and columns of `iid` or `id`
    Table,
}

/// Why a part cannot be drawn.
#[derive(Debug, thiserror::Error)]
pub enum SlideError {
    #[error("`{0}` keeps no table")]
    NoTable(LearnerKind),
    #[error("the table has no rows at this moment: it starts with the first surprise")]
    EmptyTable,
    #[error("a table of {0} cells is too large for this kind of file")]
    TableTooLarge(usize),
    #[error("this run has no rule apart from its automaton")]
    NoRule,
    #[error("a sample has no world")]
    NoWorld,
    #[error("this target has no map")]
    NoMap,
    #[error("only the automaton and the table are written as LaTeX")]
    NotForLatex,
    #[error(transparent)]
    Tikz(#[from] TooLargeForTikz),
}

impl Part {
    /// Refuses, before the run, a part that `job` will never have.
    pub fn check(self, job: &Job) -> Result<(), SlideError> {
        match self {
            Self::World if job.sample.is_some() => Err(SlideError::NoWorld),
            Self::Table if !job.has_table() => Err(SlideError::NoTable(job.options.learner)),
            _ => Ok(()),
        }
    }

    /// Refuses a part that has nothing to show at this moment.
    pub fn check_moment(self, moment: &Moment<'_>) -> Result<(), SlideError> {
        self.check(moment.job)?;
        match self {
            Self::Table if moment.table().rows() == 0 => Err(SlideError::EmptyTable),
            Self::Rule if !moment.has_rule() => Err(SlideError::NoRule),
            _ => Ok(()),
        }
    }
}

/// Whether a slide lights the word of this moment. The first and the last are plain, as a book would print them.
pub fn lights_word(moment: &Moment<'_>) -> bool {
    moment.ending().is_none() && moment.cursor != Cursor::START
}

/// A part, and how to draw it.
#[derive(Clone, Copy)]
pub struct Slide {
    pub part: Part,
    pub palette: &'static Palette,
    /// The automaton takes only its shape, and the world has its own.
    pub size: Point,
    pub choices: Choices,
    /// Marks the automaton's errors, shows the author's rules, and lets gates show what they will do.
    pub shows_errors: bool,
    pub shows_heat: bool,
    /// The rows of a split that comes next are pointed out.
    pub predicts: bool,
}

impl Slide {
    pub fn new(part: Part) -> Self {
        let (palette, size, choices) = (&Palette::LIGHT, Point::new(1600.0, 900.0), Choices::default());
        Self { part, palette, size, choices, shows_errors: false, shows_heat: false, predicts: false }
    }

    pub fn svg(&self, moment: &Moment<'_>) -> Result<String, SlideError> {
        self.part.check_moment(moment)?;
        let (palette, spelling) = (self.palette, Spelling::of(&moment.job.target));
        let (routes, is_routine) = moment.told(false);
        let (mut file, frame) =
            (SvgFile::new(self.size, palette), Rect::new(Point::ZERO, self.size).expand(-MARGIN * self.size.y));
        match self.part {
            Part::World => {
                let map = moment.job.target.world().filter(|world| world.has_map());
                let scenery = Scenery::new(map.ok_or(SlideError::NoMap)?, palette);
                let keeps_secret = moment.is_factoring() && moment.ending().is_none() && !self.shows_errors;
                return Ok(world::moment_svg(&scenery, moment, keeps_secret, self.shows_heat));
            }
            Part::Automaton => {
                let Drawn { facts, diagram, .. } = self.drawn(moment);
                let mut marks = Marks { tentative: facts.tentative.clone(), ..Marks::default() };
                if lights_word(moment) {
                    Follower::default().light(&facts, &routes, is_routine, palette, &mut marks);
                }
                facts.errors.iter().for_each(|errors| light_errors(errors, palette, &mut marks));
                return Ok(diagram::marked_svg(&diagram, palette, &marks));
            }
            Part::Rule => {
                let route = Some(&routes[0]).filter(|_| lights_word(moment));
                RuleSlide::default().paint(&mut file, frame, palette, (moment, &spelling), route, self.shows_errors);
            }
            Part::Table => {
                let chart = TableChart::new(moment, &spelling, true);
                if chart.cells() > MOST_CELLS {
                    return Err(SlideError::TableTooLarge(chart.cells()));
                }
                chart.paint_slide(&mut file, frame, 0.0, palette, &Pointers::at(moment, self.predicts));
            }
        }
        Ok(file.finish())
    }

    /// The automaton in TikZ, or the table as a `tabular`. The file compiles by itself, and can be `\input`.
    pub fn latex(&self, moment: &Moment<'_>) -> Result<String, SlideError> {
        self.part.check_moment(moment)?;
        match self.part {
            Part::Automaton => {
                let drawn = self.drawn(moment);
                Ok(diagram::tikz(&drawn.diagram, &drawn.facts.tentative)?)
            }
            Part::Table => {
                let spelling = Spelling::of(&moment.job.target);
                let chart = TableChart::new(moment, &spelling, true);
                chart.latex().ok_or(SlideError::TableTooLarge(chart.cells()))
            }
            Part::World | Part::Rule => Err(SlideError::NotForLatex),
        }
    }

    fn drawn(&self, moment: &Moment<'_>) -> Drawn {
        let source = moment.draft_source().filter(|_| !self.shows_errors);
        let draft = source.map(|source| moment.at(source).draft());
        let subject = Subject::at(moment, draft.as_ref(), self.shows_errors);
        let mut wish =
            Wish { subject, choices: self.choices, aspect: self.size.x / self.size.y, focus: StateId::START };
        let drawn = Drawn::new(wish.clone(), None);
        match (self.choices.layout, drawn.diagram.options().layout) {
            // A file can be zoomed into, so it has every state.
            (None, Layout::Focus(_)) => wish.choices.layout = Some(LayoutChoice::Graph),
            (None, Layout::Sheet(_)) => wish.choices.layout = Some(LayoutChoice::Map),
            (Some(_), Layout::Focus(_) | Layout::Sheet(_)) => {
                let routes = moment.at(moment.cursor.at_rest()).routes();
                wish.focus =
                    Follower::default().light(&drawn.facts, &routes, true, self.palette, &mut Marks::default());
            }
            _ => return drawn,
        }
        Drawn::new(wish, Some(drawn))
    }
}
