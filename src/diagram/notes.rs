//! What is said under a picture.

use indicatif::HumanCount;

use super::{Diagram, Point, Shape};

/// How to read `diagram`, and what it leaves out.
pub fn notes(diagram: &Diagram) -> Vec<String> {
    let dfa = diagram.dfa();
    let has_loops = diagram.nodes().any(|(state, _)| dfa.row(state).contains(&state));
    let hides_dead = diagram.dead.is_some_and(|dead| diagram.node(dead).is_none());
    let missing = match (has_loops && !diagram.options().self_loops, hides_dead) {
        (true, true) => Some("Self-loops and the dead state are not drawn."),
        (true, false) => Some("Self-loops are not drawn."),
        (false, true) => Some("The dead state is not drawn."),
        (false, false) => None,
    };
    let has_tags = diagram.edges().iter().any(|edge| matches!(edge.shape, Shape::Far { .. }));
    let notes = missing.into_iter().chain(has_tags.then_some("A tag names the state that its arrow leads to."));
    let ticks = match diagram.excerpt() {
        Some(_) => "Each action also leads on to the sheet marked ›.",
        None => "On sheet #1 › #2, each action also leads on to sheet #2.",
    };
    let notes = notes.chain(diagram.has_ticks().then_some(ticks));
    let has_sigma = diagram.machine.is_some() && diagram.edges().iter().any(|edge| diagram.label(edge).contains('Σ'));
    let notes = notes.chain(has_sigma.then_some("Σ is every input, and Σ − a, b is all but a and b."));
    let moves = dfa
        .alphabet()
        .names()
        .zip(&diagram.moves)
        .filter_map(|(name, way)| Some(format!("{} is {name}", (*way)?.arrow())));
    let has_bare_edges = diagram.edges().iter().any(|edge| edge.label_size == Point::ZERO);
    let key = has_bare_edges.then(|| moves.collect::<Vec<_>>().join(", ") + ".");
    excerpt_note(diagram).into_iter().chain(key).chain(notes.map(str::to_owned)).collect()
}

/// Which of the map's sheets are shown, if not all are.
pub fn excerpt_note(diagram: &Diagram) -> Option<String> {
    let (excerpt, shown) = (diagram.excerpt()?, diagram.sheets().len() - 1);
    let (sheets, neighbours) = (excerpt.sheets, excerpt.neighbours.len());
    let beside = match neighbours {
        0 => "From this one, no step leads to another.".to_owned(),
        _ if shown < neighbours => format!("The small ones are {shown} of the {neighbours} that one step leads to."),
        1 => "One step leads to the small one.".to_owned(),
        _ => "One step leads to each small one.".to_owned(),
    };
    Some(format!("One of {} sheets, each the map in one phase. {beside}", HumanCount(sheets as u64)))
}
