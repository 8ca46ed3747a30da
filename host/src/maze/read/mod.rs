//! Maze files: the `opening`, which shows the layout, and then the boards in turn.
//!
//! A board is `lines` of `blocks` or of `thin` walls. The `fast` path takes small, tidy ones.

mod blocks;
mod fast;
mod lines;
mod opening;
mod thin;

use std::io::Read;
use std::iter;
use std::str::FromStr;

use blocks::ONE_LINE_HINT;
pub(crate) use fast::Masks;
use opening::{Number, Opening, refuse_row};
use tiltrack_core::maze::RowBits;

use super::model::Maze;
use crate::input::wording::counted;
use crate::input::{InputError, Scanner};

/// The boards of a judge file, or of any other text that `tiltrack maze solve` takes.
///
/// They are read one at a time, so a file of any length takes little memory. An error is the last
/// item.
///
/// ```
/// use tiltrack::maze::{self, Options};
///
/// let file = "2\n3 3\n#O#\n#.#\n###\n3 4\n####\nO..#\n####\n";
/// for maze in maze::read(file.as_bytes()) {
///     assert_eq!(maze?.solve(&Options::default()).lower_bound(), Some(1));
/// }
/// # Ok::<(), tiltrack::InputError>(())
/// ```
pub fn read<'a>(source: impl Read + 'a) -> impl Iterator<Item = Result<Maze, InputError>> {
    Reader::new(Scanner::new(source), Dialect::default()).boards()
}

/// As [`read`], but the edge of the text is the wall, so a block board needs no rim.
///
/// ```
/// let maze = tiltrack::maze::read_without_rim("..O\n.#.".as_bytes()).next().unwrap()?;
/// assert_eq!(maze.size(), (2, 3));
/// # Ok::<(), tiltrack::InputError>(())
/// ```
pub fn read_without_rim<'a>(
    source: impl Read + 'a,
) -> impl Iterator<Item = Result<Maze, InputError>> {
    let dialect = Dialect {
        no_rim: true,
        ..Dialect::default()
    };
    Reader::new(Scanner::new(source), dialect).boards()
}

/// Reads one board, with or without its header.
impl FromStr for Maze {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut reader = Reader::new(Scanner::new(text.as_bytes()), Dialect::default());
        let Some(maze) = reader.next()? else {
            return Err(reader.scanner.unexpected("a board"));
        };
        if reader.find_board()? {
            let error = reader
                .scanner
                .unexpected("the end of the text after one board");
            return Err(error.hint("`tiltrack::maze::read` takes several boards"));
        }
        Ok(maze)
    }
}

/// How the user wants a file understood.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dialect {
    /// `S` marks are plain floor.
    pub blind: bool,
    /// The edge of a block board's text is the wall.
    pub no_rim: bool,
}

/// What the input still holds.
#[derive(Clone, Copy)]
enum Rest {
    /// Everything: its layout is not known yet.
    Unread,
    /// So many more boards, each with its header.
    Counted(u64),
    /// Boards with headers, up to the end.
    Uncounted,
    /// One board with no header.
    Bare,
    /// One thin-wall maze.
    Thin,
    Nothing,
}

/// Reads boards one at a time, never looking past the line of a board's last row.
pub(crate) struct Reader<'a> {
    scanner: Scanner<'a>,
    dialect: Dialect,
    rest: Rest,
    /// The boards read so far.
    read: u64,
    /// The header of the first board, where telling it from a count took reading it.
    first_header: Option<[Number; 2]>,
    one_line: bool,
}

impl<'a> Reader<'a> {
    pub fn new(scanner: Scanner<'a>, dialect: Dialect) -> Self {
        Self {
            scanner,
            dialect,
            rest: Rest::Unread,
            read: 0,
            first_header: None,
            one_line: false,
        }
    }

    /// All the boards. An error is the last item.
    pub fn boards(self) -> impl Iterator<Item = Result<Maze, InputError>> {
        let mut reader = Some(self);
        iter::from_fn(move || {
            let item = reader.as_mut()?.next().transpose();
            reader.take_if(|_| !matches!(item, Some(Ok(_))));
            item
        })
    }

    /// Reads as far as it takes to tell the layout.
    fn read_layout(&mut self) -> Result<(), InputError> {
        (self.rest, self.first_header) = match Opening::read(&mut self.scanner, self.dialect)? {
            Opening::Count(boards, header) => (Rest::Counted(boards), header),
            Opening::Header(header) => (Rest::Uncounted, Some(header)),
            Opening::Row => (Rest::Bare, None),
            Opening::Posts => (Rest::Thin, None),
        };
        Ok(())
    }

