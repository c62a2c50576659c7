//! Lists and counts, as a sentence writes them.

/// The name of an event that every action is, and of no other.
pub(super) const STEP: &str = "step";

/// A user's name for a thing or an action, in quotes if it would be read as [`STEP`].
pub(super) fn set_apart(name: String) -> String {
    if name == STEP { format!("\"{name}\"") } else { name }
}

/// "a, b and c".
pub(super) fn list(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "3 steps", or "a 3 times".
pub(super) fn repeated(name: &str, count: impl std::fmt::Display) -> String {
    match (name, count.to_string()) {
        (STEP, count) => format!("{count} step{}", if count.ends_with(" 1") || count == "1" { "" } else { "s" }),
        (_, count) if count == "1" => name.to_owned(),
        (_, count) if count.ends_with(" 1") => format!("{name} {}once", count.trim_end_matches('1')),
        (_, count) if count == "2" || count.ends_with(" 2") => format!("{name} {}twice", count.trim_end_matches('2')),
        (_, count) => format!("{name} {count} times"),
    }
}

pub(super) fn ordinal(number: usize) -> String {
    let ending = if number % 100 / 10 == 1 { None } else { ["th", "st", "nd", "rd"].get(number % 10) };
    format!("{number}{}", ending.unwrap_or(&"th"))
}
