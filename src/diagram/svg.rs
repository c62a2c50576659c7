//! SVG files.

use std::fmt::{self, Display, Write};

use super::label::text_width;
use super::{Align, Canvas, Colour, Diagram, Marks, Palette, Point, Rect, Stroke, View, notes};

/// The whole of `diagram`, with a note of what it leaves out.
pub fn svg(diagram: &Diagram, palette: &Palette) -> String {
    marked_svg(diagram, palette, &Marks::default())
}

/// The same, with `marks` lit.
pub fn marked_svg(diagram: &Diagram, palette: &Palette, marks: &Marks) -> String {
    let bounds = diagram.bounds();
    let notes = notes(diagram);
    let note_size = (bounds.size().x / 90.0).max(13.0);
    let width = notes.iter().map(|note| text_width(note, note_size) + 40.0).fold(bounds.size().x, f32::max);
    let screen = Rect::new(Point::ZERO, Point::new(width, bounds.size().y));
    let footer = if notes.is_empty() { 0.0 } else { (notes.len() as f32 + 0.5) * note_size * 1.5 };
    let mut file = SvgFile::new(screen.size() + Point::new(0.0, footer), palette);
    diagram.paint(&mut file, &View { screen, centre: bounds.centre(), scale: 1.0 }, palette, marks);
    for (line, note) in notes.iter().enumerate() {
        let at = Point::new(20.0, screen.max.y + (line as f32 + 0.4) * note_size * 1.5);
        file.text(at, Align::Left, note, note_size, palette.muted);
    }
    file.finish()
}

pub(crate) struct SvgFile(String);

impl SvgFile {
    pub(crate) fn new(size: Point, palette: &Palette) -> Self {
        /// A larger picture opens shrunk, and loses nothing by it.
        const LONGEST_SIDE: f32 = 2400.0;
        let shown = size * (LONGEST_SIDE / size.x.max(size.y)).min(1.0);
        let mut file = Self(String::new());
        file.put(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {size}" {}>"#,
            shown.x.ceil(),
            shown.y.ceil(),
            r#"font-family="'DejaVu Sans', Verdana, sans-serif" text-anchor="middle" fill="none""#,
            size = Pair(size),
        ));
        file.rect(Rect::new(Point::ZERO, size), 0.0, palette.background);
        file
    }

    pub(crate) fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    pub(crate) fn put(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }
}

impl Canvas for SvgFile {
    fn rect(&mut self, rect: Rect, corner_radius: f32, fill: Colour) {
        let [x, y, width, height, corner] =
            [rect.min.x, rect.min.y, rect.size().x, rect.size().y, corner_radius].map(Tenths);
        let fill = Paint("fill", Some(fill));
        self.put(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}"{fill}/>"#));
    }

    fn circle(&mut self, centre: Point, radius: f32, fill: Option<Colour>, outline: Option<Stroke>) {
        let [x, y, radius] = [centre.x, centre.y, radius].map(Tenths);
        self.put(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}"{}{}/>"#, Paint("fill", fill), Pen(outline)));
    }

    fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.put(format_args!(r#"<path d="M{}L{}"{}/>"#, Pair(from), Pair(to), Pen(Some(stroke))));
    }

    fn curve(&mut self, points: [Point; 4], stroke: Stroke) {
        let [a, b, c, d] = points.map(Pair);
        self.put(format_args!(r#"<path d="M{a}C{b} {c} {d}"{}/>"#, Pen(Some(stroke))));
    }

    fn triangle(&mut self, corners: [Point; 3], fill: Colour) {
        let [a, b, c] = corners.map(Pair);
        self.put(format_args!(r#"<path d="M{a}L{b} {c}Z"{}/>"#, Paint("fill", Some(fill))));
    }

    fn text(&mut self, at: Point, align: Align, text: &str, size: f32, colour: Colour) {
        // Not every program that shows SVG knows `dominant-baseline`.
        let [x, y, size] = [at.x, at.y + size * 0.35, size].map(Tenths);
        let anchor = match align {
            Align::Left => r#" text-anchor="start""#,
            Align::Centre => "",
            Align::Right => r#" text-anchor="end""#,
        };
        let (text, fill) = (quick_xml::escape::escape(printable(text)), Paint("fill", Some(colour)));
        self.put(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}"{anchor}{fill}>{text}</text>"#));
    }
}

/// XML cannot hold most control characters, even escaped, so they are spelt as in Rust.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// A number to one decimal place. Integers are several times quicker to format than floats.
struct Tenths(f32);

impl Display for Tenths {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (f64::from(self.0) * 10.0).round() as i64;
        const DECIMALS: [&str; 10] = ["", ".1", ".2", ".3", ".4", ".5", ".6", ".7", ".8", ".9"];
        if tenths < 0 {
            out.write_char('-')?;
        }
        (tenths.unsigned_abs() / 10).fmt(out)?;
        out.write_str(DECIMALS[(tenths.unsigned_abs() % 10) as usize])
    }
}

struct Pair(Point);

impl Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", Tenths(self.0.x), Tenths(self.0.y))
    }
}

/// The attributes for a `fill` or a `stroke`.
struct Paint(&'static str, Option<Colour>);

impl Display for Paint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(name, Some(colour)) = self else { return Ok(()) };
        write!(out, r#" {name}="{colour}""#)?;
        match colour.0[3] {
            u8::MAX => Ok(()),
            alpha => write!(out, r#" {name}-opacity="{:.2}""#, f32::from(alpha) / 255.0),
        }
    }
}

struct Pen(Option<Stroke>);

impl Display for Pen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Stroke { width, colour }) = self.0 else { return Ok(()) };
        write!(out, r#"{} stroke-width="{}""#, Paint("stroke", Some(colour)), Tenths(width))
    }
}
