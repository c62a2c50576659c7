//! Whether conditions are true, and what amounts come to.

use super::compile::Test;
use super::scene::{Amount, Comparison};
use super::select::Subject;
use super::{State, World};

impl World {
    /// The usual conditions of `accept` and of doors are tried in line, because every step asks them.
    #[inline]
    pub(super) fn passes(&self, state: &State, test: &Test, subject: &Subject) -> bool {
        match test {
            Test::OnGoal => self.board.square(state.spot).is_goal,
            Test::Flag(flag) => state.has(*flag),
            Test::Rule(rule) => state.rules.get(*rule).is_some_and(|&at| self.logic.rules[*rule].dfa.is_accepting(at)),
            Test::CratesPlaced => state.misplaced == 0,
            _ => self.passes_other(state, test, subject),
        }
    }

    #[inline(never)]
    fn passes_other(&self, state: &State, test: &Test, subject: &Subject) -> bool {
        match test {
            Test::Not(part) => !self.passes(state, part, subject),
            Test::All(parts) => parts.iter().all(|part| self.passes(state, part, subject)),
            Test::Any(parts) => parts.iter().any(|part| self.passes(state, part, subject)),
            Test::Compare(comparison, amounts) => {
                let (left, right) = (self.amount(state, &amounts.0, subject), self.amount(state, &amounts.1, subject));
                match comparison {
                    Comparison::Is => left == right,
                    Comparison::AtLeast => left >= right,
                    Comparison::AtMost => left <= right,
                }
            }
            Test::Exists(who) => self.find(state, who, subject.it, None, &mut |_| true),
            Test::Blocked(way) => {
                let mut directions = self.directions(state, subject.it, way, subject);
                directions.all(|direction| self.free_ahead(state, subject.it, direction).is_none())
            }
            Test::Alive => !state.over,
            Test::OnGoal | Test::Flag(_) | Test::Rule(_) | Test::CratesPlaced => self.passes(state, test, subject),
        }
    }

    pub(super) fn amount(&self, state: &State, amount: &Amount<u32>, subject: &Subject) -> i64 {
        match amount {
            &Amount::Number(number) => number.into(),
            &Amount::Counter(index) => self.things.counters.get(index as usize).map_or(0, |it| it.1.get(state) as i64),
            Amount::Count(who) => {
                let mut count = 0;
                self.each(state, who, subject.it, |_| count += 1);
                count
            }
        }
    }
}
