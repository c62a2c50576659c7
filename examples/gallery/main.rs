//! Writes docs/gallery.md from the built-in scenes. Given a binary with the window, it draws the
//! pictures too.
//!
//!     cargo build && cargo run --example gallery -- target/debug/automaze

mod page;

use std::error::Error;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use automaze::files::write_atomically;
use automaze::world::built_in;

fn run(command: &mut Command) -> Result<(), Box<dyn Error>> {
    let status =
        command.status().map_err(|error| format!("cannot start {}: {error}", command.get_program().display()))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

fn draw(automaze: &OsStr, scene: &str, picture: &Path) -> Result<(), Box<dyn Error>> {
    run(Command::new(automaze).args(["render", scene, "--no-details", "--size", "1280x720", "--out"]).arg(picture))?;
    // A palette makes the file a third of the size. `mogrify` is part of ImageMagick.
    run(Command::new("mogrify")
        .args(["-strip", "+dither", "-colors", "128", "-define", "png:format=png8"])
        .arg(picture))
}

fn main() -> Result<(), Box<dyn Error>> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    write_atomically(&project.join(page::PAGE), page::page().as_bytes())?;
    if let Some(automaze) = std::env::args_os().nth(1) {
        for scene in built_in::all() {
            let picture = project.join("docs").join(page::picture(scene));
            picture.parent().map(std::fs::create_dir_all).transpose()?;
            draw(&automaze, scene.name, &picture)?;
        }
    }
    Ok(())
}
