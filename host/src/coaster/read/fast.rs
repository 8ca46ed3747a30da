//! The fast path: a row, a [`Window`] of 64 bytes at a time.
//!
//! Masks check the bytes and count the values, and only values that the sink may want are parsed.
//! Say the least value so far is 37. In `512 740 25 968` the masks count four values and show that
//! only the third can be smaller, so only `25` becomes a number. Most windows have no such value,
//! and a tight loop skips them.
//!
//! The fast path takes only what the plain reader would take, and leaves every complaint to it.

use fearless_simd::{Level, Simd, dispatch};
use tiltrack_core::Cell;

use super::Sink;
use super::gap::Separator;
use super::window::{MAX_DIGITS, Threshold, WINDOW, Window};

/// Each window repeats the last 11 bytes of the one before, so they start at bytes 0, 53, 106 and so
/// on. A value that one window cuts off is then whole in the next, with the byte before it.
const OVERLAP: usize = MAX_DIGITS + 1;
const STRIDE: usize = WINDOW - OVERLAP;
const PAST_OVERLAP: u64 = u64::MAX << OVERLAP;

/// The values of a row that are still to come, and the text that starts with the first of them.
pub(super) struct RestOfRow<'a> {
    pub text: &'a [u8],
    pub separator: Separator,
    pub first: Cell,
    pub values: u16,
}

/// How far the fast path got: the values that it read, and the bytes up to the end of the last.
#[derive(Default)]
pub(super) struct Taken {
    pub bytes: usize,
    pub values: u16,
}

/// Where in the text the next window lies.
struct Cursor {
    start: usize,
    /// The bytes of that window that no earlier one held, as a mask.
    unseen: u64,
}

impl Cursor {
    const FIRST: Self = Self {
        start: 0,
        unseen: u64::MAX,
    };

    #[inline(always)]
    fn advance(&mut self, bytes: usize) {
        self.start += bytes;
        self.unseen = PAST_OVERLAP;
    }
}

/// Reads as many values as it can, which may be none.
#[inline]
pub(super) fn read(level: Level, rest: &RestOfRow<'_>, sink: &mut impl Sink) -> Taken {
    dispatch!(level, simd => read_with(simd, rest, sink))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, rest: &RestOfRow<'_>, sink: &mut impl Sink) -> Taken {
    let (mut at, mut done) = (Cursor::FIRST, Taken::default());
    let mut threshold = sink.threshold().map(Threshold::new);
    loop {
        if let Some(threshold) = &threshold {
            // With the usual separator as a constant, the compiler gives it a loop of its own.
            match rest.separator {
                Separator::Space => {
                    skip_unwanted(simd, rest, Separator::Space, threshold, &mut at, &mut done);
                }
                other => skip_unwanted(simd, rest, other, threshold, &mut at, &mut done),
            }
        }

        let Some(bytes) = rest.text[at.start..].first_chunk() else {
            return done;
        };
        let window = Window::load(simd, bytes);
        let (ends, must_stop) = window.valid_ends(rest.separator, at.unseen);
        let count = ends.count_ones() as u16;
        if count > rest.values - done.values {
            return done;
        }

        let mut wanted = match &threshold {
            Some(threshold) => ends & window.ends_below(threshold),
            None => ends,
        };
        while wanted != 0 {
            let end = wanted.trailing_zeros();
            let earlier_in_window = (ends & ((1 << end) - 1)).count_ones() as u16;
            let column = rest.first.column() + done.values + earlier_in_window;
            sink.take(Cell::new(rest.first.row(), column), window.value(end));
            // This clears the lowest bit.
            wanted &= wanted - 1;
        }
        if sink.threshold() != threshold.as_ref().map(|threshold| threshold.value) {
            threshold = sink.threshold().map(Threshold::new);
        }

        if let Some(last_end) = ends.checked_ilog2() {
            done.bytes = at.start + last_end as usize;
            done.values += count;
        }
        if must_stop {
            return done;
        }
        at.advance(STRIDE);
    }
}

