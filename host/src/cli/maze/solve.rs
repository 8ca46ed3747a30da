//! `maze solve`: the pool's threads turn batches of boards into text, which is printed in order.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use super::{DialectArgs, SearchArgs, caption, print};
use crate::cli::arguments::{Format, parse_seconds};
use crate::cli::failure::{Exit, Failure};
use crate::cli::signals::{self, HeldSignals};
use crate::cli::streams::Streams;
use crate::input::wording::counted;
use crate::maze::solve::batch::Batch;
use crate::maze::solve::pool::{Pool, Task};
use crate::maze::solve::{Detail, Puzzle, Report, Solver};
use crate::maze::{Answer, Options, Progress, Status};

/// What the line of a judge's board takes, to reserve room in one go.
const USUAL_LINE_BYTES: usize = 8;

pub(super) const INPUT_HELP: &str = "\
Input: the number of boards, then for each `ROWS COLUMNS` and its rows, in `#` wall, `.` floor,
`O` exit, `S` start and `P` pit. One board needs no numbers. A micromouse maze (`o---o`) works too.";

#[derive(Args)]
pub(crate) struct Solve {
    /// The boards, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
    /// End each board's search after this long. With no --budget, it may use all of that time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(allow_negative_numbers = true)] // so that the parser can say what is wrong with one
    time_limit: Option<Duration>,
    #[command(flatten)]
    dialect: DialectArgs,
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The most boards to solve at once [default: the number of cores, up to 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Solve {
    pub fn run(&self, streams: &mut Streams<'_>) -> Result<Exit, Failure> {
        let is_stored = streams.inputs.is_file(&self.file);
        let reader = self.dialect.reader(streams.inputs.open(&self.file)?);
        let request = Request {
            options: match (self.time_limit, self.search.budget) {
                (Some(_), None) => self.search.options().until_stopped(),
                _ => self.search.options(),
            },
            time_limit: self.time_limit,
            format: self.format,
            explains_xhae: streams.stderr.is_terminal && self.format == Format::Judge,
        };
        let mut pool = Pool::new(request, reader, self.threads.map(usize::from));
        let mut summary = Summary::default();
        loop {
            while pool.read_ahead(is_stored) {
                summary.add(print_next(&mut pool, streams)?);
            }
            // The next board has not arrived. Whoever feeds us sees every answer first.
            streams.stdout.flush()?;
            if !pool.wait_for_board()? {
                break;
            }
        }
        if let Some((board, limit)) = summary.over_limit {
            streams.stderr.tell(format_args!(
                "note: board {board}: XHAE says only that no plan fits in {}. Try --max-tilts none.",
                counted(limit, "tilt")
            ));
        }
        Ok(match summary.has_unknown {
            true => Exit::Undecided,
            false => Exit::Answered,
        })
    }
}

/// Prints the answers to the oldest batch. A signal that comes meanwhile ends its search, and takes
/// effect once those answers are out.
fn print_next(pool: &mut Pool<'_, Request>, streams: &mut Streams<'_>) -> io::Result<Summary> {
    let is_slow = pool.has_large();
    if is_slow {
        streams.stdout.flush()?;
    }
    let held = is_slow.then(HeldSignals::new);
    let printed = pool.next(|(percent, caption)| streams.stderr.show_progress(percent, caption));
    let printed = printed.unwrap_or_default();
    held.iter().for_each(HeldSignals::release);

    streams.stderr.clear_progress();
    let mut written = 0;
    for (end, note) in printed.notes {
        streams.stdout.write_all(&printed.text[written..end])?;
        streams.stdout.flush()?;
        streams.stderr.tell(note);
        written = end;
    }
    streams.stdout.write_all(&printed.text[written..])?;
    if is_slow {
        streams.stdout.flush()?;
    }
    Ok(printed.summary)
}

/// What is asked of every board.
#[derive(Clone, Copy)]
struct Request {
    options: Options,
    time_limit: Option<Duration>,
    format: Format,
    /// Whether to tell an `XHAE` that is only over the limit from an impossible board.
    explains_xhae: bool,
}

/// The percentage and the caption of a progress bar.
type Bar = (u64, String);

/// The answers to a batch.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    /// Lines for standard error, each with the length of the text that comes before it.
    notes: Vec<(usize, String)>,
    summary: Summary,
}

/// What is left to say once the answers are out.
#[derive(Default)]
struct Summary {
    has_unknown: bool,
    /// The number of the first board that is over its limit, and that limit, if the request asks.
    over_limit: Option<(u64, usize)>,
}

impl Summary {
    fn add(&mut self, later: Self) {
        self.has_unknown |= later.has_unknown;
        self.over_limit = self.over_limit.or(later.over_limit);
    }
}

/// Why a search was told to end.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    OutOfTime,
    /// By a signal or by the pool, so no further board is wanted either.
    Cancelled,
}

impl Task for Request {
    type Progress = Bar;
    type Output = Printed;

    fn run(&self, batch: &Batch, report: Report<'_, Bar>) -> Printed {
        let (mut solver, mut printed) = (Solver::new(&self.options), Printed::default());
        printed.text.reserve(batch.len() * USUAL_LINE_BYTES);
        let _ = batch.try_for_each(|number, puzzle| {
            let wants_over_limit = self.explains_xhae && printed.summary.over_limit.is_none();
            let detail = match self.format {
                Format::Json => Detail::Conflict,
                Format::Judge if wants_over_limit => Detail::Traps,
                Format::Judge => Detail::Plan,
            };
            let (answer, cut) = self.solve(&mut solver, puzzle, detail, report);
            print::line(answer, self.format, &mut printed.text);
            let advice = match cut.and(self.time_limit) {
                Some(_) => "Try a longer --time-limit.",
                None => "Try a larger --budget.",
            };
            if let Some(note) = print::shortfall(answer, self.format, advice) {
                let note = format!("note: board {number}: {note}");
                printed.notes.push((printed.text.len(), note));
            }
            printed.summary.add(Summary {
                has_unknown: answer.status() == Status::Unknown,
                over_limit: (wants_over_limit && answer.status() == Status::OverLimit)
                    .then(|| Some(number).zip(self.options.limit_for(puzzle)))
                    .flatten(),
            });
            break_if(cut == Some(Cut::Cancelled))
        });
        printed
    }
}

impl Request {
    /// Searches one board within the time limit.
    #[inline(always)]
    fn solve<'a>(
        &self,
        solver: &'a mut Solver,
        puzzle: Puzzle<'_>,
        detail: Detail,
        report: Report<'_, Bar>,
    ) -> (&'a Answer, Option<Cut>) {
        let (clock, mut cut) = (self.time_limit.map(|limit| (Instant::now(), limit)), None);
        let answer = solver.solve(puzzle, detail, &mut |progress: Progress| {
            let time_used = clock.map(|(start, limit)| start.elapsed().div_duration_f64(limit));
            let bar = match time_used {
                Some(share) => ((100.0 * share) as u64, caption(progress, "the time")),
                None => (progress.percent(), caption(progress, "the budget")),
            };
            if report(bar).is_break() || signals::is_one_waiting() {
                cut = Some(Cut::Cancelled);
            } else if time_used >= Some(1.0) {
                cut = Some(Cut::OutOfTime);
            }
            break_if(cut.is_some())
        });
        (answer, cut)
    }
}

fn break_if(must_end: bool) -> ControlFlow<()> {
    if must_end { Break(()) } else { Continue(()) }
}
