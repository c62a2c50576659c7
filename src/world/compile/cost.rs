//! About how much work one action can be. A world whose actions could take seconds is refused.

use super::{Context, Logic, Test};
use crate::files::Problem;
use crate::world::board::Board;
use crate::world::scene::{Amount, Effect, Relation, Span, Trigger, Way, Who};
use crate::world::things::Things;

/// In things and cells looked at. It is about a tenth of a second.
const MAX_COST: f64 = 2e7;

struct Pricer<'a> {
    logic: &'a Logic,
    board: &'a Board,
    /// For each group, how many bodies it can have.
    sizes: Vec<f64>,
    /// Of looking at what lies in one cell, and of finding whether there is room there.
    look: f64,
    room: f64,
}

/// The cost of the dearest action, roughly, and the name of its dearest part. Reports that, if it is past the limit.
pub fn of_action(context: &mut Context<'_>, logic: &Logic, things: &Things, board: &Board) -> (usize, String) {
    let size = |group: &super::Group| {
        let things: usize = group.breeds.iter().map(|&breed| things.breeds[breed as usize].slots.len()).sum();
        let cells: usize = group.grounds.iter().map(|&kind| logic.spots_of_kind[kind as usize].len()).sum();
        (1 + things + cells + if group.has_crates { board.crate_spots.len() } else { 0 }) as f64
    };
    let look = 1.0 + things.moving().len() as f64;
    let room = if things.can_block { look } else { 1.0 };
    let mut pricer = Pricer { logic, board, sizes: logic.groups.iter().map(size).collect(), look, room };
    let barriers = logic.locks.iter().chain(things.kinds.iter().filter_map(|kind| kind.blocks.as_ref()));
    pricer.room += barriers.map(|test| pricer.test(test)).fold(0.0, f64::max);

    let spans = context.spans;
    let field = |name: &str, cost: f64| (cost, format!("`{name}`"), spans.key(name));
    let mut parts: Vec<(f64, String, Span)> = vec![
        field("actions", logic.actions.iter().map(|effects| pricer.effects(effects)).fold(0.0, f64::max)),
        field("on_tick", pricer.effects(&logic.on_tick)),
        field("accept", pricer.test(&logic.accept)),
        field("ends_when", logic.ends_when.as_ref().map_or(0.0, |test| pricer.test(test))),
    ];
    for (index, kind) in (0..).zip(&things.kinds) {
        let count: usize = things.breeds.iter().filter(|it| it.kinds.contains(&index)).map(|it| it.slots.len()).sum();
        let costs = kind.effects.each_ref().map(|effects| pricer.effects(effects));
        // Every thing ticks, and only the few that the agent meets do anything else.
        let cost = costs[Trigger::Tick as usize] * count as f64 + costs.into_iter().fold(0.0, f64::max);
        parts.push((cost, format!("the effects of {:?}", kind.label), spans.legend[&kind.letter].1.clone()));
    }
    let total: f64 = parts.iter().map(|part| part.0).sum();
    let (_, name, span) = parts.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    if total > MAX_COST {
        let message = format!("because of {name}, one action could look at more than {MAX_COST} things and cells");
        let help = "`Each` and `on_tick` repeat their work for every thing; `Here` and `Beside` look at few";
        context.faults.report(&[], || Problem::at(span, message).with_help(help));
    }
    (total as usize, name)
}

impl Pricer<'_> {
    /// The cost of a selector, and how many bodies it can give: everywhere, or in one cell.
    fn who(&self, who: &Who<u32>, is_local: bool) -> (f64, f64) {
        match who {
            Who::It | Who::Agent => (1.0, 1.0),
            &Who::Named(group) => {
                let size = self.sizes[group as usize];
                let each = if self.logic.groups[group as usize].is_empty_floor { self.look } else { 1.0 };
                if is_local { (self.look, size.min(2.0)) } else { (size * each, size) }
            }
            Who::Near(relation, who) => {
                let cells = match relation {
                    Relation::Here | Relation::Ahead => 1.0,
                    Relation::Beside => 4.0,
                    Relation::Sees => self.board.longest_line() as f64,
                };
                let ((cost, count), looked_at) = (self.who(who, true), if is_local { 1.0 } else { cells });
                (cells * self.look + looked_at * cost, looked_at * count)
            }
            Who::Within(_, who) => self.who(who, is_local),
            Who::Carrying(who) => (self.look + self.who(who, false).0, 1.0),
            Who::At(who, place) => {
                let (cost, count) = self.who(who, is_local);
                (cost + count * self.who(place, true).0, count)
            }
        }
    }

    fn way(&self, way: &Way<u32>) -> f64 {
        match way {
            Way::Towards(who) | Way::AwayFrom(who) => self.who(who, false).0 + 2.0 * self.room,
            _ => self.room,
        }
    }

    fn amount(&self, amount: &Amount<u32>) -> f64 {
        if let Amount::Count(who) = amount { self.who(who, false).0 } else { 1.0 }
    }

    fn test(&self, test: &Test) -> f64 {
        match test {
            Test::Compare(_, amounts) => self.amount(&amounts.0) + self.amount(&amounts.1),
            Test::Exists(who) => self.who(who, false).0,
            Test::Blocked(way) => self.way(way),
            Test::Not(part) => self.test(part),
            Test::All(parts) | Test::Any(parts) => parts.iter().map(|part| self.test(part)).sum(),
            _ => 1.0,
        }
    }

    fn effects(&self, effects: &[Effect<u32, Test>]) -> f64 {
        let for_each = |who, each: f64| {
            let (cost, count) = self.who(who, false);
            cost + count * each
        };
        let cost = |effect| match effect {
            &Effect::Act(_) => self.room + self.look,
            Effect::Patrol(_) => self.room,
            Effect::Change(_, _, amount) => self.amount(amount),
            Effect::If(test, then, otherwise) => self.test(test) + self.effects(then).max(self.effects(otherwise)),
            Effect::Each(who, body) => for_each(who, self.effects(body)),
            Effect::Move(who, way) | Effect::Face(who, way) => for_each(who, self.way(way)),
            Effect::Slide(who, way) => for_each(who, self.way(way) + self.room * self.board.longest_line() as f64),
            Effect::Teleport(who, place) => for_each(who, for_each(place, self.room)),
            Effect::Turn(who, _) | Effect::Become(who, _) | Effect::Remove(who) => for_each(who, 1.0),
            Effect::Create(_, place) => for_each(place, self.look),
            &Effect::Restore(group) => self.sizes[group as usize],
            Effect::End => 1.0,
        };
        effects.iter().map(cost).sum()
    }
}
