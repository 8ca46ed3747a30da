//! A whole toy in 1 KiB of RAM. It has run on QEMU's micro:bit, and never on hardware.
//!
//! Send it the rows of a board and a blank line. It answers with the plan, `XHAE` or the fault,
//! plays the plan on two servos, and then says what that cost.
//!
//! Building, searching and playing each have a function that is never inlined, so that the builder,
//! the queue and the table take turns on the same stack.

#![no_std]
#![no_main]

mod console;
mod nrf51;
mod servos;

use core::panic::PanicInfo;

use console::{Console, write, write_number};
use nrf51::{clock, timer};
use servos::{PERIOD_US, Servos};
use tiltrack_core::drive::{Pace, Servo, TableConfig, TiltTable};
use tiltrack_core::maze::{self, Board, BoardBuilder, BoardError, Limit, Outcome, Plan, Queue};

/// What the toy holds until it is sent a board.
const FIRST_BOARD: Board = match Board::from_rows(&["###", "#.O", "###"]) {
    Ok(board) => board,
    Err(error) => panic!("{}", error.fault().message()),
};

const SERVO: Servo = Servo::new(1_500, 200);
const PACE: Pace = Pace::new(20, 1_000)
    .with_period_us(PERIOD_US)
    .with_poll_us(PERIOD_US as u32);
const CONFIG: TableConfig = match TableConfig::new(SERVO, SERVO, PACE) {
    Ok(config) => config,
    Err(error) => panic!("{}", error.message()),
};

#[cortex_m_rt::entry]
fn main() -> ! {
    clock::start_crystal();
    timer::start();
    let (mut console, servos) = (Console::new(), Servos::new());
    let mut board = FIRST_BOARD;
    loop {
        let mut ticks = 0;
        match receive(&mut console, &mut board, &mut ticks) {
            Ok(()) => match &timer::timed(&mut ticks, || solve(&board)) {
                Outcome::Solved(plan) => play(plan, &servos),
                _ => write("XHAE"),
            },
            Err(error) => write_error(error),
        }
        write_costs(ticks);
    }
}

/// Takes rows up to a blank line. After a fault it passes over the rest of them.
#[inline(never)]
fn receive(console: &mut Console, board: &mut Board, ticks: &mut u32) -> Result<(), BoardError> {
    let (mut builder, mut pushed) = (BoardBuilder::new(), Ok(()));
    while let Some(result) = receive_row(console, &mut builder, ticks) {
        pushed = pushed.and(result);
    }
    pushed?;
    timer::timed(ticks, || builder.finish_into(board))
}

#[inline(never)]
fn receive_row(
    console: &mut Console,
    builder: &mut BoardBuilder,
    ticks: &mut u32,
) -> Option<Result<(), BoardError>> {
    let mut line = [0; _];
    let row = console.read_line(&mut line);
    (!row.is_empty()).then(|| timer::timed(ticks, || builder.push_row(row)))
}

#[inline(never)]
fn solve(board: &Board) -> Outcome {
    maze::solve(board, Limit::JUDGE, &mut Queue::<1, 2>::new())
}

#[inline(never)]
fn play(plan: &Plan, mut servos: &Servos) {
    for tilt in *plan {
        nrf51::uart::write(tilt.letter() as u8);
    }
    let table = TiltTable::new(CONFIG, &servos.x, &servos.y);
    if table
        .and_then(|mut table| table.play(*plan, &mut servos))
        .is_err()
    {
        write(", which the servos cannot play");
    }
}

#[inline(never)]
fn write_error(error: BoardError) {
    write("row ");
    write_number(error.row() as u32);
    write(", column ");
    write_number(error.column() as u32);
    write(": ");
    write(error.fault().message());
}

/// Ends the answer with the timer's ticks for building and solving, and the peak RAM since reset.
#[inline(never)]
fn write_costs(ticks: u32) {
    write("; ");
    write_number(ticks);
    write(" ticks; ");
    write_number(peak_ram_bytes());
    write(" B\r\n");
}

/// All of RAM but the words below the stack that still hold cortex-m-rt's paint from reset.
fn peak_ram_bytes() -> u32 {
    unsafe extern "C" {
        static _ram_start: u32;
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let mut word = &raw const _stack_end;
    // SAFETY: the scan stays inside the stack, since the paint ends below this frame.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    let statics = (&raw const _stack_end).addr() - (&raw const _ram_start).addr();
    (statics + (&raw const _stack_start).addr() - word.addr()) as u32
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    write("panic\r\n");
    cortex_m::peripheral::SCB::sys_reset()
}
