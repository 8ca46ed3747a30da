//! The search that proves: breadth first from both ends, until they meet.
//!
//! A plan of `i + j` tilts exists exactly when some set that `i` tilts lead to lies within some set
//! that `j` tilts drain. Each round deepens one half and looks for such a pair, so the first that
//! it finds is a shortest plan, and each round without one raises the lower bound.

mod backward;
mod forward;
mod index;

use tiltrack_core::Move;

use self::backward::Backward;
use self::forward::Forward;
use super::lanes::Lanes;
use super::sets::LaneSets;
use super::tracker::{Stop, Tracker};

/// A state of the backward half costs about this many of the forward half.
const BACKWARD_COST: usize = 4;

/// What a round has proven about the plans within its ceiling.
pub(super) enum Proof {
    /// This one is shortest.
    Shortest(Vec<Move>),
    /// None has fewer tilts than this.
    AtLeast(u32),
    /// There is none.
    OverCeiling,
    /// There is none, whatever the ceiling.
    Impossible,
}

pub(super) struct Exact<'a> {
    forward: Forward<'a>,
    backward: Backward<'a>,
    /// The forward half's live lanes, if they have been worked out since it last moved.
    live: Option<LaneSets>,
}

impl<'a> Exact<'a> {
    /// A search for the lanes `starts`, which must hold a ball.
    pub fn new(lanes: &'a Lanes, starts: &LaneSets) -> Result<Self, Stop> {
        Ok(Self {
            forward: Forward::new(lanes, starts)?,
            backward: Backward::new(lanes)?,
            live: None,
        })
    }

    /// Looks at plans one tilt longer. The ceiling must not rise from round to round, and the
    /// search is over after anything but [`Proof::AtLeast`].
    pub fn round(&mut self, ceiling: u32, tracker: &mut Tracker) -> Result<Proof, Stop> {
        if self.forward.depth + self.backward.depth >= ceiling {
            return Ok(Proof::OverCeiling);
        }
        self.deepen_cheaper_half(ceiling, tracker)?;

        let (forward, backward) = (&self.forward, &mut self.backward);
        if forward.frontier().len() == 0 || backward.frontier_len() == 0 {
            return Ok(if forward.hit_ceiling {
                Proof::OverCeiling
            } else {
                Proof::Impossible
            });
        }
        if forward.least_needed <= backward.depth {
            for state in forward.frontier() {
                if let Some(rest) = backward.tilts_from(state, tracker)? {
                    return Ok(Proof::Shortest([forward.tilts_to(state), rest].concat()));
                }
            }
        }
        let still_needed = forward.least_needed.max(backward.depth + 1);
        Ok(Proof::AtLeast(forward.depth + still_needed))
    }

    fn deepen_cheaper_half(&mut self, ceiling: u32, tracker: &mut Tracker) -> Result<(), Stop> {
        if self.forward.frontier().len() <= BACKWARD_COST * self.backward.frontier_len() {
            self.live = None;
            return self.forward.deepen(ceiling, tracker);
        }
        let live = match &mut self.live {
            Some(live) => live,
            unknown => unknown.insert(self.forward.live_lanes(tracker)?),
        };
        self.backward.deepen(live, tracker)
    }

    /// A shortest plan, if one has at most `ceiling` tilts.
    pub fn finish(
        mut self,
        ceiling: u32,
        tracker: &mut Tracker,
    ) -> Result<Option<Vec<Move>>, Stop> {
        loop {
            match self.round(ceiling, tracker)? {
                Proof::AtLeast(_) => {}
                Proof::Shortest(plan) => return Ok(Some(plan)),
                Proof::OverCeiling | Proof::Impossible => return Ok(None),
            }
        }
    }
}
