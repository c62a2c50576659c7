//! The options of a run in a link. They have the names and the meanings of the command line's.

use clap::ValueEnum;

use super::{Item, LinkError};
use crate::automaton::Word;
use crate::run::{ExampleSource, Options};
use crate::timeline::Job;

/// They are kept as text, since words can be read only once the target is open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(pub(super) Vec<Item>);

impl Settings {
    pub(super) const KEYS: [&str; 16] = [
        "learner",
        "machine",
        "seed",
        "blind",
        "examples",
        "words",
        "hint",
        "taught",
        "max-actions",
        "unaided",
        "effort",
        "extra-states",
        "no-reset",
        "resets",
        "noisy",
        "without",
    ];
    pub(super) const REPEATABLE: [&str; 2] = ["hint", "taught"];

    /// Those of `job`, less any that would be so anyway.
    pub fn of(job: &Job) -> Self {
        let (options, usual) = (&job.options, Options::default());
        let spell = |word: &Word| job.target.alphabet().spell(word);
        let flag = |key, is_set: bool| is_set.then(|| Item::new(key, ""));
        let examples = match options.words.as_deref() {
            Some([]) => Some(Item::new("examples", "class")),
            Some(words) => Some(Item::new("words", words.iter().map(spell).collect::<Vec<_>>().join(","))),
            None => (options.examples != usual.examples).then(|| Item::new("examples", name_of(options.examples))),
        };
        let has_usual_learner =
            job.sample.is_none() && options.learner == options.learner_or_default(job.target.usual_learner());
        let has_usual_resets = job.target.with_usual_resets(Options { no_reset: false, ..options.clone() }) == *options;
        let single = [
            (!has_usual_learner).then(|| Item::new("learner", name_of(options.learner))),
            options.machine.map(|kind| Item::new("machine", name_of(kind))),
            (options.seed != usual.seed).then(|| Item::new("seed", options.seed)),
            flag("blind", options.blind),
            examples,
            (options.max_actions != usual.max_actions).then(|| Item::new("max-actions", options.max_actions)),
            flag("unaided", options.unaided),
            (options.effort != usual.effort).then(|| Item::new("effort", options.effort)),
            options.extra_states.map(|states| Item::new("extra-states", states)),
            (!has_usual_resets).then(|| Item::new(if options.no_reset { "no-reset" } else { "resets" }, "")),
            flag("noisy", options.noisy),
            (!options.without.is_empty()).then(|| Item::new("without", options.without.join(","))),
        ];
        let hints = options.hints.iter().map(|word| Item::new("hint", spell(word)));
        let taught = options.handed.iter().map(|(after, word)| Item::new("taught", format!("{after}:{}", spell(word))));
        Self(single.into_iter().flatten().chain(hints).chain(taught).collect())
    }

    /// `job` with these options, and the usual ones for the rest.
    pub fn apply(&self, job: Job) -> Result<Job, LinkError> {
        let mut options = Options { learner: job.options.learner, ..Options::default() };
        for item in &self.0 {
            let word = |text: &str| job.target.alphabet().parse(text).map_err(|error| item.refusal(error));
            match item.key {
                "learner" => options.learner = choice(item)?,
                "machine" => options.machine = Some(choice(item)?),
                "seed" => options.seed = item.number()?,
                "blind" => options.blind = item.flag()?,
                "examples" if item.value.trim().eq_ignore_ascii_case("class") => options.words = Some(Vec::new()),
                "examples" => options.examples = choice::<ExampleSource>(item)?,
                "words" => options.words = Some(item.value.split(',').map(word).collect::<Result<_, _>>()?),
                "hint" => options.hints.push(word(&item.value)?),
                "taught" => {
                    let parts =
                        item.value.split_once(':').and_then(|(after, text)| Some((after.parse::<u32>().ok()?, text)));
                    let (after, text) = parts.ok_or_else(|| item.refusal("expected a number, a colon and a word"))?;
                    options.handed.push((after.into(), word(text)?));
                }
                "max-actions" => options.max_actions = item.number()?,
                "unaided" => options.unaided = item.flag()?,
                "effort" => {
                    let effort = item.number().ok().filter(|effort: &f64| effort.is_finite() && *effort > 0.0);
                    options.effort = effort.ok_or_else(|| item.refusal("expected a number above 0"))?;
                }
                "extra-states" => options.extra_states = Some(item.number()?),
                "no-reset" => options.no_reset = item.flag()?,
                "resets" => options.no_reset = !item.flag()?,
                "noisy" => options.noisy = item.flag()?,
                _ => {
                    options.without =
                        item.value.split(',').map(|part| known_part(item, part)).collect::<Result<_, _>>()?
                }
            }
        }
        options.handed.sort_by_key(|&(after, _)| after);
        let is_given = |key| self.0.iter().any(|item| item.key == key);
        if job.sample.is_some() {
            options = Options { learner: options.learner, ..job.options.clone() };
        } else if !is_given("learner") {
            options.learner = options.learner_or_default(job.target.usual_learner());
        }
        let options =
            if is_given("no-reset") || is_given("resets") { options } else { job.target.with_usual_resets(options) };
        Ok(Job { options, ..job })
    }
}

fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn choice<T: ValueEnum + Copy>(item: &Item) -> Result<T, LinkError> {
    T::from_str(item.value.trim(), true).map_err(|_| {
        let names: Vec<_> = T::value_variants().iter().map(|&value| name_of(value)).collect();
        item.refusal(format!("expected one of {}", names.join(", ")))
    })
}

fn known_part(item: &Item, part: &str) -> Result<String, LinkError> {
    let known = Options::parts().find(|known| *known == part.trim());
    known.map(str::to_owned).ok_or_else(|| item.refusal("the agent has no such part"))
}
