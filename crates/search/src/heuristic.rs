//! The heuristic: exact distances in a simpler puzzle, met halfway by the prices of the real one.
//!
//! The simpler puzzle, an *abstraction*, keeps a few of the centre's pieces, at least the rover.
//! Every other lane, row or column, is a leaf: it must make way for the kept pieces, but rows and
//! columns pass through each other. Mounds that are not kept vanish.
//!
//! ```text
//!     real           abstraction: the rover, and each lane alone
//!
//!     . . a .        . . a .     . . . .     . . . .
//!     x x a .        x x a .     x x . .     x x . .      `a` must move whatever the rover's path,
//!     x x . .    =>  x x . .  +  x x . .  +  x x . .      and so must `b` if that path dips.
//!     . b b .        . . . .     . b b .     . . . .      That `b` is in the way of `a` is lost.
//! ```
//!
//! A decoupled search backwards from the goal solves the abstraction once, for all its boards. Each
//! of its nodes is a *way out*: a path of the kept pieces, with its cost and, for each lane, the
//! *onward* price of each arrangement, that is the moves which the lane needs to let that path pass.
//!
//! ```text
//!     h(state) = min over the ways out from the state's centre of
//!                cost + sum over lanes of  min over arrangements of (price + onward price)
//! ```
//!
//! **Why it is admissible.** Take any board of the state and a shortest solution of it. Without the
//! vanished mounds' moves it is a solution in the abstraction, which only forbids less. The backward
//! search is complete, so some way out has that board at no more than this solution's length. The
//! formula takes the least of *price plus distance* over all boards of the state; it can do so lane
//! by lane because both are sums over the lanes. Judging only the cheapest board would overestimate.
//! Being a distance, it is also consistent: f never falls along a path.

use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use crate::automata::Automata;
use crate::centre::{self, Centre};
use crate::prices::{self, Block, UNREACHABLE};
use crate::space::{Scope, Space, State};

const DEAD_END: u32 = UNREACHABLE as u32;

#[derive(Debug)]
pub(crate) enum Heuristic<const W: usize> {
    /// The same estimate for every state.
    Blind(u32),
    Informed(Distances<W>),
}

impl<const W: usize> Heuristic<W> {
    /// A lower bound on the moves that solve `state`, or `None` if none do.
    ///
    /// The caller knows the bound `floor` already, so the work stops when it is clear that there is no better.
    #[inline]
    pub fn estimate<const N: usize>(
        &self,
        space: &Space<W, N>,
        state: &State<W, N>,
        floor: u32,
        automata: &Automata,
    ) -> Option<u32> {
        match self {
            Self::Blind(h) => Some(floor.max(*h)),
            Self::Informed(distances) => {
                Some(distances.estimate(space, state, floor, automata)).filter(|&h| h < DEAD_END)
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Blind(_) => 0,
            Self::Informed(distances) => distances.bytes(),
        }
    }
}

/// The ways out of a solved abstraction.
#[derive(Debug)]
pub(crate) struct Distances<const W: usize> {
    scope: Scope,
    /// The bits of a centre that the abstraction keeps.
    kept: Centre<W>,
    /// For each centre, its part of `ways`, cheapest first.
    centres: HashTable<(Centre<W>, Range<u32>)>,
    ways: Vec<WayOut>,
    demands: Vec<Demand>,
    onward_prices: Vec<Block>,
}

#[derive(Debug)]
struct WayOut {
    cost: u32,
    /// Its part of [`Distances::demands`].
    demands: Range<u32>,
}

/// What a way out asks of one lane. Lanes that it does not disturb have none.
#[derive(Clone, Copy, Debug)]
struct Demand {
    lane: u8,
    /// Where the lane's vector starts in [`Distances::onward_prices`].
    onward: u32,
}

fn part<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

fn table_hash<const W: usize>(centre: &Centre<W>) -> u64 {
    // The table reads the low bits too.
    let hash = centre::hash(centre);
    hash ^ hash >> 32
}

impl<const W: usize> Distances<W> {
    /// Files the states of a finished backward search in `abstraction`.
    pub fn new<const M: usize>(
        abstraction: &Space<W, M>,
        mut states: Vec<&State<W, M>>,
        automata: &Automata,
    ) -> Self {
        states.sort_by_key(|state| (state.centre, state.g));
        let (board, scope) = (abstraction.board, abstraction.scope);
        let mut kept = [0; W];
        board.squares[..scope.squares].iter().for_each(|square| square.field.fill(&mut kept));
        abstraction.rows.iter().for_each(|&row| board.lanes[row].field.fill(&mut kept));
        let (mut ways, mut demands, mut onward_prices) =
            (Vec::with_capacity(states.len()), Vec::new(), Vec::new());
        let mut centres = HashTable::new();
        let mut filed = FxHashMap::default();
        for group in states.chunk_by(|a, b| a.centre == b.centre) {
            let first_way = ways.len() as u32;
            for state in group {
                let first_demand = demands.len() as u32;
                for &(lane, kind) in &abstraction.priced {
                    let (automaton, id) = (&automata[kind], state.leaves[lane]);
                    let onward = *filed.entry((kind, id)).or_insert_with(|| {
                        (!automaton.is_indifferent(id)).then(|| {
                            onward_prices.extend_from_slice(automaton.prices(id));
                            (onward_prices.len() - automaton.prices(id).len()) as u32
                        })
                    });
                    demands.extend(onward.map(|onward| Demand { lane: lane as u8, onward }));
                }
                ways.push(WayOut { cost: state.g.into(), demands: first_demand..demands.len() as u32 });
            }
            let centre = group[0].centre;
            centres.insert_unique(
                table_hash(&centre),
                (centre, first_way..ways.len() as u32),
                |(centre, _)| table_hash(centre),
            );
        }
        demands.shrink_to_fit();
        Self { scope, kept, centres, ways, demands, onward_prices }
    }

