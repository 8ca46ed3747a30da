use fastrand::Rng;
use tiltrack_core::maze::{Board, BoardBuilder, Fault, RowBits};
use tiltrack_tests::boards;

use crate::{any_board, build};

#[test]
fn faults_are_located() {
    let wide = "#".repeat(14);
    let wide_thin = "o---".repeat(12) + "o";
    let tall_thin = ["o---o", "| G |"].repeat(12);
    let refused: &[&[&str]] = &[
        &[],
        &["###", "#.0", "###"],
        &["####", "#.O", "####"],
        &["###", "#..O", "###"],
        &[&wide],
        &["#O#"; 14],
        &["#.#", "#.O", "###"],
        &["###", "S.O", "###"],
        &["#O#", "#..", "###"],
        &["#O##", "#..#", "##.#"],
        &["###", "#.#", "###"],
        &["###", "#O#", "###"],
        &["###", "o-#"],
        &["o---o   o", "| G     |", "o---o---o"],
        &["o---o---o", "| G     |", "o---o   o"],
        &["o---o---o", "| G     |"],
        &["o---o---", "| G    |"],
        &["o---o- -o"],
        &["o---*---o"],
        &["###", "#.P", "###"],
        &["o---o---o", "|G      |"],
        &["o---o---o", "| G   #  "],
        &["o---o---o", "|   |   |", "o---o---o"],
        &["o---o", "| G |", "o---o"],
        &[&wide_thin],
        &tall_thin,
    ];
    let report = refused.iter().map(|rows| {
        let shown = rows.iter().take(3).copied().collect::<Vec<_>>().join(" / ");
        format!("{shown}\n    {}\n", Board::from_rows(rows).unwrap_err())
    });
    insta::assert_snapshot!(report.collect::<String>());
}

#[test]
fn a_board_prints_as_it_was_written() {
    let mut rng = Rng::with_seed(2);
    for side in [2, 4, 11].repeat(300) {
        let rows = any_board(&mut rng, side);
        let (board, text) = (build(&rows), rows.join("\n"));
        assert_eq!(board.to_string(), text);
        for post in ["+", "."] {
            let text = text.replace('o', post);
            let respelt: Board = text.parse().unwrap();
            assert_eq!((respelt.to_string(), &respelt), (text, &board));
        }
        let floor = if boards::is_thin(&text) { " " } else { "." };
        assert_eq!(board.blind().to_string(), text.replace('S', floor));
    }
}

#[test]
fn text_parses_as_people_save_it() {
    for line_end in ["\n", "\r\n", "\r", " \n\t"] {
        let text = ["\u{feff}", "##p#", "#s.o", "####", ""].join(line_end);
        let board: Board = text.parse().unwrap();
        assert_eq!(board.to_string(), "##P#\n#S.O\n####");

        let two_boards = ["", "###", "#.O", "###", "", "###", "O.#", "###"].join(line_end);
        let error = two_boards.parse::<Board>().unwrap_err();
        assert_eq!((error.row(), error.fault()), (3, Fault::BlankLine));
        let thin = ["o---o---o", "| G     |", "o---o---o"];
        assert_eq!(
            thin.join(&line_end.repeat(2)).parse(),
            Board::from_rows(&thin)
        );
    }
}

#[test]
fn a_refused_row_can_be_sent_again() {
    let mut builder = BoardBuilder::default();
    assert!(builder.push_row(b"o-?").is_err());
    builder.push_row(b"  #####\r\n").unwrap();
    builder.push_row(b"\r\n").unwrap();
    builder.push_row(b"#s..#").unwrap();
    let error = builder.push_row(b"#..?O").unwrap_err();
    assert_eq!(
        (error.row(), error.column(), error.fault()),
        (2, 3, Fault::BadCharacter)
    );
    builder.push_row(b"#...o").unwrap();
    builder.push_row(b"#####").unwrap();
    assert_eq!(
        builder.finish(),
        Board::from_rows(&["#####", "#S..#", "#...O", "#####"])
    );
}

