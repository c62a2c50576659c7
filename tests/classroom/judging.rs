//! Whoever has understood the rule is told so, and nobody else.

use automaze::automaton::{Word, random_dfa, seeded_rng};
use automaze::classroom::Over::{Actions, Both, Marks};
use automaze::classroom::{Attempt, Guess, GuessError, MissingArrow, Notebook, Over, Puzzle, PuzzleError, Question};
use automaze::run::target::Target;
use automaze::world::built_in;

use crate::{drawn, mistake, puzzle, scene, typed, worked};

#[test]
fn a_rule_is_right_however_it_is_put() {
    for (spec, over, patterns) in [
        ("chimes", Marks, &[".*rgb.*", "(r|g|b)* rgb (r|g|b)*", "Σ*RGBΣ*", "(r+g+b)*rgb(r+g+b)*"][..]),
        // The episode ends there, so what follows the factory cannot matter.
        ("craft", Marks, &[".*(w.*i|i.*w).*f", ".*(w.*i|i.*w).*f.*"]),
        ("office", Marks, &[".*(c.*m|m.*c).*", "(c+m|m+c).*"]),
        // The author says what is forbidden, and the student what is allowed.
        ("rover", Actions, &["f*([lr]f+)*[lr]?"]),
        // With or without the step that tries the gate.
        ("drawbridge", Actions, &["(....)*", "(....)*.", "(....)*f"]),
        ("safe", Both, &[".*pkk.*", ".*←pkk.*"]),
        // Its button is a thing, and its timer a hidden counter.
        ("timed-door", Both, &[".*b.{0,5}", ".*b.{1,6}"]),
        ("figure-one", Actions, &["b|(aa)+", "b ∪ aa(aa)∗"]),
        ("regex:a?", Actions, &["a|ε", "λ|A", "a|()|∅", "'a?'", " /^a?$/ ", "“a\u{200b}?”"]),
        ("corridor", Actions, &["(L|R(R(R(R+L)*L)*L)*L)*R(R(R(R+L)*L)*L)*R(R(R+L)*L)*R(R+L)*→+"]),
    ] {
        for pattern in patterns {
            assert_eq!(mistake(&puzzle(spec), &typed(over, pattern), 0), None, "{spec}: {pattern}");
        }
    }
}

#[test]
fn a_near_miss_gets_a_shortest_walk_to_the_test_that_shows_it() {
    for (spec, over, pattern, length, passed) in [
        ("chimes", Marks, ".*", 3, false),
        ("chimes", Marks, "∅", 9, true),
        ("chimes", Actions, ".*", 3, false),
        // Its views tell `a` from `aa`, but they do not say which is accepted.
        ("figure-one", Actions, "b|a+", 1, false),
        ("craft", Marks, ".*(w.*i|i.*w).*", 13, false),
        ("key-and-door", Actions, "∅", 7, true),
        ("regex:a+", Actions, "a*", 0, false),
    ] {
        let found = mistake(&puzzle(spec), &typed(over, pattern), 0).unwrap_or_else(|| panic!("{spec}: {pattern}"));
        assert_eq!((found.word.len(), found.passed), (length, passed), "{spec}: {pattern}");
    }
}

#[test]
fn a_drawing_is_right_by_either_convention_for_missing_arrows() {
    let ends_in_ab = puzzle("regex:(a|b)*ab");
    assert_eq!(mistake(&ends_in_ab, &drawn(Actions, "0a1 1b2 2a1 2b0", &[2]), 0), None);

    let just_ab = puzzle("regex:ab");
    let attempt = worked(&just_ab, &[], &[drawn(Actions, "0a1 1b2", &[2])]);
    assert!(attempt.is_solved());
    assert_eq!(attempt.guesses[0].drawing.missing_arrow, MissingArrow::Rejects);
}

#[test]
fn removing_a_state_keeps_the_rest_of_the_drawing() {
    let mut guess = drawn(Actions, "0a1 1a2 2b3 3a0 2a2", &[3]);
    guess.drawing.start = 2;
    guess.drawing.remove_state(0);
    guess.drawing.missing_arrow = MissingArrow::Rejects;
    let target = puzzle("regex:a*b");
    assert_eq!(guess.automaton(&target).unwrap(), **target.target().truth().unwrap());
}

fn as_drawing(dfa: &automaze::Dfa, over: Over) -> Guess {
    let mut guess = drawn(over, "", &[]);
    for state in dfa.states() {
        guess.drawing.states.resize(dfa.len(), Default::default());
        guess.drawing.states[state.index()].accepting = dfa.is_accepting(state);
        for symbol in dfa.alphabet().symbols() {
            guess.drawing.set_arrow(state.index(), dfa.alphabet().name(symbol), Some(dfa.next(state, symbol).index()));
        }
    }
    guess
}

const TWO_SECRETS: &str = r#"Scene(
    name: "Two", map: ["a.##", "@_=G", "b.##"],
    legend: { 'a': Mark, 'b': Mark, '=': Gate(Not(Rule("shut"))) },
    rules: { "shut": Marks("b*"), "counts": Marks(".*b") },
    accept: All([OnGoal, Rule("counts")]),
)"#;

#[test]
fn each_secret_is_its_own_question_and_the_whole_language_answers_all() {
    let puzzle = scene(TWO_SECRETS);
    assert!(matches!(puzzle.questions(), [Question::Gate(_), Question::Goal]));
    // A slide that the gate stops is a try.
    assert_eq!(mistake(&puzzle, &typed(Marks, ".*"), 0).unwrap().word.len(), 1);

    let mut attempt = worked(&puzzle, &[], &[typed(Marks, ".*a.*")]);
    assert!(attempt.is_confirmed(0) && !attempt.is_solved());
    attempt.guesses[1] = typed(Marks, ".*b");
    attempt.check(&puzzle, 1).unwrap();
    assert!(attempt.is_solved());

    assert!(worked(&puzzle, &[], &[as_drawing(puzzle.target().truth().unwrap(), Actions)]).is_solved());
}

