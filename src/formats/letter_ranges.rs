//! Letters written as `a-z` or `0-9`.

/// The letters of the range that `text` starts with. Its ends are both digits, or ASCII letters of one case.
fn leading(text: &str) -> Option<impl Iterator<Item = char> + use<>> {
    let &[first, b'-', last, ..] = text.as_bytes() else { return None };
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    (first < last && kinds.iter().any(|is| is(&first) && is(&last))).then(|| (first..=last).map(char::from))
}

/// The letters of `text`, with each range spelled out.
pub(crate) fn expand(mut text: &str) -> Vec<char> {
    let mut letters = Vec::new();
    while let Some(letter) = text.chars().next() {
        if let Some(range) = leading(text) {
            letters.extend(range);
            text = &text["a-z".len()..];
        } else {
            letters.push(letter);
            text = &text[letter.len_utf8()..];
        }
    }
    letters
}

/// The letters of `a-z`, of `a-zA-Z`, or of a class with a range in it, such as `[a-z_]`.
pub(crate) fn parse(text: &str) -> Option<Vec<char>> {
    let (inner, is_ranges) = match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(inner) => {
            let has_range = inner.char_indices().any(|(at, _)| leading(&inner[at..]).is_some());
            (inner, has_range && !inner.starts_with('^') && !inner.contains(['[', ']']))
        }
        None => {
            (text, !text.is_empty() && (0..text.len()).step_by(3).all(|at| text.get(at..).and_then(leading).is_some()))
        }
    };
    is_ranges.then(|| expand(inner))
}
