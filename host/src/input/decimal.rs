//! Whole numbers in the notations of fractions, such as `6.0` and `1.5e+01`.
//!
//! The arithmetic is exact. A float would take `6.00000000000000001` for 6.

/// Why some text is not a whole number.
#[derive(Debug, PartialEq)]
pub(super) enum NotWhole {
    Fraction,
    /// It is written like `1.000`, where some countries mean a thousand.
    MaybeThousands,
    /// It is no number at all, or has too many digits.
    Unreadable,
}

/// The value of a number that starts with the digits of `integer` and goes on with `rest`: for
/// `1.5e+01`, these are 1 and `.5e+01`.
pub(super) fn whole_value(integer: u64, rest: &str) -> Result<u64, NotWhole> {
    let (decimals, exponent) = match rest.split_once(['e', 'E']) {
        Some((decimals, exponent)) => {
            let exponent = exponent.parse::<i16>().or(Err(NotWhole::Unreadable))?;
            (decimals, Some(i32::from(exponent)))
        }
        None => (rest, None),
    };
    let decimals = match decimals.strip_prefix('.') {
        Some(digits) if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) => digits,
        None if decimals.is_empty() => "",
        _ => return Err(NotWhole::Unreadable),
    };
    if exponent.is_none() && decimals.len() == 3 && (1..1000).contains(&integer) {
        return Err(NotWhole::MaybeThousands);
    }

    // 1.50e+03 is 15 times 10 to the power of 2.
    let decimals = decimals.trim_end_matches('0');
    let power = exponent.unwrap_or(0) - decimals.len() as i32;
    if power < 0 && !decimals.is_empty() {
        return Err(NotWhole::Fraction);
    }
    let digits = decimals.bytes().try_fold(integer, append_digit);
    match (digits, 10_u64.checked_pow(power.unsigned_abs())) {
        (Some(0), _) => Ok(0),
        (Some(digits), Some(scale)) if power >= 0 => {
            digits.checked_mul(scale).ok_or(NotWhole::Unreadable)
        }
        (Some(digits), Some(scale)) if digits.is_multiple_of(scale) => Ok(digits / scale),
        _ if power < 0 => Err(NotWhole::Fraction),
        _ => Err(NotWhole::Unreadable),
    }
}

/// Whether `text` is like `-0.0`, which numpy writes for a small negative number once it is rounded.
pub(super) fn is_negative_zero(text: &str) -> bool {
    let rest = text.strip_prefix("-0");
    rest.is_some_and(|rest| whole_value(0, rest.trim_start_matches('0')) == Ok(0))
}

/// `value` with an ASCII `digit` written after it, unless that overflows.
#[inline]
pub(super) fn append_digit(value: u64, digit: u8) -> Option<u64> {
    value.checked_mul(10)?.checked_add((digit - b'0').into())
}
