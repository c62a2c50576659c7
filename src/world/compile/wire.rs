//! A world crosses to or from a worker as its text and its pictures, and is compiled again. Its rules' automata go
//! with it, since only they can take seconds.

use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};

use crate::automaton::Dfa;
use crate::files::{NamedFile, Source};
use crate::platform::wire;
use crate::world::World;

impl Encode for World {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        let rules: Vec<&Dfa> = self.logic.rules.iter().map(|rule| &rule.dfa).collect();
        (&self.source, self.picture_files(), rules).encode(encoder)
    }
}

impl<Context> Decode<Context> for World {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Self, DecodeError> {
        let (source, pictures, rules): (Source, Vec<NamedFile>, _) = Decode::decode(decoder)?;
        let world = super::world_with_rules(&source, rules);
        world.and_then(|world| world.with_pictures_among(&pictures)).map_err(wire::refusal)
    }
}

bincode::impl_borrow_decode!(World);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::built_in;

    #[test]
    fn every_scene_arrives_with_its_own_rules() {
        for scene in built_in::all() {
            let world = built_in::world(scene.name).unwrap();
            let arrived = wire::crossed(&world);
            assert!(world.scene().rules.keys().all(|name| arrived.rule_automaton(name) == world.rule_automaton(name)));
        }
    }
}
