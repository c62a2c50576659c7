//! The page's entries.

use bevy_egui::egui::{Event, Key, Modifiers};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::NamedFile;
use crate::viewer::Venue;
use crate::viewer::host::{self, PageEvent, tell};

#[wasm_bindgen]
pub fn open(is_embedded: bool) {
    host::open_page(if is_embedded { Venue::Embedded } else { Venue::Page });
}

#[wasm_bindgen]
pub fn wake() {
    host::wake();
}

#[wasm_bindgen(js_name = followLink)]
pub fn follow_link(fragment: String) {
    tell(PageEvent::Link(fragment));
}

#[wasm_bindgen]
pub fn resume(fragment: String) {
    tell(PageEvent::Resume(fragment));
}

/// Files that the user has chosen together.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<NamedFile>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push(NamedFile { name, bytes });
    }

    pub fn open(self) {
        tell(PageEvent::Files(self.0));
    }
}

/// `name` is what the key means, and `place` what it would mean on an English keyboard.
#[wasm_bindgen]
pub fn key(name: &str, place: &str, pressed: bool, ctrl: bool, mac_cmd: bool, shift: bool, alt: bool) {
    let modifiers = Modifiers { alt, ctrl, shift, mac_cmd, command: ctrl || mac_cmd };
    tell(PageEvent::Input(Event::ModifiersChanged(modifiers)));
    let physical_key = Key::from_name(place);
    if let Some(key) = Key::from_name(name).or(physical_key) {
        tell(PageEvent::Input(Event::Key { key, physical_key, pressed, repeat: false, modifiers }));
    }
}

#[wasm_bindgen]
pub fn write(text: String) {
    tell(PageEvent::Input(Event::Text(text)));
}

#[wasm_bindgen(js_name = copySelection)]
pub fn copy_selection(is_cut: bool) {
    tell(PageEvent::Input(if is_cut { Event::Cut } else { Event::Copy }));
}

#[wasm_bindgen]
pub fn paste(text: &str) {
    tell(PageEvent::Input(Event::Paste(text.replace("\r\n", "\n"))));
}

#[wasm_bindgen]
pub fn inform(news: String) {
    tell(PageEvent::News(news));
}

#[wasm_bindgen(js_name = reportError)]
pub fn report_error(error: String) {
    tell(PageEvent::Error(error));
}
