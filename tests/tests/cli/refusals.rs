//! Every message about bad input.

use insta::assert_snapshot;
use tiltrack::coaster::Grid;
use tiltrack::maze::Maze;
use tiltrack_tests::command::run;

use crate::reading::solve_line;
use crate::{cases, transcript};

fn refusals(command: &str, inputs: &[&str]) -> String {
    transcript(inputs.iter().map(|input| {
        let output = run(command, input);
        assert_eq!(output.status, 1, "{input:?}");
        (format!("{:.70}", format!("{input:?}")), output)
    }))
}

#[test]
fn refused_cases() {
    let names = [cases("refused"), cases("saved")].concat().into_iter();
    let runs = names.filter(|name| name.contains("refused")).map(|name| {
        let output = run(&format!("{} {name}", solve_line(&name)), "");
        (name, output)
    });
    assert_snapshot!(transcript(runs));
}

#[test]
fn boards_of_other_programs() {
    let files = cases("foreign")
        .into_iter()
        .map(|name| std::fs::read_to_string(name).unwrap());
    let files: Vec<_> = files.collect();
    let mut inputs: Vec<_> = files.iter().map(String::as_str).collect();
    inputs.extend([
        "1,1,1\n1,0,1\n1,1,1\n",
        "0 2 0\n1 1 0\n3 0 0\n",
        "11111\n10001\n11111\n",
        "00000\n01110\n00000\n",
        "1111111111111111111111\n",
        "[[1, 1, 1, 1],\n [1, 0, 0, 1]]\n",
        "4\n1 1 1 1\n1 0 0 1\n",
        "3 4\n0 0 0 0\n0 1 1 0\n",
        "3\n#O#\n#.#\n###\n",
        "3\nXXX\nX X\nXXX\n",
        "#,O,#\n#,.,#\n#,#,#\n",
        "+  +--+\n|     |\n+--+--+\n",
        "+   +\n| G |\n+---+\n",
        "+---+---+\n    | G |\n+---+---+\n",
        "+---+---+\n| G |\n+---+---+\n",
        " ___\n|_  |\n|___|\n",
    ]);
    assert_snapshot!(refusals("maze solve", &inputs));
}

#[test]
fn files_that_hold_no_problem() {
    let runs = ["maze", "coaster"].into_iter().flat_map(|problem| {
        let inputs: [&[u8]; 4] = [b"", b" \n\n", b"\x89PNG\r\n\x1a\n\0", b"\x1b[31mred"];
        inputs.map(|input| {
            (
                format!("{problem} < {}", input.escape_ascii()),
                run(&format!("{problem} solve"), input),
            )
        })
    });
    assert_snapshot!(transcript(runs));
}

/// The cause is in the system's own words, which differ from one to the next.
#[test]
fn files_that_cannot_be_read() {
    for (name, shown) in [
        ("cases", "cases"),
        ("absent.in", "absent.in"),
        ("\x1b[2J", r"\u{1b}[2J"),
    ] {
        let cause = std::fs::read(name).unwrap_err();
        for command in ["maze solve", "coaster solve", "maze show", "coaster show"] {
            let output = run(&format!("{command} {name}"), "");
            assert_eq!(
                (output.status, output.stderr),
                (1, format!("error: cannot read {shown}: {cause}\n"))
            );
        }
    }
}

#[test]
fn block_boards() {
    let (wide, tall) = ("#".repeat(257), "###\n".repeat(257));
    assert_snapshot!(refusals(
        "maze solve",
        &[
            "-1\n",
            "18446744073709551616\n",
            "1\n3\n#O#\n#.#\n###\n",
            "1\n2 3\n#O#\n###\n",
            "3 257\n",
            "1\n3x3\n",
            "1\n#O#\n#.#\n###\n",
            "1\n3 3\n#O#\n#.##\n###\n",
            "1\n3 3\n#O#\n# #\n###\n",
            "1\n3 3\n#O#\n#·#\n###\n",
            "1\n3 3\n#O#\n#.#\n",
            "2\n4 3\n#O#\n#.#\n###\n3 3\n",
            "1\n3 3\n#O#\n#.#\n#.#\n",
            "1\n3 3\n#O#\n#.S\n###\n",
            "1\n3 3\n#O#\n###\n###\n",
            "1\n3 3\n#O#\n#.#\n###\n###\n",
            "1\n3 3 #O#\n#.#\n###\n",
            "2 3 3 #O# #.# ###\n3 3 #O# #.# ###\n",
            "3 3\n#O#\n#.#\n###\n3 3 #O# #.# ###\n",
            "#O#\n#.#\n###\n\n#O#\n#.#\n###\n",
            "#O#\n#.#\n",
            "...O\n.#.#\n",
            "1\n3 3\n#O#\n#@#\n###\n",
            "XXXXX\nX @ X\nXXXXX\n",
            "##xx?\n#O#\n#.#\n###\n",
            &wide,
            &tall,
        ]
    ));
}

