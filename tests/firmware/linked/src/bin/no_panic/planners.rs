use core::fmt::Display;
use core::hint::black_box;
use core::str::FromStr;

use linked::{Any, keep};
use tiltrack_core::coaster::{Cells, Route, Run, Runs, Size, SkipError, Survey, SurveyError};
use tiltrack_core::maze::{
    self, Board, BoardBuilder, BoardError, CellError, CellSet, CellSetIter, Chase, Fault, Limit,
    Outcome, Plan, PlanError, Queue, RowBits, Search, StoredPlanError, Tilts, Trapped,
};
use tiltrack_core::{Cell, Move, ParseMoveError};

pub fn shared() {
    keep!(Move::from_str, <ParseMoveError as Display>::fmt);
    keep!(
        Move::from_letter,
        Move::letter,
        Move::opposite,
        <Move as Display>::fmt
    );
    keep!(
        Cell::new,
        Cell::default,
        Cell::row,
        Cell::column,
        Cell::neighbour,
        <Cell as Display>::fmt
    );
}

pub fn maze() {
    keep!(building, cells, plans);
    keep!(Limit::new, Limit::tilts, Outcome::plan);
    keep!(Search::advance, Search::lower_bound);
    keep!(search::<1, 0>, search::<100, 10>);
    keep!(Chase::new, Trapped::traps, iterator::<Chase>);
    keep!(<Trapped as Display>::fmt);
}

fn building() {
    keep!(Board::from_rows, Board::from_bits, Board::from_str);
    keep!(BoardBuilder::new, BoardBuilder::default);
    keep!(BoardBuilder::push_row, BoardBuilder::finish);
    keep!(BoardBuilder::finish_into);
    keep!(RowBits::new, RowBits::default, RowBits::with_pits);
    keep!(Fault::message);
    keep!(BoardError::row, BoardError::column, BoardError::fault);
    keep!(<Board as Display>::fmt, <BoardError as Display>::fmt);
}

fn cells() {
    keep!(Board::size, Board::floor, Board::exits, Board::pits);
    keep!(Board::blind, Board::starts, Board::traps);
    keep!(Board::replay as fn(_, Any) -> _);
    keep!(Board::with_starts as fn(_, [Cell; 2]) -> _);
    keep!(Board::set_starts as fn(_, CellSet) -> _);
    keep!(Board::tilt as fn(_, CellSet, _) -> _);
    keep!(CellSet::is_empty, CellSet::len, CellSet::contains);
    keep!(CellSet::intersects, list_cells, iterator::<CellSetIter>);
    keep!(CellSet::into_iter, <&CellSet>::into_iter);
    keep!(<CellError as Display>::fmt);
}

fn plans() {
    keep!(Plan::from_moves, Plan::from_str);
    keep!(Plan::try_from_iter as fn(Any) -> _);
    keep!(Plan::len, Plan::is_empty, Plan::into_iter);
    keep!(Plan::to_bytes, Plan::from_bytes, iterator::<Tilts>);
    keep!(<Plan as Display>::fmt, <PlanError as Display>::fmt);
    keep!(<StoredPlanError as Display>::fmt);
}

pub fn coaster() {
    keep!(Size::new, Size::rows, Size::columns, Size::cells);
    keep!(Size::contains, Size::must_skip, Size::can_skip);
    keep!(Survey::new, Survey::push, Survey::route, Survey::joy);
    keep!(
        Route::new,
        Route::serpentine,
        Route::size,
        Route::skipped,
        Route::remaining,
        Route::current_cell
    );
    keep!(
        Route::seek,
        Route::runs,
        Route::cells,
        Run::direction,
        Run::moves
    );
    keep!(iterator::<Route>, iterator::<Runs>, iterator::<Cells>);
    keep!(<SkipError as Display>::fmt, <SurveyError as Display>::fmt);
}

fn search<const SETS: usize, const RINGS: usize>() {
    keep!(
        Queue::<SETS, RINGS>::new,
        Queue::<SETS, RINGS>::default,
        Search::new::<SETS, RINGS>,
        maze::solve::<SETS, RINGS>
    );
}

fn iterator<I: Iterator>() {
    keep!(I::next, I::nth, I::size_hint);
}

fn list_cells(cells: &CellSet) -> Option<Cell> {
    black_box(CellSet::iter(cells)).next()
}
