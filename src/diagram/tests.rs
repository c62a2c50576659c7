use rand::RngExt;

use super::*;
use crate::automaton::{Alphabet, Dfa, StateId, random_dfa, regex, seeded_rng};

/// A room in which entering cell 2,0 is remembered for good, where it can be seen or where it cannot.
fn room(side: u32, seen: bool) -> (Dfa, Anchors) {
    let moves = [Heading::Down, Heading::Left, Heading::Right, Heading::Up];
    let step = |&(x, y, marked): &(u32, u32, bool), symbol: crate::automaton::Symbol| {
        let (right, down) = moves[symbol.index()].offset();
        let (x, y) = (x.saturating_add_signed(right).min(side - 1), y.saturating_add_signed(down).min(side - 1));
        (x, y, marked || (x, y) == (2, 0))
    };
    let alphabet = Alphabet::from_letters("DLRU".chars()).unwrap();
    let (dfa, states) =
        Dfa::explore(&alphabet, (0, 0, false), usize::MAX, step, |&state| state == (0, 0, true)).unwrap();
    let anchor =
        |(x, y, marked): (u32, u32, bool)| Some(Anchor { x, y, heading: None, phase: u32::from(marked && seen) });
    let anchors = Anchors {
        landmarks: Vec::new(),
        states: states.into_iter().map(anchor).collect(),
        phases: vec![String::new(), "holding <gold>".to_owned()],
        moves: moves.map(Some).to_vec(),
        ground: Ground { width: side, open: vec![true; (side * side) as usize] },
    };
    (dfa, anchors)
}

fn everything(layout: Layout) -> Options {
    Options { layout, self_loops: true, dead_state: true, aspect: 1.5 }
}

/// `dfa` as a learner might have it on the way: transitions past the first `states` stay put.
fn first_part(dfa: &Dfa, states: usize) -> Dfa {
    let step = |&from: &StateId, symbol| Some(dfa.next(from, symbol)).filter(|to| to.index() < states).unwrap_or(from);
    Dfa::explore(dfa.alphabet(), StateId::START, usize::MAX, step, |&state| dfa.is_accepting(state)).unwrap().0
}

fn assert_sound(diagram: &Diagram) {
    let nodes: Vec<_> = diagram.nodes().collect();
    for (index, &(state, node)) in nodes.iter().enumerate() {
        assert!(diagram.bounds().contains(node.at));
        assert!(node.sheet.is_none_or(|sheet| diagram.sheets()[sheet as usize].frame.contains(node.at)));
        assert!(nodes[..index].iter().all(|(_, other)| other.at.distance(node.at) > 3.0 * Diagram::RADIUS));
        let mut drawn = 0;
        for edge in diagram.edges_from(state) {
            assert!(diagram.symbols(edge).iter().all(|&symbol| diagram.dfa().next(state, symbol) == edge.to));
            assert!(diagram.bounds().contains(diagram.route(edge).label_at));
            drawn += diagram.symbols(edge).len();
        }
        assert_eq!(drawn, diagram.dfa().alphabet().len());
    }
    for (index, sheet) in diagram.sheets().iter().enumerate() {
        assert!(diagram.sheets()[..index].iter().all(|other| !other.frame.overlaps(sheet.frame)));
    }
}

#[test]
fn every_layout_keeps_states_apart_and_draws_every_transition() {
    let mut rng = seeded_rng(1);
    for (round, states) in [1, 2, 3, 5, 9, 14, 30, 45, 120, 300].into_iter().enumerate() {
        let alphabet = Alphabet::of_size([2, 1, 4, 30][round % 4]).unwrap();
        let dfa = random_dfa(&alphabet, states, &mut rng);
        let mut anchor = |_| {
            let heading = [Heading::Up, Heading::Left].get(rng.random_range(0..2) + round % 2 * 2).copied();
            let (x, y, phase) = (rng.random_range(0..5), rng.random_range(0..4), rng.random_range(0..3));
            rng.random_bool(0.9).then_some(Anchor { x, y, heading, phase })
        };
        let anchors = Anchors { states: dfa.states().map(&mut anchor).collect(), ..room(3, true).1 };
        for layout in [Layout::Map, Layout::Graph, Layout::Focus(StateId::new(dfa.len() / 2))] {
            let before = Diagram::new(&first_part(&dfa, states * 4 / 5), Some(&anchors), everything(layout), None);
            for previous in [None, Some(&before)] {
                let diagram = Diagram::new(&dfa, Some(&anchors), everything(layout), previous);
                assert_sound(&diagram);
                assert!(matches!(layout, Layout::Focus(_)) || diagram.nodes().count() == dfa.len());
                roxmltree::Document::parse(&svg(&diagram, &Palette::DARK)).unwrap();
            }
        }
    }
}

