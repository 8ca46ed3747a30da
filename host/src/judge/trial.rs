//! One trial of someone's solver: running it on an input, and judging what it wrote.

use std::io;

use super::case::Case;
use super::verdict::Rejection;

/// Runs a solver on an input. An error ends the stress test.
pub(crate) type Runner<'a> = dyn FnMut(&str, Activity) -> io::Result<Execution> + 'a;

/// What a run is for, and how far that has come.
#[derive(Clone, Copy)]
pub(crate) enum Activity {
    /// So many runs have passed.
    Searching { passed: u32 },
    /// The smallest input that fails has so many cells, after that much of the most work allowed.
    Shrinking { cells: usize, percent: u32 },
    /// That input is tried again.
    Repeating,
}

/// What a solver did with one input.
pub(crate) struct Execution {
    /// A crash, a timeout or endless output.
    pub symptom: Option<Symptom>,
    pub output: Vec<u8>,
    /// The end of its standard error.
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

/// An input that the solver fails.
pub(crate) struct Counterexample<C> {
    pub case: C,
    pub symptom: Symptom,
    /// The number of the first board with no right answer, if the output shows which that is.
    pub board: Option<u64>,
    pub output: Vec<u8>,
    pub log: Vec<u8>,
}

/// Makes a counterexample of `case`, if the solver fails it.
pub(super) fn attempt<C: Case>(
    case: C,
    runner: &mut Runner<'_>,
    activity: Activity,
) -> Result<Option<Counterexample<C>>, Rejection> {
    let run = runner(&case.input(), activity).map_err(Rejection::fail)?;
    let rejection = match case.judge(&run.output) {
        Err(rejection) if !rejection.blames_the_output() => return Err(rejection),
        // The answers may have been lost in a buffer, so their absence blames no board.
        _ if run.symptom.is_some() && run.output.is_empty() => None,
        verdict => verdict.err(),
    };
    let board = rejection.as_ref().and_then(Rejection::board);
    let symptom = run.symptom.or(rejection.map(Symptom::Rejected));
    Ok(symptom.map(|symptom| Counterexample {
        case,
        symptom,
        board,
        output: run.output,
        log: run.log,
    }))
}
