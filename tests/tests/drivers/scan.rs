//! Going to cells, halting, travel limits and the trust in the position.

use std::collections::BTreeMap;
use std::mem;

use fastrand::Rng;
use tiltrack_core::coaster::{Route, Size};
use tiltrack_core::drive::Axis::{X, Y};
use tiltrack_core::drive::MotionError::{BetweenCells, NotHomed, OutsideLimits};
use tiltrack_core::drive::{Axis, GantryAction, GantrySequencer, Trip};
use tiltrack_core::{Cell, Move};
use tiltrack_tests::moves;

use crate::bench::{Access, Wire};
use crate::gantry_model::{FAR_END, MACHINE, Machine, OVERTRAVEL, SWITCH_AT};
use crate::rig::{
    DEBOUNCE_NS, FINISHED, FORMS, Form, HALTED, Motion, Outcome, RELEASE_WITHIN, Rig, STOPPED,
    TRAVEL, Upset, go_to, home, home_warily,
};

const ROWS: u16 = 5;
const COLUMNS: u16 = 6;

const SLEEPY: Machine = Machine {
    timing: MACHINE.timing.with_wake_us(25_000),
    wake_ns: 25_000_000,
    ..MACHINE
};

/// It needs 25 ms to wake, and its travel is limited.
fn rig(form: Form, head: [i64; 2]) -> Rig {
    let config = SLEEPY.config().with_travel_limits(ROWS, COLUMNS);
    Rig::with(form, SLEEPY, config, head)
}

/// The same, and it must be homed.
fn wary_rig(form: Form, head: [i64; 2]) -> Rig {
    let config = SLEEPY.config().with_travel_limits(ROWS, COLUMNS);
    Rig::with(form, SLEEPY, config.with_homing_required(), head)
}

fn steps_of(cell: Cell) -> [i64; 2] {
    [i64::from(cell.column()) * 5, i64::from(cell.row()) * 3]
}

fn step_is_high(rig: &Rig) -> bool {
    let is_step = |access: &&Access| matches!(access.wire, Wire::Step(_));
    let last = rig.bench.inspect(|all| all.iter().rfind(is_step).copied());
    last.unwrap().value == 1
}

#[test]
fn every_form_homes_scans_and_recovers_from_an_emergency_stop_alike() {
    let timelines = FORMS.map(|form| {
        let mut rig = rig(form, [17, 31]);
        assert_eq!([X, Y].map(|axis| rig.run(home(axis))), [FINISHED; 2]);
        for cell in Route::serpentine(Size::new(ROWS, COLUMNS).unwrap()).cells() {
            if cell == Cell::new(2, 3) {
                assert_eq!(
                    rig.run_with(Motion::GoTo(cell), Upset::HaltAfter(3)),
                    HALTED
                );
                assert_ne!(rig.head(), rig.counted());
                assert!(!rig.position().is_trusted());
                rig.idle();
                assert_eq!(rig.run(home(X)), FINISHED);
            }
            assert_eq!(rig.run(Motion::GoTo(cell)), FINISHED);
            rig.assert_at(steps_of(cell));
            assert_eq!(rig.position().cell(), Some(cell));
            assert!(!step_is_high(&rig));
        }
        assert_eq!(rig.model().crashes, 0);
        rig.bench.timeline()
    });
    assert!(timelines.iter().all(|timeline| *timeline == timelines[0]));
}

#[test]
fn going_to_a_cell_again_is_right_after_any_upset() {
    for at in 1..80 {
        let upsets = [
            Upset::StopAfter(at),
            Upset::HaltAfter(at),
            Upset::PinsFail(at, 1),
            Upset::PinsFail(at, 6),
            Upset::DropAfter(at),
        ];
        for (upset, form) in upsets
            .into_iter()
            .flat_map(|upset| FORMS.map(|form| (upset, form)))
        {
            let mut rig = rig(form, [0, 0]);
            rig.run_with(go_to(4, 5), upset);
            assert_eq!(rig.run(go_to(4, 5)), FINISHED);
            assert_eq!(rig.counted(), [25, 12]);
            assert_eq!(rig.steps().len(), 25 + 12);
            if rig.position().is_trusted() || upset == Upset::StopAfter(at) {
                rig.assert_at([25, 12]);
            }
        }
    }
}

#[test]
fn going_to_a_cell_takes_one_ramp_for_each_axis() {
    let mut rig = rig(Form::Blocking, [0, 0]);
    for motion in [go_to(4, 5), go_to(4, 5), go_to(1, 0)] {
        assert_eq!(rig.run(motion), FINISHED);
    }
    let steps = rig.steps();
    assert_eq!(steps.len(), 25 + 12 + 25 + 9);
    MACHINE.assert_ramps(&steps);
}

