use fastrand::Rng;
use insta::assert_snapshot;
use tiltrack_tests::boards;
use tiltrack_tests::command::run;
use tiltrack_tests::naive_coaster::NaiveGrid;
use tiltrack_tests::naive_maze::NaiveMaze;

use crate::{Folder, transcript};

fn verdicts(runs: &[(&str, &str)]) -> String {
    transcript(
        runs.iter()
            .map(|&(line, output)| (format!("{line} < {output:?}"), run(line, output))),
    )
}

#[test]
fn maze_verdicts() {
    let sample = "maze check cases/maze/sample.in -";
    assert_snapshot!(verdicts(&[
        (sample, "LUR\nXHAE\nXHAE\n"),
        (sample, "DDLURLLLLL \r\nXHAE\t\r\nXHAE\r\n\r\n"),
        (sample, "LU\nXHAE\nXHAE\n"),
        (sample, "XHAE\nXHAE\nXHAE\n"),
        (sample, "LUR\nDRDLDRDLULULURULU\nXHAE\n"),
        (sample, "LUR\nXHAE\nU\n"),
        (sample, "LUR\nXHAE\n"),
        (sample, "LUR\nXHAE\nXHAE\nXHAE\n"),
        (sample, "lur\nXHAE\nXHAE\n"),
        (sample, "LUR\nXHAEXHAE\n"),
        (sample, "LUR\nUNKNOWN\nXHAE\n"),
        (sample, ""),
        (
            "maze check cases/maze/sample.in - --max-tilts none",
            "LUR\nXHAE\nXHAE\n"
        ),
        (
            "maze check cases/maze/sample.in - --max-tilts 17",
            "LUR\nDRDLDRDLULULURULU\nXHAE\n"
        ),
        ("maze check cases/wide/thin-walls.in -", "RULD\n"),
        ("maze check cases/wide/thin-walls.in - --blind", "RULD\n"),
        ("maze check cases/maze/edges.in - --budget 0", "XHAE\n"),
        (
            "maze check cases/maze/sample.in - cases/maze/sample.out",
            "LUR\nXHAE\nXHAE\n"
        ),
        (
            "maze check cases/maze/sample.in - cases/maze/sample.unlimited.out",
            "U\n"
        ),
        (
            "maze check cases/ordinary/maze-clean.in - cases/maze/sample.out",
            "LUR\n"
        ),
        ("maze check cases/refused/maze-too-few-boards.in -", "U\n"),
        ("maze check - -", ""),
        ("maze check cases/maze/sample.in", ""),
    ]));
}

#[test]
fn coaster_verdicts() {
    let grid = "coaster check cases/ordinary/coaster-clean.in -";
    assert_snapshot!(verdicts(&[
        (grid, "DRURRD \r\n\n"),
        (grid, "DRRURD"),
        (grid, "RRRR"),
        (grid, "DRUL"),
        (grid, "DRUR"),
        (grid, "DRU\nRRD"),
        (grid, "DRU?RD"),
        (grid, ""),
        ("coaster check cases/coaster/sample-1.in -", "DDRUURDD"),
        ("coaster check cases/coaster/sample-1.in -", "DDRR"),
        (
            "coaster check cases/coaster/sample-1.in - cases/coaster/sample-2.out",
            "DDRUURDD"
        ),
        (
            "coaster check cases/refused/coaster-negative.in -",
            "DRURRD"
        ),
        (
            "coaster check --kattis cases/coaster/sample-1.in cases/coaster/sample-1.out",
            ""
        ),
    ]));
}

#[test]
fn the_empty_track_is_right_for_one_cell() {
    let folder = Folder::with(&[("in", "1 1\n5\n")]);
    let statuses = ["", "\n", "R\n"].map(|output| folder.run("coaster check @in -", output).status);
    assert_eq!(statuses, [0, 0, 1]);
}

#[test]
fn kattis_gets_its_own_codes_and_a_message_file() {
    let folder = Folder::with(&[
        ("in", "#O#\n#.#\n###\n"),
        ("right", "U\n"),
        ("wrong", "D\n"),
        ("empty", ""),
    ]);
    let judge = |jury: &str, output| {
        let status = folder
            .run(&format!("maze check --kattis @in @{jury} @"), output)
            .status;
        format!("{status} {}", folder.read("judgemessage.txt"))
    };
    let messages = [
        ("right", "LU"),
        ("empty", "U"),
        ("right", "L"),
        ("right", "?"),
        ("wrong", "U"),
    ];
    assert_snapshot!(messages.map(|(jury, output)| judge(jury, output)).concat());
    assert_eq!(
        folder
            .run("maze check --kattis @in @right @absent/", "U")
            .status,
        3
    );
}

