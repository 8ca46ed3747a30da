//! Sends boards to the toy over its serial port, and checks what it answers and what it plays.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;
use tiltrack_core::maze::{self, Board, Limit, Queue};

use crate::boards::Boards;
use crate::cargo::Build;
use crate::cpu::Cpu;

/// The toy's timer runs at 16 MHz, and an instruction takes 1 ns.
const INSTRUCTIONS_PER_TWO_TICKS: u64 = 125;
const TICKS_PER_US: u32 = 16;

pub struct Toy {
    pub program: PathBuf,
}

pub struct ToyCost {
    pub ram_bytes: u64,
    pub worst_instructions: u64,
}

impl Toy {
    pub fn build() -> Result<Self> {
        let program = Build::new(Cpu::M0, "toy", "toy").link()?;
        Ok(Self { program })
    }

    /// Fails unless the toy gives the host's answer for each board.
    pub fn measure(&self, boards: &Boards) -> Result<ToyCost> {
        let input: String = boards
            .texts
            .iter()
            .map(|text| format!("{text}\n\n"))
            .collect();
        let output = self.converse(&input, None)?;
        ensure!(
            output.lines().count() == boards.texts.len(),
            "the toy said:\n{output}"
        );
        let (mut ram_bytes, mut worst_ticks) = (0, 0);
        for (text, line) in boards.texts.iter().zip(output.lines()) {
            let [answer, ticks, "ticks;", ram, "B"] = line.split(' ').collect::<Vec<_>>()[..]
            else {
                bail!("the toy said {line:?} of:\n{text}");
            };
            let expected = host_answer(text)?;
            ensure!(
                answer.strip_suffix(';') == Some(&expected),
                "the toy said {line:?}, not {expected}, of:\n{text}"
            );
            worst_ticks = ticks.parse::<u64>()?.max(worst_ticks);
            ram_bytes = ram.parse::<u64>()?.max(ram_bytes);
        }
        Ok(ToyCost {
            ram_bytes,
            worst_instructions: (worst_ticks * INSTRUCTIONS_PER_TWO_TICKS).div_ceil(2),
        })
    }

    /// Sends a bad board and a good one, as two kinds of terminal would, and watches the servos.
    pub fn check_play(&self) -> Result<()> {
        let input = "###\r#?O\r###\r\r #####\r\n #...O\r\n #.#.#\r\n #...#\r\n #####\r\n\r\n";
        let trace = NamedTempFile::new()?;
        let output = self.converse(input, Some(trace.path()))?;
        let answers = output.lines().filter_map(|line| line.split(';').next());
        let expected = ["row 1, column 1: this character has no meaning here", "LUR"];
        ensure!(answers.eq(expected), "the toy said:\n{output}");
        let trace = fs::read_to_string(trace.path())?;
        check_start_up(&trace)?;
        let played = tilts_played(&trace);
        ensure!(played == "LUR", "the toy's servos played {played:?}");
        Ok(())
    }

    /// What the toy writes up to the Ctrl-D that resets it, which ends QEMU.
    fn converse(&self, input: &str, trace: Option<&Path>) -> Result<String> {
        let mut qemu = Cpu::M0.qemu(&self.program);
        qemu.args(["-serial", "stdio", "-no-reboot"]);
        if let Some(trace) = trace {
            // QEMU logs the clock's registers as unimplemented.
            qemu.args(["-trace", "nrf51_*_write", "-d", "unimp", "-D"]);
            qemu.arg(trace);
        }
        let output = crate::cpu::output(qemu, format!("{input}\x04").as_bytes());
        let output =
            output.context("the toy stopped, perhaps because it outgrew its 1 KiB of RAM")?;
        Ok(String::from_utf8(output)?)
    }
}

fn host_answer(text: &str) -> Result<String> {
    let outcome = maze::solve(
        &text.parse::<Board>()?,
        Limit::JUDGE,
        &mut Queue::<1024>::new(),
    );
    Ok(outcome
        .plan()
        .map_or("XHAE".into(), |plan| plan.to_string()))
}

/// A real UART needs its crystal and its pins before it is enabled, though QEMU's does not.
fn check_start_up(trace: &str) -> Result<()> {
    let enabled = trace.split_once("nrf51_uart_write addr 0x500 value 0x4");
    let (before, _) = enabled.context("the toy never enables its UART")?;
    for (step, line) in [
        ("starts the crystal", "clock_write: 0x0 <- 0x1"),
        ("waits for the crystal", "clock_read: 0x100"),
        ("chooses the TX pin", "nrf51_uart_write addr 0x50c"),
        ("chooses the RX pin", "nrf51_uart_write addr 0x514"),
    ] {
        ensure!(
            before.contains(line),
            "the toy enables its UART before it {step}"
        );
    }
    Ok(())
}

/// The full tilts in QEMU's trace of register writes. A pulse is a pin set high, then an alarm.
fn tilts_played(trace: &str) -> String {
    let value_written = |line: &str, register: &str| {
        let value = line.split_once(register)?.1.split(' ').next()?;
        u32::from_str_radix(value.strip_prefix("0x")?, 16).ok()
    };
    let (mut high_pin, mut tilts) = (None, Vec::new());
    for line in trace.lines() {
        if let Some(pins) = value_written(line, "nrf51_gpio_write offset 0x508 value ") {
            high_pin = Some(pins.ilog2());
        } else if let Some(ticks) = value_written(line, "write addr 0x540 data ") {
            tilts.extend(match (high_pin.take(), ticks / TICKS_PER_US) {
                (Some(3), 1_300) => Some('L'),
                (Some(3), 1_700) => Some('R'),
                (Some(2), 1_300) => Some('U'),
                (Some(2), 1_700) => Some('D'),
                _ => None,
            });
        }
    }
    tilts.dedup();
    tilts.into_iter().collect()
}
