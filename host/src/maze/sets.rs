//! Plain searches over the sets of cells where the ball may be. They start at once, which suits a
//! caller that has thousands of boards to try.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tiltrack_core::Move;

use super::rolls::Rolls;
use super::{Answer, Maze, Options};

impl Maze {
    /// The exact number of shortest plans, which saturates at `u64::MAX`. It is `None` if
    /// [`Maze::solve`] finds no plan with these `options`, or if the budget ends first.
    ///
    /// ```
    /// use tiltrack::maze::{Maze, Options};
    ///
    /// let maze: Maze = "#####\n#...O\n#.#.#\n#...#\n#####".parse()?;
    /// assert_eq!(maze.count_shortest_plans(&Options::default()), Some(2));
    /// # Ok::<(), tiltrack::InputError>(())
    /// ```
    pub fn count_shortest_plans(&self, options: &Options) -> Option<u64> {
        let answer = self.solve(&options.without_conflict());
        count_plans_of(&Rolls::new(self), &answer, options)
    }
}

/// The number of shortest plans, for a board that has been solved.
pub(crate) fn count_plans_of(rolls: &Rolls, answer: &Answer, options: &Options) -> Option<u64> {
    let tilts = answer.plan().filter(|_| answer.is_shortest())?.len();
    match shortest_plans(rolls, tilts as u32, &mut Work::of(options)) {
        Ok((_, count)) => Some(count),
        Err(_) => None,
    }
}

/// The memory that the sets of one search may take, whatever the budget.
const MOST_BYTES: usize = 600_000_000;

/// The work that a search may still do. A unit is a nanosecond or two.
pub(super) struct Work(pub i64);

impl Work {
    /// About a second or two for the default budget.
    pub fn of(options: &Options) -> Self {
        // Nobody can stop these searches, so they do not take `until_stopped` at its word.
        let budget = match options.budget {
            u64::MAX => Options::DEFAULT_BUDGET,
            budget => budget,
        };
        Self(budget.min(1 << 56) as i64 * 25)
    }

    pub fn spend(&mut self, units: usize) {
        self.0 -= units as i64;
    }

    pub fn is_spent(&self) -> bool {
        self.0 <= 0
    }

    /// Lets `task` do so many `units` of it.
    pub fn lend<T>(&mut self, units: i64, task: impl FnOnce(&mut Self) -> T) -> T {
        let mut share = Self(units.min(self.0));
        self.0 -= share.0;
        let result = task(&mut share);
        self.0 += share.0;
        result
    }

    /// Pays for the table of a board, and for making that board.
    pub fn rolls(&mut self, maze: &Maze) -> Rolls {
        let (rows, columns) = maze.size();
        self.spend(400 + 40 * usize::from(rows) * usize::from(columns));
        Rolls::new(maze)
    }
}

/// How a search ended without a plan.
pub(super) struct NoPlan {
    /// The fewest balls that any tilts left on the board.
    pub fewest_balls: u32,
    /// Otherwise the work or the memory ran out.
    pub is_proven: bool,
}

/// The length of the shortest plans and their number, if they have at most `most_tilts`.
///
/// It goes breadth first, and adds up the ways to each set. A shortest plan reaches each of its
/// sets as soon as any tilts do, so later ways to a set do not count.
pub(super) fn shortest_plans(
    rolls: &Rolls,
    most_tilts: u32,
    work: &mut Work,
) -> Result<(u32, u64), NoPlan> {
    let (mut sets, mut layer) = (Sets::new(rolls), 0..1);
    for tilts in 1..=most_tilts {
        let mut plans = 0_u64;
        for (from, toward) in layer
            .clone()
            .flat_map(|from| Move::ALL.map(|way| (from, way)))
        {
            let ways = sets.ways[from];
            match sets.tilt(from, toward, most_tilts - tilts, work) {
                _ if work.is_spent() || sets.is_full() => return Err(sets.no_plan(false)),
                Some(Set { balls: 0, .. }) => plans = plans.saturating_add(ways),
                Some(Set { number, .. }) if number >= layer.end => {
                    sets.ways[number] = sets.ways[number].saturating_add(ways);
                }
                _ => {}
            }
        }
        if plans > 0 {
            return Ok((tilts, plans));
        }
        layer = layer.end..sets.ways.len();
    }
    Err(sets.no_plan(true))
}

