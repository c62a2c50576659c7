//! Which way something would go, and whether there is room for it there.

use super::board::{NONE, Spot, TileEffect};
use super::scene::Way;
use super::select::{Body, Subject};
use super::things::{Slot, Status};
use super::{Direction, State, Tile, World};

impl World {
    /// The directions that `way` allows `mover`, the preferred one first.
    pub(super) fn directions(
        &self,
        state: &State,
        mover: Body,
        way: &Way<u32>,
        subject: &Subject,
    ) -> impl Iterator<Item = Direction> + use<> {
        let only = |direction| [direction, None, None, None];
        let by_distance = |who, is_nearer: bool| {
            let from = self.spot_of(state, mover)?;
            let mut nearest: Option<Spot> = None;
            self.each(state, who, subject.it, |body| {
                let spots = nearest.into_iter().chain(self.spot_of(state, body).filter(|_| body != mover));
                nearest = spots.min_by_key(|&to| (self.board.distance(from, to), to));
            });
            let to = nearest?;
            let change = |next| self.board.distance(next, to).cmp(&self.board.distance(from, to));
            let is_wanted = |next| if is_nearer { change(next).is_lt() } else { change(next).is_gt() };
            let across_first = [Direction::Right, Direction::Left, Direction::Down, Direction::Up];
            Some(
                across_first
                    .map(|direction| self.board.next(from, direction).filter(|&it| is_wanted(it)).and(Some(direction))),
            )
        };
        let directions = match way {
            &Way::Fixed(direction) => only(Some(direction)),
            Way::Forward => only(Some(self.heading_of(state, mover))),
            Way::Back => only(Some(self.heading_of(state, mover).opposite())),
            Way::Along => only(Some(self.heading_of(state, subject.it))),
            Way::Onward => only(subject.onward),
            Way::Towards(who) => by_distance(who, true).unwrap_or_default(),
            Way::AwayFrom(who) => by_distance(who, false).unwrap_or_default(),
        };
        directions.into_iter().flatten()
    }

    /// The next cell that way, if `body` can go there without pushing anything.
    pub(super) fn free_ahead(&self, state: &State, body: Body, direction: Direction) -> Option<Spot> {
        let next = self.board.square(self.lies_at(state, body)?).exits[direction as usize];
        (next != NONE && self.has_room(state, body, next)).then_some(next)
    }

    pub(super) fn has_room(&self, state: &State, body: Body, spot: Spot) -> bool {
        let kind = self.board.kind(spot);
        let fits = match body {
            Body::Agent => true,
            Body::Thing(slot) => spot != state.spot || !self.is_solid(state, slot, self.things.status(state, slot)),
            Body::Crate(_) => spot != state.spot && self.board.square(spot).takes_crates,
            Body::Cell(_) => false,
        };
        fits && !matches!(kind.tile, Tile::Wall)
            && self.admits(state, kind.effect)
            && !self.has_crate_at(state, spot)
            && self.blockers(state, spot).all(|slot| Body::Thing(slot) == body)
    }

    pub(super) fn blockers<'a>(&'a self, state: &'a State, spot: Spot) -> impl Iterator<Item = Slot> + 'a {
        let things = self.things.can_block.then(|| self.things.at(state, spot)).into_iter().flatten();
        things.filter(|&(slot, status)| self.is_solid(state, slot, status)).map(|(slot, _)| slot)
    }

    fn is_solid(&self, state: &State, slot: Slot, status: Status) -> bool {
        let kind = self.things.kind(status);
        kind.pushable || kind.blocks.as_ref().is_some_and(|it| self.passes(state, it, &Subject::of(Body::Thing(slot))))
    }

    #[inline]
    pub(super) fn admits(&self, state: &State, effect: TileEffect) -> bool {
        match effect {
            TileEffect::Lock(lock) => self.passes(state, &self.logic.locks[lock as usize], &Subject::AGENT),
            _ => true,
        }
    }
}
