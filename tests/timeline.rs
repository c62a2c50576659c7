//! The timeline: what it shows is what `run` does, wherever the cursor stands and however it got there.

use std::time::Duration;

use automaze::agent::AgentEvent;
use automaze::automaton::{Example, StateId, Word, seeded_rng, shortest_difference};
use automaze::files::Source;
use automaze::learn::merge::Order;
use automaze::learn::{LearnEvent, LearnerKind};
use automaze::run::target::Target;
use automaze::run::{Event, ExampleSource, Hooks, Options, Verdict};
use automaze::sample::Sample;
use automaze::timeline::{Cursor, Goal, Heat, Job, Phase, Player, Speed, Spelling, Stride, TableRow, Tone, Waker};
use automaze::world::World;
use rand::RngExt;

fn job(spec: &str, learner: LearnerKind) -> Job {
    Job::new(Target::load(spec, &Default::default()).unwrap(), Options { learner, ..Options::default() })
}

fn jobs() -> Vec<Job> {
    let mut taught = job("figure-one", LearnerKind::Id);
    taught.options.examples = ExampleSource::Teacher;
    let mut cut_short = job("office", LearnerKind::LazyIid);
    cut_short.options.max_actions = 1_500;
    let others = [
        ("key-and-door", LearnerKind::Iid),
        ("chimes", LearnerKind::LazyIid),
        ("ice-cave", LearnerKind::LazyIid),
        ("random:20,3,4", LearnerKind::LazyIid),
        ("regex:b|(aa)+", LearnerKind::BlueFringe),
    ];
    others.into_iter().map(|(spec, learner)| job(spec, learner)).chain([taught, cut_short]).collect()
}

fn reach(player: &mut Player, goal: Goal) {
    player.go_to(goal);
    player.wait();
}

fn recorded(job: &Job) -> Player {
    let mut player = Player::new(job.clone(), Waker::default());
    reach(&mut player, Goal::End);
    player
}

fn events_of(job: &Job) -> Vec<Event> {
    let mut events = Vec::new();
    job.target.run(&job.options, Hooks { events: Some(&mut |event| events.push(event)), ..Hooks::default() }).unwrap();
    events
}

#[test]
fn the_logs_own_counts_equal_those_of_an_unwatched_run() {
    for job in jobs() {
        let (player, outcome) = (recorded(&job), job.target.run(&job.options, Hooks::default()).unwrap());
        let (total, report) = (player.log().total(), &outcome.report);
        assert_eq!(
            (total.costs, total.examples, total.queries),
            (report.costs, report.examples, report.queries),
            "{}",
            report.target
        );
        assert_eq!(*player.moment().hypothesis().dfa, outcome.hypothesis);
    }
}

#[test]
fn a_seek_shows_what_a_plain_replay_of_the_events_shows() {
    let mut rng = seeded_rng(3);
    for job in jobs() {
        // After each action: the episode, and the splits and examples so far.
        let (mut episode, mut splits, mut examples, mut expected) = (Word::new(), 0, 0, Vec::new());
        for event in events_of(&job) {
            match event {
                Event::Agent(AgentEvent::Walk(walk)) => {
                    for action in walk.reset.then_some(None).into_iter().chain(walk.steps.into_iter().map(Some)) {
                        match action {
                            Some(symbol) => episode.push(symbol),
                            None => episode.clear(),
                        }
                        expected.push((episode.clone(), splits, examples));
                    }
                }
                Event::Agent(AgentEvent::Example(_)) => examples += 1,
                Event::Learner(LearnEvent::Split { .. }) => splits += 1,
                _ => {}
            }
        }
        let mut player = recorded(&job);
        for _ in 0..200 {
            let action = rng.random_range(0..expected.len());
            reach(&mut player, Goal::Count(Stride::Action, action as u64 + 1));
            let (moment, walk) = (player.moment(), player.moment().walk());
            assert_eq!((walk.walked().to_vec(), moment.tally.splits, moment.tally.examples), expected[action]);
        }
    }
}

