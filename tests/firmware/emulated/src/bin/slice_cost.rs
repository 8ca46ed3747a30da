//! Measures the longest call of `Search::advance` on the boards of standard input.

#![no_std]
#![no_main]

use core::hint::black_box;

use emulated::meter::Meter;
use scenario::Drawing;
use tiltrack_core::maze::{Board, Limit, Queue, Search};

#[emulated::entry]
fn main() -> ! {
    let (mut meter, mut input) = (Meter::calibrated(), emulated::input());
    while let Some(drawing) = Drawing::read(&mut input) {
        let board = drawing.board();
        // With no rings a search goes deepest, with all of them its first step is longest, and
        // with many sets it looks for duplicates.
        slices::<1, 0>(&mut meter, &board);
        slices::<1, 9>(&mut meter, &board);
        slices::<256, 0>(&mut meter, &board);
        slices::<256, 9>(&mut meter, &board);
    }
    emulated::exit(0)
}

#[inline(never)]
fn slices<const SETS: usize, const RINGS: usize>(meter: &mut Meter, board: &Board) {
    let mut queue = const { Queue::<SETS, RINGS>::new() };
    for (name, steps) in [("one_step", 1), ("many_steps", 64)] {
        let mut search = Search::new(board, black_box(Limit::JUDGE), &mut queue);
        let cost = meter.longest_call(|| search.advance(black_box(steps)).is_none());
        cost.report(name, 0);
    }
}
