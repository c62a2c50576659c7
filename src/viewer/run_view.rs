//! A run as the window shows it: the player, and the state of each picture and panel.

use super::automaton::{AutomatonView, Choices};
use super::folding::FoldingView;
use super::lesson::Lesson;
use super::panels::curves::StandIn;
use super::panels::lists::BirthList;
use super::panels::table::TablePanel;
use super::rule::RuleView;
use super::shell::Change;
use super::telling::Steadying;
use super::world::WorldView;
use super::{Mode, Shell, Theme};
use crate::automaton::MachineKind;
use crate::files::counted;
use crate::learn::LearnerKind;
use crate::learn::merge::Folding;
use crate::run::target::Target;
use crate::run::{ExampleSource, Options};
use crate::slide::Part;
use crate::slide::automaton::Follower;
use crate::slide::rule::RuleSlide;
use crate::timeline::{Cursor, Job, PartialAutomaton, Player, Spelling, Stride, Waker};

/// What the window starts with.
#[derive(Clone)]
pub struct Setup {
    pub job: Job,
    pub theme: Theme,
    pub choices: Choices,
    pub shows_errors: bool,
    pub shows_heat: bool,
    pub shows_details: bool,
    pub shows_rule: bool,
    pub is_table_large: bool,
    /// The run stops before each split, and asks for it.
    pub predicts: bool,
    /// It alone is drawn, with no controls.
    pub part: Option<Part>,
}

impl Setup {
    pub fn new(job: Job) -> Self {
        let (theme, choices) = Default::default();
        Self {
            job,
            theme,
            choices,
            shows_errors: false,
            shows_heat: false,
            shows_details: true,
            shows_rule: true,
            is_table_large: false,
            predicts: false,
            part: None,
        }
    }
}

pub struct RunView {
    pub player: Player,
    pub automaton: AutomatonView,
    pub(super) spelling: Spelling,
    pub(super) world: WorldView,
    pub(super) rule: RuleView,
    pub(super) folding_view: FoldingView,
    /// The fold of the first so many merge events.
    pub(super) folding: (usize, Folding),
    /// The draft that is on screen, and its source.
    pub(super) draft: Option<(Cursor, PartialAutomaton)>,
    pub(super) stand_in: Option<StandIn>,
    pub(super) births: BirthList,
    pub(super) follower: Follower,
    pub(super) steadying: Steadying,
    pub(super) table: TablePanel,
    pub(super) lesson: Lesson,
    pub(super) stride: Stride,
    pub(super) shows_errors: bool,
    pub(super) shows_details: bool,
    pub(super) shows_rule: bool,
    /// In the Watch tab, and in Teach.
    pub(super) is_table_large: [bool; 2],
    pub(super) part: Option<Part>,
    pub(super) rule_slide: RuleSlide,
    /// The seed that is being typed or dragged.
    pub(super) seed: u64,
    has_told_failure: bool,
    /// The mode that it has caught up with.
    pub(super) mode: Mode,
}

impl RunView {
    pub(super) fn new(setup: Setup, waker: Waker) -> Self {
        let mut view = Self {
            seed: setup.job.options.seed,
            spelling: Spelling::of(&setup.job.target),
            player: Player::new(setup.job, waker),
            automaton: AutomatonView::with_choices(setup.choices),
            world: WorldView::default(),
            rule: RuleView::default(),
            folding_view: FoldingView::default(),
            folding: Default::default(),
            draft: None,
            stand_in: None,
            births: BirthList::default(),
            follower: Follower::default(),
            steadying: Steadying::default(),
            table: TablePanel::default(),
            lesson: Lesson::default(),
            stride: Stride::default(),
            shows_errors: setup.shows_errors,
            shows_details: setup.shows_details,
            shows_rule: setup.shows_rule,
            is_table_large: [setup.is_table_large, true],
            part: setup.part,
            rule_slide: RuleSlide::default(),
            has_told_failure: false,
            mode: Mode::Watch,
        };
        view.world.shows_heat = setup.shows_heat;
        view.automaton.is_alone = setup.part.is_some();
        view.player.stops_before_splits = setup.predicts;
        view.player.play();
        view
    }

    /// Catches up with what other parts of the window have changed.
    pub(super) fn follow_shell(&mut self, shell: &mut Shell) {
        if let Some(change) = shell.change.take() {
            let options = carried_over(self.player.job(), shell.target(), change);
            self.begin(Job::new(shell.target().clone(), options), change);
        }
        if let Some(reason) = self.why_not_teach().filter(|_| shell.mode == Mode::Teach) {
            shell.report_error(reason);
            shell.mode = Mode::Watch;
        }
        if std::mem::replace(&mut self.mode, shell.mode) != shell.mode && shell.mode == Mode::Teach {
            self.player.pause();
            self.lesson.is_composing = true;
        }
    }

