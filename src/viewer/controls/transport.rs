//! Play, pause, step, speed and the timeline.

use bevy_egui::egui::{Align2, ComboBox, CursorIcon, Painter, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::diagram::{Colour, Palette};
use crate::files::counted;
use crate::learn::LearnerKind;
use crate::timeline::{Cursor, Goal, Mark, Speed, Stride};
use crate::viewer::run_view::RunView;
use crate::viewer::theme::regular;
use crate::viewer::widgets::{self, Icon, icon_button};

const COUNTS_WIDTH: f32 = 215.0;
/// A click this many points from a mark means the mark.
const SNAP: f32 = 4.0;

impl RunView {
    pub(in crate::viewer) fn show_transport(&mut self, ui: &mut Ui, rect: Rect, palette: &Palette) {
        let before = self.player.cursor();
        let buttons = widgets::row(ui, rect, "transport", |ui| {
            self.transport_buttons(ui, palette);
            ui.min_rect()
        });
        let track = Rect::from_x_y_ranges(buttons.right() + 24.0..=rect.right() - COUNTS_WIDTH, rect.y_range());
        self.timeline(ui, track, palette);
        self.lesson.is_composing &= before == self.player.cursor();

        let moment = self.player.moment();
        let (tally, actions) = (moment.tally, moment.tally.costs.actions());
        let lines = match moment.job.sample {
            Some(_) => [counted(tally.merge_events as u64, "step"), String::new()],
            None => [
                format!("{} · {}", counted(moment.examples(), "example"), counted(tally.queries, "query")),
                format!("{} · {}", counted(actions.steps, "step"), counted(actions.resets, "reset")),
            ],
        };
        for (line, drop) in lines.into_iter().zip([-8.0, 8.0]) {
            ui.painter().text(
                rect.right_center() + vec2(-6.0, drop),
                Align2::RIGHT_CENTER,
                line,
                regular(11.5),
                palette.muted.into(),
            );
        }
    }

    fn transport_buttons(&mut self, ui: &mut Ui, palette: &Palette) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let stride = if self.player.job().sample.is_some() { Stride::Finding } else { self.stride };
        let is_running = self.player.is_playing() || self.player.is_seeking();
        for (icon, help) in [
            (Icon::ToStart, "To the start (Home)".to_owned()),
            (Icon::Back, format!("One {} back", stride.name())),
            (if is_running { Icon::Pause } else { Icon::Play }, "Play or pause (Space)".to_owned()),
            (Icon::Forward, format!("One {} on", stride.name())),
            (Icon::ToEnd, "To the end (End)".to_owned()),
        ] {
            if icon_button(ui, palette, icon).on_hover_text(help).clicked() {
                match icon {
                    Icon::ToStart => self.player.seek(Cursor::START),
                    Icon::Back => self.player.step_back(stride),
                    Icon::Play | Icon::Pause => self.play_or_pause(),
                    Icon::Forward => self.player.step_forward(stride),
                    Icon::ToEnd => self.player.go_to(Goal::End),
                }
            }
        }
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.x = 6.0;
        if self.player.job().sample.is_none() {
            let menu = ComboBox::from_id_salt("stride").width(130.0).selected_text(format!("By {}", stride.name()));
            let menu = menu.show_ui(ui, |ui| {
                for stride in Stride::ALL {
                    ui.selectable_value(&mut self.stride, stride, format!("By {}", stride.name()));
                }
            });
            menu.response.on_hover_text("What the step buttons step by");
        }
        let menu =
            ComboBox::from_id_salt("speed").width(130.0).height(400.0).selected_text(self.player.speed.to_string());
        let menu = menu.show_ui(ui, |ui| {
            for speed in Speed::LADDER {
                ui.selectable_value(&mut self.player.speed, speed, speed.to_string());
            }
        });
        menu.response.on_hover_text("The story pace walks what matters, and hurries through the rest (− and +)");
        if !matches!(self.player.job().options.learner, LearnerKind::Rpni | LearnerKind::BlueFringe) {
            widgets::toggle(ui, palette, &mut self.player.stops_before_splits, "Predict")
                .on_hover_text("Stop before each split, so that the class can say what it will be (P)");
        }
    }

    /// The timeline runs at the story's pace, which spreads the findings out.
    fn timeline(&mut self, ui: &Ui, rect: Rect, palette: &Palette) {
        let response = ui.interact(rect.expand2(vec2(8.0, -8.0)), ui.id().with("timeline"), Sense::CLICK | Sense::DRAG);
        let (length, log) = (self.player.length().max(1e-9), self.player.log());
        let x_of = |seconds: f64| rect.left() + rect.width() * (seconds / length) as f32;
        let seconds_at = |x: f32| f64::from((x - rect.left()) / rect.width()).clamp(0.0, 1.0) * length;
        let (painter, middle, now) = (ui.painter(), rect.center().y, x_of(self.player.seconds()));

        let bar = Rect::from_x_y_ranges(rect.x_range(), middle - 2.5..=middle + 2.5);
        painter.rect_filled(bar, 2.5, palette.raised.mix(palette.text, 0.08));
        painter.rect_filled(bar.with_max_x(now), 2.5, palette.accent);
        paint_marks(painter, log.surprise_marks(), x_of, middle - 14.0..=middle - 6.0, palette.reject);
        paint_marks(painter, log.split_marks(), x_of, middle + 6.0..=middle + 14.0, palette.fresh);
        paint_marks(painter, log.cause_marks(), x_of, middle + 6.0..=middle + 14.0, palette.fresh);
        if log.ending().is_none() {
            painter.text(
                pos2(rect.right() + 4.0, middle),
                Align2::LEFT_CENTER,
                "⋯",
                regular(13.0),
                palette.muted.into(),
            );
        }
        painter.circle(
            pos2(now, middle),
            if response.hovered() { 8.0 } else { 7.0 },
            palette.current,
            Stroke::new(2.0, palette.panel),
        );

        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        // A run that splits has given up its search for causes by then.
        let has_split = log.split_marks().first().is_some_and(|first| x_of(first.seconds) - SNAP <= pointer.x);
        let (marks, name) = match (pointer.y < middle, has_split) {
            (true, _) => (log.surprise_marks(), "Surprise"),
            (false, true) => (log.split_marks(), "Split"),
            (false, false) => (log.cause_marks(), "Cause"),
        };
        let next = marks.partition_point(|mark| x_of(mark.seconds) < pointer.x);
        let distance = |&index: &usize| (x_of(marks[index].seconds) - pointer.x).abs();
        let near = (next.saturating_sub(1)..marks.len().min(next + 1))
            .min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let near =
            near.filter(|index| distance(index) <= SNAP && (pointer.y - middle).abs() > 4.0 && !response.dragged());
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        let goal = near.map_or(Goal::Seconds(seconds_at(pointer.x)), |index| Goal::At(marks[index].cursor));
        if response.clicked() || response.dragged() {
            self.player.pause();
            self.player.go_to(goal);
        } else if let Some(index) = near {
            response.on_hover_text_at_pointer(format!("{name} {}", index + 1));
        } else {
            response
                .on_hover_text_at_pointer("Drag to scrub. Surprises are marked above, and causes and splits below.");
        }
    }
}

/// One tick for each mark, leaving out those that would touch the one before.
fn paint_marks(
    painter: &Painter,
    mut marks: &[Mark],
    x_of: impl Fn(f64) -> f32,
    y: std::ops::RangeInclusive<f32>,
    colour: Colour,
) {
    while let Some(mark) = marks.first() {
        let x = x_of(mark.seconds);
        painter.rect_filled(Rect::from_x_y_ranges(x - 1.0..=x + 1.0, y.clone()), 0.0, colour);
        marks = &marks[marks.partition_point(|mark| x_of(mark.seconds) < x + 3.0).max(1)..];
    }
}
