//! One puzzle from start to end: the algorithm, its heuristic and its limits put together.

use std::time::Instant;

use safari_rush_puzzle::{Move, Puzzle};

use crate::astar::AStar;
use crate::automata::Automata;
use crate::board::Board;
use crate::budget::{Budget, Stop, Tally};
use crate::ida::{Ida, Iteration};
use crate::refinement::Ladder;
use crate::space::{Scope, Space, Style};
use crate::{Algorithm, Enhancement, Options, Outcome, Report, plan};

/// What all the searches for one puzzle share.
#[derive(Debug)]
pub(crate) struct Workshop<'a> {
    pub automata: &'a mut Automata,
    pub budget: Budget,
    /// The bytes that they may use together.
    memory: usize,
    /// The bytes of the heuristic and of a paused search.
    pub held: usize,
    pub heuristic_nodes: u64,
    /// Whether a path was given up for its length, so that finding no solution proves nothing.
    pub dropped_long_paths: bool,
    pub merge: bool,
    pub cover: u64,
    pub near: u32,
}

impl<'a> Workshop<'a> {
    pub fn new(automata: &'a mut Automata, budget: Budget, memory: usize) -> Self {
        Self {
            automata,
            budget,
            memory,
            held: 0,
            heuristic_nodes: 0,
            dropped_long_paths: false,
            merge: false,
            cover: 0,
 near: crate::tune("BATCH", 8) as u32,
        }
    }

    /// The bytes left while the running search has `searching` of them.
    #[inline]
    pub fn spare(&self, searching: usize) -> Result<usize, Stop> {
        let spare = self.memory.checked_sub(self.held + self.automata.bytes() + searching);
        spare.filter(|_| !self.automata.is_crowded()).ok_or(Stop::Memory)
    }
}

/// The solving of a puzzle whose centre takes `W` words, and which has at most `N` columns and `M` lanes.
struct Solve<'a, const W: usize, const N: usize, const M: usize> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    space: &'a Space<'a, W, N>,
    ladder: Ladder<'a, W, M>,
    shop: Workshop<'a>,
    tally: Tally,
    lower_bound: u32,
}

pub(crate) fn solve<const W: usize, const N: usize, const M: usize>(
    puzzle: &Puzzle,
    board: &Board,
    options: &Options,
    mut shop: Workshop,
    start: Instant,
) -> Report {
    let style = Style {
        plain: !options.uses(Enhancement::DECOUPLING),
        symmetric: options.uses(Enhancement::SYMMETRY),
    };
    shop.merge = !style.plain && options.uses(Enhancement::MERGING);
    shop.cover = crate::tune("COVER", 0);
    let space = &Space::new(board, Scope::whole(board), style, shop.automata);
    let ladder = Ladder::new(
        board,
        style,
        options.uses(Enhancement::HEURISTIC),
        options.uses(Enhancement::REFINEMENT),
    );
    let mut solve =
        Solve::<W, N, M> { puzzle, options, space, ladder, shop, tally: Tally::default(), lower_bound: 0 };
    let ended = match options.algorithm {
        Algorithm::AStar => {
            solve.by_astar().or_else(|stop| if stop == Stop::Memory { solve.by_ida() } else { Err(stop) })
        }
        Algorithm::Ida => solve.by_ida(),
    };
    let Solve { shop, tally, lower_bound, .. } = solve;
    let outcome = match ended {
        Ok(Some(moves)) => Outcome::Solved(moves),
        Ok(None) | Err(Stop::Unsolvable) if !shop.dropped_long_paths && !shop.automata.is_strained() => Outcome::Unsolvable,
        Ok(None) | Err(_) => Outcome::Timeout,
    };
    Report { outcome, lower_bound, statistics: tally.statistics(shop.heuristic_nodes, start.elapsed()) }
}

impl<const W: usize, const N: usize, const M: usize> Solve<'_, W, N, M> {
    fn by_astar(&mut self) -> Result<Option<Vec<Move>>, Stop> {
        let (space, shop, ladder) = (self.space, &mut self.shop, &mut self.ladder);
        let mut search = AStar::new(space, true);
        search.offer(&space.start(shop.automata), &ladder.heuristic, shop);
        let ended = loop {
            match search.run(&ladder.heuristic, shop, ladder.due_at) {
                Err(Stop::Pause) => {}
                ended => break ended,
            }
            let climbed = ladder.climb(search.store.bytes(), search.tally.expanded, shop);
            if let Err(stop) = climbed.and_then(|()| search.rescore(&ladder.heuristic, shop)) {
                break Err(stop);
            }
        };
        (self.tally, self.lower_bound) = (search.final_tally(), search.bound);
        Ok(ended?.map(|finish| {
            plan::recover(self.puzzle, space, &finish, shop.automata, |board, automata| {
                search.store.dominator(space, board, automata).is_some()
            })
        }))
    }

    fn by_ida(&mut self) -> Result<Option<Vec<Move>>, Stop> {
        let (space, shop, ladder) = (self.space, &mut self.shop, &mut self.ladder);
        shop.automata.keep_only(ladder.heuristic.leaves_mut(space.board));
        let mut search = Ida::new(space, self.options.uses(Enhancement::TRANSPOSITIONS), self.tally.clone());
        let ended = loop {
            if search.tally.expanded >= ladder.due_at
                && let Err(stop) = ladder.climb(search.table.bytes(), search.tally.expanded, shop)
            {
                break Err(stop);
            }
            match search.iterate(&mut ladder.heuristic, shop) {
                Ok(Iteration::CutOff) => {}
                Ok(Iteration::Solved(finish)) => break Ok(Some(finish)),
                Ok(Iteration::Exhausted) => break Ok(None),
                Err(stop) => break Err(stop),
            }
        };
        (self.tally, self.lower_bound) = (search.tally, self.lower_bound.max(search.bound));
        Ok(ended?.map(|finish| {
            plan::recover(self.puzzle, space, &finish, shop.automata, |board, automata| {
                search.path.iter().any(|state| space.dominates(state, board, automata))
            })
        }))
    }
}
