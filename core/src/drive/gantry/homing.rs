use super::config::GantryConfig;
use super::error::MotionError;
use super::ramp::Ramp;
use super::segment::Segment;
use crate::Move;
use crate::drive::axis::Axis;

/// The time between two readings of a switch that is being debounced. It is a prime, so that
/// regular noise does not stay in step with it.
const POLL_US: u32 = 97;
/// A switch that changes this often without once lasting the debounce time is given up on.
const MAX_CHANGES: u16 = 1_000;

/// Where an axis's home switch is, and how to find it. All distances are in steps.
///
/// ```
/// use tiltrack_core::{Move, drive::Homing};
///
/// // The switch closes 400 steps left of column 0, and the hard end is over 200 beyond that.
/// const HOME_X: Homing = Homing::new(Move::Left, 12_000, 80)
///     .with_switch_at(-400)
///     .with_overtravel(200)
///     .with_release_within(400)
///     .with_debounce_us(2_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The derive would list every field's type in the public impl. This keeps it as it was released.
#[cfg_attr(feature = "defmt", defmt(bound(Move: defmt::Format)))]
pub struct Homing {
    toward: Move,
    travel: u32,
    back_off: u32,
    overtravel: u32,
    release_within: Option<u32>,
    debounce_us: u32,
    pub(super) switch_at: i64,
}

impl Homing {
    /// The switch lies `toward` that side, at most `travel` away. Having found it, the head draws
    /// back until it opens and by `back_off` more, then touches it again at the [ramp's](super::Ramp::new)
    /// slowest speed.
    pub const fn new(toward: Move, travel: u32, back_off: u32) -> Self {
        Self {
            toward,
            travel,
            back_off,
            overtravel: 0,
            release_within: None,
            debounce_us: 0,
            switch_at: 0,
        }
    }

    /// Where the switch closes, in steps from cell `[0, 0]`. The default is 0.
    #[must_use]
    pub const fn with_switch_at(self, switch_at: i64) -> Self {
        Self { switch_at, ..self }
    }

    /// How far the head may run on after the switch has closed. The first approach is as fast as
    /// can be braked in that distance. The default is 0, which keeps it at the slowest speed.
    #[must_use]
    pub const fn with_overtravel(self, overtravel: u32) -> Self {
        Self { overtravel, ..self }
    }

    /// How far the head may draw away from a closed switch before it must have opened. This is as
    /// far as a stuck switch or a broken wire can send the head. It must cover the way back from
    /// the hard end behind the switch. The default is the whole travel.
    ///
    /// A switch may also fail during the last touch. So that touch goes no further than this and
    /// the back-off, and after it the head sees the switch open once more, and steps back.
    #[must_use]
    pub const fn with_release_within(self, steps: u32) -> Self {
        Self {
            release_within: Some(steps),
            ..self
        }
    }

    /// A change of the switch counts only if it lasts this long. The head stands still to see that,
    /// and goes on if it was a glitch, so home is the same step as with a clean switch. The default
    /// is 0, which believes every reading.
    ///
    /// A glitch can also hide the closing of the switch. So the approach slows down to leave room
    /// for that in the overtravel, and each step of the last touch takes this much longer. With no
    /// overtravel to spare, so does each step of the approach.
    #[must_use]
    pub const fn with_debounce_us(self, us: u32) -> Self {
        Self {
            debounce_us: us,
            ..self
        }
    }

    pub(super) const fn axis(&self) -> Axis {
        Axis::of(self.toward)
    }

    pub(super) const fn heading(&self, to_the_switch: bool) -> Move {
        match to_the_switch {
            true => self.toward,
            false => self.toward.opposite(),
        }
    }

    /// The speed of the approach, in braking steps. `None` if a glitch that hid the switch could
    /// take the head past the overtravel at any speed.
    fn approach_speed(&self, ramp: &Ramp) -> Option<u32> {
        // The switch is read when the next step is already due, and that step takes up room too.
        let mut speed = ramp
            .top_braking_steps
            .min(self.overtravel.saturating_sub(1));
        loop {
            let steps_to_stop = speed.saturating_add((speed > 0).into());
            let spare_steps = u64::from(self.overtravel.saturating_sub(steps_to_stop));
            let spare_ns = spare_steps * u64::from(ramp.interval_ns(speed, &mut [0; 2]));
            if spare_ns >= u64::from(self.debounce_us) * 1_000 {
                return Some(speed);
            }
            speed = speed.checked_sub(speed / 8 + 1)?;
        }
    }
}

/// Homing goes through these in order. Each is one segment, unless a glitch cuts it short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Stage {
    Start,
    /// Only reads the switch, so that no step away from it is planned unless it is closed. A head
    /// that rests on the far limit could not make that step.
    Look,
    /// Gets off a switch that was closed from the start.
    Leave,
    Approach,
    Release,
    BackOff,
    Touch,
    /// Sees the switch open again, since a wire that broke during the touch would pass for home.
    Verify,
    /// Takes back the steps of that, by their count.
    Return,
}

