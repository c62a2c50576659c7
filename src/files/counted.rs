//! Counts in messages and captions.

use indicatif::HumanCount;

/// A count and its noun, such as "1 state" or "1,200 queries".
pub fn counted(count: u64, noun: &str) -> String {
    let stem = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    match (count, stem) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}ies", HumanCount(count)),
        _ => format!("{} {noun}s", HumanCount(count)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_are_english() {
        let said = [counted(1, "query"), counted(1_200, "query"), counted(2, "key"), counted(0, "state")];
        assert_eq!(said, ["1 query", "1,200 queries", "2 keys", "0 states"]);
    }
}
