//! The marks that every SVG of a grid shares, and their legend.

use svg::node::element::Path;

use super::Scene;
use crate::draw::canvas::{Canvas, GOAL, TROUBLE, cross, ring, square, stamps, stroked};

pub(super) fn start(centres: impl IntoIterator<Item = (u32, u32)>, reach: u32) -> Path {
    stroked(stamps(centres, &ring(reach)), GOAL, 3)
}

pub(super) fn end(centres: impl IntoIterator<Item = (u32, u32)>, reach: u32) -> Path {
    stroked(stamps(centres, &square(reach)), GOAL, 3)
}

pub(super) fn skipped(centres: impl IntoIterator<Item = (u32, u32)>, reach: u32) -> Path {
    stroked(stamps(centres, &square(reach)), TROUBLE, 2).set("stroke-dasharray", "2 4")
}

pub(super) fn bad_move(centres: impl IntoIterator<Item = (u32, u32)>) -> Path {
    stroked(stamps(centres, &cross(6)), TROUBLE, 4)
}

pub(super) fn legend(scene: &Scene<'_>, canvas: &mut Canvas) {
    let (sample, has_bad_move) = ([(10, 10)], scene.walk.bad_move.is_some());
    canvas.legend([
        (true, start(sample, 7), "start"),
        (true, end(sample, 7), "end"),
        (scene.has_track(), skipped(sample, 7), "skipped"),
        (has_bad_move, bad_move(sample), "the first bad move"),
    ]);
}
