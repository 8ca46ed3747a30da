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

/// A sign that a text may be sound, and only read in the wrong layout. How to choose another layout
/// depends on who asked, so the command line has advice of its own for each.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Doubt {
    /// A board has floor where its rim should be.
    GapInRim,
    /// A board has a start where its rim should be.
    StartOnRim,
    /// A board is too small to have a rim.
    NoRoomForRim,
    /// The line that was taken for a grid's header may be a row of values or labels.
    HeaderMayBeRow,
    /// The line that was taken for a grid's first row may be its header, or labels.
    RowMayBeHeader,
    /// A grid's first row counts its columns.
    NumberedColumns,
    /// What was taken for a grid's value may be a label.
    MayBeLabel,
    /// What was taken for a grid's labels does not fit its values.
    MayLackLabels,
}

impl Doubt {
    /// What a caller of the library can do.
    fn advice(self) -> &'static str {
        match self {
            Self::GapInRim => {
                "if the gap is a way out, write `O`; if the edge of the text is the wall, put a rim \
                of `#` around it, and mind that `P` is a pit and `S` a start"
            }
            Self::StartOnRim => "`maze::read_without_rim` takes this board as it is",
            Self::NoRoomForRim => "the rim counts too, unless `maze::read_without_rim` reads it",
            Self::HeaderMayBeRow => {
                "if the text has no `ROWS COLUMNS` line, read it with `Layout::NoHeader` or \
                `Layout::Labels`"
            }
            Self::RowMayBeHeader => {
                "the first row sets the length of all; if it is `ROWS COLUMNS` or labels, read it \
                with `Layout::Header` or `Layout::Labels`"
            }
            Self::NumberedColumns | Self::MayBeLabel => {
                "if the first line and the first column are labels, read it with `Layout::Labels`"
            }
            Self::MayLackLabels => {
                "the first line has a label for each column, and each row starts with a label"
            }
        }
    }
}

/// What is wrong with a text, and where. It prints as a message for whoever wrote the text.
#[derive(Clone, Debug)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    place: Place,
    message: String,
    hints: Vec<Hint>,
    is_unreadable: bool,
}

#[derive(Clone, Debug)]
enum Hint {
    Text(&'static str),
    Doubt(Doubt),
}

impl InputError {
    /// The line of the fault, from 1. If the source failed, it is the line that was being read.
    pub fn line(&self) -> usize {
        self.0.place.line as usize
    }

    /// The column in that line, from 1.
    pub fn column(&self) -> usize {
        self.0.place.column as usize
    }

    /// Whether the source failed, so that the text is not to blame.
    pub(crate) fn is_unreadable(&self) -> bool {
        self.0.is_unreadable
    }

    pub(crate) fn unreadable(name: Option<&str>, place: Place, cause: impl Display) -> Self {
        let message = format!("cannot read {}: {cause}", name.unwrap_or("the input"));
        Self::new(place, message, true)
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
        Self::new(place, message, false)
    }

    fn new(place: Place, message: String, is_unreadable: bool) -> Self {
        Self(Box::new(Details {
            place,
            message,
            hints: Vec::new(),
            is_unreadable,
        }))
    }

    /// Adds the fix, where it is plain.
    pub(crate) fn hint(mut self, hint: impl Into<Option<&'static str>>) -> Self {
        self.0.hints.extend(hint.into().map(Hint::Text));
        self
    }

    /// Adds a doubt, unless there is one already or the text is not to blame.
    pub(crate) fn doubt(mut self, doubt: impl Into<Option<Doubt>>) -> Self {
        let has_doubt = self
            .0
            .hints
            .iter()
            .any(|hint| matches!(hint, Hint::Doubt(_)));
        if !has_doubt && !self.is_unreadable() {
            self.0.hints.extend(doubt.into().map(Hint::Doubt));
        }
        self
    }

    /// The message and a line for each hint, with the caller's own `advice` on every doubt.
    pub(crate) fn with_advice(&self, advice: fn(Doubt) -> &'static str) -> String {
        let mut text = self.0.message.clone();
        for hint in &self.0.hints {
            text += "\nhint: ";
            text += match hint {
                Hint::Text(hint) => hint,
                Hint::Doubt(doubt) => advice(*doubt),
            };
        }
        text
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_advice(Doubt::advice))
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
