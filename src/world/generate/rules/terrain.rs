//! Bare maps, and distances on them.

use rand::RngExt;

use crate::automaton::SeededRng;
use crate::world::generate::maze::carve;
use crate::world::{Cell, Direction};

pub type Grid = Vec<Vec<char>>;

const SHORTEST_SIDE: usize = 6;

/// Open, cluttered, rooms or a maze.
pub fn draw(longest_side: usize, rng: &mut SeededRng) -> Grid {
    let width = rng.random_range(SHORTEST_SIDE..=longest_side);
    let height = rng.random_range((width * 2 / 3).max(SHORTEST_SIDE)..=width);
    match rng.random_range(0..4) {
        0 => cluttered(width, height, 0.0, rng),
        1 => cluttered(width, height, rng.random_range(0.08..0.25), rng),
        2 => rooms(width, height, rng),
        _ => maze_with_loops(width + 1, height + 1, rng),
    }
}

fn cluttered(width: usize, height: usize, share: f64, rng: &mut SeededRng) -> Grid {
    let mut letter = || match rng.random_bool(share) {
        true if rng.random_bool(0.1) => '~',
        true => '#',
        false => '.',
    };
    (0..height).map(|_| (0..width).map(|_| letter()).collect()).collect()
}

fn rooms(width: usize, height: usize, rng: &mut SeededRng) -> Grid {
    let pitch = rng.random_range(4..=(width / 2).clamp(4, 8));
    let is_wall = |at: usize, side: usize| at % pitch == pitch - 1 && at + 1 < side;
    let letter = |x, y| if is_wall(x, width) || is_wall(y, height) { '#' } else { '.' };
    let mut grid: Grid = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect();
    for (left, top) in (0..width).step_by(pitch).flat_map(|x| (0..height).step_by(pitch).map(move |y| (x, y))) {
        let (right, bottom) = ((left + pitch - 1).min(width - 1), (top + pitch - 1).min(height - 1));
        grid[rng.random_range(top..bottom.max(top + 1))][right] = '.';
        grid[bottom][rng.random_range(left..right.max(left + 1))] = '.';
    }
    grid
}

/// The loops give a way round some of the marks.
fn maze_with_loops(width: usize, height: usize, rng: &mut SeededRng) -> Grid {
    let mut grid = carve(width, height, rng);
    for letter in grid[1..height - 1].iter_mut().flat_map(|row| &mut row[1..width - 1]) {
        if rng.random_bool(0.1) {
            *letter = '.';
        }
    }
    grid
}

/// The cells that a walker reaches from `from`, nearest first, and how many steps each takes.
pub fn flood(grid: &Grid, from: Cell) -> Vec<(Cell, usize)> {
    let mut is_free: Vec<Vec<bool>> =
        grid.iter().map(|row| row.iter().map(|&letter| !"#~".contains(letter)).collect()).collect();
    is_free[from.y][from.x] = false;
    let mut reached = vec![(from, 0)];
    let mut done = 0;
    while let Some(&(cell, steps)) = reached.get(done) {
        for next in Direction::ALL.into_iter().filter_map(|direction| cell.towards(direction)) {
            if is_free.get_mut(next.y).and_then(|row| row.get_mut(next.x)).is_some_and(std::mem::take) {
                reached.push((next, steps + 1));
            }
        }
        done += 1;
    }
    reached
}
