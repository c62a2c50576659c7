//! A target on its way to or from a Web Worker.

use std::sync::Arc;

use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};

use super::{Body, Shared, Target};
use crate::automaton::{Dfa, Machine};
use crate::world::World;

#[derive(Encode, Decode)]
enum SentBody {
    World(Arc<World>),
    Automaton(Arc<Dfa>),
    Machine(Arc<Machine>),
}

/// It leaves behind its path, and whatever has been worked out from it.
impl Encode for Target {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        let body = match &self.0.body {
            Body::World { world, .. } => SentBody::World(world.clone()),
            Body::Automaton { canonical, .. } => SentBody::Automaton(Arc::clone(canonical)),
            Body::Machine(machine) => SentBody::Machine(machine.clone()),
            Body::Program(_) => return Err(EncodeError::Other("a program cannot be sent to a worker")),
        };
        (&self.0.name, self.0.max_states, &self.0.warnings, body).encode(encoder)
    }
}

impl<Context> Decode<Context> for Target {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Self, DecodeError> {
        let (name, max_states, warnings, body) = Decode::decode(decoder)?;
        let body = match body {
            SentBody::World(world) => Arc::unwrap_or_clone(world).into(),
            SentBody::Automaton(canonical) => Body::automaton(Arc::unwrap_or_clone(canonical)),
            SentBody::Machine(machine) => Body::Machine(machine),
        };
        Ok(Shared::new(name, body, max_states, warnings).into())
    }
}
