//! A faulty scene gets its place and cause; one that is only saved differently gets neither.

use automaze::files::Source;
use automaze::world::{Scene, World, built_in};

use crate::{scene, world};

/// The text that each problem points at, and its message with its help.
fn problems(source: &Source) -> Vec<(String, String)> {
    let error = World::parse(source).map(drop).expect_err(&source.text);
    let quote = |span: Option<_>| span.map_or("", |span: std::ops::Range<usize>| &source.text[span]).to_owned();
    error
        .problems
        .into_iter()
        .map(|it| (quote(it.span), format!("{} | {}", it.message, it.help.unwrap_or_default())))
        .collect()
}

#[track_caller]
fn assert_only(source: &Source, quoted: &str, cause: &str) {
    let found = problems(source);
    assert!(matches!(&found[..], [(at, said)] if at == quoted && said.contains(cause)), "{}\n{found:?}", source.text);
}

#[test]
fn each_fault_is_pointed_at_and_nothing_follows_from_it() {
    for (rows, rest, quoted, cause) in [
        ("@é", "", "é", "not in the legend"),
        ("@g", "", "g", "write 'G'"),
        ("@\t", "", "\\t", "a tab"),
        ("@|", "", "|", "thin_walls: true"),
        ("..", "", "map", "no start"),
        ("@./.@", "", "@", "exactly one start"),
        ("@p", "legend: { 'p': Portal(\"x\") }", "p", "has 1"),
        ("@ppq", "legend: { 'p': Portal(\"x\"), 'q': Portal(\"x\") }", "q", "has 3"),
        ("@k", "legnd: { 'k': Mark }", "legnd", "did you mean `legend`"),
        ("@", "Wrap: true", "Wrap", "letter case"),
        ("@", "colour: 3", "colour", "the choices are name"),
        ("@", "wrap: True", "True", "letter case"),
        ("@", "wrap: true, wrap: true", "wrap", "twice"),
        ("@k", "legend: { 'k': key(\"a\") }, accept: Holds(\"a\")", "key", "letter case matters: write `Key`"),
        ("@k", "legend: { 'k': Mark, 'k': Lava }", "'k'", "twice"),
        ("@k", "legend: { \"k\": Mark }", "\"", "single quotes"),
        ("@k", "legend: ['k']", "['k']", "of the form"),
        ("s", "legend: { 's': Start(Lava) }", "Lava", "can start on"),
        ("@", "actions: {}", "actions", "at least one"),
        ("@", "actions: { 'f': Forwards }", "Forwards", "`Forward`"),
        ("@", "learner: lazyiid", "lazyiid", "`LazyIid`"),
        ("@", "rules: { \"tune\": Actions(\"U\") }, accept: All([Alive, Not(Rule(\"tnue\"))])", "\"tnue\"", "`tune`"),
        ("@", "legend: { '=': Gate(On(\"lamp\")) }", "\"lamp\"", "no switch"),
        ("@", "accept: Holds(\"gold\")", "\"gold\"", "no key"),
        ("@é", "legend: { 'é': Mark }, rules: { \"r\": Marks(\"é\\u{e9}x\") }", "x", "not a mark"),
        ("@", "rules: { \"r\": Actions(r\"U\\bR\") }", "\\b", "assertions"),
        ("@", "rules: { \"r\": Actions(\"U(R\") }", "(", "unclosed group"),
        ("@", "rules: { \"r\": Actions(\"Ur\") }", "r", "write `R`"),
        ("@", "expect: (accepts: [\"RRx\"])", "x", "not an action"),
        ("@", "expect: (state: 3)", "state", "`states`"),
        ("@", "about: “Hello”", "“", "curly"),
        ("@", "about: \"Hello”,\n accept: Rule(\"x\")", "”", "curly"),
        ("@", "legend: { 'k’: Mark }", "’", "curly"),
        ("@", "about: \"Hello,\n accept: Rule(\"x\")", "\"", "not closed"),
        ("@", "wrap:\u{a0}true", "\u{a0}", "invisible"),
        ("@", "wrap: true facing: Up", "f", "comma"),
        ("@", "wrap: true\n facing: Up", "f", "the line before"),
        ("@", "learner: lazy-iid", "-", "no hyphens"),
        ("@", "wrap = true", "=", "`name: value`"),
    ] {
        assert_only(&scene(rows, rest), quoted, cause);
    }
    for (text, quoted, cause) in [
        ("", "", "empty"),
        ("Scene(name: \"a\")", "S", "no `map`"),
        ("Scene(name: \"a\", map: [\"@\"]", "", "closing bracket"),
        ("scene(name: \"a\", map: [\"@\"])", "scene", "letter case"),
        ("[1]", "[1]", "of the form"),
    ] {
        assert_only(&Source::new("test.ron", text), quoted, cause);
    }
}

