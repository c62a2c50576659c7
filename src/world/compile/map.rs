//! From rows of text to a board.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Context;
use crate::files::Problem;
use crate::world::board::{Board, Kind, NONE, Spot, Square, TileEffect};

use crate::world::{Cell, Direction, Tile, World};

/// The fields that decide which tiles are on the map.
pub const TILE_FIELDS: [&str; 3] = ["map", "legend", "thin_walls"];

const MAX_STACK: usize = 4;

pub struct Layout {
    /// Of the effects, only the portals' are filled in.
    pub board: Board,
    pub start: Spot,
    pub crates: Vec<Spot>,
    /// Row by row, with their letters.
    pub things: Vec<(Spot, char)>,
}

/// `None` if the map is too large to look into.
pub fn lay_out(context: &mut Context<'_>) -> Option<Layout> {
    let scene = context.scene;
    let (width, height) = scene.size();
    if width.max(height) > World::MAX_SIDE {
        let message = format!("the map is {width} by {height}; a map is limited to {0} by {0}", World::MAX_SIDE);
        context.faults.report(&[], || Problem::at(context.spans.key("map"), message));
        return None;
    }
    let (rows, stacks) = (Rows::new(&scene.map), stacks(context));
    // The key is `None` past the end of a short row, where `#` may not mean wall.
    let mut letters: IndexMap<Option<char>, &Tile, FxBuildHasher> = IndexMap::default();
    let mut squares = Vec::with_capacity(width * height);
    let (mut starts, mut crates, mut things) = (Vec::new(), Vec::new(), Vec::new());
    let mut portals: IndexMap<&str, Vec<Spot>> = IndexMap::new();
    for cell in (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y })) {
        let (row, column) = scene.row_and_column(cell);
        let place = Cell::new(column, row);
        let (spot, mut written) = (squares.len() as Spot, rows.at(place));
        if let Some(stack) = written.and_then(|letter| stacks.get(&letter)) {
            things.extend(stack.things.iter().rev().map(|&letter| (spot, letter)));
            written = Some(stack.ground);
        }
        let entry = letters.entry(written);
        let (kind, letter) = (entry.index() as u32, *entry.key());
        let tile = *entry.or_insert_with(|| letter.map_or(&Tile::Wall, |letter| look_up(context, letter, cell)));
        match tile {
            Tile::Start(_) => starts.push(spot),
            Tile::Crate(_) => crates.push(spot),
            Tile::Portal(name) => portals.entry(name).or_default().push(spot),
            _ => {}
        }
        squares.push(Square {
            kind,
            exits: [NONE; 4],
            crate_flag: NONE,
            thin_walls: if scene.thin_walls { rows.walls_around(place, scene.wrap) } else { 0 },
            takes_crates: matches!(tile.bare(), Tile::Floor | Tile::Target | Tile::Goal | Tile::Mark),
            is_goal: matches!(tile.bare(), Tile::Goal),
            is_target: matches!(tile.bare(), Tile::Target),
        });
    }
    let kind = |(letter, tile): (Option<char>, &Tile)| {
        let effect = match tile {
            Tile::Portal(name) => TileEffect::Portal(portals[name.as_str()].iter().take(2).sum()),
            _ => TileEffect::Nothing,
        };
        Kind { letter: letter.unwrap_or('#'), tile: tile.bare().clone(), effect }
    };
    let kinds = letters.into_iter().map(kind).collect();
    let mut board = Board { width, height, wrap: scene.wrap, kinds, squares, crate_spots: Vec::new() };
    board.connect();
    give_crate_flags(&mut board, &crates);
    check_start(context, &board, &starts);
    for (name, spots) in portals.iter().filter(|(_, spots)| spots.len() != 2) {
        let message = format!("a portal needs exactly two cells, and {name:?} has {}", spots.len());
        report_at(context, board.cell(spots[if spots.len() > 2 { 2 } else { 0 }]), &message);
    }
    Some(Layout { board, start: starts.first().copied().unwrap_or(0), crates, things })
}

/// What a thing's letter puts in a cell, from the top down.
struct Stack {
    things: Vec<char>,
    /// The last thing's own letter, if it names no ground.
    ground: char,
}

