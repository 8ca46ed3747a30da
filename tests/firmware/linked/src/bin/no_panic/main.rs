//! Links only if no public function of the core can panic. The runner checks that all are here.
//!
//! The panic handler calls a symbol that does not exist, so this links only if the optimiser has
//! removed every path to a panic. The proof covers a release build, with overflow checks and
//! without. It leaves out `Debug` output, derived traits, the defmt logger, the user's HAL and
//! closures, and the panic that the compiler adds to any `async fn` for a poll after the last.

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
