//! Thin-wall mazes in the micromouse format.

use super::lines::Lines;
use crate::input::{InputError, Place, Scanner, is_line_end};
use crate::maze::model::{MAX_SIDE, Maze};
use crate::maze::notation::{Notation, PITCH};

const MAX_WIDTH: usize = MAX_SIDE * PITCH + 1;
const MAX_LINES: usize = MAX_SIDE * 2 + 1;

const POSTS: &[u8] = b"o+.";

/// Whether `line` opens a thin-wall maze: with a post and a wall, or with a gap between two posts.
pub(super) fn is_first_line(line: &str) -> bool {
    let is_post = |mark: &u8| POSTS.contains(mark);
    match line.as_bytes() {
        [post, b'-', ..] => is_post(post),
        [post, b' ', rest @ ..] => {
            let is_all_posts = rest
                .iter()
                .all(|mark| is_post(mark) || b"- ".contains(mark));
            let has_wall = rest.contains(&b'-') || (*post == b'+' && rest.starts_with(b"  +"));
            let follows_gap = rest.trim_ascii_start().first();
            is_post(post) && follows_gap.is_some_and(is_post) && is_all_posts && has_wall
        }
        _ => false,
    }
}

/// Reads one maze, up to the end of the input.
pub(super) fn read(scanner: &mut Scanner<'_>) -> Result<Maze, InputError> {
    let (mut lines, margin) = (Lines::new(None), scanner.place().column);
    loop {
        let start = scanner.place();
        // A line of cells with no wall on its left only seems to be indented.
        let may_be_open = !lines.count.is_multiple_of(2) && start.column > margin;
        read_line(scanner, &mut lines).map_err(|error| match may_be_open {
            true => gap_in_rim(
                scanner,
                Place {
                    column: margin,
                    ..start
                },
                "`|`",
            ),
            false => error,
        })?;
        scanner.skip_white()?;
        let ended = scanner.peek()?.is_none();
        if ended && (lines.count == 1 || lines.count.is_multiple_of(2)) {
            return Err(scanner.unexpected("another line, since the maze is not closed"));
        }
        if ended {
            check_bottom(scanner, start, lines.last_line())?;
            return lines.finish(Notation::ThinWalls, scanner);
        }
        if lines.count == MAX_LINES {
            return Err(too_large(scanner, "rows"));
        }
    }
}

fn read_line(scanner: &mut Scanner<'_>, lines: &mut Lines) -> Result<(), InputError> {
    let start = scanner.place();
    let (mut at, mut previous) = (0, b' ');
    loop {
        let next = scanner.peek()?.filter(|&byte| !is_line_end(byte));
        // The first line sets the width: it ends at the first post that no wall follows.
        let is_whole = match lines.width {
            Some(width) => at == width,
            None => at % PITCH == 1 && next != Some(b'-'),
        };
        if is_whole {
            break;
        }
        if at == MAX_WIDTH {
            return Err(too_large(scanner, "columns"));
        }
        let (is_allowed, expected) = allowed(lines, at, previous, next.unwrap_or(b'\n'));
        let Some(mark) = next.filter(|_| is_allowed) else {
            let lacks_right_wall = next.is_none() || (next == Some(b' ') && at % PITCH == 0);
            if !lines.count.is_multiple_of(2) && lacks_right_wall {
                let last = lines.width.unwrap_or(1) - 1;
                return Err(gap_in_rim(scanner, start.plus(last), "`|`"));
            }
            let is_second_maze = at == 0 && next.is_some_and(|mark| POSTS.contains(&mark));
            let hint = "lines of posts and of cells take turns, and a file holds one maze";
            return Err(scanner
                .unexpected(expected)
                .hint(is_second_maze.then_some(hint)));
        };
        lines.push(mark);
        scanner.advance(1);
        (at, previous) = (at + 1, mark);
    }
    let end = scanner.place();
    scanner.skip_blanks()?;
    if !scanner.is_at_line_end()? {
        let is_at_post = scanner.peek()?.is_some_and(|mark| POSTS.contains(&mark));
        return Err(match lines.width {
            None if is_at_post => gap_in_rim(scanner, end, "`---`"),
            _ => scanner.unexpected(format_args!("the end of the line after {at} characters")),
        });
    }
    lines.end_line(start, at);
    Ok(())
}

/// Whether `mark` may stand at a character of the next line, and in words what may.
fn allowed(lines: &Lines, at: usize, previous: u8, mark: u8) -> (bool, &'static str) {
    let on_rim = at == 0 || Some(at + 1) == lines.width;
    match (lines.count.is_multiple_of(2), at % PITCH) {
        (true, 0) => (POSTS.contains(&mark), "a post `o`, `+` or `.`"),
        (true, 1) => (b"- ".contains(&mark), "a wall `---` or three spaces"),
        (true, _) if previous == b'-' => (mark == b'-', "the rest of a wall `---`"),
        (true, _) => (mark == b' ', "three spaces between posts"),
        (false, 0) if on_rim => (mark == b'|', "a wall `|` on the rim"),
        (false, 0) => (b"| ".contains(&mark), "a wall `|` or a space"),
        (false, 2) => (
            Notation::ThinWalls.tile(mark).is_some(),
            "`G`, `S`, `P` or a space",
        ),
        (false, _) => (
            mark == b' ',
            "a space, since marks go in the middle of a cell",
        ),
    }
}

fn check_bottom(scanner: &Scanner<'_>, start: Place, line: &[u8]) -> Result<(), InputError> {
    let gap = line.iter().position(|&mark| mark == b' ');
    gap.map_or(Ok(()), |at| {
        Err(gap_in_rim(scanner, start.plus(at), "`---`"))
    })
}

fn gap_in_rim(scanner: &Scanner<'_>, place: Place, wall: &str) -> InputError {
    let hint = "close it, since a gap is no way in or out; a cell marked `S` is a start, and one marked `G` \
        an exit, which takes a ball from any side";
    scanner
        .mismatch(place, format!("a wall {wall} on the rim"), "a gap")
        .hint(hint)
}

fn too_large(scanner: &Scanner<'_>, side: &str) -> InputError {
    scanner.mismatch(
        scanner.place(),
        format!("at most {MAX_SIDE} {side} of cells"),
        "more",
    )
}
