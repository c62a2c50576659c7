//! Imports point one way. In particular the agent and the learners cannot name a world or the
//! referee, which is what keeps the language hidden.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// A module may use those before it.
const LAYERS: [&str; 22] = [
    "files",
    "platform",
    "automaton",
    "environment",
    "formats",
    "sample",
    "diagram",
    "learn",
    "agent",
    "denoise",
    "world",
    "external",
    "run",
    "timeline",
    "scenery",
    "slide",
    "author",
    "classroom",
    "link",
    "viewer",
    "web",
    "cli",
];

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn module_name(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

/// Each Rust file at or under `path`, and how far below the crate's root its module is.
fn rust_files(path: PathBuf, depth: usize) -> Vec<(PathBuf, usize)> {
    if path.is_dir() {
        return entries(&path).flat_map(|entry| rust_files(entry, depth + 1)).collect();
    }
    let depth = depth - usize::from(module_name(&path) == "mod");
    path.extension().is_some_and(|extension| extension == "rs").then_some((path, depth)).into_iter().collect()
}

fn tokens(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// What a path, read from a module at `depth` below the root, takes from the root. That is the crate's, or else
/// its module `within`.
fn root_names(path: &[TokenTree], depth: isize, within: Option<&str>) -> Vec<String> {
    let (first, rest) = match path {
        [] => return Vec::new(),
        [TokenTree::Group(group), ..] => {
            return tokens(group.stream())
                .split(|token| is(token, ","))
                .flat_map(|path| root_names(path, depth, within))
                .collect();
        }
        [first, rest @ ..] => (first.to_string(), rest),
    };
    let depth = match first.as_str() {
        "crate" => -isize::from(within.is_some()),
        "super" => depth - 1,
        "self" => depth,
        name if depth == -1 && within == Some(name) => 0,
        _ => return (depth == 0).then_some(first).into_iter().collect(),
    };
    match rest {
        [one, other, rest @ ..] if is(one, ":") && is(other, ":") => root_names(rest, depth, within),
        // Under another name the root would open every module.
        [word, ..] if is(word, "as") && depth == 0 => vec![first],
        _ => Vec::new(),
    }
}

/// What the code of a module at `depth` takes from the root.
fn names_used(code: TokenStream, depth: usize, within: Option<&str>) -> BTreeSet<String> {
    let (tokens, mut names) = (tokens(code), BTreeSet::new());
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = index >= 2 && is(&tokens[index - 2], "mod");
            names.extend(names_used(group.stream(), depth + usize::from(is_module), within));
        } else if is(token, "crate") || is(token, "super") {
            names.extend(root_names(&tokens[index..], depth as isize, within));
        }
    }
    names
}

fn read(file: &Path) -> TokenStream {
    std::fs::read_to_string(file).unwrap().parse().unwrap()
}

#[test]
fn every_module_has_its_layer() {
    let root = tokens(read(&source("lib.rs")));
    let declared = root.windows(2).filter(|pair| is(&pair[0], "mod")).map(|pair| pair[1].to_string());
    let has_code = |path: &PathBuf| !rust_files(path.clone(), 1).is_empty();
    let mut modules: BTreeSet<String> =
        entries(&source("")).filter(has_code).map(|path| module_name(&path)).chain(declared).collect();
    modules.retain(|name| name != "lib" && name != "main");
    assert_eq!(modules, LAYERS.map(String::from).into(), "give a new module its place in LAYERS");
}

#[test]
fn a_module_names_only_those_below_it() {
    for path in entries(&source("")) {
        let Some(index) = LAYERS.iter().position(|&layer| layer == module_name(&path)) else { continue };
        for (file, depth) in rust_files(path, 1) {
            for name in names_used(read(&file), depth, None) {
                assert!(LAYERS[..=index].contains(&name.as_str()), "{} names crate::{name}", file.display());
            }
        }
    }
}

