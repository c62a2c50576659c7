//! Reads a `.jff` file in one pass, without building its tree.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::label::{self, Departure, Meaning};
use crate::automaton::{Dfa, StateId};
use crate::files::{InputError, Problem, Source};
use crate::formats::draft::Draft;
use crate::formats::{Reading, empty_move};

/// The canonical DFA of the finite automaton in `source`, if it takes no more than `limit` states.
pub fn read(source: &Source, limit: usize) -> Result<Dfa, InputError> {
    reading(source, limit).map(|reading| reading.automaton)
}

/// Warns once of each way in which JFLAP would read the file otherwise.
pub(crate) fn reading(source: &Source, limit: usize) -> Result<Reading, InputError> {
    let mut reader = Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    let mut file = File {
        xml: Xml { reader },
        draft: Draft::new(source),
        has_type: false,
        states: FxHashMap::default(),
        early: Vec::new(),
        departures: BTreeMap::new(),
    };
    let refuse = |problem| source.errors(vec![problem]);
    file.structure().map_err(refuse)?;
    // A complete DFA has no use for an empty move, and it is what we write.
    let has_empty_moves = file.departures.contains_key(&Departure::EmptyMove) && !file.draft.is_complete_dfa();
    file.departures.retain(|&departure, _| departure != Departure::EmptyMove || has_empty_moves);
    let doubts: Vec<_> = file.departures.into_iter().map(|(departure, span)| departure.at(span)).collect();
    let dfa = file.draft.finish(|name| has_empty_moves && empty_move::is_spelling(name), limit).map_err(refuse)?;
    Ok(Reading::new(dfa, &doubts, source))
}

struct Element<'a> {
    tag: BytesStart<'a>,
    span: Range<usize>,
}

impl Element<'_> {
    fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::at(self.span.clone(), message)
    }
}

struct Xml<'a> {
    reader: Reader<&'a [u8]>,
}

impl<'a> Xml<'a> {
    fn event(&mut self) -> Result<(Event<'a>, Range<usize>), Problem> {
        let start = self.reader.buffer_position() as usize;
        let event = self.reader.read_event().map_err(|error| self.malformed(&error))?;
        Ok((event, start..self.reader.buffer_position() as usize))
    }

    fn malformed(&self, error: &quick_xml::Error) -> Problem {
        let at = self.reader.error_position() as usize;
        Problem::at(at..at + 1, format!("this is not well-formed XML: {error}"))
    }

