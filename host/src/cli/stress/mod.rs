//! `stress`: from someone's program to the smallest input that it fails.

mod program;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::time::Duration;

use clap::{Args, value_parser};

use self::program::{MOST_OUTPUT, Program};
use super::arguments::parse_seconds;
use super::check;
use super::failure::{Exit, Failure};
use super::signals::HeldSignals;
use super::streams::{Stderr, Streams};
use crate::draw::{TITLE, TROUBLE, styled};
use crate::input::wording::{counted, printable};
use crate::judge::{Activity, Case, Counterexample, Symptom, stress};

pub(crate) const STRESS_HELP: &str = "\
Standard output gets the input that fails and nothing else, so `> case.in` keeps it.

Exit status: 0 every run passed, 1 the command cannot be started, 2 bad usage,
4 a wrong answer, a crash, a timeout or endless output.";

/// The most of a program's text that a report quotes.
const QUOTED_LINES: usize = 10;
const QUOTED_COLUMNS: usize = 200;

/// Draws an input with someone's output for it, in styled lines.
type Picture<C> = fn(&C, &[u8]) -> Vec<String>;

#[derive(Args)]
pub(crate) struct Stress {
    /// The same seed and runs give the same inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many inputs to try, from the smallest size up to the judge's largest
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)] // so that the parser can say what is wrong with one
    timeout: Duration,
    /// Your program and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Stress {
    pub fn run<C: Case>(
        &self,
        picture: Picture<C>,
        streams: &mut Streams<'_>,
    ) -> Result<Exit, Failure> {
        // The program is in a process group of its own, so the terminal's signals reach only us.
        let signals = HeldSignals::new();
        let program = Program {
            command: &self.command,
            timeout: self.timeout,
        };
        let result = stress::<C>(self.seed, self.runs, &mut |input, activity| {
            self.show(activity, &mut streams.stderr);
            program.run(input)
        });
        streams.stderr.clear_progress();
        signals.release();

        // A Ctrl-C that was held ends the process when `signals` is dropped, so one that cuts the
        // shrinking short still gets the smallest input so far.
        match result.map_err(|error| Failure::Request(error.to_string()))? {
            Some((run, found)) => self.report(run, found, picture, streams),
            None => {
                let (runs, side) = (counted(self.runs, "run"), C::SIDES.most);
                let summary = format!("{runs} of seed {}, up to {side} by {side}", self.seed);
                streams.stderr.tell(check::message(&Ok(summary)));
                Ok(Exit::Answered)
            }
        }
    }

    fn show(&self, activity: Activity, stderr: &mut Stderr<'_>) {
        match activity {
            Activity::Searching { passed } => stderr.show_progress(
                u64::from(passed) * 100 / u64::from(self.runs),
                format_args!("{passed} of {} passed", counted(self.runs, "run")),
            ),
            Activity::Shrinking { cells, percent } => stderr.show_progress(
                percent.into(),
                format_args!("shrinking a failure: {cells} cells so far"),
            ),
        }
    }

    fn report<C: Case>(
        &self,
        run: u32,
        found: Counterexample<C>,
        picture: Picture<C>,
        streams: &mut Streams<'_>,
    ) -> Result<Exit, Failure> {
        let input = found.case.to_string();
        // Nothing may stay in the buffer, or a closed pipe would turn the status into 0.
        let stdout = streams.stdout.get_mut();
        let written = stdout
            .write_all(input.as_bytes())
            .and_then(|()| stdout.flush());

        let mut lines = vec![
            styled(TROUBLE, self.verdict(found.symptom)),
            format!(
                "Run {run} of seed {} failed. The smallest such input found is on standard output.",
                self.seed
            ),
            String::new(),
        ];
        lines.extend(quote("Your answer", &found.output, Part::Start));
        lines.extend(quote(
            "A right answer",
            found.case.answer().as_bytes(),
            Part::Start,
        ));
        if !found.log.is_empty() {
            lines.extend(quote("Your standard error", &found.log, Part::End));
        }
        lines.push(String::new());
        lines.extend(picture(&found.case, &found.output));
        for line in lines {
            streams.stderr.tell(line.trim_end());
        }
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Exit::Counterexample),
        }
    }

    fn verdict(&self, symptom: Symptom) -> String {
        match symptom {
            Symptom::Rejected(rejection) => check::message(&Err(rejection)),
            Symptom::Crash(ending) => format!("crash: the program ended with {ending}"),
            Symptom::Timeout => {
                format!(
                    "timeout: the program still ran after {} s",
                    self.timeout.as_secs_f64()
                )
            }
            Symptom::EndlessOutput => {
                format!(
                    "endless output: the program wrote over {} MB",
                    MOST_OUTPUT / 1_000_000
                )
            }
        }
    }
}

/// Which lines of a long text to quote.
enum Part {
    Start,
    End,
}

/// A title, then a few lines of `text` that are safe to print.
fn quote(title: &str, text: &[u8], part: Part) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let mut lines: Vec<_> = match part {
        Part::Start => text.lines().take(QUOTED_LINES + 1).collect(),
        Part::End => text.lines().rev().take(QUOTED_LINES + 1).collect(),
    };
    if let Some(one_too_many) = lines.get_mut(QUOTED_LINES) {
        *one_too_many = "...";
    }
    if let Part::End = part {
        lines.reverse();
    }
    let title = styled(TITLE, format_args!("{title}:"));
    let heading = if lines.is_empty() {
        format!("{title} nothing")
    } else {
        title
    };
    let quoted = lines
        .into_iter()
        .map(|line| match line.char_indices().nth(QUOTED_COLUMNS) {
            Some((cut, _)) => format!("  {}...", printable(&line[..cut])),
            None => format!("  {}", printable(line)),
        });
    [heading].into_iter().chain(quoted).collect()
}
