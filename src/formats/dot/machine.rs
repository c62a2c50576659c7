//! What kind of machine a drawing shows. Read as a DFA, any other kind would give a wrong language and no complaint.

use std::ops::Range;

use super::drawing::{Drawing, Writer};
use super::graph::{Label, Library, Node, Shape};
use super::{MEALY_NAME, MOORE_NAME, guards};
use crate::files::Problem;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Acceptor,
    Moore,
    Mealy,
    /// A Mealy machine with accepting states.
    Transducer,
    Probabilistic,
    Pushdown,
    Turing,
    InfiniteWords,
    FlexFringe,
    /// Its edges have Boolean formulas, such as the one at this place.
    Guarded(Option<Range<usize>>),
    /// Its edges have regular expressions, such as the one at this place.
    Generalised(Range<usize>),
}

impl Kind {
    pub fn of(drawing: &Drawing<'_>) -> Self {
        if drawing.writer == Writer::Automaze {
            return Self::Acceptor;
        }
        let accepts_nothing = drawing.accepts_nothing();
        let by_edges = || by_edges(drawing, accepts_nothing);
        by_name(drawing).or_else(|| by_states(drawing, accepts_nothing)).or_else(by_edges).unwrap_or(Self::Acceptor)
    }

    pub fn refusal(self) -> Problem {
        const ESCAPE: &str = "if a label is one symbol, put a backslash before each operator in it";
        const WANTED: &str = "an automaton that accepts or rejects is needed here";
        let (what, help) = match self {
            Self::Acceptor => ("an automaton that accepts or rejects", None),
            Self::Moore => ("a Moore machine: its states have outputs", Some(WANTED)),
            Self::Mealy => ("a Mealy machine: its edges have outputs", Some(WANTED)),
            Self::Transducer => ("a transducer: it has outputs on its edges, and accepting states too", Some(ESCAPE)),
            Self::Probabilistic => ("a Markov chain or decision process: its edges have probabilities", None),
            Self::Pushdown => ("a pushdown automaton: its edges work a stack", None),
            Self::Turing => ("a Turing machine: its edges move a head", None),
            Self::InfiniteWords => ("an automaton on infinite words, such as a Büchi automaton", None),
            Self::FlexFringe => (
                "a FlexFringe model: its states have counts, and are not drawn as accepting or rejecting",
                Some("learn an automaton from the sample that FlexFringe was given"),
            ),
            Self::Guarded(_) => (
                "a symbolic automaton, as MONA, ltlf2dfa and Spot write: its edges have Boolean guards, not symbols",
                Some("give each assignment of the propositions a symbol, and an edge of its own"),
            ),
            Self::Generalised(_) => ("a generalised automaton: its edges have regular expressions", Some(ESCAPE)),
        };
        let span = match self {
            Self::Guarded(span) => span,
            Self::Generalised(span) => Some(span),
            _ => None,
        };
        let problem = Problem { span, ..Problem::new(format!("this is {what}")) };
        problem.with_help(help.unwrap_or("only finite acceptors, and Moore and Mealy machines, can be read"))
    }
}

/// By what a program always writes into its graphs.
fn by_name(drawing: &Drawing<'_>) -> Option<Kind> {
    let graph = &drawing.graph;
    let has_count = |node| {
        let has = |label: &str| label.split('#').skip(1).any(|after| after.starts_with(|at: char| at.is_ascii_digit()));
        graph.node_label(node).is_some_and(|label| has(&label.source) || label.source.contains("fin:"))
    };
    let leaves_i = || {
        let node = graph.nodes.get_index_of("I");
        node.is_some_and(|node| graph.edges.iter().any(|edge| edge.from as usize == node && edge.label.is_none()))
    };
    if graph.name == MOORE_NAME {
        Some(Kind::Moore)
    } else if graph.name == MEALY_NAME {
        Some(Kind::Mealy)
    } else if graph.name == "MONA_DFA" {
        Some(Kind::Guarded(None))
    } else if ["Büchi", "Inf(", "Fin("].iter().any(|condition| graph.caption.contains(condition)) {
        Some(Kind::InfiniteWords)
    } else if graph.nodes.contains_key("INITIAL_STACK_HIDDEN") {
        Some(Kind::Pushdown)
    } else {
        (leaves_i() && drawing.states().any(has_count)).then_some(Kind::FlexFringe)
    }
}

fn by_states(drawing: &Drawing<'_>, accepts_nothing: bool) -> Option<Kind> {
    let has = |node, marks: &[char]| {
        drawing.graph.node_label(node).is_some_and(|label| label.text().masked().contains(marks))
    };
    let is_record = |node: &Node| node.shape == Shape::Record;
    // The libraries that have only acceptors name a merged state as they like.
    let is_moore = !matches!(drawing.writer, Writer::Library(_))
        && (drawing.states().any(|node| is_record(node) && has(node, &['|']))
            || accepts_nothing
                && 2 * drawing.states().filter(|node| has(node, &['/', '|'])).count() > drawing.states().count());
    is_moore.then_some(Kind::Moore)
}

