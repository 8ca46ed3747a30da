//! 64 bytes of a row, examined all at once as bit masks.
//!
//! Bit `i` of a mask stands for byte `i`. The examples draw a mask under its text, so bit 0 is on
//! the left and `<< 1` moves every mark one byte to the right. A value is known by its *end*, which
//! is the byte after its last digit:
//!
//! ```text
//! text          512 7 48 365
//! digits        xxx.x.xx.xxx.
//! digits << 1   .xxx.x.xx.xxx
//! value ends    ...x.x..x...x    after a digit, and not a digit
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64};

use super::gap::Separator;
use crate::input::is_line_end;

/// The bytes in a window.
pub(super) const WINDOW: usize = 64;

pub(super) struct Window<'a, S: Simd> {
    bytes: &'a [u8; WINDOW],
    /// The same bytes, signed, since x86 compares those in one instruction.
    vector: i8x64<S>,
    digits: u64,
}

impl<'a, S: Simd> Window<'a, S> {
    #[inline(always)]
    pub fn load(simd: S, bytes: &'a [u8; WINDOW]) -> Self {
        let vector: i8x64<S> = u8x64::load_array_ref(simd, bytes).bitcast();
        // This moves `0` to `9` up to 118 to 127. Greater bytes wrap round to below zero, so one
        // comparison finds the digits.
        let moved_up = vector + (i8::MAX - b'9' as i8);
        Self {
            bytes,
            vector,
            digits: moved_up.simd_gt(i8::MAX - 10).to_bitmask(),
        }
    }

    #[inline(always)]
    fn bytes_equal_to(&self, byte: u8) -> u64 {
        self.vector.simd_eq(byte as i8).to_bitmask()
    }

    #[inline(always)]
    fn bytes_below(&self, byte: u8) -> u64 {
        self.vector.simd_lt(byte as i8).to_bitmask()
    }

    #[inline(always)]
    pub fn value_ends(&self) -> u64 {
        (self.digits << 1) & !self.digits
    }

    /// The bytes that the fast path cannot take. It takes digits, a separator straight after a
    /// value, and spaces after that.
    ///
    /// ```text
    /// text          5, 9,,7.0 ,3    with commas for separators
    /// unexpected    .....x.x.xx.
    /// ```
    #[inline(always)]
    pub fn unexpected_bytes(&self, separator: Separator) -> u64 {
        let (spaces, after_digit) = (self.bytes_equal_to(b' '), self.digits << 1);
        let gaps = match separator {
            Separator::Space => spaces,
            _ => (self.bytes_equal_to(separator.byte()) & after_digit) | (spaces & !after_digit),
        };
        !(self.digits | gaps)
    }

    /// The bytes that come after ten digits in a row. Only there can a value be too great.
    #[inline(always)]
    pub fn after_ten_digits(&self) -> u64 {
        // Each of these marks the last digit of every run of that many.
        let two = self.digits & (self.digits << 1);
        let four = two & (two << 2);
        if four == 0 {
            return 0;
        }
        let ten = four & (four << 4) & (two << 8);
        ten << 1
    }

    /// The ends of the values that the fast path can take, and whether it must stop after them. It
    /// stops at the line's end, at any other unexpected byte, and at a value that may be too great.
    /// Only the bytes in the mask `unseen` count.
    ///
    /// ```text
    /// text          5 9 7.0 3
    /// valid ends    .x.x.....    the 7 is left to the plain reader, with its decimals
    /// ```
    #[inline(always)]
    pub fn valid_ends(&self, separator: Separator, unseen: u64) -> (u64, bool) {
        let unexpected = self.unexpected_bytes(separator) & unseen;
        let mut valid = before_first(unexpected);
        let first_unexpected = self.bytes.get(unexpected.trailing_zeros() as usize);
        if first_unexpected.is_some_and(|&byte| is_line_end(byte)) {
            // The row's last value ends on that byte.
            valid = (valid << 1) | 1;
        }
        let mut too_great = self.after_ten_digits() & unseen;
        if too_great != 0 {
            // Ten digits are fine if no eleventh follows, and they are below 4294967295.
            too_great &= self.digits | !self.ends_below(&const { Threshold::new(u32::MAX) });
        }
        let ends = self.value_ends() & unseen & valid & before_first(too_great);
        (ends, (unexpected | too_great) != 0)
    }

