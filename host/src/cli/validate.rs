//! `validate`, in the conventions of testlib and Kattis.

use std::path::PathBuf;

use clap::Args;

use super::check::{self, TestLabels};
use super::streams::Streams;
use crate::input::{StrictReader, Validator};
use crate::judge::Rejection;

pub(crate) const EXIT_STATUS_HELP: &str = "\
Exit status: 0 valid, 3 invalid or a bad call.
With --kattis: 42 valid, 43 invalid, 3 a bad call.";

#[derive(Args)]
pub(crate) struct Validate {
    /// The input to validate, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Exit as Kattis and DOMjudge expect
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    _labels: TestLabels,
}

impl Validate {
    pub fn run(&self, validator: Validator, streams: &mut Streams<'_>) -> u8 {
        let opened = streams.stdin.or_open_bytes(&self.file);
        let summary = opened
            .and_then(|(name, mut bytes)| StrictReader::validate(&name, &mut bytes, validator));
        let is_invalid = summary.as_ref().is_err_and(|error| !error.is_unreadable());
        let verdict = summary.map_err(Rejection::BadInput);
        streams.stderr.tell(check::message(&verdict));
        // testlib has one status for a bad input and a bad call, but Kattis tells them apart.
        match is_invalid && self.kattis {
            true => check::KATTIS_REJECTED,
            false => check::status(&verdict, self.kattis),
        }
    }
}