/// How far the homing of an axis has come.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct HomingProgress {
    pub homing: Homing,
    stage: Stage,
    /// Whether the switch has done what this stage waits for.
    succeeded: bool,
    /// What is left of this stage's travel.
    steps_left: u32,
    /// Whether a step waits even to be sure that the switch is still open.
    checks_each_step: bool,
    debounce: Option<Debounce>,
}

impl HomingProgress {
    pub const fn new(homing: Homing) -> Self {
        Self {
            homing,
            stage: Stage::Start,
            succeeded: true,
            steps_left: 0,
            checks_each_step: false,
            debounce: None,
        }
    }

    /// Takes a reading of the switch from just before a planned step, or from the end of the
    /// segment, and brakes if the switch has done its part. To be sure of a reading, it gives the
    /// nanoseconds for which the head must stand still until the next.
    pub fn heed(
        &mut self,
        closed: bool,
        segment: &mut Segment,
    ) -> Result<Option<u32>, MotionError> {
        let arrived = match self.stage {
            Stage::BackOff => segment.is_over() && !closed,
            Stage::Return => self.steps_left == 0,
            _ => closed == self.seeks_switch(),
        };
        if arrived && !segment.can_pause() {
            // A fast head has to brake on suspicion. It makes sure once it is at rest.
            segment.brake_from_planned_step();
        }
        let in_doubt = arrived || self.checks_each_step || self.debounce.is_some();
        if self.homing.debounce_us == 0 {
            self.succeeded |= arrived;
        } else if segment.is_over() || (in_doubt && segment.can_pause()) {
            let failure = self.failure();
            let debounce = self.debounce.get_or_insert(Debounce::new(closed));
            let wait_us = debounce.wait_us(closed, self.homing.debounce_us);
            match wait_us.ok_or(failure)? {
                0 => (self.debounce, self.succeeded) = (None, arrived),
                us => return Ok(Some(us.wrapping_mul(1_000))),
            }
        }
        if self.succeeded {
            segment.brake_from_planned_step();
        }
        if !segment.is_over() {
            self.steps_left = self.steps_left.saturating_sub(1);
        }
        Ok(None)
    }

    /// The next segment, or `None` when the head rests where the switch closes.
    pub fn next_segment(&mut self, config: &GantryConfig) -> Result<Option<Segment>, MotionError> {
        let homing = self.homing;
        let release = homing.release_within.unwrap_or(homing.travel);
        let touch = release.saturating_add(homing.back_off).min(homing.travel);
        (self.stage, self.steps_left) = match (self.stage, self.succeeded) {
            (Stage::Start, _) => (Stage::Look, 0),
            (Stage::Look, false) => (Stage::Leave, release),
            (_, false) if self.steps_left == 0 => return Err(self.failure()),
            (stage, false) => (stage, self.steps_left),
            (Stage::Look | Stage::Leave, true) => (Stage::Approach, homing.travel),
            (Stage::Approach, true) => (Stage::Release, release),
            (Stage::Release, true) => (Stage::BackOff, homing.back_off),
            (Stage::BackOff, true) => (Stage::Touch, touch),
            (Stage::Touch, true) if homing.release_within.is_some() => (Stage::Verify, release),
            (Stage::Verify, true) => (Stage::Return, release.saturating_sub(self.steps_left)),
            (Stage::Touch | Stage::Return, true) => return Ok(None),
        };
        let speed = match self.stage {
            Stage::Approach => homing.approach_speed(&config.steppers[homing.axis()].ramp),
            Stage::BackOff => Some(u32::MAX),
            Stage::Touch => None,
            _ => Some(0),
        };
        (self.succeeded, self.checks_each_step) = (false, speed.is_none());
        let segment = Segment::new(homing.heading(self.seeks_switch()), self.steps_left);
        Ok(Some(segment.braking_within(speed.unwrap_or(0))))
    }

    fn seeks_switch(&self) -> bool {
        matches!(self.stage, Stage::Approach | Stage::Touch | Stage::Return)
    }

    fn failure(&self) -> MotionError {
        match self.seeks_switch() {
            true => MotionError::SwitchNeverClosed(self.homing.axis()),
            false => MotionError::SwitchNeverOpened(self.homing.axis()),
        }
    }
}

/// The readings of a switch, until they have stayed the same for long enough.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Debounce {
    closed: bool,
    /// How long that reading will have lasted when the next one is taken.
    lasted_us: u32,
    changes_left: u16,
}

impl Debounce {
    const fn new(closed: bool) -> Self {
        Self {
            closed,
            lasted_us: 0,
            changes_left: MAX_CHANGES,
        }
    }

    /// The wait before the next reading: 0 if this one has lasted, and `None` if none ever does.
    fn wait_us(&mut self, closed: bool, debounce_us: u32) -> Option<u32> {
        if closed != self.closed {
            self.changes_left = self.changes_left.checked_sub(1)?;
            (self.closed, self.lasted_us) = (closed, 0);
        }
        let wait_us = debounce_us.saturating_sub(self.lasted_us).min(POLL_US);
        self.lasted_us = self.lasted_us.saturating_add(wait_us);
        Some(wait_us)
    }
}
