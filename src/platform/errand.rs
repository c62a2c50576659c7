//! Long work, which a [`Worker`] does away from the frames.

use std::time::Duration;

use bincode::{Decode, Encode};

use super::{Outbox, Worker};

/// It must give the same answers whenever it is run: a browser cannot hold a worker back, so it stops one that is far
/// ahead, and later runs it again past the answers that it has.
pub trait Errand: Encode + Decode<()> + Send + 'static {
    /// What the worker's program knows it by.
    const NAME: &'static str;
    type Answer: Encode + Decode<()> + Send + 'static;

    fn run(self, outbox: &Outbox<Self::Answer>);
}

/// What a worker has produced since the last look.
pub struct Delivery<A> {
    pub answers: Vec<A>,
    /// Why it has ended early.
    pub failure: Option<String>,
}

impl<A> Default for Delivery<A> {
    fn default() -> Self {
        Self { answers: Vec::new(), failure: None }
    }
}

impl<E: Errand> Worker<E> {
    /// For an errand with one answer: that, or why there will be none.
    pub fn answer(&self, patience: Duration) -> Option<Result<E::Answer, String>> {
        let Delivery { mut answers, failure } = self.take(patience);
        answers.pop().map(Ok).or(failure.map(Err))
    }
}
