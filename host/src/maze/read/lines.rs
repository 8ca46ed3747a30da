//! What the readers of both notations gather.

use crate::input::{InputError, Place, Scanner};
use crate::maze::notation::Notation;
use crate::maze::{Maze, Tile};

/// The lines of a board so far.
pub(super) struct Lines {
    /// Where the first line starts.
    start: Place,
    text: Vec<u8>,
    /// The length of every line, once a header or the first line has set it.
    pub width: Option<usize>,
    pub count: usize,
}

impl Lines {
    pub fn new(width: Option<usize>) -> Self {
        Self {
            start: Place::default(),
            text: Vec::with_capacity(128),
            width,
            count: 0,
        }
    }

    pub fn push(&mut self, mark: u8) {
        self.text.push(mark);
    }

    /// Ends a line, which the caller has found to be of the right `width`.
    pub fn end_line(&mut self, start: Place, width: usize) {
        if self.count == 0 {
            self.start = start;
        }
        self.width = Some(width);
        self.count += 1;
    }

    pub fn last_line(&self) -> &[u8] {
        &self.text[self.text.len() - self.width.unwrap_or(0)..]
    }

    /// The maze, if it has an exit and a floor. The caller has checked its rim.
    pub fn finish(self, notation: Notation, scanner: &Scanner<'_>) -> Result<Maze, InputError> {
        let maze = notation.to_maze(&self.text, self.width.unwrap_or(1));
        let (expected, found) = match (maze.missing_tile(), notation) {
            (None, _) => return Ok(maze),
            (Some(Tile::Exit), Notation::Blocks) => ("a board with an exit `O`", "no exit"),
            (Some(Tile::Exit), Notation::ThinWalls) => ("a maze with an exit `G`", "no exit"),
            (Some(_), _) => ("a board with a floor cell", "no floor"),
        };
        Err(scanner.mismatch(self.start, expected, found))
    }
}
