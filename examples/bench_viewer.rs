//! The window's speed: its own work for a frame, the time for a seek, and its memory on a long run.
//!
//! `cargo run --release --example bench_viewer`
//!
//! A frame here is Bevy's whole main schedule at 1600×900: the timeline, egui, tessellation and the
//! sprites. Drawing the result is the adapter's work, and is left out.

#[cfg(feature = "gui")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    window::measure()
}

#[cfg(not(feature = "gui"))]
fn main() {
    eprintln!("this benchmark needs the `gui` feature");
}

#[cfg(feature = "gui")]
mod window {
    use std::error::Error;
    use std::time::{Duration, Instant};

    use automaze::automaton::seeded_rng;
    use automaze::classroom::{Attempt, Puzzle};
    use automaze::learn::LearnerKind;
    use automaze::run::target::Target;
    use automaze::timeline::{Goal, Job, Speed, Waker};
    use automaze::viewer::automaton::LayoutChoice;
    use automaze::viewer::guess::GuessTab;
    use automaze::viewer::host::Studio;
    use automaze::viewer::{Setup, Shell, Viewer};
    use automaze::world::{World, generate};
    use bevy::prelude::Mut;
    use bevy::time::TimeUpdateStrategy;
    use bevy_egui::EguiInput;
    use bevy_egui::egui::{Event, Key, Modifiers, pos2};
    use rand::RngExt;

    const FRAME: Duration = Duration::from_micros(16_667);
    const FRAMES: usize = 400;

    /// The frame thread's CPU time, which other work on the machine disturbs less than the clock.
    #[cfg(unix)]
    fn now() -> f64 {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
    }

    #[cfg(not(unix))]
    fn now() -> f64 {
        static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64() * 1e3
    }

    struct Bench {
        studio: Studio,
        /// For each frame, the thread's own and the clock's.
        milliseconds: Vec<[f64; 2]>,
    }

    impl Bench {
        fn new(job: Job) -> Result<Self, Box<dyn Error>> {
            let (viewer, shell) = Viewer::new(Setup { shows_heat: true, ..Setup::new(job) }, Waker::default());
            let mut bench = Self { studio: Studio::new(viewer, shell, [1600, 900])?, milliseconds: Vec::new() };
            bench.studio.app().insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
            bench.viewer().free_frame_time();
            Ok(bench)
        }

        /// With the whole run recorded, and the cursor at its end.
        fn recorded(job: Job) -> Result<Self, Box<dyn Error>> {
            let mut bench = Self::new(job)?;
            bench.viewer().run.player.go_to(Goal::End);
            bench.viewer().run.player.wait();
            Ok(bench)
        }

        fn viewer(&mut self) -> Mut<'_, Viewer> {
            self.studio.app().world_mut().resource_mut()
        }

        /// Times `before` and a frame. The rest of the frame's sixtieth of a second is the other threads'.
        fn frame(&mut self, before: impl FnOnce(&mut Self)) {
            let (started, used) = (Instant::now(), now());
            before(self);
            self.studio.app().main_mut().update();
            self.milliseconds.push([now() - used, started.elapsed().as_secs_f64() * 1e3]);
            std::thread::sleep(FRAME.saturating_sub(started.elapsed()));
        }

        fn play(&mut self, name: &str) {
            let length = self.viewer().run.player.length();
            self.viewer().run.player.speed = Speed::Story(length / (FRAME * FRAMES as u32).as_secs_f64());
            self.viewer().run.player.play();
            while self.viewer().run.player.is_playing() {
                self.frame(|_| {});
            }
            self.report(&format!("{name}, playing"));
        }

        fn send(&mut self, events: &[Event]) {
            let world = self.studio.app().world_mut();
            for mut input in world.query::<&mut EguiInput>().iter_mut(world) {
                input.events.extend_from_slice(events);
            }
        }

        /// Zooms in from the whole automaton to a few states, through every level of detail.
        fn zoom(&mut self, name: &str, layout: LayoutChoice) {
            // R hides the rule, and gives the automaton the whole pane.
            self.frame(|bench| bench.send(&tap(Key::R)));
            self.viewer().run.automaton.choose_layout(layout);
            let is_drawn = |viewer: &Viewer| {
                let (drawn, wanted) = (viewer.run.automaton.drawn(), &viewer.run.player.moment().hypothesis().dfa);
                viewer.run.automaton.layout() == Some(layout) && drawn.is_some_and(|drawn| drawn.facts.dfa == *wanted)
            };
            while !is_drawn(&self.viewer()) {
                self.frame(|_| {});
            }
            (0..60).for_each(|_| self.frame(|_| {}));
            self.milliseconds.clear();
            for _ in 0..FRAMES / 2 {
                self.frame(|bench| bench.send(&[Event::PointerMoved(pos2(980.0, 270.0)), Event::Zoom(1.015)]));
            }
            let states = self.viewer().run.player.moment().hypothesis().dfa.len();
            self.report(&format!("{name}, {states} states, zooming the {layout:?} layout"));
        }

