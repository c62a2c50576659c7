//! One scene in the editor, and how its panels are laid out.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{Rect, Ui, vec2};

use super::brushes::Brushes;
use super::findings::{self, Wish};
use super::map::{MapView, Overlay};
use super::play::Walk;
use super::text::{self, TextView};
use super::toolbar::{self, Toolbar};
use crate::author::editing::{Document, Edit, Findings, Gesture, Home, Inspector, Pictures};
use crate::automaton::StateId;
use crate::files::InputError;
use crate::platform::Instant;
use crate::timeline::Waker;
use crate::viewer::Shell;
use crate::viewer::automaton::{AutomatonView, Subject};
use crate::viewer::widgets::{self, cut_bottom, cut_top};
use crate::viewer::world::Board;
use crate::world::World;

/// A draft is written when the text has been still for this long, or has gone unwritten for ten times that.
const DRAFT_DELAY: Duration = Duration::from_millis(300);

pub struct Session {
    pub document: Document,
    inspector: Inspector,
    /// The revision that the run is on. `None` if it is on the file, and the text differs from that.
    running: Option<u64>,
    /// Edit mode has been shown since the run was last brought up to date.
    was_shown: bool,
    /// The first and the last change that the draft does not have, and the last one's revision.
    undrafted: Option<(Instant, Instant, u64)>,
    /// The revision whose draft could not be written, so that it is reported once.
    draft_failed_at: Option<u64>,
    /// Counts presses of the pointer. A stroke's gesture is even and a burst of typing's is odd, so they never join.
    gestures: u64,
    toolbar: Toolbar,
    brushes: Brushes,
    map: MapView,
    text: TextView,
    walk: Walk,
    automaton: AutomatonView,
}

