//! A gantry that goes wrong wherever a real one might. It ignores steps while it wakes, drops
//! pulses that break its timing, slips at a jump in speed, and has home switches and hard ends.

use std::collections::HashMap;

use tiltrack_core::coaster::Size;
use tiltrack_core::drive::{Axis, GantryConfig, Ramp, Stepper, Timing};

use crate::bench::{Access, Wire};

/// A switch closes here, in steps from the first cell, and opens two steps further in.
pub const SWITCH_AT: i64 = -8;
/// The steps between the switch and the hard end behind it.
pub const OVERTRAVEL: u32 = 4;
pub const FAR_END: i64 = 40;
const HYSTERESIS: i64 = 2;
const SLIP: i64 = 3;

/// Reaches top speed on the sixth step after the first.
pub const DRIVE: Drive = Drive {
    steps_per_cell: 5,
    reversed: false,
    start_speed: 100,
    top_speed: 500,
    acceleration: 20_000,
};
pub const MACHINE: Machine = Machine {
    drives: [
        DRIVE,
        Drive {
            steps_per_cell: 3,
            reversed: true,
            ..DRIVE
        },
    ],
    grid: Size::new(1_000, 1_000).unwrap(),
    switch_at: SWITCH_AT,
    ends: [SWITCH_AT - OVERTRAVEL as i64, FAR_END],
    timing: Timing::DRV8825,
    pulse_ns: 1_900,
    setup_ns: 650,
    wake_ns: 0,
    jump: 0.0,
    coast_ns: 0,
    enable_active_high: false,
};

#[derive(Clone, Copy, Debug)]
pub struct Drive {
    pub steps_per_cell: u32,
    pub reversed: bool,
    pub start_speed: u32,
    pub top_speed: u32,
    pub acceleration: u32,
}

/// The machine as built. Its limits are stated apart from the `Timing` that the driver is given.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub drives: [Drive; 2],
    pub grid: Size,
    pub switch_at: i64,
    /// The hard ends of each axis.
    pub ends: [i64; 2],
    pub timing: Timing,
    pub pulse_ns: u64,
    pub setup_ns: u64,
    pub wake_ns: u64,
    /// The change of speed that it bears in one step, on top of the acceleration.
    pub jump: f64,
    /// How late a step may be before the motor notices.
    pub coast_ns: u64,
    pub enable_active_high: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub at_ns: u64,
    pub axis: usize,
    pub sign: i64,
}

impl Drive {
    fn stepper(self) -> Stepper {
        let ramp = Ramp::new(self.start_speed, self.top_speed, self.acceleration);
        let stepper = Stepper::new(self.steps_per_cell, ramp);
        if self.reversed {
            stepper.reversed()
        } else {
            stepper
        }
    }

    /// The highest speed from which the motor can stop in that many steps.
    pub fn speed_limit(self, steps: usize) -> f64 {
        let gained = 2.0 * f64::from(self.acceleration) * steps as f64;
        let one_step_from_rest = (f64::from(self.acceleration) / 2.0).sqrt().floor();
        (f64::from(self.start_speed).powi(2) + gained)
            .sqrt()
            .max(one_step_from_rest)
            .min(self.top_speed.into())
    }
}

impl Machine {
    pub fn config(&self) -> GantryConfig {
        let [x, y] = self.drives.map(Drive::stepper);
        GantryConfig::new(self.grid, x, y, self.timing).unwrap()
    }

