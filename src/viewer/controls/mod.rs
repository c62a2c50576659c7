//! What steers a run: the top bar, the transport, the Teach panel and the keyboard.

mod keys;
mod teach;
mod top_bar;
mod transport;
