//! Mazes with keys and doors.

use rand::seq::IndexedRandom;

use super::rows_as_text;
use crate::automaton::{SeededRng, seeded_rng};
use crate::files::{Source, counted};
use crate::world::{Cell, Direction, Scene, Tile, World};

/// Each key's letter starts its name, and its door is the capital. `G` and `v` are taken.
const KEYS: [&str; 24] = [
    "amber", "blue", "cyan", "denim", "emerald", "fuchsia", "hazel", "indigo", "jade", "khaki", "lime", "mauve",
    "navy", "olive", "pink", "quartz", "red", "silver", "teal", "umber", "white", "xanthic", "yellow", "zinc",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    #[error("a map is limited to {0} by {0}", World::MAX_SIDE)]
    TooLarge,
    #[error("a maze needs at least 5 by 3 cells, its outer wall included")]
    TooSmall,
    #[error("this maze has room for at most {}", counted(*most as u64, "key"))]
    TooManyKeys { most: usize },
}

/// A maze of `width` by `height` cells, outer wall included. The way to the goal passes each door,
/// and each key lies between its door and the one before, so it can always be solved.
pub fn maze(width: usize, height: usize, keys: usize, seed: u64) -> Result<Source, MazeError> {
    if width.max(height) > World::MAX_SIDE {
        return Err(MazeError::TooLarge);
    } else if width.min(height) < 3 || width.max(height) < 5 {
        return Err(MazeError::TooSmall);
    }
    let mut grid = carve(width, height, &mut seeded_rng(seed));
    let tree = Tree::of(&grid);
    let route = tree.route_to_farthest();
    let most = ((route.len() - 2) / 2).min(KEYS.len());
    if keys > most {
        return Err(MazeError::TooManyKeys { most });
    }
    let mut put = |node: usize, letter| grid[tree.nodes[node].cell.y][tree.nodes[node].cell.x] = letter;
    put(route[0], '@');
    put(route[route.len() - 1], 'G');
    let mut scene = Scene { name: format!("Maze {seed}"), ..Scene::default() };
    let hiding_places = tree.hiding_places(&route);
    let mut before = 0;
    for (index, name) in KEYS.into_iter().take(keys).enumerate() {
        // Evenly spaced, with a free cell before each door.
        let door = ((index + 1) * (route.len() - 1) / (keys + 1)).max(before + 2);
        let key = char::from(name.as_bytes()[0]);
        put(hiding_places[before + 1..door].iter().max().map_or(route[door - 1], |&(_, node)| node), key);
        put(route[door], key.to_ascii_uppercase());
        scene.legend.insert(key, Tile::Key(name.to_owned()));
        scene.legend.insert(key.to_ascii_uppercase(), Tile::Door(name.to_owned()));
        before = door;
    }
    scene.about = match keys {
        0 => format!("A {width} by {height} maze."),
        1 => format!("A {width} by {height} maze with a locked door."),
        _ => format!("A {width} by {height} maze with {keys} locked doors."),
    };
    scene.map = rows_as_text(&grid);
    Ok(Source::new(format!("maze-{seed}"), scene.to_string()))
}

/// Depth-first carving, which leaves exactly one way between any two cells.
pub(super) fn carve(width: usize, height: usize, rng: &mut SeededRng) -> Vec<Vec<char>> {
    let odd = |side: usize| side - (1 - side % 2);
    let mut grid = vec![vec!['#'; odd(width)]; odd(height)];
    let mut trail = vec![Cell::new(1, 1)];
    grid[1][1] = '.';
    while let Some(&room) = trail.last() {
        let uncarved = |direction| {
            let between = room.towards(direction)?;
            let next = between.towards(direction)?;
            (*grid.get(next.y)?.get(next.x)? == '#').then_some([between, next])
        };
        match Direction::ALL.into_iter().filter_map(uncarved).collect::<Vec<_>>().choose(rng) {
            Some(&[between, next]) => {
                grid[between.y][between.x] = '.';
                grid[next.y][next.x] = '.';
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    // An even side gets one line of walls twice, which only makes its passages longer.
    if width.is_multiple_of(2) {
        grid.iter_mut().for_each(|row| row.insert(2, row[2]));
    }
    if height.is_multiple_of(2) {
        grid.insert(2, grid[2].clone());
    }
    grid
}

struct TreeNode {
    cell: Cell,
    parent: usize,
}

/// A maze's open cells, breadth first from the top left.
struct Tree {
    nodes: Vec<TreeNode>,
}

impl Tree {
    fn of(grid: &[Vec<char>]) -> Self {
        let mut nodes = vec![TreeNode { cell: Cell::new(1, 1), parent: 0 }];
        let mut done = 0;
        while let Some(&TreeNode { cell, parent }) = nodes.get(done) {
            let behind = nodes[parent].cell;
            let around = Direction::ALL.into_iter().filter_map(|direction| cell.towards(direction));
            let onward = around.filter(|&next| next != behind && grid[next.y][next.x] == '.');
            nodes.extend(onward.map(|cell| TreeNode { cell, parent: done }));
            done += 1;
        }
        Self { nodes }
    }

    fn route_to_farthest(&self) -> Vec<usize> {
        let up = |&node: &usize| (node != 0).then(|| self.nodes[node].parent);
        let mut route: Vec<usize> = std::iter::successors(Some(self.nodes.len() - 1), up).collect();
        route.reverse();
        route
    }

    /// For each cell of the route, the farthest node that branches off there, and how far it is.
    fn hiding_places(&self, route: &[usize]) -> Vec<(usize, usize)> {
        let mut farthest: Vec<_> = route.iter().map(|&node| (0, node)).collect();
        let mut branches: Vec<(usize, usize)> = Vec::with_capacity(self.nodes.len());
        for (node, TreeNode { parent, .. }) in self.nodes.iter().enumerate() {
            let (fork, distance) = match route.binary_search(&node) {
                Ok(fork) => (fork, 0),
                Err(_) => (branches[*parent].0, branches[*parent].1 + 1),
            };
            branches.push((fork, distance));
            farthest[fork] = farthest[fork].max((distance, node));
        }
        farthest
    }
}
