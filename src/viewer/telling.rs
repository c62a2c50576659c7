//! Which of a run's words and captions are on screen.

use crate::automaton::Word;
use crate::timeline::{Cursor, Moment, Phase, Player, Route, Sentence};

/// While the story hurries, an episode stays on screen at least this long, so that the picture does not strobe ..
const GLIMPSE_SECONDS: f32 = 0.28;
/// .. and a caption this long.
const CAPTION_SECONDS: f32 = 1.6;

/// Keeps a hurried run watchable, by showing a sample of it.
#[derive(Default)]
pub(super) struct Steadying {
    glimpse: Option<(Cursor, f32)>,
    caption: Option<(Phase, Sentence, f32)>,
}

impl Steadying {
    /// Where to take the walk from, if not from the player's own cursor.
    pub fn glimpse(&mut self, player: &Player, seconds: f32) -> Cursor {
        let episodes = |cursor| player.log().tally(cursor).episodes();
        let (cursor, age) = match self.glimpse {
            Some((held, age)) if episodes(held) == episodes(player.cursor()) => (player.cursor(), age + seconds),
            Some((held, age)) if age < GLIMPSE_SECONDS => (player.moment_at(held).completed().cursor, age + seconds),
            _ => (player.cursor(), 0.0),
        };
        self.glimpse = Some((cursor, age));
        cursor
    }

    pub fn summary(&mut self, moment: &Moment<'_>, seconds: f32) -> (Phase, Sentence) {
        let (phase, sentence, age) =
            self.caption.get_or_insert_with(|| (moment.routine_phase(), moment.summary(), 0.0));
        *age += seconds;
        if *age >= CAPTION_SECONDS && *sentence != moment.summary() {
            (*phase, *sentence, *age) = (moment.routine_phase(), moment.summary(), 0.0);
        }
        (*phase, sentence.clone())
    }
}

/// What this frame tells.
pub(super) struct Telling {
    /// The moment whose words are shown.
    pub cursor: Cursor,
    pub is_hurrying: bool,
    /// The class's word is shown, and not the run's.
    pub shows_lesson: bool,
    /// The word of the table's row that the pointer is on, which is shown before any other.
    pub pointed: Option<Word>,
    /// The table is large, so the automaton's states have the colours of its rows.
    pub tints_states: bool,
}

impl Telling {
    /// The words to show, and whether they are mere exploring.
    pub fn routes<'a>(&self, moment: &Moment<'a>) -> (Vec<Route<'a>>, bool) {
        match &self.pointed {
            Some(word) => (vec![Route::whole(word.clone(), moment.true_verdict(word))], false),
            None => moment.told(self.is_hurrying),
        }
    }
}
