//! A board as its tiles.

use tiltrack_core::maze::{Board, RowBits};
use tiltrack_core::{Cell, Move};

use crate::input::ArgumentError;

/// The most cells along a side.
pub(super) const MAX_SIDE: usize = 256;

/// What a cell of a [`Maze`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// It stops a ball.
    Wall,
    /// A ball rolls over it. On a board with no [`Tile::Start`], the ball may start here.
    Floor,
    /// Floor where the ball may start.
    Start,
    /// A ball that rolls into it is out.
    Exit,
    /// A ball that rolls into it is lost.
    Pit,
}

impl Tile {
    pub(crate) fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Start)
    }
}

/// A corner between the cells of a thin-wall maze, and the walls that start there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Post {
    /// How it was written.
    pub mark: u8,
    pub has_wall_to_right: bool,
    pub has_wall_below: bool,
}

/// A board of up to 256 by 256 cells. Make one with [`Maze::from_fn`], [`Maze::generate`],
/// [`str::parse`] or [`read`](super::read()).
///
/// A block board has a character a cell: `#` wall, `.` floor, `O` exit, `S` start and `P` pit. A
/// thin-wall maze is in the micromouse format, with `G` for an exit. It prints as it was written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(super) columns: u16,
    /// In reading order, as are the next two.
    pub(super) tiles: Vec<Tile>,
    /// A thin-wall maze has a row and a column more of these than of cells. A block board has none.
    pub(super) posts: Vec<Post>,
    /// The cells whose letter was written in lower case.
    pub(super) lower_case: Vec<Cell>,
}

impl Maze {
    /// A block board with the `tile` of each cell, which is asked for in reading order. The edge is
    /// the wall, so the board needs no rim.
    ///
    /// ```
    /// use tiltrack::maze::{Maze, Tile};
    ///
    /// let maze = Maze::from_fn(2, 3, |cell| match (cell.row(), cell.column()) {
    ///     (0, 2) => Tile::Exit,
    ///     _ => Tile::Floor,
    /// })?;
    /// assert_eq!(maze.to_string(), "..O\n...");
    /// # Ok::<(), tiltrack::ArgumentError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a side is not from 1 to 256, or there is no floor or no exit.
    pub fn from_fn(
        rows: u16,
        columns: u16,
        tile: impl FnMut(Cell) -> Tile,
    ) -> Result<Self, ArgumentError> {
        for (side, noun) in [(rows, "rows"), (columns, "columns")] {
            if !(1..=MAX_SIDE).contains(&side.into()) {
                let cause = format!("expected 1 to {MAX_SIDE} {noun}, found {side}");
                return Err(ArgumentError(cause));
            }
        }
        let maze = Self::of_blocks(rows, columns, tile);
        match maze.missing_tile() {
            Some(Tile::Exit) => Err(ArgumentError("the board has no exit".into())),
            Some(_) => Err(ArgumentError("the board has no floor".into())),
            None => Ok(maze),
        }
    }

    /// [`Maze::from_fn`] with no checks.
    pub(super) fn of_blocks(rows: u16, columns: u16, tile: impl FnMut(Cell) -> Tile) -> Self {
        Self {
            columns,
            tiles: cells(rows, columns).map(tile).collect(),
            posts: Vec::new(),
            lower_case: Vec::new(),
        }
    }

    /// Every board needs floor and an exit. This is the first of those that it lacks.
    pub(super) fn missing_tile(&self) -> Option<Tile> {
        match self.tiles.iter().any(|tile| tile.is_floor()) {
            true => (!self.has(Tile::Exit)).then_some(Tile::Exit),
            false => Some(Tile::Floor),
        }
    }

    /// The same board with its `S` marks forgotten: the ball may start on any floor cell.
    #[must_use]
    pub fn blind(mut self) -> Self {
        let mut lower_case = std::mem::take(&mut self.lower_case);
        lower_case.retain(|&cell| self.tile(cell) != Tile::Start);
        for tile in self.tiles.iter_mut().filter(|tile| tile.is_floor()) {
            *tile = Tile::Floor;
        }
        Self { lower_case, ..self }
    }

    /// The rows and the columns of cells. Those of a block board include any rim.
    ///
    /// ```
    /// let maze: tiltrack::maze::Maze = "####\n#..O\n####".parse()?;
    /// assert_eq!(maze.size(), (3, 4));
    /// # Ok::<(), tiltrack::InputError>(())
    /// ```
    pub fn size(&self) -> (u16, u16) {
        let rows = self.tiles.len() / usize::from(self.columns);
        (rows as u16, self.columns)
    }

