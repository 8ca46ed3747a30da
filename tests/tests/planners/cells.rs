use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use tiltrack_core::maze::{self, Board, CellError, Limit, Queue};
use tiltrack_core::{Cell, Move};
use tiltrack_tests::letters;
use tiltrack_tests::naive_maze::NaiveMaze;

use crate::{any_board, build, place, places};

#[test]
fn a_board_tells_its_size_and_its_cells() {
    let mut rng = Rng::with_seed(1);
    let sides = || (0..20).chain([u16::MAX]);
    let everywhere = sides().flat_map(|row| sides().map(move |column| Cell::new(row, column)));
    for _ in 0..300 {
        let rows = any_board(&mut rng, 11);
        let (board, naive) = (build(&rows), NaiveMaze::new(&rows));
        let (height, width) = board.size();
        assert_eq!((height.into(), width.into()), naive.size());
        for (cells, expected) in [
            (board.floor(), naive.floor()),
            (board.exits(), naive.exits()),
            (board.pits(), naive.pits()),
        ] {
            assert!(cells.iter().map(place).eq(expected.clone()), "{rows:#?}");
            let members = everywhere.clone().filter(|&cell| cells.contains(cell));
            assert!(members.eq(&cells), "{rows:#?}");
            assert_eq!(cells.into_iter().len(), expected.len());
        }
    }
}

#[test]
fn equal_sets_hash_alike() {
    let board: Board = "####\n#..O\n####".parse().unwrap();
    let sets = HashSet::from([board.floor(), board.starts(), board.exits()]);
    assert_eq!(sets.len(), 2);
}

#[test]
fn a_ball_that_was_seen_is_tilted_and_planned_for() {
    let mut rng = Rng::with_seed(2);
    let mut queue = Queue::<16>::new();
    for _ in 0..300 {
        let rows = any_board(&mut rng, 11);
        let (mut board, naive) = (build(&rows), NaiveMaze::new(&rows));
        let count = rng.usize(1..4);
        let seen = rng.choose_multiple(board.floor(), count);
        let balls = places(seen.clone());

        for toward in Move::ALL {
            let ends = (balls.iter()).filter_map(|&ball| naive.roll(ball, toward.letter()));
            let tilted = board.tilt(seen.clone(), toward).unwrap();
            assert_eq!(places(tilted), BTreeSet::from_iter(ends), "{rows:#?}");
        }

        let copy = board.with_starts(seen.clone()).unwrap();
        board.set_starts(seen).unwrap();
        assert_eq!(board, copy);
        assert_eq!(places(board.starts()), balls);
        let printed: Board = board.to_string().parse().unwrap();
        assert_eq!(printed, board);
        let plan = maze::solve(&board, Limit::JUDGE, &mut queue).plan();
        assert_eq!(plan.map(letters), naive.shortest_from(balls, 10, |_| true));
    }
}

#[test]
fn a_ball_must_be_on_the_floor() {
    let text = "#####\n#.P.O\n#####";
    let mut board: Board = text.parse().unwrap();
    let floor = Cell::new(1, 1);
    for (row, column) in [(0, 0), (1, 2), (1, 4), (1, 17), (3, 1), (u16::MAX, 1)] {
        let cells = [floor, Cell::new(row, column)];
        let error = CellError::NotFloor(cells[1]);
        assert_eq!(board.with_starts(cells), Err(error));
        assert_eq!(board.set_starts(cells), Err(error));
        assert_eq!(board.tilt(cells, Move::Up), Err(error));
    }
    assert_eq!(board.with_starts([]), Err(CellError::NoStart));
    assert_eq!(board.set_starts([]), Err(CellError::NoStart));
    assert!(board.tilt([], Move::Up).unwrap().is_empty());
    assert_eq!(board, text.parse().unwrap());
    assert_eq!(board.to_string(), text);
}
