//! Tables with labels, and what is said of files that may have some.

use fastrand::Rng;
use insta::assert_snapshot;
use tiltrack_tests::command::{Chunked, run, run_args};
use tiltrack_tests::naive_coaster::NaiveGrid;

use crate::{cases, transcript};

#[test]
fn labelled_cases_need_the_flag_and_say_so() {
    for name in cases("labelled") {
        let solve = |flag| run(&format!("coaster solve {flag} {name}"), "");
        if !name.contains("doubtful") {
            assert_eq!(solve("--labels").success(), "DRURRD\n", "{name}");
        }
        let status = u8::from(!name.contains("doubtful"));
        for (output, status) in [(solve(""), 1), (solve("--no-header"), status)] {
            assert!(
                output.status == status && output.stderr.contains("`--labels`"),
                "{output}"
            );
        }
    }
}

/// A grid as a table, with labels that are hard to tell from values and separators.
fn table(grid: &NaiveGrid, rng: &mut Rng) -> String {
    let separator = [" ", "\t", ",", ";", ", "][rng.usize(..5)];
    let line_end = ["\n", "\r\n"][rng.usize(..2)];
    let quotes_all = rng.bool();
    let label = |rng: &mut Rng| {
        let labels = [
            "A",
            "7",
            "0",
            "#",
            "2024-05-01",
            "0.5",
            "10 mM",
            "Smith, J",
            "a;b",
            "a\tb",
            "5\" pot",
            "행 1",
            "-",
        ];
        let label = *rng.choice(&labels).unwrap();
        match quotes_all || label.contains(&separator[..1]) || label.contains(['"', '\t', ';']) {
            true => format!("\"{}\"", label.replace('"', "\"\"")),
            false => label.to_owned(),
        }
    };
    let corner = match rng.u8(..3) {
        0 => String::new(),
        1 if separator != " " => separator.to_owned(),
        _ => label(rng) + separator,
    };
    let columns: Vec<_> = grid.rows[0].iter().map(|_| label(rng)).collect();
    let mut text = corner + &columns.join(separator) + line_end;
    for row in &grid.rows {
        let values = row.iter().map(|value| format!("{separator}{value}"));
        text += &(label(rng) + &values.collect::<String>() + line_end);
    }
    text
}

#[test]
fn a_table_reads_as_its_values_do_and_other_flags_name_its_own() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let (rows, columns) = (rng.usize(1..=5), [3, 4, 40][rng.usize(..3)]);
        let grid = NaiveGrid::from_fn(rows, columns, || rng.u32(..2000));
        let text = table(&grid, &mut rng);
        let clean = run("coaster solve --format json", grid.text(" ", "\n"));
        let (bytes, size) = (text.as_bytes(), || rng.usize(1..200));
        let line = "coaster solve --format json --labels".split(' ');
        assert_eq!(run_args(line, Chunked { bytes, size }), clean, "{text}");
        for line in ["coaster solve", "coaster solve --no-header"] {
            let output = run(line, &text);
            assert!(
                output.status == 0 || output.stderr.contains("`--labels`"),
                "{text}{output}"
            );
        }
    }
}

#[test]
fn other_habits_of_tables_give_the_clean_result() {
    let tables = [
        "\"V1\" \"V2\" \"V3\" \"V4\"\n\"a \\\" b\" 5 9 7 3\n\"2\" 8 6 2 4\n",
        ",1,2,3,4\n \t \n\nA,5,9,7,3\nB,8,6,2,4\n",
        "     [,1] [,2] [,3] [,4]\n[1,]    5    9    7    3\n[2,]    8    6    2    4\n",
        ",a,b,c,d\n\"Well\nA\",5,9,7,3\nB,8,6,2,4\n",
        "a b c d\nx\t5 9 7 3\ny\t8 6 2 4\n",
        "   0  1  2  3\n0  5  9  7  3\n1  8  6  2  4",
        "sep=;\n;1;2;3;4;;\nA;5;9;7;3;;\nB;8;6;2;4;;\n;;;;;;\n",
        "\u{feff}\n,,,,\nA,5.0,9,7,3\nB,8,6,2,\"4\"\n\n",
        "\t\t\t\tlast\n\t5\t9\t7\t3\n\t8\t6\t2\t4\n",
        "\"two\nlines\",b,c,d,e\nA,5,9,7,3\n\"so\r\nhas this\",8,6,2,4\n",
        ";a, b, c;d;e;f\nx, y;5;9;7;3\nz;8;6;2;4\n",
    ];
    for text in tables {
        for flags in ["--labels", "--labels --no-header"] {
            let output = run(&format!("coaster solve {flags}"), text);
            assert_eq!(
                (&*output.stdout, &*output.stderr),
                ("DRURRD\n", ""),
                "{text}"
            );
        }
    }
    for one_column in [
        "\"V1\"\n\"1\",5\n\"2\",8\n",
        ",0\n0,5\n1,8\n",
        "x\na 5\nb 8\n",
    ] {
        assert_eq!(run("coaster solve --labels", one_column).success(), "D\n");
    }
    let check = "coaster check --labels cases/labelled/pandas.csv -";
    assert_eq!(run(check, "DRURRD").stderr, "ok joy 42\n");
    let shown = run("coaster show --labels cases/labelled/pandas.csv", "");
    assert_eq!(
        shown,
        run("coaster show cases/ordinary/coaster-clean.in", "")
    );
}

