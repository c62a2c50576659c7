//! What selectors pick out. Nothing here changes a state.

use super::board::Spot;
use super::compile::Group;
use super::scene::{Relation, Who};
use super::things::{ABSENT, CARRIED, Slot, Status};
use super::{Direction, State, Tile, World};

/// One of the things that a selector picks out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Body {
    Agent,
    Thing(Slot),
    Crate(Spot),
    Cell(Spot),
}

/// What `It` and `Onward` stand for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    pub it: Body,
    pub onward: Option<Direction>,
}

impl Subject {
    pub const AGENT: Self = Self::of(Body::Agent);

    pub const fn of(it: Body) -> Self {
        Self { it, onward: None }
    }
}

/// Is told of each body in turn, and returns whether to stop.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Body) -> bool;

impl World {
    pub(super) fn each(&self, state: &State, who: &Who<u32>, it: Body, mut visit: impl FnMut(Body)) {
        self.find(state, who, it, None, &mut |body| {
            visit(body);
            false
        });
    }

    /// Visits what `who` picks out, everywhere or only `within` one cell. Returns whether the visit was stopped.
    pub(super) fn find(&self, state: &State, who: &Who<u32>, it: Body, within: Option<Spot>, visit: Visit<'_>) -> bool {
        let is_within = |body| within.is_none() || self.lies_at(state, body) == within;
        match who {
            Who::It => is_within(it) && self.exists(state, it) && visit(it),
            Who::Agent => is_within(Body::Agent) && visit(Body::Agent),
            &Who::Named(group) => self.logic.groups.get(group as usize).is_some_and(|group| match within {
                Some(spot) => self.find_named_at(state, group, spot, visit),
                None => self.find_named(state, group, visit),
            }),
            &Who::Near(relation, ref who) => {
                let mut look =
                    |spot| within.is_none_or(|it| it == spot) && self.find(state, who, it, Some(spot), visit);
                self.spot_of(state, it).is_some_and(|from| self.find_near(state, relation, it, from, &mut look))
            }
            &Who::Within(steps, ref who) => self.spot_of(state, it).is_some_and(|from| {
                let is_near = |body| self.spot_of(state, body).is_some_and(|to| self.board.distance(from, to) <= steps);
                self.find(state, who, it, within, &mut |body| is_near(body) && visit(body))
            }),
            Who::Carrying(who) => self.things.carried(state).map(Body::Thing).is_some_and(|carried| {
                within.is_none() && self.find(state, who, it, None, &mut |body| body == carried) && visit(carried)
            }),
            Who::At(who, place) => self.find(state, who, it, within, &mut |body| {
                let has_company = |spot| self.find(state, place, it, Some(spot), &mut |other| other != body);
                self.lies_at(state, body).is_some_and(has_company) && visit(body)
            }),
        }
    }

    fn find_named(&self, state: &State, group: &Group, visit: Visit<'_>) -> bool {
        let is_member = |status: Status| status.place != ABSENT && group.kinds.contains(&status.kind);
        let slots = group.breeds.iter().flat_map(|&breed| &self.things.breeds[breed as usize].slots);
        let things = slots.filter(|&&slot| is_member(self.things.status(state, slot))).map(|&slot| Body::Thing(slot));
        let crate_spots = if group.has_crates { &self.board.crate_spots[..] } else { &[] };
        let crates = crate_spots.iter().filter(|&&spot| self.has_crate_at(state, spot)).map(|&spot| Body::Crate(spot));
        let spots = group.grounds.iter().flat_map(|&kind| &self.logic.spots_of_kind[kind as usize]);
        let cells = spots.filter(|&&spot| !group.is_empty_floor || self.is_bare(state, spot)).map(|&it| Body::Cell(it));
        group.has_agent.then_some(Body::Agent).into_iter().chain(things).chain(crates).chain(cells).any(visit)
    }

    fn find_named_at(&self, state: &State, group: &Group, spot: Spot, visit: Visit<'_>) -> bool {
        let is_ground = group.grounds.binary_search(&self.board.square(spot).kind).is_ok();
        let mut things = self.things.at(state, spot).filter(|(_, status)| group.kinds.contains(&status.kind));
        (group.has_agent && state.spot == spot && visit(Body::Agent))
            || (!group.kinds.is_empty() && things.any(|(slot, _)| visit(Body::Thing(slot))))
            || (group.has_crates && self.has_crate_at(state, spot) && visit(Body::Crate(spot)))
            || (is_ground && (!group.is_empty_floor || self.is_bare(state, spot)) && visit(Body::Cell(spot)))
    }

    fn find_near(
        &self,
        state: &State,
        relation: Relation,
        it: Body,
        from: Spot,
        look: &mut dyn FnMut(Spot) -> bool,
    ) -> bool {
        let ahead = |spot| self.board.adjoining(spot, self.heading_of(state, it));
        match relation {
            Relation::Here => look(from),
            Relation::Ahead => ahead(from).is_some_and(look),
            Relation::Beside => {
                let sides = Direction::ALL.map(|direction| self.board.adjoining(from, direction));
                // On a narrow map that wraps, two sides can be one cell.
                (0..4).any(|side| !sides[..side].contains(&sides[side]) && sides[side].is_some_and(&mut *look))
            }
            Relation::Sees => {
                let is_clear = |spot| !self.is_opaque(state, spot) && !self.has_crate_at(state, spot);
                let line = std::iter::successors(ahead(from), |&spot| ahead(spot).filter(|_| is_clear(spot)));
                line.take_while(|&spot| spot != from).any(look)
            }
        }
    }

    fn exists(&self, state: &State, body: Body) -> bool {
        match body {
            Body::Thing(slot) => self.things.status(state, slot).place != ABSENT,
            Body::Crate(spot) => self.has_crate_at(state, spot),
            Body::Agent | Body::Cell(_) => true,
        }
    }

    /// `None` for a thing that is absent or carried.
    pub(super) fn lies_at(&self, state: &State, body: Body) -> Option<Spot> {
        match body {
            Body::Agent => Some(state.spot),
            Body::Thing(slot) => self.things.status(state, slot).spot(),
            Body::Crate(spot) | Body::Cell(spot) => Some(spot),
        }
    }

    /// What is carried is where the agent is. A fixed thing that has just been removed still has its cell.
    pub(super) fn spot_of(&self, state: &State, body: Body) -> Option<Spot> {
        match body {
            Body::Thing(slot) if slot < self.things.first_moving => Some(self.things.individuals[slot as usize].home),
            Body::Thing(slot) if self.things.status(state, slot).place == CARRIED => Some(state.spot),
            _ => self.lies_at(state, body),
        }
    }

    pub(super) fn heading_of(&self, state: &State, body: Body) -> Direction {
        match body {
            Body::Agent => state.heading,
            Body::Thing(slot) => self.things.status(state, slot).heading,
            Body::Crate(_) | Body::Cell(_) => Direction::default(),
        }
    }

    #[inline]
    pub(super) fn has_crate_at(&self, state: &State, spot: Spot) -> bool {
        state.has(self.board.square(spot).crate_flag)
    }

    pub(super) fn is_opaque(&self, state: &State, spot: Spot) -> bool {
        matches!(self.board.kind(spot).tile, Tile::Wall)
            || self.things.at(state, spot).any(|(_, status)| self.things.kind(status).opaque)
    }

    fn is_bare(&self, state: &State, spot: Spot) -> bool {
        !self.has_crate_at(state, spot) && self.things.at(state, spot).next().is_none()
    }
}
