use fastrand::Rng;
use tiltrack_core::coaster::{Route, Size, SkipError, Survey, SurveyError};
use tiltrack_core::{Cell, Move};
use tiltrack_tests::letters;
use tiltrack_tests::naive_coaster::NaiveGrid;

use crate::place;

fn size(rows: u16, columns: u16) -> Size {
    Size::new(rows, columns).unwrap()
}

fn survey(grid: &NaiveGrid) -> Survey {
    let mut survey = Survey::new(size(grid.rows.len() as u16, grid.rows[0].len() as u16));
    for &value in grid.rows.iter().flatten() {
        survey.push(value).unwrap();
    }
    survey
}

fn every_size() -> impl Iterator<Item = Size> {
    (1..=8).flat_map(|rows| (1..=8).map(move |columns| size(rows, columns)))
}

/// Every route to the far corner, on every grid of up to 8 by 8.
fn every_route() -> Vec<Route> {
    let pairs = |side: u16| (0..side).flat_map(move |a| (0..side).map(move |b| (a, b)));
    let skips = || {
        pairs(9)
            .map(|(row, column)| Some(Cell::new(row, column)))
            .chain([None])
    };
    let routes: Vec<_> = every_size()
        .flat_map(|size| skips().filter_map(move |skipped| Route::new(size, skipped).ok()))
        .collect();
    // 48 sizes have an odd side. The others have 400 cells, and half of them can be skipped.
    assert_eq!(routes.len(), 48 + 200);
    routes
}

#[test]
fn the_joy_is_the_best_by_brute_force() {
    let mut rng = Rng::with_seed(1);
    for rows in 1..=6 {
        for columns in (1..=6).filter(|columns| rows * columns <= 20) {
            for most in [0, 1, 3, 999, 999, u32::MAX] {
                let grid = NaiveGrid::from_fn(rows, columns, || rng.u32(..=most));
                let (survey, best) = (survey(&grid), grid.best_joy());
                assert_eq!(survey.joy(), Ok(best), "{:?}", grid.rows);
                assert_eq!(grid.joy(&letters(survey.route().unwrap())), Some(best));
            }
        }
    }
}

#[test]
fn every_route_is_legal_and_misses_only_its_skipped_cell() {
    for route in every_route() {
        let (size, skipped) = (route.size(), route.skipped().map(place));
        let grid = NaiveGrid::from_fn(size.rows().into(), size.columns().into(), || 1);
        let cells = grid
            .walk(&letters(route.clone()))
            .unwrap_or_else(|| panic!("{route:?}"));
        assert_eq!(cells.len() + skipped.iter().len(), size.cells() as usize);
        assert!(skipped.is_none_or(|cell| !cells.contains(&cell)));
        assert_eq!(route.cells().map(place).collect::<Vec<_>>(), cells);
    }
}

#[test]
fn routes_are_canonical() {
    let track = |rows, columns, skipped| letters(Route::new(size(rows, columns), skipped).unwrap());
    assert_eq!(track(1, 1, None), "");
    assert_eq!(track(3, 3, None), "RRDLLDRR");
    assert_eq!(track(2, 3, None), "DRURD");
    assert_eq!(track(6, 4, Some(Cell::new(2, 1))), "RRRDLLLDDRRURDDLLLDRRR");
    let ties = NaiveGrid::parse("4 2  0 5  4 0  0 4  4 0");
    assert_eq!(
        survey(&ties).route().unwrap().skipped(),
        Some(Cell::new(1, 0))
    );
}

