use automaze::automaton::{Alphabet, Dfa};
use automaze::formats::jflap::{read, write};

use super::{assert_refused, language, parsed, warnings};

const STATES: &str = r#"<state id="7" name="p"><x>1.0</x><initial/></state><state id="3"><final/></state>"#;

fn transition(read: &str) -> String {
    format!("<transition><from>7</from><to>3</to>{read}</transition>")
}

fn file(parts: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?><!--note--><structure>&#13;<type>fa</type><automaton>\n{parts}</automaton></structure>"
    )
}

#[test]
fn a_read_is_a_letter_a_list_a_range_a_sequence_or_nothing() {
    for (text, pattern) in [
        ("<read>a</read>", "a"),
        ("<read>a,b</read>", "a|b"),
        ("<read>0, 1</read>", "0|1"),
        ("<read>ab</read>", "ab"),
        ("<read>[a-c]</read>", "[a-c]"),
        ("<read>,</read>", ","),
        ("<read> </read>", " "),
        ("<read>\r\n  a\r\n</read>", "a"),
        ("<read>&lt;&#233;<![CDATA[&]]></read>", "<é&"),
        ("<read/>", ""),
        ("<read>λ</read>", ""),
    ] {
        assert_eq!(parsed(read, &file(&format!("{STATES}{}", transition(text)))), language(pattern), "{text}");
    }
}

#[test]
fn a_reading_that_is_not_jflaps_own_is_told_once() {
    let told = |read: &str| {
        warnings(".jff", &file(&format!("{STATES}{}", transition(&format!("<read>{read}</read>")).repeat(2))))
    };
    for read in ["a", "ab", "[0-9]", "", " ", ",", "a+b"] {
        assert_eq!(told(read), "", "{read}");
    }
    for (read, cause) in [("a,b", "a list"), ("λ", "empty move"), ("ɛ", "empty move"), ("a ", "spaces"), ("[", "range")]
    {
        assert!(told(read).contains(cause) && told(read).matches("but JFLAP").count() == 1, "{}", told(read));
    }
    assert!(warnings(".jff", &file(&STATES.replace("<final/>", "<initial/>"))).contains("keeps only one"));
    assert_eq!(warnings(".jff", &write(&language("λ+"), |_| [0.0; 2]).unwrap()), "");
}

#[test]
fn what_jflap_would_read_in_part_is_refused() {
    for label in ["[a-cx-z]", "[abc]", "x[0-9]", "[0-9]+", "[z-a]", "[a-c],[x-z]"] {
        let text = file(&format!("{STATES}{}", transition(&format!("<read>{label}</read>"))));
        assert_refused(read, &text, &["not one range", "file:2:"]);
    }
    assert_refused(read, r#"<structure mode="Default mode" type="fsa"></structure>"#, &["JFLAP 8"]);
}

#[test]
fn parts_come_in_any_order_and_older_files_have_no_automaton_element() {
    let parts = format!("{}<note><text>hi</text></note>{STATES}", transition("<read>a</read>"));
    assert_eq!(parsed(read, &file(&parts)), language("a"));
    assert_eq!(parsed(read, &format!("<structure><type>fa</type>{parts}</structure>")), language("a"));
}

#[test]
fn a_fault_is_named_with_its_place() {
    assert_refused(read, &file(STATES).replace(">fa<", ">pda<"), &["pushdown automaton"]);
    assert_refused(read, &file(STATES).replace(">fa<", ">turing<"), &["Turing machine"]);
    assert_refused(read, &file(STATES).replace("<initial/>", ""), &["no start state"]);
    assert_refused(read, &file(STATES).replace("<final/>", "<Final/>"), &["write `final`"]);
    assert_refused(read, &file(&transition("")), &["no state has the id `7`", "file:2:13"]);
    assert_refused(read, &file(&STATES.repeat(2)), &["earlier state has the id `7`"]);
    assert_refused(read, &file("<state id='1'></stat>"), &["not well-formed", "file:2:15"]);
    assert_refused(read, file(STATES).trim_end_matches("</automaton></structure>"), &["ends before"]);
    assert_refused(read, &file(&"<a>".repeat(1_000_000)), &["nested past the limit of 64"]);
    assert_refused(read, "<svg/>", &["not a JFLAP file"]);
}

#[test]
fn only_single_characters_are_written() {
    for symbol in ["go", "\u{1}"] {
        let refusal = write(&Dfa::rejecting(Alphabet::new([symbol]).unwrap()), |_| [0.0; 2]).unwrap_err();
        assert_eq!(refusal.0, symbol);
    }
    assert!(write(&language("a"), |state| [state.0 as f32, 5.0]).unwrap().contains("<x>2.0</x><y>5.0</y>"));
}
