//! Grid files: the `header` or the `labels`, then each `row`, whose values go to a [`Sink`] as they pass.
//!
//! A row is values with a `gap` between each two. The `fast` path takes a `window` of them at a time.

mod fast;
mod gap;
mod header;
mod labels;
mod no_header;
mod row;
mod window;

use std::io::Read;
use std::str::FromStr;

use gap::{Gap, RowStart, Separator};
use header::{Header, refuse_labels, skip_comments, skip_separator_line};
use labels::Labels;
pub(crate) use no_header::Note;
use row::RowReader;
use tiltrack_core::Cell;
use tiltrack_core::coaster::Size;

use super::model::{Grid, MAX_CELLS};
use crate::input::wording::counted;
use crate::input::{Doubt, InputError, Place, Scanner};

/// What a grid's text holds besides its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A first line of `ROWS COLUMNS`, as the judge writes it.
    Header,
    /// Nothing: each line is a row.
    NoHeader,
    /// Labels, in the first line and the first cell of each row, as R, pandas and plate readers
    /// write them.
    Labels,
}

/// The grid in a file, or in any other text that `tiltrack coaster solve` takes.
///
/// ```
/// use tiltrack::coaster::{self, Layout};
///
/// let grid = coaster::read("5,9,7,3\n8,6,2,4".as_bytes(), Layout::NoHeader)?;
/// assert_eq!(grid.joy(), 42);
/// # Ok::<(), tiltrack::InputError>(())
/// ```
///
/// # Errors
///
/// The error names the place and the cause.
pub fn read(source: impl Read, layout: Layout) -> Result<Grid, InputError> {
    Reader::new(Scanner::new(source), layout)?.read_grid()
}

/// Reads a grid with its header.
impl FromStr for Grid {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        read(text.as_bytes(), Layout::Header)
    }
}

/// Where the values go, in reading order.
pub(crate) trait Sink {
    /// The sink has no use for values of this or more, so the reader may only check their form. A
    /// sink that looks for the least value, and has seen 37, has the threshold 37.
    fn threshold(&self) -> Option<u32> {
        None
    }

    fn take(&mut self, cell: Cell, value: u32);
}

impl Sink for Vec<u32> {
    #[inline]
    fn take(&mut self, _: Cell, value: u32) {
        self.push(value);
    }
}

/// A grid file whose header or labels, if it has any, have been read.
pub(crate) struct Reader<'a> {
    scanner: Scanner<'a>,
    header: Option<Header>,
    labels: Option<Labels>,
    rows: RowReader,
    /// The first row whose values tabs separate.
    first_tabbed_row: Option<RowStart>,
    is_for_memory: bool,
    notes: Vec<Note>,
}

impl<'a> Reader<'a> {
    pub fn new(mut scanner: Scanner<'a>, layout: Layout) -> Result<Self, InputError> {
        let (mut header, mut labels) = (None, None);
        if layout != Layout::Header {
            skip_separator_line(&mut scanner)?;
        }
        match layout {
            Layout::Header => header = Some(Header::read(&mut scanner)?),
            Layout::NoHeader => skip_comments(&mut scanner)?,
            Layout::Labels => labels = Some(Labels::read(&mut scanner)?),
        }
        let separator = labels.as_ref().map(Labels::separator);
        Ok(Self {
            scanner,
            header,
            labels,
            rows: RowReader::new(separator, layout == Layout::Header),
            first_tabbed_row: None,
            is_for_memory: false,
            notes: Vec::new(),
        })
    }

    /// What was doubtful in the file, once it has been read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The size that the header gave.
    pub fn size(&self) -> Option<Size> {
        self.header.map(|header| header.size)
    }

    /// Reads the grid into memory. One that is too large for that is refused as soon as it shows.
    pub fn read_grid(&mut self) -> Result<Grid, InputError> {
        self.is_for_memory = true;
        if let Some(header) = self.header {
            self.check_memory(header.place, header.size)?;
        }
        let mut values = Vec::with_capacity(self.size().map_or(0, Size::cells) as usize);
        let size = self.read(&mut values)?;
        Ok(Grid::new(size, values))
    }

    fn check_memory(&self, place: Place, size: Size) -> Result<(), InputError> {
        if !self.is_for_memory || size.cells() <= MAX_CELLS {
            return Ok(());
        }
        let found = format!("{} by {}", size.rows(), size.columns());
        let error = self
            .scanner
            .mismatch(place, "at most 16 million cells", found);
        Err(error.hint("this holds the grid in memory; `tiltrack coaster solve` does not"))
    }

    /// Reads every value, requires that nothing follows them, and gives the size of the grid.
    pub fn read(&mut self, sink: &mut impl Sink) -> Result<Size, InputError> {
        let Some(header) = self.header else {
            return self.read_to_end(sink);
        };
        self.read_under(header, sink).map_err(|error| {
            // A line such as `1,2` may label two columns, which shows in the first row. A line of
            // more than two numbers is more often a row than a whole grid.
            let counts_up = header.size.columns() - 1 == header.size.rows();
            let is_in_first_row = error.line() as u64 == header.place.line + 1;
            let may_be_row = header.one_line || (counts_up && is_in_first_row);
            error.doubt(may_be_row.then_some(Doubt::HeaderMayBeRow))
        })?;
        Ok(header.size)
    }

