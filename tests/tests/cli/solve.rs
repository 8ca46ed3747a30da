use std::fs;

use fastrand::Rng;
use insta::assert_snapshot;
use serde_json::{Value, json};
use tiltrack_tests::boards;
use tiltrack_tests::command::run;
use tiltrack_tests::naive_coaster::NaiveGrid;
use tiltrack_tests::naive_maze::NaiveMaze;

use crate::{Folder, cases, json_without_conflict, transcript};

/// Compares bytes, since snapshots overlook the final newline.
fn assert_answers(command: &str, folder: &str, suffix: &str) {
    let answers: Vec<_> = cases(folder)
        .into_iter()
        .filter(|name| name.ends_with(suffix))
        .collect();
    let mut checked = 0;
    for answer in &answers {
        let stem = answer.strip_suffix(suffix).unwrap();
        if !stem.contains('.') {
            let printed = run(&format!("{command} {stem}.in"), "").success();
            assert_eq!(printed, fs::read_to_string(answer).unwrap(), "{stem}");
            checked += 1;
        }
    }
    assert!(checked >= 2, "{answers:?}");
}

#[test]
fn every_case_gives_its_answers() {
    assert_answers("maze solve", "maze", ".out");
    assert_answers("coaster solve", "coaster", ".out");
    for folder in ["maze", "wide"] {
        assert_answers("maze solve --max-tilts none", folder, ".unlimited.out");
    }
}

#[test]
fn maze_answers() {
    let apart = "##O##\n#...#\n##.S#\n#.S.#\n#####\n";
    let runs = [
        ("maze solve cases/maze/sample.in", ""),
        ("maze solve cases/maze/edges.in", ""),
        ("maze solve cases/maze/sample.in --format json", ""),
        ("maze solve cases/maze/sample.in --max-tilts 2", ""),
        (
            "maze solve cases/maze/sample.in --max-tilts 0 --format json",
            "",
        ),
        ("maze solve cases/maze/sample.in --max-tilts 4000000000", ""),
        ("maze solve cases/wide/marks.in --format json", ""),
        ("maze solve cases/wide/marks.in --blind", ""),
        (
            "maze solve cases/wide/thin-walls.in --blind --format json",
            "",
        ),
        ("maze solve cases/maze/sample.in --budget 0", ""),
        ("maze solve cases/maze/edges.in --budget 0", ""),
        (
            "maze solve cases/maze/edges.in --budget 0 --format json",
            "",
        ),
        ("maze solve --format json", apart),
        ("maze solve --format json --max-tilts none", apart),
        ("maze solve -", "0\n"),
    ];
    assert_snapshot!(transcript(
        runs.map(|(line, stdin)| (format!("{line} < {stdin:?}"), run(line, stdin)))
    ));
}

#[test]
fn coaster_answers() {
    let grids = [
        "3 3 5 1 3 2 4 8 1 1 2",
        "2 2 2 1 3 4",
        "1 1 0",
        "3 1 0 0 0",
        "2 3 1 2 3 4 5 6",
    ];
    let runs = grids.iter().flat_map(|grid| {
        ["coaster solve", "coaster solve --format json"]
            .map(|line| (format!("{line} < {grid}"), run(line, grid)))
    });
    assert_snapshot!(transcript(runs));
    assert_eq!(run("coaster solve", "1 1 0").success(), "\n");
}

#[test]
fn boards_of_every_kind_get_the_naive_answer() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let rows = match rng.bool() {
            true => boards::any(&mut rng, 9),
            false => boards::any_with_pits(&mut rng, 9),
        };
        let (mut naive, mut line) = (NaiveMaze::new(&rows), "maze solve --format json".to_owned());
        if rng.bool() {
            (naive, line) = (naive.blind(), line + " --blind");
        }
        let limit = [3, 10, 70][rng.usize(..3)];
        // The first copy takes the plain path. With the padding, the second can take the fast one.
        let input = boards::join(&[rows.clone(), rows]) + &"\n".repeat(16);
        let printed = run(&format!("{line} --max-tilts {limit}"), &input).success();
        let (first, rest) = printed.split_once('\n').unwrap();
        let answer = json_without_conflict(first);
        assert!(
            rest.lines()
                .all(|second| json_without_conflict(second) == answer),
            "{input}"
        );
        let traps = json!({ "status": "impossible", "traps": naive.traps() });
        match naive.shortest(limit) {
            Some(plan) => {
                let solved = json!({
                    "status": "solved", "plan": plan, "shortest": true, "lower_bound": plan.len()
                });
                assert_eq!(answer, solved, "{input}");
            }
            None if !naive.traps().is_disjoint(&naive.starts()) => {
                assert_eq!(answer, traps, "{input}")
            }
            None if answer == traps => assert_eq!(naive.shortest(usize::MAX), None, "{input}"),
            None => assert_eq!(answer["status"], "over_limit", "{input}"),
        }
    }
}