#[test]
fn seeking_equals_playing_and_every_moment_can_be_told() {
    for job in jobs() {
        let (mut playing, mut seeking) = (recorded(&job), recorded(&job));
        let spelling = Spelling::of(&job.target);
        playing.play();
        let mut frames = 0;
        while playing.is_playing() {
            playing.advance(0.1013);
            frames += 1;
            seeking.go_to(Goal::Seconds(f64::from(frames) * 0.1013));
            let (played, sought) = (playing.moment(), seeking.moment());
            assert_eq!(played.tally, sought.tally);
            assert_eq!(played.routes()[0].walked(), sought.routes()[0].walked());
            assert_eq!(played.sentence(&spelling), sought.sentence(&spelling));
            assert!(played.sentence(&spelling).to_string().ends_with(['.', '?']));
        }
        assert_eq!(playing.cursor(), playing.log().end(), "the last walk is played to its end");
    }
}

#[test]
fn stepping_back_retraces_stepping_forward() {
    let mut player = recorded(&job("figure-one", LearnerKind::Iid));
    let total = *player.log().total();
    let counts = [total.actions(), total.queries, total.findings() as u64 - 1, total.hypotheses as u64];
    for (stride, count) in Stride::ALL.into_iter().zip(counts) {
        player.seek(Cursor::START);
        let mut places = Vec::new();
        while !player.is_finished() {
            places.push(player.cursor().at_rest());
            player.step_forward(stride);
        }
        assert_eq!(places.len() as u64, count + 1, "{stride:?}");
        if stride == Stride::Action {
            // The end is no action, so one back from it undoes the last.
            places.pop();
        }
        while let Some(place) = places.pop() {
            player.step_back(stride);
            assert_eq!(player.cursor(), place, "{stride:?}");
        }
    }
}

#[test]
fn the_first_lesson_takes_about_a_minute_and_a_steady_speed_is_steady() {
    let mut player = recorded(&job("key-and-door", LearnerKind::Iid));
    assert!((45.0..80.0).contains(&player.length()), "{} s", player.length());
    player.seek(Cursor::START);
    player.speed = Speed::Steady(1);
    player.play();
    (0..100).for_each(|_| player.advance(0.0499));
    assert_eq!(player.moment().tally.actions(), 5);
    player.speed = Speed::FlatOut;
    player.advance(0.01);
    assert!(player.is_finished() && !player.is_moving());
}

#[test]
fn the_table_is_the_papers_after_each_example() {
    let mut job = job("figure-one", LearnerKind::Iid);
    job.options.words = Some(["b", "a", "aa"].map(|word| job.target.alphabet().parse(word).unwrap()).to_vec());
    let (mut player, truth) = (recorded(&job), job.target.truth().unwrap());
    for (examples, suffixes, queries) in [(3, "λ b a aa", 24), (1, "λ b", 8), (2, "λ b", 8)] {
        reach(&mut player, Goal::Examples(examples));
        let (moment, table) = (player.moment(), player.moment().table());
        let shown: Vec<_> = (0..table.columns()).map(|column| truth.alphabet().show(table.suffix(column))).collect();
        assert_eq!((shown.join(" ").as_str(), moment.tally.queries), (suffixes, queries));
        for (row, column) in (0..table.rows()).flat_map(|row| (0..table.columns()).map(move |column| (row, column))) {
            let (row, ending) = (TableRow::Word(row), table.suffix(column));
            assert_eq!(table.cell(row, column), table.word(row).map(|word| truth.accepts(&[word, ending].concat())));
        }
    }
}

#[test]
fn a_split_shows_two_verdicts_and_gives_its_word_a_state_in_the_draft() {
    let player = recorded(&job("key-and-door", LearnerKind::Iid));
    assert!(player.log().split_marks().len() > 5);
    for mark in player.log().split_marks() {
        let moment = player.moment_at(mark.cursor);
        assert_eq!((moment.phase(), moment.draft_source()), (Phase::Split, Some(mark.cursor)));
        let verdicts: Vec<_> = moment.routes().iter().map(|route| route.verdict.unwrap()).collect();
        assert!(matches!(verdicts[..], [true] | [true, false] | [false, true]));
        let (split, draft) = (moment.split().unwrap(), moment.draft());
        let new = draft.dfa.walk(StateId::START, split.new);
        assert!(!draft.tentative.contains(&new));
        assert_ne!(Some(new), split.old.map(|old| draft.dfa.walk(StateId::START, old)));
    }
}

