//! Learning curves: accuracy against actions, with a panel for each target.

use indexmap::IndexSet;

use super::{Axis, LONGEST_NAME, MARGIN, TEXT, abbreviated, colour_of};
use crate::diagram::label::{shorten, text_width};
use crate::diagram::svg::SvgFile;
use crate::diagram::{Align, Canvas, Colour, Palette, Point, Rect, Stroke};

/// How one learner did on one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Curves {
    pub target: String,
    pub learner: String,
    /// For each seed: the actions and the accuracy of each hypothesis, in order.
    pub runs: Vec<Vec<(u64, f64)>>,
}

const PANEL: Point = Point::new(560.0, 260.0);
/// A panel with its title and labels, and where in that the panel is.
const CELL: Point = Point::new(PANEL.x + 100.0, PANEL.y + 100.0);
const INSET: Point = Point::new(46.0, 36.0);
const TOP: f32 = 108.0;
const PANELS_A_ROW: usize = 2;

/// An SVG plot with a line for each learner: the median over its seeds, within the band of their range.
pub fn plot_curves(curves: &[Curves], palette: &Palette) -> String {
    let targets: IndexSet<&str> = curves.iter().map(|curves| curves.target.as_str()).collect();
    let learners: IndexSet<&str> = curves.iter().map(|curves| curves.learner.as_str()).collect();
    let (across, down) = (targets.len().clamp(1, PANELS_A_ROW), targets.len().div_ceil(PANELS_A_ROW));
    let mut file = SvgFile::new(Point::new(MARGIN + across as f32 * CELL.x, TOP + down as f32 * CELL.y), palette);
    file.text(Point::new(MARGIN, 32.0), Align::Left, "Accuracy against actions", 20.0, palette.text);
    let key = "The median and the range over seeds. A dot marks where the median run ended.";
    file.text(Point::new(MARGIN, 58.0), Align::Left, key, 13.0, palette.muted);
    let mut at = Point::new(MARGIN, 86.0);
    for learner in &learners {
        file.line(
            at,
            at + Point::new(18.0, 0.0),
            Stroke { width: 3.0, colour: colour_of(learner, &learners, palette) },
        );
        file.text(at + Point::new(24.0, 0.0), Align::Left, learner, 13.0, palette.text);
        at.x += text_width(learner, 13.0) + 44.0;
    }
    for (index, &target) in targets.iter().enumerate() {
        let cell = Point::new((index % across) as f32 * CELL.x + MARGIN, (index / across) as f32 * CELL.y + TOP);
        let own: Vec<&Curves> = curves.iter().filter(|curves| curves.target == target).collect();
        let panel = Panel::new(cell + INSET, &own);
        panel.draw_frame(&mut file, target, palette);
        let mut ends: Vec<Point> = Vec::new();
        for curves in own {
            let colour = colour_of(&curves.learner, &learners, palette);
            let Some(end) = panel.draw(&mut file, &curves.runs, colour) else { continue };
            // A dot that would hide another becomes a ring round it.
            let hidden = ends.iter().filter(|other| other.distance(end) < 3.0).count();
            file.circle(
                end,
                3.5 + 3.0 * hidden as f32,
                (hidden == 0).then_some(colour),
                Some(Stroke { width: 2.0, colour }),
            );
            ends.push(end);
        }
    }
    file.finish()
}

struct Panel {
    area: Rect,
    axis: Axis,
    /// The accuracy at the bottom, in tenths.
    floor: u32,
}

impl Panel {
    fn new(corner: Point, curves: &[&Curves]) -> Self {
        let runs = curves.iter().flat_map(|curves| &curves.runs);
        // The axis starts before the first change, and not at the first action: the time between is flat.
        let first_change = |run: &Vec<(u64, f64)>| {
            run.windows(2).find(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0.saturating_sub(1))
        };
        let actions = runs.clone().flat_map(|run| [first_change(run), run.last().map(|last| last.0)]).flatten();
        let lowest = runs.flatten().map(|&(_, accuracy)| accuracy).fold(0.5, f64::min);
        let axis = Axis::over(actions, corner.x, PANEL.x);
        Self { area: Rect::new(corner, PANEL), axis, floor: (lowest * 10.0) as u32 }
    }

