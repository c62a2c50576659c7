//! Reads the Abbadingo form: `COUNT ALPHABET_SIZE`, then `LABEL LENGTH SYMBOL..` a line.

use std::ops::Range;
use std::path::Path;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Sample;
use crate::automaton::{Alphabet, AlphabetError, Symbol};
use crate::files::{InputError, Place, Problem, SizeLimit, Source};

const HEADER_FORM: &str = "a sample starts with its number of rows and its number of symbols, such as `14 2`";
const ROW_FORM: &str = "a row is a label, a length and that many symbols, parted by spaces, such as `1 2 a b`";

impl Sample {
    /// With the limit on symbols, this keeps the memory for reading a file near the file's size.
    pub const MAX_ROWS: usize = 20_000_000;
    pub const MAX_SYMBOLS: usize = 1 << 27;

    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::parse(&Source::read(path, SizeLimit::INPUT)?)
    }

    /// The alphabet is the symbols that occur. Rows that contradict each other are an error.
    pub fn parse(source: &Source) -> Result<Self, InputError> {
        Self::parse_with(source, Contradictions::Refused(None))
    }

    pub fn parse_with(source: &Source, contradictions: Contradictions) -> Result<Self, InputError> {
        Reader::new(&source.text).sample(contradictions).map_err(|problem| source.errors(vec![problem]))
    }

    /// The line and the text of each of these `rows`, which are in order, in the file that they were read from.
    pub fn lines_of<'a>(source: &'a Source, rows: &[usize]) -> Vec<(usize, &'a str)> {
        let lines = (1..).zip(source.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        lines.skip(1).enumerate().filter(|(row, _)| rows.binary_search(row).is_ok()).map(|(_, line)| line).collect()
    }
}

/// What to do about two rows that give one word different labels.
#[derive(Clone, Copy, Debug)]
pub enum Contradictions {
    /// With this help, if any.
    Refused(Option<&'static str>),
    Allowed,
}

/// A number in the header, and where it stands.
struct Claim<'a> {
    number: u64,
    token: &'a str,
    /// FlexFringe declares attributes after a colon, as in `2:d/time`, or counts them, as in `2:1`.
    has_attributes: bool,
}

/// FlexFringe writes `NAME:ATTRIBUTES/DATA`, of which a word has only the name.
fn name_of(token: &str) -> &str {
    token.find([':', '/']).filter(|&end| end > 0).map_or(token, |end| &token[..end])
}

