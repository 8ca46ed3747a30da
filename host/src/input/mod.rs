//! Text as users save it, with errors that say where.
//!
//! [`Lines`] decodes the bytes and hands out a [`Line`] at a time, whatever ends it. A
//! [`StrictReader`] forgives nothing. Both fail with an [`InputError`].

mod error;
mod line;
mod lines;
mod moves;
mod strict;
mod titles;
pub(crate) mod wording;

pub use error::{ArgumentError, InputError};
pub(crate) use error::{Place, Result};
pub(crate) use line::{BLANKS, Line};
pub(crate) use lines::Lines;
pub(crate) use moves::Moves;
pub(crate) use strict::{StrictReader, Validator};
pub(crate) use titles::Titles;
