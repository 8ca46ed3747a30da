//! Boards with a character a cell.

use super::Dialect;
use super::lines::Lines;
use crate::input::wording::counted;
use crate::input::{Doubt, InputError, Place, Scanner};
use crate::maze::model::{MAX_SIDE, Maze, Tile};
use crate::maze::notation::Notation;

pub(super) const ONE_LINE_HINT: &str =
    "when a board starts on its header's line, all the input must be on that line";

/// Other games give the same characters other meanings, so no hint may guess at one.
pub(super) const MARKS_HINT: &str = "in a board, `#` is wall, `.` floor, `O` the exit, `S` a start \
    and `P` a pit; translate other marks by what they mean, as `tr 01 '#.'` does if 0 is wall and 1 \
    is floor";
pub(super) const SPACES_HINT: &str = "a row has no spaces or commas; `tr -d ' ,'` removes those that only \
    set cells apart, and `tr ' ' .` makes floor of spaces";
const ZERO_HINT: &str = "the digit 0 is no mark; write `#` if it means a rock or a wall, `.` if \
    floor, and the letter `O` only if it means the exit; `P` is a pit and `S` a start";

pub(super) fn is_mark(byte: u8) -> bool {
    Notation::Blocks.tile(byte).is_some()
}

fn is_floor(byte: u8) -> bool {
    Notation::Blocks.tile(byte).is_some_and(Tile::is_floor)
}

/// Reads the rows that a header announced.
pub(super) fn read_sized(
    scanner: &mut Scanner<'_>,
    rows: usize,
    columns: usize,
    one_line: bool,
    dialect: Dialect,
) -> Result<Maze, InputError> {
    let mut lines = Lines::new(Some(columns));
    for row in 1..=rows {
        if !one_line {
            scanner.skip_white()?;
        }
        if scanner.is_at_line_end()? {
            let error = scanner.unexpected(format_args!("row {row} of {rows}"));
            return Err(error.hint(one_line.then_some(ONE_LINE_HINT)));
        }
        let start = read_row(scanner, &mut lines, one_line, dialect)?;
        if row == rows {
            check_rim(scanner, start, lines.last_line(), true, dialect)?;
        }
    }
    lines.finish(Notation::Blocks, scanner)
}

/// Reads a board with no header, up to the end of the input.
pub(super) fn read_bare(scanner: &mut Scanner<'_>, dialect: Dialect) -> Result<Maze, InputError> {
    let mut lines = Lines::new(None);
    loop {
        let start = read_row(scanner, &mut lines, false, dialect)?;
        let line_ends = scanner.skip_white()?;
        if scanner.peek()?.is_none() {
            check_rim(scanner, start, lines.last_line(), true, dialect)?;
            return lines.finish(Notation::Blocks, scanner);
        }
        if line_ends > 1 {
            let blank = Place {
                line: start.line + 1,
                column: 1,
            };
            let hint =
                "a file without headers holds one board; for more, put `ROWS COLUMNS` above each";
            return Err(scanner
                .mismatch(blank, "the next row", "a blank line")
                .hint(hint));
        }
        if lines.count == MAX_SIDE {
            return Err(scanner.mismatch(
                scanner.place(),
                format!("at most {MAX_SIDE} rows"),
                "more",
            ));
        }
    }
}

/// Reads one row, and gives the place where it starts.
fn read_row(
    scanner: &mut Scanner<'_>,
    lines: &mut Lines,
    one_line: bool,
    dialect: Dialect,
) -> Result<Place, InputError> {
    let (start, most) = (scanner.place(), lines.width.unwrap_or(MAX_SIDE));
    let expected = |width| match width {
        Some(width) => format!("a row of {}", counted(width, "cell")),
        None => format!("a row of at most {MAX_SIDE} cells"),
    };
    let mut cells = 0;
    while let Some(mark) = scanner.peek_in_word()? {
        if !is_mark(mark) {
            let is_among_digits = scanner.peek_line()?.text.matches(char::is_numeric).count() > 2;
            let hint = match mark {
                b',' => SPACES_HINT,
                b'1'..=b'9' if cells == 0 && lines.count > 0 => {
                    "if this is a header, the board above lacks a row"
                }
                b'0' if !is_among_digits => ZERO_HINT,
                _ => MARKS_HINT,
            };
            return Err(scanner.unexpected("`#`, `.`, `O`, `S` or `P`").hint(hint));
        }
        if cells == most {
            return Err(scanner.mismatch(scanner.place(), expected(lines.width), "a longer one"));
        }
        lines.push(mark);
        scanner.advance(1);
        cells += 1;
    }
    scanner.skip_blanks()?;
    if !one_line && !scanner.is_at_line_end()? {
        return Err(scanner.unexpected("the end of the row").hint(SPACES_HINT));
    }
    if lines.width.is_some_and(|width| cells < width) {
        let found = format!("a short row of {cells}");
        return Err(scanner.mismatch(start.plus(cells), expected(lines.width), found));
    }
    lines.end_line(start, cells);
    check_rim(scanner, start, lines.last_line(), lines.count == 1, dialect)?;
    Ok(start)
}

/// Requires that the row has no floor at its ends, or anywhere if it is `all_rim`.
fn check_rim(
    scanner: &Scanner<'_>,
    start: Place,
    row: &[u8],
    all_rim: bool,
    dialect: Dialect,
) -> Result<(), InputError> {
    if dialect.no_rim {
        return Ok(());
    }
    let is_gap = |&at: &usize| is_floor(row[at]);
    let gap = match all_rim {
        true => (0..row.len()).find(is_gap),
        false => [0, row.len() - 1].into_iter().find(is_gap),
    };
    gap.map_or(Ok(()), |at| {
        let (found, doubt) = match Notation::Blocks.tile(row[at]) {
            Some(Tile::Start) => ("a start", Doubt::StartOnRim),
            _ => ("a gap", Doubt::GapInRim),
        };
        let found = format!("{found}: `{}`", char::from(row[at]));
        let error = scanner.mismatch(start.plus(at), "`#` or `O` on the rim", found);
        Err(error.doubt(doubt))
    })
}
