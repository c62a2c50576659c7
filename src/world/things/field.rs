//! Numbers of a few bits, packed into a state's flags.

use crate::world::State;

/// Some bits of a state's flags, in at most two words. Without any bits it is always 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    word: u32,
    shift: u8,
    width: u8,
}

impl Field {
    /// Takes the next `width` bits, of which `used` are taken so far.
    pub fn take(used: &mut usize, width: u32) -> Self {
        if *used % 32 + width as usize > 64 {
            *used = used.next_multiple_of(32);
        }
        let field = Self { word: (*used / 32) as u32, shift: (*used % 32) as u8, width: width as u8 };
        *used += width as usize;
        field
    }

    pub fn width(self) -> u32 {
        self.width.into()
    }

    pub fn is_empty(self) -> bool {
        self.width == 0
    }

    #[inline]
    fn window(self, state: &State) -> u64 {
        let word = |index: u32| state.flags.get(index as usize).map_or(0, |&word| u64::from(word));
        word(self.word) | word(self.word + 1) << 32
    }

    #[inline]
    pub fn get(self, state: &State) -> u64 {
        self.window(state) >> self.shift & ones(self.width())
    }

    pub fn set(self, state: &mut State, value: u64) {
        let mask = ones(self.width()) << self.shift;
        let window = self.window(state) & !mask | value << self.shift & mask;
        let words = state.flags.iter_mut().skip(self.word as usize);
        words.zip([window as u32, (window >> 32) as u32]).for_each(|(word, half)| *word = half);
    }
}

#[inline]
pub fn ones(bits: u32) -> u64 {
    (1 << bits) - 1
}

/// The bits that so many values need.
pub fn bits_for(values: usize) -> u32 {
    values.next_power_of_two().ilog2()
}
