//! Making scenes, and checking them.
