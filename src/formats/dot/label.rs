//! A label as Graphviz draws it, and a symbol as a label.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Written {
    Plainly,
    AsEntity,
    AfterBackslash,
}

/// One that is not written plainly neither parts a list nor pads.
type Letter = (char, Written);

const COMMA: Letter = (',', Written::Plainly);

/// The letters of a label, with escapes, entities and markup undone.
#[derive(Clone)]
pub(super) struct Text(Vec<Letter>);

impl Text {
    pub fn decode(label: &str, html: bool) -> Self {
        let mut letters = Vec::new();
        let mut rest = label.chars();
        while let Some(letter) = rest.next() {
            let after = rest.as_str();
            match letter {
                '<' if html => {
                    let tag: String = rest.by_ref().take_while(|&letter| letter != '>').collect();
                    let name = tag.split([' ', '\t', '\n']).next().unwrap_or_default().trim_end_matches('/');
                    if ["br", "/td"].iter().any(|ends_line| name.eq_ignore_ascii_case(ends_line)) {
                        letters.push(('\n', Written::Plainly));
                    }
                }
                '\\' if !html => letters.extend(rest.next().map(|escaped| match escaped {
                    'n' | 'l' | 'r' => ('\n', Written::AfterBackslash),
                    _ => (escaped, Written::AfterBackslash),
                })),
                '\r' if after.starts_with('\n') => {}
                '&' => match entity_name(after).and_then(|name| Some((entity(name)?, name.len()))) {
                    Some((named, length)) => {
                        letters.push(named);
                        rest = after[length + 1..].chars();
                    }
                    None => letters.push((letter, Written::Plainly)),
                },
                _ => letters.push((letter, Written::Plainly)),
            }
        }
        Self(letters)
    }

    /// Every letter, padding included.
    pub fn whole(&self) -> String {
        spell(&self.0)
    }

    /// The text in which to look for operators. A backslash keeps a letter from being one.
    pub fn masked(&self) -> String {
        let mask = |&(letter, written): &Letter| match written {
            Written::AfterBackslash if letter != '\n' => '_',
            _ => letter,
        };
        trimmed(&self.0).iter().map(mask).collect()
    }

    /// Several symbols when commas part single characters, none for an empty label, and otherwise one.
    pub fn as_written(&self) -> Vec<String> {
        let items: Vec<&[Letter]> = self.0.split(|&letter| letter == COMMA).map(unpadded).collect();
        match unpadded(&self.0) {
            _ if self.0.is_empty() => Vec::new(),
            _ if items.iter().all(|item| item.len() == 1) => items.into_iter().map(spell).collect(),
            [] => vec![self.whole()],
            whole => vec![spell(whole)],
        }
    }

    /// The label less its padding and blank lines, unless that is all of it.
    pub fn as_one_symbol(&self) -> String {
        spell(Some(trimmed(&self.0)).filter(|rest| !rest.is_empty()).unwrap_or(&self.0))
    }

    /// What was joined with commas and no padding. A comma can be one of the items.
    pub fn joined_items(&self) -> Vec<String> {
        let mut items = Vec::new();
        let mut parts = split_outside_brackets(&self.0, &[',']).into_iter();
        while let Some(part) = parts.next() {
            items.push(if part.is_empty() && parts.next().is_some() { ",".to_owned() } else { spell(part) });
        }
        items.retain(|item| !item.is_empty());
        items
    }

    /// What `separators` part outside brackets, less padding and blank items.
    pub fn items(&self, separators: &[char]) -> Vec<String> {
        self.parts(separators).iter().map(Self::whole).collect()
    }

    pub fn parts(&self, separators: &[char]) -> Vec<Self> {
        let parts = split_outside_brackets(&self.0, separators).into_iter().map(trimmed);
        parts.filter(|part| !part.is_empty()).map(|part| Self(part.to_vec())).collect()
    }

    /// What stands before and after the first `mark`, less padding.
    pub fn split_once(&self, mark: &str) -> Option<(Self, Self)> {
        // HTML can write an arrow only with an entity.
        let is_mark = |(&(letter, written), wanted): (&Letter, char)| {
            letter == wanted && (written == Written::Plainly || written == Written::AsEntity && ">→".contains(letter))
        };
        let length = mark.chars().count();
        let at = self.0.windows(length).position(|letters| letters.iter().zip(mark.chars()).all(is_mark))?;
        let side =
            |letters| Self(trim(letters, |&(letter, how)| letter.is_whitespace() && how != Written::AsEntity).to_vec());
        Some((side(&self.0[..at]), side(&self.0[at + length..])))
    }

