//! The palette, the fonts and the scale, in egui's terms.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Pos2, Stroke, TextStyle, Vec2, vec2,
};

use crate::diagram::{self, Colour, Palette, Point};

/// The interface is designed at this size in points, and scaled to the window.
pub(super) const DESIGN_SIZE: Vec2 = vec2(1400.0, 787.5);
/// Without the options and the details it needs less room, and so can be read in a smaller frame.
pub(super) const COMPACT_SIZE: Vec2 = vec2(1120.0, 600.0);
/// A tablet is narrow, so a page gives up the slack that the layout has.
pub(super) const PAGE_SIZE: Vec2 = vec2(1280.0, DESIGN_SIZE.y);
const BOLD: &str = "bold";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

impl Theme {
    pub fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &Palette::DARK,
            Self::Light => &Palette::LIGHT,
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Dark,
        }
    }
}

impl From<Colour> for Color32 {
    fn from(Colour([red, green, blue, alpha]): Colour) -> Self {
        Self::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

impl From<Point> for Pos2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<Pos2> for Point {
    fn from(point: Pos2) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<egui::Rect> for diagram::Rect {
    fn from(rect: egui::Rect) -> Self {
        Self { min: rect.min.into(), max: rect.max.into() }
    }
}

impl From<diagram::Rect> for egui::Rect {
    fn from(rect: diagram::Rect) -> Self {
        Self { min: rect.min.into(), max: rect.max.into() }
    }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// DejaVu has the arrows, ticks and Greek letters that egui's own fonts lack. They arrive a frame later.
pub(super) fn install_fonts(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [
        ("sans", dejavu::sans::regular()),
        ("mono", dejavu::sans_mono::regular()),
        (BOLD, dejavu::sans::bold()),
        ("emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    for (family, names) in [
        (FontFamily::Proportional, &["sans", "emoji"][..]),
        (FontFamily::Monospace, &["mono", "sans", "emoji"]),
        (FontFamily::Name(BOLD.into()), &[BOLD, "sans", "emoji"]),
    ] {
        fonts.families.insert(family, names.iter().map(|&name| name.to_owned()).collect());
    }
    context.set_fonts(fonts);
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

/// Scales the interface with the window, so that one layout serves a laptop and a projector.
pub(super) fn scale_to_window(context: &egui::Context, size: Vec2) {
    let fits = context.viewport_rect().size() * context.zoom_factor() / size;
    // A few steps keep the font atlas from being redrawn all through a resize.
    let zoom = ((fits.min_elem() * 16.0 + 0.05).floor() / 16.0).max(0.25);
    if zoom != context.zoom_factor() {
        context.set_zoom_factor(zoom);
    }
}

pub(super) fn apply(context: &egui::Context, palette: &Palette) {
    let (theme, mut visuals) = match palette.is_dark {
        true => (egui::Theme::Dark, egui::Visuals::dark()),
        false => (egui::Theme::Light, egui::Visuals::light()),
    };
    visuals.weak_text_color = Some(palette.muted.into());
    visuals.panel_fill = palette.panel.into();
    visuals.window_fill = palette.panel.into();
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.window_corner_radius = CornerRadius::same(14);
    visuals.menu_corner_radius = CornerRadius::same(9);
    visuals.extreme_bg_color = palette.background.into();
    visuals.faint_bg_color = palette.raised.into();
    visuals.error_fg_color = palette.reject.into();
    visuals.warn_fg_color = palette.warning.into();
    visuals.selection.bg_fill = palette.accent.mix(palette.panel, 0.72).into();
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.accent.into();
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    let widgets = &mut visuals.widgets;
    for (look, lift) in [
        (&mut widgets.noninteractive, 0.0),
        (&mut widgets.inactive, 0.0),
        (&mut widgets.hovered, 0.1),
        (&mut widgets.active, 0.18),
        (&mut widgets.open, 0.1),
    ] {
        look.bg_fill = palette.raised.mix(palette.text, lift).into();
        look.weak_bg_fill = look.bg_fill;
        look.bg_stroke = Stroke::NONE;
        look.fg_stroke = Stroke::new(1.4, palette.text);
        look.corner_radius = CornerRadius::same(7);
        look.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.border);

    context.set_theme(theme);
    context.global_style_mut(|style| {
        style.visuals = visuals;
        style.text_styles = [
            (TextStyle::Small, regular(11.5)),
            (TextStyle::Body, regular(13.5)),
            (TextStyle::Button, regular(13.0)),
            (TextStyle::Heading, bold(18.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = 26.0;
        style.spacing.menu_margin = egui::Margin::same(8);
        style.spacing.tooltip_width = 380.0;
        style.interaction.selectable_labels = false;
    });
}
