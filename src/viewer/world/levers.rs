//! A target without a map: one lever for each action, and a lamp that is lit while it accepts or a display
//! of its output.

use bevy_egui::egui::{Align2, Id, Painter, Rect, Vec2, pos2, vec2};

use crate::automaton::Symbol;
use crate::diagram::Point;
use crate::timeline::{Moment, Route, Spelling, brief_output};
use crate::viewer::exhibit::{Content, Framing};
use crate::viewer::grid::{Lamp, Lens, Lever, Levers};
use crate::viewer::theme::{bold, regular};
use crate::viewer::{Shell, widgets};

/// Of a larger alphabet, the bank of levers that holds the one being pulled is shown.
const BANK: usize = 60;

/// Returns where each lever is.
pub fn show(
    painter: &Painter,
    rect: Rect,
    shell: &mut Shell,
    spelling: &Spelling,
    route: &Route<'_>,
    moment: &Moment<'_>,
) -> Vec<(Symbol, Rect)> {
    let (palette, scale) = (shell.palette(), painter.pixels_per_point());
    let pulled = route.walked().last().copied();
    let first = pulled.map_or(0, |symbol| symbol.index() / BANK * BANK);
    let symbols: Vec<_> = spelling.alphabet().symbols().skip(first).take(BANK).collect();
    let cabinet = Rect::from_center_size(rect.center(), vec2(rect.width().min(520.0), rect.height().min(370.0)));
    painter.rect_filled(cabinet, 18.0, palette.panel);
    let (top, bank) = widgets::cut_top(cabinet.shrink(18.0), cabinet.height() * 0.42);

    let lamp = (!moment.job.has_outputs())
        .then(|| Lamp { place: bulb(top).into(), is_lit: verdict(moment, route) == Some(true) });
    let (mut levers, mut labels, mut places) = (Vec::new(), Vec::new(), Vec::new());
    let side_with =
        |rows: usize| (bank.width() / symbols.len().div_ceil(rows) as f32).min(bank.height() / rows as f32 / 1.3);
    let rows = (1..=6).max_by(|&one, &other| side_with(one).total_cmp(&side_with(other))).unwrap_or(1);
    let (side, columns) = (side_with(rows).min(110.0), symbols.len().div_ceil(rows).max(1));
    let corner = bank.center() - vec2(columns as f32, rows as f32 * 1.3) * side / 2.0;
    for (index, &symbol) in symbols.iter().enumerate() {
        let at = corner + vec2((index % columns) as f32, (index / columns) as f32 * 1.3) * side;
        let is_last = pulled == Some(symbol);
        let colour = match is_last {
            true if route.is_in_suffix(route.begun - 1) => palette.suffix,
            true => palette.prefix,
            false => palette.outline,
        };
        // It springs back between two pulls, so that a repeated action can be counted.
        let pull = if is_last { ((route.progress - 0.15) / 0.3).clamp(0.0, 1.0) } else { 0.0 };
        levers.push(Lever { place: Rect::from_min_size(at, Vec2::splat(side)).into(), tint: colour, pull });
        places.push((symbol, Rect::from_min_size(at, vec2(1.0, 1.3) * side)));
        let name = spelling.glyph(symbol);
        let size = (side * 0.22).min(1.45 * side / name.chars().count() as f32).round().max(6.0);
        let ink = if is_last { colour } else { palette.text };
        labels.push((pos2(at.x + side / 2.0, at.y + side * 1.12), name, size, ink));
    }
    let (rect, lens) = (cabinet.shrink(10.0), Lens { side: 1.0, scale_factor: scale, area: None });
    let framing = Framing { rect, centre: Point::from(rect.center()), lens, background: palette.panel };
    shell.exhibits.show(painter, Id::new("levers"), framing, Content::Levers(Levers { levers, lamp }));
    for (at, name, size, ink) in labels {
        painter.text(at, Align2::CENTER_CENTER, name, bold(size), ink.into());
    }
    if moment.job.has_outputs() {
        show_display(painter, top.shrink2(vec2(10.0, 22.0)), shell, moment.output(route));
    } else {
        label_lamp(painter, top, shell, moment, route);
    }
    places
}

fn bulb(top: Rect) -> Rect {
    Rect::from_center_size(top.center() - vec2(0.0, 12.0), Vec2::splat(top.height() - 26.0))
}

fn verdict(moment: &Moment<'_>, route: &Route<'_>) -> Option<bool> {
    moment
        .sighting(route)
        .map(|(accepted, _)| accepted)
        .or_else(|| moment.true_verdict(route.walked()))
        .or(route.verdict)
}

fn label_lamp(painter: &Painter, top: Rect, shell: &Shell, moment: &Moment<'_>, route: &Route<'_>) {
    let (palette, lamp) = (shell.palette(), verdict(moment, route));
    let (_, word, colour) = widgets::verdict_look(palette, lamp);
    let colour = if lamp == Some(true) { colour } else { palette.muted };
    painter.text(top.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, word, regular(13.0), colour.into());

    if let Some((_, Some(view))) = moment.sighting(route) {
        let (text, colours) = (format!("sight {view}"), [palette.text, palette.raised]);
        widgets::chip(
            painter,
            bulb(top).right_center() + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            &text,
            bold(13.0),
            colours,
        );
    }
}

fn show_display(painter: &Painter, rect: Rect, shell: &Shell, output: Option<&str>) {
    let palette = shell.palette();
    painter.rect_filled(rect, 10.0, palette.background);
    painter.text(rect.min + vec2(12.0, 8.0), Align2::LEFT_TOP, "output", regular(11.5), palette.muted.into());
    let (text, colour) =
        output.map_or(("…".to_owned(), palette.muted), |output| (brief_output(output), palette.accept));
    let size = (1.35 * rect.width() / text.chars().count() as f32).clamp(9.0, 24.0).floor();
    painter.text(rect.center() + vec2(0.0, 4.0), Align2::CENTER_CENTER, text, bold(size), colour.into());
}