    /// The next element inside `parent`, or in the document itself.
    fn child(&mut self, parent: Option<&Element<'_>>) -> Result<Option<Element<'a>>, Problem> {
        loop {
            match (self.event()?, parent) {
                ((Event::Start(tag), span), _) => return Ok(Some(Element { tag, span })),
                ((Event::Eof, _), Some(parent)) => return Err(unclosed(parent)),
                ((Event::Eof | Event::End(_), _), _) => return Ok(None),
                _ => {}
            }
        }
    }

    fn skip(&mut self, element: &Element<'_>) -> Result<(), Problem> {
        const MAX_DEPTH: usize = 64;
        let mut depth = 1;
        while depth > 0 {
            match self.child(Some(element))? {
                Some(inner) if depth == MAX_DEPTH => {
                    return Err(inner.problem(format!("elements are nested past the limit of {MAX_DEPTH} deep")));
                }
                Some(_) => depth += 1,
                None => depth -= 1,
            }
        }
        Ok(())
    }

    fn text(&mut self, element: &Element<'_>) -> Result<Cow<'a, str>, Problem> {
        let mut text = Cow::Borrowed("");
        loop {
            text += match self.event()? {
                (Event::Text(piece), _) => piece.xml10_content(),
                (Event::CData(piece), _) => piece.xml10_content(),
                (Event::GeneralRef(name), span) => quick_xml::escape::unescape(&format!("&{};", &*name))
                    .map(|letter| Cow::Owned(letter.into_owned()))
                    .map_err(|_| Problem::at(span, "XML has no such entity"))?,
                (Event::Start(_), span) => {
                    return Err(Problem::at(span, format!("`<{}>` can hold only text", element.name())));
                }
                (Event::End(_), _) => return Ok(text),
                (Event::Eof, _) => return Err(unclosed(element)),
                _ => continue,
            };
        }
    }
}

fn unclosed(element: &Element<'_>) -> Problem {
    element.problem(format!("the file ends before this `<{:.40}>` is closed", element.name()))
}

struct Transition<'a> {
    /// The ids of its source and target, and where each stands.
    ends: [(Cow<'a, str>, Range<usize>); 2],
    read: (Cow<'a, str>, Range<usize>),
}

struct File<'a> {
    xml: Xml<'a>,
    draft: Draft,
    has_type: bool,
    states: FxHashMap<String, StateId>,
    /// Transitions that came before one of their states.
    early: Vec<Transition<'a>>,
    /// Where each is first met.
    departures: BTreeMap<Departure, Range<usize>>,
}

impl<'a> File<'a> {
    fn structure(&mut self) -> Result<(), Problem> {
        let root = self.xml.child(None)?.filter(|root| root.name() == "structure");
        let root = root.ok_or_else(|| Problem::new("this is not a JFLAP file: it has no `<structure>`"))?;
        if root.tag.try_get_attribute("type").is_ok_and(|kind| kind.is_some()) {
            let problem =
                root.problem("this is a JFLAP 8 file, and only the `.jff` files of JFLAP 7 and before can be read");
            return Err(problem.with_help("draw the automaton in JFLAP 7, or write it in DOT"));
        }
        self.parts(&root)?;
        if let Some(extra) = self.xml.child(None)? {
            return Err(extra.problem("expected the file to end after its one `<structure>`"));
        }
        if !self.has_type {
            return Err(root.problem("this has no `<type>`").with_help("save it as a finite automaton in JFLAP 7"));
        }
        for transition in std::mem::take(&mut self.early) {
            self.connect(&transition)?;
        }
        if !self.draft.has_start() {
            return Err(Problem::new("the automaton marks no start state").with_help("make one state initial"));
        }
        Ok(())
    }

    /// Older versions of JFLAP put the states straight into `<structure>`.
    fn parts(&mut self, parent: &Element<'_>) -> Result<(), Problem> {
        while let Some(part) = self.xml.child(Some(parent))? {
            match part.name() {
                "type" => self.kind(&part)?,
                "automaton" if parent.name() == "structure" => self.parts(&part)?,
                "state" => self.state(&part)?,
                "transition" => self.transition(&part)?,
                _ => self.pass_over(&part, &["type", "automaton", "state", "transition"])?,
            }
        }
        Ok(())
    }

    /// Skips a note, a position and the like, but not what is one of `known` in another letter case.
    fn pass_over(&mut self, element: &Element<'_>, known: &[&str]) -> Result<(), Problem> {
        if known.iter().any(|name| name.eq_ignore_ascii_case(element.name())) {
            let problem = element.problem(format!("unexpected `<{}>`", element.name()));
            return Err(
                problem.suggesting(element.name(), known.iter().copied().filter(|&name| name != element.name()))
            );
        }
        self.xml.skip(element)
    }

    fn kind(&mut self, element: &Element<'_>) -> Result<(), Problem> {
        let kind = match self.xml.text(element)?.trim().to_lowercase().as_str() {
            "fa" => {
                self.has_type = true;
                return Ok(());
            }
            "pda" => "a pushdown automaton".to_owned(),
            "turing" | "turingbb" => "a Turing machine".to_owned(),
            "mealy" => "a Mealy machine".to_owned(),
            "moore" => "a Moore machine".to_owned(),
            "grammar" => "a grammar".to_owned(),
            "re" => "a regular expression".to_owned(),
            other => format!("of the type `{other:.40}`"),
        };
        Err(element.problem(format!("this is {kind}, and only finite automata can be read")))
    }

    fn state(&mut self, element: &Element<'_>) -> Result<(), Problem> {
        let id = element.tag.try_get_attribute("id");
        let id = id.map_err(|error| element.problem(format!("this is not well-formed XML: {error}")))?;
        let id = id.ok_or_else(|| element.problem("this state has no `id`"))?.value;
        let (mut initial, mut accepting) = (false, false);
        while let Some(part) = self.xml.child(Some(element))? {
            match part.name() {
                "initial" => initial = self.flag(&part)?,
                "final" => accepting = self.flag(&part)?,
                _ => self.pass_over(&part, &["initial", "final"])?,
            }
        }
        let state = self.draft.add_state(accepting);
        if initial {
            if self.draft.has_start() {
                self.departures.entry(Departure::SeveralStarts).or_insert_with(|| element.span.clone());
            }
            self.draft.add_start(state);
        }
        match self.states.insert(id.trim().to_owned(), state) {
            Some(_) => Err(element.problem(format!("an earlier state has the id `{id:.40}` too"))),
            None => Ok(()),
        }
    }

    fn flag(&mut self, element: &Element<'_>) -> Result<bool, Problem> {
        self.xml.skip(element).map(|()| true)
    }

    fn transition(&mut self, element: &Element<'_>) -> Result<(), Problem> {
        let (mut from, mut to, mut read) = (None, None, (Cow::Borrowed(""), element.span.clone()));
        while let Some(part) = self.xml.child(Some(element))? {
            match part.name() {
                "from" => from = Some((self.xml.text(&part)?, part.span)),
                "to" => to = Some((self.xml.text(&part)?, part.span)),
                "read" => read = (self.xml.text(&part)?, part.span),
                _ => self.pass_over(&part, &["from", "to", "read"])?,
            }
        }
        let (from, to) = from.zip(to).ok_or_else(|| element.problem("a transition needs a `<from>` and a `<to>`"))?;
        let transition = Transition { ends: [from, to], read };
        if transition.ends.iter().all(|(id, _)| self.states.contains_key(id.trim())) {
            return self.connect(&transition);
        }
        self.early.push(transition);
        Ok(())
    }

    fn connect(&mut self, Transition { ends, read: (read, span) }: &Transition<'_>) -> Result<(), Problem> {
        let [from, to] = ends.each_ref().map(|(id, span)| {
            let unknown = || Problem::at(span.clone(), format!("no state has the id `{:.40}`", id.trim()));
            self.states.get(id.trim()).copied().ok_or_else(unknown)
        });
        let (mut from, to) = (from?, to?);
        let depart = |departure| {
            self.departures.entry(departure).or_insert_with(|| span.clone());
        };
        let mut sequence = match label::meaning(read, depart) {
            Ok(Meaning::AnyOf(letters)) => return letters.into_iter().try_for_each(|at| self.add_move(from, at, to)),
            Ok(Meaning::Sequence(letters)) => letters.chars(),
            Err(problem) => return Err(Problem { span: Some(span.clone()), ..problem }),
        };
        let Some(last) = sequence.next_back() else { return self.draft.add_move(from, None, to) };
        for letter in sequence {
            let between = self.draft.add_state(false);
            self.add_move(std::mem::replace(&mut from, between), letter, between)?;
        }
        self.add_move(from, last, to)
    }

    fn add_move(&mut self, from: StateId, letter: char, to: StateId) -> Result<(), Problem> {
        let symbol = self.draft.symbol(letter.encode_utf8(&mut [0; 4]))?;
        self.draft.add_move(from, Some(symbol), to)
    }
}
