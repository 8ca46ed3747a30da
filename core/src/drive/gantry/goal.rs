//! What a motion is for, and the straight segments that lead there.

use core::iter::Fuse;

use super::config::GantryConfig;
use super::error::MotionError;
use super::homing::HomingProgress;
use super::position::Position;
use super::ramp::saturate;
use super::segment::Segment;
use crate::Move::{Down, Left, Right, Up};
use crate::drive::axis::{Axis, is_forward};
use crate::{Cell, Move};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Goal {
    Follow,
    GoTo(Cell),
    Home(HomingProgress),
}

impl Goal {
    /// The segment that a head at rest should make next, or `None` if the goal is reached. Asking
    /// again before it is made gives the same one.
    pub fn next_segment(
        &mut self,
        config: &GantryConfig,
        position: &Position,
        trip: &mut Trip<impl Iterator<Item = Move>>,
    ) -> Result<Option<Segment>, MotionError> {
        match self {
            Self::Follow => trip.next_segment(config, position),
            Self::GoTo(cell) => Ok(toward_cell(*cell, config, position)),
            Self::Home(progress) => progress.next_segment(config),
        }
    }

    /// Refuses a motion that must not even begin.
    pub fn check(&self, config: &GantryConfig, position: &Position) -> Result<(), MotionError> {
        let (x, y) = (config.cells(Axis::X), config.cells(Axis::Y));
        match self {
            Self::Home(progress) => progress.homing.check(config),
            _ if !position.is_trusted() => Err(MotionError::NotHomed),
            Self::GoTo(cell) if cell.column() >= x => Err(MotionError::OutsideLimits(Axis::X)),
            Self::GoTo(cell) if cell.row() >= y => Err(MotionError::OutsideLimits(Axis::Y)),
            _ => Ok(()),
        }
    }
}

/// A trip's segment starts as one move, and may grow as far as the edge of the grid.
fn to_next_cell(
    heading: Move,
    config: &GantryConfig,
    position: &Position,
) -> Result<Segment, MotionError> {
    let (axis, forward) = (Axis::of(heading), is_forward(heading));
    let (along, across) = (&position.along[axis], &position.along[axis.other()]);
    let (cells_along, cells_across) = (config.cells(axis), config.cells(axis.other()));
    if !across.is_on_cell() {
        return Err(MotionError::BetweenCells(axis.other()));
    }
    if across.index().is_none_or(|index| index >= cells_across) {
        return Err(MotionError::OutsideLimits(axis.other()));
    }
    let spare_cells = along.cells_after_next(forward, cells_along);
    let mut segment = Segment::new(heading, along.steps_to_next_cell(forward));
    segment.spare_cells = spare_cells.ok_or(MotionError::OutsideLimits(axis))?.into();
    Ok(segment)
}

/// X goes first, then Y. An axis that has over `u32::MAX` steps to go takes several segments.
fn toward_cell(cell: Cell, config: &GantryConfig, position: &Position) -> Option<Segment> {
    let along = |back: Move, forward: Move, index: u16| {
        let axis = Axis::of(forward);
        let from = position.steps(axis);
        let to = i64::from(index).wrapping_mul(config.steppers[axis].steps_per_cell.into());
        let heading = if to > from { forward } else { back };
        (to != from).then(|| Segment::new(heading, saturate(to.abs_diff(from))))
    };
    along(Left, Right, cell.column()).or_else(|| along(Up, Down, cell.row()))
}

/// The moves that a gantry has yet to finish.
///
/// It keeps its place, so after a stop or an error, follow the same trip again. If the head has
/// been elsewhere meanwhile, [`MotionError::OffTrip`] names the cell to go back to. A gantry reads
/// only as far ahead as it needs to brake, so the moves may be endless.
#[derive(Clone, Debug)]
pub struct Trip<I> {
    moves: Fuse<I>,
    /// The first move that was read and is not part of the straight run.
    turn: Option<Move>,
    heading: Move,
    /// Moves of the straight run that were read and are not finished.
    straight: u64,
    /// Those of them that the current segment does not yet cover, because an earlier one read them.
    unplanned: u64,
    /// The cell that the move under way leads from, once the trip has begun.
    from: Option<Cell>,
}

impl<I: Iterator<Item = Move>> Trip<I> {
    /// Each move leads to the next cell in its direction. From between two cells, that is less
    /// than a whole cell away.
    pub fn new(moves: impl IntoIterator<IntoIter = I>) -> Self {
        Self {
            moves: moves.into_iter().fuse(),
            turn: None,
            heading: Left,
            straight: 0,
            unplanned: 0,
            from: None,
        }
    }

    /// A segment for the move that is under way or about to begin, if any is left.
    fn next_segment(
        &mut self,
        config: &GantryConfig,
        position: &Position,
    ) -> Result<Option<Segment>, MotionError> {
        if self.straight == 0 {
            let Some(heading) = self.turn.take().or_else(|| self.moves.next()) else {
                return Ok(None);
            };
            (self.heading, self.straight) = (heading, 1);
        }
        let behind = position.cell_behind(self.heading);
        if let Some(from) = self.from.filter(|&from| from != behind) {
            return Err(MotionError::OffTrip(from));
        }
        let segment = to_next_cell(self.heading, config, position)?;
        (self.from, self.unplanned) = (Some(behind), self.straight.saturating_sub(1));
        Ok(Some(segment))
    }

    /// Gives the segment one more move, if the next one goes straight on.
    pub(super) fn extend_segment(&mut self) -> bool {
        if self.unplanned > 0 {
            self.unplanned -= 1;
            return true;
        }
        self.turn = self.turn.or_else(|| self.moves.next());
        let goes_straight = self.turn == Some(self.heading);
        if goes_straight {
            (self.turn, self.straight) = (None, self.straight.saturating_add(1));
        }
        goes_straight
    }

    pub(super) fn finish_move(&mut self, reached: Option<Cell>) {
        (self.from, self.straight) = (reached, self.straight.saturating_sub(1));
    }
}

// Not derived, because few iterators have `Format`.
#[cfg(feature = "defmt")]
impl<I> defmt::Format for Trip<I> {
    fn format(&self, f: defmt::Formatter<'_>) {
        let (heading, straight) = (self.heading, self.straight);
        defmt::write!(f, "Trip {{ {} times {}, .. }}", straight, heading);
    }
}
