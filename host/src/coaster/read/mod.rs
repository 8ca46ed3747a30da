//! Grid files: the `rows` under a `header`, or a `table` that may have labels.
//!
//! With no layout given, the `opening` shows which it is, and a table with an `ambiguity` is
//! refused. Rows are cut into `cells`, unless the `fast` path takes them.

mod ambiguity;
mod cells;
mod fast;
mod header;
mod opening;
mod rows;
mod table;

use std::io::Read;
use std::str::FromStr;

use rows::Rows;
use table::Table;
use tiltrack_core::coaster::Size;

use super::model::{Grid, MAX_CELLS};
use crate::input::{InputError, Line, Lines, Result};

/// The way out of a text whose layout cannot be told.
const LAYOUT_HINT: &str = "if there is no `ROWS COLUMNS` line, remove any title and say what is labels: \
    `Layout::ColumnLabels` for the first line, `Layout::RowLabels` for the first column, \
    `Layout::Labels` for both, or `Layout::NoHeader` for neither";

/// What a grid's text holds besides its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A first line of `ROWS COLUMNS`, as the judge writes it.
    Header,
    /// Nothing: each line is a row.
    NoHeader,
    /// Labels, in the first line and in the first cell of each row.
    Labels,
    /// Labels in the first line only.
    ColumnLabels,
    /// Labels in the first cell of each row only.
    RowLabels,
    /// Whichever of the others the text shows. One that could be read in two ways is refused.
    Detect,
}

impl Layout {
    fn of_table(has_column_labels: bool, has_row_labels: bool) -> Self {
        match (has_column_labels, has_row_labels) {
            (true, true) => Self::Labels,
            (true, false) => Self::ColumnLabels,
            (false, true) => Self::RowLabels,
            (false, false) => Self::NoHeader,
        }
    }
}

/// The grid in a file, or in any other text that `tiltrack coaster solve` takes.
///
/// ```
/// use tiltrack::coaster::{self, Layout};
///
/// let grid = coaster::read("a,b,c,d\n5,9,7,3\n8,6,2,4".as_bytes(), Layout::Detect)?;
/// assert_eq!(grid.joy(), 42);
/// # Ok::<(), tiltrack::InputError>(())
/// ```
///
/// # Errors
///
/// The error names the place and the cause.
pub fn read(source: impl Read, layout: Layout) -> Result<Grid> {
    read_grid(Lines::new(source), layout)
}

/// Reads a grid as [`Layout::Detect`] does.
impl FromStr for Grid {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes(), Layout::Detect)
    }
}

pub(crate) fn read_grid(lines: Lines<'_>, layout: Layout) -> Result<Grid> {
    let mut values = Vec::new();
    let size = read_rows(lines, layout, &mut values)?;
    Ok(Grid::new(size, values))
}

/// Gives the rows to `sink`, requires that nothing follows them, and gives the size of the grid.
pub(super) fn read_rows(lines: Lines<'_>, layout: Layout, sink: &mut dyn Sink) -> Result<Size> {
    let mut rows = Rows::new(lines);
    match layout {
        Layout::Header | Layout::Detect => opening::read(&mut rows, layout, sink),
        _ => Table::declared(&mut rows, layout)?.read(&mut rows, sink),
    }
}

/// Where the values go.
pub(super) trait Sink {
    /// Takes the row of that number, from 0.
    fn take(&mut self, row: u16, values: &[u32]);

    /// If there is one, the reader may leave out any row that has no smaller value.
    fn threshold(&self) -> Option<u32> {
        None
    }

    /// Refuses a grid of so many `cells` as soon as `line` shows it, if they would not fit.
    fn check_room(&self, _cells: u32, _line: &Line) -> Result<()> {
        Ok(())
    }
}

impl Sink for Vec<u32> {
    fn take(&mut self, _: u16, values: &[u32]) {
        self.extend(values);
    }

    fn check_room(&self, cells: u32, line: &Line) -> Result<()> {
        if cells <= MAX_CELLS {
            return Ok(());
        }
        let error = line.refuse("at most 16 million cells", "more");
        Err(error.hint("this holds the grid in memory; `tiltrack coaster solve` does not"))
    }
}