    /// The ends of the values that may be below `threshold`, going only by their length and their
    /// first digit. It is quicker than [`Window::ends_below`], and misses no smaller value either.
    ///
    /// ```text
    /// text          512 48 365 390     with the threshold 370
    /// too short     ......x........
    /// starts low    ..........x...x    390 is a false alarm
    /// ```
    #[inline(always)]
    pub fn ends_maybe_below(&self, threshold: &Threshold) -> u64 {
        let (mut long_enough, mut digit_further_back) = (u64::MAX, self.digits << 1);
        for _ in 1..threshold.length() {
            digit_further_back <<= 1;
            long_enough &= digit_further_back;
        }
        let first_digits = self.digits & !(self.digits << 1);
        let low_first_digits = first_digits & self.bytes_below(threshold.first_digit_limit);
        // Adding 1 at the first of a run of 1 bits carries all the way to the value's end.
        let starts_low = self.digits.wrapping_add(low_first_digits);
        self.value_ends() & (!long_enough | starts_low)
    }

    /// Among the value ends, those of the values below `threshold`. Bits at other bytes mean
    /// nothing. A longer value is also marked if a 0 stands before its last digits, as in 10365,
    /// since that may be a leading zero.
    ///
    /// ```text
    /// text          512 48 365 390 1365     with the threshold 370
    /// too short     ......x.............
    /// less          ..........x........x    by the last three digits
    /// longer        ...................x
    /// ```
    #[inline(always)]
    pub fn ends_below(&self, threshold: &Threshold) -> u64 {
        let (mut long_enough, mut less) = (u64::MAX, 0);
        // The units stand 1 byte before the end, the tens 2, and so on. Each place overrules those
        // before it, unless its digits are equal.
        for (distance, &digit) in (1..).zip(threshold.digits()) {
            long_enough &= self.digits << distance;
            let is_less = self.bytes_below(digit) << distance;
            let is_equal = self.bytes_equal_to(digit) << distance;
            less = is_less | (is_equal & less);
        }
        let longer = (self.digits & !self.bytes_equal_to(b'0')) << (threshold.length() + 1);
        !long_enough | (less & !longer)
    }

    /// The value that ends at byte `end`.
    #[inline(always)]
    pub fn value(&self, end: u32) -> u32 {
        let length = (self.digits << (WINDOW as u32 - end)).leading_ones();
        let digits = &self.bytes[(end - length) as usize..end as usize];
        digits
            .iter()
            .fold(0, |value, digit| value * 10 + u32::from(digit - b'0'))
    }
}

/// The bytes before the first one in `mask`, or all of them if it is empty.
#[inline(always)]
fn before_first(mask: u64) -> u64 {
    mask.wrapping_sub(1) & !mask
}

/// The digits of the greatest value, 4294967295.
pub(super) const MAX_DIGITS: usize = 10;

/// A number, spelt out so that values can be compared with it while they are still text.
pub(super) struct Threshold {
    pub value: u32,
    digits: [u8; MAX_DIGITS],
    length: usize,
    /// A smaller value that is written at least as long starts with a digit below this one. For 370
    /// it is `4`, since 369 is smaller. For 300 it is `3`, since nothing from 300 to 399 is.
    pub first_digit_limit: u8,
}

impl Threshold {
    pub const fn new(value: u32) -> Self {
        let mut threshold = Self {
            value,
            digits: [0; MAX_DIGITS],
            length: 0,
            first_digit_limit: b'0',
        };
        let (mut rest, mut only_zeros_follow) = (value, true);
        while rest > 0 {
            let digit = b'0' + (rest % 10) as u8;
            threshold.digits[threshold.length] = digit;
            threshold.length += 1;
            threshold.first_digit_limit = if only_zeros_follow { digit } else { digit + 1 };
            only_zeros_follow &= digit == b'0';
            rest /= 10;
        }
        threshold
    }

    /// The digits in ASCII, units first: `073` for 370, and none for 0.
    #[inline(always)]
    pub fn digits(&self) -> &[u8] {
        &self.digits[..self.length]
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.length
    }
}
