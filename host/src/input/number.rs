//! Whole numbers, and why something is not one.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::decimal::{NotWhole, append_digit, is_negative_zero, whole_value};
use super::error::{InputError, Place};
use super::scanner::{Scanner, ends_value};
use super::wording::QUOTED;

/// Leading zeros are legal, so only a count of digits can stop an endless number.
const MAX_DIGITS: usize = 1_000_000;
/// The most bytes in the decimals and the exponent of a number. numpy writes 23.
const MAX_SUFFIX: usize = 100;

const FRACTION_HINT: &str = "values are whole numbers; multiplying every value by the same power \
    of ten keeps the best track";
const THOUSANDS_HINT: &str =
    "the point may mark decimals or thousands; write 1.000 as 1 or as 1000, whichever it means";
const QUOTES_HINT: &str = "a pair of quotes holds one whole number, with no commas or spaces";

/// The start of a number, which has been passed: any opening quote, then the digits.
struct Digits {
    place: Place,
    is_quoted: bool,
    value: u64,
    count: usize,
    /// The byte after the digits.
    next: Option<u8>,
}

impl Digits {
    /// The value, if the digits are all that there is to the number.
    fn plain_value(&self) -> Option<u64> {
        let is_plain = self.count > 0 && !self.is_quoted && self.next.is_none_or(ends_value);
        is_plain.then_some(self.value)
    }
}

impl Scanner<'_> {
    /// Reads digits whose value is within `range`. They must end at white space, a comma or a
    /// semicolon.
    pub fn number(
        &mut self,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<u64, InputError> {
        let digits = self.digits()?;
        match digits.plain_value() {
            Some(value) if range.contains(&value) => Ok(value),
            _ => Err(self.refuse_number(&digits, what, range)),
        }
    }

    /// Like [`Scanner::number`], but 6 may also be written `6.0`, `6.0e+00` or `"6"`.
    #[inline(always)]
    pub fn spreadsheet_number(
        &mut self,
        what: &str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, InputError> {
        let digits = self.digits()?;
        match digits.plain_value() {
            Some(value) if range.contains(&value) => Ok(value),
            _ => self.finish_number(digits, what, range),
        }
    }

    #[inline(always)]
    fn digits(&mut self) -> Result<Digits, InputError> {
        let place = self.place();
        let is_quoted = self.peek()? == Some(b'"');
        self.advance(is_quoted.into());
        let (mut value, mut count) = (0, 0);
        let next = loop {
            let next = self.peek()?;
            let digit = next.filter(u8::is_ascii_digit);
            match digit.and_then(|digit| append_digit(value, digit)) {
                Some(longer) if count < MAX_DIGITS => (value, count) = (longer, count + 1),
                _ => break next,
            }
            self.advance(1);
        };
        Ok(Digits {
            place,
            is_quoted,
            value,
            count,
            next,
        })
    }

    /// Reads the decimals, the exponent and the closing quote that follow `digits`.
    #[inline(never)]
    fn finish_number(
        &mut self,
        digits: Digits,
        what: &str,
        range: RangeInclusive<u64>,
    ) -> Result<u64, InputError> {
        let suffix = self.peek_until(ends_value, MAX_SUFFIX + 1)?;
        let length = suffix.len();
        let unquoted = match digits.is_quoted {
            true => suffix.strip_suffix(b"\""),
            false => Some(suffix),
        };
        let hint = match unquoted.map(str::from_utf8) {
            _ if length > MAX_SUFFIX => None,
            Some(Ok(text)) if digits.count == 0 && is_negative_zero(text) && range.contains(&0) => {
                self.advance(length);
                return Ok(0);
            }
            _ if digits.count == 0 => None,
            None => Some(QUOTES_HINT),
            Some(Err(_)) => None,
            Some(Ok(suffix)) => match whole_value(digits.value, suffix) {
                Ok(value) if range.contains(&value) => {
                    self.advance(length);
                    return Ok(value);
                }
                Err(NotWhole::Fraction) => Some(FRACTION_HINT),
                Err(NotWhole::MaybeThousands) => Some(THOUSANDS_HINT),
                Ok(_) | Err(NotWhole::Unreadable) => None,
            },
        };
        Err(self.refuse_number(&digits, what, range).hint(hint))
    }

    #[cold]
    fn refuse_number(
        &mut self,
        digits: &Digits,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> InputError {
        let mut passed = String::from(if digits.is_quoted { "\"" } else { "" });
        if digits.count > 0 {
            let width = digits.count.min(2 * QUOTED);
            passed += &format!("{:0width$}", digits.value);
        }
        let bounds = match range.into_inner() {
            (0, u64::MAX) => String::new(),
            (least, most) => format!(" from {least} to {most}"),
        };
        let expected = format!("{what}, a whole number{bounds}");
        let error = self.unexpected_word(digits.place, &passed, expected);
        error.hint(match (digits.count, digits.next) {
            (0, Some(b'-')) => Some("numbers cannot be negative"),
            (MAX_DIGITS, Some(b'0'..=b'9')) => Some("a million digits is the most"),
            _ => None,
        })
    }
}
