//! The gantry: two steppers that carry a head over a grid. From the caller down to one step:
//!
//! - `driver` owns the pins and the clock. Its `motions` ask the sequencer for each action and carry
//!   it out, with a blocking or an async delay.
//! - `sequencer` is the state machine. It orders the edges and the waits, and does no I/O.
//! - Whenever the head is at rest, the sequencer asks its `goal` for the next straight stretch. A
//!   goal is a trip, a cell or a home switch, whose stages are in `homing`.
//! - A `segment` is one such stretch. It picks each step's speed so that there is room to brake,
//!   and the `ramp` turns that speed into a time.
//! - `position` counts the steps that were made, and knows whether the count can be trusted.
//!
//! `config` holds the settings, checked once, and `error` what can go wrong.

mod config;
mod driver;
mod error;
mod goal;
mod homing;
mod motions;
mod position;
mod ramp;
mod segment;
mod sequencer;

pub use config::{GantryConfig, Stepper, Timing};
pub use driver::{Gantry, Motor};
pub use error::{GantryError, MotionError};
pub use goal::Trip;
pub use homing::Homing;
pub use position::Position;
pub use ramp::Ramp;
pub use sequencer::{GantryAction, GantrySequencer};
