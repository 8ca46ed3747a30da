use tiltrack_tests::command::run;

use crate::cases;

const MAZE: &str = "2\n3 4\n####\nO..#\n####\n3 3\n#O#\n#.#\n###\n";
const GRID: &str = "2 3\n1 20 999\n4 5 6\n";

/// Requires that each input is refused at that line and column, with a message that holds the cause.
fn assert_refused(problem: &str, cases: &[(&str, u32, u32, &str)]) {
    for &(input, line, column, cause) in cases {
        let output = run(&format!("{problem} validate"), input);
        let kattis = run(&format!("{problem} validate --kattis"), input);
        assert_eq!((output.status, kattis.status), (3, 43), "{input:?}");
        let place = format!("line {line}, column {column}:");
        let said = &output.stderr;
        assert!(
            said.contains(&place) && said.contains(cause),
            "{input:?}: {said}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn maze_rules() {
    assert_refused("maze", &[
        ("", 1, 1, "the end of the file"),
        ("0\n", 1, 1, "the number of boards"),
        ("01\n3 3\n#O#\n#.#\n###\n", 1, 1, "leading zero"),
        ("\u{feff}1\n3 3\n#O#\n#.#\n###\n", 1, 1, "byte-order mark"),
        ("3 3\n#O#\n#.#\n###\n", 1, 2, "a space"),
        ("2\n3 3\n#O#\n#.#\n###\n", 6, 1, "the end of the file"),
        ("1\n3 3\n#O#\n#.#\n###", 5, 4, "the end of the file"),
        ("1\n3 3\n#O#\n#.#\n###\n\n", 6, 1, "an empty line"),
        ("1\n2 3\n#O#\n###\n", 2, 1, "rows, from 3 to 10"),
        ("1\n3 11\n", 2, 3, "columns, from 3 to 10"),
        ("1\n3 3\n#O#\n#.\n###\n", 4, 3, "found the end of the line"),
        ("1\n3 3\n#O##\n#.#\n###\n", 3, 4, "expected the end of the line"),
        ("1\n3 3\n#o#\n#.#\n###\n", 3, 2, "`o`"),
        ("1\n3 3\n#O#\n#S#\n###\n", 4, 2, "`S`"),
        ("1\n3 3\n#O#\n#..\n###\n", 4, 3, "on the rim"),
        ("1\n3 3\nO##\n#.#\n###\n", 3, 1, "corner"),
        ("1\n3 4\n####\n#.O#\n####\n", 4, 3, "inside the rim"),
        ("1\n3 3\n#O#\n#.O\n###\n", 4, 3, "one exit"),
        ("1\n3 3\n###\n#.#\n###\n", 2, 1, "an exit"),
        ("1\n3 3\n#O#\n###\n###\n", 2, 1, "a floor"),
        ("1\n4 4\n#O##\n#.##\n##.#\n####\n", 5, 3, "walled off"),
    ]);
}

#[test]
#[rustfmt::skip]
fn coaster_rules() {
    assert_refused("coaster", &[
        ("1 2\n1 2\n", 1, 1, "rows, from 2 to 1000"),
        ("2 1001\n", 1, 3, "columns, from 2 to 1000"),
        ("2  2\n1 2\n3 4\n", 1, 3, "a space"),
        ("2 2\n1\t2\n3 4\n", 2, 2, "a tab"),
        ("2 2\n1 2 \n3 4\n", 2, 4, "a space"),
        ("2 2\n1 2\n3\n", 3, 2, "the end of the line"),
        ("2 2\n0 2\n3 4\n", 2, 1, "from 1 to 999"),
        ("2 2\n1 1000\n3 4\n", 2, 3, "from 1 to 999"),
        ("2 2\n1 4294967297\n3 4\n", 2, 3, "from 1 to 999"),
        ("2 2\n1 18446744073709551617\n3 4\n", 2, 3, "far greater"),
        ("2 2\n1 007\n3 4\n", 2, 3, "leading zero"),
        ("2 2\n1 +2\n3 4\n", 2, 3, "`+`"),
        ("2 2\n1 2.0\n3 4\n", 2, 4, "`.`"),
        ("2 2\n1 2\n3 4\n\x1a", 4, 1, "0x1A"),
    ]);
}

#[test]
fn valid_inputs_pass() {
    let judged = cases("maze")
        .into_iter()
        .filter(|name| name.ends_with(".in"));
    for name in judged {
        assert_eq!(
            run(&format!("maze validate {name}"), "").status,
            0,
            "{name}"
        );
    }
    let grid = run("coaster validate --testset tests --group 1", GRID);
    assert_eq!(
        (grid.status, grid.stderr.as_str()),
        (0, "ok a 2 by 3 grid\n")
    );
    assert_eq!(run("maze validate --kattis", MAZE).status, 42);
    let generated = run("maze gen --count 500", "").success();
    assert_eq!(run("maze validate", generated).stderr, "ok 500 boards\n");
}

#[test]
fn no_blank_or_stray_byte_passes_anywhere() {
    for (problem, input) in [("maze", MAZE), ("coaster", GRID)] {
        let status = |input: &[u8]| run(&format!("{problem} validate --kattis"), input).status;
        for at in 0..=input.len() {
            let (before, after) = input.as_bytes().split_at(at);
            assert_eq!(status(before), if after.is_empty() { 42 } else { 43 });
            for &byte in b" \t\r\n\0-#\xff" {
                assert_eq!(status(&[before, &[byte], after].concat()), 43);
            }
        }
        let utf16 = format!("\u{feff}{input}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>();
        assert_eq!(status(&utf16), 43);
    }
}

#[test]
fn a_judge_system_may_add_its_own_arguments() {
    let testlib = [
        "--testOverviewLogFileName stdout",
        "--testMarkupFileName -markup --testset tests --group 1 --group 2",
        "--testCase 2 --testCaseFileName case.txt -",
    ];
    let kattis = [
        "--kattis small",
        "--kattis a b",
        "--kattis max_n=10 eps=1.e5 0.5",
        "--kattis --constraints_file cases/maze/sample.in",
        "--kattis --constraints_file=no/such.txt --group 1",
        "--kattis - cases/maze/sample.in",
    ];
    for (problem, input) in [("maze", MAZE), ("coaster", GRID)] {
        for (calls, statuses) in [(&testlib[..], [0, 3]), (&kattis[..], [42, 43])] {
            for call in calls {
                let run = |input| run(&format!("{problem} validate {call}"), input);
                let [valid, invalid] = [input, "0\n"].map(run);
                assert_eq!([valid.status, invalid.status], statuses, "{call}");
                assert!(valid.stdout.is_empty() && invalid.stderr.contains("line 1"));
            }
        }
    }
    let named = run("maze validate --kattis cases/maze/sample.in max_n=10", "");
    assert_eq!((named.status, &*named.stderr), (42, "ok 3 boards\n"));
}

#[test]
fn a_bad_call_is_not_an_invalid_input() {
    for call in [
        "absent.in",
        "--kattis absent.in",
        "--kattis cases",
        "--kattis no/such",
        "--kattis cases/maze/sample.in cases/maze/edges.in",
        "a b",
        "--testCase",
        "--no-such",
        "--kattis --max-tilt 20",
    ] {
        let output = run(&format!("maze validate {call}"), MAZE);
        assert!(
            output.status == 3 && output.stderr.starts_with("FAIL"),
            "{output}"
        );
    }
}
