//! The red-blue scheme with an order and a score of one's own.
//!
//!     cargo run --no-default-features --example custom_merger

use std::sync::Arc;

use automaze::automaton::{Alphabet, Symbol, regex};
use automaze::learn::merge::{Candidate, Characteristic, MergeChoice, Priority, Scheme, Step};
use automaze::sample::Sample;

/// Words with fewer changes of symbol come first. Ties are settled canonically.
fn steadiest_first(left: &[Symbol], right: &[Symbol]) -> std::cmp::Ordering {
    let runs = |word: &[Symbol]| word.chunk_by(PartialEq::eq).count();
    runs(left).cmp(&runs(right))
}

/// The evidence, doubled where the two states are entered by the same symbol.
fn same_way_in(pair: &Candidate<'_>) -> u32 {
    pair.evidence.unwrap_or(0) * if pair.red.last() == pair.blue.last() { 2 } else { 1 }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let alphabet = Alphabet::from_letters("ab".chars())?;
    let target = regex::compile("(a|b)*abb", &alphabet, 1_000)?;
    let scheme = Scheme {
        order: Arc::new(steadiest_first),
        priority: Priority::Promote,
        choice: MergeChoice::Best(Arc::new(same_way_in)),
    };

    // A sample made for the scheme's order is enough, whatever the score.
    let lesson = Characteristic::of(&target, &steadiest_first)?;
    let sample = Sample::from_examples(alphabet.clone(), lesson.examples());
    let learned = scheme.follow(&sample, |moment| {
        match moment.step {
            Step::Promoted { word } => println!("promote {}", alphabet.show(word)),
            Step::Merged { red, blue, score, .. } => {
                println!("merge {} into {}, score {score}", alphabet.show(blue), alphabet.show(red));
            }
            _ => {}
        }
        Ok(())
    })?;
    assert_eq!(learned, target);
    println!("{} words gave the target's {} states", sample.len(), learned.len());
    Ok(())
}
