//! The core is right with no advisor, and with one that advises at random.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::advice::{Advisor, Candidate, Change, Context, Query, Question};
use super::sieve::Fingerprint;
use super::*;
use crate::automaton::{Dfa, SeededRng, random_dfa, random_word, regex, seeded_rng, shortest_difference};

struct Prankster(SeededRng);

impl Prankster {
    fn word(&mut self, context: &Context) -> Word {
        let length = self.0.random_range(0..5u8);
        random_word(context.hypothesis().alphabet(), length.into(), &mut self.0)
    }

    fn state(&mut self, context: &Context) -> StateId {
        StateId(self.0.random_range(0..context.hypothesis().len() as u32))
    }
}

impl Advisor for Prankster {
    fn rank(&mut self, _: &mut Context, _: Question, candidates: &mut [Candidate]) {
        candidates.shuffle(&mut self.0);
        candidates.iter_mut().for_each(|candidate| candidate.chance = f32::from_bits(self.0.random()));
    }

    /// It never runs out of things to ask.
    fn suggest(&mut self, context: &mut Context, _: Question, _: &[Candidate]) -> Option<Query> {
        Some(Query { after: context.basis.node(self.state(context)), suffix: self.word(context) })
    }

    fn doubt(&mut self, context: &mut Context, _: Change, doubted: &mut Vec<(StateId, Symbol)>) {
        doubted.extend(self.word(context).into_iter().map(|symbol| (self.state(context), symbol)));
    }

    fn fingerprint(&mut self, context: &mut Context) -> Option<Fingerprint> {
        self.0.random_ratio(1, 4).then(|| Fingerprint { suffix: self.word(context), spare: self.word(context) })
    }

    fn divide(&mut self, context: &mut Context, _: &[StateId]) -> Option<Word> {
        self.0.random_ratio(1, 4).then(|| self.word(context))
    }
}

fn targets() -> Vec<Dfa> {
    let alphabet = |size| Alphabet::of_size(size).unwrap();
    let patterns = ["", "b|(aa)+", "a{40}", "(ab)*b{9}", ".*a...."]
        .map(|pattern| regex::compile(pattern, &alphabet(2), 1_000).unwrap());
    let random = (0..36).map(|seed| random_dfa(&alphabet(1 + seed % 3), 1 + seed / 2, &mut seeded_rng(seed as u64)));
    patterns.into_iter().chain(random).collect()
}

/// Teaches by shortest counterexamples, and checks the invariants after each.
fn assert_learns(target: &Dfa, advisors: Vec<Box<dyn Advisor>>) {
    let (mut learner, mut oracle) =
        (LazyIid::advised(target.alphabet(), MachineKind::Dfa, advisors), Oracle::new(target));
    for _ in 0..=target.len() * target.len() * target.alphabet().len() {
        learner.learn(&[], &mut oracle).unwrap();
        assert_eq!(learner.broken_invariant(oracle.tree()), None);
        assert!(review::mispredicted(learner.hypothesis(), oracle.tree()).is_empty());
        assert!(learner.hypothesis().len() <= target.len());
        let Some(word) = shortest_difference(target, &learner.hypothesis().language()) else { return };
        let example = oracle.label(&word).unwrap();
        learner.learn(&[example], &mut oracle).unwrap();
    }
    panic!("more counterexamples than there are wrong targets to rule out");
}

#[test]
fn it_is_exact_with_no_advisor() {
    targets().iter().for_each(|target| assert_learns(target, Vec::new()));
}

#[test]
fn it_is_exact_with_each_advisor_alone_and_with_all() {
    for target in targets() {
        // Only all of them together make a long chain quick.
        let alone = ADVISORS.iter().filter(|_| target.len() < 30);
        alone.for_each(|(_, advisor)| assert_learns(&target, vec![advisor(1)]));
        assert_learns(&target, ADVISORS.iter().map(|(_, advisor)| advisor(1)).collect());
    }
}

#[test]
fn advice_at_random_cannot_break_it() {
    for (seed, target) in targets().iter().enumerate() {
        assert_learns(target, vec![Box::new(Prankster(seeded_rng(seed as u64)))]);
    }
}

#[test]
fn the_check_of_the_invariants_notices_a_state_that_nothing_sets_apart() {
    let target = regex::compile("(aa)*", &Alphabet::of_size(1).unwrap(), 10).unwrap();
    let (mut learner, mut oracle) =
        (LazyIid::advised(target.alphabet(), MachineKind::Dfa, Vec::new()), Oracle::new(&target));
    learner.learn(&[], &mut oracle).unwrap();
    let twin = oracle.tree().descend(NodeId::ROOT, &[Symbol(0); 2]).unwrap();
    learner.basis.add(twin, 2, oracle.tree().output(twin));
    assert_eq!(learner.broken_invariant(oracle.tree()), Some("the words of the basis are apart"));
}