#[test]
fn a_halt_comes_before_the_next_step_and_only_one_at_speed_costs_the_trust() {
    for form in FORMS {
        for steps in 0..15 {
            let mut rig = rig(form, [0, 0]);
            rig.load(moves("RRDD"));
            assert_eq!(
                rig.run_with(Motion::Follow, Upset::HaltAfter(steps)),
                HALTED
            );
            assert_eq!(rig.steps().len(), steps);
            assert!(!step_is_high(&rig));
            // The first and the last step of a run are slow.
            let slow = [0, 1, 10, 11].contains(&steps);
            assert_eq!(rig.position().is_trusted(), slow, "{steps}");
            assert_eq!(rig.run(Motion::Follow), FINISHED);
            assert_eq!(rig.counted(), [10, 6]);
        }
    }
}

#[test]
fn the_guard_is_asked_before_the_motors_go_on() {
    // The last two have no step to make.
    let motions = [
        (go_to(1, 1), ""),
        (Motion::Follow, "D"),
        (home(Y), ""),
        (go_to(0, 0), ""),
        (Motion::Follow, ""),
    ];
    for (motion, letters) in motions {
        for form in FORMS {
            let mut rig = rig(form, [0, 0]);
            rig.load(moves(letters));
            for upset in [Upset::HaltAfter(0), Upset::HaltOnce(0)] {
                assert_eq!(rig.run_with(motion, upset), HALTED);
            }
            let switched_on = |at: &Access| (at.wire, at.value) == (Wire::Enable, 0);
            assert!(!rig.bench.timeline().iter().any(switched_on));
            assert_eq!(rig.run(motion), FINISHED);
            assert!(rig.bench.timeline().iter().any(switched_on));
        }
    }
}

#[test]
fn an_emergency_stop_while_the_motors_wake_lets_no_step_through() {
    for form in FORMS {
        let mut rig = rig(form, [0, 0]);
        assert_eq!(
            rig.run_with(go_to(1, 1), Upset::HaltAtNs(1_000_000)),
            HALTED
        );
        assert!(rig.steps().is_empty());
    }
}

#[test]
fn a_closed_limit_switch_gets_no_step_but_lets_the_head_leave() {
    for form in FORMS {
        let mut rig = Rig::with(form, MACHINE, MACHINE.config(), [SWITCH_AT, 0]);
        rig.load(moves("L"));
        for _ in 0..3 {
            assert_eq!(rig.run_with(Motion::Follow, Upset::LimitSwitches), HALTED);
        }
        assert_eq!(rig.head(), [SWITCH_AT, 0]);
        // Nor does it bar a motion with no step.
        assert_eq!(rig.run_with(go_to(0, 0), Upset::LimitSwitches), FINISHED);
        rig.idle();
        assert_eq!(rig.run_with(go_to(0, 1), Upset::LimitSwitches), FINISHED);
    }
}

#[test]
fn homing_tells_the_guard_which_way_it_will_set_off() {
    for form in FORMS {
        let mut rig = rig(form, [SWITCH_AT, 0]);
        rig.run_with(home(X), Upset::LimitSwitches);
        assert_eq!(rig.steps()[0].sign, 1);
    }
}

#[test]
fn where_homing_is_required_nothing_else_moves_until_both_axes_are_trusted() {
    let assert_refuses = |rig: &mut Rig| {
        assert!(!rig.position().is_trusted());
        let untouched = (rig.bench.timeline(), rig.bench.now_ns());
        for motion in [go_to(1, 1), go_to(0, 0), go_to(ROWS, 0), Motion::Follow] {
            assert_eq!(rig.run(motion), Outcome::Failed(NotHomed));
        }
        assert_eq!((rig.bench.timeline(), rig.bench.now_ns()), untouched);
    };
    for form in FORMS {
        let mut rig = wary_rig(form, [17, 3]);
        assert_refuses(&mut rig);
        rig.load(moves("RD"));
        assert_eq!(rig.run(home(X)), FINISHED);
        assert_refuses(&mut rig);
        rig.set_position(Y, 3);
        assert_eq!(rig.run(go_to(1, 0)), FINISHED);

        assert_eq!(rig.run_with(go_to(1, 5), Upset::HaltAfter(1)), HALTED);
        assert_eq!(rig.run_with(go_to(1, 5), Upset::HaltAfter(9)), HALTED);
        assert_refuses(&mut rig);
        assert_eq!(rig.run(home(X)), FINISHED);
        assert_eq!(
            [go_to(1, 0), Motion::Follow].map(|motion| rig.run(motion)),
            [FINISHED; 2]
        );
        rig.assert_at([5, 6]);
    }
}

