//! DOT as Graphviz draws it, and as each kind of writer means it.

use automaze::automaton::Dfa;
use automaze::formats::dot::read;

use super::dot::graph;
use super::{assert_refused, language, parsed, warnings};

fn edges(labels: &[&str]) -> String {
    labels.iter().map(|label| format!("p -> q [label=\"{label}\"]\n")).collect()
}

#[track_caller]
fn automaton(statements: &str) -> Dfa {
    parsed(read, &graph(statements))
}

#[track_caller]
fn symbols(statements: &str) -> String {
    automaton(statements).alphabet().names().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_usual_spelling_of_an_empty_move_is_one() {
    for label in [
        "ɛ",
        "ϵ",
        "𝜀",
        "Λ",
        "eps",
        "Epsilon",
        "<eps>",
        "@epsilon",
        r"$\varepsilon$",
        r"\lambda",
        "&lambda;",
        "&#949;",
        "&epsiv;",
    ] {
        let statements = format!("p -> m [label=a] m -> q [label=\"{label}\"]");
        assert_eq!(automaton(&statements), language("a"), "{label}");
        assert_eq!(warnings(".dot", &graph(&statements)), "");
    }
    let complete = |letter| {
        format!("digraph {{ start -> p; q [shape=doublecircle] {{p q}} -> q [label=λ] {{p q}} -> p [label={letter}] }}")
    };
    assert_eq!(parsed(read, &complete('a')), language("a*"));
    assert!(warnings(".dot", &complete('a')).contains("read as an empty move"));
    let of_a_learner = complete('a').replace("start", "__start0");
    assert_eq!(parsed(read, &of_a_learner), language("[aλ]*λ"));
    assert!(warnings(".dot", &of_a_learner).contains("read as a symbol"));
    assert_eq!(parsed(read, &complete('α')), language("[αλ]*λ"));
}

#[test]
fn a_graph_means_what_is_drawn() {
    for (statements, pattern) in [
        ("p -> q [label=a] p -> q [label=b, dir=back]", "a(ba)*"),
        ("edge [dir=back] q -> p [label=a]", "a"),
        ("p -> q [label=a, dir=both]", "a(aa)*"),
        ("q -> p [label=a, dir=both, arrowhead=none]", "a"),
        ("p -> q [label=a] q -> q [label=b, dir=none]", "ab*"),
        ("p -> q [label=a] p -> q [label=b, style=\"dashed,invis\"]", "a"),
        ("p -> q [label=\"\", xlabel=a]", "a"),
        ("p -> q [label=\"&alpha;\"] q -> q [label=<&Omega;>]", "αΩ*"),
        ("p -> q [label=\"&nbsp;a&nbsp;\"] q -> q [label=\"b\\l\"]", "ab*"),
        ("p -> q [label=\"a\\nb\"] q -> q [label=<c<br/>d>]", "[ab][cd]*"),
        ("p -> q [label=\"a | b\"] q -> q [label=\"0-2, x\"]", "[ab][0-2x]*"),
        ("p -> q [label=\"[a-cx-z]\"] q -> q [label=\"(,),/,*\"]", "[a-cx-z][()/*]*"),
        ("p -> \"lo\\\nng\" [label=a] long -> q [label=b]", "ab"),
        ("m [style=\"state, accepting\"] p -> m [label=a]", "a"),
    ] {
        assert_eq!(automaton(statements), language(pattern), "{statements}");
    }
    assert_refused(read, &graph("p -> q [label=a, dir=none]"), &["no arrowhead", "file:2:3"]);
    assert_refused(read, &graph(r#"p -> q [label="\H"]"#), &["fills in"]);
}

#[test]
fn words_are_a_list_when_the_graph_shows_it() {
    for (labels, expected, is_told) in [
        (&["down,up", "up", "down"][..], "down up", false),
        (&["down, up", "up", "left,right"], "down left right up", false),
        (&["10,11", "0,1"], "0 1 10 11", false),
        (&["eps,go"], "go", false),
        (&["f(a,b),g(c)", "g(c)"], "f(a,b) g(c)", false),
        (&[r"down\nup", "up|down", "up", "down"], "down up", false),
        (&[r"down\,up", "up"], "down,up up", false),
        (&["!send", "?send", "a&b"], "!send ?send a&b", false),
        (&[r"in\/out"], "in/out", false),
        (&["0.25", "0.5"], "0.25 0.5", false),
        (&["down,up"], "down,up", true),
        (&["SYN+ACK", "SYN", "ACK"], "ACK SYN SYN+ACK", true),
        (&["a", "else"], "a else", true),
    ] {
        assert_eq!(symbols(&edges(labels)), expected);
        assert_eq!(warnings(".dot", &graph(&edges(labels))).contains("read as one symbol"), is_told, "{labels:?}");
    }
}

#[test]
fn a_known_writers_labels_mean_what_it_means() {
    let of_automata_lib = |labels| symbols(&format!("i [shape=point, tooltip=\".\"] {}", edges(labels)));
    assert_eq!(of_automata_lib(&["down,up"]), "down up");
    assert_eq!(of_automata_lib(&["(,),,,eps,ε"]), "( ) , eps");
    assert_eq!(symbols("i [shape=point, tooltip=\".\"] p -> q [label=<a <b>[<i>#1</i>]</b>>]"), "a");
    assert_eq!(symbols(&format!("p [is_start=True] p -> q [label=<x>] {}", edges(&["a,b", "ɛ", "λ"]))), "<x> a,b λ");
    let complete = ["10,11", "10", "eps", "a-z", "!eps"].map(|label| format!("{{p q}} -> q [label=\"{label}\"]"));
    assert_eq!(symbols(&complete.join(" ")), "!eps 10 10,11 a-z eps");
}

#[test]
fn another_kind_of_machine_is_refused_as_what_it_is() {
    for (labels, kind) in [
        (&["~a", "a", "true"][..], "Boolean guards"),
        (&["a & !b"], "Boolean guards"),
        (&["a && b", "a"], "Boolean guards"),
        (&["not a", "a"], "Boolean guards"),
        (&["( / push(()", "1"], "pushdown"),
        (&[") / ('q0', '(')", "1"], "pushdown"),
        (&["a, Z / AZ", "(, ε → ("], "pushdown"),
        (&[r"a, Z | AZ\nb, Z | ε"], "pushdown"),
        (&["0 → 1, R", "1;1,L"], "Turing"),
        (&["a/x", "b / y"], "transducer"),
        (&["a:0.5", "b (0.5)"], "probabilities"),
        (&["a", "(a|b)*c"], "regular expressions"),
    ] {
        assert_refused(read, &graph(&edges(labels)), &[kind]);
    }
    for (statements, kind) in [
        (edges(&["go:0.9", "go:0.1"]), "decision process"),
        (edges(&["go/x:0.9"]), "decision process"),
        (edges(&["0.5", "1"]), "Markov chain"),
        ("p -> p [label=\"go:1\"]".to_owned(), "decision process"),
        ("p -> p [label=<a<br/>x>]".to_owned(), "Mealy"),
        ("p [label=\"p/0\"] p -> p [label=a]".to_owned(), "Moore"),
        ("label=\"[Büchi]\" p -> p [label=1]".to_owned(), "infinite words"),
        ("I -> p; p [label=\"0 #3 fin: 0:1 , \"] p -> p [label=\"a \"]".to_owned(), "FlexFringe"),
    ] {
        assert_refused(read, &format!("digraph {{ __start0 -> p; {statements} }}"), &[kind]);
    }
    assert_refused(read, "digraph MONA_DFA { init -> 1; 1 -> 1 [label=true] }", &["MONA"]);
    assert!(warnings(".dot", "digraph { start -> p; p -> p [label=a] }").contains("no state is drawn as accepting"));
}
