//! Holding back Ctrl-C and its like, so that a command can finish what must not be left half done.

use std::fs;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;

/// A handler cannot be taken away again, so one set serves the whole process.
static FLAGS: OnceLock<Flags> = OnceLock::new();

#[derive(Default)]
struct Flags {
    /// A signal ends the process at once, as it would with no handler.
    is_released: Arc<AtomicBool>,
    /// The number of the signal that was held back, or 0.
    caught: Arc<AtomicUsize>,
}

impl Flags {
    /// Handles the signals that would end the process. One that is ignored, as under `nohup`, or
    /// that the program around us handles, is left as it is.
    fn install() -> Self {
        let (flags, taken) = (Self::default(), ignored_or_handled());
        let hang_up = [
            #[cfg(target_os = "linux")]
            signal_hook::consts::SIGHUP,
        ];
        let signals = TERM_SIGNALS.iter().chain(&hang_up);
        for &signal in signals.filter(|&signal| taken >> (signal - 1) & 1 == 0) {
            flag::register_conditional_default(signal, Arc::clone(&flags.is_released))
                .and_then(|_| {
                    flag::register_usize(signal, Arc::clone(&flags.caught), signal as usize)
                })
                .expect("these signals can be handled");
        }
        flags
    }
}

/// A bit for each such signal, from signal 1. Only Linux tells this without `unsafe`.
fn ignored_or_handled() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let masks = status.lines().filter_map(|line| {
        let mask = line
            .strip_prefix("SigIgn:")
            .or(line.strip_prefix("SigCgt:"))?;
        u64::from_str_radix(mask.trim(), 16).ok()
    });
    masks.fold(0, |all, mask| all | mask)
}

/// Whether a signal has been held back. Any thread may ask.
pub(crate) fn is_one_waiting() -> bool {
    FLAGS
        .get()
        .is_some_and(|flags| flags.caught.load(SeqCst) != 0)
}

/// While this lives, a signal that would end the process waits. It takes effect on drop.
pub(crate) struct HeldSignals(&'static Flags);

impl HeldSignals {
    pub fn new() -> Self {
        let flags = FLAGS.get_or_init(Flags::install);
        flags.is_released.store(false, SeqCst);
        Self(flags)
    }

    /// Lets any further signal take effect at once.
    pub fn release(&self) {
        self.0.is_released.store(true, SeqCst);
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.release();
        if is_one_waiting() {
            // Dying by the signal, and not with a status, is what stops a shell's loop too.
            let _ = emulate_default_handler(self.0.caught.load(SeqCst) as i32);
        }
    }
}
