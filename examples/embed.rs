//! A scene in a Bevy app of your own: `cargo run --example embed -- office`. The arrows or the actions' letters
//! walk, and Escape starts again.

use automaze::run::target::Target;
use automaze::viewer::grid::{self, Agent, Episode, GridWorld, Lens};
use automaze::world::Move;
use bevy::camera::CompositingSpace;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

/// In pixels.
const CELL: f32 = 72.0;

fn main() -> Result<AppExit, Box<dyn std::error::Error>> {
    let spec = std::env::args().nth(1).unwrap_or_else(|| "key-and-door".to_owned());
    let world = Target::load(&spec, &Default::default())?.world().cloned().ok_or("that target has no map")?;
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, grid::plugin)).add_systems(Update, (walk, follow_agent));
    app.world_mut().spawn((
        GridWorld::new(world),
        Episode::default(),
        Lens { side: CELL, ..default() },
        Transform::from_scale(Vec3::splat(CELL)),
    ));
    // The pictures are made to be blended as SVG blends.
    app.world_mut().spawn((Camera2d, CompositingSpace::Srgb));
    Ok(app.run())
}

fn walk(mut keys: MessageReader<KeyboardInput>, game: Single<(&GridWorld, &mut Episode)>) {
    let (world, mut episode) = game.into_inner();
    let action_for =
        |moves: [Move; 2]| world.alphabet().symbols().find(|&action| moves.contains(&world.move_of(action)));
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        let action = match &key.logical_key {
            Key::ArrowUp => action_for([Move::Up, Move::Forward]),
            Key::ArrowLeft => action_for([Move::Left, Move::TurnLeft]),
            Key::ArrowRight => action_for([Move::Right, Move::TurnRight]),
            Key::ArrowDown => action_for([Move::Down; 2]),
            Key::Character(letter) => world.alphabet().symbol(&letter.to_uppercase()),
            _ => None,
        };
        if let Some(action) = action {
            episode.act(action);
        } else if key.logical_key == Key::Escape {
            episode.reset();
        }
    }
}

/// The agent is an entity like any other.
fn follow_agent(
    time: Res<Time>,
    agent: Single<&GlobalTransform, With<Agent>>,
    mut camera: Single<&mut Transform, With<Camera>>,
) {
    camera.translation.smooth_nudge(&agent.translation().with_z(0.0), 3.0, time.delta_secs());
}
