//! Holding back Ctrl-C and its like, so that a command can finish what must not be left half done.

use std::ffi::c_int;
use std::fs;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Once, OnceLock};

use signal_hook::consts::{TERM_SIGNALS, signal};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;

/// How people and their terminals end a command.
const USUAL: &[c_int] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGQUIT,
    #[cfg(unix)]
    signal::SIGHUP,
];

/// The other signals that end a process, as far as `signal_hook` can catch them and raise them again.
#[cfg(unix)]
const UNUSUAL: &[c_int] = &[
    signal::SIGABRT,
    signal::SIGALRM,
    signal::SIGPROF,
    signal::SIGSYS,
    signal::SIGTRAP,
    signal::SIGUSR1,
    signal::SIGUSR2,
    signal::SIGVTALRM,
    signal::SIGXCPU,
    signal::SIGXFSZ,
];
#[cfg(not(unix))]
const UNUSUAL: &[c_int] = &[];

/// A handler cannot be taken away again, so one set of flags serves the whole process. There is none
/// inside another program.
static FLAGS: OnceLock<Flags> = OnceLock::new();

#[derive(Default)]
struct Flags {
    /// A signal ends the process at once, as it would with no handler.
    is_released: Arc<AtomicBool>,
    /// The number of the signal that was held back, or 0.
    caught: Arc<AtomicUsize>,
}

impl Flags {
    fn handle(&self, signals: &[c_int]) {
        let ignored = ignored_signals();
        // Where we cannot tell, a hang-up is left alone, since a handler would undo `nohup`.
        let is_wanted = |signal: &&c_int| match ignored {
            Some(mask) => mask >> (*signal - 1) & 1 == 0,
            None => TERM_SIGNALS.contains(signal),
        };
        for &signal in signals.iter().filter(is_wanted) {
            flag::register_conditional_default(signal, Arc::clone(&self.is_released))
                .and_then(|_| {
                    flag::register_usize(signal, Arc::clone(&self.caught), signal as usize)
                })
                .expect("these signals can be handled");
        }
    }
}

/// A bit for each, from signal 1. Only Linux tells this without `unsafe`.
fn ignored_signals() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// Says that the process is ours. Without this call, no signal is ever handled or held.
pub(super) fn claim() {
    FLAGS.get_or_init(Flags::default);
}

/// Whether a signal has been held back. Any thread may ask.
pub(crate) fn is_one_waiting() -> bool {
    FLAGS
        .get()
        .is_some_and(|flags| flags.caught.load(SeqCst) != 0)
}

/// While this lives, a signal that would end the process waits. It takes effect on drop.
pub(crate) struct HeldSignals(Option<&'static Flags>);

impl HeldSignals {
    /// Holds the usual signals. Each handler takes time to install, which a short run would feel.
    pub fn new() -> Self {
        static HANDLED: Once = Once::new();
        Self(FLAGS.get().inspect(|flags| {
            flags.is_released.store(false, SeqCst);
            HANDLED.call_once(|| flags.handle(USUAL));
        }))
    }

    /// Holds every signal that can be held.
    pub fn all() -> Self {
        static HANDLED: Once = Once::new();
        let held = Self::new();
        if let Some(flags) = held.0 {
            HANDLED.call_once(|| flags.handle(UNUSUAL));
        }
        held
    }

    /// Lets any further signal take effect at once.
    pub fn release(&self) {
        if let Some(flags) = self.0 {
            flags.is_released.store(true, SeqCst);
        }
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.release();
        if let Some(signal @ 1..) = self.0.map(|flags| flags.caught.load(SeqCst)) {
            // Dying by the signal, and not with a status, is what stops a shell's loop too.
            let _ = emulate_default_handler(signal as c_int);
        }
    }
}
