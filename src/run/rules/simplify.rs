//! From rules that are enough to rules that are small.

use super::graph::{Graph, Place};
use super::merging::minimised;
use super::splitting::split;
use super::survey::{Budget, Survey};
use super::table::{Cause, Table};

/// Merging keeps a bit for each pair of a rule's states.
pub(super) const MOST_MERGED_STATES: usize = 2_048;
const MOST_JOINED_STATES: usize = 128;

pub(super) struct Simplifier<'a> {
    pub graph: &'a Graph,
    pub budget: &'a Budget,
    /// Places that people would rather hear of, where others would do as well.
    pub landmarks: &'a [Place],
}

impl Simplifier<'_> {
    /// `None` unless `rules` are enough. Each move is surveyed, so they stay so wherever the budget ends.
    pub fn simplify(&self, rules: &[Table]) -> Option<Survey> {
        let rules: Vec<Table> = rules.iter().filter(|rule| rule.len() > 1).cloned().collect();
        let mut survey = Survey::of(self.graph, &rules, self.budget)?;
        // Merging the hopeless states of a product hides its factors.
        let has_hopeless = self
            .graph
            .steps
            .states()
            .any(|node| self.graph.is_hopeless(node) && self.graph.situations[node.index()].is_some());
        let mut split_first = has_hopeless.then(|| self.split_one(&survey)).flatten();
        self.settle(&mut survey);
        if let Some(other) = &mut split_first {
            self.settle(other);
        }
        Some(split_first.filter(|other| other.states() < survey.states()).unwrap_or(survey))
    }

    fn settle(&self, survey: &mut Survey) {
        let moves = [
            Self::merge_one,
            Self::drop_one,
            Self::split_one,
            Self::join_two,
            Self::prefer_landmark,
            Self::prefer_clock,
        ];
        while let Some(better) =
            moves.iter().take_while(|_| !self.budget.is_spent()).find_map(|step| step(self, survey))
        {
            *survey = better;
        }
    }

    /// Surveys the rules with some of them replaced.
    fn trying(&self, survey: &Survey, gone: &[usize], new: impl IntoIterator<Item = Table>) -> Option<Survey> {
        let kept = survey.rules.iter().enumerate().filter(|(index, _)| !gone.contains(index));
        let mut rules: Vec<Table> =
            kept.map(|(_, rule)| rule.clone()).chain(new).filter(|rule| rule.len() > 1).collect();
        rules.sort_by_key(|rule| rule.causes().min());
        Survey::of(self.graph, &rules, self.budget)
    }

    /// The rules that are small enough to work on, largest first.
    fn each<'s>(&'s self, survey: &'s Survey) -> impl Iterator<Item = (usize, &'s Table)> {
        let mut rules: Vec<_> =
            survey.rules.iter().enumerate().filter(|(_, rule)| rule.len() <= MOST_MERGED_STATES).collect();
        rules.sort_by_key(|(_, rule)| std::cmp::Reverse(rule.len()));
        rules.into_iter().take_while(|_| !self.budget.is_spent())
    }

    fn merge_one(&self, survey: &Survey) -> Option<Survey> {
        self.each(survey).find_map(|(index, rule)| {
            let merged = minimised(rule, &survey.conflicts(index, self.budget), self.budget);
            (merged.len() < rule.len() || merged.len() == 1).then(|| self.trying(survey, &[index], [merged]))?
        })
    }

    fn split_one(&self, survey: &Survey) -> Option<Survey> {
        self.each(survey).filter(|(_, rule)| rule.len() >= 4 && rule.events.len() >= 2).find_map(|(index, rule)| {
            self.trying(survey, &[index], split(rule, &survey.conflicts(index, self.budget), self.budget)?)
        })
    }

    fn join_two(&self, survey: &Survey) -> Option<Survey> {
        let pairs = self.each(survey).flat_map(|one| self.each(survey).map(move |other| (one, other)));
        pairs.filter(|(one, other)| one.0 < other.0).find_map(|((first, one), (second, other))| {
            let joined = self.trying(survey, &[first, second], [one.times(other, MOST_JOINED_STATES)?])?;
            let merged = self.merge_one(&joined).unwrap_or(joined);
            (merged.states() < survey.states()).then_some(merged)
        })
    }

    /// An event, or one place of an event, that the rules can do without.
    fn drop_one(&self, survey: &Survey) -> Option<Survey> {
        self.each(survey).find_map(|(index, rule)| {
            let strays = self.strays(rule).map(|place| vec![Cause::Enter(place)]);
            let events = rule.events.iter().rev().filter(|_| rule.events.len() > 1).cloned();
            strays.chain(events).take_while(|_| !self.budget.is_spent()).find_map(|dropped| {
                let mut fewer = rule.clone();
                fewer.events.iter_mut().for_each(|causes| causes.retain(|cause| !dropped.contains(cause)));
                self.trying(survey, &[index], [fewer.restricted(|event| !fewer.events[event].is_empty())])
            })
        })
    }

    /// In a corridor or a dead end, a cell can stand in for a mark.
    fn prefer_landmark(&self, survey: &Survey) -> Option<Survey> {
        self.each(survey).find_map(|(index, rule)| {
            let unused = || self.landmarks.iter().filter(|&&place| rule.event_of(Cause::Enter(place)).is_none());
            let swaps = self.strays(rule).flat_map(|stray| unused().map(move |&landmark| (stray, landmark)));
            swaps.take_while(|_| !self.budget.is_spent()).find_map(|(stray, landmark)| {
                let mut swapped = rule.clone();
                *swapped.events.iter_mut().flatten().find(|cause| **cause == Cause::Enter(stray))? =
                    Cause::Enter(landmark);
                self.trying(survey, &[index], [swapped])
            })
        })
    }

    /// Where some actions are always taken equally often, a count of the others is a clock.
    fn prefer_clock(&self, survey: &Survey) -> Option<Survey> {
        let steps: Vec<Cause> = self.graph.steps.alphabet().symbols().map(Cause::Take).collect();
        self.each(survey).find_map(|(index, rule)| {
            let [counted] = &rule.events[..] else { return None };
            let clock = (counted[0].is_action() && counted.len() < steps.len())
                .then(|| Table { events: vec![steps.clone()], ..rule.clone() })?;
            self.trying(survey, &[index], [clock])
                .filter(|other| other.rules.iter().any(|rule| rule.events == [&steps[..]]))
        })
    }

    /// The causes that are neither a landmark nor a plain action.
    pub fn stray_count(&self, survey: &Survey) -> usize {
        let acts = survey.rules.iter().flat_map(Table::causes).filter_map(Cause::act);
        survey.rules.iter().flat_map(|rule| self.strays(rule)).count() + acts.count()
    }

    /// The rule's places that are no landmarks.
    fn strays(&self, rule: &Table) -> impl Iterator<Item = Place> {
        rule.causes().filter_map(Cause::place).filter(|place| self.landmarks.binary_search(place).is_err())
    }
}
