//! The top of a maze file: any titles, then the line that shows how the rest is laid out.

use std::fmt::Display;

use super::blocks::{MARKS_HINT, SPACES_HINT, is_mark};
use super::{Dialect, thin};
use crate::input::{Doubt, InputError, Line, Place, Scanner, Titles};
use crate::maze::model::MAX_SIDE;

const TITLES: Titles = Titles {
    is_title,
    expected: "a count of boards, `ROWS COLUMNS` or a board",
    hint: MARKS_HINT,
    doubt: None,
};

/// What comes first. Numbers have been passed, and a board's lines have not.
pub(super) enum Opening {
    /// The number of boards, and the first header if it is on the same line.
    Count(u64, Option<[Number; 2]>),
    Header([Number; 2]),
    /// The first row of a block board.
    Row,
    /// The first line of a thin-wall maze.
    Posts,
}

impl Opening {
    pub fn read(scanner: &mut Scanner<'_>, dialect: Dialect) -> Result<Self, InputError> {
        let titles = TITLES.skip(scanner)?;
        let line = scanner.peek_line()?;
        if thin::is_first_line(&line.text) {
            return Ok(Self::Posts);
        }
        if line.text.starts_with('|') {
            let top = titles.last().unwrap_or(&line);
            let error = top.refuse(
                scanner,
                "the top of a thin-wall maze, such as `+---+---+`",
                "",
            );
            return Err(error);
        }
        if !is_row(&line) {
            refuse_row(scanner, false)?;
            return Self::read_numbers(scanner);
        }
        // With no header to count the rows, a badly mistyped first row could vanish as a title, and
        // the rest might still be a board. So a title that looks like part of a rim is refused.
        let has_rim = |text: &str| ["##", "#O", "O#"].iter().any(|part| text.contains(part));
        let may_be_row = |title: &&Line| dialect.no_rim || has_rim(&title.text);
        match titles.iter().find(may_be_row) {
            Some(title) => Err(title
                .refuse(scanner, "a row of the board", "")
                .hint("if this is a title, put `ROWS COLUMNS` between it and the board")
                .hint(MARKS_HINT)),
            None => Ok(Self::Row),
        }
    }

    /// One number is a count, two are a header, and three are both.
    fn read_numbers(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        let first = Number::read(scanner, "the number of boards")?;
        let mut further = || match scanner.peek()? {
            Some(b'0'..=b'9') => Number::read(scanner, "a side of board 1").map(Some),
            _ => Ok(None),
        };
        Ok(match (further()?, further()?) {
            (Some(rows), Some(columns)) if first.value > 0 => {
                Self::Count(first.value, Some([rows, columns]))
            }
            (Some(columns), _) => Self::Header([first, columns]),
            (None, _) => Self::Count(first.value, None),
        })
    }
}

/// Requires that the next line, where numbers belong, is not a row of a board.
///
/// Other programs write boards with no header, with one number for it, or in digits. Blaming the
/// number that we wanted would hide that, so the line is judged by what it is.
pub(super) fn refuse_row(scanner: &mut Scanner<'_>, follows_count: bool) -> Result<(), InputError> {
    let line = scanner.peek_line()?;
    let words: Vec<_> = line
        .words()
        .map(|word| word.trim_matches(['[', ']']))
        .collect();
    let is_bit = |word: &&str| word.parse().is_ok_and(|value: f64| value <= 1.0);
    let has_only = |word: &str, digits: &str| word.chars().all(|digit| digits.contains(digit));
    let is_row_of_digits = match words[..] {
        [word] if !follows_count => has_only(word, "01") && word.parse::<u64>().is_err(),
        // Three digits may be the side of a large square.
        [word] if word.len() == 3 => has_only(word, "01") && word != "100",
        [word] => word.len() > 3 && has_only(word, "0123456789"),
        // A count and a header have no 0, and make no board if they are all 1.
        [_, _, _] => {
            words.iter().all(is_bit) || (words.contains(&"0") && words.concat().len() == 3)
        }
        _ => words.len() > 3 && words.iter().all(|word| word.parse::<f64>().is_ok()),
    };
    let is_row_of_marks = follows_count && !words.is_empty() && !line.is_numeric();
    if !is_row_of_digits && !is_row_of_marks {
        return Ok(());
    }
    let expected = if follows_count {
        "`ROWS COLUMNS`"
    } else {
        TITLES.expected
    };
    let kind = match (is_row_of_digits, is_row(&line)) {
        (true, _) => "a row of digits, which are not our marks: ",
        (_, true) => "a row: ",
        _ => "",
    };
    // Above digits with no spaces, the "count" is just the first row.
    let is_unspaced = is_row_of_digits && words.len() == 1;
    let count_hint = "a lone number at the top is the count of boards, and each board then needs \
        its header; if the number is a size, remove it, since one board needs no header";
    Err(line
        .refuse(scanner, expected, kind)
        .hint((follows_count && !is_unspaced).then_some(count_hint))
        .hint((!is_row(&line)).then_some(MARKS_HINT))
        .hint((words.len() > 2).then_some(SPACES_HINT)))
}

fn is_title(line: &Line) -> bool {
    // Stopping at `|   |` keeps a thin-wall maze with a mistyped top line from passing as titles.
    let is_thin = thin::is_first_line(&line.text) || line.text.starts_with('|');
    !(is_thin || line.is_numeric() || is_row(line))
}

/// Whether the line is meant as a row of a block board, however badly it is typed. `#o#`, `#0#` and
/// `# # #` are. `Loops`, `# Level 1` and the one-line file `3 3 #O# #.# ###` are not.
fn is_row(line: &Line) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    if line.words().next().is_none_or(is_number) {
        return false;
    }
    let cells: Vec<_> = line.words().flat_map(str::chars).collect();
    let marks = cells.iter().filter_map(|&cell| u8::try_from(cell).ok());
    let marks: Vec<_> = marks.filter(|&mark| is_mark(mark)).collect();
    // Prose is full of `o`, `p` and `s`, so they count only in a line that is all marks.
    let sure_marks = marks.iter().filter(|mark| !mark.is_ascii_lowercase());
    marks.len() == cells.len() || 2 * sure_marks.count() > cells.len()
}

/// A number of a header, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Number {
    place: Place,
    value: u64,
}

impl Number {
    /// Reads a number and the blanks after it.
    pub fn read(scanner: &mut Scanner<'_>, what: impl Display) -> Result<Self, InputError> {
        let (place, value) = (scanner.place(), scanner.number(what, 0..=u64::MAX)?);
        scanner.skip_blanks()?;
        Ok(Self { place, value })
    }

    /// The number as a count of rows or columns, whichever `noun` says.
    pub fn side(
        self,
        scanner: &Scanner<'_>,
        noun: &str,
        dialect: Dialect,
    ) -> Result<usize, InputError> {
        // A board has at least a floor cell, inside any rim.
        let least = if dialect.no_rim { 1 } else { 3 };
        let side = usize::try_from(self.value).ok();
        side.filter(|side| (least..=MAX_SIDE).contains(side))
            .ok_or_else(|| {
                let expected = format!("{least} to {MAX_SIDE} {noun}");
                let has_no_room_for_rim = (1..least as u64).contains(&self.value);
                let error = scanner.mismatch(self.place, expected, self.value);
                error.doubt(has_no_room_for_rim.then_some(Doubt::NoRoomForRim))
            })
    }
}
