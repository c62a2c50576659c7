use std::fs;
use std::path::Path;

use automaze::environment::DfaEnvironment;
use automaze::run::target::{Target, TargetOptions};
use automaze::run::{Hooks, Options, Outcome, RunError, Subject, Verdict, drive};

use tempfile::NamedTempFile;

fn target(spec: &str) -> Target {
    Target::load(spec, &TargetOptions::default()).unwrap()
}

fn journalled(path: &Path) -> Options {
    Options { journal: Some(path.to_owned()), ..Options::default() }
}

fn run(target: &Target, options: &Options) -> Outcome {
    target.run(options, Hooks::default()).unwrap()
}

#[track_caller]
fn assert_refused_untouched(path: &Path, cause: &str, run: impl FnOnce(&Options) -> Result<Outcome, RunError>) {
    let before = fs::read(path).unwrap();
    let refusal = run(&journalled(path)).unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal}");
    assert_eq!(fs::read(path).unwrap(), before);
}

#[test]
fn a_run_resumes_from_any_byte_and_ends_as_it_would_have() {
    for (spec, cuts) in [("regex:b|(aa)+", 300), ("key-and-door", 40), ("chimes", 10)] {
        let (target, file) = (target(spec), NamedTempFile::new().unwrap());
        let (plain, options) = (run(&target, &Options::default()), journalled(file.path()));
        assert_eq!(run(&target, &options).report.costs, plain.report.costs, "a new journal changes no count");
        let whole = fs::read(file.path()).unwrap();
        for length in (0..whole.len()).step_by(whole.len().div_ceil(cuts)).chain([whole.len()]) {
            fs::write(file.path(), &whole[..length]).unwrap();
            let resumed = run(&target, &options);
            assert_eq!((&resumed.hypothesis, resumed.report.queries), (&plain.hypothesis, plain.report.queries));
            assert!(resumed.report.actions.total() <= plain.report.actions.total());
            assert_eq!(resumed.report.actions.total() == 0, length == whole.len());
            assert!(fs::read(file.path()).unwrap() == whole, "{spec} cut at byte {length}");
        }
    }
}

#[test]
fn a_resumed_run_pays_again_only_for_the_walk_that_was_cut() {
    let (target, file) = (target("random:30,3,1"), NamedTempFile::new().unwrap());
    let whole = run(&target, &Options::default()).report.actions;
    let first = run(&target, &Options { max_actions: whole.total() / 2, ..journalled(file.path()) }).report.actions;
    let second = run(&target, &journalled(file.path())).report;
    assert_eq!(second.verdict, Verdict::Exact);
    assert!(first.resets + second.actions.resets <= whole.resets + 1);
    assert!(second.actions.total() < whole.total());
}

#[test]
fn another_seed_or_sight_can_share_a_journal() {
    let (target, file) = (target("key-and-door"), NamedTempFile::new().unwrap());
    for (seed, blind) in [(1, false), (2, false), (3, true)] {
        let options = Options { seed, blind, max_actions: 100_000, ..Options::default() };
        let (plain, shared) =
            (run(&target, &options), run(&target, &Options { journal: Some(file.path().into()), ..options }));
        assert_eq!(shared.report.verdict, plain.report.verdict);
        assert!(shared.report.actions.total() <= plain.report.actions.total());
    }
}

/// Every later release must read this.
const VERSION_1: &str = r#"{"format":"automaze-journal","version":1,"actions":["a"],"environment":{"name":"mine"}}
- - 0
0 0 1
"#;

fn drive_as_mine(pattern: &str, words: &str, options: &Options) -> Result<Outcome, RunError> {
    let dfa = target(pattern).truth().unwrap().clone();
    let subject =
        Subject { name: "mine", alphabet: dfa.alphabet(), environment: &mut DfaEnvironment::new(&dfa), truth: None };
    let words = Some(vec![dfa.alphabet().parse(words).unwrap()]);
    drive(subject, &Options { words, ..options.clone() }, Hooks::default())
}

#[test]
fn version_one_is_read_however_it_was_saved() {
    let file = NamedTempFile::new().unwrap();
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}", VERSION_1.replace('\n', " \r\n\r\n"))] {
        fs::write(file.path(), text).unwrap();
        let outcome = drive_as_mine("regex:a", "aaa", &journalled(file.path())).unwrap();
        assert!(outcome.hypothesis.accepts(&outcome.hypothesis.alphabet().parse("a").unwrap()));
        assert!(fs::read_to_string(file.path()).unwrap().contains("\n1 0 0\n2 0 0\n"));
    }
}

#[test]
fn what_is_not_this_environments_journal_is_refused_untouched() {
    let file = NamedTempFile::new().unwrap();
    for (text, cause) in [
        ("my notes\n".to_owned(), "not a journal"),
        ("no line end".to_owned(), "not a journal"),
        (VERSION_1.replace('\n', "\r"), "carriage returns"),
        (VERSION_1.replace(":1,", ":99,"), "version 99"),
        (VERSION_1.replace("mine", "yours"), "another environment"),
        (VERSION_1.replace("\"a\"", "\"b\""), "other actions"),
        (VERSION_1.replace("0 0 1", "7 0 1"), "line 3 is damaged"),
        (VERSION_1.replace("0 0 1", "0 0 0") + "1 0", "another answer to the word a"),
    ] {
        fs::write(file.path(), text).unwrap();
        assert_refused_untouched(file.path(), cause, |options| drive_as_mine("regex:a", "aaa", options));
    }
    // Even when the file has every answer that the run would ask for.
    fs::write(file.path(), "").unwrap();
    drive_as_mine("regex:a", "aaa", &journalled(file.path())).unwrap();
    assert_refused_untouched(file.path(), "another answer", |options| drive_as_mine("regex:aa", "aaa", options));
    for (first, second) in [("regex:ab", "regex:ba"), ("key-and-door", "chimes"), ("figure-one", "regex:b|(aa)+")] {
        fs::write(file.path(), "").unwrap();
        run(&target(first), &journalled(file.path()));
        assert_refused_untouched(file.path(), "another environment", |options| {
            target(second).run(options, Hooks::default())
        });
    }
}

#[test]
fn two_runs_cannot_have_one_journal_at_once() {
    let (target, file) = (target("regex:ab"), NamedTempFile::new().unwrap());
    let mut refusal = None;
    let mut meanwhile = |_| {
        refusal.get_or_insert_with(|| target.run(&journalled(file.path()), Hooks::default()).unwrap_err());
    };
    target.run(&journalled(file.path()), Hooks { events: Some(&mut meanwhile), ..Hooks::default() }).unwrap();
    assert!(refusal.unwrap().to_string().contains("another run is using it"));
}
