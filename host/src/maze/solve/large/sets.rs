//! Sets of lanes as rows of bits.

use std::cmp::Ordering;

/// One bit for each lane of an axis. All the sets of a board have the same number of words.
pub(super) type Set = [u64];

/// A set of the rows' lanes and a set of the columns' lanes.
pub(super) type LaneSets = [Vec<u64>; 2];

pub(super) fn insert(set: &mut Set, lane: usize) {
    set[lane / 64] |= 1 << (lane % 64);
}

pub(super) fn contains(set: &Set, lane: usize) -> bool {
    set[lane / 64] >> (lane % 64) & 1 == 1
}

pub(super) fn overlap(a: &Set, b: &Set) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

pub(super) fn is_subset(a: &Set, b: &Set) -> bool {
    a.iter().zip(b).all(|(a, b)| a & !b == 0)
}

pub(super) fn len(set: &Set) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The lanes of a set, in rising order.
pub(super) fn members(set: &Set) -> impl Iterator<Item = usize> {
    let words = set.iter().enumerate();
    words.flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
}

/// The positions of a word's one bits, in rising order.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// A hash that is the same on every platform. Equal sets share it, but it proves nothing.
pub(super) fn fingerprint(axis: usize, set: &Set) -> u64 {
    set.iter().fold(axis as u64 + 1, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}

/// A total order in which a set comes before its subsets, and like sets are neighbours.
pub(super) fn supersets_first(a: &Set, b: &Set) -> Ordering {
    match a.iter().zip(b).find(|(a, b)| a != b) {
        None => Ordering::Equal,
        Some((a, b)) if a >> (a ^ b).trailing_zeros() & 1 == 1 => Ordering::Less,
        Some(_) => Ordering::Greater,
    }
}
