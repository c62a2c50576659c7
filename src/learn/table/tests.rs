//! The paper's tables, and the three places where its pseudo-code fails.

use super::*;
use crate::automaton::{Example, regex};
use crate::learn::{Id, Iid, Learner, Oracle};

const FIGURE_ONE: &str = "b|(aa)+";

fn language(pattern: &str) -> Dfa {
    regex::compile(pattern, &Alphabet::of_size(2).unwrap(), 100).unwrap()
}

fn example(target: &Dfa, text: &str) -> Example {
    let word = target.alphabet().parse(text).unwrap();
    Example { accepted: target.accepts(&word), word }
}

fn assert_prints(learner: &dyn Learner, expected: &str) {
    let cells = |text: &str| -> Vec<Vec<String>> {
        text.trim().lines().map(|line| line.replace(", ", ",").split_whitespace().map(String::from).collect()).collect()
    };
    assert_eq!(cells(&learner.table().unwrap().to_string()), cells(expected));
}

/// Table 3 is this one without column 0.
const TABLES_ONE_AND_THREE: &str = "
    i       0    1    2    3
    vᵢ      λ    b    a    aa
    E(d₀)   ∅    ∅    ∅    ∅
    E(λ)    ∅    {b}  {b}  {b, aa}
    E(a)    ∅    ∅    {a}  {a}
    E(b)    {λ}  {λ}  {λ}  {λ}
    E(aa)   {λ}  {λ}  {λ}  {λ, aa}
    E(ab)   ∅    ∅    ∅    ∅
    E(ba)   ∅    ∅    ∅    ∅
    E(bb)   ∅    ∅    ∅    ∅
    E(aaa)  ∅    ∅    {a}  {a}
    E(aab)  ∅    ∅    ∅    ∅";

const TABLE_TWO: &str = "
    i      0    1
    vᵢ     λ    b
    E(d₀)  ∅    ∅
    E(λ)   ∅    {b}
    E(a)   ∅    ∅
    E(b)   {λ}  {λ}
    E(ba)  ∅    ∅
    E(bb)  ∅    ∅";

#[test]
fn id_gives_table_one() {
    let target = language(FIGURE_ONE);
    let mut id = Id::new(target.alphabet().clone());
    id.learn(&["λ", "a", "b", "aa"].map(|word| example(&target, word)), &mut Oracle::new(&target)).unwrap();
    assert_prints(&id, TABLES_ONE_AND_THREE);
    assert_eq!(id.hypothesis().to_dfa(), target);
}

#[test]
fn iid_gives_tables_two_and_three() {
    let target = language(FIGURE_ONE);
    let (mut iid, mut oracle) = (Iid::new(target.alphabet().clone()), Oracle::new(&target));
    for (word, table, queries) in [("b", TABLE_TWO, 8), ("a", TABLE_TWO, 8), ("aa", TABLES_ONE_AND_THREE, 24)] {
        iid.learn(&[example(&target, word)], &mut oracle).unwrap();
        assert_prints(&iid, table);
        assert_eq!(oracle.queries(), queries);
    }
    assert_eq!(iid.hypothesis().to_dfa(), target);
}

#[test]
fn step_three_must_include_the_dead_state() {
    let target = language(FIGURE_ONE);
    let (mut table, mut oracle) = (Table::new(target.alphabet().clone()), Oracle::new(&target));
    let b = example(&target, "b").word;
    table.add_prefixes(&b, &mut oracle).unwrap();
    table.refine_among(&table.canonical_prefixes().collect::<Vec<_>>(), &mut oracle).unwrap();
    // The paper's step 4 gives an empty row nothing but self-loops, so from this start b is rejected.
    assert_eq!(table.rows[EMPTY_WORD].class, table.rows[DEAD].class);
    table.refine(&mut oracle).unwrap();
    assert_eq!(table.automaton(), language("b"));
}

#[test]
fn step_four_must_complete_a_row_outside_p() {
    let target = language("aa?|b");
    let mut iid = Iid::new(target.alphabet().clone());
    iid.learn(&[example(&target, "a")], &mut Oracle::new(&target)).unwrap();
    let table = iid.table().unwrap();
    let has_transitions = |row: &Row| table.canonical_prefixes().any(|other| table.rows[other].class == row.class);
    assert!(table.rows.iter().any(|row| row.cells.contains(&true) && !has_transitions(row)));
    assert_eq!(iid.hypothesis().to_dfa(), target);
}

#[test]
fn dropped_examples_must_be_checked_again() {
    let target = language("(aa)*|b");
    let examples = ["λ", "baa", "aa"].map(|word| example(&target, word));
    let mut oracle = Oracle::new(&target);

    let mut forgetful = Table::new(target.alphabet().clone());
    for Example { word, accepted } in &examples {
        if forgetful.automaton().accepts(word) != *accepted {
            forgetful.add_prefixes(word, &mut oracle).unwrap();
            forgetful.refine(&mut oracle).unwrap();
        }
    }
    assert!(forgetful.automaton().accepts(&examples[1].word) && !examples[1].accepted);

    let mut iid = Iid::new(target.alphabet().clone());
    iid.learn(&examples, &mut oracle).unwrap();
    assert!(examples.iter().all(|example| iid.hypothesis().accepts(&example.word) == example.accepted));
}