/// Looks for a plan of any length, from the sets that are nearest to the exits first.
pub(super) fn any_plan(rolls: &Rolls, work: &mut Work) -> Result<(), NoPlan> {
    let (mut sets, mut queue) = (Sets::new(rolls), BinaryHeap::from([Reverse((0, 0, 0))]));
    while let Some(Reverse((_, _, from))) = queue.pop() {
        for toward in Move::ALL {
            let new = sets.ways.len();
            match sets.tilt(from, toward, Rolls::NEVER - 1, work) {
                _ if work.is_spent() || sets.is_full() => return Err(sets.no_plan(false)),
                Some(Set { balls: 0, .. }) => return Ok(()),
                Some(set) if set.number == new => {
                    queue.push(Reverse((set.balls, set.nearest, new)))
                }
                _ => {}
            }
        }
    }
    Err(sets.no_plan(true))
}

/// The sets that a search has met, numbered in that order from the set of the starts.
struct Sets<'a> {
    rolls: &'a Rolls,
    /// A set has a bit for each cell. Beside it is the number of ways to it, for those who count.
    ways: IndexMap<Box<[u64]>, u64, FxBuildHasher>,
    latest: Box<[u64]>,
    fewest_balls: u32,
}

struct Set {
    number: usize,
    balls: u32,
    /// The tilts that its best-placed ball needs.
    nearest: u32,
}

impl<'a> Sets<'a> {
    fn new(rolls: &'a Rolls) -> Self {
        let mut starts: Box<[u64]> = vec![0; rolls.stops.len().div_ceil(64)].into();
        for &start in &rolls.starts {
            starts[start as usize / 64] |= 1 << (start % 64);
        }
        Self {
            rolls,
            ways: IndexMap::from_iter([(starts.clone(), 1)]),
            latest: starts,
            fewest_balls: rolls.starts.len() as u32,
        }
    }

    /// The set after a tilt, unless it has a ball that needs more than `tilts_left`.
    fn tilt(&mut self, from: usize, toward: Move, tilts_left: u32, work: &mut Work) -> Option<Set> {
        let (before, _) = self.ways.get_index(from)?;
        work.spend(8 + before.len());
        self.latest.fill(0);
        let mut nearest = Rolls::NEVER;
        for cell in cells(before) {
            work.spend(2);
            let stop = self.rolls.stop(cell, toward);
            match self.rolls.distance(stop) {
                0 => continue,
                distance if distance > tilts_left => return None,
                distance => nearest = nearest.min(distance),
            }
            self.latest[stop as usize / 64] |= 1 << (stop % 64);
        }
        let balls = self.latest.iter().map(|word| word.count_ones()).sum();
        self.fewest_balls = self.fewest_balls.min(balls);
        let number = self.ways.get_index_of(&self.latest).unwrap_or_else(|| {
            work.spend(self.bytes_per_set());
            self.ways.insert_full(self.latest.clone(), 0).0
        });
        Some(Set {
            number,
            balls,
            nearest,
        })
    }

    fn bytes_per_set(&self) -> usize {
        100 + size_of_val(&*self.latest)
    }

    fn is_full(&self) -> bool {
        self.ways.len() * self.bytes_per_set() > MOST_BYTES
    }

    fn no_plan(&self, is_proven: bool) -> NoPlan {
        NoPlan {
            fewest_balls: self.fewest_balls,
            is_proven,
        }
    }
}

fn cells(set: &[u64]) -> impl Iterator<Item = u32> {
    (0..).step_by(64).zip(set).flat_map(|(first, &word)| {
        let without_lowest = |&rest: &u64| Some(rest & rest.wrapping_sub(1));
        let rests = iter::successors(Some(word), without_lowest).take_while(|&rest| rest != 0);
        rests.map(move |rest| first + rest.trailing_zeros())
    })
}
