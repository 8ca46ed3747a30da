//! The large search against a naive one. It is called directly, since the core would otherwise
//! settle every board that the naive search can.

mod boards;
mod parts;
mod whole;

use std::collections::{BTreeSet, HashSet, VecDeque};

use tiltrack_core::Move;

use self::boards::{Rows, rolls};
use crate::maze::rolls::Rolls;

/// Where a tilt leaves these balls. One that is lost stays in its pit.
fn tilted(rolls: &Rolls, balls: &BTreeSet<u32>, tilt: Move) -> BTreeSet<u32> {
    let stops = balls.iter().map(|&ball| rolls.stop(ball, tilt));
    stops.filter(|&stop| stop != Rolls::OUT).collect()
}

/// The first of the shortest plans for balls on these cells, by plain breadth-first search.
fn naive_plan(rolls: &Rolls, cells: &[u32]) -> Option<Vec<Move>> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(BTreeSet::from_iter(cells.to_vec()), Vec::new())]);
    while let Some((balls, plan)) = queue.pop_front() {
        if balls.is_empty() {
            return Some(plan);
        }
        for tilt in Move::ALL {
            let after = tilted(rolls, &balls, tilt);
            if !after.iter().any(|&ball| rolls.is_pit(ball)) && seen.insert(after.clone()) {
                queue.push_back((after, [&plan[..], &[tilt]].concat()));
            }
        }
    }
    None
}

fn assert_drains(rolls: &Rolls, plan: &[Move]) {
    let starts = rolls.starts.iter().copied().collect();
    let play = |balls, &tilt| tilted(rolls, &balls, tilt);
    assert_eq!(plan.iter().fold(starts, play), BTreeSet::new());
}

fn naive_answer(rows: &Rows) -> Option<Vec<Move>> {
    let rolls = rolls(rows);
    naive_plan(&rolls, &rolls.starts)
}
