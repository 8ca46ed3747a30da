use core::fmt;
use core::ops::ControlFlow::{self, Break, Continue};

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{Error, ErrorKind, InputPin, OutputPin, PinState};
#[cfg(feature = "async")]
use embedded_hal_async::delay::DelayNs as AsyncDelayNs;

use super::driver::GantryResult;
use super::{Gantry, GantryAction, GantryError, GantrySequencer, Homing, Position, Trip};
use crate::drive::Ending;
use crate::drive::log::log;
use crate::{Cell, Move};

/// A gantry that halts when told to. See [`Gantry::guarded`].
pub struct Guarded<'a, G, H> {
    pub(super) gantry: &'a mut G,
    pub(super) must_halt: H,
}

impl<XS, XD, YS, YD, E, H> Guarded<'_, Gantry<XS, XD, YS, YD, E>, H>
where
    XS: OutputPin,
    XD: OutputPin,
    YS: OutputPin,
    YD: OutputPin,
    E: OutputPin,
    H: FnMut(Move) -> bool,
{
    /// Where the head is.
    pub const fn position(&self) -> &Position {
        self.gantry.position()
    }

    /// [`Gantry::follow`], until a halt.
    ///
    /// # Errors
    ///
    /// As for [`Gantry::follow`].
    pub fn follow(
        &mut self,
        trip: &mut Trip<impl Iterator<Item = Move>>,
        delay: &mut impl DelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.gantry.begin(GantrySequencer::start);
        self.run(trip, delay, on_step, no_switch)
    }

    /// [`Gantry::go_to`], until a halt.
    ///
    /// # Errors
    ///
    /// As for [`Gantry::go_to`].
    pub fn go_to(
        &mut self,
        cell: Cell,
        delay: &mut impl DelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.gantry.begin(|motion| motion.start_go_to(cell));
        self.run(&mut Trip::new([]), delay, on_step, no_switch)
    }

    /// [`Gantry::home`], until a halt.
    ///
    /// # Errors
    ///
    /// As for [`Gantry::home`].
    pub fn home(
        &mut self,
        homing: Homing,
        switch: &mut impl InputPin,
        active: PinState,
        delay: &mut impl DelayNs,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.gantry.begin(|motion| motion.start_homing(homing));
        self.run(&mut Trip::new([]), delay, go_on, || reads(switch, active))
    }

    /// [`Gantry::follow_async`], until a halt.
    ///
    /// # Errors
    ///
    /// As for [`Gantry::follow`].
    #[cfg(feature = "async")]
    pub async fn follow_async(
        &mut self,
        trip: &mut Trip<impl Iterator<Item = Move>>,
        delay: &mut impl AsyncDelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.gantry.begin(GantrySequencer::start);
        self.run_async(trip, delay, on_step, no_switch).await
    }

    /// [`Gantry::go_to_async`], until a halt.
    ///
    /// # Errors
    ///
    /// As for [`Gantry::go_to`].
    #[cfg(feature = "async")]
    pub async fn go_to_async(
        &mut self,
        cell: Cell,
        delay: &mut impl AsyncDelayNs,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.gantry.begin(|motion| motion.start_go_to(cell));
        let mut trip = Trip::new([]);
        self.run_async(&mut trip, delay, on_step, no_switch).await
    }

    /// [`Gantry::home_async`], until a halt.
    ///
    /// # Errors
    ///
    /// As for [`Gantry::home`].
    #[cfg(feature = "async")]
    pub async fn home_async(
        &mut self,
        homing: Homing,
        switch: &mut impl InputPin,
        active: PinState,
        delay: &mut impl AsyncDelayNs,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        self.gantry.begin(|motion| motion.start_homing(homing));
        let (mut trip, is_closed) = (Trip::new([]), || reads(switch, active));
        self.run_async(&mut trip, delay, go_on, is_closed).await
    }

    fn run(
        &mut self,
        trip: &mut Trip<impl Iterator<Item = Move>>,
        delay: &mut impl DelayNs,
        mut on_step: impl FnMut(&Position) -> ControlFlow<()>,
        mut switch_is_closed: impl FnMut() -> Result<bool, ErrorKind>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        loop {
            match self.act_until_wait(trip, &mut on_step, &mut switch_is_closed)? {
                Continue(ns) => delay.delay_ns(ns),
                Break(ending) => return Ok(ending),
            }
        }
    }

    #[cfg(feature = "async")]
    async fn run_async(
        &mut self,
        trip: &mut Trip<impl Iterator<Item = Move>>,
        delay: &mut impl AsyncDelayNs,
        mut on_step: impl FnMut(&Position) -> ControlFlow<()>,
        mut switch_is_closed: impl FnMut() -> Result<bool, ErrorKind>,
    ) -> GantryResult<Ending, XS, XD, YS, YD, E> {
        /// Tells the sequencer if the future is dropped during a wait.
        struct AbortOnDrop<'a>(&'a mut GantrySequencer);

        impl Drop for AbortOnDrop<'_> {
            fn drop(&mut self) {
                self.0.abort();
            }
        }

        loop {
            match self.act_until_wait(trip, &mut on_step, &mut switch_is_closed)? {
                Continue(ns) => {
                    let waiting = AbortOnDrop(&mut self.gantry.sequencer);
                    delay.delay_ns(ns).await;
                    core::mem::forget(waiting);
                }
                Break(ending) => return Ok(ending),
            }
        }
    }

    fn act_until_wait(
        &mut self,
        trip: &mut Trip<impl Iterator<Item = Move>>,
        on_step: &mut impl FnMut(&Position) -> ControlFlow<()>,
        switch_is_closed: &mut impl FnMut() -> Result<bool, ErrorKind>,
    ) -> GantryResult<ControlFlow<Ending, u32>, XS, XD, YS, YD, E> {
        let gantry = &mut *self.gantry;
        if gantry
            .sequencer
            .imminent_step()
            .is_some_and(&mut self.must_halt)
        {
            gantry.sequencer.halt();
        }
        loop {
            let action = gantry.sequencer.next_action(trip);
            let outcome = match action {
                GantryAction::WaitNs(ns) => return Ok(Continue(ns)),
                GantryAction::Done(ending) => return Ok(Break(ending)),
                GantryAction::Failed(error) => return Err(GantryError::Motion(error)),
                GantryAction::Moved => {
                    if on_step(gantry.position()).is_break() {
                        gantry.sequencer.stop();
                    }
                    Ok(())
                }
                GantryAction::Sense(_) => switch_is_closed()
                    .map(|closed| {
                        if closed {
                            gantry.sequencer.switch_closed();
                        }
                    })
                    .map_err(GantryError::Switch),
                _ => gantry.write(action),
            };
            if let Err(error) = outcome {
                log!(warn, "gantry: {} failed", action);
                // The caller needs the first error, not those that follow from it.
                let _ = gantry.idle();
                return Err(error);
            }
        }
    }
}

// Not derived, because a closure has neither trait.
impl<G: fmt::Debug, H> fmt::Debug for Guarded<'_, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Guarded").field(self.gantry).finish()
    }
}

#[cfg(feature = "defmt")]
impl<G: defmt::Format, H> defmt::Format for Guarded<'_, G, H> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Guarded({})", *self.gantry);
    }
}

fn reads(pin: &mut impl InputPin, level: PinState) -> Result<bool, ErrorKind> {
    let high = pin.is_high().map_err(|error| error.kind())?;
    Ok(PinState::from(high) == level)
}

fn go_on(_: &Position) -> ControlFlow<()> {
    Continue(())
}

fn no_switch() -> Result<bool, ErrorKind> {
    Ok(false)
}
