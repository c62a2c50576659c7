//! Automata as files.
