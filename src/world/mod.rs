//! Grid worlds.
