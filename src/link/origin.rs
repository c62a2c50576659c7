//! What a target or a sample is opened from.

use std::path::Path;

use bincode::{Decode, Encode};

use super::packing::{self, Wrapping};
use super::{Item, LinkError};
use crate::automaton::MachineKind;
use crate::classroom::ladder;
use crate::files::{InputError, NamedFile, SizeLimit, Source};
use crate::formats::json;
use crate::learn::LearnerKind;
use crate::platform::{Errand, Outbox};
use crate::run::target::{Target, TargetOptions};
use crate::sample::{Sample, Writer};
use crate::timeline::Job;
use crate::world::{World, built_in};

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Origin {
    /// A built-in scene, a puzzle of the ladder, `regex:..` or `random:..`.
    Name(String),
    /// A file, and the pictures that it names.
    Files(Vec<NamedFile>),
    /// Any of the names, or a path. No link has one.
    Typed(String),
}

impl Origin {
    /// The job has its usual options. A large file takes a while, so a window does this as an [`Errand`].
    pub fn open(self) -> Result<Job, InputError> {
        let options = TargetOptions::default();
        match self {
            Self::Name(name) | Self::Typed(name) if let Some(rung) = ladder::find(&name) => {
                Ok(Job::usual(ladder::target(rung)))
            }
            Self::Name(name) => Target::named(&name, &options).map(Job::usual),
            Self::Typed(spec) => or_sample(Target::load(&spec, &options), &spec, || Sample::read(Path::new(&spec))),
            Self::Files(files) => {
                let is_picture = |file: &NamedFile| file.name.to_lowercase().ends_with(".png");
                let (pictures, mut texts): (Vec<_>, Vec<_>) = files.into_iter().partition(is_picture);
                let (Some(file), true) = (texts.pop(), texts.is_empty()) else {
                    return Err(InputError::about("the files", "open one at a time, or a scene with its pictures"));
                };
                let (target, name) = (Target::from_file(file.clone(), &pictures, &options), file.name.clone());
                or_sample(target, &name, || Sample::parse(&Source::of_file(file, SizeLimit::INPUT)?))
            }
        }
    }

    /// One that opens as the same world. `name` is its target's.
    pub fn of_world(name: &str, world: &World) -> Self {
        let source = world.source();
        let is_text = |text: &str| text.lines().eq(source.text.lines());
        match (built_in::all().iter().find(|scene| is_text(scene.text)), ladder::rung_of(source)) {
            (_, Some(rung)) => Self::Name(ladder::name(rung)),
            (Some(scene), _) => Self::Name(scene.name.to_owned()),
            _ => Self::Files([vec![file(name, "ron", source.text.as_bytes())], world.picture_files()].concat()),
        }
    }

    /// One that opens as the same target, or as the `sample` that stands behind it. A program has none.
    pub fn of(target: &Target, sample: Option<&Sample>) -> Option<Self> {
        let name = target.name();
        let is_generated = ["regex:", "random:"].iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        let (extension, bytes) = match (sample, target.world(), target.kind()) {
            (Some(sample), ..) => ("sample", sample_text(sample)?),
            (_, Some(world), _) => return Some(Self::of_world(name, world)),
            _ if target.is_program() => return None,
            _ if is_generated => return Some(Self::Name(name.to_owned())),
            (.., MachineKind::Dfa) => ("json", json::write(target.truth().ok()?).into_bytes()),
            (.., kind) => ("json", json::write_machine(&*target.true_machine(kind).ok()?).into_bytes()),
        };
        Some(Self::Files(vec![file(name, extension, &bytes)]))
    }

    /// Its part of a link. A puzzle of the ladder needs no hiding, since its name tells nothing.
    pub fn write(&self, is_secret: bool) -> Result<String, LinkError> {
        let item = match self {
            Self::Name(name) if ladder::find(name).is_some() => return Ok(Item::new("scene", name).to_string()),
            Self::Name(name) | Self::Typed(name) => Item::new("scene", name),
            Self::Files(files) => Item::new("own", packing::pack(&packing::join(files), Wrapping::Plain)?),
        };
        match is_secret {
            true => Ok(Item::new("secret", packing::pack(item.to_string().as_bytes(), Wrapping::Secret)?).to_string()),
            false => Ok(item.to_string()),
        }
    }

    pub(super) fn read(item: &Item) -> Result<Self, LinkError> {
        match item.key {
            "scene" if item.value.trim().is_empty() => Err(item.refusal("expected the name of a scene")),
            "scene" => Ok(Self::Name(item.value.clone())),
            "own" => packing::split(&packing::unpack(&item.value, Wrapping::Plain)?)
                .map(Self::Files)
                .ok_or(LinkError::Damaged),
            _ => {
                let text = String::from_utf8(packing::unpack(&item.value, Wrapping::Secret)?).ok();
                let inner = text.and_then(|text| Item::read(&text).ok());
                Self::read(&inner.filter(|inner| matches!(inner.key, "scene" | "own")).ok_or(LinkError::Damaged)?)
            }
        }
    }
}

impl Errand for Origin {
    const NAME: &'static str = "opener";
    type Answer = Result<Job, String>;

    fn run(self, outbox: &Outbox<Self::Answer>) {
        outbox.send(self.open().map_err(|error| error.to_string()), 0);
    }
}

/// A sample has no extension of its own, and shares `.txt` with Sokoban levels.
fn or_sample(
    target: Result<Target, InputError>,
    name: &str,
    sample: impl FnOnce() -> Result<Sample, InputError>,
) -> Result<Job, InputError> {
    target.map(Job::usual).or_else(|error| match sample() {
        Ok(sample) if !sample.is_empty() => {
            Ok(Job::of_sample(name, sample, LearnerKind::BlueFringe, Default::default()))
        }
        _ => Err(error),
    })
}

/// Named after a target, with nothing of its folders.
fn file(target_name: &str, extension: &str, bytes: &[u8]) -> NamedFile {
    NamedFile { name: format!("{}.{extension}", crate::files::plain_stem(target_name)), bytes: bytes.to_vec() }
}

fn sample_text(sample: &Sample) -> Option<Vec<u8>> {
    let (writer, mut text) = (Writer::new(sample.alphabet()).ok()?, Vec::new());
    writer.header(&mut text, sample.len() as u64).ok()?;
    sample.rows().try_for_each(|row| writer.row(&mut text, row)).ok()?;
    Some(text)
}
