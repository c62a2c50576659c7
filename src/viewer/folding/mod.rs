//! A prefix tree folding into an automaton.

mod history;
mod layout;
mod picture;

use std::sync::Arc;

use bevy_egui::egui::{Sense, Ui};

use super::automaton::EguiCanvas;
use super::widgets::{cut_bottom, placeholder};
use crate::automaton::Alphabet;
use crate::diagram::Palette;
use crate::learn::merge::{Excerpt, Folding};
use layout::Layout;
use picture::Picture;

const HISTORY_HEIGHT: f32 = 84.0;
const GLIDE_SECONDS: f32 = 0.45;

/// Remembers the last picture, so that states can glide from it to the next.
#[derive(Default)]
pub struct FoldingView {
    /// With the number of the tree that it is of.
    shown: Option<(u32, Arc<Excerpt>)>,
    before: Option<Arc<Excerpt>>,
    /// From 0 to 1.
    glide: f32,
}

impl FoldingView {
    /// Fills the room that is left in `ui`.
    pub fn show(&mut self, ui: &mut Ui, folding: &Folding, alphabet: &Alphabet, palette: &Palette) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let Some(event) = folding.last() else {
            *self = Self::default();
            return placeholder(&painter, response.rect, palette, &folding.sentence(alphabet));
        };
        self.advance(folding.trees(), &event.excerpt, ui.input(|input| input.stable_dt).min(0.1));
        if self.before.is_some() {
            ui.ctx().request_repaint();
        }
        let (above, below) = cut_bottom(response.rect, HISTORY_HEIGHT);
        let mut layout = Layout::new(&event.excerpt, above.into());
        if let Some(before) = &self.before {
            let eased = self.glide * self.glide * (3.0 - 2.0 * self.glide);
            layout.glide_from(&Layout::new(before, above.into()), eased);
        }
        let canvas = &mut EguiCanvas::new(&painter);
        Picture { canvas, layout: &layout, alphabet, palette }.paint(event);
        history::paint(canvas, below.into(), folding, palette);
    }

    fn advance(&mut self, tree: u32, excerpt: &Arc<Excerpt>, seconds: f32) {
        if !self.shown.as_ref().is_some_and(|(_, shown)| Arc::ptr_eq(shown, excerpt)) {
            // When events come faster than a glide, the picture keeps up with them instead.
            let can_glide = self.before.is_none();
            let last = self.shown.replace((tree, excerpt.clone()));
            self.before = last.filter(|&(last_tree, _)| can_glide && last_tree == tree).map(|(_, last)| last);
            self.glide = 0.0;
        }
        self.glide += seconds / GLIDE_SECONDS;
        self.before.take_if(|_| self.glide >= 1.0);
    }
}
