//! The values of one row, by the fast path where it can take them and one by one where it cannot.

use fearless_simd::Level;
use tiltrack_core::Cell;

use super::Sink;
use super::fast::{self, RestOfRow};
use super::gap::{Gap, Separator};
use crate::input::{InputError, Scanner};

/// Reads rows, and holds them all to one separator.
pub(super) struct RowReader {
    simd: Level,
    /// What stood between the latest two values.
    pub separator: Option<Separator>,
    /// Whether spaces and tabs may mix. With no header, that would hide the space of `1 000`.
    may_mix_blanks: bool,
}

impl RowReader {
    pub fn new(separator: Option<Separator>, may_mix_blanks: bool) -> Self {
        Self {
            simd: Level::new(),
            separator,
            may_mix_blanks,
        }
    }

    /// Reads values up to the end of the line, but no more than `most`. It gives their count and the
    /// gap after the last.
    #[inline(always)]
    pub fn read(
        &mut self,
        scanner: &mut Scanner<'_>,
        row: u16,
        most: u16,
        sink: &mut impl Sink,
    ) -> Result<(u16, Gap), InputError> {
        let mut count = 0;
        loop {
            count += self.read_some(scanner, Cell::new(row, count), most - count, sink)?;
            let gap = Gap::read_after_number(scanner)?;
            if gap.ends_line || count == most {
                return Ok((count, gap));
            }
            self.check_separator(scanner, &gap)?;
        }
    }

    /// Reads from one to `most` values, of which the `first` is next, and counts them.
    #[inline(always)]
    fn read_some(
        &self,
        scanner: &mut Scanner<'_>,
        first: Cell,
        most: u16,
        sink: &mut impl Sink,
    ) -> Result<u16, InputError> {
        if let Some(separator) = self.separator.filter(|_| most > 1) {
            let rest = RestOfRow {
                text: scanner.buffered(),
                separator,
                first,
                values: most,
            };
            let read = fast::read(self.simd, &rest, sink);
            if read.values > 0 {
                scanner.advance(read.bytes);
                return Ok(read.values);
            }
        }
        let value = scanner.spreadsheet_number("a value", 0..=u32::MAX.into())?;
        sink.take(first, value as u32);
        Ok(1)
    }

    /// Requires the separator of the earlier values. This is what gives away the comma of `2,5`
    /// or `1,000`.
    #[inline]
    pub fn check_separator(&mut self, scanner: &Scanner<'_>, gap: &Gap) -> Result<(), InputError> {
        let found = gap.separator;
        let may_mix = self.may_mix_blanks && found.is_blank();
        match self.separator.replace(found) {
            Some(usual) if usual != found && !(may_mix && usual.is_blank()) => {
                let expected = format!("{}, as between the earlier values", usual.name());
                let hint = "if a comma or space marks thousands, as in 1,000, write 1000; if a \
                    comma marks decimals, multiply every value by the same power of ten; otherwise \
                    use one separator in all rows";
                Err(scanner
                    .mismatch(gap.start, expected, found.name())
                    .hint(hint))
            }
            _ => Ok(()),
        }
    }
}
