//! The event log of a run, and the state of the run at any moment of it.
