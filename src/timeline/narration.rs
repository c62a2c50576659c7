//! One plain sentence for each event.

use indicatif::HumanCount;

use super::tally::{Change, Entry, Leg};
use super::{Moment, Phase, Route, Sentence, Spelling, Split, Tone};
use crate::agent::Purpose;
use crate::automaton::Symbol;
use crate::files::counted;
use crate::learn::merge::{Folding, MergeEvent};
use crate::learn::{Fault, LearnerKind};

impl Moment<'_> {
    /// What is happening at exactly this moment.
    pub fn sentence(&self, spelling: &Spelling) -> Sentence {
        if let Some(sentence) = self.about_one_walk() {
            return sentence;
        }
        let (log, tally) = (self.log, &self.tally);
        match self.entry {
            Entry::Start if self.job.sample.is_some() => Sentence::new(
                "The labelled words will form a tree, whose states are then merged for as long as no label objects.",
            ),
            Entry::Start if self.job.has_outputs() => Sentence::new(
                "The agent knows only its inputs. It will try sequences of them, called words, to learn which output \
                 each one gives.",
            ),
            Entry::Start => Sentence::new(
                "The agent knows only its actions. It will try sequences of them, called words, to learn which ones \
                 the world accepts.",
            ),
            Entry::Test => self.about_test(),
            Entry::Walk(leg) if tally.is_testing && !leg.purpose.is_query() => self.about_test(),
            Entry::Walk(leg) => self.about_walk(leg, spelling),
            Entry::Example if self.job.has_outputs() => {
                let opening = Sentence::headed(format!("Example {}.", HumanCount(tally.examples))).say("The word ");
                self.gives(opening, &self.example(tally.examples as usize - 1), spelling).say(".")
            }
            Entry::Clue(_) => self.clue().map(|clue| self.about_clue(clue, spelling)).unwrap_or_default(),
            Entry::Surprised { by_view: true, .. }
                if self.is_factoring()
                    && let Some(sentence) = self.about_gate(log.surprise(tally.surprises - 1).0) =>
            {
                sentence
            }
            Entry::NewView if self.is_factoring() => Sentence::headed("Somewhere new.")
                .say("After ")
                .word(Tone::Prefix, log.view(tally.views - 1), spelling)
                .say(" the agent sees a place that it has not seen before, and adds it to its map."),
            Entry::Surprised { .. } if self.job.has_outputs() => {
                let (opening, at_rest) = (Sentence::headed("Surprise!").say("The word "), self.completed());
                self.gives(opening, &at_rest.routes()[0], spelling).say(", which the machine did not predict.")
            }
            Entry::Example => {
                let (word, accepted) = log.example(tally.examples as usize - 1);
                let opening = Sentence::headed(format!("Example {}.", HumanCount(tally.examples)));
                let agrees = self.hypothesis().dfa.accepts(word) == accepted;
                let close =
                    if agrees { ", as the automaton predicted." } else { ", which the automaton did not predict." };
                opening.say("The word ").word(Tone::Prefix, word, spelling).say(" is ").verdict(accepted).say(close)
            }
            Entry::Surprised { again, by_view } => {
                let (word, accepted) = log.surprise(tally.surprises - 1);
                let opening =
                    Sentence::headed("Surprise!").say(if again { "The earlier example " } else { "The word " });
                let named = opening.word(Tone::Prefix, word, spelling);
                if by_view {
                    named.say(" ends on another sight than the agent expected.")
                } else {
                    named.say(" is ").verdict(accepted).say(", but the automaton says the opposite.")
                }
            }
            Entry::Split { .. } => self.about_split(log.split(tally.splits - 1), spelling),
            Entry::NewView => Sentence::headed("Somewhere new.")
                .say("After ")
                .word(Tone::Prefix, log.view(tally.views - 1), spelling)
                .say(" the agent sees something that it has not seen before, so that is a new state."),
            Entry::Filled { accepted } => {
                self.asked_word(Sentence::headed("Answer."), spelling).say(" is ").verdict(accepted).say(
                    if self.was_walked() {
                        ". That fills one cell of the table."
                    } else {
                        ": it knew without walking."
                    },
                )
            }
            Entry::Asking { .. } => {
                self.asked_word(Sentence::headed("Question.").say("Is "), spelling).say(" accepted?")
            }
            Entry::Query { walked: true } => Sentence::new("The walk has answered the learner's question."),
            Entry::Query { walked: false } => Sentence::new("The agent answers a question from memory, with no walk."),
            Entry::Row | Entry::Promoted => {
                Sentence::new("Each beginning of the example gets a row in the table, and so does each next step.")
            }
            Entry::Column => Sentence::new("The ending ")
                .word(Tone::Suffix, self.table().suffix(tally.columns - 1), spelling)
                .say(" becomes a column of the table."),
            Entry::Hypothesis(Change::Rule) => self.about_rules(),
            Entry::Hypothesis(Change::Map) if self.hypothesis().mapped.is_none() => {
                Sentence::headed("Mapping.").say("The agent adds what it has just seen to its map.")
            }
            Entry::Hypothesis(_) => self.about_hypothesis(),
            Entry::Merge => Sentence::new(about_merge(&log.merge_events()[tally.merge_events - 1], spelling)),
            Entry::End => self.ending().map(|ending| self.about_ending(ending, spelling)).unwrap_or_default(),
        }
    }

    /// What is going on, for when single events pass too fast to read.
    pub fn summary(&self) -> Sentence {
        if self.tally.is_testing {
            return self.about_test();
        } else if self.job.options.no_reset {
            return self.summary_of_one_walk();
        }
        let hypothesis = self.hypothesis();
        let (heading, text) = match self.routine_phase() {
            Phase::Merge => ("Merging.", "States that no example tells apart are folded into one."),
            Phase::Ask if self.is_factoring() => (
                "Looking for the cause.",
                "The agent goes other ways to the same place, to see which part of the way matters.",
            ),
            Phase::Ask if self.tally.rows > 0 => {
                ("Asking.", "The agent tries each ending after each beginning, to see which beginnings differ.")
            }
            Phase::Ask => ("Asking.", "The agent tries telling endings, to find out which state each step leads to."),
            _ if hypothesis.mapped.is_some() => (
                "Mapping.",
                "Nothing has been accepted yet. The agent tries each action from each place that it finds.",
            ),
            _ if self.job.has_outputs() => {
                ("Exploring.", "The agent looks for a word whose output its machine gets wrong.")
            }
            _ if self.tally.surprises == 0 && hypothesis.dfa.len() == 1 => {
                ("Exploring.", "Nothing has been accepted yet, so the automaton is one state that rejects every word.")
            }
            _ => ("Exploring.", "The agent looks for a word that its automaton gets wrong."),
        };
        Sentence::headed(heading).say(text)
    }

    /// Adds a word and its output.
    pub fn gives(&self, sentence: Sentence, route: &Route<'_>, spelling: &Spelling) -> Sentence {
        let named = sentence.word(Tone::Prefix, &route.word, spelling);
        match self.output(route) {
            Some(output) => named.say(" gives ").output(output),
            None => named.say(" gives an output"),
        }
    }

    fn about_test(&self) -> Sentence {
        Sentence::headed("Proving.").say(self.log.tests[self.tally.tests - 1].to_string())
    }

    fn was_walked(&self) -> bool {
        self.log.entries[self.cursor.entry - 1] == Entry::Query { walked: true }
    }

    fn asked_word(&self, sentence: Sentence, spelling: &Spelling) -> Sentence {
        match self.table().question() {
            Some((word, ending)) => joined(sentence, word, ending, spelling),
            None => sentence.say("the word"),
        }
    }

    fn about_walk(&self, leg: Leg, spelling: &Spelling) -> Sentence {
        if let Some(Fault::Slip { meant }) = leg.fault {
            let slip = Sentence::headed("Slipped.").say("The agent meant ").word(Tone::Suffix, &[meant], spelling);
            return slip.say(", and did something else. Only what it sees can tell it so.");
        }
        let (heading, text) = match leg.purpose {
            _ if leg.fault.is_some() => ("Wrong view.", "The agent is shown another place than the one that it is in."),
            Purpose::Wander if self.job.target.is_noisy(&self.job.options) => {
                ("Repeating.", "The agent walks one word again and again, to see how far the world can be trusted.")
            }
            Purpose::Discover if self.job.target.is_noisy(&self.job.options) => {
                ("Exploring.", "The agent tries each action from each place until one outcome is clearly ahead.")
            }
            Purpose::Cell => {
                let question = self.asked_word(Sentence::headed("Question.").say("Is "), spelling);
                return question.say(" accepted? The agent walks it to find out.");
            }
            Purpose::Given => ("A given word.", "The agent walks it to see what the world says."),
            Purpose::Wander => {
                ("Exploring.", "The agent walks at random. What the world says of the walk is an example.")
            }
            Purpose::Discover => ("Exploring.", "The agent heads for an action that it has not yet tried there."),
            Purpose::Test if self.job.has_outputs() => {
                ("Testing.", "The agent looks for a word that its machine gets wrong.")
            }
            Purpose::Test => ("Testing.", "The agent looks for a word that its automaton gets wrong."),
            Purpose::Shorten => ("Shortening.", "Does the surprising word still surprise without its detours?"),
            Purpose::Identify => {
                ("Question.", "Which known state is this? The agent tries an ending that tells them apart.")
            }
            Purpose::Detour if !self.job.has_room_for_a_rule() => {
                ("Question.", "Two walks looked alike and ended differently. The agent varies them, to see why.")
            }
            Purpose::Detour => return self.about_detour(spelling),
            Purpose::Locate => ("Question.", "At which step of the surprising word does the automaton go wrong?"),
        };
        Sentence::headed(heading).say(text)
    }

    fn about_split(&self, split: Split<'_>, spelling: &Spelling) -> Sentence {
        let opening = Sentence::headed("Split.").add(Tone::Prefix, spelling.route_beside(split.new, split.old));
        let ending = |sentence: Sentence| sentence.word(Tone::Suffix, split.suffix, spelling);
        let Some(old) = split.old else {
            let verb = if split.by_view { " shows that the episode goes on" } else { " gets it accepted" };
            return ending(opening.say(" seemed to lead nowhere, but the ending "))
                .say(verb)
                .say(", so it is a state of its own.");
        };
        let both = opening
            .say(if old.is_empty() { " and the empty word " } else { " and " })
            .add(Tone::Prefix, spelling.route_beside(old, Some(split.new)))
            .say(" looked like one state, but ");
        match (split.by_view, split.suffix.is_empty()) {
            (_, true) if self.job.has_outputs() => both.say("their outputs differ."),
            _ if self.job.has_outputs() => ending(both.say("the same ending ")).say(" gives different outputs."),
            (true, true) => both.say("the agent sees different things there."),
            (false, true) => both.say("only one of them is accepted."),
            (true, false) => ending(both.say("the same ending ")).say(" leads to different sights."),
            (false, false) => ending(both.say("the same ending ")).say(" gets only one of them accepted."),
        }
    }

    fn about_hypothesis(&self) -> Sentence {
        let hypothesis = self.hypothesis();
        if let Some(mapped) = &hypothesis.mapped {
            let places = counted(mapped.len() as u64, "state");
            return Sentence::headed("Mapping.").say(format!("The agent knows {places}, and none is accepted yet."));
        }
        let why = match self.job.options.learner {
            LearnerKind::Iid | LearnerKind::Id | LearnerKind::LStar => {
                "Words with equal rows in the table share a state"
            }
            LearnerKind::KearnsVazirani => "Words that answer the same questions alike share a state",
            LearnerKind::LazyIid => "Words that nothing has told apart share a state",
            LearnerKind::Rpni | LearnerKind::BlueFringe => "Nothing more can be merged",
        };
        Sentence::headed(format!("A new {}.", self.job.noun()))
            .say(format!("{why}, which makes {}.", counted(self.automaton().len() as u64, "state")))
    }
}

/// One step of state merging.
pub fn about_merge(event: &MergeEvent, spelling: &Spelling) -> String {
    let mut folding = Folding::default();
    folding.apply(event);
    folding.sentence(spelling.alphabet())
}

fn joined(sentence: Sentence, prefix: &[Symbol], suffix: &[Symbol], spelling: &Spelling) -> Sentence {
    match (prefix, suffix) {
        ([], []) => sentence.say("the empty word ").word(Tone::Prefix, prefix, spelling),
        (_, []) => sentence.word(Tone::Prefix, prefix, spelling),
        ([], _) => sentence.word(Tone::Suffix, suffix, spelling),
        _ => sentence.word(Tone::Prefix, prefix, spelling).say(" then ").word(Tone::Suffix, suffix, spelling),
    }
}
