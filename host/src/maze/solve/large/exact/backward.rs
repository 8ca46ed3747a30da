//! The half of the exact search that starts from the empty board: the largest sets that a few
//! tilts drain.

use tiltrack_core::Move;

use super::index::Index;
use crate::maze::solve::large::lanes::{Lanes, Step};
use crate::maze::solve::large::memory;
use crate::maze::solve::large::sets::{self, LaneSets, Set};
use crate::maze::solve::large::states::{Origin, Paths, State, States};
use crate::maze::solve::large::tracker::{Stop, Tracker};

/// A set may be stored among the candidates, in the frontier and in the index.
const COPIES: u64 = 3;
/// Its origin is stored beside the index, and again once the set is expanded.
const ORIGIN_BYTES: u64 = 2 * Paths::BYTES_EACH;

pub(super) struct Backward<'a> {
    lanes: &'a Lanes,
    pub depth: u32,
    frontier: States,
    /// By axis: the sets kept at every depth, their origins, and where the frontier's begin.
    kept: [Index; 2],
    origins: [Vec<Origin>; 2],
    frontier_starts: [usize; 2],
    paths: Paths,
}

impl<'a> Backward<'a> {
    pub fn new(lanes: &'a Lanes) -> Result<Self, Stop> {
        let mut search = Self {
            lanes,
            depth: 0,
            frontier: States::new(lanes.words()),
            kept: [0, 1].map(|axis| Index::new(lanes.distances(axis).len())),
            origins: Default::default(),
            frontier_starts: [0; 2],
            paths: Paths::default(),
        };
        let (set, origin) = (&vec![0; lanes.words()], None);
        (0..2).try_for_each(|axis| search.keep(State { axis, set, origin }))?;
        Ok(search)
    }

    pub fn frontier_len(&self) -> usize {
        self.frontier.len()
    }

    /// The tilts that drain these balls, if they lie within a set of the frontier.
    pub fn tilts_from(
        &mut self,
        balls: State,
        tracker: &mut Tracker,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let axis = balls.axis;
        let (found, work) = self.kept[axis].superset(balls.set, self.frontier_starts[axis]);
        tracker.spend(self.lanes.words() as u64 + work)?;
        Ok(found.map(|at| self.paths.retrace(self.origins[axis][at])))
    }

    /// Goes one tilt deeper. Lanes that are not `live` are left out, so that more sets fall within
    /// others.
    pub fn deepen(&mut self, live: &LaneSets, tracker: &mut Tracker) -> Result<(), Stop> {
        let candidates = self.preimages(live, tracker)?;
        let mut order = Vec::new();
        memory::reserve(&mut order, candidates.len())?;
        order.extend(0..candidates.len());
        // A stable sort would allocate, and abort if it could not.
        order.sort_unstable_by(|&a, &b| {
            sets::supersets_first(candidates.get(a).set, candidates.get(b).set).then(a.cmp(&b))
        });

        self.depth += 1;
        self.frontier.clear();
        self.frontier_starts = self.kept.each_ref().map(Index::len);
        for state in order.into_iter().map(|at| candidates.get(at)) {
            let (superset, work) = self.kept[state.axis].superset(state.set, 0);
            tracker.spend(work)?;
            if superset.is_none() {
                self.keep(state)?;
            }
        }
        Ok(())
    }

    fn preimages(&mut self, live: &LaneSets, tracker: &mut Tracker) -> Result<States, Stop> {
        let lanes = self.lanes;
        let mut preimages = States::new(lanes.words());
        let set: &mut Set = &mut vec![0; lanes.words()];
        for goal in self.frontier.iter() {
            let parent = self.paths.record(goal.origin)?;
            for step in Step::towards(goal.axis) {
                let (axis, origin) = (step.axis(), Some((step.tilt, parent)));
                lanes.preimage(step, goal.set, &live[axis], set);
                if step.turns || !sets::is_subset(set, goal.set) {
                    tracker.hold(COPIES * States::bytes_each(lanes.words()) + ORIGIN_BYTES)?;
                    preimages.push(State { axis, set, origin })?;
                }
            }
        }
        Ok(preimages)
    }

    fn keep(&mut self, state: State) -> Result<(), Stop> {
        self.frontier.push(state)?;
        self.kept[state.axis].push(state.set)?;
        Ok(memory::push(&mut self.origins[state.axis], state.origin)?)
    }
}
