//! Waking, coarse and late delays, and the time that a move takes.

use std::iter;
use std::ops::ControlFlow::Continue;

use fastrand::Rng;
use tiltrack_core::Cell;
use tiltrack_core::drive::{
    Axis, ConfigError, GantryAction, GantryConfig, GantrySequencer, MotionError, Ramp, Stepper,
    Timing, Trip,
};
use tiltrack_core::embedded_hal::delay::DelayNs;
use tiltrack_tests::moves;

use crate::gantry_model::{DRIVE, Drive, MACHINE, Machine};
use crate::rig::{FINISHED, FORMS, Form, LATE, Motion, NOT_HOMED, Outcome, Rig, Upset, go_to};

const SECOND_NS: u64 = 1_000_000_000;

fn waking(form: Form, timing: Timing, wake_ns: u64) -> Rig {
    Rig::new(
        form,
        Machine {
            timing,
            wake_ns,
            ..MACHINE
        },
    )
}

#[test]
fn a_slow_drive_loses_steps_unless_the_timing_lets_it_wake() {
    let mut hasty = waking(Form::Blocking, Timing::DRV8825, SECOND_NS / 20);
    hasty.run(go_to(0, 6));
    assert_ne!(hasty.head(), hasty.counted());

    // The last is more than one wait can hold.
    let long = Timing::DRV8825.with_wake_us(5_500_000);
    for (timing, wake_ns) in [(Timing::DM542, SECOND_NS / 5), (long, SECOND_NS * 11 / 2)] {
        for form in FORMS {
            let mut rig = waking(form, timing, wake_ns);
            let mut wakes_for = |column, idle_after| {
                let started_ns = rig.bench.now_ns();
                assert_eq!(rig.run(go_to(0, column)), FINISHED);
                rig.assert_at([i64::from(column) * 5, 0]);
                if idle_after {
                    rig.idle();
                    rig.declare(rig.counted());
                }
                (rig.bench.now_ns() - started_ns) / wake_ns
            };
            assert_eq!(
                [wakes_for(1, false), wakes_for(2, true), wakes_for(3, false)],
                [1, 0, 1]
            );
        }
    }
}

#[test]
fn a_wake_that_was_dropped_is_waited_for_again() {
    let mut rig = waking(Form::Async, Timing::DM542, SECOND_NS / 5);
    assert_eq!(
        rig.run_with(go_to(0, 2), Upset::DropAfter(1)),
        Outcome::Dropped
    );
    assert_eq!(rig.run(go_to(0, 2)), FINISHED);
    rig.assert_at([10, 0]);
}

#[test]
fn a_named_tick_keeps_pulses_whole_when_every_wait_ends_a_tick_early() {
    let built = Machine {
        timing: Timing::new(30_000, 650).with_wake_us(30_000),
        pulse_ns: 30_000,
        wake_ns: 30_000_000,
        jump: 50.0,
        ..MACHINE
    };
    let (hasty, patient) = (built.config(), built.config().with_tick_hz(32_768).unwrap());
    for (config, keeps_every_step) in [(hasty, false), (patient, true)] {
        let mut rig = Rig::with(Form::Blocking, built, config, [0, 0]);
        rig.bench
            .clock(|now_ns, ns| now_ns + ns.saturating_sub(30_518));
        rig.run(go_to(4, 5));
        assert_eq!(rig.head() == [25, 12], keeps_every_step);
    }
}

/// A machine whose X axis accelerates at 40,000 steps/s².
fn long_axis(steps_per_cell: u32, start_speed: u32, top_speed: u32) -> Machine {
    let drive = Drive {
        steps_per_cell,
        reversed: false,
        start_speed,
        top_speed,
        acceleration: 40_000,
    };
    Machine {
        drives: [drive, DRIVE],
        ends: [0, i64::MAX],
        ..MACHINE
    }
}

