//! What each name in a scene stands for, and conditions and effects with their names turned into numbers.

use indexmap::IndexSet;

use super::{Context, Logic};
use crate::files::Problem;
use crate::world::board::{Board, Flag, NONE, Spot};
use crate::world::scene::{Amount, Comparison, DEFAULT_LEGEND, Effect, Namespace, Way, Who};
use crate::world::{Condition, Scene, Tile};

/// A [`Condition`] that is ready to be tried.
#[derive(Clone, Debug)]
pub enum Test {
    OnGoal,
    Alive,
    Flag(Flag),
    Rule(usize),
    CratesPlaced,
    Compare(Comparison, Box<(Amount<u32>, Amount<u32>)>),
    Exists(Box<Who<u32>>),
    Blocked(Box<Way<u32>>),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// Effects that are ready to run. Their numbers are those of groups, of counters and of kinds of thing.
pub type Script = Vec<Effect<u32, Test>>;

/// Everything that goes by one map letter or one name.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Kinds of thing, and the breeds that can be of them.
    pub kinds: Vec<u32>,
    pub breeds: Vec<u32>,
    /// Kinds of the board, in order.
    pub grounds: Vec<u32>,
    /// Of those cells, only the ones with nothing on them.
    pub is_empty_floor: bool,
    pub has_crates: bool,
    pub has_agent: bool,
}

impl Logic {
    pub(super) fn name_groups(&mut self, scene: &Scene, board: &Board) {
        let letters: IndexSet<char> = scene.letters().collect();
        let mut by_letter = vec![Group::default(); letters.len()];
        let mut empty = Group { is_empty_floor: true, ..Group::default() };
        for (index, kind) in (0..).zip(&board.kinds) {
            // `+` is every target, also those under crates, and so on.
            let usual = DEFAULT_LEGEND
                .iter()
                .filter(|(letter, tile)| *tile == kind.tile && scene.tile_of(*letter) == Some(tile));
            let is_own = |&letter: &char| !matches!(scene.tile_of(letter), Some(Tile::Thing(_) | Tile::Crate(_)));
            let own = Some(kind.letter).filter(is_own);
            let covered = usual
                .map(|&(letter, _)| letter)
                .filter(|_| kind.tile == Tile::Wall || scene.tile_of(kind.letter) != Some(&kind.tile));
            for letter in own.into_iter().chain(covered).filter_map(|letter| letters.get_index_of(&letter)) {
                by_letter[letter].grounds.push(index);
            }
            empty.grounds.extend((kind.tile == Tile::Floor).then_some(index));
        }
        for (kind, (letter, _)) in (0..).zip(scene.things()) {
            letters.get_index_of(&letter).into_iter().for_each(|letter| by_letter[letter].kinds.push(kind));
        }
        for (&letter, mut group) in letters.iter().zip(by_letter) {
            let tile = scene.tile_of(letter);
            group.has_crates = matches!(tile, Some(Tile::Crate(_)));
            if let Some(look) = tile.and_then(Tile::thing).map(|thing| &thing.look).or(scene.looks.get(&letter)) {
                let agent = matches!(tile, Some(Tile::Start(_))).then(|| Group { has_agent: true, ..Group::default() });
                self.join_group(&look.name, agent.as_ref().unwrap_or(&group));
            }
            self.join_group(&letter.to_string(), &group);
        }
        for (name, group) in [("crate", Group { has_crates: true, ..Group::default() }), ("empty", empty)] {
            if !self.group_names.contains(name) {
                self.join_group(name, &group);
            }
        }
        for numbers in self.groups.iter_mut().flat_map(|group| [&mut group.grounds, &mut group.kinds]) {
            numbers.sort_unstable();
            numbers.dedup();
        }
        self.spots_of_kind = vec![Vec::new(); board.kinds.len()];
    }

