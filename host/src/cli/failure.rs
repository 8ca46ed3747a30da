//! How a command ends, and what it says if that is badly.

use std::path::Path;
use std::{fmt, io};

use crate::input::wording::printable;
use crate::input::{Doubt, InputError};

/// How a command ended, other than `check` and `validate`, which have the judges' own codes.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Answered = 0,
    Failed = 1,
    BadUsage = 2,
    Undecided = 3,
    Counterexample = 4,
}

/// Why a command stopped early.
#[derive(Debug)]
pub(crate) enum Failure {
    Input(InputError),
    /// Standard output could not be written.
    Output(io::Error),
    /// The request cannot be met, for the reason given.
    Request(String),
}

impl Failure {
    pub fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Request(format!("cannot write {}: {cause}", file_name(path)))
    }
}

/// The message of an error, with the flags that may help.
pub(crate) fn with_flags(error: &InputError) -> String {
    error.with_advice(|doubt| match doubt {
        Doubt::GapInRim => {
            "if the gap is a way out, write `O`; if the edge of the text is the wall, as in \
            ice-sliding levels, use `--no-rim`, and mind that `P` is a pit and `S` a start"
        }
        Doubt::NoRoomForRim => {
            "the rim counts too; if the edge of the text is the wall, use `--no-rim`"
        }
        Doubt::StartOnRim => {
            "`--no-rim` reads this board as it is, with the edge of the text as the wall"
        }
        Doubt::HeaderMayBeRow => {
            "if the file has no `ROWS COLUMNS` line, use `--no-header`, or `--labels` if its first \
            line and first column are labels"
        }
        Doubt::RowMayBeHeader => {
            "with `--no-header` the first line is a row, and sets the length of all; if it is \
            `ROWS COLUMNS`, leave the flag out; if it and the first column are labels, use `--labels`"
        }
        Doubt::NumberedColumns => {
            "if these and the first column are labels, use `--labels`; if only these are, remove \
            them; if they are values, put `ROWS COLUMNS` above them and leave out `--no-header`"
        }
        Doubt::MayBeLabel => "if the first line and the first column are labels, use `--labels`",
        Doubt::MayLackLabels => {
            "with `--labels` the first line has a label for each column, each row starts with a \
            label, and a label that holds the separator is in quotes; remove any title above them"
        }
    })
}

/// A path as a message may show it.
pub(crate) fn file_name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => f.write_str(&with_flags(error)),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
            Self::Request(reason) => f.write_str(reason),
        }
    }
}
