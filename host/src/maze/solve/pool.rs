//! Solves a file's boards side by side, and gives the answers back in order.
//!
//! The caller's thread reads the boards into batches and puts them in a queue, from which worker
//! threads take them. Each batch has a channel of its own for its progress and its result, so the
//! caller keeps the order by listening to the oldest channel. While it waits, it solves small
//! batches too. With one thread, or only ever one batch, no worker is started.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::Report;
use super::batch::Batch;
use crate::input::InputError;
use crate::maze::Maze;
use crate::maze::read::Reader;

/// Each large search holds its own memory, so more threads than this must be asked for.
const MOST_DEFAULT_THREADS: usize = 4;
/// Reading is an eighth of the work on small boards, so the one reader cannot feed more threads.
const MOST_THREADS_FOR_SMALL_BOARDS: usize = 8;
/// No search recurses, and small stacks keep many threads within a judge's memory cap.
const STACK_BYTES: usize = 256 * 1024;
/// The batches that may be unanswered for each worker. It bounds the memory.
const BACKLOG: usize = 6;

/// What is to be done with every batch, on whichever thread.
pub(crate) trait Task: Copy + Send + 'static {
    type Progress: Send;
    type Output: Send;

    /// If `report` breaks, it gives what it has at once.
    fn run(&self, batch: &Batch, report: Report<'_, Self::Progress>) -> Self::Output;
}

/// A batch, and the channel to the caller.
type Job<T> = (Batch, Sender<Event<T>>);

enum Event<T: Task> {
    Progress(T::Progress),
    Done(T::Output),
}

struct Unanswered<T: Task> {
    events: Receiver<Event<T>>,
    is_large: bool,
}

/// Dropping a pool stops its searches, and waits for its threads to end.
pub(crate) struct Pool<'a, T: Task> {
    task: T,
    reader: Reader<'a>,
    /// A board that has been read, and is in no batch yet.
    carried: Option<Maze>,
    /// How the input ended, once it has.
    ending: Option<Result<(), InputError>>,
    asked_threads: Option<usize>,
    /// Counting the cores reads several files, so it is put off until there is a second batch.
    threads: OnceCell<usize>,
    workers: Vec<JoinHandle<()>>,
    /// The workers end once this is gone and the queue is empty.
    queue_back: Option<Sender<Job<T>>>,
    queue_front: Receiver<Job<T>>,
    /// Oldest first.
    unanswered: VecDeque<Unanswered<T>>,
    is_stopped: Arc<AtomicBool>,
}

impl<'a, T: Task> Pool<'a, T> {
    /// A pool of at most so many `threads`, and no more than there are cores.
    pub fn new(task: T, reader: Reader<'a>, threads: Option<usize>) -> Self {
        let (queue_back, queue_front) = unbounded();
        Self {
            task,
            reader,
            carried: None,
            ending: None,
            asked_threads: threads,
            threads: OnceCell::new(),
            workers: Vec::new(),
            queue_back: Some(queue_back),
            queue_front,
            unanswered: VecDeque::new(),
            is_stopped: Arc::default(),
        }
    }

    /// Queues boards until the threads have enough to do, and says whether any is unanswered.
    /// Unless it `may_wait` for the source, it takes only those that have arrived.
    pub fn read_ahead(&mut self, may_wait: bool) -> bool {
        while self.ending.is_none() && !self.is_full() {
            match Batch::read(&mut self.reader, &mut self.carried) {
                Some(batch) => self.submit(batch),
                None if may_wait => drop(self.wait_for_board()),
                None => break,
            }
        }
        !self.unanswered.is_empty()
    }

    /// Reads one board however long that takes, and says whether there was one. The error that
    /// ended the input is given again by every later call.
    pub fn wait_for_board(&mut self) -> Result<bool, InputError> {
        if self.ending.is_none() {
            match self.reader.next() {
                Ok(Some(maze)) => self.carried = Some(maze),
                ending => (self.ending, self.queue_back) = (Some(ending.map(drop)), None),
            }
        }
        Ok(self.ending.clone().transpose()?.is_none())
    }

    fn is_full(&self) -> bool {
        let threads = self.threads.get();
        threads.is_some_and(|threads| self.unanswered.len() > BACKLOG * (threads - 1))
    }