    /// Checks that every straight run is as fast as constant acceleration allows, and no faster.
    pub fn assert_ramps(&self, steps: &[Step]) {
        for run in steps.chunk_by(|a, b| (a.axis, a.sign) == (b.axis, b.sign)) {
            for step in 1..run.len() {
                let limit = self.drives[run[0].axis].speed_limit(step.min(run.len() - 1 - step));
                let interval_ns = (run[step].at_ns - run[step - 1].at_ns) as f64;
                let rounding = 1e9 / limit - 1e-6..=1e9 / limit.floor() + 1.0;
                assert!(
                    rounding.contains(&interval_ns),
                    "step {step} of {}: {self:?}",
                    run.len()
                );
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Carriage {
    pub at: i64,
    pub switch_closed: bool,
    /// When the last step came, and where the carriage was before it.
    last_step: Option<(u64, i64)>,
    sign: i64,
    /// The least and the most that it may be, in steps per second, or 0 for any that needs no ramp.
    speed: [f64; 2],
}

/// A machine at work.
pub struct Model {
    pub machine: Machine,
    /// Whether a write that reports an error reaches the pin all the same.
    pub failed_writes_arrive: bool,
    /// The axis whose switch is wired to the sensor pin.
    pub sensed: Axis,
    /// Every pulse that was sent, whatever came of it.
    pub steps: Vec<Step>,
    /// The rules of the chip that were broken.
    pub breaches: Vec<&'static str>,
    /// The steps and slips that ran into a hard end.
    pub crashes: usize,
    pub carriages: [Carriage; 2],
    /// Each wire's level, and when it last changed.
    levels: HashMap<Wire, (bool, u64)>,
    accesses_seen: usize,
}

impl Model {
    pub fn new(machine: Machine, head: [i64; 2]) -> Self {
        Self {
            machine,
            failed_writes_arrive: false,
            sensed: Axis::X,
            steps: Vec::new(),
            breaches: Vec::new(),
            crashes: 0,
            carriages: head.map(|at| Carriage {
                at,
                switch_closed: at <= machine.switch_at,
                ..Carriage::default()
            }),
            levels: HashMap::new(),
            accesses_seen: 0,
        }
    }

    /// Where the head ends up if no further step comes.
    pub fn rest(&mut self) -> [i64; 2] {
        for axis in 0..2 {
            self.change_speed(axis, [0.0; 2]);
        }
        self.carriages.map(|carriage| carriage.at)
    }

    pub fn catch_up(&mut self, timeline: &[Access]) {
        for access in &timeline[self.accesses_seen..] {
            if !access.failed || self.failed_writes_arrive {
                self.write(access.wire, access.value == 1, access.at_ns);
            }
        }
        self.accesses_seen = timeline.len();
    }

    fn write(&mut self, wire: Wire, high: bool, now_ns: u64) {
        let (was_high, since_ns) = *self.levels.entry(wire).or_insert((high, now_ns));
        if high == was_high {
            return;
        }
        self.levels.insert(wire, (high, now_ns));
        let machine = self.machine;
        match wire {
            Wire::Step(axis) if high => self.step(axis, now_ns - since_ns, now_ns),
            Wire::Step(axis) => self.drop_step_within(axis, machine.pulse_ns, now_ns, "pulse"),
            Wire::Direction(_) | Wire::Enable => {
                for axis in [Axis::X, Axis::Y] {
                    self.drop_step_within(axis, machine.setup_ns, now_ns, "hold");
                }
            }
            _ => {}
        }
    }

    fn step(&mut self, axis: Axis, low_ns: u64, now_ns: u64) {
        let (direction, direction_ns) = self.levels[&Wire::Direction(axis)];
        let (enable, enable_ns) = self.levels[&Wire::Enable];
        let (machine, axis) = (self.machine, axis as usize);
        let (drive, before) = (machine.drives[axis], self.carriages[axis]);
        let sign = if direction == drive.reversed { -1 } else { 1 };
        self.steps.push(Step {
            at_ns: now_ns,
            axis,
            sign,
        });
        let rules = [
            ("pause", low_ns >= machine.pulse_ns),
            ("power", enable == machine.enable_active_high),
            ("wake", now_ns - enable_ns >= machine.wake_ns),
            (
                "set-up",
                now_ns - direction_ns.max(enable_ns) >= machine.setup_ns,
            ),
        ];
        if let Some((rule, _)) = rules.into_iter().find(|(_, kept)| !kept) {
            return self.breaches.push(rule);
        }
        let speed = [0, machine.coast_ns].map(|late_ns| {
            let interval = |(then_ns, _)| now_ns.saturating_sub(then_ns + late_ns) as f64;
            let speed = before.last_step.map_or(0.0, |step| 1e9 / interval(step));
            let needs_ramp = speed > drive.speed_limit(0) + machine.jump;
            if needs_ramp { speed } else { 0.0 }
        });
        self.change_speed(axis, speed);
        if speed[0] > 0.0 && sign != before.sign {
            self.push(axis, before.sign * SLIP);
        }
        let carriage = &mut self.carriages[axis];
        (carriage.last_step, carriage.sign) = (Some((now_ns, carriage.at)), sign);
        self.push(axis, sign);
    }

    fn drop_step_within(&mut self, axis: Axis, least_ns: u64, now_ns: u64, rule: &'static str) {
        let carriage = self.carriages[axis as usize];
        if let Some((then_ns, from)) = carriage.last_step
            && now_ns - then_ns < least_ns
        {
            self.breaches.push(rule);
            self.push(axis as usize, from - carriage.at);
        }
    }

    /// It slips if the change is more than one step's acceleration, give or take rounding.
    fn change_speed(&mut self, axis: usize, speed: [f64; 2]) {
        let (drive, before) = (self.machine.drives[axis], self.carriages[axis]);
        let is_too_far = |slower: f64, faster: f64| {
            let slower = slower.max(drive.speed_limit(0) + self.machine.jump);
            let reachable = (slower.powi(2) + 2.0 * f64::from(drive.acceleration)).sqrt();
            faster > reachable + self.machine.jump + 2.0
        };
        if is_too_far(speed[1], before.speed[0]) || is_too_far(before.speed[1], speed[0]) {
            self.push(axis, before.sign * SLIP);
        }
        self.carriages[axis].speed = speed;
    }

    pub fn push(&mut self, axis: usize, steps: i64) {
        let carriage = &mut self.carriages[axis];
        let free = carriage.at + steps;
        carriage.at = free.clamp(self.machine.ends[0], self.machine.ends[1]);
        self.crashes += usize::from(carriage.at != free);
        let reach = self.machine.switch_at + HYSTERESIS * i64::from(carriage.switch_closed);
        carriage.switch_closed = carriage.at <= reach;
    }
}
