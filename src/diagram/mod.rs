//! Pictures of automata, without Bevy.
