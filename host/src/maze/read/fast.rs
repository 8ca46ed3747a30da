//! The fast path: a small board straight from the buffer to the core's masks, a row at a time.
//!
//! It takes only what the plain reader would take, and leaves every complaint to that reader. Pits
//! go there too, and so does a board with an open edge where no rim is needed. A board with a closed rim
//! means the same either way.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16, u8x16};
use tiltrack_core::maze::{Board, RowBits};

use crate::maze::Tile;
use crate::maze::notation::Notation::Blocks;

/// A sound board, whose rows lie in a list that many boards share. They take a quarter of the room
/// of a [`Board`], which leaves less to pass to the thread that solves it.
pub(crate) struct Masks {
    columns: u8,
    rows: Range<usize>,
    /// Whether it has an `S`, which a [`Board`] does not tell.
    pub marks_starts: bool,
}

impl Masks {
    /// Lends the board, since moving one out of its `Result` would copy it.
    #[inline]
    pub fn with_board<T>(&self, list: &[RowBits], work: impl FnOnce(&Board) -> T) -> T {
        let built = Board::from_bits(self.columns, &list[self.rows.clone()]);
        work(built.as_ref().expect("the fast path checked the board"))
    }
}

pub(super) struct FastBoard {
    pub masks: Masks,
    /// What the board took, up to and with the line feed of its last row.
    pub bytes: usize,
    pub lines: u64,
}

/// The board at the front of `text`, if its header and rows are all there, with no indentation
/// and no blank line between them. Its rows are added to `list`, which may also gain some if
/// there is no such board.
#[inline(never)]
pub(super) fn board(text: &[u8], blind: bool, list: &mut Vec<RowBits>) -> Option<FastBoard> {
    dispatch!(Level::baseline(), simd => board_with(simd, text, blind, list))
}

#[inline(always)]
fn board_with<S: Simd>(
    simd: S,
    text: &[u8],
    blind: bool,
    list: &mut Vec<RowBits>,
) -> Option<FastBoard> {
    let (mut rest, mut lines) = (text, 0);
    while let Some(after) = line_end(rest) {
        (rest, lines) = (after, lines + 1);
    }
    let (rows, rest) = side(rest)?;
    let (columns, rest) = side(rest.strip_prefix(b" ")?)?;
    let mut rest = line_end(rest)?;

    // Bit `i` of a mask is column `i`, so the row `#..O` has the floor 0b0110 and the exits 0b1000.
    // Sixteen bytes are compared at once, and `all_columns` drops those past the end of the row.
    let all_columns = (1_u16 << columns) - 1;
    let kept_starts = if blind { 0 } else { u16::MAX };
    let columns_of = |mask: mask8x16<S>| mask.to_bitmask() as u16 & all_columns;
    let top = Marks::new(simd, rest.first_chunk()?);
    let (mut bottom, mut all) = (top, top);
    let first = list.len();
    // Growing by a constant takes a few stores, where `resize` calls a routine.
    list.extend([RowBits::default(); 13]);
    list.truncate(first + usize::from(rows));
    for row in &mut list[first..] {
        bottom = Marks::new(simd, rest.first_chunk()?);
        all.floor |= bottom.floor;
        all.exits |= bottom.exits;
        all.starts |= bottom.starts;
        all.known &= bottom.known;
        let starts = columns_of(bottom.starts) & kept_starts;
        *row = RowBits::new(columns_of(bottom.floor), columns_of(bottom.exits), starts);
        let end = usize::from(columns);
        rest = if rest[end] == b'\n' {
            &rest[end + 1..]
        } else {
            line_end(&rest[end..])?
        };
    }

    // The core would find any fault too, but only once the board is with another thread.
    let (floor, sides) = (columns_of(all.floor), 1 | 1 << (columns - 1));
    let has_rim = columns_of(top.floor | bottom.floor) == 0 && floor & sides == 0;
    let has_floor_and_exit = floor != 0 && columns_of(all.exits) != 0;
    let is_sound = columns_of(all.known) == all_columns && has_rim && has_floor_and_exit;
    is_sound.then_some(FastBoard {
        masks: Masks {
            columns,
            rows: first..list.len(),
            marks_starts: columns_of(all.starts) & kept_starts != 0,
        },
        bytes: text.len() - rest.len(),
        lines: lines + 1 + u64::from(rows),
    })
}

/// Which of sixteen bytes are each kind of mark.
#[derive(Clone, Copy)]
struct Marks<S: Simd> {
    /// With the starts.
    floor: mask8x16<S>,
    exits: mask8x16<S>,
    starts: mask8x16<S>,
    /// Those three and the walls.
    known: mask8x16<S>,
}

impl<S: Simd> Marks<S> {
    #[inline(always)]
    fn new(simd: S, bytes: &[u8; 16]) -> Self {
        let marks = u8x16::load_array_ref(simd, bytes);
        let lower_case = marks | (b'a' - b'A');
        let exits = lower_case.simd_eq(Blocks.mark(Tile::Exit).to_ascii_lowercase());
        let starts = lower_case.simd_eq(Blocks.mark(Tile::Start).to_ascii_lowercase());
        let floor = marks.simd_eq(Blocks.mark(Tile::Floor)) | starts;
        let known = floor | exits | marks.simd_eq(Blocks.mark(Tile::Wall));
        Self {
            floor,
            exits,
            starts,
            known,
        }
    }
}

/// A side of 3 to 13 cells, which is all that the core holds.
#[inline(always)]
fn side(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [b'1', units @ b'0'..=b'3', rest @ ..] => Some((10 + units - b'0', rest)),
        [units @ b'3'..=b'9', rest @ ..] => Some((units - b'0', rest)),
        _ => None,
    }
}

/// What follows the line end at the front of `text`.
#[inline(always)]
fn line_end(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        match text {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => return Some(rest),
            [b' ' | b'\t', rest @ ..] => text = rest,
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    //! The fast path changes no answer, so only a look inside can show that it is taken.

    use crate::input::Scanner;
    use crate::maze::read::{Dialect, Reader};

    /// How many boards of `text` the fast path takes, as `solve` calls it.
    fn boards_read_fast(text: &str, dialect: Dialect) -> usize {
        let mut reader = Reader::new(Scanner::new(text.as_bytes()), dialect);
        let mut fast = 0;
        loop {
            while reader.next_fast(&mut Vec::new()).is_some() {
                fast += 1;
            }
            if reader.next().unwrap().is_none() {
                return fast;
            }
        }
    }

    #[test]
    fn the_fast_path_takes_every_board_but_the_first_and_the_last() {
        let all_flags = Dialect {
            blind: true,
            no_rim: true,
        };
        for side in 3..=13 {
            let (wall, floor) = ("#".repeat(side), ".".repeat(side - 3));
            let rows = format!("Os{floor}#\n").repeat(side - 2);
            let boards = format!("{side} {side}\n{wall}\n{rows}{wall}\n").repeat(10);
            for opening in ["10\n", "", "A title\n10\n"] {
                for line_end in ["\n", "\r\n", " \n"] {
                    let text = format!("{opening}{boards}").replace('\n', line_end);
                    for dialect in [Dialect::default(), all_flags] {
                        // The first board settles the layout, and the last may lack 16 bytes to load.
                        assert!(boards_read_fast(&text, dialect) >= 8, "{text:?}");
                    }
                }
            }
        }
    }
}
