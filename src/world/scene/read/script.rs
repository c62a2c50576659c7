//! Reads conditions, selectors and effects.

use super::Reader;
use crate::files::Problem;
use crate::world::scene::spans::{Mention, Namespace};
use crate::world::scene::{
    Amount, Change, Comparison, Condition, Effect, Node, Relation, Way, Who, character_spans, syntax,
};
use crate::world::{Direction, Move};

/// Each form is shown to the author who gets its number of arguments wrong.
const PLACES: [&str; 7] =
    ["Here(who)", "Ahead(who)", "Beside(who)", "Sees(who)", "Within(steps, who)", "Carrying(who)", "At(who, where)"];
const CONDITIONS: [&str; 14] = [
    "OnGoal",
    "Alive",
    "Holds(\"key\")",
    "On(\"switch\")",
    "Rule(\"name\")",
    "CratesPlaced",
    "Not(condition)",
    "All([..])",
    "Any([..])",
    "Is(amount, amount)",
    "AtLeast(amount, amount)",
    "AtMost(amount, amount)",
    "Exists(who)",
    "Blocked(way)",
];
const WAYS: [&str; 10] =
    ["Up", "Right", "Down", "Left", "Forward", "Back", "Along", "Onward", "Towards(who)", "AwayFrom(who)"];
const EFFECTS: [&str; 17] = [
    "Set(\"counter\", amount)",
    "Add(\"counter\", amount)",
    "Sub(\"counter\", amount)",
    "If(condition, effects)",
    "If(condition, effects, otherwise)",
    "Each(who, effects)",
    "Move(who, way)",
    "Slide(who, way)",
    "Turn(who, Left)",
    "Face(who, way)",
    "Patrol(\"RRLL\")",
    "Teleport(who, where)",
    "Become(who, 'x')",
    "Remove(who)",
    "Create('x', where)",
    "Restore('x')",
    "End",
];

fn name_of(form: &str) -> &str {
    form.split_once('(').map_or(form, |(name, _)| name)
}

