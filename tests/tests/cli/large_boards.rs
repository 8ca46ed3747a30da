//! The results that `docs/large-boards.md` promises, on the boards that it measures.

use serde_json::Value;
use tiltrack_tests::naive_maze::NaiveMaze;
use tiltrack_tests::{case, case_text};

/// The length of each board's plan and its lower bound. Every plan is replayed.
fn bounds(side: u32, options: &str) -> Vec<(u64, u64)> {
    bounds_of(&format!("wide/{side}.in"), options)
}

fn bounds_of(name: &str, options: &str) -> Vec<(u64, u64)> {
    let command = format!("tiltrack maze solve --format json {options}");
    let args = command
        .split_whitespace()
        .map(Into::into)
        .chain([case(name)]);
    let mut stdout = Vec::new();
    assert_eq!(tiltrack::run(args, &[][..], &mut stdout, Vec::new()), 0);

    let boards = NaiveMaze::all_in(&case_text(name));
    let lines = String::from_utf8(stdout).unwrap();
    assert_eq!(lines.lines().count(), boards.len());
    let check = |(line, board): (&str, NaiveMaze)| {
        let answer: Value = serde_json::from_str(line).unwrap();
        let plan = answer["plan"].as_str().unwrap();
        assert!(board.replay(plan).is_empty(), "{line}");
        (plan.len() as u64, answer["lower_bound"].as_u64().unwrap())
    };
    lines.lines().zip(boards).map(check).collect()
}

fn lengths(name: &str) -> Vec<u64> {
    let text = case_text(&format!("wide/{name}"));
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn boards_up_to_24_are_proven_shortest() {
    for side in [16, 20, 24] {
        let shortest = lengths(&format!("{side}.shortest"));
        let proven: Vec<_> = shortest.iter().map(|&tilts| (tilts, tilts)).collect();
        assert_eq!(bounds(side, ""), proven);
    }
}

#[test]
#[ignore = "takes the full budget; run it with --release"]
fn boards_of_32_are_proven_shortest() {
    let known = lengths("32.best-known");
    for ((tilts, lower_bound), known) in bounds(32, "").into_iter().zip(known) {
        assert!(lower_bound == tilts && tilts <= known, "{tilts}, {known}");
    }
}

#[test]
#[ignore = "takes the full budget; run it with --release"]
fn boards_of_64_get_plans_close_to_their_bounds() {
    let mut product = 1.0;
    for ((tilts, lower_bound), most) in bounds(64, "").into_iter().zip([56, 106, 106, 134]) {
        assert!(lower_bound <= tilts && tilts <= most, "{tilts}, {most}");
        product *= tilts as f64 / lower_bound as f64;
    }
    assert!(product.powf(0.25) <= 1.35, "{product}");
}

#[test]
#[ignore = "takes the full budget; run it with --release"]
fn structured_boards_come_close_to_their_reference_plans_and_reach_their_bounds() {
    for line in case_text("structured/best-known").lines() {
        let [name, plan, bound] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("expected three fields: {line}");
        };
        let [plan, bound]: [u64; 2] = [plan, bound].map(|field| field.parse().unwrap());
        let (tilts, lower_bound) = bounds_of(&format!("structured/{name}"), "")[0];
        assert!(100 * tilts <= 105 * plan, "{tilts} for {line}");
        assert!(
            (bound..=tilts).contains(&lower_bound),
            "{lower_bound} for {line}"
        );
    }
}

#[test]
fn a_random_board_of_48_is_proven_shortest() {
    assert_eq!(bounds(48, "--budget 600000")[0], (38, 38));
}

#[test]
fn a_small_budget_beats_the_reference_plans_of_64_in_sum() {
    let plans = bounds(64, "--budget 500000");
    let tilts: u64 = plans.iter().map(|(tilts, _)| tilts).sum();
    assert!(tilts < lengths("64.best-known").iter().sum(), "{tilts}");
}

#[test]
fn the_largest_boards_get_valid_plans() {
    let [(tilts, lower_bound), open_room] = bounds(256, "--budget 1000000")[..] else {
        panic!("expected two boards");
    };
    assert!(
        lower_bound <= tilts && tilts < 600,
        "{lower_bound}, {tilts}"
    );
    assert_eq!(open_room, (2, 2));
}
