//! Changing the text of a scene while keeping its comments and layout.
