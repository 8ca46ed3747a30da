//! The two ways to write a board: from checked text to tiles, and back.

use std::fmt;

use tiltrack_core::Cell;

use super::model::{Maze, Post, Tile};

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
        let tile = tiles.find(|&tile| self.mark(tile) == mark.to_ascii_uppercase());
        tile.filter(|&tile| tile != Tile::Wall || self == Self::Blocks)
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
        let mut lower_case = Vec::new();
        let maze = Maze::of_blocks(rows as u16, columns as u16, |cell| {
            let (line, at) = self.place_of(cell);
            let mark = text[line * width + at];
            lower_case.extend(mark.is_ascii_lowercase().then_some(cell));
            self.tile(mark).unwrap_or(Tile::Wall)
        });
        let post = |at: usize| Post {
            mark: text[at],
            has_wall_to_right: text.get(at + 1) == Some(&b'-'),
            has_wall_below: text.get(at + width) == Some(&b'|'),
        };
        let posts_of = |line: usize| (line * width..(line + 1) * width).step_by(PITCH).map(post);
        let posts = match self {
            Self::Blocks => Vec::new(),
            Self::ThinWalls => (0..=rows).flat_map(|row| posts_of(2 * row)).collect(),
        };
        Maze {
            posts,
            lower_case,
            ..maze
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
            if self.lower_case.binary_search(&cell).is_ok() {
                lines[line][at].make_ascii_lowercase();
            }
        }
        lines
    }

    /// The posts and the walls, around empty cells.
    fn lines_of_thin_walls(&self) -> Vec<Vec<u8>> {
        let mut lines = Vec::new();
        for posts in self.posts.chunks(usize::from(self.columns) + 1) {
            let (mut across, mut down) = (Vec::new(), Vec::new());
            for post in posts {
                across.push(post.mark);
                across.extend(if post.has_wall_to_right {
                    b"---"
                } else {
                    b"   "
                });
                down.extend(if post.has_wall_below {
                    b"|   "
                } else {
                    b"    "
                });
            }
            lines.extend([across, down].map(|line| line.trim_ascii_end().to_vec()));
        }
        // No cells lie below the last posts.
        lines.pop();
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
