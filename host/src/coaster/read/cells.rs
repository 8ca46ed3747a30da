//! Cutting a row into cells, and reading a cell as a value.

use std::cmp::Reverse;
use std::iter;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::input::wording::counted;
use crate::input::{BLANKS, InputError, Line, Result};

/// In the order of preference.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub cells: usize,
    /// Only those at the start.
    pub empty_cells: usize,
    pub data: usize,
}

/// Cuts rows at one separator.
pub(super) struct Splitter {
    pub separator: char,
    csv: csv_core::Reader,
}

impl Splitter {
    pub fn new(separator: char) -> Self {
        // R's tables have spaces for separators, and write a quote inside a cell as `\"`.
        let escape = (separator == ' ').then_some(b'\\');
        let csv = ReaderBuilder::new()
            .delimiter(separator as u8)
            .escape(escape)
            .build();
        Self { separator, csv }
    }

    pub fn switch_to(&mut self, separator: char) {
        if separator != self.separator {
            *self = Self::new(separator);
        }
    }

    /// The separator that comes nearest to making a row of values of `text`, and whether any does.
    pub fn detect(text: &str, has_label: bool) -> (Self, bool) {
        let mut is_row = false;
        let occurs = |&separator: &char| separator == ' ' || text.contains(separator);
        let candidates = SEPARATORS.into_iter().filter(occurs);
        let ranked = candidates.map(Self::new).map(|mut splitter| {
            let holds_values = splitter.holds_values(text, has_label);
            is_row |= holds_values;
            // `5,,7` would pass for one value between spaces, so one cell proves nothing.
            let is_sure = holds_values && splitter.cells(text).nth(1).is_some();
            let is_one_number = |cell: &&str| is_datum(cell) && !cell.contains(' ');
            let numbers = splitter.cells(text).filter(is_one_number).count();
            (Reverse((is_sure, numbers)), splitter)
        });
        let best = ranked.min_by_key(|&(rank, _)| rank);
        (best.expect("spaces are always a candidate").1, is_row)
    }

    /// Whether the cells are all data, or a word and then data. Unless the word is known to be a
    /// label it takes two, since `Case 1` is a title. So is a lone `#####`.
    fn holds_values(&mut self, text: &str, has_label: bool) -> bool {
        let mut cells = self.cells(text).skip_while(|cell| cell.is_empty());
        let (first, mut data) = (cells.next().unwrap_or_default(), 0);
        let least = match is_datum(first) {
            true => usize::from(first.starts_with('#')),
            false => 2 - usize::from(has_label),
        };
        cells.inspect(|_| data += 1).all(is_datum) && data >= least
    }

    /// The number of empty cells that `text` starts with.
    pub fn indent(&mut self, text: &str) -> usize {
        self.cells(text).take_while(|cell| cell.is_empty()).count()
    }

    /// What `line` holds past a `margin` of empty cells. Text in the margin leaves it no cells.
    pub fn shape(&mut self, line: &Line, margin: usize) -> Shape {
        let mut shape = Shape::default();
        for cell in self.cells_past(margin, line).into_iter().flatten() {
            shape.empty_cells += usize::from(cell.is_empty() && shape.empty_cells == shape.cells);
            shape.data += usize::from(is_datum(cell));
            shape.cells += 1;
        }
        shape
    }

    /// The cells as slices of `text`, without their quotes, and without the empty ones at the end.
    pub fn cells<'t>(&mut self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let separator = self.separator;
        let is_padding = move |it| it == separator || BLANKS.contains(&it);
        let mut rest = text.trim_end_matches(is_padding);
        while let Some(before) = rest.strip_suffix("\"\"")
            && before.ends_with(is_padding)
        {
            rest = before.trim_end_matches(is_padding);
        }
        self.csv.reset();
        iter::from_fn(move || {
            // A run of spaces is one separator, and a quote may open a cell after it.
            rest = rest.trim_start_matches(|it| it == ' ' || (it == '\t' && separator != '\t'));
            let field;
            (field, rest) = rest.split_at(self.field_length(rest)?);
            let cell = field.strip_suffix(separator).unwrap_or(field).trim();
            let unquoted = cell.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            Some(unquoted.map_or(cell, str::trim))
        })
    }

    /// The bytes of the field that `text` starts with, its separator included.
    fn field_length(&mut self, text: &str) -> Option<usize> {
        let (mut length, mut unescaped) = (0, [0; 32]);
        while length < text.len() {
            let unread = &text.as_bytes()[length..];
            let (result, read, _) = self.csv.read_field(unread, &mut unescaped);
            length += read;
            if result != ReadFieldResult::OutputFull {
                break;
            }
        }
        (length > 0).then_some(length)
    }

    /// The cells of `row` after a `margin` of empty ones, which every row must have.
    pub fn cells_past<'t>(
        &mut self,
        margin: usize,
        row: &'t Line,
    ) -> Result<impl Iterator<Item = &'t str>> {
        let mut cells = self.cells(&row.text);
        match cells.by_ref().take(margin).find(|cell| !cell.is_empty()) {
            Some(cell) => Err(row.unexpected(cell, "an empty cell, as in the rows above")),
            None => Ok(cells),
        }
    }
}

/// Whether the cell was meant as a value, even if it is not one that we take: `1 000,5`, `nan`,
/// `NA`, or a spreadsheet's `#DIV/0!`.
pub(super) fn is_datum(cell: &str) -> bool {
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    let ungrouped = || cell.replace([',', '.', ' ', '\'', '\u{a0}', '\u{202f}'], "");
    is_number(cell)
        || (cell.ends_with(char::is_numeric) && is_number(&ungrouped()))
        || cell.eq_ignore_ascii_case("NA")
        || (cell.starts_with('#') && !cell.contains(char::is_lowercase))
}

/// A whole number, which may be written `6.0` or `6e+00`.
pub(super) fn value(cell: &str) -> Option<u32> {
    cell.parse().ok().or_else(|| {
        let number: f64 = cell.parse().ok()?;
        let may_mark_thousands = (1.0..1000.0).contains(&number) && cell.ends_with(".000");
        (number == f64::from(number as u32) && !may_mark_thousands).then_some(number as u32)
    })
}

/// Reads the `cells` of a row as values. There must be so many `columns`, if that is known.
pub(super) fn values<'t>(
    row: &Line,
    cells: impl Iterator<Item = &'t str>,
    columns: Option<u16>,
) -> Result<Vec<u32>> {
    let (least, most) = columns.map_or((1, u16::MAX), |columns| (columns, columns));
    let expected = || match columns {
        Some(columns) => counted(columns, "value") + " in this row",
        None => format!("{least} to {most} values in a row"),
    };
    let mut values = Vec::with_capacity(least.into());
    for cell in cells {
        values.push(value(cell).ok_or_else(|| not_a_value(row, cell))?);
        if values.len() > most.into() {
            return Err(row.mismatch(cell, expected(), "more"));
        }
    }
    match values.len() {
        count if count < least.into() => {
            Err(row.mismatch(row.end(), expected(), format!("only {count}")))
        }
        _ => Ok(values),
    }
}

fn not_a_value(row: &Line, cell: &str) -> InputError {
    let hint = "write no mark for thousands, and no decimals; multiplying every value by ten keeps \
        the best track";
    let error = row.unexpected(cell, format_args!("a whole number from 0 to {}", u32::MAX));
    error.hint_if(is_datum(cell) && cell.contains(['.', ',', ' ']), hint)
}
