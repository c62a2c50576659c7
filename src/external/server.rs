//! An [`Environment`] for another program.

use std::io::{self, BufReader, BufWriter, Read, Write};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::protocol;
use crate::automaton::{Alphabet, UnknownSymbol};
use crate::environment::{Environment, EnvironmentError, Observation, Truncated};
use crate::files::printable_json;

/// How an answer begins, by `accepted` and then by `over`.
const VERDICTS: [[&str; 2]; 2] = [
    [r#"{"accepted": false, "over": false"#, r#"{"accepted": false, "over": true"#],
    [r#"{"accepted": true, "over": false"#, r#"{"accepted": true, "over": true"#],
];

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("line {line} of the input: {cause}")]
    Request { line: u64, cause: String },
    #[error("the environment failed: {0}")]
    Environment(EnvironmentError),
    #[error("cannot answer: {0}")]
    Output(#[from] io::Error),
}

/// Names the actions, and answers each request until `input` ends or `output` is closed.
///
/// ```
/// use automaze::automaton::{Alphabet, regex};
/// use automaze::environment::DfaEnvironment;
///
/// let dfa = regex::compile("a", &Alphabet::of_size(1)?, 10)?;
/// let (requests, mut answers) = ("{\"reset\": true}\n{\"step\": \"a\"}\n", Vec::new());
/// automaze::external::serve(dfa.alphabet(), &mut DfaEnvironment::new(&dfa), requests.as_bytes(), &mut answers)?;
/// assert!(String::from_utf8(answers)?.ends_with("{\"accepted\": true, \"over\": false}\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn serve(
    alphabet: &Alphabet,
    environment: &mut dyn Environment,
    input: impl Read,
    output: impl Write,
) -> Result<(), ServeError> {
    match answer_all(alphabet, environment, &mut BufReader::new(input), &mut BufWriter::new(output)) {
        Err(ServeError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        served => served,
    }
}

fn answer_all(
    alphabet: &Alphabet,
    environment: &mut dyn Environment,
    input: &mut BufReader<impl Read>,
    output: &mut impl Write,
) -> Result<(), ServeError> {
    writeln!(output, "{{\"actions\": {}}}", printable_json(&json!(alphabet.names().collect::<Vec<_>>()).to_string()))?;
    let (mut text, mut view_fields) = (Vec::new(), FxHashMap::default());
    for line in 1.. {
        // A client that sends requests in bulk gets its answers in bulk.
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
        let bad = |cause: String| ServeError::Request { line, cause };
        protocol::read_line(input, &mut text).map_err(|error| bad(error.to_string()))?;
        if text.is_empty() {
            break;
        } else if protocol::content(&text).is_empty() {
            continue;
        }
        let answer = match protocol::parse_request(&text).map_err(bad)? {
            None => environment.reset(),
            Some(name) => match alphabet.symbol(&name) {
                Some(action) => environment.step(action),
                None => return Err(bad(UnknownSymbol { symbol: name, alphabet: alphabet.clone() }.to_string())),
            },
        };
        if answer.as_ref().is_err_and(|error| error.is::<Truncated>()) {
            writeln!(output, "{{\"truncated\": true}}")?;
            continue;
        }
        let Observation { accepted, over, view } = answer.map_err(ServeError::Environment)?;
        output.write_all(VERDICTS[usize::from(accepted)][usize::from(over)].as_bytes())?;
        if let Some(view) = view {
            let field =
                || format!(", \"view\": {}", printable_json(&Value::from(environment.view_name(view)).to_string()));
            output.write_all(view_fields.entry(view).or_insert_with(field).as_bytes())?;
        }
        output.write_all(b"}\n")?;
    }
    Ok(())
}
