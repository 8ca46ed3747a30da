//! The settings: each axis, the driver chip, and the check that they fit together.

use super::error::TickError;
use super::ramp::{NS_PER_SECOND, Ramp};
use crate::drive::ConfigError;
use crate::drive::axis::PerAxis;

/// The calibration of one axis of a gantry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stepper {
    pub(super) steps_per_cell: u32,
    pub(super) ramp: Ramp,
    pub(super) reversed: bool,
}

impl Stepper {
    /// Steps are pulses, so they count microsteps. DIR is high for `R` or `D`.
    pub const fn new(steps_per_cell: u32, ramp: Ramp) -> Self {
        Self {
            steps_per_cell,
            ramp,
            reversed: false,
        }
    }

    /// For a motor that turns the other way: DIR is low for `R` or `D`.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self {
            reversed: true,
            ..self
        }
    }

    const fn check(self, high_ns: u32) -> Result<(), ConfigError> {
        if self.steps_per_cell == 0 {
            Err(ConfigError::ZeroStepsPerCell)
        } else {
            self.ramp.check(high_ns)
        }
    }

    /// The error is the highest top speed that would pass.
    const fn check_tick(self, tick_hz: u32, high_ns: u32) -> Result<(), u32> {
        let smooth = self.ramp.highest_smooth_speed(tick_hz);
        let highest = match (NS_PER_SECOND / 2).checked_div(high_ns) {
            Some(pulses_fit) if pulses_fit < smooth => pulses_fit,
            _ => smooth,
        };
        if self.ramp.top_speed <= highest {
            Ok(())
        } else {
            Err(highest)
        }
    }
}

/// The least times that a step/direction driver chip needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Timing {
    pulse_ns: u32,
    setup_ns: u32,
    wake_us: u32,
}

impl Timing {
    /// Allegro A4988: 1 µs pulses, 200 ns of set-up and hold.
    pub const A4988: Self = Self::new(1_000, 200);
    /// Texas Instruments DRV8825: 1.9 µs pulses, 650 ns of set-up and hold.
    pub const DRV8825: Self = Self::new(1_900, 650);
    /// Trinamic TMC2208: 108 ns pulses, 20 ns of set-up and hold, and 130 ms at a standstill after
    /// ENABLE, in which StealthChop tunes itself.
    pub const TMC2208: Self = Self::new(108, 20).with_wake_us(130_000);
    /// Trinamic TMC2209: the same as the [`TMC2208`](Self::TMC2208).
    pub const TMC2209: Self = Self::TMC2208;
    /// The DM542T and drives like it: 2.5 µs pulses, 5 µs of set-up and hold, and 200 ms after
    /// ENABLE, in which it ignores steps.
    pub const DM542: Self = Self::new(2_500, 5_000).with_wake_us(200_000);

    /// STEP stays high, and then low, for at least `pulse_ns`. DIR and ENABLE are steady for at
    /// least `setup_ns` on both sides of a rising edge.
    pub const fn new(pulse_ns: u32, setup_ns: u32) -> Self {
        Self {
            pulse_ns,
            setup_ns,
            wake_us: 0,
        }
    }

    /// The wait before the first step, when the motors were off.
    #[must_use]
    pub const fn with_wake_us(self, wake_us: u32) -> Self {
        Self { wake_us, ..self }
    }

    /// Other pins change only while STEP is low, so a pulse this long covers their hold time.
    const fn high_ns(self) -> u32 {
        if self.pulse_ns > self.setup_ns {
            self.pulse_ns
        } else {
            self.setup_ns
        }
    }
}

