//! The curves of states and cost.

use bevy_egui::egui::{Rect, RichText, Ui, Vec2b, vec2};
use egui_plot::{Line, Plot};
use indicatif::HumanCount;

use crate::diagram::{Colour, Palette};
use crate::files::counted;
use crate::timeline::Moment;
use crate::viewer::widgets;

const MOST_POINTS: usize = 120;

/// A picture that is on screen in place of the hypothesis.
#[derive(Clone, Copy)]
pub struct StandIn {
    pub name: &'static str,
    pub states: usize,
    /// The actions taken when it came to have so many.
    pub since: u64,
}

struct Curve {
    name: &'static str,
    /// Its last value, in words.
    figure: String,
    colour: Colour,
    points: Vec<[f64; 2]>,
}

pub fn show(ui: &mut Ui, rect: Rect, palette: &Palette, moment: &Moment<'_>, stand_in: Option<StandIn>) {
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    let states = state_curves(palette, moment, stand_in);
    plot(ui, left.with_max_x(left.right() - 10.0), palette, ["States", "by actions"], states);

    let mut history = moment.log.history(moment.cursor, MOST_POINTS);
    history.push(moment.tally);
    let cost = |name, colour, of: fn(&crate::run::Costs) -> u64| {
        let points = history.iter().map(|tally| [tally.actions() as f64, of(&tally.costs) as f64]).collect();
        Curve { name, figure: format!("{} {name}", HumanCount(of(&moment.tally.costs))), colour, points }
    };
    let exploring = cost("exploring", palette.prefix, |costs| costs.exploring.total());
    let asking = cost("asking", palette.suffix, |costs| costs.querying.total());
    plot(ui, right.with_min_x(right.left() + 10.0), palette, ["Cost", "in actions"], vec![exploring, asking]);
}

/// The first of them counts the picture that is on screen.
fn state_curves(palette: &Palette, moment: &Moment<'_>, stand_in: Option<StandIn>) -> Vec<Curve> {
    let size = moment.automaton().len() as u64;
    let hypotheses =
        Curve { name: "states", figure: counted(size, "state"), colour: palette.accept, points: states(moment) };
    let Some(StandIn { name, states, since }) = stand_in else { return vec![hypotheses] };
    let (since, now, height) = (since as f64, moment.tally.actions() as f64, states as f64);
    let shown = Curve {
        name,
        figure: format!("{} in the {name}", counted(states as u64, "state")),
        colour: palette.fresh,
        points: vec![[since, size as f64], [since, height], [now, height]],
    };
    vec![shown, Curve { figure: format!("{} in the last automaton", HumanCount(size)), ..hypotheses }]
}

/// A staircase of the hypotheses' sizes, by the actions taken.
fn states(moment: &Moment<'_>) -> Vec<[f64; 2]> {
    let size = |index| moment.log.automaton(index).len() as f64;
    let count = moment.tally.hypotheses;
    let changes = (1..=count)
        .step_by(count / MOST_POINTS + 1)
        .map(|index| (moment.log.hypothesis_marks()[index - 1].actions, index));
    let mut points = vec![[0.0, 1.0]];
    for (actions, index) in changes.chain([(moment.tally.actions(), count)]) {
        points.extend([[actions as f64, points[points.len() - 1][1]], [actions as f64, size(index)]]);
    }
    points
}

fn plot(ui: &mut Ui, rect: Rect, palette: &Palette, [title, remark]: [&str; 2], curves: Vec<Curve>) {
    let rect = super::headed(ui, rect, palette, title, remark);
    let (picture, figures) = widgets::cut_bottom(rect, 32.0);
    widgets::column(ui, figures.translate(vec2(0.0, 3.0)), &format!("{title} figures"), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for curve in &curves {
            ui.label(RichText::new(&curve.figure).size(11.5).color(curve.colour));
        }
    });
    ui.painter().hline(picture.x_range(), picture.bottom() - 1.0, (1.0, palette.border));
    let highest = curves.iter().flat_map(|curve| &curve.points).fold(4.0, |highest, point| point[1].max(highest));
    widgets::column(ui, picture, &format!("{title} plot"), |ui| {
        let plot = Plot::new(title)
            .min_size(picture.size())
            .height(picture.height())
            .show_axes(false)
            .show_grid(false)
            .show_background(false);
        let still = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
        let widest = curves.iter().flat_map(|curve| &curve.points).fold(10.0, |widest, point| point[0].max(widest));
        still.auto_bounds(Vec2b::FALSE).show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=widest * 1.01);
            plot.set_plot_bounds_y(-0.02 * highest..=highest * 1.06);
            for Curve { name, colour, points, .. } in curves {
                plot.line(Line::new(name, points).color(colour).width(2.0_f32).fill(0.0_f32).fill_alpha(0.1_f32));
            }
        });
    });
}
