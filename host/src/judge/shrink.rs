//! From an input that fails to the smallest one that a bounded number of runs can find.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;

use super::case::Case;
use super::trial::{Activity, Counterexample, Runner, Symptom, attempt};

/// The most runs spent on shrinking. A run that takes long counts as several: see [`cost`].
const BUDGET: u32 = 6000;
/// Each size of up to so many rows and columns is searched again, with so many inputs.
const SMALL_SIDE: u32 = 10;
const RUNS_PER_SIZE: u32 = 20;

pub(super) struct Shrinker<'a, 'b> {
    runner: &'a mut Runner<'b>,
    spent: u32,
    /// The hashes of the inputs that passed. Many different cuts give the same input.
    passed: HashSet<u64>,
    hasher: RandomState,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    pub fn new(runner: &'a mut Runner<'b>) -> Self {
        Self {
            runner,
            spent: 0,
            passed: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    /// Shrinks `found`, then draws fresh inputs of each smaller size. That gets past a rare board,
    /// such as one that needs a reversal, which no longer fails once any of its rows is cut.
    pub fn minimise<C: Case>(
        mut self,
        found: Counterexample<C>,
        rng: &mut Rng,
    ) -> Counterexample<C> {
        let mut best = self.shrink(found);
        let sides = C::SIDES.least..=SMALL_SIDE;
        let mut sizes: Vec<_> = (sides.clone())
            .flat_map(|rows| sides.clone().map(move |columns| (rows, columns)))
            .collect();
        sizes.sort_by_key(|(rows, columns)| rows * columns);
        for (rows, columns) in sizes {
            let least = best.case.complexity();
            if (rows * columns) as usize >= least.cells || self.spent >= BUDGET {
                break;
            }
            let mut cases = (0..RUNS_PER_SIZE).map(|_| C::random(rng, rows, columns));
            if let Some(found) = cases.find_map(|case| self.fails(case, least.cells)) {
                let found = self.shrink(found);
                if found.case.complexity() < least {
                    best = found;
                }
            }
        }
        best
    }

    /// Goes round the simplifications, keeping each that still fails, until a whole round keeps none.
    fn shrink<C: Case>(&mut self, mut best: Counterexample<C>) -> Counterexample<C> {
        let mut resume_at = 0;
        while self.spent < BUDGET {
            let (least, changes) = (best.case.complexity(), best.case.simplifications());
            let mut round = (resume_at..changes.len()).chain(0..resume_at.min(changes.len()));
            let kept = round.find_map(|index| {
                let case = (self.spent < BUDGET).then(&changes[index]);
                let case = case.filter(|case| case.complexity() < least)?;
                Some((index, self.fails(case, least.cells)?))
            });
            drop(changes);
            match kept {
                Some(kept) => (resume_at, best) = kept,
                None => break,
            }
        }
        best
    }

    /// Runs the solver on `case`, if the budget allows. `cells` is for the report of progress.
    fn fails<C: Case>(&mut self, case: C, cells: usize) -> Option<Counterexample<C>> {
        let hash = self.hasher.hash_one(case.input());
        if self.spent >= BUDGET || self.passed.contains(&hash) {
            return None;
        }
        let (size, percent) = (case.complexity().cells, self.spent * 100 / BUDGET);
        let Ok(found) = attempt(case, self.runner, Activity::Shrinking { cells, percent }) else {
            self.spent = BUDGET;
            return None;
        };
        self.spent += cost(size, found.as_ref().map(|found| &found.symptom));
        if found.is_none() {
            self.passed.insert(hash);
        }
        found
    }
}

/// What a run takes from the budget, which thus allows 12 timeouts or about 300 of the largest grids.
pub(super) fn cost(cells: usize, symptom: Option<&Symptom>) -> u32 {
    match symptom {
        Some(Symptom::Timeout) => BUDGET / 12,
        Some(Symptom::EndlessOutput) => BUDGET / 60,
        _ => 1 + cells as u32 / 50_000,
    }
}
