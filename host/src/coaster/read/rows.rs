//! The lines of a grid file that hold cells.

use super::cells::Splitter;
use crate::input::{Line, Lines, Result};

/// Skips blank lines and comments, and joins the lines of a quoted cell.
pub(super) struct Rows<'a> {
    pub lines: Lines<'a>,
    /// Labels may start with `# `, which is otherwise a comment.
    pub has_comments: bool,
    /// The latest blank line that was skipped.
    pub blank: Option<Line>,
    ahead: Option<Line>,
}

impl<'a> Rows<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self {
            lines,
            has_comments: true,
            blank: None,
            ahead: None,
        }
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        self.next_unless(|_| false)
    }

    /// The same, but lines that a `fast_path` takes are passed over.
    pub fn next_unless(&mut self, fast_path: impl FnMut(&[u8]) -> bool) -> Result<Option<Line>> {
        if let Some(row) = self.ahead.take() {
            return Ok(Some(row));
        }
        let mut is_skipped = |line: &Line| {
            let text = line.rest();
            if is_blank(text) {
                self.blank = Some(line.clone());
            }
            let is_comment = self.has_comments && (text.starts_with("# ") || text == "#");
            is_blank(text) || is_comment || text.starts_with("sep=")
        };
        let is_found = self.lines.advance_unless(fast_path)?
            && (!is_skipped(&self.lines.line) || self.lines.advance_past(is_skipped)?);
        match is_found {
            true if has_open_quote(&self.lines.line.text) => {
                self.lines.join_to_closing_quote().map(Some)
            }
            _ => Ok(is_found.then(|| self.lines.line.clone())),
        }
    }

    /// The next row, which must be there.
    pub fn expect(&mut self, expected: &str) -> Result<Line> {
        self.next()?.ok_or_else(|| self.lines.unexpected(expected))
    }

    pub fn peek(&mut self) -> Result<Option<&Line>> {
        self.ahead = self.next()?;
        Ok(self.ahead.as_ref())
    }

    /// The empty cells that pad the start of every row, going by this `row` and the next.
    pub fn margin(&mut self, row: &Line, splitter: &mut Splitter) -> Result<usize> {
        Ok(match splitter.indent(&row.text) {
            0 => 0,
            indent => self
                .peek()?
                .map_or(indent, |next| splitter.indent(&next.text).min(indent)),
        })
    }
}

/// A spreadsheet saves a blank line as empty cells.
pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(|it| " \t,;\"".contains(it))
}

/// The quote of `5" pot` opens no cell, and R writes one inside a cell as `\"`.
fn has_open_quote(text: &str) -> bool {
    let (quotes, escaped) = (text.matches('"').count(), text.matches("\\\"").count());
    let opens_cell =
        |(before, _): (&str, _)| before.is_empty() || before.ends_with(['\t', ';', ',']);
    quotes % 2 == 1 && escaped % 2 == 0 && text.split_once('"').is_some_and(opens_cell)
}
