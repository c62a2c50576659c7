//! Short work, whose result is of use only in this memory.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::{Waker, system};

/// Behind a lock only because a Bevy resource must be `Sync`.
pub struct Task<T>(Mutex<Receiver<T>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(waker: Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        system::spawn(move || {
            // Nobody may want it by now.
            sender.send(work()).ok();
            waker.wake();
        });
        Self(receiver.into())
    }

    /// The result once there is one, which is `None` if the work broke.
    pub fn take(&mut self, patience: Duration) -> Option<Option<T>> {
        match system::receive(self.0.get_mut().unwrap_or_else(PoisonError::into_inner), patience) {
            Err(RecvTimeoutError::Timeout) => None,
            result => Some(result.ok()),
        }
    }
}
