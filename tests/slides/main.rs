//! `render --part`, in the formats that need no window.

#[path = "../common/mod.rs"]
mod common;
mod legibility;
mod no_reset;
mod table;

use std::fs;

use common::{automaze, automaze_in};

const AWKWARD: &str = r#"digraph { __start0 -> a; b [shape=doublecircle];
    a -> b [label="\\input{x}"]; b -> a [label="50%_#1"]; a -> a [label="<$x^2$&~>"]; b -> b [label="日"] }"#;

/// The file that `render` writes.
fn rendered(args: &[&str], name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("awkward.dot"), AWKWARD).unwrap();
    automaze_in(folder.path(), &[&["render", "--out", name], args].concat()).exits(0);
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(String::from)
        .collect()
}

#[test]
fn each_part_is_an_svg_of_that_part_alone() {
    for (scene, part, own) in [
        ("key-and-door", "automaton", "holding gold"),
        ("key-and-door", "table", "T∖P"),
        ("chimes", "rule", "gate open"),
        ("chimes", "world", "g"),
    ] {
        let texts = texts(&rendered(&[scene, "--part", part], "a.SVG"));
        assert!(texts.iter().any(|text| text == own), "{part}: {texts:?}");
        assert!(!texts.iter().any(|text| text.contains("Learned") || text.contains("author")), "{part}");
    }
}

#[test]
fn a_moment_before_the_end_keeps_the_secret() {
    let early = texts(&rendered(&["chimes", "--part", "rule", "--at", "start"], "a.svg"));
    assert!(early.len() == 1 && early[0].starts_with("No rule yet."), "{early:?}");
    let late = texts(&rendered(&["chimes", "--part", "rule", "--show-errors"], "a.svg"));
    assert!(late.iter().any(|text| text.starts_with("The author's: ")));
}

#[test]
fn tikz_has_every_state_and_transition_of_the_papers_figure() {
    let tikz = rendered(&["figure-one", "--part", "automaton"], "a.tex");
    let nodes = tikz.lines().filter(|line| line.contains(r"\node[state"));
    assert_eq!(nodes.map(|line| line.contains("accepting")).collect::<Vec<_>>(), [false, false, true, true, false]);
    let edge = |line: &str| {
        let (from, rest) = line.trim().strip_prefix(r"\path[->] (q")?.split_once(')')?;
        let (label, to) = rest.split_once('{')?.1.split_once("} (q")?;
        Some(format!("{from} {} {}", label.replace(r",\ ", ""), to.strip_suffix(");")?))
    };
    let edges: Vec<String> = tikz.lines().filter_map(edge).collect();
    assert_eq!(edges, ["0 a 1", "0 b 2", "1 a 3", "1 b 4", "2 ab 4", "3 a 1", "3 b 4", "4 ab 4"]);
}

#[test]
fn names_stay_text() {
    for part in ["automaton", "table"] {
        let args = ["awkward.dot", "--learner", "iid", "--part", part];
        let texts = texts(&rendered(&args, "a.svg"));
        assert!([r"\input{x}", "<$x^2$&~>"].iter().all(|name| texts.iter().any(|text| text == name)), "{texts:?}");
        let latex = rendered(&args, "a.tex");
        assert!(latex.contains(r"\texttt{\symbol{92}}input\texttt{\symbol{123}}x") && !latex.contains(r"\input{"));
        assert!(latex.contains(r"50\%\texttt{\symbol{95}}\#1") && latex.contains(r"\automazeletter{65E5}"));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_a_way_out() {
    for (args, cause) in [
        (&["chimes", "--out", "a.svg"][..], "add --part"),
        (&["chimes", "--out", "a.pdf", "--part", "rule"], ".svg or .tex"),
        (&["chimes", "--out", "a.tex", "--part", "rule"], "only the automaton and the table"),
        (&["chimes", "--out", "a.png", "--part", "table"], "keeps no table; add --learner iid"),
        (&["chimes", "--out", "a.png", "--large-table"], "keeps no table; add --learner iid"),
        (&["key-and-door", "--out", "a.svg", "--part", "table", "--at", "start"], "a later --at"),
        (&["key-and-door", "--out", "a.svg", "--part", "table", "--at", "predict:99"], "the run has"),
        (&["key-and-door", "--out", "a.svg", "--part", "rule"], "no rule apart from its automaton"),
        (&["figure-one", "--learner", "lazy-iid", "--out", "a.svg", "--part", "rule"], "no rule apart"),
        (&["regex:ab", "--out", "a.svg", "--part", "world"], "no map"),
        (
            &["random:2000,2,1", "--examples", "teacher", "--out", "a.tex", "--part", "automaton"],
            "more than TeX can draw",
        ),
    ] {
        automaze(&[&["render"], args].concat()).exits(2).tells(cause);
    }
}

#[test]
fn the_run_that_is_drawn_is_announced_assured_and_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &[&str], curve: &str| {
        let options = ["figure-one", "--unaided", "--effort", "0.02", "--extra-states", "1", "--curve", curve];
        let told = automaze_in(folder.path(), &[command, &options].concat()).exits(0).tells("will cost at most");
        (told, fs::read_to_string(folder.path().join(curve)).unwrap())
    };
    let (drawn, curve) = run(&["render", "--part", "automaton", "--at", "start", "--out", "a.svg"], "drawn.csv");
    let (plain, expected) = run(&["run"], "plain.csv");
    assert_eq!(curve, expected);
    assert_eq!(drawn.stderr.matches("will cost").count(), plain.stderr.matches("will cost").count());
    plain.prints(drawn.tells("passed the complete test").stderr.lines().last().unwrap());
}
