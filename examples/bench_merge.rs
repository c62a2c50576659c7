//! Times the mergers on Abbadingo-style problems, and counts how many they solve.
//!
//!     cargo run --release --no-default-features --example bench_merge -- --help

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use automaze::automaton::{Alphabet, Example, random_dfa, seeded_rng};
use automaze::learn::merge::{Order, Scheme};
use automaze::sample::{RandomWords, Sample, Writer};
use clap::Parser;

type Failure = Box<dyn std::error::Error>;

/// States, and training words.
const SIZES: [(usize, usize); 4] = [(64, 3_478), (128, 10_723), (256, 28_413), (512, 115_000)];
const TEST_WORDS: usize = 1_800;
const SOLVED: f64 = 0.99;

#[derive(Parser)]
struct Args {
    #[arg(long, value_delimiter = ',', default_value = "64,128,256,512")]
    states: Vec<usize>,
    #[arg(long, value_delimiter = ',', default_value = "blue-fringe,rpni")]
    learners: Vec<String>,
    /// How many problems of each size
    #[arg(long, default_value_t = 10)]
    problems: u64,
    /// Write the problems to this folder, and time nothing
    #[arg(long)]
    write: Option<PathBuf>,
}

struct Problem {
    train: Sample,
    test: Sample,
}

/// A binary target of depth 2 log₂ n − 2, and different words of up to 2 log₂ n + 3 symbols.
fn problem(states: usize, words: usize, seed: u64) -> Result<Problem, Failure> {
    let alphabet = Alphabet::new(["0", "1"])?;
    let mut rng = seeded_rng(seed);
    let max_length = 2 * states.ilog2() as usize + 3;
    let target = loop {
        let target = random_dfa(&alphabet, states, &mut rng);
        if RandomWords::usual_length(&target, 0) == max_length {
            break target;
        }
    };
    let words_drawn = RandomWords::new(&alphabet, words + TEST_WORDS, max_length, rng)?;
    let mut examples = words_drawn.map(|word| Example { accepted: target.accepts(&word), word });
    let train = Sample::from_examples(alphabet.clone(), examples.by_ref().take(words));
    Ok(Problem { train, test: Sample::from_examples(alphabet, examples) })
}

fn write(sample: &Sample, path: &Path) -> Result<(), Failure> {
    let (writer, mut out) = (Writer::new(sample.alphabet())?, BufWriter::new(File::create(path)?));
    writer.header(&mut out, sample.len() as u64)?;
    sample.rows().try_for_each(|row| writer.row(&mut out, row))?;
    Ok(out.flush()?)
}

fn measure(learner: &str, problems: &[Problem]) -> Result<String, Failure> {
    let scheme = match learner {
        "rpni" => Scheme::rpni(Order::Canonical),
        "blue-fringe" => Scheme::blue_fringe(Order::Canonical),
        "scored" => Scheme::scored(Order::Canonical),
        _ => return Err("the learners are rpni, blue-fringe and scored".into()),
    };
    let (mut seconds, mut solved) = (Vec::new(), 0);
    for Problem { train, test } in problems {
        let started = Instant::now();
        let learned = scheme.infer(train)?;
        seconds.push(started.elapsed().as_secs_f64());
        solved += usize::from(test.accuracy(&learned) >= Some(SOLVED));
    }
    seconds.sort_by(f64::total_cmp);
    let [least, median, most] = [0, seconds.len() / 2, seconds.len() - 1].map(|at| seconds[at]);
    Ok(format!("{learner:12} solved {solved:2} of {}, median {median:.4} s ({least:.4} to {most:.4})", problems.len()))
}

fn main() -> Result<(), Failure> {
    let args = Args::parse();
    for (states, words) in SIZES.into_iter().filter(|(states, _)| args.states.contains(states)) {
        let problems: Vec<Problem> =
            (1..=args.problems.max(1)).map(|seed| problem(states, words, seed)).collect::<Result<_, _>>()?;
        if let Some(folder) = &args.write {
            std::fs::create_dir_all(folder)?;
            for (seed, Problem { train, test }) in (1..).zip(&problems) {
                write(train, &folder.join(format!("train-{states}-{seed}.txt")))?;
                write(test, &folder.join(format!("test-{states}-{seed}.txt")))?;
            }
            continue;
        }
        for learner in &args.learners {
            println!("{states:3} states, {words:6} words: {}", measure(learner, &problems)?);
        }
    }
    Ok(())
}
