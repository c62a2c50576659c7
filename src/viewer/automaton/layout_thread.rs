//! Lays automata out on another thread. While one layout is under way later wishes wait, and only
//! the last of them is carried out.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::slide::automaton::{Drawn, Wish};
use crate::viewer::Shell;

#[derive(Default)]
pub(super) struct LayoutThread {
    pub drawn: Option<Drawn>,
    /// Behind a lock only because a Bevy resource must be `Sync`.
    under_way: Option<std::sync::Mutex<Receiver<Drawn>>>,
    has_failed: bool,
}

impl LayoutThread {
    /// Takes in a layout that has been finished, and says whether there was one.
    pub fn collect(&mut self, shell: &mut Shell) -> bool {
        let Some(Ok(receiver)) = self.under_way.as_mut().map(|lock| lock.get_mut()) else { return false };
        let result = match shell.clock.is_offline {
            true => receiver.recv().map_err(|_| TryRecvError::Disconnected),
            false => receiver.try_recv(),
        };
        match result {
            Ok(drawn) => self.drawn = Some(drawn),
            Err(TryRecvError::Empty) => return false,
            Err(TryRecvError::Disconnected) => {
                self.has_failed = true;
                shell.report_error("The automaton could not be laid out.");
            }
        }
        self.under_way = None;
        !self.has_failed
    }

    pub fn request(&mut self, wish: Wish, shell: &Shell) {
        if self.has_failed || self.under_way.is_some() || self.drawn.as_ref().is_some_and(|drawn| drawn.grants(&wish)) {
            return;
        }
        let (sender, receiver) = channel();
        let (previous, waker) = (self.drawn.clone(), shell.waker().clone());
        std::thread::spawn(move || {
            // The view may have gone in the meantime.
            sender.send(Drawn::new(wish, previous)).ok();
            waker.wake();
        });
        self.under_way = Some(receiver.into());
    }
}
