//! Hashes and logarithms that are the same on every platform, for wherever one can decide what an agent does next.
//!
//! The hashers of maps have only 32 bits in a browser, and the last bit of `f64::ln` is up to the system's library.

use std::hash::{Hash, Hasher};

pub fn stable_hash(value: impl Hash) -> u64 {
    let mut hasher = StableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A polynomial hash of whole numbers, each widened to 64 bits.
#[derive(Default)]
pub struct StableHasher(u64);

impl Hasher for StableHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    /// The multiplier and the rotation are those of `rustc_hash` on a 64-bit machine.
    fn write_u64(&mut self, number: u64) {
        self.0 = self.0.wrapping_add(number).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

pub trait StableFloat: Into<f64> {
    fn narrow(wide: f64) -> Self;

    fn stable_ln(self) -> Self {
        Self::narrow(libm::log(self.into()))
    }

    fn stable_log2(self) -> Self {
        Self::narrow(libm::log2(self.into()))
    }

    fn stable_exp(self) -> Self {
        Self::narrow(libm::exp(self.into()))
    }

    fn stable_exp2(self) -> Self {
        Self::narrow(libm::exp2(self.into()))
    }

    fn stable_exp_m1(self) -> Self {
        Self::narrow(libm::expm1(self.into()))
    }

    fn stable_powf(self, power: Self) -> Self {
        Self::narrow(libm::pow(self.into(), power.into()))
    }
}

impl StableFloat for f64 {
    fn narrow(wide: f64) -> Self {
        wide
    }
}

impl StableFloat for f32 {
    fn narrow(wide: f64) -> Self {
        wide as Self
    }
}
