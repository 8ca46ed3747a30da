//! The blind tilt maze.
//!
//! A ball lies on an unknown cell of a [`Board`]. A tilt rolls it until a wall stops it or it
//! leaves by an exit. If it rolls into a pit, it is lost. [`solve`] finds the shortest plan that
//! gets it out wherever it started, and among those the first in the order `L`, `R`, `U`, `D`.
//!
//! ```
//! use tiltrack_core::maze::{self, Board, Limit, Outcome, Queue};
//!
//! const BOARD: Board = match Board::from_rows(&[
//!     "#####",
//!     "#...O",
//!     "#.#.#",
//!     "#...#",
//!     "#####",
//! ]) {
//!     Ok(board) => board,
//!     Err(_) => panic!("a bad board fails the build"),
//! };
//!
//! let mut queue = Queue::<64>::new();
//! let Outcome::Solved(plan) = maze::solve(&BOARD, Limit::JUDGE, &mut queue) else {
//!     panic!("no plan of at most 10 tilts");
//! };
//! assert_eq!(plan.to_string(), "LUR");
//! assert!(BOARD.replay(plan).is_empty());
//! ```
//!
//! [`Search`] does the same work a little at a time. [`Chase`] gives a plan of any length, though
//! not the shortest, with no queue at all.

mod bitboard;
mod board;
mod cell_set;
mod chase;
mod construct;
mod display;
mod limit;
mod notation;
mod passages;
mod plan;
mod replay;
mod roll;
mod search;
mod stored_plan;

pub use board::{Board, CellError};
pub use cell_set::{CellSet, CellSetIter};
pub use chase::{Chase, Trapped};
pub use construct::{BoardBuilder, BoardError, Fault, RowBits};
pub use limit::Limit;
pub use plan::{Plan, PlanError, Tilts};
pub use search::{Outcome, Queue, Search, solve};
pub use stored_plan::StoredPlanError;
