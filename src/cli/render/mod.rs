//! `automaze render`.

#[cfg(feature = "gui")]
mod pixels;
mod place;

use std::path::Path;

use super::shown_args::{ShownArgs, size};
use super::writing::{OutFile, check_paths};
use super::{Answer, Failure};
use crate::diagram::Point;
use crate::files::{by_extension, write_atomically};
use crate::slide::{Part, Slide, SlideError};
use crate::timeline::{Job, Player, Waker};
use place::{Place, go_to, place};

#[derive(clap::Args)]
#[command(after_help = "A PLACE is start, end, a number N (once N examples have been learned from; for a sample, \
after N steps), surprise:N, split:N, predict:N (just before split N), clue:N, cause:N, or a share of the story such as 40%.

Examples:
  automaze render key-and-door --at split:2 --out split.png
  automaze render figure-one --learner iid --part table --out table.tex
  automaze render chimes --theme light --seconds 20 --out chimes.gif")]
pub struct Args {
    /// A .png for one picture, or a .gif for an animation; a part also as .svg, and the automaton or the table as .tex
    #[arg(long, value_name = "FILE", value_parser = OutFile::parser(Format::of))]
    out: OutFile<Format>,
    /// Draw this alone, with no controls
    #[arg(long, value_enum, ignore_case = true)]
    part: Option<Part>,
    /// The moment to draw, or at which a GIF ends
    #[arg(long, value_name = "PLACE", default_value = "end", value_parser = place)]
    at: Place,
    /// Where a GIF starts [default: start]
    #[arg(long, value_name = "PLACE", value_parser = place)]
    from: Option<Place>,
    /// How long a GIF plays [default: as long as in the window, up to 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=600))]
    seconds: Option<u32>,
    /// A GIF's frames a second [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
    /// In pixels [default: 1600x900, and 1280x720 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    shown: ShownArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Gif,
    Svg,
    Latex,
}

impl Format {
    fn of(path: &Path) -> Result<Self, &'static str> {
        let known =
            [("png", Self::Png), ("gif", Self::Gif), ("svg", Self::Svg), ("tex", Self::Latex), ("tikz", Self::Latex)];
        by_extension(path, &known).ok_or("its extension must be .png or .gif, or with --part also .svg or .tex")
    }
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let OutFile { path, format } = &args.out;
    if *format != Format::Gif && (args.from.is_some() || args.seconds.is_some() || args.fps.is_some()) {
        return Err("--from, --seconds and --fps apply only to a .gif".into());
    }
    let written = match (format, args.part) {
        (Format::Png | Format::Gif, _) => None,
        (_, None) => return Err("the whole window is drawn as .png or .gif; add --part for .svg or .tex".into()),
        (Format::Latex, Some(Part::World | Part::Rule)) => return Err(explained(SlideError::NotForLatex)),
        (_, part) => part,
    };
    check_paths("--out", &[path])?;
    let job = args.shown.job(None)?;
    args.part.map_or(Ok(()), |part| part.check(&job)).map_err(explained)?;
    args.shown.reporting(job, |job| {
        let bytes = match written {
            Some(part) => args.write(part, job)?.into_bytes(),
            None => pixels::draw(&args, job)?,
        };
        Ok(write_atomically(path, &bytes)?)
    })
}

impl Args {
    fn size(&self) -> [u32; 2] {
        self.size.unwrap_or(if self.out.format == Format::Gif { [1280, 720] } else { [1600, 900] })
    }

    fn predicts(&self) -> bool {
        matches!(self.at, Place::Predict(_)) && self.out.format != Format::Gif
    }

    /// A part as SVG or LaTeX, which needs no graphics.
    fn write(&self, part: Part, job: Job) -> Result<String, Failure> {
        let mut player = Player::new(job, Waker::default());
        go_to(&mut player, self.at)?;
        let size = Point::new(self.size()[0] as f32, self.size()[1] as f32);
        let slide = Slide { size, predicts: self.predicts(), ..self.shown.slide(part) };
        let moment = player.moment();
        if self.out.format == Format::Svg { slide.svg(&moment) } else { slide.latex(&moment) }.map_err(explained)
    }
}

fn explained(error: SlideError) -> Failure {
    let remedy = match error {
        SlideError::NoTable(_) => "; add --learner iid",
        SlideError::EmptyTable => "; give a later --at",
        SlideError::TableTooLarge(_) => "; give an earlier --at, or draw a part of it as .png",
        SlideError::NoRule => "; lazy-iid finds one in a scene that hides it, and --part automaton draws any other",
        SlideError::NoMap => "; its levers are drawn as .png or .gif",
        SlideError::NotForLatex => "; use .svg or .png",
        SlideError::Tikz(_) => "; use .svg, or --layout focus",
        SlideError::NoWorld => "",
    };
    format!("--part: {error}{remedy}").into()
}

#[cfg(not(feature = "gui"))]
mod pixels {
    pub fn draw(_: &super::Args, _: crate::timeline::Job) -> Result<Vec<u8>, super::Failure> {
        Err(format!("{}, and `render --part` writes .svg and .tex", crate::cli::shown_args::NO_GUI).into())
    }
}