    fn y(&self, accuracy: f64) -> f32 {
        self.area.min.y + PANEL.y * (1.0 - accuracy as f32) * 10.0 / (10 - self.floor) as f32
    }

    fn draw_frame(&self, file: &mut SvgFile, title: &str, palette: &Palette) {
        let (Rect { min, max }, grid) = (self.area, Stroke { width: 1.0, colour: palette.border });
        file.rect(self.area, 0.0, palette.panel);
        file.text(min - Point::new(0.0, 18.0), Align::Left, &shorten(title, LONGEST_NAME), TEXT, palette.text);
        for tenths in self.floor..=10 {
            let y = self.y(f64::from(tenths) / 10.0);
            file.line(Point::new(min.x, y), Point::new(max.x, y), grid);
            file.text(Point::new(min.x - 8.0, y), Align::Right, &format!("{}%", tenths * 10), 12.0, palette.muted);
        }
        for tick in self.axis.ticks() {
            let x = self.axis.x(tick);
            file.line(Point::new(x, min.y), Point::new(x, max.y), grid);
            file.text(Point::new(x, max.y + 16.0), Align::Centre, &abbreviated(tick), 12.0, palette.muted);
        }
        let below = Point::new(self.area.centre().x, max.y + 38.0);
        file.text(below, Align::Centre, "actions (steps plus resets)", 12.0, palette.muted);
    }

    /// Goes pixel by pixel, so the file's size does not grow with the runs. Gives the median run's end.
    fn draw(&self, file: &mut SvgFile, runs: &[Vec<(u64, f64)>], colour: Colour) -> Option<Point> {
        let mut ends: Vec<f64> = runs.iter().filter_map(|run| Some(run.last()?.0 as f64)).collect();
        let [_, usual_end, last_end] = spread(&mut ends)?;
        let column = |actions: f64| (self.axis.x(actions as u64) - self.area.min.x).ceil().min(PANEL.x) as usize;
        let heights = |column: usize| {
            // A little more keeps rounding from hiding a point that is exactly here.
            let actions = self.axis.actions(self.area.min.x + column as f32) * 1.0001;
            let then = |run: &Vec<(u64, f64)>| Some(run[..run.partition_point(|at| at.0 as f64 <= actions)].last()?.1);
            Some((column, spread(&mut runs.iter().filter_map(then).collect::<Vec<_>>())?.map(|share| self.y(share))))
        };
        let columns: Vec<(usize, [f32; 3])> = (0..=column(last_end)).filter_map(heights).collect();
        let at = |column: usize, y: f32| Point::new(self.area.min.x + column as f32, y);
        for level in columns.chunk_by(|one, next| (one.1[0], one.1[2]) == (next.1[0], next.1[2])) {
            let (first, [low, _, high]) = level[0];
            if low != high {
                file.rect(Rect::between(at(first, low), at(first + level.len(), high)), 0.0, colour.faded(0.16));
            }
        }
        let (stroke, mut pen) = (Stroke { width: 2.0, colour }, None);
        for level in columns.chunk_by(|one, next| one.1[1] == next.1[1]) {
            let (from, to) = (at(level[0].0, level[0].1[1]), at(level[level.len() - 1].0, level[0].1[1]));
            pen.replace(to).into_iter().for_each(|before| file.line(before, from, stroke));
            file.line(from, to, stroke);
        }
        heights(column(usual_end)).map(|(column, [_, y, _])| at(column, y))
    }
}

/// The least, the median and the most.
fn spread(values: &mut [f64]) -> Option<[f64; 3]> {
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some([values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]])
}