    pub(super) fn why_not_teach(&self) -> Option<&'static str> {
        match self.player.job() {
            job if job.sample.is_some() => Some("A sample has no world to try a word in."),
            job if job.options.no_reset => Some("Teaching needs resets. Choose other examples in the top bar first."),
            _ => None,
        }
    }

    pub(super) fn begin(&mut self, job: Job, change: Change) {
        if job.target.alphabet() != self.spelling.alphabet() {
            // The old picture would stay until the new one is laid out, and could not follow the new words.
            self.automaton = AutomatonView::with_choices(self.automaton.choices);
        }
        self.spelling = Spelling::of(&job.target);
        self.lesson = Lesson::default();
        if change == Change::Opened {
            self.automaton = AutomatonView::default();
            self.world.fit();
        }
        self.restart(job);
    }

    /// Runs `job` from its start. Watching plays it; teaching waits for the class.
    pub(super) fn restart(&mut self, job: Job) {
        self.seed = job.options.seed;
        self.player.restart(job);
        self.forget_run();
        if self.mode == Mode::Teach { self.player.pause() } else { self.player.play() }
    }

    /// Drops whatever was worked out from the last run's log.
    pub(super) fn forget_run(&mut self) {
        self.world.restart();
        (self.draft, self.stand_in, self.births, self.rule) = Default::default();
        (self.folding, self.follower, self.steadying, self.table, self.has_told_failure) = Default::default();
    }

    /// A failure is shown as soon as it is known, however far behind the cursor is.
    pub(super) fn tell_failure(&mut self, shell: &mut Shell) {
        if let Some(failure) = self.player.log().ending().and_then(|ending| ending.failure.as_ref())
            && !std::mem::replace(&mut self.has_told_failure, true)
        {
            shell.report_error(format!("The run failed: {failure}"));
        }
    }

    /// It says where a paused run stands, which also serves screen readers and scripts.
    pub fn window_title(&self, shell: &Shell) -> String {
        let moment = self.player.moment();
        let counts = || {
            let states = self.stand_in.map_or(moment.automaton().len(), |stand_in| stand_in.states);
            let states = counted(states as u64, "state");
            format!(
                "{states}, {}, {}",
                counted(moment.examples(), "example"),
                counted(moment.tally.actions(), "action")
            )
        };
        let standing = match moment.ending().and_then(|ending| ending.report.as_ref()) {
            Some(_) if moment.accepts_nothing() => format!("nothing is accepted: {}", counts()),
            Some(report) => format!("{}: {}", report.verdict, counts()),
            None if self.player.is_playing() || self.player.is_seeking() => "playing".to_owned(),
            None => format!("paused: {}", counts()),
        };
        format!("{} · {} · {} · {standing} · automaze", shell.title(), moment.job.options.learner, shell.mode.name())
    }

    /// Where a cell of the world is on screen.
    pub fn position_of(&self, cell: crate::world::Cell) -> Option<bevy_egui::egui::Pos2> {
        self.world.board.map(|board| board.centre(cell))
    }
}

/// The options for a run on `target`, after `old`. A journal belongs to the environment that it began with.
fn carried_over(old: &Job, target: &Target, change: Change) -> Options {
    let Options { seed, blind, max_actions, unaided, effort, .. } = old.options;
    let fresh =
        Options { learner: target.usual_learner(), seed, blind, max_actions, unaided, effort, ..Options::default() };
    if change == Change::Opened {
        // A machine shows nothing to a blind agent.
        let blind = blind && target.kind() == MachineKind::Dfa;
        // ID cannot start without a live-complete set.
        let examples = if fresh.learner == LearnerKind::Id { ExampleSource::Teacher } else { fresh.examples };
        return target.with_usual_resets(Options { examples, blind, ..fresh });
    }
    let was_chosen = old.options.learner != old.target.usual_learner();
    let words = old.options.words.clone().filter(|_| old.target.alphabet() == target.alphabet());
    let is_one_walk_chosen = old.options.no_reset != Job::usual(old.target.clone()).options.no_reset;
    let options = Options {
        learner: if was_chosen { old.options.learner } else { fresh.learner },
        examples: old.options.examples,
        words,
        machine: old.options.machine,
        ..fresh
    };
    match is_one_walk_chosen {
        true => Options { no_reset: old.options.no_reset && options.needs_resets().is_none(), ..options },
        false => target.with_usual_resets(options),
    }
}