#[test]
fn faults_in_things_counters_and_effects_are_pointed_at() {
    let thing = |fields: &str| format!("legend: {{ 'x': Thing(name: \"ball\", {fields}) }}");
    for (rest, quoted, cause) in [
        (thing("on_entre: End"), "on_entre", "`on_enter`"),
        (thing("on_enter: Remove"), "Remove", "`Remove(who)`"),
        (thing("on_enter: Remvoe(It)"), "Remvoe", "`Remove`"),
        (thing("on_enter: Remove(\"bal\")"), "\"bal\"", "`ball`"),
        (thing("on_enter: Remove(ball)"), "ball", "in quotes"),
        (thing("on_enter: Move(\"agent\", Up)"), "\"agent\"", "write `Agent`"),
        (thing("on_enter: If(OnGoal, End, End, End)"), "If(OnGoal, End, End, End)", "square brackets"),
        (thing("on_enter: Add(\"n\", 1)"), "\"n\"", "add `counters"),
        (thing("on_enter: Become(It, '#')"), "'#'", "no thing"),
        (thing("on_tick: Patrol(\"RRx\")"), "x", "U, R, D and L"),
        (thing("blocks: Blocked(Up)"), "Blocked(Up)", "cannot itself"),
        (thing("blocks: True"), "True", "letter case"),
        (thing("colour: \"gren\""), "\"gren\"", "`green`"),
        (thing("on: 'x'"), "Thing(name: \"ball\", on: 'x')", "on itself"),
        (thing("") + ", accept: AtLeast(\"ball\", 1)", "\"ball\"", "`Count(\"ball\")`"),
        (thing("") + ", accept: Holds(\"ball\")", "\"ball\"", "`Carrying(\"ball\")`"),
        (thing("") + ", looks: { 'x': \"gem\" }", "'x'", "is a thing"),
        (thing("") + ", on_tick: Create('x', Agent)", "Create('x', Agent)", "`spare: 2`"),
        (thing("on_enter: End, Remove(It)"), "(", "square brackets"),
        ("looks: { '#': \"G\" }".into(), "\"G\"", "another map letter"),
        ("on_tick: Remove('G')".into(), "Remove('G')", "a tile never changes"),
        ("on_tick: Remove(It)".into(), "Remove(It)", "`It` is the agent"),
        ("legend: { 'x': Thing(blocks: true) }".into(), "Thing(blocks: true)", "no `name`"),
        ("counters: { \"n\": (start: 1) }".into(), "(start: 1)", "\"n\" has no bound"),
        ("counters: { \"n\": () }".into(), "()", "\"n\" has no bound"),
        ("counters: { \"n\": (max: 99999999999) }".into(), "99999999999", "\"n\" makes the world too large"),
        ("counters: { \"n\": (max: 2, start: 3) }".into(), "3", "from 0 to 2"),
        ("sight: Around(17)".into(), "17", "from 0 to 16"),
    ] {
        assert_only(&scene("@G", &rest), quoted, cause);
    }
    let mixed = "legend: { 'U': Mark }, rules: { \"r\": ActionsAndMarks(\"U\") }";
    assert_only(&scene("@U", mixed), "ActionsAndMarks(\"U\")", "both a mark and an action");
    let many = format!("@{}", "/xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx".repeat(40));
    assert!(problems(&scene(&many, &thing("pushable: true")))[0].1.contains("\"ball\" alone has 1600"));
    let slow = thing("on_tick: Each('x', Each('x', If(Here(Agent), End)))");
    assert!(problems(&scene(&many, &slow))[0].1.contains("because of the effects of \"ball\""));
}

#[test]
fn unrelated_faults_are_reported_together_in_order() {
    let source = scene("@x/.y", r#"abuot: "", facing: North, rules: { "r": Actions("(") }, accept: Rule("s")"#);
    let quoted: Vec<String> = problems(&source).into_iter().map(|(quoted, _)| quoted).collect();
    assert_eq!(quoted, ["x", "y", "abuot", "North", "(", "\"s\""]);
}

#[test]
fn limits_are_named_and_what_is_just_within_them_is_read() {
    let nested = |depth: usize| format!("{}OnGoal{}", "All([".repeat(depth), "])".repeat(depth));
    world("@=", &format!("accept: {0}, legend: {{ '=': Gate({0}) }}", nested(64)));
    world(&format!("@{}{}", ".".repeat(1023), "/.".repeat(1023)), "");
    for (source, limit) in [
        (scene("@", &format!("accept: {}", nested(65))), "64 levels"),
        (scene("@", &format!("legend: {{ '=': Gate({}) }}", nested(65))), "64 levels"),
        (scene("@", &format!("accept: {}", nested(100_000))), "64 levels"),
        (scene(&format!("@{}", ".".repeat(1024)), ""), "1024 by 1024"),
        (scene(&format!("@{}", "/.".repeat(1024)), ""), "1024 by 1024"),
        (scene("@", &" ".repeat(8 << 20)), "8 MiB"),
    ] {
        assert!(problems(&source)[0].1.contains(limit), "{limit}");
    }
}

#[test]
fn line_ends_tabs_and_comments_change_nothing() {
    for built_in in built_in::all() {
        let clean = built_in.world().scene().clone();
        for text in [
            built_in.text.replace('\n', "\r\n").replace("\n    ", "\n\t"),
            built_in.text.replace(",\n", " /* a, \"b\" */ , // c: [\n\n").replace("Scene(", "// é\nScene ("),
            clean.to_string(),
        ] {
            assert_eq!(World::parse(&Source::new("other", text)).unwrap().scene(), &clean);
        }
    }
}

#[test]
fn spans_cover_exactly_their_values() {
    let text =
        "Scene( name: \"a\", accept: Alive // note\n , map: [ r\"..\" /* x */, \"\\\"é\" ], legend: {'é': Mark } )";
    let (_, spans) = Scene::parse(&Source::new("test.ron", text)).unwrap();
    assert_eq!(&text[spans.value("accept").unwrap()], "Alive");
    assert_eq!(&text[spans.rows[0].clone()], "r\"..\"");
    assert_eq!(&text[spans.legend[&'é'].1.clone()], "Mark");
    assert_eq!(&text[spans.map_character(text, 1, 1).unwrap()], "é");
    assert_eq!(spans.map_character(text, 1, 2), None);
}