#[test]
fn the_table_knows_both_answers_of_a_split_before_it_has_their_column() {
    for spec in ["key-and-door", "figure-one", "tomita-3", "lava-bridge", "random:20,3,4"] {
        let job = job(spec, LearnerKind::Iid);
        let (player, truth) = (recorded(&job), job.target.truth().unwrap());
        assert!(!player.log().split_marks().is_empty());
        for moment in player.log().split_marks().iter().map(|mark| player.moment_at(mark.cursor)) {
            let (table, split) = (moment.table(), moment.split().unwrap());
            let shown = table.parted(split).unwrap().map(|(row, accepted)| (table.word(row), accepted));
            let accepts = |word: &[_]| truth.accepts(&[word, split.suffix].concat());
            assert_eq!(shown, [Some(split.new), split.old].map(|word| (word, word.is_some_and(accepts))), "{spec}");
        }
    }
}

#[test]
fn long_words_that_differ_are_not_written_alike() {
    let target = Target::load("figure-one", &Default::default()).unwrap();
    let (spelling, run) = (Spelling::of(&target), "ab".repeat(5));
    for (middles, expected) in [(["", "ab"], ["19…b", "19…ba…"]), (["a", "b"], ["9…ba…", "9…bb…"])] {
        let [one, other] = middles.map(|middle| spelling.parse(&format!("{run}{middle}{run}")).unwrap());
        assert_eq!([spelling.route_beside(&one, Some(&other)), spelling.route_beside(&other, Some(&one))], expected);
    }
}

#[test]
fn many_arrows_are_told_as_a_route_and_a_run_of_one_letter_as_a_power() {
    for (scene, word, told) in [
        ("key-and-door", "DDRURRR", "↓↓→↑→→→"),
        ("key-and-door", "RLRLRLDDRU", "[to the key, then →↑]"),
        ("key-and-door", "RLRLDDRURRR", "[to the key, the door, the goal]"),
        ("key-and-door", "RLRLRLRLRD", "[10 steps to (2,2)]"),
        ("key-and-door", "DDRUULRDUL", "[to the key, then 8 steps to (1,1)]"),
        ("figure-one", "baaaaaaaaaaaab", "ba¹²b"),
    ] {
        let spelling = Spelling::of(&Target::load(scene, &Default::default()).unwrap());
        assert_eq!(spelling.route(&spelling.parse(word).unwrap()), told);
    }
}

