//! Finds a small automaton over events that agrees with some facts, by merging the states of their
//! prefix tree. It tries the greedy merges first, then those that depart from them once, twice and so on.

/// A state costs as much as this many transitions that are not loops.
const STATE_COST: u32 = 3;
const EMPTY: u32 = u32::MAX;

/// A complete automaton over events that starts in state 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Automaton {
    events: usize,
    states: usize,
    table: Vec<u16>,
}

impl Automaton {
    /// `table` has a row of `events` targets for each state.
    pub fn new(events: usize, table: Vec<u16>) -> Self {
        Self { events, states: table.len() / events.max(1), table }
    }

    /// One state, on which no event has any effect.
    pub fn trivial() -> Self {
        Self { events: 0, states: 1, table: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.states
    }

    pub fn events(&self) -> usize {
        self.events
    }

    /// An event that it has not heard of changes nothing.
    #[inline]
    pub fn next(&self, state: u16, event: u16) -> u16 {
        let event = usize::from(event);
        if event < self.events { self.table[usize::from(state) * self.events + event] } else { state }
    }

    pub fn cost(&self) -> u32 {
        let changes = self.table.iter().enumerate().filter(|&(slot, &to)| usize::from(to) != slot / self.events);
        STATE_COST * self.states as u32 + changes.count() as u32
    }
}

/// After these events, this question has this answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fact {
    pub events: Vec<u16>,
    pub question: usize,
    pub answer: u32,
}

struct Search {
    events: usize,
    /// A row for each node: its children, and then its answers.
    width: usize,
    cells: Vec<u32>,
    undo: Vec<(usize, u32)>,
    reds: Vec<u32>,
    /// Scratch space for a fold.
    pairs: Vec<(u32, u32)>,
    best: Option<Automaton>,
    bound: u32,
    work_left: i64,
    /// Whether some merge was passed over for departing too often.
    has_more: bool,
}

/// The cheapest automaton found that costs less than `bound`, reading about `work` cells once the
/// greedy one is known. `None` if there is none, or if two facts contradict each other.
pub(super) fn fit(facts: &[Fact], events: usize, bound: u32, work: usize) -> Option<Automaton> {
    let width = events + facts.iter().map(|fact| fact.question + 1).max().unwrap_or(0);
    let mut cells = vec![EMPTY; width];
    for fact in facts {
        let node = fact.events.iter().fold(0, |node, &event| {
            let slot = node * width + usize::from(event);
            if cells[slot] == EMPTY {
                cells[slot] = (cells.len() / width) as u32;
                cells.resize(cells.len() + width, EMPTY);
            }
            cells[slot] as usize
        });
        let before = std::mem::replace(&mut cells[node * width + events + fact.question], fact.answer);
        if before != EMPTY && before != fact.answer {
            return None;
        }
    }
    let (undo, reds, pairs) = (Vec::new(), vec![0], Vec::new());
    let mut search =
        Search { events, width, cells, undo, reds, pairs, best: None, bound, work_left: i64::MAX, has_more: false };
    for departures in 0.. {
        search.descend(STATE_COST, departures);
        search.work_left = search.work_left.min(work as i64);
        if !std::mem::take(&mut search.has_more) || search.work_left <= 0 {
            break;
        }
    }
    search.best
}

impl Search {
    fn write(&mut self, slot: usize, value: u32) {
        self.undo.push((slot, std::mem::replace(&mut self.cells[slot], value)));
    }

    fn roll_back(&mut self, mark: usize) {
        self.undo.drain(mark..).rev().for_each(|(slot, value)| self.cells[slot] = value);
    }

    /// Folds the tree under `blue` into `red`. Gives the number of answers that agreed, or `None` if two clash.
    fn fold(&mut self, red: u32, blue: u32) -> Option<u32> {
        self.pairs.clear();
        let (mut agreed, mut next) = (0, Some((red, blue)));
        while let Some((red, blue)) = next.take().or_else(|| self.pairs.pop()) {
            self.work_left -= self.width as i64;
            for column in 0..self.width {
                let (slot, theirs) =
                    (red as usize * self.width + column, self.cells[blue as usize * self.width + column]);
                match self.cells[slot] {
                    _ if theirs == EMPTY => {}
                    EMPTY => self.write(slot, theirs),
                    ours if column < self.events => self.pairs.push((ours, theirs)),
                    ours if ours == theirs => agreed += 1,
                    _ => return None,
                }
            }
        }
        Some(agreed)
    }

    /// Settles the first transition that leads out of the red states, and then all the others.
    fn descend(&mut self, cost: u32, departures: usize) {
        if cost >= self.bound || self.work_left <= 0 {
            return;
        }
        let slots = self.reds.iter().flat_map(|&red| (0..self.events).map(move |event| (red, event)));
        let mut slots = slots.map(|(red, event)| (red, red as usize * self.width + event));
        let Some((from, slot)) =
            slots.find(|&(_, slot)| self.cells[slot] != EMPTY && !self.reds.contains(&self.cells[slot]))
        else {
            (self.best, self.bound) = (Some(self.automaton()), cost);
            return;
        };
        self.work_left -= (self.reds.len() * self.events) as i64;
        let (blue, mark) = (self.cells[slot], self.undo.len());
        let mut merges = Vec::with_capacity(self.reds.len());
        for index in 0..self.reds.len() {
            let red = self.reds[index];
            // A change of state that would pass the bound is not worth a fold.
            if red != from && cost + 1 >= self.bound {
                continue;
            }
            self.write(slot, red);
            merges.extend(self.fold(red, blue).map(|agreed| (red != from, std::cmp::Reverse(agreed), red)));
            self.roll_back(mark);
        }
        merges.sort_unstable();
        let choices = merges.into_iter().map(|(.., red)| Some(red)).chain([None]);
        for (rank, choice) in choices.enumerate() {
            let Some(departures) = departures.checked_sub(usize::from(rank > 0)) else {
                self.has_more = true;
                break;
            };
            if let Some(red) = choice {
                self.write(slot, red);
                self.fold(red, blue);
                self.descend(cost + u32::from(red != from), departures);
                self.roll_back(mark);
            } else {
                self.reds.push(blue);
                self.descend(cost + 1 + STATE_COST, departures);
                self.reds.pop();
            }
        }
    }

    /// What no fact settles changes nothing.
    fn automaton(&self) -> Automaton {
        let row = |(state, &red): (usize, &u32)| {
            let targets = self.cells[red as usize * self.width..][..self.events].iter();
            targets.map(move |to| self.reds.iter().position(|red| red == to).unwrap_or(state) as u16)
        };
        Automaton {
            events: self.events,
            states: self.reds.len(),
            table: self.reds.iter().enumerate().flat_map(row).collect(),
        }
    }
}
