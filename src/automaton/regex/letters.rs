//! Which letters a pattern is about.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use regex_syntax::ast::{Ast, ClassSet, ClassSetItem};
use regex_syntax::hir::{self, ClassUnicode, ClassUnicodeRange, HirKind};
use rustc_hash::FxHashSet;

use super::{Atom, RegexError, atoms, parse, translate};
use crate::automaton::Alphabet;

/// What a symbol of several letters is to a pattern: a code that is no character, and so has no property.
const UNNAMED: char = char::MAX;

/// A Unicode class such as `\p{Ogham}` brings its letters if it has no more than this.
const MOST_BROUGHT: usize = 256;

pub(super) fn as_letter(symbol: &str) -> char {
    symbol.parse().unwrap_or(UNNAMED)
}

pub(super) fn contains(class: &ClassUnicode, letter: char) -> bool {
    let next = class.ranges().partition_point(|range| range.end() < letter);
    class.ranges().get(next).is_some_and(|range| range.start() <= letter)
}

/// `letter`, and its other case if case is ignored. Unicode also folds the Kelvin sign to `k`, which nobody means.
pub(super) fn cases(letter: char, ignores_case: bool) -> impl Iterator<Item = char> {
    fn single(mut letters: impl ExactSizeIterator<Item = char>) -> Option<char> {
        if letters.len() == 1 { letters.next() } else { None }
    }
    let others = ignores_case.then(|| [single(letter.to_lowercase()), single(letter.to_uppercase())]);
    others.into_iter().flatten().flatten().chain([letter])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    /// Its letters are among the pattern's own.
    Known,
    /// `.` or `[^ab]`: whatever letters there are, but for those that it names.
    Rest,
    /// `\S` or `\pL`: it means letters of some kind, and they are too many to list.
    Vast,
}

struct Class {
    span: Range<usize>,
    set: ClassUnicode,
    extent: Extent,
    /// It names a Unicode property or a huge range, so its author has more than ASCII in mind.
    is_unicode: bool,
}

pub(crate) struct Letters {
    /// Those that it names, and those of its small classes.
    pub own: BTreeSet<char>,
    /// Each one once, however often it is written.
    classes: Vec<Class>,
}

impl Letters {
    pub fn of(pattern: &str) -> Result<Self, RegexError> {
        let tree = parse(pattern)?;
        let mut letters = Self { own: BTreeSet::new(), classes: Vec::new() };
        let mut seen = FxHashSet::default();
        for atom in atoms(&tree)? {
            let span = atom.tree.span().start.offset..atom.tree.span().end.offset;
            if let Ast::Literal(literal) = atom.tree {
                letters.own.extend(cases(literal.c, atom.ignores_case));
            } else if seen.insert((&pattern[span.clone()], atom.ignores_case)) {
                letters.add_class(set_of(pattern, &atom)?, span, &atom);
            }
        }
        Ok(letters)
    }

    fn add_class(&mut self, set: ClassUnicode, span: Range<usize>, atom: &Atom<'_>) {
        let mut parts = Parts::default();
        match atom.tree {
            Ast::ClassBracketed(class) => parts.add_set(&class.kind),
            Ast::ClassUnicode(_) => parts.is_unicode = true,
            Ast::ClassPerl(_) => parts.has_shorthand = true,
            _ => {}
        }
        self.own.extend(parts.named.into_iter().flatten().flat_map(|letter| cases(letter, atom.ignores_case)));
        let members = set.iter().flat_map(|range| range.start()..=range.end());
        let extent = if contains(&set, UNNAMED) {
            if parts.is_unicode || parts.has_shorthand { Extent::Vast } else { Extent::Rest }
        } else if !parts.is_unicode {
            self.own.extend(members.take_while(char::is_ascii));
            Extent::Known
        } else if set.iter().map(ClassUnicodeRange::len).sum::<usize>() <= MOST_BROUGHT {
            self.own.extend(members);
            Extent::Known
        } else {
            Extent::Vast
        };
        self.classes.push(Class { span, set, extent, is_unicode: parts.is_unicode });
    }

    /// Whether one of its classes matches `symbol`.
    pub fn admits(&self, symbol: &str) -> bool {
        self.classes.iter().any(|class| contains(&class.set, as_letter(symbol)))
    }

    /// The first `.` or negated class, whose letters depend on the alphabet.
    pub fn open_class(&self) -> Option<Range<usize>> {
        self.find(|class| class.extent == Extent::Rest)
    }

