//! The two ways to write a board: from checked text to tiles, and back.

use std::fmt;

use tiltrack_core::{Cell, Move};

use super::model::{Maze, Tile};

/// The characters from one post of a thin-wall maze to the next.
pub(super) const PITCH: usize = 4;

/// How a board is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notation {
    /// A character a cell.
    Blocks,
    /// The micromouse format: posts and thin walls around the cells.
    ThinWalls,
}

impl Notation {
    /// The character of `tile`. A thin-wall maze has it in the middle of the cell.
    pub const fn mark(self, tile: Tile) -> u8 {
        match (tile, self) {
            (Tile::Wall, _) => b'#',
            (Tile::Floor, Self::Blocks) => b'.',
            (Tile::Floor, Self::ThinWalls) => b' ',
            (Tile::Start, _) => b'S',
            (Tile::Exit, Self::Blocks) => b'O',
            (Tile::Exit, Self::ThinWalls) => b'G',
            (Tile::Pit, _) => b'P',
        }
    }

    /// The tile that `mark` stands for, in upper or lower case.
    #[inline]
    pub fn tile(self, mark: u8) -> Option<Tile> {
        let mut tiles = [Tile::Floor, Tile::Wall, Tile::Exit, Tile::Start, Tile::Pit].into_iter();
        tiles.find(|&tile| self.mark(tile) == mark.to_ascii_uppercase())
    }

    /// The line and the character at which `cell` is written.
    pub fn place_of(self, cell: Cell) -> (usize, usize) {
        let (row, column) = (usize::from(cell.row()), usize::from(cell.column()));
        match self {
            Self::Blocks => (row, column),
            Self::ThinWalls => (2 * row + 1, PITCH * column + PITCH / 2),
        }
    }

    /// The board in `text`, whose lines lie end to end. The reader has checked their marks and shape.
    pub(super) fn to_maze(self, text: &[u8], width: usize) -> Maze {
        let (rows, columns) = match self {
            Self::Blocks => (text.len() / width, width),
            Self::ThinWalls => (text.len() / width / 2, width / PITCH),
        };
        let offset = |cell| {
            let (line, at) = self.place_of(cell);
            line * width + at
        };
        let tile = |cell| self.tile(text[offset(cell)]).unwrap_or(Tile::Wall);
        let maze = Maze::of_blocks(rows as u16, columns as u16, tile);
        match self {
            Self::Blocks => maze,
            Self::ThinWalls => maze.with_thin_walls(|cell, side| match side {
                Move::Right => text[offset(cell) + PITCH / 2] != b' ',
                _ => text[offset(cell) + width] != b' ',
            }),
        }
    }
}

impl Maze {
    pub(crate) fn notation(&self) -> Notation {
        match self.has_thin_walls() {
            true => Notation::ThinWalls,
            false => Notation::Blocks,
        }
    }

    /// The lines of its text.
    pub(crate) fn lines(&self) -> Vec<Vec<u8>> {
        let (notation, (rows, columns)) = (self.notation(), self.size());
        let mut lines = match notation {
            Notation::Blocks => vec![vec![b' '; columns.into()]; rows.into()],
            Notation::ThinWalls => self.lines_of_thin_walls(),
        };
        for cell in self.cells() {
            let (line, at) = notation.place_of(cell);
            lines[line][at] = notation.mark(self.tile(cell));
        }
        lines
    }

    /// The posts and the walls, around empty cells.
    fn lines_of_thin_walls(&self) -> Vec<Vec<u8>> {
        let (rows, columns) = self.size();
        let mut lines = vec![b"+---".repeat(columns.into())];
        lines[0].push(b'+');
        for row in 0..rows {
            let line = |first: &[u8], side, wall: &[u8; PITCH], gap: &[u8; PITCH]| {
                let has_wall = |column| self.has_thin_wall(Cell::new(row, column), side);
                let rest = (0..columns).flat_map(|at| if has_wall(at) { wall } else { gap });
                first.iter().chain(rest).copied().collect()
            };
            lines.push(line(b"|", Move::Right, b"   |", b"    "));
            lines.push(line(b"+", Move::Down, b"---+", b"   +"));
        }
        lines
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.lines().join(&b'\n')))
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Maze({:?})", self.to_string())
    }
}
