//! Opens targets and samples in a worker, since a large file takes a while.

use super::Shell;
use crate::link::{Link, Origin};
use crate::platform::Worker;
use crate::timeline::Job;

/// A later request replaces one that is under way.
#[derive(Default)]
pub struct Opener(Option<(Worker<Origin>, Option<Link>)>);

impl Opener {
    /// With the link that asks for it, if one does.
    pub fn start(&mut self, origin: Origin, link: Option<Link>, shell: &Shell) {
        self.0 = Some((Worker::start(origin, shell.waker().clone()), link));
    }

    pub fn is_following_link(&self) -> bool {
        matches!(self.0, Some((_, Some(_))))
    }

    pub fn take(&mut self, shell: &Shell) -> Option<(Result<Job, String>, Option<Link>)> {
        let answer = self.0.as_ref()?.0.answer(shell.clock.patience())?;
        let opened = answer.unwrap_or_else(|cause| Err(format!("It could not be opened: {cause}.")));
        Some((opened, self.0.take()?.1))
    }
}
