//! One action in a world that has things, counters or effects.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::board::Spot;
use super::compile::{History, Test};
use super::scene::{Change, Effect, Trigger, Way, Who};
use super::select::{Body, Subject};
use super::step::Witness;
use super::things::{ABSENT, CARRIED, Slot, Status};
use super::{Direction, Move, State, Tile, World};
use crate::automaton::Symbol;

/// An action under way. It watches the moves that it makes, to learn which things they set off.
pub(super) struct Action<'a, W> {
    world: &'a World,
    witness: &'a mut W,
    /// The action's letter, until it has joined the history of actions and marks.
    unrecorded: Option<Symbol>,
    onward: Option<Direction>,
    /// What has been set off, in order. Nothing is here twice, which is why every action ends.
    triggered: IndexSet<(Slot, Trigger), FxBuildHasher>,
    handled: usize,
    is_handling: bool,
    set_counters: Vec<u32>,
    /// What a teleport has sent the agent or a thing to. Arriving does not set it off.
    destination: Option<Body>,
}

impl<W: Witness> Witness for Action<'_, W> {
    const SEES_THINGS: bool = true;

    fn set_off(&mut self, direction: Direction) {
        self.onward = Some(direction);
        self.witness.set_off(direction);
    }

    fn bumped(&mut self, state: &State, direction: Direction) {
        self.witness.bumped(state, direction);
        if let Some(spot) = self.world.board.adjoining(state.spot, direction) {
            self.trigger_at(state, spot, Trigger::Bump);
        }
    }

    fn moved(&mut self, state: &State, body: Body, from: Spot, to: Spot, direction: Option<Direction>) {
        self.witness.moved(state, body, from, to, direction);
        match body {
            Body::Agent => {
                self.trigger_at(state, from, Trigger::Leave);
                self.trigger_at(state, to, Trigger::Enter);
            }
            Body::Thing(slot) if to == state.spot => _ = self.triggered.insert((slot, Trigger::Enter)),
            _ => {}
        }
    }

    fn marked(&mut self, state: &mut State, mark: Symbol) {
        self.record_action(state);
        if let Some(&letter) = self.world.logic.mixed_marks.get(mark.index()) {
            self.world.append(state, History::Mixed, letter);
        }
    }
}

impl<'a, W: Witness> Action<'a, W> {
    /// The order of its parts is in the reference, and scenes depend on it.
    #[inline(never)]
    pub fn take(world: &'a World, state: &mut State, action: Symbol, witness: &'a mut W) {
        let mut this = Self {
            world,
            witness,
            unrecorded: world.logic.mixed_actions.get(action.index()).copied(),
            onward: None,
            triggered: IndexSet::default(),
            handled: 0,
            is_handling: false,
            set_counters: Vec::new(),
            destination: None,
        };
        this.run(state, &world.logic.actions[action.index()], &mut Body::Agent);
        this.record_action(state);
        world.append(state, History::Actions, action);
        if !state.over {
            this.tick(state);
        }
        let subject = Subject { it: Body::Agent, onward: this.onward };
        state.over = state.over || world.logic.ends_when.as_ref().is_some_and(|it| world.passes(state, it, &subject));
        world.things.sort(state);
    }

    fn tick(&mut self, state: &mut State) {
        let (world, things) = (self.world, &self.world.things);
        for (index, (counter, field)) in (0..).zip(&things.counters) {
            if counter.per_tick != 0 && !self.set_counters.contains(&index) {
                field.set(state, counter.bound(field.get(state) as i64 + i64::from(counter.per_tick)));
            }
        }
        self.trigger_at(state, state.spot, Trigger::Stand);
        self.handle_triggered(state);
        things.ticking.iter().for_each(|&slot| self.handle(state, slot, Trigger::Tick));
        self.run(state, &world.logic.on_tick, &mut Body::Agent);
    }

    fn record_action(&mut self, state: &mut State) {
        if let Some(letter) = self.unrecorded.take() {
            self.world.append(state, History::Mixed, letter);
        }
    }

    fn trigger_at(&mut self, state: &State, spot: Spot, trigger: Trigger) {
        let things = &self.world.things;
        if !things.has_trigger[trigger as usize] {
            return;
        }
        for (slot, status) in things.at(state, spot) {
            if !things.kind(status).effects[trigger as usize].is_empty() && self.destination != Some(Body::Thing(slot))
            {
                self.triggered.insert((slot, trigger));
            }
        }
    }

