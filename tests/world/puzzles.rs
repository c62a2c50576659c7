//! The built-in puzzles have the languages of their rules, which are written out here without any scene.

use std::hash::Hash;

use automaze::automaton::{Dfa, Symbol};
use automaze::world::built_in;

type At = (usize, usize);

/// The built-in map, for its walls and letters alone.
struct Map(Vec<Vec<char>>);

impl Map {
    fn of(name: &str) -> Self {
        Self(built_in::world(name).unwrap().scene().map.iter().map(|row| row.chars().collect()).collect())
    }

    fn at(&self, (x, y): At) -> char {
        self.0[y].get(x).copied().unwrap_or('#')
    }

    fn step(&self, (x, y): At, action: char) -> At {
        let to = match action {
            'U' => (x, y - 1),
            'R' | 'e' => (x + 1, y),
            'D' | 's' => (x, y + 1),
            'L' => (x - 1, y),
            _ => (x, y),
        };
        if self.at(to) == '#' { (x, y) } else { to }
    }
}

/// `next` gives `None` when the episode ends.
fn assert_language<S: Hash + Eq>(
    name: &str,
    states: usize,
    start: S,
    next: impl Fn(&S, char) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) {
    let world = built_in::world(name).unwrap();
    let letter = |action: Symbol| world.alphabet().name(action).chars().next().unwrap();
    let next = |state: &Option<S>, action| next(state.as_ref()?, letter(action));
    let (dfa, _) =
        Dfa::explore(world.alphabet(), Some(start), 10_000, next, |it| it.as_ref().is_some_and(&accepts)).unwrap();
    let truth = world.true_automaton(10_000).unwrap();
    assert_eq!((truth.len(), &truth), (states, &dfa.minimise()));
}

#[test]
fn small_keys() {
    let map = Map::of("small-keys");
    let next = |(at, used): &(At, Vec<At>), action| {
        let (to, mut used) = (map.step(*at, action), used.clone());
        let count = |letter| used.iter().filter(|&&cell| map.at(cell) == letter).count();
        match map.at(to) {
            '%' if !used.contains(&to) && count('k') == count('%') => return Some((*at, used)),
            'k' | '%' if !used.contains(&to) => used.push(to),
            _ => {}
        }
        Some((to, used))
    };
    assert_language("small-keys", 45, ((1, 2), Vec::new()), next, |state| map.at(state.0) == 'G');
}

#[test]
fn guard() {
    let (map, guard) = (Map::of("guard"), |time: usize| (3, [1, 2, 3, 2][time % 4]));
    let next = |&(at, time): &(At, usize), action| {
        let to = map.step(at, action);
        (to != guard(time) && to != guard(time + 1)).then_some((to, (time + 1) % 4))
    };
    assert_language("guard", 53, ((1, 2), 0), next, |state| map.at(state.0) == 'G');
}

#[test]
fn timed_door() {
    let map = Map::of("timed-door");
    let next = |&(at, left): &(At, u8), action| {
        let to = Some(map.step(at, action)).filter(|&to| map.at(to) != '=' || left > 0).unwrap_or(at);
        Some((to, if to != at && map.at(to) == 'b' { 6 } else { left.saturating_sub(1) }))
    };
    assert_language("timed-door", 29, ((3, 2), 0), next, |state| map.at(state.0) == 'G');
}

#[test]
fn two_plates() {
    let map = Map::of("two-plates");
    let next = |&(at, crates): &(At, [At; 2]), action| {
        let (to, is_pressed) = (map.step(at, action), |plate| crates.iter().any(|&cell| map.at(cell) == plate));
        let beyond = map.step(to, action);
        let is_stuck = crates.contains(&to) && (crates.contains(&beyond) || "AB".contains(map.at(beyond)));
        let is_shut = (map.at(to) == 'A' && !is_pressed('1')) || (map.at(to) == 'B' && !is_pressed('2'));
        Some(if is_stuck || is_shut { (at, crates) } else { (to, crates.map(|it| if it == to { beyond } else { it })) })
    };
    assert_language("two-plates", 97, ((1, 2), [(2, 1), (2, 3)]), next, |state| map.at(state.0) == 'G');
}

#[test]
fn conveyor() {
    let map = Map::of("conveyor");
    let next = |&at: &At, action| {
        let to = map.step(at, action);
        Some(map.step(to, if map.at(to) == 'w' { 'L' } else { map.at(to) })).filter(|&to| map.at(to) != '~')
    };
    assert_language("conveyor", 13, (1, 1), next, |&at| map.at(at) == 'G');
}

#[test]
fn ferry() {
    let map = Map::of("ferry");
    let next = |&(at, things): &(At, [Option<At>; 2]), action| {
        let (from, to) = if action == 'p' { (Some(at), None) } else { (None, Some(at)) };
        let can = "pd".contains(action) && !things.contains(&to);
        Some((map.step(at, action), things.map(|place| if can && place == from { to } else { place })))
    };
    let start = ((1, 2), [Some((1, 1)), Some((2, 2))]);
    assert_language("ferry", 252, start, next, |state| state.1 == [Some((3, 2)), Some((3, 1))]);
}
