//! The search for boards and plans too large for the core.
//!
//! A [`chase`] gives a plan at once. Then a [`beam`] shortens it and an [`exact`] search raises the
//! lower bound, by turns, until the two meet or the budget is spent. Both see the board as
//! [`lanes`], and lean on a table of [`pairs`]. Where traps or pits leave it in doubt whether there
//! is a plan at all, [`conflict`] takes turns too. `docs/large-boards.md` has the proofs.

mod beam;
mod canonical;
mod chase;
mod conflict;
mod exact;
mod lanes;
mod pairs;
mod scores;
mod states;
#[cfg(test)]
mod tests;
mod tracker;
mod trie;

use std::ops::ControlFlow;

use self::conflict::{Fate, Rescue};
use self::exact::{Exact, Sample, Verdict};
use self::lanes::Lanes;
use self::pairs::Pairs;
pub use self::tracker::Progress;
use self::tracker::{Stop, Tracker, UNITS_PER_STATE};
use super::answer::{Answer, Status};
use super::options::Options;
use crate::maze::rolls::Rolls;

/// The ceiling of a search without a limit. The only bound above it is [`Rolls::NEVER`].
const NO_LIMIT: u32 = Rolls::NEVER - 1;

/// The units of the first round of turns. Each round has twice those of the last.
const FIRST_ROUND: u64 = 1 << 19;
/// Few boards of up to 24 by 24 last until this round, so they never pay for a beam.
const FIRST_ROUND_WITH_BEAM: u64 = 1 << 21;
/// The turns of a small budget are too short for a beam to finish on a large board. So the last
/// beam may overdraw the budget by a half, up to this.
const LAST_BEAM_UNITS: u64 = 1 << 24;
/// This finds most conflicts before the exact search can rule out a short limit, which says less.
const LEAST_RESCUE_UNITS: u64 = 1 << 20;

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
    limit: Option<usize>,
    options: &Options,
    tie_break: TieBreak,
    report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Answer {
    let limit = limit.unwrap_or(usize::MAX);
    let limit = limit.min(NO_LIMIT as usize) as u32;
    let mut tracker = Tracker::new(limit, options, report);
    match rolls.farthest_start() {
        Rolls::NEVER => return Answer::impossible(rolls.traps()),
        tilts if tilts > limit => return Answer::without_plan(Status::OverLimit, tilts as usize),
        tilts => tracker.prove(tilts),
    }

    let lanes = Lanes::new(rolls);
    let mut search = Search::new(rolls, &lanes, tracker);
    let ending = search.run(options, tie_break);
    search.into_answer(options, tie_break, ending)
}

/// The parts of a search, and what they have found.
struct Search<'a> {
    rolls: &'a Rolls,
    lanes: &'a Lanes,
    pairs: Pairs<'a>,
    exact: Exact<'a>,
    sample: Sample,
    tracker: Tracker<'a>,
    /// The units of the budget that no turn has spent.
    left: u64,
    /// Whether there may be no plan of any length.
    is_in_doubt: bool,
    /// Starts that no plan frees together, once that is proven.
    conflict: Option<Vec<u32>>,
}

impl<'a> Search<'a> {
    fn new(rolls: &'a Rolls, lanes: &'a Lanes, tracker: Tracker<'a>) -> Self {
        Self {
            rolls,
            lanes,
            pairs: Pairs::new(lanes),
            exact: Exact::new(rolls, lanes),
            sample: Sample::of(rolls.starts.clone()),
            left: tracker.budget,
            tracker,
            is_in_doubt: rolls.distances.contains(&Rolls::NEVER),
            conflict: None,
        }
    }

    /// Settles the board, and then refines the answer. `Ok` means that all of that was done.
    fn run(&mut self, options: &Options, tie_break: TieBreak) -> Result<(), Stop> {
        chase::chase(self.rolls, &mut self.tracker)?;
        let mut round = FIRST_ROUND;
        while !self.is_settled() {
            self.play_round(round)?;
            round = round.saturating_mul(2);
        }

        let (rolls, pairs, tracker) = (self.rolls, &self.pairs, &mut self.tracker);
        if let Some(conflict) = self.conflict.as_mut().filter(|_| options.finds_conflict) {
            tracker.allowance = self.left;
            Rescue::new(rolls, self.lanes, pairs).make_least(conflict, tracker)?;
        }
        if let (Some(mut plan), TieBreak::FirstInOrder) = (tracker.best.clone(), tie_break) {
            // However small the budget was, a plan that is proven shortest should be called so.
            tracker.allowance = self.left.max(Options::DEFAULT_BUDGET * UNITS_PER_STATE);
            canonical::make_first(&mut plan, rolls, &mut self.exact, pairs, tracker)?;
            tracker.best = Some(plan);
        }
        Ok(())
    }