        fn seek(&mut self, name: &str) {
            let mut rng = seeded_rng(1);
            for _ in 0..100 {
                let seconds = self.viewer().run.player.length() * rng.random::<f64>().sqrt();
                self.frame(|bench| bench.viewer().run.player.go_to(Goal::Seconds(seconds)));
            }
            self.report(&format!("{name}, a seek and its frame"));
        }

        fn report(&mut self, name: &str) {
            let [own, clock] = [0, 1].map(|kind| {
                let mut times: Vec<f64> = self.milliseconds.iter().map(|frame| frame[kind]).collect();
                times.sort_by(f64::total_cmp);
                [0.5, 0.95, 1.0]
                    .map(|share| format!("{:>7.1}", times[((times.len() - 1) as f64 * share) as usize]))
                    .join(" ")
            });
            println!("{name:<58} {own} {clock}");
            self.milliseconds.clear();
        }
    }

    fn tap(key: Key) -> [Event; 2] {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    }

    fn job(spec: &str) -> Result<Job, Box<dyn Error>> {
        Ok(Job::usual(Target::load(spec, &Default::default())?))
    }

    /// Each case has a process of its own, so that its memory is its own.
    pub fn measure() -> Result<(), Box<dyn Error>> {
        let Some(case) = std::env::args().nth(1) else {
            println!("{:<58} {:>23} {:>23}", "milliseconds (median, 95%, most)", "frame thread's CPU", "clock");
            for case in ["office", "labyrinth", "maze", "random", "guess", "long"] {
                let status = std::process::Command::new(std::env::current_exe()?).arg(case).status()?;
                status.success().then_some(()).ok_or(format!("the case {case} failed"))?;
            }
            return Ok(());
        };
        let (job, layout) = match case.as_str() {
            "long" => return long_run(),
            "guess" => return guessing(),
            "maze" => (
                Job::usual(Target::from_world("maze", World::parse(&generate::maze(101, 101, 0, 1)?)?)),
                LayoutChoice::Map,
            ),
            "random" => (job("random:5000,4,1")?, LayoutChoice::Graph),
            scene => (job(scene)?, LayoutChoice::Map),
        };
        let mut bench = Bench::recorded(job)?;
        bench.play(&case);
        bench.zoom(&case, layout);
        bench.seek(&case);
        Ok(())
    }

    /// A student who holds the arrow keys down beside a drawing of 12 states, and checks it now and then.
    fn guessing() -> Result<(), Box<dyn Error>> {
        let (job, mut rng) = (job("office")?, seeded_rng(1));
        let puzzle = Puzzle::new(job.target.clone())?;
        let (mut work, mut tab) = (Attempt::new(&puzzle), GuessTab::default());
        let drawing = &mut work.guesses[0].drawing;
        for state in 1..12 {
            drawing.add_state([150 * (state % 4), 150 * (state / 4)]);
        }
        for (state, letter) in (0..12).flat_map(|state| [(state, "c"), (state, "m")]) {
            drawing.set_arrow(state, letter, Some(rng.random_range(0..12)));
        }
        tab.begin(puzzle, Some(work));
        let mut bench = Bench::new(job)?;
        bench.studio.app().world_mut().resource_scope(|world, mut shell: Mut<'_, Shell>| {
            world.resource_mut::<Viewer>().set_guess_tab(tab, &mut shell);
        });
        (0..60).for_each(|_| bench.frame(|_| {}));
        bench.milliseconds.clear();
        for frame in 1..=FRAMES {
            let arrow = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft][rng.random_range(0..4)];
            let key = if frame % 50 == 0 { Key::Enter } else { arrow };
            bench.frame(|bench| bench.send(&tap(key)));
        }
        let checks = bench.viewer().guess.attempt().map_or(0, Attempt::checks);
        bench.report(&format!("office, guessing, with {checks} checks"));
        Ok(())
    }

    fn long_run() -> Result<(), Box<dyn Error>> {
        let mut job = job("office")?;
        (job.options.learner, job.options.max_actions) = (LearnerKind::Iid, 10_000_000);
        let mut bench = Bench::new(job)?;
        bench.viewer().run.player.speed = Speed::FlatOut;
        while !bench.viewer().run.player.is_finished() {
            bench.frame(|_| {});
        }
        let name = format!("office with iid, {} actions", bench.viewer().run.player.log().total().actions());
        bench.report(&format!("{name}, flat out"));
        bench.seek(&name);
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
        let log = bench.viewer().run.player.log().bytes() >> 20;
        println!(
            "{name}: log {log} MiB, process at most {} MiB",
            peak.map_or("?".to_owned(), |peak| (peak >> 10).to_string())
        );
        Ok(())
    }
}
