//! What both `show` commands share: their arguments, and where the picture goes.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::failure::{Failure, file_name};
use super::output_file::{Manner, OutputFile};
use super::streams::{Stdin, Streams};
use crate::draw::canvas::Canvas;
use crate::input::{InputError, Scanner};

#[derive(Args)]
pub(crate) struct ShowArgs {
    /// The input, or `-` for standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Write a standalone SVG file instead of drawing in the terminal
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Make the SVG a looping animation
    #[arg(long, requires = "svg")]
    pub animate: bool,
    /// Draw these moves instead of the best ones, or none for ''
    #[arg(long, value_name = "MOVES")]
    plan: Option<String>,
    /// Draw the moves in this file, as a solver prints them
    #[arg(long, value_name = "FILE", conflicts_with = "plan")]
    plan_file: Option<PathBuf>,
}

impl ShowArgs {
    /// Whether the user asked for a picture with no moves.
    pub fn has_empty_plan(&self) -> bool {
        (self.plan.as_ref()).is_some_and(|moves| moves.trim().is_empty())
    }

    /// The user's own moves, if any were given.
    pub fn open_plan<'a>(&self, stdin: &mut Stdin<'a>) -> Result<Option<Scanner<'a>>, InputError> {
        match (&self.plan, &self.plan_file) {
            (Some(moves), _) => Ok(Some(
                Scanner::new(Cursor::new(moves.clone())).named("--plan"),
            )),
            (_, file) => file.as_ref().map(|path| stdin.or_open(path)).transpose(),
        }
    }

    /// Where the SVG is to go, if one is wanted. A bad place is refused before any long search.
    pub fn svg_target(&self, streams: &Streams<'_>) -> Result<Option<SvgTarget>, Failure> {
        let inputs = [Some(&self.file), self.plan_file.as_ref()];
        let target = |path: &PathBuf| match path == Path::new("-") {
            true => Ok(SvgTarget::Stdout),
            false => {
                let inputs = inputs.into_iter().flatten();
                OutputFile::new(path, Manner::Replace, inputs, streams).map(SvgTarget::File)
            }
        };
        self.svg.as_ref().map(target).transpose()
    }
}

/// The refusal of a picture that is past the `limit` of animations.
pub(crate) fn too_large_to_animate(limit: String) -> Failure {
    Failure::Request(format!("--animate takes {limit}"))
}

pub(crate) enum SvgTarget {
    Stdout,
    File(OutputFile),
}

impl SvgTarget {
    pub fn save(self, canvas: Canvas, streams: &mut Streams<'_>) -> Result<(), Failure> {
        let svg = canvas.finish();
        match self {
            Self::Stdout => Ok(streams.stdout.write_all(svg.as_bytes())?),
            Self::File(file) => {
                file.write(svg.as_bytes(), streams)?;
                if let Some(note) = file.file_name().and_then(note_on_ending) {
                    streams.stderr.tell(note);
                }
                Ok(())
            }
        }
    }
}

/// What to say of a file whose name promises something other than SVG.
fn note_on_ending(path: &Path) -> Option<String> {
    let ending = path.extension()?.to_string_lossy().to_lowercase();
    let format = match ending.as_str() {
        "svg" => return None,
        "pdf" | "ps" | "eps" => &ending,
        _ => "png",
    };
    Some(format!(
        "note: {} holds SVG, whatever its name says. To convert a picture, use \
        `--svg - | rsvg-convert -f {format} > picture.{format}`.",
        file_name(path)
    ))
}
