//! Labelled samples.
