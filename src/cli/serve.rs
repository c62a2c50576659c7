//! `automaze serve`.

use std::io;

use super::target_args::{TARGET_HELP, TargetArgs};
use super::{Answer, Failure};
use crate::external::serve;

#[derive(clap::Args)]
#[command(after_help = "It names its actions on standard output, then answers each {\"reset\": true} or \
    {\"step\": \"ACTION\"} on standard input with a line of JSON, until the input ends. \
    A Moore or Mealy machine's output is its `view`.\n\n\
    Example:\n  automaze run -- automaze serve key-and-door")]
pub struct Args {
    #[arg(help = TARGET_HELP)]
    target: String,
    /// Draws a scene's slips and wrong views
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    options: TargetArgs,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let target = args.options.load(&args.target)?;
    let mut environment = target.noisy_environment(args.seed).ok_or("a program is already an environment")?;
    serve(target.alphabet(), environment.as_mut(), io::stdin().lock(), io::stdout().lock())?;
    Ok(Answer::Yes)
}
