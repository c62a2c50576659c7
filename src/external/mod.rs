//! Other programs as environments.
