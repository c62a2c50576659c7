//! A sentence for each step of the hunt for a rule. The map only puts names to what the agent saw.

use super::{Clue, Located, Moment, Route, Sentence, Spelling, Tone};
use crate::automaton::{Symbol, Word};
use crate::diagram::on_one_line;
use crate::files::counted;
use crate::learn::rule::{Suspect, Tally};
use crate::world::{Cell, Tile, World};

/// A longer list of suspects ends in "and 3 more".
const MOST_NAMED: usize = 3;

/// How many times `word` steps onto `cell`.
fn visits(world: &World, word: &[Symbol], cell: Cell) -> usize {
    let mut state = world.start();
    let enters = |&&action: &&Symbol| {
        let from = state.cell();
        world.advance(&mut state, action);
        from != cell && state.cell() == cell
    };
    word.iter().filter(enters).count()
}

/// Whether the gate let the last step of `word` through, if that step tried one.
fn passage(world: &World, word: &[Symbol]) -> Option<bool> {
    let (&last, before) = word.split_last()?;
    let state = world.walk(before);
    let (_, motion) = world.trace(&state, last);
    let ahead = world.neighbour(state.cell(), motion.direction?)?;
    matches!(world.tile(ahead), Tile::Gate(_)).then_some(!motion.bumped)
}

fn about_actions(runs: &[Word], tally: Tally, spelling: &Spelling) -> String {
    let names: Vec<String> = runs.iter().map(|run| spelling.brief(run)).collect();
    let any = names.join(" or ");
    let counted = if runs.iter().all(Vec::is_empty) { "steps".to_owned() } else { any.clone() };
    match tally {
        Tally::Modulo(period) if counted == "steps" => format!("a clock of {period} ticks"),
        Tally::Modulo(period) => format!("a count of {counted} in {period}s"),
        Tally::AtLeast(1) if counted != "steps" => format!("the run {any}"),
        Tally::AtLeast(least) => {
            format!("reaching {least} {}", if counted == "steps" { counted } else { format!("× {any}") })
        }
        Tally::JustNow => format!("ending on {any}"),
        Tally::Ago(steps) => format!("{any}, {} steps from the end", steps + 1),
        Tally::AtFirst => format!("starting with {any}"),
        Tally::Latest => format!("the order of {}", names.join(" and ")),
    }
}

impl Located {
    /// Its cell, if what is suspected is entering that.
    pub(super) fn place(&self) -> Option<Cell> {
        self.cell.filter(|_| matches!(self.suspect, Suspect::Place { .. }))
    }
}

