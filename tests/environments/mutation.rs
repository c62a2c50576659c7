//! No damaged journal, and no damaged line of the protocol, makes either side panic.

use std::fs;

use automaze::automaton::{MachineKind, random_dfa, seeded_rng};
use automaze::environment::{DfaEnvironment, MachineEnvironment};
use automaze::external::serve;
use automaze::run::target::Target;
use automaze::run::{Hooks, Options, Subject, drive};
use automaze::{Alphabet, Dfa};
use tempfile::NamedTempFile;

use crate::common::mutation::survives;

const PROTOCOL_PIECES: [&str; 8] = [
    "null",
    "true",
    "1e999",
    "\\ud800",
    "\"over\": true, ",
    "\"truncated\": true, ",
    "\"view\": [[]], ",
    "\"reset\": true, ",
];

#[test]
fn a_damaged_journal_of_any_version_is_used_or_refused_untouched() {
    let (alphabet, file) = (Alphabet::of_size(2).unwrap(), NamedTempFile::new().unwrap());
    let target = Target::from_dfa("mine", &random_dfa(&alphabet, 3, &mut seeded_rng(1)));
    let machine = target.true_machine(MachineKind::Moore).unwrap();
    for (version, kind, noisy) in [(1, None, false), (2, Some(MachineKind::Moore), false), (3, None, true)] {
        let options =
            Options { journal: Some(file.path().into()), machine: kind, noisy, max_actions: 60, ..Options::default() };
        let run = || {
            let environment = &mut MachineEnvironment::new(&machine);
            drive(Subject { name: "mine", alphabet: &alphabet, environment, truth: None }, &options, Hooks::default())
        };
        fs::write(&file, "").unwrap();
        run().unwrap();
        let whole = fs::read_to_string(&file).unwrap();
        assert!(whole.contains(&format!("\"version\":{version}")), "{whole}");
        let pieces = ["1", "2", "3", "- - ", "dropped\n", "truncated", " \"name\""];
        survives(&[whole], &pieces, 1_000, "the journal", |mutant| {
            fs::write(&file, &mutant.text).unwrap();
            run().map(drop).inspect_err(|_| assert_eq!(fs::read_to_string(&file).unwrap(), mutant.text))
        });
    }
}

#[test]
fn damaged_requests_get_an_answer_each_or_a_refusal() {
    let dfa = Dfa::rejecting(Alphabet::of_size(1).unwrap());
    survives(&["{\"reset\": true}\n{\"step\": \"a\"}\n"], &PROTOCOL_PIECES, 3_000, "line", |mutant| {
        let mut output = Vec::new();
        serve(dfa.alphabet(), &mut DfaEnvironment::new(&dfa), mutant.text.as_bytes(), &mut output).map(|()| {
            let requests = mutant.text.lines().filter(|line| line.contains('{')).count();
            assert_eq!(String::from_utf8(output).unwrap().lines().count(), 1 + requests, "{}", mutant.text);
        })
    });
}

#[cfg(unix)]
#[test]
fn damaged_replies_are_taken_or_named() {
    const REPLIES: &str = r#"{"actions": ["go", "stop"], "note": "é"}
{"accepted": false, "view": {"x": [0, 1.5]}}
{"accepted": true, "over": false, "view": "hall"}
{"accepted": false, "over": true, "view": null}
"#;
    const SCRIPT: &str = r#"while IFS= read -r line <&3; do printf '%s\n' "$line"; read -r request; done 3< "$0""#;
    let file = NamedTempFile::new().unwrap();
    let mut kinds = [None, Some(MachineKind::Mealy)].into_iter().cycle();
    survives(&[REPLIES], &PROTOCOL_PIECES, 300, "the ", |mutant| {
        // A blank line is no answer, so both sides would wait.
        let lines = mutant.text.lines().filter(|line| line.contains(|letter: char| letter.is_ascii_graphic()));
        fs::write(&file, lines.map(|line| format!("{line}\n")).collect::<String>()).unwrap();
        let argv = ["sh", "-c", SCRIPT, file.path().to_str().unwrap()];
        let target = Target::program(argv, std::time::Duration::from_secs(600)).map_err(|error| error.to_string())?;
        let words = Some(vec![target.alphabet().symbols().cycle().take(2).collect()]);
        let options = Options { machine: kinds.next().flatten(), words, max_actions: 3, ..Options::default() };
        target.run(&options, Hooks::default()).map_err(|error| error.to_string())?.failure.map_or(Ok(()), Err)
    });
}