    fn submit(&mut self, batch: Batch) {
        // There is room for one report of progress and the result, so no worker waits to send.
        let ((sender, events), is_large) = (bounded(2), batch.is_large());
        self.unanswered.push_back(Unanswered { events, is_large });
        let queue = self.queue_back.as_ref().expect("the input has not ended");
        queue
            .send((batch, sender))
            .expect("the pool holds both ends");
        if self.unanswered.len() > 1 {
            self.start_workers();
        }
    }

    /// Starts as many workers as can help with the batches that wait.
    fn start_workers(&mut self) {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let most = self.asked_threads.unwrap_or(MOST_DEFAULT_THREADS);
        let wanted = match *self.threads.get_or_init(|| most.min(cores())) {
            1 => 0,
            threads if self.has_large() => threads,
            // The caller solves small boards too, so it counts as one of the threads.
            threads => threads.min(MOST_THREADS_FOR_SMALL_BOARDS) - 1,
        };
        while self.workers.len() < wanted.min(self.unanswered.len()) {
            let (task, jobs) = (self.task, self.queue_front.clone());
            let (is_stopped, leave_our_core) = (Arc::clone(&self.is_stopped), leave_this_core());
            let work = move || {
                leave_our_core();
                jobs.iter().for_each(|job| run(&task, job, &is_stopped));
            };
            // If the system refuses a thread, those that there are do its work.
            let Ok(worker) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) else {
                return;
            };
            self.workers.push(worker);
            // A thread that starts on our core cannot leave it before it has run.
            thread::yield_now();
        }
    }

    /// Whether the wait for some answer may take seconds.
    pub fn has_large(&self) -> bool {
        self.unanswered.iter().any(|batch| batch.is_large)
    }

    /// Waits for the result of the oldest batch, and passes on its progress meanwhile.
    pub fn next(&mut self, mut report: impl FnMut(T::Progress)) -> Option<T::Output> {
        // Busy with a large board, the caller could not pass on the answers that come before it.
        let helps = !self.has_large();
        let Unanswered { events, .. } = self.unanswered.pop_front()?;
        if self.workers.is_empty() {
            let (batch, _) = self.queue_front.try_recv().ok()?;
            return Some(self.task.run(&batch, &mut |progress| {
                report(progress);
                Continue(())
            }));
        }
        loop {
            while helps
                && events.is_empty()
                && let Ok(job) = self.queue_front.try_recv()
            {
                run(&self.task, job, &self.is_stopped);
            }
            match events.recv().expect("a batch ends with its result") {
                Event::Done(output) => return Some(output),
                Event::Progress(progress) => report(progress),
            }
        }
    }
}

impl<T: Task> Drop for Pool<'_, T> {
    fn drop(&mut self) {
        self.is_stopped.store(true, Relaxed);
        self.queue_back = None;
        self.queue_front.try_iter().for_each(drop);
        for worker in self.workers.drain(..) {
            // A worker that panicked has said so itself.
            let _ = worker.join();
        }
    }
}

fn run<T: Task>(task: &T, (batch, events): Job<T>, is_stopped: &AtomicBool) {
    // Nobody listens once the pool is dropped.
    let send = |event| drop(events.send(event));
    let output = task.run(&batch, &mut |progress| {
        if events.is_empty() {
            send(Event::Progress(progress));
        }
        if is_stopped.load(Relaxed) {
            Break(())
        } else {
            Continue(())
        }
    });
    send(Event::Done(output));
}

/// Gives what a new thread should do first to get onto another core than this one.
///
/// In a virtual machine, Linux may leave both on one core for several milliseconds, which is longer
/// than 20,000 boards take. Moving the thread at once made such a run 1.3 times as fast.
#[cfg(target_os = "linux")]
fn leave_this_core() -> impl FnOnce() + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let parents_core = sched_getcpu();
    move || {
        if let Ok(allowed) = sched_getaffinity(None)
            && parents_core < CpuSet::MAX_CPU
        {
            let mut others = allowed;
            others.unset(parents_core);
            // The first call moves the thread, if there is another core. The second lets the
            // system place it freely from then on.
            let _ = sched_setaffinity(None, &others);
            let _ = sched_setaffinity(None, &allowed);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn leave_this_core() -> impl FnOnce() + Send {
    || {}
}
