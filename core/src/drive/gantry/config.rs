//! The settings: each axis, the driver chip, and the check that they fit together.

use super::ramp::{Ramp, interval_ns, max, min};
use crate::coaster::Size;
use crate::drive::ConfigError;
use crate::drive::axis::{Axis, PerAxis};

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
}

/// The least times that a step/direction driver chip needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Timing {
    pulse_ns: u32,
    setup_ns: u32,
    pub(super) wake_us: u32,
    /// The standstill between a change of DIR and the next step.
    pub(super) reversal_ns: u32,
}

impl Timing {
    /// Allegro A4988: 1 µs pulses, 200 ns of set-up and hold.
    pub const A4988: Self = Self::new(1_000, 200);
    /// Texas Instruments DRV8825: 1.9 µs pulses, 650 ns of set-up and hold.
    pub const DRV8825: Self = Self::new(1_900, 650);
    /// Trinamic TMC2208: 108 ns pulses, 20 ns of set-up and hold, and 130 ms at a standstill after
    /// ENABLE, in which StealthChop tunes itself. A quick reversal can shut it down, so each takes
    /// over 750 µs.
    pub const TMC2208: Self = Self {
        reversal_ns: 750_000,
        ..Self::new(108, 20).with_wake_us(130_000)
    };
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
            reversal_ns: 0,
        }
    }

    /// The wait before the first step, when the motors were off.
    #[must_use]
    pub const fn with_wake_us(self, wake_us: u32) -> Self {
        Self { wake_us, ..self }
    }

    /// Other pins change only while STEP is low, so a pulse this long covers their hold time.
    const fn high_ns(self) -> u32 {
        max(self.pulse_ns, self.setup_ns)
    }
}

/// The checked settings of a gantry.
///
/// ```
/// use tiltrack_core::coaster::Size;
/// use tiltrack_core::drive::{GantryConfig, Ramp, Stepper, Timing};
///
/// const PLATE: Size = Size::new(8, 12).unwrap();
/// const AXIS: Stepper = Stepper::new(720, Ramp::new(400, 4_000, 40_000));
/// const CONFIG: GantryConfig = match GantryConfig::new(PLATE, AXIS, AXIS, Timing::A4988) {
///     Ok(config) => config,
///     Err(error) => panic!("{}", error.message()), // Fails the build, not the machine.
/// };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GantryConfig {
    grid: Size,
    pub(super) steppers: PerAxis<Stepper>,
    pub(super) timing: Timing,
    /// The wait that gives a whole pulse even if it ends a tick early.
    pub(super) high_ns: u32,
    /// Rounded up.
    pub(super) tick_us: u32,
    pub(super) late_limit_us: u32,
}

impl GantryConfig {
    /// Checks the settings. Only homing takes the head off the `grid`.
    ///
    /// The delay and the clock are taken to [tick](Self::with_tick_hz) at 1 MHz, and the head keeps
    /// to the speeds that such a tick allows.
    ///
    /// # Errors
    ///
    /// An axis would not move, or the chip cannot keep up with its top speed.
    pub const fn new(
        grid: Size,
        x: Stepper,
        y: Stepper,
        timing: Timing,
    ) -> Result<Self, ConfigError> {
        if timing.pulse_ns == 0 {
            return Err(ConfigError::ZeroPulseWidth);
        }
        if x.steps_per_cell == 0 || y.steps_per_cell == 0 {
            return Err(ConfigError::ZeroStepsPerCell);
        }
        let high_ns = timing.high_ns();
        if let (Err(error), _) | (_, Err(error)) = (x.ramp.check(high_ns), y.ramp.check(high_ns)) {
            return Err(error);
        }
        let config = Self {
            grid,
            steppers: PerAxis { x, y },
            timing,
            high_ns,
            tick_us: 0,
            late_limit_us: 1_000,
        };
        Ok(config.held_to_tick(1_000_000))
    }

    /// How late a step may come, above the slowest speed, before the motion ends with
    /// [`Late`](super::MotionError::Late). The default is 1,000 µs.
    #[must_use]
    pub const fn with_late_limit_us(self, late_limit_us: u32) -> Self {
        Self {
            late_limit_us,
            ..self
        }
    }

    /// Names the rate at which the delay and the clock count. A wait may end almost a tick early,
    /// so each least time of the [`Timing`] grows by a tick.
    ///
    /// # Errors
    ///
    /// At a top speed, one tick more or less between two steps would change the speed by over half
    /// the slowest speed, or the longer pulses would not fit. The error has the speed that works.
    pub const fn with_tick_hz(self, tick_hz: u32) -> Result<Self, ConfigError> {
        let config = self.held_to_tick(tick_hz);
        let PerAxis { x, y } = config.steppers;
        let x_limit = x.ramp.speed_limit(tick_hz, config.high_ns);
        match min(x_limit, y.ramp.speed_limit(tick_hz, config.high_ns)) {
            u32::MAX => Ok(config),
            top_speed => Err(ConfigError::TooFastForTick { top_speed }),
        }
    }

    const fn held_to_tick(mut self, tick_hz: u32) -> Self {
        let tick_ns = interval_ns(tick_hz);
        self.tick_us = tick_ns.div_ceil(1_000);
        self.high_ns = self.timing.high_ns().saturating_add(tick_ns);
        let PerAxis { x, y } = &mut self.steppers;
        x.ramp = x.ramp.held_to(x.ramp.speed_limit(tick_hz, self.high_ns));
        y.ramp = y.ramp.held_to(y.ramp.speed_limit(tick_hz, self.high_ns));
        self
    }

    pub(super) const fn cells(&self, axis: Axis) -> u16 {
        match axis {
            Axis::X => self.grid.columns(),
            Axis::Y => self.grid.rows(),
        }
    }
}