#[test]
fn a_phase_gets_its_own_sheet_whether_or_not_it_can_be_seen() {
    for (seen, title) in [(true, "holding <gold>"), (false, "after →→")] {
        let (dfa, anchors) = room(6, seen);
        let diagram = Diagram::new(&dfa, Some(&anchors), Options::suited_to(&dfa, Some(&anchors)), None);
        assert_eq!(diagram.sheets().iter().map(|sheet| &sheet.title).collect::<Vec<_>>(), ["at the start", title]);
        assert_eq!(diagram.nodes().filter(|(_, node)| node.sheet == Some(1)).count(), 36);
        let leaving = diagram.edges().iter().filter(|edge| !matches!(edge.shape, Shape::Step { .. }));
        assert_eq!(leaving.count(), 3, "only the three ways into the marked cell leave a sheet");
    }
}

#[test]
fn sheets_are_packed_to_the_aspect() {
    let (dfa, anchors) = room(6, true);
    let size = |aspect| {
        Diagram::new(&dfa, Some(&anchors), Options { aspect, ..everything(Layout::Map) }, None).bounds().size()
    };
    assert!(size(2.0).x > 1.5 * size(2.0).y && size(0.5).y > 1.5 * size(0.5).x);
}

#[test]
fn states_keep_their_places_as_the_automaton_grows() {
    let (dfa, anchors) = room(8, true);
    for layout in [Layout::Map, Layout::Graph] {
        let mut before = Diagram::new(&first_part(&dfa, 100), Some(&anchors), everything(layout), None);
        before.drag(StateId(3), Point::new(7.0, 9.0));
        let after = Diagram::new(&first_part(&dfa, 110), Some(&anchors), everything(layout), Some(&before));
        for (state, node) in after.nodes() {
            assert_eq!(before.place(state), node.parent.is_none().then_some(node.at));
            assert_eq!(Some(node.from), before.place(node.parent.unwrap_or(state)));
        }
    }
}

#[test]
fn lineage_follows_words_and_not_numbers() {
    let compile = |pattern| regex::compile(pattern, &Alphabet::of_size(2).unwrap(), 100).unwrap();
    let (old, new) = (compile("b"), compile("b|(aa)+"));
    let state = |dfa: &Dfa, word| dfa.walk(StateId::START, &dfa.alphabet().parse(word).unwrap());
    let origins = lineage(&old, &new);
    assert_eq!(origins[state(&new, "b").index()], Origin::Kept(state(&old, "b")));
    assert_eq!(origins[state(&new, "aa").index()], Origin::Split(state(&old, "aa")));
    assert_eq!(origins.iter().filter(|origin| matches!(origin, Origin::Kept(_))).count(), old.len());
}

