//! The boards that are sent to the firmware.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use scenario::Drawing;
use tiltrack_core::maze::Board;

use crate::in_workspace;

/// Boards past the judge's rules: thin walls, then several exits and known starts, then pits.
const WIDER: [&[&str]; 3] = [
    &[
        "o---o---o---o",
        "|       | G |",
        "o   o   o   o",
        "|   |       |",
        "o---o---o---o",
    ],
    &[
        "###########O#",
        "#S....#.....#",
        "#..#.....#..#",
        "#....O..#...#",
        "#.#.......#S#",
        "#############",
    ],
    &[
        "########", "#S...P.#", "#..#.SO#", "##.....#", "###...P#", "####P###",
    ],
];

/// Of 150 random boards of the largest size, those with the longest step and the longest 64 steps.
const LONG_SLICES: [[&str; 13]; 2] = [
    [
        "###O#########",
        "#..#........#",
        "#..#.O...##.#",
        "#...#...#...#",
        "O#O#..#..#..#",
        "##.#..#.#..##",
        "#.#...##.#..#",
        "#.#......#..#",
        "#....#.#...##",
        "##.....##...#",
        "#...####..#.#",
        "#........####",
        "#############",
    ],
    [
        "#####O#######",
        "#.O.##...#..#",
        "##..#.#.....#",
        "#..#...###..#",
        "##........###",
        "#..#...#..###",
        "##....#..O..#",
        "##O####...#.#",
        "O.#.#..#.#.##",
        "#.#.....##..#",
        "#......#...##",
        "#........#O.#",
        "#############",
    ],
];

/// Valid boards, as text.
#[derive(Default)]
pub struct Boards {
    pub texts: Vec<String>,
}

impl Boards {
    pub fn read(path: &Path) -> Result<Self> {
        let mut boards = Self::default();
        boards.add_file(path)?;
        Ok(boards)
    }

    /// The boards that were made or found to be slow.
    pub fn slowest() -> Result<Self> {
        let mut boards = Self::default();
        boards.add_cases(&["hard", "climbed", "slowest"])?;
        Ok(boards)
    }

    pub fn of_every_kind() -> Result<Self> {
        let mut boards = Self::default();
        boards.add_cases(&["hard", "sample", "edges"])?;
        WIDER.iter().try_for_each(|rows| boards.add(rows))?;
        Ok(boards)
    }

    pub fn with_long_slices() -> Self {
        let texts = LONG_SLICES.map(|rows| rows.join("\n")).into();
        Self { texts }
    }

    /// The boards in the form that [`Drawing::read`] takes.
    pub fn bytes(&self) -> Vec<u8> {
        let ended = |text: &String| [text.as_bytes(), &[Drawing::END]].concat();
        self.texts.iter().flat_map(ended).collect()
    }

    fn add_cases(&mut self, names: &[&str]) -> Result<()> {
        let path = |name| in_workspace(&format!("../cases/maze/{name}.in"));
        names.iter().try_for_each(|name| self.add_file(&path(name)))
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let text = fs::read_to_string(path).map_err(Into::into);
        let added = text.and_then(|text| self.add_judge_text(&text));
        added.with_context(|| format!("cannot take boards from {}", path.display()))
    }

    fn add_judge_text(&mut self, text: &str) -> Result<()> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let count = number(&mut words, "the number of boards")?;
        ensure!(count > 0, "there is no board to measure");
        for board in 1..=count {
            let height = number(&mut words, "a board's height")?;
            let width = number(&mut words, "a board's width")?;
            let rows: Vec<_> = words.by_ref().take(height).collect();
            let fits = rows.len() == height && rows.iter().all(|row| row.len() == width);
            ensure!(fits, "board {board} is not {height} by {width}");
            self.add(&rows).with_context(|| format!("board {board}"))?;
        }
        ensure!(words.next().is_none(), "there is more after the last board");
        Ok(())
    }

    fn add(&mut self, rows: &[&str]) -> Result<()> {
        Board::from_rows(rows)?;
        self.texts.push(rows.join("\n"));
        Ok(())
    }
}

fn number<'a>(words: &mut impl Iterator<Item = &'a str>, what: &str) -> Result<usize> {
    let word = words.next().unwrap_or_default();
    word.parse()
        .with_context(|| format!("expected {what}, found {word:?}"))
}
