//! The search for boards and plans too large for the core.
//!
//! A [`chase`] gives a plan at once. Then a [`beam`] shortens it and an [`exact`] search raises the
//! lower bound, by turns, until the two meet or the budget is spent. `docs/large-boards.md` has the
//! proofs.

mod beam;
mod canonical;
mod chase;
mod exact;
mod lanes;
mod memory;
mod sets;
mod states;
#[cfg(test)]
mod tests;
mod tracker;

use std::ops::ControlFlow;

use self::beam::Beams;
use self::exact::{Exact, Proof};
use self::lanes::Lanes;
use self::sets::LaneSets;
pub use self::tracker::Progress;
use self::tracker::{DEFAULT_UNITS, Stop, Tracker};
use super::answer::{Answer, Status};
use super::options::Options;
use crate::maze::rolls::Rolls;

/// The ceiling of a search without a limit. It leaves room for a lower bound above it.
const NO_LIMIT: usize = u32::MAX as usize - 1;

/// Which plan to give when several are shortest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TieBreak {
    /// The first in the order `L`, `R`, `U`, `D`.
    FirstInOrder,
    Any,
}

/// Finds the shortest plan that the budget allows, and calls `report` now and then in long work.
/// A `Break` from it ends the search as a spent budget does.
pub(super) fn search(
    rolls: &Rolls,
    options: &Options,
    tie_break: TieBreak,
    report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Answer {
    let limit = options.max_tilts.unwrap_or(NO_LIMIT).min(NO_LIMIT) as u32;
    let mut tracker = Tracker::new(limit, options, report);
    match rolls.farthest_start() {
        Rolls::NEVER => return Answer::impossible(rolls.traps()),
        tilts if tilts > limit => return Answer::without_plan(Status::OverLimit, tilts as usize),
        tilts => tracker.prove(tilts),
    }

    let chased = chase::chase(rolls, &mut tracker);
    let lanes = Lanes::new(rolls);
    let starts = lanes.holding(rolls.starts.iter().copied());
    let mut beams = Beams::new(&lanes, &starts);
    let mut stop = match chased.and_then(|()| close_gap(&lanes, &starts, &mut beams, &mut tracker))
    {
        Ok(Closed::Impossible) => {
            let mut answer = Answer::impossible(rolls.traps());
            if options.finds_conflict {
                answer.conflict = rolls
                    .starts
                    .iter()
                    .map(|&start| rolls.cell(start))
                    .collect();
            }
            return answer;
        }
        Ok(Closed::Settled) => None,
        Err(stop) => Some(
            beams
                .catch_up(&mut tracker)
                .err()
                .map_or(stop, |later| later.max(stop)),
        ),
    };

    let (is_settled, lower_bound) = (tracker.is_settled(), tracker.lower_bound as usize);
    let mut answer = match tracker.best.clone() {
        None if is_settled => Answer::without_plan(Status::OverLimit, lower_bound),
        None => Answer::without_plan(Status::Unknown, lower_bound),
        Some(mut plan) => {
            let mut has_open_tie = false;
            if is_settled && tie_break == TieBreak::FirstInOrder {
                // This has a budget of its own, so that it never costs a search its bound.
                tracker.leave_at_least(DEFAULT_UNITS);
                stop = canonical::make_first(&mut plan, rolls, &lanes, &mut tracker).err();
                has_open_tie = stop.is_some();
            }
            let mut answer = Answer::solved(plan, lower_bound);
            answer.has_open_tie = has_open_tie;
            answer
        }
    };
    answer.ran_out_of_memory = stop == Some(Stop::Memory);
    answer
}

/// How the gap between the bounds was closed.
enum Closed {
    /// They met, or the lower one passed the limit.
    Settled,
    Impossible,
}

/// Runs the exact search and the beams by turns, so that neither starves the other.
///
/// The turns do not depend on the budget. A larger budget only carries the same work further, and
/// so never gives a weaker bound.
fn close_gap(
    lanes: &Lanes,
    starts: &LaneSets,
    beams: &mut Beams,
    tracker: &mut Tracker,
) -> Result<Closed, Stop> {
    let mut exact = Exact::new(lanes, starts)?;
    while !tracker.is_settled() {
        if beams.take_turn(tracker)? {
            continue;
        }
        match exact.round(tracker.ceiling(), tracker)? {
            Proof::AtLeast(tilts) => tracker.prove(tilts),
            Proof::Shortest(plan) => {
                tracker.prove(plan.len() as u32);
                tracker.offer(plan);
            }
            Proof::Impossible => return Ok(Closed::Impossible),
            Proof::OverCeiling => tracker.prove(tracker.ceiling() + 1),
        }
    }
    Ok(Closed::Settled)
}
