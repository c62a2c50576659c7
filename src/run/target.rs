//! Whatever a command's TARGET names.
