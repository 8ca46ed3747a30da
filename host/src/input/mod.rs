//! Text as users save it, read in constant memory, with errors that say where.
//!
//! A [`Scanner`] decodes the bytes and knows its place. `number`, `moves` and `title` teach it what
//! both problems' files hold, and it forgives whatever has only one meaning. A [`StrictReader`]
//! forgives nothing. Both fail with an [`InputError`].

mod decimal;
mod error;
mod moves;
mod number;
mod scanner;
mod strict;
mod title;
pub(crate) mod wording;

pub use error::{ArgumentError, InputError};
pub(crate) use error::{Doubt, Place};
pub(crate) use moves::Moves;
pub(crate) use scanner::{Scanner, is_line_end};
pub(crate) use strict::{StrictReader, Validator};
pub(crate) use title::{Line, Titles};