impl Session {
    /// `opened` is the scene before any edit.
    pub fn new(document: Document, opened: &Arc<World>, waker: Waker) -> Self {
        let mut inspector = Inspector::new(move || waker.wake());
        inspector.take_pictures_from(Pictures::Among(opened.picture_files().into()));
        Self {
            inspector,
            running: (!document.is_modified()).then(|| document.revision()),
            document,
            was_shown: false,
            undrafted: None,
            draft_failed_at: None,
            gestures: 0,
            toolbar: Toolbar::default(),
            brushes: Brushes::default(),
            map: MapView::default(),
            text: TextView::default(),
            walk: Walk::default(),
            automaton: AutomatonView::default(),
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        let ((reading, verdict), revision) = (self.inspector.latest(), self.document.revision());
        let is_judged = verdict.is_some_and(|verdict| verdict.0 == revision);
        reading.is_some_and(|reading| reading.revision == revision && (is_judged || reading.world.is_err()))
    }

    pub fn board(&self) -> Option<Board> {
        self.map.board
    }

    pub fn file_is_running(&mut self) {
        self.running = (!self.document.is_modified()).then(|| self.document.revision());
    }

    /// After a visit to Edit mode, the world of the text if the run is not on it yet.
    pub fn take_edited_world(&mut self) -> Option<Result<World, InputError>> {
        let revision = self.document.revision();
        self.was_shown &= self.running != Some(revision);
        if !self.was_shown {
            return None;
        }
        self.inspect();
        let reading = self.inspector.latest().0.filter(|reading| reading.revision == revision)?;
        self.was_shown = false;
        if reading.world.is_ok() {
            self.running = Some(revision);
        }
        Some(reading.world.clone().map(Arc::unwrap_or_clone))
    }

    /// The world of the text as it was last read, if that differs from what the run is on.
    pub fn edited_world(&self) -> Option<Result<Arc<World>, InputError>> {
        let reading = self.inspector.latest().0.filter(|reading| self.running != Some(reading.revision))?;
        Some(reading.world.clone())
    }

    /// The world of unsaved work that has just been taken up, for the run to go on with at once.
    pub fn take_drafted_world(&mut self) -> Option<World> {
        let world = World::parse(&self.document.source()).and_then(|world| self.inspector.pictures().give_to(world));
        let world = world.ok().filter(|_| self.document.is_modified())?;
        self.running = Some(self.document.revision());
        Some(world)
    }

    fn inspect(&mut self) {
        if let Home::File(path) = self.document.home()
            && let folder = path.parent().unwrap_or(path)
            && !matches!(self.inspector.pictures(), Pictures::Folder(known) if known == folder)
        {
            self.inspector.take_pictures_from(Pictures::Folder(folder.to_owned()));
        }
        self.inspector.inspect(self.document.revision(), || self.document.source());
    }

    pub fn keep_draft(&mut self, shell: &mut Shell) {
        self.undrafted = None;
        if self.draft_failed_at != Some(self.document.revision())
            && let Err(error) = self.document.keep_draft()
        {
            self.draft_failed_at = Some(self.document.revision());
            shell.report_error(format!("Unsaved work will not survive closing the window: {error}"));
        }
    }

    fn keep_draft_soon(&mut self, ui: &Ui, shell: &mut Shell) {
        let (now, revision) = (Instant::now(), self.document.revision());
        if !self.document.draft_is_stale() || self.draft_failed_at == Some(revision) {
            return;
        }
        let (first, last, seen) = self.undrafted.unwrap_or((now, now, revision));
        let last = if seen == revision { last } else { now };
        self.undrafted = Some((first, last, revision));
        if now - last >= DRAFT_DELAY || now - first >= 10 * DRAFT_DELAY {
            self.keep_draft(shell);
        } else {
            ui.ctx().request_repaint_after(DRAFT_DELAY);
        }
    }

    fn apply(&mut self, edit: &Edit, gesture: Option<Gesture>) {
        if let Err(error) = self.document.apply(edit, gesture) {
            self.toolbar.complain(error, &self.document);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.was_shown = true;
        let (palette, revision) = (shell.palette(), self.document.revision());
        let (bar, rest) = cut_top(ui.max_rect(), 46.0);
        let (banner, rest) = cut_top(rest, if self.document.has_conflict() { 46.0 } else { 0.0 });
        let panes = Panes::within(rest.shrink2(vec2(10.0, 0.0)).with_max_y(rest.bottom() - 10.0));
        for card in [panes.brushes, panes.findings, panes.text, panes.automaton] {
            ui.painter().rect_filled(card, 10.0, palette.panel);
        }
        self.toolbar.show(ui, bar.shrink2(vec2(14.0, 0.0)), shell, &mut self.document);
        if self.document.has_conflict() {
            toolbar::show_conflict(ui, banner.shrink2(vec2(10.0, 0.0)), palette, &mut self.document);
        }
        if ui.input(|input| input.pointer.any_pressed()) {
            self.gestures += 1;
        }

        let (reading, verdict) = self.inspector.latest();
        let reading = reading.as_deref();
        let sketch = reading.and_then(|reading| reading.sketch.as_ref());
        let world = reading.and_then(|reading| reading.world.as_ref().ok());
        let found = verdict.as_ref().and_then(|(_, found)| found.as_ref().ok());
        // Places in the text, and counts to write into it, hold only for the revision that they came from.
        let fresh_reading = reading.filter(|reading| reading.revision == self.document.revision());
        let fresh = found.filter(|_| verdict.as_ref().is_some_and(|verdict| verdict.0 == self.document.revision()));

        if let Some(edit) = world.and_then(|world| self.walk.show(ui, panes.walk, shell, world)) {
            self.apply(&edit, None);
        }
        if let Some(sketch) = sketch {
            self.brushes.show(ui, panes.brushes.shrink(12.0), shell, sketch);
            let solution =
                found.filter(|_| world.is_some()).and_then(|found| Some((&*found.world, found.shortest.as_deref()?)));
            let overlay = Overlay { solution, walk: world.map(|world| self.walk.route(world)) };
            for edit in self.map.show(ui, panes.map, shell, sketch, &self.brushes.tool, &overlay) {
                self.apply(&edit, Some(Gesture(2 * self.gestures)));
            }
        }
        match findings::show(ui, panes.findings.shrink2(vec2(14.0, 10.0)), palette, reading, verdict.as_ref()) {
            Some(Wish::Walk(letters)) => self.walk.set(letters),
            Some(Wish::Edit(edit)) if fresh.is_some() => self.apply(&edit, None),
            _ => {}
        }
        let is_unedited = self.document.revision() == revision;
        let marks =
            text::marks(fresh_reading.filter(|_| is_unedited), fresh.map(Arc::as_ref), self.map.hovered, palette);
        if let Some((text, burst)) = self.text.show(ui, panes.text.shrink(8.0), palette, self.document.text(), &marks) {
            self.document.set_text(text, Some(Gesture(2 * (self.gestures + burst) + 1)));
        }
        self.show_automaton(ui, panes.automaton, shell, found, world.is_some());

        self.inspect();
        self.keep_draft_soon(ui, shell);
    }

    fn show_automaton(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shell: &mut Shell,
        found: Option<&Arc<Findings>>,
        is_valid: bool,
    ) {
        let palette = shell.palette();
        let (header, body) = cut_top(rect.shrink2(vec2(10.0, 4.0)), 34.0);
        widgets::row(ui, header, "truth", |ui| widgets::heading(ui, palette, 13.5, "True automaton", ""));
        let Some(found) = found else { return };
        widgets::row_from_right(ui, header, "truth controls", |ui| self.automaton.controls(ui, palette));
        let subject = Subject { world: Some(found.world.clone()), is_exact: true, ..Subject::new(found.truth.clone()) };
        let (walk, hovered) = (&self.walk, self.map.hovered);
        ui.painter().rect_filled(body.with_max_y(body.bottom() - 6.0), 8.0, palette.background);
        self.automaton.show(ui, body.with_max_y(body.bottom() - 6.0), shell, subject, |facts, marks| {
            let word = facts.dfa.alphabet().parse(walk.letters()).unwrap_or_default();
            let end = marks.walk(&facts.dfa, StateId::START, &word, palette.prefix);
            marks
                .rings
                .extend(hovered.into_iter().flat_map(|cell| facts.states_at(cell)).map(|state| (state, palette.fresh)));
            marks.fills.insert(end, palette.current);
            end
        });
        if !is_valid {
            ui.painter().rect_filled(body, 8.0, palette.panel.faded(0.75));
        }
    }
}

struct Panes {
    brushes: Rect,
    map: Rect,
    walk: Rect,
    findings: Rect,
    text: Rect,
    automaton: Rect,
}

impl Panes {
    fn within(rect: Rect) -> Self {
        const GAP: f32 = 10.0;
        let (brushes, rest) = rect.split_left_right_at_x(rect.left() + 164.0);
        let (middle, right) = rest.split_left_right_at_fraction(0.56);
        let (middle, findings) = cut_bottom(middle.shrink2(vec2(GAP, 0.0)), 150.0);
        let (map, walk) = cut_bottom(middle, 46.0);
        let (text, automaton) = right.split_top_bottom_at_fraction(0.54);
        Self { brushes, map, walk, findings, text, automaton: automaton.with_min_y(automaton.top() + GAP) }
    }
}
