use insta::assert_snapshot;
use tiltrack_tests::command::run;

use crate::cases;

const MAZE: &str = "2\n3 4\n####\nO..#\n####\n3 3\n#O#\n#.#\n###\n";
const GRID: &str = "2 3\n1 20 999\n4 5 6\n";

fn messages(problem: &str, inputs: &[&str]) -> String {
    let message = |input: &&str| {
        let output = run(&format!("{problem} validate"), input);
        let kattis = run(&format!("{problem} validate --kattis"), input);
        assert_eq!((output.status, kattis.status), (3, 43), "{input:?}");
        format!("{input:?}\n    {}", output.stderr)
    };
    inputs.iter().map(message).collect()
}

#[test]
fn maze_rules() {
    assert_snapshot!(messages(
        "maze",
        &[
            "",
            "0\n",
            "01\n3 3\n#O#\n#.#\n###\n",
            "\u{feff}1\n3 3\n#O#\n#.#\n###\n",
            "1\r\n3 3\r\n#O#\r\n#.#\r\n###\r\n",
            "3 3\n#O#\n#.#\n###\n",
            "2\n3 3\n#O#\n#.#\n###\n",
            "1\n3 3\n#O#\n#.#\n###",
            "1\n3 3\n#O#\n#.#\n###\n\n",
            "1\n2 3\n#O#\n###\n",
            "1\n3 11\n",
            "1\n3 3\n#O#\n#.\n###\n",
            "1\n3 3\n#O##\n#.#\n###\n",
            "1\n3 3\n#o#\n#.#\n###\n",
            "1\n3 3\n#O#\n#S#\n###\n",
            "1\n3 3\n#O#\n#..\n###\n",
            "1\n3 3\nO##\n#.#\n###\n",
            "1\n3 4\n####\n#.O#\n####\n",
            "1\n3 3\n#O#\n#.O\n###\n",
            "1\n3 3\n###\n#.#\n###\n",
            "1\n3 3\n#O#\n###\n###\n",
            "1\n4 4\n#O##\n#.##\n##.#\n####\n",
        ]
    ));
}

#[test]
fn coaster_rules() {
    assert_snapshot!(messages(
        "coaster",
        &[
            "1 2\n1 2\n",
            "2 1001\n",
            "2  2\n1 2\n3 4\n",
            "2 2\n1\t2\n3 4\n",
            "2 2\n1 2 \n3 4\n",
            "2 2\n1 2 3 4\n",
            "2 2\n1 2\n3\n",
            "2 2\n0 2\n3 4\n",
            "2 2\n1 1000\n3 4\n",
            "2 2\n1 4294967297\n3 4\n",
            "2 2\n1 18446744073709551617\n3 4\n",
            "2 2\n1 007\n3 4\n",
            "2 2\n1 +2\n3 4\n",
            "2 2\n1 2.0\n3 4\n",
            "2 2\n1 2\n3 4\n\x1a",
        ]
    ));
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
        let status = |input: &[u8]| run(&format!("{problem} validate"), input).status;
        for at in 0..=input.len() {
            let (before, after) = input.as_bytes().split_at(at);
            assert_eq!(status(before), if after.is_empty() { 0 } else { 3 });
            for &byte in b" \t\r\n\0-#\xff" {
                assert_eq!(status(&[before, &[byte], after].concat()), 3);
            }
        }
        let utf16 = format!("\u{feff}{input}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>();
        assert_eq!(status(&utf16), 3);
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
        "--kattis --max_n 10 -v -- -3",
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
    ] {
        let output = run(&format!("maze validate {call}"), MAZE);
        assert!(
            output.status == 3 && output.stderr.starts_with("FAIL"),
            "{output}"
        );
    }
}
