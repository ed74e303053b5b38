//! The automata of all the kinds of lane met so far. They depend on no puzzle, so a batch shares them.

use std::ops::Index;

use crate::lane::{Arrangement, Lane};
use crate::leaf::{Automaton, LeafId, Rules, Surroundings};
use crate::prices::Block;

/// The index of an automaton in [`Automata`].
pub(crate) type Kind = u8;

#[derive(Debug, Default)]
pub(crate) struct Automata {
    kinds: Vec<Automaton>,
    bytes: usize,
    crowded: bool,
}

impl Automata {
    /// Starts afresh if earlier puzzles left so much that the next could be short of room.
    pub fn trim(&mut self, bytes: usize) {
        let is_worn = self.crowded || self.kinds.iter().any(Automaton::is_strained);
        if self.bytes > bytes || self.kinds.len() > 64 || is_worn {
            *self = Self::default();
        }
    }

    /// The kind of a lane of `size` cells with pieces of these `lengths`.
    pub fn kind(&mut self, size: u8, lengths: &[u8], rules: Rules) -> Kind {
        let fits =
            |kind: &Automaton| kind.lane.size == size && kind.rules == rules && kind.lane.lengths == lengths;
        self.kinds.iter().position(fits).unwrap_or_else(|| {
            self.kinds.push(Automaton::new(Lane::new(size, lengths), rules));
            self.bytes += self.kinds[self.kinds.len() - 1].bytes();
            self.kinds.len() - 1
        }) as Kind
    }

    /// The state after an event and the price paid, or `None` if the leaf is in the way for good.
    #[inline]
    pub fn after(&mut self, kind: Kind, id: LeafId, event: u8) -> Option<(LeafId, u32)> {
        self[kind].after(id, event).unwrap_or_else(|_| self.learn(kind, id, event))
    }

    #[cold]
    #[inline(never)]
    fn learn(&mut self, kind: Kind, id: LeafId, event: u8) -> Option<(LeafId, u32)> {
        self.grow(kind, |automaton| automaton.learn(id, event))
    }

    /// See [`Automaton::settle`].
    pub fn settle(
        &mut self,
        kind: Kind,
        prices: &mut [Block],
        around: Surroundings,
    ) -> Option<(LeafId, u32)> {
        self.grow(kind, |automaton| automaton.settle(prices, around))
    }

    /// See [`Automaton::intern`].
    pub fn intern(&mut self, kind: Kind, prices: &[Block], around: Surroundings) -> LeafId {
        self.grow(kind, |automaton| automaton.intern(prices, around))
    }

    /// The state of a leaf that is in `arrangement` now, if that is clear of the held cells.
    pub fn starting(&mut self, kind: Kind, arrangement: Arrangement, around: Surroundings) -> Option<LeafId> {
        let mut prices = self[kind].only(|other| other == arrangement);
        Some(self.settle(kind, &mut prices, around)?.0)
    }

    /// Forgets every state but those `in_use`, which get new numbers.
    pub fn keep_only<'a>(&mut self, in_use: impl Iterator<Item = (Kind, &'a mut LeafId)>) {
        let fresh = |old: &Automaton| Automaton::new(Lane::new(old.lane.size, &old.lane.lengths), old.rules);
        let mut kinds: Vec<Automaton> = self.kinds.iter().map(fresh).collect();
        for (kind, id) in in_use {
            *id = kinds[usize::from(kind)].intern(self[kind].prices(*id), self[kind].surroundings(*id));
        }
        *self = Self { bytes: kinds.iter().map(Automaton::bytes).sum(), kinds, crowded: false };
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether an automaton is running out of numbers.
    pub fn is_crowded(&self) -> bool {
        self.crowded
    }

    /// See [`Automaton::is_strained`].
    pub fn is_strained(&self) -> bool {
        self.kinds.iter().any(Automaton::is_strained)
    }

    fn grow<T>(&mut self, kind: Kind, change: impl FnOnce(&mut Automaton) -> T) -> T {
        let automaton = &mut self.kinds[usize::from(kind)];
        let before = automaton.bytes();
        let result = change(automaton);
        self.bytes += automaton.bytes() - before;
        self.crowded |= automaton.is_crowded();
        result
    }
}

impl Index<Kind> for Automata {
    type Output = Automaton;

    #[inline]
    fn index(&self, kind: Kind) -> &Automaton {
        &self.kinds[usize::from(kind)]
    }
}
