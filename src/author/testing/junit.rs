//! Test results as JUnit XML, which CI servers read.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{SceneResult, Status};

/// One test case a scene.
pub fn junit(results: &[SceneResult]) -> io::Result<Vec<u8>> {
    let count = |status| results.iter().filter(|result| result.status == status).count().to_string();
    let seconds = format!("{:.3}", results.iter().map(|result| result.seconds).sum::<f64>());
    let (tests, failures, errors) = (results.len().to_string(), count(Status::Failed), count(Status::Error));
    let totals =
        [("name", "automaze"), ("tests", &tests), ("failures", &failures), ("errors", &errors), ("time", &seconds)];
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    writer.create_element("testsuites").with_attributes(totals).write_inner_content(|writer| {
        let suite = writer.create_element("testsuite").with_attributes(totals);
        suite.write_inner_content(|writer| results.iter().try_for_each(|result| case(writer, result))).map(drop)
    })?;
    Ok([writer.into_inner(), b"\n".to_vec()].concat())
}

fn case(writer: &mut Writer<Vec<u8>>, result: &SceneResult) -> io::Result<()> {
    let (name, seconds) = (printable(&result.scene), format!("{:.3}", result.seconds));
    let case = writer.create_element("testcase").with_attributes([
        ("classname", "scenes"),
        ("name", &name),
        ("time", &seconds),
    ]);
    let (tag, text) = match (&result.error, result.status) {
        (_, Status::Passed) => return case.write_empty().map(drop),
        (Some(error), _) => ("error", printable(error)),
        (None, _) => {
            ("failure", printable(&result.failures.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")))
        }
    };
    let inner = |writer: &mut Writer<Vec<u8>>| {
        let element = writer.create_element(tag).with_attribute(("message", text.lines().next().unwrap_or_default()));
        element.write_text_content(BytesText::new(&text)).map(drop)
    };
    case.write_inner_content(inner).map(drop)
}

/// XML has no way to write these characters, escaped or not.
fn printable(text: &str) -> String {
    let is_forbidden =
        |letter: char| (letter < ' ' && !"\t\n\r".contains(letter)) || ['\u{fffe}', '\u{ffff}'].contains(&letter);
    text.replace(is_forbidden, "\u{fffd}")
}
