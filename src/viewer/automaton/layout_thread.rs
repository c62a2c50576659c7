//! Lays automata out as a [`Task`]. While one layout is under way later wishes wait, and only
//! the last of them is carried out.

use crate::platform::{Instant, Task};
use crate::slide::automaton::{Drawn, Wish};
use crate::viewer::Shell;

/// Where a task is done within the frame, the next waits this many times as long as it took.
const REST_FACTOR: u32 = 4;

#[derive(Default)]
pub(super) struct LayoutThread {
    pub drawn: Option<Drawn>,
    under_way: Option<Task<Drawn>>,
    has_failed: bool,
    rests_until: Option<Instant>,
}

impl LayoutThread {
    /// Takes in a layout that has been finished, and says whether there was one.
    pub fn collect(&mut self, shell: &mut Shell) -> bool {
        match self.under_way.as_mut().and_then(|task| task.take(shell.clock.patience())) {
            None => return false,
            Some(Some(drawn)) => self.drawn = Some(drawn),
            Some(None) => {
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
        let (previous, started) = (self.drawn.clone(), Instant::now());
        if self.rests_until.is_some_and(|end| started < end) && !shell.clock.is_offline {
            return shell.waker().wake();
        }
        self.under_way = Some(Task::start(shell.waker().clone(), move || Drawn::new(wish, previous)));
        self.rests_until = Some(Instant::now() + REST_FACTOR * started.elapsed());
    }
}
