//! The best track of a grid that is read once and never held in memory.
//!
//! The core's `Survey` does this for a grid of known size. A file without a header shows its size
//! only at the end, so these sinks need none until then.

use tiltrack_core::Cell;
use tiltrack_core::coaster::{Route, Size};

use super::read::{Reader, Sink};
use crate::input::InputError;

/// The best track alone, which is quicker to find than with its joy.
pub(crate) fn best_route(reader: &mut Reader<'_>) -> Result<Route, InputError> {
    let mut finder = SkipFinder {
        visits_all: reader.size().is_some_and(|size| !size.must_skip()),
        least: None,
    };
    let size = reader.read(&mut finder)?;
    Ok(finder.route(size))
}

/// The best track and its joy.
#[derive(Clone, Debug)]
pub(crate) struct Best {
    pub route: Route,
    pub joy: u64,
}

impl Best {
    /// Of a grid with these `values`, in reading order.
    pub(super) fn of(size: Size, values: impl Iterator<Item = (Cell, u32)>) -> Self {
        let mut tally = Tally::default();
        values.for_each(|(cell, value)| tally.take(cell, value));
        tally.best(size)
    }

    pub fn read(reader: &mut Reader<'_>) -> Result<Self, InputError> {
        let mut tally = Tally::default();
        let size = reader.read(&mut tally)?;
        Ok(tally.best(size))
    }
}

/// Finds the cell to skip. It keeps no sum, so most values can go unparsed.
#[derive(Default)]
struct SkipFinder {
    /// The header has shown that no cell will be skipped.
    visits_all: bool,
    /// The first of the least cells whose row + column is odd, and its value.
    least: Option<(Cell, u32)>,
}

impl SkipFinder {
    fn skipped(&self, size: Size) -> Option<(Cell, u32)> {
        self.least.filter(|_| size.must_skip())
    }

    fn route(&self, size: Size) -> Route {
        let skipped = self.skipped(size).map(|(cell, _)| cell);
        Route::new(size, skipped).expect("a grid with even sides has a cell that can be skipped")
    }
}

impl Sink for SkipFinder {
    #[inline]
    fn threshold(&self) -> Option<u32> {
        match self.visits_all {
            true => Some(0),
            false => self.least.map(|(_, value)| value),
        }
    }

    #[inline]
    fn take(&mut self, cell: Cell, value: u32) {
        if self.least.is_none_or(|(_, least)| value < least) && cell.row() % 2 != cell.column() % 2
        {
            self.least = Some((cell, value));
        }
    }
}

/// Finds the cell to skip, and adds up all the values.
#[derive(Default)]
struct Tally {
    finder: SkipFinder,
    /// Fewer than 2³² values, each under 2³², cannot overflow this.
    total: u64,
}

impl Tally {
    fn best(&self, size: Size) -> Best {
        let lost = self.finder.skipped(size).map_or(0, |(_, value)| value);
        Best {
            route: self.finder.route(size),
            joy: self.total - u64::from(lost),
        }
    }
}

impl Sink for Tally {
    #[inline]
    fn take(&mut self, cell: Cell, value: u32) {
        self.total += u64::from(value);
        self.finder.take(cell, value);
    }
}