/// The most by which a step's speed changes beyond the acceleration, on a delay that counts ticks.
fn largest_jump(machine: Machine, config: GantryConfig, tick_hz: u32) -> f64 {
    let mut rig = Rig::with(Form::Blocking, machine, config, [0, 0]);
    let tick_ns = SECOND_NS / u64::from(tick_hz);
    rig.bench
        .clock(move |now_ns, ns| (now_ns / tick_ns + ns.div_ceil(tick_ns)) * tick_ns);
    assert_eq!(rig.run(go_to(0, 1)), FINISHED);
    let steps = rig.steps();
    let jumps = steps.windows(3).map(|three| {
        let [u, v] = [0, 1].map(|at| 1e9 / (three[at + 1].at_ns - three[at].at_ns) as f64);
        (u - v).abs() - f64::from(machine.drives[0].acceleration) / u.min(v)
    });
    jumps.fold(0.0, f64::max)
}

#[test]
fn a_ramp_that_the_tick_would_make_jump_is_refused_with_a_speed_that_does_not() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..20 {
        let (start_speed, tick_hz) = (rng.u32(150..600), rng.u32(8_000..60_000));
        let machine = |top_speed| long_axis(3_000, start_speed, top_speed);
        let (fast, bearable) = (machine(10_000), f64::from(start_speed) / 2.0);
        assert!(largest_jump(fast, fast.config(), tick_hz) > bearable);

        let refusal = fast.config().with_tick_hz(tick_hz);
        let Err(ConfigError::TooFastForTick { top_speed: speed }) = refusal else {
            panic!("{refusal:?}");
        };
        assert!(machine(speed + 1).config().with_tick_hz(tick_hz).is_err());
        let config = machine(speed).config().with_tick_hz(tick_hz).unwrap();
        assert!(largest_jump(machine(speed), config, tick_hz) <= bearable);
    }
}

/// The nanoseconds between each two steps.
fn intervals(rig: &Rig) -> Vec<u64> {
    let steps = rig.steps();
    let intervals = steps.windows(2).map(|two| two[1].at_ns - two[0].at_ns);
    intervals.collect()
}

#[test]
fn by_default_a_delay_may_end_a_microsecond_early() {
    let mut rig = Rig::new(Form::Blocking, MACHINE);
    rig.bench.clock(|now_ns, ns| now_ns + ns - 999);
    assert_eq!(rig.run(go_to(4, 5)), FINISHED);
    assert_eq!(rig.steps().len(), 25 + 12);
}

#[test]
fn a_speed_that_a_microsecond_would_make_jump_needs_a_finer_tick() {
    let machine = long_axis(12_000, 400, 20_000);
    let finer = machine.config().with_tick_hz(125_000_000).unwrap();
    for (config, top_speed) in [(machine.config(), 14_142), (finer, 20_000)] {
        let mut rig = Rig::with(Form::Blocking, machine, config, [0, 0]);
        assert_eq!(rig.run(go_to(0, 1)), FINISHED);
        rig.assert_at([12_000, 0]);
        let shortest_ns = intervals(&rig).into_iter().min();
        assert_eq!(shortest_ns, Some(SECOND_NS.div_ceil(top_speed)));
    }
}

#[test]
fn a_step_that_is_over_the_limit_late_is_not_made_and_ends_the_trust() {
    let machine = long_axis(800, 400, 4_000);
    let lenient = machine.config().with_late_limit_us(7_000_000);
    for (config, limit_ns) in [(machine.config(), 1_000_000), (lenient, 7 * SECOND_NS)] {
        for form in FORMS {
            let rig = || Rig::with(form, machine, config, [0, 0]);
            let late_by = |ns| Upset::LateWaitNs(SECOND_NS / 7, ns);
            assert_eq!(rig().run_with(go_to(0, 1), late_by(limit_ns)), FINISHED);

            let mut rig = rig();
            assert_eq!(rig.run_with(go_to(0, 1), late_by(limit_ns + 3_000)), LATE);
            assert!(rig.steps().last().unwrap().at_ns <= SECOND_NS / 7);
            assert_eq!(rig.run(go_to(0, 1)), NOT_HOMED);
        }
    }
}

