//! Ends a wait for a program that has exited, hung or is no longer wanted.
//!
//! The learner's thread blocks on the pipe itself, so that no second thread must wake for an action.

use std::io::{PipeWriter, Write};
use std::process::ExitStatus;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::process::Process;

const TICK: Duration = Duration::from_millis(20);

/// Why no answer will come.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Silence {
    #[error("the program exited without answering ({0})")]
    Exited(ExitStatus),
    #[error(
        "the program timed out: no answer in {} s (it may be waiting for something, or not flushing each line; --timeout allows longer)",
        .0.as_secs_f64()
    )]
    TimedOut(Duration),
    #[error(
        "the program tried to use the terminal, as a prompt for a password does. It runs in the background, so \
         give it what it asks for in another way, such as a key, a file or an environment variable"
    )]
    WantsTerminal,
    #[error("the run was cancelled")]
    Cancelled,
}

/// What the waiting thread and the watchdog share.
#[derive(Default)]
pub(super) struct Signals {
    /// Odd during a wait.
    turn: AtomicU64,
    pub silence: OnceLock<Silence>,
}

impl Signals {
    pub fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.turn.fetch_add(1, Ordering::Relaxed);
        let result = wait();
        self.turn.fetch_add(1, Ordering::Relaxed);
        result
    }
}

pub(super) struct Watchdog {
    pub process: Process,
    pub timeout: Duration,
    /// Our own end of the program's output. A line end sent down it wakes the reader, even if some
    /// process out of our reach keeps the pipe open.
    pub alarm: Option<PipeWriter>,
}

impl Watchdog {
    pub fn during<T>(&mut self, signals: &Signals, cancel: Option<&AtomicBool>, work: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel();
            scope.spawn(move || self.watch(signals, cancel, &finished));
            work()
        })
    }

    fn watch(&mut self, signals: &Signals, cancel: Option<&AtomicBool>, finished: &Receiver<()>) {
        let (mut last_turn, mut last_tick, mut waited) = (0, Instant::now(), Duration::ZERO);
        let silence = loop {
            if finished.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            let turn = signals.turn.load(Ordering::Relaxed);
            // A long tick means that we were suspended, which is not the program's fault.
            let tick = std::mem::replace(&mut last_tick, Instant::now()).elapsed().min(10 * TICK);
            let still_waiting = std::mem::replace(&mut last_turn, turn) == turn && turn % 2 == 1;
            waited = if still_waiting { waited + tick } else { Duration::ZERO };
            if still_waiting && cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
                break Silence::Cancelled;
            } else if let Some(status) = self.process.exit_status() {
                break Silence::Exited(status);
            } else if still_waiting && self.process.wants_terminal() {
                break Silence::WantsTerminal;
            } else if waited >= self.timeout {
                break Silence::TimedOut(self.timeout);
            }
        };
        signals.silence.set(silence).ok();
        self.process.kill();
        if let Some(mut alarm) = self.alarm.take() {
            // The pipe may be full, and then this blocks until the reader is dropped.
            std::thread::spawn(move || alarm.write_all(b"\n"));
        }
    }
}
