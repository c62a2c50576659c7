//! The world's side of the window as Bevy sees it, with no GPU.

use std::collections::BTreeSet;
use std::time::Duration;

use automaze::automaton::seeded_rng;
use automaze::diagram::{Palette, Rect};
use automaze::files::Source;
use automaze::scenery::{Art, Scenery, Sprite, Stamp, middle};
use automaze::timeline::Waker;
use automaze::viewer::grid::{self, Agent, Episode, Fog, GridTile, GridWorld, Lens, Look, Thing, Trail, Walks};
use automaze::viewer::{Shell, cameras};
use automaze::world::{Cell, World};
use bevy::ecs::query::QueryFilter;
use bevy::prelude::{App, Assets, Camera, Entity, Image, Time, Transform, With};
use bevy_egui::EguiUserTextures;
use rand::RngExt;

use crate::screen::Screen;

fn bare_app() -> App {
    let mut app = App::new();
    app.init_resource::<Assets<Image>>().init_resource::<Time>().add_plugins(grid::plugin);
    app
}

fn stamps<F: QueryFilter>(app: &mut App) -> Vec<Stamp> {
    app.world_mut().query_filtered::<&Look, F>().iter(app.world()).map(|look| look.0.clone()).collect()
}

fn host_of(screen: &Screen) -> App {
    let mut app = bare_app();
    app.insert_resource(Shell::new(screen.shell.target().clone(), screen.shell.theme, Waker::default()));
    app.init_resource::<EguiUserTextures>().add_plugins(cameras::plugin);
    app
}

fn draw(app: &mut App, screen: &Screen) {
    app.world_mut().resource_mut::<Shell>().exhibits = screen.shell.exhibits.clone();
    app.update();
}

/// What Bevy makes of the last frame.
pub fn stamps_on(screen: &Screen) -> Vec<Stamp> {
    let mut app = host_of(screen);
    draw(&mut app, screen);
    stamps::<()>(&mut app)
}

pub fn has_sprite(screen: &Screen, sprite: Sprite) -> bool {
    stamps_on(screen).iter().any(|stamp| stamp.art == Art::Sprite(sprite))
}

/// A plain Bevy app with one world, whose actions take a second each.
struct Game {
    app: App,
    root: Entity,
    world: GridWorld,
}

impl Game {
    fn of(fields: &str) -> Self {
        let world =
            GridWorld::new(World::parse(&Source::new("test", format!("Scene(name: \"Test\", {fields})"))).unwrap());
        let (mut app, mut episode) = (bare_app(), Episode::default());
        episode.seconds_per_action = 1.0;
        let root = app.world_mut().spawn((world.clone(), episode)).id();
        app.update();
        Self { app, root, world }
    }

    /// Takes an action, and waits so many seconds.
    fn act(&mut self, name: &str, seconds: f32) {
        self.app.world_mut().get_mut::<Episode>(self.root).unwrap().act(self.world.alphabet().symbol(name).unwrap());
        self.wait(seconds);
    }

    fn wait(&mut self, seconds: f32) {
        self.app.world_mut().resource_mut::<Time>().advance_by(Duration::from_secs_f32(seconds));
        self.app.update();
    }

    /// The one entity that fits, and its place to a hundredth of a cell.
    fn only<F: QueryFilter>(&mut self) -> (Entity, [f32; 2]) {
        let mut query = self.app.world_mut().query_filtered::<(Entity, &Transform), F>();
        let (entity, place) = query.single(self.app.world()).unwrap();
        (entity, [place.translation.x, -place.translation.y].map(|length| (length * 100.0).round() / 100.0))
    }

    fn showing(&mut self, art: impl Into<Art>) -> Vec<Stamp> {
        let art = art.into();
        stamps::<()>(&mut self.app).into_iter().filter(|stamp| stamp.art == art).collect()
    }
}

