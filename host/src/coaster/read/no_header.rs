//! Files with no header, whose shape shows only as they are read.
//!
//! Nothing counts their rows and columns, so labels or a second grid would pass for values. A sign
//! of either is no proof, so the file is answered, with a [`Note`].

use tiltrack_core::Cell;
use tiltrack_core::coaster::Size;

use super::gap::RowStart;
use super::{Reader, Sink};
use crate::input::{Doubt, InputError};

const MAX_SIDE: u16 = u16::MAX;
/// Fewer values than this count up too often by chance.
const LEAST_COUNT: u16 = 4;

#[derive(Clone, Copy)]
pub(crate) enum Note {
    /// The first row counts up from 0 or 1.
    NumberedColumns,
    /// So does the first column.
    NumberedRows,
    /// The first column is in quotes, and the values beside it are not.
    QuotedColumn,
    /// This line, which lies between two rows, is blank.
    BlankLine(u64),
    /// The line of labels ends before the rows do.
    FewLabels,
    /// The row on this line has no label, though others have.
    UnlabelledRow(u64),
}

impl Reader<'_> {
    /// Reads a file with no header. Its first row sets the number of columns.
    pub(super) fn read_to_end(&mut self, sink: &mut impl Sink) -> Result<Size, InputError> {
        let sink = &mut CountWatch::new(sink);
        let first = self.find_row()?.unwrap_or_default();
        let line = self.scanner.peek_line()?.text;
        let mut has_quoted_column = line.starts_with('"') && line.matches('"').count() == 2;
        let doubt = match self.labels {
            Some(_) => Some(Doubt::MayLackLabels),
            None => (!line.is_empty()).then_some(Doubt::MayBeLabel),
        };
        let columns = (self.read_first_row(first, sink)).map_err(|error| error.doubt(doubt))?;

        let size = |rows| Size::new(rows, columns).expect("a row has at least one value");
        let (mut rows, mut next_line, mut blank_line) = (1, self.scanner.place().line + 1, None);
        let mut has_label = first.has_label;
        let mut unlabelled_line = (!first.has_label).then_some(first.place.line);
        while let Some(start) = self.find_row()? {
            // With no header to count the rows, one that was left empty would vanish.
            if let Some(empty) = start.empty_row {
                let error = self.scanner.mismatch(empty, "a row", "only empty cells");
                return Err(error.hint("remove this line if it is no row, or else fill it in"));
            }
            if rows == MAX_SIDE {
                return Err(self.too_many("rows"));
            }
            let first_value = self.scanner.place();
            self.check_memory(first_value, size(rows + 1))?;
            has_quoted_column &= self.scanner.peek()? == Some(b'"');
            has_label |= start.has_label;
            unlabelled_line = unlabelled_line.or((!start.has_label).then_some(start.place.line));
            blank_line = blank_line.or((start.place.line > next_line).then_some(next_line));
            self.read_row(start, rows, columns, sink).map_err(|error| {
                // Labels that passed for a first row show in the second, or in a row's first cell.
                let is_early = rows == 1 || error.column() as u64 == first_value.column;
                error.doubt(doubt.filter(|_| is_early))
            })?;
            (rows, next_line) = (rows + 1, self.scanner.place().line + 1);
        }

        let size = size(rows);
        if self.labels.is_none() {
            self.notes.extend(sink.notes(size));
            let is_beside_values = has_quoted_column && columns > 1;
            self.notes
                .extend(is_beside_values.then_some(Note::QuotedColumn));
        }
        self.notes.extend(
            unlabelled_line
                .filter(|_| has_label)
                .map(Note::UnlabelledRow),
        );
        self.notes.extend(blank_line.map(Note::BlankLine));
        Ok(size)
    }

    /// Reads a row of any length, and counts its values.
    fn read_first_row(&mut self, start: RowStart, sink: &mut impl Sink) -> Result<u16, InputError> {
        let (columns, gap) = self.rows.read(&mut self.scanner, 0, MAX_SIDE, sink)?;
        if !gap.ends_line {
            return Err(self.too_many("columns"));
        }
        self.check_indentation(start, &gap)?;
        if let Some(labels) = &self.labels
            && labels.check(&self.scanner, columns)?
        {
            self.notes.push(Note::FewLabels);
        }
        Ok(columns)
    }

    fn too_many(&self, side: &str) -> InputError {
        let expected = format!("at most {MAX_SIDE} {side}");
        self.scanner
            .mismatch(self.scanner.place(), expected, "more")
    }
}

/// Passes values on to a sink, and sees whether the first row or column counts up.
struct CountWatch<'a, S> {
    sink: &'a mut S,
    corner: u32,
    row_counts: bool,
    column_counts: bool,
}

impl<'a, S> CountWatch<'a, S> {
    fn new(sink: &'a mut S) -> Self {
        Self {
            sink,
            corner: 0,
            row_counts: true,
            column_counts: true,
        }
    }

    fn notes(&self, size: Size) -> impl Iterator<Item = Note> + use<S> {
        let columns = self.row_counts && size.columns() >= LEAST_COUNT;
        let rows = self.column_counts && size.rows() >= LEAST_COUNT;
        (columns.then_some(Note::NumberedColumns).into_iter())
            .chain(rows.then_some(Note::NumberedRows))
    }
}

impl<S: Sink> Sink for CountWatch<'_, S> {
    /// While a count goes on, no value may be skipped.
    #[inline]
    fn threshold(&self) -> Option<u32> {
        let is_watching = self.row_counts || self.column_counts;
        self.sink.threshold().filter(|_| !is_watching)
    }

    #[inline]
    fn take(&mut self, cell: Cell, value: u32) {
        let counts = |steps: u16| value == self.corner + u32::from(steps);
        match (cell.row(), cell.column()) {
            (0, 0) if value <= 1 => self.corner = value,
            (0, 0) => (self.row_counts, self.column_counts) = (false, false),
            (0, column) => self.row_counts &= counts(column),
            (row, 0) => self.column_counts &= counts(row),
            _ => {}
        }
        self.sink.take(cell, value);
    }
}
