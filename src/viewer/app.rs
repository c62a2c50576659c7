//! The whole interface: its state, and one frame of it.

use bevy::prelude::Resource;
use bevy_egui::egui::{Rect, Ui, UiBuilder};

use super::automaton::{AutomatonView, Choices};
use super::edit::Editor;
use super::folding::FoldingView;
use super::lighting::Follower;
use super::panels::gallery::Gallery;
use super::panels::lists::BirthList;
use super::panels::table::TablePanel;
use super::panels::teach::Lesson;
use super::panels::{help, notice};
use super::panes::StandIn;
use super::rule::RuleView;
use super::shell::{Change, Clock};
use super::watch::Steadying;
use super::world::WorldView;
use super::{Mode, Shell, Theme, theme, widgets};
use crate::automaton::MachineKind;
use crate::learn::LearnerKind;
use crate::learn::merge::Folding;
use crate::run::target::Target;
use crate::run::{ExampleSource, Options};
use crate::timeline::{Cursor, Job, PartialAutomaton, Player, Spelling, Stride, Waker, counted};

const TOP_BAR_HEIGHT: f32 = 48.0;
/// A stalled frame does not make the story jump by more than this.
const LONGEST_FRAME_SECONDS: f32 = 0.3;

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
}

impl Setup {
    pub fn new(job: Job) -> Self {
        let (theme, choices) = Default::default();
        Self { job, theme, choices, shows_errors: false, shows_heat: false, shows_details: true, shows_rule: true }
    }
}

/// What lies over the rest of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Gallery,
    Help,
}

#[derive(Resource)]
pub struct Viewer {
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
    pub(super) gallery: Gallery,
    pub(super) overlay: Option<Overlay>,
    pub(super) stride: Stride,
    pub(super) shows_errors: bool,
    pub(super) shows_details: bool,
    pub(super) shows_rule: bool,
    pub(super) shows_hint: bool,
    /// The seed that is being typed or dragged.
    pub(super) seed: u64,
    /// Frames until the window's picture is taken, so that the menu has closed by then.
    pub(super) picture_in: Option<u8>,
    has_told_failure: bool,
    /// The theme that egui has been given, and `None` until it has the fonts.
    dressed_in: Option<Theme>,
    mode: Mode,
    fixed_clock: Option<Clock>,
}

impl Viewer {
    /// Starts the run, and plays it.
    pub fn new(setup: Setup, waker: Waker) -> (Self, Shell) {
        let shell = Shell::new(setup.job.target.clone(), setup.theme, waker.clone());
        let mut viewer = Self {
            seed: setup.job.options.seed,
            player: Player::new(setup.job, waker),
            automaton: AutomatonView::with_choices(setup.choices),
            spelling: Spelling::of(shell.target()),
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
            gallery: Gallery::default(),
            overlay: None,
            stride: Stride::default(),
            shows_errors: setup.shows_errors,
            shows_details: setup.shows_details,
            shows_rule: setup.shows_rule,
            shows_hint: false,
            picture_in: None,
            has_told_failure: false,
            dressed_in: None,
            mode: Mode::Watch,
            fixed_clock: None,
        };
        viewer.world.shows_heat = setup.shows_heat;
        viewer.player.play();
        (viewer, shell)
    }

    /// Holds the run back behind a hint, unless this user has dismissed it before.
    pub fn greet(&mut self) {
        self.shows_hint = !help::was_greeted() && self.player.job().sample.is_none();
        if self.shows_hint {
            self.player.pause();
        }
    }

    /// From now on each frame takes this long, and waits for its layout. For recording and tests.
    pub fn fix_frame_time(&mut self, seconds: f64) {
        let is_frozen = seconds == 0.0 && self.fixed_clock.is_none_or(|clock| clock.is_frozen);
        self.fixed_clock = Some(Clock { seconds: seconds as f32, is_offline: true, is_frozen });
    }

    /// Goes back to the frames' own time.
    pub fn free_frame_time(&mut self) {
        self.fixed_clock = None;
    }

