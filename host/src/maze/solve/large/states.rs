//! Storage for the states of a search, and for the tilts that led to them.

use std::collections::TryReserveError;

use tiltrack_core::Move;

use super::memory;
use super::sets::{LaneSets, Set};

/// A set of lanes of one axis, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct State<'a> {
    pub axis: usize,
    pub set: &'a Set,
    pub origin: Origin,
}

/// The last tilt that led to a state, and where the [`Paths`] holds those before it.
pub(super) type Origin = Option<(Move, u32)>;

/// The origins of the states that a search has expanded. It outlives their sets.
#[derive(Default)]
pub(super) struct Paths(Vec<Origin>);

impl Paths {
    /// The memory that recording one state takes.
    pub const BYTES_EACH: u64 = size_of::<Origin>() as u64;
    /// The most states that can be numbered.
    pub const CAPACITY: u64 = u32::MAX as u64;

    /// Records a state about to be expanded, and gives the number that its children refer to.
    pub fn record(&mut self, origin: Origin) -> Result<u32, TryReserveError> {
        memory::push(&mut self.0, origin)?;
        Ok((self.0.len() - 1) as u32)
    }

    /// The tilts that led to a state, the last one first.
    pub fn retrace(&self, origin: Origin) -> Vec<Move> {
        let links = std::iter::successors(origin, |&(_, parent)| self.0[parent as usize]);
        links.map(|(tilt, _)| tilt).collect()
    }

    /// The tilts that led to a state, in order.
    pub fn tilts_to(&self, origin: Origin) -> Vec<Move> {
        self.retrace(origin).into_iter().rev().collect()
    }
}

/// A list of states whose sets share one allocation.
pub(super) struct States {
    words: usize,
    bits: Vec<u64>,
    labels: Vec<(u8, Origin)>,
}

impl States {
    pub fn new(words: usize) -> Self {
        Self {
            words,
            bits: Vec::new(),
            labels: Vec::new(),
        }
    }

    /// The two states that no tilt has led to, one for each axis.
    pub fn roots(sets: &LaneSets) -> Result<Self, TryReserveError> {
        let mut roots = Self::new(sets[0].len());
        for (axis, set) in sets.iter().enumerate() {
            let origin = None;
            roots.push(State { axis, set, origin })?;
        }
        Ok(roots)
    }

    /// The memory that one state takes in the list.
    pub fn bytes_each(words: usize) -> u64 {
        (words * size_of::<u64>() + size_of::<(u8, Origin)>()) as u64
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn get(&self, at: usize) -> State<'_> {
        let (axis, origin) = self.labels[at];
        State {
            axis: axis.into(),
            set: &self.bits[at * self.words..][..self.words],
            origin,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = State<'_>> {
        (0..self.len()).map(|at| self.get(at))
    }

    pub fn push(&mut self, state: State) -> Result<(), TryReserveError> {
        memory::reserve(&mut self.bits, self.words)?;
        self.bits.extend_from_slice(state.set);
        memory::push(&mut self.labels, (state.axis as u8, state.origin))
    }

    pub fn clear(&mut self) {
        self.bits.clear();
        self.labels.clear();
    }
}
