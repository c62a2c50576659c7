//! The table, as a teacher uses it.

use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::slide::Part;
use automaze::timeline::{Goal, Job, Spelling};
use automaze::viewer::{Setup, Viewer};
use bevy_egui::egui::{Key, Pos2, Rect, pos2, vec2};

use crate::screen::Screen;

fn job(spec: &str) -> Job {
    let mut job = Job::usual(Target::load(spec, &Default::default()).unwrap());
    job.options.learner = LearnerKind::Iid;
    job
}

/// The paper's run, recorded and paused at its start.
fn figure_one() -> Screen {
    let mut job = job("figure-one");
    job.options.words = Some(["b", "a", "aa"].map(|word| job.target.alphabet().parse(word).unwrap()).into());
    let mut screen = Screen::new(job);
    screen.viewer.run.player.look_ahead();
    screen
}

/// What is to the right of the large table's names of sections.
fn rows_area(screen: &Screen) -> Rect {
    let (top, bottom) = (screen.find("Large").y + 14.0, screen.find("P′ is the dead state").y - 12.0);
    Rect::from_min_max(pos2(screen.find("P′").x + 20.0, top), pos2(screen.bounds().right(), bottom))
}

/// The large table's lines, the headings first.
fn lines(screen: &Screen) -> Vec<String> {
    let mut texts = screen.texts_in(rows_area(screen));
    texts.sort_by(|one, other| one.1.y.total_cmp(&other.1.y));
    let join = |line: &mut [(&str, Pos2)]| {
        line.sort_by(|one, other| one.1.x.total_cmp(&other.1.x));
        line.iter().map(|text| text.0).collect::<Vec<_>>().join(" ")
    };
    texts.chunk_by_mut(|one, next| next.1.y - one.1.y < 8.0).map(join).collect()
}

#[track_caller]
fn row(screen: &Screen, word: &str) -> Pos2 {
    screen.texts_in(rows_area(screen)).into_iter().find(|text| text.0 == word).unwrap().1
}

fn click_rows(screen: &mut Screen, words: [&str; 2]) {
    for word in words {
        let at = row(screen, word);
        screen.drag(at, at);
    }
}

fn play(screen: &mut Screen) {
    screen.viewer.run.player.look_ahead();
    screen.viewer.fix_frame_time(0.3);
    while screen.viewer.run.player.is_playing() {
        screen.frame();
    }
    screen.settle();
}

#[test]
fn the_large_table_is_the_papers_and_fills_half_of_the_window() {
    let mut screen = figure_one();
    screen.press(&[Key::End, Key::L]);
    let expected = [
        "λ b a aa",
        "∅ d₀ ✗ ✗ ✗ ✗",
        "B λ ✗ ✔ ✗ ✔",
        "C a ✗ ✗ ✔ ✗",
        "A b ✔ ✗ ✗ ✗",
        "D aa ✔ ✗ ✗ ✔",
        "∅ ab ✗ ✗ ✗ ✗",
        "∅ ba ✗ ✗ ✗ ✗",
        "∅ bb ✗ ✗ ✗ ✗",
        "C aaa ✗ ✗ ✔ ✗",
        "∅ aab ✗ ✗ ✗ ✗",
    ];
    assert_eq!(lines(&screen), expected);
    assert!(screen.find("P′").y < row(&screen, "aa").y && row(&screen, "ab").y < screen.find("T∖P").y);
    assert!((screen.find("Table").x / screen.bounds().width() - 0.5).abs() < 0.05 && screen.find("Table").y < 100.0);
    screen.click("Large");
    assert!(screen.find("Table").y > 500.0 && screen.has("Examples"));
}

#[test]
fn in_teach_the_class_sees_its_word_become_rows() {
    let mut screen = Screen::new(job("figure-one"));
    screen.click("Teach");
    screen.click("Only the class gives examples");
    screen.find("The table starts with the first surprise.");
    screen.write("b");
    screen.press(&[Key::Enter]);
    play(&mut screen);
    assert_eq!(lines(&screen), ["λ b", "∅ d₀ ✗ ✗", "B λ ✗ ✔", "A b ✔ ✗", "∅ a ✗ ✗", "∅ ba ✗ ✗", "∅ bb ✗ ✗"]);
    screen.write("aa");
    screen.press(&[Key::Enter]);
    play(&mut screen);
    assert!(row(&screen, "aa").y < row(&screen, "ab").y && screen.has("Learned exactly."));
    screen.click("Large");
    assert!(screen.has("aaa") && screen.has("Hand it over"), "the small table stays in view too");
}