/// Each module of the viewer, and the others that it names, directly or through a `pub use` of `viewer/mod.rs`.
fn viewer_imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut homes = BTreeMap::new();
    for statement in tokens(read(&source("viewer/mod.rs"))).split(|token| is(token, ";")) {
        let Some(start) = statement.iter().position(|token| is(token, "use")) else { continue };
        let [home, _, _, names @ ..] = &statement[start + 1..] else { continue };
        homes.extend(root_names(names, 0, None).into_iter().map(|name| (name, home.to_string())));
    }
    let imports = |path: PathBuf| {
        let module = module_name(&path);
        let names =
            rust_files(path, 1).into_iter().flat_map(|(file, depth)| names_used(read(&file), depth, Some("viewer")));
        let others =
            names.map(|name| homes.get(&name).cloned().unwrap_or(name)).filter(|name| *name != module).collect();
        (module, others)
    };
    entries(&source("viewer")).filter(|path| module_name(path) != "mod").map(imports).collect()
}

#[test]
fn the_modules_of_the_viewer_form_no_circle() {
    let mut left = viewer_imports();
    assert!(left["app"].contains("shell") && left["host"].contains("app"), "the imports were not found: {left:?}");
    while let Some(lowest) = left.iter().find(|(_, named)| named.is_empty()).map(|(module, _)| module.clone()) {
        left.remove(&lowest);
        left.values_mut().for_each(|named| named.retain(|name| *name != lowest));
    }
    assert!(left.is_empty(), "there is a circle among these: {left:#?}");
}

#[test]
fn no_way_of_writing_a_path_hides_it() {
    for (code, expected) in [
        ("use crate::world::World;", &["world"][..]),
        ("use crate::{\n    files,\n    {run::{Options, Truth}, world as w},\n};", &["files", "run", "world"]),
        ("use super::super::world::World;", &["world"]),
        ("use super::{Oracle, super::{run, world}};", &["run", "world"]),
        ("fn f() { vec![self::super::super :: world::BUILT_IN]; }", &["world"]),
        ("use crate::*;", &["*"]),
        ("use crate as root;", &["crate"]),
        ("use crate::{self as root};", &["self"]),
        ("mod tests { use super::super::Oracle; use super::super::super::run; }", &["run"]),
        ("pub(crate) use super::Oracle; // crate::world\npub(super) const A: &str = \"crate::run\";", &[]),
    ] {
        assert_eq!(Vec::from_iter(names_used(code.parse().unwrap(), 2, None)), expected, "{code}");
    }
}

/// The words of `file`, but for those of its tests.
fn words_in(file: &Path) -> BTreeSet<String> {
    fn gather(code: TokenStream, words: &mut BTreeSet<String>) {
        for token in code {
            match token {
                TokenTree::Group(group) => gather(group.stream(), words),
                token => _ = words.insert(token.to_string()),
            }
        }
    }
    let (text, mut words) = (std::fs::read_to_string(file).unwrap(), BTreeSet::new());
    gather(text.split("#[cfg(test)]\nmod tests {").next().unwrap().parse().unwrap(), &mut words);
    words
}

#[test]
fn no_count_rests_on_what_differs_between_platforms() {
    let unstable = ["hash_one", "FxHasher", "ln", "ln_1p", "log2", "log10", "exp", "exp2", "exp_m1", "powf"];
    for (file, _) in ["learn", "agent", "denoise", "run"].into_iter().flat_map(|name| rust_files(source(name), 1)) {
        let words = words_in(&file);
        let found = unstable.iter().find(|word| words.contains(**word));
        assert_eq!(found, None, "{}: use automaton/stable.rs", file.display());
    }
}

#[test]
fn what_a_browser_runs_has_its_threads_from_the_platform() {
    let is_desktops = |file: &Path| file.iter().any(|part| part == "desktop" || part == "watcher.rs");
    let shared = LAYERS.into_iter().filter(|name| !["cli", "external"].contains(name));
    for (file, _) in shared.flat_map(|name| rust_files(source(name), 1)).filter(|(file, _)| !is_desktops(file)) {
        let words = words_in(&file);
        assert!(!(words.contains("thread") && words.contains("spawn")), "{}: use a Task or a Worker", file.display());
    }
}
