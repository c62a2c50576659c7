//! Saves what is on screen to the working folder, under a name that is not yet taken.

use std::path::{Path, PathBuf};

use super::Shell;
use crate::files::{WriteError, write_numbered};

pub(super) fn save(title: &str, extension: &str, bytes: &[u8], shell: &mut Shell) {
    match write_fresh(&std::env::current_dir().unwrap_or_default(), title, extension, bytes) {
        Ok(path) => shell.inform(format!("Saved {}", path.display())),
        Err(error) => shell.report_error(error),
    }
}

fn write_fresh(folder: &Path, title: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf, WriteError> {
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = if words.is_empty() { "automaton".to_owned() } else { words.join("-").to_lowercase() };
    let stem: String = stem.chars().take(48).collect();
    let name =
        |number| if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") };
    write_numbered(|number| folder.join(name(number)), bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_cannot_leave_the_folder_or_overwrite_a_file() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("key-door.dot", "first"), ("key-door-2.dot", "second")] {
            let path = write_fresh(folder.path(), "../Key & door", "dot", text.as_bytes()).unwrap();
            assert_eq!(path, folder.path().join(name));
        }
        assert_eq!(std::fs::read_to_string(folder.path().join("key-door.dot")).unwrap(), "first");
    }
}
