//! Watches a pipe for a moment before sleeping on it, since waking a core can take longer than a program's answer.

use std::io::{self, PipeReader, Read};
use std::time::{Duration, Instant};

/// A little longer than a round trip in which both cores must wake.
const LONGEST_WATCH: Duration = Duration::from_micros(50);

/// The most reads between two watches.
const LONGEST_REST: u32 = 255;

pub(super) struct EagerReader {
    pipe: PipeReader,
    backoff: Backoff,
}

impl EagerReader {
    pub fn new(pipe: PipeReader) -> Self {
        Self { pipe, backoff: Backoff::default() }
    }
}

impl Read for EagerReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.backoff.attempt(|| watch(&self.pipe));
        self.pipe.read(buffer)
    }
}

#[derive(Clone, Copy)]
enum Watch {
    /// The input was there already, as it often is when the program has had our core.
    Needless,
    Rewarded,
    InVain,
}

fn watch(pipe: &PipeReader) -> Watch {
    let started = Instant::now();
    let looks = std::iter::from_fn(|| has_input(pipe));
    match looks.take_while(|_| started.elapsed() < LONGEST_WATCH).position(|has_input| has_input) {
        Some(0) => Watch::Needless,
        Some(_) => Watch::Rewarded,
        None => Watch::InVain,
    }
}

/// Rests twice as long after each watch in vain, so that a slow program or a shared core costs little.
#[derive(Default)]
struct Backoff {
    rest: u32,
    rested: u32,
}

impl Backoff {
    fn attempt(&mut self, watch: impl FnOnce() -> Watch) {
        if self.rested < self.rest {
            self.rested += 1;
            return;
        }
        self.rested = 0;
        self.rest = match watch() {
            Watch::Needless => self.rest,
            Watch::Rewarded => self.rest / 2,
            Watch::InVain => LONGEST_REST.min(2 * self.rest + 1),
        };
    }
}

/// `None` where the system does not say.
#[cfg(unix)]
fn has_input(pipe: &PipeReader) -> Option<bool> {
    rustix::io::ioctl_fionread(pipe).ok().map(|bytes| bytes > 0)
}

#[cfg(not(unix))]
fn has_input(_pipe: &PipeReader) -> Option<bool> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn watches(backoff: &mut Backoff, reads: usize, outcome: Watch) -> usize {
        let mut count = 0;
        for _ in 0..reads {
            backoff.attempt(|| {
                count += 1;
                outcome
            });
        }
        count
    }

    #[test]
    fn a_slow_program_is_seldom_watched_until_it_is_quick_again() {
        let mut backoff = Backoff::default();
        assert_eq!(watches(&mut backoff, 1_000, Watch::Rewarded), 1_000);
        assert!(watches(&mut backoff, 10_000, Watch::InVain) < 50);
        assert!(watches(&mut backoff, 10_000, Watch::Needless) < 50);
        watches(&mut backoff, 1_000, Watch::Rewarded);
        assert_eq!(watches(&mut backoff, 1_000, Watch::Rewarded), 1_000);
    }
}
