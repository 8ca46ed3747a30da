use super::ramp::Ramp;
use crate::Move;
use crate::drive::axis::{Axis, is_forward};

/// One straight stretch from rest to rest: one ramp up, and one down.
///
/// Its speeds are counted in braking steps, the steps that it takes to stop from them.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Segment {
    pub heading: Move,
    /// The steps that are known to lie ahead.
    steps_left: u32,
    /// The cells that a trip may still add to those, before the edge of the grid.
    pub spare_cells: u32,
    /// The speed of the step that was planned last.
    braking_steps: u32,
    /// The speed that the next step will have, if there is room to brake from it.
    wanted_braking_steps: u32,
    max_braking_steps: u32,
    /// Lets the ramp find the next interval quickly.
    recent: [u32; 4],
    /// Whether the last step made was too fast to stop dead after.
    at_speed: bool,
}

impl Segment {
    pub const fn new(heading: Move, steps: u32) -> Self {
        Self {
            heading,
            steps_left: steps,
            spare_cells: 0,
            braking_steps: 0,
            wanted_braking_steps: 0,
            max_braking_steps: u32::MAX,
            recent: [0; 4],
            at_speed: false,
        }
    }

    /// Keeps to speeds from which it can stop in that many steps.
    pub fn braking_within(self, steps: u32) -> Self {
        Self {
            max_braking_steps: self.max_braking_steps.min(steps),
            ..self
        }
    }

    pub const fn axis(&self) -> Axis {
        Axis::of(self.heading)
    }

    pub const fn is_forward(&self) -> bool {
        is_forward(self.heading)
    }

    pub const fn is_over(&self) -> bool {
        self.steps_left == 0
    }

    pub const fn is_at_speed(&self) -> bool {
        self.at_speed
    }

    /// Whether the planned step is so slow, like the last one, that it can be put off.
    pub const fn can_pause(&self) -> bool {
        !self.at_speed && self.braking_steps == 0
    }

    /// Whether the head would have to brake, unless the trip has another cell straight ahead.
    pub const fn wants_another_cell(&self) -> bool {
        self.steps_left <= self.wanted_braking_steps && self.spare_cells > 0
    }

    /// Adds a cell if `goes_straight` agrees, and otherwise settles where the segment ends.
    pub fn extend(&mut self, steps_per_cell: u32, goes_straight: impl FnOnce() -> bool) {
        match self.steps_left.checked_add(steps_per_cell) {
            Some(steps_left) if goes_straight() => {
                self.steps_left = steps_left;
                self.spare_cells = self.spare_cells.saturating_sub(1);
            }
            _ => self.spare_cells = 0,
        }
    }

    /// The time to the next step, at the highest speed that leaves room to brake. `None` if no step
    /// is left.
    #[inline]
    pub fn plan_step(&mut self, ramp: &Ramp) -> Option<u32> {
        let room = self.steps_left.checked_sub(1)?;
        self.braking_steps = room.min(self.wanted_braking_steps);
        let faster = self.braking_steps < self.max_braking_steps;
        self.wanted_braking_steps = self.braking_steps.wrapping_add(faster.into());
        Some(ramp.interval_ns(self.braking_steps, &mut self.recent))
    }

    #[inline]
    pub fn count_step(&mut self) {
        self.steps_left = self.steps_left.wrapping_sub(1);
        self.at_speed = self.braking_steps > 0;
    }

    /// Ramps down at once. For use between a step and the planning of the next.
    pub fn brake(&mut self) {
        self.steps_left = self.steps_left.min(self.braking_steps);
        self.spare_cells = 0;
    }

    /// The same, for use after the next step was planned. A slow head can do without that step.
    pub fn brake_from_planned_step(&mut self) {
        self.steps_left = match self.at_speed {
            true => self.steps_left.min(self.braking_steps.saturating_add(1)),
            false => 0,
        };
    }
}
