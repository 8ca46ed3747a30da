//! What stands between the values of a grid.

use crate::input::{InputError, Place, Scanner, is_line_end};

/// What keeps the values of a row apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Space,
    Tab,
    Comma,
    Semicolon,
}

impl Separator {
    pub fn byte(self) -> u8 {
        match self {
            Self::Space => b' ',
            Self::Tab => b'\t',
            Self::Comma => b',',
            Self::Semicolon => b';',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Space => "a space",
            Self::Tab => "a tab",
            Self::Comma => "a comma",
            Self::Semicolon => "a semicolon",
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Space | Self::Tab)
    }
}

/// The blanks, commas and semicolons up to the next value or the end of the line.
pub(super) struct Gap {
    pub start: Place,
    /// A comma or semicolon outranks a tab, and a tab outranks a space.
    pub separator: Separator,
    /// The separator stands more than once, so a spreadsheet would see an empty cell.
    is_doubled: bool,
    tabs: u64,
    pub ends_line: bool,
}

impl Gap {
    #[inline]
    fn read(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        let start = scanner.place();
        let (mut separator, mut is_doubled, mut tabs) = (Separator::Space, false, 0);
        loop {
            match scanner.peek()? {
                Some(b' ') => {}
                Some(b'\t') if !separator.is_blank() => {}
                Some(b'\t') => {
                    (separator, is_doubled) = (Separator::Tab, separator == Separator::Tab);
                    tabs += 1;
                }
                Some(b',') => (separator, is_doubled) = (Separator::Comma, !separator.is_blank()),
                Some(b';') => {
                    (separator, is_doubled) = (Separator::Semicolon, !separator.is_blank())
                }
                // A spreadsheet that quotes every cell writes an empty one as `""`.
                Some(b'"') if is_at_empty_quotes(scanner, separator)? => scanner.advance(1),
                _ => break,
            }
            scanner.advance(1);
        }
        Ok(Self {
            start,
            separator,
            is_doubled,
            tabs,
            ends_line: scanner.is_at_line_end()?,
        })
    }

    /// Reads the gap after a number. Empty cells may only trail, as spreadsheets pad short lines.
    #[inline]
    pub fn read_after_number(scanner: &mut Scanner<'_>) -> Result<Self, InputError> {
        let gap = Self::read(scanner)?;
        if gap.is_doubled && !gap.ends_line {
            return Err(empty_cell(scanner, gap.start));
        }
        Ok(gap)
    }
}

/// Whether `""` comes next, with a comma, semicolon or tab `before` it or a comma or semicolon after.
#[cold]
fn is_at_empty_quotes(scanner: &mut Scanner<'_>, before: Separator) -> Result<bool, InputError> {
    match before {
        Separator::Space => Ok(scanner.is_at(b"\"\",")? || scanner.is_at(b"\"\";")?),
        _ => scanner.is_at(b"\"\""),
    }
}

pub(super) fn empty_cell(scanner: &Scanner<'_>, place: Place) -> InputError {
    let hint = "a cell with no joy needs a 0, and one separator stands between two values";
    scanner
        .mismatch(place, "a value", "an empty cell")
        .hint(hint)
}

/// What stands before the first value of a row.
#[derive(Clone, Copy, Default)]
pub(super) struct RowStart {
    /// Where its line starts.
    pub place: Place,
    /// The first line above it that has separators and nothing else, such as `,,,`.
    pub empty_row: Option<Place>,
    /// Whether its line starts with an empty cell, as in `,5,9`.
    pub has_empty_cell: bool,
    /// The tabs that start its line, which are either indentation or empty cells.
    pub tabs: u64,
    pub has_label: bool,
}

impl RowStart {
    /// Goes to the first value of the next line that has one, if any does. Tabs alone make an empty
    /// row only where they are the `usual` separator.
    #[inline]
    pub fn find(
        scanner: &mut Scanner<'_>,
        usual: Option<Separator>,
    ) -> Result<Option<Self>, InputError> {
        let mut start = Self::default();
        loop {
            while scanner.peek()?.is_some_and(is_line_end) {
                scanner.skip_one_white()?;
            }
            (start.place, start.tabs, start.has_empty_cell) =
                (scanner.place(), scanner.skipped_tabs(), false);
            if scanner.peek()?.is_some_and(|byte| byte.is_ascii_digit()) {
                return Ok(Some(start));
            }
            let indent = Gap::read(scanner)?;
            start.has_empty_cell = !indent.separator.is_blank();
            start.tabs += indent.tabs;
            if !indent.ends_line {
                return Ok(Some(start));
            }
            if scanner.peek()?.is_none() {
                return Ok(None);
            }
            let is_tabs = start.tabs > 0 && usual == Some(Separator::Tab);
            let has_cells = start.has_empty_cell || is_tabs;
            start.empty_row = start.empty_row.or(has_cells.then_some(indent.start));
        }
    }
}
