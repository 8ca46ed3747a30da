use tiltrack_core::maze::Limit;

use super::Puzzle;

/// What counts as a plan, and how hard to look for one.
///
/// The default is that of the command line. A board that the judge could set has the judge's limit
/// of 10 tilts: blocks, at most 10 by 10 with a closed rim, and no `S` or `P`. Other boards have no
/// limit. The budget takes a few seconds and under 1 GB on a board of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    max_tilts: MaxTilts,
    /// The work allowed, in states.
    pub(crate) budget: u64,
    pub(super) finds_conflict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MaxTilts {
    ByBoard,
    Given(Option<usize>),
}

impl Options {
    pub(crate) const DEFAULT_BUDGET: u64 = 25_000_000;

    /// Allows plans of at most `tilts`, or of any length for `None`, on every board.
    #[must_use]
    pub fn with_max_tilts(mut self, tilts: Option<usize>) -> Self {
        self.max_tilts = MaxTilts::Given(tilts);
        self
    }

    /// The most tilts that a plan for this board may have.
    #[inline]
    pub(crate) fn limit_for(&self, puzzle: Puzzle<'_>) -> Option<usize> {
        match self.max_tilts {
            MaxTilts::Given(tilts) => tilts,
            MaxTilts::ByBoard => (puzzle.judge_could_set()).then_some(Limit::JUDGE.tilts().into()),
        }
    }

    /// Lets the search visit so many `states`, which bounds its time. The default is 25,000,000. A
    /// larger budget never gives a longer plan or a weaker bound. No clock is read, so the same
    /// budget gives the same answer on every machine.
    #[must_use]
    pub fn with_budget(mut self, states: u64) -> Self {
        self.budget = states;
        self
    }

    /// Lets the search work until the board is settled or its caller stops it. Of this
    /// and [`Options::with_budget`], the later call wins.
    #[must_use]
    pub fn until_stopped(self) -> Self {
        self.with_budget(u64::MAX)
    }

    /// Spares the search for [`Answer::conflict`](super::Answer::conflict), which stays empty.
    pub(crate) fn without_conflict(mut self) -> Self {
        self.finds_conflict = false;
        self
    }

    /// What is left once so many `states` have been visited.
    pub(crate) fn after_visiting(mut self, states: u64) -> Self {
        self.budget = self.budget.saturating_sub(states);
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_tilts: MaxTilts::ByBoard,
            budget: Self::DEFAULT_BUDGET,
            finds_conflict: true,
        }
    }
}
