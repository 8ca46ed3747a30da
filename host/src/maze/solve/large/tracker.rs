//! What a search has spent, found and proven so far.

use std::collections::TryReserveError;
use std::ops::ControlFlow;

use tiltrack_core::Move;

use crate::maze::rolls::Rolls;
use crate::maze::solve::Report;

/// Work is counted in units that each take about as long, a nanosecond or two, so that a set of
/// many balls weighs more than one of a few. The budget's state is this many units, so
/// that the default budget ends soon after a round does, and little of a beam is wasted.
const UNITS_PER_STATE: u64 = 92;

const UNITS_PER_REPORT: u64 = 1 << 22;

/// Why a piece of work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It has used up its turn's allowance, or the memory that its part may hold. The search goes on.
    TurnOver,
    /// The budget is spent.
    Budget,
    /// The caller asked the search to end.
    Asked,
    /// The system refused memory.
    Memory,
}

impl From<TryReserveError> for Stop {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

/// How far a long search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    percent: u64,
    lower_bound: usize,
    best_tilts: Option<usize>,
}

impl Progress {
    /// The length of the best plan so far, if one within the limit has been found.
    pub fn best_tilts(&self) -> Option<usize> {
        self.best_tilts
    }

    /// No plan has fewer tilts than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// The part of the budget that is gone, from 0 to 100. With no budget it stays 0.
    pub(crate) fn percent(&self) -> u64 {
        self.percent
    }
}

pub(super) struct Tracker<'a> {
    /// The shortest plan found. It may be over the limit.
    pub best: Option<Vec<Move>>,
    /// No plan is shorter than this.
    pub lower_bound: u32,
    /// The units that the current turn may still spend.
    pub allowance: u64,
    limit: usize,
    /// The units of the whole search, and those of them that are not yet spent.
    budget: u64,
    left: u64,
    units_since_report: u64,
    report: Report<'a>,
}

impl<'a> Tracker<'a> {
    pub fn new(limit: Option<usize>, states: u64, report: Report<'a>) -> Self {
        let budget = states.saturating_mul(UNITS_PER_STATE);
        Self {
            best: None,
            lower_bound: 0,
            allowance: 0,
            limit: limit.unwrap_or(usize::MAX),
            budget,
            left: budget,
            units_since_report: 0,
            report,
        }
    }

    /// The most tilts that a plan may have and still improve on the best.
    pub fn ceiling(&self) -> u32 {
        let best = self.best.as_ref();
        best.map_or(Rolls::NEVER, |plan| plan.len() as u32) - 1
    }

    pub fn plan_within_limit(&self) -> Option<&[Move]> {
        self.best.as_deref().filter(|plan| plan.len() <= self.limit)
    }

    /// Whether it is proven that the best plan is a shortest one, or that none fits the limit.
    pub fn is_settled(&self) -> bool {
        self.lower_bound > self.ceiling() || self.lower_bound as usize > self.limit
    }

    pub fn offer(&mut self, plan: Vec<Move>) {
        if plan.len() <= self.ceiling() as usize {
            self.best = Some(plan);
        }
    }

    /// Records that every plan has at least this many tilts.
    pub fn prove(&mut self, tilts: u32) {
        self.lower_bound = self.lower_bound.max(tilts);
    }

    /// Raises what is left of the budget to at least so many `states`.
    pub fn top_up(&mut self, states: u64) {
        let added = (states * UNITS_PER_STATE).saturating_sub(self.left);
        self.left += added;
        self.budget = self.budget.saturating_add(added);
    }

    /// Pays for work from the turn's allowance and from the budget.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.pay(units)?;
        self.report_if_due(units)
    }

    /// As [`Tracker::spend`], for work that is yet to be done.
    #[inline]
    pub fn pay(&mut self, units: u64) -> Result<(), Stop> {
        self.allowance = self.allowance.checked_sub(units).ok_or(Stop::TurnOver)?;
        self.left = self.left.checked_sub(units).ok_or(Stop::Budget)?;
        Ok(())
    }

    /// Counts work towards the next report, without paying for it.
    #[inline]
    pub fn report_if_due(&mut self, units: u64) -> Result<(), Stop> {
        self.units_since_report += units;
        if self.units_since_report < UNITS_PER_REPORT {
            return Ok(());
        }
        self.units_since_report = 0;
        let progress = Progress {
            percent: (self.budget - self.left) / self.budget.div_ceil(100).max(1),
            lower_bound: self.lower_bound as usize,
            best_tilts: self.plan_within_limit().map(<[Move]>::len),
        };
        match (self.report)(progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Asked),
        }
    }
}
