//! Edge labels as symbols, and symbols as labels.

/// A character, and whether an escape or an entity gave it. Such a one neither parts a list nor pads.
type Letter = (char, bool);

const ENTITIES: [(&str, char); 7] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("epsilon", 'ε'), ("lambda", 'λ')];

/// Several symbols when commas part single characters, none for an empty label, and otherwise one.
pub(super) fn symbols(label: &str, html: bool) -> Vec<String> {
    let letters = decode(label, html);
    let items: Vec<&[Letter]> = letters.split(|&letter| letter == (',', false)).map(unpadded).collect();
    let items = match unpadded(&letters) {
        _ if letters.is_empty() => Vec::new(),
        _ if items.iter().all(|item| item.len() == 1) => items,
        [] => vec![letters.as_slice()],
        whole => vec![whole],
    };
    items.iter().map(|item| item.iter().map(|&(letter, _)| letter).collect()).collect()
}

/// What to put between quotes, so that Graphviz draws `symbol` and [`symbols`] gives it back.
/// It escapes no more than it must, because AALpy takes a label as it stands.
pub(super) fn escape(symbol: &str) -> String {
    let is_blank = symbol.chars().all(|letter| letter.is_whitespace() && !letter.is_control());
    let mut label = String::new();
    for (at, letter) in symbol.char_indices() {
        let after = &symbol[at + letter.len_utf8()..];
        let would_pad = letter.is_whitespace() && !is_blank && (at == 0 || after.is_empty());
        match letter {
            '"' | '\\' => label.extend(['\\', letter]),
            '\n' => label.push_str("\\n"),
            '&' if entity_name(after).is_some() => label.push_str("&amp;"),
            _ if letter.is_control() || would_pad => label.push_str(&format!("&#{};", u32::from(letter))),
            _ => label.push(letter),
        }
    }
    if symbols(&label, false).len() > 1 { label.replace(',', "\\,") } else { label }
}

fn unpadded(mut letters: &[Letter]) -> &[Letter] {
    let pads = |letter: &&Letter| letter.0.is_whitespace() && !letter.1;
    letters = &letters[letters.iter().take_while(pads).count()..];
    &letters[..letters.len() - letters.iter().rev().take_while(pads).count()]
}

fn decode(label: &str, html: bool) -> Vec<Letter> {
    let mut letters = Vec::new();
    let mut rest = label.chars();
    while let Some(letter) = rest.next() {
        let after = rest.as_str();
        match letter {
            '<' if html => drop(rest.find(|&letter| letter == '>')),
            '\\' if !html => match rest.next() {
                // A line that ends in a backslash goes on in the next.
                Some('\r') => rest = rest.as_str().strip_prefix('\n').unwrap_or(rest.as_str()).chars(),
                Some('\n') | None => {}
                Some('n' | 'l' | 'r') => letters.push(('\n', true)),
                Some(escaped) => letters.push((escaped, true)),
            },
            '\r' if after.starts_with('\n') => {}
            '&' => match entity_name(after).and_then(|name| Some((entity(name)?, name.len()))) {
                Some((named, length)) => {
                    letters.push((named, true));
                    rest = after[length + 1..].chars();
                }
                None => letters.push((letter, false)),
            },
            _ => letters.push((letter, false)),
        }
    }
    letters
}

/// The `name` of a `name;` at the start of `text`.
fn entity_name(text: &str) -> Option<&str> {
    let length = text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '#')?;
    (length > 0 && text[length..].starts_with(';')).then(|| &text[..length])
}

fn entity(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        return ENTITIES.iter().find(|&&(known, _)| known == name).map(|&(_, letter)| letter);
    };
    let code = number.strip_prefix(['x', 'X']).map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16));
    char::from_u32(code.ok()?)
}