impl Reader {
    /// The name and the arguments of a value that has one of `forms`. `what` is its kind, with the article.
    pub(super) fn call<'a>(&mut self, node: Node<'a>, what: &str, forms: &[&str]) -> Option<(&'a str, Vec<Node<'a>>)> {
        let arity = |form: &&str| form.matches(['(', ',']).count();
        let name = node.name();
        let fitting: Vec<&str> = forms.iter().copied().filter(|form| name_of(form) == name).collect();
        let entries = node.entries('(').unwrap_or_default();
        if fitting.iter().any(|form| arity(form) == entries.len()) && entries.iter().all(|it| it.key.is_none()) {
            return Some((name, entries.into_iter().map(|entry| entry.value).collect()));
        }
        let problem = if !fitting.is_empty() {
            let problem = Problem::at(node.span(), format!("expected `{}`", fitting.join("` or `")));
            match fitting[0].contains("effects") || fitting[0].contains('[') {
                true => problem.with_help("several go in square brackets, with commas between them"),
                false => problem,
            }
        } else {
            let mut names: Vec<&str> = forms.iter().copied().map(name_of).collect();
            names.dedup();
            let (span, message) = match name {
                _ if node.is_quoted() => (node.span(), format!("expected {what}: a name without quotes")),
                "" => (node.span(), format!("expected {what}")),
                name => (node.span().start..node.span().start + name.len(), format!("`{name}` is not {what}")),
            };
            syntax::unknown_name(span, message, node.text().split('(').next()?.trim().trim_matches('"'), &names)
        };
        self.fault(problem);
        None
    }

    fn nested<'a, T>(&mut self, node: Node<'a>, read: impl FnOnce(&mut Self, Node<'a>) -> Option<T>) -> Option<T> {
        if self.depth == Condition::MAX_DEPTH {
            self.fault(syntax::too_deep(node.span()));
            return None;
        }
        self.depth += 1;
        let value = read(self, node);
        self.depth -= 1;
        value
    }

    /// Reads them all, so that each one's faults are reported.
    fn list<'a, T>(&mut self, node: Node<'a>, read: impl Fn(&mut Self, Node<'a>) -> Option<T>) -> Option<Vec<T>> {
        let Some(entries) = node.entries('[') else {
            self.wrong_shape(node, "[.., ..]");
            return None;
        };
        let items: Vec<Option<T>> = entries.into_iter().map(|entry| read(self, entry.value)).collect();
        items.into_iter().collect()
    }

    /// Text or one letter, which something else in the scene must define.
    pub(super) fn mention(&mut self, node: Node<'_>, namespace: Namespace) -> Option<String> {
        let name: String =
            if node.text().starts_with('\'') { self.value::<char>(node)?.into() } else { self.value(node)? };
        self.spans.mentions.push(Mention { namespace, name: name.clone(), span: node.span() });
        Some(name)
    }

    pub(super) fn condition(&mut self, node: Node<'_>) -> Option<Condition> {
        let (name, arguments) = self.call(node, "a condition", &[&CONDITIONS[..], &PLACES].concat())?;
        let parts = |reader: &mut Self| reader.list(arguments[0], |reader, part| reader.nested(part, Self::condition));
        let compare = |reader: &mut Self, comparison| {
            let (left, right) = (reader.amount(arguments[0]), reader.amount(arguments[1]));
            Some(Condition::Compare(comparison, left?, right?))
        };
        Some(match name {
            "OnGoal" => Condition::OnGoal,
            "Alive" => Condition::Alive,
            "Holds" => Condition::Holds(self.mention(arguments[0], Namespace::Key)?),
            "On" => Condition::On(self.mention(arguments[0], Namespace::Switch)?),
            "Rule" => Condition::Rule(self.mention(arguments[0], Namespace::Rule)?),
            "CratesPlaced" => Condition::CratesPlaced,
            "Not" => Condition::Not(Box::new(self.nested(arguments[0], Self::condition)?)),
            "All" => Condition::All(parts(self)?),
            "Any" => Condition::Any(parts(self)?),
            "Is" => compare(self, Comparison::Is)?,
            "AtLeast" => compare(self, Comparison::AtLeast)?,
            "AtMost" => compare(self, Comparison::AtMost)?,
            "Exists" => Condition::Exists(self.who(arguments[0])?),
            "Blocked" => Condition::Blocked(self.way(arguments[0])?),
            _ => Condition::Exists(self.who(node)?),
        })
    }

    /// The condition of a gate or of `blocks`.
    pub(super) fn barrier(&mut self, node: Node<'_>) -> Option<Condition> {
        let condition = self.condition(node)?;
        if condition.leaves().iter().any(|leaf| matches!(leaf, Condition::Blocked(_))) {
            self.fault(Problem::at(node.span(), "what blocks the way cannot itself depend on `Blocked`"));
            return None;
        }
        Some(condition)
    }

    fn amount(&mut self, node: Node<'_>) -> Option<Amount> {
        if node.is_quoted() {
            self.mention(node, Namespace::Counter).map(Amount::Counter)
        } else if node.name().starts_with(char::is_alphabetic) {
            let (_, arguments) = self.call(node, "a number, a counter in quotes, or `Count(..)`", &["Count(who)"])?;
            self.who(arguments[0]).map(Amount::Count)
        } else {
            self.number(node, -1_000_000_000..=1_000_000_000).map(Amount::Number)
        }
    }

    fn who(&mut self, node: Node<'_>) -> Option<Who> {
        if node.is_quoted() {
            return self.mention(node, Namespace::Anything).map(Who::Named);
        }
        let what = "a selector, or a name or letter in quotes";
        let (name, arguments) = self.call(node, what, &[&["It", "Agent"][..], &PLACES].concat())?;
        let inner = |reader: &mut Self, index: usize| reader.nested(arguments[index], Self::who).map(Box::new);
        Some(match name {
            "It" => Who::It,
            "Agent" => Who::Agent,
            "Here" => Who::Near(Relation::Here, inner(self, 0)?),
            "Ahead" => Who::Near(Relation::Ahead, inner(self, 0)?),
            "Beside" => Who::Near(Relation::Beside, inner(self, 0)?),
            "Sees" => Who::Near(Relation::Sees, inner(self, 0)?),
            "Within" => Who::Within(self.number(arguments[0], 0..=1_000_000)?, inner(self, 1)?),
            "Carrying" => Who::Carrying(inner(self, 0)?),
            _ => Who::At(inner(self, 0)?, inner(self, 1)?),
        })
    }

    fn way(&mut self, node: Node<'_>) -> Option<Way> {
        let (name, arguments) = self.call(node, "a way to go", &WAYS)?;
        Some(match name {
            "Forward" => Way::Forward,
            "Back" => Way::Back,
            "Along" => Way::Along,
            "Onward" => Way::Onward,
            "Towards" => Way::Towards(self.who(arguments[0])?),
            "AwayFrom" => Way::AwayFrom(self.who(arguments[0])?),
            _ => Way::Fixed(self.value(node)?),
        })
    }

    /// One effect, or a list of them.
    pub(super) fn effects(&mut self, node: Node<'_>) -> Option<Vec<Effect>> {
        if node.text().starts_with('[') { self.list(node, Self::effect) } else { Some(vec![self.effect(node)?]) }
    }

    fn effect(&mut self, node: Node<'_>) -> Option<Effect> {
        let (name, arguments) = self.call(node, "a move or an effect", &[&Move::NAMES[..], &EFFECTS].concat())?;
        let change = |reader: &mut Self, change| {
            let counter = reader.mention(arguments[0], Namespace::Counter);
            Some(Effect::Change(change, counter?, reader.amount(arguments[1])?))
        };
        let body = |reader: &mut Self, index: usize| {
            arguments.get(index).map_or(Some(Vec::new()), |&effects| reader.nested(effects, Self::effects))
        };
        Some(match name {
            "Set" => change(self, Change::Set)?,
            "Add" => change(self, Change::Add)?,
            "Sub" => change(self, Change::Sub)?,
            "If" => Effect::If(self.condition(arguments[0])?, body(self, 1)?, body(self, 2)?),
            "Each" => Effect::Each(self.who(arguments[0])?, body(self, 1)?),
            "Move" => Effect::Move(self.who(arguments[0])?, self.way(arguments[1])?),
            "Slide" => Effect::Slide(self.who(arguments[0])?, self.way(arguments[1])?),
            "Turn" => Effect::Turn(self.who(arguments[0])?, self.value(arguments[1])?),
            "Face" => Effect::Face(self.who(arguments[0])?, self.way(arguments[1])?),
            "Patrol" => Effect::Patrol(self.patrol(arguments[0])?),
            "Teleport" => Effect::Teleport(self.who(arguments[0])?, self.who(arguments[1])?),
            "Become" => Effect::Become(self.who(arguments[0])?, self.mention(arguments[1], Namespace::Thing)?),
            "Remove" => Effect::Remove(self.who(arguments[0])?),
            "Create" => Effect::Create(self.mention(arguments[0], Namespace::Thing)?, self.who(arguments[1])?),
            "Restore" => Effect::Restore(self.mention(arguments[0], Namespace::Anything)?),
            "End" => Effect::End,
            _ => Effect::Act(self.value(node)?),
        })
    }

    fn patrol(&mut self, node: Node<'_>) -> Option<Vec<Option<Direction>>> {
        let text: String = self.value(node)?;
        let mut steps = Vec::new();
        for (letter, span) in text.chars().zip(character_spans(node.whole(), node.span())) {
            match Effect::STEPS.iter().position(|&step| step == letter.to_ascii_uppercase()) {
                Some(index) => steps.push(Some(Direction::ALL[index])),
                None if letter == '.' => steps.push(None),
                None if letter == ' ' => {}
                None => {
                    self.fault(Problem::at(span, "a patrol's steps are U, R, D and L, and `.` to wait"));
                    return None;
                }
            }
        }
        if !(1..=Effect::MAX_PATROL).contains(&steps.len()) {
            self.fault(Problem::at(node.span(), format!("a patrol has from 1 to {} steps", Effect::MAX_PATROL)));
            return None;
        }
        Some(steps)
    }
}
