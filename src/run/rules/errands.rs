//! Words for a rule that is met by doing some things, in some order, with anything else in between.

use super::english::{list, repeated};

/// Events, by their places among the names.
pub(super) type Word = Vec<usize>;

pub(super) fn is_subsequence(short: &[usize], long: &[usize]) -> bool {
    let mut rest = long.iter();
    short.iter().all(|event| rest.any(|other| other == event))
}

pub(super) fn named(word: &[usize], names: &[String]) -> Vec<String> {
    word.iter().map(|&event| names[event].clone()).collect()
}

/// Any one of `ways`, with other events allowed in between.
pub(super) fn errands(ways: &[Word], names: &[String]) -> Option<String> {
    let first = ways.first()?;
    // Stages end where every way has had the same events.
    let sorted = |word: &[usize]| {
        let mut events = word.to_vec();
        events.sort_unstable();
        events
    };
    let are_level = ways.iter().all(|way| way.len() == first.len());
    let ends = (1..=first.len())
        .filter(|&end| are_level && ways.iter().all(|way| sorted(&way[..end]) == sorted(&first[..end])));
    let (mut stages, mut done) = (Vec::<Vec<Word>>::new(), 0);
    for end in ends.map(Some).chain([None]) {
        let mut parts: Vec<Word> = ways.iter().map(|way| way[done..end.unwrap_or(way.len())].to_vec()).collect();
        parts.sort_unstable();
        parts.dedup();
        done = end.unwrap_or(done);
        stages.extend((!parts[0].is_empty()).then_some(parts));
    }
    if stages.iter().map(Vec::len).product::<usize>() != ways.len() {
        stages = vec![ways.to_vec()];
    }
    let stages = stages.chunk_by(|one, other| one == other && one.len() == 1);
    let texts = stages.map(|alike| {
        Some(if alike.len() == 1 { stage(&alike[0], names)? } else { repeated(&names[alike[0][0][0]], alike.len()) })
    });
    Some(texts.collect::<Option<Vec<_>>>()?.join(", then "))
}

fn stage(ways: &[Word], names: &[String]) -> Option<String> {
    let first = &ways[0];
    let is_shuffle = |way: &Word| {
        way.len() == first.len() && first.iter().all(|event| way.iter().filter(|other| *other == event).count() == 1)
    };
    let mut events = first.clone();
    events.sort_by_key(|&event| &names[event]);
    let all = list(&named(&events, names), "and");
    if ways.len() > 1 && ways.iter().all(is_shuffle) {
        let is_before = |&(one, other): &(usize, usize)| ways.iter().all(|way| is_subsequence(&[one, other], way));
        let pairs = first.iter().flat_map(|&one| first.iter().map(move |&other| (one, other)));
        let orders: Vec<_> = pairs.filter(is_before).collect();
        let shuffles: usize = (1..=first.len()).product();
        match orders[..] {
            [] if ways.len() == shuffles => {
                return Some(format!("{all} in {} order", if shuffles == 2 { "either" } else { "any" }));
            }
            [(one, other)] if 2 * ways.len() == shuffles => {
                return Some(format!("{all} with {} before {}", names[one], names[other]));
            }
            _ => {}
        }
    }
    let texts: Vec<String> = ways.iter().map(|way| named(way, names).join(" then ")).collect();
    (ways.len() <= 4)
        .then(|| if let [only] = &texts[..] { only.clone() } else { format!("either {}", texts.join(" or ")) })
}
