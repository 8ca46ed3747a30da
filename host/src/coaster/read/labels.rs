//! Tables with a first line of labels, and a label at the start of each row.
//!
//! A label may hold anything, so only the separator ends it, and that must be known first. It is the
//! one that cuts both the first line and the first row into the most cells.

use super::gap::{Gap, RowStart, Separator};
use crate::input::wording::counted;
use crate::input::{Doubt, InputError, Place, Scanner, is_line_end};

/// The most bytes of the first line, or of a row's label. It stops endless text.
const MAX_BYTES: usize = 4_000_000;

/// In order of preference. Labels often hold spaces, so those separate only if nothing else does.
const SEPARATORS: [Separator; 4] = [
    Separator::Tab,
    Separator::Semicolon,
    Separator::Comma,
    Separator::Space,
];

/// The first line of a table, which has been passed.
#[derive(Clone, Copy)]
pub(super) struct Labels {
    place: Place,
    line: Cells,
}

impl Labels {
    pub fn read(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        let (place, mut line) = (scanner.place(), SEPARATORS.map(Cells::new));
        // The white space that was skipped to find this line may have been its empty corner.
        (0..scanner.skipped_tabs()).for_each(|_| line[0].push(b'\t'));
        pass(scanner, |byte| {
            let goes_on = !is_line_end(byte) || line[..3].iter().any(Cells::is_in_quotes);
            line.iter_mut()
                .filter(|_| goes_on)
                .for_each(|cells| cells.push(byte));
            goes_on
        })?;
        // Only whole blank lines are passed, since a row's first tab may follow an empty label.
        let first_row = loop {
            let text = scanner.peek_line()?.text;
            if !text.trim_ascii().is_empty() || !scanner.skip_one_white()? {
                break text;
            }
        };
        let score = |line: &Cells| {
            let mut row = Cells::new(line.separator);
            first_row.bytes().for_each(|byte| row.push(byte));
            (line.count.min(row.count), row.count)
        };
        let [tab, semicolon, comma, space] = line;
        let best = [comma, semicolon, tab].into_iter().max_by_key(score);
        // Above a single column, a line that is a cell short has no separator at all.
        let line = best.filter(|best| match score(best) {
            (2.., _) => true,
            (_, in_row) => in_row > 1 && (space.filled <= 1 || !first_row.contains(' ')),
        });
        Ok(Self {
            place,
            line: line.unwrap_or(space),
        })
    }

    pub fn separator(&self) -> Separator {
        self.line.separator
    }

    /// Requires a label for each of the `columns`, and perhaps one for the corner. Otherwise the
    /// line is a title, and the real labels would pass for a row.
    pub fn check(
        &self,
        scanner: &Scanner<'_>,
        first_row: RowStart,
        columns: u16,
    ) -> Result<(), InputError> {
        let (Cells { count, filled, .. }, wanted) = (self.line, u32::from(columns));
        // A spreadsheet pads a title with empty cells, and the real labels have an empty corner.
        let is_padded_title = filled == 1 && columns > 1 && !first_row.has_label;
        if filled <= wanted + 1 && count >= wanted && !is_padded_title {
            return Ok(());
        }
        let expected = format!("labels for {}", counted(columns, "column"));
        let error = scanner.mismatch(self.place, expected, counted(filled, "cell"));
        Err(error.doubt(Doubt::MayLackLabels))
    }

    /// Goes past the label of the next line that holds anything, if any does.
    pub fn find_row(&self, scanner: &mut Scanner<'_>) -> Result<Option<RowStart>, InputError> {
        let mut start = RowStart::default();
        loop {
            while scanner.peek()?.is_some_and(is_line_end) {
                scanner.skip_one_white()?;
            }
            if scanner.peek()?.is_none() {
                return Ok(None);
            }
            let mut label = Cells::new(self.separator());
            start.place = scanner.place();
            pass(scanner, |byte| {
                let goes_on =
                    !label.is_ended_by(byte) && (label.is_in_quotes() || !is_line_end(byte));
                if goes_on {
                    label.push(byte);
                }
                goes_on
            })?;
            if label.is_in_quotes() {
                let found = "one with no closing quote";
                return Err(scanner.mismatch(start.place, "a label", found));
            }
            let gap = Gap::read_after_number(scanner)?;
            start.has_label = label.filled > 0;
            if start.has_label || !gap.ends_line {
                return Ok(Some(start));
            }
            let has_cells = gap.separator == self.separator() && gap.separator != Separator::Space;
            start.empty_row = start.empty_row.or(has_cells.then_some(start.place));
        }
    }
}

/// Passes bytes for as long as `takes` does.
fn pass(scanner: &mut Scanner<'_>, mut takes: impl FnMut(u8) -> bool) -> Result<(), InputError> {
    let start = scanner.place();
    for _ in 0..=MAX_BYTES {
        if !scanner.peek()?.is_some_and(&mut takes) {
            return Ok(());
        }
        if !scanner.skip_one_white()? {
            scanner.advance(1);
        }
    }
    Err(scanner.mismatch(start, "labels of at most 4 million bytes", "more"))
}

/// Counts the cells of a line, a byte at a time, on the guess that it has this separator.
#[derive(Clone, Copy)]
struct Cells {
    separator: Separator,
    /// The cells so far, and those of them up to the last that is not empty.
    count: u32,
    filled: u32,
    state: State,
}

/// Where in a cell the latest byte was.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Before,
    Bare,
    Opened,
    InQuotes,
    /// After a backslash in quotes, which is how R writes a quote between spaces.
    Escaped,
    /// After a quote that closes the cell, unless a second one follows.
    Closed,
}

impl Cells {
    fn new(separator: Separator) -> Self {
        Self {
            separator,
            count: 1,
            filled: 0,
            state: State::Before,
        }
    }

    fn is_in_quotes(&self) -> bool {
        matches!(self.state, State::Opened | State::InQuotes | State::Escaped)
    }

    /// Whether `byte` would end the cell. A run of spaces ends only one.
    fn is_ended_by(&self, byte: u8) -> bool {
        let is_padding = byte == b' ' && self.state == State::Before;
        byte == self.separator.byte() && !self.is_in_quotes() && !is_padding
    }

    fn push(&mut self, byte: u8) {
        if self.is_ended_by(byte) {
            (self.count, self.state) = (self.count + 1, State::Before);
            return;
        }
        self.state = match (self.state, byte) {
            (State::Before, b' ' | b'\t') => State::Before,
            (State::Before, b'"') => State::Opened,
            (State::Opened | State::InQuotes, b'"') => State::Closed,
            (State::Opened | State::InQuotes, b'\\') if self.separator == Separator::Space => {
                State::Escaped
            }
            (State::Closed, b'"') => State::InQuotes,
            _ if self.is_in_quotes() => State::InQuotes,
            _ => State::Bare,
        };
        if matches!(self.state, State::Bare | State::InQuotes) {
            self.filled = self.count;
        }
    }
}