impl Moment<'_> {
    fn name_of(&self, &Located { ref suspect, cell }: &Located, spelling: &Spelling) -> String {
        let name_of = |suspect| self.name_of(&Located { suspect, cell }, spelling);
        match (suspect, cell.zip(self.job.target.world())) {
            (Suspect::Timer { since, steps }, _) => {
                format!("a timer of {} from {}", counted(u64::from(*steps), "step"), name_of((**since).clone()))
            }
            (Suspect::Act { view, word, action }, _) => {
                let place = name_of(Suspect::Place { view: *view, word: word.clone() });
                format!("the action {} at {place}", spelling.glyph(*action))
            }
            (_, Some((cell, world))) if let Some(name) = world.cell_name(cell) => {
                format!("the {name} at ({},{})", cell.x, cell.y)
            }
            (_, Some((cell, world))) if *world.tile(cell) == Tile::Mark => {
                format!("{} at ({},{})", world.letter(cell), cell.x, cell.y)
            }
            (_, Some((Cell { x, y }, _))) => format!("cell ({x},{y})"),
            (Suspect::Place { word, .. }, _) => format!("the place after {}", spelling.route(word)),
            (&Suspect::Wait(action), _) => format!("the action {}", spelling.glyph(action)),
            (Suspect::Actions { runs, tally }, _) => about_actions(runs, *tally, spelling),
        }
    }

    fn list(&self, mut sentence: Sentence, all: &[Located], tone: Tone, last: &str, spelling: &Spelling) -> Sentence {
        let is_wordy = all.iter().take(MOST_NAMED).any(|one| one.place().is_none());
        let named = all.len().min(MOST_NAMED - usize::from(is_wordy));
        for (index, one) in all[..named].iter().enumerate() {
            let gap = if index + 1 == all.len() { format!(" {last} ") } else { ", ".to_owned() };
            sentence = if index == 0 { sentence } else { sentence.say(gap) }.add(tone, self.name_of(one, spelling));
        }
        if named < all.len() { sentence.say(format!(" {last} {} more", all.len() - named)) } else { sentence }
    }

    /// Whether a gate let through the last step of a route that is shown for the sake of that step.
    pub fn passage(&self, route: &Route<'_>) -> Option<bool> {
        let is_point = self.is_factoring() && self.tally.is_learning && route.verdict == Some(false);
        passage(self.job.target.world().filter(|_| is_point)?, &route.word)
    }

    /// What came of `word`, as in "going round it kept the gate shut".
    fn upshot(&self, word: &[Symbol]) -> (Tone, &'static str) {
        let passed = self.job.target.world().and_then(|world| passage(world, word));
        match (passed, self.true_verdict(word)) {
            (Some(true), _) => (Tone::Accepted, "opened the gate"),
            (Some(false), _) => (Tone::Rejected, "kept the gate shut"),
            (_, Some(true)) => (Tone::Accepted, "got the walk accepted"),
            (_, Some(false)) => (Tone::Rejected, "got the walk rejected"),
            (None, None) => (Tone::Plain, "changed how the walk ended"),
        }
    }

    /// The surprise of a walk whose last step was at a gate.
    pub(super) fn about_gate(&self, word: &[Symbol]) -> Option<Sentence> {
        let (tone, how) = match passage(self.job.target.world()?, word)? {
            true => (Tone::Accepted, "open"),
            false => (Tone::Rejected, "shut"),
        };
        let opening = Sentence::headed("Surprise!").say("This time the gate is ").add(tone, how);
        Some(opening.say(match self.hypothesis().rules.is_empty() {
            true => ". The place looks the same, so the world must remember something.",
            false => ", and the agent's rule says the opposite.",
        }))
    }

    pub(super) fn about_detour(&self, spelling: &Spelling) -> Sentence {
        let (heading, suspects) = (Sentence::headed("A test."), self.suspects());
        if suspects.is_empty() {
            return heading.say("The agent goes another way to the same place. Will the walk end the same?");
        }
        let is_avoided = |one: &&Located| {
            one.place()
                .zip(self.job.target.world())
                .is_some_and(|(cell, world)| visits(world, &self.walk().word, cell) == 0)
        };
        let avoided: Vec<Located> = suspects.iter().filter(is_avoided).cloned().collect();
        match avoided.len() {
            0 => heading.say("The agent changes a few steps, to set the suspects against each other."),
            _ => self
                .list(heading.say("The agent goes round "), &avoided, Tone::Suspect, "and", spelling)
                .say(". Does that matter?"),
        }
    }

    pub(super) fn about_clue(&self, clue: &Clue, spelling: &Spelling) -> Sentence {
        match clue {
            Clue::Suspected { suspects, is_first: true, .. } => {
                let opening = Sentence::headed(if suspects.len() == 1 { "A suspect." } else { "Suspects." });
                let opening = opening.say("Two walks that are nearly alike ended differently. Was it ");
                self.list(opening, suspects, Tone::Suspect, "or", spelling).say("?")
            }
            Clue::Suspected { suspects, cleared, .. } if cleared.is_empty() => self
                .list(Sentence::headed("More suspects.").say("It could be "), suspects, Tone::Suspect, "or", spelling)
                .say("."),
            Clue::Suspected { suspects, cleared, .. } => {
                let (walk, heading) = (self.walk(), Sentence::headed("Cleared."));
                let opening = match (self.passage(&walk), walk.verdict) {
                    (Some(true), _) => heading.say("That way the gate is ").add(Tone::Accepted, "open"),
                    (Some(false), _) => heading.say("That way the gate is ").add(Tone::Rejected, "shut"),
                    (None, Some(verdict)) if self.job.target.world().is_some() => {
                        heading.say("That walk is ").verdict(verdict)
                    }
                    (None, _) => heading.say("The test is done"),
                };
                let opening = opening.say(", so it is not ");
                let left = counted(suspects.len() as u64, "suspect");
                self.list(opening, cleared, Tone::Strong, "or", spelling).say(format!(". That leaves {left}."))
            }
            Clue::Confirmed { cause, words, .. } => {
                self.about_cause(Sentence::headed("Found!"), cause, words, spelling)
            }
            Clue::Withdrawn(cause) => Sentence::headed("Withdrawn.")
                .say("A simpler rule explains every walk without ")
                .add(Tone::Strong, self.name_of(cause, spelling))
                .say("."),
            Clue::Abandoned => Sentence::headed("No small rule.")
                .say("The agent has found none that explains this world, and goes on to learn it state by state."),
        }
    }

    /// What the agent has to go on, while it has no rule.
    pub fn evidence(&self, spelling: &Spelling) -> Sentence {
        let (causes, suspects) = (self.causes(), self.suspects());
        let opening = Sentence::headed("No rule yet.");
        let known = match causes.len() {
            0 if self.tally.surprises == 0 => opening.say("So far each place has always behaved the same. "),
            0 => opening,
            _ => self.list(opening.say("What matters: "), &causes, Tone::Found, "and", spelling).say(". "),
        };
        match suspects.is_empty() {
            true => known,
            false => self.list(known.say("Suspected: "), suspects, Tone::Suspect, "and", spelling).say("."),
        }
    }

    /// The hypothesis has just changed its rules.
    pub(super) fn about_rules(&self) -> Sentence {
        let sentences: Vec<&str> = self.hypothesis().rules.iter().map(|rule| rule.sentence.as_str()).collect();
        let opening = Sentence::headed("A new rule.").say("The simplest that fits the walks so far: ");
        match sentences.is_empty() {
            true => Sentence::headed("No rule.").say("The map alone explains the walks so far."),
            false => opening.add(Tone::Found, on_one_line(&sentences.join("; "))).say("."),
        }
    }

    /// A clue, for a line of a list.
    pub fn clue_in_brief(&self, clue: &Clue, spelling: &Spelling) -> Sentence {
        match clue {
            Clue::Suspected { suspects, cleared, .. } if cleared.is_empty() => {
                self.list(Sentence::new("Suspected: "), suspects, Tone::Suspect, "and", spelling)
            }
            Clue::Suspected { cleared, .. } => {
                self.list(Sentence::new("Cleared: "), cleared, Tone::Plain, "and", spelling)
            }
            Clue::Confirmed { cause, words, .. } => {
                self.about_cause(Sentence::headed("Found."), cause, words, spelling)
            }
            Clue::Withdrawn(cause) => Sentence::new(format!("Withdrawn: {}", self.name_of(cause, spelling))),
            Clue::Abandoned => Sentence::new("No small rule explains the world."),
        }
    }

    fn about_cause(&self, opening: Sentence, cause: &Located, words: &[Word; 2], spelling: &Spelling) -> Sentence {
        let name = self.name_of(cause, spelling);
        let counts = cause
            .place()
            .zip(self.job.target.world())
            .map(|(cell, world)| words.each_ref().map(|word| visits(world, word, cell)));
        let (how, word, after) = match counts {
            Some([0, (1..)]) => ("Going round ", &words[0], " "),
            Some([(1..), 0]) => ("Going round ", &words[1], " "),
            Some([own, other]) if own != other => ("Stepping on ", &words[usize::from(own < other)], " once more "),
            Some(_) => ("Stepping on ", &words[0], " at another time "),
            None => ("What ", &words[0], ""),
        };
        let (tone, upshot) = self.upshot(word);
        match counts {
            Some(_) => opening.say(how).add(Tone::Found, name).say(after).add(tone, upshot).say("."),
            None => opening.say(how).add(tone, upshot).say(" was ").add(Tone::Found, name).say("."),
        }
    }
}
