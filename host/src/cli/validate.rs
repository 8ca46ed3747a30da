//! `validate`, in the conventions of testlib and Kattis.

use std::ffi::OsString;
use std::path::{Path, PathBuf, is_separator};

use clap::Args;

use super::check::{self, TestLabels};
use super::streams::Streams;
use crate::input::{StrictReader, Validator};
use crate::judge::Rejection;

pub(crate) const EXIT_STATUS_HELP: &str = "\
Exit status: 0 valid, 3 invalid or a bad call.
With --kattis: 42 valid, 43 invalid, 3 a bad call. Unknown arguments after it are ignored, from
the first that is no path. So are testlib's --testCase and its three --test...FileName options.";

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
    // What testlib's callers may ask a validator to write besides its verdict. We write none of it.
    #[arg(
        long = "testOverviewLogFileName",
        hide = true,
        allow_hyphen_values = true
    )]
    #[arg(aliases = ["testMarkupFileName", "testCase", "testCaseFileName"])]
    _extras: Vec<OsString>,
}

/// Whether the next `word` of a Kattis call is still meant for us, after these `paths`. The system
/// sends the input to standard input and adds a problem's own words, such as `max_n=10`. A person
/// names a file, and must be told if there is none.
pub(super) fn takes_word(paths: &[String], word: &str) -> bool {
    let path = Path::new(word);
    let is_a_word = |ending: &str| ending.starts_with(|first: char| first.is_ascii_alphabetic());
    let has_ending = (path.extension().and_then(|it| it.to_str())).is_some_and(is_a_word);
    let is_like_a_path = (has_ending || word.contains(is_separator))
        && !word.starts_with('-')
        && !word.contains('=');
    paths != ["-"] && (matches!(word, "-" | "-h") || path.exists() || is_like_a_path)
}

impl Validate {
    pub fn run(&self, validator: Validator, streams: &mut Streams<'_>) -> u8 {
        let opened = streams.inputs.open_bytes(&self.file);
        let summary = opened
            .and_then(|(name, mut bytes)| StrictReader::validate(&name, &mut bytes, validator));
        let is_invalid = summary.as_ref().is_err_and(|error| !error.is_unreadable);
        let verdict = summary.map_err(Rejection::BadInput);
        streams.stderr.tell(check::message(&verdict));
        // testlib has one status for a bad input and a bad call, but Kattis tells them apart.
        match is_invalid && self.kattis {
            true => check::KATTIS_REJECTED,
            false => check::status(&verdict, self.kattis),
        }
    }
}
