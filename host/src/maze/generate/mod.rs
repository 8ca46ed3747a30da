//! Random boards. Only fixed-width numbers are drawn, so a seed gives the same boards on any
//! platform.

mod case;
mod goal;
mod random_board;

use std::collections::HashSet;

pub(crate) use case::{BoardsCase, suite};
use fastrand::Rng;
pub(crate) use goal::Goal;
use goal::Scorer;
pub(crate) use random_board::RandomBoard;
use tiltrack_core::maze::Limit;

use super::Maze;
use super::check::SIDES;
use crate::input::ArgumentError;
use crate::judge::Span;

impl Maze {
    /// A board of up to 10 by 10 cells whose shortest plan has exactly so many `tilts`. It is the one
    /// that `tiltrack maze gen` writes for them and that `seed`.
    ///
    /// Up to 30 tilts take a second or two. Longer plans are rare at this size, so the search may
    /// take half a minute, or give up.
    ///
    /// ```
    /// use tiltrack::maze::{Maze, Options};
    ///
    /// let maze = Maze::generate(8, 1)?;
    /// assert_eq!(maze.solve(&Options::default()).plan().unwrap().len(), 8);
    /// # Ok::<(), tiltrack::ArgumentError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `tilts` is not from 1 to 64, or no such board was found.
    pub fn generate(tilts: usize, seed: u64) -> Result<Self, ArgumentError> {
        let most = Limit::MAX.tilts();
        if !(1..=most.into()).contains(&tilts) {
            let cause = format!("expected 1 to {most} tilts, found {tilts}");
            return Err(ArgumentError(cause));
        }
        let mut generator = Generator::new(Settings::of_size(SIDES, SIDES), seed);
        let board = generator.board(Goal::Tilts(tilts as u8));
        Ok(board.map_err(ArgumentError)?.to_maze())
    }
}

/// The boards that open the default mix, in a random order. Plain random boards follow.
const MIX: [Goal; 10] = [
    Goal::Reversal,
    Goal::Reversal,
    Goal::Tilts(10),
    Goal::Tilts(10),
    Goal::Tilts(11),
    Goal::Xhae,
    Goal::Solvable,
    Goal::Solvable,
    Goal::Any,
    Goal::Any,
];

/// How a climb goes about its search.
#[derive(Clone, Copy)]
struct Effort {
    /// The boards to try in all.
    tries: u32,
    /// After so many nudges with no gain, it starts afresh.
    patience: u32,
    /// It starts only from the largest size, and now and then keeps a change for the worse. That
    /// finds far longer plans, on boards that are all alike in size.
    is_stubborn: bool,
}

const USUAL: Effort = Effort {
    tries: 400_000,
    patience: 2000,
    is_stubborn: false,
};
const STUBBORN: Effort = Effort {
    tries: 1_000_000,
    patience: 100_000,
    is_stubborn: true,
};
/// A stubborn climb keeps one in so many of the changes that lose a tilt.
const SLIP_ODDS: u32 = 8;
/// The boards to try for a goal that the mix can do without.
const MIX_TRIES: u32 = 20_000;

/// Whether the goal is a plan so long that the usual climb is slow to find it. Past 40 tilts the
/// stubborn one would only take longer to give up.
fn is_long(goal: Goal) -> bool {
    matches!(goal, Goal::Tilts(20..=40))
}

/// What the boards are to be like.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub rows: Span,
    pub columns: Span,
    /// The chance that an inner cell is a wall. Without it, each board draws its own.
    pub density: Option<f32>,
}

impl Settings {
    fn of_size(rows: Span, columns: Span) -> Self {
        Self {
            rows,
            columns,
            density: None,
        }
    }

    fn with_density(mut self, density: f32) -> Self {
        self.density = Some(density);
        self
    }
}

/// An endless supply of boards. Where it finds none, it says why in words.
pub(crate) struct Generator {
    settings: Settings,
    rng: Rng,
    scorer: Scorer,
    /// The goals of the mix that are still to come.
    mix: Vec<Goal>,
    /// The boards that must not come again.
    taken: HashSet<Maze>,
}