    pub fn name(&self) -> &str {
        self.scanner.name()
    }

    /// The number of the latest board, from 1.
    pub fn board_number(&self) -> u64 {
        self.read
    }

    /// The fast path: the next board, if it is small, tidy and wholly in the buffer. Otherwise
    /// nothing is passed, and [`Reader::next`] reads it in full. The rows go to the end of `list`.
    #[inline]
    pub fn next_fast(&mut self, list: &mut Vec<RowBits>) -> Option<Masks> {
        let headed = matches!(self.rest, Rest::Counted(1..) | Rest::Uncounted);
        if !headed || self.one_line {
            return None;
        }
        let found = fast::board(self.scanner.buffered(), self.dialect.blind, list)?;
        self.scanner.advance_lines(found.bytes, found.lines);
        self.count_board();
        Some(found.masks)
    }

    /// The next board, if all of it has arrived and it has no fault. Otherwise nothing is passed.
    pub fn next_without_waiting(&mut self) -> Option<Maze> {
        // The first board also settles the layout, which could not be taken back.
        if self.read == 0 {
            return None;
        }
        let checkpoint = self.scanner.pause();
        let maze = self.next().ok().flatten();
        self.scanner.resume(maze.is_none().then_some(checkpoint));
        maze
    }

    /// The next board, or `None` once the input has ended as it should.
    pub fn next(&mut self) -> Result<Option<Maze>, InputError> {
        if let Rest::Unread = self.rest {
            self.read_layout()?;
        }
        let maze = match self.first_header.take() {
            Some(header) => self.read_headed(header)?,
            None if self.find_board()? => self.read_board()?,
            None => return Ok(None),
        };
        self.count_board();
        Ok(Some(if self.dialect.blind {
            maze.blind()
        } else {
            maze
        }))
    }

    /// Passes the white space before a board, and says whether one follows.
    fn find_board(&mut self) -> Result<bool, InputError> {
        let line_ends = self.scanner.skip_white()?;
        let ended = self.scanner.peek()?.is_none();
        if let (0, Rest::Counted(_)) = (self.read, self.rest) {
            refuse_row(&mut self.scanner, true)?;
        }
        let (expected, hint) = match self.rest {
            Rest::Counted(0) | Rest::Uncounted | Rest::Nothing if ended => return Ok(false),
            Rest::Counted(0) | Rest::Nothing => (
                format!("the end of the input after {}", counted(self.read, "board")),
                "check the count of boards, and the number of rows in the last header",
            ),
            Rest::Counted(left) if ended => (
                format!("board {} of {}", self.read + 1, self.read + left),
                "the first number of the file is the count of boards",
            ),
            _ if self.one_line && line_ends > 0 => ("no further line".into(), ONE_LINE_HINT),
            _ => return Ok(true),
        };
        Err(self.scanner.unexpected(expected).hint(hint))
    }

    fn read_board(&mut self) -> Result<Maze, InputError> {
        let board = self.read + 1;
        let mut read = |side| {
            Number::read(
                &mut self.scanner,
                format_args!("the number of {side} of board {board}"),
            )
        };
        match self.rest {
            Rest::Bare => blocks::read_bare(&mut self.scanner, self.dialect),
            Rest::Thin => thin::read(&mut self.scanner),
            _ => {
                let hint = "a header has the rows and the columns on one line, even for a square";
                let header = [
                    read("rows")?,
                    read("columns").map_err(|error| error.hint(hint))?,
                ];
                self.read_headed(header)
            }
        }
    }

    #[inline]
    fn count_board(&mut self) {
        self.read += 1;
        self.rest = match self.rest {
            Rest::Counted(left) => Rest::Counted(left - 1),
            Rest::Uncounted => Rest::Uncounted,
            Rest::Unread | Rest::Bare | Rest::Thin | Rest::Nothing => Rest::Nothing,
        };
    }

    fn read_headed(&mut self, [rows, columns]: [Number; 2]) -> Result<Maze, InputError> {
        let rows = rows.side(&self.scanner, "rows", self.dialect)?;
        let columns = columns.side(&self.scanner, "columns", self.dialect)?;
        if self.read == 0 {
            self.one_line = !self.scanner.is_at_line_end()?;
        } else if !self.one_line && !self.scanner.is_at_line_end()? {
            return Err(self
                .scanner
                .unexpected("the end of the header's line")
                .hint(ONE_LINE_HINT));
        }
        blocks::read_sized(
            &mut self.scanner,
            rows,
            columns,
            self.one_line,
            self.dialect,
        )
    }
}
