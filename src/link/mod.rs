//! What follows the `#` in the address of the browser's page: a target, the options of its run, and a moment.
//!
//! ```
//! use automaze::link::Link;
//!
//! let link = Link::read("#scene=chimes&seed=3&at=end")?;
//! let job = link.settings.apply(link.origin.unwrap().open()?)?;
//! assert_eq!((job.target.name(), job.options.seed), ("chimes", 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod origin;
mod packing;
mod settings;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub use origin::Origin;
pub use settings::Settings;

use crate::files::nearest_name;
use crate::timeline::Goal;

/// In characters. Some browsers take little more.
pub const LONGEST_LINK: usize = 65_536;

const KEYS: [&str; 8] = ["scene", "own", "secret", "mode", "at", "play", "theme", "edits"];
/// Mail and chat programs end a link at many marks that an address may have.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b':').remove(b',');

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("This link is damaged. Perhaps only a part of it was copied.")]
    Damaged,
    #[error("This link was made by a later version of automaze.")]
    Later,
    #[error("This link is too long: it has {0} characters, and a link is limited to {LONGEST_LINK}.")]
    TooLong(usize),
    #[error("This is too large for a link, which holds up to {} MiB before it is compressed.", packing::MOST_BYTES >> 20)]
    TooLarge,
    #[error("This link has `{key}`, which means nothing here{}", .meant.map_or(".".to_owned(), |key| format!(". Did you mean `{key}`?")))]
    UnknownKey { key: String, meant: Option<&'static str> },
    #[error("This link gives `{0}` twice.")]
    Repeated(String),
    #[error("This link has `{key}={value}`: {cause}.")]
    BadValue { key: String, value: String, cause: String },
}

/// What is on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Watch,
    Teach,
    Edit,
    Guess,
    /// The Guess tab, before a puzzle is chosen.
    Puzzles,
}

impl Tab {
    const NAMES: [(&str, Self); 5] = [
        ("watch", Self::Watch),
        ("teach", Self::Teach),
        ("edit", Self::Edit),
        ("guess", Self::Guess),
        ("puzzles", Self::Puzzles),
    ];
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub origin: Option<Origin>,
    pub settings: Settings,
    pub view: View,
}

/// How a link shows its run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub tab: Tab,
    /// Without one, the run plays from its start.
    pub moment: Option<Goal>,
    /// It plays on from the moment.
    pub plays: bool,
    pub is_light: bool,
    /// The run is on this browser's unsaved edits of the scene.
    pub has_edits: bool,
}

impl Link {
    pub fn read(fragment: &str) -> Result<Self, LinkError> {
        check_length(fragment)?;
        Self::read_kept(fragment)
    }

    /// [`read`](Self::read), for one that the page has kept for itself, and that may be longer than an address.
    pub fn read_kept(fragment: &str) -> Result<Self, LinkError> {
        let (mut link, mut seen, mut is_secret) = (Self::default(), Vec::new(), false);
        for item in fragment.trim().trim_start_matches('#').split('&').filter(|item| !item.is_empty()) {
            let item = Item::read(item)?;
            let is_origin = KEYS[..3].contains(&item.key);
            let slot = if is_origin { KEYS[0] } else { item.key };
            if !Settings::REPEATABLE.contains(&slot) {
                if seen.contains(&slot) {
                    return Err(LinkError::Repeated(slot.to_owned()));
                }
                seen.push(slot);
            }
            is_secret |= item.key == "secret";
            match item.key {
                _ if is_origin => link.origin = Some(Origin::read(&item)?),
                "mode" => link.view.tab = item.choice(&Tab::NAMES)?,
                "at" => link.view.moment = Some(read_moment(&item)?),
                "play" => link.view.plays = item.flag()?,
                "theme" => link.view.is_light = item.choice(&[("dark", false), ("light", true)])?,
                "edits" => link.view.has_edits = item.flag()?,
                _ => link.settings.0.push(item),
            }
        }
        link.view.tab = match link.view.tab {
            _ if is_secret => Tab::Guess,
            Tab::Guess if link.origin.is_none() => Tab::Puzzles,
            tab => tab,
        };
        Ok(link)
    }
}