#[test]
fn a_clock_that_is_coarse_or_stopped_or_wraps_short_is_an_error() {
    let clocks: [fn(u32) -> u32; 5] = [
        |us| us & !1_023,
        |us| us & !31,
        |_| 0,
        |us| us / 1_000,
        |us| us & 0xFFFF,
    ];
    for top_speed in [400, 4_000] {
        for (index, clock) in clocks.into_iter().enumerate() {
            let mut rig = Rig::new(FORMS[index % 3], long_axis(800, 400, top_speed));
            rig.bench.misread_clock(clock);
            let outcome = rig.run(go_to(0, 1));
            // A tick of 32 µs is about a hundredth of the time between two slow steps.
            if (top_speed, index) == (400, 1) {
                assert_eq!(outcome, FINISHED);
            } else {
                assert_eq!(outcome, Outcome::Failed(MotionError::Early), "{index}");
                assert_eq!(rig.run(go_to(0, 1)), NOT_HOMED);
            }
        }
    }
}

#[test]
fn a_clock_may_be_as_coarse_as_its_named_tick_and_lose_a_fiftieth() {
    let machine = long_axis(800, 400, 2_400);
    let coarse = machine.config().with_tick_hz(31_250).unwrap();
    let slow: fn(u32) -> u32 = |us| (us.cast_signed() * 49 / 50).cast_unsigned();
    for (config, clock) in [(machine.config(), slow), (coarse, |us| us & !31)] {
        let mut rig = Rig::with(Form::Blocking, machine, config, [0, 0]);
        rig.bench.misread_clock(clock);
        assert_eq!(rig.run(go_to(0, 1)), FINISHED);
        rig.assert_at([800, 0]);
    }
}

#[test]
fn a_timer_that_fires_too_soon_makes_no_step() {
    let mut rig = Rig::new(Form::Sequencer, long_axis(800, 400, 4_000));
    let is_hasty = |now_ns| now_ns > SECOND_NS / 7;
    rig.bench
        .clock(move |now_ns, ns| now_ns + if is_hasty(now_ns) { ns.min(9_000) } else { ns });
    assert_eq!(rig.run(go_to(0, 1)), Outcome::Failed(MotionError::Early));
    assert_eq!(intervals(&rig).into_iter().min(), Some(250_000));
}

#[test]
fn a_hold_up_between_the_clock_and_the_pin_is_seen_even_on_the_last_step() {
    let (mut sequencer, mut now_us) = (GantrySequencer::new(MACHINE.config()), 0);
    sequencer.set_position(Axis::X, 0);
    sequencer.set_position(Axis::Y, 0);
    sequencer.start_go_to(Cell::new(0, 1));
    let last_action = loop {
        match sequencer.next_action(now_us, &mut Trip::new([])) {
            GantryAction::WaitNs(ns) => now_us += ns / 1_000,
            GantryAction::Step(_, true) if sequencer.position().steps(Axis::X) == 4 => {
                now_us += 5_000;
            }
            action @ (GantryAction::Done(_) | GantryAction::Failed(_)) => break action,
            _ => {}
        }
    };
    assert_eq!(last_action, GantryAction::Failed(MotionError::Late));
}

#[test]
fn at_the_slowest_speed_a_step_may_be_as_late_as_it_likes() {
    let mut rig = Rig::new(Form::Async, long_axis(9, 400, 400));
    rig.bench.clock(|now_ns, ns| now_ns + ns + SECOND_NS);
    assert_eq!(rig.run(go_to(0, 2)), FINISHED);
    rig.assert_at([18, 0]);
}

#[test]
fn a_late_step_does_not_hurry_those_after_it() {
    let mut punctual = Rig::new(Form::Sequencer, MACHINE);
    punctual.run(go_to(0, 6));
    for at_ns in punctual
        .steps()
        .iter()
        .flat_map(|step| [step.at_ns - 1, step.at_ns])
    {
        let mut rig = Rig::new(Form::Sequencer, MACHINE);
        let upset = Upset::LateWaitNs(at_ns, 900_000);
        assert_eq!(rig.run_with(go_to(0, 6), upset), FINISHED);
        assert!(iter::zip(intervals(&rig), intervals(&punctual)).all(|(ns, least)| ns >= least));
    }
}

