//! From one revision of the text to its world, and to something to draw.

use std::sync::Arc;

use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};

use super::{Pictures, Sketch};
use crate::files::{InputError, Source};
use crate::platform::{Errand, Outbox};
use crate::world::{Scene, World};

/// One revision of the text, read.
#[derive(Debug)]
pub struct Reading {
    pub revision: u64,
    pub world: Result<Arc<World>, InputError>,
    /// If even the map cannot be read, the last one that could.
    pub sketch: Option<Sketch>,
}

impl Reading {
    pub(super) fn failed(revision: u64, cause: String) -> Self {
        Self { revision, world: Err(InputError::about("the scene", cause)), sketch: None }
    }
}

/// The errand of reading the text. A rule that is half typed can take seconds to compile.
#[derive(Encode, Decode)]
pub struct Revision {
    pub(super) number: u64,
    pub(super) source: Source,
    pub(super) pictures: Pictures,
}

impl Revision {
    fn read_as(self, world: Result<Arc<World>, InputError>) -> ReadRevision {
        let sketch = match &world {
            Ok(world) => Some(Sketch::of_world(world.clone())),
            Err(_) => Scene::parse(&self.source).ok().and_then(|(scene, _)| Sketch::of_faulty(&scene, &self.pictures)),
        };
        ReadRevision { reading: Reading { revision: self.number, world, sketch }, revision: self }
    }
}

impl Errand for Revision {
    const NAME: &'static str = "reader";
    type Answer = ReadRevision;

    fn run(self, outbox: &Outbox<ReadRevision>) {
        let world = World::parse(&self.source).and_then(|world| self.pictures.give_to(world));
        outbox.send(self.read_as(world.map(Arc::new)), 0);
    }
}

/// It crosses from a worker without its sketch, which is made again from the revision.
pub struct ReadRevision {
    revision: Revision,
    reading: Reading,
}

impl From<ReadRevision> for Reading {
    fn from(read: ReadRevision) -> Self {
        read.reading
    }
}

impl Encode for ReadRevision {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        (&self.revision, &self.reading.world).encode(encoder)
    }
}

impl<Context> Decode<Context> for ReadRevision {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Self, DecodeError> {
        Ok(Revision::decode(decoder)?.read_as(Decode::decode(decoder)?))
    }
}
