use std::ops::Range;
use std::{array, fmt, iter};

use fastrand::Rng;
use tiltrack_core::maze::{Board, RowBits};
use tiltrack_core::{Cell, Move};

use super::{LEVEL_SIDES, Settings};
use crate::judge::pick;
use crate::maze::check::SIDES;
use crate::maze::{Maze, Tile};

/// A mask of columns for each row, rim included.
type Rows = [u32; LEVEL_SIDES.most as usize + 2];

/// The layers of walls: blocks, and thin walls to the right of a cell and below it.
const BLOCKS: usize = 0;
const RIGHT: usize = 1;
const BELOW: usize = 2;

/// A random board that can be nudged. It has one exit, and a floor that is all joined to it. With
/// blocks, the exit is on the rim and not in a corner, as the judge guarantees.
#[derive(Clone, Hash)]
pub(crate) struct RandomBoard {
    /// These count a rim. That of a thin-wall maze is left out of the finished board.
    rows: u16,
    columns: u16,
    has_thin_walls: bool,
    /// Where each layer has no wall. Cells that are cut off from the exit count as blocks.
    open: [Rows; 3],
    exit: Cell,
    /// Starts and pits. One that is not on the floor, or beside it, is left out.
    marks: Vec<(Cell, Tile)>,
}

impl RandomBoard {
    /// The `settings` must have room on a board of that `size`, since each mark gets its own cell.
    pub fn new(rng: &mut Rng, size: (u32, u32), density: f32, settings: &Settings) -> Self {
        let rim = 2 * u16::from(settings.has_thin_walls);
        let mut board = Self {
            rows: size.0 as u16 + rim,
            columns: size.1 as u16 + rim,
            has_thin_walls: settings.has_thin_walls,
            open: Default::default(),
            exit: Cell::default(),
            marks: Vec::new(),
        };
        for (layer, rows) in board.open.iter_mut().enumerate() {
            let has_walls = (layer != BLOCKS) == board.has_thin_walls;
            for row in &mut rows[1..usize::from(board.rows) - 1] {
                let bit = |column| u32::from(!has_walls || rng.f32() >= density) << column;
                *row = (1..board.columns - 1).map(bit).sum();
            }
        }
        board.exit = board.exit_cell(rng);
        for (count, tile) in [(settings.starts, Tile::Start), (settings.pits, Tile::Pit)] {
            let all = board.marks.len() + count as usize;
            while board.marks.len() < all {
                let cell = board.inner_cell(rng);
                if board.marks.iter().all(|&(taken, _)| taken != cell) {
                    board.marks.push((cell, tile));
                }
            }
        }
        board
    }

