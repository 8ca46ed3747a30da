//! A grid as the judge writes it: `ROWS COLUMNS`, and then its values.

use tiltrack_core::coaster::Size;

use super::cells::{SEPARATORS, Splitter, value, values};
use super::rows::{Rows, is_blank};
use super::{LAYOUT_HINT, Sink, fast};
use crate::input::wording::counted;
use crate::input::{BLANKS, InputError, Line, Result};

/// Reads the grid that `header` announces.
pub(super) fn read(header: &Line, rows: &mut Rows<'_>, sink: &mut dyn Sink) -> Result<Size> {
    let is_gap = |it| it == '"' || SEPARATORS.contains(&it);
    let mut words = header.text.split(is_gap).filter(|word| !word.is_empty());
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
    let extra = if is_blank(rest) {
        read_lines(rows, size, sink, explain)?
    } else {
        read_one_line(header, rest, size, sink).map_err(explain)?;
        rows.next()?
    };
    let Some(row) = extra else { return Ok(size) };
    let expected = format!("the end of the input after {}", counted(height, "row"));
    Err(explain(row.unexpected(row.rest(), expected)))
}

/// Reads a row from each line, and gives any line that follows them.
fn read_lines(
    rows: &mut Rows<'_>,
    size: Size,
    sink: &mut dyn Sink,
    explain: impl Fn(InputError) -> InputError,
) -> Result<Option<Line>> {
    let (mut done, mut fast_path) = (0, fast::Reader::new(size.columns()));
    let (mut splitter, mut has_blanks, mut margin) = (None, true, None);
    loop {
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
            let detected = splitter.insert(Splitter::detect(&row.text, false).0);
            has_blanks = BLANKS.contains(&detected.separator);
        }
        let splitter = splitter.get_or_insert_with(|| Splitter::new(' '));
        // Spaces and tabs may mix. Only among tabs alone does each one part two cells.
        if has_blanks && row.rest().contains('\t') && !row.rest().contains(' ') {
            splitter.switch_to('\t');
        } else if has_blanks {
            splitter.switch_to(' ');
            row.text = row.text.replace('\t', " ");
        }
        let margin = match splitter.separator {
            ' ' => 0,
            _ => *margin.get_or_insert_with(|| splitter.indent(&row.text)),
        };
        match values(
            &row,
            splitter.cells_past(margin, &row)?,
            Some(size.columns()),
        ) {
            Err(error) if done == 0 => return Err(explain(error)),
            values => sink.take(done, &values?),
        }
        done += 1;
    }
}

/// Reads the values in the `rest` of the header's line, as `echo` writes them.
fn read_one_line(header: &Line, rest: &str, size: Size, sink: &mut dyn Sink) -> Result<()> {
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let rest = rest.trim_start_matches(SEPARATORS);
    let mut line = header.clone();
    line.text = line.text.replace('\t', " ");
    let rest = &line.text[line.text.len() - rest.len()..];
    let mut splitter = Splitter::detect(rest, false).0;
    let mut cells = splitter.cells(rest);
    for row in 0..size.rows() {
        let cells = cells.by_ref().take(size.columns().into());
        sink.take(row, &values(&line, cells, Some(size.columns()))?);
    }
    let expected = format!("nothing after {}", counted(size.cells(), "value"));
    let extra = cells.next();
    extra.map_or(Ok(()), |cell| Err(line.unexpected(cell, expected)))
}
