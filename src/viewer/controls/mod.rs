//! What steers a run: the top bar, the transport, the Teach panel and the keyboard.

mod export_menu;
mod keys;
pub(super) mod page_bar;
mod run_options;
mod teach;
mod top_bar;
mod transport;
