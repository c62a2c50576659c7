//! Scenes to start from. `automaze new` writes these.

use rand::RngExt;

use super::check::Analysis;
use crate::automaton::{Alphabet, MachineKind, regex, seeded_rng};
use crate::files::{InputError, Source};
use crate::run::target::Target;
use crate::world::generate::{self, MazeError};
use crate::world::scene::Vision;
use crate::world::{Condition, Expect, Move, Rule, Scene, World};

const MAX_STATES: usize = 200_000;
/// A room with a shorter solution gives its mechanics no part to play.
const SHORTEST_ROOM: usize = 12;

/// A small world whose comments explain the format.
pub fn template(name: &str) -> String {
    include_str!("template.ron").replacen("\"New world\"", &format!("{name:?}"), 1)
}

/// A maze with its `expect`. Without a number of `keys` it has two, if there is room.
pub fn maze(width: usize, height: usize, keys: Option<usize>, seed: u64) -> Result<String, MazeError> {
    let source = match generate::maze(width, height, keys.unwrap_or(2), seed) {
        Err(MazeError::TooManyKeys { most }) if keys.is_none() => generate::maze(width, height, most, seed),
        other => other,
    }?;
    Ok(with_expect(&source).unwrap_or(source.text))
}

/// A room with a few mechanics, and its `expect`. It has nothing that `check` would warn of.
pub fn things(seed: u64) -> String {
    let is_tidy = |source: &Source| {
        let analysis = World::parse(source).ok().and_then(|world| Analysis::of_world(&world, MAX_STATES).ok());
        analysis.is_some_and(|analysis| {
            analysis.warnings.is_empty() && analysis.shortest().map(Vec::len) >= Some(SHORTEST_ROOM)
        })
    };
    let mut rng = seeded_rng(seed);
    loop {
        let drawn = rng.random::<u32>();
        let text = generate::thing_world(drawn.into()).text;
        let source = Source::new("room", text.replacen(&format!("things-{drawn}"), &format!("Room {seed}"), 1));
        if let Some(text) = with_expect(&source).filter(|_| is_tidy(&source)) {
            return text;
        }
    }
}

/// The scene that `text` holds, with the agent seeing `reach` cells round it. Comments are lost.
pub fn with_sight(text: &str, reach: u32) -> Result<String, InputError> {
    let (scene, _) = Scene::parse(&Source::new("scene", text))?;
    Ok(Scene { sight: Vision::Around(reach), ..scene }.to_string())
}

/// `None` for a world so large that the figures would be a wait.
fn with_expect(source: &Source) -> Option<String> {
    let world = World::parse(source).ok()?;
    let truth = world.true_automaton(MAX_STATES).ok()?;
    let shortest = truth.shortest_accepted().map(|word| word.len());
    let expect = Expect { states: Some(truth.len()), shortest, ..Expect::default() };
    Some(Scene { expect, ..world.scene().clone() }.to_string())
}

/// A scene with the language of `target`. One without a map becomes a single cell and a rule.
pub fn from_target(target: &Target) -> Result<String, InputError> {
    if let Some(source) = target.source() {
        return Ok(source.text.clone());
    }
    let refuse = |cause: &str| InputError::about(target.name(), format!("it cannot become a scene: {cause}"));
    if target.kind() != MachineKind::Dfa {
        return Err(refuse(&format!("a scene accepts or rejects, and this is a {}", target.kind().noun())));
    } else if !target.alphabet().is_single_letters() || target.alphabet().is_empty() {
        return Err(refuse(&format!(
            "a scene's actions are single letters, and its symbols are {}",
            target.alphabet()
        )));
    }
    let too_large = || refuse("it has no map, and its regular expression would be too long to edit");
    let scene = match target.name().strip_prefix("regex:") {
        Some(pattern) => scene_of_pattern(target.name(), target.alphabet(), pattern),
        None => {
            let truth = target.truth().map_err(|_| too_large())?;
            scene_of_pattern(target.name(), target.alphabet(), &regex::pattern_of(truth).ok_or_else(too_large)?)
        }
    };
    World::parse(&Source::new(target.name(), &scene)).map_err(|_| too_large())?;
    Ok(scene)
}

fn scene_of_pattern(name: &str, alphabet: &Alphabet, pattern: &str) -> String {
    let scene = Scene {
        name: name.to_owned(),
        map: vec!["@".to_owned()],
        actions: Scene::moves(alphabet.names().flat_map(str::chars).map(|letter| (letter, Move::Wait))),
        rules: [("language".to_owned(), Rule::Actions(pattern.to_owned()))].into(),
        accept: Condition::Rule("language".to_owned()),
        ..Scene::default()
    };
    scene.to_string()
}
