//! Scenes to start from. `automaze new` writes these.

use crate::automaton::{Alphabet, regex};
use crate::files::{InputError, Source};
use crate::run::target::Target;
use crate::world::generate::{self, MazeError};
use crate::world::{Condition, Expect, Move, Rule, Scene, World};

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

/// `None` for a world so large that the figures would be a wait.
fn with_expect(source: &Source) -> Option<String> {
    let world = World::parse(source).ok()?;
    let truth = world.true_automaton(200_000).ok()?;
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
    if !target.alphabet().is_single_letters() || target.alphabet().is_empty() {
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
