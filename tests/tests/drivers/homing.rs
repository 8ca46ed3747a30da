use std::iter;

use tiltrack_core::Move;
use tiltrack_core::drive::Axis::{X, Y};
use tiltrack_core::drive::MotionError::{SwitchNeverClosed, SwitchNeverOpened};
use tiltrack_core::drive::{Ending, Homing};
use tiltrack_core::embedded_hal::digital::PinState;

use crate::bench::{Wire, poll_at_most};
use crate::gantry_model::{Drive, FAR_END, MACHINE, Machine, OVERTRAVEL, SWITCH_AT};
use crate::rig::{FINISHED, FORMS, Form, HALTED, Motion, Outcome, Rig, Upset, home};

fn rig(form: Form, x: i64) -> Rig {
    Rig::with(form, MACHINE, MACHINE.config(), [x, 0])
}

/// The steps of each straight run, negative toward the switch.
fn runs(rig: &Rig) -> Vec<i64> {
    let steps = rig.steps();
    let runs = steps.chunk_by(|a, b| a.sign == b.sign);
    runs.map(|run| run[0].sign * run.len() as i64).collect()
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
            let turns = runs(&rig).into_iter().scan(start, |at, run| {
                *at += run;
                Some(*at)
            });
            assert!(turns.min().unwrap() >= SWITCH_AT - i64::from(overtravel));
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
        stuck.bench.sense(|_, _| false);
        assert_eq!(stuck.run(within(9)), Outcome::Failed(SwitchNeverOpened(X)));
        assert_eq!(runs(&stuck), [9]);

        // It is open, closed and open in turn, but closed again when the head has backed off.
        let (mut loose, mut highs) = (rig(form, 0), [true, false, true].into_iter());
        loose.bench.sense(move |_, _| highs.next().unwrap_or(false));
        assert_eq!(loose.run(within(9)), Outcome::Failed(SwitchNeverOpened(X)));
    }
}

#[test]
fn homing_that_is_upset_at_any_point_claims_nothing_and_can_be_repeated() {
    for at in 1..150 {
        let upsets = [
            (Form::Sequencer, Upset::StopAfter(at)),
            (Form::Blocking, Upset::HaltAfter(at)),
            (Form::Blocking, Upset::PinsFail(at, 1)),
            (Form::Async, Upset::DropAfter(at)),
        ];
        for (form, upset) in upsets {
            let mut rig = rig(form, 10);
            if rig.run_with(home(X), upset) != FINISHED {
                assert!(!rig.position().is_trusted());
                assert_eq!(rig.run(home(X)), FINISHED);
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
        // The guard is also asked before the two steps that the switch then cancels.
        let asked = steps as usize + 2;
        let halt_after = |asked| rig(form, 10).run_with(home(X), Upset::HaltAfter(asked));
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
        rig.model().closed_level = true;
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