#[test]
fn a_run_that_accepts_nothing_is_no_success() {
    let walled = World::parse(&Source::new("walled", r#"Scene(name: "Walled", map: ["@.#G"])"#)).unwrap();
    let refereed = Job::usual(Target::from_world("walled", walled));
    let (mut unaided, mut cut_short) = (refereed.clone(), job("office", LearnerKind::LazyIid));
    (unaided.options.unaided, unaided.options.effort, cut_short.options.max_actions) = (true, 0.002, 5);
    let sample =
        Sample::from_examples(refereed.target.alphabet().clone(), [Example { word: Word::new(), accepted: false }]);
    for (job, cause) in [
        (refereed, "has no solution"),
        (unaided, "no solution"),
        (cut_short, "found no solution in 5 actions"),
        (Job::of_sample("sample", sample, LearnerKind::Rpni, Order::Canonical), "The sample has no word"),
    ] {
        let sentence = recorded(&job).moment().sentence(&Spelling::of(&job.target));
        assert_eq!(sentence.0[0], (Tone::Rejected, "Nothing is accepted. ".to_owned()));
        assert!(sentence.to_string().contains(cause), "{sentence}");
    }
}

#[test]
fn a_long_episode_is_replayed_from_snapshots_and_heat_follows_both_ways() {
    let job = job("labyrinth", LearnerKind::LazyIid);
    let (mut player, world, mut heat) = (recorded(&job), job.target.world().unwrap(), Heat::default());
    let mut longest = 0;
    for actions in [2_500, 513, 514, 3_000, 40] {
        reach(&mut player, Goal::Count(Stride::Action, actions));
        let (moment, walk) = (player.moment(), player.moment().walk());
        assert_eq!(moment.log.state_along(world, &walk, walk.begun), world.walk(walk.walked()));
        longest = longest.max(walk.begun);
        heat.follow(&moment);
        assert_eq!(
            world.cells().map(|cell| u64::from(heat.visits(cell))).sum::<u64>(),
            moment.tally.costs.actions().steps
        );
    }
    assert!(longest > 512);
}

#[test]
fn the_class_can_be_the_only_source_of_examples() {
    for learner in [LearnerKind::Iid, LearnerKind::LazyIid, LearnerKind::Id] {
        let mut job = job("figure-one", learner);
        job.options.words = Some(Vec::new());
        let mut player = recorded(&job);
        for count in 1..10 {
            let mistake = shortest_difference(&**job.target.truth().unwrap(), &*player.moment().hypothesis().dfa);
            let Some(word) = mistake else { break };
            player.hand_over(word);
            player.wait();
            assert_eq!(player.moment().tally.examples, count);
            reach(&mut player, Goal::End);
        }
        assert_eq!(player.log().ending().unwrap().report.as_ref().unwrap().verdict, Verdict::Exact, "{learner}");
    }
}

#[test]
fn a_handed_word_is_the_next_example_and_changes_nothing_before_it() {
    for learner in [LearnerKind::Iid, LearnerKind::LazyIid] {
        let job = job("chimes", learner);
        let mut player = Player::new(job.clone(), Waker::default());
        reach(&mut player, Goal::Examples(2));
        let (cursor, before) = (player.cursor(), player.moment().tally);
        let word = job.target.alphabet().parse("LLURRRRDRRR").unwrap();
        player.hand_over(word.clone());
        player.wait();
        assert_eq!(player.log().tally(cursor), before);
        assert_eq!(player.log().example(2), (&word[..], true));
        player.look_ahead();
        while player.is_playing() {
            player.advance(0.5);
        }
        assert_eq!(player.moment().tally.examples, 3);
        assert!(player.moment().hypothesis().dfa.accepts(&word));
    }
}

#[test]
fn a_sample_folds_to_the_automaton_that_it_is_characteristic_of() {
    let target = Target::load("regex:b|(aa)+", &Default::default()).unwrap();
    let truth = target.truth().unwrap();
    let lesson = automaze::learn::merge::Characteristic::of(truth, &Order::Canonical).unwrap();
    let sample = Sample::from_examples(truth.alphabet().clone(), lesson.examples());
    let player = recorded(&Job::of_sample("lesson", sample, LearnerKind::Rpni, Order::Canonical));
    assert!(player.log().merge_events().len() > 4);
    assert_eq!(player.moment().hypothesis().dfa, *truth);
}

#[test]
fn a_run_that_cannot_start_or_goes_wrong_ends_in_a_sentence() {
    let mut failures = vec![(job("figure-one", LearnerKind::Id), "live-complete")];
    if cfg!(unix) {
        let quitter =
            Target::program(["sh", "-c", r#"echo '{"actions": ["a"]}'; read request"#], Duration::from_secs(20));
        failures.push((Job::usual(quitter.unwrap()), "on the word λ"));
    }
    let mut broken = job("figure-one", LearnerKind::Iid);
    broken.options.words = Some(vec![vec![automaze::automaton::Symbol(9)]]);
    failures.push((broken, "the learner broke"));
    for (job, cause) in failures {
        let sentence = recorded(&job).moment().sentence(&Spelling::of(&job.target)).to_string();
        assert!(sentence.starts_with("The run failed") && sentence.contains(cause), "{sentence}");
    }
}

#[test]
fn a_programs_run_ends_on_a_word_that_is_shown_as_accepted() {
    let program = Target::program([env!("CARGO_BIN_EXE_automaze"), "serve", "figure-one"], Duration::from_secs(30));
    let mut job = Job::usual(program.unwrap());
    job.options.effort = 0.01;
    assert_eq!(recorded(&job).moment().routes()[0].verdict, Some(true));
}

#[test]
fn a_paused_player_holds_a_long_run_back() {
    let mut player = Player::new(job("labyrinth", LearnerKind::Iid), Waker::default());
    player.look_ahead();
    let held = player.log().total().actions();
    (0..10).for_each(|_| player.advance(1.0));
    assert!(player.log().ending().is_none() && player.log().total().actions() == held);
    assert_eq!(player.cursor(), Cursor::START);
}

#[test]
fn words_are_read_as_people_type_them() {
    let target = Target::load("key-and-door", &Default::default()).unwrap();
    let (spelling, word) = (Spelling::of(&target), target.alphabet().parse("DDR").unwrap());
    for typed in ["DDR", " d d r ", "↓↓→", "Dd→"] {
        assert_eq!(spelling.parse(typed).unwrap(), word);
    }
    assert_eq!(spelling.parse("DX").unwrap_err().symbol, "X");
    assert_eq!(spelling.shortened(&word.repeat(9), 4), "↓↓…↓→");
}
