//! What a stranger needs, to read an automaton that is fitted to a pane.

use std::sync::Arc;

use automaze::automaton::StateId;
use automaze::diagram::{Align, Canvas, Colour, Diagram, Marks, Palette, Point, Rect, Shape, Stroke};
use automaze::files::Source;
use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::slide::automaton::{Choices, Drawn, LayoutChoice, Subject, Wish};
use automaze::slide::{Part, Slide};
use automaze::timeline::{Goal, Job, Player};
use automaze::world::World;

/// The automaton's pane, in a window of 1280 by 720.
const PANE: Point = Point::new(820.0, 390.0);

#[derive(Default)]
struct Seen {
    texts: Vec<(String, f32)>,
    curves: Vec<[Point; 4]>,
}

impl Canvas for Seen {
    fn rect(&mut self, _: Rect, _: f32, _: Colour) {}
    fn circle(&mut self, _: Point, _: f32, _: Option<Colour>, _: Option<Stroke>) {}
    fn line(&mut self, _: Point, _: Point, _: Stroke) {}
    fn triangle(&mut self, _: [Point; 3], _: Colour) {}

    fn curve(&mut self, points: [Point; 4], _: Stroke) {
        self.curves.push(points);
    }

    fn text(&mut self, _: Point, _: Align, text: &str, size: f32, _: Colour) {
        self.texts.push((text.to_owned(), size));
    }
}

fn laid_out(target: &Target, layout: LayoutChoice, room: Point) -> Arc<Diagram> {
    let subject =
        Subject { world: target.world().cloned(), is_exact: true, ..Subject::new(target.truth().unwrap().clone()) };
    let choices = Choices { layout: Some(layout), ..Choices::default() };
    Drawn::new(Wish { subject, choices, aspect: room.x / room.y, focus: StateId::START }, None).diagram
}

fn built_in(name: &str) -> Target {
    Target::load(name, &Default::default()).unwrap()
}

fn scene(text: &str) -> Target {
    Target::from_world("scene", World::parse(&Source::new("scene", text)).unwrap())
}

fn fitted(diagram: &Diagram, room: Point, marks: &Marks) -> Seen {
    let mut seen = Seen::default();
    diagram.paint(&mut seen, &diagram.fit(Rect::new(Point::ZERO, room)), &Palette::DARK, marks);
    seen
}

#[test]
fn a_fitted_graph_of_some_dozen_states_has_all_its_labels() {
    let diagram = laid_out(&built_in("chimes"), LayoutChoice::Graph, PANE);
    let texts = fitted(&diagram, PANE, &Marks::default()).texts;
    assert_eq!(texts.len(), diagram.nodes().count() + diagram.edges().len());
    assert!(texts.iter().all(|&(_, size)| size >= 8.0), "{texts:?}");
}

#[test]
fn each_of_many_small_sheets_has_a_whole_title() {
    let diagram = laid_out(&built_in("two-crates"), LayoutChoice::Map, PANE);
    let texts = fitted(&diagram, PANE, &Marks::default()).texts;
    assert!(diagram.sheets().len() > 50 && texts.len() >= diagram.sheets().len());
    assert!(texts.iter().all(|(text, _)| !text.contains('…')), "{texts:?}");
}

#[test]
fn a_leap_along_a_low_row_of_sheets_stays_under_their_titles() {
    let target = scene(
        r#"Scene(name: "Far", map: ["a......b", "@......G", "........"], legend: { 'a': Key("a"), 'b': Key("b") },
        accept: All([OnGoal, Holds("a"), Holds("b")]))"#,
    );
    let (room, mut marks) = (Point::new(900.0, 100.0), Marks::default());
    let diagram = laid_out(&target, LayoutChoice::Map, room);
    let word = target.alphabet().parse("URRRRRRRD").unwrap();
    marks.walk(diagram.dfa(), StateId::START, &word, Palette::DARK.prefix);
    let (view, sheet) = (diagram.fit(Rect::new(Point::ZERO, room)), &diagram.sheets()[0]);
    let (curves, titles) =
        (fitted(&diagram, room, &marks).curves, view.to_screen(sheet.frame.min).y + sheet.header * view.scale);
    let middles = curves.iter().map(|[a, b, c, d]| (a.y + 3.0 * b.y + 3.0 * c.y + d.y) / 8.0);
    assert!(!curves.is_empty() && middles.into_iter().all(|y| titles < y && y < room.y), "{curves:?}");
}

