use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use automaze::external::{Program, serve};
use automaze::run::target::{Target, TargetOptions};
use automaze::run::{Hooks, Options, Stopped, Verdict};

use crate::common::{BINARY, automaze, automaze_in, brief};

const PATIENT: Duration = Duration::from_secs(600);
const GREET: &str = r#"echo '{"actions": ["go", "stop"]}'"#;
const NO: &str = r#"echo '{"accepted": false}'"#;

fn failure_of(script: &str) -> String {
    let target = Target::program(["sh", "-c", &format!("{GREET}; {script}")], PATIENT).unwrap();
    let words = ["go go", "go stop"].map(|word| target.alphabet().parse(word).unwrap());
    let outcome = target.run(&Options { words: Some(words.into()), ..Options::default() }, Hooks::default()).unwrap();
    assert_eq!(outcome.report.stopped, Stopped::Failed);
    outcome.failure.unwrap()
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let found = (0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    });
    assert!(found, "it never happened that {what}");
}

/// A program that starts a child, writes both ids to `pids`, and hangs on its first request.
fn hanging(pids: &Path) -> String {
    format!("trap '' TERM INT; sleep 100 & {GREET}; read -r request; echo $$ $! > '{}'; wait", pids.display())
}

fn wait_for_hang(pids: &Path) {
    eventually("the program hung", || fs::read_to_string(pids).is_ok_and(|text| text.ends_with('\n')));
}

fn assert_all_end(pids: &Path) {
    for pid in fs::read_to_string(pids).unwrap().split_whitespace() {
        let state = || Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        eventually("the program's processes ended", || matches!(state().trim_ascii(), [] | [b'Z', ..]));
    }
}

#[test]
fn a_served_world_is_learned_exactly_but_never_called_so() {
    let served = Target::program([BINARY, "serve", "figure-one"], PATIENT).unwrap();
    let direct = Target::load("figure-one", &TargetOptions::default()).unwrap();
    let options = Options { unaided: true, ..brief() };
    let expected = direct.run(&options, Hooks::default()).unwrap();
    // The second run starts a second process.
    for _ in 0..2 {
        let outcome = served.run(&options, Hooks::default()).unwrap();
        assert_eq!(&outcome.hypothesis, direct.truth().unwrap().as_ref());
        assert_eq!((outcome.report.verdict, outcome.report.costs), (Verdict::Unverified, expected.report.costs));
    }
}

#[test]
fn each_failure_names_its_cause_and_the_word() {
    for (second_answer, cause) in [
        ("exit 3", "exit status: 3"),
        ("sleep 100 & exit 3", "exit status: 3"),
        ("echo Traceback", "`Traceback`"),
        ("echo '[true]'", "not a JSON object"),
        (r#"echo '{"over": true}'"#, "missing field `accepted`"),
        (r#"echo '{"accepted": 1}'"#, "expected a boolean"),
        (r#"printf '{"accepted": fal'"#, "EOF"),
        (r#"printf '{"accepted": false}\n{"accepted": true}\n'"#, "unasked"),
        ("head -c 1100000 /dev/zero", "1 MiB"),
    ] {
        let failure = failure_of(&format!("read -r _; {NO}; read -r _; {second_answer}"));
        assert!(failure.contains(cause) && failure.contains("word go"), "{failure}");
    }
    let fickle = r#"n=0; while read -r _; do n=$((n + 1)); echo "{\"accepted\": false, \"view\": $n}"; done"#;
    assert!(failure_of(fickle).contains("in two ways"));
}

#[test]
fn a_program_that_names_no_actions_is_refused() {
    for (script, cause) in [
        ("exit 4", "exit status: 4"),
        ("echo Welcome", "`Welcome`"),
        (r#"echo '{"actions": ["a", "a"]}'"#, "one name"),
        (r#"echo '{"actions": [""]}'"#, "empty"),
    ] {
        let refusal = Target::program(["sh", "-c", script], PATIENT).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    automaze(&["run", "--", "./absent"]).exits(2).tells("cannot start");
    automaze(&["run", "--timeout", "0.1", "--", "sleep", "100"]).exits(2).tells("timed out");
    automaze(&["run", "figure-one", "--", "true"]).exits(2).tells("not both");
}

#[test]
fn a_hang_times_out_and_the_hypothesis_is_still_written() {
    let folder = tempfile::tempdir().unwrap();
    let pids = folder.path().join("pids");
    let args = ["run", "--timeout", "2", "--out", "so-far.dot", "--", "sh", "-c", &hanging(&pids)];
    automaze_in(folder.path(), &args).tells("timed out").tells("word λ");
    assert!(fs::read_to_string(folder.path().join("so-far.dot")).unwrap().contains("stop"));
    assert_all_end(&pids);
}

#[test]
fn a_cancel_ends_a_wait() {
    let folder = tempfile::tempdir().unwrap();
    let (pids, cancel) = (folder.path().join("pids"), AtomicBool::new(false));
    let target = Target::program(["sh", "-c", &hanging(&pids)], PATIENT).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            wait_for_hang(&pids);
            cancel.store(true, Ordering::Relaxed);
        });
        let outcome = target.run(&Options::default(), Hooks { cancel: Some(&cancel), ..Hooks::default() }).unwrap();
        assert_eq!(outcome.report.stopped, Stopped::Interrupted);
    });
    assert_all_end(&pids);
}

#[test]
fn nothing_outlives_a_killed_run() {
    let folder = tempfile::tempdir().unwrap();
    let pids = folder.path().join("pids");
    let mut run =
        Command::new(BINARY).args(["run", "--", "sh", "-c", &hanging(&pids)]).stderr(Stdio::null()).spawn().unwrap();
    wait_for_hang(&pids);
    run.kill().unwrap();
    run.wait().unwrap();
    assert_all_end(&pids);
}

#[test]
fn a_journal_is_refused_once_a_file_that_the_program_names_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let write = |pattern| automaze_in(folder.path(), &["run", pattern, "--out", "served.dot"]).exits(0);
    let args = ["run", "--json", "--effort", "0.02", "--journal", "j", "--", BINARY, "serve", "served.dot"];
    let run = || automaze_in(folder.path(), &args);
    write("regex:ab*");
    let [first, again] = [(); 2].map(|()| run().exits(0).json()["steps"].as_u64());
    assert!(again < first);
    write("regex:ba*");
    run().exits(2).tells("`served.dot` has changed");
}

#[test]
fn nothing_is_accepted_after_the_end_with_sight_or_blind() {
    let rewarded_at_two_steps = r#"echo '{"actions": ["a"]}'
        while read -r request; do
            case $request in *reset*) n=0 ;; *) n=$((n + 1)) ;; esac
            [ $n -lt 2 ] && echo '{"accepted": false}' || echo '{"accepted": true, "over": true}'
        done"#;
    let target = Target::program(["sh", "-c", rewarded_at_two_steps], PATIENT).unwrap();
    let expected = Target::load("regex:aa", &TargetOptions::default()).unwrap();
    for blind in [false, true] {
        let outcome = target.run(&Options { blind, ..brief() }, Hooks::default()).unwrap();
        assert_eq!(&outcome.hypothesis, expected.truth().unwrap().as_ref());
    }
}

