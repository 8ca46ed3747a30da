//! Grids that the judge could set, for a stress test or a setter's suite.

use std::fmt;
use std::ops::Range;

use fastrand::Rng;
use tiltrack_core::coaster::Size;

use super::{Placement, RandomGrid, SKIPPABLE_SPOTS, Settings, write_grid};
use crate::coaster::Grid;
use crate::coaster::check::{self, SIDES, VALUES};
use crate::input::Lines;
use crate::judge::{Case, Complexity, Simplification, Span, Test, TestFiles, Verdict, cuts, pick};

/// The whole range, and narrow ones at both of its ends, which are full of ties.
const VALUE_SPANS: [Span; 6] = [
    VALUES,
    VALUES,
    VALUES,
    Span::new(VALUES.least, 9),
    Span::new(990, VALUES.most),
    Span::new(VALUES.most, VALUES.most),
];

/// A grid with no more cells than this has its values lowered one by one.
const FEW_CELLS: usize = 100;

/// A grid within the judge's bounds.
#[derive(Hash)]
pub(crate) struct GridCase {
    columns: usize,
    /// In reading order.
    values: Vec<u32>,
}

impl GridCase {
    fn new(grid: &RandomGrid) -> Self {
        Self {
            columns: grid.columns as usize,
            values: grid.values().collect(),
        }
    }

    pub fn to_grid(&self) -> Grid {
        let size = Size::new(self.rows() as u16, self.columns as u16);
        Grid::new(size.expect("a case has cells"), self.values.clone())
    }

    fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    fn without(&self, rows: &Range<usize>, columns: &Range<usize>) -> Self {
        let all_rows = self.values.chunks(self.columns).enumerate();
        let kept = all_rows.filter(|(row, _)| !rows.contains(row));
        let parts = kept.flat_map(|(_, row)| [&row[..columns.start], &row[columns.end..]]);
        Self {
            columns: self.columns - columns.len(),
            values: parts.flatten().copied().collect(),
        }
    }

    /// Passes the values of `cells` through `lower`, and keeps them in bounds.
    fn lowering<'a>(
        &'a self,
        cells: Range<usize>,
        lower: impl Fn(u32) -> u32 + 'a,
    ) -> Simplification<'a, Self> {
        Box::new(move || {
            let mut values = self.values.clone();
            for value in &mut values[cells.clone()] {
                *value = lower(*value).max(VALUES.least);
            }
            Self { values, ..*self }
        })
    }
}

impl Case for GridCase {
    const SIDES: Span = SIDES;
    const STAGES: &[u32] = &[3, 4, 6, 8, 12, 30, 100, 300, SIDES.most, SIDES.most];

    fn random(rng: &mut Rng, rows: u32, columns: u32) -> Self {
        let (_, spot) = pick(rng, &SKIPPABLE_SPOTS);
        let values = pick(rng, &VALUE_SPANS);
        let least = (rng.u8(..4) > 0).then_some(Placement::At(spot));
        Self::new(&Settings::of_size(rows, columns, values, least).draw(rng.u64(..)))
    }

    fn complexity(&self) -> Complexity {
        Complexity {
            cells: self.values.len(),
            content: self.values.iter().copied().map(u64::from).sum(),
        }
    }

    fn simplifications(&self) -> Vec<Simplification<'_, Self>> {
        let (cells, least) = (self.values.len(), SIDES.least as usize);
        let rows = cuts(self.rows(), least).into_iter().map(|cut| (cut, 0..0));
        let columns = cuts(self.columns, least).into_iter().map(|cut| (0..0, cut));
        let mut changes: Vec<Simplification<'_, Self>> = Vec::new();
        for (rows, columns) in rows.chain(columns) {
            changes.push(Box::new(move || self.without(&rows, &columns)));
        }

        let powers = (0..=VALUES.most.ilog2()).map(|power| 1 << power);
        let lowerings = |cells: Range<usize>| {
            let by =
                move |less| self.lowering(cells.clone(), move |value| value.saturating_sub(less));
            powers.clone().rev().map(by)
        };
        changes.extend(lowerings(0..cells));
        for most in powers.clone() {
            changes.push(self.lowering(0..cells, move |value| value.min(most)));
        }
        for cut in cuts(cells, 0) {
            changes.push(self.lowering(cut, |_| VALUES.least));
        }
        if cells <= FEW_CELLS {
            changes.extend((0..cells).flat_map(|cell| lowerings(cell..cell + 1)));
        }
        changes
    }

    fn judge(&self, output: &[u8]) -> Verdict {
        check::judge(&self.to_grid(), Lines::new(output), None)
    }

    fn answer(&self) -> String {
        let letters = self.to_grid().route().map(|step| step.letter());
        letters.chain(['\n']).collect()
    }
}

impl fmt::Display for GridCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.values.iter().copied();
        write_grid(f, self.rows() as u32, self.columns as u32, values)
    }
}

/// The tests of `coaster gen --suite`.
pub(crate) fn suite() -> Vec<Test> {
    use Placement::{Anywhere, At, Ties, Unskippable};
    /// The least even side on which the [`SKIPPABLE_SPOTS`] are all different cells.
    const TINY: u32 = 6;

    let mut tests = Vec::new();
    let mut add = |rows, columns, what: &str, values, least| {
        let settings = Settings::of_size(rows, columns, values, Some(least));
        let make = move |seed| Ok(TestFiles::of(&GridCase::new(&settings.draw(seed))));
        tests.push(Test::new(&format!("{rows}x{columns}-{what}"), make));
    };
    let skips = SKIPPABLE_SPOTS.map(|(name, spot)| (format!("skip-{name}"), At(spot)));
    let only = |value| Span::new(value, value);

    for (name, least) in &skips[..2] {
        add(SIDES.least, SIDES.least, name, VALUES, *least);
    }
    for (even, odd) in [(SIDES.least, SIDES.least + 1), (SIDES.most, SIDES.most - 1)] {
        let side = even.max(TINY);
        add(odd, even, "odd-rows", VALUES, Anywhere);
        add(even, odd, "odd-columns", VALUES, Anywhere);
        add(odd, odd, "both-odd", VALUES, Anywhere);
        add(SIDES.least, side, "two-rows", VALUES, Anywhere);
        add(side, SIDES.least, "two-columns", VALUES, Anywhere);
        for (name, least) in &skips {
            add(side, side, name, VALUES, *least);
        }
        add(side, side, "least-unskippable", VALUES, Unskippable);
        add(side, side, "ties", VALUES, Ties);
        add(side, side, "all-low", only(VALUES.least), Anywhere);
        add(side, side, "all-high", only(VALUES.most), Anywhere);
        let high = Span::new(VALUES.most - 1, VALUES.most);
        add(side - 2, side, "high-with-ties", high, Ties);
    }
    tests
}
