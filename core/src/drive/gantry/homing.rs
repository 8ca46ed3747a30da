use super::config::GantryConfig;
use super::error::MotionError;
use super::ramp::{Ramp, saturate};
use super::segment::Segment;
use crate::Move;
use crate::drive::axis::{Axis, is_forward};

/// The time between two readings of a switch that is being debounced. With the usual tick added it
/// is a prime, so that regular noise does not stay in step with it.
const POLL_US: u32 = 96;
/// A switch that changes this often without once lasting the debounce time is given up on.
const MAX_CHANGES: u16 = 1_000;
/// Two touches agree if they are at most this many steps apart.
const AGREEMENT: u64 = 8;
/// A false second touch agrees with neither neighbour, so it takes four to get past it.
const MAX_TOUCHES: u8 = 5;

/// Where an axis's home switch is, and how to find it. All distances are in steps.
///
/// ```
/// use tiltrack_core::{Move, drive::Homing};
///
/// // The switch closes on column 0.
/// const PLAIN: Homing = Homing::new(Move::Left, 10_400, 80);
/// // It closes 400 steps before that, and has 200 more to give, which allows a fast approach.
/// const FAST: Homing = PLAIN.with_switch_at(-400).with_overtravel(200);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Homing {
    pub(super) toward: Move,
    travel: u32,
    back_off: u32,
    overtravel: u32,
    release_within: Option<u32>,
    debounce_us: u32,
    switch_at: Option<i64>,
}

impl Homing {
    /// The switch lies `toward` that side, at most `travel` away. Having found it, the head draws
    /// back until it opens and by up to `back_off` more, then touches it at the
    /// [ramp's](super::Ramp::new) slowest speed. Home is where two touches in a row agree, to
    /// within 8 steps.
    pub const fn new(toward: Move, travel: u32, back_off: u32) -> Self {
        Self {
            toward,
            travel,
            back_off,
            overtravel: 0,
            release_within: None,
            debounce_us: 2_000,
            switch_at: None,
        }
    }

    /// Where the switch closes, in steps from cell `[0, 0]`. The default is the last cell on its own
    /// side of the grid, and it may not be further in than that.
    #[must_use]
    pub const fn with_switch_at(self, steps: i64) -> Self {
        Self {
            switch_at: Some(steps),
            ..self
        }
    }

    /// How far the head may run on after the switch has closed. The first approach is as fast as
    /// can be braked in that distance. The default is 0, which keeps it at the slowest speed.
    #[must_use]
    pub const fn with_overtravel(self, overtravel: u32) -> Self {
        Self { overtravel, ..self }
    }

    /// How far the head may draw away from a closed switch before it must have opened. Homing never
    /// takes the head further than this the wrong way from where it began, whatever the switch
    /// reads. The default is the overtravel and the back-off together.
    #[must_use]
    pub const fn with_release_within(self, steps: u32) -> Self {
        Self {
            release_within: Some(steps),
            ..self
        }
    }

    /// A change of the switch counts only if it lasts this long. The default is 2,000 µs.
    ///
    /// A glitch can also hide the closing of the switch. So each step of a touch takes this much
    /// longer, as does each step of an approach that has no overtravel to spare.
    #[must_use]
    pub const fn with_debounce_us(self, debounce_us: u32) -> Self {
        Self {
            debounce_us,
            ..self
        }
    }

    pub(super) const fn axis(&self) -> Axis {
        Axis::of(self.toward)
    }

    pub(super) fn switch_at(&self, config: &GantryConfig) -> i64 {
        self.switch_at.unwrap_or(self.edge_of_grid(config))
    }

    pub(super) fn check(&self, config: &GantryConfig) -> Result<(), MotionError> {
        let (switch, edge) = (self.switch_at(config), self.edge_of_grid(config));
        match switch == edge || (switch > edge) == is_forward(self.toward) {
            true => Ok(()),
            false => Err(MotionError::SwitchInsideGrid(self.axis())),
        }
    }

    fn edge_of_grid(&self, config: &GantryConfig) -> i64 {
        let last_cell = match is_forward(self.toward) {
            true => config.cells(self.axis()).saturating_sub(1),
            false => 0,
        };
        i64::from(last_cell).wrapping_mul(config.steppers[self.axis()].steps_per_cell.into())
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
            let spare_ns = spare_steps * u64::from(ramp.interval_ns(speed, &mut [0; 4]));
            if spare_ns >= u64::from(self.debounce_us) * 1_000 {
                return Some(speed);
            }
            speed = speed.checked_sub(speed / 8 + 1)?;
        }
    }
}