fn by_edges(drawing: &Drawing<'_>, accepts_nothing: bool) -> Option<Kind> {
    let labels = || drawing.labels.iter().map(|&(label, _)| &drawing.graph.labels[label]);
    let texts: Vec<String> = labels().map(operators_in).collect();
    let place = |index: usize| drawing.labels[index].1.clone();
    let written = || texts.iter().map(String::as_str).filter(|text| !text.is_empty());
    let all = |is_so: fn(&str) -> bool| written().next().is_some() && written().all(is_so);
    let has_fraction = written().filter_map(probability).any(|(_, number)| number.contains('.'));

    if written().any(works_stack) {
        Some(Kind::Pushdown)
    } else if drawing.writer == Writer::Learner && !accepts_nothing {
        // Of a learner's other machines none has accepting states, and its DFAs have any symbols.
        None
    } else if all(has_input_and_probability) && (accepts_nothing || has_fraction)
        || all(|text| probability(text).is_some()) && accepts_nothing && has_fraction
    {
        Some(Kind::Probabilistic)
    } else if all(moves_head) {
        Some(Kind::Turing)
    } else if all(names_stack_top) {
        Some(Kind::Pushdown)
    } else if all(has_output) {
        Some(if accepts_nothing { Kind::Mealy } else { Kind::Transducer })
    } else if accepts_nothing && labels().all(|label| label.html) && all(|text| text.contains('\n'))
        // One forgotten output should be an error, and not make the rest symbols.
        || accepts_nothing && 2 * written().filter(|text| has_output(text)).count() > written().count()
    {
        Some(Kind::Mealy)
    } else if drawing.writer == Writer::Library(Library::Pyformlang) {
        None
    } else if let Some(index) = guards::find(&texts) {
        Some(Kind::Guarded(Some(place(index))))
    } else {
        // People put `?` after an input, so it tells only in a library that draws patterns.
        let draws_patterns = drawing.writer == Writer::Library(Library::AutomataLib);
        let repeats: &[char] = if draws_patterns { &['*', '?'] } else { &['*'] };
        texts.iter().position(|text| is_expression(text, repeats)).map(|index| Kind::Generalised(place(index)))
    }
}

/// The text of `label`, in which only what may be an operator looks like one. `+,/,*` has none.
fn operators_in(label: &Label<'_>) -> String {
    let text = label.text();
    match text.joined_items().iter().all(|item| item.trim().chars().count() <= 1) {
        true => text.masked().replace(|letter: char| !letter.is_alphanumeric() && letter != ',', "_"),
        false => text.masked(),
    }
}

/// AALpy's visibly pushdown automata: `( / push(x)`, `) / pop(x)` and `) / ('q0', '(')`.
fn works_stack(text: &str) -> bool {
    let operation = text.split_once(" / ").map_or("", |(_, operation)| operation);
    ["push(", "pop(", "('"].iter().any(|start| operation.starts_with(start))
}

/// The input and the number of `go:0.9`, `go, 0.9`, `go (0.9)` or `0.9`.
fn probability(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_suffix([')', ']']).unwrap_or(text);
    let (input, number) = text.rsplit_once([':', ',', ' ', '(', '[', '\n']).unwrap_or(("", text));
    let is_marked = number.contains('.') || input.is_empty() || text[input.len()..].starts_with(':');
    (is_marked && number.parse().is_ok_and(|number: f64| (0.0..=1.0).contains(&number))).then_some((input, number))
}

fn has_input_and_probability(text: &str) -> bool {
    probability(text).is_some_and(|(input, _)| !input.is_empty())
}

/// What a label's first line reads, and what it then does.
fn halves(text: &str) -> Option<(&str, &str)> {
    let line = text.lines().next()?;
    let at = |mark| line.split_once(mark).filter(|(before, _)| !before.is_empty());
    ["->", "→", "/", ";", "|"].into_iter().find_map(at)
}

/// `0 → 1, R`.
fn moves_head(text: &str) -> bool {
    let last = halves(text).and_then(|(_, action)| action.rsplit_once(','));
    last.is_some_and(|(_, direction)| ["L", "R", "S", "N"].contains(&direction.trim()))
}

/// `a, Z / AZ`, but not `SYN(V,0) / ACK`.
fn names_stack_top(text: &str) -> bool {
    halves(text).and_then(|(reads, _)| reads.split_once(',')).is_some_and(|(input, top)| {
        (input.trim().len() == 1 || !input.contains(['(', '[', '{'])) && !top.trim().is_empty() && !top.contains(',')
    })
}

fn has_output(text: &str) -> bool {
    ["/", "->", "→"].iter().any(|mark| text.split_once(mark).is_some_and(|(input, _)| !input.is_empty()))
}

/// `a*` or `(a|b)c`.
fn is_expression(text: &str, repeats: &[char]) -> bool {
    let follows_operand = |(at, _)| text[..at].ends_with(|last: char| last.is_alphanumeric() || last == ')');
    let groups_choice =
        text.split('(').skip(1).any(|group| group.split(')').next().is_some_and(|inner| inner.contains('|')));
    text.match_indices(repeats).any(follows_operand) || groups_choice && !text.contains(',')
}