impl Generator {
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self {
            settings,
            rng: Rng::with_seed(seed),
            scorer: Scorer::default(),
            mix: MIX.to_vec(),
            taken: HashSet::new(),
        }
    }

    pub fn board(&mut self, goal: Goal) -> Result<RandomBoard, String> {
        // The usual climb goes first even for a long plan, so that a seed keeps its board.
        match is_long(goal) {
            true => self.insist(goal, &[USUAL, STUBBORN]),
            false => self.insist(goal, &[USUAL]),
        }
    }

    /// A board that meets `goal` if so many `tries` find one, and otherwise a plain random board.
    pub fn board_or_any(&mut self, goal: Goal, tries: u32) -> RandomBoard {
        let found = self.climb(goal, Effort { tries, ..USUAL });
        found.unwrap_or_else(|| self.random_board(false))
    }

    /// The next board of the [`MIX`].
    pub fn board_of_the_mix(&mut self) -> RandomBoard {
        if self.mix.is_empty() {
            return self.random_board(false);
        }
        let pick = self.rng.u8(..self.mix.len() as u8);
        let goal = self.mix.swap_remove(pick.into());
        self.board_or_any(goal, MIX_TRIES)
    }

    /// A different board for each of the `goals`.
    pub fn distinct_boards(
        &mut self,
        goals: impl Iterator<Item = Goal>,
    ) -> Result<Vec<RandomBoard>, String> {
        let next = |goal| {
            let effort = if is_long(goal) { STUBBORN } else { USUAL };
            let board = self.insist(goal, &[effort])?;
            self.taken.insert(board.to_maze());
            Ok(board)
        };
        goals.map(next).collect()
    }

    /// `count` different boards whose shortest plans rise evenly through `tilts`: 4 boards for
    /// `5..14` need 5, 8, 11 and 14.
    pub fn rising_boards(&mut self, tilts: Span, count: u64) -> Result<Vec<RandomBoard>, String> {
        let (rise, steps) = (
            u128::from(tilts.most - tilts.least),
            u128::from(count - 1).max(1),
        );
        let goal = |index| {
            let risen = (rise * u128::from(index) + steps / 2) / steps;
            Goal::Tilts(tilts.least as u8 + risen as u8)
        };
        // The longest comes first, so that a range that is out of reach is refused soon.
        let mut boards = self.distinct_boards((0..count).rev().map(goal))?;
        boards.reverse();
        Ok(boards)
    }

    /// Climbs with each of the `efforts` in turn, until one finds a board.
    fn insist(&mut self, goal: Goal, efforts: &[Effort]) -> Result<RandomBoard, String> {
        let found = efforts.iter().find_map(|&effort| self.climb(goal, effort));
        found.ok_or_else(|| {
            let new = if self.taken.is_empty() { "" } else { "new " };
            let tries: u32 = efforts.iter().map(|effort| effort.tries).sum();
            format!("found no {new}{goal} in {tries} tries; another size or density may have one")
        })
    }

    fn random_board(&mut self, is_largest: bool) -> RandomBoard {
        let (settings, rng) = (self.settings, &mut self.rng);
        let (rows, columns) = match is_largest {
            true => (settings.rows.most, settings.columns.most),
            false => (settings.rows.draw(rng), settings.columns.draw(rng)),
        };
        let density = settings.density.unwrap_or_else(|| rng.f32() * 0.4);
        RandomBoard::new(rng, rows, columns, density)
    }

    /// Nudges random boards toward `goal`, keeping each change that is no worse.
    fn climb(&mut self, goal: Goal, effort: Effort) -> Option<RandomBoard> {
        let (mut best, mut best_miss, mut stale) =
            (self.random_board(effort.is_stubborn), u32::MAX, 0);
        let mut candidate = best.clone();
        for _ in 0..effort.tries {
            let miss = self.scorer.miss(&candidate, goal);
            if miss == 0 && !self.taken.contains(&candidate.to_maze()) {
                return Some(candidate);
            }
            stale = if miss < best_miss { 0 } else { stale + 1 };
            if miss <= best_miss || (effort.is_stubborn && self.slips(miss - best_miss)) {
                (best, best_miss) = (candidate, miss);
            }
            // A board that is taken is left behind, since its neighbours would look like copies.
            candidate = if stale < effort.patience && miss > 0 {
                best.nudged(&mut self.rng, self.settings.density.is_some())
            } else {
                best_miss = u32::MAX;
                self.random_board(effort.is_stubborn)
            };
        }
        None
    }

    /// Whether to keep a change that misses by `loss` more.
    fn slips(&mut self, loss: u32) -> bool {
        (0..loss).all(|_| self.rng.u32(..SLIP_ODDS) == 0)
    }
}
