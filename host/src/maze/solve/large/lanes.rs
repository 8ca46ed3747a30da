//! The board as the searches see it.
//!
//! A lane is a stretch of a row or a column between two walls, exits or pits. A tilt along it
//! does the same to every ball in it, so a search need only know the axis of the next tilt and
//! which lanes of that axis hold a ball. A pit is a lane of its own, which leads nowhere.

use std::cmp::Reverse;
use std::mem;

use tiltrack_core::Move;

use super::sets::{self, LaneSets, Set};
use crate::maze::rolls::Rolls;

/// The tilts along axis 0, the rows, and along axis 1, the columns.
const TILTS: [[Move; 2]; 2] = [[Move::Left, Move::Right], [Move::Up, Move::Down]];

/// Where the two tilts along a lane leave its balls: a cell, or [`Rolls::OUT`].
type Ends = [u32; 2];

fn axis_of(tilt: Move) -> usize {
    tilt as usize / 2
}

/// A tilt, together with the axis of the tilt after it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub tilt: Move,
    /// Whether the next tilt crosses this one. If not, it undoes all but the draining.
    pub turns: bool,
}

impl Step {
    /// The steps that end on an axis.
    pub fn towards(axis: usize) -> impl Iterator<Item = Self> {
        Self::pair(axis ^ 1, true).chain(Self::pair(axis, false))
    }

    fn pair(axis: usize, turns: bool) -> impl Iterator<Item = Self> {
        TILTS[axis].map(|tilt| Self { tilt, turns }).into_iter()
    }

    pub fn axis(self) -> usize {
        axis_of(self.tilt)
    }

    pub fn next_axis(self) -> usize {
        self.axis() ^ usize::from(self.turns)
    }
}

/// The lanes of each axis, numbered from the farthest from an exit to the nearest.
pub(super) struct Lanes {
    /// By axis and cell: the lane that holds the cell.
    of_cell: [Vec<u32>; 2],
    /// By axis and lane: the tilts that a lone ball needs, if the first is along the lane.
    distances: [Vec<u32>; 2],
    /// By tilt and lane: the crossing lane in which the ball rests, or [`Rolls::OUT`].
    targets: [Vec<u32>; 4],
    /// By tilt: the lanes that it drains.
    drained: [Vec<u64>; 4],
    /// By tilt: the lanes whose balls it rolls into a pit.
    lost: [Vec<u64>; 4],
    words: usize,
}

impl Lanes {
    pub fn new(rolls: &Rolls) -> Self {
        let [(rows, row_of_cell), (columns, column_of_cell)] =
            [0, 1].map(|axis| number_lanes(rolls, axis));
        let distance = |&ends: &Ends| lane_distance(ends, rolls);
        let words = rows.len().max(columns.len()).div_ceil(64);
        let (ends, of_cell) = ([rows, columns], [row_of_cell, column_of_cell]);

        let targets = Move::ALL.map(|tilt| {
            let axis = axis_of(tilt);
            let target = |ends: &Ends| match ends[tilt as usize % 2] {
                Rolls::OUT => Rolls::OUT,
                cell => of_cell[axis ^ 1][cell as usize],
            };
            ends[axis].iter().map(target).collect::<Vec<_>>()
        });
        let ending_at = |is_wanted: &dyn Fn(u32) -> bool| {
            Move::ALL.map(|tilt| {
                let mut set = vec![0; words];
                for (lane, ends) in ends[axis_of(tilt)].iter().enumerate() {
                    if is_wanted(ends[tilt as usize % 2]) {
                        sets::insert(&mut set, lane);
                    }
                }
                set
            })
        };
        Self {
            distances: ends
                .each_ref()
                .map(|lanes| lanes.iter().map(distance).collect()),
            drained: ending_at(&|stop| stop == Rolls::OUT),
            lost: ending_at(&|stop| rolls.is_pit(stop)),
            of_cell,
            targets,
            words,
        }
    }

    /// The length of every [`Set`] of this board.
    pub fn words(&self) -> usize {
        self.words
    }

    pub fn distances(&self, axis: usize) -> &[u32] {
        &self.distances[axis]
    }

    fn targets(&self, tilt: Move) -> &[u32] {
        &self.targets[tilt as usize]
    }

    /// For each axis, the lanes that hold these cells.
    pub fn holding(&self, cells: impl Iterator<Item = u32> + Clone) -> LaneSets {
        self.of_cell.each_ref().map(|lane_of| {
            let mut set = vec![0; self.words];
            for cell in cells.clone() {
                sets::insert(&mut set, lane_of[cell as usize] as usize);
            }
            set
        })
    }

