//! Regular expressions, in the `regex` crate's syntax, over an alphabet of single letters.
//! A pattern always matches the whole word.

use std::collections::BTreeSet;
use std::ops::Range;

use regex_syntax::ast::{self, AssertionKind, Ast, ClassSetItem};
use regex_syntax::hir::{self, Class, Hir, HirKind};

use super::{Alphabet, Dfa, Nfa, StateId, Symbol, TooManyStates};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct RegexError {
    /// The bytes of the pattern at fault.
    pub span: Range<usize>,
    pub cause: RegexCause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RegexCause {
    #[error("{0}")]
    Syntax(String),
    #[error("`{letter}` is not in the alphabet {alphabet}")]
    UnknownLetter { letter: char, alphabet: Alphabet },
    #[error("a pattern matches the whole word, so `^` and `$` are the only assertions allowed")]
    Assertion,
    #[error(transparent)]
    TooLarge(#[from] TooManyStates),
}

fn error_at(span: &ast::Span, cause: RegexCause) -> RegexError {
    RegexError { span: span.start.offset..span.end.offset, cause }
}

/// The canonical DFA of `pattern`. `.` and classes range over `alphabet`.
pub fn compile(pattern: &str, alphabet: &Alphabet, limit: usize) -> Result<Dfa, RegexError> {
    let (tree, named) = parse(pattern)?;
    if let Some(literal) = named.literals.iter().find(|literal| alphabet.symbol(&literal.c.to_string()).is_none()) {
        let cause = RegexCause::UnknownLetter { letter: literal.c, alphabet: alphabet.clone() };
        return Err(error_at(&literal.span, cause));
    }
    let hir = hir::translate::TranslatorBuilder::new()
        .dot_matches_new_line(true)
        .build()
        .translate(pattern, &tree)
        .map_err(|error| error_at(error.span(), RegexCause::Syntax(error.kind().to_string())))?;
    let too_large = |error: TooManyStates| RegexError { span: 0..pattern.len(), cause: error.into() };
    let letters = alphabet.symbols().filter_map(|symbol| Some((alphabet.name(symbol).parse().ok()?, symbol))).collect();
    let mut builder = Builder { nfa: Nfa::new(alphabet.clone()), letters, limit, size: 0 };
    let start = builder.nfa.add_state();
    builder.nfa.add_start(start);
    let end = builder.append(&hir, start).map_err(too_large)?;
    builder.nfa.set_accepting(end);
    builder.nfa.determinise(limit).map_err(too_large)
}

/// The letters that `pattern` names, alone, in a class or through a range.
pub fn letters(pattern: &str) -> Result<BTreeSet<char>, RegexError> {
    let (_, named) = parse(pattern)?;
    Ok(named.literals.iter().map(|literal| literal.c).chain(named.in_classes.into_iter().flatten()).collect())
}

fn parse(pattern: &str) -> Result<(Ast, Named), RegexError> {
    let tree = ast::parse::Parser::new()
        .parse(pattern)
        .map_err(|error| error_at(error.span(), RegexCause::Syntax(error.kind().to_string())))?;
    let named = ast::visit(&tree, Named::default())?;
    Ok((tree, named))
}

#[derive(Default)]
struct Named {
    literals: Vec<ast::Literal>,
    in_classes: Vec<std::ops::RangeInclusive<char>>,
}

impl ast::Visitor for Named {
    type Output = Self;
    type Err = RegexError;

    fn finish(self) -> Result<Self, RegexError> {
        Ok(self)
    }

    fn visit_pre(&mut self, node: &Ast) -> Result<(), RegexError> {
        match node {
            Ast::Literal(literal) => self.literals.push((**literal).clone()),
            Ast::Assertion(assertion)
                if !matches!(assertion.kind, AssertionKind::StartLine | AssertionKind::EndLine) =>
            {
                return Err(error_at(&assertion.span, RegexCause::Assertion));
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), RegexError> {
        match item {
            ClassSetItem::Literal(literal) => self.in_classes.push(literal.c..=literal.c),
            ClassSetItem::Range(range) => self.in_classes.push(range.start.c..=range.end.c),
            _ => {}
        }
        Ok(())
    }
}

/// Thompson's construction. The parser's nesting limit bounds the recursion.
struct Builder {
    nfa: Nfa,
    letters: Vec<(char, Symbol)>,
    limit: usize,
    size: usize,
}

impl Builder {
    /// Counted repeats multiply, so a short pattern can ask for any number of moves.
    const MAX_SIZE: usize = 8_000_000;

    fn grow(&mut self) -> Result<(), TooManyStates> {
        self.size += 1;
        if self.size > Self::MAX_SIZE { Err(TooManyStates { limit: self.limit }) } else { Ok(()) }
    }

    fn link(&mut self, from: StateId, symbol: Option<Symbol>, to: StateId) -> Result<(), TooManyStates> {
        self.nfa.add_move(from, symbol, to);
        self.grow()
    }

    fn append_letter(&mut self, from: StateId, matches: impl Fn(char) -> bool) -> Result<StateId, TooManyStates> {
        let to = self.nfa.add_state();
        for index in 0..self.letters.len() {
            let (letter, symbol) = self.letters[index];
            if matches(letter) {
                self.link(from, Some(symbol), to)?;
            }
        }
        Ok(to)
    }

    /// Adds `hir` after `from`, and returns where it ends. It adds no move into `from`.
    fn append(&mut self, hir: &Hir, from: StateId) -> Result<StateId, TooManyStates> {
        self.grow()?;
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => Ok(from),
            HirKind::Literal(literal) => String::from_utf8_lossy(&literal.0)
                .chars()
                .try_fold(from, |at, wanted| self.append_letter(at, |letter| letter == wanted)),
            HirKind::Class(Class::Unicode(class)) => self.append_letter(from, |letter| {
                class.iter().any(|range| (range.start()..=range.end()).contains(&letter))
            }),
            HirKind::Class(Class::Bytes(class)) => self.append_letter(from, |letter| {
                class.iter().any(|range| (char::from(range.start())..=char::from(range.end())).contains(&letter))
            }),
            HirKind::Capture(capture) => self.append(&capture.sub, from),
            HirKind::Concat(parts) => parts.iter().try_fold(from, |at, part| self.append(part, at)),
            HirKind::Alternation(choices) => {
                let to = self.nfa.add_state();
                for choice in choices {
                    let end = self.append(choice, from)?;
                    self.link(end, None, to)?;
                }
                Ok(to)
            }
            HirKind::Repetition(repeat) => self.append_repeat(repeat, from),
        }
    }

    fn append_repeat(&mut self, repeat: &hir::Repetition, from: StateId) -> Result<StateId, TooManyStates> {
        let to = self.nfa.add_state();
        let Some(max) = repeat.max else {
            // The loop is the last required copy, so that nested `+` does not double each time.
            let before = (1..repeat.min).try_fold(from, |at, _| self.append(&repeat.sub, at))?;
            let top = self.nfa.add_state();
            self.link(before, None, top)?;
            let end = self.append(&repeat.sub, top)?;
            self.link(end, None, top)?;
            self.link(if repeat.min == 0 { top } else { end }, None, to)?;
            return Ok(to);
        };
        let mut at = (0..repeat.min).try_fold(from, |at, _| self.append(&repeat.sub, at))?;
        for _ in repeat.min..max {
            self.link(at, None, to)?;
            at = self.append(&repeat.sub, at)?;
        }
        self.link(at, None, to)?;
        Ok(to)
    }
}
