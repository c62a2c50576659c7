//! A learner and a search of one's own, run with the crate's agent, referee and costs.
//!
//!     cargo run --no-default-features --example custom_learner

use automaze::agent::{Episode, Search};
use automaze::automaton::{Alphabet, Dfa, Example, Symbol, Word, random_word, regex};
use automaze::environment::DfaEnvironment;
use automaze::learn::{Hypothesis, Learner, Oracle, Stop};
use automaze::run::{Hooks, Options, Parts, Subject, Verdict, drive_with};

/// Supposes that only the last few symbols matter, and remembers one more whenever that proves wrong.
struct SlidingWindow {
    width: usize,
    hypothesis: Hypothesis,
}

impl SlidingWindow {
    /// Makes a state of each window, and asks whether it is accepted.
    fn widen(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        self.width += 1;
        let alphabet = self.hypothesis.alphabet();
        let slide = |window: &Word, symbol: Symbol| {
            window.iter().copied().chain([symbol]).skip(usize::from(window.len() == self.width)).collect()
        };
        let (graph, windows) = Dfa::explore(alphabet, Word::new(), 10_000, slide, |_| false).map_err(|_| Stop)?;
        let accepting = windows.iter().map(|window| oracle.accepts(window, &[])).collect::<Result<_, _>>()?;
        let table = graph.states().flat_map(|state| graph.row(state)).copied().collect();
        self.hypothesis.replace(Hypothesis::of_language(&Dfa::new(alphabet.clone(), table, accepting)));
        Ok(())
    }
}

impl Learner for SlidingWindow {
    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        while examples.iter().any(|example| self.hypothesis.accepts(&example.word) != example.accepted) {
            self.widen(oracle)?;
        }
        Ok(())
    }

    fn hypothesis(&self) -> &Hypothesis {
        &self.hypothesis
    }
}

/// Repeats a short random word. The episode ends by itself at the first step that the hypothesis gets wrong.
struct Refrain;

impl Search for Refrain {
    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let alphabet = episode.hypothesis().alphabet().clone();
        let refrain = random_word(&alphabet, 5, episode.rng());
        refrain.iter().cycle().take(episode.length()).try_for_each(|&symbol| episode.step(symbol))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let alphabet = Alphabet::from_letters("ab".chars())?;
    let truth = regex::compile(".*(abba|aaa)", &alphabet, 1_000)?;
    let environment = &mut DfaEnvironment::new(&truth);
    let subject = Subject { name: "endings", alphabet: &alphabet, environment, truth: Some(&truth) };

    let learner = SlidingWindow { width: 0, hypothesis: Hypothesis::of_language(&Dfa::rejecting(alphabet.clone())) };
    let parts = Parts { learner: Some(Box::new(learner)), searches: vec![Box::new(Refrain)], ..Parts::default() };
    // Leave `without` empty, and the built-in searches share the steps with this one.
    let options = Options { without: Options::parts().map(String::from).collect(), curve: true, ..Options::default() };

    let outcome = drive_with(subject, parts, &options, Hooks::default())?;
    for point in &outcome.curve {
        let percent = 100.0 * point.accuracy.unwrap_or_default();
        println!("after {:3} actions: {} states, {percent:.1}% right", point.actions, point.states);
    }
    assert_eq!(outcome.report.verdict, Verdict::Exact);
    Ok(())
}

#[test]
fn it_learns_its_target() -> Result<(), Box<dyn std::error::Error>> {
    main()
}
