//! Loads a file again whenever it changes, however the editor saves it.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use crate::files::InputError;
use crate::platform;
use crate::run::target::{Target, TargetOptions};
use crate::timeline::Waker;

/// A save is several events. It is over when there has been none for this long.
const QUIET: Duration = Duration::from_millis(50);
/// Some editors move the old file away before they write the new one.
const GRACE: Duration = Duration::from_millis(400);
/// Network and container file systems send no events, and nor does a folder that was replaced.
const POLL: Duration = Duration::from_secs(1);

type Report = Result<Target, InputError>;

enum Signal {
    Touched,
    Stop,
}

pub struct Watcher {
    signals: Sender<Signal>,
    report: Arc<Mutex<Option<Report>>>,
}

impl Watcher {
    /// Reports once at the start, and then after each save.
    pub fn start(path: &Path, max_states: usize, waker: Waker) -> Self {
        let (signals, received) = channel();
        let watcher = Self { signals: signals.clone(), report: Arc::default() };
        let (path, report) = (path.to_owned(), watcher.report.clone());
        std::thread::spawn(move || {
            let _events = platform::watch_file(&path, move || signals.send(Signal::Touched).unwrap_or_default());
            loop {
                let loaded = stamp(&path);
                let target =
                    Target::load(&path.to_string_lossy(), &TargetOptions { max_states, ..TargetOptions::default() });
                report.lock().map(|mut report| *report = Some(target)).ok();
                waker.wake();
                if wait_for_save(&path, loaded, &received).is_none() {
                    break;
                }
            }
        });
        watcher
    }

    /// The newest report that has not been taken.
    pub fn report(&self) -> Option<Report> {
        self.report.lock().ok()?.take()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// `None` if told to stop.
fn wait_for_save(path: &Path, loaded: Stamp, signals: &Receiver<Signal>) -> Option<()> {
    let is_touched_within = |time| match signals.recv_timeout(time) {
        Ok(Signal::Touched) => Some(true),
        Err(RecvTimeoutError::Timeout) => Some(false),
        Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => None,
    };
    while !is_touched_within(POLL)? && stamp(path) == loaded {}
    let is_half_saved = || stamp(path).is_none_or(|(_, length)| length == 0);
    while is_touched_within(QUIET)? || is_half_saved() && is_touched_within(GRACE)? {}
    Some(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn every_way_of_saving_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let (inner, scene) = (folder.path().join("in"), |name: &str| format!(r#"Scene(name: "{name}", map: ["@G"])"#));
        let (file, other) = (inner.join("my scene.ron"), inner.join("other"));
        fs::create_dir(&inner).unwrap();
        fs::write(&file, scene("first")).unwrap();
        let (sender, woken) = channel();
        let watcher = Watcher::start(
            &file,
            TargetOptions::DEFAULT_MAX_STATES,
            Waker::new(move || sender.send(()).unwrap_or_default()),
        );
        let expect = |wanted: Option<&str>| {
            let name = |report: Report| report.ok().map(|target| target.world().unwrap().name().to_owned());
            while watcher.report().is_none_or(|report| name(report).as_deref() != wanted) {
                woken.recv_timeout(Duration::from_secs(30)).unwrap();
            }
        };
        expect(Some("first"));
        fs::write(&file, scene("place")).unwrap();
        expect(Some("place"));
        for name in ["rename", "rename again"] {
            crate::files::write_atomically(&file, scene(name).as_bytes()).unwrap();
            expect(Some(name));
        }
        fs::write(&file, "Scene(").unwrap();
        expect(None);
        fs::rename(&file, &other).unwrap();
        fs::write(&file, scene("backup")).unwrap();
        expect(Some("backup"));
        fs::remove_dir_all(&inner).unwrap();
        expect(None);
        fs::create_dir(&inner).unwrap();
        fs::write(&file, scene("new folder")).unwrap();
        expect(Some("new folder"));
    }
}
