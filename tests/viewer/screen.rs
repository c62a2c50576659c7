//! The interface with no GPU: frames of egui, read by their text and driven by clicks and keys.

use automaze::run::target::Target;
use automaze::timeline::{Goal, Job, Waker};
use automaze::viewer::edit::Editor;
use automaze::viewer::{Setup, Shell, Viewer};
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, Vec2, vec2};

pub struct Screen {
    pub viewer: Viewer,
    pub shell: Shell,
    pub editor: Option<Editor>,
    /// The last frame's texts, each with its place and the rect that it is clipped to.
    pub texts: Vec<(String, Rect, Rect)>,
    pub input: RawInput,
    pub pixels: Vec2,
    context: egui::Context,
}

impl Screen {
    pub fn of(spec: &str) -> Self {
        Self::new(Job::usual(Target::load(spec, &Default::default()).unwrap()))
    }

    /// Paused at the start.
    pub fn new(job: Job) -> Self {
        let (mut viewer, shell) = Viewer::new(Setup::new(job), Waker::default());
        viewer.fix_frame_time(0.0);
        viewer.run.player.pause();
        let (texts, input, context) = Default::default();
        let mut screen = Self { viewer, shell, editor: None, texts, input, context, pixels: vec2(1400.0, 788.0) };
        screen.settle();
        screen
    }

    pub fn frame(&mut self) {
        self.editor.iter_mut().for_each(|editor| editor.follow(&mut self.shell));
        let mut input = self.input.take();
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.pixels / self.context.zoom_factor()));
        let mut output = self.context.run_ui(input, |ui| self.viewer.show(ui, &mut self.shell, self.editor.as_mut()));
        output.textures_delta.clear();
        let text = |clipped: &egui::epaint::ClippedShape| match &clipped.shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect(), clipped.clip_rect)),
            _ => None,
        };
        self.texts = output.shapes.iter().filter_map(text).collect();
    }

    pub fn settle(&mut self) {
        for _ in 0..4 {
            self.viewer.run.player.wait();
            self.frame();
        }
    }

    pub fn is_idle(&mut self) -> bool {
        (0..60).for_each(|_| self.frame());
        !self.context.has_requested_repaint()
    }

    pub fn bounds(&self) -> Rect {
        self.context.viewport_rect()
    }

    pub fn go_to(&mut self, goal: Goal) {
        self.viewer.run.player.go_to(goal);
        self.settle();
    }

    pub fn has(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, ..)| text.contains(part))
    }

    /// The texts whose middles are in sight within `area`, from the left.
    pub fn texts_in(&self, area: Rect) -> Vec<(&str, Pos2)> {
        let seen = self.texts.iter().filter(|(_, rect, clip)| area.intersect(*clip).contains(rect.center()));
        let mut seen: Vec<_> = seen.map(|(text, rect, _)| (text.as_str(), rect.center())).collect();
        seen.sort_by(|one, other| one.1.x.total_cmp(&other.1.x));
        seen
    }

    /// The middle of the topmost text that holds `part`. One that is just `part` comes first.
    #[track_caller]
    pub fn find(&self, part: &str) -> Pos2 {
        let exact = self.texts.iter().rfind(|(text, ..)| text == part);
        let Some((_, rect, _)) = exact.or(self.texts.iter().rfind(|(text, ..)| text.contains(part))) else {
            panic!("`{part}` is not among {:?}", self.texts.iter().map(|text| &text.0).collect::<Vec<_>>());
        };
        rect.center()
    }

    pub fn send(&mut self, event: Event) {
        self.input.events.push(event);
        self.frame();
    }

    pub fn hover(&mut self, at: Pos2) {
        self.send(Event::PointerMoved(at));
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
            self.send(event);
        }
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let at = self.find(label);
        self.drag(at, at);
    }

    pub fn press(&mut self, keys: &[Key]) {
        self.press_with(Modifiers::NONE, keys);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, keys: &[Key]) {
        for &key in keys {
            self.input.events.extend([true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            }));
            self.settle();
        }
    }

    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.send(Event::Text(letter.into())));
        self.settle();
    }
}
