use std::fs;
use std::path::PathBuf;

use automaze::author::editing::{DiskChange, Document, Gesture, Home, SaveError};
use automaze::automaton::seeded_rng;
use automaze::files::{SizeLimit, Source};
use rand::RngExt;

struct Desk {
    folder: tempfile::TempDir,
    file: PathBuf,
}

impl Desk {
    fn with(bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my scene.ron");
        fs::write(&file, bytes).unwrap();
        Self { folder, file }
    }

    fn open(&self) -> Document {
        let saved = Source::read(&self.file, SizeLimit::SCENE).unwrap().text;
        Document::open(Home::File(self.file.clone()), &saved, &self.folder.path().join("drafts"))
    }

    fn edited(&self, text: &str) -> Document {
        let mut document = self.open();
        document.set_text(text.into(), None);
        document
    }

    fn saved(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }

    fn drafts(&self) -> usize {
        fs::read_dir(self.folder.path().join("drafts")).map_or(0, Iterator::count)
    }
}

#[test]
fn undo_and_redo_retrace_every_gesture() {
    let (desk, mut rng) = (Desk::with("éa"), seeded_rng(1));
    let mut document = desk.open();
    let mut texts = vec![document.text().to_owned()];
    for gesture in 0..200 {
        for _ in 0..rng.random_range(1..4) {
            let letters = (0..rng.random_range(0..6)).map(|_| ['a', 'é', 'è', 'ũ', '語'][rng.random_range(0..5)]);
            document.set_text(letters.collect(), Some(Gesture(gesture)));
        }
        document.set_text(format!("{}é", document.text()), Some(Gesture(gesture)));
        texts.push(document.text().to_owned());
    }
    for text in texts.iter().rev().skip(1) {
        document.undo();
        assert_eq!(document.text(), text);
    }
    assert!(!document.can_undo() && !document.is_modified());
    for text in &texts[1..] {
        document.redo();
        assert_eq!(document.text(), text);
    }
}

#[test]
fn saving_keeps_the_files_line_ends_and_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replacen('\n', "\r\n", 1).into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let desk = Desk::with(encode("é\nb\n"));
        let mut document = desk.open();
        document.set_text(format!("{}c\n", document.text()), None);
        document.save().unwrap();
        assert_eq!(fs::read(&desk.file).unwrap(), encode("é\nb\nc\n"));
        assert_eq!(document.check_disk(), DiskChange::None);
    }
}

#[test]
fn a_change_on_disk_is_followed_when_nothing_is_unsaved() {
    let desk = Desk::with("old");
    let mut document = desk.open();
    fs::write(&desk.file, "theirs").unwrap();
    assert!(matches!(document.check_disk(), DiskChange::Changed(source) if source.text == "theirs"));
    assert_eq!((document.text(), document.is_modified(), document.has_conflict()), ("theirs", false, false));
}

#[test]
fn saving_never_overwrites_a_change_until_told_to() {
    let desk = Desk::with("old");
    let mut document = desk.edited("mine");
    fs::write(&desk.file, "theirs").unwrap();
    for _ in 0..2 {
        assert!(matches!(document.save(), Err(SaveError::ChangedOnDisk)));
    }
    document.keep_mine();
    fs::write(&desk.file, "theirs again").unwrap();
    assert!(matches!(document.save(), Err(SaveError::ChangedOnDisk)));
    assert_eq!((document.text(), &*desk.saved()), ("mine", "theirs again"));
    document.keep_mine();
    document.save().unwrap();
    assert_eq!(desk.saved(), "mine");
    document.undo();
    assert_eq!(document.text(), "theirs again");
}

#[test]
fn an_unreadable_file_is_left_alone_and_a_deleted_one_is_written_again() {
    let desk = Desk::with("old");
    let mut document = desk.edited("mine");
    fs::write(&desk.file, b"caf\xe9").unwrap();
    assert!(matches!(document.save(), Err(SaveError::Unreadable(_))));
    fs::remove_file(&desk.file).unwrap();
    document.save().unwrap();
    assert_eq!(desk.saved(), "mine");
}

#[test]
fn unsaved_work_survives_a_close_and_a_change_on_disk() {
    let desk = Desk::with("old");
    drop(desk.edited("mine"));
    assert_eq!((desk.open().text(), desk.open().has_conflict()), ("mine", false));
    fs::write(&desk.file, "theirs").unwrap();
    let mut document = desk.open();
    assert_eq!((document.text(), document.has_conflict()), ("mine", true));
    document.revert();
    assert_eq!((document.text(), document.has_conflict()), ("theirs", false));
    document.undo();
    document.save().unwrap();
    assert_eq!((&*desk.saved(), desk.drafts()), ("mine", 0));
}

#[test]
fn two_windows_do_not_lose_each_others_drafts() {
    let desk = Desk::with("old");
    drop(desk.edited("earlier"));
    let (one, mut other) = (desk.edited("one"), desk.edited("other"));
    drop(one);
    other.keep_draft().unwrap();
    assert_eq!(desk.drafts(), 2);
    other.save().unwrap();
    assert_eq!((desk.open().text(), desk.open().has_conflict()), ("one", true));
}

#[test]
fn a_scene_without_a_file_is_saved_as_a_new_one() {
    let desk = Desk::with("precious");
    let open = || Document::open(Home::Unfiled("chimes".into()), "built in", &desk.folder.path().join("drafts"));
    open().set_text("mine".into(), None);
    let mut document = open();
    assert!(matches!(document.save(), Err(SaveError::NoFile)));
    assert!(matches!(document.save_as(&desk.file), Err(SaveError::Exists(_))));
    document.save_as(&desk.folder.path().join("v1.2")).unwrap();
    assert_eq!(fs::read_to_string(desk.folder.path().join("v1.2.ron")).unwrap(), "mine");
    assert_eq!((open().text(), &*desk.saved(), desk.drafts()), ("built in", "precious", 0));
}

#[test]
fn the_first_format_of_draft_still_opens() {
    let desk = Desk::with("");
    let draft = r#"{"version": 1, "scene": "chimes", "base": "a", "text": "b"}"#;
    fs::write(desk.folder.path().join("chimes-1.json"), draft).unwrap();
    assert_eq!(Document::open(Home::Unfiled("chimes".into()), "a", desk.folder.path()).text(), "b");
}
