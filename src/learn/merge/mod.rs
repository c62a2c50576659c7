//! Learning from a sample alone, by red-blue state merging.

/// A step of the red-blue scheme.
#[derive(Clone, Debug, PartialEq)]
pub enum MergeEvent {}
