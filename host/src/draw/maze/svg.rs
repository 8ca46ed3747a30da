//! A board in SVG, with a panel for each tilt.

use svg::Node;
use svg::node::element::{Definitions, Group, Path, Use};
use tiltrack_core::Cell;

use super::Scene;
use crate::draw::canvas::{
    Canvas, FLOOR, GOAL, INK, MOVING, PAPER, TROUBLE, WALL, at, cross, filled, label, rectangle,
    ring, square, stamps, stamps_by_move, stroked,
};
use crate::maze::Tile;

/// A cell is drawn this many units across, and the board is then scaled to its pixels.
const CELL: u32 = 20;
const HALF: u32 = CELL / 2;
const ROW_WIDTH: u32 = 880;
const GUTTER: u32 = 14;
pub(super) const TITLE_HEIGHT: u32 = 20;
const LEAST_PANEL_WIDTH: u32 = 56;

/// Adds the scene of board `number` to the canvas.
pub(crate) fn draw(scene: &Scene<'_>, number: u64, canvas: &mut Canvas) {
    headings(scene, number, canvas);
    scene.sampling.iter().for_each(|note| canvas.caption(note));

    let (rows, columns) = scene.maze.size();
    let pixels = (400 / u32::from(rows.max(columns))).clamp(4, CELL);
    let width = (u32::from(columns) * pixels).max(LEAST_PANEL_WIDTH) + GUTTER;
    let height = TITLE_HEIGHT + u32::from(rows) * pixels + GUTTER;
    let scale = scale_to(pixels);
    let id = format!("board-{number}");
    canvas.figure(
        Definitions::new().add(board(scene).set("id", id.as_str())),
        0,
        0,
    );
    for panels in scene.panels.chunks((ROW_WIDTH / width).max(1) as usize) {
        let mut row = Group::new();
        for (place, panel) in (0..).zip(panels) {
            let balls = match panel.is_last {
                true => left_behind(&panel.balls),
                false => discs(&panel.balls, MOVING),
            };
            let scaled = Group::new()
                .add(Use::new().set("href", format!("#{id}")))
                .add(balls)
                .set("transform", scale.as_str());
            row.append(
                at(place * width, 0)
                    .add(label(&panel.title))
                    .add(at(0, TITLE_HEIGHT).add(scaled)),
            );
        }
        canvas.figure(row, panels.len() as u32 * width - GUTTER, height);
    }
    legend(scene, left_behind, canvas);
}

pub(super) fn headings(scene: &Scene<'_>, number: u64, canvas: &mut Canvas) {
    canvas.heading(&scene.heading(number));
    scene.notes.iter().for_each(|note| canvas.caption(note));
}

/// The transform that makes a cell so many `pixels` across.
pub(super) fn scale_to(pixels: u32) -> String {
    format!("scale({})", pixels as f32 / CELL as f32)
}

pub(super) fn centre(cell: &Cell) -> (u32, u32) {
    (
        u32::from(cell.column()) * CELL + HALF,
        u32::from(cell.row()) * CELL + HALF,
    )
}

/// All that stays the same from panel to panel.
pub(super) fn board(scene: &Scene<'_>) -> Group {
    let maze = scene.maze;
    let (rows, columns) = maze.size();
    let tiles = |tile| {
        maze.cells()
            .filter(|&cell| maze.tile(cell) == tile)
            .collect::<Vec<_>>()
    };
    let walls = stamps(tiles(Tile::Wall).iter().map(centre), &square(HALF));
    let sides = ["m-10-10v20", "m10-10v20", "m-10-10h20", "m-10 10h20"];
    let thin_walls = stamps_by_move(sides, |side| {
        let walled = maze
            .cells()
            .filter(move |&cell| maze.has_thin_wall(cell, side));
        walled.map(|cell| centre(&cell))
    });
    let mut board = Group::new()
        .add(rectangle(
            u32::from(columns) * CELL,
            u32::from(rows) * CELL,
            FLOOR,
        ))
        .add(filled(walls, WALL))
        .add(stroked(thin_walls, WALL, 3))
        .add(exits(&tiles(Tile::Exit)))
        .add(traps(&scene.traps));
    if maze.has(Tile::Pit) {
        board.append(pits(&tiles(Tile::Pit)));
    }
    if !scene.conflict.is_empty() {
        board.append(conflict(&scene.conflict));
    }
    board
}

fn pits(cells: &[Cell]) -> Path {
    filled(stamps(cells.iter().map(centre), &ring(9)), INK)
}

fn exits(cells: &[Cell]) -> Path {
    stroked(stamps(cells.iter().map(centre), &ring(6)), GOAL, 3).set("fill", PAPER)
}

fn traps(cells: &[Cell]) -> Path {
    stroked(stamps(cells.iter().map(centre), &cross(7)), TROUBLE, 2)
}

fn conflict(cells: &[Cell]) -> Path {
    stroked(stamps(cells.iter().map(centre), &square(8)), TROUBLE, 2)
}

pub(super) fn discs(cells: &[Cell], colour: &str) -> Path {
    stroked(stamps(cells.iter().map(centre), "h0"), colour, 10)
}

/// Balls that the plan leaves are squares, so that they differ by more than colour.
fn left_behind(cells: &[Cell]) -> Path {
    filled(stamps(cells.iter().map(centre), &square(6)), TROUBLE)
}

/// Explains the marks that the scene has. `stuck` draws balls that did not get out.
pub(super) fn legend(scene: &Scene<'_>, stuck: fn(&[Cell]) -> Path, canvas: &mut Canvas) {
    let sample = &[Cell::default()];
    let (loses, leaves) = (scene.loses_balls(), scene.leaves_balls());
    canvas.legend([
        (true, discs(sample, MOVING), "the ball may be here"),
        (true, exits(sample), "exit"),
        (scene.maze.has(Tile::Pit), pits(sample), "pit"),
        (!scene.traps.is_empty(), traps(sample), "trap"),
        (
            !scene.conflict.is_empty(),
            conflict(sample),
            "start in the conflict",
        ),
        (loses, stuck(sample), "ball left or lost"),
        (leaves && !loses, stuck(sample), "ball left"),
    ]);
}
