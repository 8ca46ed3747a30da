//! `check`, in the conventions of testlib and Kattis.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::failure::{file_name, with_flags};
use super::output_file::{Kind, OutputFile, has_xml_root};
use super::streams::{Inputs, Stderr, Streams};
use crate::input::Lines;
use crate::judge::{Rejection, Verdict};

pub(crate) const EXIT_STATUS_HELP: &str = "\
Exit status: 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL (the input, the jury or the call).
With --kattis: 42 accepted, 43 rejected, 3 FAIL. Kattis's flags, such as case_sensitive, are ignored.";

const KATTIS_ACCEPTED: u8 = 42;
pub(super) const KATTIS_REJECTED: u8 = 43;

const REPORT: Kind = Kind {
    name: "a checker's report",
    recognise: |text| {
        let outcomes = [OK, WRONG_ANSWER, WRONG_FORMAT, FAIL];
        let is_verdict = (outcomes.iter()).any(|it| text.starts_with(&format!("{} ", it.name)));
        let has_only_hints = text.lines().skip(1).all(|it| it.starts_with("hint: "));
        (is_verdict && has_only_hints) || has_xml_root(text, "result")
    },
    // The judge system may have made the file, and hold it open.
    is_written_in_place: true,
};

#[derive(Args)]
pub(crate) struct Call {
    /// The problem's input
    input: PathBuf,
    /// The output to judge (with --kattis: the jury's answer)
    output: PathBuf,
    /// The jury's answer, which is judged too (with --kattis: the feedback folder)
    #[arg(required_if_eq("kattis", "true"))]
    answer: Option<PathBuf>,
    /// A file to write the verdict to
    report: Option<PathBuf>,
    /// Write the report in testlib's XML
    #[arg(value_name = "-appes", allow_hyphen_values = true)]
    appes: Option<PathBuf>,
    /// Follow Kattis and DOMjudge: INPUT ANSWER FEEDBACK_DIR, with the output on standard input
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    _ignored: IgnoredOptions,
}

// What testlib's callers and BAPCtools may add to a call. (A doc comment would replace the help text of each
// command that takes these.)
#[derive(Args)]
pub(super) struct IgnoredOptions {
    /// Ignored, as is --group NAME: every test has the same rules
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    testset: Vec<OsString>,
    #[arg(long, hide = true, allow_hyphen_values = true)]
    group: Vec<OsString>,
    #[arg(long = "constraints_file", hide = true)]
    constraints_file: Option<OsString>,
}

/// What a checker reads.
pub(crate) struct Files<'a> {
    pub input: Lines<'a>,
    pub output: Lines<'a>,
    pub jury: Option<Lines<'a>>,
}

impl Call {
    /// Delivers the verdict of `judge` as the convention asks, and gives the exit status.
    pub fn answer(
        &self,
        streams: &mut Streams<'_>,
        judge: impl FnOnce(Files<'_>, &mut Stderr<'_>) -> Verdict,
    ) -> u8 {
        let verdict = self.judge_and_report(streams, judge);
        streams.stderr.tell(message(&verdict));
        status(&verdict, self.kattis)
    }

    fn judge_and_report(
        &self,
        streams: &mut Streams<'_>,
        judge: impl FnOnce(Files<'_>, &mut Stderr<'_>) -> Verdict,
    ) -> Verdict {
        if let Some(word) = self.stray_word() {
            return Err(Rejection::Fail(format!(
                "unexpected argument `{}`",
                file_name(word)
            )));
        }
        let report = self.report_path().map(|it| OutputFile::new(&it, &REPORT));
        let report = report.transpose().map_err(Rejection::fail)?;

        let verdict = self.judge_files(&mut streams.inputs, |files| {
            judge(files, &mut streams.stderr)
        });
        if let Some(report) = report {
            let mut text = match self.appes {
                Some(_) => xml_report(&verdict),
                None => message(&verdict).into_bytes(),
            };
            text.push(b'\n');
            report.write(&text, streams).map_err(Rejection::fail)?;
        }
        verdict
    }

