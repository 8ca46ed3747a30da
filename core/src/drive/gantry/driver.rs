use core::ops::ControlFlow;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, InputPin, OutputPin, PinState};
#[cfg(feature = "async")]
use embedded_hal_async::delay::DelayNs as AsyncDelayNs;

use super::{
    GantryAction, GantryConfig, GantryError, GantrySequencer, Guarded, Homing, Position, Trip,
};
use crate::drive::{Axis, Ending, NoPin};
use crate::{Cell, Move};

type PinError<Pin> = <Pin as ErrorType>::Error;
pub(super) type GantryResult<T, XS, XD, YS, YD, E> =
    Result<T, GantryError<PinError<XS>, PinError<XD>, PinError<YS>, PinError<YD>, PinError<E>>>;
type NewGantry<XS, XD, YS, YD, E> = GantryResult<Gantry<XS, XD, YS, YD, E>, XS, XD, YS, YD, E>;

/// The two pins of one stepper driver chip.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motor<S, D> {
    step: S,
    direction: D,
}

impl<S: OutputPin, D: OutputPin> Motor<S, D> {
    /// The pins wired to STEP and DIR.
    pub const fn new(step: S, direction: D) -> Self {
        Self { step, direction }
    }

    /// Gives back the STEP and DIR pins.
    pub fn release(self) -> (S, D) {
        (self.step, self.direction)
    }
}

/// A head that two stepper motors carry over a grid, with an optional enable pin for both.
///
/// ```
/// use core::ops::ControlFlow::Continue;
/// use tiltrack_core::drive::{Gantry, GantryConfig, Motor};
/// use tiltrack_core::embedded_hal::{delay::DelayNs, digital::OutputPin};
/// use tiltrack_core::{Cell, coaster::Route};
///
/// fn scan<P: OutputPin>(
///     config: GantryConfig,
///     route: Route,
///     (x, y): (Motor<P, P>, Motor<P, P>),
///     delay: &mut impl DelayNs,
///     mut take_reading: impl FnMut(Cell),
/// ) -> Option<()> {
///     let mut gantry = Gantry::new(config, x, y).ok()?;
///     for cell in route.cells() {
///         gantry.go_to(cell, delay, |_| Continue(())).ok()?;
///         delay.delay_ms(50); // Let the head settle.
///         take_reading(cell);
///     }
///     gantry.idle().ok()
/// }
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Gantry<XS, XD, YS, YD, E = NoPin> {
    pub(super) sequencer: GantrySequencer,
    x: Motor<XS, XD>,
    y: Motor<YS, YD>,
    enable: E,
    enable_active_high: bool,
    motors_are_on: bool,
}

impl<XS: OutputPin, XD: OutputPin, YS: OutputPin, YD: OutputPin> Gantry<XS, XD, YS, YD> {
    /// Sets every pin low, and takes the head to be on cell `[0, 0]`. That is trusted unless
    /// [homing is required](GantryConfig::with_homing_required).
    ///
    /// # Errors
    ///
    /// The first pin that could not be set.
    pub fn new(
        config: GantryConfig,
        x: Motor<XS, XD>,
        y: Motor<YS, YD>,
    ) -> NewGantry<XS, XD, YS, YD, NoPin> {
        let mut gantry = Self {
            sequencer: GantrySequencer::new(config),
            x,
            y,
            enable: NoPin,
            enable_active_high: false,
            motors_are_on: false,
        };
        gantry.idle()?;
        Ok(gantry)
    }

    /// Adds a pin that powers both motors while it is `active`, and switches them off.
    /// The A4988, the DRV8825 and the TMC2208 are active low.
    ///
    /// # Errors
    ///
    /// The pin could not be set.
    pub fn with_enable<E: OutputPin>(
        self,
        mut enable: E,
        active: PinState,
    ) -> NewGantry<XS, XD, YS, YD, E> {
        enable.set_state(!active).map_err(GantryError::Enable)?;
        Ok(Gantry {
            sequencer: self.sequencer,
            x: self.x,
            y: self.y,
            enable,
            enable_active_high: active.into(),
            motors_are_on: false,
        })
    }
}

