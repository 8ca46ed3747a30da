//! From a board to its [`Answer`].
//!
//! Every board goes through [`Solver::solve`]. It asks the core first, and leaves to the [`large`]
//! search what the core cannot hold or does not settle quickly. For a whole file, a [`pool`] of
//! threads takes the boards a [`batch`] at a time.

mod answer;
pub(crate) mod batch;
mod large;
mod options;
#[cfg(feature = "cli")]
pub(crate) mod pool;

use std::borrow::Cow;
use std::ops::ControlFlow;

use tiltrack_core::maze::{Board, Limit, Outcome, Plan, Queue, Search};

pub use self::answer::{Answer, Status};
pub use self::large::Progress;
use self::large::TieBreak;
pub use self::options::Options;
use super::model::{Maze, Tile};
use super::rolls::Rolls;

/// Room for every set of the hardest 10-tilt boards known.
type CoreQueue = Queue<768, 64>;
/// A board that takes the core more steps than this is quicker in the large search.
const CORE_STEPS: u64 = 4096;
/// The most cells along a side of a judge's board, rim included.
const JUDGE_SIDE: u16 = 10;

/// Hears how far a long search has come, and says whether it is to go on.
pub(crate) type Report<'a, P = Progress> = &'a mut dyn FnMut(P) -> ControlFlow<()>;

impl Maze {
    /// Finds the shortest plan, or as much as the budget can prove.
    ///
    /// A board of the judge's size takes microseconds. Random boards of up to about 32 by 32 cells
    /// are settled within the default budget.
    pub fn solve(&self, options: &Options) -> Answer {
        self.solve_with(options, |_| ControlFlow::Continue(()))
    }

    /// As [`Maze::solve`], but `report` hears of the progress at least ten times a second. If it
    /// breaks, the search ends as if its budget were spent, with the best answer so far. A search
    /// that is over at once may never call it.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use std::time::{Duration, Instant};
    /// use tiltrack::maze::{Maze, Options};
    ///
    /// let maze: Maze = "#####\n#...O\n#.#.#\n#...#\n#####".parse()?;
    /// let options = Options::default().with_max_tilts(None).until_stopped();
    /// let deadline = Instant::now() + Duration::from_secs(60);
    /// let answer = maze.solve_with(&options, |progress| {
    ///     println!("{:?} tilts, at least {}", progress.best_tilts(), progress.lower_bound());
    ///     if Instant::now() < deadline { Continue(()) } else { Break(()) }
    /// });
    /// assert!(answer.is_shortest());
    /// # Ok::<(), tiltrack::InputError>(())
    /// ```
    pub fn solve_with(
        &self,
        options: &Options,
        mut report: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Answer {
        let mut solver = Solver::new(options);
        solver.solve(Puzzle::Maze(self), Detail::Conflict, &mut report);
        solver.answer
    }
}

/// A board, in the form that its reader gave.
#[derive(Clone, Copy)]
pub(crate) enum Puzzle<'a> {
    /// From the fast path, which makes no tiles.
    Board(&'a Board),
    Maze(&'a Maze),
}

impl Puzzle<'_> {
    /// Whether it is a block board of at most 10 by 10, with a closed rim and no `S` or `P`.
    #[inline]
    fn judge_could_set(self) -> bool {
        let fits = |(rows, columns): (u16, u16)| rows.max(columns) <= JUDGE_SIDE;
        match self {
            // The fast path takes only such boards, whatever their size.
            Self::Board(board) => fits(board.size()),
            Self::Maze(maze) => fits(maze.size()) && has_only_the_judges_marks(maze),
        }
    }
}

/// Inlining this slows the fast path's boards, which never need it.
#[inline(never)]
fn has_only_the_judges_marks(maze: &Maze) -> bool {
    maze.has_rim() && !maze.has(Tile::Start) && !maze.has(Tile::Pit)
}

/// How much an answer must say of a board that has no plan. Each costs more than the one before.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Only that none fits the limit, so an impossible board may be given as over the limit, or
    /// without its traps.
    Plan,
    /// Whether a start is a trap, and else the best lower bound.
    Traps,
    /// Also which starts cannot be freed together.
    Conflict,
}

/// Solves any number of boards in turn, in the same memory.
pub(crate) struct Solver {
    options: Options,
    queue: CoreQueue,
    /// The latest answer. Lending it spares an allocation a board, which is 5% of a small one's time.
    answer: Answer,
}