/// A fragment, without its `#`. `origin` is from [`Origin::write`], or empty.
pub fn write(origin: &str, settings: &Settings, view: View) -> String {
    let tab = Tab::NAMES.iter().find(|(_, tab)| *tab == view.tab && *tab != Tab::Watch);
    let shown = [
        tab.map(|(name, _)| Item::new("mode", name)),
        view.moment.and_then(write_moment).map(|moment| Item::new("at", moment)),
        view.plays.then(|| Item::new("play", "")),
        view.is_light.then(|| Item::new("theme", "light")),
        view.has_edits.then(|| Item::new("edits", "")),
    ];
    let items = settings.0.iter().chain(shown.iter().flatten()).map(Item::to_string);
    (!origin.is_empty()).then(|| origin.to_owned()).into_iter().chain(items).collect::<Vec<_>>().join("&")
}

pub fn check_length(fragment: &str) -> Result<(), LinkError> {
    let length = fragment.trim_start_matches('#').len();
    if length > LONGEST_LINK { Err(LinkError::TooLong(length)) } else { Ok(()) }
}

/// One `key=value`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Item {
    key: &'static str,
    value: String,
}

impl Item {
    fn new(key: &'static str, value: impl ToString) -> Self {
        Self { key, value: value.to_string() }
    }

    fn read(text: &str) -> Result<Self, LinkError> {
        let decoded = |text| percent_decode_str(text).decode_utf8().map_err(|_| LinkError::Damaged);
        // A link that was copied out of a page's source has `&amp;`.
        let text = text.strip_prefix("amp;").unwrap_or(text);
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        let (key, keys) =
            (decoded(key)?.trim().to_lowercase().replace('_', "-"), KEYS.into_iter().chain(Settings::KEYS));
        match keys.clone().find(|known| *known == key) {
            Some(key) => Ok(Self::new(key, decoded(value)?)),
            None => Err(LinkError::UnknownKey { meant: nearest_name(&brief(&key), keys), key: brief(&key) }),
        }
    }

    fn refusal(&self, cause: impl ToString) -> LinkError {
        LinkError::BadValue { key: self.key.to_owned(), value: brief(&self.value), cause: cause.to_string() }
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, LinkError> {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.value.trim()));
        let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        chosen.map(|&(_, choice)| choice).ok_or_else(|| self.refusal(format!("expected one of {}", names())))
    }

    fn flag(&self) -> Result<bool, LinkError> {
        if self.value.is_empty() {
            Ok(true)
        } else {
            self.choice(&[("true", true), ("false", false), ("1", true), ("0", false)])
        }
    }

    fn number<T: std::str::FromStr>(&self) -> Result<T, LinkError> {
        self.value.trim().parse().map_err(|_| self.refusal("expected a whole number"))
    }
}

impl std::fmt::Display for Item {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(out, "{}{equals}{}", self.key, utf8_percent_encode(&self.value, ESCAPED))
    }
}

/// Fit to be quoted in a message of one line.
fn brief(text: &str) -> String {
    const LONGEST: usize = 40;
    let start = text.chars().take(LONGEST).map(|letter| if letter.is_control() { ' ' } else { letter });
    start.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

fn read_moment(item: &Item) -> Result<Goal, LinkError> {
    let text = item.value.trim().to_lowercase();
    let beyond = || {
        let counts = text.strip_prefix("action:")?;
        let (actions, entries) = counts.split_once(',').unwrap_or((counts, "0"));
        Some(Goal::Beyond { actions: actions.parse().ok()?, entries: entries.parse().ok()? })
    };
    match text.as_str() {
        "start" => Some(Goal::Beyond { actions: 0, entries: 0 }),
        "end" => Some(Goal::End),
        _ => text.parse().ok().map(Goal::Examples).or_else(beyond),
    }
    .ok_or_else(|| item.refusal("expected start, end, a number of examples, or action:N"))
}

fn write_moment(moment: Goal) -> Option<String> {
    Some(match moment {
        Goal::Beyond { actions: 0, entries: 0 } => "start".to_owned(),
        Goal::Beyond { actions, entries: 0 } => format!("action:{actions}"),
        Goal::Beyond { actions, entries } => format!("action:{actions},{entries}"),
        Goal::Examples(count) => count.to_string(),
        Goal::End => "end".to_owned(),
        _ => return None,
    })
}
