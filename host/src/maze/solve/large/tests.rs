//! The large search against the naive one. It is called directly, since the core would otherwise
//! settle every board that the naive search can.

use fastrand::Rng;
use tiltrack_tests::boards;
use tiltrack_tests::naive_maze::NaiveMaze;

use super::{TieBreak, search};
use crate::maze::rolls::Rolls;
use crate::maze::{Answer, Maze, Options, Status};
use crate::wording::letters;

type Rows = Vec<String>;

fn rolls(rows: &Rows) -> Rolls {
    Rolls::new(&rows.join("\n").parse::<Maze>().unwrap())
}

fn unlimited() -> Options {
    Options::default().with_max_tilts(None)
}

/// Searches, and replays the plan if there is one.
fn solve(rows: &Rows, options: &Options, tie_break: TieBreak) -> Answer {
    let answer = search(&rolls(rows), options, tie_break, &mut |_| {});
    if let Some(plan) = answer.plan() {
        let left = NaiveMaze::new(rows).replay(&letters(plan));
        assert!(left.is_empty(), "{answer:?} on {rows:#?}");
    }
    answer
}

/// The length of the plan that this budget finds, and the lower bound.
fn bounds(rows: &Rows, budget: u64) -> (usize, usize) {
    let answer = solve(rows, &unlimited().with_budget(budget), TieBreak::Any);
    (answer.plan().unwrap().len(), answer.lower_bound().unwrap())
}

fn put(rows: &mut Rows, (line, at): (usize, usize), mark: &str) {
    rows[line].replace_range(at..=at, mark);
}

/// Puts a mark on up to `count` floor cells of a block board.
fn scatter(rng: &mut Rng, rows: &mut Rows, mark: &str, count: usize) {
    for place in rng.choose_multiple(NaiveMaze::new(rows).floor(), count) {
        put(rows, place, mark);
    }
}

/// A block board with no trap, on which at least half of the cells are floor.
fn without_traps(rng: &mut Rng, side: usize) -> Rows {
    let mut rows = boards::judge(rng, side, side);
    scatter(rng, &mut rows, "#", side * side / 20);
    loop {
        let rolls = rolls(&rows);
        let traps = rolls.traps();
        if rolls.starts.len() - traps.len() < side * side / 2 {
            return without_traps(rng, side);
        }
        if traps.is_empty() {
            return rows;
        }
        for trap in traps {
            put(&mut rows, (trap.row().into(), trap.column().into()), "#");
        }
    }
}

/// Boards of every kind. On half of them every cell but the traps is a start, so that only a
/// search can tell whether there is a plan.
fn small_boards(seed: u64, count: usize) -> impl Iterator<Item = Rows> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let mut rows = match rng.bool() {
            true => boards::any(&mut rng, 8),
            false => boards::any_with_pits(&mut rng, 8),
        };
        let naive = NaiveMaze::new(&rows);
        if rng.bool() {
            for &place in naive.floor().difference(&naive.traps()) {
                put(&mut rows, naive.written_at(place), "S");
            }
        }
        rows
    })
}

#[test]
fn small_boards_get_the_naive_answer() {
    let (mut saved_by_search, mut ruled_out_by_search) = (0, 0);
    for rows in small_boards(1, 4000) {
        let naive = NaiveMaze::new(&rows);
        let truth = naive.shortest(usize::MAX);
        let answer = solve(&rows, &unlimited(), TieBreak::FirstInOrder);
        assert_eq!(answer.plan().map(letters), truth, "{rows:#?}");
        if truth.is_some() {
            assert!(answer.is_shortest(), "{rows:#?}");
        } else {
            let traps = answer.traps().iter();
            let traps = traps.map(|trap| (trap.row().into(), trap.column().into()));
            assert_eq!(answer.status(), Status::Impossible, "{rows:#?}");
            assert!(traps.eq(naive.traps()), "{rows:#?}");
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
        let truth = NaiveMaze::new(&rows).shortest(usize::MAX);
        let shortest = truth.as_ref().map_or(usize::MAX, String::len);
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
                    fits(plan.len()) && Some(letters(plan)) == truth
                }
                (Some(plan), _) => fits(plan.len()) && (answer.is_shortest() || budget < u64::MAX),
                (_, Status::Unknown) => fits(bound) && budget < u64::MAX,
                (_, Status::OverLimit) => !fits(bound),
                _ => truth.is_none(),
            };
            assert!(
                is_true && (strongest..=shortest).contains(&bound),
                "{answer:?} for {options:?} on {rows:#?}"
            );
            strongest = bound;
        }
    }
}

#[test]
fn boards_of_several_words_get_the_naive_length() {
    let mut rng = Rng::with_seed(4);
    for pits in [0, 4].repeat(5) {
        let mut rows = without_traps(&mut rng, 26);
        scatter(&mut rng, &mut rows, "P", pits);
        scatter(&mut rng, &mut rows, "S", 3);
        let answer = solve(&rows, &unlimited(), TieBreak::Any);
        let shortest = NaiveMaze::new(&rows).shortest(usize::MAX);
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
    let rows = |picture: &str| picture.split(' ').map(String::from).collect();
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
    let answer = search(&rolls, &options, TieBreak::Any, &mut |now| {
        reports.push(now)
    });
    assert!(answer.is_shortest() || reports.len() > 5);
    for (earlier, later) in reports.iter().zip(reports.iter().skip(1)) {
        assert!(earlier.percent <= later.percent && later.percent <= 100);
        assert!(earlier.lower_bound <= later.lower_bound);
        assert!(Some(later.lower_bound as usize) <= later.best && later.best <= earlier.best);
    }
}

#[test]
fn the_largest_boards_get_a_plan_without_a_budget() {
    let (tilts, lower_bound) = bounds(&without_traps(&mut Rng::with_seed(9), 256), 0);
    assert!(lower_bound <= tilts);
}

#[test]
fn a_staircase_of_hundreds_of_tilts_is_proven_without_a_budget() {
    let mut rows = vec!["#".repeat(256); 256];
    for step in 1..=508_usize {
        let mark = if step == 1 { "O" } else { "." };
        put(&mut rows, (step.div_ceil(2), step / 2), mark);
    }
    assert_eq!(bounds(&rows, 0), (507, 507));
}

#[test]
fn a_short_limit_is_decided_on_a_large_board_with_a_small_budget() {
    let mut rng = Rng::with_seed(10);
    let mut rows = without_traps(&mut rng, 100);
    scatter(&mut rng, &mut rows, "O", 600);
    assert!(rolls(&rows).farthest_start() <= 10);
    let answer = solve(
        &rows,
        &Options::default().with_budget(100_000),
        TieBreak::Any,
    );
    assert_eq!(answer, Answer::without_plan(Status::OverLimit, 11));
}