    fn is_settled(&self) -> bool {
        self.conflict.is_some() || self.tracker.is_settled()
    }

    /// Gives each part a turn, in a round of about so many units.
    ///
    /// The budget only cuts the last round short. So a larger one carries the exact search further
    /// along the same way, and never gives a weaker bound.
    fn play_round(&mut self, round: u64) -> Result<(), Stop> {
        if self.is_in_doubt && self.tracker.best.is_none() {
            self.take_turn(LEAST_RESCUE_UNITS.max(round / 4), Self::rescue)?;
        }
        // The table waits for a round that dwarfs its cost, so an easy board never pays for it.
        let table_cost = self.pairs.cost_to_fill().filter(|&cost| cost <= round / 2);
        let is_last = self.left <= round.saturating_add(table_cost.unwrap_or(0));
        // Without a table that is due, the exact search would go another way. So it gets nothing.
        let mut for_proof = 0;
        if table_cost.is_none_or(|cost| cost <= self.left) {
            if let Some(cost) = table_cost.filter(|_| !self.is_settled()) {
                self.left -= cost;
                self.pairs.fill(&mut self.tracker)?;
            }
            for_proof = round.min(self.left) / 5 * 3;
        }
        // The beam goes first, since a caller may stop the search at any time and wants a plan most.
        if !is_last && round >= FIRST_ROUND_WITH_BEAM {
            self.take_turn(round / 5 * 2, Self::shorten_plan)?;
        }
        self.take_turn(for_proof, Self::raise_bound)?;
        if is_last {
            self.left = self.left.max(LAST_BEAM_UNITS.min(self.tracker.budget / 2));
            self.take_turn(self.left, Self::shorten_plan)?;
            return self.is_settled().then_some(()).ok_or(Stop::Spent);
        }
        Ok(())
    }

    /// Lets a part work for at most so many `units`, unless the board is settled.
    fn take_turn(
        &mut self,
        units: u64,
        part: fn(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.is_settled() {
            return Ok(());
        }
        let units = units.min(self.left);
        self.tracker.allowance = units;
        let ending = part(self);
        self.left -= units - self.tracker.allowance;
        match ending {
            Err(Stop::Spent) => Ok(()),
            ending => ending,
        }
    }

    fn rescue(&mut self) -> Result<(), Stop> {
        let rescue = Rescue::new(self.rolls, self.lanes, &self.pairs);
        match rescue.fate(&self.rolls.starts, &mut self.tracker)? {
            Fate::Freed(plan) => self.tracker.offer(plan),
            Fate::Conflict(starts) => self.conflict = Some(starts),
        }
        self.is_in_doubt = false;
        Ok(())
    }

    fn raise_bound(&mut self) -> Result<(), Stop> {
        while !self.is_settled() {
            let (sample, pairs, tracker) = (&mut self.sample, &self.pairs, &mut self.tracker);
            let tilts = tracker.lower_bound;
            match self.exact.decide(sample, tilts, pairs, tracker)? {
                Verdict::Plan(plan) => tracker.offer(plan),
                Verdict::Needs(Rolls::NEVER) => self.conflict = Some(self.rolls.starts.clone()),
                Verdict::Needs(tilts) => tracker.prove(tilts),
            }
        }
        Ok(())
    }

    fn shorten_plan(&mut self) -> Result<(), Stop> {
        let (starts, tracker) = (&self.rolls.starts, &mut self.tracker);
        for _ in 0..tracker.allowance.div_ceil(beam::MOST_UNITS) {
            if !tracker.is_settled() {
                beam::search(self.lanes, &self.pairs, starts, tracker)?;
            }
        }
        Ok(())
    }

    fn into_answer(
        self,
        options: &Options,
        tie_break: TieBreak,
        ending: Result<(), Stop>,
    ) -> Answer {
        let lower_bound = self.tracker.lower_bound as usize;
        let is_settled = self.tracker.is_settled();
        let mut answer = match self.tracker.best {
            Some(plan) => Answer::solved(plan, lower_bound),
            None if self.conflict.is_some() => Answer::impossible(self.rolls.traps()),
            None if is_settled => Answer::without_plan(Status::OverLimit, lower_bound),
            None => Answer::without_plan(Status::Unknown, lower_bound),
        };
        if let Some(mut starts) = self.conflict.filter(|_| options.finds_conflict) {
            starts.sort_unstable();
            answer.conflict = starts.iter().map(|&at| self.rolls.cell(at)).collect();
            answer.conflict_is_least = ending.is_ok();
        }
        answer.has_open_tie =
            answer.is_shortest() && tie_break == TieBreak::FirstInOrder && ending.is_err();
        answer.ran_out_of_memory = ending == Err(Stop::Memory);
        answer
    }
}
