use std::ops::Range;
use std::{array, fmt};

use fastrand::Rng;
use tiltrack_core::Move;
use tiltrack_core::maze::{Board, RowBits};

use crate::judge::pick;
use crate::maze::check::SIDES;
use crate::maze::{Maze, Tile};

const MAX_SIDE: usize = SIDES.most as usize;

/// A mask of columns for each row.
type Rows = [u16; MAX_SIDE];

/// A row and a column.
type RowAndColumn = (u32, u32);

/// A random board that can be nudged. It keeps the judge's guarantees: one exit, on the rim and
/// not in a corner, and a floor that is all joined to it.
#[derive(Clone, Hash)]
pub(crate) struct RandomBoard {
    rows: u32,
    columns: u32,
    /// The cells not walled up. Those cut off from the exit count as walls.
    open: Rows,
    exit: RowAndColumn,
}

impl RandomBoard {
    pub fn new(rng: &mut Rng, rows: u32, columns: u32, density: f32) -> Self {
        let mut board = Self {
            rows,
            columns,
            open: Rows::default(),
            exit: (0, 0),
        };
        for row in &mut board.open[1..rows as usize - 1] {
            *row = (1..columns - 1)
                .map(|column| u16::from(rng.f32() >= density) << column)
                .sum();
        }
        board.exit = board.rim_cell(rng);
        board
    }

    fn inner_cell(&self, rng: &mut Rng) -> RowAndColumn {
        (rng.u32(1..self.rows - 1), rng.u32(1..self.columns - 1))
    }

    fn rim_cell(&self, rng: &mut Rng) -> RowAndColumn {
        let (row, column) = self.inner_cell(rng);
        let on_each_side = [
            (row, 0),
            (row, self.columns - 1),
            (0, column),
            (self.rows - 1, column),
        ];
        pick(rng, &on_each_side)
    }

    /// The same board with the exit moved, or with one wall moved, added or removed.
    pub fn nudged(&self, rng: &mut Rng, keep_density: bool) -> Self {
        let mut next = self.clone();
        let is_open = |(row, column): RowAndColumn| self.open[row as usize] >> column & 1;
        let mut flip = |(row, column): RowAndColumn| next.open[row as usize] ^= 1 << column;
        let (one, other) = (self.inner_cell(rng), self.inner_cell(rng));
        if !keep_density && rng.bool() {
            flip(one);
        } else if is_open(one) != is_open(other) {
            flip(one);
            flip(other);
        } else if rng.u8(..4) == 0 {
            next.exit = self.rim_cell(rng);
        }
        next
    }

    pub fn size(&self) -> (u32, u32) {
        (self.rows, self.columns)
    }

    /// The same board with those inner rows and columns cut out. An exit beside one of them moves
    /// to the nearest that remains.
    pub fn without(&self, rows: &Range<u32>, columns: &Range<u32>) -> Self {
        let shift = |at: u32, cut: &Range<u32>| at - (at.clamp(cut.start, cut.end) - cut.start);
        let shift_exit = |at: u32, cut: &Range<u32>, side: u32| match cut.contains(&at) {
            true => cut.start.min(side - 2),
            false => shift(at, cut),
        };
        let (height, width) = (shift(self.rows, rows), shift(self.columns, columns));
        let mut open = Rows::default();
        for (row, column) in self.floor_cells() {
            if !rows.contains(&row) && !columns.contains(&column) {
                open[shift(row, rows) as usize] |= 1 << shift(column, columns);
            }
        }
        Self {
            rows: height,
            columns: width,
            open,
            exit: (
                shift_exit(self.exit.0, rows, height),
                shift_exit(self.exit.1, columns, width),
            ),
        }
    }

    pub fn with_wall(&self, (row, column): RowAndColumn) -> Self {
        let mut next = self.clone();
        next.open[row as usize] &= !(1 << column);
        next
    }

    /// The tilt toward the exit, and the inner cell straight across the board from it.
    pub fn longest_roll(&self) -> (Move, RowAndColumn) {
        match self.exit {
            (0, column) => (Move::Up, (self.rows - 2, column)),
            (row, 0) => (Move::Left, (row, self.columns - 2)),
            (row, column) if row == self.rows - 1 => (Move::Down, (1, column)),
            (row, _) => (Move::Right, (row, 1)),
        }
    }

    /// The walls between the exit and the rim across from it.
    pub fn walls_facing_the_exit(&self) -> u32 {
        let (floor, (row, column)) = (self.floor(), self.exit);
        match self.longest_roll() {
            (Move::Left | Move::Right, _) => self.columns - 2 - floor[row as usize].count_ones(),
            _ => self.rows - 2 - floor.iter().filter(|&row| row >> column & 1 == 1).count() as u32,
        }
    }

    pub fn floor_cells(&self) -> impl Iterator<Item = RowAndColumn> + use<> {
        (0..).zip(self.floor()).flat_map(|(row, floor)| {
            let columns = (0..SIDES.most).filter(move |column| floor >> column & 1 == 1);
            columns.map(move |column| (row, column))
        })
    }

    /// The cell next to the exit, and the open cells joined to it.
    fn floor(&self) -> Rows {
        let (row, column) = self.exit;
        let mut floor = Rows::default();
        floor[row.clamp(1, self.rows - 2) as usize] = 1 << column.clamp(1, self.columns - 2);
        loop {
            let before = floor;
            for row in 1..self.rows as usize - 1 {
                let near = floor[row - 1] | floor[row + 1] | floor[row] << 1 | floor[row] >> 1;
                floor[row] |= near & self.open[row];
            }
            if floor == before {
                return floor;
            }
        }
    }

    pub fn to_maze(&self) -> Maze {
        let floor = self.floor();
        Maze::of_blocks(self.rows as u16, self.columns as u16, |cell| {
            let (row, column) = (u32::from(cell.row()), u32::from(cell.column()));
            match floor[row as usize] >> column & 1 {
                1 => Tile::Floor,
                _ if (row, column) == self.exit => Tile::Exit,
                _ => Tile::Wall,
            }
        })
    }

    /// The same for the core. A climb does this for every board that it tries, so it uses no tiles.
    pub fn to_board(&self) -> Board {
        let (floor, mut exits) = (self.floor(), Rows::default());
        exits[self.exit.0 as usize] = 1 << self.exit.1;
        let rows: [_; MAX_SIDE] = array::from_fn(|row| RowBits::new(floor[row], exits[row], 0));
        Board::from_bits(self.columns as u8, &rows[..self.rows as usize])
            .expect("a random board has a closed rim, an exit and a floor")
    }
}

/// Writes the header and the rows.
impl fmt::Display for RandomBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}\n{}", self.rows, self.columns, self.to_maze())
    }
}
