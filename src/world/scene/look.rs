//! What people call a tile or a thing, and how it is drawn. No view and no language depends on either.

use std::fmt::{Debug, Formatter, Result};

use super::write::Fields;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub name: String,
    pub picture: Option<Picture>,
    /// One of [`COLOURS`](Self::COLOURS).
    pub colour: Option<&'static str>,
}

impl Look {
    pub const FIELDS: [&str; 3] = ["name", "picture", "colour"];
    pub const COLOURS: [&str; 7] = ["red", "orange", "yellow", "green", "blue", "purple", "grey"];

    /// With the picture and the colour that the words of `name` suggest.
    pub fn named(name: &str) -> Self {
        let colour = words(name).iter().find_map(|word| Self::colour_named(word));
        Self { name: name.to_owned(), picture: Picture::for_name(name), colour }
    }

    pub(super) fn colour_named(word: &str) -> Option<&'static str> {
        Self::COLOURS.into_iter().find(|&colour| colour == word || (colour, word) == ("grey", "gray"))
    }

    /// Leaves out what the name suggests.
    pub(super) fn fields(&self) -> Fields {
        let suggested = Self::named(&self.name);
        let mut fields = Fields::default();
        fields.add("name", Some(&self.name));
        fields.add("picture", self.picture.as_ref().filter(|_| self.picture != suggested.picture).map(Picture::name));
        fields.add("colour", self.colour.filter(|_| self.colour != suggested.colour));
        fields
    }
}

impl Debug for Look {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        if *self == Self::named(&self.name) { write!(out, "{:?}", self.name) } else { write!(out, "{}", self.fields()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    /// One of [`BUILT_IN`](Self::BUILT_IN).
    BuiltIn(&'static str),
    /// A PNG, by its path from the scene's folder.
    File(String),
}

impl Picture {
    #[rustfmt::skip]
    pub const BUILT_IN: [&str; 40] = [
        "key", "lock", "door-locked", "door-closed", "door-open", "ball", "box", "boulder", "guard", "ghost", "robot",
        "belt", "arrow", "button", "plate", "lever", "spikes", "pit", "coin", "gem", "heart", "star", "flag", "apple",
        "coffee", "mail", "plant", "desk", "tree", "wood", "iron", "grass", "factory", "workbench", "axe", "bridge",
        "water", "fire", "bomb", "torch",
    ];

    /// The built-in picture of the last word of `name` that has one, in the singular or the plural.
    pub fn for_name(name: &str) -> Option<Self> {
        let words = words(name);
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        let picture = |word: &String| match word.trim_end_matches('s') {
            "door" if has("locked") => Some("door-locked"),
            "door" if has("open") => Some("door-open"),
            "door" => Some("door-closed"),
            stem => Self::BUILT_IN.into_iter().find(|picture| picture.trim_end_matches('s') == stem),
        };
        words.iter().rev().find_map(picture).map(Self::BuiltIn)
    }

    /// As a scene writes it.
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(name) => name,
            Self::File(path) => path,
        }
    }
}

fn words(name: &str) -> Vec<String> {
    name.split(|letter: char| !letter.is_alphanumeric()).map(str::to_lowercase).collect()
}