impl Solver {
    pub fn new(options: &Options) -> Self {
        Self {
            options: *options,
            queue: Queue::new(),
            answer: Answer::without_plan(Status::Unknown, 0),
        }
    }

    /// The answer for any board. It may take seconds, and then calls `report` now and then.
    #[inline(always)]
    pub fn solve(&mut self, puzzle: Puzzle<'_>, detail: Detail, report: Report<'_>) -> &Answer {
        // The limit on the tilts, if the core can search that deep.
        let core_limit = self.options.limit_for(puzzle);
        let core_limit = core_limit.and_then(|tilts| Limit::new(tilts.try_into().ok()?));
        let converted;
        let board = match puzzle {
            Puzzle::Board(board) => Some(board),
            Puzzle::Maze(maze) => {
                converted = maze.to_board();
                converted.as_ref()
            }
        };
        let depth = core_limit.unwrap_or(Limit::MAX);
        // The outcome is matched in place, since copying it stalls the CPU for 1% of a board's time.
        match (
            &board.and_then(|board| self.ask_core(board, depth)),
            core_limit,
        ) {
            (Some(Outcome::Solved(plan)), _) => {
                self.answer.reset(Status::Solved, *plan, plan.len())
            }
            // A search that ended with no plan proves that one needs more tilts than the limit.
            (Some(_), Some(limit)) if detail == Detail::Plan => {
                (self.answer).reset(Status::OverLimit, [], usize::from(limit.tilts()) + 1)
            }
            (Some(_), _) => {
                let proven = core_limit.map(|limit| limit.tilts() + 1);
                self.answer = self.look_further(puzzle, proven, detail, report)
            }
            (None, _) => match board.and_then(|board| self.ask_core_again(board, depth)) {
                Some(plan) => self.answer.reset(Status::Solved, plan, plan.len()),
                None => self.answer = self.look_further(puzzle, None, detail, report),
            },
        }
        &self.answer
    }

    /// The core's outcome, unless it takes too many steps.
    #[inline]
    fn ask_core(&mut self, board: &Board, limit: Limit) -> Option<Outcome> {
        let steps = self.options.budget.min(CORE_STEPS) as u32;
        Search::new(board, limit, &mut self.queue).advance(steps)
    }

    /// A limit changes the core's passes, and now and then makes it need more steps. This second
    /// try, with none, keeps that from losing a plan.
    #[cold]
    fn ask_core_again(&mut self, board: &Board, limit: Limit) -> Option<Plan> {
        let outcome = (limit != Limit::MAX).then(|| self.ask_core(board, Limit::MAX))??;
        (outcome.plan()).filter(|plan| plan.len() <= limit.tilts().into())
    }

    /// The answer for a board for which the core gave no plan, though it may have `proven` a bound
    /// over the limit.
    fn look_further(
        &self,
        puzzle: Puzzle<'_>,
        proven: Option<u8>,
        detail: Detail,
        report: Report<'_>,
    ) -> Answer {
        let maze = match puzzle {
            Puzzle::Maze(maze) => Cow::Borrowed(maze),
            // Most random boards have a trap, and the core finds those far more quickly.
            Puzzle::Board(board) => match board.traps() {
                traps if traps.intersects(&board.starts()) => {
                    return Answer::impossible(match detail {
                        Detail::Plan => Vec::new(),
                        _ => traps.iter().collect(),
                    });
                }
                _ => Cow::Owned(Maze::from_board(board)),
            },
        };
        let rolls = Rolls::new(&maze);
        let farthest = rolls.farthest_start();
        if let Some(proven) = proven.filter(|_| farthest != Rolls::NEVER) {
            return Answer::without_plan(Status::OverLimit, farthest.max(proven.into()) as usize);
        }
        let mut options = match detail {
            Detail::Conflict => self.options,
            _ => self.options.without_conflict(),
        };
        if maze.to_board().is_some() {
            // The core's steps count as states.
            options = options.after_visiting(CORE_STEPS);
        }
        let tie_break = match maze.is_large() {
            true => TieBreak::Any,
            false => TieBreak::FirstInOrder,
        };
        let limit = options.limit_for(puzzle);
        large::search(&rolls, limit, &options, tie_break, report)
    }
}
