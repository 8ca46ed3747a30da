//! Consecutive boards that one thread solves in one go.

use std::io;

use tiltrack_core::maze::{Board, RowBits};

use super::print;
use crate::cli::arguments::Format;
use crate::maze::read::{Masks, Reader};
use crate::maze::solve::{Solver, starts_on_a_trap};
use crate::maze::{Maze, Options, Progress, Status};

/// Enough small boards to repay handing them to another thread.
const BOARDS: usize = 256;
/// What a judge's board takes, to reserve room in one go.
const USUAL_ROWS: usize = 10;
const USUAL_LINE_BYTES: usize = 8;

/// What is asked of every board.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub options: Options,
    pub format: Format,
    /// Whether to tell an `XHAE` that is only over the limit from an impossible board.
    pub explains_xhae: bool,
}

/// Either small boards, or one that is too large for the core.
pub(super) struct Batch {
    /// The number in the file of the first board.
    first: u64,
    boards: Vec<Input>,
    /// The rows of all the [`Masks`].
    rows: Vec<RowBits>,
}

enum Input {
    /// From the reader's fast path.
    Masks(Masks),
    Maze(Maze),
}

/// The answers to a batch.
#[derive(Default)]
pub(super) struct Printed {
    pub text: Vec<u8>,
    /// Lines for standard error, each with the length of the text that comes before it.
    pub notes: Vec<(usize, String)>,
    pub has_unknown: bool,
    /// The number of the first board that is over the limit, if the task asks.
    pub over_limit: Option<u64>,
}

impl Batch {
    /// Takes `carried`, which is the reader's latest board, and then boards that have already
    /// arrived. A board that must wait for the next batch is left in `carried`.
    pub fn read(reader: &mut Reader<'_>, carried: &mut Option<Maze>) -> Option<Self> {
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
                Some(small) if !small.is_large() => boards.push(Input::Maze(small)),
                Some(large) if boards.is_empty() => {
                    boards.push(Input::Maze(large));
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

    /// Whether it may take seconds.
    pub fn is_large(&self) -> bool {
        matches!(&self.boards[..], [Input::Maze(maze)] if maze.is_large())
    }

    pub fn solve(&self, task: &Task, report: &mut dyn FnMut(Progress)) -> Printed {
        let mut printed = Printed::default();
        printed.text.reserve(self.boards.len() * USUAL_LINE_BYTES);
        self.solve_into(&mut printed, task, report)
            .expect("memory takes any text");
        printed
    }

    /// Lends the core's board to `work`, unless it is too large for the core.
    #[inline]
    fn with_board<T>(&self, input: &Input, work: impl FnOnce(&Board) -> T) -> Option<T> {
        match input {
            Input::Masks(masks) => Some(masks.with_board(&self.rows, work)),
            Input::Maze(maze) => maze.to_board().as_ref().map(work),
        }
    }

    fn solve_into(
        &self,
        printed: &mut Printed,
        task: &Task,
        report: &mut dyn FnMut(Progress),
    ) -> io::Result<()> {
        let mut solver = Solver::new(&task.options);
        for (number, input) in (self.first..).zip(&self.boards) {
            let wants_over_limit = task.explains_xhae && printed.over_limit.is_none();
            // The judge's line needs no bound and no traps, which cost more than the search.
            if task.format == Format::Judge
                && let Some(Some(outcome)) = self.with_board(input, |board| solver.settle(board))
            {
                print::judge_line(outcome.plan(), &mut printed.text)?;
                if wants_over_limit
                    && outcome.plan().is_none()
                    && self.with_board(input, starts_on_a_trap) == Some(false)
                {
                    printed.over_limit = Some(number);
                }
                continue;
            }
            let answer = match input {
                Input::Masks(masks) => {
                    masks.with_board(&self.rows, |board| solver.solve_board(board, report))
                }
                Input::Maze(maze) => solver.solve(maze, report),
            };
            print::answer(&answer, task.format, &mut printed.text)?;
            if let Some(note) = print::shortfall(&answer, task.format) {
                printed
                    .notes
                    .push((printed.text.len(), format!("note: board {number}: {note}")));
            }
            printed.has_unknown |= answer.status() == Status::Unknown;
            if wants_over_limit && answer.status() == Status::OverLimit {
                printed.over_limit = Some(number);
            }
        }
        Ok(())
    }
}
