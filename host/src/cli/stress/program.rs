//! One run of someone's program, which may hang, crash, fork or never stop writing.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{mem, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::cli::failure::file_name;
use crate::cli::signals;
use crate::judge::{Execution, Symptom};

/// Four times the longest right answer.
pub(super) const MOST_OUTPUT: usize = 4_000_000;
/// How much of the end of standard error is kept.
const KEPT_LOG: usize = 16 * 1024;

/// The pause between looks at a running program grows from the first of these to the second.
const PAUSES: (Duration, Duration) = (Duration::from_micros(100), Duration::from_millis(10));
/// How long a pipe may stay open after the kill. Only a process that left the group can hold it.
const PIPE_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Program<'a> {
    /// Its name, then its arguments.
    pub command: &'a [OsString],
    pub timeout: Duration,
}

impl Program<'_> {
    /// Runs it on `input`. However that ends, the program and its children are dead afterwards.
    pub fn run(&self, input: &str) -> io::Result<Execution> {
        let mut group = self.start(input)?;
        let output = Capture::start(group.0.stdout().take(), |bytes| {
            bytes.truncate(MOST_OUTPUT + 1);
        })?;
        let log = Capture::start(group.0.stderr().take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(KEPT_LOG));
        })?;
        let symptom = self.watch(&mut group, &output)?;
        drop(group);
        let (output, log) = (output.finish(), log.finish());
        // A flood that ended between two looks gets the same verdict as one that was seen.
        let flood = (output.len() > MOST_OUTPUT).then_some(Symptom::EndlessOutput);
        let symptom = flood.or(symptom);
        Ok(Execution {
            symptom,
            output,
            log,
        })
    }

    fn start(&self, input: &str) -> io::Result<Group> {
        let input = input_file(input)
            .map_err(|error| io::Error::other(format!("cannot write a temporary file: {error}")))?;
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(&self.command[1..]).stdin(input);
            command.stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Group).map_err(|error| {
            let path = Path::new(&self.command[0]);
            let name = file_name(path);
            let hint = if path.is_file() && path.file_name() == Some(path.as_os_str()) {
                format!("\nhint: a program in this folder is `./{name}`")
            } else if !path.exists() && name.contains(' ') {
                "\nhint: no shell reads the command, so put no quotes around all of it".into()
            } else {
                String::new()
            };
            io::Error::other(format!("cannot start {name}: {error}{hint}"))
        })
    }

    /// Waits until the program ends or must be ended.
    fn watch(&self, group: &mut Group, output: &Capture) -> io::Result<Option<Symptom>> {
        let started = Instant::now();
        loop {
            // The clock is read first, so that a program is late only if it is seen running later.
            let elapsed = started.elapsed();
            // Asking the group would wait for the program's children too.
            let status = group.0.inner_mut().try_wait()?;
            match status {
                _ if signals::is_one_waiting() => return Err(io::Error::other("interrupted")),
                Some(status) if status.success() => return Ok(None),
                Some(status) => return Ok(Some(Symptom::Crash(status.to_string()))),
                None if output.bytes().len() > MOST_OUTPUT => {
                    return Ok(Some(Symptom::EndlessOutput));
                }
                None if elapsed > self.timeout => return Ok(Some(Symptom::Timeout)),
                None => thread::sleep((elapsed / 8).clamp(PAUSES.0, PAUSES.1)),
            }
        }
    }
}

/// A file, unlike a pipe, never blocks us, and suits the contest programs that map their input.
fn input_file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// A program and all that it has started. Dropping it kills them.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left for it to do.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().kill();
    }
}

/// What a thread has read from a pipe so far.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the thread ends.
    done: Receiver<()>,
}

impl Capture {
    /// After each read, `trim` keeps the bytes within bounds.
    fn start(pipe: Option<impl Read + Send + 'static>, trim: fn(&mut Vec<u8>)) -> io::Result<Self> {
        let mut pipe = pipe.expect("the stream is piped");
        let (reading, done) = mpsc::channel();
        let bytes = Arc::default();
        let shared = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let (_reading, mut chunk) = (reading, [0; 16 * 1024]);
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = lock(&shared);
                bytes.extend(&chunk[..length]);
                trim(&mut bytes);
            }
        })?;
        Ok(Self { bytes, done })
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        lock(&self.bytes)
    }

    fn finish(self) -> Vec<u8> {
        let _ = self.done.recv_timeout(PIPE_TIMEOUT);
        mem::take(&mut self.bytes())
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().expect("no thread panics while it holds this")
}
