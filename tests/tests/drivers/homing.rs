use std::iter;

use tiltrack_core::Move;
use tiltrack_core::drive::Axis::{X, Y};
use tiltrack_core::drive::MotionError::{SwitchNeverClosed, SwitchNeverOpened};
use tiltrack_core::drive::{Ending, Homing};
use tiltrack_core::embedded_hal::digital::PinState;

use crate::bench::{Wire, poll_at_most};
use crate::gantry_model::{Drive, FAR_END, MACHINE, Machine, OVERTRAVEL, SWITCH_AT};
use crate::rig::{
    DEBOUNCE_NS, FINISHED, FORMS, Form, HALTED, Motion, Outcome, RELEASE_WITHIN, Rig, TRAVEL,
    Upset, home, home_warily, homing, wary_homing,
};

fn rig(form: Form, x: i64) -> Rig {
    Rig::with(form, MACHINE, MACHINE.config(), [x, 0])
}

/// The steps of each straight run, negative toward the switch.
fn runs(rig: &Rig) -> Vec<i64> {
    let steps = rig.steps();
    let runs = steps.chunk_by(|a, b| a.sign == b.sign);
    runs.map(|run| run[0].sign * run.len() as i64).collect()
}

/// How far past its switch the head has been.
fn overrun(rig: &Rig, start: i64) -> i64 {
    let turns = runs(rig).into_iter().scan(start, |at, run| {
        *at += run;
        Some(*at)
    });
    SWITCH_AT - turns.min().unwrap()
}

#[test]
fn it_finds_the_switch_from_anywhere_and_keeps_within_the_overtravel() {
    for start in SWITCH_AT - i64::from(OVERTRAVEL)..=FAR_END {
        for (overtravel, form) in iter::zip(0..=OVERTRAVEL, FORMS.iter().cycle()) {
            let mut rig = rig(*form, start);
            let homing = Homing::new(Move::Left, 48, overtravel).with_overtravel(overtravel);
            assert_eq!(
                rig.run(Motion::Home(X, homing.with_switch_at(SWITCH_AT))),
                FINISHED
            );
            rig.assert_at([SWITCH_AT, 0]);
            assert!(overrun(&rig, start) <= overtravel.into());
        }
    }
}

#[test]
fn it_leaves_approaches_backs_off_and_touches_slowly() {
    let mut from_afar = rig(Form::Blocking, 20);
    from_afar.run(home(X));
    // 4 past the switch, back until it opens 3 short of that point, and 3 more.
    assert_eq!(runs(&from_afar), [-28 - 4, 4 + 3 + 3, -6]);
    let steps = from_afar.steps();
    let gaps: Vec<_> = steps
        .windows(2)
        .map(|pair| pair[1].at_ns - pair[0].at_ns)
        .collect();
    assert!(gaps[15] < 3_000_000);
    assert_eq!(gaps[gaps.len() - 5..], [10_000_000; 5]);

    let mut from_the_switch = rig(Form::Blocking, SWITCH_AT - 2);
    from_the_switch.run(home(X));
    assert_eq!(runs(&from_the_switch), [2 + 3, -3 - 4, 4 + 3 + 3, -6]);
}

#[test]
fn a_switch_that_is_out_of_reach_or_stuck_is_an_error() {
    let within = |travel| Motion::Home(X, Homing::new(Move::Left, travel, 3));
    for form in FORMS {
        let mut far = rig(form, 20);
        assert_eq!(far.run(within(27)), Outcome::Failed(SwitchNeverClosed(X)));
        assert_eq!(runs(&far), [-27]);
        assert!(!far.position().is_trusted());

        let mut stuck = rig(form, 0);
        stuck.wire_switch(|_, _| true);
        assert_eq!(stuck.run(within(9)), Outcome::Failed(SwitchNeverOpened(X)));
        assert_eq!(runs(&stuck), [9]);

        // It opens as it should, but is closed again when the head has backed off.
        let (mut loose, mut has_closed, mut openings) = (rig(form, SWITCH_AT + 1), false, 0);
        loose.wire_switch(move |closed, _| {
            has_closed |= closed;
            openings += u32::from(has_closed && !closed);
            closed || openings > 1
        });
        assert_eq!(loose.run(within(9)), Outcome::Failed(SwitchNeverOpened(X)));
        assert_eq!(runs(&loose), [-1, 3 + 3]);
    }
}

