//! The large search against a naive one. It is called directly, since the core would otherwise
//! settle every board that the naive search can.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ops::ControlFlow;

use fastrand::Rng;
use tiltrack_core::{Cell, Move};

use super::exact::{Exact, Sample, Verdict};
use super::lanes::Lanes;
use super::pairs::Pairs;
use super::tracker::Tracker;
use super::{NO_LIMIT, TieBreak, beam, search};
use crate::maze::rolls::Rolls;
use crate::maze::solve::Puzzle;
use crate::maze::{Answer, Maze, Options, Status};

/// The text of a board.
type Rows = Vec<Vec<u8>>;

fn maze(rows: &Rows) -> Maze {
    let text = String::from_utf8(rows.join(&b'\n')).unwrap();
    text.parse().unwrap()
}

fn rolls(rows: &Rows) -> Rolls {
    Rolls::new(&maze(rows))
}

/// Where a tilt leaves these balls. One that is lost stays in its pit.
fn tilted(rolls: &Rolls, balls: &BTreeSet<u32>, tilt: Move) -> BTreeSet<u32> {
    let stops = balls.iter().map(|&ball| rolls.stop(ball, tilt));
    stops.filter(|&stop| stop != Rolls::OUT).collect()
}

/// The first of the shortest plans for balls on these cells, by plain breadth-first search.
fn naive_plan(rolls: &Rolls, cells: &[u32]) -> Option<Vec<Move>> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(BTreeSet::from_iter(cells.to_vec()), Vec::new())]);
    while let Some((balls, plan)) = queue.pop_front() {
        if balls.is_empty() {
            return Some(plan);
        }
        for tilt in Move::ALL {
            let after = tilted(rolls, &balls, tilt);
            if !after.iter().any(|&ball| rolls.is_pit(ball)) && seen.insert(after.clone()) {
                queue.push_back((after, [&plan[..], &[tilt]].concat()));
            }
        }
    }
    None
}

fn assert_drains(rolls: &Rolls, plan: &[Move]) {
    let starts = rolls.starts.iter().copied().collect();
    let play = |balls, &tilt| tilted(rolls, &balls, tilt);
    assert_eq!(plan.iter().fold(starts, play), BTreeSet::new());
}

fn unlimited() -> Options {
    Options::default().with_max_tilts(None)
}

/// Searches, and replays the plan if there is one.
fn solve(rows: &Rows, options: &Options, tie_break: TieBreak) -> Answer {
    let rolls = rolls(rows);
    let answer = search(
        &rolls,
        options.limit_for(Puzzle::Maze(&maze(rows))),
        options,
        tie_break,
        &mut |_| ControlFlow::Continue(()),
    );
    if let Some(plan) = answer.plan() {
        assert_drains(&rolls, plan);
    }
    answer
}

/// The length of the plan that this budget finds, and the lower bound.
fn bounds(rows: &Rows, budget: u64) -> (usize, usize) {
    let answer = solve(rows, &unlimited().with_budget(budget), TieBreak::Any);
    (answer.plan().unwrap().len(), answer.lower_bound().unwrap())
}

fn is_thin(rows: &Rows) -> bool {
    rows[0][0] == b'o'
}

/// Puts a mark on a cell of a board in either notation.
fn put(rows: &mut Rows, (row, column): (usize, usize), mark: u8) {
    match is_thin(rows) {
        true => rows[2 * row + 1][4 * column + 2] = if mark == b'O' { b'G' } else { mark },
        false => rows[row][column] = mark,
    }
}

/// Puts a mark on the cells with these numbers.
fn put_all(rows: &mut Rows, rolls: &Rolls, numbers: impl IntoIterator<Item = u32>, mark: u8) {
    for cell in numbers.into_iter().map(|number| rolls.cell(number)) {
        put(rows, (cell.row().into(), cell.column().into()), mark);
    }
}

/// Puts a mark on up to `count` of the starts, but never on all.
fn scatter(rng: &mut Rng, rows: &mut Rows, mark: u8, count: usize) {
    let rolls = rolls(rows);
    let count = count.min(rolls.starts.len() - 1);
    let chosen = rng.choose_multiple(rolls.starts.iter().copied(), count);
    put_all(rows, &rolls, chosen, mark);
}

