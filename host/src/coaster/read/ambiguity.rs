//! Tables that could be read in two ways, and so are refused.

use super::cells::{is_datum, value};
use super::table::Table;
use super::{LAYOUT_HINT, Layout};
use crate::input::{Line, Result};

/// What the rows so far show of labels and totals among the values.
#[derive(Default)]
pub(super) struct Signs {
    /// The first blank line between rows.
    pub blank: Option<Line>,
    first_row: Vec<u32>,
    last_row: Vec<u32>,
    /// The first cell of each row, if it is a whole number.
    first_column: Vec<Option<u32>>,
    first_column_has_data: bool,
    /// The first cell and the first value of each of the first two rows.
    top_left: Vec<(String, u32)>,
    column_sums: Vec<u64>,
    /// The rows whose last value is the sum of the others.
    rows_with_total: usize,
}

impl Signs {
    pub fn add_row(&mut self, first_cell: &str, values: Vec<u32>) {
        if self.first_row.is_empty() {
            self.first_row = values.clone();
            self.column_sums = vec![0; values.len()];
        }
        if self.top_left.len() < 2 {
            self.top_left.push((first_cell.into(), values[0]));
        }
        self.first_column.push(value(first_cell));
        self.first_column_has_data |= is_datum(first_cell);
        let sum: u64 = values.iter().map(|&value| u64::from(value)).sum();
        self.rows_with_total += usize::from(values.last().is_some_and(|&last| is_total(last, sum)));
        for (sum, &value) in self.column_sums.iter_mut().zip(&values) {
            *sum += u64::from(value);
        }
        self.last_row = values;
    }

    /// Refuses a `table` that ended with the `last` line, if it may mean something else.
    pub fn check(&self, table: &Table, last: &Line) -> Result<()> {
        let (top, left, first) = (table.labels.is_some(), table.has_row_labels, &table.first);
        if let Some(totals) = self.totals().filter(|_| top || left) {
            let found = format!("a last {totals} that is the sum of the others");
            return Err(last.refuse("only values", found).hint("remove the totals"));
        }
        let is_index_from = |row: usize| {
            let cells: Option<Vec<_>> = self.first_column[row..].iter().copied().collect();
            cells.is_some_and(|cells| counts(&cells))
        };
        if left && table.doubts_row_labels && self.first_column_has_data && !is_index_from(0) {
            let found = "a first column with numbers, which may be labels or values";
            let error = first.refuse("words to label the rows", found);
            return Err(match table.is_detected {
                true => error.hint(LAYOUT_HINT),
                false => error.hint("remove the empty first column, or fill it with labels"),
            });
        }
        if !table.is_detected {
            return Ok(());
        }

        let is_titled = table.labels.as_ref().unwrap_or(first).number > 1;
        let if_values = Layout::of_table(top, left);
        let may_be_labels = |what, if_labels: Layout| {
            let found = format!("a first {what}, so it may be labels");
            let hint = format!(
                "if it is labels, use `Layout::{if_labels:?}`; if it is values, use `Layout::{if_values:?}`"
            );
            first.refuse("values", found).hint(hint)
        };
        let error = if !top && counts(&self.first_row) {
            let hint = "if the first column is labels too, use `Layout::Labels`";
            may_be_labels("row that counts up or down", Layout::of_table(true, left))
                .hint_if(!left && is_index_from(1), hint)
        } else if !left && is_index_from(0) {
            may_be_labels("column that counts up or down", Layout::of_table(top, true))
        } else if !left && quotes_only_first_cell(first) {
            may_be_labels("column in quotes", Layout::of_table(top, true))
        } else if left && self.has_numbered_label() {
            let found = "a label that repeats beside a count, so that may be labels too";
            first
                .refuse("one label for each row", found)
                .hint(format_args!(
                    "if it is labels, remove it; if it is values, use `Layout::{if_values:?}`"
                ))
        } else if let Some(blank) = &self.blank {
            let error = blank.refuse("the next row", "a blank line, which may part two grids");
            error.hint(format_args!(
                "if it is all one grid, use `Layout::{if_values:?}`"
            ))
        } else {
            return Ok(());
        };
        Err(error.hint_if(is_titled, "remove any title first"))
    }

    /// As in `Site 1` above `Site 2` between spaces, and in an index of two levels.
    fn has_numbered_label(&self) -> bool {
        match &self.top_left[..] {
            [(label, one), (next, other)] => label == next && counts(&[*one, *other]),
            _ => false,
        }
    }

    /// Whether the last "row" or the last "column" adds up two or more others.
    fn totals(&self) -> Option<&'static str> {
        let (rows, columns) = (self.first_column.len(), self.last_row.len());
        let mut last_row = self.last_row.iter().zip(&self.column_sums);
        if rows > 2
            && self.last_row.iter().any(|&it| it > 0)
            && last_row.all(|(&last, &sum)| is_total(last, sum))
        {
            return Some("row");
        }
        let has_totals =
            columns > 2 && self.column_sums[columns - 1] > 0 && self.rows_with_total == rows;
        has_totals.then_some("column")
    }
}

/// Whether the `last` of some values is the sum of the others, given the `sum` of them all.
fn is_total(last: u32, sum: u64) -> bool {
    sum == 2 * u64::from(last)
}

/// Up in even steps, as an index and years do, though fewer than three count only if they start
/// one. Or down one by one, for years and for an index that ends at 0.
fn counts(cells: &[u32]) -> bool {
    let steps_by = |step: i64| {
        let mut pairs = cells.windows(2);
        pairs.all(|pair| i64::from(pair[1]) - i64::from(pair[0]) == step)
    };
    match *cells {
        [first] => first == 0,
        [1900..2100, _, ..] | [_, _, .., 0] if steps_by(-1) => true,
        [0 | 1 | 1900..2100, _] => steps_by(1),
        [first, second, _, ..] if first < second => steps_by((second - first).into()),
        _ => false,
    }
}

/// R quotes row names and no values, as in `"7",5,9`.
fn quotes_only_first_cell(row: &Line) -> bool {
    row.rest().starts_with('"')
        && row.rest().matches('"').count() == 2
        && row.rest().ends_with(char::is_numeric)
}