/// Homing goes through these in order, and repeats the last three until two touches agree. Each is
/// one segment, unless a glitch cuts it short.
///
/// One false reading, however long, cannot fake two touches: the switch must be seen to open
/// between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Stage {
    /// It makes no step if the switch is closed from the start.
    Approach,
    Release,
    BackOff,
    Touch,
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
    /// Where the head is, in steps toward the switch from where it began.
    advance: i64,
    /// The advance at the last touch.
    last_touch: Option<i64>,
    touches_left: u8,
    /// Whether a step waits even to be sure that the switch is still open.
    checks_each_step: bool,
    debounce: Option<Debounce>,
}

impl HomingProgress {
    pub const fn new(homing: Homing) -> Self {
        Self {
            homing,
            stage: Stage::Approach,
            succeeded: false,
            steps_left: homing.travel,
            advance: 0,
            last_touch: None,
            touches_left: MAX_TOUCHES,
            checks_each_step: false,
            debounce: None,
        }
    }

    /// Takes a reading of the switch from just before a planned step, or from the end of the
    /// segment, and brakes if the switch has done its part. To be sure of a reading, it gives the
    /// microseconds for which the head must stand still until the next.
    pub fn heed(
        &mut self,
        closed: bool,
        segment: &mut Segment,
    ) -> Result<Option<u32>, MotionError> {
        let arrived = match self.stage {
            Stage::BackOff => segment.is_over() && !closed,
            _ => closed == self.seeks_switch(),
        };
        if arrived && !segment.can_pause() {
            // A fast head has to brake on suspicion. It makes sure once it is at rest.
            segment.brake_from_planned_step();
        }
        // The head may have begun behind the switch, with no overtravel left for a hasty step.
        let is_wary = self.checks_each_step || self.advance == 0;
        let in_doubt = arrived || is_wary || self.debounce.is_some();
        if segment.is_over() || (in_doubt && segment.can_pause()) {
            let debounce = self.debounce.get_or_insert(Debounce::new(closed));
            let wait_us = debounce.wait_us(closed, self.homing.debounce_us);
            match wait_us.ok_or(MotionError::SwitchUnsteady(self.homing.axis()))? {
                0 => (self.debounce, self.succeeded) = (None, arrived),
                us => return Ok(Some(us)),
            }
        }
        if self.succeeded {
            segment.brake_from_planned_step();
        }
        if !segment.is_over() {
            let step = if self.seeks_switch() { 1 } else { -1 };
            self.advance = self.advance.wrapping_add(step);
            self.steps_left = self.steps_left.saturating_sub(1);
        }
        Ok(None)
    }

    /// The next segment, or `None` when the head rests where the switch closes.
    pub fn next_segment(&mut self, config: &GantryConfig) -> Result<Option<Segment>, MotionError> {
        let (toward, axis) = (self.homing.toward, self.homing.axis());
        if self.succeeded {
            if self.stage == Stage::Touch && self.count_touch()? {
                return Ok(None);
            }
            (self.stage, self.steps_left) = self.next_stage();
        } else if self.steps_left == 0 {
            return Err(match self.seeks_switch() {
                true => MotionError::SwitchNeverClosed(axis),
                false => MotionError::SwitchNeverOpened(axis),
            });
        }
        let ramp = &config.steppers[axis].ramp;
        let (heading, speed) = match self.stage {
            Stage::Approach => (toward, self.homing.approach_speed(ramp)),
            Stage::Release => (toward.opposite(), Some(0)),
            Stage::BackOff => (toward.opposite(), Some(u32::MAX)),
            Stage::Touch => (toward, None),
        };
        (self.succeeded, self.checks_each_step) = (false, speed.is_none());
        let segment = Segment::new(heading, self.steps_left);
        Ok(Some(segment.braking_within(speed.unwrap_or(0))))
    }

    /// The stage after this one, and its travel.
    fn next_stage(&self) -> (Stage, u32) {
        let homing = &self.homing;
        let usual_release = homing.overtravel.saturating_add(homing.back_off);
        let release = homing.release_within.unwrap_or(usual_release);
        // After a false closing, the far end may be no further off than where the head began.
        let room = saturate(u64::from(release).saturating_add_signed(self.advance));
        let touch = release.saturating_add(homing.back_off).min(homing.travel);
        match self.stage {
            Stage::Approach | Stage::Touch => (Stage::Release, release.min(room)),
            Stage::Release => (Stage::BackOff, homing.back_off.min(room)),
            Stage::BackOff => (Stage::Touch, touch),
        }
    }

    /// Whether the touch just made agrees with the one before it.
    fn count_touch(&mut self) -> Result<bool, MotionError> {
        let before = self.last_touch.replace(self.advance);
        let agrees = before.is_some_and(|before| before.abs_diff(self.advance) <= AGREEMENT);
        self.touches_left = self.touches_left.saturating_sub(1);
        match agrees || self.touches_left > 0 {
            true => Ok(agrees),
            false => Err(MotionError::SwitchUnsteady(self.homing.axis())),
        }
    }

    fn seeks_switch(&self) -> bool {
        matches!(self.stage, Stage::Approach | Stage::Touch)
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
