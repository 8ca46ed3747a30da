//! Answers as solvers print them: words of `L`, `R`, `U` and `D`.

use tiltrack_core::Move;

use super::error::InputError;
use super::scanner::Scanner;
use super::wording::{QUOTED, letters};

/// More white space than this in one place is taken for a solver that will never stop.
const MAX_PADDING: u32 = 1_000_000;

/// A word of moves, or as much of it as was asked for.
#[derive(Default)]
pub(crate) struct Moves {
    pub moves: Vec<Move>,
    /// The word goes on past `moves`.
    pub is_cut: bool,
}

impl Scanner<'_> {
    /// Passes the white space before an answer, and says whether anything follows it.
    pub fn find_answer(&mut self) -> Result<bool, InputError> {
        for _ in 0..=MAX_PADDING {
            if !self.skip_one_white()? {
                return Ok(self.peek()?.is_some());
            }
        }
        Err(self.mismatch(
            self.place(),
            "an answer or the end",
            "over a million blanks",
        ))
    }

    /// Reads a word of at most `most` moves. It is empty only if white space or the end is next.
    pub fn moves(&mut self, most: usize, expected: &str) -> Result<Moves, InputError> {
        let (start, mut moves) = (self.place(), Vec::new());
        while let Some(byte) = self.peek_in_word()? {
            let Some(step) = Move::from_letter(byte.into()) else {
                let hint = b"lrud"
                    .contains(&byte)
                    .then_some("moves are capital letters");
                // A short word is quoted whole. In a long one, the place of the fault matters more.
                let error = match moves.len() < QUOTED {
                    true => self.unexpected_word(start, &letters(&moves), expected),
                    false => self.unexpected(expected),
                };
                return Err(error.hint(hint));
            };
            if moves.len() == most {
                return Ok(Moves {
                    moves,
                    is_cut: true,
                });
            }
            moves.push(step);
            self.advance(1);
        }
        Ok(Moves {
            moves,
            is_cut: false,
        })
    }

    /// Requires that no further answer follows.
    pub fn end_answers(&mut self) -> Result<(), InputError> {
        if self.find_answer()? {
            return Err(self.unexpected("nothing after the last answer"));
        }
        Ok(())
    }
}