#[test]
fn thin_wall_mazes() {
    let (wide, tall) = ("o---".repeat(257) + "o", "o---o\n| G |\n".repeat(257));
    assert_snapshot!(refusals(
        "maze solve",
        &[
            "+---+---+\n",
            "+---+   +\n| G     |\n+---+---+\n",
            "0---o---o\n| G     |\no---o---o\n",
            "o---o   o\n| G     |\no---o---o\n",
            "o---o---o\n| G     |\no---o   o\n",
            "o---o---o\n  G     |\no---o---o\n",
            "o---o---o\n| G      \no---o---o\n",
            "o---o---o\n| G   |\no---o---o\n",
            "o---o---o\n| G     |   |\no---o---o\n",
            "o---o---o\n|G      |\no---o---o\n",
            "o---o---o\n| O     |\no---o---o\n",
            "o---o---o\n| G #   |\no---o---o\n",
            "o--o--o\n",
            "o---o---o\n| G     |\no - o---o\n",
            "o---o---o\n| G     |\no===o---o\n",
            "o---o---o\n| G     |\n|       |\n",
            "o---o---o\n| G     |\n",
            "o---o---o\n|       |\no---o---o\n",
            "o---o\n| G |\no---o\n",
            "o---o---o\n| G     |\no---o---o\n\no---o---o\n",
            &wide,
            &tall,
        ]
    ));
}

#[test]
fn grids() {
    assert_snapshot!(refusals(
        "coaster solve",
        &[
            "0 4\n",
            "2 65536\n",
            "2\n4\n",
            "rows,columns\n2,2\n",
            "5 9 7 3\n8 6 2 4\n",
            "2 2 1 2\n3 4\n",
            "2 2 1 2 3 4 5",
            "2 3\n1 2\n3 4 5 6\n",
            "2 2\n1 2\n3 4\n5 6\n",
            "2,3\n1,,3\n4,5,6\n",
            "2,3\n,2,3\n4,5,6\n",
            "2\t3\n1\t\t3\n4\t5\t6\n",
            "2\t3\n5\t9\t7\t\n\t6\t2\t4\n",
            "2;3\n1;2,5\n4;5;6\n",
            "2 3\n1,000 2\n4 5 6\n",
            "2,2\n\"1,000\",\"2\"\n3,4\n",
            "2 2\n1\u{a0}2\n3 4\n",
            "2 2\n1 1e-3\n3 4\n",
            "2 2\n1;2\n3,4\n",
            "3 1 1 2,5",
            "5 9\n7 3\n",
            "0.0,9.0\n7.0,3.0\n",
            "2x2\n1 2\n3 4\n",
            "3 by 2\n2 2\n5 9\n8 6\n",
            "a,b,c\n5,9,7\n",
            "2 2\nwest east\n1 2\n3 4\n",
            "2 2\nnorth 1 2\nsouth 3 4\n",
            "north,1,2\nsouth,3,4\n",
            ",0,1\n0,5,9\n1,7,3\n",
            "Обзор северного поля за прошлый год\n",
        ]
    ));
}

#[test]
fn grids_without_a_header() {
    let (wide, tall) = ("1 ".repeat(65_536), "1\n".repeat(65_536));
    assert_snapshot!(refusals(
        "coaster solve --no-header",
        &[
            "",
            "# only a comment\n",
            "2 4\n5 9 7 3\n8 6 2 4\n",
            "5 9 7\n8 6\n",
            "Park survey\n5 9\n",
            "5\t9\t7\t\n\t6\t2\t4\n",
            "\t6\t2\t4\n5\t9\t7\t\n",
            "\t5\t9\n\t\t7\t3\n",
            "5\t\n\t6\n",
            "5,9\n7,-0.5\n",
            "\"\",\"V1\",\"V2\"\n\"1\",5,9\n",
            ",0,1\n0,5,9\n1,7,3\n",
            "0,1,2\n5,9,7\n",
            "0\t1\t2\n5\t9\t7\n",
            "\"0\";\"1\";\"2\"\n5;9;7\n",
            "###,9\n7,3\n",
            "#5\t9\n7\t3\n",
            "5\t9\n\t\n7\t3\n",
            "1 000\t2 000\n",
            "north,5,9\nsouth,7,3\n",
            "#N/A,9\n7,3\n",
            "#DIV/0!,9\n7,3\n",
            "5,9\n,\n7,3\n",
            "\"5\",\"\",\"9\"\n",
            "5,9\n\"\",7,3\n",
            "5,9\n# a comment\n7,3\n",
            "5 7\n1,000\n",
            &wide,
            &tall,
        ]
    ));
}

#[test]
fn boards_without_a_rim() {
    assert_snapshot!(refusals(
        "maze solve --no-rim",
        &[
            "0 2\n",
            "O\n",
            "..\n..\n",
            "Level 1\n.O\n",
            "F0\n.O\n",
            "0..\n..O\n",
            "...\n.O\n",
            "o---o   o\n| G     |\no---o---o\n",
        ]
    ));
}

#[test]
fn the_library_names_no_flag() {
    let errors = [
        "...O".parse::<Maze>().unwrap_err(),
        "1 2\n.O".parse::<Maze>().unwrap_err(),
        "5 9 7\n8 6 2".parse::<Grid>().unwrap_err(),
    ];
    assert_snapshot!(errors.map(|error| error.to_string()).join("\n\n"));
}

#[test]
fn places_are_right_around_other_scripts() {
    let error = "예제 1\r\n2 2\r\n1 2\r\n3 четыре"
        .parse::<Grid>()
        .unwrap_err();
    assert_eq!((error.line(), error.column()), (4, 3));
    assert!(error.to_string().ends_with("found `четыре`"), "{error}");
    let error = "迷路\n  #O#\n  #・#\n  ###".parse::<Maze>().unwrap_err();
    assert_eq!((error.line(), error.column()), (3, 4));
}
