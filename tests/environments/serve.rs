use std::io::{Seek, Write};
use std::process::Command;

use serde_json::{Value, json};

use crate::common::{BINARY, Finished, finish};

fn serve(target: &str, requests: &str) -> Finished {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(requests.as_bytes()).unwrap();
    input.rewind().unwrap();
    finish(Command::new(BINARY).args(["serve", target]).stdin(input))
}

/// The lines that answer `actions`, in which `!` is a reset.
fn answers(target: &str, actions: &str) -> Vec<Value> {
    let request = |action| if action == '!' { json!({"reset": true}) } else { json!({"step": action}) };
    let requests: String = actions.chars().map(|action| format!("{}\r\n\n", request(action))).collect();
    serve(target, &requests).exits(0).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_target_without_a_map_has_no_view() {
    let [no, yes] = [false, true].map(|accepted| json!({"accepted": accepted, "over": false}));
    assert_eq!(answers("regex:ab", "!aba"), [json!({"actions": ["a", "b"]}), no.clone(), no.clone(), yes, no]);
}

#[test]
fn a_scenes_view_says_what_is_seen() {
    assert_eq!(answers("figure-one", "!")[1]["view"], "(0,0)");
}

#[test]
fn a_view_does_not_depend_on_what_was_walked_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two-keys.ron");
    let scene = r#"Scene(name: "Keys", map: ["a@b", "#;
    std::fs::write(&path, format!(r#"{scene}"~.$.G"], legend: {{'a': Key("a"), 'b': Key("b")}})"#)).unwrap();
    let last_view = |actions| answers(path.to_str().unwrap(), actions).pop().unwrap()["view"].take();
    assert_eq!(last_view("!L!DR!RL"), last_view("!RL"));
    assert_ne!(last_view("!RL"), last_view("!LR"));
    assert_ne!(last_view("!DRL"), last_view("!D"));
}

#[test]
fn a_bad_request_is_refused_with_its_line() {
    serve("regex:ab", "{\"reset\": true}\n{\"step\": \"c\"}\n")
        .exits(2)
        .tells("line 2")
        .tells("{a, b}")
        .prints("accepted");
    for request in ["hello", "[true]", "{}", "{\"reset\": false}", "{\"reset\": true, \"step\": \"a\"}"] {
        serve("regex:ab", request).exits(2).tells("line 1").tells(request);
    }
    serve("regex:ab", &" ".repeat(2 << 20)).exits(2).tells("1 MiB");
}
