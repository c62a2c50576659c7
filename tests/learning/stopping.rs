//! When a run stops, and what it may then claim.

use automaze::automaton::{Dfa, Machine, MachineKind, StateId, Symbol, Word, seeded_rng};
use automaze::environment::{DfaEnvironment, Environment, MachineEnvironment};
use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::run::{Hooks, Options, Outcome, Progress, Stopped, Subject, Verdict, drive};
use automaze::{Alphabet, LearnError};
use rand::RngExt;

use super::suite::TimeLimit;
use super::{language, load, run, small_random};
use crate::common::{BINARY, automaze, brief};

/// The searches are left out, so that whatever is found is found by the complete test.
fn complete(extra_states: u32) -> Options {
    let without = Options::parts().skip_while(|&part| part != "events").map(String::from).collect();
    Options { extra_states: Some(extra_states), effort: 1e-9, without, ..Options::default() }
}

fn unverified(alphabet: &Alphabet, environment: &mut dyn Environment, options: &Options) -> Outcome {
    drive(Subject { name: "world", alphabet, environment, truth: None }, options, Hooks::default()).unwrap()
}

fn limited(target: &Target, limit: usize, options: &Options) -> Outcome {
    let environment = &mut TimeLimit { inner: target.environment().unwrap(), limit, steps: 0 };
    let truth = Some(target.truth().unwrap().as_ref());
    let subject = Subject { name: target.name(), alphabet: target.alphabet(), environment, truth };
    drive(subject, options, Hooks::default()).unwrap()
}

/// `graph` with a lock of `extra` new states, each a copy of an old one, whose last step goes astray.
/// Gives each state's row, and the old state that it copies.
fn with_fault(graph: &Dfa, extra: u32, seed: u64) -> (Vec<Vec<StateId>>, Vec<usize>) {
    let mut rng = seeded_rng(seed);
    let mut rows: Vec<Vec<StateId>> = graph.states().map(|state| graph.row(state).to_vec()).collect();
    let mut originals: Vec<usize> = (0..graph.len()).collect();
    let mut at = rng.random_range(0..graph.len() as u32) as usize;
    let mut any_symbol = || rng.random_range(0..graph.alphabet().len() as u32) as usize;
    for _ in 0..extra {
        let symbol = any_symbol();
        let copied = rows[at][symbol];
        rows[at][symbol] = StateId::new(rows.len());
        at = rows.len();
        rows.push(graph.row(copied).to_vec());
        originals.push(copied.index());
    }
    let symbol = any_symbol();
    rows[at][symbol] = StateId(rng.random_range(0..graph.len() as u32));
    (rows, originals)
}

/// The claim is that the result is exact, or else the target has more than `extra` states more.
#[test]
fn a_fault_within_the_extra_states_is_always_found() {
    let mut found = 0;
    for seed in 0..240 {
        let (graph, extra) = (small_random(seed, 9), (seed % 5) as u32);
        let (rows, originals) = with_fault(&graph, extra, seed);
        let (alphabet, next) =
            (graph.alphabet(), |state: &StateId, symbol: Symbol| rows[state.index()][symbol.index()]);
        let accepts = |state: &StateId| graph.is_accepting(StateId::new(originals[state.index()]));
        let dfa = Dfa::explore(alphabet, StateId::START, 99, next, accepts).unwrap().0;
        let moore = Machine::moore(alphabet, StateId::START, 99, next, accepts).unwrap();
        let step = |state: &StateId, symbol: Symbol| (next(state, symbol), accepts(state) && symbol.index() == 0);
        let mealy = Machine::mealy(alphabet, StateId::START, 99, step).unwrap();
        let targets = [
            (Target::from_dfa("dfa", &dfa), dfa.minimise().len(), LearnerKind::Iid),
            (Target::from_dfa("dfa", &dfa), dfa.minimise().len(), LearnerKind::LazyIid),
            (Target::from_machine("moore", &moore), moore.minimise().len(), LearnerKind::KearnsVazirani),
            (Target::from_machine("mealy", &mealy), mealy.minimise().len(), LearnerKind::LazyIid),
        ];
        for (target, states, learner) in targets {
            let report = run(&target, &Options { learner, seed, ..complete(extra) }).report;
            assert!(report.assurance.as_ref().unwrap().contains("passed the complete test"), "{report:?}");
            assert!(report.verdict == Verdict::Exact || states > report.states + extra as usize, "{report:?}");
            found += usize::from(report.verdict == Verdict::Exact && states > graph.len());
        }
    }
    assert!(found > 200, "{found}");
}

