//! `automaze render`.

use super::{Answer, Failure};

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_args: Args) -> Result<Answer, Failure> {
    Err("`render` is not built yet".into())
}
