//! Edit mode, driven as an author would.

use std::time::Duration;

use automaze::scenery::{Art, Sprite};
use automaze::viewer::edit::Editor;
use automaze::world::Cell;
use bevy_egui::egui::{Key, Modifiers, Pos2, pos2};
use tempfile::TempDir;

use crate::entities::{has_sprite, stamps_on};
use crate::screen::Screen;

const HALL: &str = r#"Scene(
    name: "Hall",
    map: [
        "@...G", // mine
        ".....",
    ],
    expect: (states: 10, shortest: 4, accepts: ["RRRR"], rejects: ["R"]),
)
"#;

/// The window in Edit mode, on a file of its own.
struct Author {
    screen: Screen,
    folder: TempDir,
}

impl Author {
    fn of(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("scene.ron"), text).unwrap();
        Self::within(folder)
    }

    fn within(folder: TempDir) -> Self {
        let mut screen = Screen::of(folder.path().join("scene.ron").to_str().unwrap());
        screen.editor = Some(Editor::new(folder.path().join("drafts")));
        let mut author = Self { screen, folder };
        author.click("Edit");
        author
    }

    fn editor(&self) -> &Editor {
        self.screen.editor.as_ref().unwrap()
    }

    fn text(&self) -> &str {
        self.editor().text().unwrap()
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..12_000 {
            self.screen.frame();
            if is_done(self) {
                return self.screen.settle();
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("it never happened, with the text {}", self.text());
    }

    /// Reading and analysis have threads of their own.
    fn wait(&mut self) {
        self.wait_until(|author| author.editor().is_up_to_date());
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.screen.click(label);
        self.wait();
    }

    fn place(&self, (x, y): (usize, usize)) -> Pos2 {
        self.editor().position_of(Cell::new(x, y)).unwrap()
    }

    fn paint(&mut self, from: (usize, usize), to: (usize, usize)) {
        self.screen.drag(self.place(from), self.place(to));
        self.wait();
    }

    fn command(&mut self, key: Key) {
        self.screen.press_with(Modifiers::COMMAND, &[key]);
        self.wait();
    }

    /// Puts the caret at the end of the text's line `number`, from 1.
    fn go_to_line(&mut self, number: usize) {
        self.screen.drag(pos2(1300.0, 400.0), pos2(1300.0, 400.0));
        self.screen.press_with(Modifiers::CTRL | Modifiers::COMMAND, &[Key::Home]);
        self.screen.press(&[vec![Key::ArrowDown; number - 1], vec![Key::End]].concat());
    }

    fn saved(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("scene.ron")).unwrap()
    }
}

#[test]
fn a_stroke_is_painted_analysed_undone_and_saved() {
    let mut author = Author::of(HALL);
    assert!(author.screen.has("Solvable in 4 actions") && !has_sprite(&author.screen, Sprite::Wall));
    author.paint((2, 0), (2, 1));
    assert!(author.screen.has("No solution") && has_sprite(&author.screen, Sprite::Wall));
    author.command(Key::Z);
    assert_eq!(author.text(), HALL);
    author.paint((2, 0), (2, 0));
    author.command(Key::S);
    assert_eq!(author.saved(), HALL.replace("@...G", "@.#.G"));
}