    /// Only a scene that names cells pays for the lists of them.
    pub(super) fn list_spots(&mut self, board: &Board) {
        for (spot, square) in (0 as Spot..).zip(&board.squares) {
            self.spots_of_kind[square.kind as usize].push(spot);
        }
    }

    fn join_group(&mut self, name: &str, members: &Group) {
        let index = self.group_names.insert_full(name.to_owned()).0;
        self.groups.resize_with(self.group_names.len(), Group::default);
        let group = &mut self.groups[index];
        group.kinds.extend(&members.kinds);
        group.grounds.extend(&members.grounds);
        group.is_empty_floor |= members.is_empty_floor;
        group.has_crates |= members.has_crates;
        group.has_agent |= members.has_agent;
    }

    pub fn group(&self, name: &str) -> Option<&Group> {
        self.group_names.get_index_of(name).map(|index| &self.groups[index])
    }

    pub(super) fn check_names(&self, context: &mut Context<'_>) {
        let is_thing = |name: &&String| self.group(name).is_some_and(|group| !group.kinds.is_empty());
        let things: IndexSet<String> = self.group_names.iter().filter(is_thing).cloned().collect();
        for mention in &context.spans.mentions {
            let (name, at) = (&mention.name, |message| Problem::at(mention.span.clone(), message));
            let (known, what, fields) = match mention.namespace {
                Namespace::Key => (&self.keys, "key", &["legend"][..]),
                Namespace::Switch => (&self.switches, "switch", &["legend"][..]),
                Namespace::Rule => (&self.rule_names, "rule", &["rules"][..]),
                Namespace::Counter => (&self.counters, "counter", &["counters"][..]),
                Namespace::Thing => (&things, "thing", &["legend"][..]),
                Namespace::Anything => (&self.group_names, "thing or letter", &["legend", "looks"][..]),
            };
            if !known.contains(name) {
                context.faults.report(fields, || {
                    let problem = at(format!("there is no {what} named {name:?} in `{}`", fields[0]));
                    match self.hint(name, mention.namespace) {
                        Some(hint) => problem.with_help(hint),
                        None => problem.suggesting(name, known.iter().map(String::as_str)),
                    }
                });
            } else if mention.namespace == Namespace::Thing && self.group(name).is_some_and(|it| it.kinds.len() > 1) {
                context
                    .faults
                    .report(fields, || at(format!("several letters are named {name:?}; write the one meant")));
            }
        }
    }

    /// For a name that is in the scene, but is another kind of name.
    fn hint(&self, name: &str, wanted: Namespace) -> Option<String> {
        let is_thing = self.group(name).is_some_and(|group| !group.kinds.is_empty());
        Some(match wanted {
            Namespace::Anything if name.eq_ignore_ascii_case("agent") => "write `Agent`, without quotes".to_owned(),
            Namespace::Anything if name.eq_ignore_ascii_case("it") => "write `It`, without quotes".to_owned(),
            _ if self.counters.contains(name) => format!("it is a counter, to be asked as in `AtLeast({name:?}, 1)`"),
            Namespace::Counter if is_thing => format!("it is a thing: `Count({name:?})` is how many there are"),
            Namespace::Key if is_thing => format!("it is a thing, to be asked as in `Carrying({name:?})`"),
            Namespace::Counter if self.counters.is_empty() => format!("add `counters: {{ {name:?}: (max: 3) }}`"),
            _ if self.keys.contains(name) => format!("it is a key, to be asked as in `Holds({name:?})`"),
            _ if self.switches.contains(name) => format!("it is a switch, to be asked as in `On({name:?})`"),
            _ => return None,
        })
    }

