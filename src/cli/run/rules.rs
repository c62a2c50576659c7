//! The rules of a run, as the terminal shows them.

use crate::files::{columns, printable_line};
use crate::run::rules::{Places, Rule, RuleEvent};

/// A larger table would scroll the report away.
const MOST_STATES: usize = 40;
const MOST_EVENTS: usize = 12;
const MOST_CAUSES: usize = 8;

/// Each rule's sentence and table, after an empty line. The whole automaton has a table of its own.
pub fn describe(rules: &[Rule]) -> String {
    let describe = |(index, rule): (usize, &Rule)| {
        let title = if rules.len() == 1 { "rule".to_owned() } else { format!("rule {}", index + 1) };
        let fits = !rule.is_whole && rule.states.len() <= MOST_STATES && rule.events.len() <= MOST_EVENTS;
        let table = if fits { table(rule) } else { String::new() };
        format!("\n{title:<10}{}\n{table}", printable_line(&rule.sentence))
    };
    rules.iter().enumerate().filter(|(_, rule)| !rule.is_whole || rule.has_words()).map(describe).collect()
}

fn table(rule: &Rule) -> String {
    let heading = ["", ""].into_iter().map(String::from).chain(rule.events.iter().map(|event| event.name.clone()));
    let line = |(state, (name, row)): (usize, (&String, &Vec<usize>))| {
        let targets = row.iter().map(|&to| if to == state { "·".to_owned() } else { to.to_string() });
        let opens = rule.opens_a_gate(state).then(|| format!("opens the {}", rule.gate_noun()));
        let accepts = (rule.bears_on_acceptance && rule.accepting.contains(&state)).then(|| "can accept".to_owned());
        let effects = opens.into_iter().chain(accepts).collect::<Vec<_>>().join(", ");
        [state.to_string(), name.clone()].into_iter().chain(targets).chain([effects]).collect()
    };
    let lines: Vec<Vec<String>> = [heading.collect()]
        .into_iter()
        .chain(rule.states.iter().zip(&rule.by_whole_steps()).enumerate().map(line))
        .collect();
    let table = columns(&lines, usize::MAX);
    let causes: Vec<String> = rule.events.iter().filter_map(causes).collect();
    table.lines().chain(causes.iter().map(String::as_str)).map(|line| format!("          {line}\n")).collect()
}

/// What sets an event off, unless its name says it all.
fn causes(event: &RuleEvent) -> Option<String> {
    let names = |places: &Places| -> Vec<String> {
        let cells = places.cells.iter().map(|cell| format!("({cell})"));
        cells.chain(places.views.iter().map(|view| view.name.clone())).collect()
    };
    let acts = event.acts.iter().map(|act| format!("{} at {}", act.action.name, names(&act.places).join(" ")));
    let actions = event.actions.iter().map(|action| action.name.clone());
    let all: Vec<String> = names(&event.places).into_iter().chain(acts).chain(actions).collect();
    let more = if all.len() > MOST_CAUSES { format!(" and {} more", all.len() - MOST_CAUSES) } else { String::new() };
    let verb = match all.len() {
        _ if event.places != Places::default() => "entering ",
        1 => "",
        _ => "any of ",
    };
    let line = format!("{} is {verb}{}{more}", event.name, all[..all.len().min(MOST_CAUSES)].join(" "));
    (event.name != all.join("/")).then(|| printable_line(&line).into_owned())
}
