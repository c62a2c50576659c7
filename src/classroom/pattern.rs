//! Patterns as students type them.

use crate::automaton::Alphabet;
use crate::formats::empty_move;

pub(super) const LONGEST: usize = 10_000;

/// What stands for a move on the tape, and the usual letter of that move.
const ARROWS: [(char, char); 4] = [('↑', 'U'), ('→', 'R'), ('↓', 'D'), ('←', 'L')];

/// What a pattern is copied with, from a command, a program or a document.
const QUOTES: [(char, char); 6] = [('\'', '\''), ('"', '"'), ('`', '`'), ('/', '/'), ('“', '”'), ('‘', '’')];

/// `typed` in the syntax of `regex:`. Quotes and spaces go, a textbook's signs are translated, and a letter in the wrong
/// case is mended. A character that `alphabet` has is never changed.
pub(super) fn tidy(typed: &str, alphabet: &Alphabet) -> String {
    let has = |letter: char| alphabet.symbol(letter.encode_utf8(&mut [0; 4])).is_some();
    let unquoted =
        |&(open, close): &(char, char)| typed.trim().strip_prefix(open)?.strip_suffix(close).filter(|_| !has(open));
    let letters: Vec<char> = QUOTES.iter().find_map(unquoted).unwrap_or(typed).chars().collect();
    let (mut tidied, mut is_escaped, mut is_name) = (String::new(), false, false);
    for (at, &letter) in letters.iter().enumerate() {
        let (before, after) = (&letters[..at], &letters[at + 1..]);
        // The letters of a flag, `\p{Greek}`, `[:alpha:]` and the ends of a range are not symbols.
        is_name |=
            before.ends_with(&['(', '?']) || before.ends_with(&['[', ':']) || is_escaped && "pPxu".contains(letter);
        is_name &= !":)}>".contains(letter);
        let is_bound = before.ends_with(&['-']) || after.starts_with(&['-']);
        match letter {
            _ if is_escaped || has(letter) => tidied.push(letter),
            _ if letter.is_whitespace() || letter == '\u{200b}' => {}
            _ if empty_move::LETTERS.contains(&letter) => tidied += "()",
            '∅' => tidied += r"[^\s\S]",
            '∪' | '∣' => tidied.push('|'),
            '∗' => tidied.push('*'),
            'Σ' => tidied.push('.'),
            _ if is_name || is_bound => tidied.push(letter),
            _ => {
                let moves = ARROWS.iter().filter(|(arrow, _)| *arrow == letter).map(|&(_, action)| action);
                let mut meant = moves.chain(letter.to_uppercase()).chain(letter.to_lowercase());
                tidied.push(meant.find(|&other| has(other)).unwrap_or(letter));
            }
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    tidied
}

/// The pattern with `+` as "or", as in JFLAP and many textbooks, if it can be read so and that makes a difference.
pub(super) fn with_plus_as_or(tidied: &str) -> Option<String> {
    let is_infix = |(at, _): (usize, &str)| tidied[at + 1..].starts_with(|next| !")|*+?".contains(next));
    let is_textbook = tidied.contains('+') && !tidied.contains(['\\', '[']) && tidied.match_indices('+').all(is_infix);
    is_textbook.then(|| tidied.replace('+', "|"))
}
