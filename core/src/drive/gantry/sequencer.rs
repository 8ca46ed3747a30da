use core::mem;

use GantryAction::{Direction, Done, Enable, Failed, Moved, Sense, Step, WaitNs};

use super::config::GantryConfig;
use super::error::MotionError;
use super::goal::{Goal, Trip, check_limits};
use super::homing::{Homing, HomingProgress};
use super::position::{Coordinate, Position};
use super::segment::Segment;
use crate::drive::log::log;
use crate::drive::{Axis, Ending};
use crate::{Cell, Move};

/// A wait is at most 4.29 s, so a longer wake-up comes in slices.
const WAKE_SLICE_US: u32 = 1_000_000;

/// What a [`GantrySequencer`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The derive would list every field's type in the public impl. This keeps it as it was released.
#[cfg_attr(feature = "defmt", defmt(bound(Axis: defmt::Format, Ending: defmt::Format)))]
#[non_exhaustive]
pub enum GantryAction {
    /// Set a STEP pin high (`true`) or low.
    Step(Axis, bool),
    /// Set a DIR pin high (`true`) or low.
    Direction(Axis, bool),
    /// Power both motors (`true`) or let them go, if there is an enable pin.
    Enable(bool),
    /// Let at least this many nanoseconds pass.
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
    // Before homing, to learn which way its first step will go.
    Glance,
    // Once for each motion. One that was cut off may have left STEP high, so a motion begins by
    // giving that pulse its time and ending it.
    Recover,
    LowerX,
    LowerY,
    Enable,
    Wake,
    KeepWaking,
    // Once for each segment.
    AtRest,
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
/// Asking for an action says that the one before it succeeded. If one fails, call
/// [`abort`](Self::abort) and apply [`IDLE`](Self::IDLE).
///
/// ```
/// use tiltrack_core::drive::{GantryAction, GantryConfig, GantrySequencer};
/// use tiltrack_core::drive::{Ramp, Stepper, Timing, Trip};
/// use tiltrack_core::{Cell, Move};
///
/// let axis = Stepper::new(80, Ramp::new(400, 4_000, 40_000));
/// let mut gantry = GantrySequencer::new(GantryConfig::new(axis, axis, Timing::A4988)?);
/// let mut trip = Trip::new([Move::Right, Move::Down]);
/// let mut cells = Vec::new();
/// gantry.start();
/// loop {
///     match gantry.next_action(&mut trip) {
///         GantryAction::Moved => cells.extend(gantry.position().cell()),
///         GantryAction::Done(_) => break,
///         _ => {} // An interrupt would set the pin or, on `WaitNs`, set its timer and return.
///     }
/// }
/// assert_eq!(cells, [Cell::new(0, 1), Cell::new(1, 1)]);
/// # Ok::<(), tiltrack_core::drive::ConfigError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The derive would list every field's type in the public impl. This keeps it as it was released.
#[cfg_attr(feature = "defmt", defmt(bound(GantryConfig: defmt::Format, Position: defmt::Format, Phase: defmt::Format)))]
pub struct GantrySequencer {
    config: GantryConfig,
    position: Position,
    phase: Phase,
    goal: Goal,
    segment: Segment,
    /// What a guard is told before the motors go on.
    first_heading: Move,
    /// The stop or halt that was asked for during this motion.
    request: Option<Ending>,
    ending: Ending,
    /// A reason to refuse the motion that has yet to be reported.
    refusal: Option<MotionError>,
    /// The axis whose STEP pin was left high, perhaps only a moment ago.
    unfinished_pulse: Option<Axis>,
    wake_left_us: u32,
    motors_stayed_on: bool,
    switch_closed: bool,
}

impl GantrySequencer {
    /// The pins' idle levels, to be set at power-up and after an error.
    pub const IDLE: &[GantryAction] = &[
        Step(Axis::X, false),
        Step(Axis::Y, false),
        Enable(false),
        Direction(Axis::X, false),
        Direction(Axis::Y, false),
    ];

    /// A gantry at rest on cell `[0, 0]`, which is trusted unless
    /// [homing is required](GantryConfig::with_homing_required).
    pub const fn new(config: GantryConfig) -> Self {
        Self {
            config,
            position: Position::origin(!config.homing_required),
            phase: Phase::Done,
            goal: Goal::Follow,
            segment: Segment::new(Move::Left, 0),
            first_heading: Move::Right,
            request: None,
            ending: Ending::Finished,
            refusal: None,
            unfinished_pulse: None,
            wake_left_us: config.wake_us,
            motors_stayed_on: false,
            switch_closed: false,
        }
    }

    /// Begins or resumes a trip, from rest.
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

    /// Says, after a start, that the motors have not been off since the last motion. The sequencer
    /// cannot see the enable pin, so without this it waits for them to [wake] at every start.
    ///
    /// [wake]: super::Timing::with_wake_us
    pub fn motors_stayed_on(&mut self) {
        self.motors_stayed_on = true;
    }

    /// Answers [`GantryAction::Sense`].
    pub fn switch_closed(&mut self) {
        self.switch_closed = true;
    }

