use crate::drive::config_error::ConfigError;

const NS_PER_SECOND: u32 = 1_000_000_000;

/// How an axis gathers and sheds speed: at a constant acceleration, between two speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ramp {
    start_speed: u32,
    top_speed: u32,
    acceleration: u32,
    /// The steps that it takes to stop from top speed.
    pub(super) top_braking_steps: u32,
    top_interval_ns: u32,
    pub(super) slowest_interval_ns: u32,
}

// A speed is named by its braking steps: the number n of steps that it takes to stop from it. The
// speed itself follows from v² = v₀² + 2an, which unlike a recurrence cannot drift. For example,
// `Ramp::new(400, 4_000, 40_000)` makes 400 steps/s at n = 0, 489 at n = 1 and 4,000 at n = 198.
impl Ramp {
    /// Speeds are in steps per second, and the acceleration in steps per second squared.
    /// The motor must be able to reach `start_speed` from rest, and to stop from it, in one step.
    /// No step is slower than √(`acceleration` ÷ 2), the mean speed of one step from rest, unless
    /// the top speed is.
    pub const fn new(start_speed: u32, top_speed: u32, acceleration: u32) -> Self {
        let unlimited = Self {
            start_speed,
            top_speed,
            acceleration,
            top_braking_steps: 0,
            top_interval_ns: 0,
            slowest_interval_ns: 0,
        };
        unlimited.held_to(top_speed)
    }

    /// Works out the steps and intervals for at most that speed. `top_speed` stays as it was asked
    /// for, so that a later call can allow more.
    pub(super) const fn held_to(self, speed: u32) -> Self {
        let top = min(self.top_speed, speed);
        let slowest = slowest_speed(self.start_speed, top, self.acceleration);
        let top_braking_steps = if slowest == top || self.acceleration == 0 {
            0
        } else {
            let gain = square(top).saturating_sub(square(self.start_speed));
            saturate(gain.div_ceil(2 * self.acceleration as u64))
        };
        Self {
            top_braking_steps,
            top_interval_ns: interval_ns(top),
            slowest_interval_ns: interval_ns(slowest),
            ..self
        }
    }

    pub(super) const fn check(&self, high_ns: u32) -> Result<(), ConfigError> {
        if self.start_speed == 0 || self.acceleration == 0 {
            Err(ConfigError::ZeroRamp)
        } else if self.start_speed > self.top_speed {
            Err(ConfigError::StartAboveTopSpeed)
        } else if high_ns > interval_ns(self.top_speed) / 2 {
            Err(ConfigError::TooFastForTiming)
        } else {
            Ok(())
        }
    }

    /// The highest top speed at which a delay with this tick still gives a ramp, and
    /// pulses of that length fit. `u32::MAX` if the top speed is no higher anyway.
    ///
    /// At speed v, an interval that is one tick shorter is a jump of about v² ÷ `tick_hz`. The
    /// motor can jump by its slowest speed from rest. It has less torque at speed, so allow half.
    pub(super) const fn speed_limit(&self, tick_hz: u32, high_ns: u32) -> u32 {
        let slowest = slowest_speed(self.start_speed, self.top_speed, self.acceleration);
        let smooth = (tick_hz as u64 * slowest as u64 / 2).isqrt() as u32;
        let pulses_fit = NS_PER_SECOND / 2 / max(high_ns, 1);
        match min(max(smooth, slowest), pulses_fit) {
            limit if limit < self.top_speed => limit,
            _ => u32::MAX,
        }
    }

    /// The time between two steps, at the speed from which it takes `braking_steps` to stop.
    /// `recent` remembers the last two speeds and their intervals, to guess the next from. It begins
    /// as zeros, and never changes the result.
    #[inline]
    pub(super) fn interval_ns(&self, braking_steps: u32, recent: &mut [u32; 4]) -> u32 {
        if braking_steps == 0 {
            *recent = [self.start_speed, self.start_speed, 0, 0];
            self.slowest_interval_ns
        } else if braking_steps >= self.top_braking_steps {
            self.top_interval_ns
        } else {
            // After 3,000 and 3,013 steps/s comes 3,026, give or take one.
            let [earlier, last, earlier_ns, last_ns] = *recent;
            let speed = self.speed(braking_steps, (last << 1).saturating_sub(earlier));
            let interval_ns = interval_ns_near(speed, (last_ns << 1).saturating_sub(earlier_ns));
            *recent = [last, speed, last_ns, interval_ns];
            interval_ns
        }
    }

    /// Rounded down. Nothing wraps, since the square is below that of the top speed.
    fn speed(&self, braking_steps: u32, guess: u32) -> u32 {
        let (start, acceleration) = (self.start_speed, self.acceleration);
        if self.top_speed <= u16::MAX.into() {
            let gain = acceleration.wrapping_mul(braking_steps).wrapping_mul(2);
            square_root_near(start.wrapping_mul(start).wrapping_add(gain), guess)
        } else {
            let gain = (u64::from(acceleration) * u64::from(braking_steps)).wrapping_mul(2);
            square(start).wrapping_add(gain).isqrt() as u32
        }
    }
}

/// The speed of a first or last step. At 40,000 steps/s² one step from rest takes 7 ms, a mean of
/// √(a ÷ 2) = 141 steps/s, so a start speed of 1 need not make that step last a second.
const fn slowest_speed(start_speed: u32, top_speed: u32, acceleration: u32) -> u32 {
    min(max(start_speed, (acceleration / 2).isqrt()), top_speed)
}

/// Rounded up, so that the motor is never too fast.
pub(super) const fn interval_ns(speed: u32) -> u32 {
    match speed {
        0 => u32::MAX,
        _ => (NS_PER_SECOND - 1) / speed + 1,
    }
}

/// The same, from a guess of at most four times the answer. A Cortex-M0 divides a bit at a time, so
/// it is quicker to find only the small correction.
fn interval_ns_near(speed: u32, guess_ns: u32) -> u32 {
    let (speed, second_ns) = (speed.max(1), guess_ns.wrapping_mul(speed));
    match second_ns.checked_sub(NS_PER_SECOND) {
        Some(surplus_ns) => guess_ns.wrapping_sub(surplus_ns / speed),
        None => guess_ns.wrapping_add((NS_PER_SECOND - 1 - second_ns) / speed + 1),
    }
}

/// The same as `square.isqrt()`, which divides twice and so is slow on a Cortex-M0. This searches
/// outward from the guess in doubling strides, and then bisects the last stride.
fn square_root_near(square: u32, guess: u32) -> u32 {
    let fits = |root: u32| root >> 16 == 0 && root.wrapping_mul(root) <= square;
    let (mut root, mut stride) = (guess, 1);
    while !fits(root) {
        root = root.saturating_sub(stride);
        stride <<= 1;
    }
    while fits(root.wrapping_add(stride)) {
        root = root.wrapping_add(stride);
        stride <<= 1;
    }
    while stride > 1 {
        stride >>= 1;
        if fits(root.wrapping_add(stride)) {
            root = root.wrapping_add(stride);
        }
    }
    root
}

// `Ord::min` and `Ord::max` are not `const`.
pub(super) const fn min(a: u32, b: u32) -> u32 {
    if a < b { a } else { b }
}

pub(super) const fn max(a: u32, b: u32) -> u32 {
    if a > b { a } else { b }
}

const fn square(speed: u32) -> u64 {
    speed as u64 * speed as u64
}

pub(super) const fn saturate(wide: u64) -> u32 {
    if wide > u32::MAX as u64 {
        u32::MAX
    } else {
        wide as u32
    }
}
