//! Art as pixels. Each picture is drawn at about the size that it is shown at, so it is sharp on any screen.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};
use bevy::asset::RenderAssetUsages;
use bevy::image::{Image, ImageSampler};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use resvg::{tiny_skia, usvg};

use crate::scenery::{Art, Png, Sprite};

/// The window's own fonts, in the order that they are tried.
static FONTS: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| {
    let files = [dejavu::sans::bold(), dejavu::sans::regular(), epaint_default_fonts::NOTO_EMOJI_REGULAR];
    files.into_iter().filter_map(|file| FontRef::try_from_slice(file).ok()).collect()
});

/// A picture at one resolution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Raster {
    art: Art,
    side: u32,
}

impl Raster {
    /// The smallest of a few resolutions that has at least `pixels` a side.
    pub fn new(art: Art, pixels: f32) -> Self {
        const SIDES: [u32; 12] = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384];
        // A bar is one colour, and so one texture serves every trail.
        let pixels = if art == Art::Sprite(Sprite::Bar) { 0.0 } else { pixels };
        Self { art, side: SIDES.into_iter().find(|&side| side as f32 >= pixels).unwrap_or(512) }
    }

    pub fn is_authors(&self) -> bool {
        matches!(self.art, Art::Png(_))
    }

    /// Whether `old` is of an earlier reading of the same file. The editor reads them again at each change.
    pub fn supersedes(&self, old: &Self) -> bool {
        matches!((&self.art, &old.art), (Art::Png(new), Art::Png(old)) if new != old && new.0 == old.0)
    }

    /// Not premultiplied.
    pub fn draw(&self) -> RgbaImage {
        match &self.art {
            Art::Sprite(sprite) => draw_sprite(*sprite, self.side),
            Art::Letter(letter) => draw_letter(*letter, self.side),
            Art::Png(png) => draw_png(png, self.side).unwrap_or_else(|| draw_letter('?', self.side)),
        }
    }

    pub(super) fn image(&self) -> Image {
        let mut image = image([self.side as usize; 2], bled(&self.draw()).into_raw());
        image.sampler = ImageSampler::linear();
        image
    }
}

pub(super) fn image([width, height]: [usize; 2], bytes: Vec<u8>) -> Image {
    let extent = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    Image::new(extent, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}

fn draw_sprite(sprite: Sprite, side: u32) -> RgbaImage {
    let tree = usvg::Tree::from_str(sprite.svg(), &usvg::Options::default()).expect("the tests draw every sprite");
    let mut pixmap = tiny_skia::Pixmap::new(side, side).expect("a raster is never empty");
    let scale = side as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    RgbaImage::from_fn(side, side, |x, y| {
        let colour = pixmap.pixels()[(y * side + x) as usize].demultiply();
        Rgba([colour.red(), colour.green(), colour.blue(), colour.alpha()])
    })
}

/// A letter that no font has is the first font's empty box.
fn draw_letter(letter: char, side: u32) -> RgbaImage {
    let mut picture = RgbaImage::new(side, side);
    let font = FONTS.iter().find(|font| font.glyph_id(letter).0 != 0).unwrap_or(&FONTS[0]);
    let height = side as f32 * Art::LETTER_SIZE * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
    let Some(glyph) = font.outline_glyph(font.glyph_id(letter).with_scale(height)) else { return picture };
    let [left, top] =
        [glyph.px_bounds().width(), glyph.px_bounds().height()].map(|size| side.saturating_sub(size as u32) / 2);
    glyph.draw(|x, y, coverage| {
        if let Some(pixel) = picture.get_pixel_mut_checked(left + x, top + y) {
            *pixel = Rgba([u8::MAX, u8::MAX, u8::MAX, (coverage * 255.0) as u8]);
        }
    });
    picture
}

/// It keeps its shape, in the middle of the square. Pixel art keeps its hard edges.
fn draw_png(Png(bytes): &Png, side: u32) -> Option<RgbaImage> {
    let whole = image::load_from_memory_with_format(bytes, image::ImageFormat::Png).ok()?.into_rgba8();
    let longest = whole.width().max(whole.height());
    let [width, height] = [whole.width(), whole.height()].map(|size| (size * side / longest).max(1));
    let fitted = match longest < side {
        true => imageops::resize(&whole, width, height, FilterType::Nearest),
        false => imageops::thumbnail(&whole, width, height),
    };
    let mut picture = RgbaImage::new(side, side);
    imageops::replace(&mut picture, &fitted, i64::from(side - width) / 2, i64::from(side - height) / 2);
    Some(picture)
}

/// Gives each clear pixel the colour of its most solid neighbour. Filtering would otherwise darken every edge.
fn bled(picture: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(picture.width(), picture.height(), |x, y| {
        let own = *picture.get_pixel(x, y);
        if own[3] > 0 {
            return own;
        }
        let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        let solid =
            around.into_iter().filter_map(|(x, y)| picture.get_pixel_checked(x, y)).max_by_key(|pixel| pixel[3]);
        solid.map_or(own, |&Rgba([red, green, blue, _])| Rgba([red, green, blue, 0]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_and_letter_draws_something_of_its_own() {
        let arts = Sprite::ALL.iter().map(|&sprite| Art::Sprite(sprite)).chain("cmЖ?!–✔✘🔔".chars().map(Art::Letter));
        let pictures: Vec<_> = arts.map(|art| Raster::new(art, 30.0).draw()).collect();
        for (index, picture) in pictures.iter().enumerate() {
            assert!(picture.pixels().any(|pixel| pixel[3] > 0) && !pictures[..index].contains(picture), "{index}");
        }
    }

    #[test]
    fn a_png_keeps_its_shape_and_a_broken_one_is_a_question_mark() {
        let mut bytes = Vec::new();
        let wide = RgbaImage::from_pixel(4, 2, Rgba([200, 10, 10, 255]));
        wide.write_with_encoder(image::codecs::png::PngEncoder::new(&mut bytes)).unwrap();
        let draw = |bytes: &[u8]| Raster::new(Art::Png(Png(bytes.into())), 16.0).draw();
        let rows: Vec<u8> = (0..16).map(|y| draw(&bytes).get_pixel(0, y)[3]).collect();
        assert_eq!(rows, [[0; 4], [255; 4], [255; 4], [0; 4]].concat());
        assert_eq!(draw(&bytes[..40]), Raster::new(Art::Letter('?'), 16.0).draw());
    }
}
