//! The colours of every picture. The accents follow Okabe and Ito's set, whose hues stay apart
//! under the common kinds of colour blindness.

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour([red, green, blue, u8::MAX])
}

impl Colour {
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
    }

    /// `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel = |at: usize| f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share;
        Self(std::array::from_fn(|at| channel(at).round() as u8))
    }

    /// The contrast ratio that WCAG defines, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    /// Near-black or white, whichever is easier to read on this colour.
    pub fn ink(self) -> Self {
        let (dark, light) = (rgb(0x10141c), rgb(0xffffff));
        if self.contrast(dark) > self.contrast(light) { dark } else { light }
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.linear();
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn linear(self) -> [f32; 3] {
        std::array::from_fn(|at| {
            let value = f32::from(self.0[at]) / 255.0;
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        })
    }
}

/// `#rrggbb`, without the opacity.
impl std::fmt::Display for Colour {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue, _] = self.0;
        write!(out, "#{:06x}", u32::from_be_bytes([0, red, green, blue]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub is_dark: bool,
    pub background: Colour,
    /// Bars, panels and the sheets of the map layout.
    pub panel: Colour,
    /// Buttons and chips on a panel.
    pub raised: Colour,
    pub border: Colour,
    pub text: Colour,
    pub muted: Colour,
    /// What is selected or can be pressed.
    pub accent: Colour,
    pub prefix: Colour,
    pub suffix: Colour,
    pub accept: Colour,
    pub reject: Colour,
    pub warning: Colour,
    /// The agent, and the state that it is in.
    pub current: Colour,
    /// A state that a split has just made.
    pub fresh: Colour,
    /// The red and the blue states of state merging.
    pub red: Colour,
    pub blue: Colour,
    pub state: Colour,
    pub outline: Colour,
    pub edge: Colour,
    /// The map under the states of a sheet.
    pub ground: Colour,
    pub floor: Colour,
    pub wall: Colour,
    pub thin_wall: Colour,
    pub heat: Colour,
    /// For things told apart by name, such as keys and learners: yellow, blue, red, green, purple,
    /// orange, cyan and grey.
    pub series: [Colour; 8],
}

impl Palette {
    pub const DARK: Self = Self {
        is_dark: true,
        background: rgb(0x0f1219),
        panel: rgb(0x181d28),
        raised: rgb(0x283041),
        border: rgb(0x2f384b),
        text: rgb(0xe9edf5),
        muted: rgb(0x98a3b8),
        accent: rgb(0x56b4e9),
        prefix: rgb(0x56b4e9),
        suffix: rgb(0xf5b83d),
        accept: rgb(0x3ddbb0),
        reject: rgb(0xf2703f),
        warning: rgb(0xf5b83d),
        current: rgb(0xffffff),
        fresh: rgb(0xe39ac6),
        red: rgb(0xf2703f),
        blue: rgb(0x56b4e9),
        state: rgb(0x36435e),
        outline: rgb(0x9aa9c7),
        edge: rgb(0x7d8caa),
        ground: rgb(0x202736),
        floor: rgb(0x1d2330),
        wall: rgb(0x46526d),
        thin_wall: rgb(0x8f9dba),
        heat: rgb(0xe39ac6),
        series: [
            rgb(0xf5d04a),
            rgb(0x5c9dff),
            rgb(0xf2603f),
            rgb(0x2fc795),
            rgb(0xd98fd0),
            rgb(0xf5a031),
            rgb(0x8be4f5),
            rgb(0xc4ccda),
        ],
    };

    pub const LIGHT: Self = Self {
        is_dark: false,
        background: rgb(0xffffff),
        panel: rgb(0xf2f4f8),
        raised: rgb(0xe1e6ef),
        border: rgb(0xd0d7e3),
        text: rgb(0x1a2130),
        muted: rgb(0x566178),
        accent: rgb(0x0072b2),
        prefix: rgb(0x0072b2),
        suffix: rgb(0xb87400),
        accept: rgb(0x00856a),
        reject: rgb(0xc8400a),
        warning: rgb(0x9c6200),
        current: rgb(0x1a2130),
        fresh: rgb(0xb0508c),
        red: rgb(0xc8400a),
        blue: rgb(0x0072b2),
        state: rgb(0xffffff),
        outline: rgb(0x4d5a73),
        edge: rgb(0x74819a),
        ground: rgb(0xe2e7f0),
        floor: rgb(0xe9edf4),
        wall: rgb(0x8794ad),
        thin_wall: rgb(0x4d5a73),
        heat: rgb(0xb0508c),
        series: [
            rgb(0xd9a800),
            rgb(0x1f6fd0),
            rgb(0xd1401c),
            rgb(0x009e73),
            rgb(0xb45fa8),
            rgb(0xe68600),
            rgb(0x2fb3d1),
            rgb(0x6b7689),
        ],
    };

    /// The colour of the key, switch, portal or mark called `name`, one of a world's `names`. A name
    /// that is a colour gets that colour, and the others get colours that no such name has taken.
    pub fn tint<'a>(&self, name: &str, names: impl IntoIterator<Item = &'a str>) -> Colour {
        self.series[Self::hue(name, names)]
    }

    /// One of any number of colours. Each is a golden angle round from the last, so near numbers differ most.
    pub fn nth(&self, number: u32) -> Colour {
        let turn = (0.56 + number as f32 * 0.381_966).fract();
        let (top, range) = match (self.is_dark, number / 8 % 2) {
            (true, 0) => (232.0, 135.0),
            (true, _) => (250.0, 70.0),
            (false, 0) => (225.0, 170.0),
            (false, _) => (165.0, 140.0),
        };
        let channel = |start: f32| {
            let sixth = (start + turn * 6.0) % 6.0;
            (top - range * sixth.min(4.0 - sixth).clamp(0.0, 1.0)) as u8
        };
        Colour([channel(5.0), channel(3.0), channel(1.0), u8::MAX])
    }

    /// The place of that [`tint`](Self::tint) in the series, which is the same in every palette.
    pub fn hue<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> usize {
        const HUES: usize = Palette::DARK.series.len();
        if let Some(hue) = hue_named(name) {
            return hue;
        }
        let names: indexmap::IndexSet<&str> = names.into_iter().collect();
        let taken: Vec<usize> = names.iter().filter_map(|name| hue_named(name)).collect();
        let free: Vec<usize> = (0..HUES).filter(|hue| !taken.contains(hue)).collect();
        let rank = names.iter().filter(|name| hue_named(name).is_none()).take_while(|&&other| other != name).count();
        if free.is_empty() { rank % HUES } else { free[rank % free.len()] }
    }
}

