//! Edit mode's logic, without a window.

mod documents;
mod edits;
mod inspector;
