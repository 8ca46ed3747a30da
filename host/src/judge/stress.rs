//! Trying someone's solver on generated inputs, until it fails one.
//!
//! No clock is read here, so the same seed and solver give the same result.

use std::io;

use fastrand::Rng;

use super::Span;
use super::case::Case;
use super::shrink::Shrinker;
use super::verdict::Rejection;

/// What a solver did with one input.
pub(crate) struct Execution {
    /// A crash, a timeout or endless output. Without one, the output is still to be judged.
    pub symptom: Option<Symptom>,
    pub output: Vec<u8>,
    /// The last of what it wrote besides its answer.
    pub log: Vec<u8>,
}

/// How a run went wrong.
pub(crate) enum Symptom {
    Rejected(Rejection),
    /// It ended in the way described, and not by success.
    Crash(String),
    Timeout,
    EndlessOutput,
}

/// What a run is for, and how far that has come.
#[derive(Clone, Copy)]
pub(crate) enum Activity {
    /// So many runs have passed.
    Searching { passed: u32 },
    /// The smallest input that fails has so many cells, after that much of the most work allowed.
    Shrinking { cells: usize, percent: u32 },
}

/// Runs a solver on an input. An error ends the stress test.
pub(crate) type Runner<'a> = dyn FnMut(&str, Activity) -> io::Result<Execution> + 'a;

/// An input that the solver fails.
pub(crate) struct Counterexample<C> {
    pub case: C,
    pub symptom: Symptom,
    pub output: Vec<u8>,
    pub log: Vec<u8>,
}

/// Tries `runs` inputs of growing size. For the first that fails, it gives the number of the run
/// and the smallest counterexample found. An error while shrinking only ends the shrinking.
pub(crate) fn stress<C: Case>(
    seed: u64,
    runs: u32,
    runner: &mut Runner<'_>,
) -> io::Result<Option<(u32, Counterexample<C>)>> {
    let mut rng = Rng::with_seed(seed);
    for passed in 0..runs {
        let stage = u64::from(passed) * C::STAGES.len() as u64 / u64::from(runs);
        let sides = Span::new(C::SIDES.least, C::STAGES[stage as usize]);
        let (rows, columns) = match passed + 1 == runs {
            true => (C::SIDES.most, C::SIDES.most),
            false => (side(sides, &mut rng), side(sides, &mut rng)),
        };
        let case = C::random(&mut rng, rows, columns);
        if let Some(found) = attempt(case, runner, Activity::Searching { passed })? {
            return Ok(Some((
                passed + 1,
                Shrinker::new(runner).minimise(found, &mut rng),
            )));
        }
    }
    Ok(None)
}

/// Favours the ends of the range, and the side just under the greatest for its other parity.
fn side(sides: Span, rng: &mut Rng) -> u32 {
    match rng.u8(..8) {
        0 => sides.least,
        1 => sides.most - 1,
        2 | 3 => sides.draw(rng),
        _ => sides.most,
    }
}

/// Runs the solver on `case`, and judges what it wrote.
pub(super) fn attempt<C: Case>(
    case: C,
    runner: &mut Runner<'_>,
    activity: Activity,
) -> io::Result<Option<Counterexample<C>>> {
    let Execution {
        symptom,
        output,
        log,
    } = runner(&case.to_string(), activity)?;
    let symptom = match symptom {
        Some(symptom) => symptom,
        None => match case.judge(&output) {
            Ok(_) => return Ok(None),
            Err(rejection) if rejection.blames_the_output() => Symptom::Rejected(rejection),
            Err(rejection) => return Err(io::Error::other(format!("{rejection:?}"))),
        },
    };
    Ok(Some(Counterexample {
        case,
        symptom,
        output,
        log,
    }))
}
