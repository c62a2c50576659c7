//! Standard output, standard error and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{printable, printable_json};

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);

/// Writes a result and a line end. A reader that has gone, as `head` does, is no error.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match writeln!(out, "{}", printable(&text.to_string())).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            READER_HAS_GONE.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written,
    }
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    print(printable_json(&serde_json::to_string(value)?))
}

/// Whether a result was printed in vain, so that working out more is too.
pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Ordering::Relaxed)
}

/// Writes a message to standard error. If that fails there is nowhere left to say so.
pub fn tell(message: impl Display) {
    writeln!(io::stderr(), "{}", printable(&message.to_string())).ok();
}

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style)
}

/// From the first call on, Ctrl-C and termination set this flag. A second one ends the process.
pub fn interrupted() -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let handler = || {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        };
        // Without a handler Ctrl-C still ends the process.
        ctrlc::set_handler(handler).ok();
    });
    &INTERRUPTED
}