#[test]
fn the_run_stops_before_each_split_and_judges_the_classs_answer() {
    let mut screen = figure_one();
    screen.press(&[Key::L, Key::P]);
    for split in 0..3 {
        screen.press(&[Key::Space]);
        play(&mut screen);
        assert_eq!(screen.viewer.run.player.moment().tally.splits, split);
        assert!(screen.has("Predict. Two rows of P′") && !screen.has("Split."));
    }
    assert_eq!(lines(&screen)[0], "λ b a", "the new column is not given away");
    for (words, verdict) in [
        (["ab", "ba"], "No. Only the words of P′"),
        (["d₀", "aa"], "No. d₀ and aa have different rows"),
        (
            ["b", "aa"],
            "Right! b and aa are equal, but after a they differ in the column a. So the ending aa parts them.",
        ),
    ] {
        click_rows(&mut screen, words);
        screen.find(verdict);
    }
    screen.press(&[Key::ArrowDown]);
    assert!(screen.has("Split. aa and b") && lines(&screen)[0] == "λ b a aa");
    screen.press(&[Key::Home, Key::ArrowDown, Key::ArrowDown]);
    screen.find("Predict.");
}

#[test]
fn a_lesson_waits_for_the_prediction_and_then_goes_on() {
    let mut screen = Screen::new(job("figure-one"));
    for label in ["Teach", "Only the class gives examples", "Predict"] {
        screen.click(label);
    }
    screen.write("b");
    screen.press(&[Key::Enter]);
    play(&mut screen);
    click_rows(&mut screen, ["d₀", "λ"]);
    screen.find("Right!");
    screen.press(&[Key::Space]);
    play(&mut screen);
    screen.find("b is accepted, and the automaton agrees. What is the next word?");
}

#[test]
fn a_row_under_the_pointer_is_walked_in_the_world() {
    let mut screen = figure_one();
    screen.press(&[Key::End, Key::L]);
    assert!(screen.has("✔ accepted"));
    screen.hover(row(&screen, "aab"));
    let tape = Rect::from_center_size(screen.find("Word"), vec2(600.0, 10.0));
    let texts: Vec<&str> = screen.texts_in(tape).into_iter().map(|text| text.0).collect();
    assert_eq!(texts, ["Word", "a", "a", "b", "✘ rejected"]);
}

#[test]
fn at_every_split_the_small_table_shows_the_captions_rows_and_the_column_that_parts_them() {
    for spec in ["key-and-door", "figure-one", "regex:(a{20})*"] {
        let mut screen = Screen::new(job(spec));
        screen.go_to(Goal::End);
        let target = screen.viewer.run.player.job().target.clone();
        let (spelling, truth) = (Spelling::of(&target), target.truth().unwrap());
        let marks = screen.viewer.run.player.log().split_marks().to_vec();
        assert!(!marks.is_empty());
        for mark in marks {
            screen.go_to(Goal::At(mark.cursor));
            let moment = screen.viewer.run.player.moment();
            let (split, caption) = (moment.split().unwrap(), moment.sentence(&spelling).to_string());
            let area = Rect::from_min_size(pos2(0.0, screen.find("Table").y + 12.0), vec2(690.0, 115.0));
            let texts = screen.texts_in(area);
            let is_at = |text: &str, at: Pos2| texts.iter().any(|shown| shown.0 == text && shown.1.distance(at) < 6.0);
            let places = |text: String| texts.iter().filter(move |shown| shown.0 == text).map(|shown| shown.1);
            assert!(screen.has(&caption));
            for (word, other) in [(Some(split.new), split.old), (split.old, Some(split.new))] {
                let name = word.map_or("d₀".to_owned(), |word| spelling.route_beside(word, other));
                assert!(word.is_none() || caption.contains(&format!(" {name} ")), "{name}: {caption}");
                let accepted = word.is_some_and(|word| truth.accepts(&[word, split.suffix].concat()));
                let mark = if accepted { "✔" } else { "✘" };
                let has_cell =
                    |row: Pos2| places(spelling.brief(split.suffix)).any(|at| is_at(mark, pos2(at.x, row.y)));
                assert!(places(name).any(has_cell), "{caption}");
            }
        }
    }
}

#[test]
fn a_complete_test_is_announced_and_the_end_has_its_assurance() {
    let mut job = job("figure-one");
    (job.options.unaided, job.options.effort, job.options.extra_states) = (true, 0.02, Some(1));
    let mut screen = Screen::new(job);
    screen.press(&[Key::End]);
    screen.find("Assurance. The result passed the complete test");
    // Past the final hypothesis, which comes with its rules.
    screen.press(&[Key::ArrowUp, Key::ArrowUp]);
    assert!(screen.has("The complete test of the 5-state hypothesis will cost at most") && !screen.has("Assurance."));
}

#[test]
fn a_part_is_drawn_with_no_controls() {
    for (spec, part, text) in [
        ("figure-one", Part::Table, "aaa"),
        ("figure-one", Part::Automaton, "a, b"),
        ("chimes", Part::Rule, "gate open"),
    ] {
        let job =
            if part == Part::Rule { Job::usual(Target::load(spec, &Default::default()).unwrap()) } else { job(spec) };
        let mut screen = Screen::of(spec);
        (screen.viewer, screen.shell) = Viewer::new(Setup { part: Some(part), ..Setup::new(job) }, Default::default());
        screen.viewer.fix_frame_time(0.0);
        screen.go_to(Goal::End);
        assert!(
            screen.has(text) && !screen.has("Watch") && !screen.has("Learned") && !screen.has("The world"),
            "{part:?}"
        );
    }
}
