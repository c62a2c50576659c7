//! `automaze render`.
#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "the options are still listed and checked"))]

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::watch::{ShownArgs, size};
use super::{Answer, Failure};

#[derive(clap::Args)]
#[command(after_help = "A PLACE is start, end, a number N (once N examples have been learned from; for a sample, \
after N steps), surprise:N, split:N, clue:N, cause:N, or a share of the story such as 40%.

Examples:
  automaze render key-and-door --at split:2 --out split.png
  automaze render chimes --theme light --seconds 20 --out chimes.gif")]
pub struct Args {
    /// A .png for one picture, or a .gif for an animation
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(picture_file))]
    out: PathBuf,
    /// The moment to draw, or at which a GIF ends
    #[arg(long, value_name = "PLACE", default_value = "end", value_parser = place)]
    at: Place,
    /// Where a GIF starts [default: start]
    #[arg(long, value_name = "PLACE", value_parser = place)]
    from: Option<Place>,
    /// How long a GIF plays [default: as long as in the window, up to 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=600))]
    seconds: Option<u32>,
    /// A GIF's frames a second [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
    /// In pixels [default: 1600x900, and 1280x720 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    shown: ShownArgs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Examples(u64),
    /// From 1.
    Split(usize),
    Surprise(usize),
    Clue(usize),
    Cause(usize),
    Share(f64),
    End,
}

fn place(text: &str) -> Result<Place, &'static str> {
    let text = text.trim().to_lowercase();
    let numbered = |prefix| text.strip_prefix(prefix)?.trim().parse().ok().filter(|&number: &usize| number > 0);
    let percent = || text.strip_suffix('%')?.trim().parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
    match text.as_str() {
        "start" => Some(Place::Examples(0)),
        "end" => Some(Place::End),
        _ => (text.parse().ok().map(Place::Examples))
            .or(numbered("split:").map(Place::Split))
            .or(numbered("surprise:").map(Place::Surprise))
            .or(numbered("clue:").map(Place::Clue))
            .or(numbered("cause:").map(Place::Cause))
            .or(percent().map(|percent: f64| Place::Share(percent / 100.0))),
    }
    .ok_or("expected start, end, a number of examples, surprise:N, split:N, clue:N, cause:N or a share such as 40%")
}

fn has_extension(path: &std::path::Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn picture_file(path: PathBuf) -> Result<PathBuf, &'static str> {
    if !has_extension(&path, "png") && !has_extension(&path, "gif") {
        return Err("its extension must be .png or .gif; `automaze run --out` writes the automaton as .svg");
    }
    Ok(path)
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    if !has_extension(&args.out, "gif") && (args.from.is_some() || args.seconds.is_some() || args.fps.is_some()) {
        return Err("--from, --seconds and --fps apply only to a .gif".into());
    }
    super::out_files::check_paths("--out", &[&args.out])?;
    drawing::draw(&args, args.shown.job(None)?)
}

#[cfg(not(feature = "gui"))]
mod drawing {
    pub fn draw(_: &super::Args, _: crate::timeline::Job) -> Result<super::Answer, super::Failure> {
        Err(crate::cli::watch::NO_GUI.into())
    }
}

#[cfg(feature = "gui")]
mod drawing {
    use super::{Answer, Args, Failure, Place, has_extension};
    use crate::cli::console;
    use crate::files::write_atomically;
    use crate::timeline::{Cursor, Goal, Job, Mark, Player, Speed, Stride, Waker, counted};
    use crate::viewer::Viewer;
    use crate::viewer::host::{Film, Studio};

    const LONGEST_USUAL_SECONDS: f64 = 60.0;

    pub fn draw(args: &Args, job: Job) -> Result<Answer, Failure> {
        let (mut viewer, shell) = Viewer::new(args.shown.setup(job), Waker::default());
        let player = &mut viewer.run.player;
        player.pause();
        go_to(player, args.at)?;
        let film = has_extension(&args.out, "gif").then(|| cue(player, args)).transpose()?;
        let size = args.size.unwrap_or(if film.is_some() { [1280, 720] } else { [1600, 900] });
        let mut studio = Studio::new(viewer, shell, size)?;
        let bytes = match film {
            None => studio.still()?,
            Some(film) => {
                let bar = console::progress_bar(film.frames as u64, "{bar:30} frame {pos} of {len}, {eta} to go");
                let bytes = studio.film(film, || bar.inc(1));
                bar.finish_and_clear();
                bytes?
            }
        };
        write_atomically(&args.out, &bytes)?;
        Ok(Answer::Yes)
    }

    /// Sets the player to play from `--from` to where it stands now.
    fn cue(player: &mut Player, args: &Args) -> Result<Film, Failure> {
        let (end, end_seconds) = (player.cursor(), player.seconds());
        go_to(player, args.from.unwrap_or(Place::Examples(0)))?;
        let story = end_seconds - player.seconds();
        if story <= 0.0 {
            return Err("there is nothing to animate: --from must come before --at".into());
        }
        let seconds = args.seconds.map_or(story.min(LONGEST_USUAL_SECONDS), f64::from);
        let frame_seconds = 1.0 / f64::from(args.fps.unwrap_or(10));
        player.speed = Speed::Story(story / seconds);
        player.play_until(end);
        // One more second lets the last change settle.
        Ok(Film { frames: ((seconds + 1.0) / frame_seconds).ceil() as usize, frame_seconds })
    }

    fn go_to(player: &mut Player, place: Place) -> Result<(), Failure> {
        let reach = |player: &mut Player, goal| {
            player.go_to(goal);
            player.wait();
        };
        let goal = match place {
            Place::Examples(steps) if player.job().sample.is_some() => Goal::Count(Stride::Finding, steps),
            Place::Examples(count) => Goal::Examples(count),
            _ => Goal::End,
        };
        reach(player, goal);
        // The start is drawn with the timeline that the window would soon have.
        player.look_ahead();
        if let Some(failure) = player.log().ending().and_then(|ending| ending.failure.clone()) {
            return Err(failure.into());
        }
        let cursors = |marks: &[Mark]| marks.iter().map(|mark| mark.cursor).collect();
        let nth = |marks: Vec<Cursor>, number: usize, noun| match marks.get(number - 1) {
            Some(&cursor) => Ok(Goal::At(cursor)),
            None => Err(format!("{noun}:{number}: the run has {}", counted(marks.len() as u64, noun))),
        };
        let goal = match place {
            Place::Split(number) => nth(cursors(player.log().split_marks()), number, "split")?,
            Place::Surprise(number) => nth(cursors(player.log().surprise_marks()), number, "surprise")?,
            Place::Clue(number) => nth(player.log().clues().iter().map(|clue| clue.1).collect(), number, "clue")?,
            Place::Cause(number) => nth(cursors(player.log().cause_marks()), number, "cause")?,
            Place::Share(share) => Goal::Seconds(share * player.length()),
            Place::Examples(count) if player.job().sample.is_none() && count > player.log().total().examples => {
                console::tell(format_args!(
                    "note: the run ends after {}",
                    counted(player.log().total().examples, "example")
                ));
                goal
            }
            _ => goal,
        };
        reach(player, goal);
        player.seek(player.cursor().at_rest());
        Ok(())
    }
}
