//! Links only if no public function of the core can panic. The runner checks that all are here.

#![no_std]
#![no_main]

mod drivers;
mod planners;

#[unsafe(no_mangle)]
extern "C" fn _start() {
    linked::keep!(planners::shared, planners::maze, planners::coaster);
    linked::keep!(drivers::shared, drivers::table, drivers::gantry);
    #[cfg(feature = "planted-panic")]
    linked::keep!(planted_panic);
}

/// An index that is not always in range, to show that the proof can fail.
#[cfg(feature = "planted-panic")]
fn planted_panic(plan: &tiltrack_core::maze::Plan) -> tiltrack_core::Move {
    tiltrack_core::Move::ALL[plan.len()]
}
