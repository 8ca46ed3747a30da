use crate::Cell;
use crate::drive::axis::{Axis, PerAxis};

/// Where a gantry's head is, counted in the step edges that were written without error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Position {
    coordinates: PerAxis<Coordinate>,
}

impl Position {
    pub(super) const fn origin(trusted: bool) -> Self {
        let zero = Coordinate {
            steps: 0,
            cell: 0,
            past_cell: 0,
            trusted,
        };
        Self {
            coordinates: PerAxis { x: zero, y: zero },
        }
    }

    /// Steps to the right of cell `[0, 0]` for X, and below it for Y.
    pub fn steps(&self, axis: Axis) -> i64 {
        self.coordinates[axis].steps
    }

    /// The cell that the head is exactly on. `None` between cells, left of column 0 or above row 0.
    pub fn cell(&self) -> Option<Cell> {
        Some(Cell::new(
            self.coordinates.y.index()?,
            self.coordinates.x.index()?,
        ))
    }

    /// Whether the head is known to be where the count says. It may not be after its steps were
    /// cut off at speed, as by a halt, while an axis is being homed, or at first if
    /// [homing is required](super::GantryConfig::with_homing_required). Homing that axis, or
    /// setting its position, restores the trust.
    pub const fn is_trusted(&self) -> bool {
        self.coordinates.x.trusted && self.coordinates.y.trusted
    }

    pub(super) fn along(&self, axis: Axis) -> &Coordinate {
        &self.coordinates[axis]
    }

    pub(super) fn along_mut(&mut self, axis: Axis) -> &mut Coordinate {
        &mut self.coordinates[axis]
    }
}

/// A place on one axis, kept both ways so that a step needs no division.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Coordinate {
    steps: i64,
    cell: i64,
    past_cell: u32,
    pub trusted: bool,
}

impl Coordinate {
    pub fn new(steps: i64, steps_per_cell: u32) -> Self {
        let size = i64::from(steps_per_cell.max(1));
        Self {
            steps,
            cell: steps.div_euclid(size),
            past_cell: steps.rem_euclid(size) as u32,
            trusted: true,
        }
    }

    pub fn is_on_cell(&self) -> bool {
        self.past_cell == 0
    }

    /// From 1 to `steps_per_cell`.
    pub fn steps_to_next_cell(&self, forward: bool, steps_per_cell: u32) -> u32 {
        if forward || self.is_on_cell() {
            steps_per_cell.wrapping_sub(self.past_cell)
        } else {
            self.past_cell
        }
    }

    /// The cells that lie beyond the next one, on an axis of that many cells. `None` if the next
    /// one is not among them.
    pub fn cells_after_next(&self, forward: bool, cells: u16) -> Option<u16> {
        let next = if forward {
            self.cell.saturating_add(1)
        } else {
            self.cell.saturating_sub(self.is_on_cell().into())
        };
        let before = u16::try_from(next).ok()?;
        let after = cells.checked_sub(before)?.checked_sub(1)?;
        Some(if forward { after } else { before })
    }

    #[inline]
    pub fn step(&mut self, forward: bool, steps_per_cell: u32) {
        if forward {
            self.steps = self.steps.wrapping_add(1);
            self.past_cell = self.past_cell.wrapping_add(1);
            if self.past_cell == steps_per_cell {
                (self.cell, self.past_cell) = (self.cell.wrapping_add(1), 0);
            }
        } else {
            if self.is_on_cell() {
                (self.cell, self.past_cell) = (self.cell.wrapping_sub(1), steps_per_cell);
            }
            self.past_cell = self.past_cell.wrapping_sub(1);
            self.steps = self.steps.wrapping_sub(1);
        }
    }

    pub fn index(&self) -> Option<u16> {
        u16::try_from(self.cell).ok().filter(|_| self.is_on_cell())
    }
}
