//! `automaze check`.

use serde::Serialize;

use super::out_args::OutArgs;
use super::target_args::{TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console, tables};
use crate::author::check::{Analysis, Warning};
use crate::automaton::{Dfa, Machine, MachineKind, Word};
use crate::files::{Place, Source, printable_line};
use crate::run::target::Target;

/// The symbols shown at each end of a long word.
const SHOWN_END: usize = 16;

#[derive(clap::Args)]
#[command(after_help = "Warnings leave the exit status at 0.

Examples:
  automaze check garden.ron
  automaze check 'regex:(ab)*' --json --out ab.svg
  automaze check key-and-door --machine moore --out views.dot")]
pub struct Args {
    #[arg(value_name = "TARGET", help = TARGET_HELP)]
    spec: String,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// The kind of automaton to report on and write [default: the file's own kind, or dfa]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    machine: Option<MachineKind>,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    target: &'a str,
    machine: MachineKind,
    alphabet: Vec<&'a str>,
    states: usize,
    shortest: Option<String>,
    accepted: Vec<String>,
    rejected: Vec<String>,
    stuck: Option<String>,
    over: Option<String>,
    warnings: Vec<String>,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let target = args.target.load(&args.spec)?;
    let kind = args.machine.unwrap_or(target.kind());
    args.out.check_kind(kind, target.alphabet())?;
    if kind != MachineKind::Dfa {
        return check_machine(&args, &target, target.true_machine(kind)?.as_ref());
    }
    let world = target.world().map(AsRef::as_ref);
    let analysis = match world {
        Some(world) => {
            Analysis::of_world(world, args.target.options().max_states).map_err(|error| target.too_large(error))?
        }
        None => Analysis::of_automaton(Dfa::clone(target.truth()?)),
    };
    let (source, warnings) = placed_warnings(&target, &analysis);
    let written = args.out.write(&analysis.truth, world, &[], true);
    if args.json {
        console::print_json(&json(&target, &analysis, warnings.iter().map(|it| one_line(it, &source)).collect()))?;
    } else {
        warnings.iter().for_each(|warning| console::tell(warning.problem.render_as_warning(&source) + "\n"));
        console::print(report(&target, &analysis))?;
    }
    written?;
    Ok(Answer::Yes)
}

fn check_machine(args: &Args, target: &Target, machine: &Machine) -> Result<Answer, Failure> {
    let written = args.out.write_machine(machine, true);
    if args.json {
        console::print_json(&serde_json::json!({
            "target": target.name(),
            "machine": machine.kind(),
            "alphabet": machine.alphabet().names().collect::<Vec<_>>(),
            "states": machine.len(),
            "outputs": machine.output_names(),
        }))?;
    } else {
        let (name, noun, inputs) = (printable_line(target.name()), machine.kind().noun(), machine.alphabet());
        let (states, outputs) = (machine.len(), machine.output_names().len());
        let table = tables::of_machine(machine).map_or(String::new(), |table| format!("\n\n{table}"));
        console::print(format_args!(
            "{name}\n  kind      {noun}\n  actions   {inputs}\n  states    {states}\n  outputs   {outputs}{table}"
        ))?;
    }
    written.map(|()| Answer::Yes)
}

/// An imported level's scene is not the user's file, so its lines and columns would mislead.
fn placed_warnings(target: &Target, analysis: &Analysis) -> (Source, Vec<Warning>) {
    let mut warnings = analysis.warnings.clone();
    match target.source().filter(|_| is_written_as_scene(target)) {
        Some(source) => (source.clone(), warnings),
        None => {
            warnings.iter_mut().for_each(|warning| warning.problem.span = None);
            (Source::new(target.name(), ""), warnings)
        }
    }
}

fn is_written_as_scene(target: &Target) -> bool {
    let is_scene = |path: &std::path::Path| path.extension().is_none() || crate::author::testing::is_scene(path);
    target.world().is_some() && target.path().is_none_or(is_scene)
}

fn one_line(Warning { problem, .. }: &Warning, source: &Source) -> String {
    let place = problem.span.as_ref().map(|span| Place::of(&source.text, span.start));
    let place = place.map_or(String::new(), |Place { line, column }| format!(":{line}:{column}"));
    let help = problem.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
    format!("{}{place}: {}{help}", source.name, problem.message)
}

fn json<'a>(target: &'a Target, analysis: &Analysis, warnings: Vec<String>) -> Json<'a> {
    let spell = |word: &Word| target.alphabet().spell(word);
    Json {
        target: target.name(),
        machine: MachineKind::Dfa,
        alphabet: target.alphabet().names().collect(),
        states: analysis.truth.len(),
        shortest: analysis.shortest().map(spell),
        accepted: analysis.accepted.iter().map(spell).collect(),
        rejected: analysis.rejected.iter().map(spell).collect(),
        stuck: analysis.stuck.as_ref().map(spell),
        over: analysis.over.as_ref().map(spell),
        warnings,
    }
}

fn report(target: &Target, analysis: &Analysis) -> String {
    let alphabet = target.alphabet();
    let list = |words: &[Word]| match words {
        [] => "nothing".to_owned(),
        _ => words.iter().map(|word| alphabet.abridge(word, SHOWN_END)).collect::<Vec<_>>().join(", "),
    };
    let after = |word: &Option<Word>| match word.as_deref() {
        None => "never".to_owned(),
        Some([]) => "from the start".to_owned(),
        Some(word) => format!("after {}", alphabet.abridge(word, SHOWN_END)),
    };
    let shortest = analysis.shortest().map(|word| format!("{} (length {})", alphabet.show(word), word.len()));
    let rows = [
        ("actions", Some(alphabet.to_string())),
        ("states", Some(analysis.truth.len().to_string())),
        ("shortest", shortest.or(Some("none: it cannot be solved".to_owned()))),
        ("accepts", Some(list(&analysis.accepted))),
        ("rejects", Some(list(&analysis.rejected))),
        ("stuck", Some(after(&analysis.stuck))),
        ("over", target.world().map(|_| after(&analysis.over))),
        ("expect", is_written_as_scene(target).then(|| analysis.expect().to_string())),
        ("warnings", (!analysis.warnings.is_empty()).then(|| analysis.warnings.len().to_string())),
    ];
    let title = target
        .world()
        .map_or(target.name().to_owned(), |world| format!("{}, {} by {}", world.name(), world.width(), world.height()));
    let rows = rows.into_iter().filter_map(|(label, value)| Some(format!("\n  {label:<9} {}", value?)));
    printable_line(&title).into_owned() + &rows.collect::<String>()
}
