//! One answer a board: from the core if it can settle it, and otherwise from the large search.

mod answer;
mod large;
mod options;

use std::ops::ControlFlow;

use tiltrack_core::maze::{Board, Limit, Outcome, Queue, Search};

pub use self::answer::{Answer, Status};
pub use self::large::Progress;
use self::large::TieBreak;
pub use self::options::Options;
use super::model::Maze;
use super::rolls::Rolls;

/// Room for every set of the hardest 10-tilt boards known.
type CoreQueue = Queue<768, 64>;
/// A board that takes the core more steps than this is quicker in the large search.
const CORE_STEPS: u64 = 4096;

impl Maze {
    /// Finds the shortest plan, or as much as the budget can prove.
    ///
    /// A board of the judge's size takes microseconds. Random boards of up to about 32 by 32 cells
    /// are settled within the default budget.
    pub fn solve(&self, options: &Options) -> Answer {
        Solver::new(options).solve(self, &mut |_| {})
    }
}

/// Solves any number of boards in turn, in the same memory.
pub(crate) struct Solver {
    options: Options,
    /// The limit on the tilts, if the core can search that deep.
    core_limit: Option<Limit>,
    queue: CoreQueue,
}

impl Solver {
    pub fn new(options: &Options) -> Self {
        let tilts = options.max_tilts.and_then(|tilts| tilts.try_into().ok());
        Self {
            options: *options,
            core_limit: tilts.and_then(Limit::new),
            queue: Queue::new(),
        }
    }

    /// The answer for any board. It may take seconds, and then calls `report` now and then.
    pub fn solve(&mut self, maze: &Maze, report: &mut dyn FnMut(Progress)) -> Answer {
        let Some(board) = maze.to_board() else {
            return search_large(&Rolls::new(maze), &self.options, TieBreak::Any, report);
        };
        let outcome = self.search_core(&board);
        self.conclude(outcome, || Rolls::new(maze), report)
    }

    /// The answer for a small board, given how far the core came with it.
    fn conclude(
        &self,
        outcome: Option<Outcome>,
        rolls: impl FnOnce() -> Rolls,
        report: &mut dyn FnMut(Progress),
    ) -> Answer {
        if let Some(plan) = outcome.and_then(Outcome::plan) {
            return Answer::solved(plan.into_iter().collect(), plan.len());
        }
        let rolls = rolls();
        match (outcome, self.core_limit, rolls.farthest_start()) {
            (Some(_), Some(limit), farthest) if farthest != Rolls::NEVER => {
                let lower_bound = farthest.max(u32::from(limit.tilts()) + 1);
                Answer::without_plan(Status::OverLimit, lower_bound as usize)
            }
            _ => {
                // The core's steps count as states.
                let options = self.options.after_visiting(CORE_STEPS);
                search_large(&rolls, &options, TieBreak::FirstInOrder, report)
            }
        }
    }

    /// The core's outcome, if that settles whether a plan fits the limit.
    #[inline]
    pub fn settle(&mut self, board: &Board) -> Option<Outcome> {
        let outcome = self.search_core(board)?;
        (self.core_limit.is_some() || outcome.plan().is_some() || starts_on_a_trap(board))
            .then_some(outcome)
    }

    #[inline]
    fn search_core(&mut self, board: &Board) -> Option<Outcome> {
        let limit = self.core_limit.unwrap_or(Limit::MAX);
        let steps = self.options.budget.min(CORE_STEPS) as u32;
        Search::new(board, limit, &mut self.queue).advance(steps)
    }

    /// As [`Solver::solve`], but quicker where the core alone can give all of the answer.
    pub fn solve_board(&mut self, board: &Board, report: &mut dyn FnMut(Progress)) -> Answer {
        let outcome = self.search_core(board);
        if outcome.and_then(Outcome::plan).is_none() {
            let traps = board.traps();
            if traps.intersects(&board.starts()) {
                return Answer::impossible(traps.iter().collect());
            }
        }
        self.conclude(outcome, || Rolls::new(&Maze::of_block_board(board)), report)
    }
}

fn search_large(
    rolls: &Rolls,
    options: &Options,
    tie_break: TieBreak,
    report: &mut dyn FnMut(Progress),
) -> Answer {
    large::search(rolls, options, tie_break, &mut |progress| {
        report(progress);
        ControlFlow::Continue(())
    })
}

pub(crate) fn starts_on_a_trap(board: &Board) -> bool {
    board.traps().intersects(&board.starts())
}
