//! Random grids. Only fixed-width numbers are drawn, so a seed gives the same grid on any platform.

mod case;

use std::fmt;

pub(crate) use case::{GridCase, suite};
use fastrand::Rng;

use crate::judge::{Span, pick};

/// What a grid is to be like.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub rows: Span,
    pub columns: Span,
    pub values: Span,
    /// Without it, the seed chooses.
    pub least: Option<Placement>,
}

/// Where the least values lie.
#[derive(Clone, Copy)]
pub(crate) enum Placement {
    Anywhere,
    Corners,
    Edges,
    /// On the colour that cannot be skipped.
    Unskippable,
    /// On several cells of the colour that can.
    Ties,
    At(Spot),
}

/// A row and a column.
type RowAndColumn = (u32, u32);

/// Picks a cell, given the last row and the last column.
type Spot = fn(u32, u32) -> RowAndColumn;

/// Cells that a track can skip if both sides are even: in or beside each corner, on each edge, and
/// inside, in either row of the pair that the track zigzags through.
const SKIPPABLE_SPOTS: [(&str, Spot); 12] = [
    ("right-of-start", |_, _| (0, 1)),
    ("below-start", |_, _| (1, 0)),
    ("top-right", |_, right| (0, right)),
    ("bottom-left", |bottom, _| (bottom, 0)),
    ("above-end", |bottom, right| (bottom - 1, right)),
    ("left-of-end", |bottom, right| (bottom, right - 1)),
    ("top-edge", |_, right| (0, odd_middle(right))),
    ("left-edge", |bottom, _| (odd_middle(bottom), 0)),
    ("bottom-edge", |bottom, right| {
        (bottom, odd_middle(right) - 1)
    }),
    ("right-edge", |bottom, right| {
        (odd_middle(bottom) - 1, right)
    }),
    ("inside-even-row", |bottom, right| {
        (odd_middle(bottom) - 1, odd_middle(right))
    }),
    ("inside-odd-row", |bottom, right| {
        (odd_middle(bottom), odd_middle(right) - 1)
    }),
];

fn odd_middle(last: u32) -> u32 {
    (last / 2) | 1
}

impl Settings {
    pub fn of_size(rows: u32, columns: u32, values: Span, least: Option<Placement>) -> Self {
        Self {
            rows: Span::new(rows, rows),
            columns: Span::new(columns, columns),
            values,
            least,
        }
    }

    pub fn draw(&self, seed: u64) -> RandomGrid {
        let mut rng = Rng::with_seed(seed);
        let (rows, columns) = (side(self.rows, &mut rng), side(self.columns, &mut rng));
        let least = self
            .least
            .unwrap_or_else(|| pick(&mut rng, &Placement::ALL));
        RandomGrid {
            rows,
            columns,
            values: self.values,
            planted: least.places(rows, columns, &mut rng),
            rng,
        }
    }
}

/// A grid whose values are drawn as they are needed, since it may not fit in memory. It prints as
/// the judge would write it.
pub(crate) struct RandomGrid {
    rows: u32,
    columns: u32,
    values: Span,
    /// The cells that get the least value.
    planted: Vec<RowAndColumn>,
    rng: Rng,
}

impl RandomGrid {
    /// The values in reading order.
    pub fn values(&self) -> impl Iterator<Item = u32> {
        let (mut rng, mut others) = (self.rng.clone(), self.values);
        if !self.planted.is_empty() && others.least < others.most {
            others.least += 1;
        }
        let places =
            (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)));
        places.map(move |place| match self.planted.contains(&place) {
            true => self.values.least,
            false => others.draw(&mut rng),
        })
    }
}

impl fmt::Display for RandomGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, self.rows, self.columns, self.values())
    }
}

fn write_grid(
    f: &mut fmt::Formatter<'_>,
    rows: u32,
    columns: u32,
    values: impl Iterator<Item = u32>,
) -> fmt::Result {
    writeln!(f, "{rows} {columns}")?;
    for (value, column) in values.zip((1..=columns).cycle()) {
        fmt::Display::fmt(&value, f)?;
        f.write_str(if column == columns { "\n" } else { " " })?;
    }
    Ok(())
}

fn side(span: Span, rng: &mut Rng) -> u32 {
    match span.draw(rng) {
        even if even.is_multiple_of(2) => even,
        _ => span.draw(rng),
    }
}

impl Placement {
    /// Those that a seed chooses from.
    const ALL: [Self; 5] = [
        Self::Anywhere,
        Self::Corners,
        Self::Edges,
        Self::Unskippable,
        Self::Ties,
    ];

    /// The cells that get the least value of the range, which no other cell then has.
    fn places(self, rows: u32, columns: u32, rng: &mut Rng) -> Vec<RowAndColumn> {
        let (bottom, right) = (rows - 1, columns - 1);
        let on_edge = |rng: &mut Rng| match rng.bool() {
            true => (rng.u32(..2) * bottom, rng.u32(..columns)),
            false => (rng.u32(..rows), rng.u32(..2) * right),
        };
        match self {
            Self::Anywhere => Vec::new(),
            Self::Corners => vec![(0, 0), (0, right), (bottom, 0), (bottom, right)],
            Self::Edges => (0..2).map(|_| on_edge(rng)).collect(),
            Self::Unskippable => of_colour(0, 2, rows, columns, rng),
            Self::Ties => of_colour(1, 4, rows, columns, rng),
            Self::At(spot) => vec![spot(bottom, right)],
        }
    }
}

/// `count` different cells whose row + column has that `parity`, or all that there are.
fn of_colour(parity: u32, count: u32, rows: u32, columns: u32, rng: &mut Rng) -> Vec<RowAndColumn> {
    let count = count.min((rows * columns + 1 - parity) / 2) as usize;
    let mut places = Vec::new();
    while places.len() < count {
        let (row, column) = (rng.u32(..rows), rng.u32(..columns));
        if (row + column) % 2 == parity && !places.contains(&(row, column)) {
            places.push((row, column));
        }
    }
    places
}