    /// A name that the scene lacks never holds.
    pub fn test(&self, condition: &Condition) -> Test {
        let tests = |parts: &[Condition]| parts.iter().map(|part| self.test(part)).collect();
        let never = Test::Any(Vec::new());
        match condition {
            Condition::OnGoal => Test::OnGoal,
            Condition::Alive => Test::Alive,
            Condition::Holds(key) => self.key_flag(key).map_or(never, Test::Flag),
            Condition::On(switch) => self.switch_flag(switch).map_or(never, Test::Flag),
            Condition::Rule(name) => self.rule_names.get_index_of(name).map_or(never, Test::Rule),
            Condition::CratesPlaced => Test::CratesPlaced,
            Condition::Compare(how, left, right) => {
                Test::Compare(*how, Box::new((self.amount(left), self.amount(right))))
            }
            Condition::Exists(who) => Test::Exists(Box::new(self.who(who))),
            Condition::Blocked(way) => Test::Blocked(Box::new(self.way(way))),
            Condition::Not(part) => Test::Not(Box::new(self.test(part))),
            Condition::All(parts) => Test::All(tests(parts)),
            Condition::Any(parts) => Test::Any(tests(parts)),
        }
    }

    pub(super) fn script(&self, effects: &[Effect]) -> Script {
        let kind = |name: &str| self.group(name).and_then(|group| group.kinds.first().copied()).unwrap_or(NONE);
        let lower = |effect: &Effect| match effect {
            Effect::Act(movement) => Effect::Act(*movement),
            Effect::Change(how, name, amount) => {
                Effect::Change(*how, number(&self.counters, name), self.amount(amount))
            }
            Effect::If(test, then, otherwise) => Effect::If(self.test(test), self.script(then), self.script(otherwise)),
            Effect::Each(who, body) => Effect::Each(self.who(who), self.script(body)),
            Effect::Move(who, way) => Effect::Move(self.who(who), self.way(way)),
            Effect::Slide(who, way) => Effect::Slide(self.who(who), self.way(way)),
            Effect::Turn(who, turn) => Effect::Turn(self.who(who), *turn),
            Effect::Face(who, way) => Effect::Face(self.who(who), self.way(way)),
            Effect::Patrol(steps) => Effect::Patrol(steps.clone()),
            Effect::Teleport(who, place) => Effect::Teleport(self.who(who), self.who(place)),
            Effect::Become(who, name) => Effect::Become(self.who(who), kind(name)),
            Effect::Remove(who) => Effect::Remove(self.who(who)),
            Effect::Create(name, place) => Effect::Create(kind(name), self.who(place)),
            Effect::Restore(name) => Effect::Restore(number(&self.group_names, name)),
            Effect::End => Effect::End,
        };
        effects.iter().map(lower).collect()
    }

    fn who(&self, who: &Who) -> Who<u32> {
        let inner = |who: &Who| Box::new(self.who(who));
        match who {
            Who::It => Who::It,
            Who::Agent => Who::Agent,
            Who::Named(name) => Who::Named(number(&self.group_names, name)),
            Who::Near(relation, who) => Who::Near(*relation, inner(who)),
            Who::Within(steps, who) => Who::Within(*steps, inner(who)),
            Who::Carrying(who) => Who::Carrying(inner(who)),
            Who::At(who, place) => Who::At(inner(who), inner(place)),
        }
    }

    fn way(&self, way: &Way) -> Way<u32> {
        match way {
            Way::Fixed(direction) => Way::Fixed(*direction),
            Way::Forward => Way::Forward,
            Way::Back => Way::Back,
            Way::Along => Way::Along,
            Way::Onward => Way::Onward,
            Way::Towards(who) => Way::Towards(self.who(who)),
            Way::AwayFrom(who) => Way::AwayFrom(self.who(who)),
        }
    }

    fn amount(&self, amount: &Amount) -> Amount<u32> {
        match amount {
            Amount::Number(number) => Amount::Number(*number),
            Amount::Counter(name) => Amount::Counter(number(&self.counters, name)),
            Amount::Count(who) => Amount::Count(self.who(who)),
        }
    }
}

fn number(names: &IndexSet<String>, name: &str) -> u32 {
    names.get_index_of(name).map_or(NONE, |index| index as u32)
}
