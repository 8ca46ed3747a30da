//! A grid as a spreadsheet saves it: a line for each row, and perhaps labels.

use std::mem;

use tiltrack_core::coaster::Size;

use super::ambiguity::Signs;
use super::cells::{SEPARATORS, Splitter, is_datum, values};
use super::rows::Rows;
use super::{LAYOUT_HINT, Layout, Sink};
use crate::input::wording::counted;
use crate::input::{Line, Result, Titles};

/// A table whose opening has been read.
pub(super) struct Table {
    pub splitter: Splitter,
    /// The empty cells that start every line.
    pub margin: usize,
    /// The line of column labels.
    pub labels: Option<Line>,
    /// The first row of values.
    pub first: Line,
    pub has_row_labels: bool,
    /// Nothing has shown for sure that numbers in the first column are labels.
    pub doubts_row_labels: bool,
    /// The user did not say what is labels.
    pub is_detected: bool,
}

impl Table {
    /// A table with no labels yet.
    pub fn new(first: Line, splitter: Splitter, margin: usize, layout: Layout) -> Self {
        Self {
            splitter,
            margin,
            labels: None,
            first,
            has_row_labels: false,
            doubts_row_labels: false,
            is_detected: layout == Layout::Detect,
        }
    }

    /// Reads the opening of a table that has the labels of `layout`.
    pub fn declared(rows: &mut Rows<'_>, layout: Layout) -> Result<Self> {
        let has_row_labels = matches!(layout, Layout::Labels | Layout::RowLabels);
        let labels = match layout {
            Layout::Labels | Layout::ColumnLabels => Some(read_labels(rows, layout)?),
            _ => None,
        };
        let (first, mut splitter) = first_row(rows, has_row_labels)?;
        let indent_above = labels.as_ref().map(|line| splitter.indent(&line.text));
        let margin = match indent_above {
            Some(indent) => splitter.indent(&first.text).min(indent),
            None => rows.margin(&first, &mut splitter)?,
        };
        // Unless a corner follows it, a margin may be a column of empty labels.
        let doubts_row_labels = margin > 0 && indent_above.is_some_and(|it| it != margin + 1);
        Ok(Self {
            labels,
            has_row_labels,
            doubts_row_labels,
            ..Self::new(first, splitter, margin, layout)
        })
    }

    /// Reads all the rows, and gives the size of the grid.
    pub fn read(mut self, rows: &mut Rows<'_>, sink: &mut dyn Sink) -> Result<Size> {
        let (mut signs, mut row) = (Signs::default(), self.first.clone());
        let mut columns = None;
        for number in 0..u16::MAX {
            let (first_cell, values) = self.read_row(&row, columns)?;
            let size = Size::new(number + 1, values.len() as u16).expect("a row has a value");
            if columns.replace(size.columns()).is_none() {
                self.check_labels(values.len())?;
            }
            sink.check_room(size.cells(), &row)?;
            sink.take(number, &values);
            signs.add_row(first_cell, values);
            match rows.next()? {
                Some(next) => row = next,
                None => return signs.check(&self, &row).map(|()| size),
            }
            signs.blank = signs.blank.or(mem::take(&mut rows.blank));
        }
        Err(row.unexpected(row.rest(), format_args!("at most {} rows", u16::MAX)))
    }

    /// Gives the first cell, whether it is a label or a value, and the values.
    fn read_row<'t>(&mut self, row: &'t Line, columns: Option<u16>) -> Result<(&'t str, Vec<u32>)> {
        let mut cells = self.splitter.cells_past(self.margin, row)?.peekable();
        let first_cell = cells.peek().copied().unwrap_or(row.end());
        if self.has_row_labels && cells.next().is_some_and(str::is_empty) {
            return Err(row.mismatch(first_cell, "the label of this row", "a row with no label"));
        }
        // A wrong layout shows at once.
        let is_near_top = row.number <= self.first.number + 1;
        let values =
            values(row, cells, columns).map_err(|error| error.hint_if(is_near_top, LAYOUT_HINT))?;
        Ok((first_cell, values))
    }

    /// Requires a label for each of the `columns`, with or without one for the corner.
    fn check_labels(&mut self, columns: usize) -> Result<()> {
        let Some(line) = &self.labels else {
            return Ok(());
        };
        let shape = self.splitter.shape(line, self.margin);
        let labels = shape.cells - shape.empty_cells.min(1);
        if labels == columns || shape.cells == columns + usize::from(self.has_row_labels) {
            return Ok(());
        }
        let expected = format!("labels for {} of values", counted(columns, "column"));
        let error = line.refuse(expected, counted(labels, "label"));
        Err(error.hint("remove any title, and any column that is empty or has no label"))
    }
}

/// Above what may be a row, a line of empty cells may be the labels or a blank line.
fn read_labels(rows: &mut Rows<'_>, layout: Layout) -> Result<Line> {
    rows.has_comments = false;
    let labels = rows.expect("a line of labels")?;
    let (mut splitter, holds_values) = Splitter::detect(&labels.text, true);
    let may_be_row = layout == Layout::Labels && holds_values && splitter.indent(&labels.text) == 0;
    match rows.blank.take() {
        Some(blank) if may_be_row && !blank.text.is_empty() => {
            let error = blank.refuse("a line of labels", "only empty cells");
            Err(error.hint("remove this line, and use `Layout::RowLabels` if no labels follow it"))
        }
        _ => Ok(labels),
    }
}

/// The first row and its separator. Comments such as `#metres` may come first, but `#N/A` is none.
fn first_row(rows: &mut Rows<'_>, has_label: bool) -> Result<(Line, Splitter)> {
    let mut comments = Titles::default();
    loop {
        let row = rows.expect("a row of values")?;
        let (mut splitter, holds_values) = Splitter::detect(&row.text, has_label);
        let may_be_comment = rows.has_comments && row.rest().starts_with('#') && !holds_values;
        // A lone `#####` can be a value only if the rows have one cell.
        let is_table = |next: &Line| next.rest().contains(SEPARATORS);
        let is_comment = may_be_comment
            && (!splitter.cells(&row.text).next().is_some_and(is_datum)
                || (splitter.separator == ' ' && rows.peek()?.is_some_and(is_table)));
        if !is_comment || !comments.push(row.clone())? {
            return Ok((row, splitter));
        }
    }
}
