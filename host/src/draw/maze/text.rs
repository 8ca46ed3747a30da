//! A board in text, with a panel for each tilt.

use super::{Panel, Scene};
use crate::draw::{FAINT, GOAL, MOVING, PLAIN, TITLE, TROUBLE, WIDTH, legend, styled};
use crate::maze::Tile;
use crate::maze::notation::Notation;

const GUTTER: usize = 3;

/// The scene of board `number`, with its panels side by side as far as they fit.
pub(crate) fn lines(scene: &Scene<'_>, number: u64) -> Vec<String> {
    let mut lines = vec![styled(TITLE, scene.heading(number))];
    lines.extend(scene.notes.iter().chain(&scene.sampling).cloned());

    let text = scene.maze.lines();
    let characters = text[0].len();
    // A space between the cells of a small block board makes them square.
    let is_spaced = scene.maze.notation() == Notation::Blocks && 2 * characters <= WIDTH;
    let (space, width) = if is_spaced {
        (" ", 2 * characters - 1)
    } else {
        ("", characters)
    };
    let titles = scene.panels.iter().map(|panel| panel.title.len());
    let pitch = titles.fold(width, usize::max) + GUTTER;
    for panels in scene.panels.chunks(((WIDTH + GUTTER) / pitch).max(1)) {
        lines.push(String::new());
        lines.push(
            panels
                .iter()
                .map(|panel| format!("{:pitch$}", panel.title))
                .collect(),
        );
        let mut rows = vec![String::new(); text.len()];
        for panel in panels {
            for (row, marks) in rows.iter_mut().zip(marks(scene, &text, panel)) {
                *row += &(marks.join(space) + &" ".repeat(pitch - width));
            }
        }
        lines.extend(rows);
    }
    let has_traps = !scene.traps.is_empty();
    lines.push(String::new());
    lines.push(legend(&[
        (true, MOVING, "*", "the ball may be here"),
        (true, GOAL, "O", "exit"),
        (has_traps, TROUBLE, "x", "trap"),
        (has_traps, TROUBLE, "X", "ball on a trap"),
        (
            !scene.conflict.is_empty(),
            TROUBLE,
            "&",
            "start in the conflict",
        ),
        (scene.maze.has(Tile::Pit), TROUBLE, "P", "pit"),
        (scene.loses_balls(), TROUBLE, "@", "ball lost"),
        (scene.leaves_balls(), TROUBLE, "!", "ball left"),
    ]));
    lines
}

/// The board's own characters, with the balls and traps written over them.
fn marks(scene: &Scene<'_>, text: &[Vec<u8>], panel: &Panel) -> Vec<Vec<String>> {
    let maze = scene.maze;
    let wall = |&mark: &u8| styled(if mark == b' ' { PLAIN } else { FAINT }, char::from(mark));
    let mut marks: Vec<Vec<_>> = text
        .iter()
        .map(|line| line.iter().map(wall).collect())
        .collect();
    let mut put = |cell, style, mark| {
        let (line, at) = maze.notation().place_of(cell);
        marks[line][at] = styled(style, mark);
    };
    for cell in maze.cells() {
        match maze.tile(cell) {
            Tile::Wall => {}
            Tile::Exit => put(cell, GOAL, 'O'),
            Tile::Pit => put(cell, TROUBLE, 'P'),
            Tile::Floor | Tile::Start => put(cell, PLAIN, '.'),
        }
    }
    for &trap in &scene.traps {
        put(trap, TROUBLE, 'x');
    }
    for &ball in &panel.balls {
        match scene.traps.binary_search(&ball) {
            _ if maze.tile(ball) == Tile::Pit => put(ball, TROUBLE, '@'),
            _ if panel.is_last => put(ball, TROUBLE, '!'),
            _ if scene.conflict.binary_search(&ball).is_ok() => put(ball, TROUBLE, '&'),
            Ok(_) => put(ball, TROUBLE, 'X'),
            Err(_) => put(ball, MOVING, '*'),
        }
    }
    marks
}
