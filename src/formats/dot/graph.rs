//! What is kept of a graph: the attributes that can bear on an automaton, and where each edge stands.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::label::Text;
use super::lexer::{Kind, Token};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shape {
    #[default]
    Single,
    Double,
    /// A point, or text with no outline.
    Slight,
    Record,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub shape: Shape,
    peripheries: Option<u8>,
    pub invisible: bool,
    root: bool,
    /// The styles of TikZ's automata, which dot2tex passes on.
    styled_initial: bool,
    styled_accepting: bool,
    /// A place in `Graph::node_labels`.
    label: Option<u32>,
}

impl Node {
    pub fn is_accepting(&self) -> bool {
        self.styled_accepting || self.peripheries.map_or(self.shape == Shape::Double, |outlines| outlines >= 2)
    }

    pub fn is_root(&self) -> bool {
        self.root || self.styled_initial
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Label<'a> {
    pub source: Cow<'a, str>,
    pub html: bool,
}

impl<'a> From<Token<'a>> for Label<'a> {
    fn from(token: Token<'a>) -> Self {
        Self { source: token.text, html: token.kind == Kind::Html }
    }
}

impl Label<'_> {
    pub fn text(&self) -> Text {
        Text::decode(&self.source, self.html)
    }
}

/// The ends of an edge at which an arrowhead is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrows {
    pub at_head: bool,
    pub at_tail: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EdgeStyle {
    label: Option<u32>,
    /// What a graph with right-angled edges has to use.
    xlabel: Option<u32>,
    invisible: bool,
    dir: Option<Arrows>,
    hides_head: bool,
    hides_tail: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    /// A place in [`Graph::labels`].
    pub label: Option<u32>,
    pub invisible: bool,
    pub arrows: Arrows,
    /// Where its `->` stands.
    pub place: u32,
}

impl Edge {
    pub fn span(&self) -> Range<usize> {
        self.place as usize..self.place as usize + "->".len()
    }
}

/// A library that is known by an attribute that only it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Library {
    Pyformlang,
    AutomataLib,
}

#[derive(Default)]
pub(super) struct Graph<'a> {
    pub name: Cow<'a, str>,
    pub caption: Cow<'a, str>,
    pub strict: bool,
    pub library: Option<Library>,
    pub nodes: IndexMap<Cow<'a, str>, Node, FxBuildHasher>,
    node_labels: Vec<Label<'a>>,
    /// Of the edges, each once.
    pub labels: IndexSet<Label<'a>, FxBuildHasher>,
    pub edges: Vec<Edge>,
}

impl<'a> Graph<'a> {
    pub fn node_label(&self, node: &Node) -> Option<&Label<'a>> {
        node.label.map(|label| &self.node_labels[label as usize])
    }

    /// As the file has it, less padding.
    pub fn edge_label(&self, edge: &Edge) -> &str {
        edge.label.map_or("", |label| self.labels[label as usize].source.trim())
    }

    pub fn set(&mut self, key: &str, value: Token<'a>) {
        if key == "label" {
            self.caption = value.text;
        }
    }

    pub fn node_with(&mut self, mut node: Node, key: &str, value: &Token<'a>) -> Node {
        let is = |names: &[&str]| is_one_of(&value.text, names);
        match key {
            "shape" if is(&["doublecircle", "doubleoctagon", "tripleoctagon"]) => node.shape = Shape::Double,
            "shape" if is(&["none", "point", "plain", "plaintext"]) => node.shape = Shape::Slight,
            "shape" if is(&["record", "mrecord"]) => node.shape = Shape::Record,
            "shape" => node.shape = Shape::Single,
            "peripheries" => node.peripheries = value.text.trim().parse().ok(),
            "style" => {
                node.invisible = has_style(&value.text, &INVISIBLE);
                node.styled_initial = has_style(&value.text, &["initial"]);
                node.styled_accepting = has_style(&value.text, &["accepting"]);
            }
            "root" => node.root = is(&["true"]),
            "label" => {
                node.label = Some(self.node_labels.len() as u32);
                self.node_labels.push(value.clone().into());
            }
            "is_start" => self.library = Some(Library::Pyformlang),
            "tooltip" if is(&["."]) => self.library = Some(Library::AutomataLib),
            _ => {}
        }
        node
    }

    pub fn set_on_edge(&mut self, style: &mut EdgeStyle, key: &str, value: Token<'a>) {
        let is = |names: &[&str]| is_one_of(&value.text, names);
        match key {
            "label" => style.label = Some(self.labels.insert_full(value.into()).0 as u32),
            "xlabel" => style.xlabel = Some(self.labels.insert_full(value.into()).0 as u32),
            "style" => style.invisible = has_style(&value.text, &INVISIBLE),
            "dir" => style.dir = Some(Arrows { at_head: !is(&["back", "none"]), at_tail: is(&["back", "both"]) }),
            "arrowhead" => style.hides_head = is(&["none"]),
            "arrowtail" => style.hides_tail = is(&["none"]),
            _ => {}
        }
    }

    /// An edge in `style`, whose ends are yet to be set.
    pub fn edge(&self, style: &EdgeStyle, place: u32) -> Edge {
        let Arrows { at_head, at_tail } = style.dir.unwrap_or(Arrows { at_head: true, at_tail: false });
        let arrows = Arrows { at_head: at_head && !style.hides_head, at_tail: at_tail && !style.hides_tail };
        let is_drawn = |label: &u32| !self.labels[*label as usize].source.trim().is_empty();
        let label = style.xlabel.and_then(|outer| style.label.filter(is_drawn).or(Some(outer).filter(is_drawn)));
        Edge {
            from: 0,
            to: 0,
            label: label.or(style.label).or(style.xlabel),
            invisible: style.invisible,
            arrows,
            place,
        }
    }
}

const INVISIBLE: [&str; 2] = ["invis", "invisible"];

fn is_one_of(value: &str, names: &[&str]) -> bool {
    names.iter().any(|name| value.trim().eq_ignore_ascii_case(name))
}

fn has_style(styles: &str, names: &[&str]) -> bool {
    styles.split([',', ' ']).any(|style| is_one_of(style, names))
}
