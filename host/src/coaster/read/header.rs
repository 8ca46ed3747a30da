//! The top of a grid file: titles, the header, and labels that should not be there.

use tiltrack_core::coaster::Size;

use super::gap::Gap;
use crate::input::{Doubt, InputError, Line, Place, Scanner, Titles};

const TITLES: Titles = Titles {
    is_title: |line| !line.is_numeric(),
    expected: "`ROWS COLUMNS`",
    hint: "no line from here on starts with a number",
    doubt: Some(Doubt::MayBeLabel),
};

/// With no header to count the rows, a mistyped one could vanish as a title. So only comments go.
const COMMENTS: Titles = Titles {
    is_title: is_comment,
    expected: "a row of values",
    hint: "lines that start with `#` are comments",
    doubt: Some(Doubt::MayBeLabel),
};

/// Whether the line has no words, or starts with a `#` that is not part of a row. A spreadsheet
/// writes a failed formula as `#N/A` or `#DIV/0!`, and a number that does not fit as `###`.
fn is_comment(line: &Line) -> bool {
    let Some(first) = line.words().next() else {
        return true;
    };
    let is_failed_formula = first == "#N/A" || first.ends_with(['!', '?']);
    let is_first_cell = line.text.split(['\t', ',', ';']).next() == Some(first);
    let mut others = line.words().skip(1).peekable();
    let has_values = others.peek().is_some() && others.all(|word| word.parse::<f64>().is_ok());
    first.starts_with('#') && !is_failed_formula && !(is_first_cell && has_values)
}

/// The line `ROWS COLUMNS`.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub place: Place,
    pub size: Size,
    /// All the values follow on the header's own line.
    pub one_line: bool,
}

impl Header {
    /// Passes the titles, and reads the header.
    pub fn read(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        let titles = TITLES.skip(scanner)?;
        refuse_labels(scanner)?;
        let line = scanner.peek_line()?;
        let header = Self::read_sides(scanner).map_err(|error| {
            let may_be_row = line.words().count() > 1 || line.text.parse::<f64>().is_ok();
            error.doubt(may_be_row.then_some(Doubt::HeaderMayBeRow))
        })?;
        if let Some(title) = titles.iter().find(|title| header.may_be_row_under(title)) {
            let hint = "if this line is the header, write only its two numbers; if it is a title, \
                remove it";
            let error = title.refuse(scanner, "a title or `ROWS COLUMNS`", "what may be either: ");
            return Err(error.hint(hint));
        }
        Ok(header)
    }

    fn read_sides(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        let (place, sides) = (scanner.place(), 1..=u16::MAX.into());
        let rows = scanner.spreadsheet_number("the number of rows", sides.clone())?;
        Gap::read_after_number(scanner)?;
        let columns = scanner.spreadsheet_number("the number of columns", sides)?;
        Ok(Self {
            place,
            size: Size::new(rows as u16, columns as u16).expect("both sides are at least 1"),
            one_line: !Gap::read_after_number(scanner)?.ends_line,
        })
    }

    /// Whether the file makes sense too with `title` as its header and this line as a row. Under
    /// `3 by 2`, the lines `2 2`, `5 9` and `8 6` may be three rows, or a header and two.
    fn may_be_row_under(&self, title: &Line) -> bool {
        let size = match (self.one_line, self.size.columns()) {
            (true, _) => [1, 2 + self.size.cells()],
            (false, 2) => [u32::from(self.size.rows()) + 1, 2],
            (false, _) => return false,
        };
        let numbers = title
            .text
            .split(|character: char| !character.is_ascii_digit());
        numbers
            .filter_map(|digits| digits.parse::<u32>().ok())
            .eq(size)
    }
}

/// Passes a first line such as `sep=;`, which tells Excel the separator.
pub(super) fn skip_separator_line(scanner: &mut Scanner<'_>) -> Result<(), InputError> {
    scanner.skip_white()?;
    let line = scanner.peek_line()?;
    let mut words = line.words();
    if words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("sep="))
        && words.next().is_none()
    {
        scanner.advance(line.text.len());
        scanner.skip_white()?;
    }
    Ok(())
}

/// Passes the comments above a file of values, and refuses what is surely labels.
pub(super) fn skip_comments(scanner: &mut Scanner<'_>) -> Result<(), InputError> {
    COMMENTS.skip(scanner)?;
    refuse_labels(scanner)?;
    refuse_numbered_columns(scanner)
}

/// By default pandas labels columns `0,1,2` and so on, which would pass for a row. Between
/// spaces, which pandas hardly writes, they are taken as values.
fn refuse_numbered_columns(scanner: &mut Scanner<'_>) -> Result<(), InputError> {
    let line = scanner.peek_line()?;
    // A long line may be cut in the middle of a number, but not among its first hundred.
    let mut labels = line.words().zip(0..100);
    let may_be_labels = line.words().count() > 2 && line.text.contains(['\t', ',', ';']);
    if may_be_labels && labels.all(|(word, column)| word.parse() == Ok(column)) {
        let error = line.refuse(scanner, "a row of values", "what may be column labels: ");
        return Err(error.doubt(Doubt::NumberedColumns));
    }
    Ok(())
}

/// Requires that the next line does not start with a word, or with the empty corner cell that
/// stands above row labels.
pub(super) fn refuse_labels(scanner: &mut Scanner<'_>) -> Result<(), InputError> {
    scanner.skip_white()?;
    if scanner.peek()?.is_none_or(|byte| byte.is_ascii_digit()) {
        return Ok(());
    }
    let line = scanner.peek_line()?;
    let is_label = |word: &str| word.starts_with(char::is_alphabetic);
    let kind = match line.words().next() {
        None => return Ok(()),
        Some(_) if line.words().all(is_label) => "a title or column labels: ",
        Some(first) if is_label(first) => "what may be a row label: ",
        Some(_) if line.text.trim_start_matches('"').starts_with([',', ';']) => {
            "an empty cell, as before column labels: "
        }
        Some(_) => return Ok(()),
    };
    Err(line
        .refuse(scanner, "a number", kind)
        .hint("remove any title here; every cell needs a number")
        .doubt(Doubt::MayBeLabel))
}