/// The checked settings of a gantry.
///
/// ```
/// use tiltrack_core::drive::{GantryConfig, Ramp, Stepper, Timing};
///
/// const AXIS: Stepper = Stepper::new(800, Ramp::new(400, 8_000, 40_000));
/// const CONFIG: GantryConfig = match GantryConfig::new(AXIS, AXIS.reversed(), Timing::A4988) {
///     Ok(config) => config,
///     Err(error) => panic!("{}", error.message()), // Fails the build, not the machine.
/// };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The derive would list every field's type in the public impl. This keeps it as it was released.
#[cfg_attr(feature = "defmt", defmt(bound(PerAxis<Stepper>: defmt::Format)))]
pub struct GantryConfig {
    pub(super) steppers: PerAxis<Stepper>,
    pub(super) high_ns: u32,
    pub(super) wake_us: u32,
    /// The columns for X and the rows for Y, if travel is limited.
    pub(super) cells: Option<PerAxis<u16>>,
    pub(super) homing_required: bool,
}

impl GantryConfig {
    /// Checks the settings.
    ///
    /// # Errors
    ///
    /// An axis would not move, or the chip cannot keep up with its top speed.
    pub const fn new(x: Stepper, y: Stepper, timing: Timing) -> Result<Self, ConfigError> {
        if timing.pulse_ns == 0 {
            return Err(ConfigError::ZeroPulseWidth);
        }
        let high_ns = timing.high_ns();
        match (x.check(high_ns), y.check(high_ns)) {
            (Err(error), _) | (_, Err(error)) => Err(error),
            (Ok(()), Ok(())) => Ok(Self {
                steppers: PerAxis { x, y },
                high_ns,
                wake_us: timing.wake_us,
                cells: None,
                homing_required: false,
            }),
        }
    }

    /// Refuses any move that would not end on a cell of this grid. Homing is not held to it.
    #[must_use]
    pub const fn with_travel_limits(self, rows: u16, columns: u16) -> Self {
        Self {
            cells: Some(PerAxis {
                x: columns,
                y: rows,
            }),
            ..self
        }
    }

    /// Both axes start [untrusted](super::Position::is_trusted). While either is, as also after a
    /// halt at speed, every motion but homing is refused with
    /// [`NotHomed`](super::MotionError::NotHomed) and touches no pin.
    #[must_use]
    pub const fn with_homing_required(self) -> Self {
        Self {
            homing_required: true,
            ..self
        }
    }

    /// Names the rate of the clock that the delay counts. A wait may end almost a tick early, so
    /// each least time of the [`Timing`] grows by a tick.
    ///
    /// ```
    /// use tiltrack_core::drive::{GantryConfig, Ramp, Stepper, Timing};
    ///
    /// let axis = Stepper::new(800, Ramp::new(400, 4_000, 40_000));
    /// let config = GantryConfig::new(axis, axis, Timing::A4988)?;
    /// assert!(config.with_tick_hz(1_000_000).is_ok());
    /// assert_eq!(config.with_tick_hz(32_768).unwrap_err().top_speed(), 2_560);
    /// # Ok::<(), tiltrack_core::drive::ConfigError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At a top speed, one tick more or less between two steps would change the speed by over half
    /// the slowest speed, or the longer pulses would not fit. The error has the speed that works.
    pub const fn with_tick_hz(self, tick_hz: u32) -> Result<Self, TickError> {
        if tick_hz == 0 {
            return Err(TickError::new(0));
        }
        let tick_ns = NS_PER_SECOND.div_ceil(tick_hz);
        let high_ns = self.high_ns.saturating_add(tick_ns);
        let PerAxis { x, y } = self.steppers;
        match (
            x.check_tick(tick_hz, high_ns),
            y.check_tick(tick_hz, high_ns),
        ) {
            (Err(x_speed), Err(y_speed)) if y_speed < x_speed => Err(TickError::new(y_speed)),
            (Err(speed), _) | (_, Err(speed)) => Err(TickError::new(speed)),
            (Ok(()), Ok(())) => Ok(Self {
                high_ns,
                wake_us: self.wake_us.saturating_add(match self.wake_us {
                    0 => 0,
                    _ => tick_ns.div_ceil(1_000),
                }),
                ..self
            }),
        }
    }
}
