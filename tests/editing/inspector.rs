use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use automaze::author::editing::{Findings, Inspector, Pictures, Reading, Verdict};
use automaze::files::Source;
use automaze::world::{Cell, Tile};

struct Bench {
    inspector: Inspector,
    news: Receiver<()>,
    revision: u64,
}

impl Bench {
    fn new() -> Self {
        let (sender, news) = channel();
        Self { inspector: Inspector::new(move || sender.send(()).unwrap_or_default()), news, revision: 0 }
    }

    fn type_in(&mut self, fields: &str) -> &mut Self {
        self.revision += 1;
        self.inspector.inspect(self.revision, || Source::new("test", format!(r#"Scene(name: "Test", {fields})"#)));
        self
    }

    fn wait<T>(&self, pick: impl Fn(Option<Arc<Reading>>, Option<Verdict>) -> Option<T>) -> T {
        loop {
            let (reading, verdict) = self.inspector.latest();
            let reading = reading.filter(|reading| reading.revision == self.revision);
            if let Some(found) = pick(reading, verdict.filter(|verdict| verdict.0 == self.revision)) {
                return found;
            }
            self.news.recv_timeout(Duration::from_secs(60)).unwrap();
        }
    }

    fn reading(&self) -> Arc<Reading> {
        self.wait(|reading, _| reading)
    }

    fn findings(&self) -> Option<Arc<Findings>> {
        self.wait(|_, verdict| verdict).1.ok()
    }
}

#[test]
fn the_last_of_many_changes_is_analysed() {
    let mut bench = Bench::new();
    for floor in 0..50 {
        bench.type_in(&format!(r#"map: ["@{}G"]"#, ".".repeat(floor)));
    }
    let findings = bench.findings().unwrap();
    assert_eq!((findings.truth.len(), findings.shortest.as_ref().map(Vec::len)), (51, Some(50)));
}

#[test]
fn expectations_that_fail_are_pointed_at() {
    let fields = r#"map: ["@.G"], expect: (states: 3, shortest: 9, accepts: ["RR", "R"], rejects: ["RRR", ""])"#;
    let findings = Bench::new().type_in(fields).findings().unwrap();
    let text = &findings.world.source().text;
    let marked: Vec<&str> = findings.problems.iter().map(|problem| &text[problem.span.clone().unwrap()]).collect();
    assert_eq!((marked, findings.has_counts), (vec!["9", r#""R""#, r#""RRR""#], false));
}

#[test]
fn a_faulty_map_is_still_drawn_and_broken_text_keeps_the_last_one() {
    let mut bench = Bench::new();
    let faulty = r#"map: [".p?=", "G"], legend: {'p': Portal("a"), '=': Gate(On("none"))}, accept: Rule("none")"#;
    for fields in [faulty, "map: ["] {
        let reading = bench.type_in(fields).reading();
        let sketch = reading.sketch.as_ref().unwrap();
        assert!(reading.world.is_err() && matches!(sketch.world.tile(Cell::new(3, 0)), Tile::Gate(_)));
        assert_eq!(sketch.strays, [(Cell::new(2, 0), '?'), (Cell::new(1, 0), 'p')]);
    }
}

#[test]
fn a_world_past_the_limit_is_drawn_but_not_analysed() {
    let mut bench = Bench::new();
    bench.type_in(r#"map: ["@.......", ".$.$.$..", "........", ".$.$.$..", "........"]"#);
    assert!(bench.findings().is_none() && bench.reading().world.is_ok());
}

#[test]
fn an_update_mends_every_expectation_and_adds_none() {
    for (fields, updated) in [
        (r#"map: ["@.G"], expect: (states: 7)"#, r#"expect: (states: 3))"#),
        (
            r#"map: ["@.G"], expect: (shortest: 1, rejects: ["RR", "R"])"#,
            r#"(shortest: 2, rejects: ["R"], accepts: ["RR"]))"#,
        ),
        (r#"map: ["@.G"], expect: (accepts: ["R"])"#, r#"expect: (accepts: ["RR"], rejects: ["R"]))"#),
        (r#"map: ["@#G"], expect: (shortest: 2, states: 3)"#, r#"expect: (states: 1, solvable: false))"#),
        (r#"map: ["@.G"], expect: (solvable: false)"#, "expect: ())"),
    ] {
        let mut bench = Bench::new();
        let stale = bench.type_in(fields).findings().unwrap();
        let text = stale.update.as_ref().unwrap().apply(&stale.world.source().text).unwrap();
        assert!(text.ends_with(updated), "{text}");
        bench.inspector.inspect(2, || Source::new("test", text));
        bench.revision = 2;
        assert_eq!(bench.findings().unwrap().update, None);
    }
}

#[test]
fn a_faulty_scene_keeps_its_things_and_looks_and_a_missing_picture_is_a_fault() {
    let mut bench = Bench::new();
    let things = r#"legend: { 'g': Thing(name: "guard", on_enter: Add("nothing", 1)) }, looks: { '~': "plant" }"#;
    let reading = bench.type_in(&format!(r#"map: ["@g~"], {things}"#)).reading();
    let sketched = &reading.sketch.as_ref().unwrap().world;
    assert!(reading.world.is_err());
    assert_eq!([1, 2].map(|x| sketched.cell_name(Cell::new(x, 0))), [Some("guard"), Some("plant")]);

    let folder = tempfile::tempdir().unwrap();
    bench.inspector.take_pictures_from(Pictures::Folder(folder.path().to_owned()));
    let reading = bench.type_in(r#"map: ["@G"], looks: { 'G': (name: "cat", picture: "cat.png") }"#).reading();
    assert!(reading.world.as_ref().unwrap_err().to_string().contains("cat.png") && reading.sketch.is_some());
}
