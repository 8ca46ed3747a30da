//! The top of a grid file whose layout was not given: its titles, and then a header or a table.

use std::mem;

use tiltrack_core::coaster::Size;

use super::cells::{Shape, Splitter, is_datum};
use super::rows::Rows;
use super::table::Table;
use super::{LAYOUT_HINT, Layout, Sink, header};
use crate::input::{Line, Result, Titles};

pub(super) fn read(rows: &mut Rows<'_>, layout: Layout, sink: &mut dyn Sink) -> Result<Size> {
    let (mut titles, first, mut splitter) = find_values(rows)?;
    let above = titles.pop();
    rows.blank = None;
    let margin = rows.margin(&first, &mut splitter)?;
    let width = splitter.shape(&first, margin).cells;
    let corner = splitter.cells(&first.text).nth(margin).unwrap_or_default();

    // pandas writes `,a` above one column and its index, which is no title for a header.
    let shape_above = above.as_ref().map(|line| splitter.shape(line, margin));
    let labels_one_column = shape_above.is_some_and(|it| (it.empty_cells, it.cells) == (1, 2));
    // A whole grid on one line may have another separator after its header, as in `2 4 5,9,7`.
    let is_whole_grid = (width > 2 || corner.contains(' ')) && rows.peek()?.is_none();
    let is_header = is_datum(corner) && (is_whole_grid || (width == 2 && !labels_one_column));
    if is_header || layout == Layout::Header {
        return header::read(&first, rows, sink);
    }
    let mut table = Table::new(first, splitter, margin, layout);
    find_labels(&mut table, above, rows)?;
    table.read(rows, sink)
}

/// Gives the titles, the first line that holds values, and its separator.
fn find_values(rows: &mut Rows<'_>) -> Result<(Vec<Line>, Line, Splitter)> {
    let mut titles = Titles::default();
    while let Some(line) = rows.next()? {
        if let (splitter, true) = Splitter::detect(&line.text, false) {
            return Ok((titles.lines, line, splitter));
        } else if !titles.push(line)? {
            break;
        }
    }
    // The first line that has a digit is the likeliest to be a row gone wrong.
    let has_digit = |line: &&Line| line.text.contains(char::is_numeric);
    let line = titles.lines.iter().find(has_digit).or(titles.lines.first());
    let line = line.unwrap_or(&rows.lines.line);
    let error = line.unexpected(line.rest(), "`ROWS COLUMNS`, or a row of numbers");
    Err(error.hint_if(!titles.lines.is_empty(), LAYOUT_HINT))
}

/// Tells which are labels: the line `above` the first of values, that line, and its first cell.
fn find_labels(table: &mut Table, above: Option<Line>, rows: &mut Rows<'_>) -> Result<()> {
    let first = table.splitter.shape(&table.first, table.margin);
    let above = above.map(|line| (table.splitter.shape(&line, table.margin), line));
    let fits = |line: &Shape| (first.cells - 1..=first.cells).contains(&line.cells);

    if first.empty_cells > 0 {
        // Under a whole line of words, the empty corner may just be a missing value.
        table.doubts_row_labels =
            above.is_some_and(|(it, _)| it.cells == first.cells && it.empty_cells == 0);
        let next = rows.expect("a row of values")?;
        table.labels = Some(mem::replace(&mut table.first, next));
        table.has_row_labels = true;
        rows.blank = None;
        return Ok(());
    }
    table.has_row_labels = first.data < first.cells;
    table.doubts_row_labels = true;
    let Some((shape, line)) = above else {
        return Ok(());
    };
    // A row with a mistyped cell, or with a remark beside it, must not vanish as a title.
    let may_be_row = match fits(&shape) {
        true => shape.data > 0 && shape.empty_cells == 0,
        false => shape.data >= first.data && 2 * shape.data > shape.cells.max(2),
    };
    if may_be_row {
        let error = line.refuse("values or labels", "part numbers and part words");
        return Err(error.hint("mend the line, or remove it").hint(LAYOUT_HINT));
    } else if fits(&shape) && shape.empty_cells > 1 {
        let error = line.refuse("a label for each column", "a column with none");
        return Err(error.hint("remove any title, and any second column of labels"));
    } else if fits(&shape) {
        table.has_row_labels |= shape.empty_cells > 0 || shape.cells < first.cells;
        table.doubts_row_labels = shape.empty_cells == 0;
        table.labels = Some(line);
    }
    Ok(())
}
