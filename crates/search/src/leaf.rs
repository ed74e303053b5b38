//! A leaf lane as a finite automaton, built as the search needs it.
//!
//! A leaf's state is a price for each of its arrangements, and the cells that the centre holds.
//! When a centre piece enters cells, the arrangements that cover them are struck out. When it leaves
//! cells, the leaf's pieces may move there, each move for a price of one more:
//!
//! ```text
//!                    prices    enters 1    minus the least    leaves 1
//!     aa..             0          -              -               1
//!     .aa.             1          -              -               1
//!     ..aa             1          1              0               0
//!                                           (g goes up by 1)
//! ```
//!
//! A search meets few such states, so each gets a number, and each transition is worked out once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::lane::{Arrangement, Cells, Lane, span};
use crate::prices::{Block, MAX_COST, Price, UNREACHABLE};

/// The number of a leaf's state in its [`Automaton`].
pub(crate) type LeafId = u16;

/// What happens to a leaf. The centre's pieces are one or two cells thick.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    /// A lane piece enters the cell.
    Enter,
    /// A lane piece leaves the cell.
    Leave,
    /// The leaf's own piece takes a step; the "cell" is the way. Only for pinned states.
    OwnStep,
    /// A square enters the cell and the next.
    EnterTwo,
    /// A square leaves the cell and the next.
    LeaveTwo,
    /// A square goes from the cell to the next.
    ShiftForth,
    /// A square goes from the next cell to this one.
    ShiftBack,
}

impl Event {
    const ALL: [Self; 7] = {
        use Event::*;
        [Enter, Leave, OwnStep, EnterTwo, LeaveTwo, ShiftForth, ShiftBack]
    };
    const WITHOUT_SQUARES: usize = 3;

    /// The event's column in the transition table.
    #[inline]
    pub fn at(self, cell: u8, lane_size: u8) -> u8 {
        self as u8 * lane_size + cell
    }
}

/// What the lanes that share an automaton have in common, besides their pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// The most cells that one move goes.
    pub reach: u8,
    pub has_squares: bool,
}

/// The part of a leaf's state that is not prices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Surroundings {
    /// The cells of walls and of the centre's pieces.
    pub held: Cells,
    /// Whether the leaf keeps to one arrangement, as it does on a plain board.
    pub pinned: bool,
}

/// The next state in the low half, and the price paid in the high half.
type Transition = u32;
const UNKNOWN: Transition = u32::MAX;
const BLOCKED: Transition = u32::MAX - 1;

/// The states of all lanes with the same size, pieces and rules.
#[derive(Debug)]
pub(crate) struct Automaton {
    pub lane: Lane,
    pub rules: Rules,
    events: usize,
    transitions: Vec<Transition>,
    blocks: usize,
    prices: Vec<Block>,
    surroundings: Vec<Surroundings>,
    ids: HashTable<LeafId>,
    /// The highest finite price in any state.
    dearest: Price,
}

impl Automaton {
    /// Leaves room under `LeafId::MAX` for the states that one expansion can add.
    const MAX_STATES: usize = 60_000;

    pub fn new(lane: Lane, rules: Rules) -> Self {
        let kinds = if rules.has_squares { Event::ALL.len() } else { Event::WITHOUT_SQUARES };
        Self {
            events: kinds * usize::from(lane.size),
            blocks: lane.len().div_ceil(8),
            lane,
            rules,
            transitions: Vec::new(),
            prices: Vec::new(),
            surroundings: Vec::new(),
            ids: HashTable::new(),
            dearest: 0,
        }
    }

    #[inline]
    pub fn prices(&self, id: LeafId) -> &[Block] {
        &self.prices[usize::from(id) * self.blocks..][..self.blocks]
    }

    pub fn surroundings(&self, id: LeafId) -> Surroundings {
        self.surroundings[usize::from(id)]
    }

    /// The first arrangement that costs nothing. Every state has one.
    pub fn cheapest(&self, id: LeafId) -> Arrangement {
        let free = self.prices(id).as_flattened().iter().position(|&price| price == 0);
        free.expect("prices are relative to the least") as Arrangement
    }

    /// Whether every arrangement that is clear of the held cells costs nothing.
    pub fn is_indifferent(&self, id: LeafId) -> bool {
        let held = self.surroundings(id).held;
        self.lane
            .covers
            .iter()
            .zip(self.prices(id).as_flattened())
            .all(|(cover, &price)| price == 0 || cover & held != 0)
    }

    /// A price vector in which the `chosen` arrangements are free and the others cannot be had.
    pub fn only(&self, chosen: impl Fn(Arrangement) -> bool) -> Vec<Block> {
        let price = |index: usize| {
            if index < self.lane.len() && chosen(index as Arrangement) { 0 } else { UNREACHABLE }
        };
        (0..self.blocks).map(|block| std::array::from_fn(|i| price(8 * block + i))).collect()
    }

