//! Random machines with any mix of senses: views that hide much or little or are sometimes absent,
//! and episodes that end, accepted or not.

use automaze::automaton::{StateId, seeded_rng};
use automaze::run::{Hooks, Stopped, Subject, Verdict, drive};
use automaze::{Alphabet, Dfa, Environment, EnvironmentError, LearnerKind, Observation, Options, Symbol, View};
use rand::RngExt;

struct Machine {
    dfa: Dfa,
    shown: Vec<Observation>,
    state: StateId,
}

impl Machine {
    /// The last state is dead, and every state where the episode is over leads to it.
    fn random(seed: u64) -> Self {
        let mut rng = seeded_rng(seed);
        let (states, symbols) = (rng.random_range(1..40u32), rng.random_range(1..5u32));
        let (views, with_view) = (rng.random_range(1..40), [0.0, 0.5, 1.0, 1.0][seed as usize % 4]);
        let (ending, accepting) = ([0.0, 0.1][seed as usize / 4 % 2], [0.1, 0.5][seed as usize / 8 % 2]);
        let mut shown: Vec<_> = (0..states)
            .map(|_| Observation {
                accepted: rng.random_bool(accepting),
                over: rng.random_bool(ending),
                view: rng.random_bool(with_view).then(|| View(rng.random_range(0..views))),
            })
            .collect();
        shown.push(Observation { over: true, ..Observation::default() });
        let rows = shown.iter().flat_map(|seen| (0..symbols).map(|_| seen.over));
        let table = rows.map(|over| StateId(if over { states } else { rng.random_range(0..states) })).collect();
        let dfa = Dfa::new(
            Alphabet::of_size(symbols as usize).unwrap(),
            table,
            shown.iter().map(|seen| seen.accepted).collect(),
        );
        Self { dfa, shown, state: StateId::START }
    }
}

impl Environment for Machine {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.state = StateId::START;
        Ok(self.shown[0])
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.state = self.dfa.next(self.state, action);
        Ok(self.shown[self.state.index()])
    }
}

#[test]
fn a_refereed_run_ends_exact_and_an_unaided_one_ends() {
    for seed in 1_700..1_900 {
        let mut machine = Machine::random(seed);
        let truth = machine.dfa.minimise();
        for (learner, unaided) in [
            (LearnerKind::LazyIid, false),
            (LearnerKind::LazyIid, true),
            (LearnerKind::Iid, false),
            (LearnerKind::Iid, true),
        ] {
            let options =
                Options { learner, unaided, seed, max_actions: 3_000_000, effort: 0.002, ..Options::default() };
            let subject =
                Subject { name: "machine", alphabet: truth.alphabet(), environment: &mut machine, truth: Some(&truth) };
            let report = drive(subject, &options, Hooks::default()).unwrap().report;
            assert!(
                if unaided {
                    matches!(report.stopped, Stopped::Satisfied | Stopped::NothingAccepted)
                } else {
                    report.verdict == Verdict::Exact
                },
                "{report:?}"
            );
        }
    }
}
