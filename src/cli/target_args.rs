//! The options that go with a TARGET.
