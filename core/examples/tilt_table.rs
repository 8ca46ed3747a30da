//! Solves a maze, plays the plan on a simulated table, and prints what its servos do.
//!
//! ```sh
//! cargo run -p tiltrack-core --example tilt_table
//! ```

use std::cell::Cell;
use std::convert::Infallible;
use std::error::Error;
use std::time::Duration;

use tiltrack_core::drive::{Pace, Servo, TableConfig, TiltTable};
use tiltrack_core::embedded_hal::delay::DelayNs;
use tiltrack_core::embedded_hal::pwm::{ErrorType, SetDutyCycle};
use tiltrack_core::maze::{self, Board, Limit, Queue};

const ROWS: [&str; 5] = ["#####", "#...O", "#.#.#", "#...#", "#####"];
const PERIOD_US: u16 = 20_000;
const LEVEL_US: u16 = 1_500;

/// Simulated time. A wait moves it on, and takes no real time.
#[derive(Default)]
struct Clock(Cell<Duration>);

impl DelayNs for &Clock {
    fn delay_ns(&mut self, ns: u32) {
        self.0.update(|now| now + Duration::from_nanos(ns.into()));
    }
}

/// Stands in for a PWM channel that counts microseconds. In firmware, the HAL gives you one.
struct PrintedServo<'a> {
    name: char,
    /// The way that a shorter pulse tilts the table, and a longer one.
    ways: [&'static str; 2],
    clock: &'a Clock,
}

impl ErrorType for PrintedServo<'_> {
    type Error = Infallible;
}

impl SetDutyCycle for PrintedServo<'_> {
    fn max_duty_cycle(&self) -> u16 {
        PERIOD_US
    }

    fn set_duty_cycle(&mut self, pulse_us: u16) -> Result<(), Infallible> {
        let (name, now_ms) = (self.name, self.clock.0.get().as_millis());
        let bar = "#".repeat((pulse_us.abs_diff(LEVEL_US) / 20).into());
        let tilt = match pulse_us {
            ..LEVEL_US => format!("{bar} {}", self.ways[0]),
            LEVEL_US => "level".into(),
            _ => format!("{bar} {}", self.ways[1]),
        };
        println!("{now_ms:>5} ms  {name} {pulse_us} µs  {tilt}");
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let board = Board::from_rows(&ROWS)?;
    let outcome = maze::solve(&board, Limit::JUDGE, &mut Queue::<64>::new());
    let plan = outcome.plan().ok_or("no plan drains this board")?;
    println!("{}\n\nplan: {plan}\n", ROWS.join("\n"));

    // A full tilt is 200 µs from level. It takes two periods to reach, and is held for 800 ms.
    let servo = Servo::new(LEVEL_US, 200);
    let pace = Pace::new(100, 800).with_period_us(PERIOD_US);
    let config = TableConfig::new(servo, servo, pace)?;

    let clock = &Clock::default();
    let [x, y] = [('X', ["left", "right"]), ('Y', ["up", "down"])]
        .map(|(name, ways)| PrintedServo { name, ways, clock });
    let ending = TiltTable::new(config, x, y)?.play(plan, &mut &*clock)?;
    println!("\n{ending:?} after {:?}", clock.0.get());
    Ok(())
}
