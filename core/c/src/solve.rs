//! Finding a board's shortest plan.

use core::ffi::{c_char, c_void};
use core::ptr;

use tiltrack_core::maze::Limit;

use crate::board::CBoard;
use crate::memory::begin_search;
use crate::opaque::Opaque;
use crate::pointer::{input, output, scratch};
use crate::status::Status;

/// The judge's limit on the tilts of a plan.
pub const TILTRACK_JUDGE_TILTS: u32 = 10;

/// The most tilts that a plan holds.
pub const TILTRACK_MAX_TILTS: u32 = 64;

const _: () = assert!(Limit::JUDGE.tilts() as u32 == TILTRACK_JUDGE_TILTS);

/// A step is usually one or two simulated tilts.
const STEPS_BETWEEN_POLLS: u32 = 64;

/// Tilts that get the ball out.
#[repr(C)]
pub struct CPlan {
    /// The number of tilts.
    pub length: u8,
    /// A string of the letters L, R, U and D, for left, right, up and down.
    pub tilts: [c_char; 65],
}

/// Says whether a search should go on. It must not change the search's board, memory or plan.
pub type Poll = Option<unsafe extern "C" fn(context: *mut c_void) -> bool>;

/// Finds the shortest plan that gets the ball out wherever it starts, and never into a pit.
///
/// Among the shortest plans it is the first in the order L, R, U, D. If no plan has `max_tilts`
/// tilts or fewer, the status is TILTRACK_NO_PLAN. With any status but TILTRACK_OK the plan is
/// empty.
///
/// The search works in the `size` bytes at `memory`, which are free again when it returns. They
/// need no alignment. Any size from TILTRACK_MEMORY_MIN gives the same answer, and only the time
/// differs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltrack_solve(
    board: *const CBoard,
    max_tilts: u32,
    memory: *mut c_void,
    size: usize,
    plan: *mut CPlan,
) -> Status {
    // SAFETY: C keeps the crate's contract.
    unsafe { tiltrack_solve_polling(board, max_tilts, memory, size, plan, None, ptr::null_mut()) }
}

/// `tiltrack_solve` for firmware with a watchdog or a deadline.
///
/// It calls `poll(context)` after each short slice of work that leaves the search unfinished. If
/// that returns false, the status is TILTRACK_STOPPED. `poll` and `context` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tiltrack_solve_polling(
    board: *const CBoard,
    max_tilts: u32,
    memory: *mut c_void,
    size: usize,
    plan: *mut CPlan,
    poll: Poll,
    context: *mut c_void,
) -> Status {
    // SAFETY: C keeps the crate's contract.
    let (board, memory, plan) =
        unsafe { (input(board), scratch(memory.cast(), size), output(plan)) };
    Status::of(|| {
        let plan = plan?.write(CPlan {
            length: 0,
            tilts: [0; _],
        });
        let limit = (max_tilts <= TILTRACK_MAX_TILTS).then_some(max_tilts as u8);
        let limit = limit.and_then(Limit::new).ok_or(Status::LIMIT_TOO_LARGE)?;
        let found = board?.with(|board| {
            let mut search = begin_search(board, limit, memory?)?;
            loop {
                if let Some(outcome) = search.advance(STEPS_BETWEEN_POLLS) {
                    return outcome.plan().ok_or(Status::NO_PLAN);
                }
                // SAFETY: the caller gave us this function to call with this context.
                if poll.is_some_and(|poll| !unsafe { poll(context) }) {
                    return Err(Status::STOPPED);
                }
            }
        })?;
        plan.length = found.len() as u8;
        for (letter, tilt) in plan.tilts.iter_mut().zip(found) {
            *letter = tilt.letter() as c_char;
        }
        Ok(())
    })
}
