//! PNG and GIF files, which the window draws off screen.

use super::{Args, Failure, Format, Place, explained, go_to};
use crate::cli::console;
use crate::timeline::{Job, Player, Speed, Waker};
use crate::viewer::host::{Film, Studio};
use crate::viewer::{Setup, Viewer};

const LONGEST_USUAL_SECONDS: f64 = 60.0;

pub fn draw(args: &Args, job: Job) -> Result<Vec<u8>, Failure> {
    let setup = Setup { part: args.part, predicts: args.predicts(), ..args.shown.setup(job) };
    let (mut viewer, shell) = Viewer::new(setup, Waker::default());
    let player = &mut viewer.run.player;
    player.pause();
    go_to(player, args.at)?;
    args.part.map_or(Ok(()), |part| part.check_moment(&player.moment())).map_err(explained)?;
    let film = (args.out.format == Format::Gif).then(|| cue(player, args)).transpose()?;
    let mut studio = Studio::new(viewer, shell, args.size())?;
    let Some(film) = film else { return Ok(studio.still()?) };
    let bar = console::progress_bar(film.frames as u64, "{bar:30} frame {pos} of {len}, {eta} to go");
    let bytes = studio.film(film, || bar.inc(1));
    bar.finish_and_clear();
    Ok(bytes?)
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
