//! A long count takes little room with its middle left out.

use super::ChartState;

/// What is written on the circle that stands for the states that are left out.
pub(super) const ELLIPSIS: &str = "⋯";

/// The states with one for each stretch that is merely passed through, and for each old state its new number.
pub(super) fn folded(states: &[ChartState]) -> (Vec<ChartState>, Vec<usize>) {
    let mut sources = vec![Vec::new(); states.len()];
    for (from, state) in states.iter().enumerate() {
        state.arrows.iter().for_each(|&(to, _)| sources[to].push(from));
    }
    // The state before one that is passed through, which is one that differs from neither of its neighbours.
    let before = |state: usize| {
        let (&[from], [(to, tokens)]) = (&sources[state][..], &states[state].arrows[..]) else { return None };
        let is_alike = [from, *to].iter().all(|&other| states[other].effect == states[state].effect);
        (from < state && is_alike && states[from].arrows == [(state, tokens.clone())]).then_some(from)
    };
    let (mut stretches, mut numbers) = (Vec::<Vec<usize>>::new(), Vec::new());
    for state in 0..states.len() {
        let number = before(state).filter(|&from| before(from).is_some()).map_or(stretches.len(), |from| numbers[from]);
        stretches.resize_with(stretches.len().max(number + 1), Vec::new);
        stretches[number].push(state);
        numbers.push(number);
    }
    let stand_in = |stretch: &Vec<usize>| {
        let mut state = states[stretch[stretch.len() - 1]].clone();
        state.arrows.iter_mut().for_each(|(to, _)| *to = numbers[*to]);
        if stretch.len() > 1 {
            state.name = format!("{} more states", stretch.len());
        }
        state
    };
    (stretches.iter().map(stand_in).collect(), numbers)
}
