//! What a scene's effects can do to each kind of thing, and so what a state must remember about it.

use indexmap::IndexSet;

use super::{Context, Logic};
use crate::files::Problem;
use crate::world::scene::{Effect, Span, Who};

#[derive(Clone, Debug, Default)]
pub struct Ability {
    pub moves: bool,
    pub vanishes: bool,
    pub turns: bool,
    /// The steps of its longest patrol.
    pub beats: usize,
    pub becomes: IndexSet<u32>,
    /// Where the first `Create` of it is.
    pub created: Option<Span>,
}

pub struct Abilities {
    pub of_kind: Vec<Ability>,
    /// The agent turns, or goes by its heading.
    pub has_heading: bool,
}

/// What a selector could pick out, besides cells.
#[derive(Clone, Default)]
struct Candidates {
    kinds: Vec<u32>,
    agent: bool,
    crates: bool,
}

struct Finder<'a, 'b> {
    context: &'a mut Context<'b>,
    logic: &'a Logic,
    abilities: Abilities,
}

/// Also reports each effect that can have nothing to act on. Every name must be known.
pub fn find(context: &mut Context<'_>, logic: &Logic) -> Abilities {
    let (scene, spans) = (context.scene, context.spans);
    let own = scene.things().map(|(_, it)| Ability { moves: it.portable || it.pushable, ..Ability::default() });
    let mut finder = Finder { context, logic, abilities: Abilities { of_kind: own.collect(), has_heading: false } };
    let agent = Candidates { agent: true, ..Candidates::default() };
    for (letter, effects) in &scene.actions {
        finder.visit(effects, &agent, &spans.actions.get(letter).map_or(spans.key("actions"), |it| it.1.clone()));
    }
    finder.visit(&scene.on_tick, &agent, &spans.value("on_tick").unwrap_or_default());
    for (kind, (letter, thing)) in (0..).zip(scene.things()) {
        let it = Candidates { kinds: vec![kind], ..Candidates::default() };
        thing.effects.iter().for_each(|effects| finder.visit(effects, &it, &spans.legend[&letter].1));
    }
    finder.abilities
}

impl Finder<'_, '_> {
    fn candidates(&self, who: &Who, it: &Candidates) -> Candidates {
        match who {
            Who::It => it.clone(),
            Who::Agent => Candidates { agent: true, ..Candidates::default() },
            Who::Named(name) => self.named(name),
            Who::Near(_, who) | Who::Within(_, who) | Who::Carrying(who) | Who::At(who, _) => self.candidates(who, it),
        }
    }

    fn named(&self, name: &str) -> Candidates {
        let group = self.logic.group(name);
        group
            .map(|it| Candidates { kinds: it.kinds.clone(), agent: it.has_agent, crates: it.has_crates })
            .unwrap_or_default()
    }

    fn visit(&mut self, effects: &[Effect], it: &Candidates, span: &Span) {
        // What follows `Become(It, ..)` acts on the new kind.
        let mut it = it.clone();
        for effect in effects {
            self.visit_one(effect, &it, span);
            for inner in Effect::flatten(std::slice::from_ref(effect)) {
                if let Effect::Become(Who::It, name) = inner {
                    let new: Vec<u32> =
                        self.named(name).kinds.into_iter().filter(|kind| !it.kinds.contains(kind)).collect();
                    it.kinds.extend(new);
                }
            }
        }
    }

    fn visit_one(&mut self, effect: &Effect, it: &Candidates, span: &Span) {
        let (subjects, what) = match effect {
            Effect::Act(movement) => {
                self.abilities.has_heading |= movement.has_heading();
                return;
            }
            Effect::Change(..) | Effect::End => return,
            Effect::If(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(|effects| self.visit(effects, it, span));
                return;
            }
            Effect::Each(who, body) => {
                self.visit(body, &self.candidates(who, it), span);
                return;
            }
            Effect::Move(who, _) | Effect::Slide(who, _) => (self.candidates(who, it), (true, true)),
            Effect::Turn(who, _) | Effect::Face(who, _) | Effect::Teleport(who, _) => {
                (self.candidates(who, it), (true, false))
            }
            Effect::Remove(who) => (self.candidates(who, it), (false, true)),
            Effect::Become(who, _) => (self.candidates(who, it), (false, false)),
            Effect::Patrol(_) => (it.clone(), (false, false)),
            Effect::Create(name, _) | Effect::Restore(name) => (self.named(name), (false, false)),
        };
        self.check_subjects(effect, &subjects, what, span);
        self.abilities.has_heading |= subjects.agent && matches!(effect, Effect::Turn(..) | Effect::Face(..));
        subjects.kinds.iter().for_each(|&kind| self.grant(kind, effect, span));
    }

    fn check_subjects(&mut self, effect: &Effect, subjects: &Candidates, (agent, crates): (bool, bool), span: &Span) {
        if subjects.kinds.is_empty() && !(agent && subjects.agent) && !(crates && subjects.crates) {
            let also = [(agent, " or the agent"), (crates, " or a crate")].map(|(is, text)| if is { text } else { "" });
            let help = match subjects.agent {
                true => "outside a thing's own effects and `Each`, `It` is the agent; `End` ends the episode",
                false => "a tile never changes; put a `Thing` there",
            };
            let message = format!("`{effect:?}` has nothing to act on: it needs a thing{}", also.concat());
            self.context.faults.report(&[], || Problem::at(span.clone(), message).with_help(help));
        }
    }

    fn grant(&mut self, kind: u32, effect: &Effect, span: &Span) {
        let ability = &mut self.abilities.of_kind[kind as usize];
        match effect {
            Effect::Move(..) | Effect::Slide(..) | Effect::Teleport(..) => ability.moves = true,
            Effect::Turn(..) | Effect::Face(..) => ability.turns = true,
            Effect::Remove(_) => ability.vanishes = true,
            Effect::Become(_, name) => ability.becomes.extend(self.logic.group(name).and_then(|it| it.kinds.first())),
            Effect::Patrol(steps) => {
                (ability.moves, ability.turns, ability.beats) = (true, true, ability.beats.max(steps.len()));
            }
            Effect::Create(..) => (ability.moves, ability.created) = (true, Some(span.clone())),
            Effect::Restore(_)
            | Effect::Act(_)
            | Effect::Change(..)
            | Effect::If(..)
            | Effect::Each(..)
            | Effect::End => {}
        }
    }
}
