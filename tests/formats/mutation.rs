//! A damaged file or pattern gives a canonical automaton, or an error that names it.

use automaze::automaton::{Automaton, MachineKind};
use automaze::files::{InputError, Source};
use automaze::formats::{dot, jflap, json};
use automaze::run::target::{Comparison, Target, TargetOptions};

use crate::common::mutation::survives;
use crate::{LIMIT, language};

const PATTERN: &str = "(é|<b)*&";
#[rustfmt::skip]
const DOT_PIECES: [&str; 18] = [
    "->", "=", "+", "/", "/*", "subgraph", "<", ">", "<br/>", "&#x110000;", "&amp;", "ε", "a-z", "~", " dir=both ", ":0.5",
    " shape=record ", "\\n",
];
const JSON_PIECES: [&str; 6] = ["null", "1", "2.0", "[]", "\"\"", "\\ud800"];

/// What is read is canonical, and can be written and read again.
fn examine(automaton: Automaton) {
    let (texts, minimal) = match &automaton {
        Automaton::Dfa(dfa) => ([dot::write(dfa), json::write(dfa)], Automaton::Dfa(dfa.minimise())),
        Automaton::Machine(machine) => {
            ([dot::write_machine(machine), json::write_machine(machine)], Automaton::Machine(machine.minimise()))
        }
    };
    assert_eq!(automaton, minimal);
    for (read, text) in [dot::read_any, json::read_any].into_iter().zip(texts) {
        assert_eq!(read(&Source::new("copy", &text), LIMIT).unwrap(), automaton, "{text}");
    }
}

fn read_dot(source: &Source) -> Result<(), InputError> {
    dot::read_any(source, LIMIT).map(examine)
}

fn machine(kind: MachineKind) -> std::sync::Arc<automaze::automaton::Machine> {
    Target::from_dfa("machine", &language(PATTERN)).true_machine(kind).unwrap()
}

#[test]
fn damaged_dot_acceptors() {
    let by_hand = r#"strict digraph "g" + "h" { node [shape=doublecircle] q; node [shape=circle] // é
        i [shape=point] i -> p:n; p -> {q r} -> s [label="a,\"" ] subgraph c { r -> p [label=<<b>&lt;</b>>] } }"#;
    let of_a_library =
        r#"digraph { i [tooltip=".", shape=point] i -> p; p -> p [label="down,up"] p -> q [label="ε"] }"#;
    survives(&[&dot::write(&language(PATTERN)), by_hand, of_a_library], &DOT_PIECES, 9_000, "mutant", read_dot);
}

#[test]
fn damaged_dot_moore_machines() {
    let by_hand = r#"digraph { __start0 -> p; p [label="p / dark"] q [shape=record label="{ q | lit }"]
        p -> q [label="a,b"] q -> p [label=a] }"#;
    survives(&[&dot::write_machine(&machine(MachineKind::Moore)), by_hand], &DOT_PIECES, 6_000, "mutant", read_dot);
}

#[test]
fn damaged_dot_mealy_machines() {
    let by_hand = r#"digraph { __start0 -> p; p -> q [label="a/x, b/y"] q -> p [label="a | b -> z"]
        q -> q [label=<c<br/>beep>] p -> p [label="SYN(V,0)/"] }"#;
    survives(&[&dot::write_machine(&machine(MachineKind::Mealy)), by_hand], &DOT_PIECES, 6_000, "mutant", read_dot);
}

#[test]
fn damaged_jflap() {
    let text = jflap::write(&language("é|<"), |_| [0.0; 2]).unwrap();
    let pieces = ["<", ">", "</", "<![CDATA[", "&#x110000;", "&", "<initial/>", "<!--", "[a-c]", "a,b", "λ"];
    let read = |source: &Source| jflap::read(source, LIMIT).map(|dfa| examine(Automaton::Dfa(dfa)));
    survives(&[text], &pieces, 6_000, "mutant", read);
}

#[test]
fn damaged_json() {
    let [moore, mealy] = [MachineKind::Moore, MachineKind::Mealy].map(|kind| json::write_machine(&machine(kind)));
    let read = |source: &Source| json::read_any(source, LIMIT).map(examine);
    survives(&[json::write(&language(PATTERN)), moore, mealy], &JSON_PIECES, 9_000, "mutant", read);
}

#[test]
fn damaged_patterns() {
    let texts = ["(a|b)*abb", r"^\d{2}-[^x]?$", "(?i)é[[:xdigit:]&&a-c]+|()"];
    let pieces = ["*", "+", "?", ".", "^", "$", "{2,}", r"\b", r"\W", r"\p{Ogham}", "(?-u)", "(?x)", r"\xff", "λ"];
    survives(&texts, &pieces, 2_000, "regex:", |source| {
        let (spec, options) = (format!("regex:{}", source.text), TargetOptions::default());
        let pair = Target::load_pair([&spec, &spec], &options)?;
        assert!(Comparison::of(&pair).unwrap().equal, "{spec}");
        Target::load(&spec, &options).map(|target| examine(Automaton::Dfa(target.truth().unwrap().as_ref().clone())))
    });
}
