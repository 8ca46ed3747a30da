use tiltrack_core::maze::Limit;

/// What counts as a plan, and how hard to look for one.
///
/// The default is that of the command line: the judge's 10 tilts, and a budget that takes a few
/// seconds and under 1 GB on a board of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    pub(crate) max_tilts: Option<usize>,
    pub(crate) budget: u64,
}

impl Options {
    pub(crate) const DEFAULT_BUDGET: u64 = 25_000_000;

    /// Allows plans of at most `tilts`, or of any length for `None`.
    #[must_use]
    pub fn with_max_tilts(mut self, tilts: Option<usize>) -> Self {
        self.max_tilts = tilts;
        self
    }

    /// Lets the search visit so many `states`, which bounds its time and memory. The default is
    /// 25,000,000. No clock is read, so the same budget gives the same answer on every machine.
    #[must_use]
    pub fn with_budget(mut self, states: u64) -> Self {
        self.budget = states;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_tilts: Some(Limit::JUDGE.tilts().into()),
            budget: Self::DEFAULT_BUDGET,
        }
    }
}
