use core::mem;

use GantryAction::{Direction, Done, Enable, Failed, Moved, Sense, Step, WaitNs};

use super::config::GantryConfig;
use super::error::MotionError;
use super::goal::{Goal, Trip};
use super::homing::{Homing, HomingProgress};
use super::position::Position;
use super::segment::Segment;
use crate::drive::log::log;
use crate::drive::{Axis, Ending};
use crate::{Cell, Move};

/// A wait is at most 4.29 s, so a longer wake-up comes in slices.
const WAKE_SLICE_US: u32 = 1_000_000;

/// What a [`GantrySequencer`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GantryAction {
    /// Set a STEP pin high (`true`) or low.
    Step(Axis, bool),
    /// Set a DIR pin high (`true`) or low.
    Direction(Axis, bool),
    /// Power both motors (`true`) or let them go, if there is an enable pin.
    Enable(bool),
    /// Ask again this many nanoseconds from now, and no sooner.
    WaitNs(u32),
    /// The head has made a step. [`position`](GantrySequencer::position) says whether it reached a
    /// cell.
    Moved,
    /// The gantry is at rest, until the next motion is started.
    Done(Ending),
    /// Read this axis's home switch, and call [`switch_closed`](GantrySequencer::switch_closed) if
    /// it is closed. Only homing asks.
    Sense(Axis),
    /// The gantry is at rest and cannot go on. The next action is `Done(Ending::Stopped)`.
    Failed(MotionError),
}

/// What the sequencer does when it is next asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Phase {
    // Once for each motion. One that was cut off may have left STEP high, so a motion begins by
    // giving that pulse its time and ending it.
    Recover,
    LowerX,
    LowerY,
    Enable,
    Wake,
    Waited,
    // Once for each segment.
    AtRest,
    Turn,
    // Once for each step. Only homing senses.
    Plan,
    Sense,
    Sensed,
    Rise,
    Count,
    Hold,
    Fall,
    // At the end.
    Done,
}

/// The state machine of a gantry. It does no I/O, so a timer interrupt can run it.
///
/// Asking for an action says that the one before it succeeded. If one fails, [`idle`](Self::idle).
///
/// ```
/// use tiltrack_core::drive::{Axis, GantryAction, GantryConfig, GantrySequencer};
/// use tiltrack_core::drive::{Ramp, Stepper, Timing, Trip};
/// use tiltrack_core::{Cell, Move, coaster::Size};
///
/// let axis = Stepper::new(80, Ramp::new(400, 4_000, 40_000));
/// let config = GantryConfig::new(Size::new(8, 12).unwrap(), axis, axis, Timing::A4988)?;
/// let mut gantry = GantrySequencer::new(config);
/// gantry.set_position(Axis::X, 0);
/// gantry.set_position(Axis::Y, 0);
///
/// let (mut trip, mut now_us) = (Trip::new([Move::Right, Move::Down]), 0);
/// gantry.start();
/// loop {
///     match gantry.next_action(now_us, &mut trip) {
///         GantryAction::WaitNs(ns) => now_us += ns / 1_000, // An interrupt sets its timer.
///         GantryAction::Done(_) => break,
///         GantryAction::Failed(error) => return Err(error.into()),
///         _ => {} // It also sets the pins.
///     }
/// }
/// assert_eq!(gantry.position().cell(), Some(Cell::new(1, 1)));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GantrySequencer {
    config: GantryConfig,
    position: Position,
    phase: Phase,
    goal: Goal,
    segment: Segment,
    now_us: u32,
    /// When the last step was made, or the segment began.
    stepped_us: u32,
    /// How long after that the next step is due.
    interval_ns: u32,
    /// What a guard is told before the motors go on.
    first_heading: Move,
    stop_requested: bool,
    /// Why the motion may make no further step. It has yet to be reported.
    failure: Option<MotionError>,
    ending: Ending,
    /// The axis whose STEP pin was left high, perhaps only a moment ago.
    unfinished_pulse: Option<Axis>,
    wake_left_us: u32,
    switch_closed: bool,
}

impl GantrySequencer {
    /// A gantry at rest, whose position is not yet [trusted](Position::is_trusted).
    pub const fn new(config: GantryConfig) -> Self {
        Self {
            config,
            position: Position::unknown(&config),
            phase: Phase::Done,
            goal: Goal::Follow,
            segment: Segment::new(Move::Left, 0),
            now_us: 0,
            stepped_us: 0,
            interval_ns: 0,
            first_heading: Move::Right,
            stop_requested: false,
            failure: None,
            ending: Ending::Finished,
            unfinished_pulse: None,
            wake_left_us: config.timing.wake_us,
            switch_closed: false,
        }
    }

