use tiltrack_core::{Cell, Move};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// There is a plan within the limit.
    Solved,
    /// It is proven that no plan fits the limit. A longer one may exist.
    OverLimit,
    /// It is proven that no plan exists.
    Impossible,
    /// The search ended before a plan within the limit was found or ruled out.
    Unknown,
}

/// What a search found and proved of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Answer {
    status: Status,
    plan: Vec<Move>,
    lower_bound: usize,
    traps: Vec<Cell>,
    pub(super) ran_out_of_memory: bool,
}

impl Answer {
    pub(super) fn without_plan(status: Status, lower_bound: usize) -> Self {
        Self {
            status,
            plan: Vec::new(),
            lower_bound,
            traps: Vec::new(),
            ran_out_of_memory: false,
        }
    }

    pub(super) fn solved(plan: Vec<Move>, lower_bound: usize) -> Self {
        Self {
            plan,
            ..Self::without_plan(Status::Solved, lower_bound)
        }
    }

    pub(super) fn impossible(traps: Vec<Cell>) -> Self {
        Self {
            traps,
            ..Self::without_plan(Status::Impossible, 0)
        }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best plan found within the limit.
    pub fn plan(&self) -> Option<&[Move]> {
        (self.status == Status::Solved).then_some(&self.plan)
    }

    /// Whether there is a plan, and proof that none is shorter. On a board of at most 11 by 11
    /// cells it is then also the first such plan in the order `L`, `R`, `U`, `D`.
    pub fn is_shortest(&self) -> bool {
        self.plan().map(<[Move]>::len) == Some(self.lower_bound)
    }

    /// No plan has fewer tilts than this. An impossible board has no such number.
    pub fn lower_bound(&self) -> Option<usize> {
        (self.status != Status::Impossible).then_some(self.lower_bound)
    }

    /// On an impossible board, every cell from which a ball can never get out, in reading order.
    /// With any other status there are none.
    pub fn traps(&self) -> &[Cell] {
        &self.traps
    }

    /// Whether the system refused memory, which ended the search before its budget did. All that
    /// the answer says still holds.
    pub fn ran_out_of_memory(&self) -> bool {
        self.ran_out_of_memory
    }
}