#[test]
fn a_serpentine_visits_every_cell_row_by_row() {
    for size in every_size() {
        let (route, last_column) = (Route::serpentine(size), size.columns() - 1);
        let cells = (0..size.rows()).flat_map(|row| {
            let column = move |nth| if row % 2 == 0 { nth } else { last_column - nth };
            (0..=last_column).map(move |nth| Cell::new(row, column(nth)))
        });
        assert_eq!(Vec::from_iter(route.clone().cells()), Vec::from_iter(cells));
        let rows = ["R", "L"].iter().cycle().take(size.rows().into());
        let rows: Vec<_> = rows.map(|way| way.repeat(last_column.into())).collect();
        assert_eq!((route.size(), route.skipped()), (size, None));
        assert_eq!(letters(route), rows.join("D"));
    }

    let mut largest = Route::serpentine(size(65_534, 65_535));
    assert_eq!(largest.remaining(), 65_534 * 65_535 - 1);
    assert_eq!(largest.clone().runs().count(), 2 * 65_534 - 1);
    largest.seek(largest.remaining() - 1);
    assert_eq!([largest.next(), largest.next()], [Some(Move::Left), None]);
    assert_eq!(largest.current_cell(), Cell::new(65_533, 0));
}

#[test]
fn every_view_resumes_at_every_move() {
    let serpentines = every_size().map(Route::serpentine);
    for route in serpentines.chain(every_route()) {
        let moves: Vec<_> = route.clone().collect();
        let cells: Vec<_> = route.clone().cells().collect();
        let (mut stepped, mut sought) = (route.clone(), route.clone());
        for made in 0..=moves.len() {
            sought.seek(made as u32);
            for resumed in [&stepped, &sought] {
                assert_eq!(
                    (resumed.len(), resumed.current_cell()),
                    (moves.len() - made, cells[made])
                );
                assert_eq!(resumed.clone().nth(2), moves.get(made + 2).copied());
                assert_eq!(resumed.clone().cells().nth(2), cells.get(made + 2).copied());
                assert_eq!(resumed.clone().cells().len(), cells.len() - made);
                let runs = resumed
                    .clone()
                    .runs()
                    .map(|run| (run.direction(), run.moves().into()));
                assert!(
                    runs.eq(moves[made..]
                        .chunk_by(Move::eq)
                        .map(|run| (run[0], run.len())))
                );
            }
            assert_eq!(sought.next(), stepped.next());
        }
        assert_eq!((stepped.next(), stepped.remaining()), (None, 0));
    }
}

#[test]
fn the_largest_grids_do_not_overflow() {
    let corner = Cell::new(65_533, 65_532);
    for (side, skipped, last) in [
        (65_535, None, Move::Right),
        (65_534, Some(corner), Move::Down),
    ] {
        let mut route = Route::new(size(side, side), skipped).unwrap();
        let moves = route.remaining();
        assert_eq!(
            moves,
            u32::from(side).pow(2) - 1 - skipped.iter().len() as u32
        );
        assert_eq!(
            route
                .clone()
                .runs()
                .map(|run| u32::from(run.moves()))
                .sum::<u32>(),
            moves
        );
        assert_eq!(route.clone().cells().nth(usize::MAX), None);
        assert_eq!(route.clone().nth(usize::MAX), None);
        assert_eq!(route.nth(moves as usize - 1), Some(last));
        assert_eq!(route.current_cell(), Cell::new(side - 1, side - 1));
    }
}

#[test]
fn misuse_is_an_error() {
    let mut survey = Survey::new(size(1, 2));
    survey.push(7).unwrap();
    assert_eq!(survey.joy(), Err(SurveyError::TooFewValues));
    insta::assert_snapshot!(survey.route().unwrap_err(), @"the grid has more cells than there are values");
    survey.push(8).unwrap();
    insta::assert_snapshot!(survey.push(9).unwrap_err(), @"there are more values than the grid has cells");
    assert_eq!(survey.joy(), Ok(15));

    assert_eq!(
        Route::new(size(2, 2), None).unwrap_err(),
        SkipError::Required
    );
    let error = Route::new(size(2, 4), Some(Cell::new(1, 3))).unwrap_err();
    insta::assert_snapshot!(error, @"no track misses only the cell [1, 3]");
}