    /// A record's label, less the braces that stack its fields.
    pub fn unbraced(self) -> Self {
        match trimmed(&self.0) {
            [('{', Written::Plainly), fields @ .., ('}', Written::Plainly)] => Self(fields.to_vec()),
            _ => self,
        }
    }
}

fn spell(letters: &[Letter]) -> String {
    letters.iter().map(|&(letter, _)| letter).collect()
}

fn split_outside_brackets<'t>(letters: &'t [Letter], separators: &[char]) -> Vec<&'t [Letter]> {
    let parts_at =
        |&(letter, written): &Letter| separators.contains(&letter) && (written == Written::Plainly || letter == '\n');
    let (mut parts, mut start, mut end, mut depth) = (Vec::new(), 0, 0, 0usize);
    for piece in letters.split(parts_at) {
        end += piece.len();
        // A bracket that stands alone is a symbol.
        if depth > 0 || trimmed(piece).len() > 1 {
            depth = piece.iter().fold(depth, |depth, (letter, _)| match letter {
                '(' | '[' | '{' | '⟨' => depth + 1,
                ')' | ']' | '}' | '⟩' => depth.saturating_sub(1),
                _ => depth,
            });
        }
        if depth == 0 || end == letters.len() {
            parts.push(&letters[start..end]);
            start = end + 1;
        }
        end += 1;
    }
    parts
}

fn pads(&(letter, written): &Letter) -> bool {
    letter.is_whitespace() && written == Written::Plainly
}

fn unpadded(letters: &[Letter]) -> &[Letter] {
    trim(letters, pads)
}

fn trimmed(letters: &[Letter]) -> &[Letter] {
    trim(letters, |letter| pads(letter) || letter.0 == '\n')
}

fn trim(mut letters: &[Letter], is_spare: fn(&Letter) -> bool) -> &[Letter] {
    letters = &letters[letters.iter().take_while(|letter| is_spare(letter)).count()..];
    &letters[..letters.len() - letters.iter().rev().take_while(|letter| is_spare(letter)).count()]
}

/// What to put between quotes, so that Graphviz draws `symbol` and [`Text::as_written`] gives it back.
/// It escapes no more than it must, because AALpy takes a label as it stands.
pub(super) fn escape(symbol: &str) -> String {
    let is_blank = symbol.chars().all(|letter| letter.is_whitespace() && !letter.is_control());
    as_one_item(if is_blank { symbol.to_owned() } else { escape_letters(symbol, "\\\"", "\\n") })
}

/// The same for an input or an output, which [`Text::split_once`] gives back. AALpy ends a label at any quote.
pub(crate) fn escape_part(name: &str) -> String {
    escape_letters(name, "&quot;", "&#10;")
}

/// Keeps an escaped label from being read as a list.
pub(super) fn as_one_item(label: String) -> String {
    if Text::decode(&label, false).as_written().len() > 1 { label.replace(',', "\\,") } else { label }
}

fn escape_letters(symbol: &str, quote: &str, line_end: &str) -> String {
    let mut label = String::new();
    for (at, letter) in symbol.char_indices() {
        let after = &symbol[at + letter.len_utf8()..];
        let would_pad = letter.is_whitespace() && (at == 0 || after.is_empty());
        match letter {
            '"' => label.push_str(quote),
            '\\' => label.push_str("\\\\"),
            '\n' => label.push_str(line_end),
            '&' if entity_name(after).is_some() => label.push_str("&amp;"),
            _ if letter.is_control() || would_pad => label.push_str(&format!("&#{};", u32::from(letter))),
            _ => label.push(letter),
        }
    }
    label
}

/// The `name` of a `name;` at the start of `text`.
fn entity_name(text: &str) -> Option<&str> {
    let length = text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '#')?;
    (length > 0 && text[length..].starts_with(';')).then(|| &text[..length])
}

fn entity(name: &str) -> Option<Letter> {
    static NAMED: LazyLock<FxHashMap<&str, char>> = LazyLock::new(|| {
        let letter = |known: &entities::Entity| {
            Some((known.entity.strip_prefix('&')?.strip_suffix(';')?, known.characters.parse().ok()?))
        };
        entities::ENTITIES.iter().filter_map(letter).collect()
    });
    let Some(number) = name.strip_prefix('#') else {
        // `&nbsp;` is how people pad a label.
        let written = |letter: char| if letter.is_whitespace() { Written::Plainly } else { Written::AsEntity };
        return NAMED.get(name).map(|&letter| (letter, written(letter)));
    };
    let code = number.strip_prefix(['x', 'X']).map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
    Some((char::from_u32(code.ok()?)?, Written::AsEntity))
}