#[test]
fn a_lock_is_opened_by_as_many_extra_states_as_it_has_and_no_fewer() {
    let target = language("a|bbabaabbbab");
    let verdict = |extra| run(&target, &complete(extra)).report.verdict;
    assert_eq!([verdict(3), verdict(10)], [Verdict::Differs, Verdict::Exact]);
}

#[test]
fn a_complete_test_costs_no_more_than_it_says() {
    for spec in ["key-and-door", "tightrope", "random:60,3,1", "regex:a{40}", "regex:(a|b)*abb"] {
        for (extra, kind) in [(0, MachineKind::Dfa), (2, MachineKind::Dfa), (1, MachineKind::Mealy)] {
            let mut ceiling = 0;
            let mut listen = |Progress { costs, test, .. }| {
                ceiling = test.map_or(ceiling, |test| costs.actions().total() + test.most_actions);
            };
            let options = Options { extra_states: Some(extra), machine: Some(kind), ..Options::default() };
            let hooks = Hooks { progress: Some(&mut listen), ..Hooks::default() };
            let report = load(spec).run(&options, hooks).unwrap().report;
            assert!(report.stopped == Stopped::Satisfied && report.actions.total() <= ceiling, "{ceiling}: {report:?}");
        }
    }
}

#[test]
fn a_test_that_cannot_be_made_is_no_success() {
    automaze(&["run", "tomita-3", "--extra-states", "2"]).exits(0).tells("will cost at most").prints("5 + 2 states");
    automaze(&["run", "tomita-3", "--extra-states", "4000000000"]).exits(2).tells("smaller --extra-states");
    automaze(&["run", "tomita-3", "--extra-states", "1", "--examples", "teacher"]).exits(2).tells("its own words");
    let refused = automaze(&["run", "random:50,3,1", "--extra-states", "7", "--max-actions", "500000", "--json"]);
    let report = refused.exits(1).tells("the budget leaves").json();
    assert!(report["stopped"] == "unproved" && report["steps"].as_u64() < Some(50_000), "{report}");

    let report = limited(&language("(ab)*"), 5, &complete(6)).report;
    assert_eq!((report.stopped, report.succeeded()), (Stopped::Unproved, false));
    assert!(report.assurance.unwrap().contains("cut off"));
}

/// The number that follows `words`.
fn number_after(sentence: &str, words: &str) -> Option<usize> {
    let digits = sentence.split_once(words)?.1.chars().take_while(|&it| it.is_ascii_digit() || it == ',');
    digits.filter(char::is_ascii_digit).collect::<String>().parse().ok()
}

/// A run cannot tell its target from one that differs only on words that it never walked.
#[test]
fn a_fault_within_the_assured_length_is_always_found() {
    for seed in 0..90 {
        let (dfa, mut rng) = (small_random(seed, 8), seeded_rng(seed));
        let (alphabet, learner) = (dfa.alphabet(), [LearnerKind::LazyIid, LearnerKind::Iid][seed as usize % 2]);
        let options = Options { learner, seed, max_actions: [40, 300, 3_000][seed as usize / 3 % 3], ..brief() };
        let outcome = unverified(alphabet, &mut DfaEnvironment::new(&dfa), &options);
        let assured = |outcome: &Outcome| number_after(outcome.report.assurance.as_ref()?, "every word up to length ");
        let length = assured(&outcome).unwrap_or_else(|| panic!("{:?}", outcome.report));
        let mut any_symbol = |_| Symbol(rng.random_range(0..alphabet.len() as u16));
        let word: Word = (0..length.min(12)).map(&mut any_symbol).collect();
        let next = |&(state, matched): &(StateId, Option<usize>), symbol| {
            (dfa.next(state, symbol), matched.filter(|&at| word.get(at) == Some(&symbol)).map(|at| at + 1))
        };
        let accepts = |&(state, matched): &(StateId, _)| dfa.is_accepting(state) != (matched == Some(word.len()));
        let faulty = Dfa::explore(alphabet, (StateId::START, Some(0)), 999, next, accepts).unwrap().0;
        let again = unverified(alphabet, &mut DfaEnvironment::new(&faulty), &options);
        for (truth, outcome) in [(&dfa, outcome), (&faulty, again)] {
            let wrong = automaze::automaton::shortest_difference(truth, &outcome.hypothesis);
            assert!(wrong.is_none_or(|wrong| Some(wrong.len()) > assured(&outcome)), "{:?}", outcome.report);
        }
    }
}