#[test]
fn one_click_brings_a_stale_expect_up_to_date() {
    let mut author = Author::of(HALL);
    assert!(!author.screen.has("Update expect"));
    author.paint((2, 0), (2, 0));
    assert!(author.screen.has("expected 10 states"));
    author.click("Update expect");
    let expect = r#"expect: (states: 9, shortest: 6, accepts: ["#;
    assert!(author.text().contains(expect) && author.text().contains(r#"rejects: ["R", "RRRR"]"#), "{}", author.text());
    assert!(!author.screen.has("expected") && !author.screen.has("Update expect") && !author.text().contains("[]"));
    author.command(Key::Z);
    assert_eq!(author.text(), HALL.replace("@...G", "@.#.G"), "it is one step of undo");
}

#[test]
fn enter_keeps_the_indent() {
    let mut author = Author::of(HALL);
    author.go_to_line(5);
    author.screen.press(&[Key::Enter]);
    author.screen.write("\"..~..\",");
    author.wait();
    assert_eq!(author.text(), HALL.replace("    ],", "        \"..~..\",\n    ],"));
    assert!(has_sprite(&author.screen, Sprite::Lava));
}

#[test]
fn new_can_start_blank_and_the_old_work_is_kept() {
    let mut author = Author::of(HALL);
    author.paint((1, 1), (1, 1));
    author.click("New");
    author.click("Blank");
    assert!(
        author.text().contains("\"@......\"") && !author.text().contains("//") && !author.text().contains("legend")
    );
    assert_eq!(author.saved(), HALL);
    assert!(Author::within(author.folder).text().contains("\".#...\""));
}

#[test]
fn a_walk_by_hand_becomes_an_expectation_and_watch_runs_the_edits() {
    let mut author = Author::of(HALL);
    author.screen.press(&[Key::ArrowDown, Key::ArrowRight]);
    author.click("Expect rejected");
    assert!(author.text().contains(r#"rejects: ["R", "DR"]"#));
    author.paint((1, 0), (1, 0));
    author.screen.click("Watch");
    author
        .wait_until(|author| author.screen.shell.target().source().is_some_and(|source| source.text.contains("@#..G")));
}

#[test]
fn a_save_from_elsewhere_reloads_the_scene() {
    let mut author = Author::of(HALL);
    std::fs::write(author.folder.path().join("scene.ron"), HALL.replace("Hall", "Cellar")).unwrap();
    author.wait_until(|author| author.text().contains("Cellar") && author.screen.has("Cellar ▾"));
}

impl Author {
    /// Clicks the swatch under `caption` whose tooltip has `hint`.
    fn pick(&mut self, caption: &str, hint: &str) {
        let top = self.screen.find(caption).y + 26.0;
        let mut places = (0..20).map(|index| pos2(38.0 + 34.0 * (index % 4) as f32, top + 34.0 * (index / 4) as f32));
        let place = places.find(|&place| {
            self.screen.hover(place);
            self.screen.is_idle();
            self.screen.has(hint)
        });
        let place = place.unwrap_or_else(|| panic!("no swatch says `{hint}`"));
        self.screen.drag(place, place);
    }
}

#[test]
fn things_counters_and_sight_come_from_the_palette() {
    let mut author = Author::of(r#"Scene(name: "Hall", map: ["@...G", "...##"])"#);
    author.pick("With a name", "uses one up");
    author.paint((3, 0), (3, 0));
    assert!(
        author.screen.has("No solution") && author.screen.has("gold 0") && has_sprite(&author.screen, Sprite::Lock)
    );
    author.pick("In this scene", "Add(");
    author.paint((0, 1), (0, 1));
    assert!(author.screen.has("Solvable in 6 actions"), "{}", author.text());
    author.pick("Things", "catches the agent");
    author.paint((1, 1), (1, 1));
    assert!(has_sprite(&author.screen, Sprite::Guard));
    author.click("Sees it all");
    author.click("Sees 1 around");
    assert!(author.text().contains("sight: Around(1)") && author.screen.has("The agent sees"));
}

#[test]
fn a_png_beside_the_scene_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::from_pixel(8, 8, image::Rgba([250, 0, 0, 255])).save(folder.path().join("cat.png")).unwrap();
    let text = r#"Scene(name: "Hall", map: ["@..G"], looks: { 'G': (name: "cat", picture: "cat.png") })"#;
    std::fs::write(folder.path().join("scene.ron"), text).unwrap();
    let mut author = Author::within(folder);
    let has_png = |author: &Author| stamps_on(&author.screen).iter().any(|stamp| matches!(stamp.art, Art::Png(_)));
    author.paint((1, 0), (1, 0));
    assert!(has_png(&author));
    author.screen.click("Watch");
    author
        .wait_until(|author| author.screen.shell.target().source().is_some_and(|source| source.text.contains("@#.G")));
    assert!(has_png(&author) && author.screen.has("cat"));
}
