//! A canvas on a browser's page. `web/site/page.js` is the other half: the address, files, the clipboard and typing.

use std::cell::RefCell;

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiInput, EguiOutput, EguiPreUpdateSet, egui};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::NamedFile;
use crate::link::Link;
use crate::run::target::Target;
use crate::timeline::{Job, Waker};
use crate::viewer::edit::Editor;
use crate::viewer::guess::GuessTab;
use crate::viewer::shell::Request;
use crate::viewer::{Setup, Shell, Venue, Viewer};
use crate::world::built_in;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn wakeSoon();
    fn endFrame(is_waiting: bool) -> bool;
    fn showViewer();
    fn announce(title: &str, notice: &str);
    fn loseGraphics(cause: &str);
    fn keepPlace(link: Option<String>, link_to_resume: Option<String>);
    fn share(link: &str);
    fn openFullWindow(link: &str);
    fn chooseFiles();
    fn copy(text: &str);
    fn setTyping(is_typing: bool, x: f32, y: f32);
}

/// What the page has to tell the viewer.
pub enum PageEvent {
    Link(String),
    /// One that the page kept before it was reloaded.
    Resume(String),
    Files(Vec<NamedFile>),
    Input(egui::Event),
    News(String),
    Error(String),
}

thread_local! {
    static EVENTS: RefCell<Vec<PageEvent>> = const { RefCell::new(Vec::new()) };
    static WAKER: RefCell<Waker> = RefCell::default();
}

/// Has another frame drawn. winit overlooks a call from within a frame, so the viewer goes by way of the script.
pub fn wake() {
    WAKER.with_borrow(Waker::wake);
}

/// It may be called before the page is open.
pub fn tell(event: PageEvent) {
    EVENTS.with_borrow_mut(|events| events.push(event));
    wake();
}

/// Returns at once. The browser then calls for the frames.
pub fn open_page(venue: Venue) {
    let window = Window {
        title: "automaze".to_owned(),
        canvas: Some("#viewer".to_owned()),
        fit_canvas_to_parent: true,
        // The script chooses which keys the browser keeps.
        prevent_default_event_handling: false,
        focused: venue == Venue::Page,
        ..default()
    };
    let mut app = super::live::app(super::engine(Some(window)), |waker| {
        WAKER.set(waker);
        let world = built_in::world(built_in::FIRST_LESSON).expect("it is built in");
        let job = Job::usual(Target::from_world(built_in::FIRST_LESSON, world));
        let (mut viewer, mut shell) =
            Viewer::new(Setup { shows_details: venue == Venue::Page, ..Setup::new(job) }, Waker::new(wakeSoon));
        shell.venue = venue;
        viewer.set_guess_tab(GuessTab::for_user(), &mut shell);
        if venue == Venue::Page && EVENTS.with_borrow(Vec::is_empty) {
            viewer.greet();
        }
        (viewer, shell)
    });
    app.add_systems(
        PreUpdate,
        hear_page.after(super::live::drop_repeated_modifiers).before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, (keep_work, answer_request, follow_egui, repeat_in_words, lift_curtain, rest));
    app.insert_resource(RenderErrorHandler(|error, _, _| {
        loseGraphics(&error.description);
        RenderErrorPolicy::StopRendering
    }));
    app.run();
}

fn hear_page(mut viewer: ResMut<Viewer>, mut shell: ResMut<Shell>, mut input: Single<&mut EguiInput>) {
    // The canvas gives the focus to the script's text field just when there is a caret to show.
    input.focused = true;
    input.events.retain(|event| !matches!(event, egui::Event::WindowFocused(_)));
    for event in EVENTS.take() {
        match event {
            PageEvent::Link(fragment) => viewer.open_link(Link::read(&fragment), &mut shell),
            PageEvent::Resume(fragment) => viewer.open_link(Link::read_kept(&fragment), &mut shell),
            PageEvent::Files(files) => viewer.open_files(files, &mut shell),
            PageEvent::Input(event) => input.events.push(event),
            PageEvent::News(news) => shell.inform(news),
            PageEvent::Error(error) => shell.report_error(error),
        }
    }
}

/// A page gets no last frame before it closes, so nothing may wait for a later one.
fn keep_work(mut viewer: ResMut<Viewer>, mut shell: ResMut<Shell>, mut editor: ResMut<Editor>) {
    editor.keep_draft(&mut shell);
    viewer.guess.save(&mut shell);
    if shell.venue == Venue::Page && !viewer.is_following_link() {
        // A link that was refused stays in the address, for as long as its message does.
        let has_error = shell.notice().is_some_and(|notice| notice.is_error);
        let link = (!has_error).then(|| viewer.link(&shell, Some(&editor)).unwrap_or_default());
        keepPlace(link, viewer.link_to_resume(&shell).ok());
    }
}

fn answer_request(mut viewer: ResMut<Viewer>, mut shell: ResMut<Shell>, editor: Res<Editor>) {
    let use_link = match shell.request.take() {
        None => return,
        Some(Request::ChooseFiles) => return chooseFiles(),
        Some(Request::Share) => share,
        Some(Request::FullWindow) => openFullWindow,
    };
    match viewer.link(&shell, Some(&editor)) {
        Ok(link) => use_link(&link),
        Err(error) => shell.report_error(error),
    }
}

/// Copies what egui has copied, and brings up a keyboard while a text field is in use.
fn follow_egui(output: Single<&EguiOutput>, window: Single<&Window>) {
    for command in &output.platform_output.commands {
        if let egui::OutputCommand::CopyText(text) = command {
            copy(text);
        }
    }
    let caret = output.platform_output.ime.as_ref().map(|ime| ime.cursor_rect.min);
    let at = caret.unwrap_or_default() * output.pixels_per_point / window.scale_factor();
    setTyping(caret.is_some(), at.x, at.y);
}

/// winit does not give a page its window's title.
fn repeat_in_words(shell: Res<Shell>, viewer: Res<Viewer>) {
    announce(&viewer.window_title(&shell), shell.notice().map_or("", |notice| &notice.text));
}

/// While the run is waited for, `frames.js` says when to draw.
fn rest(viewer: Res<Viewer>, shell: Res<Shell>, mut redraws: ResMut<Messages<RequestRedraw>>) {
    if endFrame(shell.mode.shows_run() && shell.overlay.is_none() && viewer.run.player.is_waiting()) {
        redraws.clear();
    }
}

/// Takes the loading picture away once there is a whole frame to show in its place.
fn lift_curtain(viewer: Res<Viewer>, mut frames: Local<u8>) {
    const SETTLING_FRAMES: u8 = 4;
    if *frames < SETTLING_FRAMES && !viewer.is_following_link() {
        *frames += 1;
        if *frames == SETTLING_FRAMES { showViewer() } else { wakeSoon() }
    }
}
