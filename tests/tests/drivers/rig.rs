//! The simulated gantry under each of the three forms of its driver, as a firmware would run them.

use std::cell::{RefCell, RefMut};
use std::iter;
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorKind, InputPin, OutputPin, PinState};
use tiltrack_core::drive::Axis::{X, Y};
use tiltrack_core::drive::{
    Axis, Ending, Gantry, GantryAction, GantryConfig, GantryError, GantrySequencer, Homing,
    MotionError, Motor, Position, Trip,
};
use tiltrack_core::{Cell, Move};

use crate::bench::{Bench, Broken, Pin, Wire, poll_at_most};
use crate::gantry_model::{FAR_END, Machine, Model, OVERTRAVEL, SWITCH_AT, Step};

pub type Error = GantryError<Broken, Broken, Broken, Broken, Broken>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Blocking,
    Async,
    Sequencer,
}

pub const FORMS: [Form; 3] = [Form::Blocking, Form::Async, Form::Sequencer];

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    /// Follows the trip that was [loaded](Rig::load) last.
    Follow,
    GoTo(Cell),
    Home(Axis, Homing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upset {
    None,
    /// Asks for a soft stop after that many steps.
    StopAfter(usize),
    HaltAfter(usize),
    /// Halts any step toward a closed home switch.
    LimitSwitches,
    /// Halts any step into the far end of X.
    FarLimit,
    /// That many accesses succeed, and then that many fail.
    PinsFail(usize, usize),
    /// Gives up during the wait that follows that many others. The blocking form cannot.
    DropAfter(usize),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Ended(Ending),
    Failed(MotionError),
    PinFailed(Error),
    Dropped,
}

pub const FINISHED: Outcome = Outcome::Ended(Ending::Finished);
pub const STOPPED: Outcome = Outcome::Ended(Ending::Stopped);
pub const HALTED: Outcome = Outcome::Ended(Ending::Halted);

pub fn home(axis: Axis) -> Motion {
    let toward = [Move::Left, Move::Up][axis as usize];
    let homing = Homing::new(toward, 60, 3).with_switch_at(SWITCH_AT);
    Motion::Home(axis, homing.with_overtravel(OVERTRAVEL))
}

pub fn go_to(row: u16, column: u16) -> Motion {
    Motion::GoTo(Cell::new(row, column))
}

pub fn motors(bench: &Bench) -> [Motor<Pin, Pin>; 2] {
    let pins = |axis| [Wire::Step(axis), Wire::Direction(axis)].map(|wire| bench.pin(wire));
    [X, Y]
        .map(pins)
        .map(|[step, direction]| Motor::new(step, direction))
}

pub fn error_on(wire: Wire, cause: Broken) -> Error {
    match wire {
        Wire::Step(X) => GantryError::XStep(cause),
        Wire::Step(Y) => GantryError::YStep(cause),
        Wire::Direction(X) => GantryError::XDirection(cause),
        Wire::Direction(Y) => GantryError::YDirection(cause),
        Wire::Enable => GantryError::Enable(cause),
        _ => GantryError::Switch(ErrorKind::Other),
    }
}

pub struct Rig {
    pub bench: Bench,
    pub gantry: Gantry<Pin, Pin, Pin, Pin, Pin>,
    /// The cells that the driver has said it reached.
    pub reported: Vec<Cell>,
    form: Form,
    model: Rc<RefCell<Model>>,
    trip: Trip<Box<dyn Iterator<Item = Move>>>,
    sequencer: GantrySequencer,
    motors_are_on: bool,
}

impl Rig {
    /// The head is on the first cell, and the driver has the machine's own settings.
    pub fn new(form: Form, machine: Machine) -> Self {
        Self::with(form, machine, machine.config(), [0, 0])
    }

    pub fn with(form: Form, machine: Machine, config: GantryConfig, head: [i64; 2]) -> Self {
        let bench = Bench::default();
        let model = Rc::new(RefCell::new(Model::new(machine, head)));
        let wired = Rc::clone(&model);
        bench.sense(move |timeline, _| {
            let model = &mut *wired.borrow_mut();
            model.catch_up(timeline);
            model.carriages[model.sensed as usize].switch_closed == model.closed_level
        });
        let [x, y] = motors(&bench);
        let (enable, active) = (bench.pin(Wire::Enable), machine.enable_active_high.into());
        let gantry = Gantry::new(config, x, y).unwrap();
        Self {
            gantry: gantry.with_enable(enable, active).unwrap(),
            bench,
            reported: Vec::new(),
            form,
            model,
            trip: Trip::new(Box::new(iter::empty()) as Box<dyn Iterator<Item = Move>>),
            sequencer: GantrySequencer::new(config),
            motors_are_on: false,
        }
    }

    pub fn model(&self) -> RefMut<'_, Model> {
        caught_up(&self.model, &self.bench)
    }

    /// The steps that were sent. Panics if any broke the chip's rules.
    pub fn steps(&self) -> Vec<Step> {
        let model = self.model();
        assert_eq!(model.breaches, [""; 0]);
        model.steps.clone()
    }

    pub fn position(&self) -> &Position {
        match self.form {
            Form::Sequencer => self.sequencer.position(),
            _ => self.gantry.position(),
        }
    }

    /// Where the driver says that the head is.
    pub fn counted(&self) -> [i64; 2] {
        [X, Y].map(|axis| self.position().steps(axis))
    }

    /// Where it really is.
    pub fn head(&self) -> [i64; 2] {
        self.model().rest()
    }

    pub fn assert_at(&self, head: [i64; 2]) {
        assert_eq!(
            (self.head(), self.counted()),
            (head, head),
            "{:?}",
            self.form
        );
        assert!(self.position().is_trusted());
    }

    pub fn idle(&mut self) {
        match self.form {
            Form::Sequencer => {
                for &action in GantrySequencer::IDLE {
                    // After a failure, the rest are still worth trying.
                    let _ = self.write(action);
                }
            }
            _ => self.gantry.idle().unwrap(),
        }
    }

    pub fn load(&mut self, moves: impl IntoIterator<Item = Move> + 'static) -> &mut Self {
        self.trip = Trip::new(Box::new(moves.into_iter()) as Box<dyn Iterator<Item = Move>>);
        self
    }

    pub fn run(&mut self, motion: Motion) -> Outcome {
        self.run_with(motion, Upset::None)
    }

    pub fn run_with(&mut self, motion: Motion, upset: Upset) -> Outcome {
        if let Motion::Home(axis, _) = motion {
            self.model().sensed = axis;
        }
        if let Upset::PinsFail(after, count) = upset {
            let first = self.bench.inspect(<[_]>::len) + after;
            self.bench.fail(first..first + count);
        }
        let (bench, model, mut asked) = (self.bench.clone(), Rc::clone(&self.model), 0);
        let must_halt = |toward| {
            asked += 1;
            let [x, y] = caught_up(&model, &bench).carriages;
            match (upset, toward) {
                (Upset::HaltAfter(steps), _) => asked > steps,
                (Upset::LimitSwitches, Move::Left) => x.switch_closed,
                (Upset::LimitSwitches, Move::Up) => y.switch_closed,
                (Upset::FarLimit, Move::Right) => x.at == FAR_END,
                _ => false,
            }
        };
        let (mut made, mut reached) = (0, Vec::new());
        let on_step = |position: &Position| {
            made += 1;
            reached.extend(position.cell());
            match upset == Upset::StopAfter(made) {
                true => Break(()),
                false => Continue(()),
            }
        };
        let waits = match upset {
            Upset::DropAfter(waits) => waits,
            _ => 100_000,
        };
        let outcome = match self.form {
            Form::Sequencer => self.run_sequencer(motion, must_halt, on_step, waits),
            _ => self.run_driver(motion, must_halt, on_step, waits),
        };
        self.reported.extend(reached);
        self.bench.fail(0..0);
        outcome
    }

    fn run_driver(
        &mut self,
        motion: Motion,
        must_halt: impl FnMut(Move) -> bool,
        on_step: impl FnMut(&Position) -> ControlFlow<()>,
        waits: usize,
    ) -> Outcome {
        let (switch, low) = (&mut self.bench.pin(Wire::Sensor), PinState::Low);
        let (trip, delay, polls) = (&mut self.trip, &mut self.bench, waits + 1);
        let mut gantry = self.gantry.guarded(must_halt);
        let result = match (self.form == Form::Blocking, motion) {
            (true, Motion::Follow) => Some(gantry.follow(trip, delay, on_step)),
            (true, Motion::GoTo(cell)) => Some(gantry.go_to(cell, delay, on_step)),
            (true, Motion::Home(_, homing)) => Some(gantry.home(homing, switch, low, delay)),
            (false, Motion::Follow) => {
                poll_at_most(polls, gantry.follow_async(trip, delay, on_step))
            }
            (false, Motion::GoTo(cell)) => {
                poll_at_most(polls, gantry.go_to_async(cell, delay, on_step))
            }
            (false, Motion::Home(_, homing)) => {
                poll_at_most(polls, gantry.home_async(homing, switch, low, delay))
            }
        };
        match result {
            Some(Ok(ending)) => Outcome::Ended(ending),
            Some(Err(GantryError::Motion(error))) => Outcome::Failed(error),
            Some(Err(error)) => Outcome::PinFailed(error),
            None => Outcome::Dropped,
        }
    }

    /// Each round of the loop is one timer interrupt.
    fn run_sequencer(
        &mut self,
        motion: Motion,
        mut must_halt: impl FnMut(Move) -> bool,
        mut on_step: impl FnMut(&Position) -> ControlFlow<()>,
        waits: usize,
    ) -> Outcome {
        match motion {
            Motion::Follow => self.sequencer.start(),
            Motion::GoTo(cell) => self.sequencer.start_go_to(cell),
            Motion::Home(_, homing) => self.sequencer.start_homing(homing),
        }
        if self.motors_are_on {
            self.sequencer.motors_stayed_on();
        }
        for _ in 0..=waits {
            if self.sequencer.imminent_step().is_some_and(&mut must_halt) {
                self.sequencer.halt();
            }
            loop {
                match self.sequencer.next_action(&mut self.trip) {
                    GantryAction::WaitNs(ns) => break self.bench.delay_ns(ns),
                    GantryAction::Done(ending) => return Outcome::Ended(ending),
                    GantryAction::Failed(error) => return Outcome::Failed(error),
                    GantryAction::Moved if on_step(self.position()).is_break() => {
                        self.sequencer.stop()
                    }
                    action => {
                        if let Err(error) = self.write(action) {
                            self.sequencer.abort();
                            self.idle();
                            return Outcome::PinFailed(error);
                        }
                    }
                }
            }
        }
        self.sequencer.abort();
        Outcome::Dropped
    }

    fn write(&mut self, action: GantryAction) -> Result<(), Error> {
        let (wire, high) = match action {
            GantryAction::Step(axis, high) => (Wire::Step(axis), high),
            GantryAction::Direction(axis, high) => (Wire::Direction(axis), high),
            GantryAction::Enable(on) => {
                self.motors_are_on = on;
                (Wire::Enable, on == self.model().machine.enable_active_high)
            }
            GantryAction::Sense(_) => {
                let closed = self.bench.pin(Wire::Sensor).is_low();
                if closed.map_err(|cause| error_on(Wire::Sensor, cause))? {
                    self.sequencer.switch_closed();
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        let written = self.bench.pin(wire).set_state(high.into());
        written.map_err(|cause| error_on(wire, cause))
    }
}

fn caught_up<'a>(model: &'a RefCell<Model>, bench: &Bench) -> RefMut<'a, Model> {
    bench.inspect(|timeline| model.borrow_mut().catch_up(timeline));
    model.borrow_mut()
}