struct Reader<'a> {
    text: &'a str,
    /// In the order of first use, which numbers the symbols until the alphabet is known.
    names: IndexSet<&'a str, FxBuildHasher>,
    /// Spares the usual one-byte symbols a hash.
    by_byte: [Option<Symbol>; 256],
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, names: IndexSet::default(), by_byte: [None; 256] }
    }

    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    /// `part` must be a slice of the text.
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    fn fault(&self, part: &str, message: impl Into<String>) -> Problem {
        Problem::at(self.span(part), message)
    }

    fn sample(mut self, contradictions: Contradictions) -> Result<Sample, Problem> {
        let mut lines = self.lines();
        let header = lines.next().ok_or_else(|| Problem::new("the sample is empty").with_help(HEADER_FORM))?;
        let (rows, symbols) = self.header(header)?;
        let has_attributes = rows.has_attributes || symbols.has_attributes;
        let too_many = |error: AlphabetError| Problem::new(error.to_string());
        let mut sample = Sample::new(Alphabet::of_size(0).map_err(too_many)?);
        // Splitting bytes is faster than splitting letters, and of ASCII's spaces misses only the vertical tab.
        let is_plain = self.text.is_ascii() && !self.text.contains('\x0b');
        for line in lines {
            match is_plain {
                true => self.row(line, line.split_ascii_whitespace(), symbols.number, has_attributes, &mut sample)?,
                false => self.row(line, line.split_whitespace(), symbols.number, has_attributes, &mut sample)?,
            }
        }
        if rows.number != sample.len() as u64 {
            let message = format!("the header says {} rows, but the file has {}", rows.token, sample.len());
            return Err(self.fault(rows.token, message).with_help("if the file is whole, correct the header"));
        }
        sample.alphabet = Alphabet::new(self.names.iter().copied()).map_err(too_many)?;
        let sorted: Vec<Symbol> = self.names.iter().filter_map(|name| sample.alphabet.symbol(name)).collect();
        sample.symbols.iter_mut().for_each(|symbol| *symbol = sorted[symbol.index()]);
        if let Contradictions::Refused(help) = contradictions {
            let of_attributes = "attributes are no part of a word, so they do not tell two rows apart";
            let help = has_attributes.then_some(of_attributes).or(help).map(str::to_owned);
            self.check_labels_agree(&sample).map_err(|problem| Problem { help, ..problem })?;
        }
        Ok(sample)
    }

    fn header(&self, line: &'a str) -> Result<(Claim<'a>, Claim<'a>), Problem> {
        let claim = |token: &'a str| {
            let (token, attributes) = token.split_once(':').unwrap_or((token, ""));
            Some(Claim { number: token.parse().ok()?, token, has_attributes: !["", "0"].contains(&attributes) })
        };
        let mut claims = line.split_whitespace().map(claim);
        match (claims.next(), claims.next(), claims.next()) {
            (Some(Some(rows)), Some(Some(symbols)), None) => Ok((rows, symbols)),
            _ => Err(self.fault(line, "this is not a sample's header").with_help(HEADER_FORM)),
        }
    }

    fn row(
        &mut self,
        line: &'a str,
        mut tokens: impl Iterator<Item = &'a str>,
        most_symbols: u64,
        has_attributes: bool,
        sample: &mut Sample,
    ) -> Result<(), Problem> {
        if sample.len() == Sample::MAX_ROWS {
            return Err(self.fault(line, format!("a sample is limited to {} rows", Sample::MAX_ROWS)));
        }
        let name = |token| if has_attributes { name_of(token) } else { token };
        let label = match name(tokens.next().unwrap_or(line)) {
            "1" => Some(true),
            "0" => Some(false),
            "-1" => None,
            other => {
                let message = "a label is 1 (accepted), 0 (rejected) or -1 (unknown)";
                return Err(self.fault(other, message).with_help(ROW_FORM));
            }
        };
        let stated = tokens.next().ok_or_else(|| self.fault(line, "this row has no length").with_help(ROW_FORM))?;
        let length: usize =
            name(stated).parse().map_err(|_| self.fault(stated, "expected the word's length").with_help(ROW_FORM))?;
        let start = sample.symbols.len();
        if length > Sample::MAX_SYMBOLS - start {
            return Err(self.fault(stated, format!("a sample is limited to {} symbols in all", Sample::MAX_SYMBOLS)));
        }
        let mut first_surplus = None;
        for token in tokens.by_ref().take(length) {
            sample.symbols.push(self.symbol(name(token))?);
            if self.names.len() as u64 > most_symbols {
                first_surplus.get_or_insert(token);
            }
        }
        let found = sample.symbols.len() - start + tokens.count();
        if found != length {
            let message = format!("the length is given as {length}, but the word's length is {found}");
            return Err(self.fault(stated, message).with_help(ROW_FORM));
        }
        if let Some(token) = first_surplus {
            let message = format!("the header says {most_symbols} different symbols, and this is one more");
            if !has_attributes && name_of(token) != token {
                let help = "if this has FlexFringe's attributes or data, say so in the header, as in `14 2:1`";
                return Err(self.fault(token, message).with_help(help));
            }
            let problem = self.fault(token, message).with_help("if the symbol is meant, correct the header");
            return Err(problem.suggesting(token, self.names.iter().take(most_symbols as usize).copied()));
        }
        sample.end_row(label);
        Ok(())
    }

    #[inline]
    fn symbol(&mut self, token: &'a str) -> Result<Symbol, Problem> {
        let byte = if let &[byte] = token.as_bytes() { Some(usize::from(byte)) } else { None };
        byte.and_then(|byte| self.by_byte[byte]).map_or_else(|| self.hashed_symbol(token, byte), Ok)
    }

    /// Kept apart so that the usual case is small enough to be inlined.
    #[inline(never)]
    fn hashed_symbol(&mut self, token: &'a str, byte: Option<usize>) -> Result<Symbol, Problem> {
        let (index, _) = self.names.insert_full(token);
        if index == Alphabet::MAX_SYMBOLS {
            return Err(self.fault(token, AlphabetError::TooManySymbols.to_string()));
        }
        if let Some(byte) = byte {
            self.by_byte[byte] = Some(Symbol::new(index));
        }
        Ok(Symbol::new(index))
    }

    fn check_labels_agree(&self, sample: &Sample) -> Result<(), Problem> {
        let Some((first, second)) = first_contradiction(sample) else { return Ok(()) };
        let [earlier, later] = [first, second].map(|row| self.lines().nth(row + 1).unwrap_or(self.text));
        let [line, later_line] = [earlier, later].map(|line| Place::of(self.text, self.span(line).start).line);
        let [was, is] =
            if sample.labels[first] == Some(true) { ["accepts", "rejects"] } else { ["rejects", "accepts"] };
        Err(self.fault(later, format!("line {later_line} {is} the word that line {line} {was}")))
    }
}

/// The earliest row that contradicts another, after that other.
fn first_contradiction(sample: &Sample) -> Option<(usize, usize)> {
    use std::hash::BuildHasher;
    // Sorting by hash takes far less memory than a map, and compares words only when they are alike.
    let mut keyed: Vec<(u32, u32)> = (0..sample.len())
        .filter(|&index| sample.labels[index].is_some())
        .map(|index| (FxBuildHasher.hash_one(sample.row(index).word) as u32, index as u32))
        .collect();
    let row = |&(_, index): &(u32, u32)| sample.row(index as usize);
    let by_word = |a: &(u32, u32), b: &(u32, u32)| a.0.cmp(&b.0).then_with(|| row(a).word.cmp(row(b).word));
    keyed.sort_unstable_by_key(|&(hash, index)| u64::from(hash) << 32 | u64::from(index));
    keyed.chunk_by_mut(|a, b| a.0 == b.0).for_each(|alike| alike.sort_by(by_word));
    keyed
        .chunk_by(|a, b| by_word(a, b).is_eq())
        .filter_map(|same| {
            let other = same.iter().find(|other| row(other).label != row(&same[0]).label)?;
            Some((same[0].1 as usize, other.1 as usize))
        })
        .min_by_key(|&(_, second)| second)
}
