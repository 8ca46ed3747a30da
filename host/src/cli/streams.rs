//! The three streams of a run, and what they can show.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice, adapter};
use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;
use serde::Serialize;

use super::failure::file_name;
use crate::input::{InputError, Place, Scanner};

/// Whose streams a run has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    /// They are those of the process, which is ours, so the system may be asked about them.
    Process,
    /// Another program lent them. Its own streams and its signals are none of our business.
    Caller,
}

pub(crate) struct Streams<'a> {
    pub stdin: Stdin<'a>,
    pub stdout: BufWriter<&'a mut dyn Write>,
    pub stderr: Stderr<'a>,
    pub owner: Owner,
    has_colour: bool,
}

impl<'a> Streams<'a> {
    pub fn new(
        owner: Owner,
        stdin: &'a mut dyn Read,
        stdout: &'a mut impl RawStream,
        stderr: &'a mut impl RawStream,
    ) -> Self {
        Self {
            stdin: Stdin {
                stream: Some(stdin),
                owner,
            },
            owner,
            has_colour: takes_colour(stdout),
            stdout: BufWriter::with_capacity(32 * 1024, stdout),
            stderr: Stderr {
                has_colour: takes_colour(stderr),
                is_terminal: stderr.is_terminal(),
                stream: stderr,
                owner,
                progress: None,
            },
        }
    }

    /// Writes text to standard output, without its styles unless that takes colour.
    pub fn print_styled(&mut self, text: &str) -> io::Result<()> {
        write_styled(&mut self.stdout, text, self.has_colour)
    }

    /// The same for the lines of a picture.
    pub fn print_lines(&mut self, lines: &[String]) -> io::Result<()> {
        (lines.iter()).try_for_each(|line| self.print_styled(&format!("{}\n", line.trim_end())))
    }
}

/// Wrapping the real stream is what switches escape codes on in a Windows console.
fn takes_colour(stream: &mut impl RawStream) -> bool {
    AutoStream::auto(stream).current_choice() == ColorChoice::AlwaysAnsi
}

fn write_styled(out: &mut dyn Write, text: &str, has_colour: bool) -> io::Result<()> {
    match has_colour {
        true => out.write_all(text.as_bytes()),
        false => out.write_all(adapter::strip_str(text).to_string().as_bytes()),
    }
}

/// Writes one JSON object, on a line of its own.
pub(crate) fn write_json(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}

/// Standard input, which only one argument can claim.
pub(crate) struct Stdin<'a> {
    stream: Option<&'a mut dyn Read>,
    owner: Owner,
}

impl<'a> Stdin<'a> {
    /// The ordinary file that an argument names, if it is known to be one. No read of such a file
    /// waits for a writer.
    pub fn or_find_file(&self, path: &Path) -> Option<Handle> {
        let file = match path == Path::new("-") {
            true => (self.owner == Owner::Process).then(Handle::stdin),
            // Opening a pipe only to look at it could wait for ever.
            false => path.is_file().then(|| Handle::from_path(path)),
        };
        let is_ordinary = |file: &Handle| file.as_file().metadata().is_ok_and(|it| it.is_file());
        file?.ok().filter(is_ordinary)
    }

    /// Opens the file that an argument names, or standard input for `-`.
    pub fn or_open(&mut self, path: &Path) -> Result<Scanner<'a>, InputError> {
        let (name, bytes) = self.or_open_bytes(path)?;
        Ok(Scanner::new(bytes).named(name))
    }

    /// The same with no decoding. It also gives the name that messages call the source.
    pub fn or_open_bytes(
        &mut self,
        path: &Path,
    ) -> Result<(String, Box<dyn Read + 'a>), InputError> {
        let (name, opened): (_, io::Result<Box<dyn Read>>) = match path == Path::new("-") {
            true => {
                let stream = self.stream.take().ok_or(io::Error::other("named twice"));
                ("standard input".into(), stream.map(|it| Box::new(it) as _))
            }
            false => (
                file_name(path),
                File::open(path).map(|it| Box::new(it) as _),
            ),
        };
        match opened {
            Ok(bytes) => Ok((name, bytes)),
            Err(error) => Err(InputError::unreadable(Some(&name), Place::default(), error)),
        }
    }
}

/// Standard error. If a write to it fails there is nowhere left to say so, so none reports it.
pub(crate) struct Stderr<'a> {
    pub stream: &'a mut dyn Write,
    has_colour: bool,
    pub is_terminal: bool,
    owner: Owner,
    progress: Option<Progress>,
}

/// What shows the progress on a terminal.
enum Progress {
    Bar(ProgressBar),
    /// indicatif cannot draw on a stream that is only lent, so that gets a plain line.
    Line,
}

impl Stderr<'_> {
    /// Writes a line in place of any progress bar, without its styles unless it may have colour.
    pub fn tell(&mut self, message: impl Display) {
        self.clear_progress();
        let _ = write_styled(self.stream, &format!("{message}\n"), self.has_colour);
    }

    /// On a terminal, draws a progress bar. The `caption` follows the percentage.
    pub fn show_progress(&mut self, percent: u64, caption: impl Display) {
        if !self.is_terminal {
            return;
        }
        let start = || match self.owner {
            Owner::Caller => Progress::Line,
            Owner::Process => {
                let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {wide_msg}");
                Progress::Bar(ProgressBar::new(100).with_style(style.expect("it is valid")))
            }
        };
        match self.progress.get_or_insert_with(start) {
            Progress::Line => drop(write!(
                self.stream,
                "\r{percent:>3}% {:74.74}",
                caption.to_string()
            )),
            Progress::Bar(bar) => {
                bar.set_message(caption.to_string());
                bar.set_position(percent);
            }
        }
    }

    pub fn clear_progress(&mut self) {
        match self.progress.take() {
            Some(Progress::Bar(bar)) => bar.finish_and_clear(),
            Some(Progress::Line) => drop(write!(self.stream, "\r{:79}\r", "")),
            None => {}
        }
    }
}
