//! Gives the user what is on screen as a new file.

use super::Shell;
use crate::platform;

pub(super) fn save(title: &str, extension: &str, bytes: &[u8], shell: &mut Shell) {
    match platform::export(&stem(title), extension, bytes) {
        Ok(path) => shell.inform(format!("Saved {}", path.display())),
        Err(error) => shell.report_error(error),
    }
}

fn stem(title: &str) -> String {
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = if words.is_empty() { "automaton".to_owned() } else { words.join("-").to_lowercase() };
    stem.chars().take(48).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_cannot_leave_the_folder() {
        assert_eq!(["../Key & door", "/.."].map(super::stem), ["key-door", "automaton"]);
    }
}