#[test]
fn an_assurance_says_what_was_observed() {
    let assurance = |outcome: Outcome| outcome.report.assurance.unwrap();
    let unaided = Options { unaided: true, ..brief() };
    let world = load("key-and-door");
    assert_eq!(run(&world, &Options::default()).report.assurance, None);
    assert!(assurance(run(&world, &unaided)).contains("every action from each of"));
    assert!(!assurance(run(&world, &Options { max_actions: 20, ..unaided.clone() })).contains("every action"));
    assert!(assurance(run(&world, &Options { max_actions: 0, ..unaided.clone() })).contains("nothing was observed"));

    // There are 31 words of up to four letters, and 7 of them end with `aa`.
    let cut = assurance(limited(&language("(a|b)*a"), 4, &unaided));
    assert!(cut.contains("(31, the longest of length 4, among them every word up to length 4, 7 or more"), "{cut}");
    assert!(cut.contains("cut episodes off"), "{cut}");
}

#[test]
fn nothing_accepted_is_no_result() {
    let never = Dfa::rejecting(Alphabet::of_size(2).unwrap());
    let options = Options { effort: 0.002, ..Options::default() };
    let error = automaze::learn(never.alphabet(), &mut DfaEnvironment::new(&never), &options).unwrap_err();
    assert!(matches!(error, LearnError::NothingAccepted(outcome) if outcome.report.actions.total() > 4_000));

    let constant = Machine::mealy(never.alphabet(), 0, 9, |_, _| (0, "same")).unwrap();
    let options = Options { machine: Some(MachineKind::Mealy), ..options };
    automaze::learn(never.alphabet(), &mut MachineEnvironment::new(&constant), &options).unwrap();

    let served = ["run", "--json", "--effort", "0.001", "--", BINARY, "serve", "regex:abcdefghij"];
    let report = automaze(&served).exits(1).tells("--hint").tells("--effort").tells("success").json();
    assert_eq!(report["stopped"], "nothing-accepted");
    for (budget, stopped) in [("1000", "budget"), ("120000", "nothing-accepted")] {
        let rare = ["run", "regex:hcajdbgeifhcajdb", "--json", "--unaided", "--effort", "0.1", "--max-actions", budget];
        let run = automaze(&rare).exits(1).tells("--hint");
        assert_eq!(run.json()["stopped"], stopped);
        assert_eq!(run.stderr.contains("searches much longer"), stopped != "budget");
    }
}

#[test]
fn with_a_referee_a_wrong_run_goes_on_until_no_word_is_left() {
    for learner in [LearnerKind::LazyIid, LearnerKind::Iid, LearnerKind::LStar] {
        let options = Options { learner, max_actions: 30_000, ..Options::default() };
        let report = limited(&language("a|b{9}"), 4, &options).report;
        assert_eq!((report.stopped, report.verdict), (Stopped::Exhausted, Verdict::Differs));
        assert!(report.actions.resets >= 16, "{report:?}");
        assert_eq!(limited(&language("a|b{50}"), 40, &options).report.stopped, Stopped::Budget);
    }
    let report = run(&load("regex:a{700}"), &Options::default()).report;
    assert_eq!((report.stopped, report.verdict), (Stopped::Referee, Verdict::Exact));
}