    /// Reads the rows that the header announced.
    fn read_under(&mut self, header: Header, sink: &mut impl Sink) -> Result<(), InputError> {
        let (rows, columns) = (header.size.rows(), header.size.columns());
        if !header.one_line {
            refuse_labels(&mut self.scanner)?;
        }
        for row in 0..rows {
            let start = match header.one_line {
                true => (!self.scanner.is_at_line_end()?).then(RowStart::default),
                false => self.find_row()?,
            };
            let Some(start) = start else {
                let error = self
                    .scanner
                    .unexpected(format!("row {} of {rows}", row + 1));
                return Err(self.explain(error, columns == 2));
            };
            self.read_row(start, row, columns, sink)?;
        }
        if RowStart::find(&mut self.scanner, self.rows.separator)?.is_some() {
            let expected = format!("the end of the input after {}", counted(rows, "row"));
            let error = self.scanner.unexpected(expected);
            return Err(self.explain(error, columns == 2));
        }
        Ok(())
    }

    /// Goes to the first value of the next line that has one, if any does.
    #[inline]
    fn find_row(&mut self) -> Result<Option<RowStart>, InputError> {
        let start = match &self.labels {
            Some(labels) => labels.find_row(&mut self.scanner)?,
            None => RowStart::find(&mut self.scanner, self.rows.separator)?,
        };
        match start {
            Some(start) if start.has_empty_cell => Err(gap::empty_cell(&self.scanner, start.place)),
            start => Ok(start),
        }
    }

    fn read_row(
        &mut self,
        start: RowStart,
        row: u16,
        columns: u16,
        sink: &mut impl Sink,
    ) -> Result<(), InputError> {
        let (count, gap) = self.rows.read(&mut self.scanner, row, columns, sink)?;
        let (place, found) = match gap.ends_line {
            true if count == columns => return self.check_indentation(start, &gap),
            true => (gap.start, format!("only {count}")),
            false if self.is_one_line() => return self.check_gap_between_rows(&gap, columns),
            false => {
                self.rows.check_separator(&self.scanner, &gap)?;
                (self.scanner.place(), "more".into())
            }
        };
        let expected = format!("{} in row {}", counted(columns, "value"), row + 1);
        let error = self.scanner.mismatch(place, expected, found);
        Err(self.explain(error, row == 0 && gap.ends_line && count == 2))
    }

    /// Where tabs separate values, all rows must start with equally many. One more is an empty
    /// cell, and would shift its row. A row of one value shows its tabs only at its `end`.
    fn check_indentation(&mut self, start: RowStart, end: &Gap) -> Result<(), InputError> {
        let is_tabbed = match self.rows.separator {
            Some(separator) => separator == Separator::Tab,
            None => start.tabs > 0 || end.separator == Separator::Tab,
        };
        match is_tabbed.then(|| *self.first_tabbed_row.get_or_insert(start)) {
            Some(first) if first.tabs != start.tabs => {
                let line = if first.tabs > start.tabs {
                    first
                } else {
                    start
                }
                .place
                .line;
                Err(gap::empty_cell(&self.scanner, Place { line, column: 1 }))
            }
            _ => Ok(()),
        }
    }

    /// On one line, rows may have a separator of their own, as in `1,2; 3,4`. But it may not be a
    /// bare comma, which in `1 2,5 3` is more likely part of a number.
    fn check_gap_between_rows(&mut self, gap: &Gap, columns: u16) -> Result<(), InputError> {
        let is_one_byte = self.scanner.place().column == gap.start.column + 1;
        if columns == 1 || (gap.separator == Separator::Comma && is_one_byte) {
            self.rows.check_separator(&self.scanner, gap)?;
        }
        Ok(())
    }

    fn is_one_line(&self) -> bool {
        self.header.is_some_and(|header| header.one_line)
    }

    /// Adds hints to an error about the shape of the grid. If the rows are pairs of values, what
    /// was read as the header may have been the first of them.
    fn explain(&self, error: InputError, rows_are_pairs: bool) -> InputError {
        match self.header {
            None if self.labels.is_some() => error.doubt(Doubt::MayLackLabels),
            None => error.doubt(Doubt::RowMayBeHeader),
            Some(Header { one_line: true, .. }) => error.doubt(Doubt::HeaderMayBeRow).hint(
                "if it does start with `ROWS COLUMNS`, give them a line of their own, and each row \
                one too",
            ),
            Some(_) => error
                .hint("the header is `ROWS COLUMNS`, in that order, and each row is a line")
                .doubt(rows_are_pairs.then_some(Doubt::HeaderMayBeRow)),
        }
    }
}