/// Passes windows for as long as they hold only separators and values of at least `threshold`, with
/// fewer than ten digits. It adds those values to `done` without parsing them.
#[inline(always)]
fn skip_unwanted<S: Simd>(
    simd: S,
    rest: &RestOfRow<'_>,
    separator: Separator,
    threshold: &Threshold,
    at: &mut Cursor,
    done: &mut Taken,
) {
    // Nearly all of a large grid goes through this loop, so it leaves `at` and `done` until after.
    let text = &rest.text[at.start..];
    let (mut ahead, mut unseen) = (text, at.unseen);
    let (mut values_left, mut latest_ends) = (u32::from(rest.values - done.values), 0);
    while let Some(bytes) = ahead.first_chunk() {
        let window = Window::load(simd, bytes);
        let ends = window.value_ends() & unseen;
        let needs_closer_look = window.unexpected_bytes(separator)
            | window.after_ten_digits()
            | window.ends_maybe_below(threshold);
        if needs_closer_look & unseen != 0 || ends == 0 || ends.count_ones() > values_left {
            break;
        }
        (values_left, latest_ends) = (values_left - ends.count_ones(), ends);
        (ahead, unseen) = (&ahead[STRIDE..], PAST_OVERLAP);
    }
    if let Some(last_end) = latest_ends.checked_ilog2() {
        at.advance(text.len() - ahead.len());
        done.bytes = at.start - STRIDE + last_end as usize;
        done.values = rest.values - values_left as u16;
    }
}

#[cfg(test)]
mod tests {
    //! The fast path changes no answer, so only a look inside can show that it is taken.

    use super::*;
    use crate::coaster::read::{Layout, Reader};
    use crate::input::Scanner;

    /// Wants no value. The plain reader hands it every one all the same, and the fast path none.
    struct PlainValues(usize);

    impl Sink for PlainValues {
        fn threshold(&self) -> Option<u32> {
            Some(0)
        }

        fn take(&mut self, _: Cell, _: u32) {
            self.0 += 1;
        }
    }

    #[test]
    fn the_fast_path_takes_every_value_but_the_first() {
        for separator in [" ", "   ", "\t", ",", ", ", ";"] {
            for line_end in ["\n", "\r\n"] {
                for (header, layout) in [
                    ("10 100", Layout::Header),
                    ("# values only", Layout::NoHeader),
                ] {
                    let row = ["7", "512", "65536", "4294967294"].repeat(25);
                    let rows = (row.join(separator) + line_end).repeat(10);
                    // The padding lets the last window be loaded.
                    let text = format!("{header}{line_end}{rows}{:64}", "");
                    let reader = Reader::new(Scanner::new(text.as_bytes()), layout);
                    let mut plain = PlainValues(0);
                    reader.unwrap().read(&mut plain).unwrap();
                    // The gap after the first value is what shows the separator.
                    assert_eq!(plain.0, 1, "{header:?}, {separator:?}, {line_end:?}");
                }
            }
        }
    }

    /// Without the tight loop the answers would be the same, and only slower.
    #[test]
    fn windows_with_no_smaller_value_are_skipped() {
        use Separator::{Comma, Semicolon, Space, Tab};
        for separator in [Space, Tab, Comma, Semicolon] {
            let text = format!("512{}", char::from(separator.byte())).repeat(100);
            let rest = RestOfRow {
                text: text.as_bytes(),
                separator,
                first: Cell::new(0, 0),
                values: 100,
            };
            let (mut at, mut done) = (Cursor::FIRST, Taken::default());
            let threshold = Threshold::new(370);
            dispatch!(Level::new(), simd => {
                skip_unwanted(simd, &rest, separator, &threshold, &mut at, &mut done);
            });
            // Seven windows fit in the 400 bytes, and the last ends at byte 382.
            assert_eq!((at.start, done.bytes, done.values), (7 * STRIDE, 379, 95));
        }
    }
}
