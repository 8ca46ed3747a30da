//! The best track of a grid that is read once and never held in memory.
//!
//! The core's `Survey` needs the size first, and then every value. A table shows its size only at
//! its end, and the fast path leaves out most rows.

use tiltrack_core::Cell;
use tiltrack_core::coaster::Route;

use super::read::{Layout, Sink, read_rows};
use crate::input::{InputError, Lines};

/// The best track, and its joy if `wants_joy`. Without that it is several times quicker.
pub(crate) fn best_route(
    lines: Lines<'_>,
    layout: Layout,
    wants_joy: bool,
) -> Result<(Route, Option<u64>), InputError> {
    let mut best = Best {
        least: None,
        total: wants_joy.then_some(0),
    };
    let size = read_rows(lines, layout, &mut best)?;
    let (lost, skipped) = best.least.filter(|_| size.must_skip()).unzip();
    let route = Route::new(size, skipped).expect("a grid with even sides has a cell to skip");
    Ok((
        route,
        best.total.map(|total| total - u64::from(lost.unwrap_or(0))),
    ))
}

struct Best {
    /// The first of the least cells whose row + column is odd, after its value.
    least: Option<(u32, Cell)>,
    /// Fewer than 2³² values, each under 2³², cannot overflow this.
    total: Option<u64>,
}

impl Sink for Best {
    fn take(&mut self, row: u16, values: &[u32]) {
        let cells = values
            .iter()
            .zip(0..u16::MAX)
            .map(|(&value, column)| (value, Cell::new(row, column)));
        let odd_cells = cells.skip(usize::from(1 - row % 2)).step_by(2);
        self.least = self
            .least
            .into_iter()
            .chain(odd_cells)
            .min_by_key(|&(value, _)| value);
        if let Some(total) = &mut self.total {
            *total += values.iter().map(|&value| u64::from(value)).sum::<u64>();
        }
    }

    fn threshold(&self) -> Option<u32> {
        self.least
            .filter(|_| self.total.is_none())
            .map(|(value, _)| value)
    }
}