#[test]
fn testlib_gets_a_report_file() {
    let folder = Folder::with(&[("in", "1 2\n5 6\n"), ("out", "R\n")]);
    assert_eq!(
        folder.run("coaster check @in @out @out @report", "").status,
        0
    );
    assert_eq!(folder.read("report"), "ok joy 11\n");
    for call in [
        "@in @",
        "@absent @out",
        "@in @out @absent",
        "@absent @absent",
        "@in @absent @absent",
    ] {
        let output = folder.run(&format!("coaster check {call}"), "");
        assert!(
            output.status == 3 && output.stderr.starts_with("FAIL cannot read"),
            "{output}"
        );
    }
}

#[test]
fn a_missing_output_is_a_wrong_format_unless_the_jury_fails() {
    // On one cell an empty output is right, and a missing one still is not.
    for (problem, input, right) in [
        ("maze", "#O#\n#.#\n###\n", "U"),
        ("coaster", "1 2\n5 6\n", "R"),
        ("coaster", "1 1\n5\n", ""),
    ] {
        let folder = Folder::with(&[("in", input), ("right", right), ("wrong", "D")]);
        let check = |call| folder.run(&format!("{problem} check {call}"), "");
        for call in [
            "@in @absent",
            "@in @no/out @right",
            "@in @in/out @right @report -appes",
        ] {
            let output = check(call);
            let is_named = output
                .stderr
                .starts_with("wrong output format cannot read @");
            assert!(output.status == 2 && is_named, "{output}");
        }
        assert!(folder.read("report").contains("presentation-error"));
        assert_eq!(check("@in @absent @wrong").status, 3);
        assert_eq!(check("@wrong @absent").status, 3);
    }
}

#[test]
fn kattis_may_add_flags_that_are_not_ours() {
    let folder = Folder::with(&[("in", "#O#\n#.#\n###\n"), ("ans", "U\n")]);
    let status = |call: &str| folder.run(&format!("maze check {call}"), "LRU").status;
    for (flags, expected) in [
        ("case_sensitive space_change_sensitive", 42),
        ("float_tolerance 1e-6 --constraints_file x -v -h -- -3", 42),
        ("case_sensitive --max-tilts 2 space_change_sensitive", 43),
        ("--other --max-tilts=2 3", 43),
        ("case_sensitive --max-tilts many", 3),
    ] {
        assert_eq!(
            status(&format!("--kattis @in @ans @ {flags}")),
            expected,
            "{flags}"
        );
    }
    assert_eq!(
        status("--max-tilts 3 @in @ans --kattis @ case_sensitive"),
        42
    );
    assert_eq!(status("--kattis --mistyped @in @ans @"), 3);
}

#[test]
fn testlib_gets_xml_with_appes() {
    let folder = Folder::with(&[("in", "1 2\n5 6\n"), ("right", "R\n"), ("empty", "")]);
    let judge = |(call, output)| {
        let status = folder.run(&format!("coaster check {call}"), output).status;
        format!("{status} {}", folder.read("report"))
    };
    let calls = [
        ("@in - @right @report -appes", "R"),
        ("--testset tests --group 1 @in - @empty @report -APPES", "D"),
        (
            "@in - @right @report -appes --testset tests",
            "</result>&\"]]>\x01\u{ffff}é",
        ),
        ("@in - cases/coaster/sample-1.out @report -appes", "R"),
    ];
    assert_snapshot!(calls.map(judge).concat());
    assert_eq!(
        folder
            .run("coaster check @in - @right @report -other", "R")
            .status,
        3
    );
}

#[test]
fn a_maze_witness_is_true() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let rows = boards::any(&mut rng, 14);
        let (naive, folder) = (
            NaiveMaze::new(&rows),
            Folder::with(&[("in", &boards::join(&[rows]))]),
        );
        let plan: String = (0..rng.u8(1..=10))
            .map(|_| ['L', 'R', 'U', 'D'][rng.usize(..4)])
            .collect();
        let end = |start| {
            Some((
                start,
                plan.chars()
                    .try_fold(start, |ball, tilt| naive.roll(ball, tilt))?,
            ))
        };
        let expected = match naive.starts().into_iter().find_map(end) {
            None => "ok 1 board\n".into(),
            Some(((a, b), (c, d))) => format!(
                "wrong answer board 1: after {plan}, a ball that starts at [{a}, {b}] ends at [{c}, {d}]\n"
            ),
        };
        assert_eq!(folder.run("maze check @in -", &plan).stderr, expected);
    }
}

#[test]
fn exactly_the_best_tracks_are_accepted() {
    let mut rng = Rng::with_seed(2);
    for (rows, columns) in [(2, 2), (2, 4), (3, 3), (4, 3), (4, 4), (4, 4)] {
        let grid = NaiveGrid::from_fn(rows, columns, || rng.u32(..3));
        let (folder, best) = (
            Folder::with(&[("in", &grid.text(" ", "\n"))]),
            grid.best_joy(),
        );
        for track in grid.tracks() {
            let status = folder.run("coaster check @in -", &track).status;
            assert_eq!(
                status,
                u8::from(grid.joy(&track) != Some(best)),
                "{track} on {:?}",
                grid.rows
            );
        }
    }
}
