//! DOT's grammar.

use super::graph::{Edge, EdgeStyle, Graph, Node};
use super::lexer::{Kind, Lexer, Token};
use crate::files::{Problem, Source};
use crate::formats::draft::{most_transitions, too_many_transitions};

const MAX_DEPTH: usize = 64;

/// What `node [..]` and `edge [..]` have set. A subgraph starts with a copy of its parent's.
#[derive(Clone, Copy, Default)]
struct Scope {
    node: Node,
    edge: EdgeStyle,
    depth: usize,
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    graph: Graph<'a>,
    /// The nodes named so far in the outermost statement. A subgraph is a range of them.
    named: Vec<u32>,
    most_edges: usize,
}

pub(super) fn parse(source: &Source) -> Result<Graph<'_>, Problem> {
    let mut lexer = Lexer::new(&source.text);
    let (token, most_edges) = (lexer.next_token()?, most_transitions(source));
    Parser { lexer, token, graph: Graph::default(), named: Vec::new(), most_edges }.file()
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Token<'a>, Problem> {
        Ok(std::mem::replace(&mut self.token, self.lexer.next_token()?))
    }

    fn is_at(&self, mark: u8) -> bool {
        self.token.kind == Kind::Mark(mark)
    }

    fn eat(&mut self, mark: u8) -> Result<bool, Problem> {
        Ok(self.is_at(mark) && self.advance().map(|_| true)?)
    }

    fn eat_keyword(&mut self, keyword: &str) -> Result<bool, Problem> {
        Ok(self.token.is_keyword(keyword) && self.advance().map(|_| true)?)
    }

    fn expected(&self, what: &str) -> Problem {
        let found = match self.token.kind {
            Kind::End => "the end of the file".to_owned(),
            _ => format!("`{:.40}`", self.token.text),
        };
        Problem::at(self.token.span.clone(), format!("expected {what}, found {found}"))
    }

    fn expect(&mut self, mark: u8) -> Result<(), Problem> {
        if self.eat(mark)? { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(mark)))) }
    }

    fn id(&mut self, what: &str) -> Result<Token<'a>, Problem> {
        if self.token.is_id() { self.advance() } else { Err(self.expected(what)) }
    }

    fn file(mut self) -> Result<Graph<'a>, Problem> {
        self.graph.strict = self.eat_keyword("strict")?;
        if self.token.is_keyword("graph") {
            return Err(Problem::at(self.token.span, "this graph is undirected, and an automaton is a `digraph`"));
        }
        if !self.eat_keyword("digraph")? {
            return Err(self.expected("`digraph`"));
        }
        if self.token.is_id() {
            self.graph.name = self.advance()?.text;
        }
        self.block(Scope::default())?;
        self.eat(b';')?;
        if self.token.kind != Kind::End {
            return Err(self.expected("the file to end after its one graph"));
        }
        Ok(self.graph)
    }

    fn block(&mut self, mut scope: Scope) -> Result<(), Problem> {
        if scope.depth > MAX_DEPTH {
            let message = format!("subgraphs are nested past the limit of {MAX_DEPTH} deep");
            return Err(Problem::at(self.token.span.clone(), message));
        }
        self.expect(b'{')?;
        while !self.eat(b'}')? {
            if !self.eat(b';')? {
                self.statement(&mut scope)?;
            }
            if scope.depth == 0 {
                self.named.clear();
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope) -> Result<(), Problem> {
        if self.eat_keyword("node")? {
            return self.attributes(|graph, key, value| scope.node = graph.node_with(scope.node, key, &value));
        }
        if self.eat_keyword("edge")? {
            return self.attributes(|graph, key, value| graph.set_on_edge(&mut scope.edge, key, value));
        }
        if self.eat_keyword("graph")? {
            return self.attributes(|graph, key, value| graph.set(key, value));
        }
        let first = self.named.len();
        if self.subgraph(scope)? {
            if self.token.kind != Kind::Arrow {
                return self.attributes(|_, _, _| {});
            }
        } else {
            let name = self.id("a statement or `}`")?;
            if self.eat(b'=')? {
                return self.id("a value").map(|value| self.graph.set(&name.text, value));
            }
            self.nodes(name, scope)?;
        }
        if self.token.kind == Kind::Arrow {
            return self.edges(first, scope);
        }
        let named = std::mem::take(&mut self.named);
        self.attributes(|graph, key, value| {
            for &node in &named[first..] {
                graph.nodes[node as usize] = graph.node_with(graph.nodes[node as usize], key, &value);
            }
        })?;
        self.named = named;
        Ok(())
    }

    /// Reads a subgraph, if one starts here.
    fn subgraph(&mut self, scope: &Scope) -> Result<bool, Problem> {
        if self.eat_keyword("subgraph")? {
            if self.token.is_id() {
                self.advance()?;
            }
        } else if !self.is_at(b'{') {
            return Ok(false);
        }
        self.block(Scope { depth: scope.depth + 1, ..*scope }).map(|()| true)
    }

    /// `a`, or `a, b:port, ..`, of which the first name is read. A node gets the defaults once, when first named.
    fn nodes(&mut self, mut name: Token<'a>, scope: &Scope) -> Result<(), Problem> {
        loop {
            let entry = self.graph.nodes.entry(name.text);
            self.named.push(entry.index() as u32);
            entry.or_insert(scope.node);
            while self.eat(b':')? {
                self.id("a port")?;
            }
            if !self.eat(b',')? {
                return Ok(());
            }
            name = self.id("a node")?;
        }
    }

    /// The rest of `tails -> heads -> .. [..]`, where the tails are those named from `first` on.
    fn edges(&mut self, first: usize, scope: &Scope) -> Result<(), Problem> {
        let mut tails = first..self.named.len();
        let mut links = Vec::new();
        while self.token.kind == Kind::Arrow {
            let arrow = self.advance()?.span.start as u32;
            if !self.subgraph(scope)? {
                let name = self.id("a node after `->`")?;
                self.nodes(name, scope)?;
            }
            let heads = tails.end..self.named.len();
            links.push((std::mem::replace(&mut tails, heads.clone()), arrow, heads));
        }
        let mut style = scope.edge;
        self.attributes(|graph, key, value| graph.set_on_edge(&mut style, key, value))?;
        for (tails, arrow, heads) in links {
            let edge = self.graph.edge(&style, arrow);
            if tails.len().saturating_mul(heads.len()) > self.most_edges - self.graph.edges.len() {
                return Err(Problem { span: Some(edge.span()), ..too_many_transitions(self.most_edges) });
            }
            for &from in &self.named[tails] {
                self.graph.edges.extend(self.named[heads.clone()].iter().map(|&to| Edge { from, to, ..edge }));
            }
        }
        Ok(())
    }

    fn attributes(&mut self, mut set: impl FnMut(&mut Graph<'a>, &str, Token<'a>)) -> Result<(), Problem> {
        while self.eat(b'[')? {
            while !self.eat(b']')? {
                let mut key = self.id("an attribute or `]`")?.text;
                if key.bytes().any(|byte| byte.is_ascii_uppercase()) {
                    key.to_mut().make_ascii_lowercase();
                }
                self.expect(b'=').map_err(|problem| problem.with_help("put a value of several words in quotes"))?;
                let value = self.id("a value")?;
                set(&mut self.graph, &key, value);
                while self.eat(b',')? || self.eat(b';')? {}
            }
        }
        Ok(())
    }
}
