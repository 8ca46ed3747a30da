//! A collection of sets that finds a superset of a given set fast.

use std::collections::TryReserveError;

use crate::maze::solve::large::memory;
use crate::maze::solve::large::sets::{self, Set};

const BLOCK_WORDS: usize = 8;
const BLOCK: usize = 64 * BLOCK_WORDS;

/// Lanes looked at between two tests for an early end, which are hard to predict.
const STRIDE: usize = 4;

/// The sets are stored transposed, so that one AND tests a lane in a whole block of them.
pub(super) struct Index {
    lanes: usize,
    len: usize,
    /// By block and lane: which sets of the block hold the lane.
    blocks: Vec<[u64; BLOCK_WORDS]>,
    /// By group of 64 blocks and lane: which blocks hold the lane at all.
    groups: Vec<u64>,
    /// The lanes of the set being looked for. Kept only to reuse the allocation.
    query: Vec<usize>,
}

impl Index {
    pub fn new(lanes: usize) -> Self {
        Self {
            lanes,
            len: 0,
            blocks: Vec::new(),
            groups: Vec::new(),
            query: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, set: &Set) -> Result<(), TryReserveError> {
        let block = self.len / BLOCK;
        let group = block / 64;
        let lanes = self.lanes;
        memory::fill_to(&mut self.blocks, (block + 1) * lanes, [0; BLOCK_WORDS])?;
        memory::fill_to(&mut self.groups, (group + 1) * lanes, 0)?;
        let holders = &mut self.blocks[block * lanes..];
        let blocks = &mut self.groups[group * lanes..];
        sets::members(set).for_each(|lane| {
            sets::insert(&mut holders[lane], self.len % BLOCK);
            blocks[lane] |= 1 << (block % 64);
        });
        self.len += 1;
        Ok(())
    }

    /// The number of a set that contains `set`, and the work that it took to look. Sets before
    /// number `from` may be passed over.
    pub fn superset(&mut self, set: &Set, from: usize) -> (Option<usize>, u64) {
        self.query.clear();
        sets::members(set).for_each(|lane| self.query.push(lane));
        let Some(&filler) = self.query.last() else {
            return (self.len.checked_sub(1), 0);
        };
        let padded = self.query.len().next_multiple_of(STRIDE);
        self.query.resize(padded, filler);
        let (strides, _) = self.query.as_chunks::<STRIDE>();
        let mut work = padded as u64;

        let first_block = from / BLOCK;
        let groups = self.groups.chunks_exact(self.lanes).enumerate();
        for (group, blocks) in groups.skip(first_block / 64).rev() {
            work += padded as u64;
            let wanted = u64::MAX << first_block.saturating_sub(group * 64);
            let holding = self.query.iter().map(|&lane| blocks[lane]);
            let likely = holding.fold(wanted, |all, holding| all & holding);
            // The newest sets are the largest, and so the likeliest.
            let newest_first = sets::ones(likely.reverse_bits()).map(|bit| group * 64 + 63 - bit);
            'blocks: for block in newest_first {
                let holders = &self.blocks[block * self.lanes..][..self.lanes];
                let mut supersets = [u64::MAX; BLOCK_WORDS];
                for stride in strides {
                    work += STRIDE as u64;
                    for &lane in stride {
                        supersets = std::array::from_fn(|at| supersets[at] & holders[lane][at]);
                    }
                    // `==` on an array this long becomes a call, which costs a third of the search.
                    if supersets.iter().fold(0, |any, word| any | word) == 0 {
                        continue 'blocks;
                    }
                }
                let first = sets::members(&supersets).next();
                return (first.map(|at| block * BLOCK + at), work);
            }
        }
        (None, work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_scan_across_blocks_and_groups() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random_set =
            |thinnings| [0; 2].map(|_| (0..thinnings).fold(u64::MAX, |word, _| word & rng.u64(..)));
        let stored: Vec<_> = (0..70 * BLOCK).map(|_| random_set(1)).collect();
        let mut index = Index::new(128);
        stored.iter().for_each(|set| index.push(set).unwrap());

        let mut hits = 0;
        for from in (0..stored.len()).step_by(97) {
            let set = random_set(3);
            if let (Some(found), _) = index.superset(&set, from) {
                assert!(sets::is_subset(&set, &stored[found]));
                hits += 1;
            } else {
                let contains_set = |other: &[u64; 2]| sets::is_subset(&set, other);
                assert!(!stored[from..].iter().any(contains_set));
            }
            assert_eq!(index.superset(&stored[from], from).0, Some(from));
        }
        assert!((50..300).contains(&hits), "{hits}");
    }
}
