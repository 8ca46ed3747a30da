//! Growing a search's lists without aborting when the system has no more memory to give.

use std::collections::TryReserveError;
use std::hint::black_box;

/// What must stay free for the small allocations that cannot be refused, such as the tables of
/// another thread's board.
const HEADROOM_BYTES: usize = 40 << 20;
/// A list under this size takes too little to be worth a look at the headroom.
const SMALL_BYTES: usize = 1 << 20;

/// Makes room for `more` items.
#[inline]
pub(super) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), TryReserveError> {
    if list.capacity() - list.len() < more {
        list.try_reserve(more)?;
        if list.capacity() * size_of::<T>() >= SMALL_BYTES {
            black_box(&mut Vec::<u8>::new()).try_reserve_exact(HEADROOM_BYTES)?;
        }
    }
    Ok(())
}

#[inline]
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    reserve(list, 1)?;
    list.push(item);
    Ok(())
}

/// Lengthens `list` to `len` with copies of `filler`.
pub(super) fn fill_to<T: Clone>(
    list: &mut Vec<T>,
    len: usize,
    filler: T,
) -> Result<(), TryReserveError> {
    reserve(list, len - list.len())?;
    list.resize(len, filler);
    Ok(())
}
