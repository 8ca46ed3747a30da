//! Tables with a first line of labels, and a label at the start of each row.
//!
//! A label may hold anything, so only the separator ends it, and that must be known first. Each
//! separator is tried on the first line and the first row, and the one that fits best is taken.

use super::gap::{Gap, RowStart, Separator};
use crate::input::wording::counted;
use crate::input::{Doubt, InputError, Place, Scanner, is_line_end};

/// The most bytes of the first line, or of a row's label. It stops endless text.
const MAX_BYTES: usize = 4_000_000;

/// The first line of a table, which has been passed.
#[derive(Clone, Copy)]
pub(super) struct Labels {
    place: Place,
    line: Cells,
}

impl Labels {
    pub fn read(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        use Separator::{Comma, Semicolon, Space, Tab};
        // Of guesses that fit equally well, the last is taken.
        let (place, mut guesses) = (
            scanner.place(),
            [Space, Comma, Semicolon, Tab].map(Cells::new),
        );
        let mut push = |byte| {
            // Between spaces, a quote is as likely part of a label as the start of one.
            let is_quoted = |line: &Cells| line.is_in_quotes() && line.separator != Space;
            let goes_on = !is_line_end(byte) || guesses.iter().any(is_quoted);
            if goes_on {
                guesses.iter_mut().for_each(|line| line.push(byte));
            }
            goes_on
        };
        // The white space that was skipped to find this line may have been its empty corner.
        for _ in 0..scanner.skipped_tabs() {
            push(b'\t');
        }
        pass(scanner, push)?;

        // Only whole blank lines are passed, since a row's first tab may follow an empty label.
        let first_row = loop {
            let text = scanner.peek_line()?.text;
            if !text.trim_ascii().is_empty() || !scanner.skip_one_white()? {
                break text;
            }
        };
        let line = guesses.into_iter().max_by_key(|line| fit(line, &first_row));
        let line = line.expect("there are four guesses");
        Ok(Self { place, line })
    }

    pub fn separator(&self) -> Separator {
        self.line.separator
    }

    /// Requires a cell for each of the `columns`, and perhaps one for the corner, and says whether
    /// the last columns have no label. If the line is a title, the real labels would pass for a row.
    pub fn check(&self, scanner: &Scanner<'_>, columns: u16) -> Result<bool, InputError> {
        let Cells {
            count,
            filled,
            starts_empty,
            ..
        } = self.line;
        // An empty first cell is the corner, so that line is not the kind that is a cell short.
        let wanted = u32::from(columns) + u32::from(starts_empty);
        // A spreadsheet pads a title with empty cells.
        let is_title = filled == 1 && columns > 1;
        if count >= wanted && filled <= u32::from(columns) + 1 && !is_title {
            return Ok((1..wanted).contains(&filled));
        }
        let expected = format!("labels for {}", counted(columns, "column"));
        let found = filled.saturating_sub(starts_empty.into());
        Err(scanner
            .mismatch(self.place, expected, found)
            .doubt(Doubt::MayLackLabels))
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

/// How well the separator of the first `line` fits that and the `first_row`. What counts most is first.
fn fit(line: &Cells, first_row: &str) -> impl Ord + use<> {
    let mut row = Cells::new(line.separator);
    let after_label = first_row.bytes().filter(|&byte| {
        row.push(byte);
        row.count > 1 && !b" \t\"".contains(&byte) && byte != line.separator.byte()
    });
    let has_value_next = matches!(Vec::from_iter(after_label)[..], [b'0'..=b'9' | b'-', ..]);
    let cells_in_both = line.count.min(row.count);
    // Labels often hold spaces, so those separate only where nothing else cuts both lines.
    let is_no_space = line.separator != Separator::Space;
    (
        has_value_next,
        cells_in_both > 1,
        is_no_space,
        cells_in_both,
        line.count,
    )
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
    starts_empty: bool,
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
            starts_empty: false,
            state: State::Before,
        }
    }

    fn is_in_quotes(&self) -> bool {
        matches!(self.state, State::Opened | State::InQuotes | State::Escaped)
    }

    /// Whether `byte` would end the cell. Where spaces separate, a run of any blanks ends one.
    fn is_ended_by(&self, byte: u8) -> bool {
        let is_separator = match self.separator {
            Separator::Space => b" \t".contains(&byte) && self.state != State::Before,
            other => byte == other.byte(),
        };
        is_separator && !self.is_in_quotes()
    }

    fn push(&mut self, byte: u8) {
        if self.is_ended_by(byte) {
            self.starts_empty |= self.filled == 0;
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
