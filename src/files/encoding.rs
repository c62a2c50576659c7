//! UTF-8 and UTF-16, told apart by the byte-order mark. A library for this would bring the tables of every other
//! encoding into the browser's download.

/// The encoding that a file's byte-order mark names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marked {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Marked {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        [Self::Utf8, Self::Utf16Le, Self::Utf16Be].into_iter().find(|marked| bytes.starts_with(&marked.encode("")))
    }

    /// The mark, and then the text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = format!("\u{feff}{text}");
        match self {
            Self::Utf8 => text.into_bytes(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text without its mark, and where it is first malformed.
pub fn decode(mut bytes: Vec<u8>) -> (String, Option<usize>) {
    let marked = Marked::of(&bytes);
    bytes.drain(..marked.map_or(0, |marked| marked.encode("").len()));
    match marked {
        None | Some(Marked::Utf8) => decode_utf8(bytes),
        Some(Marked::Utf16Le) => decode_utf16(&bytes, u16::from_le_bytes),
        Some(Marked::Utf16Be) => decode_utf16(&bytes, u16::from_be_bytes),
    }
}

/// It makes no copy, since a file may take half of the memory.
fn decode_utf8(bytes: Vec<u8>) -> (String, Option<usize>) {
    /// Enough to quote the rest of the line.
    const AFTER_FAULT: usize = 200;
    let (valid, mut bytes) = match String::from_utf8(bytes) {
        Ok(text) => return (text, None),
        Err(error) => (error.utf8_error().valid_up_to(), error.into_bytes()),
    };
    bytes.truncate(valid + AFTER_FAULT);
    let rest = bytes.split_off(valid);
    (String::from_utf8(bytes).unwrap_or_default() + &String::from_utf8_lossy(&rest), Some(valid))
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<usize>) {
    let (pairs, odd) = bytes.as_chunks();
    let (mut text, mut fault) = (String::new(), None);
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).chain(odd.iter().map(|_| None)) {
        fault = fault.or(letter.is_none().then_some(text.len()));
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    (text, fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_text_comes_back_and_a_cut_is_found() {
        for marked in [Marked::Utf8, Marked::Utf16Le, Marked::Utf16Be] {
            let bytes = marked.encode("é\u{fffd}🗝");
            assert_eq!((Marked::of(&bytes), decode(bytes.clone())), (Some(marked), ("é\u{fffd}🗝".to_owned(), None)));
            for cut in 1..4 {
                assert_eq!(decode(bytes[..bytes.len() - cut].to_vec()).1, Some(5), "{marked:?} less {cut}");
            }
        }
    }
}
