//! What a search has spent, found and proven so far.

use std::collections::TryReserveError;
use std::ops::ControlFlow;

use tiltrack_core::Move;

use super::states::Paths;
use crate::maze::Options;

/// Work is counted in units of about one lane or one word handled, so that a state of a large
/// board weighs more than one of a small board. The budget's state is this many units.
const UNITS_PER_STATE: u64 = 100;

pub(super) const DEFAULT_UNITS: u64 = Options::DEFAULT_BUDGET * UNITS_PER_STATE;

/// The units that any state costs, whatever its size.
pub(super) const OVERHEAD: u64 = 32;

/// Memory is paid for too, so that the budget bounds it.
const UNITS_PER_BYTE: u64 = 3;

const UNITS_PER_REPORT: u64 = 1 << 22;

/// What ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Budget,
    /// The caller's patience.
    Asked,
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
    /// In units, as the caller gave it.
    budget: u64,
    left: u64,
    spent: u64,
    unreported: u64,
    /// The bytes that may still be held.
    room: u64,
    was_asked_to_stop: bool,
    report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Tracker<'a> {
    pub fn new(
        limit: u32,
        options: &Options,
        report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let budget = options.budget.saturating_mul(UNITS_PER_STATE);
        let memory_budget = options.memory_budget.saturating_mul(UNITS_PER_STATE);
        Self {
            best: None,
            lower_bound: 0,
            limit,
            budget,
            left: budget,
            spent: 0,
            unreported: 0,
            room: memory_budget.min(Paths::CAPACITY * OVERHEAD) / UNITS_PER_BYTE,
            was_asked_to_stop: false,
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

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// Allows that many more units, even past the budget.
    pub fn leave_at_least(&mut self, units: u64) {
        self.left = self.left.max(units);
        self.room = self.room.max(units.min(DEFAULT_UNITS) / UNITS_PER_BYTE);
    }

    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.left = self.left.checked_sub(units).ok_or(Stop::Budget)?;
        self.spent += units;
        self.work(units)
    }

    /// Pays for memory, and for the work of filling it.
    pub fn hold(&mut self, bytes: u64) -> Result<(), Stop> {
        self.room = self.room.checked_sub(bytes).ok_or(Stop::Budget)?;
        self.spend(bytes * UNITS_PER_BYTE)
    }

    /// Keeps the reports coming during work that the budget does not pay for.
    pub fn work(&mut self, units: u64) -> Result<(), Stop> {
        self.unreported += units;
        if self.unreported >= UNITS_PER_REPORT && !self.was_asked_to_stop {
            self.unreported = 0;
            let reply = (self.report)(Progress {
                percent: (100 * self.spent / self.budget.max(1)).min(100),
                lower_bound: self.lower_bound as usize,
                best_tilts: self.best.as_ref().map(Vec::len),
            });
            self.was_asked_to_stop = reply.is_break();
        }
        match self.was_asked_to_stop {
            true => Err(Stop::Asked),
            false => Ok(()),
        }
    }
}