#[test]
fn the_agent_and_a_pushed_crate_glide() {
    let mut game = Game::of(r#"map: ["G...", "@$.."]"#);
    let (agent, start) = game.only::<With<Agent>>();
    assert_eq!(start, [0.0, 1.0]);
    game.act("R", 0.5);
    assert_eq!((game.only::<With<Agent>>(), game.only::<With<Thing>>().1), ((agent, [0.5, 1.0]), [1.5, 1.0]));
    game.wait(9.0);
    assert_eq!((game.only::<With<Agent>>(), game.only::<With<Thing>>().1), ((agent, [1.0, 1.0]), [2.0, 1.0]));
}

#[test]
fn a_door_dissolves_as_its_key_is_taken() {
    let mut game = Game::of(r#"map: ["@kKG"], legend: { 'k': Key("gold"), 'K': Door("gold") }"#);
    let opacities = |game: &mut Game| {
        [Sprite::DoorLocked, Sprite::DoorOpen]
            .map(|sprite| game.showing(sprite).first().map_or(0, |stamp| stamp.tint.0[3]))
    };
    assert_eq!(opacities(&mut game), [255, 0]);
    game.act("R", 0.6);
    assert!(opacities(&mut game).iter().all(|opacity| (100..150).contains(opacity)));
    game.wait(9.0);
    assert_eq!(opacities(&mut game), [0, 255]);
}

#[test]
fn the_trail_runs_under_a_mark_and_its_letter() {
    let mut game = Game::of(r#"map: ["@c.G"], legend: { 'c': Mark }"#);
    (0..2).for_each(|_| game.act("R", 9.0));
    let trail = stamps::<With<Trail>>(&mut game.app).iter().map(|stamp| stamp.depth).reduce(f32::max).unwrap();
    let (plate, letter) = (game.showing(Sprite::Mark)[0].depth, game.showing(Art::Letter('c'))[0].depth);
    assert!(trail < plate && plate < letter);
}

#[test]
fn only_the_cells_on_screen_have_entities() {
    let rows = format!("\"@{}G\", {}", ".".repeat(298), format!("\"{}\",", ".".repeat(300)).repeat(299));
    let mut game = Game::of(&format!("map: [{rows}]"));
    assert_eq!(stamps::<With<GridTile>>(&mut game.app).len(), 0, "so many cells are one flat picture");
    game.app.world_mut().get_mut::<Lens>(game.root).unwrap().area = Some([Cell::new(10, 10), Cell::new(19, 14)]);
    game.wait(0.0);
    assert_eq!(stamps::<With<GridTile>>(&mut game.app).len(), 50);
}

#[test]
fn a_camera_rests_with_its_picture_and_goes_with_its_pane() {
    let mut screen = Screen::of("key-and-door");
    let mut app = host_of(&screen);
    let mut awake = |screen: &Screen, frames| {
        (0..frames).for_each(|_| draw(&mut app, screen));
        let cameras =
            app.world_mut().query::<&Camera>().iter(app.world()).map(|camera| camera.is_active).collect::<Vec<_>>();
        (cameras, stamps::<With<Agent>>(&mut app).len())
    };
    assert_eq!(awake(&screen, 3), (vec![false], 1));
    screen.press(&[bevy_egui::egui::Key::ArrowRight]);
    assert_eq!(awake(&screen, 1), (vec![true], 1));
    screen.click("Key and door");
    assert!(awake(&screen, 1).0.len() > 10, "each card of the gallery has one");
    screen.click("Close");
    assert_eq!(awake(&screen, 3), (vec![false], 1));
}

#[test]
fn a_guard_walks_and_a_belt_carries_the_agent_round_a_corner() {
    let guard = r#"'g': Thing(name: "guard", on_tick: Patrol("RL"))"#;
    let belt = r#"'e': Thing(name: "belt", facing: Down, on_stand: Move(Agent, Along))"#;
    let mut game = Game::of(&format!(r#"map: ["@eg.", "G..."], legend: {{ {guard}, {belt} }}"#));
    assert_eq!(game.showing(Sprite::Belt)[0].angle, std::f32::consts::FRAC_PI_2);
    game.act("R", 0.5);
    assert_eq!(game.only::<With<Agent>>().1, [1.0, 0.0]);
    assert!((game.showing(Sprite::Guard)[0].at.x - 2.5).abs() < 0.01);
    game.wait(9.0);
    assert_eq!((game.only::<With<Agent>>().1, game.showing(Sprite::Guard)[0].at.x), ([1.0, 1.0], 3.0));
}

#[test]
fn a_thing_that_is_picked_up_shrinks_and_goes_with_the_agent() {
    let fields = r#"map: ["@a.G"], legend: { 'a': Thing(name: "apple", portable: true) }"#;
    let mut game = Game::of(&format!("{fields}, actions: {{ 'R': Right, 'p': PickUp, 'd': Drop }}"));
    let mut apple = |action, seconds| {
        game.act(action, seconds);
        let apple = game.showing(Sprite::Apple).remove(0);
        game.wait(9.0);
        (apple.at.x.round(), apple.size.x)
    };
    assert_eq!(apple("R", 9.0), (1.0, 1.0));
    let (lifting, held) = (apple("p", 0.5), apple("R", 9.0));
    assert!(held.0 == 2.0 && held.1 < lifting.1 && lifting.1 < 1.0);
    assert_eq!(apple("d", 9.0), (2.0, 1.0));
}

#[test]
fn fog_covers_just_what_is_out_of_sight_and_can_hide_hidden_things() {
    let trap = r#"legend: { 's': Thing(name: "spikes", hidden: true) }"#;
    let mut game = Game::of(&format!(r#"map: ["@s....", "..#...", "......", ".....G"], sight: Around(2), {trap}"#));
    for action in "DRDRRRU".chars() {
        game.act(&action.to_string(), 9.0);
        let state = game.app.world().get::<Walks>(game.root).unwrap().all[0].state().clone();
        let (seen, fog) = (game.world.in_sight(&state).unwrap(), stamps::<With<Fog>>(&mut game.app));
        for cell in game.world.cells() {
            let layers = fog.iter().filter(|bar| Rect::around(bar.at, bar.size).contains(middle(cell))).count();
            assert_eq!(layers, usize::from(seen.iter().all(|glimpse| glimpse.cell != Some(cell))), "{cell}");
        }
    }
    assert!(game.showing(Sprite::Spikes)[0].tint.0[3] < 128);
    game.app.world_mut().get_mut::<Walks>(game.root).unwrap().hides_unseen = true;
    game.wait(0.0);
    assert!(
        game.showing(Sprite::Spikes).is_empty()
            && stamps::<With<Fog>>(&mut game.app).iter().all(|bar| bar.tint.0[3] == 255)
    );
}

#[test]
fn the_agents_own_picture_is_the_same_just_where_its_view_is() {
    let actions = "actions: { 'l': TurnLeft, 'r': TurnRight, 'f': Forward }";
    let map = r#"map: ["@....", ".#>#.", ".....", "k#~#.", "....G"], legend: { 'k': Thing(name: "belt", facing: Up) }"#;
    for sight in ["Around(1)", "Ahead(2)"] {
        let world = Game::of(&format!("{map}, {actions}, sight: {sight}")).world;
        let (scenery, mut rng, mut state) = (Scenery::new(&world, &Palette::DARK), seeded_rng(1), world.start());
        let mut pairs = BTreeSet::new();
        for _ in 0..3_000 {
            let drawn = scenery.view(&state).into_iter().map(|stamp| {
                let quarters = (stamp.angle / std::f32::consts::FRAC_PI_2).round() as i32;
                format!("{:?} {} {} {}", stamp.art, stamp.at.x + 0.0, stamp.at.y + 0.0, quarters.rem_euclid(4))
            });
            pairs.insert((world.view_name(&state), drawn.collect::<BTreeSet<_>>()));
            state = world.step(&state, world.alphabet().symbols().nth(rng.random_range(0..3)).unwrap());
            state = if state.is_over() { world.start() } else { state };
        }
        let (views, pictures): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
        assert!(pairs.len() > 20);
        assert_eq!((views.len(), pictures.len()), (pairs.len(), pairs.len()), "{sight}");
    }
}

#[test]
fn the_pane_names_the_pictures_and_counts_what_the_agent_has() {
    let mut screen = Screen::of("small-keys");
    assert!(
        screen.has("keys 0")
            && screen.has("lock")
            && screen.has("new, or pointed at")
            && has_sprite(&screen, Sprite::Lock)
    );
    screen.click("Teach");
    screen.press(&[bevy_egui::egui::Key::ArrowUp]);
    screen.viewer.fix_frame_time(1.0);
    screen.settle();
    assert!(screen.has("keys 1"));
}

#[test]
fn the_key_says_what_the_letters_of_the_actions_do() {
    let screen = Screen::of("door-key");
    for meaning in ["turn left", "turn right", "forward", "pick up", "drop", "use"] {
        assert!(screen.texts.iter().any(|(text, ..)| text == meaning), "{meaning}");
    }
}
