//! A hash that can be stored.

use std::hash::Hasher;

/// 64-bit FNV-1a. Unlike the standard hashers it is the same on every platform and in every release.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fingerprint(u64);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fingerprint {
    pub fn add_number(&mut self, number: u64) {
        self.write(&number.to_le_bytes());
    }

    pub fn add_text(&mut self, text: &str) {
        self.add_number(text.len() as u64);
        self.write(text.as_bytes());
    }
}

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
