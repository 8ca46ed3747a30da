//! Errors in what the user gave.

use std::error::Error;
use std::fmt::{self, Display};

/// A line and a column of a file, both from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    /// The place `columns` further along the line.
    pub fn plus(self, columns: usize) -> Self {
        Self {
            column: self.column + columns as u64,
            ..self
        }
    }
}

pub(crate) type Result<T> = std::result::Result<T, InputError>;

/// What is wrong with a text, and where. It prints as a message for whoever wrote the text.
#[derive(Clone, Debug)]
pub struct InputError {
    place: Place,
    pub(crate) message: String,
    /// A line for each hint. They never quote the text, and they call options by the library's names.
    pub(crate) hints: String,
    /// The source failed, so the text is not to blame.
    pub(crate) is_unreadable: bool,
}

impl InputError {
    /// The line of the fault, from 1. If the source failed, it is the line that was being read.
    pub fn line(&self) -> usize {
        self.place.line as usize
    }

    /// The column in that line, from 1.
    pub fn column(&self) -> usize {
        self.place.column as usize
    }

    pub(crate) fn unreadable(name: Option<&str>, place: Place, cause: impl Display) -> Self {
        let name = name.unwrap_or("the input");
        Self {
            is_unreadable: true,
            ..Self::new(place, format!("cannot read {name}: {cause}"))
        }
    }

    pub(super) fn mismatch(
        name: Option<&str>,
        place: Place,
        expected: impl Display,
        found: impl Display,
    ) -> Self {
        let Place { line, column } = place;
        let name = name.map_or(String::new(), |name| format!("{name}, "));
        let message =
            format!("{name}line {line}, column {column}: expected {expected}, found {found}");
        Self::new(place, message)
    }

    fn new(place: Place, message: String) -> Self {
        Self {
            place,
            message,
            hints: String::new(),
            is_unreadable: false,
        }
    }

    /// Adds the fix, where it is plain.
    pub(crate) fn hint(mut self, hint: impl Display) -> Self {
        self.hints += &format!("\nhint: {hint}");
        self
    }

    pub(crate) fn hint_if(self, applies: bool, hint: impl Display) -> Self {
        if applies { self.hint(hint) } else { self }
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.message, self.hints)
    }
}

impl Error for InputError {}

/// Why the arguments of a call make no board or grid. It prints as a message that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArgumentError(pub(crate) String);

impl Display for ArgumentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ArgumentError {}
