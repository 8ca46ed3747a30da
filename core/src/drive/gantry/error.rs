use core::convert::Infallible;
use core::fmt::{self, Debug};

use embedded_hal::digital::ErrorKind;

use crate::drive::axis::Axis;

/// Why a gantry whose pins all work cannot go on. It is at rest, and its motors are not switched
/// off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MotionError {
    /// The next move would end outside the travel limits of this axis.
    OutsideLimits(Axis),
    /// The head is between two cells on this axis, so a move along the other would reach no cell.
    BetweenCells(Axis),
    /// This axis's home switch did not close within the travel allowed.
    SwitchNeverClosed(Axis),
    /// This axis's home switch did not open as the head drew away from it.
    SwitchNeverOpened(Axis),
    /// [Homing is required](super::GantryConfig::with_homing_required), and an axis has not been
    /// homed since power-up or since it may have lost steps.
    NotHomed,
}

impl fmt::Display for MotionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (axis, what) = match self {
            Self::OutsideLimits(axis) => (axis, "the move would end outside the travel limits"),
            Self::BetweenCells(axis) => (axis, "the head is between two cells"),
            Self::SwitchNeverClosed(axis) => (axis, "the home switch never closed"),
            Self::SwitchNeverOpened(axis) => (axis, "the home switch never opened"),
            Self::NotHomed => return f.write_str("the position is not trusted, so home first"),
        };
        write!(f, "{axis:?} axis: {what}")
    }
}

impl core::error::Error for MotionError {}

/// What went wrong on a gantry, with the HAL's own error where a motor's pin failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GantryError<XS, XD, YS, YD, E = Infallible> {
    /// The X axis's STEP pin.
    XStep(XS),
    /// The X axis's DIR pin.
    XDirection(XD),
    /// The Y axis's STEP pin.
    YStep(YS),
    /// The Y axis's DIR pin.
    YDirection(YD),
    /// The enable pin.
    Enable(E),
    /// The home switch could not be read.
    Switch(ErrorKind),
    /// No pin failed, but the motion was refused or came to nothing.
    Motion(MotionError),
}

impl<XS: Debug, XD: Debug, YS: Debug, YD: Debug, E: Debug> GantryError<XS, XD, YS, YD, E> {
    /// The pin that failed and the cause, or else the motion's error.
    fn parts(&self) -> Result<(&'static str, &dyn Debug), &MotionError> {
        Ok(match self {
            Self::XStep(cause) => ("X step", cause),
            Self::XDirection(cause) => ("X direction", cause),
            Self::YStep(cause) => ("Y step", cause),
            Self::YDirection(cause) => ("Y direction", cause),
            Self::Enable(cause) => ("enable", cause),
            Self::Switch(cause) => ("home switch", cause),
            Self::Motion(error) => return Err(error),
        })
    }
}

impl<XS: Debug, XD: Debug, YS: Debug, YD: Debug, E: Debug> fmt::Display
    for GantryError<XS, XD, YS, YD, E>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            Ok((pin, cause)) => write!(f, "the {pin} pin failed: {cause:?}"),
            Err(error) => fmt::Display::fmt(error, f),
        }
    }
}

impl<XS: Debug, XD: Debug, YS: Debug, YD: Debug, E: Debug> core::error::Error
    for GantryError<XS, XD, YS, YD, E>
{
}

// Not derived, because a HAL's error promises only `Debug`.
#[cfg(feature = "defmt")]
impl<XS: Debug, XD: Debug, YS: Debug, YD: Debug, E: Debug> defmt::Format
    for GantryError<XS, XD, YS, YD, E>
{
    fn format(&self, f: defmt::Formatter<'_>) {
        match self.parts() {
            Ok((pin, cause)) => {
                let cause = defmt::Debug2Format(cause);
                defmt::write!(f, "the {=str} pin failed: {}", pin, cause);
            }
            Err(error) => defmt::write!(f, "{}", error),
        }
    }
}

/// The message, with room at the front for any `u32`.
const TEMPLATE: &[u8; 68] = b"         0 steps/s is the highest speed that the delay's tick allows";
const DIGITS: usize = 10;

/// A delay's tick is too coarse for a top speed. See
/// [`GantryConfig::with_tick_hz`](super::GantryConfig::with_tick_hz).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TickError {
    top_speed: u32,
    /// A `const` panic cannot format a number, so the message is written out in advance.
    message: [u8; TEMPLATE.len()],
}

impl TickError {
    pub(super) const fn new(top_speed: u32) -> Self {
        let (mut message, mut place, mut rest) = (*TEMPLATE, DIGITS, top_speed);
        while place > 0 && rest > 0 {
            place -= 1;
            message[place] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        Self { top_speed, message }
    }

    /// Lower any speed that is above this one, in steps per second, and the tick is accepted.
    pub const fn top_speed(&self) -> u32 {
        self.top_speed
    }

    /// That speed, in a sentence. It is `const`, so that a bad constant can fail the build with it.
    pub const fn message(&self) -> &str {
        match str::from_utf8(self.message.trim_ascii_start()) {
            Ok(message) => message,
            Err(_) => "",
        }
    }
}

impl fmt::Debug for TickError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TickError").field(&self.message()).finish()
    }
}

impl fmt::Display for TickError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for TickError {}

#[cfg(feature = "defmt")]
impl defmt::Format for TickError {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=str}", self.message());
    }
}
