//! What steers a run: the top bar, the transport, the Teach panel and the keyboard.

mod keys;
pub(super) mod page_bar;
mod teach;
mod top_bar;
mod transport;