#[test]
fn a_sequencer_halted_in_mid_pulse_finishes_the_pulse() {
    let (mut sequencer, mut trip) = (GantrySequencer::new(MACHINE.config()), Trip::new([]));
    sequencer.start_go_to(Cell::new(0, 1));
    while sequencer.next_action(&mut trip) != GantryAction::Step(X, true) {}
    sequencer.halt();
    sequencer.stop();
    let actions = [(); 5].map(|()| sequencer.next_action(&mut trip));
    insta::assert_snapshot!(format!("{actions:?}"), @"[Moved, WaitNs(1900), Step(X, false), WaitNs(10000000), Done(Halted)]");
    assert!(sequencer.stop_requested() && sequencer.position().is_trusted());
}

#[test]
fn a_trip_ramps_down_at_the_travel_limit_and_is_refused_there() {
    let trips = [
        ("RRRRRRR", [25, 3], X),
        ("LLL", [0, 3], X),
        ("RDDDDD", [10, 12], Y),
        ("UU", [5, 0], Y),
    ];
    for (letters, edge, axis) in trips {
        for form in FORMS {
            let mut rig = rig(form, [0, 0]);
            rig.run(go_to(1, 1));
            rig.load(moves(letters));
            for _ in 0..2 {
                assert_eq!(
                    rig.run(Motion::Follow),
                    Outcome::Failed(OutsideLimits(axis))
                );
                rig.assert_at(edge);
            }
        }
    }
}

#[test]
fn a_cell_outside_the_limits_is_refused_before_any_pin_is_touched() {
    for form in FORMS {
        let mut rig = rig(form, [0, 0]);
        let untouched = rig.bench.timeline();
        assert_eq!(rig.run(go_to(ROWS, 1)), Outcome::Failed(OutsideLimits(Y)));
        assert_eq!(
            rig.run(go_to(1, COLUMNS)),
            Outcome::Failed(OutsideLimits(X))
        );
        assert_eq!(rig.bench.timeline(), untouched);
    }
}

#[test]
fn a_move_that_would_reach_no_cell_is_refused() {
    let mut rig = rig(Form::Blocking, [0, 0]);
    assert_eq!(rig.run_with(go_to(0, 5), Upset::StopAfter(2)), STOPPED);
    rig.load(moves("DD"));
    assert_eq!(rig.run(Motion::Follow), Outcome::Failed(BetweenCells(X)));
    rig.assert_at([3, 0]);
    rig.load(moves("LDD"));
    assert_eq!(rig.run(Motion::Follow), FINISHED);
    rig.assert_at([0, 6]);

    // The switch is more than a cell outside the grid.
    rig.run(home(X));
    rig.load(moves("RR"));
    assert_eq!(rig.run(Motion::Follow), Outcome::Failed(OutsideLimits(X)));
}

#[test]
fn idling_after_a_future_was_dropped_at_any_wait_cuts_no_pulse_short() {
    for waits in 0..30 {
        let mut rig = rig(Form::Async, [0, 0]);
        assert_eq!(
            rig.run_with(go_to(2, 2), Upset::DropAfter(waits)),
            Outcome::Dropped
        );
        rig.idle();
        // This one is dropped before it can end the pulse.
        assert_eq!(
            rig.run_with(go_to(2, 2), Upset::DropAfter(0)),
            Outcome::Dropped
        );
        rig.idle();
        assert!(!rig.position().is_trusted() || rig.head() == rig.counted());
        assert_eq!(rig.run(go_to(2, 2)), FINISHED);
        let model = rig.model();
        assert!(model.breaches.iter().all(|&rule| rule == "hold"));
        assert_eq!(model.steps.len(), 10 + 6);
    }
}

fn any_motion(rng: &mut Rng, rig: &mut Rig, home: fn(Axis) -> Motion) -> Motion {
    match rng.u8(..6) {
        0 => home(if rng.bool() { X } else { Y }),
        1 => {
            let runs = (0..4).map(|_| vec![Move::ALL[rng.usize(..4)]; rng.usize(1..5)]);
            rig.load(runs.flatten().collect::<Vec<_>>());
            Motion::Follow
        }
        2 => Motion::Follow,
        _ => go_to(rng.u16(..ROWS), rng.u16(..COLUMNS)),
    }
}

fn any_upset(rng: &mut Rng) -> Upset {
    let upsets = [
        Upset::None,
        Upset::StopAfter(rng.usize(1..20)),
        Upset::HaltAfter(rng.usize(..20)),
        Upset::PinsFail(rng.usize(..60), rng.usize(1..8)),
        Upset::DropAfter(rng.usize(..50)),
    ];
    rng.choice(upsets).unwrap()
}

fn is_cut_off(outcome: &Outcome) -> bool {
    matches!(*outcome, HALTED | Outcome::PinFailed(_) | Outcome::Dropped)
}

