//! What a search has spent, found and proven so far.

use std::collections::TryReserveError;
use std::ops::ControlFlow;

use tiltrack_core::Move;

use crate::maze::Options;

/// Work is counted in units that each take about as long, a nanosecond or two, so that a set of
/// many balls weighs more than one of a few. The budget's state is this many units.
pub(super) const UNITS_PER_STATE: u64 = 100;

/// The memory that a state of the budget allows to [`Tracker::check_room`].
const BYTES_PER_STATE: u64 = 10;

const UNITS_PER_REPORT: u64 = 1 << 22;

/// Why a piece of work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It has used up its allowance.
    Spent,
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
    /// The shortest plan found within the limit.
    pub best: Option<Vec<Move>>,
    /// No plan is shorter than this.
    pub lower_bound: u32,
    limit: u32,
    /// The units of the whole search.
    pub budget: u64,
    /// The units that the work in hand may still spend.
    pub allowance: u64,
    room: u64,
    worked: u64,
    next_report: u64,
    report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Tracker<'a> {
    pub fn new(
        limit: u32,
        options: &Options,
        report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let memory_budget = options.memory_budget.max(Options::DEFAULT_BUDGET);
        Self {
            best: None,
            lower_bound: 0,
            limit,
            budget: options.budget.saturating_mul(UNITS_PER_STATE),
            allowance: 0,
            room: memory_budget.saturating_mul(BYTES_PER_STATE),
            worked: 0,
            next_report: UNITS_PER_REPORT,
            report,
        }
    }

    /// The most tilts that a plan may have and still be worth finding.
    pub fn ceiling(&self) -> u32 {
        let best = self.best.as_ref();
        best.map_or(self.limit, |plan| plan.len() as u32 - 1)
    }

    /// Whether it is proven that no plan is worth finding.
    pub fn is_settled(&self) -> bool {
        self.lower_bound > self.ceiling()
    }

    pub fn offer(&mut self, plan: Vec<Move>) {
        if plan.len() <= self.ceiling() as usize {
            self.best = Some(plan);
        }
    }

    /// Records that every plan within the ceiling has at least this many tilts.
    pub fn prove(&mut self, tilts: u32) {
        self.lower_bound = self.lower_bound.max(tilts.min(self.ceiling() + 1));
    }

    /// Ends work that holds more bytes than the budget allows.
    pub fn check_room(&self, bytes: usize) -> Result<(), Stop> {
        (bytes as u64 <= self.room).then_some(()).ok_or(Stop::Spent)
    }

    /// Pays for work from the allowance.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.allowance = self.allowance.checked_sub(units).ok_or(Stop::Spent)?;
        self.work(units)
    }

    /// Counts work towards the next report, without paying for it.
    #[inline]
    pub fn work(&mut self, units: u64) -> Result<(), Stop> {
        self.worked += units;
        if self.worked < self.next_report {
            return Ok(());
        }
        self.next_report = self.worked + UNITS_PER_REPORT;
        let progress = Progress {
            percent: (self.worked / self.budget.div_ceil(100).max(1)).min(100),
            lower_bound: self.lower_bound as usize,
            best_tilts: self.best.as_ref().map(Vec::len),
        };
        match (self.report)(progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Asked),
        }
    }
}
