//! The half of the exact search that starts from the balls: every set that a few tilts lead to.

use std::collections::HashMap;

use tiltrack_core::Move;

use crate::maze::rolls::Rolls;
use crate::maze::solve::large::lanes::Lanes;
use crate::maze::solve::large::sets::{self, LaneSets};
use crate::maze::solve::large::states::{Paths, State, States};
use crate::maze::solve::large::tracker::{OVERHEAD, Stop, Tracker};

/// What a state takes in the hash table, which is at times two thirds empty.
const TABLE_BYTES: u64 = 3 * size_of::<(u64, usize)>() as u64;
/// Finding the live lanes follows each of them along two tilts, and tests and sets a bit for each.
const UNITS_PER_LIVE_LANE: u64 = 4;

pub(super) struct Forward<'a> {
    lanes: &'a Lanes,
    pub depth: u32,
    /// Every state of the frontier has a ball that needs at least this many tilts alone.
    pub least_needed: u32,
    /// Whether a state was dropped only because it could not be drained within the ceiling.
    pub hit_ceiling: bool,
    states: States,
    frontier_start: usize,
    by_fingerprint: HashMap<u64, usize>,
    paths: Paths,
}

impl<'a> Forward<'a> {
    pub fn new(lanes: &'a Lanes, starts: &LaneSets) -> Result<Self, Stop> {
        Ok(Self {
            lanes,
            depth: 0,
            least_needed: 0,
            hit_ceiling: false,
            states: States::roots(starts)?,
            frontier_start: 0,
            by_fingerprint: HashMap::new(),
            paths: Paths::default(),
        })
    }

    /// The states that the last tilt reached first.
    pub fn frontier(&self) -> impl ExactSizeIterator<Item = State<'_>> {
        (self.frontier_start..self.states.len()).map(|at| self.states.get(at))
    }

    /// The tilts that lead from the starts to a state.
    pub fn tilts_to(&self, state: State) -> Vec<Move> {
        self.paths.tilts_to(state.origin)
    }

    /// Goes one tilt deeper, towards plans of at most `ceiling` tilts.
    pub fn deepen(&mut self, ceiling: u32, tracker: &mut Tracker) -> Result<(), Stop> {
        let lanes = self.lanes;
        let [balls, set] = &mut [0; 2].map(|_| vec![0; lanes.words()]);
        let parents = self.frontier_start..self.states.len();
        self.frontier_start = parents.end;
        self.depth += 1;
        self.least_needed = Rolls::NEVER;

        for at in parents {
            let state = self.states.get(at);
            let parent = self.paths.record(state.origin)?;
            balls.copy_from_slice(state.set);
            // A step moves each ball, and passes over the words to write them and to hash them.
            let cost = OVERHEAD + (2 * lanes.words() + sets::len(balls)) as u64;
            for step in lanes.useful_steps(state.axis, balls) {
                tracker.spend(cost)?;
                lanes.image(step, balls, set);
                let (axis, origin) = (step.next_axis(), Some((step.tilt, parent)));
                let needed = lanes.farthest(axis, set);
                if needed > ceiling - self.depth {
                    self.hit_ceiling |= needed != Rolls::NEVER;
                } else {
                    self.least_needed = self.least_needed.min(needed);
                    self.keep_if_new(State { axis, set, origin }, tracker)?;
                }
            }
        }
        Ok(())
    }

    fn keep_if_new(&mut self, state: State, tracker: &mut Tracker) -> Result<(), Stop> {
        let next = self.states.len();
        let fingerprint = sets::fingerprint(state.axis, state.set);
        self.by_fingerprint.try_reserve(1)?;
        let first = *self.by_fingerprint.entry(fingerprint).or_insert(next);
        let is_same = |old: State| old.axis == state.axis && old.set == state.set;
        if first == next || !is_same(self.states.get(first)) {
            tracker.hold(States::bytes_each(state.set.len()) + Paths::BYTES_EACH + TABLE_BYTES)?;
            self.states.push(state)?;
        }
        Ok(())
    }

    /// For each axis, the lanes that a ball of the frontier is in or can ever reach.
    pub fn live_lanes(&self, tracker: &mut Tracker) -> Result<LaneSets, Stop> {
        let mut live = [0; 2].map(|_| vec![0; self.lanes.words()]);
        for state in self.frontier() {
            let words = live[state.axis].iter_mut().zip(state.set);
            words.for_each(|(live, word)| *live |= word);
        }
        self.lanes.spread(&mut live);
        let reached: usize = live.iter().map(|set| sets::len(set)).sum();
        tracker.spend(UNITS_PER_LIVE_LANE * reached as u64)?;
        Ok(live)
    }
}
