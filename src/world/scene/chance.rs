//! A probability in a scene file.

/// From 0 to 1. `{:?}` writes it as a scene file does.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Chance(f64);

impl Eq for Chance {}

impl Chance {
    pub fn new(probability: f64) -> Option<Self> {
        (0.0..=1.0).contains(&probability).then_some(Self(probability))
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

impl std::fmt::Debug for Chance {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}
