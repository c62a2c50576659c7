//! `automaze new`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::target_args::TargetArgs;
use super::{Answer, Failure, console};
use crate::author::starter;
use crate::author::testing::is_scene;
use crate::files::{WriteError, check_new, write_new};
use crate::world::World;
use crate::world::scene::Vision;

const USUAL_MAZE: (usize, usize) = (21, 13);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  automaze new garden.ron
  automaze new maze.ron --maze 31x21 --keys 3 --seed 7
  automaze new room.ron --things --seed 3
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
    /// Write a room with a few random mechanics, such as locks, guards and belts. It can always be solved
    #[arg(long, conflicts_with_all = ["maze", "keys"])]
    things: bool,
    /// The agent sees only N cells round it, in a maze or a room
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(Vision::MAX_REACH)))]
    sight: Option<u32>,
    /// The same options and seed give the same maze or room [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Turn a level, a map, a built-in scene or any other target into a scene to edit
    #[arg(long, value_name = "TARGET", conflicts_with_all = ["maze", "keys", "things", "sight", "seed"])]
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
    let original = args.from.as_deref().map(|spec| args.target.load(spec)).transpose()?;
    let text = match &original {
        Some(target) => starter::from_target(target)?,
        None => scene_text(&args)?,
    };
    if let Some(folder) = args.file.parent() {
        std::fs::create_dir_all(folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
        original.iter().flat_map(|target| target.world()).try_for_each(|world| copy_pictures(world, folder))?;
    }
    write_new(&args.file, text.as_bytes()).map_err(refusal)?;
    let quoted = shlex::try_quote(&name)?;
    console::tell(format_args!("Wrote {name}. Next:\n  automaze check {quoted}\n  automaze watch {quoted}"));
    Ok(Answer::Yes)
}

fn scene_text(args: &Args) -> Result<String, Failure> {
    args.target.options().check_for_program()?;
    let seed = args.seed.unwrap_or(1);
    let text = if args.things {
        starter::things(seed)
    } else if args.maze.is_none() && args.keys.is_none() && args.seed.is_none() && args.sight.is_none() {
        starter::template(&args.file.file_stem().unwrap_or_default().to_string_lossy())
    } else {
        let (width, height) = args.maze.unwrap_or(USUAL_MAZE);
        starter::maze(width, height, args.keys, seed).map_err(|error| format!("--maze {width}x{height}: {error}"))?
    };
    Ok(args.sight.map(|reach| starter::with_sight(&text, reach)).transpose()?.unwrap_or(text))
}

/// A scene finds its pictures beside itself. A file that is there already is left alone.
fn copy_pictures(world: &World, folder: &Path) -> Result<(), Failure> {
    for (file, png) in world.spans().pictures.keys().filter_map(|file| Some((folder.join(file), world.png(file)?))) {
        if !file.exists() {
            std::fs::create_dir_all(file.parent().unwrap_or(folder))?;
            write_new(&file, png)?;
        }
    }
    Ok(())
}
