//! Runs the built binary as a user would.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod mutation;

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_automaze");

/// The default options, but for tests whose subject is not how long an unaided agent looks.
pub fn brief() -> automaze::Options {
    automaze::Options { effort: 0.02, ..automaze::Options::default() }
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "`{part}` is missing from:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn tells(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "`{part}` is missing from:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

pub fn finish(command: &mut Command) -> Finished {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn automaze_in(folder: &Path, args: &[&str]) -> Finished {
    finish(Command::new(BINARY).current_dir(folder).args(args))
}

/// Runs in an empty folder.
pub fn automaze(args: &[&str]) -> Finished {
    automaze_in(tempfile::tempdir().unwrap().path(), args)
}

/// A temporary folder with these files and their texts.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// A grey strip, one pixel high.
pub fn png(width: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, 1).write_header().unwrap();
    writer.write_image_data(&vec![128; width as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}