    /// The state after an event and the price paid, or `None` if the leaf is in the way for good.
    #[inline]
    pub fn after(&self, id: LeafId, event: u8) -> Result<Option<(LeafId, u32)>, NotYetKnown> {
        match self.transitions[usize::from(id) * self.events + usize::from(event)] {
            UNKNOWN => Err(NotYetKnown),
            BLOCKED => Ok(None),
            known => Ok(Some((known as LeafId, known >> 16))),
        }
    }

    /// Works out a transition that [`Self::after`] did not know.
    pub fn learn(&mut self, id: LeafId, event: u8) -> Option<(LeafId, u32)> {
        let next = self.work_out(id, Event::ALL[usize::from(event / self.lane.size)], event % self.lane.size);
        self.transitions[usize::from(id) * self.events + usize::from(event)] =
            next.map_or(BLOCKED, |(next, paid)| paid << 16 | u32::from(next));
        next
    }

    fn work_out(&mut self, id: LeafId, event: Event, cell: u8) -> Option<(LeafId, u32)> {
        let around = self.surroundings(id);
        let (entered, left) = match event {
            Event::Enter => (span(cell, 1), 0),
            Event::Leave => (0, span(cell, 1)),
            Event::EnterTwo => (span(cell, 2), 0),
            Event::LeaveTwo => (0, span(cell, 2)),
            Event::ShiftForth => (span(cell + 2, 1), span(cell, 1)),
            Event::ShiftBack => (span(cell, 1), span(cell + 2, 1)),
            Event::OwnStep => {
                let step = self.lane.step(self.cheapest(id), cell.into())?;
                return self.settle(&mut self.only(|arrangement| arrangement == step.to), around);
            }
        };
        if around.held & entered != 0 {
            return None;
        }
        let held = (around.held | entered) & !left;
        self.settle(&mut self.prices(id).to_vec(), Surroundings { held, ..around })
    }

    /// Strikes out what the held cells rule out, takes off the least price, and lets the pieces move.
    pub fn settle(&mut self, blocks: &mut [Block], around: Surroundings) -> Option<(LeafId, u32)> {
        let prices = &mut blocks.as_flattened_mut()[..self.lane.len()];
        for (price, cover) in prices.iter_mut().zip(&self.lane.covers) {
            if cover & around.held != 0 {
                *price = UNREACHABLE;
            }
        }
        let least = prices.iter().copied().min().filter(|&least| least != UNREACHABLE)?;
        prices.iter_mut().filter(|price| **price != UNREACHABLE).for_each(|price| *price -= least);
        if !around.pinned {
            self.relax(prices, around.held);
        }
        Some((self.intern(blocks, around), least as u32))
    }

    /// Lowers each price to what the leaf's own moves allow (Bellman-Ford, with a queue).
    fn relax(&mut self, prices: &mut [Price], held: Cells) {
        let mut pending: Vec<usize> =
            (0..prices.len()).filter(|&index| prices[index] != UNREACHABLE).collect();
        let mut next = 0;
        while let Some(&from) = pending.get(next) {
            next += 1;
            let price = prices[from] + 1;
            for way in 0..self.lane.ways() {
                let mut at = from as Arrangement;
                for _ in 0..self.rules.reach {
                    let Some(step) = self.lane.step(at, way).filter(|step| held >> step.enters & 1 == 0)
                    else {
                        break;
                    };
                    at = step.to;
                    if price < prices[usize::from(at)] && price as u32 <= MAX_COST {
                        prices[usize::from(at)] = price;
                        self.dearest = self.dearest.max(price);
                        pending.push(at.into());
                    }
                }
            }
        }
    }

    /// The number of the state with these prices, which must be settled.
    pub fn intern(&mut self, prices: &[Block], around: Surroundings) -> LeafId {
        let state = |id: &LeafId| {
            let id = usize::from(*id);
            (&self.prices[id * self.blocks..][..self.blocks], self.surroundings[id])
        };
        let hash = FxBuildHasher.hash_one((prices, around));
        if let Some(&id) = self.ids.find(hash, |id| state(id) == (prices, around)) {
            return id;
        }
        let id = LeafId::try_from(self.surroundings.len()).expect("the search stops at MAX_STATES");
        self.ids.insert_unique(hash, id, |id| FxBuildHasher.hash_one(state(id)));
        self.prices.extend_from_slice(prices);
        self.surroundings.push(around);
        self.transitions.resize(self.transitions.len() + self.events, UNKNOWN);
        id
    }

    /// The memory to allow for it: twice its contents, since a vector doubles when it grows.
    pub fn bytes(&self) -> usize {
        let state = self.events * size_of::<Transition>() + self.blocks * size_of::<Block>() + 8;
        2 * state * self.surroundings.len() + self.lane.len() * (64 + 6 * self.lane.ways())
    }

    pub fn is_crowded(&self) -> bool {
        self.surroundings.len() > Self::MAX_STATES
    }

    /// Whether prices got so high that those of a board's 32 lanes could add up to more than [`MAX_COST`].
    pub fn is_strained(&self) -> bool {
        32 * self.dearest as u32 > MAX_COST
    }
}

/// A transition that has not been worked out.
pub(crate) struct NotYetKnown;
