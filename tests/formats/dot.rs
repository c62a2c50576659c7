use automaze::automaton::{Alphabet, Dfa};
use automaze::formats::dot::{read, write};

use super::{assert_refused, language, parsed};

/// A graph that starts in `p` and accepts in `q`.
pub fn graph(statements: &str) -> String {
    format!("digraph {{ __start0 -> p; q [shape=doublecircle];\n{statements} }}")
}

fn symbols(label: &str) -> Vec<String> {
    parsed(read, &graph(&format!("p -> q [label={label}]"))).alphabet().names().map(str::to_owned).collect()
}

#[test]
fn the_written_form_is_fixed() {
    let expected = r#"digraph dfa {
s0 [label="s0", shape=circle];
s1 [label="s1", shape=doublecircle];
s0 -> s1 [label="a"];
s1 -> s1 [label="a"];
__start0 [label="", shape=none];
__start0 -> s0;
}
"#;
    assert_eq!(write(&language("a+")), expected);
    assert_eq!(write(&language("a+").widen(&Alphabet::of_size(1).unwrap())), expected);
}

#[test]
fn every_way_to_mark_the_start_is_read() {
    for start in [
        "__start0 -> p",
        "__start0 -> p [label=\"\"]",
        "fake [style=invisible]; fake -> p [style=bold]",
        "qi [shape=point]; qi -> p",
        "\"\" -> p",
        "start -> p",
        "x [label=\" \"]; x -> p",
        "x [shape=plaintext]; x -> p [label=Start]",
        "p [root=true]",
    ] {
        let text = format!("digraph {{ q [shape=doublecircle]; p -> q [label=a]; {start} }}");
        assert_eq!(parsed(read, &text), language("a"), "{start}");
    }
}

#[test]
fn the_grammar_is_read_whole() {
    for (statements, pattern) in [
        ("p -> m -> q [label=a]", "aa"),
        ("p -> q [label=a]; p -> q [label=b]", "a|b"),
        ("p -> {m q} [label=a] m -> q [label=b]", "ab?"),
        ("p -> m, q [label=a] m -> q [label=b]", "ab?"),
        ("edge [label=a] p -> m; subgraph cluster_0 { edge [label=b] m -> n } n -> q", "aba"),
        ("NODE [Shape=DoubleCircle] m; node [shape=circle] p -> m -> n -> q [label=a]", "a|aaa"),
        ("node [shape=doublecircle] p -> m [label=a]", "a"),
        ("m [peripheries=2] p -> m [label=a]", "a"),
        ("p:n -> \"q\":port:sw [color=red; label=a,][weight=-.5]", "a"),
        ("p -> \"[m, n]\" [label=a] \"[m,\" + \" n]\" -> q [label=b]", "ab"),
        ("/* p -> q [label=x] */ // p -> q\n# 1\nrankdir=LR graph [label=\"}\"] p -> q [label=a]", "a"),
        ("p\u{a0}->\tétat [label=<<i>a</i>>]\r\nétat->q[xlabel=0]", "a0"),
        ("p -> q [label=a] p -> q [style=invis] {rank=same; p; q}", "a"),
        ("p -> p [label=\"a,b\"] p -> q [label=a]", "[ab]*a"),
        ("p -> m [label=\"ε\"] m -> q [label=\"a, λ\"] q -> p [label=\"\"]", "a*"),
        ("__start1 -> m; p -> q [label=a]; m -> q [label=\"&epsilon;\"]", "a?"),
    ] {
        assert_eq!(parsed(read, &graph(statements)), language(pattern), "{statements}");
    }
}

#[test]
fn a_label_alone_is_a_list_only_of_single_characters() {
    assert_eq!(symbols(r#""a, b,c""#), ["a", "b", "c"]);
    for (label, symbol) in [
        (r#""SYN(V,0)""#, "SYN(V,0)"),
        (r#""a\,b""#, "a,b"),
        (r#"",""#, ","),
        (r#""10,11""#, "10,11"),
        (r#"" go ""#, "go"),
        (r#""\"\\<&""#, "\"\\<&"),
        ("\"lo\\\r\nng\"", "long"),
        ("<a &lt; b>", "a < b"),
    ] {
        assert_eq!(symbols(label), [symbol]);
    }
    let dfa = Dfa::rejecting(Alphabet::new(["a,b", "SYN(V,0)"]).unwrap());
    assert!(write(&dfa).contains(r#"[label="a\,b"]"#) && write(&dfa).contains(r#"[label="SYN(V,0)"]"#));
}

#[test]
fn what_is_no_acceptor_is_refused_by_name() {
    assert_refused(read, &graph("p [shape=record, label=\"{p|beep}\"] p -> q [label=a]"), &["Moore machine"]);
    assert_refused(read, "digraph { __start0 -> p; p [label=\"p / 1\"]; p -> p [label=a] }", &["Moore machine"]);
    assert_refused(read, "digraph { __start0 -> p; p -> p [label=\"a / 1\"] }", &["Mealy machine"]);
    assert_refused(read, "digraph { p -> q [label=a] }", &["no start state", "__start0 -> \"p\""]);
    assert_refused(read, "graph { p -- q }", &["undirected", "file:1:1"]);
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (statements, parts) in [
        ("p -> q", ["no label", "file:2:3"]),
        ("p -> q [label=\"a]", ["never closed", "file:2:15"]),
        ("p -> q [label=“a”]", ["straight", "file:2:15"]),
        ("p -> [label=a]", ["expected a node", "file:2:6"]),
        ("p -> q [label=a,b]", ["in quotes", "file:2:18"]),
        ("p -> q [label=a] } digraph {", ["one graph", "file:2:20"]),
    ] {
        assert_refused(read, &graph(statements), &parts);
    }
    assert_refused(read, &format!("strict {}", graph("p -> q [label=a] p -> q [label=b]")), &["strict", "file:2:20"]);
    assert_refused(read, "", &["expected `digraph`"]);
}

#[test]
fn limits_hold() {
    assert_refused(read, &graph(&"{".repeat(1_000_000)), &["nested past the limit of 64"]);
    let nodes: String = (0..4_000).map(|node| format!("n{node} ")).collect();
    assert_refused(read, &graph(&format!("{{{nodes}}} -> {{{nodes}}} [label=a]")), &["transitions"]);
    let chain: String = (0..20).map(|node| format!("n{node} -> ")).collect();
    let exploding = graph(&format!("p -> p [label=\"a,b\"] p -> n0 [label=a] {chain} q [label=\"a,b\"]"));
    assert_refused(read, &exploding, &["past the limit of 10000 states"]);
}
