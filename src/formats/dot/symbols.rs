//! The symbols that each label of an acceptor stands for. That depends on who wrote it, and on the other labels.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::drawing::{Drawing, Writer};
use super::graph::{Label, Library};
use super::label::Text;
use crate::files::Problem;
use crate::formats::{empty_move, letter_ranges};

/// What drawings put on an edge for every symbol, or for every other one.
const WILDCARDS: [&str; 7] = ["Σ", "∑", "any", "other", "others", "otherwise", "else"];

/// For each of [`Drawing::labels`], its symbols. None is an empty move.
pub(super) fn of(drawing: &Drawing<'_>, doubts: &mut Vec<Problem>) -> Result<Vec<Vec<String>>, Problem> {
    let labels = drawing.labels.iter().map(|(label, span)| (&drawing.graph.labels[*label], span));
    Ok(match drawing.writer {
        Writer::Automaze | Writer::Learner => labels.map(|(label, _)| label.text().as_written()).collect(),
        Writer::Library(Library::Pyformlang) => labels.map(|(label, _)| vec![of_pyformlang(label)]).collect(),
        Writer::Library(Library::AutomataLib) => labels.map(|(label, _)| of_automata_lib(label)).collect(),
        Writer::Unknown => {
            let edges: Vec<_> =
                labels.map(|(label, span)| Drawn::new(label, span.clone())).collect::<Result<_, _>>()?;
            as_drawn(&edges, doubts)
        }
    })
}

/// It writes one symbol an edge and escapes only quotes, so `<a>` comes out as HTML.
fn of_pyformlang(label: &Label<'_>) -> String {
    match label.source.as_ref() {
        source if label.html => format!("<{source}>"),
        "" => "ɛ".to_owned(),
        source => source.replace("\\\"", "\""),
    }
}

/// It joins an edge's symbols with commas, and numbers the steps of a word that it was asked to show.
fn of_automata_lib(label: &Label<'_>) -> Vec<String> {
    if let Some((symbol, _)) = label.source.rsplit_once(" <b>[<i>#").filter(|_| label.html) {
        return vec![symbol.to_owned()];
    }
    let text = label.text();
    // A generalised automaton that was only converted has `a|b`.
    let choices = text.items(&['|']);
    if choices.len() > 1 && choices.iter().all(|item| is_letter(item)) { choices } else { text.joined_items() }
}

fn is_letter(item: &str) -> bool {
    item.parse::<char>().is_ok()
}

/// The label of a writer whom we do not know.
struct Drawn {
    text: Text,
    span: Range<usize>,
    /// Its symbols, if no other label can change them.
    certain: Option<Vec<String>>,
}

impl Drawn {
    fn new(label: &Label<'_>, span: Range<usize>) -> Result<Self, Problem> {
        let source = label.source.trim();
        // TeX's `\lambda` is not Graphviz's `\l`.
        let text = Text::decode(&label.source.replace("\\lambda", "lambda"), label.html);
        let names_an_end = |piece: &str| ["\\E", "\\G", "\\H", "\\T"].iter().any(|escape| piece.contains(escape));
        if !label.html && source.split("\\\\").any(names_an_end) {
            let problem =
                Problem::at(span, "Graphviz fills in this label with the name of a node, an edge or the graph");
            return Err(problem.with_help("write the symbol itself"));
        }
        let is_short = |item: &String| is_letter(item) || letter_ranges::parse(item).is_some();
        let is_plain_list = |items: &Vec<String>| items.len() > 1 && items.iter().all(is_short);
        let certain = match text.as_written() {
            written if written.len() != 1 => Some(written),
            _ => [text.joined_items(), text.items(&[',', '\n']), text.items(&['|'])]
                .into_iter()
                .find(is_plain_list)
                .or_else(|| (text.items(&[',', '\n', '|']).len() < 2).then(|| vec![text.as_one_symbol()])),
        };
        Ok(Self { text, span, certain })
    }
}

fn as_drawn(labels: &[Drawn], doubts: &mut Vec<Problem>) -> Vec<Vec<String>> {
    let certain = || labels.iter().filter_map(|label| label.certain.as_ref());
    let known: FxHashSet<&str> = certain().flatten().map(String::as_str).collect();
    let is_known = |item: &String| known.contains(item.as_str()) || empty_move::is_spelling(item);
    let is_list = |label: &Drawn| {
        let items = label.text.items(&[',']);
        items.len() > 1 && (label.certain.is_some() || items.iter().any(is_known))
    };
    // One writer uses commas in one way.
    let commas_make_lists = labels.iter().any(is_list);
    let mut first_doubt = None;
    let mut symbols = |label: &Drawn| {
        let all_known = |marks: &[char]| {
            Some(label.text.items(marks)).filter(|items| items.len() > 1 && items.iter().all(is_known))
        };
        let listed =
            || (commas_make_lists && label.text.items(&[',']).len() > 1).then(|| label.text.items(&[',', '\n']));
        let items = label.certain.clone().or_else(listed).or_else(|| all_known(&['\n', '|']));
        let is_whole = items.as_ref().is_none_or(|items| items.len() == 1);
        let looks_parted = is_whole && (items.is_none() || all_known(&[' ', '/', ';', '+']).is_some());
        let items = items.unwrap_or_else(|| vec![label.text.as_one_symbol()]);
        if looks_parted || items.iter().any(|item| WILDCARDS.contains(&item.as_str())) {
            first_doubt.get_or_insert_with(|| (label.span.clone(), label.text.whole()));
        }
        items.into_iter().flat_map(with_ranges_spelled_out).collect()
    };
    let symbols = labels.iter().map(&mut symbols).collect();
    doubts.extend(first_doubt.map(|(span, label)| {
        Problem::at(span, format!("`{:.40}` is read as one symbol", label.trim().replace('\n', "\\n")))
            .with_help("if it stands for several, give each an edge of its own")
    }));
    symbols
}

fn with_ranges_spelled_out(item: String) -> Vec<String> {
    letter_ranges::parse(&item).map_or_else(|| vec![item], |letters| letters.into_iter().map(String::from).collect())
}
