//! The words of each question, the line that coaches the student, and the buttons that end a puzzle.

use bevy_egui::egui::{Button, Color32, Rect, Ui, pos2, vec2};

use super::letters::Letters;
use super::sitting::{News, Sitting};
use crate::classroom::{Finding, Form, Over, Question, ladder};
use crate::diagram::Palette;
use crate::timeline::{Sentence, Tone};
use crate::viewer::Shell;
use crate::viewer::widgets::{self, MARGIN};

/// After this many actions with only one kind of outcome, the student is told of the way out.
const PATIENCE: u64 = 40;

/// What the student does after solving a puzzle.
#[derive(Clone, Copy)]
pub enum Choice {
    Watch,
    Rung(usize),
    Afresh,
}

pub struct Wording {
    pub question: &'static str,
    /// What the world did when it said no, and when it said yes.
    pub outcomes: [&'static str; 2],
    /// What an accepting state stands for.
    pub accepting: &'static str,
}

impl Wording {
    pub fn of(sitting: &Sitting) -> Self {
        let (question, outcomes, accepting) = match sitting.puzzle.questions()[sitting.question] {
            Question::Gate(_) => {
                ("When is the gate open?", ["the gate stays shut", "the gate opens"], "the gate is open")
            }
            Question::Ending => {
                ("When does the walk end?", ["the walk goes on", "the walk ends"], "the walk has ended")
            }
            Question::Goal => {
                ("When does the goal count?", ["the goal does not count", "the goal counts"], "the goal counts")
            }
            _ if sitting.puzzle.map().is_none() => {
                ("When is the lamp lit?", ["the lamp is dark", "the lamp is lit"], "the lamp is lit")
            }
            _ => {
                ("Which walks are accepted?", ["the walk is rejected", "the walk is accepted"], "the walk is accepted")
            }
        };
        Self { question, outcomes, accepting }
    }
}

/// Goes on with "After stepping on ab, the gate opens".
fn tell(sentence: Sentence, finding: &Finding, sitting: &Sitting, palette: &'static Palette) -> Sentence {
    let over = sitting.guess().over;
    let history = Letters::of(&sitting.puzzle, over, palette).spell(&finding.history);
    let sentence = match (over, finding.history.is_empty()) {
        (Over::Marks, true) => sentence.say("Before any mark, "),
        (_, true) => sentence.say("Before any action, "),
        (Over::Marks, false) => sentence.say("After stepping on ").add(Tone::Prefix, history).say(", "),
        (_, false) => sentence.say("After ").add(Tone::Prefix, history).say(", "),
    };
    let tone = if finding.passed { Tone::Accepted } else { Tone::Rejected };
    sentence.add(tone, Wording::of(sitting).outcomes[usize::from(finding.passed)])
}

fn sentence(sitting: &mut Sitting, palette: &'static Palette) -> Sentence {
    let has_both = [false, true].map(|passed| sitting.notebook().findings.iter().any(|it| it.passed == passed));
    let is_ambiguous = sitting.notebook().is_ambiguous();
    let (puzzle, guess) = (&sitting.puzzle, sitting.guess());
    let finding = |word| puzzle.finding(word, sitting.question, guess.over);
    match &sitting.news {
        _ if sitting.attempt.is_solved() => {
            let praise = Sentence::default().add(Tone::Accepted, "That is right! ");
            return praise.say("Your guess agrees with the world on every walk, however long.");
        }
        _ if sitting.is_locked() => {
            return Sentence::headed("You have this one.").say("Choose another question, above.");
        }
        _ if sitting.is_checking() => return Sentence::headed("Checking…").say("A large world takes a moment."),
        Some(News::Confirmed) => {
            return Sentence::default().add(Tone::Accepted, "That is right! ").say("This world has another secret.");
        }
        Some(News::Refusal(cause)) => return Sentence::headed("Not so fast:").say(format!("{cause}.")),
        Some(News::Mistake(mistake)) if let Some(found) = finding(&mistake.word) => {
            let told = tell(Sentence::headed("Not yet. Watch this walk."), &found, sitting, palette);
            return told.say(format!(", but your guess {} that.", if found.passed { "rejected" } else { "accepted" }));
        }
        _ => {}
    }
    let goal = match puzzle.questions()[sitting.question] {
        Question::Gate(_) => "Walk into the gate to try it.",
        Question::Ending => "Some walks come to a sudden end.",
        Question::Goal => "Walk onto the goal to try it.",
        _ if puzzle.map().is_none() => "Watch the lamp.",
        _ => "Look for a walk that is accepted.",
    };
    let answer = if guess.form == Form::Drawing { "draw" } else { "type" };
    match finding(sitting.walked()).filter(|_| !sitting.walked().is_empty()) {
        _ if puzzle.target().world().is_some_and(|world| world.walk(sitting.walked()).is_over()) => {
            Sentence::headed("This walk is over.")
                .say("Whatever follows is rejected. Press Esc to go back to the start.")
        }
        _ if is_ambiguous && guess.over == Over::Marks => Sentence::headed("The same marks have gone both ways.")
            .say("So the rule reads more than the marks. Try a guess over the actions, or over both."),
        Some(found) => tell(Sentence::default(), &found, sitting, palette).say("."),
        None if has_both == [true; 2] => Sentence::headed("See a rule?")
            .say(format!("Then {answer} it and check it. If not, walk on: Esc goes back to the start.")),
        None if sitting.attempt.cost().total() > PATIENCE => Sentence::headed("Stuck?")
            .say("Check any guess, even a poor one. It shows you a short walk that it gets wrong."),
        None if puzzle.map().is_none() => {
            Sentence::headed("Your turn.").say(format!("Click the levers, or press their keys. {goal}"))
        }
        None => Sentence::headed("Your turn.").say(format!("Walk with the arrow keys or the buttons. {goal}")),
    }
}

pub fn show(ui: &mut Ui, rect: Rect, shell: &Shell, sitting: &mut Sitting) -> Option<Choice> {
    let (palette, mut choice) = (shell.palette(), None);
    ui.painter().rect_filled(rect, 0.0, palette.raised.mix(palette.panel, 0.4));
    let free = widgets::row_from_right(ui, rect.shrink2(vec2(MARGIN, 0.0)), "guess caption", |ui| {
        let mut is_pressed = |button: Button<'_>| ui.add(button.min_size(vec2(0.0, 36.0))).clicked();
        if sitting.attempt.is_solved() {
            let next = sitting.puzzle.rung().map(|rung| rung + 1).filter(|&next| next < ladder::RUNGS.len());
            let next = next.map(|next| (widgets::primary_button(palette, "Next puzzle"), Choice::Rung(next)));
            let others = [("Watch how the agent did it", Choice::Watch), ("Start afresh", Choice::Afresh)];
            for (button, meaning) in next.into_iter().chain(others.map(|(label, it)| (Button::new(label), it))) {
                choice = is_pressed(button).then_some(meaning).or(choice);
            }
        } else if !sitting.is_locked() && is_pressed(widgets::primary_button(palette, "Check my guess")) {
            sitting.check();
        } else if let Some(News::Mistake(mistake)) = &sitting.news
            && is_pressed(Button::new("Show it again"))
        {
            sitting.replay(mistake.word.clone());
        }
        ui.available_rect_before_wrap()
    });
    let job = widgets::sentence_job(&sentence(sitting, palette), palette, 16.0, free.width() - MARGIN);
    let galley = ui.painter().layout_job(job);
    let corner = pos2(free.left(), rect.center().y - galley.size().y / 2.0);
    ui.painter_at(rect).galley(corner, galley, Color32::PLACEHOLDER);
    choice
}
