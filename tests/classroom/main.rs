//! Guessing and grading, without the window.

#[path = "../common/mod.rs"]
mod common;
mod grade;
mod judging;
mod ladder;
mod saving;

use automaze::classroom::{Attempt, Drawing, Form, Guess, Judgement, Mistake, Over, Puzzle};
use automaze::files::Source;
use automaze::run::target::Target;
use automaze::world::World;

fn puzzle(spec: &str) -> Puzzle {
    Puzzle::new(Target::load(spec, &Default::default()).unwrap()).unwrap()
}

fn scene(text: &str) -> Puzzle {
    Puzzle::new(Target::from_world("scene", World::parse(&Source::new("scene", text)).unwrap())).unwrap()
}

fn typed(over: Over, pattern: &str) -> Guess {
    Guess { over, form: Form::Pattern, pattern: pattern.to_owned(), drawing: Drawing::default() }
}

/// Each arrow is three characters, as in `0a1`.
fn drawn(over: Over, arrows: &str, accepting: &[usize]) -> Guess {
    let mut drawing = Drawing::default();
    for arrow in arrows.split_whitespace() {
        let [from, to] = [&arrow[..1], &arrow[2..]].map(|state| state.parse::<usize>().unwrap());
        while drawing.states.len() <= from.max(to) {
            drawing.add_state([100 * drawing.states.len() as i16, 0]);
        }
        drawing.set_arrow(from, &arrow[1..2], Some(to));
    }
    accepting.iter().for_each(|&state| drawing.states[state].accepting = true);
    Guess { over, form: Form::Drawing, pattern: String::new(), drawing }
}

fn mistake(puzzle: &Puzzle, guess: &Guess, question: usize) -> Option<Mistake> {
    match puzzle.judge(guess, question).unwrap() {
        Judgement::Right { .. } => None,
        Judgement::Wrong(mistake) => Some(mistake),
    }
}

/// The walks, and then a check of each guess in turn.
fn worked(puzzle: &Puzzle, walks: &[&str], guesses: &[Guess]) -> Attempt {
    let mut attempt = Attempt::new(puzzle);
    for walk in walks {
        attempt.reset();
        puzzle.actions().parse(walk).unwrap().into_iter().for_each(|action| assert!(attempt.step(action)));
    }
    for guess in guesses {
        attempt.guesses[0] = guess.clone();
        attempt.check(puzzle, 0).unwrap();
    }
    attempt
}
