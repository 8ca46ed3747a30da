//! Files of boards for a stress test.

use std::fmt;

use fastrand::Rng;

use super::Options;
use super::check;
use super::claim::NO_PLAN;
use super::generate::{Generator, Goal, RandomBoard, Settings};
use super::model::Maze;
use super::read::{Dialect, Reader, read};
use super::validate::SIDES;
use crate::input::Scanner;
use crate::pick::pick;
use crate::span::Span;
use crate::stress::{Case, Complexity, Simplification, cuts};
use crate::verdict::Verdict;
use crate::wording::letters;

/// The goals that a board draws from, each with its density of walls.
const KINDS: [(Goal, Option<f32>); 10] = [
    (Goal::Any, None),
    (Goal::Any, Some(0.0)),
    (Goal::Solvable, None),
    (Goal::Solvable, Some(0.05)),
    (Goal::Solvable, Some(0.1)),
    (Goal::Reversal, None),
    (Goal::Reversal, None),
    (Goal::Tilts(10), None),
    (Goal::Tilts(11), None),
    (Goal::FullRoll, None),
];
/// The boards to try for a goal. Many goals cannot be met at a small size, so this sets the pace.
const TRIES: u32 = 600;

/// The statement sets no limit on the boards of a file.
const MOST_BOARDS: u32 = 200;

/// The boards of one judge file.
#[derive(Hash)]
pub(crate) struct BoardsCase(pub Vec<RandomBoard>);

impl BoardsCase {
    /// The boards in the text of a case.
    pub fn read(input: &str) -> impl Iterator<Item = Maze> {
        read(input.as_bytes()).map(|maze| maze.expect("a generated board is valid"))
    }

    fn changing<'a>(
        &'a self,
        index: usize,
        change: impl Fn(&RandomBoard) -> RandomBoard + 'a,
    ) -> Simplification<'a, Self> {
        Box::new(move || {
            let mut boards = self.0.clone();
            boards[index] = change(&boards[index]);
            Self(boards)
        })
    }
}

impl Case for BoardsCase {
    const SIDES: Span = SIDES;
    const STAGES: &[u32] = &[4, 5, 6, 7, 8, 9, SIDES.most, SIDES.most];

    /// Some boards are smaller than asked, to show up what a larger one leaves in a solver's arrays.
    fn random(rng: &mut Rng, rows: u32, columns: u32) -> Self {
        let board = |rng: &mut Rng| {
            let (goal, density) = pick(rng, &KINDS);
            let is_smaller = rng.u8(..4) == 0;
            let span = |most| Span::new(if is_smaller { SIDES.least } else { most }, most);
            let settings = Settings {
                rows: span(rows),
                columns: span(columns),
                density,
            };
            Generator::new(settings, rng.u64(..)).board_or_any(goal, TRIES)
        };
        // Only small boards come in great numbers, which could make a right solver time out.
        let is_long = rows * columns <= 25 && rng.u8(..16) == 0;
        let count = rng.u32(1..=if is_long { MOST_BOARDS } else { rows + columns });
        Self((0..count).map(|_| board(rng)).collect())
    }

    fn complexity(&self) -> Complexity {
        let sizes = self.0.iter().map(RandomBoard::size);
        Complexity {
            cells: sizes.map(|(rows, columns)| (rows * columns) as usize).sum(),
            content: self.0.iter().flat_map(RandomBoard::floor_cells).count() as u64,
        }
    }

    fn simplifications(&self) -> Vec<Simplification<'_, Self>> {
        let mut changes: Vec<Simplification<'_, Self>> = Vec::new();
        for cut in cuts(self.0.len(), 1) {
            let (before, after) = (&self.0[..cut.start], &self.0[cut.end..]);
            changes.push(Box::new(move || Self([before, after].concat())));
        }
        for (index, board) in self.0.iter().enumerate() {
            let (rows, columns) = board.size();
            let inner_cuts = |side| {
                let cuts = cuts(side as usize - 2, 1).into_iter();
                cuts.map(|cut| cut.start as u32 + 1..cut.end as u32 + 1)
            };
            for cut in inner_cuts(rows) {
                changes.push(self.changing(index, move |board| board.without(&cut, &(0..0))));
            }
            for cut in inner_cuts(columns) {
                changes.push(self.changing(index, move |board| board.without(&(0..0), &cut)));
            }
            for cell in board.floor_cells() {
                changes.push(self.changing(index, move |board| board.with_wall(cell)));
            }
        }
        changes
    }

    fn judge(input: &str, output: &[u8]) -> Verdict {
        let boards = Reader::new(Scanner::new(input.as_bytes()), Dialect::default());
        let options = Options::default();
        check::judge(boards, Scanner::new(output), None, &options, &mut |_| {})
    }

    fn answer(input: &str) -> String {
        // Ten tilts make at most 118,096 plans, so the default budget settles every board.
        let answers = Self::read(input).map(|maze| maze.solve(&Options::default()));
        answers
            .map(|answer| answer.plan().map_or(NO_PLAN.into(), letters) + "\n")
            .collect()
    }
}

impl fmt::Display for BoardsCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        self.0.iter().try_for_each(|board| board.fmt(f))
    }
}