    /// Adds to a set of each axis every lane that its balls can reach.
    pub fn spread(&self, reached: &mut LaneSets) {
        let members = |axis: usize| sets::members(&reached[axis]).map(move |lane| (axis, lane));
        let mut pending: Vec<_> = (0..2).flat_map(members).collect();
        while let Some((axis, lane)) = pending.pop() {
            for target in TILTS[axis].map(|tilt| self.targets(tilt)[lane]) {
                if target != Rolls::OUT && !sets::contains(&reached[axis ^ 1], target as usize) {
                    sets::insert(&mut reached[axis ^ 1], target as usize);
                    pending.push((axis ^ 1, target as usize));
                }
            }
        }
    }

    /// The tilts that the worst placed ball needs alone, or [`Rolls::NEVER`] if one is trapped.
    pub fn farthest(&self, axis: usize, balls: &Set) -> u32 {
        let first = sets::members(balls).next();
        first.map_or(0, |lane| self.distances[axis][lane])
    }

    /// The steps that a shortest plan could take next: a tilt that is undone must drain a ball,
    /// and lose none, since that cannot be undone.
    pub fn useful_steps(&self, axis: usize, balls: &Set) -> impl Iterator<Item = Step> {
        let only_drains = |step: &Step| {
            let tilt = step.tilt as usize;
            sets::overlap(balls, &self.drained[tilt]) && !sets::overlap(balls, &self.lost[tilt])
        };
        Step::pair(axis, true).chain(Step::pair(axis, false).filter(only_drains))
    }

    /// Where `balls` are after the step.
    pub fn image(&self, step: Step, balls: &Set, after: &mut Set) {
        let drained = &self.drained[step.tilt as usize];
        let staying = balls.iter().zip(drained).map(|(balls, out)| balls & !out);
        if step.turns {
            after.fill(0);
            for (word, targets) in staying.zip(self.targets(step.tilt).chunks(64)) {
                sets::ones(word).for_each(|bit| sets::insert(after, targets[bit] as usize));
            }
        } else {
            for (to, word) in after.iter_mut().zip(staying) {
                *to = word;
            }
        }
    }

    /// All the lanes `among` these from which the step takes a ball out or into `goal`.
    pub fn preimage(&self, step: Step, goal: &Set, among: &Set, before: &mut Set) {
        let drained = &self.drained[step.tilt as usize];
        let targets = self.targets(step.tilt);
        for (at, word) in before.iter_mut().enumerate() {
            let arriving = if step.turns {
                let arrives = |bit| sets::contains(goal, targets[at * 64 + bit] as usize);
                let staying = sets::ones(among[at] & !drained[at]);
                staying.fold(0, |word, bit| word | u64::from(arrives(bit)) << bit)
            } else {
                goal[at] & !self.lost[step.tilt as usize][at]
            };
            *word = (arriving | drained[at]) & among[at];
        }
    }
}

/// The lanes of an axis, the farthest first, and the lane of each cell.
fn number_lanes(rolls: &Rolls, axis: usize) -> (Vec<Ends>, Vec<u32>) {
    let cells = rolls.stops.len() as u32;
    let ends_of = |cell| TILTS[axis].map(|tilt| rolls.stop(cell, tilt));
    // A lane is known by an end that is floor, and floor has the lowest numbers. Those between two
    // exits are all alike. In any other without such an end, each cell counts as a lane.
    let landmark = |cell| match ends_of(cell).into_iter().fold(Rolls::OUT, u32::min) {
        Rolls::OUT => cells as usize,
        end if rolls.is_pit(end) => cell as usize,
        end => end as usize,
    };

    let mut seen = vec![false; cells as usize + 1];
    let is_first = |&cell: &u32| !mem::replace(&mut seen[landmark(cell)], true);
    let mut first_cells: Vec<_> = (0..cells).filter(is_first).collect();
    first_cells.sort_by_cached_key(|&cell| Reverse(lane_distance(ends_of(cell), rolls)));

    let mut numbers = vec![0; cells as usize + 1];
    for (number, &cell) in (0..).zip(&first_cells) {
        numbers[landmark(cell)] = number;
    }
    let lane_of_cell = (0..cells).map(|cell| numbers[landmark(cell)]).collect();
    (first_cells.into_iter().map(ends_of).collect(), lane_of_cell)
}

fn lane_distance(ends: Ends, rolls: &Rolls) -> u32 {
    let [one_way, other_way] = ends.map(|end| rolls.distance(end));
    one_way.min(other_way).saturating_add(1)
}
