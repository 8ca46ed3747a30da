//! The fast path: a row as the judge writes it, with values of up to three digits and one space
//! between them.
//!
//! Say the least value so far is 37. Vector instructions show that `512 740 41 968` is four such
//! values and that none is smaller, so the row is never turned into numbers. Few rows are.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u8x64};

use super::Sink;

const LANES: usize = 64;
/// A value is looked at from the space after it, so its digits lie up to this far back.
const MAX_DIGITS: usize = 3;
/// These go round a row, so that it starts after a space and fills its last vector with values
/// that are never the least.
const BEFORE: &[u8; MAX_DIGITS] = b"99 ";
const AFTER: &[u8; LANES] = b" 999 999 999 999 999 999 999 999 999 999 999 999 999 999 999 999";

pub(super) struct Reader {
    level: Level,
    columns: usize,
    padded: Vec<u8>,
}

impl Reader {
    pub fn new(columns: u16) -> Self {
        Self {
            level: Level::new(),
            columns: columns.into(),
            padded: Vec::new(),
        }
    }

    /// Says whether `line` is a tidy row. If so, `sink` has been given it or has no use for it.
    pub fn take(&mut self, line: &[u8], row: u16, sink: &mut dyn Sink) -> bool {
        let spaces_at_end = line.iter().rev().take_while(|&&byte| byte == b' ').count();
        let line = &line[..line.len() - spaces_at_end];
        let after = &AFTER[..LANES - line.len() % LANES];
        self.padded.clear();
        for part in [BEFORE, line, after] {
            self.padded.extend_from_slice(part);
        }
        let threshold = sink.threshold().filter(|&threshold| threshold <= 999);
        let scan = dispatch!(self.level, simd => scan(simd, &self.padded, threshold.unwrap_or(0)));
        // The first space after the row ends its last value.
        let is_taken = scan.is_tidy && scan.spaces == self.columns + (after.len() - 1) / 4;
        if is_taken && (scan.has_smaller || threshold.is_none()) {
            let append = |value, digit: &u8| value * 10 + u32::from(digit - b'0');
            let words = line.split(|&byte| byte == b' ');
            sink.take(
                row,
                &Vec::from_iter(words.map(|word| word.iter().fold(0, append))),
            );
        }
        is_taken
    }
}

struct Scan {
    is_tidy: bool,
    spaces: usize,
    /// Whether a value is below the threshold.
    has_smaller: bool,
}

/// Each lane holds a byte, and the three before it. Where that byte is a space, they are the
/// hundreds, the tens and the units of a value, unless they are spaces too.
#[inline(always)]
fn scan<S: Simd>(simd: S, text: &[u8], threshold: u32) -> Scan {
    let splat = |byte: u8| i8x64::splat(simd, byte as i8);
    let digit_of = |power: u32| splat(b'0' + (threshold / power % 10) as u8);
    let limits = [digit_of(100), digit_of(10), digit_of(1)];
    let (mut untidy, mut smaller) = (splat(0).simd_lt(0), splat(0).simd_lt(0));
    let mut spaces = 0;
    for window in text.windows(MAX_DIGITS + LANES).step_by(LANES) {
        let load =
            |at: usize| -> i8x64<S> { u8x64::from_slice(simd, &window[at..at + LANES]).bitcast() };
        let (hundreds, tens, units, byte) = (load(0), load(1), load(2), load(3));
        let (space, zero) = (splat(b' '), splat(b'0'));

        let is_space = byte.simd_eq(space);
        let is_digit = byte.simd_ge(zero) & byte.simd_le(splat(b'9'));
        let is_fourth_digit = byte.min(units).min(tens).min(hundreds).simd_gt(space);
        let is_second_space = byte.max(units).simd_eq(space);
        untidy |= !(is_space | is_digit) | is_fourth_digit | is_second_space;
        spaces += is_space.to_bitmask().count_ones() as usize;

        // A space counts as 0, and so does whatever stands before it.
        let hundreds = tens.simd_eq(space).select(zero, hundreds.max(zero));
        // As in a subtraction, a place that is smaller borrows from the next.
        let borrows = units.simd_lt(limits[2]);
        let borrows = tens
            .max(zero)
            .simd_lt(borrows.select(limits[1] + 1, limits[1]));
        smaller |= is_space & hundreds.simd_lt(borrows.select(limits[0] + 1, limits[0]));
    }
    Scan {
        is_tidy: !untidy.any_true(),
        spaces,
        has_smaller: smaller.any_true(),
    }
}

#[cfg(test)]
mod tests {
    //! The fast path changes no answer, so only a look inside can show that it is taken.

    use super::super::{Layout, read_rows};
    use super::*;
    use crate::input::Lines;

    /// The numbers of the rows that were given.
    struct Given(Vec<u16>, u32);

    impl Sink for Given {
        fn take(&mut self, row: u16, _: &[u32]) {
            self.0.push(row);
        }

        fn threshold(&self) -> Option<u32> {
            Some(self.1)
        }
    }

    #[test]
    fn exactly_the_rows_with_a_smaller_value_are_parsed() {
        for (line_end, fillers) in [("\n", 0), ("\r\n", 15), (" \n", 40)] {
            let row = |value| format!("{}{value}{line_end}", "999 ".repeat(fillers));
            let rows: String = (0..1000).map(row).collect();
            let text = format!("1000 {}{line_end}{rows}", fillers + 1);
            for threshold in [0, 1, 9, 10, 37, 100, 370, 909, 999] {
                let mut given = Given(Vec::new(), threshold);
                read_rows(Lines::new(text.as_bytes()), Layout::Detect, &mut given).unwrap();
                assert!(given.0.into_iter().eq(0..threshold as u16), "{threshold}");
            }
        }
    }
}