    /// One frame, in all of `ui`.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, editor: Option<&mut Editor>) {
        if !self.dress(ui, shell) {
            return;
        }
        let seconds = ui.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS);
        shell.clock = self.fixed_clock.unwrap_or(Clock { seconds, ..Clock::default() });
        shell.world_sprites.clear();
        self.open_dropped_file(ui, shell);
        self.obey_keys(ui, shell);
        self.follow_shell(shell);
        let is_held = self.overlay.is_some() || shell.mode == Mode::Edit;
        self.player.advance(if is_held { 0.0 } else { shell.clock.seconds.into() });
        self.tell_failure(shell);

        let (top, body) = widgets::cut_top(ui.max_rect(), TOP_BAR_HEIGHT);
        match editor.filter(|_| shell.mode == Mode::Edit) {
            Some(editor) => editor.show(&mut ui.new_child(UiBuilder::new().id_salt("edit").max_rect(body)), shell),
            None => self.show_run(ui, body, shell),
        }
        self.show_top_bar(ui, top, shell);
        self.show_overlays(ui, body, shell);
        self.picture_in = self.picture_in.map(|frames| frames.saturating_sub(1));
        let has_news = shell.change.is_some() || shell.mode != self.mode || self.dressed_in != Some(shell.theme);
        if (self.player.is_moving() && !is_held) || has_news || self.picture_in.is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// Gives egui the scale, the theme and the fonts, and says whether it can draw with them yet.
    fn dress(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        theme::scale_to_window(ui.ctx());
        let before = self.dressed_in.replace(shell.theme);
        if before != self.dressed_in {
            theme::apply(ui.ctx(), shell.palette());
            ui.set_style(ui.ctx().global_style());
        }
        if before.is_none() {
            theme::install_fonts(ui.ctx());
            ui.ctx().request_repaint();
        }
        before.is_some()
    }

    fn show_overlays(&mut self, ui: &mut Ui, body: Rect, shell: &mut Shell) {
        let stays_open = match self.overlay {
            Some(Overlay::Gallery) => self.gallery.show(ui.ctx(), shell),
            Some(Overlay::Help) => help::show_keys(ui.ctx(), shell.palette()),
            None if self.shows_hint => {
                self.shows_hint = help::show_hint(ui.ctx(), shell.palette());
                if !self.shows_hint {
                    self.player.play();
                }
                true
            }
            None => true,
        };
        self.overlay = self.overlay.filter(|_| stays_open);
        notice::show(ui.ctx(), body, shell);
    }

    fn open_dropped_file(&mut self, ui: &Ui, shell: &mut Shell) {
        if let Some(path) = ui.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned())) {
            self.gallery.load(path.to_string_lossy().into_owned());
        }
        if let Some(loaded) = self.gallery.take_loaded(ui.ctx(), shell) {
            self.overlay = self.overlay.filter(|_| loaded.is_err());
            match loaded {
                Ok(job) if job.sample.is_some() => {
                    shell.open(job.target.clone());
                    (shell.change, shell.mode) = (None, Mode::Watch);
                    self.begin(job, Change::Opened);
                }
                Ok(job) => shell.open(job.target),
                Err(error) => shell.report_error(error),
            }
        }
    }

    /// Catches up with what other parts of the window have changed.
    fn follow_shell(&mut self, shell: &mut Shell) {
        if let Some(change) = shell.change.take() {
            let options = carried_over(self.player.job(), shell.target(), change);
            self.begin(Job::new(shell.target().clone(), options), change);
        }
        if self.player.job().sample.is_some() && shell.mode == Mode::Teach {
            shell.mode = Mode::Watch;
        }
        if std::mem::replace(&mut self.mode, shell.mode) != shell.mode && shell.mode == Mode::Teach {
            self.player.pause();
            self.lesson.is_composing = true;
        }
    }

    fn begin(&mut self, job: Job, change: Change) {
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
    fn tell_failure(&mut self, shell: &mut Shell) {
        if let Some(failure) = self.player.log().ending().and_then(|ending| ending.failure.as_ref())
            && !std::mem::replace(&mut self.has_told_failure, true)
        {
            shell.report_error(format!("The run failed: {failure}"));
        }
    }

    pub(super) fn take_picture_request(&mut self) -> bool {
        self.picture_in.take_if(|frames| *frames == 0).is_some()
    }

    /// What is being learned, as a heading.
    pub fn title(&self, shell: &Shell) -> String {
        let target = shell.target();
        let file = || target.path()?.file_name()?.to_str();
        let title = target.world().map(|world| world.name()).or_else(file).unwrap_or(target.name());
        title.replace(char::is_control, " ")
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
        format!(
            "{} · {} · {} · {standing} · automaze",
            self.title(shell),
            moment.job.options.learner,
            shell.mode.name()
        )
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
        return Options { examples, blind, ..fresh };
    }
    let was_chosen = old.options.learner != old.target.usual_learner();
    let words = old.options.words.clone().filter(|_| old.target.alphabet() == target.alphabet());
    Options {
        learner: if was_chosen { old.options.learner } else { fresh.learner },
        examples: old.options.examples,
        words,
        machine: old.options.machine,
        ..fresh
    }
}
