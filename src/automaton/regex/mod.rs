//! Regular expressions, in the `regex` crate's syntax, in which a letter is a symbol.
//! A pattern always matches the whole word.

mod elimination;
mod letters;
mod thompson;

use std::collections::BTreeSet;
use std::ops::Range;

use regex_syntax::ast::{self, AssertionKind, Ast, Flag};
use regex_syntax::hir::{Hir, Look, translate::TranslatorBuilder};

pub(crate) use elimination::pattern_of;
pub(crate) use letters::{Letters, stand_ins};

use super::{Alphabet, Dfa, TooManyStates};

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
    #[error("`^` and `$` stand for the ends of the word, so the flag `m` cannot be used with a line end as a letter")]
    LineAnchor,
    #[error(transparent)]
    TooLarge(#[from] TooManyStates),
}

fn error_at(span: &ast::Span, cause: RegexCause) -> RegexError {
    RegexError { span: span.start.offset..span.end.offset, cause }
}

/// The canonical DFA of `pattern`. `.` and classes range over `alphabet`. A symbol of several letters
/// is one that the pattern cannot name, so only `.` and negated classes match it.
pub fn compile(pattern: &str, alphabet: &Alphabet, limit: usize) -> Result<Dfa, RegexError> {
    let tree = parse(pattern)?;
    let has = |letter: char| alphabet.symbol(letter.encode_utf8(&mut [0; 4])).is_some();
    for Atom { tree, ignores_case } in atoms(&tree)? {
        if let Ast::Literal(literal) = tree
            && !letters::cases(literal.c, ignores_case).any(has)
        {
            let cause = RegexCause::UnknownLetter { letter: literal.c, alphabet: alphabet.clone() };
            return Err(error_at(&literal.span, cause));
        }
    }
    let hir = translate(pattern, &tree, false)?;
    let whole = |cause| RegexError { span: 0..pattern.len(), cause };
    let at_line_end = |look| !matches!(look, Look::Start | Look::End);
    if hir.properties().look_set().iter().any(at_line_end) && (has('\n') || has('\r')) {
        return Err(whole(RegexCause::LineAnchor));
    }
    thompson::nfa(&hir, alphabet, limit).and_then(|nfa| nfa.determinise(limit)).map_err(|error| whole(error.into()))
}

/// The letters that `pattern` names, and those of its small classes: `\d`, `\w` and `\s` bring their ASCII ones.
pub fn letters(pattern: &str) -> Result<BTreeSet<char>, RegexError> {
    Letters::of(pattern).map(|letters| letters.own)
}

fn parse(pattern: &str) -> Result<Ast, RegexError> {
    let parsed = ast::parse::Parser::new().parse(pattern);
    parsed.map_err(|error| error_at(error.span(), RegexCause::Syntax(error.kind().to_string())))
}

fn translate(pattern: &str, tree: &Ast, ignores_case: bool) -> Result<Hir, RegexError> {
    let mut translator = TranslatorBuilder::new().dot_matches_new_line(true).case_insensitive(ignores_case).build();
    let translated = translator.translate(pattern, tree);
    translated.map_err(|error| error_at(error.span(), RegexCause::Syntax(error.kind().to_string())))
}

/// A part of a pattern that matches one letter.
struct Atom<'a> {
    tree: &'a Ast,
    ignores_case: bool,
}

fn atoms(tree: &Ast) -> Result<Vec<Atom<'_>>, RegexError> {
    let mut atoms = Vec::new();
    collect_atoms(tree, &mut false, &mut atoms).map(|()| atoms)
}

/// A flag holds to the end of its group. The parser's nesting limit bounds the recursion.
fn collect_atoms<'a>(tree: &'a Ast, ignores_case: &mut bool, atoms: &mut Vec<Atom<'a>>) -> Result<(), RegexError> {
    use AssertionKind::{EndLine, EndText, StartLine, StartText};
    match tree {
        Ast::Empty(_) => {}
        Ast::Flags(set) => *ignores_case = set.flags.flag_state(Flag::CaseInsensitive).unwrap_or(*ignores_case),
        Ast::Assertion(anchor) if matches!(anchor.kind, StartLine | EndLine | StartText | EndText) => {}
        Ast::Assertion(other) => return Err(error_at(&other.span, RegexCause::Assertion)),
        Ast::Repetition(repeat) => collect_atoms(&repeat.ast, ignores_case, atoms)?,
        Ast::Group(group) => {
            let set = group.flags().and_then(|flags| flags.flag_state(Flag::CaseInsensitive));
            collect_atoms(&group.ast, &mut set.unwrap_or(*ignores_case), atoms)?;
        }
        Ast::Alternation(all) => all.asts.iter().try_for_each(|part| collect_atoms(part, ignores_case, atoms))?,
        Ast::Concat(all) => all.asts.iter().try_for_each(|part| collect_atoms(part, ignores_case, atoms))?,
        Ast::Literal(_) | Ast::Dot(_) | Ast::ClassUnicode(_) | Ast::ClassPerl(_) | Ast::ClassBracketed(_) => {
            atoms.push(Atom { tree, ignores_case: *ignores_case });
        }
    }
    Ok(())
}