#[test]
fn two_labels_that_pass_for_a_header_get_the_flag_named() {
    for text in ["\"1\",\"2\"\n\"A\",5,9\n", "1 2\n1 5 9\n", "8,9\n1,5,9\n"] {
        assert!(
            run("coaster solve", text).stderr.contains("`--labels`"),
            "{text}"
        );
    }
}

#[test]
fn bad_tables() {
    let tables = [
        "",
        ",1,2\n",
        "Plate 1\n,1,2,3\nA,5,9,7\n",
        "Plate 1,,\n,,\n,10,20\nA,5,9\n",
        "Sales,,\nRegion,2021,2022\nA,5,9\n",
        ",1,2\nA,5,9,450\n",
        ",1,2,3,4\nA,5,9\n",
        ",1,2\nA,5,9\nB,7\n",
        ",1,2\nA,5,9\nB,,7\n",
        ",1,2\nA,5,9\nB,,\n",
        ",1,2\nA,5,9\n,,\nB,7,3\n",
        ",1,2\nA,5,9\n\"B,7,3\n",
        ";1;2\nA;5,0;9,0\n",
        "a b\nrow one 5 9\n",
    ];
    let runs = tables.map(|text| (format!("{text:?}"), run("coaster solve --labels", text)));
    assert!(runs.iter().all(|(_, output)| output.status == 1));
    assert_snapshot!(transcript(runs));
}

#[test]
fn a_doubtful_file_is_answered_with_a_note() {
    let runs = [
        ("solve --no-header", "1,2,3,4\n5,9,7,3\n"),
        ("solve --no-header", "0 1 2 3\n1 9 7 3\n2 5 5 5\n3 6 2 4\n"),
        ("solve --no-header --format json", "\"7\",5\n\"8\",9\n"),
        ("show --no-header", "5 9\n7 3\n\n8 6\n\n2 4\n"),
        ("solve --labels", ",1,2,\nA,5,9,450\n"),
        ("solve --labels", ",1,2\nA,5,9\n,1,2\nA,8,6\n"),
        ("solve --labels", "Plate,one,,,\n,1,2,3,4\nA,5,9,7,3\n"),
        (
            "check --no-header cases/labelled/doubtful-first-row.csv -",
            "RRRDLLLDRRR",
        ),
    ];
    assert_snapshot!(transcript(runs.map(|(line, stdin)| {
        (
            format!("{line} < {stdin:?}"),
            run(&format!("coaster {line}"), stdin),
        )
    })));
}

/// The fast path skips most values, and must skip none that a count needs.
#[test]
fn only_a_whole_count_gets_a_note() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let (rows, columns, first) = (rng.usize(2..8), rng.usize(2..70), rng.u32(..3));
        let mut grid = NaiveGrid::from_fn(rows, columns, || rng.u32(100..200));
        (grid.rows.iter_mut().zip(first..)).for_each(|(row, count)| row[0] = count);
        grid.rows[0] = (first..).take(columns).collect();
        let (row, column) = (rng.usize(1..2 * rows), rng.usize(1..2 * columns));
        grid.rows
            .get_mut(row)
            .into_iter()
            .for_each(|row| row[0] = 99);
        grid.rows[0]
            .get_mut(column)
            .into_iter()
            .for_each(|value| *value = 99);

        let text = grid.text(" ", "\n");
        let output = run(
            "coaster solve --no-header",
            text.split_once('\n').unwrap().1,
        );
        assert_eq!(output.stdout, run("coaster solve", &text).success());
        for (line, length, broken_at) in [("row", columns, column), ("column", rows, row)] {
            let counts = first < 2 && length >= 4 && broken_at >= length;
            assert_eq!(
                output.stderr.contains(&format!("first {line} counts up")),
                counts,
                "{text}"
            );
        }
    }
}
