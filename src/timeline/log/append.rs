//! Files a run's events in the log.

use std::sync::Arc;

use super::{Birth, CHECKPOINT_INTERVAL, Ending, Log, Mark, Span, StoredSplit};
use crate::agent::{AgentEvent, Purpose};
use crate::automaton::Symbol;
use crate::learn::{LearnEvent, TableEvent, Witness};
use crate::run::{Event, TestPlan};
use crate::timeline::clues::ClueKind;
use crate::timeline::table::TableLog;
use crate::timeline::tally::{Change, Entry, Leg};
use crate::timeline::{Clue, Cursor, pace};

impl Log {
    fn store(&mut self, word: &[Symbol]) -> Span {
        let is_walked = self.steps[self.total.episode_from..].starts_with(word);
        let from = if is_walked { self.total.episode_from } else { self.words.len() };
        if !is_walked {
            self.words.extend_from_slice(word);
        }
        Span { from, length: word.len() as u32, is_walked }
    }

    pub(in crate::timeline) fn push(&mut self, event: Event) {
        let entry = match event {
            Event::Agent(event) => self.agent_entry(event),
            Event::Learner(event) => {
                let Some(entry) = self.learner_entry(event) else { return };
                entry
            }
            Event::Hypothesis(hypothesis) if self.hypotheses.last() == Some(&hypothesis) => return,
            Event::Hypothesis(hypothesis) => {
                let graph = hypothesis.machine.as_ref().map(|machine| Arc::new(machine.graph().clone()));
                // A machine's table is here twice, and its outputs take as much again.
                let mapped = hypothesis.mapped.as_ref().map_or(0, |mapped| mapped.len());
                let states = hypothesis.dfa.len() + graph.as_ref().map_or(mapped, |graph| 3 * graph.len());
                self.graphs.push(graph.or(hypothesis.mapped.clone()).unwrap_or(hypothesis.dfa.clone()));
                self.bulk_bytes += states * (4 * hypothesis.dfa.alphabet().len() + 1);
                let can_show_rules = self.has_room_for_a_rule && !hypothesis.rules.iter().any(|rule| rule.is_whole);
                let change = match self.hypotheses.last() {
                    Some(last) if can_show_rules && last.rules != hypothesis.rules => Change::Rule,
                    _ if hypothesis.mapped.is_some() || self.is_factoring(&self.total) => Change::Map,
                    _ => Change::Automaton,
                };
                self.hypotheses.push(hypothesis);
                self.origins.push(Default::default());
                Entry::Hypothesis(change)
            }
        };
        self.append(entry);
    }

    pub(in crate::timeline) fn announce(&mut self, test: TestPlan) {
        self.tests.push(test);
        self.append(Entry::Test);
    }

    pub(in crate::timeline) fn finish(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.solution = self.hypotheses[self.total.hypotheses].dfa.shortest_accepted();
        self.append(Entry::End);
    }

    fn append(&mut self, entry: Entry) {
        if self.entries.len().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(self.total);
        }
        let cursor = Cursor::after(self.entries.len(), entry);
        self.entries.push(entry);
        match entry {
            Entry::NewView => self.births.push((Birth::View(self.total.views), cursor)),
            Entry::Split { .. } => self.births.push((Birth::Split(self.total.splits), cursor)),
            _ => {}
        }
        self.total = self.total.after(entry);
        let marks = match entry {
            Entry::Split { .. } => &mut self.split_marks,
            Entry::Surprised { .. } => &mut self.surprise_marks,
            Entry::Hypothesis(_) => &mut self.hypothesis_marks,
            Entry::Clue(ClueKind::Confirmed) => &mut self.cause_marks,
            Entry::Merge => &mut self.merge_marks,
            _ => return,
        };
        marks.push(Mark { cursor, seconds: pace::story_seconds(&self.total), actions: self.total.actions() });
    }

    fn agent_entry(&mut self, event: AgentEvent) -> Entry {
        match event {
            AgentEvent::Walk(walk) => {
                self.steps.extend_from_slice(&walk.steps);
                if self.keeps_sightings {
                    self.sightings.follow(&walk, self.total.hypotheses);
                }
                Entry::Walk(Leg {
                    purpose: walk.purpose,
                    is_homing: self.never_resets && walk.purpose == Purpose::Identify,
                    reset: walk.reset,
                    steps: walk.steps.len() as u32,
                    suffix_from: walk.suffix_from,
                    accepted: walk.accepted,
                    fault: walk.fault,
                })
            }
            AgentEvent::Example(example) => {
                let word = self.store(&example.word);
                self.examples.push((word, example.accepted));
                Entry::Example
            }
            AgentEvent::Query { walked } => Entry::Query { walked },
        }
    }

    fn learner_entry(&mut self, event: LearnEvent) -> Option<Entry> {
        Some(match event {
            LearnEvent::Surprised { example, again, by_view } => {
                let word = self.store(&example.word);
                self.surprises.push((word, example.accepted, self.total.examples));
                Entry::Surprised { again, by_view }
            }
            LearnEvent::Split { old, new, by } => {
                let (Witness::Suffix(suffix) | Witness::View(suffix)) = &by;
                let split = StoredSplit {
                    old: old.map(|old| self.store(&old)),
                    new: self.store(&new),
                    suffix: self.store(suffix),
                    by_view: matches!(by, Witness::View(_)),
                };
                let from_dead = split.old.is_none();
                self.splits.push(split);
                Entry::Split { from_dead }
            }
            LearnEvent::NewView { word } => {
                let from = self.total.episode_from;
                let episode = Span { from, length: (self.steps.len() - from) as u32, is_walked: true };
                let word = word.map_or(episode, |word| self.store(&word));
                self.views.push(word);
                Entry::NewView
            }
            LearnEvent::Merge(event) => {
                self.merge_events.push(event);
                Entry::Merge
            }
            LearnEvent::Rule(_) if !self.has_room_for_a_rule => return None,
            LearnEvent::Rule(event) => {
                let clue = Clue::of(event, self.suspects(&self.total), self.world.as_deref())?;
                let entry = Entry::Clue(clue.kind());
                self.clues.push((clue, Cursor::after(self.entries.len(), entry)));
                entry
            }
            LearnEvent::Bearings(bearings) => {
                self.whereabouts.follow(bearings);
                return None;
            }
            LearnEvent::Table(event) => self.table_entry(event),
        })
    }

    fn table_entry(&mut self, event: TableEvent) -> Entry {
        let at = self.entries.len() as u32;
        match event {
            TableEvent::Row(word) => {
                let word = self.store(&word);
                self.table.add_row(word);
                Entry::Row
            }
            TableEvent::Promoted { row } => {
                self.table.promote(row as usize, at);
                Entry::Promoted
            }
            TableEvent::Column(suffix) => {
                let suffix = self.store(&suffix);
                self.table.add_column(suffix);
                Entry::Column
            }
            TableEvent::Asking { row, column } => Entry::Asking { row, column },
            TableEvent::Filled { row, accepted, .. } => {
                self.table.fill(row as usize, accepted, at);
                self.bulk_bytes += TableLog::CELL_BYTES;
                Entry::Filled { accepted }
            }
        }
    }
}
