//! Counts the instructions and the stack that a call takes on QEMU's micro:bit.

use core::arch::asm;
use core::fmt::Write;
use core::hint::black_box;

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m::{Peripherals, register::msp};

/// With `-icount shift=0` an instruction takes 1 ns, and SysTick runs at 16 MHz.
const INSTRUCTIONS_PER_TWO_TICKS: u32 = 125;
const FULL_COUNT: u32 = 0x00FF_FFFF;
const PAINT: u32 = 0xC5A7_3E91;

unsafe extern "C" {
    /// The lowest address of the stack, from cortex-m-rt's linker script.
    static mut _stack_end: u32;
}

/// What one call took.
pub struct Cost {
    instructions: u32,
    stack_bytes: usize,
}

impl Cost {
    /// The mean over the items that the call handled, rounded up.
    pub fn per(self, items: u32) -> Self {
        Self {
            instructions: self.instructions.div_ceil(items),
            ..self
        }
    }

    /// Prints a line for the runner. `held_bytes` is the RAM that the call used besides its stack.
    pub fn report(&self, name: &str, held_bytes: usize) {
        let Self {
            instructions,
            stack_bytes,
        } = self;
        writeln!(
            crate::output(),
            "{name} {instructions} {held_bytes} {stack_bytes}"
        )
        .unwrap();
    }
}

/// The instruction counter.
pub struct Meter(SYST);

impl Meter {
    /// Starts the counter, and checks both readings on work of a known cost.
    pub fn calibrated() -> Self {
        let mut systick = Peripherals::take().unwrap().SYST;
        systick.set_clock_source(SystClkSource::Core);
        systick.set_reload(FULL_COUNT);
        systick.enable_counter();
        let mut meter = Self(systick);

        let known = meter.measure(|| {
            black_box(&mut [0_u32; 100]);
            // SAFETY: the loop touches only its own register and the flags.
            unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) 500_000 => _) };
        });
        assert!((1_000_000..1_001_000).contains(&known.instructions));
        assert!((400..500).contains(&known.stack_bytes));
        meter
    }

    /// Runs `work` in a frame of its own, on a freshly painted stack.
    #[inline(never)]
    pub fn measure(&mut self, work: impl FnOnce()) -> Cost {
        let (bottom, top) = (&raw mut _stack_end, msp::read() as *mut u32);
        let mut word = bottom;
        while word < top {
            // SAFETY: nothing lives below the stack pointer, since no interrupt is enabled.
            unsafe { word.write_volatile(PAINT) };
            word = word.wrapping_add(1);
        }

        let instructions = self.count_instructions(work);

        let mut word = bottom;
        // SAFETY: the scan stays inside the stack, since the paint ends below this frame.
        while unsafe { word.read_volatile() } == PAINT {
            word = word.wrapping_add(1);
        }
        assert!(word > bottom, "the stack overflowed");
        Cost {
            instructions,
            stack_bytes: top.addr() - word.addr(),
        }
    }

    /// Repeats `work` while it gives true. The stack is left out, since painting it is slow.
    pub fn longest_call(&mut self, mut work: impl FnMut() -> bool) -> Cost {
        let (mut instructions, mut goes_on) = (0, true);
        while goes_on {
            instructions = instructions.max(self.count_instructions(|| goes_on = work()));
        }
        Cost {
            instructions,
            stack_bytes: 0,
        }
    }

    #[inline(always)]
    fn count_instructions(&mut self, work: impl FnOnce()) -> u32 {
        self.0.clear_current();
        while SYST::get_current() == 0 {}
        call(work);
        let ticks = FULL_COUNT - SYST::get_current() + 1;
        assert!(!self.0.has_wrapped(), "the instruction counter overflowed");
        (ticks * INSTRUCTIONS_PER_TWO_TICKS).div_ceil(2)
    }
}

#[inline(never)]
fn call(work: impl FnOnce()) {
    work();
}