    /// Ramps down and stops as soon as the acceleration allows, which may be between two cells.
    pub fn stop(&mut self) {
        self.request.get_or_insert(Ending::Stopped);
    }

    /// Makes no further step. Go on asking for actions, so that a pulse under way gets its time.
    /// Motors that are still off stay off.
    pub fn halt(&mut self) {
        self.request = Some(Ending::Halted);
    }

    /// Gives up the motion where it stands, because an action failed or its wait was cut short.
    pub fn abort(&mut self) {
        let axis = self.segment.axis();
        // A write that failed may still have reached the chip, as a step that was not counted.
        if self.segment.is_at_speed() || self.phase == Phase::Count {
            self.distrust(axis);
        }
        if matches!(self.phase, Phase::Hold | Phase::Fall) {
            self.unfinished_pulse = Some(axis);
        }
        if self.phase != Phase::Done {
            (self.phase, self.ending) = (Phase::Done, Ending::Halted);
        }
        self.segment = Segment::new(self.segment.heading, 0);
    }

    /// Whether a stop or a halt was asked for since the last start, even one that came so late that
    /// the motion finished.
    pub const fn stop_requested(&self) -> bool {
        self.request.is_some()
    }

    /// The way that the head is about to step, if the last wait led up to a step or to switching
    /// the motors on for one. This is the moment to look at the limit switches, and
    /// [`halt`](Self::halt).
    pub fn imminent_step(&self) -> Option<Move> {
        match self.phase {
            Phase::LowerX if !self.motors_stayed_on => Some(self.first_heading),
            Phase::Sense | Phase::Rise if !self.segment.is_over() => Some(self.segment.heading),
            _ => None,
        }
    }

    /// Where the head is.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Declares where the resting head is on one axis, in steps from cell `[0, 0]`.
    pub fn set_position(&mut self, axis: Axis, steps: i64) {
        let steps_per_cell = self.config.steppers[axis].steps_per_cell;
        *self.position.along_mut(axis) = Coordinate::new(steps, steps_per_cell);
    }

    /// What to do now. Pass the same trip from [`start`](Self::start) until it is done. The other
    /// motions leave the trip alone, so `&mut Trip::new([])` will do for them.
    pub fn next_action(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        match self.phase {
            Phase::Glance | Phase::Recover => self.prepare(trip),
            Phase::LowerX => {
                self.unfinished_pulse = None;
                self.then(Step(Axis::X, false), Phase::LowerY)
            }
            Phase::LowerY => self.then(Step(Axis::Y, false), Phase::Enable),
            Phase::Enable if self.is_halted() && !self.motors_stayed_on => self.end(Ending::Halted),
            Phase::Enable => self.then(Enable(true), Phase::Wake),
            Phase::Wake | Phase::KeepWaking => match self.next_wake_slice_ns() {
                0 => self.next_segment(trip),
                ns => self.then(WaitNs(ns), Phase::KeepWaking),
            },
            Phase::AtRest => self.next_segment(trip),
            Phase::Plan => self.plan_step(trip),
            Phase::Sense => self.then(Sense(self.segment.axis()), Phase::Sensed),
            Phase::Sensed => self.heed_switch(trip),
            Phase::Rise => self.rise(),
            // Counting and reporting come before any wait or write, so nothing can cut them off.
            Phase::Count => {
                self.count_step(trip);
                self.then(Moved, Phase::Hold)
            }
            Phase::Hold => self.then(WaitNs(self.config.high_ns), Phase::Fall),
            Phase::Fall => self.then(Step(self.segment.axis(), false), Phase::Plan),
            Phase::Done => match self.refusal.take() {
                Some(error) => self.fail(error),
                None => Done(self.ending),
            },
        }
    }

    /// [`IDLE`](Self::IDLE), without the writes that would spoil a pulse that is still under way.
    pub(super) fn idle(&mut self) -> impl Iterator<Item = GantryAction> + use<> {
        self.abort();
        let busy = self.unfinished_pulse;
        if let Some(axis) = busy {
            // ENABLE must change all the same, and may do so within its hold time.
            self.distrust(axis);
        }
        Self::IDLE.iter().copied().filter(move |action| {
            !matches!(action, Step(axis, _) | Direction(axis, _) if busy == Some(*axis))
        })
    }

    fn begin(&mut self, goal: Goal) {
        self.abort();
        (self.phase, self.goal, self.request) = (Phase::Recover, goal, None);
        (self.motors_stayed_on, self.switch_closed) = (false, false);
        self.refusal = match goal {
            Goal::Home(progress) => {
                self.position.along_mut(progress.homing.axis()).trusted = false;
                self.phase = Phase::Glance;
                None
            }
            _ if self.config.homing_required && !self.position.is_trusted() => {
                Some(MotionError::NotHomed)
            }
            Goal::GoTo(cell) => check_limits(cell, &self.config).err(),
            Goal::Follow => None,
        };
        if self.refusal.is_some() {
            self.phase = Phase::Done;
        }
    }

    /// Asks for `action` now, and goes on from `next` when it is done.
    fn then(&mut self, action: GantryAction, next: Phase) -> GantryAction {
        self.phase = next;
        action
    }

