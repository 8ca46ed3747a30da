//! How a command ends, and what it says if that is badly.

use std::path::Path;
use std::{fmt, io};

use crate::input::InputError;
use crate::input::wording::printable;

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

/// The message of an error, whose hints name flags in place of the library's options.
pub(crate) fn with_flags(error: &InputError) -> String {
    let flags = [
        ("maze::read_without_rim", "--no-rim"),
        ("Layout::NoHeader", "--no-header"),
        ("Layout::Labels", "--labels"),
        ("Layout::ColumnLabels", "--labels=columns"),
        ("Layout::RowLabels", "--labels=rows"),
    ];
    let rename = |hints: String, (name, flag)| hints.replace(name, flag);
    error.message.clone() + &flags.into_iter().fold(error.hints.clone(), rename)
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
