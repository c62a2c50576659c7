//! `automaze new`.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::target_args::TargetArgs;
use super::{Answer, Failure, console};
use crate::author::starter;
use crate::author::testing::is_scene;
use crate::files::{WriteError, check_new, write_new};

const USUAL_MAZE: (usize, usize) = (21, 13);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  automaze new garden.ron
  automaze new maze.ron --maze 31x21 --keys 3 --seed 7
  automaze new level.ron --from levels.xsb --level 2")]
pub struct Args {
    /// The scene to write, such as garden.ron. It is never overwritten
    file: PathBuf,
    /// Write a maze of this many cells, outer wall included. It can always be solved
    #[arg(long, value_name = "WxH", value_parser = size)]
    maze: Option<(usize, usize)>,
    /// The maze's keys, each with its door [default: 2]
    #[arg(long, value_name = "N")]
    keys: Option<usize>,
    /// The same size, keys and seed give the same maze [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Turn a level, a map, a built-in scene or any other target into a scene to edit
    #[arg(long, value_name = "TARGET", conflicts_with_all = ["maze", "keys", "seed"])]
    from: Option<String>,
    #[command(flatten)]
    target: TargetArgs,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    super::width_and_height(text).ok_or("expected a width and a height, as in 21x13")
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let name = args.file.display().to_string();
    if args.file.extension().is_some() && !is_scene(&args.file) {
        return Err(format!("{name}: a scene's file ends in .ron").into());
    }
    let refusal = |error: WriteError| match error.cause.kind() {
        ErrorKind::AlreadyExists => format!("{name} already exists, and `new` never overwrites a file"),
        _ => error.to_string(),
    };
    check_new(&args.file).map_err(refusal)?;
    let text = scene_text(&args)?;
    if let Some(folder) = args.file.parent() {
        std::fs::create_dir_all(folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
    }
    write_new(&args.file, text.as_bytes()).map_err(refusal)?;
    let quoted = shlex::try_quote(&name)?;
    console::tell(format_args!("Wrote {name}. Next:\n  automaze check {quoted}\n  automaze watch {quoted}"));
    Ok(Answer::Yes)
}

fn scene_text(args: &Args) -> Result<String, Failure> {
    if let Some(spec) = &args.from {
        return Ok(starter::from_target(&args.target.load(spec)?)?);
    }
    args.target.options().check_for_program()?;
    if args.maze.is_none() && args.keys.is_none() && args.seed.is_none() {
        return Ok(starter::template(&args.file.file_stem().unwrap_or_default().to_string_lossy()));
    }
    let (width, height) = args.maze.unwrap_or(USUAL_MAZE);
    starter::maze(width, height, args.keys, args.seed.unwrap_or(1))
        .map_err(|error| format!("--maze {width}x{height}: {error}").into())
}
