//! Shorter plans without a proof: breadth first, but keeping only the most promising states.

use std::collections::HashSet;

use super::lanes::Lanes;
use super::memory;
use super::sets::{self, LaneSets};
use super::states::{Paths, State, States};
use super::tracker::{DEFAULT_UNITS, OVERHEAD, Stop, Tracker};

/// The sort key of a state, best first: its score, its fingerprint and its place in the list.
/// The score is the bits of a positive float, which sort as the float does.
type Rank = (u64, u64, u64);

/// The work that the exact search does before the first beam. Few boards of up to 24 by 24 need
/// more, so they never pay for a beam.
const HEAD_START: u64 = 1 << 26;
/// The beams get one part in so many of the budget.
const SHARE: u64 = 3;
/// A state has at most this many children.
const CHILDREN: u64 = 4;

/// A series of ever wider beam searches.
pub(super) struct Beams<'a> {
    lanes: &'a Lanes,
    starts: &'a LaneSets,
    /// The states that the latest beam kept of each depth, and what each of those cost.
    latest: Option<(u64, u64)>,
    /// Whether the next beam weighs distances by their eighth power, or else by their fourth.
    /// Neither is better on every board, and a change leads a beam to other plans.
    steep: bool,
    spent: u64,
}

impl<'a> Beams<'a> {
    pub fn new(lanes: &'a Lanes, starts: &'a LaneSets) -> Self {
        Self {
            lanes,
            starts,
            latest: None,
            steep: true,
            spent: 0,
        }
    }

    /// Runs a beam if they have spent less than the exact search, and says whether it did. In
    /// these turns they get their share of the default budget, whatever the real one is.
    pub fn take_turn(&mut self, tracker: &mut Tracker) -> Result<bool, Stop> {
        let is_due = tracker.spent() >= HEAD_START + 2 * self.spent;
        Ok(is_due && self.run_next(DEFAULT_UNITS / SHARE, tracker)?)
    }

    /// Once the exact search has stopped, runs beams until they have had their share of the budget.
    pub fn catch_up(&mut self, tracker: &mut Tracker) -> Result<(), Stop> {
        let allowance = tracker.budget() / SHARE;
        tracker.leave_at_least(allowance.saturating_sub(self.spent));
        while !tracker.is_settled() && self.run_next(allowance, tracker)? {}
        Ok(())
    }

    /// Runs a beam up to twice as wide as the latest, unless the `allowance` for all of them looks
    /// too small for one as wide.
    fn run_next(&mut self, allowance: u64, tracker: &mut Tracker) -> Result<bool, Stop> {
        let left = allowance.saturating_sub(self.spent);
        let width = match self.latest {
            None => 2,
            Some((width, cost_each)) if left / cost_each < width => return Ok(false),
            Some((width, cost_each)) => (left / cost_each).min(2 * width),
        };
        let before = tracker.spent();
        self.run(width, before + left, tracker)?;
        let cost = tracker.spent() - before;
        self.spent += cost;
        self.latest = Some((width, cost.div_ceil(width)));
        self.steep = !self.steep;
        Ok(true)
    }

    /// Offers a plan within the ceiling, if it finds one before the tracker has spent `deadline`.
    fn run(&self, width: u64, deadline: u64, tracker: &mut Tracker) -> Result<(), Stop> {
        let lanes = self.lanes;
        let bytes_each = States::bytes_each(lanes.words()) + size_of::<Rank>() as u64;
        tracker.hold(width * (1 + CHILDREN) * bytes_each)?;
        let weights = [0, 1].map(|axis| self.weights(axis));
        let mut kept = States::roots(self.starts)?;
        let mut children = States::new(lanes.words());
        let mut ranks: Vec<Rank> = Vec::new();
        let mut seen = HashSet::new();
        let mut paths = Paths::default();
        let set = &mut vec![0; lanes.words()];

        for tilts_left in (0..tracker.ceiling()).rev() {
            for state in kept.iter() {
                let parent = paths.record(state.origin)?;
                // Scoring and sorting a child take about as long as making it.
                let cost = 2 * (OVERHEAD + (lanes.words() + sets::len(state.set)) as u64);
                for step in lanes.useful_steps(state.axis, state.set) {
                    tracker.spend(cost)?;
                    lanes.image(step, state.set, set);
                    let (axis, origin) = (step.next_axis(), Some((step.tilt, parent)));
                    let needed = lanes.farthest(axis, set);
                    if needed == 0 {
                        tracker.offer(paths.tilts_to(origin));
                        return Ok(());
                    }
                    if needed <= tilts_left {
                        let score: f64 = sets::members(set).map(|lane| weights[axis][lane]).sum();
                        let fingerprint = sets::fingerprint(axis, set);
                        memory::push(
                            &mut ranks,
                            (score.to_bits(), fingerprint, children.len() as u64),
                        )?;
                        children.push(State { axis, set, origin })?;
                    }
                }
            }
            ranks.sort_unstable();
            kept.clear();
            seen.try_reserve(ranks.len().min(width as usize))?;
            for (_, fingerprint, at) in ranks.drain(..) {
                if kept.len() < width as usize && seen.insert(fingerprint) {
                    kept.push(children.get(at as usize))?;
                }
            }
            children.clear();
            if kept.len() == 0 || tracker.spent() > deadline {
                break;
            }
        }
        Ok(())
    }

    /// What a ball in each lane adds to a state's score. The far balls decide a plan's length, so
    /// they weigh much more.
    fn weights(&self, axis: usize) -> Vec<f64> {
        // Unlike `powi`, a product is rounded alike on every platform.
        let square = |x: f64| x * x;
        let weight = |&distance: &u32| {
            let fourth = square(square(distance.into()));
            if self.steep { square(fourth) } else { fourth }
        };
        self.lanes.distances(axis).iter().map(weight).collect()
    }
}