    /// The best estimate over the choices of mounds, where the abstraction keeps only some.
    #[inline]
    fn estimate<const N: usize>(
        &self,
        space: &Space<W, N>,
        state: &State<W, N>,
        floor: u32,
        automata: &Automata,
    ) -> u32 {
        let squares = &space.board.squares;
        let mounds = space.board.rovers()..self.scope.squares;
        let choices = if mounds.is_empty() { 1 } else { 1 + space.scope.squares - self.scope.squares };
        (0..choices).fold(floor, |floor, skipped| {
            let mut centre = std::array::from_fn(|word| state.centre[word] & self.kept[word]);
            for mound in mounds.clone() {
                squares[mound].field.set(&mut centre, squares[mound + skipped].field.get(&state.centre));
            }
            self.cheapest_way_out(&centre, space, state, floor, automata)
        })
    }

    #[inline]
    fn cheapest_way_out<const N: usize>(
        &self,
        centre: &Centre<W>,
        space: &Space<W, N>,
        state: &State<W, N>,
        floor: u32,
        automata: &Automata,
    ) -> u32 {
        let Some((_, ways)) = self.centres.find(table_hash(centre), |(other, _)| other == centre) else {
            return DEAD_END;
        };
        let mut best = DEAD_END;
        for way in part(&self.ways, ways) {
            if way.cost >= best || best <= floor {
                break;
            }
            let mut total = way.cost;
            for demand in part(&self.demands, &way.demands) {
                let (index, onward) =
                    (usize::from(demand.lane), &self.onward_prices[demand.onward as usize..]);
                let lane = &space.board.lanes[index];
                total += if space.scope.has_row(index) {
                    onward.as_flattened()[usize::from(lane.field.get(&state.centre))] as u32
                } else {
                    prices::cheapest_meeting(automata[lane.kind].prices(state.leaves[index]), onward)
                };
                if total >= best {
                    break;
                }
            }
            best = best.min(total);
        }
        best.max(floor)
    }

    fn bytes(&self) -> usize {
        self.centres.allocation_size()
            + size_of_val(&self.ways[..])
            + size_of_val(&self.demands[..])
            + self.onward_prices.capacity() * size_of::<Block>()
    }
}