    /// A queue rather than recursion, because a chain of things may be as long as the map is large.
    fn handle_triggered(&mut self, state: &mut State) {
        if !std::mem::replace(&mut self.is_handling, true) {
            while let Some(&(slot, trigger)) = self.triggered.get_index(self.handled) {
                self.handled += 1;
                self.handle(state, slot, trigger);
            }
            self.is_handling = false;
        }
    }

    fn handle(&mut self, state: &mut State, slot: Slot, trigger: Trigger) {
        let things = &self.world.things;
        let status = things.status(state, slot);
        if status.place != ABSENT {
            self.run(state, &things.kind(status).effects[trigger as usize], &mut Body::Thing(slot));
        }
    }

    fn run(&mut self, state: &mut State, effects: &[Effect<u32, Test>], it: &mut Body) {
        for effect in effects {
            if state.over {
                return;
            }
            self.apply(state, effect, it);
            self.handle_triggered(state);
        }
    }

    fn apply(&mut self, state: &mut State, effect: &Effect<u32, Test>, it: &mut Body) {
        let (world, things) = (self.world, &self.world.things);
        let subject = Subject { it: *it, onward: self.onward };
        let all = |state: &State, who: &Who<u32>| {
            let mut bodies = Vec::new();
            world.each(state, who, subject.it, |body| bodies.push(body));
            bodies
        };
        match effect {
            &Effect::Act(movement) => self.act(state, movement),
            &Effect::Change(change, index, ref amount) => {
                let (counter, field) = things.counters[index as usize];
                let (old, amount) = (field.get(state) as i64, world.amount(state, amount, &subject));
                let new = match change {
                    Change::Set => amount,
                    Change::Add => old + amount,
                    Change::Sub => old - amount,
                };
                field.set(state, counter.bound(new));
                self.set_counters.extend((change == Change::Set && counter.per_tick != 0).then_some(index));
            }
            Effect::If(test, then, otherwise) => {
                self.run(state, if world.passes(state, test, &subject) { then } else { otherwise }, it);
            }
            Effect::Each(who, body) => all(state, who).iter_mut().for_each(|it| self.run(state, body, it)),
            Effect::Move(who, way) | Effect::Slide(who, way) => {
                for body in all(state, who) {
                    let moved = self.go(state, body, way, &subject, matches!(effect, Effect::Slide(..)));
                    *it = if body == *it { moved } else { *it };
                }
            }
            &Effect::Turn(ref who, turn) => {
                for body in all(state, who) {
                    self.face(state, body, world.heading_of(state, body).turned(turn as usize));
                }
            }
            Effect::Face(who, way) => {
                for body in all(state, who) {
                    let direction = world.directions(state, body, way, &subject).next();
                    direction.into_iter().for_each(|direction| self.face(state, body, direction));
                }
            }
            Effect::Patrol(steps) => self.patrol(state, *it, steps),
            Effect::Teleport(who, place) => {
                let places = all(state, place);
                all(state, who).into_iter().for_each(|body| self.teleport(state, body, &places));
            }
            &Effect::Become(ref who, kind) => {
                let new = &things.kinds[kind as usize];
                for slot in all(state, who).into_iter().filter_map(slot_of) {
                    let old = things.status(state, slot);
                    let kept = if new.has_heading { old.heading } else { Direction::default() };
                    things.set_status(
                        state,
                        slot,
                        Status { kind, heading: new.facing.unwrap_or(kept), beat: 0, ..old },
                    );
                }
            }
            Effect::Remove(who) => {
                for body in all(state, who) {
                    match body {
                        Body::Thing(slot) => things.renew(state, slot, ABSENT),
                        Body::Crate(spot) => world.toggle_crate(state, spot, self),
                        Body::Agent | Body::Cell(_) => {}
                    }
                }
            }
            &Effect::Create(kind, ref place) => {
                all(state, place).into_iter().for_each(|at| self.create(state, kind, at))
            }
            &Effect::Restore(group) => {
                for &breed in &world.logic.groups[group as usize].kinds {
                    for &slot in &things.breeds[breed as usize].slots {
                        things.renew(state, slot, things.individuals[slot as usize].home);
                    }
                }
            }
            Effect::End => state.over = true,
        }
    }