fn hue_named(name: &str) -> Option<usize> {
    const HUES: [&[&str]; 8] = [
        &["yellow", "gold", "golden", "brass", "y"],
        &["blue", "sapphire", "navy", "b"],
        &["red", "ruby", "crimson", "r"],
        &["green", "emerald", "jade", "g"],
        &["purple", "violet", "pink", "magenta"],
        &["orange", "amber", "copper", "bronze"],
        &["cyan", "teal", "turquoise"],
        &["grey", "gray", "silver", "iron", "white", "black"],
    ];
    name.split(|letter: char| !letter.is_alphabetic())
        .find_map(|word| HUES.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_accents_stand_out() {
        for palette in [Palette::DARK, Palette::LIGHT] {
            for behind in [palette.background, palette.panel, palette.raised] {
                assert!(palette.text.contrast(behind) >= 7.0 && palette.muted.contrast(behind) >= 4.5);
            }
            let Palette { prefix, suffix, accept, reject, fresh, edge, outline, .. } = palette;
            for colour in [prefix, suffix, accept, reject, fresh, edge, outline] {
                assert!(colour.contrast(palette.panel) >= 3.0, "{colour}");
            }
        }
    }

    #[test]
    fn opposites_stay_apart_without_red_or_green_cones() {
        // Viénot, Brettel and Mollon's projections: red and green become one mixture, and blue stays.
        for red_share in [0.112, 0.293] {
            let seen = |colour: Colour| {
                let [red, green, blue] = colour.linear();
                [red * red_share + green * (1.0 - red_share), blue].map(f32::sqrt)
            };
            for palette in [Palette::DARK, Palette::LIGHT] {
                let Palette { prefix, suffix, accept, reject, red, blue, .. } = palette;
                for (one, other) in [(prefix, suffix), (accept, reject), (red, blue)] {
                    let ([a, b], [c, d]) = (seen(one), seen(other));
                    assert!((a - c).hypot(b - d) > 0.25, "{one} and {other}");
                }
            }
        }
    }

    #[test]
    fn names_get_their_own_colours() {
        let (palette, names) = (Palette::DARK, ["cellar", "Gold key", "attic", "cellar"]);
        let tints = ["Gold key", "cellar", "attic"].map(|name| palette.tint(name, names));
        assert_eq!(tints, palette.series[..3]);
    }
}
