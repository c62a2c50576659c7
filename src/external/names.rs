//! A program's views by their own text: as the outputs of a machine, or as labels for people.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::environment::{View, output_of_view};

/// In characters. The rest of a longer label gives way to the view's number.
const LONGEST_LABEL: usize = 200;
const MOST_LABEL_BYTES: usize = 32 << 20;
const MOST_OUTPUT_BYTES: usize = 64 << 20;
/// Roughly what a label takes beside its text.
const BYTES_PER_ENTRY: usize = 64;

pub(super) enum ViewNames {
    /// A machine's outputs are part of the result, so each is kept whole, and the run ends when `room` is used up.
    Outputs { names: FxHashMap<View, String>, met: FxHashSet<(View, bool)>, outputs: FxHashSet<String>, room: usize },
    /// Labels only name a rule's events, so they are kept until `room` bytes are used up.
    Labels { names: FxHashMap<View, String>, room: usize },
}

impl ViewNames {
    pub fn outputs() -> Self {
        Self::Outputs {
            names: FxHashMap::default(),
            met: FxHashSet::default(),
            outputs: FxHashSet::default(),
            room: MOST_OUTPUT_BYTES,
        }
    }

    pub fn labels() -> Self {
        Self::Labels { names: FxHashMap::default(), room: MOST_LABEL_BYTES }
    }

    /// Fails if two different answers would be one output, since their states would then be merged.
    pub fn see(&mut self, view: View, accepted: bool, value: Value) -> Result<(), String> {
        match self {
            Self::Outputs { names, met, outputs, room } if !met.contains(&(view, accepted)) => {
                met.insert((view, accepted));
                let name = names.entry(view).or_insert_with(|| text(value)).clone();
                *room = room.checked_sub(name.len()).ok_or_else(|| too_much_output(MOST_OUTPUT_BYTES, met.len()))?;
                if let Some(output) = outputs.replace(output_of_view(name, accepted)) {
                    return Err(format!(
                        "two different answers of the environment would both be the output `{output:.120}`; \
                         give one another view"
                    ));
                }
            }
            Self::Labels { names, room } if *room > 0 && !names.contains_key(&view) => {
                let label = label(view, text(value));
                *room = room.saturating_sub(label.capacity() + BYTES_PER_ENTRY);
                names.insert(view, label);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn get(&self, view: View) -> Option<&String> {
        let (Self::Outputs { names, .. } | Self::Labels { names, .. }) = self;
        names.get(&view)
    }
}

/// Why a run ends whose `count` different outputs have passed a limit of `bytes`.
pub fn too_much_output(bytes: usize, count: usize) -> String {
    format!(
        "a machine's outputs are limited to {} MiB in all, and {count} different ones have passed that. \
         Leave out of them whatever keeps changing, such as a step count or a time",
        bytes >> 20
    )
}

fn text(mut value: Value) -> String {
    value.sort_all_objects();
    if let Value::String(text) = value { text } else { value.to_string() }
}

fn label(view: View, text: String) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}… #{}", &text[..end], view.0),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn outputs_are_kept_whole_up_to_a_limit() {
        let mut names = ViewNames::outputs();
        let mut see = |view: u64| names.see(View(view), false, json!(format!("{view:02}").repeat(1 << 19)));
        assert_eq!((0..64).chain(0..64).try_for_each(&mut see), Ok(()));
        assert!(see(64).unwrap_err().contains("64 MiB in all, and 65 different"));
    }

    #[test]
    fn labels_are_the_views_text_and_take_bounded_memory() {
        let mut names = ViewNames::labels();
        let long = json!("é".repeat(LONGEST_LABEL + 1));
        let values = [json!("hall"), json!({"y": 2, "x": [1]})].into_iter().chain(std::iter::repeat(long));
        let too_many = (MOST_LABEL_BYTES / LONGEST_LABEL) as u64;
        (0..=too_many).zip(values).for_each(|(view, value)| names.see(View(view), false, value).unwrap());
        assert_eq!(names.get(View(0)).unwrap(), "hall");
        assert_eq!(names.get(View(1)).unwrap(), r#"{"x":[1],"y":2}"#);
        assert_eq!(names.get(View(2)), Some(&format!("{}… #2", "é".repeat(LONGEST_LABEL))));
        assert_eq!(names.get(View(too_many)), None);
    }
}