    fn judge_files(
        &self,
        inputs: &mut Inputs<'_>,
        judge: impl FnOnce(Files<'_>) -> Verdict,
    ) -> Verdict {
        let (output, jury) = match self.kattis {
            true => (Path::new("-"), Some(&self.output)),
            false => (self.output.as_path(), self.answer.as_ref()),
        };
        let input = inputs.open(&self.input).map_err(Rejection::fail)?;
        // As in testlib, an output that cannot be opened is the contestant's fault.
        let (mut output, missing) = match inputs.open(output) {
            Ok(output) => (output, None),
            Err(error) if output == Path::new("-") => return Err(Rejection::fail(error)),
            Err(error) => (Lines::new(io::empty()), Some(error)),
        };
        // A folder opens, and fails only when read. That is the caller's fault.
        output.has_more().map_err(Rejection::fail)?;
        let jury = jury.map(|path| inputs.open(path));
        let mut jury = jury.transpose().map_err(Rejection::fail)?;
        // Judge systems always name an answer file, so an empty one stands for none.
        if let Some(answer) = &mut jury
            && !answer.find_word().map_err(Rejection::fail)?
        {
            jury = None;
        }
        match (
            judge(Files {
                input,
                output,
                jury,
            }),
            missing,
        ) {
            (Err(rejection), _) if !rejection.blames_the_output() => Err(rejection),
            (_, Some(error)) => Err(Rejection::WrongFormat(error)),
            (verdict, None) => verdict,
        }
    }

    fn stray_word(&self) -> Option<&PathBuf> {
        match self.kattis {
            true => self.report.as_ref(),
            false => {
                (self.appes.as_ref()).filter(|it| !it.as_os_str().eq_ignore_ascii_case("-appes"))
            }
        }
    }

    fn report_path(&self) -> Option<PathBuf> {
        match self.kattis {
            true => self
                .answer
                .as_ref()
                .map(|folder| folder.join("judgemessage.txt")),
            false => self.report.clone(),
        }
    }
}

/// Drops the flags that Kattis defines for its default checker, which a package may pass to any
/// checker. No other word is dropped, since it may be a mistyped option that changes the verdict.
pub(super) fn without_comparison_flags(args: Vec<OsString>) -> Vec<OsString> {
    let is_kattis = args.iter().any(|arg| arg == "--kattis");
    let (mut words, mut kept) = (args.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        match word.to_str().filter(|_| is_kattis) {
            Some("case_sensitive" | "space_change_sensitive") => {}
            Some("float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance") => {
                words.next();
            }
            _ => kept.push(word),
        }
    }
    kept
}

/// Fails a `check` or a `validate` whose arguments make no sense.
pub(crate) fn refuse_call(reason: String, streams: &mut Streams<'_>) -> u8 {
    let verdict = Err(Rejection::Fail(reason));
    streams.stderr.tell(message(&verdict));
    status(&verdict, false)
}

/// A kind of verdict, as the judge systems know it.
struct Outcome {
    /// How testlib starts its message.
    name: &'static str,
    xml_name: &'static str,
    testlib_status: u8,
    kattis_status: u8,
}

const fn outcome(name: &'static str, xml_name: &'static str, statuses: [u8; 2]) -> Outcome {
    let [testlib_status, kattis_status] = statuses;
    Outcome {
        name,
        xml_name,
        testlib_status,
        kattis_status,
    }
}

const OK: Outcome = outcome("ok", "accepted", [0, KATTIS_ACCEPTED]);
const WRONG_ANSWER: Outcome = outcome("wrong answer", "wrong-answer", [1, KATTIS_REJECTED]);
const WRONG_FORMAT: Outcome = outcome(
    "wrong output format",
    "presentation-error",
    [2, KATTIS_REJECTED],
);
const FAIL: Outcome = outcome("FAIL", "fail", [3, 3]);

/// The kind of a verdict, and its reason.
fn parts(verdict: Result<&String, &Rejection>) -> (Outcome, String) {
    match verdict {
        Ok(summary) => (OK, summary.clone()),
        Err(Rejection::WrongAnswer(reason)) => (WRONG_ANSWER, reason.clone()),
        Err(Rejection::WrongFormat(error)) => (WRONG_FORMAT, error.to_string()),
        Err(Rejection::BadInput(error)) => (FAIL, with_flags(error)),
        Err(Rejection::OverBudget(board)) => {
            let reason = "the budget ran out before XHAE was settled; try a larger --budget";
            (FAIL, format!("board {board}: {reason}"))
        }
        Err(Rejection::Fail(reason)) => (FAIL, reason.clone()),
        Err(Rejection::AtBoard(_, cause)) => parts(Err(cause)),
    }
}

/// Why an output was rejected, or could not be judged.
pub(super) fn reason(rejection: Rejection) -> String {
    parts(Err(&rejection)).1
}

/// The verdict as testlib words it.
pub(super) fn message(verdict: &Verdict) -> String {
    let (outcome, reason) = parts(verdict.as_ref());
    format!("{} {reason}", outcome.name)
}

/// The report that testlib writes for `-appes`.
fn xml_report(verdict: &Verdict) -> Vec<u8> {
    let (outcome, reason) = parts(verdict.as_ref());
    let mut xml = Writer::new(Vec::new());
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
        .and_then(|()| {
            let result = xml
                .create_element("result")
                .with_attribute(("outcome", outcome.xml_name));
            result.write_text_content(BytesText::new(&reason)).map(drop)
        })
        .expect("writing to memory cannot fail");
    xml.into_inner()
}

/// The exit status that a judge system expects.
pub(super) fn status(verdict: &Verdict, kattis: bool) -> u8 {
    let (outcome, _) = parts(verdict.as_ref());
    match kattis {
        true => outcome.kattis_status,
        false => outcome.testlib_status,
    }
}