#[test]
fn a_switch_that_stays_closed_sends_the_head_no_further_than_the_release() {
    let never_opened = Outcome::Failed(SwitchNeverOpened(X));
    let within = |steps| Motion::Home(X, homing(X).with_release_within(steps));
    for form in FORMS {
        let mut broken = rig(form, 20);
        broken.wire_switch(|_, _| true);
        assert_eq!(broken.run(within(5)), never_opened);
        assert_eq!(runs(&broken), [5]);

        let (mut sticks, mut has_closed) = (rig(form, 20), false);
        sticks.wire_switch(move |closed, _| {
            has_closed |= closed;
            has_closed
        });
        assert_eq!(sticks.run(within(9)), never_opened);
        assert_eq!(runs(&sticks), [-28 - 4, 9]);
        assert!(!sticks.position().is_trusted());

        let sound = || rig(form, SWITCH_AT - i64::from(OVERTRAVEL));
        assert_eq!(sound().run(within(RELEASE_WITHIN)), FINISHED);
        assert_eq!(sound().run(within(RELEASE_WITHIN - 1)), never_opened);
    }
}

#[test]
fn a_switch_that_sticks_at_any_moment_is_noticed_unless_home_is_already_known() {
    let motion = Motion::Home(X, homing(X).with_release_within(RELEASE_WITHIN));
    let mut sound = rig(Form::Blocking, 0);
    sound.run(motion);
    assert_eq!(runs(&sound), [-8 - 4, 4 + 3 + 3, -6, 3, -3]);
    let touch_ns = sound.steps()[22].at_ns;
    for (step, form) in iter::zip(sound.steps(), FORMS.iter().cycle()) {
        for stuck_closed in [false, true] {
            let mut rig = rig(*form, 0);
            rig.wire_switch(move |closed, now_ns| {
                if now_ns > step.at_ns {
                    stuck_closed
                } else {
                    closed
                }
            });
            match rig.run(motion) {
                FINISHED => rig.assert_at([SWITCH_AT, 0]),
                _ => assert!(!rig.position().is_trusted()),
            }
            // By the last touch, it no longer needs the whole travel to know that it has missed.
            assert!(step.at_ns < touch_ns || overrun(&rig, 0) <= RELEASE_WITHIN.into());
        }
    }
}

/// Homes with the reading inverted for all but a nanosecond of the debounce time, from the moment
/// of each reading of a clean run. Gives where the head ends and its overrun.
fn glitch_everywhere(form: Form, start: i64, homing: Homing) -> Vec<(i64, i64)> {
    let mut clean = rig(form, start);
    clean.run(Motion::Home(X, homing));
    let mut readings = clean.bench.timeline();
    readings.retain(|access| access.wire == Wire::Sensor);
    // Of the readings taken at a standstill, a few are enough.
    readings.dedup_by(|later, kept| later.at_ns - kept.at_ns < DEBOUNCE_NS / 3);
    let homes = readings.iter().map(|reading| {
        let (mut rig, glitch) = (
            rig(form, start),
            reading.at_ns..reading.at_ns + DEBOUNCE_NS - 1,
        );
        rig.wire_switch(move |closed, now_ns| closed != glitch.contains(&now_ns));
        let is_homed = rig.run(Motion::Home(X, homing)) == FINISHED;
        is_homed.then(|| (rig.head()[0], overrun(&rig, start)))
    });
    homes.map(|home| home.unwrap_or((i64::MAX, 0))).collect()
}

#[test]
fn a_glitch_at_any_reading_moves_home_unless_the_switch_is_debounced() {
    let hasty = glitch_everywhere(Form::Blocking, 20, homing(X));
    for wrong_home in [SWITCH_AT - 1, SWITCH_AT + 1] {
        assert!(hasty.iter().any(|&(home, _)| home == wrong_home));
    }
    assert!(hasty.iter().any(|&(_, past)| past > OVERTRAVEL.into()));

    for start in [SWITCH_AT - 1, SWITCH_AT + 1, 5] {
        for (overtravel, form) in iter::zip(0..=OVERTRAVEL, FORMS.iter().cycle()) {
            let homing = wary_homing(X).with_overtravel(overtravel);
            for (home, past) in glitch_everywhere(*form, start, homing) {
                assert_eq!(home, SWITCH_AT);
                assert!(
                    past <= overtravel.into(),
                    "from {start}: {past} of {overtravel}"
                );
            }
        }
    }
}

#[test]
fn a_change_counts_once_it_has_lasted_the_debounce_time() {
    let mut clean = rig(Form::Blocking, 20);
    clean.run(Motion::Home(X, homing(X).with_debounce_us(1_234)));
    // The head comes to rest on the reading that follows its last step.
    let last_ns = clean.steps().last().unwrap().at_ns + 10_000_000;
    assert_eq!(clean.bench.now_ns(), last_ns + 1_234_000);
}