    fn is_halted(&self) -> bool {
        self.request == Some(Ending::Halted)
    }

    /// Leads up to the first wait. After it, a guard is asked whether the motors may go on.
    fn prepare(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        let closed = mem::take(&mut self.switch_closed);
        if !self.motors_stayed_on {
            if let (Phase::Glance, Goal::Home(progress)) = (self.phase, &self.goal) {
                return self.then(Sense(progress.homing.axis()), Phase::Recover);
            }
            let first = self
                .goal
                .first_heading(&self.config, &self.position, trip, closed);
            // With no step to make, name the way back, which no limit switch bars.
            self.first_heading = first.unwrap_or(self.segment.heading.opposite());
        }
        self.then(WaitNs(self.config.high_ns), Phase::LowerX)
    }

    /// 0 once the motors are awake.
    fn next_wake_slice_ns(&mut self) -> u32 {
        if self.phase == Phase::KeepWaking {
            self.wake_left_us = self.wake_left_us.saturating_sub(WAKE_SLICE_US);
        } else if !self.motors_stayed_on {
            self.wake_left_us = self.config.wake_us;
        }
        self.wake_left_us.min(WAKE_SLICE_US) * 1_000
    }

    fn next_segment(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        let next = self.goal.next_segment(&self.config, &self.position, trip);
        match (next, self.request) {
            (Ok(None), _) => {
                if let Goal::Home(HomingProgress { homing, .. }) = self.goal {
                    log!(info, "gantry: homed {}", homing.axis());
                    self.set_position(homing.axis(), homing.switch_at);
                }
                self.end(Ending::Finished)
            }
            (_, Some(request)) => self.end(request),
            (Err(error), None) => self.fail(error),
            (Ok(Some(segment)), None) => {
                log!(debug, "gantry: run {}", segment.heading);
                let stepper = &self.config.steppers[segment.axis()];
                self.segment = segment.braking_within(stepper.ramp.top_braking_steps);
                let high = segment.is_forward() != stepper.reversed;
                self.then(Direction(segment.axis(), high), Phase::Plan)
            }
        }
    }

    fn plan_step(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        if self.request.is_some() {
            self.segment.brake();
        }
        let stepper = &self.config.steppers[self.segment.axis()];
        while self.segment.wants_another_cell() {
            self.segment
                .extend(stepper.steps_per_cell, || trip.extend_segment());
        }
        let (wait_ns, next) = match self.segment.plan_step(&stepper.ramp) {
            // The checked top speed leaves this at least as long as the pulse and the set-up time.
            Some(interval_ns) => (interval_ns.wrapping_sub(self.config.high_ns), Phase::Rise),
            // Give the last step its time before turning or handing back.
            None => (stepper.ramp.slowest_interval_ns, Phase::AtRest),
        };
        // The switch is read after the wait, when the motor has had time to make the last step.
        let is_homing = matches!(self.goal, Goal::Home(_));
        self.then(WaitNs(wait_ns), if is_homing { Phase::Sense } else { next })
    }

    fn heed_switch(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) -> GantryAction {
        let (closed, is_halted) = (mem::take(&mut self.switch_closed), self.is_halted());
        let Goal::Home(progress) = &mut self.goal else {
            return self.rise();
        };
        match progress.heed(closed, &mut self.segment) {
            _ if is_halted => self.rise(),
            Ok(Some(ns)) => self.then(WaitNs(ns), Phase::Sense),
            Ok(None) if self.segment.is_over() => self.next_segment(trip),
            Ok(None) => self.rise(),
            Err(error) => self.fail(error),
        }
    }

    #[inline]
    fn rise(&mut self) -> GantryAction {
        if self.is_halted() {
            self.abort();
            return self.end(Ending::Halted);
        }
        self.then(Step(self.segment.axis(), true), Phase::Count)
    }

    fn count_step(&mut self, trip: &mut Trip<impl Iterator<Item = Move>>) {
        self.segment.count_step();
        let axis = self.segment.axis();
        let steps_per_cell = self.config.steppers[axis].steps_per_cell;
        let coordinate = self.position.along_mut(axis);
        coordinate.step(self.segment.is_forward(), steps_per_cell);
        if coordinate.is_on_cell() && matches!(self.goal, Goal::Follow) {
            trip.finish_move();
            log!(trace, "gantry: reached {}", self.position.cell());
        }
    }

    fn distrust(&mut self, axis: Axis) {
        log!(warn, "gantry: {} may have lost steps", axis);
        self.position.along_mut(axis).trusted = false;
    }

    fn end(&mut self, ending: Ending) -> GantryAction {
        let (x, y) = (self.position.steps(Axis::X), self.position.steps(Axis::Y));
        log!(info, "gantry: at rest on step ({}, {}), {}", x, y, ending);
        self.ending = ending;
        self.then(Done(ending), Phase::Done)
    }

    fn fail(&mut self, error: MotionError) -> GantryAction {
        log!(warn, "gantry: {}", error);
        self.ending = Ending::Stopped;
        self.then(Failed(error), Phase::Done)
    }
}