#[test]
fn a_prompt_is_named_as_the_cause() {
    // This is the signal that the system sends to a background job that reads the terminal.
    automaze(&["run", "--", "sh", "-c", "kill -s TTIN 0"]).exits(2).tells("tried to use the terminal");
    assert!(failure_of("read -r _; sh -c 'kill -s TTOU 0'").contains("tried to use the terminal"));
    automaze(&["run", "--timeout", "1", "--", "sh", "-c", "printf 'Name: '; read -r _"]).exits(2).tells("prompt");
}

#[test]
fn a_step_count_in_the_view_is_named_unless_the_agent_is_blind() {
    let counting = r#"echo '{"actions": ["a"]}'
        while read -r request; do
            case $request in *reset*) n=0 ;; *) n=$((n + 1)) ;; esac
            echo "{\"accepted\": true, \"view\": $n}"
        done"#;
    automaze(&["run", "--", "sh", "-c", counting]).exits(2).tells("step count");
    let long_word = "a".repeat(11_000);
    automaze(&["run", "--blind", "--words", &long_word, "--", "sh", "-c", counting]).exits(0);
}

#[test]
fn truncated_cuts_a_step_off_and_is_served_again() {
    let script = format!(r#"{GREET}; read -r _; {NO}; while read -r _; do echo '{{"truncated": true}}'; done"#);
    let mut program = Program::start(&["sh", "-c", &script].map(Into::into), PATIENT, None).unwrap();
    let (alphabet, mut answers) = (program.alphabet().clone(), Vec::new());
    let requests = "{\"reset\": true}\n{\"step\": \"go\"}\n{\"reset\": true}\n";
    let served = program.lend(None, |world| serve(&alphabet, world, requests.as_bytes(), &mut answers));
    assert!(served.unwrap_err().to_string().contains("answered a reset with `truncated`"));
    assert_eq!(String::from_utf8(answers).unwrap().lines().nth(2), Some(r#"{"truncated": true}"#));
}

#[test]
fn a_changed_module_is_noticed_by_a_resumed_run() {
    let folder = tempfile::tempdir().unwrap();
    let run = |pushes: u8| {
        let door = include_str!("released/door.py").replace("N=3", &format!("N={pushes}"));
        fs::write(folder.path().join("door.py"), door).unwrap();
        automaze_in(folder.path(), &["run", "--effort", "0.02", "--journal", "j", "--", "python3", "-B", "-m", "door"])
    };
    run(3).exits(0).prints("4 states");
    for pushes in [2, 4, 5] {
        run(pushes).exits(2).tells("start a new journal");
    }
    run(3).exits(0).prints("4 states");
}
