//! Judging plans, and whole outputs.

use tiltrack_core::Move;

use super::Options;
use super::Progress;
use super::claim::{Claim, MAX_TILTS};
use super::model::Maze;
use super::read::Reader;
use super::replay::Replay;
use super::rolls::Rolls;
use super::solve::Solver;
use super::{Answer, Status};
use crate::input::{Moves, Scanner};
use crate::verdict::{Rejection, Verdict, WrongAnswer};
use crate::wording::{counted, some_letters};

/// How often a long plan is looked at for balls that no longer matter.
const TILTS_PER_LOOK: usize = 16_384;

impl Maze {
    /// Checks that `plan` gets the ball out wherever it started.
    ///
    /// # Errors
    ///
    /// The error names a start from which the ball falls into a pit or stays on the board.
    pub fn check(&self, plan: &[Move]) -> Result<(), WrongAnswer> {
        let rolls = Rolls::new(self);
        let mut replay = Replay::new(&rolls);
        for tilts in plan.chunks(TILTS_PER_LOOK) {
            replay.play(tilts);
            replay.drop_balls_after_a_trapped_one();
        }
        let letters = match plan {
            [] => "no tilts".into(),
            _ => some_letters(plan),
        };
        match replay.witness() {
            Some(witness) => Err(WrongAnswer(format!("after {letters}, {witness}"))),
            None => Ok(()),
        }
    }
}

/// Judges an `output` for `boards`, and the `jury`'s answer too if there is one.
pub(crate) fn judge(
    mut boards: Reader<'_>,
    mut output: Scanner<'_>,
    mut jury: Option<Scanner<'_>>,
    options: &Options,
    report: &mut dyn FnMut(Progress),
) -> Verdict {
    let mut solver = Solver::new(&options.without_conflict());
    let most_tilts = options.max_tilts.unwrap_or(MAX_TILTS).min(MAX_TILTS);
    // A rejection waits for the end: a later fault of the input or the jury outranks it.
    let mut contestant = Ok(());
    while let Some(maze) = boards.next().map_err(Rejection::fail)? {
        let number = boards.board_number();
        // The board is solved only if someone says that it has no plan.
        let mut truth = None;
        let mut judge_next = |answers: &mut Scanner<'_>| {
            match Claim::read(answers, number, most_tilts)? {
                Claim::Plan(plan) => check_plan(&maze, &plan, most_tilts),
                Claim::NoPlan => {
                    check_no_plan(truth.get_or_insert_with(|| solver.solve(&maze, report)))
                }
            }
            .map_err(|rejection| rejection.on_board(number))
        };
        if let Some(jury) = &mut jury {
            judge_next(jury).map_err(Rejection::by_jury)?;
        }
        contestant = contestant.and_then(|()| judge_next(&mut output));
    }
    if let Some(jury) = &mut jury {
        jury.end_answers()
            .map_err(|error| Rejection::from(error).by_jury())?;
    }
    contestant?;
    output.end_answers()?;
    Ok(counted(boards.board_number(), "board"))
}

fn check_plan(maze: &Maze, plan: &Moves, most_tilts: usize) -> Result<(), Rejection> {
    if plan.is_cut {
        let reason = format!("the plan has more than {}", counted(most_tilts, "tilt"));
        return Err(Rejection::WrongAnswer(reason));
    }
    Ok(maze.check(&plan.moves)?)
}

fn check_no_plan(truth: &Answer) -> Result<(), Rejection> {
    match (truth.plan(), truth.status()) {
        (Some(plan), _) => {
            let reason = format!("XHAE, but {} works", some_letters(plan));
            Err(Rejection::WrongAnswer(reason))
        }
        (_, Status::Unknown) if truth.ran_out_of_memory() => {
            Err(Rejection::fail("memory ran out before XHAE was settled"))
        }
        (_, Status::Unknown) => Err(Rejection::fail(
            "the budget ran out before XHAE was settled; try a larger --budget",
        )),
        _ => Ok(()),
    }
}