fn stacks(context: &mut Context<'_>) -> FxHashMap<char, Stack> {
    let (scene, mut stacks) = (context.scene, FxHashMap::default());
    for (top, _) in scene.things() {
        let mut stack = Stack { things: Vec::new(), ground: top };
        while let Some(thing) = scene.legend.get(&stack.ground).and_then(Tile::thing) {
            if stack.things.len() == MAX_STACK {
                let message =
                    format!("through `on`, this lies on itself or on more than {} other things", MAX_STACK - 1);
                context.faults.report(&[], || Problem::at(context.spans.legend[&top].1.clone(), message));
                break;
            }
            stack.things.push(stack.ground);
            let Some(under) = thing.on.filter(|&under| scene.tile_of(under).is_some()) else { break };
            stack.ground = under;
        }
        stacks.insert(top, stack);
    }
    stacks
}

struct Rows {
    rows: Vec<Vec<char>>,
    longest: usize,
}

impl Rows {
    fn new(map: &[String]) -> Self {
        let rows: Vec<Vec<char>> = map.iter().map(|row| row.chars().collect()).collect();
        Self { longest: rows.iter().map(Vec::len).max().unwrap_or(0), rows }
    }

    fn at(&self, place: Cell) -> Option<char> {
        self.rows.get(place.y)?.get(place.x).copied()
    }

    fn walls_around(&self, place: Cell, wrap: bool) -> u8 {
        let is_wall = |&side: &Direction| {
            // A wrapping map that draws no right or bottom border has the opposite one there.
            let wrapped =
                |Cell { x, y }| if wrap { Cell::new(x % self.longest, y % self.rows.len()) } else { Cell { x, y } };
            place.towards(side).and_then(|between| self.at(wrapped(between))) != Some(' ')
        };
        Direction::ALL.into_iter().filter(is_wall).map(|side| 1 << side as u8).sum()
    }
}

fn report_at(context: &mut Context<'_>, cell: Cell, message: &str) {
    context.faults.report(&TILE_FIELDS, || Problem::at(context.spans.cell(context.text, context.scene, cell), message));
}

/// The tile of a letter that is first met at `cell`.
fn look_up<'a>(context: &mut Context<'a>, letter: char, cell: Cell) -> &'a Tile {
    let scene = context.scene;
    if let Some(tile) = scene.tile_of(letter) {
        return tile;
    }
    let is_legend_read = context.faults.is_sound(&["legend"]) || !context.spans.legend.is_empty();
    if is_legend_read && !context.spans.legend.contains_key(&letter) {
        context.faults.report(&["map", "thin_walls"], || {
            let other_case = scene.letters().find(|known| known.to_lowercase().eq(letter.to_lowercase()));
            let help = match (letter, other_case) {
                ('\t', _) => "a tab is not a cell: write spaces or `.`".to_owned(),
                ('|' | '-', _) if !scene.thin_walls => "for walls between cells, add `thin_walls: true`".to_owned(),
                ('|' | '-', _) => "with thin walls, cells are at odd rows and odd columns, counting from 0".to_owned(),
                (_, Some(known)) => format!("letter case matters: write {known:?}, or add {letter:?} to `legend`"),
                (_, None) => format!("say what it is, as in `legend: {{ {letter:?}: Mark }}`"),
            };
            let span = context.spans.cell(context.text, scene, cell);
            Problem::at(span, format!("the map letter {letter:?} is not in the legend")).with_help(help)
        });
    }
    &Tile::Wall
}

fn check_start(context: &mut Context<'_>, board: &Board, starts: &[Spot]) {
    if starts.is_empty() {
        let help = match context.scene.thin_walls {
            true => "put one `@` at an odd row and an odd column, counting from 0",
            false => "put one `@` on it",
        };
        let problem = Problem::at(context.spans.key("map"), "the map has no start").with_help(help);
        context.faults.report(&TILE_FIELDS, || problem);
    }
    if let Some(&second) = starts.get(1) {
        report_at(context, board.cell(second), &format!("a map has exactly one start, and this has {}", starts.len()));
    }
}

/// Gives a flag to each cell that a crate might reach. Near cells get near flags, so that states
/// which differ by a few pushes share most of their words.
fn give_crate_flags(board: &mut Board, crates: &[Spot]) {
    let mut waiting = crates.to_vec();
    let mut reached = vec![false; board.squares.len()];
    while let Some(spot) = waiting.pop() {
        if !std::mem::replace(&mut reached[spot as usize], true) {
            let exits = board.square(spot).exits;
            waiting.extend(exits.into_iter().filter(|&next| next != NONE && board.square(next).takes_crates));
        }
    }
    board.crate_spots = (0..).zip(reached).filter_map(|(spot, reached)| reached.then_some(spot)).collect();
    for (flag, &spot) in (0..).zip(&board.crate_spots) {
        board.squares[spot as usize].crate_flag = flag;
    }
}