/// The motions.
impl<XS: OutputPin, XD: OutputPin, YS: OutputPin, YD: OutputPin, E: OutputPin>
    Gantry<XS, XD, YS, YD, E>
{
    /// Powers the motors and follows a trip, with one ramp up and down for each straight run.
    /// The motors stay powered afterwards, to hold the head, until [`idle`](Self::idle).
    ///
    /// `on_step` is called after each step, so it sees each [cell](Position::cell) reached. It runs
    /// at speed with STEP high, so keep it short. `Break` asks for a soft stop; the steps of the
    /// ramp down are reported too. After a stop or an error, following the same trip goes on from
    /// where the head is.
    ///
    /// # Errors
    ///
    /// If a pin fails, it tries for idle levels and returns the first error. If the travel limits
    /// refuse a move, it comes to rest before that move and returns [`GantryError::Motion`]. So it does,
    /// before it touches a pin, if the gantry [must be homed](GantryConfig::with_homing_required).
    pub fn follow(
        &mut self,
        trip: &mut Trip<impl Iterator<Item = Move>>,
        delay: &mut impl DelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.guarded(never).follow(trip, delay, on_step)
    }

    /// Goes to a cell from anywhere, along X and then along Y, and returns at rest with STEP low.
    /// After a stop or an error, call it again. `on_step` is as for [`follow`](Self::follow).
    ///
    /// # Errors
    ///
    /// A pin failed. Or the cell is outside the travel limits, or the gantry
    /// [must be homed](GantryConfig::with_homing_required), and then no pin is touched.
    pub fn go_to(
        &mut self,
        cell: Cell,
        delay: &mut impl DelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.guarded(never).go_to(cell, delay, on_step)
    }

    /// Finds one axis's home switch, which reads `active` when closed, and sets the position from
    /// it. The head leaves the switch if it is on it, approaches, backs off, touches it slowly and
    /// rests there.
    ///
    /// # Errors
    ///
    /// A pin failed, or the switch did not close or open within the travel allowed. The position is
    /// then not [trusted](Position::is_trusted).
    pub fn home(
        &mut self,
        homing: Homing,
        switch: &mut impl InputPin,
        active: PinState,
        delay: &mut impl DelayNs,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.guarded(never).home(homing, switch, active, delay)
    }

    /// [`follow`](Self::follow) with an async delay.
    ///
    /// Dropping the future stops the pulses with no ramp. The count of steps and the trip stay
    /// right, but a fast motor may slip, so its position is no longer
    /// [trusted](Position::is_trusted).
    ///
    /// # Errors
    ///
    /// As for [`follow`](Self::follow).
    #[cfg(feature = "async")]
    pub async fn follow_async(
        &mut self,
        trip: &mut Trip<impl Iterator<Item = Move>>,
        delay: &mut impl AsyncDelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.guarded(never).follow_async(trip, delay, on_step).await
    }

    /// [`go_to`](Self::go_to) with an async delay. It may be dropped as
    /// [`follow_async`](Self::follow_async) may.
    ///
    /// # Errors
    ///
    /// As for [`go_to`](Self::go_to).
    #[cfg(feature = "async")]
    pub async fn go_to_async(
        &mut self,
        cell: Cell,
        delay: &mut impl AsyncDelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.guarded(never).go_to_async(cell, delay, on_step).await
    }

    /// [`home`](Self::home) with an async delay.
    ///
    /// # Errors
    ///
    /// As for [`home`](Self::home).
    #[cfg(feature = "async")]
    pub async fn home_async(
        &mut self,
        homing: Homing,
        switch: &mut impl InputPin,
        active: PinState,
        delay: &mut impl AsyncDelayNs,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        let mut guarded = self.guarded(never);
        guarded.home_async(homing, switch, active, delay).await
    }

    /// Lends out the gantry under the watch of an emergency stop or of limit switches.
    ///
    /// `must_halt` is asked before motors that are off are switched on, and just before every step,
    /// the first included. It is told which way the step would go, or the way back if the motion
    /// has no step. If it says `true`, that is not done and the motion ends with
    /// [`Ending::Halted`]. A head that was at speed may slip, so its position is then no longer
    /// [trusted](Position::is_trusted).
    pub fn guarded<H: FnMut(Move) -> bool>(&mut self, must_halt: H) -> Guarded<'_, Self, H> {
        Guarded {
            gantry: self,
            must_halt,
        }
    }
}

impl<XS: OutputPin, XD: OutputPin, YS: OutputPin, YD: OutputPin, E: OutputPin>
    Gantry<XS, XD, YS, YD, E>
{
    /// Whether the last motion was asked to stop. A `Break` during its final ramp down changes
    /// nothing, so the motion ends as `Finished` and only this tells of it.
    pub const fn stop_requested(&self) -> bool {
        self.sequencer.stop_requested()
    }

    /// Where the head is.
    pub const fn position(&self) -> &Position {
        self.sequencer.position()
    }

    /// Declares where the head is on one axis, in steps from cell `[0, 0]`.
    pub fn set_position(&mut self, axis: Axis, steps: i64) {
        self.sequencer.set_position(axis, steps);
    }

    /// Switches the motors off and sets STEP and DIR low.
    ///
    /// If a future was dropped in mid-pulse, that axis's pins stay as they are until the next
    /// motion, so that the pulse is not cut short, and the position is no longer
    /// [trusted](Position::is_trusted). To end the pulse first, follow an empty trip.
    ///
    /// # Errors
    ///
    /// The first pin that could not be set. It still tries the others.
    pub fn idle(&mut self) -> GantryResult<(), XS, XD, YS, YD, E> {
        let mut outcome = Ok(());
        for action in self.sequencer.idle() {
            outcome = outcome.and(self.write(action));
        }
        outcome
    }

    /// Gives back the X motor, the Y motor and the enable pin.
    pub fn release(self) -> (Motor<XS, XD>, Motor<YS, YD>, E) {
        (self.x, self.y, self.enable)
    }

    pub(super) fn begin(&mut self, start: impl FnOnce(&mut GantrySequencer)) {
        start(&mut self.sequencer);
        if self.motors_are_on {
            self.sequencer.motors_stayed_on();
        }
    }

    pub(super) fn write(&mut self, action: GantryAction) -> GantryResult<(), XS, XD, YS, YD, E> {
        use GantryAction::{Direction, Enable, Step};

        match action {
            Step(Axis::X, high) => set(&mut self.x.step, high).map_err(GantryError::XStep),
            Step(Axis::Y, high) => set(&mut self.y.step, high).map_err(GantryError::YStep),
            Direction(Axis::X, high) => {
                set(&mut self.x.direction, high).map_err(GantryError::XDirection)
            }
            Direction(Axis::Y, high) => {
                set(&mut self.y.direction, high).map_err(GantryError::YDirection)
            }
            Enable(on) => {
                self.motors_are_on = on;
                set(&mut self.enable, on == self.enable_active_high).map_err(GantryError::Enable)
            }
            _ => Ok(()),
        }
    }
}

fn set<P: OutputPin>(pin: &mut P, high: bool) -> Result<(), P::Error> {
    pin.set_state(high.into())
}

/// A plain motion is a guarded one that never has to halt.
fn never(_: Move) -> bool {
    false
}
