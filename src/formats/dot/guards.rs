//! Labels that are Boolean formulas over propositions, and not symbols.

use rustc_hash::FxHashMap;

const NOT: [char; 3] = ['~', '!', '¬'];
const AND: [char; 2] = ['&', '∧'];
const OR: [char; 2] = ['|', '∨'];

#[derive(Default)]
struct Formula<'t> {
    atoms: Vec<&'t str>,
    negates: bool,
    conjoins: bool,
}

/// The first label that can only be a guard. `!send` and `a&b` can be symbols, but not beside `send`, `a` or `true`.
pub(super) fn find(labels: &[String]) -> Option<usize> {
    let formulas: Vec<Option<Formula<'_>>> = labels.iter().map(|label| parse(label)).collect();
    // An atom is shared once a second label has it.
    let mut owners: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    for (index, formula) in formulas.iter().enumerate() {
        for atom in formula.iter().flat_map(|formula| &formula.atoms) {
            let owner = owners.entry(atom).or_insert(Some(index));
            *owner = owner.filter(|&first| first == index);
        }
    }
    let has_constant = labels.iter().any(|label| label.eq_ignore_ascii_case("true") || label == "⊤");
    formulas.iter().position(|formula| {
        formula.as_ref().is_some_and(|Formula { atoms, negates, conjoins }| {
            let has_company = has_constant || atoms.iter().any(|atom| owners[atom].is_none());
            (*negates || *conjoins) && has_company || *negates && atoms.len() > 1
        })
    })
}

fn parse(label: &str) -> Option<Formula<'_>> {
    let is_in_atom = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut formula = Formula::default();
    let (mut rest, mut wants_atom) = (label.trim_start(), true);
    while let Some(letter) = rest.chars().next() {
        let word = &rest[..rest.find(|at| !is_in_atom(at)).unwrap_or(rest.len())];
        let mut length = word.len().max(letter.len_utf8());
        match (wants_atom, word) {
            (true, _) if NOT.contains(&letter) || word == "not" && rest != word => formula.negates = true,
            (true, "") if letter == '(' => {}
            (false, "") if letter == ')' => {}
            (true, "") => return None,
            (true, _) => {
                formula.atoms.push(word);
                wants_atom = false;
            }
            (false, _) if AND.contains(&letter) || OR.contains(&letter) || ["and", "or"].contains(&word) => {
                formula.conjoins |= AND.contains(&letter) || word == "and";
                length += usize::from(rest.starts_with("&&") || rest.starts_with("||"));
                wants_atom = true;
            }
            (false, _) => return None,
        }
        rest = rest[length..].trim_start();
    }
    (!wants_atom).then_some(formula)
}