#[test]
fn whatever_happens_the_position_is_right_or_not_trusted() {
    let (mut slips, mut upsets_survived) = (0, 0);
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut rig = rig(FORMS[seed as usize % 3], [0, 0]);
        rig.model().failed_writes_arrive = rng.bool();
        for _ in 0..30 {
            let (motion, upset) = (any_motion(&mut rng, &mut rig, home), any_upset(&mut rng));
            let outcome = rig.run_with(motion, upset);
            if rng.u8(..4) == 0 {
                rig.idle();
            }

            let story = format!("seed {seed}: {motion:?}, {upset:?}, {outcome:?}");
            if rig.position().is_trusted() {
                assert_eq!(rig.counted(), rig.head(), "{story}");
                upsets_survived += usize::from(is_cut_off(&outcome));
            } else {
                assert!(
                    is_cut_off(&outcome) || matches!(motion, Motion::Home(..)),
                    "{story}"
                );
                slips += usize::from(rig.counted() != rig.head());
                assert_eq!(
                    [X, Y].map(|axis| rig.run(home(axis))),
                    [FINISHED; 2],
                    "{story}"
                );
                rig.assert_at([SWITCH_AT; 2]);
            }
        }
    }
    assert!(
        slips > 300 && upsets_survived > 300,
        "{slips} {upsets_survived}"
    );
}

/// Gives the switch regular glitches, and sometimes sticks it closed (`true`) or open, at once or
/// in mid-motion.
fn spoil_switch(rng: &mut Rng, rig: &Rig) -> Option<bool> {
    let stuck = (rng.u8(..4) == 0).then(|| rng.bool());
    let sticks_ns = rig.bench.now_ns() + rng.u64(..900_000_000).saturating_sub(200_000_000);
    let width_ns = rng.u64(..DEBOUNCE_NS);
    let period_ns = width_ns + rng.u64(DEBOUNCE_NS * 11 / 10..DEBOUNCE_NS * 9);
    rig.wire_switch(move |closed, now_ns| {
        let closed = stuck.filter(|_| now_ns >= sticks_ns).unwrap_or(closed);
        closed != (now_ns % period_ns < width_ns)
    });
    stuck
}

#[test]
fn from_anywhere_with_bad_switches_it_is_never_trusted_and_wrong_and_keeps_off_the_hard_ends() {
    let mut seen = BTreeMap::<_, usize>::new();
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let head = [(); 2].map(|()| rng.i64(SWITCH_AT - i64::from(OVERTRAVEL)..=FAR_END));
        let mut rig = wary_rig(FORMS[seed as usize % 3], head);
        rig.model().failed_writes_arrive = rng.bool();
        for turn in 0..40 {
            let (was_trusted, stuck) = (rig.position().is_trusted(), spoil_switch(&mut rng, &rig));
            let (motion, upset) = match was_trusted || rng.u8(..3) == 0 {
                true => (
                    any_motion(&mut rng, &mut rig, home_warily),
                    any_upset(&mut rng),
                ),
                false => (home_warily([X, Y][turn % 2]), Upset::None),
            };
            let accesses = rig.bench.inspect(<[_]>::len);
            let outcome = rig.run_with(motion, upset);
            let (head, crashes) = (rig.head(), mem::take(&mut rig.model().crashes));

            let story = format!("seed {seed}: {motion:?}, {upset:?}, {stuck:?}, {outcome:?}");
            assert!(
                !rig.position().is_trusted() || rig.counted() == head,
                "{story}"
            );
            let (kind, allowance) = match (motion, stuck) {
                (Motion::Home(..), Some(true)) => ("stuck closed", RELEASE_WITHIN),
                (Motion::Home(..), Some(false)) => ("stuck open", TRAVEL),
                (Motion::Home(..), None) if upset == Upset::None => {
                    assert_eq!(outcome, FINISHED, "{story}");
                    ("homed", 0)
                }
                (Motion::Follow | Motion::GoTo(_), _) if !was_trusted => {
                    assert_eq!(outcome, Outcome::Failed(NotHomed), "{story}");
                    assert_eq!(rig.bench.inspect(<[_]>::len), accesses, "{story}");
                    ("refused", 0)
                }
                _ if is_cut_off(&outcome) => ("cut off", 0),
                _ => ("moved", 0),
            };
            // A head that is cut off at speed slides on, which no driver can prevent.
            let slide = usize::from(is_cut_off(&outcome) && rig.counted() != head);
            assert!(crashes <= allowance as usize + slide, "{story}");
            *seen.entry(kind).or_default() += 1;
            if rng.u8(..4) == 0 {
                rig.idle();
            }
        }
    }
    assert!(
        seen.len() == 6 && seen.values().all(|&times| times > 200),
        "{seen:?}"
    );
}