    /// Begins what [`Gantry::follow`](super::Gantry::follow) does.
    pub fn start(&mut self) {
        self.begin(Goal::Follow);
    }

    /// Begins what [`Gantry::go_to`](super::Gantry::go_to) does.
    pub fn start_go_to(&mut self, cell: Cell) {
        self.begin(Goal::GoTo(cell));
    }

    /// Begins what [`Gantry::home`](super::Gantry::home) does.
    pub fn start_homing(&mut self, homing: Homing) {
        self.begin(Goal::Home(HomingProgress::new(homing)));
    }

    /// Answers [`GantryAction::Sense`].
    pub fn switch_closed(&mut self) {
        self.switch_closed = true;
    }

    /// Ramps down and stops as soon as the acceleration allows, which may be between two cells.
    pub fn stop(&mut self) {
        self.stop_requested = true;
    }

    /// Makes no further step, ends the trust and fails with [`MotionError::Halted`]. Go on asking
    /// for actions, so that a pulse under way gets its time. Motors that are still off stay off.
    pub fn halt(&mut self) {
        self.stop();
        self.cut_off(MotionError::Halted);
    }

    /// Ends the [trust](Position::is_trusted), as for a motor supply that was cut. A motion that is
    /// under way is halted.
    pub fn distrust(&mut self) {
        if self.position.is_trusted() {
            log!(warn, "gantry: the position is no longer trusted");
        }
        (self.position.along.x.trusted, self.position.along.y.trusted) = (false, false);
        // Whatever moved the head may have cut the power too.
        self.wake_left_us = self.config.timing.wake_us;
        if self.phase != Phase::Done {
            self.failure.get_or_insert(MotionError::Halted);
        }
    }

    /// Gives up the motion where it stands, because its wait was cut short. At speed, that ends the
    /// trust.
    pub fn abort(&mut self) {
        let axis = self.segment.axis();
        // A write that failed may still have reached the chip, as a step that was not counted.
        if self.segment.is_at_speed() || self.phase == Phase::Count {
            log!(warn, "gantry: {} may have lost steps", axis);
            self.position.along[axis].trusted = false;
        }
        if matches!(self.phase, Phase::Hold | Phase::Fall) {
            self.unfinished_pulse = Some(axis);
        }
        if mem::replace(&mut self.phase, Phase::Done) != Phase::Done {
            self.failure.get_or_insert(MotionError::Halted);
        }
        self.segment = Segment::new(self.segment.heading, 0);
    }

    /// Gives up any motion and ends the trust. Carry out the actions, which switch the motors off
    /// and set STEP and DIR low. Do so at power-up, and after a pin has failed.
    #[must_use = "the actions must be carried out"]
    pub fn idle(&mut self) -> impl Iterator<Item = GantryAction> + use<> {
        self.distrust();
        self.idle_levels()
    }

    /// Whether a stop or a halt was asked for since the last start, even a stop that came so late
    /// that the motion finished.
    pub const fn stop_requested(&self) -> bool {
        self.stop_requested
    }

    /// The way that the head is about to go, if the last wait led up to a step or to the start of a
    /// motion. This is the moment to look at the limit switches, and [`halt`](Self::halt).
    pub fn imminent_step(&self) -> Option<Move> {
        match self.phase {
            Phase::LowerX => Some(self.first_heading),
            Phase::Sense | Phase::Rise if !self.segment.is_over() => Some(self.segment.heading),
            _ => None,
        }
    }

    /// Where the head is.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Declares where the head is on one axis, in steps from cell `[0, 0]`. A motion that is under
    /// way is [aborted](Self::abort).
    pub fn set_position(&mut self, axis: Axis, steps: i64) {
        self.abort();
        self.position.along[axis].set(steps);
    }