    /// What `cell` is. Everything off the board is wall.
    ///
    /// ```
    /// use tiltrack::Cell;
    /// use tiltrack::maze::{Maze, Tile};
    ///
    /// let maze: Maze = "####\n#..O\n####".parse()?;
    /// assert_eq!(maze.tile(Cell::new(1, 3)), Tile::Exit);
    /// assert_eq!(maze.tile(Cell::new(1, 4)), Tile::Wall);
    /// # Ok::<(), tiltrack::InputError>(())
    /// ```
    pub fn tile(&self, cell: Cell) -> Tile {
        let index =
            usize::from(cell.row()) * usize::from(self.columns) + usize::from(cell.column());
        let tile = self
            .tiles
            .get(index)
            .filter(|_| cell.column() < self.columns);
        tile.copied().unwrap_or(Tile::Wall)
    }

    pub(crate) fn has(&self, tile: Tile) -> bool {
        self.tiles.contains(&tile)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells(self.size().0, self.columns)
    }

    pub(crate) fn has_thin_walls(&self) -> bool {
        !self.posts.is_empty()
    }

    /// The post at the top left of the cell in that row and column.
    pub(super) fn post(&self, row: u16, column: u16) -> Post {
        self.posts[usize::from(row) * usize::from(self.columns + 1) + usize::from(column)]
    }

    /// Whether a thin wall stands on that side of `cell`.
    pub(crate) fn has_thin_wall(&self, cell: Cell, side: Move) -> bool {
        let (row, column) = (cell.row(), cell.column());
        self.has_thin_walls()
            && match side {
                Move::Left => self.post(row, column).has_wall_below,
                Move::Right => self.post(row, column + 1).has_wall_below,
                Move::Up => self.post(row, column).has_wall_to_right,
                Move::Down => self.post(row + 1, column).has_wall_to_right,
            }
    }

    /// The cell that a ball on the floor at `cell` rolls into, unless a wall stops it.
    pub(crate) fn step(&self, cell: Cell, toward: Move) -> Option<Cell> {
        let next = cell
            .neighbour(toward)
            .filter(|_| !self.has_thin_wall(cell, toward))?;
        (self.tile(next) != Tile::Wall).then_some(next)
    }

    /// Whether it has more than the core's 11 by 11 cells inside its rim.
    pub(super) fn is_large(&self) -> bool {
        let (rows, columns) = self.size();
        let rim = if self.has_thin_walls() { 0 } else { 2 };
        usize::from(rows.max(columns)) > Board::MAX_SIDE + rim
    }

    /// The same block board for the core, if it fits. One without its rim gets one, which moves
    /// its cells but keeps its plans.
    pub(super) fn to_board(&self) -> Option<Board> {
        if self.has_thin_walls() || self.is_large() {
            return None;
        }
        let with_rim = |rim: usize| {
            let mut rows = vec![RowBits::default(); rim];
            let tiles = self.tiles.chunks(self.columns.into());
            rows.extend(tiles.map(|row| row_bits(row, rim)));
            rows.resize(rows.len() + rim, RowBits::default());
            Board::from_bits(self.columns as u8 + 2 * rim as u8, &rows).ok()
        };
        with_rim(0).or_else(|| with_rim(1))
    }

    /// The same cells as a block board of the core.
    pub(super) fn from_board(board: &Board) -> Self {
        let (rows, columns) = board.size();
        let layers = [
            (board.starts(), Tile::Start),
            (board.floor(), Tile::Floor),
            (board.exits(), Tile::Exit),
            (board.pits(), Tile::Pit),
        ];
        Self::of_blocks(rows, columns, |cell| {
            let layer = layers.iter().find(|(cells, _)| cells.contains(cell));
            layer.map_or(Tile::Wall, |&(_, tile)| tile)
        })
    }
}

fn cells(rows: u16, columns: u16) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
}

/// A row as the core's masks, with its first tile in column `first`.
fn row_bits(tiles: &[Tile], first: usize) -> RowBits {
    let mask = |wanted| {
        let bits = tiles.iter().map(|&tile| u16::from(tile == wanted));
        bits.zip(first..).map(|(bit, column)| bit << column).sum()
    };
    let starts = mask(Tile::Start);
    RowBits::new(mask(Tile::Floor) | starts, mask(Tile::Exit), starts).with_pits(mask(Tile::Pit))
}
