//! What kind of thing a TARGET names, told from its text.

use std::path::Path;

use crate::files::{InputError, Problem, SizeLimit, Source, by_extension, nearest_name};
use crate::world::built_in;

pub(super) enum Spec<'a> {
    BuiltIn(Source),
    Regex(&'a str),
    Random(&'a str),
    File(&'a Path, FileKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    Scene,
    Dot,
    Jflap,
    Json,
    Sokoban,
    MovingAi,
}

const EXTENSIONS: [(&str, FileKind); 10] = [
    ("ron", FileKind::Scene),
    ("dot", FileKind::Dot),
    ("gv", FileKind::Dot),
    ("jff", FileKind::Jflap),
    ("jflap", FileKind::Jflap),
    ("json", FileKind::Json),
    ("xsb", FileKind::Sokoban),
    ("sok", FileKind::Sokoban),
    ("txt", FileKind::Sokoban),
    ("map", FileKind::MovingAi),
];

impl FileKind {
    pub fn of(path: &Path) -> Result<Self, Problem> {
        let known = if path.extension().is_some() { by_extension(path, &EXTENSIONS) } else { Some(Self::Scene) };
        known.ok_or_else(|| {
            Problem::new("its extension is not that of any kind of target")
                .with_help(format!("a target's file ends in .{}", EXTENSIONS.map(|(name, _)| name).join(", .")))
        })
    }

    pub fn size_limit(self) -> SizeLimit {
        if self == Self::Scene { SizeLimit::SCENE } else { SizeLimit::INPUT }
    }
}

impl<'a> Spec<'a> {
    /// `None` if it can only be a file.
    pub fn without_file(text: &'a str) -> Option<Self> {
        let prefixed = |prefix: &str| text.split_once(':').filter(|(head, _)| head.eq_ignore_ascii_case(prefix));
        (prefixed("regex").map(|(_, pattern)| Self::Regex(pattern)))
            .or_else(|| prefixed("random").map(|(_, numbers)| Self::Random(numbers)))
            .or_else(|| built_in::source(text).map(Self::BuiltIn))
    }

    pub fn parse(text: &'a str) -> Result<Self, InputError> {
        if let Some(spec) = Self::without_file(text) {
            return Ok(spec);
        }
        let path = Path::new(text);
        let problem = match FileKind::of(path) {
            _ if path.try_exists().is_ok_and(|exists| !exists) => missing(text),
            _ if path.is_dir() => Problem::new("this is a folder, and a target is one file"),
            Ok(kind) => return Ok(Self::File(path, kind)),
            Err(problem) => problem,
        };
        Err(Source::new(text, "").errors(vec![problem]))
    }
}

pub(super) fn missing(text: &str) -> Problem {
    let names: Vec<&str> = built_in::all().iter().map(|scene| scene.name).collect();
    let stem = Path::new(text).file_stem().and_then(|stem| stem.to_str()).unwrap_or(text);
    let prefix = text.split_once(':').and_then(|(head, _)| nearest_name(head, ["regex", "random"]));
    let help = match (prefix, nearest_name(stem, names.iter().copied())) {
        (Some(prefix), _) => format!("did you mean `{prefix}:`?"),
        (None, Some(name)) => format!("did you mean `{name}`?"),
        (None, None) if stem != text => return Problem::new("no such file"),
        (None, None) => format!("the built-in scenes are {}", names.join(", ")),
    };
    Problem::new("no such file or built-in scene").with_help(help)
}
