//! Small GIFs of flat-coloured pictures. A frame holds only the pixels that changed, and its
//! palette keeps the colours of flat areas exactly, so that a patch never shows against its ground.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::{Rgb, RgbImage};
use rustc_hash::{FxHashMap, FxHashSet};

/// The palette's first entry stands for "as in the last frame".
const UNCHANGED: u8 = 0;
/// Few shades along the edges of lines and letters compress much better than many.
const MOST_COLOURS: usize = 127;
/// A colour within this squared distance of one in the palette needs no entry of its own ..
const SAME_SHADE: u32 = 500;
/// .. unless it is a ground, which somewhere in the picture runs for this many pixels.
const GROUND_RUN: usize = 12;

#[derive(Default)]
pub struct GifWriter {
    last: Option<RgbImage>,
    frames: Vec<Frame<'static>>,
    seconds: f64,
}

impl GifWriter {
    /// Shows `picture` for `seconds`. All pictures have one size.
    pub fn add(&mut self, picture: RgbImage, seconds: f64) {
        let hundredths = |seconds: f64| (seconds * 100.0).round() as u64;
        let delay = (hundredths(self.seconds + seconds) - hundredths(self.seconds)) as u16;
        self.seconds += seconds;
        let is_changed =
            |&(x, y, pixel): &(u32, u32, &Rgb<u8>)| self.last.as_ref().is_none_or(|last| last[(x, y)] != *pixel);
        let changed: Vec<_> =
            picture.enumerate_pixels().filter(is_changed).map(|(x, y, pixel)| (x, y, pixel.0)).collect();
        match (patch(&changed, &grounds(&picture)), self.frames.last_mut()) {
            (Some(frame), _) => self.frames.push(Frame { delay, ..frame }),
            (None, Some(last)) => last.delay = last.delay.saturating_add(delay),
            (None, None) => {}
        }
        self.last = Some(picture);
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        let (width, height) = self.last.map_or((1, 1), |last| last.dimensions());
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner()
    }
}

fn grounds(picture: &RgbImage) -> FxHashSet<[u8; 3]> {
    let runs = picture.as_raw().as_chunks::<3>().0.chunk_by(PartialEq::eq);
    runs.filter(|run| run.len() >= GROUND_RUN).map(|run| run[0]).collect()
}

/// A compressed frame of the pixels, which come row by row.
fn patch(pixels: &[(u32, u32, [u8; 3])], grounds: &FxHashSet<[u8; 3]>) -> Option<Frame<'static>> {
    let (top, bottom) = (pixels.first()?.1, pixels.last()?.1);
    let (left, right) = (pixels.iter().map(|pixel| pixel.0).min()?, pixels.iter().map(|pixel| pixel.0).max()?);
    let (width, height) = (right - left + 1, bottom - top + 1);
    let (palette, index_of) = palette(pixels.iter().map(|pixel| pixel.2), grounds);
    let mut indices = vec![UNCHANGED; (width * height) as usize];
    for (x, y, colour) in pixels {
        indices[((y - top) * width + x - left) as usize] = index_of[colour];
    }
    let mut frame = Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some([[0; 3]].into_iter().chain(palette).flatten().collect()),
        buffer: Cow::Owned(indices),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    Some(frame)
}

/// The palette from its second entry on, and each colour's entry.
fn palette(
    pixels: impl Iterator<Item = [u8; 3]>,
    grounds: &FxHashSet<[u8; 3]>,
) -> (Vec<[u8; 3]>, FxHashMap<[u8; 3], u8>) {
    let mut counts = FxHashMap::<[u8; 3], u32>::default();
    pixels.for_each(|colour| *counts.entry(colour).or_default() += 1);
    let mut commonest: Vec<_> = counts.into_iter().collect();
    commonest.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));

    let distance = |a: [u8; 3], b: [u8; 3]| a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    let mut palette: Vec<[u8; 3]> = Vec::new();
    for &(colour, _) in &commonest {
        let is_distinct = || palette.iter().all(|&other| distance(colour, other) > SAME_SHADE);
        if palette.len() < MOST_COLOURS && (grounds.contains(&colour) || is_distinct()) {
            palette.push(colour);
        }
    }
    let nearest =
        |colour| (1..).zip(&palette).min_by_key(|&(_, &entry)| distance(colour, entry)).map_or(1, |found| found.0);
    let index_of = commonest.iter().map(|&(colour, _)| (colour, nearest(colour))).collect();
    (palette, index_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_hold_only_what_changed_and_repeats_only_add_time() {
        let ground = RgbImage::from_pixel(40, 30, Rgb([20, 22, 27]));
        let mut marked = ground.clone();
        marked[(7, 9)] = Rgb([240, 170, 60]);
        let mut writer = GifWriter::default();
        for picture in [ground, marked.clone(), marked] {
            writer.add(picture, 0.125);
        }
        let bytes = writer.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames: Vec<_> = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
        assert_eq!(frames.iter().map(|frame| frame.delay).collect::<Vec<_>>(), [13, 25]);
        assert!(frames[0].buffer.chunks(4).all(|pixel| pixel == [20, 22, 27, 255]));
        assert_eq!((frames[1].left, frames[1].top, &frames[1].buffer[..]), (7, 9, &[240, 170, 60, 255][..]));
    }
}