    /// What to do now. `now_us` is a fresh reading of a clock that counts microseconds, and may
    /// wrap at 2³².
    ///
    /// Pass the same trip from [`start`](Self::start) until it is done. The other motions leave the
    /// trip alone, so `&mut Trip::new([])` will do for them.
    pub fn next_action(
        &mut self,
        now_us: u32,
        trip: &mut Trip<impl Iterator<Item = Move>>,
    ) -> GantryAction {
        self.now_us = now_us;
        match self.phase {
            Phase::Recover => {
                let first = self.goal.next_segment(&self.config, &self.position, trip);
                self.first_heading = match first {
                    Ok(Some(first)) => first.heading,
                    // With no step to make, name the way back, which no limit switch bars.
                    _ => self.segment.heading.opposite(),
                };
                self.then(WaitNs(self.config.high_ns), Phase::LowerX)
            }
            Phase::LowerX => {
                self.unfinished_pulse = None;
                self.then(Step(Axis::X, false), Phase::LowerY)
            }
            Phase::LowerY => self.then(Step(Axis::Y, false), Phase::Enable),
            Phase::Enable => self.unless_failed(Enable(true), Phase::Wake),
            Phase::Wake => self.wake(trip),
            Phase::Waited => {
                self.wake_left_us = self.wake_left_us.saturating_sub(WAKE_SLICE_US);
                self.wake(trip)
            }
            Phase::AtRest => self.next_segment(trip),
            Phase::Turn => {
                self.stepped_us = now_us;
                let reversal_ns = self.config.timing.reversal_ns;
                let wait_ns = self.config.high_ns.saturating_add(reversal_ns);
                self.then(WaitNs(wait_ns), Phase::Plan)
            }
            Phase::Plan => self.plan_step(trip),
            Phase::Sense => self.unless_failed(Sense(self.segment.axis()), Phase::Sensed),
            Phase::Sensed => self.heed_switch(trip),
            Phase::Rise => self.rise(),
            // Counting and reporting come before any wait or write, so nothing can cut them off.
            Phase::Count => self.count_step(trip),
            Phase::Hold => self.then(WaitNs(self.config.high_ns), Phase::Fall),
            Phase::Fall => self.then(Step(self.segment.axis(), false), Phase::Plan),
            Phase::Done => self.unless_failed(Done(self.ending), Phase::Done),
        }
    }

    /// Gives up any motion, and lists the idle levels. A pulse that may still be under way is left
    /// for the next motion to end, since the chip might miss it if it were cut short.
    pub(super) fn idle_levels(&mut self) -> impl Iterator<Item = GantryAction> + use<> {
        self.abort();
        let busy = self.unfinished_pulse;
        let axes = [Axis::X, Axis::Y].into_iter();
        let free = axes.filter(move |&axis| busy != Some(axis));
        let steps = free.clone().map(|axis| Step(axis, false));
        let directions = free.map(|axis| Direction(axis, false));
        steps.chain([Enable(false)]).chain(directions)
    }

    fn begin(&mut self, goal: Goal) {
        self.abort();
        (self.goal, self.stop_requested, self.switch_closed) = (goal, false, false);
        self.failure = goal.check(&self.config, &self.position).err();
        if self.failure.is_none() {
            self.phase = Phase::Recover;
            if let Goal::Home(progress) = goal {
                self.position.along[progress.homing.axis()].trusted = false;
            }
        }
    }

    /// Asks for `action` now, and goes on from `next` when it is done.
    fn then(&mut self, action: GantryAction, next: Phase) -> GantryAction {
        self.phase = next;
        action
    }

    #[inline]
    fn unless_failed(&mut self, action: GantryAction, next: Phase) -> GantryAction {
        match self.failure {
            Some(error) => self.fail(error),
            None => self.then(action, next),
        }
    }

    /// A wait that is long enough even if it ends a tick early.
    fn wait_at_least(&self, ns: u32) -> GantryAction {
        WaitNs(ns.saturating_add(nanoseconds(self.config.tick_us)))
    }

    fn wake(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        match self.wake_left_us.min(WAKE_SLICE_US) {
            0 => self.next_segment(trip),
            us => self.unless_failed(self.wait_at_least(nanoseconds(us)), Phase::Waited),
        }
    }

    fn next_segment(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        if let Some(error) = self.failure {
            return self.fail(error);
        }
        match self.goal.next_segment(&self.config, &self.position, trip) {
            Ok(None) => self.end(Ending::Finished),
            _ if self.stop_requested => self.end(Ending::Stopped),
            Err(error) => self.fail(error),
            Ok(Some(segment)) => {
                log!(debug, "gantry: run {}", segment.heading);
                let stepper = &self.config.steppers[segment.axis()];
                self.segment = segment.braking_within(stepper.ramp.top_braking_steps);
                let high = segment.is_forward() != stepper.reversed;
                self.then(Direction(segment.axis(), high), Phase::Turn)
            }
        }
    }