#[test]
fn glitches_neither_add_to_the_travel_nor_take_from_it() {
    let cases = [
        (false, SwitchNeverClosed(X), -i64::from(TRAVEL)),
        (true, SwitchNeverOpened(X), RELEASE_WITHIN.into()),
    ];
    for (stuck_closed, error, steps) in cases {
        for form in FORMS {
            let mut rig = rig(form, 20);
            rig.wire_switch(move |_, now_ns| stuck_closed != (now_ns % 7_000_000 < 2_500_000));
            assert_eq!(rig.run(home_warily(X)), Outcome::Failed(error));
            assert_eq!(runs(&rig), [steps]);
        }
    }
}

#[test]
fn a_switch_that_never_settles_is_an_error_and_no_hang() {
    for form in FORMS {
        let mut rig = rig(form, 20);
        rig.wire_switch(|_, now_ns| now_ns % 1_000_000 < 500_000);
        assert_eq!(
            rig.run(home_warily(X)),
            Outcome::Failed(SwitchNeverOpened(X))
        );
        assert!(rig.steps().is_empty() && !rig.position().is_trusted());
    }
}

#[test]
fn homing_that_is_upset_at_any_point_claims_nothing_and_can_be_repeated() {
    let plain = (1..150).map(|at| (home(X), at));
    let wary = (1..800).step_by(3).map(|at| (home_warily(X), at));
    for (motion, at) in plain.chain(wary) {
        let upsets = [
            (Form::Sequencer, Upset::StopAfter(at)),
            (Form::Blocking, Upset::HaltOnce(at)),
            (Form::Blocking, Upset::PinsFail(at, 1)),
            (Form::Async, Upset::DropAfter(at)),
        ];
        for (form, upset) in upsets {
            let mut rig = rig(form, 10);
            if rig.run_with(motion, upset) != FINISHED {
                assert!(!rig.position().is_trusted());
                assert_eq!(rig.run(motion), FINISHED);
            }
            rig.assert_at([SWITCH_AT, 0]);
        }
    }
}

#[test]
fn a_head_that_rests_on_the_far_limit_can_be_homed() {
    for form in FORMS {
        let mut rig = rig(form, FAR_END);
        assert_eq!(rig.run_with(home(X), Upset::FarLimit), FINISHED);
        rig.assert_at([SWITCH_AT, 0]);
    }
}

#[test]
fn no_halt_during_homing_goes_unreported() {
    for form in FORMS {
        let mut undisturbed = rig(form, 10);
        undisturbed.run(home(X));
        let steps: i64 = runs(&undisturbed).iter().map(|run| run.abs()).sum();
        // The guard is also asked before the motors go on, and before the two steps that the switch
        // then cancels.
        let asked = steps as usize + 3;
        let halt_after = |asked| rig(form, 10).run_with(home(X), Upset::HaltOnce(asked));
        assert!((0..asked).all(|asked| halt_after(asked) == HALTED));
        assert_eq!(halt_after(asked), FINISHED);
    }
}

#[test]
fn a_switch_may_be_at_the_far_end_and_active_high() {
    for blocking in [true, false] {
        // The carriage moves as in a mirror, so its switch is 11 steps down.
        let [x, y] = MACHINE.drives;
        let drives = [
            x,
            Drive {
                reversed: !y.reversed,
                ..y
            },
        ];
        let mirrored = Machine { drives, ..MACHINE };
        let mut rig = Rig::with(
            Form::Blocking,
            mirrored,
            MACHINE.config(),
            [0, SWITCH_AT + 11],
        );
        rig.model().sensed = Y;
        rig.wire_switch(|closed, _| !closed);
        let homing = Homing::new(Move::Down, 20, 2).with_switch_at(30);
        let (switch, high) = (&mut rig.bench.pin(Wire::Sensor), PinState::High);
        let (gantry, delay) = (&mut rig.gantry, &mut rig.bench);
        let ending = match blocking {
            true => gantry.home(homing, switch, high, delay),
            false => poll_at_most(999, gantry.home_async(homing, switch, high, delay)).unwrap(),
        };
        assert_eq!(ending, Ok(Ending::Finished));
        assert_eq!(rig.head(), [0, SWITCH_AT]);
        assert_eq!(rig.position().cell().unwrap().row(), 10);
    }
}
