//! `automaze new`.

use crate::common::automaze_in;
use crate::folder_with;

#[test]
fn what_it_writes_passes_its_test_with_no_warning() {
    let folder = folder_with(&[]);
    let run = |args: &[&str]| automaze_in(folder.path(), args).exits(0);
    for (file, options) in [
        ("scenes/my \"first\".ron", &[][..]),
        ("scenes/b.ron", &["--maze", "12x9", "--keys", "3", "--seed", "4"]),
        ("scenes/c.ron", &["--maze", "5x3"]),
        ("scenes/d.ron", &["--keys", "1"]),
    ] {
        run(&[&["new", file], options].concat());
        assert_eq!(run(&["check", file]).stderr, "");
    }
    run(&["test"]).prints("4 passed");
}

#[test]
fn the_templates_commented_fields_work() {
    let template = automaze::author::starter::template("a");
    let fields = ["rules", "actions", "bump", "wrap", "ends_on_accept"];
    let text = fields.iter().fold(template, |text, field| text.replace(&format!("// {field}:"), &format!("{field}:")));
    automaze_in(folder_with(&[("a.ron", &text)]).path(), &["check", "a.ron"]).exits(0).tells("is unused");
}

#[test]
fn a_scene_from_a_target_has_its_language() {
    let folder = folder_with(&[("set.xsb", "####\n#@*#\n####\n\n######\n#+$  #\n#    #\n######\n")]);
    let targets =
        [&["chimes"][..], &["set.xsb", "--level", "2"], &["regex:(a\\+)*.", "--alphabet", "ab+"], &["random:6,2,3"]];
    for (number, target) in targets.into_iter().enumerate() {
        let file = format!("{number}.ron");
        automaze_in(folder.path(), &[&["new", &file, "--from"], target].concat()).exits(0);
        automaze_in(folder.path(), &[&["compare", &file], target].concat()).exits(0);
    }
}

#[test]
fn it_refuses_without_writing() {
    let folder = folder_with(&[("mine.ron", "precious")]);
    for (args, cause) in [
        (&["mine.ron"][..], "never overwrites"),
        (&["a.txt"], "ends in .ron"),
        (&["a.ron", "--maze", "2x2"], "at least 5 by 3"),
        (&["a.ron", "--maze", "2000x9"], "1024 by 1024"),
        (&["a.ron", "--maze", "7x3", "--keys", "9"], "at most 1 key"),
        (&["a.ron", "--level", "2"], "applies only"),
        (&["a.ron", "--from", "random:300,4,1"], "too long"),
        (&["a.ron", "--from", "random:3,30,1"], "single letters"),
    ] {
        automaze_in(folder.path(), &[&["new"], args].concat()).exits(2).tells(cause);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.ron")).unwrap(), "precious");
}
