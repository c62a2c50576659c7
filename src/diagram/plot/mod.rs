//! The cost plot: what each learner spent on each target.

mod curves;

pub use curves::{Curves, plot_curves};

use indexmap::IndexSet;

use super::label::{shorten, text_width};
use super::svg::SvgFile;
use super::{Align, Canvas, Colour, Palette, Point, Rect, Stroke};

/// The actions that one learner took on one target, over several seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct Cost {
    pub target: String,
    pub learner: String,
    pub median: u64,
    pub least: u64,
    pub most: u64,
    /// Whether every seed ended with the exact automaton.
    pub exact: bool,
}

const TEXT: f32 = 14.0;
const MARGIN: f32 = 24.0;
const ROW: f32 = 22.0;
const AXIS_WIDTH: f32 = 620.0;
const TOP: f32 = 104.0;
const LONGEST_NAME: usize = 40;

/// An SVG plot with one band for each target and one row in it for each learner, on a log axis.
pub fn plot(costs: &[Cost], palette: &Palette) -> String {
    let targets: IndexSet<&str> = costs.iter().map(|cost| cost.target.as_str()).collect();
    let learners: IndexSet<&str> = costs.iter().map(|cost| cost.learner.as_str()).collect();
    let widest = |names: &IndexSet<&str>| {
        names.iter().map(|name| text_width(&shorten(name, LONGEST_NAME), TEXT)).fold(0.0, f32::max)
    };
    let left = 2.0 * MARGIN + widest(&targets) + 20.0 + widest(&learners) + 12.0;
    let axis = Axis::over(costs.iter().flat_map(|cost| [cost.least, cost.most]), left, AXIS_WIDTH);
    let bottom = TOP + costs.len() as f32 * ROW + targets.len() as f32 * ROW;
    let width = axis.left + AXIS_WIDTH + 100.0;
    let mut file = SvgFile::new(Point::new(width, bottom + MARGIN), palette);
    file.text(Point::new(MARGIN, 32.0), Align::Left, "Actions to learn each target", 20.0, palette.text);
    let hollow = if costs.iter().all(|cost| cost.exact) { "" } else { " Hollow: not every seed ended exact." };
    let key = format!("Steps plus resets: the median and the range over seeds.{hollow}");
    file.text(Point::new(MARGIN, 58.0), Align::Left, &key, 13.0, palette.muted);
    let mut top = TOP;
    for &target in &targets {
        let rows: Vec<&Cost> = costs.iter().filter(|cost| cost.target == target).collect();
        let band =
            Rect::new(Point::new(MARGIN, top), Point::new(width - 2.0 * MARGIN, (rows.len() as f32 + 0.7) * ROW));
        file.rect(band, 8.0, palette.panel);
        let name_at = Point::new(MARGIN + 14.0, band.centre().y);
        file.text(name_at, Align::Left, &shorten(target, LONGEST_NAME), TEXT, palette.text);
        for x in axis.ticks().map(|tick| axis.x(tick)) {
            let stroke = Stroke { width: 1.0, colour: palette.border };
            file.line(Point::new(x, band.min.y), Point::new(x, band.max.y), stroke);
        }
        for (row, cost) in rows.iter().enumerate() {
            let colour = colour_of(&cost.learner, &learners, palette);
            draw_row(&mut file, cost, top + (row as f32 + 0.85) * ROW, &axis, colour, palette);
        }
        top += (rows.len() as f32 + 1.0) * ROW;
    }
    for tick in axis.ticks() {
        file.text(Point::new(axis.x(tick), TOP - 14.0), Align::Centre, &abbreviated(tick), 12.0, palette.muted);
    }
    file.finish()
}

fn colour_of(learner: &str, learners: &IndexSet<&str>, palette: &Palette) -> Colour {
    // Blue comes first: the series' yellow is its weakest colour on white.
    palette.series[(learners.get_index_of(learner).unwrap_or_default() + 1) % palette.series.len()]
}

fn draw_row(file: &mut SvgFile, cost: &Cost, y: f32, axis: &Axis, colour: Colour, palette: &Palette) {
    let at = |actions: u64| Point::new(axis.x(actions), y);
    let learner = shorten(&cost.learner, LONGEST_NAME);
    file.text(Point::new(axis.left - 14.0, y), Align::Right, &learner, 13.0, palette.muted);
    file.rect(Rect::between(at(cost.least), at(cost.most)).expand(3.0), 3.0, colour.faded(0.4));
    let fill = if cost.exact { colour } else { palette.panel };
    file.circle(at(cost.median), 5.0, Some(fill), Some(Stroke { width: 2.0, colour }));
    file.text(at(cost.most) + Point::new(13.0, 0.0), Align::Left, &grouped(cost.median), 12.0, palette.text);
}

/// Whole powers of ten, from `first` to `last`.
struct Axis {
    left: f32,
    width: f32,
    first: u32,
    last: u32,
}

impl Axis {
    fn over(actions: impl Iterator<Item = u64> + Clone, left: f32, width: f32) -> Self {
        let first = actions.clone().map(|actions| actions.max(1).ilog10()).min().unwrap_or(0);
        let last = actions.map(|actions| (actions.max(2) - 1).ilog10() + 1).fold(first + 1, u32::max);
        Self { left, width, first, last }
    }

    fn ticks(&self) -> impl Iterator<Item = u64> {
        (self.first..=self.last).filter_map(|power| 10_u64.checked_pow(power))
    }

    fn x(&self, actions: u64) -> f32 {
        let powers = (actions.max(1) as f32).log10() - self.first as f32;
        self.left + self.width * powers / (self.last - self.first) as f32
    }

    fn actions(&self, x: f32) -> f64 {
        let powers = f64::from((x - self.left) / self.width) * f64::from(self.last - self.first);
        10_f64.powf(f64::from(self.first) + powers)
    }
}

fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

fn abbreviated(power_of_ten: u64) -> String {
    match power_of_ten {
        1_000_000_000.. => format!("{} billion", grouped(power_of_ten / 1_000_000_000)),
        1_000_000.. => format!("{} million", power_of_ten / 1_000_000),
        _ => grouped(power_of_ten),
    }
}
