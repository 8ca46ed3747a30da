//! Consecutive boards that one thread solves in one go.

use std::ops::ControlFlow;

use tiltrack_core::maze::RowBits;

use super::Puzzle;
use crate::maze::Maze;
use crate::maze::read::{Masks, Reader};

/// Enough small boards to repay handing them to another thread.
const BOARDS: usize = 256;
/// The rows of a judge's board, to reserve room in one go.
const USUAL_ROWS: usize = 10;

/// Either small boards, or one that is too large for the core.
pub(crate) struct Batch {
    /// The number in the file of the first board.
    first: u64,
    boards: Vec<Input>,
    /// The rows of all the [`Masks`].
    rows: Vec<RowBits>,
}

enum Input {
    /// From the reader's fast path.
    Masks(Masks),
    Maze(Box<Maze>),
}

impl Batch {
    /// Takes `carried`, which is the reader's latest board, and then boards that have already
    /// arrived. A board that must wait for the next batch is left in `carried`.
    pub(super) fn read(reader: &mut Reader<'_>, carried: &mut Option<Maze>) -> Option<Self> {
        let first = reader.board_number() + u64::from(carried.is_none());
        let mut boards = Vec::with_capacity(BOARDS);
        let mut rows = Vec::with_capacity(BOARDS * USUAL_ROWS);
        while boards.len() < BOARDS {
            if carried.is_none()
                && let Some(masks) = reader.next_fast(&mut rows)
            {
                boards.push(Input::Masks(masks));
                continue;
            }
            match carried.take().or_else(|| reader.next_without_waiting()) {
                Some(small) if !small.is_large() => boards.push(Input::Maze(small.into())),
                Some(large) if boards.is_empty() => {
                    boards.push(Input::Maze(large.into()));
                    break;
                }
                rest => {
                    *carried = rest;
                    break;
                }
            }
        }
        (!boards.is_empty()).then_some(Self {
            first,
            boards,
            rows,
        })
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// Whether it may take seconds.
    pub(super) fn is_large(&self) -> bool {
        matches!(&self.boards[..], [Input::Maze(maze)] if maze.is_large())
    }

    /// Lends each board to `work`, with its number in the file, until `work` breaks.
    #[inline]
    pub fn try_for_each(
        &self,
        mut work: impl FnMut(u64, Puzzle<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (number, input) in (self.first..).zip(&self.boards) {
            match input {
                Input::Maze(maze) => work(number, Puzzle::Maze(maze))?,
                Input::Masks(masks) => {
                    let marks_starts = masks.marks_starts;
                    masks.with_board(&self.rows, |board| {
                        work(
                            number,
                            Puzzle::Board {
                                board,
                                marks_starts,
                            },
                        )
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