#[test]
fn time_spent_after_a_step_comes_out_of_the_wait_for_the_next() {
    let [idle, busy] = [0, 100_000].map(|work_ns| {
        let mut rig = Rig::new(Form::Blocking, long_axis(800, 400, 4_000));
        let mut worker = rig.bench.clone();
        let work = |_: &_| {
            worker.delay_ns(work_ns);
            Continue(())
        };
        let ending = rig.gantry.go_to(Cell::new(0, 1), &mut rig.bench, work);
        assert!(ending.is_ok());
        intervals(&rig)
    });
    assert!(iter::zip(idle, busy).all(|(idle, busy)| (idle..idle + 2_000).contains(&busy)));
}

#[test]
fn a_tmc_chip_gets_over_750_us_across_a_reversal() {
    for timing in [Timing::TMC2208, Timing::TMC2209] {
        let machine = Machine {
            timing,
            pulse_ns: 108,
            setup_ns: 20,
            ..long_axis(3, 50_000, 50_000)
        };
        let mut rig = Rig::new(Form::Blocking, machine);
        assert_eq!(rig.load(moves("RL")).run(Motion::Follow), FINISHED);
        assert!(intervals(&rig)[2] > 750_000);
    }
}

#[test]
fn a_tmc_chip_gets_its_guaranteed_pulse() {
    for timing in [Timing::TMC2208, Timing::TMC2209] {
        let mut rig = Rig::new(
            Form::Blocking,
            Machine {
                timing,
                pulse_ns: 108,
                setup_ns: 20,
                ..MACHINE
            },
        );
        rig.run(go_to(0, 1));
        rig.assert_at([5, 0]);
    }
}

#[test]
fn a_refused_tick_names_the_speed_for_both_axes() {
    let stepper = |start, top| Stepper::new(1, Ramp::new(start, top, 40_000));
    let (gentle, brisk, flat) = (
        stepper(400, 4_000),
        stepper(900, 9_000),
        stepper(9_000, 9_000),
    );
    let cases = [
        (gentle, brisk, 32_768),
        (brisk, gentle, 32_768),
        (flat, brisk, 32_768),
        (flat, flat, 32_768),
        (flat, flat, 1_000),
        (flat, flat, 0),
    ];
    let verdicts = cases.map(|(x, y, tick_hz)| {
        let config = GantryConfig::new(MACHINE.grid, x, y, Timing::A4988)
            .unwrap()
            .with_tick_hz(tick_hz);
        config.map_or_else(|error| error.to_string(), |_| "accepted".into())
    });
    insta::assert_snapshot!(verdicts.join("\n"), @r"
    the top speed is too high for the delay's tick, which allows 2560 steps/s
    the top speed is too high for the delay's tick, which allows 2560 steps/s
    the top speed is too high for the delay's tick, which allows 3840 steps/s
    accepted
    the top speed is too high for the delay's tick, which allows 499 steps/s
    the top speed is too high for the delay's tick, which allows 0 steps/s
    ");
}

#[test]
fn a_cell_takes_within_a_tenth_of_the_ideal_time_at_any_start_speed() {
    for start_speed in (1..200).step_by(7).chain((200..=4_000).step_by(200)) {
        let mut rig = Rig::new(Form::Async, long_axis(800, start_speed, 4_000));
        assert_eq!(rig.run(go_to(0, 1)), FINISHED);

        let (start, top, acceleration) = (f64::from(start_speed), 4_000.0, 40_000.0);
        let ramp_steps = (top * top - start * start) / acceleration;
        let ideal_s = 2.0 * (top - start) / acceleration + (800.0 - ramp_steps) / top;
        let ratio = rig.bench.now_ns() as f64 / 1e9 / ideal_s;
        assert!((1.0..1.1).contains(&ratio), "{start_speed}: {ratio}");
    }
}
