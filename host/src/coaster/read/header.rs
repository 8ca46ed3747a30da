//! A grid as the judge writes it: `ROWS COLUMNS`, and then its values.

use tiltrack_core::coaster::Size;

use super::cells::{SEPARATORS, Splitter, value, values};
use super::rows::{Rows, is_blank};
use super::{LAYOUT_HINT, Sink, fast};
use crate::input::wording::counted;
use crate::input::{BLANKS, InputError, Line};

/// Reads the grid that `header` announces.
pub(super) fn read(
    header: &Line,
    rows: &mut Rows<'_>,
    sink: &mut dyn Sink,
) -> Result<Size, InputError> {
    let words = header
        .text
        .split(|it| it == '"' || SEPARATORS.contains(&it));
    let mut words = words.filter(|word| !word.is_empty());
    let mut side = |noun| {
        let word = words.next().unwrap_or(header.end());
        let side = value(word).and_then(|side| u16::try_from(side).ok());
        let expected = format_args!("the number of {noun}, from 1 to {}", u16::MAX);
        let error = || header.unexpected(word, expected).hint(LAYOUT_HINT);
        Ok((side.filter(|&side| side > 0).ok_or_else(error)?, word))
    };
    let ((height, _), (width, last_word)) = (side("rows")?, side("columns")?);
    let size = Size::new(height, width).expect("neither side is 0");
    sink.check_room(size.cells(), header)?;

    // A table of one row, or of two columns, starts just as a grid with a header does.
    let explain = |error: InputError| {
        let line = header.number;
        let reading = format!("line {line} was read as `ROWS COLUMNS`, {height} by {width}");
        error.hint(reading).hint(LAYOUT_HINT)
    };
    let rest = &header.from(last_word)[last_word.len()..];
    let extra = match is_blank(rest) {
        true => read_lines(rows, size, sink, explain)?,
        false => read_one_line(header, rest, size, sink)
            .map_err(explain)
            .and_then(|()| rows.next())?,
    };
    let expected = format!("the end of the input after {}", counted(height, "row"));
    extra.map_or(Ok(size), |row| {
        Err(explain(row.unexpected(row.rest(), expected)))
    })
}

/// Reads a row from each line, and gives any line that follows them.
fn read_lines(
    rows: &mut Rows<'_>,
    size: Size,
    sink: &mut dyn Sink,
    explain: impl Fn(InputError) -> InputError,
) -> Result<Option<Line>, InputError> {
    let (mut done, mut fast_path) = (0, fast::Reader::new(size.columns()));
    let (mut splitter, mut margin) = (None::<Splitter>, None);
    loop {
        let has_blanks = splitter
            .as_ref()
            .is_none_or(|it| BLANKS.contains(&it.separator));
        let row = rows.next_unless(|line| {
            let is_taken = has_blanks && done < size.rows() && fast_path.take(line, done, sink);
            done += u16::from(is_taken);
            is_taken
        })?;
        let mut row = match (row, done < size.rows()) {
            (Some(row), true) => row,
            (None, true) => {
                let expected = format!("row {} of {}", done + 1, size.rows());
                return Err(explain(rows.lines.unexpected(expected)));
            }
            (extra, false) => return Ok(extra),
        };
        if done == 0 {
            splitter = Some(Splitter::detect(&row.text, false).0);
        }
        let splitter = splitter.get_or_insert_with(|| Splitter::new(' '));
        // Spaces and tabs may mix. Only among tabs alone does each one part two cells.
        if BLANKS.contains(&splitter.separator) {
            let is_tabbed = row.rest().contains('\t') && !row.rest().contains(' ');
            if !is_tabbed {
                row.text = row.text.replace('\t', " ");
            }
            let separator = if is_tabbed { '\t' } else { ' ' };
            if separator != splitter.separator {
                *splitter = Splitter::new(separator);
            }
        }
        let margin = match splitter.separator {
            ' ' => 0,
            _ => *margin.get_or_insert_with(|| splitter.indent(&row.text)),
        };
        let cells = splitter.cells_past(margin, &row)?;
        let read = values(&row, cells, Some(size.columns()));
        sink.take(
            done,
            &read.map_err(|error| if done == 0 { explain(error) } else { error })?,
        );
        done += 1;
    }
}

/// Reads the values in the `rest` of the header's line, as `echo` writes them.
fn read_one_line(
    header: &Line,
    rest: &str,
    size: Size,
    sink: &mut dyn Sink,
) -> Result<(), InputError> {
    let rest = rest
        .strip_prefix('"')
        .unwrap_or(rest)
        .trim_start_matches(SEPARATORS);
    let mut line = header.clone();
    line.text = line.text.replace('\t', " ");
    let rest = &line.text[line.text.len() - rest.len()..];
    let mut splitter = Splitter::detect(rest, false).0;
    let mut cells = splitter.cells(rest);
    for row in 0..size.rows() {
        let cells = cells.by_ref().take(size.columns().into());
        sink.take(row, &values(&line, cells, Some(size.columns()))?);
    }
    let expected = format!(
        "the end of the line after {}",
        counted(size.cells(), "value")
    );
    cells
        .next()
        .map_or(Ok(()), |cell| Err(line.unexpected(cell, expected)))
}
