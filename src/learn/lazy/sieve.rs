//! Sorts the states into buckets by their outputs on shared suffixes, as a discrimination tree does.
//! A word is apart from every state outside its own bucket, so only those inside need a look.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::basis::Basis;
use crate::automaton::{StableHasher, StateId, Symbol, Word};
use crate::learn::{NodeId, Oracle, Purpose, Stop};

/// A suffix that is asked after every word, and the steps to add for when it has grown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fingerprint {
    pub suffix: Word,
    pub spare: Word,
}

/// Names a bucket by a hash of all the outputs on the way to it. Two that collide are one larger bucket.
pub(super) type Key = u64;

enum Bucket {
    One(StateId),
    Several(Vec<StateId>),
    Split(Word),
}

pub(super) struct Sieve {
    is_moore: bool,
    fingerprint: Fingerprint,
    buckets: FxHashMap<Key, Bucket>,
    /// The environment has cut a suffix off, so buckets prove nothing and all states share one.
    is_jammed: bool,
}

impl Sieve {
    pub fn new(is_moore: bool) -> Self {
        Self { is_moore, fingerprint: Fingerprint::default(), buckets: FxHashMap::default(), is_jammed: false }
    }

    pub fn fingerprint(&self) -> &[Symbol] {
        &self.fingerprint.suffix
    }

    pub fn buckets(&self) -> usize {
        self.buckets.len()
    }

    pub fn members(&self, key: Key) -> &[StateId] {
        match self.buckets.get(&key) {
            Some(Bucket::One(state)) => std::slice::from_ref(state),
            Some(Bucket::Several(states)) => states,
            _ => &[],
        }
    }

    /// The bucket of the word of `node`, asking whatever that takes.
    pub fn sift(&mut self, node: NodeId, basis: &Basis, oracle: &mut Oracle) -> Result<Key, Stop> {
        let own = self.is_moore.then(|| oracle.tree().output(node));
        let mut key = outputs(own, node, &self.fingerprint.suffix, oracle)?;
        while let Some((parent, Bucket::Split(suffix))) = key.and_then(|key| Some((key, self.buckets.get(&key)?))) {
            key = outputs(parent, node, suffix, oracle)?;
        }
        if let Some(key) = key {
            return Ok(key);
        }
        self.refile(Fingerprint::default(), basis, oracle)?;
        self.is_jammed = true;
        self.sift(node, basis, oracle)
    }

    /// Puts the newest state in its bucket.
    pub fn file(&mut self, state: StateId, basis: &Basis, oracle: &mut Oracle) -> Result<Key, Stop> {
        let key = self.sift(basis.node(state), basis, oracle)?;
        let Fingerprint { suffix, spare } = &self.fingerprint;
        let end = oracle.tree().descend(basis.node(state), suffix);
        if let Some(end) = end.filter(|&end| !spare.is_empty() && oracle.position() == Some(end)) {
            oracle.follow(end, spare)?;
        }
        if !self.members(key).contains(&state) {
            let bucket = match self.buckets.remove(&key) {
                Some(Bucket::One(other)) => Bucket::Several(vec![other, state]),
                Some(Bucket::Several(others)) => Bucket::Several([others, vec![state]].concat()),
                _ => Bucket::One(state),
            };
            self.buckets.insert(key, bucket);
        }
        Ok(key)
    }

    /// Starts again with another fingerprint.
    pub fn refile(&mut self, fingerprint: Fingerprint, basis: &Basis, oracle: &mut Oracle) -> Result<(), Stop> {
        if self.is_jammed {
            return Ok(());
        }
        self.fingerprint = fingerprint;
        self.buckets.clear();
        basis.hypothesis().states().try_for_each(|state| self.file(state, basis, oracle).map(drop))
    }

    /// Divides a bucket by one more suffix.
    pub fn split(&mut self, key: Key, suffix: Word, basis: &Basis, oracle: &mut Oracle) -> Result<(), Stop> {
        let members = self.members(key).to_vec();
        if !self.is_jammed {
            self.buckets.insert(key, Bucket::Split(suffix));
        }
        members.into_iter().try_for_each(|state| self.file(state, basis, oracle).map(drop))
    }
}

/// A hash of `before` and the outputs along `suffix`. `None` if the environment cuts it off.
fn outputs(before: impl Hash, mut node: NodeId, suffix: &[Symbol], oracle: &mut Oracle) -> Result<Option<Key>, Stop> {
    let mut hasher = StableHasher::default();
    (before, suffix.len()).hash(&mut hasher);
    if suffix.is_empty() {
        return Ok(Some(hasher.finish()));
    }
    oracle.begin(Purpose::Identify, node)?;
    for &symbol in suffix {
        match oracle.step(node, symbol)? {
            Some(next) => node = next,
            None if oracle.tree().output(node).over() => break,
            None => return Ok(None),
        }
        // A plain multiplicative hash of small numbers collides too often for 100,000 states.
        (hasher.finish(), oracle.tree().output(node)).hash(&mut hasher);
    }
    oracle.finish(node);
    Ok(Some(hasher.finish()))
}
