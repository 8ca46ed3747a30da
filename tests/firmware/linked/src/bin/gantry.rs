//! The gantry driver, with an enable pin and homing.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::ops::ControlFlow::Continue;

use embedded_hal::digital::PinState;
use linked::Any;
use tiltrack_core::drive::{Ending, Gantry, GantryConfig, Homing, Motor, Position, Trip};

#[unsafe(no_mangle)]
extern "C" fn _start() {
    linked::keep!(home_and_follow);
}

fn home_and_follow(config: GantryConfig, homings: [Homing; 2]) -> Option<Ending> {
    let (x, y) = (Motor::new(Any, Any), Motor::new(Any, Any));
    let gantry = Gantry::new(config, x, y, || black_box(0)).ok()?;
    let mut gantry = gantry.with_enable(Any, PinState::Low).ok()?;
    for homing in homings {
        gantry
            .home(homing, &mut Any, PinState::Low, &mut Any)
            .ok()?;
    }
    let on_step = |position: &Position| {
        black_box(position.cell());
        black_box(Continue(()))
    };
    gantry.follow(&mut Trip::new(Any), &mut Any, on_step).ok()
}
