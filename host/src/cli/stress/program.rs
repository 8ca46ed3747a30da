//! One run of someone's program, which may hang, crash, fork or never stop writing.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use super::hints;
use crate::cli::failure::file_name;
use crate::cli::signals;
use crate::judge::{Execution, Symptom};

/// Four times the longest right answer.
pub(super) const MOST_OUTPUT: usize = 4_000_000;
/// How much of the end of standard error is kept.
const KEPT_LOG: usize = 16 * 1024;

/// The pause between looks at a running program grows from the first of these to the second.
const PAUSES: (Duration, Duration) = (Duration::from_micros(100), Duration::from_millis(10));
/// How long a pipe is read after the kill. Only a process that left the group can keep it open.
const PIPE_TIMEOUT: Duration = Duration::from_secs(1);

/// The status of `env` or a shell that did not find its command.
const NOT_FOUND: i32 = 127;

pub(super) struct Program<'a> {
    /// Its name, then its arguments.
    pub command: &'a [OsString],
    pub timeout: Duration,
}

impl Program<'_> {
    /// Runs it on `input`. However that ends, the program and its children are dead afterwards, and
    /// the threads that read from them have ended.
    pub fn run(&self, input: &str) -> io::Result<Execution> {
        refuse_if_interrupted()?;
        let mut group = self.start(input)?;
        let (stdout, stderr) = group.take_pipes();
        let (is_flooded, killed_at) = (AtomicBool::new(false), OnceLock::new());
        let trim_output = |bytes: &mut Vec<u8>| {
            is_flooded.fetch_or(bytes.len() > MOST_OUTPUT, SeqCst);
            bytes.truncate(MOST_OUTPUT);
        };
        let trim_log =
            |bytes: &mut Vec<u8>| drop(bytes.drain(..bytes.len().saturating_sub(KEPT_LOG)));

        thread::scope(|scope| {
            let new = thread::Builder::new;
            let output = new().spawn_scoped(scope, || capture(stdout, trim_output, &killed_at));
            let log = new().spawn_scoped(scope, || capture(stderr, trim_log, &killed_at));
            // Nothing may return before the kill, or the scope would wait for the readers for ever.
            let is_late = self.watch(&mut group, &is_flooded);
            let status = group.end();
            killed_at.get_or_init(Instant::now);
            let [output, log] =
                [output?, log?].map(|it| it.join().expect("a reader does not panic"));
            let symptom = match is_late? {
                // A flood that ended between two looks gets the same verdict as one that was seen.
                _ if is_flooded.load(SeqCst) => Some(Symptom::EndlessOutput),
                true => Some(Symptom::Timeout),
                false => self.crash(status?)?,
            };
            Ok(Execution {
                symptom,
                output,
                log,
            })
        })
    }

    fn start(&self, input: &str) -> io::Result<Group> {
        let input = input_file(input)
            .map_err(|error| io::Error::other(format!("cannot write a temporary file: {error}")))?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Group::start(command)
            .map_err(|error| self.cannot_start(hints::cause(&self.command[0], &error)))
    }

    /// Waits until the program ends or must be ended, and says whether it ran out of time.
    fn watch(&self, group: &mut Group, is_flooded: &AtomicBool) -> io::Result<bool> {
        let started = Instant::now();
        loop {
            // The clock is read first, so that a program is late only if it is seen running later.
            let elapsed = started.elapsed();
            let is_over = group.has_ended()? || is_flooded.load(SeqCst);
            refuse_if_interrupted()?;
            if is_over || elapsed > self.timeout {
                return Ok(!is_over);
            }
            thread::sleep((elapsed / 8).clamp(PAUSES.0, PAUSES.1));
        }
    }

    fn crash(&self, status: ExitStatus) -> io::Result<Option<Symptom>> {
        // With `#!/usr/bin/env python3`, it is `env` that starts and then fails to find the rest.
        if status.code() == Some(NOT_FOUND)
            && let Some(cause) = hints::for_line_end(&self.command[0])
        {
            return Err(self.cannot_start(cause));
        }
        Ok((!status.success()).then(|| Symptom::Crash(status.to_string())))
    }

    fn cannot_start(&self, cause: String) -> io::Error {
        let name = file_name(Path::new(&self.command[0]));
        io::Error::other(format!("cannot start {name}: {cause}"))
    }
}

fn refuse_if_interrupted() -> io::Result<()> {
    match signals::is_one_waiting() {
        true => Err(io::Error::other("interrupted")),
        false => Ok(()),
    }
}

/// A file, unlike a pipe, never blocks us, and suits the contest programs that map their input.
fn input_file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Reads `pipe` to its end, or until it is overdue. After each read, `trim` keeps the bytes within
/// bounds.
fn capture(
    mut pipe: impl Pipe,
    trim: impl Fn(&mut Vec<u8>),
    killed_at: &OnceLock<Instant>,
) -> Vec<u8> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 16 * 1024]);
    while (killed_at.get()).is_none_or(|moment| moment.elapsed() < PIPE_TIMEOUT) {
        if pipe.becomes_ready() {
            let Ok(length @ 1..) = pipe.read(&mut chunk) else {
                break;
            };
            bytes.extend(&chunk[..length]);
            trim(&mut bytes);
        }
    }
    bytes
}

trait Pipe: Read {
    /// Waits a moment, and says whether a read is then sure to return.
    fn becomes_ready(&self) -> bool;
}

#[cfg(unix)]
impl<T: Read + std::os::fd::AsFd> Pipe for T {
    fn becomes_ready(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, poll};

        let moment = (PIPE_TIMEOUT / 10).try_into().expect("it is short");
        poll(&mut [PollFd::new(self, PollFlags::IN)], Some(&moment)) == Ok(1)
    }
}

/// No process can leave a job, so the kill closes every pipe.
#[cfg(windows)]
impl<T: Read> Pipe for T {
    fn becomes_ready(&self) -> bool {
        true
    }
}
