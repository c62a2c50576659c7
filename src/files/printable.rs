//! Users' text, made safe for a terminal.

use std::borrow::Cow;

/// Whether a terminal would obey the character: a control, or one that reorders the text around it.
fn is_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, kept: impl Fn(char) -> bool, spell: impl Fn(char) -> String) -> Cow<'_, str> {
    let is_escaped = |letter| is_command(letter) && !kept(letter);
    if !text.contains(is_escaped) {
        return text.into();
    }
    text.chars().map(|letter| if is_escaped(letter) { spell(letter) } else { letter.into() }).collect()
}

/// A name, on one line, with its control characters spelled as in a scene: `\u{1b}`.
pub fn printable_line(text: &str) -> Cow<'_, str> {
    escape(text, |_| false, |letter| letter.escape_default().collect())
}

/// The same for text of several lines.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, |letter| matches!(letter, '\n' | '\t'), |letter| letter.escape_default().collect())
}

/// The same JSON value. JSON itself escapes only the controls below the space.
pub(crate) fn printable_json(json: &str) -> Cow<'_, str> {
    escape(json, |letter| letter < ' ', |letter| format!("\\u{:04x}", u32::from(letter)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_command_is_left_and_json_keeps_its_value() {
        let text: String = ('\0'..='\u{2100}').collect();
        assert!(!printable_line(&text).contains(is_command));
        assert_eq!(printable(&text).matches(is_command).collect::<String>(), "\t\n");
        let json = serde_json::to_string(&text).unwrap();
        assert!(!printable_json(&json).contains(is_command));
        assert_eq!(serde_json::from_str::<String>(&printable_json(&json)).unwrap(), text);
    }
}
