//! The moment of a run that `--at` and `--from` name.

use crate::cli::{Failure, console};
use crate::files::counted;
use crate::timeline::{Cursor, Goal, Mark, Player, Stride};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Examples(u64),
    /// From 1.
    Split(usize),
    /// Just before that split.
    Predict(usize),
    Surprise(usize),
    Clue(usize),
    Cause(usize),
    Share(f64),
    End,
}

pub fn place(text: &str) -> Result<Place, &'static str> {
    let text = text.trim().to_lowercase();
    let numbered = |prefix| text.strip_prefix(prefix)?.trim().parse().ok().filter(|&number: &usize| number > 0);
    let percent = || text.strip_suffix('%')?.trim().parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
    match text.as_str() {
        "start" => Some(Place::Examples(0)),
        "end" => Some(Place::End),
        _ => (text.parse().ok().map(Place::Examples))
            .or(numbered("split:").map(Place::Split))
            .or(numbered("predict:").map(Place::Predict))
            .or(numbered("surprise:").map(Place::Surprise))
            .or(numbered("clue:").map(Place::Clue))
            .or(numbered("cause:").map(Place::Cause))
            .or(percent().map(|percent: f64| Place::Share(percent / 100.0))),
    }
    .ok_or("expected start, end, a number of examples, surprise:N, split:N, predict:N, clue:N, cause:N or a share")
}

pub fn go_to(player: &mut Player, place: Place) -> Result<(), Failure> {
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
        None => Err(format!("there is no {noun} {number}: the run has {}", counted(marks.len() as u64, noun))),
    };
    let goal = match place {
        Place::Split(number) => nth(cursors(player.log().split_marks()), number, "split")?,
        Place::Predict(number) => {
            nth((0..).map_while(|split| player.log().before_split(split)).collect(), number, "split")?
        }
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
