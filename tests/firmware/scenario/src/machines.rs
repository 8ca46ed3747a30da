//! Both drivers, on pins that record every write and wait in one digest.

use core::cell::Cell;
use core::convert::Infallible;
use core::fmt;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use embedded_hal::digital::PinState;
use embedded_hal::{delay, digital, pwm};
use tiltrack_core::coaster::Size;
use tiltrack_core::drive::{
    Axis, Gantry, GantryConfig, Motor, Pace, Ramp, Servo, Stepper, TableConfig, TiltTable, Timing,
};

use crate::digest::Digest;

const X_STEP: u32 = 1;
const X_DIRECTION: u32 = X_STEP + 1;

/// What has happened on the pins so far.
#[derive(Default)]
pub struct Timeline {
    events: Cell<Digest>,
    elapsed_ns: Cell<u64>,
    ball_out_ns: Cell<u64>,
    /// Where the gantry's head is along X, and which way its next step goes.
    head: Cell<i32>,
    direction: Cell<i32>,
}

impl Timeline {
    /// A table whose sensor sees the ball after that many milliseconds.
    pub fn table(&self, ball_out_ms: u64) -> TiltTable<Wire<'_>, Wire<'_>, Sensor<'_>> {
        let (x, y) = (Servo::new(1_500, 200), Servo::new(1_430, 170).reversed());
        let config = TableConfig::new(x, y, Pace::new(60, 300).with_poll_us(45_000)).unwrap();
        self.ball_out_ns.set(ball_out_ms * 1_000_000);
        let sensor = Sensor(self, |now| now.elapsed_ns.get() >= now.ball_out_ns.get());
        let table = TiltTable::new(config, Wire(self, 1), Wire(self, 2)).unwrap();
        table.with_exit_sensor(sensor, PinState::High)
    }

    /// A gantry on the first of 20 by 30 cells, with 20 steps to a column and 13 to a row.
    pub fn gantry(
        &self,
    ) -> Gantry<Wire<'_>, Wire<'_>, Wire<'_>, Wire<'_>, impl FnMut() -> u32, Wire<'_>> {
        let x = Stepper::new(20, Ramp::new(200, 2_000, 60_000));
        // Squared, this speed needs more than 32 bits.
        let y = Stepper::new(13, Ramp::new(900, 120_000, 400_000_000)).reversed();
        let config = GantryConfig::new(Size::new(20, 30).unwrap(), x, y, Timing::DRV8825)
            .and_then(|config| config.with_tick_hz(125_000_000));
        let motor = |id| Motor::new(Wire(self, id), Wire(self, id + 1));
        let now_us = || (self.elapsed_ns.get() / 1_000) as u32;
        let gantry = Gantry::new(config.unwrap(), motor(X_STEP), motor(3), now_us).unwrap();
        let mut gantry = gantry.with_enable(Wire(self, 5), PinState::Low).unwrap();
        gantry.set_position(Axis::X, 0);
        gantry.set_position(Axis::Y, 0);
        gantry
    }

    /// A switch that is high from 7 steps left of where the gantry starts.
    pub fn home_switch(&self) -> Sensor<'_> {
        Sensor(self, |now| now.head.get() <= -7)
    }

    fn set_pin(&self, wire: u32, high: bool) {
        match wire {
            X_STEP if high => self.head.update(|head| head + self.direction.get()),
            X_DIRECTION => self.direction.set(if high { 1 } else { -1 }),
            _ => {}
        }
        self.record(wire, high.into());
    }

    fn record(&self, source: u32, value: u32) {
        self.events.update(|events| events.then(source).then(value));
    }
}

impl fmt::Display for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {} ns", self.events.get(), self.elapsed_ns.get())
    }
}

impl delay::DelayNs for &Timeline {
    fn delay_ns(&mut self, ns: u32) {
        self.record(0, ns);
        self.elapsed_ns.update(|elapsed| elapsed + u64::from(ns));
    }
}

impl embedded_hal_async::delay::DelayNs for &Timeline {
    async fn delay_ns(&mut self, ns: u32) {
        delay::DelayNs::delay_ns(self, ns);
    }
}

pub(crate) fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(output) = future
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            return output;
        }
    }
}

/// A numbered output.
pub struct Wire<'a>(&'a Timeline, u32);

impl digital::ErrorType for Wire<'_> {
    type Error = Infallible;
}

impl digital::OutputPin for Wire<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.set_pin(self.1, false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.set_pin(self.1, true);
        Ok(())
    }
}

impl pwm::ErrorType for Wire<'_> {
    type Error = Infallible;
}

impl pwm::SetDutyCycle for Wire<'_> {
    fn max_duty_cycle(&self) -> u16 {
        u16::MAX
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Infallible> {
        self.0.record(self.1, duty.into());
        Ok(())
    }
}

/// An input whose level follows from what has happened.
pub struct Sensor<'a>(&'a Timeline, fn(&Timeline) -> bool);

impl digital::ErrorType for Sensor<'_> {
    type Error = Infallible;
}

impl digital::InputPin for Sensor<'_> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.1(self.0))
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|high| !high)
    }
}
