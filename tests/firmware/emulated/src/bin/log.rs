//! Logs through defmt.

#![no_std]
#![no_main]

use core::iter::Once;
use core::ops::ControlFlow::Continue;

use defmt::{Format, println};
use defmt_semihosting as _;
use scenario::machines::Timeline;
use tiltrack_core::embedded_hal::digital::PinState;
use tiltrack_core::{Cell, Move, coaster, drive, maze};

/// Like a HAL's error, it has no `Format`.
#[derive(Debug)]
struct HalError;

const fn has_format<T: Format>() {}

// The runner checks that each type has `Format`. A generic one must not ask too much for it.
const _: () = {
    has_format::<drive::TableError<HalError, HalError, HalError>>();
    has_format::<drive::TiltTable<(), ()>>();
    has_format::<drive::GantryError<HalError, HalError, HalError, HalError>>();
    has_format::<drive::Gantry<(), (), (), (), HalError>>();
    has_format::<drive::Motor<(), ()>>();
    has_format::<drive::Trip<Once<Move>>>();
};

#[emulated::entry]
fn main() -> ! {
    let board = maze::Board::from_rows(&["#####", "#...O", "#.#.#", "#...#", "#####"]).unwrap();
    let outcome = maze::solve(&board, maze::Limit::JUDGE, &mut maze::Queue::<8>::new());
    println!("{}", outcome);
    let timeline = Timeline::default();
    println!(
        "{}",
        timeline
            .table(600)
            .play(outcome.plan().unwrap(), &mut &timeline)
    );

    let size = coaster::Size::new(2, 2).unwrap();
    println!("{}", coaster::Route::new(size, None).err());
    let route = coaster::Route::new(size, Some(Cell::new(0, 1))).unwrap();
    let mut trip = drive::Trip::new(route);
    println!(
        "{}",
        timeline
            .gantry()
            .follow(&mut trip, &mut &timeline, |_| Continue(()))
    );

    home_and_halt();

    println!("{}", drive::TableError::<(), (), _>::Sensor(HalError));
    println!("{}", drive::GantryError::<(), (), _, ()>::YStep(HalError));
    emulated::exit(0)
}

fn home_and_halt() {
    let timeline = Timeline::default();
    let (mut gantry, mut switch) = (timeline.gantry(), timeline.home_switch());
    for travel in [2, 50] {
        let homing = drive::Homing::new(Move::Left, travel, 3).with_switch_at(-5);
        let ending = gantry.home(homing, &mut switch, PinState::High, &mut &timeline);
        println!("{}", ending);
    }

    let mut asked = 0;
    let mut guarded = gantry.guarded(|_| {
        asked += 1;
        asked > 10
    });
    let ending = guarded.go_to(Cell::new(0, 2), &mut &timeline, |_| Continue(()));
    println!("{}, trusted: {}", ending, gantry.position().is_trusted());
}
