use automaze::formats::json::{read, write};

use super::{assert_refused, language, parsed};

/// Every later release must read this.
const VERSION_1: &str = r#"{
  "format": "automaze-dfa",
  "version": 1,
  "alphabet": ["a","b"],
  "start": 0,
  "accepting": [1],
  "transitions": [
    [0,1],
    [2,2],
    [2,2]
  ]
}
"#;

#[test]
fn version_one_is_read_and_written() {
    assert_eq!(parsed(read, VERSION_1), language("a*b"));
    assert_eq!(write(&language("a*b")), VERSION_1);
}

#[test]
fn a_table_may_be_partial_and_in_any_order() {
    let text = r#"{"transitions": [[null, null], [0.0, 1.0]], "start": 1, "accepting": [0], "alphabet": ["b", "a"],
        "note": "mine", "version": 1, "format": "automaze-dfa"}"#;
    assert_eq!(parsed(read, text), language("a*b"));
}

#[test]
fn a_fault_is_named() {
    for (old, new, part) in [
        ("\"version\": 1", "\"version\": 2", "version 2"),
        ("automaze-dfa", "other", "not an automaton"),
        ("[0,1]", "[0,3]", "`transitions[0]` names state 3"),
        ("[0,1]", "[0]", "`transitions[0]` has 1 targets"),
        ("[0,1]", "[0,-1]", "file:8:"),
        ("[0,1]", "[0,1.5]", "whole number"),
        ("[1]", "[9]", "`accepting` names state 9"),
        ("\"start\": 0", "\"start\": 3", "`start` names state 3"),
        ("\"b\"", "\"a\"", "twice"),
    ] {
        assert_refused(read, &VERSION_1.replace(old, new), &[part]);
    }
    assert_refused(read, &format!("{{\"deep\": {}", "[".repeat(1_000_000)), &["EOF"]);
}
