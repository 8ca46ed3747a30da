//! A map of a grid too large to draw cell by cell: the track's heading at a sample of cells.

use svg::node::element::Group;
use tiltrack_core::Cell;

use super::Scene;
use super::marks::{bad_move, end, skipped, start};
use crate::coaster::check::Visit;
use crate::draw::canvas::{Canvas, FLOOR, MOVING, at, rectangle, stamps_by_move, stroked};

/// The most sampled cells along a side.
const SAMPLES: u32 = 33;
const PITCH: u32 = 14;
const BORDER: u32 = 8;

pub(super) fn draw(scene: &Scene<'_>, canvas: &mut Canvas) {
    let (walk, size) = (&scene.walk, scene.walk.grid.size());
    let (rows, columns) = (Side::new(size.rows()), Side::new(size.columns()));
    let point = |cell: Cell| (columns.position(cell.column()), rows.position(cell.row()));
    let samples = || {
        rows.samples()
            .flat_map(|row| columns.samples().map(move |column| Cell::new(row, column)))
    };
    let chevrons = [
        "m2-3l-4 3 4 3",
        "m-2-3l4 3-4 3",
        "m-3 2l3-4 3 4",
        "m-3-2l3 4 3-4",
    ];
    let headings = stamps_by_move(chevrons, |way| {
        let leaves = move |&cell: &Cell| walk.visit(cell) == Visit::WentOn(way);
        samples().filter(leaves).map(point)
    });
    let focus = scene.focus.map(|(cell, _)| point(cell));
    let map = Group::new()
        .add(rectangle(columns.length(), rows.length(), FLOOR))
        .add(stroked(headings, MOVING, 1))
        .add(start([point(Cell::default())], 7))
        .add(end([point(walk.grid.end())], 7))
        .add(if walk.bad_move.is_some() {
            bad_move(focus)
        } else {
            skipped(focus, 9)
        });
    canvas.caption(&format!(
        "All {} by {} cells, with the track's heading at a sample of them:",
        size.rows(),
        size.columns()
    ));
    canvas.figure(
        at(2 * BORDER, BORDER).add(map),
        columns.length() + 2 * BORDER,
        rows.length() + 3 * BORDER,
    );
}

/// One side of the grid, squeezed onto the map.
struct Side {
    cells: u16,
    /// The cells from one sample to the next. It is odd, so that a snake's samples run both ways.
    stride: u16,
}

impl Side {
    fn new(cells: u16) -> Self {
        Self {
            cells,
            stride: u32::from(cells).div_ceil(SAMPLES) as u16 | 1,
        }
    }

    fn samples(&self) -> impl Iterator<Item = u16> + use<> {
        (self.stride / 2..self.cells).step_by(self.stride.into())
    }

    fn position(&self, cell: u16) -> u32 {
        (2 * u32::from(cell) + 1) * PITCH / (2 * u32::from(self.stride))
    }

    fn length(&self) -> u32 {
        u32::from(self.cells) * PITCH / u32::from(self.stride)
    }
}
