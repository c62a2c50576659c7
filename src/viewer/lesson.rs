//! The word that a class is making in Teach mode, and what is said of it.

use super::telling::Telling;
use crate::automaton::Word;
use crate::timeline::{Moment, Player, Route, Sentence, Spelling, Tone};

#[derive(Default)]
pub(super) struct Lesson {
    /// The pictures show this word, and not the run.
    pub is_composing: bool,
    pub word: Word,
    /// The example that was handed over, once it is learned from. The pictures rest on it until the next word begins.
    taught: Option<usize>,
    /// What the text field holds, and why it is no word.
    pub text: String,
    pub mistake: Option<String>,
    /// How much of the last step's animation is still to come.
    pub unwalked: f32,
}

impl Lesson {
    pub fn follow(&mut self, player: &Player) {
        self.is_composing &= !player.is_playing();
        let moment = player.moment();
        // An exact result or a failure is bigger news than the word.
        let is_over = moment.ending().is_some_and(|ending| ending.failure.is_some() || moment.is_exact());
        self.taught = player.example_taught().filter(|_| !self.is_composing && !is_over);
    }

    /// Whether the pictures show the class's word, and not the run.
    pub fn is_on_screen(&self) -> bool {
        self.is_composing || self.taught.is_some()
    }

    /// Nothing is handed over unseen, so the empty word must be on the tape.
    pub fn has_word(&self) -> bool {
        self.mistake.is_none() && (self.is_composing || !self.word.is_empty())
    }

    pub fn route<'a>(&'a self, moment: &Moment<'a>) -> Route<'a> {
        if let Some(index) = self.taught {
            return moment.example(index);
        }
        let mut route = Route::whole(&self.word[..], moment.true_verdict(&self.word));
        route.progress = 1.0 - self.unwalked;
        route
    }

    /// The words to show, and whether they are mere exploring.
    pub fn routes_or_the_runs<'a>(&'a self, moment: &Moment<'a>, telling: &Telling) -> (Vec<Route<'a>>, bool) {
        if telling.shows_lesson && telling.pointed.is_none() {
            (vec![self.route(moment)], false)
        } else {
            telling.routes(moment)
        }
    }

    pub fn sentence(&self, moment: &Moment<'_>, spelling: &Spelling) -> Sentence {
        if moment.job.has_outputs() {
            return self.about_outputs(moment, spelling);
        }
        if let Some((word, accepted)) = self.taught.map(|index| moment.log.example(index)) {
            let agrees = moment.hypothesis().dfa.accepts(word) == accepted;
            let told = Sentence::headed("Your turn.").word(Tone::Prefix, word, spelling).say(" is ").verdict(accepted);
            return told
                .say(if agrees { ", and the automaton agrees." } else { ", but the automaton does not agree yet." })
                .say(" What is the next word?");
        }
        let believed = moment.hypothesis().dfa.accepts(&self.word);
        let about = |heading| Sentence::headed(heading).word(Tone::Prefix, &self.word, spelling);
        match moment.true_verdict(&self.word) {
            Some(verdict) if verdict != believed => about("You have found a mistake.")
                .say(" is ")
                .verdict(verdict)
                .say(", but the automaton says the opposite. Press Enter to hand it over."),
            _ if self.word.is_empty() => Sentence::headed("Your turn.")
                .say("Walk with the keyboard or type a word. Can you find one that the automaton gets wrong?"),
            Some(verdict) => about("No surprise.").say(" is ").verdict(verdict).say(", and the automaton agrees."),
            None => {
                about("The automaton says that").say(" is ").verdict(believed).say(". Hand it over to ask the world.")
            }
        }
    }

    fn about_outputs(&self, moment: &Moment<'_>, spelling: &Spelling) -> Sentence {
        let route = self.route(moment);
        let (actual, believed) = (moment.output(&route), moment.predicted_output(&route.word));
        let told = |heading| moment.gives(Sentence::headed(heading), &route, spelling);
        match (self.taught, actual) {
            (Some(_), _) if actual == believed => {
                told("Your turn.").say(", and the machine agrees. What is the next word?")
            }
            (Some(_), _) => told("Your turn.").say(", but the machine does not agree yet. What is the next word?"),
            _ if self.word.is_empty() => Sentence::headed("Your turn.")
                .say("Click the inputs or type a word. Can you find one whose output the machine gets wrong?"),
            (_, None) => Sentence::headed("A guess.").say("Hand the word over to see what the world gives."),
            _ if actual == believed => told("No surprise.").say(", and the machine agrees."),
            _ => told("You have found a mistake.").say(", and the machine does not know. Press Enter to hand it over."),
        }
    }

    pub fn change(&mut self, spelling: &Spelling, edit: impl FnOnce(&mut Word)) {
        let length = self.word.len();
        edit(&mut self.word);
        self.unwalked = if self.word.len() > length { 1.0 } else { 0.0 };
        (self.text, self.mistake, self.is_composing) = (spelling.alphabet().spell(&self.word), None, true);
    }
}
