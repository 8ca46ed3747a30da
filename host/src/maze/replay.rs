//! Playing someone's plan, which may have millions of tilts.

use std::collections::HashMap;
use std::rc::Rc;

use tiltrack_core::{Cell, Move};

use super::model::Maze;
use super::rolls::{Ball, Balls, Rolls};

/// The cache starts afresh once it holds this many balls, counting each position as 16 more.
const CACHED_BALLS: usize = 2_000_000;

impl Maze {
    /// After each tilt of `plan`, the cells where the ball may be, in reading order. A ball that is
    /// out is on none of them, and one that is lost stays in its pit.
    ///
    /// ```
    /// use tiltrack::Cell;
    /// use tiltrack::Move::{Left, Right};
    ///
    /// let maze: tiltrack::maze::Maze = "####\n#..O\n####".parse()?;
    /// let balls: Vec<_> = maze.replay(&[Left, Right]).collect();
    /// assert_eq!(balls, [vec![Cell::new(1, 1)], vec![]]);
    /// # Ok::<(), tiltrack::InputError>(())
    /// ```
    pub fn replay<'a>(&self, plan: &'a [Move]) -> impl Iterator<Item = Vec<Cell>> + use<'a> {
        let rolls = Rolls::new(self);
        let mut balls = rolls.starts.clone();
        plan.iter().map(move |&tilt| {
            balls.retain_mut(|ball| {
                *ball = rolls.stop(*ball, tilt);
                *ball != Rolls::OUT
            });
            balls.sort_unstable_by_key(|&ball| rolls.cell(ball));
            balls.dedup();
            balls.iter().map(|&ball| rolls.cell(ball)).collect()
        })
    }
}

/// A plan, as far as it has been played, with a start for each ball to name it by.
pub(crate) struct Replay<'a> {
    rolls: &'a Rolls,
    balls: Balls<'a>,
    played: usize,
    /// The first ball to roll into a pit, and the number of that tilt, from 1.
    lost: Option<(Ball, usize)>,
}

impl<'a> Replay<'a> {
    pub fn new(rolls: &'a Rolls) -> Self {
        Self {
            rolls,
            balls: Balls::new(rolls),
            played: 0,
            lost: None,
        }
    }

    /// The balls that have not left, with those that lie in pits.
    pub fn balls(&self) -> &[Ball] {
        &self.balls.on_board
    }

    pub fn has_lost_a_ball(&self) -> bool {
        self.lost.is_some()
    }

    /// Plays more of the plan.
    ///
    /// Once the balls stop merging, a long plan such as `LRLRLR...` only takes them round the same
    /// few positions. A tilt from a position is therefore worked out once, and looked up after
    /// that.
    pub fn play(&mut self, tilts: &[Move]) {
        let mut cache = Cache::default();
        let mut current = cache.number(self.balls());
        for &tilt in tilts {
            self.played += 1;
            if let Some(known) = cache.positions[current].after[tilt as usize] {
                current = known;
                continue;
            }
            (*cache.positions[current].balls).clone_into(&mut self.balls.on_board);
            self.balls.tilt(tilt);
            let in_pit = self.balls().iter().find(|ball| self.rolls.is_pit(ball.at));
            self.lost = self.lost.or(in_pit.map(|&ball| (ball, self.played)));

            let next = cache.number(self.balls());
            cache.positions[current].after[tilt as usize] = Some(next);
            current = next;
            if cache.size > CACHED_BALLS {
                cache = Cache::default();
                current = cache.number(self.balls());
            }
        }
        (*cache.positions[current].balls).clone_into(&mut self.balls.on_board);
    }

    /// Stops following the balls that started after one that is now in a trap. That one is sure to
    /// be left behind, so they cannot be the [`witness`](Self::witness) of it.
    pub fn drop_balls_after_a_trapped_one(&mut self) {
        let is_trapped = |ball: &Ball| self.rolls.distance(ball.at) == Rolls::NEVER;
        if let Some(trapped) = self.balls().iter().position(is_trapped) {
            self.balls.on_board.truncate(trapped + 1);
        }
    }

    /// In words, the first ball that was lost, or else the first that is still on the board.
    pub fn witness(&self) -> Option<String> {
        let ball = self.lost.map(|(ball, _)| ball);
        let ball = ball.or(self.balls().first().copied())?;
        let (start, end) = (self.rolls.cell(ball.start), self.rolls.cell(ball.at));
        Some(match self.lost {
            Some((_, tilt)) => {
                format!("a ball that starts at {start} falls into the pit at {end} on tilt {tilt}")
            }
            None => format!("a ball that starts at {start} ends at {end}"),
        })
    }
}

/// The positions of the balls that a plan has passed through.
#[derive(Default)]
struct Cache {
    positions: Vec<Position>,
    numbers: HashMap<Rc<[Ball]>, usize>,
    size: usize,
}

struct Position {
    balls: Rc<[Ball]>,
    /// By tilt: the number of the position that it leads to, once that is known.
    after: [Option<usize>; 4],
}

impl Cache {
    /// The number of a position, which is added if it is new.
    fn number(&mut self, balls: &[Ball]) -> usize {
        let balls = Rc::<[Ball]>::from(balls);
        *self.numbers.entry(balls.clone()).or_insert_with(|| {
            self.size += balls.len() + 16;
            let after = [None; 4];
            self.positions.push(Position { balls, after });
            self.positions.len() - 1
        })
    }
}
