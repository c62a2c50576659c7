//! A program's views as the outputs of a machine.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::environment::{View, output_of_view};

#[derive(Default)]
pub(super) struct ViewNames {
    names: FxHashMap<View, String>,
    met: FxHashSet<(View, bool)>,
    outputs: FxHashSet<String>,
}

impl ViewNames {
    /// Fails if two different answers would be one output, since their states would then be merged.
    pub fn see(&mut self, view: View, accepted: bool, mut value: Value) -> Result<(), String> {
        if !self.met.insert((view, accepted)) {
            return Ok(());
        }
        value.sort_all_objects();
        let text = || value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match self.outputs.replace(output_of_view(self.names.entry(view).or_insert_with(text).clone(), accepted)) {
            Some(output) => Err(format!(
                "two different answers of the program would both be the output `{output:.120}`; give one another view"
            )),
            None => Ok(()),
        }
    }

    pub fn get(&self, view: View) -> Option<&String> {
        self.names.get(&view)
    }
}