#[test]
fn where_a_clock_turns_the_sheets_moves_have_no_tags_and_lead_where_the_title_says() {
    let target = scene(
        r#"Scene(name: "Clock", map: ["...#G", ".@.=.", "...#."], legend: { '=': Gate(Rule("tick")) },
        rules: { "tick": Actions("(...)*") }, accept: All([OnGoal, Rule("tick")]))"#,
    );
    let rules = {
        let mut player = Player::new(Job::usual(target.clone()), Default::default());
        player.go_to(Goal::End);
        player.wait();
        player.moment().hypothesis().rules.clone()
    };
    let subject = Subject { world: target.world().cloned(), rules, ..Subject::new(target.truth().unwrap().clone()) };
    let choices = Choices { layout: Some(LayoutChoice::Map), ..Choices::default() };
    let diagram = Drawn::new(Wish { subject, choices, aspect: 2.0, focus: StateId::START }, None).diagram;
    assert!(diagram.sheets()[0].title.starts_with("#1 › #2"));
    for edge in diagram.edges() {
        let Shape::Tick { offset } = edge.shape else { panic!("{edge:?}") };
        let [from, to] = [edge.from, edge.to].map(|state| diagram.node(state).unwrap());
        let [own, next] = [from, to].map(|node| &diagram.sheets()[node.sheet.unwrap() as usize]);
        assert!(own.next == to.sheet && (from.at - own.frame.min + offset).distance(to.at - next.frame.min) < 1.0);
    }
}

#[test]
fn a_map_that_is_a_mere_keyboard_never_has_a_rule() {
    let mut job = Job::usual(built_in("figure-one"));
    job.options.learner = LearnerKind::LazyIid;
    let mut player = Player::new(job, Default::default());
    player.look_ahead();
    let marks = player.log().hypothesis_marks();
    assert!(!marks.is_empty() && marks.iter().all(|mark| !player.moment_at(mark.cursor).has_rule()));
}

#[test]
fn a_map_of_many_sheets_shows_any_one_with_all_its_arrows_and_where_they_lead() {
    for name in ["two-crates", "dungeon", "door-key"] {
        let target = built_in(name);
        let dfa = target.truth().unwrap().clone();
        let subject = Subject { world: target.world().cloned(), is_exact: true, ..Subject::new(dfa.clone()) };
        let wish = Wish { subject, choices: Choices::default(), aspect: PANE.x / PANE.y, focus: StateId::START };
        let first = Drawn::new(wish.clone(), None);
        for focus in dfa.states().step_by(dfa.len() / 12).filter(|&state| dfa.dead_state() != Some(state)) {
            let diagram = Drawn::new(Wish { focus, ..wish.clone() }, Some(first.clone())).diagram;
            assert_eq!((diagram.node(focus).unwrap().sheet, diagram.bounds()), (Some(0), first.diagram.bounds()));
            for (state, _) in diagram.nodes().filter(|(_, node)| node.sheet == Some(0)) {
                let drawn: usize = diagram.edges_from(state).iter().map(|edge| diagram.symbols(edge).len()).sum();
                let onward = dfa.row(state).iter().filter(|&&to| to != state && dfa.dead_state() != Some(to));
                assert_eq!(drawn, onward.count(), "{name}");
            }
            for (state, _) in diagram.nodes().filter(|(_, node)| node.sheet != Some(0)) {
                assert!(diagram.edges().iter().any(|edge| edge.to == state), "{name}");
            }
            let texts = fitted(&diagram, PANE, &Marks::default()).texts;
            assert!(texts.iter().any(|(text, _)| *text == focus.0.to_string()), "{name}");
            assert!(texts.iter().all(|(text, _)| !text.contains('#')), "{texts:?}");
        }
    }
}

#[test]
fn a_worlds_file_has_its_counters_and_its_key() {
    let mut player = Player::new(Job::usual(built_in("workshop")), Default::default());
    player.go_to(Goal::End);
    player.wait();
    let file = Slide::new(Part::World).svg(&player.moment()).unwrap();
    let document = roxmltree::Document::parse(&file).unwrap();
    let texts: Vec<&str> =
        document.descendants().filter(|it| it.has_tag_name("text")).filter_map(|it| it.text()).collect();
    assert!(["gem 1", "workbench", "use"].iter().all(|text| texts.contains(text)), "{texts:?}");
}
