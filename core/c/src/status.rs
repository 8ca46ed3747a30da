//! The codes that every function returns, and their messages.

use core::ffi::{CStr, c_char};

use tiltrack_core::coaster::SurveyError;
use tiltrack_core::maze::Fault;

/// How a call ended. Later releases may add codes, but never renumber them.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
#[expect(
    non_camel_case_types,
    clippy::upper_case_acronyms,
    reason = "these are C's names"
)]
pub enum Status {
    /// The call did its work. This is the only code that is 0.
    OK = 0,
    /// The search proved that no plan fits the limit. The judge's word for this is XHAE.
    NO_PLAN = 1,
    /// The callback stopped the search, which has proved nothing.
    STOPPED = 2,
    /// The route has no moves left.
    END_OF_ROUTE = 3,

    /// A pointer that may not be NULL is NULL.
    NULL_POINTER = 4,
    /// A pointer is not aligned for its type.
    MISALIGNED = 5,
    /// A length, size or count is so large that it must have been negative.
    BAD_LENGTH = 6,
    /// The object was never initialised, or its last initialisation failed.
    UNINITIALISED = 7,
    /// The memory is smaller than TILTRACK_MEMORY_MIN.
    MEMORY_TOO_SMALL = 8,
    /// The limit is past TILTRACK_MAX_TILTS.
    LIMIT_TOO_LARGE = 9,

    /// A character of the board has no meaning in its place.
    BAD_CHARACTER = 10,
    /// A row of the board is not as long as the first.
    ROW_LENGTH = 11,
    /// The board has more than 11 by 11 cells inside its rim.
    BOARD_TOO_LARGE = 12,
    /// The rim is open where there is no exit or pit.
    GAP_IN_RIM = 13,
    /// The board has no exit.
    NO_EXIT = 14,
    /// The board has no floor.
    NO_FLOOR = 15,
    /// The board has a fault with no code of its own.
    BAD_BOARD = 16,
    /// A start is a wall, an exit or a pit, or is off the board.
    NOT_FLOOR = 17,
    /// The list of starts is empty.
    NO_START = 18,

    /// A side of the grid is not from 1 to 65,535.
    BAD_GRID_SIZE = 19,
    /// Some cells of the grid have no value yet.
    TOO_FEW_VALUES = 20,
    /// Every cell of the grid has its value already.
    TOO_MANY_VALUES = 21,
    /// No track misses exactly the cell that was named, or none was named and one must go.
    BAD_SKIP = 22,
    /// The route has fewer moves than the seek asks for.
    SEEK_PAST_END = 23,
    /// A blank line lies between the rows of the board.
    BLANK_LINE = 24,
}

pub(crate) type Result<T = ()> = core::result::Result<T, Status>;

impl Status {
    /// Runs the body of an exported function, so that it can use `?`.
    pub(crate) fn of(body: impl FnOnce() -> Result) -> Self {
        body().err().unwrap_or(Self::OK)
    }
}

impl From<Fault> for Status {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::BadCharacter => Self::BAD_CHARACTER,
            Fault::RowLength => Self::ROW_LENGTH,
            Fault::TooLarge => Self::BOARD_TOO_LARGE,
            Fault::GapInRim => Self::GAP_IN_RIM,
            Fault::NoExit => Self::NO_EXIT,
            Fault::NoFloor => Self::NO_FLOOR,
            Fault::BlankLine => Self::BLANK_LINE,
            _ => Self::BAD_BOARD,
        }
    }
}

impl From<SurveyError> for Status {
    fn from(error: SurveyError) -> Self {
        match error {
            SurveyError::TooManyValues => Self::TOO_MANY_VALUES,
            _ => Self::TOO_FEW_VALUES,
        }
    }
}

const MESSAGES: &[(Status, &CStr)] = &[
    (Status::OK, c"no error"),
    (Status::NO_PLAN, c"no plan fits the limit"),
    (Status::STOPPED, c"the search was stopped"),
    (Status::END_OF_ROUTE, c"the route has no moves left"),
    (Status::NULL_POINTER, c"a pointer is null"),
    (Status::MISALIGNED, c"a pointer is misaligned"),
    (Status::BAD_LENGTH, c"a length is negative"),
    (Status::UNINITIALISED, c"the object is not initialised"),
    (Status::MEMORY_TOO_SMALL, c"the memory is too small"),
    (Status::LIMIT_TOO_LARGE, c"a plan holds at most 64 tilts"),
    (Status::BAD_CHARACTER, c"this character has no meaning here"),
    (Status::ROW_LENGTH, c"the row is not as long as the first"),
    (
        Status::BOARD_TOO_LARGE,
        c"the board has more than 11 by 11 cells inside its rim",
    ),
    (Status::GAP_IN_RIM, c"the rim has a gap"),
    (Status::NO_EXIT, c"the board has no exit"),
    (Status::NO_FLOOR, c"the board has no floor"),
    (Status::BAD_BOARD, c"the text is not a board"),
    (Status::NOT_FLOOR, c"the cell is not floor"),
    (Status::NO_START, c"the ball needs a cell to start on"),
    (Status::BAD_GRID_SIZE, c"a side is not from 1 to 65,535"),
    (
        Status::TOO_FEW_VALUES,
        c"the grid has more cells than values",
    ),
    (Status::TOO_MANY_VALUES, c"there are more values than cells"),
    (Status::BAD_SKIP, c"no track skips exactly those cells"),
    (Status::SEEK_PAST_END, c"the route is not that long"),
    (Status::BLANK_LINE, c"a blank line parts the rows"),
];

/// A `tiltrack_status` in words, such as "the rim has a gap".
///
/// The string is a constant and is never NULL, whatever the number.
#[unsafe(no_mangle)]
pub extern "C" fn tiltrack_status_message(status: i32) -> *const c_char {
    let known = MESSAGES.iter().find(|(code, _)| *code as i32 == status);
    known.map_or(c"unknown status", |(_, text)| text).as_ptr()
}
