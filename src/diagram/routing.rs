//! Chooses each edge's shape, so that it keeps clear of states and of other edges' labels.

use std::f32::consts::{PI, TAU};

use rustc_hash::FxHashMap;

use super::blocks::{Block, beyond};
use super::edges::{ENTRY_REACH, RIM, TAG};
use super::label::{LABEL_SIZE, text_width};
use super::layout::{Job, Placed};
use super::obstacles::{Obstacles, discs};
use super::{Diagram, Edge, Landmark, Node, Point, Rect, Shape, Sheet};
use crate::automaton::{StateId, Symbol};

/// With more edges than this, nobody reads each one, and the first fair shape will do.
const CAREFUL_EDGES: usize = 1500;
/// The cost of touching a state. Touching labels and lines costs much less.
const STATE_COST: f32 = 20.0;

/// Shapes `edges`, and returns the side from which the start state's arrow comes and the states' captions.
pub(super) fn route(job: &Job, placed: &Placed, edges: &mut [Edge], symbols: &[Symbol]) -> (Point, Vec<Rect>) {
    let mut router = Router::new(job, placed, edges.len() <= CAREFUL_EDGES);
    let glyph_size = |text: &str| Point::new(text_width(text, LABEL_SIZE).max(10.0) + 12.0, LABEL_SIZE + 6.0);
    let single: Vec<Point> =
        job.dfa.alphabet().symbols().map(|symbol| glyph_size(&job.glyphs.list(&[symbol]))).collect();
    let (mut arcs, mut stubs) = (Vec::new(), Vec::new());
    for (index, edge) in edges.iter_mut().enumerate() {
        let symbols = edge.symbols_in(symbols);
        if router.is_step(edge.from, edge.to, symbols) {
            edge.shape = Shape::Step { two_way: router.steps_back(edge) };
            router.occupy(edge);
            continue;
        }
        if let Some(offset) = router.tick(edge, symbols) {
            edge.shape = Shape::Tick { offset };
            continue;
        }
        if router.passed(edge.from, edge.to, symbols).is_some() {
            arcs.push(index);
            continue;
        }
        let block = job.machine.map(|machine| Block::of_edge(machine, job.glyphs, edge.from, symbols));
        edge.label_size = match (block, symbols) {
            (Some(block), _) if router.is_far(edge) => block.leading_to(&edge.to.0.to_string()).size(),
            (Some(block), _) => block.size(),
            (None, [symbol]) => single[symbol.index()],
            _ => glyph_size(&job.glyphs.list(symbols)),
        };
        if edge.from == edge.to || router.is_far(edge) { &mut stubs } else { &mut arcs }.push(index);
    }
    // Short edges have the least freedom, so they choose first.
    if router.careful {
        arcs.sort_by_cached_key(|&index| router.at(edges[index].from).distance(router.at(edges[index].to)) as u32);
    }
    for index in arcs {
        edges[index].shape = router.arc(&edges[index]);
        router.occupy(&edges[index]);
    }
    let entry = router.entry();
    let captions = job.dfa.states().map_while(|state| router.caption(state)).collect();
    for index in stubs {
        let edge = &mut edges[index];
        match job.machine {
            Some(_) => (edge.shape, edge.label_shift) = router.stub_with_block(edge),
            None if edge.from == edge.to => edge.shape = router.self_loop(edge),
            None => edge.shape = router.far(edge, symbols),
        }
        router.occupy(edge);
    }
    (entry, captions)
}

struct Router<'a> {
    job: &'a Job<'a>,
    placed: &'a Placed,
    careful: bool,
    obstacles: Obstacles,
    /// The target that each tag on an empty cell names.
    ghosts: FxHashMap<(i32, i32), StateId>,
    /// The state whose stubs are being placed, and how many it has so far.
    fan: (StateId, usize),
}

impl<'a> Router<'a> {
    fn new(job: &'a Job<'a>, placed: &'a Placed, careful: bool) -> Self {
        let mut obstacles = Obstacles::default();
        for node in placed.nodes.iter().flatten() {
            obstacles.add(node.at, Diagram::RADIUS + 2.0, STATE_COST);
        }
        for sheet in placed.sheets.iter().filter(|_| careful) {
            let title = Point::new(text_width(&sheet.title, sheet.header * Sheet::TITLE_SIZE), 36.0);
            let centre = sheet.frame.min + Sheet::TITLE_AT * sheet.header + Point::new(title.x / 2.0, 0.0);
            discs(centre, title).for_each(|(at, radius)| obstacles.add(at, radius, 2.0));
            for standing in &sheet.landmarks {
                let (centre, side) = Landmark::corner_of(standing.tile);
                obstacles.add(sheet.frame.min + centre, 0.45 * side.min(36.0), 2.0);
            }
        }
        Self { job, placed, careful, obstacles, ghosts: FxHashMap::default(), fan: (StateId::START, 0) }
    }

