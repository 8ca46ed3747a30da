//! The lines of prose that people put above their data.

use std::fmt::Display;

use super::error::{Doubt, InputError, Place};
use super::scanner::{Scanner, is_line_end};
use super::wording::quote;

/// A line is judged by this many bytes at its start.
const JUDGED_BYTES: usize = 1024;
/// These two limits stop endless text.
const MAX_TITLES: usize = 1000;
const MAX_TITLE_BYTES: usize = 1_000_000;

/// The start of a line that the reader has yet to pass.
pub(crate) struct Line {
    pub place: Place,
    pub text: String,
}

impl Line {
    /// The cells of a spreadsheet's row, or the words of a sentence, without their quotes.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.text.split([' ', '\t', ',', ';', '"']);
        words.filter(|word| !word.is_empty())
    }

    /// Whether the line is meant as numbers, however badly it is typed. `2 4`, `2x4`, `-1` and
    /// `2 4 cells` are. `Test 1`, `2024 survey`, `# 2 4` and `=====` are not.
    pub fn is_numeric(&self) -> bool {
        let text = &self.text;
        let first = text.chars().find(|character| character.is_alphanumeric());
        if text.starts_with('#') || !first.is_some_and(char::is_numeric) {
            return false;
        }
        // A lone ASCII letter, as in `2x4`, is no word. A lone `行` is, and has more than one byte.
        let has_prose = text
            .split(|character: char| !character.is_alphabetic())
            .any(|letters| letters.len() > 1);
        let second = self.words().nth(1);
        !has_prose || second.is_some_and(|word| word.starts_with(char::is_numeric))
    }

    fn is_text(&self) -> bool {
        let is_control = |byte: u8| byte.is_ascii_control() && byte != b'\t';
        !self.text.bytes().any(is_control)
    }

    /// An error that quotes the line, after `kind`, which says what it seems to be.
    pub fn refuse(&self, scanner: &Scanner<'_>, expected: impl Display, kind: &str) -> InputError {
        let found = format!("{kind}{}", quote(self.text.as_bytes()));
        scanner.mismatch(self.place, expected, found)
    }
}

/// How a reader tells titles from its data, and what it says of a file that has only titles.
pub(crate) struct Titles {
    pub is_title: fn(&Line) -> bool,
    pub expected: &'static str,
    pub hint: &'static str,
    pub doubt: Option<Doubt>,
}

impl Titles {
    /// Passes titles and white space up to the first line of data, and gives the titles.
    pub fn skip(&self, scanner: &mut Scanner<'_>) -> Result<Vec<Line>, InputError> {
        let (mut titles, mut bytes_left) = (Vec::new(), MAX_TITLE_BYTES);
        let hint = loop {
            scanner.skip_white()?;
            let line = scanner.peek_line()?;
            if line.text.is_empty() || !line.is_text() {
                break line.is_text().then_some(self.hint);
            }
            if !(self.is_title)(&line) {
                return Ok(titles);
            }
            titles.push(line);
            while bytes_left > 0 && !scanner.is_at_line_end()? {
                scanner.advance(1);
                bytes_left -= 1;
            }
            if titles.len() > MAX_TITLES || !scanner.is_at_line_end()? {
                break Some("titles may take a thousand lines and a million bytes at most");
            }
        };
        // No data came, so the first line was no title after all.
        match titles.first() {
            Some(first) => Err(first
                .refuse(scanner, self.expected, "")
                .hint(hint)
                .doubt(self.doubt.filter(|_| hint.is_some()))),
            None => Ok(titles),
        }
    }
}

impl Scanner<'_> {
    /// The line from here on, which is not passed.
    pub fn peek_line(&mut self) -> Result<Line, InputError> {
        let place = self.place();
        let text = String::from_utf8_lossy(self.peek_until(is_line_end, JUDGED_BYTES)?).into();
        Ok(Line { place, text })
    }
}