    /// The first class of which the pattern's own letters give no fair picture: a vast one, a negated
    /// one that they leave empty, or a `.` that they leave no choice.
    pub fn unknown_class(&self) -> Option<Range<usize>> {
        self.find(|class| match class.extent {
            Extent::Known => false,
            Extent::Rest => self.own.len() < 2 || !self.own.iter().any(|&letter| contains(&class.set, letter)),
            Extent::Vast => true,
        })
    }

    /// The first class such as `\p{Greek}` that has no letter in `alphabet`.
    pub fn absent_class(&self, alphabet: &Alphabet) -> Option<Range<usize>> {
        let is_absent = |set| !contains(set, UNNAMED) && !alphabet.names().any(|name| contains(set, as_letter(name)));
        self.classes.iter().find(|class| class.extent == Extent::Vast && is_absent(&class.set)).map(Class::span)
    }

    fn find(&self, is_wanted: impl FnMut(&&Class) -> bool) -> Option<Range<usize>> {
        self.classes.iter().find(is_wanted).map(Class::span)
    }
}

impl Class {
    fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// Of the letters that neither pattern has, one for each kind that their classes tell apart, and the
/// easiest to read. `\d`, `\w` and `\s` are tried on ASCII alone, so that `\d` equals `[0-9]`.
pub(crate) fn stand_ins(patterns: [&Letters; 2]) -> Vec<char> {
    let classes = || patterns.iter().flat_map(|pattern| &pattern.classes);
    let is_free = |letter: &char| patterns.iter().all(|pattern| !pattern.own.contains(letter));
    let ascii = ['a'..='z', '0'..='9', 'A'..='Z', '!'..='~', ' '..=' ', '\0'..='\x7f'].into_iter().flatten();
    let beyond_ascii = ('←'..='⇿').chain('\u{f0000}'..).find(is_free);
    // Between two neighbouring bounds, no Unicode class changes its verdict.
    let ranges = classes().filter(|class| class.is_unicode).flat_map(|class| class.set.iter());
    let bounds: BTreeSet<char> =
        ranges.flat_map(|range| [Some(range.start()), (range.end()..=char::MAX).nth(1)]).flatten().collect();
    let after_bounds = bounds.into_iter().filter_map(|bound| (bound..=char::MAX).find(is_free));
    let mut kinds = FxHashSet::default();
    let is_new = |&letter: &char| kinds.insert(classes().map(|class| contains(&class.set, letter)).collect::<Vec<_>>());
    ascii.filter(is_free).chain(beyond_ascii).chain(after_bounds).filter(is_new).collect()
}

fn set_of(pattern: &str, atom: &Atom<'_>) -> Result<ClassUnicode, RegexError> {
    Ok(match translate(pattern, atom.tree, atom.ignores_case)?.into_kind() {
        HirKind::Class(hir::Class::Unicode(set)) => set,
        HirKind::Literal(only) => {
            ClassUnicode::new(String::from_utf8_lossy(&only.0).chars().map(|at| ClassUnicodeRange::new(at, at)))
        }
        _ => ClassUnicode::empty(),
    })
}

/// What a class is written with.
#[derive(Default)]
struct Parts {
    named: Vec<RangeInclusive<char>>,
    /// `\d` or `[:alpha:]`.
    has_shorthand: bool,
    is_unicode: bool,
}

impl Parts {
    fn add_set(&mut self, set: &ClassSet) {
        match set {
            ClassSet::Item(item) => self.add_item(item),
            ClassSet::BinaryOp(both) => [&both.lhs, &both.rhs].into_iter().for_each(|side| self.add_set(side)),
        }
    }

    fn add_item(&mut self, item: &ClassSetItem) {
        match item {
            ClassSetItem::Empty(_) => {}
            ClassSetItem::Literal(literal) => self.named.push(literal.c..=literal.c),
            ClassSetItem::Range(range) if (range.start.c..=range.end.c).nth(Alphabet::MAX_SYMBOLS / 2).is_none() => {
                self.named.push(range.start.c..=range.end.c);
            }
            ClassSetItem::Range(_) | ClassSetItem::Unicode(_) => self.is_unicode = true,
            ClassSetItem::Ascii(_) | ClassSetItem::Perl(_) => self.has_shorthand = true,
            ClassSetItem::Bracketed(inner) => self.add_set(&inner.kind),
            ClassSetItem::Union(union) => union.items.iter().for_each(|item| self.add_item(item)),
        }
    }
}
