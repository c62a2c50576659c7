//! Lays automata out as a [`Task`]. While one layout is under way later wishes wait, and only
//! the last of them is carried out.

use crate::platform::Task;
use crate::slide::automaton::{Drawn, Wish};
use crate::viewer::Shell;

#[derive(Default)]
pub(super) struct LayoutThread {
    pub drawn: Option<Drawn>,
    under_way: Option<Task<Drawn>>,
    has_failed: bool,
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
        let previous = self.drawn.clone();
        self.under_way = Some(Task::start(shell.waker().clone(), move || Drawn::new(wish, previous)));
    }
}