/// A block board with so many cells inside its rim, and one exit.
fn blocks(rng: &mut Rng, height: usize, width: usize, walls: f32) -> Rows {
    let mut rows = vec![vec![b'#'; width + 2]; height + 2];
    for row in &mut rows[1..=height] {
        row[1..=width].fill_with(|| if rng.f32() < walls { b'#' } else { b'.' });
    }
    rows[rng.usize(1..=height)][..2].copy_from_slice(b"O.");
    rows
}

/// A thin-wall maze with so many cells, and one exit.
fn thin(rng: &mut Rng, height: usize, width: usize, walls: f32) -> Rows {
    let mut rows = vec![vec![b' '; 4 * width + 1]; 2 * height + 1];
    for (row, column) in (0..=height).flat_map(|row| (0..=width).map(move |at| (row, at))) {
        rows[2 * row][4 * column] = b'o';
        if column < width && (row % height == 0 || rng.f32() < walls) {
            rows[2 * row][4 * column + 1..][..3].fill(b'-');
        }
        if row < height && (column % width == 0 || rng.f32() < walls) {
            rows[2 * row + 1][4 * column] = b'|';
        }
    }
    put(&mut rows, (rng.usize(..height), rng.usize(..width)), b'O');
    rows
}

/// A block board with no trap, on which at least half of the cells are floor.
fn without_traps(rng: &mut Rng, side: usize) -> Rows {
    let mut rows = blocks(rng, side - 2, side - 2, 0.2);
    loop {
        let rolls = rolls(&rows);
        let is_trap = |&cell: &u32| rolls.distance(cell) == Rolls::NEVER;
        let traps: Vec<_> = rolls.starts.iter().copied().filter(is_trap).collect();
        if rolls.starts.len() - traps.len() < side * side / 2 {
            return without_traps(rng, side);
        }
        if traps.is_empty() {
            return rows;
        }
        put_all(&mut rows, &rolls, traps, b'#');
    }
}

/// Boards of every kind. On half of them every cell but the traps is a start, so that only a
/// search can tell whether there is a plan.
fn small_boards(seed: u64, count: usize) -> impl Iterator<Item = Rows> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let (height, width, walls) = (rng.usize(1..=8), rng.usize(2..=8), rng.f32() * 0.35);
        let mut rows = [blocks, blocks, thin][rng.usize(..3)](&mut rng, height, width, walls);
        for mark in [b'O', b'P'] {
            let count = rng.usize(..6).saturating_sub(2);
            scatter(&mut rng, &mut rows, mark, count);
        }
        if rng.bool() {
            let rolls = rolls(&rows);
            let can_leave = |&cell: &u32| rolls.distance(cell) != Rolls::NEVER;
            put_all(
                &mut rows,
                &rolls,
                rolls.starts.iter().copied().filter(can_leave),
                b'S',
            );
        } else {
            let count = rng.usize(..4);
            scatter(&mut rng, &mut rows, b'S', count);
        }
        rows
    })
}

fn naive_answer(rows: &Rows) -> Option<Vec<Move>> {
    let rolls = rolls(rows);
    naive_plan(&rolls, &rolls.starts)
}

fn picture(rows: &Rows) -> String {
    format!("\n{}", String::from_utf8_lossy(&rows.join(&b'\n')))
}

/// Runs a part of the search alone, with this allowance, and gives the plan that it offered.
fn with_tracker(allowance: u64, part: impl FnOnce(&mut Tracker)) -> Option<Vec<Move>> {
    let mut report = |_| ControlFlow::Continue(());
    let mut tracker = Tracker::new(NO_LIMIT, &unlimited(), &mut report);
    tracker.allowance = allowance;
    part(&mut tracker);
    tracker.best
}

fn filled_pairs(lanes: &Lanes) -> Pairs<'_> {
    let mut pairs = Pairs::new(lanes);
    with_tracker(0, |tracker| pairs.fill(tracker).unwrap());
    pairs
}

/// The numbers of the starts that the answer says are in conflict.
fn conflict(rolls: &Rolls, answer: &Answer) -> Vec<u32> {
    let is_named = |&start: &u32| answer.conflict().contains(&rolls.cell(start));
    let starts: Vec<_> = rolls.starts.iter().copied().filter(is_named).collect();
    let cells: Vec<_> = starts.iter().map(|&start| rolls.cell(start)).collect();
    assert_eq!(answer.conflict(), cells);
    starts
}

