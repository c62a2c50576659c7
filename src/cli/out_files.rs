//! The `--out` option.