#[test]
fn masks_build_the_same_board_as_text() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (height, width) = (rng.usize(3..=13), rng.usize(3..=13));
        let text = boards::marked(&mut rng, height, width);
        let text: Vec<_> = text.iter().map(String::as_str).collect();
        let bits = text.iter().map(|row| {
            let mask = |marks: &[char]| row.match_indices(marks).map(|(at, _)| 1 << at).sum();
            RowBits::new(mask(&['.', 'S', 'O']), mask(&['O']), mask(&['S', 'O']))
        });
        let board = Board::from_bits(width as u8, &bits.collect::<Vec<_>>());
        assert_eq!(board.unwrap(), Board::from_rows(&text).unwrap());
    }
}

#[test]
fn masks_with_pits_may_overlap_or_not() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (height, width) = (rng.usize(3..=13), rng.usize(3..=13));
        let text = boards::marked(&mut rng, height, width);
        let text = boards::with_pits(&mut rng, text);
        let text: Vec<_> = text.iter().map(String::as_str).collect();
        for (floor, exits) in [(".", "O"), (".S", "O"), (".SOP", "OP")] {
            let bits = text.iter().map(|row| {
                let mask = |marks: &str| {
                    let found = row.match_indices(|mark| marks.contains(mark));
                    found.map(|(at, _)| 1 << at).sum()
                };
                RowBits::new(mask(floor), mask(exits), mask("S")).with_pits(mask("P"))
            });
            let board = Board::from_bits(width as u8, &bits.collect::<Vec<_>>());
            assert_eq!(board.unwrap(), Board::from_rows(&text).unwrap());
        }
    }
}

#[test]
fn masks_are_checked_like_text() {
    let fault = |columns, rows: &[RowBits]| {
        let error = Board::from_bits(columns, rows).unwrap_err();
        (error.row(), error.column(), error.fault())
    };
    let (wall, floor) = (RowBits::default(), RowBits::new(0b010, 0, 0));
    assert_eq!(fault(14, &[wall]), (0, 13, Fault::TooLarge));
    assert_eq!(fault(3, &[wall; 14]), (13, 0, Fault::TooLarge));
    assert_eq!(
        fault(3, &[wall, RowBits::new(0b010, 0b1000, 0)]),
        (1, 3, Fault::RowLength)
    );
    assert_eq!(fault(3, &[floor, wall]), (0, 1, Fault::GapInRim));
    assert_eq!(fault(3, &[wall, floor, floor]), (2, 1, Fault::GapInRim));
    assert_eq!(fault(3, &[wall, floor, wall]), (3, 0, Fault::NoExit));
    assert_eq!(
        fault(3, &[RowBits::new(0, 0b111, 0)]),
        (1, 0, Fault::NoFloor)
    );
    assert_eq!(fault(0, &[]), (0, 0, Fault::NoFloor));

    let with_starts = |starts| RowBits::new(0b01010, 0b10000, starts).with_pits(0b01000);
    let rows = [wall, with_starts(0b01010), wall];
    assert_eq!(fault(5, &rows), (1, 3, Fault::StartOffFloor));
    let on_exit = with_starts(0b10000);
    let rows = [wall, with_starts(0), on_exit, on_exit, wall];
    assert_eq!(fault(5, &rows), (2, 4, Fault::StartOffFloor));
    assert_eq!(
        Board::from_bits(5, &[wall, on_exit, with_starts(0b10100), on_exit, wall]),
        Board::from_rows(&["#####", "#.#PO", "#.SPO", "#.#PO", "#####"])
    );
    let rows = [RowBits::new(0, 0, 0b10), with_starts(0), wall];
    assert_eq!(fault(5, &rows), (0, 1, Fault::GapInRim));
    let rows = [wall, with_starts(1 << 5), wall];
    assert_eq!(fault(5, &rows), (1, 5, Fault::RowLength));
    let rows = [wall, with_starts(0).with_pits(1 << 5), wall];
    assert_eq!(fault(5, &rows), (1, 5, Fault::RowLength));
}