#[test]
fn the_table_holds_the_naive_length_of_each_pair() {
    let (mut above_both, mut never) = (0, 0);
    for rows in small_boards(11, 400) {
        let rolls = rolls(&rows);
        let lanes = Lanes::new(&rolls);
        let (pairs, cells) = (filled_pairs(&lanes), 0..rolls.stops.len() as u32);
        for (axis, tilts) in Move::ALL.chunks(2).enumerate() {
            let cell_in = |lane| {
                cells
                    .clone()
                    .find(|&cell| lanes.of_cell(axis, cell) == lane)
            };
            let all = lanes.holding(axis, &Vec::from_iter(cells.clone()));
            pairs.visit(&all, |pair, together| {
                let balls = BTreeSet::from(pair.map(|lane| cell_in(lane).unwrap()));
                let rest =
                    |&tilt| naive_plan(&rolls, &Vec::from_iter(tilted(&rolls, &balls, tilt)));
                let naive = tilts
                    .iter()
                    .filter_map(rest)
                    .map(|rest| 1 + rest.len() as u32)
                    .min();
                assert_eq!(
                    together,
                    naive.unwrap_or(Rolls::NEVER),
                    "{}",
                    picture(&rows)
                );
                above_both += usize::from(together > lanes.distance(pair[0]));
                never += usize::from(naive.is_none());
            });
        }
    }
    assert!(above_both > 500 && never > 10, "{above_both}, {never}");
}

#[test]
fn the_exact_search_is_exact_with_or_without_the_table_and_when_it_forgets() {
    for rows in small_boards(12, 1500) {
        let (rolls, Some(truth)) = (rolls(&rows), naive_answer(&rows)) else {
            continue;
        };
        let (lanes, shortest) = (Lanes::new(&rolls), truth.len() as u32);
        let tables = [Pairs::new(&lanes), filled_pairs(&lanes)];
        for (pairs, bytes) in tables
            .iter()
            .flat_map(|pairs| [(pairs, 2000), (pairs, 1 << 20)])
        {
            let (mut exact, mut sample) =
                (Exact::new(&rolls, &lanes), Sample::of(rolls.starts.clone()));
            exact.generation_bytes = bytes;
            with_tracker(u64::MAX, |tracker| {
                for tilts in 0..=shortest {
                    let is_true = match exact.decide(&mut sample, tilts, pairs, tracker).unwrap() {
                        Verdict::Needs(needed) => tilts < needed && needed <= shortest,
                        Verdict::Plan(plan) => {
                            assert_drains(&rolls, &plan);
                            plan.len() as u32 <= tilts
                        }
                    };
                    assert!(is_true, "{tilts} tilts on {}", picture(&rows));
                }
            });
        }
    }
}

#[test]
fn a_beam_wide_enough_for_every_set_finds_a_shortest_plan() {
    for rows in small_boards(13, 1000) {
        let rolls = rolls(&rows);
        let lanes = Lanes::new(&rolls);
        let plan = with_tracker(1 << 26, |tracker| {
            tracker.prove(10);
            beam::search(&lanes, &filled_pairs(&lanes), &rolls.starts, tracker).unwrap();
        });
        plan.iter().for_each(|plan| assert_drains(&rolls, plan));
        let truth = naive_answer(&rows).map(|plan| plan.len());
        assert_eq!(plan.map(|plan| plan.len()), truth, "{}", picture(&rows));
    }
}

#[test]
fn a_conflict_is_one_at_any_budget_and_is_least_if_it_says_so() {
    let (mut of_three, mut cut_short) = (0, 0);
    for rows in small_boards(14, 6000) {
        let rolls = rolls(&rows);
        let is_due = rolls.farthest_start() != Rolls::NEVER && naive_answer(&rows).is_none();
        for budget in [10, 30, 100, 300, Options::DEFAULT_BUDGET] {
            let answer = solve(&rows, &unlimited().with_budget(budget), TieBreak::Any);
            let starts = conflict(&rolls, &answer);
            if !is_due || answer.status() == Status::Unknown {
                assert!(starts.is_empty() && !answer.conflict_is_least());
                continue;
            }
            assert_eq!(naive_plan(&rolls, &starts), None, "{}", picture(&rows));
            if !answer.conflict_is_least() {
                assert!(budget < Options::DEFAULT_BUDGET, "{}", picture(&rows));
                cut_short += 1;
                continue;
            }
            for at in 0..starts.len() {
                let others = [&starts[..at], &starts[at + 1..]].concat();
                assert!(naive_plan(&rolls, &others).is_some(), "{}", picture(&rows));
            }
            of_three += usize::from(starts.len() > 2);
        }
        let spared = solve(&rows, &unlimited().without_conflict(), TieBreak::Any);
        assert_eq!(spared.conflict(), []);
    }
    assert!(of_three > 5 && cut_short > 20, "{of_three}, {cut_short}");
}

