//! DOT's tokens.

use std::borrow::Cow;
use std::ops::Range;

use crate::files::{CURLY_QUOTES, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a number or a keyword.
    Bare,
    Quoted,
    Html,
    Arrow,
    /// One of `{}[]=;,:`.
    Mark(u8),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// Without its quotes or outer angle brackets, and with its escapes still in it, but for those that wrap a line.
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn is_keyword(&self, keyword: &str) -> bool {
        self.kind == Kind::Bare && self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn is_id(&self) -> bool {
        matches!(self.kind, Kind::Bare | Kind::Quoted | Kind::Html)
    }
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn next_token(&mut self) -> Result<Token<'a>, Problem> {
        let last_end = self.at;
        self.skip_space()?;
        let start = self.at;
        let (kind, text) = match &self.text.as_bytes()[start..] {
            [] => return Ok(Token { kind: Kind::End, text: Cow::Borrowed(""), span: last_end..last_end }),
            [mark @ (b'{' | b'}' | b'[' | b']' | b'=' | b';' | b',' | b':'), ..] => {
                (Kind::Mark(*mark), self.take(1).into())
            }
            [b'-', b'>', ..] => (Kind::Arrow, self.take(2).into()),
            [b'-', b'-', ..] => return Err(Problem::at(start..start + 2, "`--` has no direction: write `->`")),
            [b'"', ..] => (Kind::Quoted, self.joined_strings()?),
            [b'<', ..] => (Kind::Html, self.html()?.into()),
            _ => (Kind::Bare, self.bare()?.into()),
        };
        Ok(Token { kind, text, span: start..self.at })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    fn unclosed(&self, what: &str) -> Problem {
        Problem::at(self.at..self.at + 1, format!("this {what} is never closed"))
    }

    fn skip_space(&mut self) -> Result<(), Problem> {
        loop {
            self.at += match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\t'..=b'\r', ..] => 1,
                [b'#', ..] | [b'/', b'/', ..] => self.rest().find(['\n', '\r']).unwrap_or(self.rest().len()),
                [b'/', b'*', ..] => self.rest()[2..].find("*/").ok_or_else(|| self.unclosed("comment"))? + 4,
                [0x80..=0xff, ..] => match self.rest().chars().next().filter(|&letter| is_space(letter)) {
                    Some(space) => space.len_utf8(),
                    None => return Ok(()),
                },
                _ => return Ok(()),
            };
        }
    }

    /// `"a" + "b"` is one string.
    fn joined_strings(&mut self) -> Result<Cow<'a, str>, Problem> {
        let mut text = unwrapped(self.string()?);
        loop {
            let end = self.at;
            self.skip_space()?;
            if !self.rest().starts_with('+') {
                self.at = end;
                return Ok(text);
            }
            self.at += 1;
            self.skip_space()?;
            if !self.rest().starts_with('"') {
                return Err(Problem::at(self.at..self.at, "expected a quoted string after `+`"));
            }
            text.to_mut().push_str(&unwrapped(self.string()?));
        }
    }

    fn string(&mut self) -> Result<&'a str, Problem> {
        let bytes = self.rest().as_bytes();
        let mut end = 1;
        loop {
            match bytes.get(end) {
                None => return Err(self.unclosed("quote")),
                Some(b'"') => return Ok(&self.take(end + 1)[1..end]),
                Some(b'\\') => end += 2,
                Some(_) => end += 1,
            }
        }
    }

    fn html(&mut self) -> Result<&'a str, Problem> {
        let mut depth = 0usize;
        let closes = |byte| {
            depth = depth + usize::from(byte == b'<') - usize::from(byte == b'>');
            depth == 0
        };
        let end = self.rest().bytes().position(closes).ok_or_else(|| self.unclosed("`<`"))?;
        Ok(&self.take(end + 1)[1..end])
    }

    fn bare(&mut self) -> Result<&'a str, Problem> {
        let rest = self.rest();
        let unsigned = rest.strip_prefix('-').unwrap_or(rest);
        let is_number = unsigned.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.');
        let ends = |letter: char| match letter {
            '0'..='9' | 'a'..='z' | 'A'..='Z' | '_' => false,
            '.' => !is_number,
            _ => letter.is_ascii() || is_space(letter) || CURLY_QUOTES.contains(&letter),
        };
        let body = if is_number { unsigned } else { rest };
        let length = rest.len() - body.len() + body.find(ends).unwrap_or(body.len());
        if length > 0 {
            return Ok(self.take(length));
        }
        let letter = rest.chars().next().unwrap_or_default();
        let span = self.at..self.at + letter.len_utf8();
        Err(if letter == '\'' || CURLY_QUOTES.contains(&letter) {
            Problem::at(span, format!("`{letter}` is not a quote in DOT: write a straight `\"`"))
        } else {
            Problem::at(span, format!("unexpected `{}`", letter.escape_debug()))
                .with_help("put a name or label that has such a character in double quotes")
        })
    }
}

/// A line that ends in a backslash goes on in the next. Graphviz wraps long names that way.
fn unwrapped(string: &str) -> Cow<'_, str> {
    if !string.bytes().any(|byte| byte == b'\n') {
        return Cow::Borrowed(string);
    }
    let pieces: Vec<String> =
        string.split("\\\\").map(|piece| piece.replace("\\\r\n", "").replace("\\\n", "")).collect();
    Cow::Owned(pieces.join("\\\\"))
}

/// Text pasted from a page brings no-break and zero-width spaces with it.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}
