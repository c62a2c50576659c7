//! Says in words when a rule lets something happen. Each phrase stands for a pattern, and is used only if the rule agrees
//! with that pattern on every walk.

use super::english::{STEP, list, ordinal, repeated};
use super::errands::{Word, errands, is_subsequence, named};
use super::reading::Reading;
use super::table::{Table, way_back};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol, regex};

const MOST_STATES: usize = 256;
const MOST_EVENTS: usize = 26;
const LONGEST_WORD: usize = 8;
const MOST_WAYS: usize = 24;
const MOST_PATTERN_STATES: usize = 8;
const LONGEST_PATTERN: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    Always,
    /// From when this has happened.
    After(String),
    /// Until this has happened.
    Until(String),
    /// It starts with its own preposition: "on every 4th step".
    During(String),
    /// While at most this many steps have followed this event.
    Within(usize, String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phrase {
    pub timing: Timing,
    /// Events that spoil it for good.
    pub taboos: Vec<String>,
    /// Events that start it again.
    pub resets: Vec<String>,
}

/// `None` if neither words nor a short pattern say it. `reads_action_first` is as in a [`Rule`](super::Rule).
pub(super) fn phrase(rule: &Table, reading: &Reading, names: &[String], reads_action_first: bool) -> Option<Phrase> {
    if rule.len() > MOST_STATES || rule.events.len() > MOST_EVENTS {
        return None;
    }
    let plain = |timing| Phrase { timing, taboos: Vec::new(), resets: Vec::new() };
    let whole = Subject { rule: rule.clone(), reading: reading.clone(), names: names.to_vec(), reads_action_first };
    whole.in_words().map(plain).or_else(|| whole.with_side_events()).or_else(|| whole.as_pattern().map(plain))
}

struct Subject {
    rule: Table,
    reading: Reading,
    names: Vec<String>,
    reads_action_first: bool,
}

fn letter(event: usize) -> char {
    char::from(b'a' + event as u8)
}

fn spelled(word: &[usize], between: &str) -> String {
    word.iter().map(|&event| letter(event).to_string()).collect::<Vec<_>>().join(between)
}

impl Subject {
    fn events(&self) -> std::ops::Range<usize> {
        0..self.rule.events.len()
    }

    fn letters(&self) -> Option<Alphabet> {
        Alphabet::from_letters(self.events().map(letter)).ok()
    }

    /// Whether the reading is `wanted` just where the history matches `pattern`.
    fn agrees(&self, pattern: &str, wanted: bool) -> bool {
        let Some(dfa) = self.letters().and_then(|letters| regex::compile(pattern, &letters, 4 * MOST_STATES).ok())
        else {
            return false;
        };
        let next = |&(state, at): &(usize, StateId), event: usize| {
            Some((self.rule.rows[state][event]?, dfa.next(at, Symbol::new(event))))
        };
        Table::explore(self.rule.events.clone(), (0, StateId::START), usize::MAX, next).is_some_and(|(_, pairs)| {
            pairs
                .iter()
                .all(|&(state, at)| self.reading[state].is_none_or(|read| (read == wanted) == dfa.is_accepting(at)))
        })
    }

    fn in_words(&self) -> Option<Timing> {
        if !self.reading.contains(&Some(false)) {
            return Some(Timing::Always);
        }
        if self.rule.events.len() == 1 {
            return self.count();
        }
        [true, false].into_iter().find_map(|wanted| self.history(wanted)).or_else(|| self.timer())
    }

    /// One event starts a count of the steps.
    fn timer(&self) -> Option<Timing> {
        let [name, step] = &self.names[..] else { return None };
        let counts = std::iter::successors(Some(self.rule.next(0, 0)), |&state| Some(self.rule.next(state, 1)));
        let readings: Vec<_> = counts.skip(1).take(self.rule.len()).map(|state| self.reading[state]).collect();
        let at_last = readings.iter().rev().find_map(|&read| read).filter(|_| step == STEP)?;
        let steps = readings.iter().position(|&read| read == Some(at_last)).filter(|&steps| steps > 0)?;
        // Unless actions are read first, one of the steps counted is that of the event itself.
        let followed = steps + usize::from(self.reads_action_first);
        let lapse = format!("once {} have followed the last {name}", repeated(STEP, followed));
        match at_last {
            false => {
                self.agrees(&format!(".*ab{{0,{steps}}}"), true).then(|| Timing::Within(followed - 1, name.clone()))
            }
            true if self.agrees(&format!(".*ab{{{},}}", steps + 1), true) => Some(Timing::During(lapse)),
            true => (self.agrees(&format!(".*ab{{0,{steps}}}"), false))
                .then(|| Timing::During(format!("before any {name}, and {lapse}"))),
        }
    }

    /// Sets aside the events that spoil everything or undo it, and words the rest.
    fn with_side_events(&self) -> Option<Phrase> {
        let states = || 0..self.rule.len();
        let is_sink = |state| {
            self.reading[state] == Some(false) && self.events().all(|event| self.rule.next(state, event) == state)
        };
        let always = |event: usize, is_end: &dyn Fn(usize) -> bool| {
            states().all(|state| is_sink(state) || self.rule.rows[state][event].is_none_or(is_end))
        };
        let taboos: Word = self.events().filter(|&event| always(event, &is_sink)).collect();
        let resets: Word = self.events().filter(|&event| always(event, &|to| to == 0)).collect();
        let kept: Word = self.events().filter(|event| !taboos.contains(event) && !resets.contains(event)).collect();
        let events = kept.iter().map(|&event| self.rule.events[event].clone()).collect();
        let (rule, old) =
            Table::explore(events, 0, usize::MAX, |&state: &usize, event| self.rule.rows[state][kept[event]])?;
        let reading = old.iter().map(|&state| self.reading[state]).collect();
        let rest = Self { rule, reading, names: named(&kept, &self.names), ..*self };
        let timing = (kept.len() < self.names.len()).then(|| rest.in_words())??;
        Some(Phrase { timing, taboos: named(&taboos, &self.names), resets: named(&resets, &self.names) })
    }

    /// With one event, the states are a line that ends in a loop.
    fn count(&self) -> Option<Timing> {
        let (line, states) =
            Table::explore(self.rule.events.clone(), 0, usize::MAX, |&state: &usize, _| self.rule.rows[state][0])?;
        let (name, size) = (self.names[0].as_str(), states.len());
        let loop_start = line.next(size - 1, 0);
        let with = |read| (0..size).filter(|&count| self.reading[states[count]] == Some(read)).collect::<Vec<_>>();
        let (allowed, barred) = (with(true), with(false));
        let (&first, &last) = allowed.first().zip(allowed.last())?;
        let number = if name == STEP { "the number of steps".to_owned() } else { format!("the count of {name}") };
        if loop_start == 0 {
            let remainders: Vec<String> = allowed.iter().map(usize::to_string).collect();
            return Some(Timing::During(match (&allowed[..], size) {
                ([0], _) if name == STEP => format!("on every {} step", ordinal(size)),
                ([0], 2) => format!("while {number} is even"),
                ([1], 2) => format!("while {number} is odd"),
                ([0], _) => format!("while {number} is a multiple of {size}"),
                _ => format!("while {number} is {}, modulo {size}", list(&remainders, "or")),
            }));
        }
        if loop_start + 1 < size {
            let counts = std::iter::successors(Some(0), |&at| Some(line.next(at, 0))).take(4 * size).enumerate();
            let counts: Vec<_> =
                counts.filter(|(_, at)| allowed.contains(at)).map(|(count, _)| count.to_string()).collect();
            let shown = counts.get(..allowed.len() + 2).filter(|shown| shown.len() <= LONGEST_WORD)?;
            return Some(Timing::During(format!("while {number} is {}, …", shown.join(", "))));
        }
        if barred.iter().any(|count| (first..last).contains(count)) {
            return None;
        }
        let (has_floor, ceiling) =
            (barred[..].first().is_some_and(|&count| count < first), barred.iter().find(|&&count| count > last));
        Some(match (has_floor, ceiling) {
            (_, None) if first == 1 => Timing::After(repeated(name, 1)),
            (_, None) => Timing::After(repeated(name, format!("at least {first}"))),
            (false, Some(1)) => Timing::Until(repeated(name, 1)),
            (false, Some(over)) if name == STEP => Timing::During(format!("within {}", repeated(name, over - 1))),
            (false, Some(over)) => Timing::During(format!("with {}", repeated(name, format!("at most {}", over - 1)))),
            (true, Some(_)) if first == last => Timing::After(repeated(name, format!("exactly {first}"))),
            (true, Some(_)) => Timing::After(repeated(name, format!("{first} to {last}"))),
        })
    }

    /// Phrases for the histories at which the reading is `wanted`.
    fn history(&self, wanted: bool) -> Option<Timing> {
        let ways = self.ways_to(wanted);
        let shortest = ways.first().filter(|word| !word.is_empty()).cloned().or_else(|| self.round_trip(wanted))?;
        let (names, run) = (named(&shortest, &self.names), spelled(&shortest, ""));
        let once = |text| if wanted { Timing::After(text) } else { Timing::Until(text) };
        let in_a_row = match &names[..] {
            [only] => only.clone(),
            [first, rest @ ..] if rest.iter().all(|name| name == first) => repeated(first, names.len()) + " in a row",
            _ if names.iter().any(|name| name.chars().nth(1).is_some()) => names.join(", ") + " in a row",
            _ => names.join(" ") + " in a row",
        };
        let any_way = ways.iter().map(|way| spelled(way, ".*")).collect::<Vec<_>>().join("|");
        let is_lasting = self.is_lasting(wanted);
        if is_lasting && self.agrees(&format!(".*({any_way}).*"), wanted) {
            return errands(&ways, &self.names).map(once);
        }
        if is_lasting && self.agrees(&format!(".*{run}.*"), wanted) {
            return Some(once(in_a_row));
        }
        let is_cue = |&cue: &usize| self.agrees(&format!("(.*{})?{run}.*", letter(cue)), wanted);
        if is_lasting && let Some(cue) = self.events().filter(|event| !shortest.contains(event)).find(is_cue) {
            return Some(once(format!("{in_a_row}, straight after {} or the start", self.names[cue])));
        }
        let unless = if wanted { "" } else { "except " };
        if self.agrees(&format!(".*{run}"), wanted) {
            // Steps can follow a place without being events.
            let are_actions = self.rule.causes().all(|cause| cause.is_action());
            let (run, verb) = (names.join(" "), if names.len() == 1 { "is" } else { "are" });
            let mut all = self.names.clone();
            all.sort_unstable();
            return Some(Timing::During(match are_actions {
                true => format!("{unless}straight after {run}"),
                false => format!("{unless}while the latest of {} {verb} {run}", list(&all, "and")),
            }));
        }
        if !self.events().all(|event| shortest.contains(&event)) {
            return None;
        }
        for (repeat, rounds) in [('+', "one or more"), ('*', "any number of")] {
            if self.agrees(&format!("({run}){repeat}"), wanted) {
                return Some(Timing::During(format!(
                    "{unless}after {} by turns, for {rounds} rounds",
                    list(&names, "and")
                )));
            }
        }
        let in_turn =
            (0..shortest.len()).map(|done| format!("{}[{}]*", letter(shortest[done]), spelled(&shortest[..=done], "")));
        let is_in_turn = wanted && is_lasting && self.agrees(&(in_turn.collect::<String>() + ".*"), true);
        is_in_turn.then(|| once(names.join(", then ") + ", none before its turn"))
    }

    /// Whether no one event takes the reading back. It rules patterns out before they are compiled.
    fn is_lasting(&self, wanted: bool) -> bool {
        let rows = self.rule.rows.iter().zip(self.reading.iter()).filter(|&(_, &read)| read == Some(wanted));
        rows.flat_map(|(row, _)| row.iter().flatten()).all(|&to| self.reading[to] != Some(!wanted))
    }

    /// The histories that lead to a state with this reading and contain no other that does, shortest first.
    fn ways_to(&self, wanted: bool) -> Vec<Word> {
        let (mut ways, mut trails) = (Vec::<Word>::new(), vec![(Word::new(), vec![0])]);
        let mut done = 0;
        while let Some((word, states)) =
            trails.get(done).filter(|_| done < MOST_WAYS * MOST_WAYS && ways.len() < MOST_WAYS).cloned()
        {
            done += 1;
            let state = states[word.len()];
            if ways.iter().any(|way| is_subsequence(way, &word)) {
                continue;
            } else if self.reading[state] == Some(wanted) {
                ways.push(word);
            } else if word.len() < LONGEST_WORD {
                let onward = self
                    .events()
                    .map(|event| (event, self.rule.next(state, event)))
                    .filter(|(_, to)| !states.contains(to));
                trails
                    .extend(onward.map(|(event, to)| ([&word[..], &[event]].concat(), [&states[..], &[to]].concat())));
            }
        }
        ways
    }

    /// A shortest history that leaves the start and comes back to it, if the start has this reading.
    fn round_trip(&self, wanted: bool) -> Option<Word> {
        let parents = self.rule.parents();
        let homeward = (1..self.rule.len()).flat_map(|state| self.events().map(move |event| (state, event)));
        let (state, event) = homeward
            .filter(|_| self.reading[0] == Some(wanted))
            .find(|&(state, event)| self.rule.next(state, event) == 0)?;
        let mut word: Word = [event].into_iter().chain(way_back(&parents, state)).collect();
        word.reverse();
        Some(word)
    }

    fn as_pattern(&self) -> Option<Timing> {
        let states = (0..self.rule.len()).take_while(|_| self.rule.len() <= MOST_PATTERN_STATES);
        let table: Vec<_> = states
            .flat_map(|state| self.events().map(move |event| StateId::new(self.rule.next(state, event))))
            .collect();
        let accepting = self.reading.iter().map(|&read| read == Some(true)).collect();
        let dfa = Dfa::new(self.letters().filter(|_| !table.is_empty())?, table, accepting).minimise();
        let name =
            |symbol: char| match self.events().find(|&event| letter(event) == symbol).map(|event| &self.names[event]) {
                Some(name) if name.chars().count() == 1 => regex_syntax::escape(name),
                Some(name) => format!("<{name}>"),
                None => symbol.to_string(),
            };
        let pattern: String =
            regex::pattern_of(&dfa).filter(|_| dfa.shortest_accepted().is_some())?.chars().map(name).collect();
        (pattern.chars().count() <= LONGEST_PATTERN)
            .then(|| Timing::During(format!("while the events match {pattern}")))
    }
}