#[test]
fn loops_and_the_dead_state_can_be_hidden() {
    let dfa = regex::compile("a+b", &Alphabet::of_size(2).unwrap(), 100).unwrap();
    let options = Options { self_loops: false, dead_state: false, ..everything(Layout::Graph) };
    let diagram = Diagram::new(&dfa, None, options, None);
    assert_eq!((diagram.nodes().count(), diagram.edges().len()), (3, 2));
    assert!(svg(&diagram, &Palette::LIGHT).contains("Self-loops and the dead state are not drawn."));
    let nothing = Dfa::rejecting(Alphabet::of_size(0).unwrap());
    assert_eq!(Diagram::new(&nothing, None, options, None).nodes().count(), 1);
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

#[test]
fn users_text_stays_text() {
    for (name, shown) in
        [("</text><script>", "</text><script>"), ("a&b\"'", "a&b\"'"), ("\0\u{ffff}", r"\u{0}\u{ffff}")]
    {
        let dfa = Dfa::rejecting(Alphabet::new([name]).unwrap());
        let diagram = Diagram::new(&dfa, None, everything(Layout::Graph), None);
        assert!(texts(&svg(&diagram, &Palette::LIGHT)).contains(&shown.to_owned()));
        let cost =
            Cost { target: name.into(), learner: name.into(), median: 1234, least: 0, most: u64::MAX, exact: false };
        let written = texts(&plot(&[cost], &Palette::LIGHT));
        assert!(written.contains(&shown.to_owned()) && written.contains(&"1,234".to_owned()));
    }
    assert!(!texts(&plot(&[], &Palette::DARK)).is_empty());
}

#[test]
fn long_lists_of_symbols_are_abridged() {
    let dfa = regex::compile("[a-fx]z", &Alphabet::of_size(26).unwrap(), 100).unwrap();
    let diagram = Diagram::new(&dfa, None, everything(Layout::Graph), None);
    let labels: Vec<String> = diagram.edges().iter().map(|edge| diagram.label(edge)).collect();
    assert_eq!(labels, ["a–f, x", "g–w, y, z", "Σ − z", "z", "Σ", "Σ"]);
}

#[test]
fn a_hundred_thousand_states_are_laid_out() {
    let (dfa, anchors) = room(224, false);
    for layout in [Layout::Map, Layout::Graph] {
        assert_eq!(Diagram::new(&dfa, Some(&anchors), everything(layout), None).nodes().count(), 2 * 224 * 224 - 1);
    }
}

#[test]
fn zooming_holds_the_point_under_the_pointer() {
    let screen = Rect::new(Point::new(10.0, 20.0), Point::new(800.0, 600.0));
    let mut view = View::fit(Rect::new(Point::ZERO, Point::new(4000.0, 1000.0)), screen);
    assert_eq!(view.to_screen(Point::new(0.0, 500.0)), Point::new(10.0, 320.0));
    let (pixel, held) = (Point::new(100.0, 90.0), view.to_diagram(Point::new(100.0, 90.0)));
    view.zoom(3.0, pixel);
    assert!(view.to_screen(held).distance(pixel) < 0.01);
}

#[test]
fn an_edge_goes_unlabelled_only_where_its_direction_says_its_symbol() {
    let (dfa, mut anchors) = room(3, true);
    let drawn = |anchors: &Anchors| Diagram::new(&dfa, Some(anchors), everything(Layout::Map), None);
    assert!(texts(&svg(&drawn(&anchors), &Palette::LIGHT)).contains(&"↓ is D, ← is L, → is R, ↑ is U.".to_owned()));
    anchors.moves[1] = Some(Heading::Right);
    let diagram = drawn(&anchors);
    let bare = diagram.edges().iter().filter(|edge| edge.label_size == Point::ZERO);
    assert!(bare.map(|edge| diagram.label(edge)).all(|label| label == "↓" || label == "↑"));
}

#[test]
fn a_machines_labels_are_whole_and_keep_apart() {
    use super::blocks::PADDING;
    use crate::automaton::Machine;

    let alphabet = Alphabet::new(["hello", "finished", "data"]).unwrap();
    let reply = |number: usize| format!("Alert Fatal (number {number}) & <ConnectionClosed> & then silence");
    let next = |state: usize, input: usize| (state + input) % 4;
    let mealy = Machine::mealy(&alphabet, 0, 9, |&at, input| (next(at, input.index()), reply(at + input.index())));
    let moore = Machine::moore(&alphabet, 0, 9, |&at, input| next(at, input.index()), |&at| reply(at));
    for (machine, label, output) in
        [(mealy, format!("data / {}", reply(0)), None), (moore, "data".to_owned(), Some(reply(0)))]
    {
        let diagram = Diagram::of_machine(&machine.unwrap().into(), everything(Layout::Graph), None);
        assert_eq!((diagram.label(&diagram.edges()[0]), diagram.output(StateId::START)), (label, output.as_deref()));
        let labels = diagram.edges().iter().map(|edge| Rect::around(diagram.route(edge).label_at, edge.label_size));
        let captions = diagram.nodes().filter_map(|(state, node)| diagram.caption_frame(state, node.at));
        let frames: Vec<Rect> = labels.chain(captions).map(|frame| frame.expand(-PADDING.x)).collect();
        for (at, frame) in frames.iter().enumerate() {
            assert!(diagram.bounds().contains(frame.min) && diagram.bounds().contains(frame.max));
            assert!(!frames[..at].iter().any(|other| other.overlaps(*frame)));
        }
        let picture = svg(&diagram, &Palette::LIGHT);
        let document = roxmltree::Document::parse(&picture).unwrap();
        let lines: Vec<&str> =
            document.descendants().filter(|it| it.has_tag_name("text")).filter_map(|it| it.text()).collect();
        assert!(lines.join(" ").contains(&reply(3)), "{lines:?}");
    }
}
