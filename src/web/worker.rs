//! The worker's one entry.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::author::editing::{Examination, Revision};
use crate::classroom::Judging;
use crate::link::Origin;
use crate::platform::{self, Errand};
use crate::timeline::Recording;

/// Does the errand of that name, and sends all its answers but the first `known`.
#[wasm_bindgen]
pub fn serve(name: &str, errand: &[u8], known: u32) {
    match name {
        Recording::NAME => platform::serve::<Recording>(errand, known),
        Examination::NAME => platform::serve::<Examination>(errand, known),
        Revision::NAME => platform::serve::<Revision>(errand, known),
        Judging::NAME => platform::serve::<Judging>(errand, known),
        Origin::NAME => platform::serve::<Origin>(errand, known),
        _ => unreachable!("the errand {name} is not listed here"),
    }
}
