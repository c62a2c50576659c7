//! The viewer as a browser's page has it: links in and out, and files with no path.

use automaze::files::NamedFile;
use automaze::link::Link;
use automaze::timeline::{Goal, Stride};
use automaze::viewer::edit::Editor;
use automaze::viewer::{Mode, Request, ShareError, Venue};
use bevy_egui::egui::{Key, Modifiers};
use tempfile::TempDir;

use crate::screen::Screen;

const OWN: &str = r#"Scene(name: "Mine", map: ["@..G"])"#;

/// A tab of the browser whose storage is `drafts`.
fn tab(drafts: &TempDir, fragment: &str) -> Screen {
    let mut screen = Screen::of("corridor");
    (screen.shell.venue, screen.editor) = (Venue::Page, Some(Editor::new(drafts.path().to_owned())));
    screen.viewer.open_link(Link::read_kept(fragment), &mut screen.shell);
    screen.settle();
    screen
}

fn link(screen: &mut Screen) -> Result<String, ShareError> {
    screen.viewer.link(&screen.shell, screen.editor.as_ref())
}

fn title(screen: &Screen) -> String {
    screen.viewer.window_title(&screen.shell)
}

fn text(screen: &Screen) -> &str {
    screen.editor.as_ref().unwrap().text().unwrap()
}

fn bring(screen: &mut Screen, name: &str, text: &str) {
    screen.viewer.open_files(vec![NamedFile { name: name.to_owned(), bytes: text.into() }], &mut screen.shell);
    screen.settle();
}

fn retype(screen: &mut Screen, text: &str) {
    screen.shell.mode = Mode::Edit;
    screen.settle();
    screen.click("Scene(");
    screen.press_with(Modifiers::COMMAND, &[Key::A]);
    screen.write(text);
    while !screen.editor.as_ref().unwrap().is_up_to_date() {
        screen.frame();
    }
}

#[test]
fn a_shared_link_shows_the_same_run_moment_and_taught_words() {
    let drafts = tempfile::tempdir().unwrap();
    let mut teacher = tab(&drafts, "scene=key-and-door&seed=3&at=start");
    teacher.viewer.run.player.hand_over(teacher.shell.target().alphabet().parse("DDRURRR").unwrap());
    teacher.settle();
    teacher.viewer.run.player.pause();
    teacher.go_to(Goal::Count(Stride::Finding, 4));
    teacher.click("Share");
    assert_eq!(teacher.shell.request, Some(Request::Share));
    let fragment = link(&mut teacher).unwrap();
    assert!(fragment.starts_with("scene=key-and-door&seed=3&taught=0:DDRURRR&at=action:"), "{fragment}");
    let student = tab(&drafts, &fragment);
    assert_eq!(title(&student), title(&teacher));
    assert_eq!(student.viewer.run.player.cursor().at_rest(), teacher.viewer.run.player.cursor().at_rest());
}

#[test]
fn a_link_that_is_refused_leaves_the_run_alone() {
    let drafts = tempfile::tempdir().unwrap();
    for (fragment, message) in [("own=1AAAA", "damaged"), ("scene=chime", "chimes"), ("scene=chimes&hint=Q", "hint=Q")]
    {
        let screen = tab(&drafts, fragment);
        assert!(screen.has(message) && title(&screen).starts_with("Corridor"), "{fragment}");
    }
}

#[test]
fn a_link_has_the_unsaved_edits_and_a_reload_comes_back_to_them() {
    let (drafts, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut author = tab(&drafts, "scene=chimes");
    retype(&mut author, "Scene(");
    assert_eq!(link(&mut author), Err(ShareError::Faulty));
    retype(&mut author, OWN);
    assert_eq!(text(&tab(&elsewhere, &link(&mut author).unwrap())), OWN);

    author.shell.mode = Mode::Watch;
    author.settle();
    author.go_to(Goal::End);
    let mut reloaded = tab(&drafts, &author.viewer.link_to_resume(&author.shell).unwrap());
    assert_eq!((title(&reloaded), text(&reloaded)), (title(&author), OWN));
    assert_eq!(link(&mut reloaded), link(&mut author));
    assert!(title(&tab(&drafts, "scene=chimes")).starts_with("Chimes"));
}

#[test]
fn a_draft_belongs_to_one_text_and_not_to_its_name() {
    let drafts = tempfile::tempdir().unwrap();
    let (mut screen, other, edited) = (tab(&drafts, ""), OWN.replace("@..G", "@G"), OWN.replace("@..G", "@....G"));
    bring(&mut screen, "my level.RON", OWN);
    retype(&mut screen, &edited);
    let way_back = screen.viewer.link_to_resume(&screen.shell).unwrap();
    bring(&mut screen, "my level.RON", &other);
    assert_eq!(text(&screen), other);
    assert_eq!(text(&tab(&drafts, &way_back)), edited);
}

#[test]
fn a_guess_link_tells_nothing_on_screen_or_in_the_address() {
    let drafts = tempfile::tempdir().unwrap();
    let mut teacher = tab(&drafts, "scene=chimes&mode=guess&hint=RRR");
    let fragment = link(&mut teacher).unwrap();
    let mut student = tab(&drafts, &fragment);
    assert!(title(&student).starts_with("A secret world") && !student.has("Chimes"));
    assert_eq!(student.viewer.link_to_resume(&student.shell).unwrap(), fragment);
    assert!(!fragment.contains("chimes") && !fragment.contains("hint"));
    student.viewer.open_link(Link::read("mode=guess"), &mut student.shell);
    student.settle();
    assert_eq!((title(&student), link(&mut student)), ("Puzzles · Guess · automaze".into(), Ok("mode=puzzles".into())));
}

#[test]
fn a_frame_offers_only_the_run_and_the_way_out() {
    let mut screen = tab(&tempfile::tempdir().unwrap(), "scene=chimes");
    screen.shell.venue = Venue::Embedded;
    screen.settle();
    assert!(screen.has("Teach") && !screen.has("Seed") && !screen.has("Export"));
    screen.click("Full window");
    assert_eq!(screen.shell.request, Some(Request::FullWindow));
}