    fn act(&mut self, state: &mut State, movement: Move) {
        let (world, things) = (self.world, &self.world.things);
        let reached = match movement.reaches_ahead() {
            true => world.board.adjoining(state.spot, state.heading),
            false => Some(state.spot),
        };
        let portable_at = |spot| things.at(state, spot).find(|&(_, it)| things.kind(it).portable).map(|(slot, _)| slot);
        match (movement, reached) {
            (Move::PickUp | Move::PickUpAhead, Some(spot)) => {
                if let (None, Some(slot)) = (things.carried(state), portable_at(spot)) {
                    things.relocate(state, slot, CARRIED);
                }
            }
            (Move::Drop | Move::DropAhead, Some(spot)) => {
                if let (Some(slot), None) = (things.carried(state), portable_at(spot))
                    && (movement == Move::Drop || world.has_room(state, Body::Thing(slot), spot))
                {
                    things.relocate(state, slot, spot);
                }
            }
            (Move::Use | Move::UseAhead, Some(spot)) => self.trigger_at(state, spot, Trigger::Use),
            _ => world.make_move(state, movement, self),
        }
    }

    /// Returns the body as it is afterwards: a crate is known by its cell.
    fn go(&mut self, state: &mut State, body: Body, way: &Way<u32>, subject: &Subject, slides: bool) -> Body {
        let (world, from) = (self.world, self.world.lies_at(state, body));
        let mut directions = world.directions(state, body, way, subject);
        let Some((direction, mut body)) = directions.find_map(|it| Some((it, self.go_once(state, body, it)?))) else {
            return body;
        };
        // Where the map wraps, or portals make a loop, nothing may ever block it.
        for _ in 1..if slides { world.board.longest_line() } else { 0 } {
            let goes_on = world.lies_at(state, body) != from;
            let Some(moved) = goes_on.then(|| self.go_once(state, body, direction)).flatten() else { break };
            body = moved;
        }
        body
    }

    fn go_once(&mut self, state: &mut State, body: Body, direction: Direction) -> Option<Body> {
        let world = self.world;
        match body {
            _ if state.over => None,
            Body::Agent => world.travel(state, direction, self).then_some(body),
            _ => world.shift(state, body, direction, self),
        }
    }

    fn face(&self, state: &mut State, body: Body, heading: Direction) {
        let things = &self.world.things;
        match body {
            Body::Agent => state.heading = heading,
            Body::Thing(slot) => things.set_status(state, slot, Status { heading, ..things.status(state, slot) }),
            Body::Crate(_) | Body::Cell(_) => {}
        }
    }

    /// A step that is blocked is tried again next time, so that the thing keeps to its round.
    fn patrol(&mut self, state: &mut State, body: Body, steps: &[Option<Direction>]) {
        let (world, Body::Thing(slot)) = (self.world, body) else { return };
        let beat = world.things.status(state, slot).beat as usize % steps.len();
        if steps[beat].is_none_or(|direction| world.shift(state, body, direction, self).is_some()) {
            let (old, beat) = (world.things.status(state, slot), (beat + 1) % steps.len());
            let heading = steps[beat..].iter().chain(steps).find_map(|&step| step).unwrap_or(old.heading);
            if old.place != ABSENT {
                world.things.set_status(state, slot, Status { heading, beat: beat as u32, ..old });
            }
        }
    }

    /// To the next of `places` that has room, row by row from where it is, and round again.
    fn teleport(&mut self, state: &mut State, body: Body, places: &[Body]) {
        let (world, Some(from)) = (self.world, self.world.spot_of(state, body)) else { return };
        let spots = places.iter().filter_map(|&place| Some((world.spot_of(state, place)?, place)));
        let is_carried = world.lies_at(state, body).is_none();
        let free = spots.filter(|&(to, _)| (to != from || is_carried) && world.has_room(state, body, to));
        let Some((to, place)) = free.min_by_key(|&(to, _)| (to <= from, to)) else { return };
        match body {
            Body::Agent => state.spot = to,
            Body::Thing(slot) => world.things.relocate(state, slot, to),
            Body::Crate(_) | Body::Cell(_) => return,
        }
        self.destination = Some(place);
        self.moved(state, body, from, to, None);
        self.destination = None;
    }

    fn create(&self, state: &mut State, kind: u32, place: Body) {
        let (world, things) = (self.world, &self.world.things);
        let spare = things.breeds[kind as usize].slots.iter().find(|&&slot| things.status(state, slot).place == ABSENT);
        if let (Some(&slot), Some(spot)) = (spare, world.spot_of(state, place))
            && world.board.kind(spot).tile != Tile::Wall
            && things.at(state, spot).all(|(_, other)| other.kind != kind)
        {
            things.renew(state, slot, spot);
        }
    }
}

fn slot_of(body: Body) -> Option<Slot> {
    if let Body::Thing(slot) = body { Some(slot) } else { None }
}
