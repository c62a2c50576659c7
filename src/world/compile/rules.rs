//! From regular expressions to automata, within a budget that all of a scene's rules share.

use indexmap::IndexSet;

use super::Context;
use super::map::TILE_FIELDS;
use crate::automaton::regex::{self, RegexCause, RegexError};
use crate::automaton::{Alphabet, Dfa, TooManyStates};
use crate::files::Problem;
use crate::world::scene::character_spans;
use crate::world::{Rule, World};

/// The transitions that a scene's rules may have in all. Without it, a file of rules that are each
/// within the limit could take hours and any amount of memory.
const MAX_TOTAL_TRANSITIONS: usize = 8_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    Marks,
    Actions,
    Mixed,
}

#[derive(Clone, Debug)]
pub struct CompiledRule {
    pub history: History,
    pub dfa: Dfa,
}

/// The letters of actions and of marks, if a rule reads both and they can be told apart.
pub fn mixed_alphabet(context: &mut Context<'_>, marks: &Alphabet, actions: &Alphabet) -> Option<Alphabet> {
    let (name, _) = context.scene.rules.iter().find(|(_, rule)| matches!(rule, Rule::ActionsAndMarks(_)))?;
    let mixed = match marks.names().find(|mark| actions.symbol(mark).is_some()) {
        Some(both) => Err(format!("`{both}` is both a mark and an action, so this rule could not tell them apart")),
        None => Alphabet::from_letters(marks.names().chain(actions.names()).flat_map(str::chars))
            .map_err(|it| it.to_string()),
    };
    mixed
        .map_err(|message| context.faults.report(&[], || Problem::at(context.spans.rules[name].1.clone(), message)))
        .ok()
}

/// The rules in the order of `names`, given the alphabet of each [`History`]. Those at fault are reported and left out.
pub fn compile(
    context: &mut Context<'_>,
    names: &IndexSet<String>,
    alphabets: [Option<&Alphabet>; 3],
) -> Vec<CompiledRule> {
    let mut compiled = Vec::new();
    let mut spent = 0;
    for (index, name) in names.iter().enumerate() {
        let rule = &context.scene.rules[name];
        let (history, needs) = match rule {
            Rule::Marks(_) => (History::Marks, &TILE_FIELDS[..]),
            Rule::Actions(_) => (History::Actions, &["actions"][..]),
            Rule::ActionsAndMarks(_) => (History::Mixed, &["actions", "map", "legend", "thin_walls"][..]),
        };
        let Some(alphabet) = alphabets[history as usize] else { continue };
        if let Some(dfa) = context.known_rules.next() {
            compiled.push(CompiledRule { history, dfa });
            continue;
        }
        let (key, value) = &context.spans.rules[name];
        if spent > MAX_TOTAL_TRANSITIONS {
            let message = format!("a scene's rules are limited to {MAX_TOTAL_TRANSITIONS} transitions in all");
            context.faults.report(&[], || Problem::at(key.clone(), message));
            break;
        }
        match compile_counting(rule.pattern(), alphabet, index + 1 == names.len()) {
            Ok((states, dfa)) => {
                spent += states * alphabet.len().max(2);
                compiled.push(CompiledRule { history, dfa });
            }
            Err(error) => {
                let (text, literal) = (context.text, context.node(value));
                let needs = if matches!(error.cause, RegexCause::UnknownLetter { .. }) { needs } else { &[] };
                context.faults.report(needs, || explain(text, literal.argument().span(), rule, &error));
                if matches!(error.cause, RegexCause::TooLarge(_)) {
                    break;
                }
            }
        }
    }
    compiled
}

/// Also gives a lower bound on the states that were built. Minimising hides their number, so this
/// tries growing limits, which the last rule has no need of.
fn compile_counting(pattern: &str, alphabet: &Alphabet, is_last: bool) -> Result<(usize, Dfa), RegexError> {
    let (mut passed, mut limit) = (0, if is_last { World::MAX_RULE_STATES } else { 1 << 10 });
    loop {
        match regex::compile(pattern, alphabet, limit) {
            Err(error) if limit < World::MAX_RULE_STATES && error.cause == (TooManyStates { limit }).into() => {
                (passed, limit) = (limit, World::MAX_RULE_STATES.min(limit * 4));
            }
            result => return result.map(|dfa| (dfa.len().max(passed), dfa)),
        }
    }
}

fn explain(text: &str, literal: std::ops::Range<usize>, rule: &Rule, error: &RegexError) -> Problem {
    let written: Vec<_> = character_spans(text, literal.clone()).collect();
    let column = |offset: usize| rule.pattern().get(..offset).map_or(0, |before| before.chars().count());
    let edge = |offset: usize| written.get(column(offset)).map_or(literal.end - 1, |span| span.start);
    let span = edge(error.span.start)..edge(error.span.end);
    match (&error.cause, rule) {
        (RegexCause::UnknownLetter { letter, alphabet }, Rule::Marks(_)) => {
            Problem::at(span, format!("`{letter}` is not a mark on the map; the marks are {alphabet}"))
                .suggesting(&letter.to_string(), alphabet.names())
        }
        (RegexCause::UnknownLetter { letter, alphabet }, Rule::Actions(_)) => {
            Problem::at(span, format!("`{letter}` is not an action; the actions are {alphabet}"))
                .suggesting(&letter.to_string(), alphabet.names())
        }
        (RegexCause::UnknownLetter { letter, alphabet }, Rule::ActionsAndMarks(_)) => {
            Problem::at(span, format!("`{letter}` is neither an action nor a mark on the map; those are {alphabet}"))
                .suggesting(&letter.to_string(), alphabet.names())
        }
        (RegexCause::TooLarge(cause), _) => Problem::at(span, format!("this rule is too large: {cause}")),
        (cause, _) => Problem::at(span, format!("in this regular expression: {cause}")),
    }
}
