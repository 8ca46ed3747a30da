//! Grid files: the `header`, then each `row`, whose values go to a [`Sink`] as they pass.
//!
//! A row is values with a `gap` between each two. The `fast` path takes a `window` of them at a time.

mod fast;
mod gap;
mod header;
mod row;
mod window;

use std::io::Read;
use std::str::FromStr;

use gap::{Gap, RowStart, Separator};
use header::{Header, refuse_labels};
use row::RowReader;
use tiltrack_core::Cell;
use tiltrack_core::coaster::Size;

use super::model::{Grid, MAX_CELLS};
use crate::input::wording::counted;
use crate::input::{Doubt, InputError, Place, Scanner};

const MAX_SIDE: u16 = u16::MAX;

/// What a grid's text holds besides its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A first line of `ROWS COLUMNS`, as the judge writes it.
    Header,
    /// Nothing: each line is a row.
    NoHeader,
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
    Reader::new(Scanner::new(source), layout)?.into_grid()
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

/// A grid file whose header, if it has one, has been read.
pub(crate) struct Reader<'a> {
    scanner: Scanner<'a>,
    header: Option<Header>,
    rows: RowReader,
    is_for_memory: bool,
}

impl<'a> Reader<'a> {
    pub fn new(mut scanner: Scanner<'a>, layout: Layout) -> Result<Self, InputError> {
        Ok(Self {
            header: Header::read(&mut scanner, layout)?,
            scanner,
            rows: RowReader::new(layout == Layout::Header),
            is_for_memory: false,
        })
    }

    /// The size that the header gave.
    pub fn size(&self) -> Option<Size> {
        self.header.map(|header| header.size)
    }

    /// Reads the grid into memory. One that is too large for that is refused as soon as it shows.
    pub fn into_grid(mut self) -> Result<Grid, InputError> {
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
    pub fn read(mut self, sink: &mut impl Sink) -> Result<Size, InputError> {
        match self.header {
            Some(header) => self.read_under(header, sink).map(|()| header.size),
            None => self.read_to_end(sink),
        }
    }

    /// Reads the rows that the header announced.
    fn read_under(&mut self, header: Header, sink: &mut impl Sink) -> Result<(), InputError> {
        let (rows, columns) = (header.size.rows(), header.size.columns());
        if !header.one_line {
            refuse_labels(&mut self.scanner)?;
        }
        for row in 0..rows {
            let is_there = match header.one_line {
                true => !self.scanner.is_at_line_end()?,
                false => self.find_row()?.is_some(),
            };
            if !is_there {
                let error = self
                    .scanner
                    .unexpected(format!("row {} of {rows}", row + 1));
                return Err(self.explain(error, columns == 2));
            }
            self.read_row(row, columns, sink)?;
        }
        if RowStart::find(&mut self.scanner, self.rows.separator)?.is_some() {
            let expected = format!("the end of the input after {}", counted(rows, "row"));
            let error = self.scanner.unexpected(expected);
            return Err(self.explain(error, columns == 2));
        }
        Ok(())
    }

    /// Reads a file of values only. Its first row sets the number of columns.
    fn read_to_end(&mut self, sink: &mut impl Sink) -> Result<Size, InputError> {
        let (columns, gap) = self.rows.read(&mut self.scanner, 0, MAX_SIDE, sink)?;
        if !gap.ends_line {
            return Err(self.too_many("columns"));
        }
        let size = |rows| Size::new(rows, columns).expect("a row has at least one value");
        let mut rows = 1;
        while let Some(start) = self.find_row()? {
            // With no header to count the rows, one that was left empty would vanish.
            if let Some(empty) = start.empty_row {
                let error = self.scanner.mismatch(empty, "a row", "only empty cells");
                return Err(error.hint("remove this line if it is no row, or else fill it in"));
            }
            if rows == MAX_SIDE {
                return Err(self.too_many("rows"));
            }
            self.check_memory(self.scanner.place(), size(rows + 1))?;
            self.read_row(rows, columns, sink)?;
            rows += 1;
        }
        Ok(size(rows))
    }

    /// Goes to the first value of the next line that has one, if any does.
    #[inline]
    fn find_row(&mut self) -> Result<Option<RowStart>, InputError> {
        match RowStart::find(&mut self.scanner, self.rows.separator)? {
            Some(RowStart {
                empty_cell: Some(place),
                ..
            }) => Err(gap::empty_cell(&self.scanner, place)),
            start => Ok(start),
        }
    }

    fn read_row(&mut self, row: u16, columns: u16, sink: &mut impl Sink) -> Result<(), InputError> {
        let (count, gap) = self.rows.read(&mut self.scanner, row, columns, sink)?;
        let (place, found) = match gap.ends_line {
            true if count == columns => return Ok(()),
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

    fn too_many(&self, side: &str) -> InputError {
        let expected = format!("at most {MAX_SIDE} {side}");
        self.scanner
            .mismatch(self.scanner.place(), expected, "more")
    }

    /// Adds hints to an error about the shape of the grid. If the rows are pairs of values, what
    /// was read as the header may have been the first of them.
    fn explain(&self, error: InputError, rows_are_pairs: bool) -> InputError {
        match self.header {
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