#[test]
fn a_small_budget_never_prints_an_unproven_claim() {
    let mut rng = Rng::with_seed(2);
    let mut statuses = std::collections::BTreeSet::new();
    for _ in 0..400 {
        let rows = boards::any_with_pits(&mut rng, 8);
        let (naive, input) = (NaiveMaze::new(&rows), boards::join(&[rows]));
        let budget = rng.u8(..30);
        let output = run(
            &format!("maze solve --format json --max-tilts 6 --budget {budget}"),
            &input,
        );
        let (answer, truth): (Value, _) = (
            serde_json::from_str(&output.stdout).unwrap(),
            naive.shortest(6),
        );
        let status = answer["status"].as_str().unwrap().to_owned();
        assert_eq!(output.status, if status == "unknown" { 3 } else { 0 });
        if let Some(plan) = answer["plan"].as_str() {
            assert!(plan.len() <= 6 && naive.replay(plan).is_empty(), "{input}");
            assert!(
                answer["shortest"] == false || Some(plan) == truth.as_deref(),
                "{input}"
            );
        }
        if let Some(truth) = truth {
            assert!(["solved", "unknown"].contains(&&*status), "{input}");
            assert!(
                answer["lower_bound"].as_u64().unwrap() <= truth.len() as u64,
                "{input}"
            );
        }
        let is_settled = status != "unknown" && answer["shortest"] != false;
        assert_eq!(
            answer["stopped"],
            if is_settled {
                json!(null)
            } else {
                json!("budget")
            }
        );
        let judge_format = run(
            &format!("maze solve --max-tilts 6 --budget {budget}"),
            &input,
        );
        assert_eq!(
            judge_format.status == 3,
            judge_format.stderr.contains("larger --budget")
        );
        assert_eq!(
            judge_format.status,
            if is_settled { 0 } else { 3 },
            "{input}"
        );
        statuses.insert(status);
    }
    assert_eq!(statuses.len(), 4, "{statuses:?}");
}

#[test]
fn large_grids_skip_the_first_least_cell_of_the_right_colour() {
    let mut rng = Rng::with_seed(3);
    let ranges = [
        0..=1,
        1..=999,
        100..=999,
        555..=560,
        5..=99_999,
        0..=u32::MAX,
        u32::MAX - 9..=u32::MAX,
    ];
    for range in ranges.iter().cycle().take(140) {
        let (rows, columns) = (2 * rng.usize(1..4), 2 * rng.usize(1..80));
        let grid = NaiveGrid::from_fn(rows, columns, || rng.u32(range.clone()));
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let odd = cells.filter(|(row, column)| (row + column) % 2 == 1);
        let least = odd
            .min_by_key(|&(row, column)| grid.rows[row][column])
            .unwrap();

        let input = grid.text(
            [" ", "\t", ",", "; ", "  "][rng.usize(..5)],
            ["\n", "\r\n"][rng.usize(..2)],
        );
        let track = run("coaster solve", &input).success();
        let visited = grid.walk(track.trim_end()).unwrap();
        assert!(
            visited.len() == rows * columns - 1 && !visited.contains(&least),
            "{input}"
        );
        let answer: Value =
            serde_json::from_str(&run("coaster solve --format json", &input).success()).unwrap();
        let track = track.trim_end();
        assert_eq!(
            answer,
            json!({ "route": track, "joy": grid.joy(track), "skipped": least })
        );
    }
}

#[test]
fn threads_change_nothing_that_is_printed() {
    let mut rng = Rng::with_seed(4);
    let mut statuses = std::collections::BTreeSet::new();
    for options in [
        "",
        "--format json",
        "--budget 0",
        "--max-tilts none --budget 4200",
    ]
    .repeat(3)
    {
        let mut board = |_| {
            let side = if rng.u8(..40) == 0 { 18 } else { 10 };
            let rows = boards::marked(&mut rng, side, side);
            if rng.u8(..20) == 0 {
                boards::with_pits(&mut rng, rows)
            } else {
                rows
            }
        };
        let mut input = boards::join(&(0..1500).map(&mut board).collect::<Vec<_>>());
        if rng.bool() {
            let at = rng.usize(..input.len());
            input.replace_range(at..=at, "?");
        }
        let solve = |threads| run(&format!("maze solve {options} --threads {threads}"), &input);
        let alone = solve(1);
        assert!(alone == solve(2), "{options}");
        // A file is read on while earlier boards are still being solved.
        let line = format!("maze solve {options} --threads 2 @in");
        let mut from_file = Folder::with(&[("in", &input)]).run(&line, "");
        from_file.stderr = from_file.stderr.replace("@in", "standard input");
        assert!(alone == from_file, "{options}");
        statuses.insert(alone.status);
    }
    assert!(statuses.into_iter().eq([0, 1, 3]));
}

#[test]
fn a_budget_may_have_an_exponent() {
    let solve = |budget| {
        run(
            &format!("maze solve cases/wide/20.in --max-tilts none --budget {budget}"),
            "",
        )
    };
    assert_eq!(solve("1.5e3"), solve("1500"));
    assert_ne!(solve("1.5e3"), solve("1e8"));
    for budget in ["1.5", "-1", "1e20", "nan", "inf", "many"] {
        assert_eq!(solve(budget).status, 2, "{budget}");
    }
}

/// With no budget, only the time can end a search of these boards.
#[test]
fn a_time_limit_ends_each_search_with_a_plan() {
    let solved = run(
        "maze solve cases/wide/64.in --max-tilts none --time-limit 0.05",
        "",
    );
    assert_eq!(
        (
            solved.status,
            solved
                .stderr
                .matches("Try a longer --time-limit.\n")
                .count()
        ),
        (3, 4),
        "{solved}"
    );
    let json = run(
        "maze solve cases/wide/64.in --time-limit 0.05 --format json",
        "",
    )
    .success();
    for (line, board) in json.lines().zip(1..) {
        let answer: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (&answer["board"], &answer["stopped"]),
            (&json!(board), &json!("time"))
        );
    }
    let checked = run(
        "maze check cases/wide/64.in - --max-tilts none",
        solved.stdout,
    );
    assert_eq!(checked.stderr, "ok 4 boards\n");
}

#[test]
fn a_budget_still_holds_under_a_time_limit() {
    let line = "maze solve cases/wide/32.in --max-tilts none --budget 1000";
    assert_eq!(run(&format!("{line} --time-limit 1e6"), ""), run(line, ""));
}