#[test]
fn a_conflict_in_a_closed_room_is_found_beside_a_large_open_one() {
    let mut rows = without_traps(&mut Rng::with_seed(15), 100);
    for line in ["#O.P.O", "######"] {
        rows.push(format!("{line:#<100}").into());
    }
    let answer = solve(&rows, &unlimited().with_budget(1_000_000), TieBreak::Any);
    assert_eq!(answer.conflict(), [Cell::new(100, 2), Cell::new(100, 4)]);
    assert!(answer.conflict_is_least());
}

#[test]
fn a_break_ends_the_search_with_what_it_last_reported() {
    let rolls = rolls(&without_traps(&mut Rng::with_seed(16), 64));
    for last in [1, 2, 3, 5, 8] {
        let (options, mut reports) = (unlimited().with_budget(0).until_stopped(), Vec::new());
        let answer = search(&rolls, None, &options, TieBreak::Any, &mut |now| {
            reports.push((now.best_tilts(), Some(now.lower_bound())));
            match reports.len() == last {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        assert_drains(&rolls, answer.plan().unwrap());
        let given = (answer.plan().map(<[Move]>::len), answer.lower_bound());
        assert_eq!(reports[last - 1..], [given]);
    }
}

#[test]
fn an_unfinished_tie_break_keeps_the_bound_but_is_not_called_shortest() {
    let rolls = rolls(&without_traps(&mut Rng::with_seed(17), 32));
    let answer = search(
        &rolls,
        None,
        &unlimited(),
        TieBreak::FirstInOrder,
        &mut |now| match now.best_tilts() == Some(now.lower_bound()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        },
    );
    assert_drains(&rolls, answer.plan().unwrap());
    assert_eq!(answer.plan().map(<[Move]>::len), answer.lower_bound());
    assert!(!answer.is_shortest());
}

#[test]
fn small_boards_get_the_naive_answer() {
    let (mut saved_by_search, mut ruled_out_by_search) = (0, 0);
    for rows in small_boards(1, 4000) {
        let truth = naive_answer(&rows);
        let answer = solve(&rows, &unlimited(), TieBreak::FirstInOrder);
        assert_eq!(answer.plan(), truth.as_deref(), "{}", picture(&rows));
        if truth.is_some() {
            assert!(answer.is_shortest(), "{}", picture(&rows));
        } else {
            assert_eq!(answer.status(), Status::Impossible, "{}", picture(&rows));
        }
        if solve(&rows, &unlimited().with_budget(0), TieBreak::Any).status() == Status::Unknown {
            saved_by_search += usize::from(truth.is_some());
            ruled_out_by_search += usize::from(truth.is_none());
        }
    }
    assert!(saved_by_search > 20 && ruled_out_by_search > 20);
}

#[test]
fn no_budget_leads_to_a_false_claim_or_a_weaker_bound() {
    let mut rng = Rng::with_seed(2);
    for rows in small_boards(3, 1200) {
        let truth = naive_answer(&rows);
        let shortest = truth.as_ref().map_or(usize::MAX, Vec::len);
        let limit = rng.bool().then(|| rng.usize(..16));
        let fits = |tilts| limit.is_none_or(|limit| tilts <= limit);
        let tie_break = [TieBreak::Any, TieBreak::FirstInOrder][rng.usize(..2)];
        let mut strongest = 0;
        for budget in (0..14).map(|power| (1 << power) - 1).chain([u64::MAX]) {
            let options = Options::default().with_max_tilts(limit).with_budget(budget);
            let answer = solve(&rows, &options, tie_break);
            let bound = answer.lower_bound().unwrap_or(usize::MAX);
            let is_true = match (answer.plan(), answer.status()) {
                (Some(plan), _) if answer.is_shortest() && tie_break == TieBreak::FirstInOrder => {
                    fits(plan.len()) && Some(plan) == truth.as_deref()
                }
                (Some(plan), _) => fits(plan.len()) && (answer.is_shortest() || budget < u64::MAX),
                (_, Status::Unknown) => fits(bound) && budget < u64::MAX,
                (_, Status::OverLimit) => !fits(bound),
                _ => truth.is_none(),
            };
            assert!(
                is_true && (strongest..=shortest).contains(&bound),
                "{answer:?} for {options:?} on {}",
                picture(&rows)
            );
            strongest = bound;
        }
    }
}

#[test]
fn few_starts_on_larger_boards_get_the_naive_length() {
    let mut rng = Rng::with_seed(4);
    for pits in [0, 4].repeat(5) {
        let mut rows = without_traps(&mut rng, 26);
        scatter(&mut rng, &mut rows, b'P', pits);
        scatter(&mut rng, &mut rows, b'S', 3);
        let answer = solve(&rows, &unlimited(), TieBreak::Any);
        let shortest = naive_answer(&rows);
        assert_eq!(answer.lower_bound(), shortest.map(|plan| plan.len()));
        assert_eq!(answer.is_shortest(), answer.plan().is_some());
    }
}

#[test]
fn bounds_close_in_on_the_shortest_length_on_larger_boards() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..8 {
        let rows = without_traps(&mut rng, 24);
        let budgets = [0, 100, 1000, 3000, 10_000, 30_000, Options::DEFAULT_BUDGET];
        let found = budgets.map(|budget| bounds(&rows, budget));
        let [.., (shortest, last_bound)] = found;
        assert!(found.is_sorted_by_key(|(_, lower_bound)| lower_bound));
        assert!(last_bound == shortest && found.iter().all(|&(tilts, _)| tilts >= shortest));
    }
}

#[test]
fn a_tilt_that_drains_a_ball_may_be_undone_unless_it_loses_another() {
    let rows = |picture: &str| picture.split(' ').map(Vec::from).collect();
    assert_eq!(bounds(&rows("##### O.#.O #####"), 1000), (2, 2));
    let answer = solve(&rows("##### O.P.O #####"), &unlimited(), TieBreak::Any);
    assert_eq!(answer.status(), Status::Impossible);
}

#[test]
fn the_beam_shortens_the_chase_and_repeats_itself() {
    let rows = without_traps(&mut Rng::with_seed(7), 64);
    let (chased, _) = bounds(&rows, 0);
    let (searched, _) = bounds(&rows, 200_000);
    assert!(searched < chased * 2 / 3, "{searched}, {chased}");
    let again = || solve(&rows, &unlimited().with_budget(50_000), TieBreak::Any);
    assert_eq!(again(), again());
}

#[test]
fn progress_only_advances() {
    let rolls = rolls(&without_traps(&mut Rng::with_seed(8), 100));
    let (options, mut reports) = (unlimited().with_budget(400_000), Vec::new());
    let answer = search(&rolls, None, &options, TieBreak::Any, &mut |now| {
        reports.push(now);
        ControlFlow::Continue(())
    });
    assert!(!answer.is_shortest() && reports.len() > 5);
    let (first, last) = (reports[0], reports[reports.len() - 1]);
    assert!(first.percent() < last.percent() && first.lower_bound() < last.lower_bound());
    assert!(last.best_tilts() < first.best_tilts());
    for (earlier, later) in reports.iter().zip(reports.iter().skip(1)) {
        assert!(earlier.percent() <= later.percent() && later.percent() <= 100);
        assert!(earlier.lower_bound() <= later.lower_bound());
        assert!(
            Some(later.lower_bound()) <= later.best_tilts()
                && later.best_tilts() <= earlier.best_tilts()
        );
    }
}

#[test]
fn the_largest_boards_get_a_plan_without_a_budget() {
    let (tilts, lower_bound) = bounds(&without_traps(&mut Rng::with_seed(9), 256), 0);
    assert!(lower_bound <= tilts);
}

#[test]
fn a_staircase_of_hundreds_of_tilts_is_proven_without_a_budget() {
    let mut rows = vec![vec![b'#'; 256]; 256];
    for step in 1..=508_usize {
        let mark = if step == 1 { b'O' } else { b'.' };
        put(&mut rows, (step.div_ceil(2), step / 2), mark);
    }
    assert_eq!(bounds(&rows, 0), (507, 507));
}

#[test]
fn a_short_limit_is_decided_on_a_large_board_with_a_small_budget() {
    let mut rng = Rng::with_seed(10);
    let mut rows = without_traps(&mut rng, 100);
    scatter(&mut rng, &mut rows, b'O', 600);
    assert!(rolls(&rows).farthest_start() <= 10);
    let answer = solve(
        &rows,
        &Options::default()
            .with_max_tilts(Some(10))
            .with_budget(100_000),
        TieBreak::Any,
    );
    assert_eq!(answer, Answer::without_plan(Status::OverLimit, 11));
}