#[test]
fn a_hidden_ending_is_a_question_that_lava_does_not_answer() {
    let puzzle = scene(
        r#"Scene(name: "Twice", map: ["~a@.G"], legend: { 'a': Mark }, rules: { "r": Marks("aa") }, ends_when: Rule("r"))"#,
    );
    assert_eq!(puzzle.questions(), [Question::Ending]);
    assert_eq!(mistake(&puzzle, &typed(Marks, "aa+"), 0), None);
    assert_eq!(mistake(&puzzle, &typed(Marks, "aaa"), 0).map(|it| (it.word.len(), it.passed)), Some((3, true)));
}

#[test]
fn no_built_in_scene_is_solved_by_always_or_never() {
    for world in built_in::all().iter().map(|scene| scene.world()).filter(|world| world.expect().states < Some(1_000)) {
        let puzzle = Puzzle::new(Target::from_world("scene", world.clone())).unwrap();
        for pattern in [".*", "∅"] {
            let guess = typed(Guess::blank(&puzzle).over, pattern);
            let is_wrong = |question| mistake(&puzzle, &guess, question).is_some();
            assert!((0..puzzle.questions().len()).any(is_wrong), "{}: {pattern}", world.name());
        }
    }
}

/// Against trying every walk in order of length.
#[test]
fn counterexamples_are_real_and_shortest() {
    let mut rng = seeded_rng(16);
    for puzzle in [scene(TWO_SECRETS), puzzle("drawbridge"), puzzle("safe"), puzzle("tomita-4"), puzzle("tightrope")] {
        let mut walks = vec![Word::new()];
        for done in 0..400 {
            let longer: Vec<_> =
                puzzle.actions().symbols().map(|action| [&walks[done][..], &[action]].concat()).collect();
            walks.extend(longer);
        }
        for round in 0..30 {
            let over = Some([Actions, Marks, Both][round % 3]).filter(|&over| puzzle.offers(over)).unwrap_or(Actions);
            let (dfa, question) = (random_dfa(puzzle.alphabet(over), 3, &mut rng), round % puzzle.questions().len());
            let shows =
                |walk: &&Word| puzzle.finding(walk, question, over).is_some_and(|found| found.contradicts(&dfa));
            let Some(found) = mistake(&puzzle, &as_drawing(&dfa, over), question) else { continue };
            assert!(shows(&&found.word));
            assert!(walks.iter().find(shows).is_none_or(|first| first.len() == found.word.len()));
        }
    }
}

#[test]
fn steps_and_resets_are_counted_and_an_unreadable_guess_is_not() {
    let puzzle = puzzle("chimes");
    let mut attempt = worked(&puzzle, &["RRR", "", "UL", ""], &[typed(Marks, ".*")]);
    attempt.guesses[0] = typed(Marks, "(x");
    assert!(matches!(attempt.check(&puzzle, 0), Err(GuessError::Pattern(_))));
    attempt.guesses[0] = typed(Marks, ".*r.{40}");
    assert!(attempt.check(&puzzle, 0).is_err());
    assert_eq!((attempt.cost().steps, attempt.cost().resets, attempt.checks()), (5, 2, 1));

    let action = puzzle.actions().symbol("U").unwrap();
    assert_eq!((0..9_999).take_while(|_| attempt.step(action)).count(), Attempt::LONGEST_WALK);
}

#[test]
fn the_notebook_has_each_finding_once_and_nothing_else() {
    let puzzle = puzzle("chimes");
    let attempt = worked(&puzzle, &["RRRRR", "LLU", "LLURRRRDR", "UURDRRR"], &[]);
    let findings = Notebook::new(&puzzle, &attempt, 0, Marks).findings;
    let spelt = findings.iter().map(|it| (puzzle.alphabet(Marks).show(&it.history), it.passed, it.walk.len()));
    let wanted = [("λ", false, 3), ("g", false, 6), ("rgb", true, 9)];
    assert_eq!(spelt.collect::<Vec<_>>(), wanted.map(|(history, passed, steps)| (history.to_owned(), passed, steps)));
}

#[test]
fn what_cannot_be_a_puzzle_is_refused_without_its_name() {
    let target = Target::load("regex:[!-~]secret", &Default::default()).unwrap();
    assert_eq!(Puzzle::new(target).err(), Some(PuzzleError::TooManyActions(94)));
}

#[test]
fn a_thing_that_blocks_by_a_hidden_count_is_asked_about_like_a_gate() {
    let puzzle = scene(
        r#"Scene(name: "Vault", map: ["kk@%G"], counters: { "keys": (max: 2, hidden: true) }, legend: {
            'k': Thing(name: "key", on_enter: [Add("keys", 1), Remove(It)]),
            '%': Thing(name: "lock", blocks: AtMost("keys", 1), on_enter: Remove(It)) })"#,
    );
    assert!(matches!(puzzle.questions(), [Question::Gate(_)]));
    assert_eq!(mistake(&puzzle, &typed(Marks, "kk"), 0), None, "a key that has been taken is no mark");
    for (pattern, walk, passed) in [("k+", "LRR", false), ("∅", "LLRRR", true)] {
        let mistake = mistake(&puzzle, &typed(Marks, pattern), 0).unwrap();
        assert_eq!((puzzle.actions().spell(&mistake.word).as_str(), mistake.passed), (walk, passed));
    }
}
