//! Waking, coarse delays and the time that a move takes.

use fastrand::Rng;
use tiltrack_core::drive::{GantryConfig, Ramp, Stepper, Timing};

use crate::gantry_model::{DRIVE, Drive, MACHINE, Machine};
use crate::rig::{FINISHED, FORMS, Form, Outcome, Rig, Upset, go_to};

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

        let speed = fast.config().with_tick_hz(tick_hz).unwrap_err().top_speed();
        assert!(machine(speed + 1).config().with_tick_hz(tick_hz).is_err());
        let config = machine(speed).config().with_tick_hz(tick_hz).unwrap();
        assert!(largest_jump(machine(speed), config, tick_hz) <= bearable);
    }
}

#[test]
fn one_late_wait_at_speed_loses_steps_unseen_unless_it_is_within_the_manuals_bound() {
    // The slowest speed over twice the square of the top speed is 12.5 µs.
    let machine = Machine {
        jump: 400.0 / 2.0,
        ..long_axis(800, 400, 4_000)
    };
    for (late_ns, slips) in [(12_500, false), (25_000, true)] {
        let mut rig = Rig::new(Form::Async, machine);
        rig.model().far_end = i64::MAX;
        let midway_ns = SECOND_NS / 7;
        rig.bench.clock(
            move |now_ns, ns| match (now_ns..now_ns + ns).contains(&midway_ns) {
                true => now_ns + ns + late_ns,
                false => now_ns + ns,
            },
        );
        assert_eq!(rig.run(go_to(0, 1)), FINISHED);
        assert!(rig.position().is_trusted());
        assert_eq!(rig.head() != rig.counted(), slips);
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
        let config = GantryConfig::new(x, y, Timing::A4988)
            .unwrap()
            .with_tick_hz(tick_hz);
        config.map_or_else(|error| error.to_string(), |_| "accepted".into())
    });
    insta::assert_snapshot!(verdicts.join("\n"), @r"
    2560 steps/s is the highest speed that the delay's tick allows
    2560 steps/s is the highest speed that the delay's tick allows
    3840 steps/s is the highest speed that the delay's tick allows
    accepted
    499 steps/s is the highest speed that the delay's tick allows
    0 steps/s is the highest speed that the delay's tick allows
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
