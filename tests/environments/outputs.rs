//! What commands do to the files that they write, and to the terminal.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{BINARY, automaze_in, finish};

/// Each command that writes, up to its path, and the extension that it takes.
const WRITERS: [(&[&str], &str); 7] = [
    (&["run", "corridor", "--out"], "dot"),
    (&["run", "corridor", "--journal"], "journal"),
    (&["check", "corridor", "--out"], "json"),
    (&["infer", "sample.txt", "--out"], "jff"),
    (&["bench", "corridor", "--out"], "svg"),
    (&["test", "corridor", "--junit"], "xml"),
    (&["render", "corridor", "--out"], "png"),
];

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn what_must_not_be_replaced_is_refused_before_the_work() {
    for (command, extension) in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).with_extension(extension);
        fs::write(folder.path().join("sample.txt"), "1 1\n1 1 a\n").unwrap();
        finish(Command::new("mkfifo").arg(path("pipe"))).exits(0);
        symlink(path("pipe"), path("link")).unwrap();
        symlink(path("loop"), path("loop")).unwrap();
        symlink("absent/file", path("astray")).unwrap();
        fs::create_dir(path("folder")).unwrap();
        fs::write(path("locked"), "").unwrap();
        fs::set_permissions(path("locked"), fs::Permissions::from_mode(0o444)).unwrap();
        let before = names(folder.path());
        for (name, cause) in [
            ("pipe", "a pipe"),
            ("link", "a pipe"),
            ("loop", "links"),
            ("astray", "folder does not exist"),
            ("absent/file", "folder does not exist"),
            ("folder", "a folder"),
            ("locked", "read-only"),
        ] {
            let refused = automaze_in(folder.path(), &[command, &[path(name).to_str().unwrap()]].concat());
            assert_eq!(refused.exits(2).tells(cause).stdout, "");
        }
        assert!(path("pipe").metadata().unwrap().file_type().is_fifo());
        assert_eq!((names(folder.path()), fs::read(path("locked")).unwrap()), (before, Vec::new()));
    }
}

#[test]
fn a_dangling_link_is_followed_and_permissions_are_kept() {
    for (command, extension) in WRITERS.into_iter().filter(|(command, _)| command[0] != "render") {
        let folder = tempfile::tempdir().unwrap();
        let (link, real) = (format!("link.{extension}"), folder.path().join("real"));
        fs::write(folder.path().join("sample.txt"), "1 1\n1 1 a\n").unwrap();
        symlink("real", folder.path().join(&link)).unwrap();
        let write = || automaze_in(folder.path(), &[command, &[&link]].concat()).exits(0);
        write();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        write();
        let written = real.metadata().unwrap();
        assert!(written.len() > 0 && written.permissions().mode() & 0o777 == 0o600);
        assert!(folder.path().join(&link).is_symlink());
        assert_eq!(names(folder.path()), [&link, "real", "sample.txt"]);
    }
}

#[test]
fn an_output_cannot_be_the_journal_or_the_log() {
    let folder = tempfile::tempdir().unwrap();
    automaze_in(folder.path(), &["bench", "corridor", "--seed", "1", "--journal", "j.svg", "--out", "./j.svg"])
        .exits(2)
        .tells("own input or journal");
    let log = fs::File::create(folder.path().join("log")).unwrap();
    finish(Command::new(BINARY).current_dir(&folder).args(["test", "corridor", "--junit", "log"]).stdout(log))
        .exits(2)
        .tells("printed output");
}

#[test]
fn a_failed_run_keeps_an_earlier_result() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good.dot"), "earlier").unwrap();
    let run = |answers: &str, options: &[&str]| {
        let script = format!(
            r#"echo '{{"actions": ["a"]}}'; for it in {answers}; do read -r _; echo "{{\"accepted\": $it}}"; done"#
        );
        automaze_in(folder.path(), &[&["run", "--out", "good.dot"], options, &["--", "sh", "-c", &script]].concat())
            .exits(2)
            .tells("good.dot is left as it was")
    };
    run("", &["--journal", "j"]);
    assert_eq!(names(folder.path()), ["good.dot"]);
    run("true true true true", &[]).tells("good.unfinished-1.dot");
    assert_eq!(names(folder.path()), ["good.dot", "good.unfinished-1.dot"]);
    assert_eq!(fs::read_to_string(folder.path().join("good.dot")).unwrap(), "earlier");
}

#[test]
fn names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let (scene, graph) = ("\u{1b}[2J.ron", "a.dot");
    fs::write(
        folder.path().join(scene),
        r#"Scene(name: "\u{1b}]0;T\u{7}\u{9b}2J\r\nverdict", map: ["@G"], expect: (states: 9))"#,
    )
    .unwrap();
    fs::write(
        folder.path().join(graph),
        "digraph { __start0 -> s; s [shape=doublecircle]; s -> s [label=\"\u{9b}2J\"] }",
    )
    .unwrap();
    for command in ["run", "check", "bench", "test", "serve"] {
        for arguments in
            [&[command, scene][..], &[command, graph], &[command, graph, "--json"], &[command, "\u{1b}.dot"]]
        {
            let finished = automaze_in(folder.path(), arguments);
            let shown = finished.stdout + &finished.stderr;
            assert!(!shown.contains(|letter: char| letter.is_control() && letter != '\n'), "{shown:?}");
        }
    }
    automaze_in(folder.path(), &["run", scene]).exits(0).prints(r"\u{1b}]0;T\u{7}\u{9b}2J\r\nverdict");
}

#[test]
fn bench_ends_when_its_reader_does() {
    let arguments = ["bench", "office", "--seeds", "1..1000000", "--json"];
    let mut bench = Command::new(BINARY).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(bench.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(bench.wait().unwrap().success());
}
