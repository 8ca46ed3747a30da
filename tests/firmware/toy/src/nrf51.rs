//! The four peripherals of the micro:bit's nRF51 that the toy uses.

use cortex_m::interrupt::InterruptNumber;
use cortex_m::peripheral::NVIC;

#[derive(Clone, Copy)]
struct Register(usize);

impl Register {
    fn read(self) -> u32 {
        // SAFETY: each `Register` is the address of a peripheral's register.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: as above, and none of these peripherals can write to memory.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}

/// The source of the 16 MHz clock.
pub mod clock {
    use super::Register;

    const START_CRYSTAL: Register = Register(0x4000_0000);
    const CRYSTAL_STARTED: Register = Register(0x4000_0100);

    /// The chip wakes on an RC oscillator, which is too far off for a baud rate or a servo's pulse.
    pub fn start_crystal() {
        CRYSTAL_STARTED.write(0);
        START_CRYSTAL.write(1);
        while CRYSTAL_STARTED.read() == 0 {}
    }
}

/// The serial port that the micro:bit passes on to its USB socket, at 115,200 baud.
pub mod uart {
    use super::{Register, gpio};

    const TX: u32 = 24;
    const RX: u32 = 25;

    const START_RX: Register = Register(0x4000_2000);
    const START_TX: Register = Register(0x4000_2008);
    const RX_READY: Register = Register(0x4000_2108);
    const TX_READY: Register = Register(0x4000_211C);
    const ENABLE: Register = Register(0x4000_2500);
    const TX_PIN: Register = Register(0x4000_250C);
    const RX_PIN: Register = Register(0x4000_2514);
    const RX_DATA: Register = Register(0x4000_2518);
    const TX_DATA: Register = Register(0x4000_251C);
    const BAUD_RATE: Register = Register(0x4000_2524);

    pub fn start() {
        // The line idles high.
        gpio::set_high(1 << TX);
        gpio::make_output(1 << TX);
        // The pins may only be chosen while the UART is disabled.
        TX_PIN.write(TX);
        RX_PIN.write(RX);
        BAUD_RATE.write(0x01D7_E000);
        ENABLE.write(4);
        START_RX.write(1);
        START_TX.write(1);
    }

    pub fn read() -> u8 {
        while RX_READY.read() == 0 {}
        RX_READY.write(0);
        RX_DATA.read() as u8
    }

    pub fn write(byte: u8) {
        TX_READY.write(0);
        TX_DATA.write(byte.into());
        while TX_READY.read() == 0 {}
    }
}

/// Output pins, as masks.
pub mod gpio {
    use super::Register;

    const SET: Register = Register(0x5000_0508);
    const CLEAR: Register = Register(0x5000_050C);
    const MAKE_OUTPUT: Register = Register(0x5000_0518);

    pub fn make_output(pins: u32) {
        MAKE_OUTPUT.write(pins);
    }

    pub fn set_high(pins: u32) {
        SET.write(pins);
    }

    pub fn set_low(pins: u32) {
        CLEAR.write(pins);
    }
}

/// TIMER0, counting at 16 MHz.
pub mod timer {
    use super::{InterruptNumber, NVIC, Register};

    const TICKS_PER_US: u32 = 16;

    const START: Register = Register(0x4000_8000);
    const CLEAR: Register = Register(0x4000_800C);
    const CAPTURE: Register = Register(0x4000_8044);
    const ALARM_RANG: Register = Register(0x4000_8140);
    const ENABLE_INTERRUPTS: Register = Register(0x4000_8304);
    const WIDTH: Register = Register(0x4000_8508);
    const PRESCALER: Register = Register(0x4000_8510);
    const ALARM: Register = Register(0x4000_8540);
    const CAPTURED: Register = Register(0x4000_8544);

    #[derive(Clone, Copy)]
    struct Interrupt;

    // SAFETY: TIMER0 is interrupt 8 of the nRF51.
    unsafe impl InterruptNumber for Interrupt {
        fn number(self) -> u16 {
            8
        }
    }

    pub fn start() {
        const BITS_32: u32 = 3;
        const ON_ALARM: u32 = 1 << 16;
        WIDTH.write(BITS_32);
        PRESCALER.write(0);
        ENABLE_INTERRUPTS.write(ON_ALARM);
        START.write(1);
        // With interrupts off, the alarm ends a sleep but runs no handler, and so takes no stack.
        cortex_m::interrupt::disable();
        // SAFETY: interrupts stay off.
        unsafe { NVIC::unmask(Interrupt) };
    }

    pub fn sleep_us(us: u32) {
        CLEAR.write(1);
        ALARM.write(us * TICKS_PER_US);
        ALARM_RANG.write(0);
        NVIC::unpend(Interrupt);
        while ALARM_RANG.read() == 0 {
            cortex_m::asm::wfi();
        }
    }

    /// Does `work`, and adds the ticks that it took, rounded up, to `total`.
    pub fn timed<T>(total: &mut u32, work: impl FnOnce() -> T) -> T {
        CLEAR.write(1);
        let result = work();
        CAPTURE.write(1);
        *total += CAPTURED.read() + 1;
        result
    }
}