    fn inner_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.u16(1..self.rows - 1), rng.u16(1..self.columns - 1))
    }

    fn exit_cell(&self, rng: &mut Rng) -> Cell {
        let cell = self.inner_cell(rng);
        let on_each_side = [
            Cell::new(cell.row(), 0),
            Cell::new(cell.row(), self.columns - 1),
            Cell::new(0, cell.column()),
            Cell::new(self.rows - 1, cell.column()),
        ];
        if self.has_thin_walls {
            cell
        } else {
            pick(rng, &on_each_side)
        }
    }

    /// The same board with the exit or a mark moved, or with one wall moved, added or removed.
    pub fn nudged(&self, rng: &mut Rng, keep_density: bool) -> Self {
        let mut next = self.clone();
        let layer = if self.has_thin_walls {
            pick(rng, &[RIGHT, BELOW])
        } else {
            BLOCKS
        };
        let (walls, one) = (&mut next.open[layer], self.inner_cell(rng));
        match rng.u8(..16) {
            0 => next.exit = self.exit_cell(rng),
            1..=3 if !self.marks.is_empty() => {
                next.marks[rng.u32(..self.marks.len() as u32) as usize].0 = one;
            }
            ..=10 if !keep_density => flip(walls, one),
            _ => {
                // A few draws find a wall to swap with even where walls are rare.
                let mut others = (0..16).map(|_| self.inner_cell(rng));
                if let Some(other) = others.find(|&other| has(walls, other) != has(walls, one)) {
                    flip(walls, one);
                    flip(walls, other);
                }
            }
        }
        next
    }

    pub fn size(&self) -> (u16, u16) {
        (self.rows, self.columns)
    }

    /// The number of cells inside the rim.
    pub fn inside(&self) -> u32 {
        u32::from(self.rows - 2) * u32::from(self.columns - 2)
    }

    /// The same judge's board with those inner rows and columns cut out. An exit beside one of them
    /// moves to the nearest that remains.
    pub fn without(&self, rows: &Range<u16>, columns: &Range<u16>) -> Self {
        let shift = |at: u16, cut: &Range<u16>| at - (at.clamp(cut.start, cut.end) - cut.start);
        let shift_exit = |at: u16, cut: &Range<u16>, side: u16| match cut.contains(&at) {
            true => cut.start.min(side - 2),
            false => shift(at, cut),
        };
        let (height, width) = (shift(self.rows, rows), shift(self.columns, columns));
        let mut open = Rows::default();
        for cell in self.floor_cells() {
            let (row, column) = (cell.row(), cell.column());
            if !rows.contains(&row) && !columns.contains(&column) {
                flip(
                    &mut open,
                    Cell::new(shift(row, rows), shift(column, columns)),
                );
            }
        }
        Self {
            rows: height,
            columns: width,
            open: [open, [!0; _], [!0; _]],
            exit: Cell::new(
                shift_exit(self.exit.row(), rows, height),
                shift_exit(self.exit.column(), columns, width),
            ),
            ..self.clone()
        }
    }

    pub fn with_wall(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        next.open[BLOCKS][usize::from(cell.row())] &= !(1 << cell.column());
        next
    }

    /// The tilt toward an exit on the rim, and the inner cell straight across the board from it.
    pub fn longest_roll(&self) -> (Move, Cell) {
        match (self.exit.row(), self.exit.column()) {
            (0, column) => (Move::Up, Cell::new(self.rows - 2, column)),
            (row, 0) => (Move::Left, Cell::new(row, self.columns - 2)),
            (row, column) if row == self.rows - 1 => (Move::Down, Cell::new(1, column)),
            (row, _) => (Move::Right, Cell::new(row, 1)),
        }
    }

    /// The walls between that exit and the rim across from it.
    pub fn walls_facing_the_exit(&self) -> u32 {
        let (floor, (toward, far_end)) = (self.floor(), self.longest_roll());
        let line = iter::successors(Some(far_end), |cell| cell.neighbour(toward));
        let line = line.take_while(|&cell| cell != self.exit);
        line.filter(|&cell| !has(&floor, cell)).count() as u32
    }

    pub fn floor_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (floor, columns) = (self.floor(), self.columns);
        let row = move |row| (0..columns).map(move |column| Cell::new(row, column));
        (0..self.rows)
            .flat_map(row)
            .filter(move |&cell| has(&floor, cell))
    }

    /// A cell next to the exit, and the open cells joined to it other than through the exit or a pit.
    fn floor(&self) -> Rows {
        let (mut open, mut floor) = (self.open[BLOCKS], Rows::default());
        let pits = self.marks.iter().filter(|(_, tile)| *tile == Tile::Pit);
        for cell in pits.map(|&(cell, _)| cell).chain([self.exit]) {
            open[usize::from(cell.row())] &= !(1 << cell.column());
        }
        let (row, column) = (self.exit.row(), self.exit.column());
        if self.has_thin_walls {
            flip(&mut floor, self.exit);
            let beside = |row| (row, self.beside(&floor, row) & open[row]);
            let door = self.inner_rows().map(beside).find(|&(_, cells)| cells != 0);
            let (row, cells) = door.unwrap_or_default();
            floor = Rows::default();
            floor[row] = cells & cells.wrapping_neg();
        } else {
            floor[usize::from(row.clamp(1, self.rows - 2))] =
                1 << column.clamp(1, self.columns - 2);
        }
        loop {
            let before = floor;
            for row in self.inner_rows() {
                floor[row] |= self.beside(&floor, row) & open[row];
            }
            if floor == before {
                return floor;
            }
        }
    }

    fn inner_rows(&self) -> Range<usize> {
        1..usize::from(self.rows) - 1
    }

    /// The cells of an inner `row` that touch one of `cells`, with no thin wall between.
    fn beside(&self, cells: &Rows, row: usize) -> u32 {
        let (right, below) = (&self.open[RIGHT], &self.open[BELOW]);
        let across = (cells[row] & right[row]) << 1 | cells[row] >> 1 & right[row];
        across | cells[row - 1] & below[row - 1] | cells[row + 1] & below[row]
    }

    pub fn to_maze(&self) -> Maze {
        let (floor, rim) = (self.floor(), u16::from(self.has_thin_walls));
        let with_rim = |cell: Cell| Cell::new(cell.row() + rim, cell.column() + rim);
        let mut maze =
            Maze::of_blocks(
                self.rows - 2 * rim,
                self.columns - 2 * rim,
                |cell| match with_rim(cell) {
                    cell if has(&floor, cell) => Tile::Floor,
                    cell if cell == self.exit => Tile::Exit,
                    _ => Tile::Wall,
                },
            );
        for &(cell, tile) in &self.marks {
            let is_beside_floor = self.beside(&floor, cell.row().into()) >> cell.column() & 1 == 1;
            let cell = Cell::new(cell.row() - rim, cell.column() - rim);
            if let (Tile::Start, Tile::Floor, _) | (Tile::Pit, Tile::Wall, true) =
                (tile, maze.tile(cell), is_beside_floor)
            {
                maze.set_tile(cell, tile).expect("a mark is on the board");
            }
        }
        if self.has_thin_walls {
            let is_open = |layer: usize, cell| has(&self.open[layer], with_rim(cell));
            maze = maze.with_thin_walls(|cell, side| {
                !is_open(if side == Move::Right { RIGHT } else { BELOW }, cell)
            });
        }
        maze
    }

    /// The same judge's board for the core. A climb does this for every board that it tries, so it
    /// uses no tiles.
    pub fn to_board(&self) -> Board {
        let (floor, mut exits) = (self.floor(), Rows::default());
        flip(&mut exits, self.exit);
        let row = |row: usize| RowBits::new(floor[row] as u16, exits[row] as u16, 0);
        let rows: [_; SIDES.most as usize] = array::from_fn(row);
        Board::from_bits(self.columns as u8, &rows[..self.rows.into()])
            .expect("a random board has a closed rim, an exit and a floor")
    }
}

fn has(rows: &Rows, cell: Cell) -> bool {
    rows[usize::from(cell.row())] >> cell.column() & 1 == 1
}

fn flip(rows: &mut Rows, cell: Cell) {
    rows[usize::from(cell.row())] ^= 1 << cell.column();
}

/// Writes the header, unless it has thin walls, and the rows.
impl fmt::Display for RandomBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_thin_walls {
            writeln!(f, "{} {}", self.rows, self.columns)?;
        }
        writeln!(f, "{}", self.to_maze())
    }
}
