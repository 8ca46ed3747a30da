//! One line of text, and errors that point into it.

use std::fmt::Display;
use std::rc::Rc;

use super::error::{InputError, Place};
use super::wording::quote;

/// The white space within a line.
pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Default)]
pub(crate) struct Line {
    /// What errors call the source.
    pub(super) source: Option<Rc<str>>,
    /// From 1.
    pub number: u64,
    /// With its indentation, but no white space at its end.
    pub text: String,
    /// The bytes that have been passed, which include the blanks after them.
    pub(super) passed: usize,
}

impl Line {
    /// What has not been passed. At first that is all but the indentation.
    pub fn rest(&self) -> &str {
        &self.text[self.passed..]
    }

    /// The next word, which is empty at the end of the line.
    pub fn word(&self) -> &str {
        self.rest().split(BLANKS).next().unwrap_or_default()
    }

    /// Passes so many `bytes`, and the blanks after them.
    pub fn pass(&mut self, bytes: usize) {
        self.passed = self.text.len() - self.rest()[bytes..].trim_start_matches(BLANKS).len();
    }

    /// The empty slice at the end of the text.
    pub fn end(&self) -> &str {
        &self.text[self.text.len()..]
    }

    /// The text from `part` on, which must be a slice of it.
    pub fn from(&self, part: &str) -> &str {
        &self.text[part.as_ptr().addr() - self.text.as_ptr().addr()..]
    }

    /// An error that says what was found at `part`, which must be a slice of the text.
    pub fn mismatch(&self, part: &str, expected: impl Display, found: impl Display) -> InputError {
        let before = &self.text[..self.text.len() - self.from(part).len()];
        // A quoted cell may have joined several lines into this one.
        let place = Place {
            line: self.number + before.matches('\n').count() as u64,
            column: before.chars().rev().take_while(|&it| it != '\n').count() as u64 + 1,
        };
        InputError::mismatch(self.source.as_deref(), place, expected, found)
    }

    /// The same for the line as a whole.
    pub fn refuse(&self, expected: impl Display, found: impl Display) -> InputError {
        self.mismatch(self.rest(), expected, found)
    }

    /// An empty stand-in for another line of the same source, to place an error there.
    pub fn numbered(&self, number: u64) -> Self {
        let source = self.source.clone();
        Self {
            source,
            number,
            ..Self::default()
        }
    }

    /// An error that quotes `part`, which must be a slice of the text.
    pub fn unexpected(&self, part: &str, expected: impl Display) -> InputError {
        let found = match (part, self.from(part), self.text.as_str()) {
            // Readers skip blank lines, so only the end of the input is an empty line to them.
            (_, _, "") if self.number == 1 => "an empty file",
            (_, _, "") => "the end of the input",
            (_, "", _) => "the end of the line",
            ("", _, _) => "an empty cell",
            _ => &quote(part),
        };
        self.mismatch(part, expected, found)
    }
}
