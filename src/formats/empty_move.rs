//! How people and programs spell the empty word.

/// Epsilon, what looks like it, lambda, and their forms in mathematical type.
pub(crate) const LETTERS: [char; 12] = ['ε', 'ϵ', 'ɛ', 'Ɛ', 'ℇ', '𝜀', '𝜖', '𝛆', '𝛜', 'λ', '𝜆', 'Λ'];

/// Whether `name` is one of [`LETTERS`], or its name: plain, as in TeX, or as in `<eps>` and `@epsilon`.
pub(super) fn is_spelling(name: &str) -> bool {
    let word = name.trim_matches(['$', '\\', '<', '>', '@']);
    name.parse().is_ok_and(|letter| LETTERS.contains(&letter))
        || ["eps", "epsilon", "varepsilon", "lambda"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether `letter` suggests an alphabet in which `ε` and `λ` are letters like any other.
pub(crate) fn is_other_greek(letter: char) -> bool {
    ('α'..='ω').contains(&letter) && !LETTERS.contains(&letter)
}