    fn node(&self, state: StateId) -> Option<&'a Node> {
        self.placed.nodes[state.index()].as_ref()
    }

    fn at(&self, state: StateId) -> Point {
        self.node(state).map_or(Point::ZERO, |node| node.at)
    }

    /// The direction that these symbols move in, if the layout is one where that means something.
    fn direction(&self, symbols: &[Symbol]) -> Option<Point> {
        let ([symbol], Some(_)) = (symbols, self.placed.cell) else { return None };
        self.job.heading(*symbol).map(|heading| heading.vector())
    }

    /// The centres of the cells that a move passes over, if it ends straight ahead on its own sheet.
    fn passed(&self, from: StateId, to: StateId, symbols: &[Symbol]) -> Option<impl Iterator<Item = Point> + use<>> {
        const LONGEST_SLIDE: f32 = 12.0;
        let (from, to, stride) = (self.node(from)?, self.node(to)?, self.direction(symbols)? * self.placed.cell?);
        let (start, cells) = (from.at, ((to.at - from.at).dot(stride) / stride.dot(stride)).round());
        let is_ahead = (1.0..=LONGEST_SLIDE).contains(&cells) && (start + stride * cells).distance(to.at) < 1.0;
        (is_ahead && from.sheet == to.sheet && from.heading.is_none())
            .then(|| (1..cells as u32).map(move |cell| start + stride * cell as f32))
    }

    fn is_step(&self, from: StateId, to: StateId, symbols: &[Symbol]) -> bool {
        self.passed(from, to, symbols).is_some_and(|mut cells| !cells.any(|cell| self.has_state_at(cell)))
    }

    /// The offset of an edge that leads to the next sheet, and there to the cell that it moves to or to its own.
    fn tick(&self, edge: &Edge, symbols: &[Symbol]) -> Option<Point> {
        let offset = self.placed.index.tick(edge.from, edge.to)? * self.placed.cell?;
        let stays = offset.length() < 1.0 && !self.job.options.self_loops;
        let meant = if stays { Point::ZERO } else { self.direction(symbols)? * self.placed.cell? };
        (meant.distance(offset) < 1.0).then_some(meant)
    }

    fn has_state_at(&self, point: Point) -> bool {
        self.obstacles.cost(point, TAG) >= STATE_COST
    }

    fn steps_back(&self, edge: &Edge) -> bool {
        let mut back = self.job.dfa.row(edge.to).iter().enumerate().filter(|&(_, &to)| to == edge.from);
        let only = back.next().filter(|_| back.next().is_none());
        only.is_some_and(|(symbol, _)| self.is_step(edge.to, edge.from, &[Symbol::new(symbol)]))
    }

    fn is_far(&self, edge: &Edge) -> bool {
        let (Some(from), Some(to)) = (self.node(edge.from), self.node(edge.to)) else { return true };
        let is_access = self.job.tree.parent(edge.to).is_some_and(|(parent, _)| parent == edge.from);
        // In a large graph the access tree is what shows its shape.
        let stretch = if is_access && self.placed.cell.is_none() { 3.0 } else { 1.0 };
        from.sheet != to.sheet || from.at.distance(to.at) > self.placed.reach * stretch
    }

    fn arc(&self, edge: &Edge) -> Shape {
        let (from, to) = (self.at(edge.from), self.at(edge.to));
        let length = from.distance(to).max(1.0);
        let returns = self.job.dfa.row(edge.to).contains(&edge.from);
        // A pair of opposite edges each keep to their left, or where that is crowded go straight.
        let least = if returns { (17.0 / length).min(0.24) } else { 0.0 };
        if !self.careful {
            let passes_a_state = self.obstacles.cost(from.lerp(to, 0.5), 4.0) > 0.0 || length > 2.0 * self.placed.pitch;
            return Shape::Arc { bend: if passes_a_state { 46.0 / length } else { least }, label: 0.5 };
        }
        let swerves = [0.0, 22.0, -22.0, 44.0, -44.0, 66.0, -66.0, 95.0, -95.0];
        // A block needs more room than a symbol does, and has longer edges to find it on.
        let (room, places) = match self.job.machine {
            Some(_) => ((self.placed.pitch / 220.0).max(1.0), &[0.5_f32, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8][..]),
            None => (1.0, &[0.5, 0.36, 0.64][..]),
        };
        let bends = swerves.map(|swerve| least + swerve * room / length).into_iter().chain(returns.then_some(0.0));
        let shapes = bends.filter(|&bend| bend.abs() < 0.5 && (!returns || bend >= 0.0)).flat_map(|bend| {
            let route = Shape::Arc { bend, label: 0.5 }.route(from, to);
            let line = samples(length).map(|share| self.obstacles.cost(route.at(share), 7.0)).sum::<f32>();
            let line = line + (bend - least).abs() * length * 0.02;
            places.iter().map(move |&label| {
                let cost = line + self.label_cost(route.at(label), edge.label_size) + (label - 0.5).abs() * 2.0;
                (Shape::Arc { bend, label }, cost)
            })
        });
        cheapest(shapes).unwrap_or(Shape::Arc { bend: least, label: 0.5 })
    }

    fn label_cost(&self, centre: Point, size: Point) -> f32 {
        discs(centre, size).map(|(at, radius)| 3.0 * self.obstacles.cost(at, radius)).sum()
    }

    fn entry(&mut self) -> Point {
        let Some(start) = self.node(StateId::START) else { return Point::new(-1.0, 0.0) };
        let sides = [0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0].map(|turn| Point::at_angle(PI + PI * turn));
        let along = |side: Point| [42.0, ENTRY_REACH].map(|reach| start.at + side * reach);
        let cost = |side: Point| along(side).into_iter().map(|at| self.obstacles.cost(at, 12.0)).sum();
        let side = cheapest(sides.into_iter().map(|side| (side, cost(side)))).unwrap_or(sides[0]);
        along(side).into_iter().for_each(|at| self.obstacles.add(at, 8.0, 4.0));
        side
    }

    /// Directions around `state` to try for its next loop or stub, the best first.
    fn sides(&mut self, state: StateId) -> impl Iterator<Item = Point> + use<> {
        self.fan = (state, if self.fan.0 == state { self.fan.1 + 1 } else { 0 });
        const TURNS: [f32; 16] = [0., 8., 2., 6., 10., 14., 4., 12., 1., 3., 5., 7., 9., 11., 13., 15.];
        const DIAGONALS_FIRST: [f32; 16] = [2., 6., 10., 14., 1., 5., 9., 13., 3., 7., 11., 15., 0., 4., 8., 12.];
        let turns = if self.careful { &TURNS[..] } else { &DIAGONALS_FIRST[self.fan.1 % 16..][..1] };
        turns.iter().map(|turn| Point::at_angle(TAU * (turn / 16.0 - 0.25)))
    }

    fn self_loop(&mut self, edge: &Edge) -> Shape {
        let at = self.at(edge.from);
        let shapes = self.sides(edge.from).map(|towards| {
            let route = Shape::Loop { towards }.route(at, at);
            let line: f32 = [0.2, 0.8].into_iter().map(|share| self.obstacles.cost(route.at(share), 10.0)).sum();
            (Shape::Loop { towards }, line + self.label_cost(route.label_at, edge.label_size))
        });
        cheapest(shapes).unwrap_or(edge.shape)
    }

    /// Where a Moore machine's output stands beside `state`.
    fn caption(&mut self, state: StateId) -> Option<Rect> {
        let (at, size) = (self.at(state), Block::of_state(self.job.machine?, state)?.size());
        let sides = [4.0, 12.0, 0.0, 8.0, 2.0, 6.0, 10.0, 14.0].map(|turn| Point::at_angle(TAU * turn / 16.0));
        let offsets = sides.map(|side| side * (RIM + 2.0) + beyond(side, size));
        // It touches its own state on every side, which should not decide.
        let cost = |offset: Point| self.label_cost(at + offset + offset.unit() * 6.0, size);
        let offset = cheapest(offsets.map(|offset| (offset, cost(offset))))?;
        if self.node(state).is_some() {
            discs(at + offset, size).for_each(|(at, radius)| self.obstacles.add(at, radius, 4.0));
        }
        Some(Rect::around(offset, size))
    }

    /// A machine's loop or far edge, and the shift that puts its label just past the end of it.
    fn stub_with_block(&mut self, edge: &Edge) -> (Shape, Point) {
        let (at, is_loop, pitch) = (self.at(edge.from), edge.from == edge.to, self.placed.pitch);
        let reaches = &[0.0, 0.12, 0.24, 0.36][..if is_loop { 1 } else { 4 }];
        let sides: Vec<Point> = self.sides(edge.from).collect();
        let choices = reaches.iter().flat_map(|reach| sides.iter().map(move |&side| (side, 70.0 + reach * pitch)));
        let costs = choices.map(|(side, reach)| {
            let shape = if is_loop { Shape::Loop { towards: side } } else { Shape::Far { tag: side * reach } };
            let route = shape.route(at, at);
            let touch = if is_loop { route.label_at } else { route.tip };
            let centre = touch + beyond(side, edge.label_size);
            let line: f32 = samples(reach + 120.0).map(|share| self.obstacles.cost(route.at(share), 5.0)).sum();
            ((shape, centre - route.label_at), 3.0 * line + self.label_cost(centre, edge.label_size))
        });
        cheapest(costs).unwrap_or((edge.shape, Point::ZERO))
    }

    fn far(&mut self, edge: &mut Edge, symbols: &[Symbol]) -> Shape {
        let at = self.at(edge.from);
        let sides = self.sides(edge.from);
        let turns = self.node(edge.from).is_some_and(|node| node.heading.is_some());
        if let (Some(direction), Some(cell), false) =
            (self.direction(edge.symbols_in(symbols)), self.placed.cell, turns)
        {
            edge.label_size = Point::ZERO;
            // Best of all, the tag stands on the cell that the move enters, if this sheet has no state there.
            let ghost = at + direction * cell;
            let sheet =
                self.node(edge.from).and_then(|node| node.sheet).map(|sheet| &self.placed.sheets[sheet as usize]);
            let key = (ghost.x.round() as i32, ghost.y.round() as i32);
            let is_free = sheet.is_none_or(|sheet| sheet.frame.expand(-0.6 * cell).contains(ghost))
                && self.obstacles.cost(ghost, TAG) == 0.0;
            if self.ghosts.get(&key).map_or(is_free, |&named| named == edge.to) {
                self.ghosts.insert(key, edge.to);
                return Shape::Far { tag: direction * cell };
            }
            let aside = [1.0, -1.0].map(|side| direction * 54.0 + direction.left() * (28.0 * side));
            return Shape::Far {
                tag: cheapest(aside.map(|tag| (tag, self.obstacles.cost(at + tag, 14.0)))).unwrap_or(aside[0]),
            };
        }
        let size = Point::new(edge.label_size.x + 24.0, 2.0 * TAG);
        let tags = sides.map(|side| side * (58.0 + 14.0 * side.x.abs()));
        let costs =
            tags.map(|tag| (Shape::Far { tag }, if self.careful { self.label_cost(at + tag, size) } else { 0.0 }));
        cheapest(costs).unwrap_or(edge.shape)
    }

    /// Makes later edges keep clear of this one.
    fn occupy(&mut self, edge: &Edge) {
        if !self.careful || edge.from > edge.to && edge.shape == (Shape::Step { two_way: true }) {
            return;
        }
        let (from, to) = (self.at(edge.from), self.at(edge.to));
        let route = edge.route(from, to);
        let (length, size) = match edge.shape {
            Shape::Far { tag } if self.job.machine.is_some() => (tag.length(), edge.label_size),
            Shape::Far { tag } => (tag.length(), Point::new(edge.label_size.x + 24.0, 2.0 * TAG)),
            Shape::Loop { .. } => (130.0, edge.label_size),
            _ => (from.distance(to), edge.label_size),
        };
        samples(length).for_each(|share| self.obstacles.add(route.at(share), 6.0, 0.3));
        if size.x > 0.0 {
            let cost = if self.job.machine.is_some() { 6.0 } else { 2.0 };
            discs(route.label_at, size).for_each(|(at, radius)| self.obstacles.add(at, radius, cost));
        }
    }
}

/// Evenly spaced shares of the way along an edge between states that are `length` apart.
fn samples(length: f32) -> impl Iterator<Item = f32> {
    let count = ((length - 40.0) / 20.0).clamp(2.0, 60.0) as usize;
    (1..count).map(move |index| index as f32 / count as f32)
}

/// The first choice of the lowest cost. One that is free ends the search.
fn cheapest<T>(choices: impl IntoIterator<Item = (T, f32)>) -> Option<T> {
    let mut best: Option<(T, f32)> = None;
    for (choice, cost) in choices {
        if cost <= 0.0 {
            return Some(choice);
        }
        if best.as_ref().is_none_or(|best| cost < best.1) {
            best = Some((choice, cost));
        }
    }
    best.map(|(choice, _)| choice)
}