    fn plan_step(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        if self.stop_requested {
            self.segment.brake();
        }
        let stepper = &self.config.steppers[self.segment.axis()];
        while self.segment.wants_another_cell() {
            self.segment
                .extend(stepper.steps_per_cell, || trip.extend_segment());
        }
        let (wait_ns, next) = match self.segment.plan_step(&stepper.ramp) {
            // The interval counts from when the last step was really made. So the time that has
            // gone on its pulse does not slow the head, and a late step does not hurry the next.
            Some(interval_ns) => {
                self.interval_ns = interval_ns;
                let high_ns = self.config.high_ns;
                let spent_ns = nanoseconds(self.since_step_us()).max(high_ns);
                let left_ns = interval_ns.saturating_sub(spent_ns);
                (left_ns.max(high_ns), Phase::Rise)
            }
            // Give the last step its time before turning or handing back.
            None => (stepper.ramp.slowest_interval_ns, Phase::AtRest),
        };
        // The switch is read after the wait, when the motor has had time to make the last step.
        let is_homing = matches!(self.goal, Goal::Home(_));
        self.then(WaitNs(wait_ns), if is_homing { Phase::Sense } else { next })
    }

    fn heed_switch(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        let closed = mem::take(&mut self.switch_closed);
        let Goal::Home(progress) = &mut self.goal else {
            return self.rise();
        };
        match progress.heed(closed, &mut self.segment) {
            Ok(Some(us)) => self.then(self.wait_at_least(nanoseconds(us)), Phase::Sense),
            Ok(None) if self.segment.is_over() => self.next_segment(trip),
            Ok(None) => self.rise(),
            Err(error) => self.fail(error),
        }
    }

    #[inline]
    fn rise(&mut self) -> GantryAction {
        if self.is_early() {
            self.cut_off(MotionError::Early);
        }
        self.cut_off_if_late();
        self.unless_failed(Step(self.segment.axis(), true), Phase::Count)
    }

    fn count_step(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        // The caller may also have been held up between reading the clock and writing the pin.
        self.cut_off_if_late();
        self.stepped_us = self.now_us;
        self.segment.count_step();
        let coordinate = &mut self.position.along[self.segment.axis()];
        coordinate.step(self.segment.is_forward());
        if coordinate.is_on_cell() && matches!(self.goal, Goal::Follow) {
            trip.finish_move(self.position.cell());
            log!(trace, "gantry: reached {}", self.position.cell());
        }
        self.then(Moved, Phase::Hold)
    }

    /// The time that has surely passed. Two readings of the clock may overstate it by a tick.
    #[inline]
    fn since_step_us(&self) -> u32 {
        let elapsed_us = self.now_us.wrapping_sub(self.stepped_us);
        elapsed_us.saturating_sub(self.config.tick_us)
    }

    /// Whether the clock has fallen behind the waits, or gone back. Such a clock would hide a late
    /// step, and cut short the wait after it catches up.
    #[inline]
    fn is_early(&self) -> bool {
        // Each of a step's two waits may end a tick early, and the clock may hide a third tick.
        let elapsed_us = self.now_us.wrapping_sub(self.stepped_us);
        let most_us = elapsed_us.wrapping_add(self.config.tick_us.wrapping_mul(3));
        // Dividing by 1,024 is quick, and lets the clock run 2% slower than the delay.
        most_us.cast_signed() < (self.interval_ns / 1_024).cast_signed()
    }

    /// To a fast motor, a late step is a dead stop and a start with no ramp.
    #[inline]
    fn cut_off_if_late(&mut self) {
        let elapsed_us = self.since_step_us();
        if let Some(beyond_limit_us) = elapsed_us.checked_sub(self.config.late_limit_us)
            && nanoseconds(beyond_limit_us) > self.interval_ns
            && !self.segment.can_pause()
        {
            self.cut_off(MotionError::Late);
        }
    }

    #[cold]
    fn cut_off(&mut self, error: MotionError) {
        self.failure.get_or_insert(error);
        self.distrust();
    }

    fn end(&mut self, ending: Ending) -> GantryAction {
        (self.phase, self.ending) = (Phase::Done, ending);
        if let (Goal::Home(HomingProgress { homing, .. }), Ending::Finished) = (self.goal, ending) {
            log!(info, "gantry: homed {}", homing.axis());
            self.set_position(homing.axis(), homing.switch_at(&self.config));
        }
        let (x, y) = (self.position.steps(Axis::X), self.position.steps(Axis::Y));
        log!(info, "gantry: at rest on step ({}, {}), {}", x, y, ending);
        Done(ending)
    }

    #[cold]
    fn fail(&mut self, error: MotionError) -> GantryAction {
        log!(warn, "gantry: {}", error);
        self.segment = Segment::new(self.segment.heading, 0);
        (self.failure, self.ending) = (None, Ending::Stopped);
        self.then(Failed(error), Phase::Done)
    }
}

/// It saturates at 4 s, which is longer than any interval between two steps.
#[inline]
fn nanoseconds(us: u32) -> u32 {
    us.min(4_000_000) * 1_000
}
