//! Scenes put together at random from every effect, selector and condition. Whatever is accepted must behave.

use std::collections::HashMap;

use automaze::author::check::Analysis;
use automaze::automaton::{SeededRng, seeded_rng};
use automaze::files::Source;
use automaze::world::{Scene, World};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::simulation::check_walks;

/// Each `{name}` stands for one of the forms of that name. The first `plain` of them nest nothing.
struct Part {
    name: &'static str,
    plain: usize,
    forms: &'static str,
}

const fn part(name: &'static str, plain: usize, forms: &'static str) -> Part {
    Part { name, plain, forms }
}

const GRAMMAR: [Part; 8] = [
    part("letter", 3, "'a'; 'b'; 'c'"),
    part("flag", 3, "false; false; true"),
    part("number", 4, r#"0; 1; 2; "n"; Count({who})"#),
    part("way", 8, "Up; Right; Down; Left; Forward; Back; Along; Onward; Towards({who}); AwayFrom({who})"),
    part(
        "who",
        9,
        r#"It; It; Agent; 'a'; 'b'; 'c'; "crate"; "empty"; 'm'; Here({who}); Ahead({who}); Beside({who}); Sees({who});
        Within(2, {who}); At({who}, {who}); Carrying({letter})"#,
    ),
    part(
        "test",
        3,
        r#"OnGoal; Is("n", 1); Rule("r"); Exists({who}); AtLeast({number}, {number}); Not({test}); Any([{test}, {test}])"#,
    ),
    part(
        "effect",
        9,
        r#"PickUp; Drop; DropAhead; UseAhead; Forward; Add("n", 1); Set("n", 0); Turn(It, Left); Remove({letter});
        Patrol("RD.L"); Sub("n", {number}); Move({who}, {way}); Move(It, {way}); Slide({who}, {way}); Face(It, {way});
        Teleport({who}, {who}); Become({who}, {letter}); Remove({who}); Create({letter}, {who}); Restore({letter});
        If({test}, End); If({test}, [{effect}, {effect}], {effect}); If(Blocked({way}), {effect}); Each({who}, {effect})"#,
    ),
    part(
        "thing",
        0,
        "on_enter: {effect}, portable: {flag}; on_tick: {effect}, blocks: {flag}; on_bump: {effect}, blocks: {test};
        on_stand: {effect}, facing: Down, opaque: {flag}; on_leave: {effect}, on_use: {effect}; pushable: true, spare: 1",
    ),
];

const SCENE: &str = r#"Scene(name: "Random", map: ROWS, wrap: {flag},
    legend: { 'm': Mark, 'P': Portal("p"), '=': Gate({test}),
        'a': Thing(name: "apple", {thing}), 'b': Thing(name: "ball", {thing}), 'c': Thing(name: "coin", {thing}) },
    actions: { 'R': Right, 'D': Down, 'L': Left, 'U': [Face(Agent, Up), Up], 'x': {effect} },
    counters: { "n": (max: 2, wraps: {flag}) }, rules: { "r": ActionsAndMarks(".*m") }, accept: {test})"#;

fn expand(form: &str, depth: usize, rng: &mut SeededRng) -> String {
    let holes = GRAMMAR.iter().filter_map(|part| Some((form.find(&format!("{{{}}}", part.name))?, part)));
    let Some((at, part)) = holes.min_by_key(|&(at, _)| at) else { return form.to_owned() };
    let forms: Vec<&str> = part.forms.split(';').collect();
    let chosen = forms[..if depth < 4 { forms.len() } else { part.plain }].choose(rng).unwrap();
    [&form[..at], &expand(chosen, depth + 1, rng), &expand(&form[at + part.name.len() + 2..], depth, rng)].concat()
}

fn random_scene(rng: &mut SeededRng) -> Source {
    let mut cells: Vec<char> =
        ["@aabc.m..G_=", "@ab.$.m.G#PP", "@ab...mG~..."][rng.random_range(0..3)].chars().collect();
    cells.shuffle(rng);
    let rows: Vec<String> = cells.chunks(4).map(String::from_iter).collect();
    Source::new("random.ron", expand(&SCENE.replace("ROWS", &format!("{rows:?}")), 0, rng))
}

/// With nothing hidden, two states that look the same have the same future.
fn check_views_tell_all(world: &World) {
    let mut space = world.explore(LIMIT).unwrap();
    let mut futures = HashMap::new();
    for id in space.automaton().states() {
        let Some(state) = space.state(id) else { continue };
        let after = world.alphabet().symbols().map(|action| world.step(state, action));
        let future: Vec<_> = after.map(|next| (!next.is_over()).then(|| world.observe(&next))).collect();
        assert_eq!(*futures.entry(world.observe(state)).or_insert(future.clone()), future);
    }
}

const LIMIT: usize = 3_000;

#[test]
fn any_script_is_written_back_checked_and_simulated_alike() {
    let (mut rng, mut explored) = (seeded_rng(15), 0);
    for _ in 0..250 {
        let source = random_scene(&mut rng);
        let Ok(world) = World::parse(&source) else { continue };
        let checked = std::panic::catch_unwind(|| {
            assert_eq!(Scene::parse(&Source::new("again.ron", world.scene().to_string())).unwrap().0, *world.scene());
            let is_small = Analysis::of_world(&world, LIMIT).is_ok();
            check_walks(&world, is_small);
            crate::numbers::check(&world);
            if is_small && !world.hides_anything() {
                check_views_tell_all(&world);
            }
            is_small
        });
        explored += usize::from(checked.unwrap_or_else(|_| panic!("in {}", source.text)));
    }
    assert!(explored > 50, "only {explored} scenes were explored");
}
