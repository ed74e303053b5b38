//! A* over decoupled states.
//!
//! It differs from the textbook in two ways. Duplicates are found by dominance, and a goal is no
//! state but a way to finish from one, which has a price. So the search ends when no open node
//! promises less than the cheapest finish found.

use crate::budget::{Stop, Tally};
use crate::goal::Finish;
use crate::open::Layer;
use crate::successors::Successors;
use crate::heuristic::Heuristic;
use crate::prices::MAX_COST;
use crate::solve::Workshop;
use crate::space::{Space, State};
use crate::store::{NO_NODE, NodeId, Sieve, Store};


#[derive(Debug)]
pub(crate) struct AStar<'a, const W: usize, const N: usize> {
    space: &'a Space<'a, W, N>,
    pub store: Store<W, N>,
    /// The open nodes, by f.
    open: Vec<Layer>,
    /// For each g, the nodes that were generated and kept, but not taken from the open list.
    unexpanded: Vec<u32>,
    /// No open node has a lower f, so no solution costs less.
    pub bound: u32,
    best: Option<Finish<W, N>>,
    /// Whether it looks for solutions. If not, it maps out the whole space.
    seeks_goal: bool,
    pub tally: Tally,
}

impl<'a, const W: usize, const N: usize> AStar<'a, W, N> {
    /// A search with no nodes yet.
    pub fn new(space: &'a Space<'a, W, N>, seeks_goal: bool) -> Self {
        let (open, unexpanded) = (Vec::with_capacity(64), Vec::with_capacity(64));
        Self {
            space,
            store: Store::new(),
            open,
            unexpanded,
            bound: 0,
            best: None,
            seeks_goal,
            tally: Tally::default(),
        }
    }

    /// Searches until the answer is proven, or `pause_at` nodes are expanded. `None` means that there is no solution.
    pub fn run(
        &mut self,
        heuristic: &Heuristic<W>,
        shop: &mut Workshop,
        pause_at: u64,
    ) -> Result<Option<Finish<W, N>>, Stop> {
        let (mut successors, mut sieve) = (Successors::new(self.space), Sieve::default());
        let mut batch = Vec::new();
        while self.may_improve() {
            if self.tally.expanded >= pause_at {
                return Err(Stop::Pause);
            }
            self.make_room(shop)?;
            batch.clear();
            let size = (self.tally.expanded / 256).clamp(1, shop.near.into());
            for _ in 0..size {
                if self.open[self.bound as usize].is_empty() {
                    break;
                }
                let Some(state) = self.close(shop) else { continue };
                shop.budget.spend()?;
                self.tally.expanded += 1;
                if self.seeks_goal && let Some(finish) = self.space.finish(&state, shop.automata) {
                    self.best = self.best.filter(|best| best.cost <= finish.cost).or(Some(finish));
                }
                batch.extend_from_slice(successors.of(&state, self.space, shop.automata));
            }
            self.tally.generated += batch.len() as u64;
            let known = self.store.len();
            for &index in self.store.sift(self.space, &batch, &mut sieve, shop.automata) {
                let state = &batch[index as usize];
                let mut newer = self.store.rivals(self.space, state).take_while(|&(id, _)| id as usize >= known);
                if !newer.any(|(_, node)| self.space.dominates(&node.state, state, shop.automata)) {
                    drop(newer);
                    self.admit(*state, heuristic, shop);
                }
            }
        }
        Ok(self.best)
    }

    /// Fails if the memory is used up.
    #[inline]
    pub fn make_room(&mut self, shop: &Workshop) -> Result<(), Stop> {
        self.store.make_room(self.space, shop.spare(self.store.bytes())?, &shop.budget)
    }

    /// Opens a node for `state`, unless a known node dominates it.
    #[inline]
    pub fn offer(&mut self, state: &State<W, N>, heuristic: &Heuristic<W>, shop: &mut Workshop) {
        if self.store.dominator(self.space, state, shop.automata).is_none() {
            self.admit(*state, heuristic, shop);
        }
    }

    fn admit(&mut self, mut state: State<W, N>, heuristic: &Heuristic<W>, shop: &mut Workshop) {
        if shop.merge {
            state = crate::union::merged(state, &self.store, self.space, shop.automata);
        }
        let g = usize::from(state.g);
        if g >= self.unexpanded.len() {
            self.unexpanded.resize(g + 1, 0);
        }
        self.unexpanded[g] += 1;
        let id = self.store.insert(self.space, state, NO_NODE, shop.automata);
        self.open(id, self.bound, heuristic, shop);
    }

    /// Puts a node on the open list, at an f of `floor` or more.
    #[inline]
    fn open(&mut self, id: NodeId, floor: u32, heuristic: &Heuristic<W>, shop: &mut Workshop) {
        let node = self.store.node_mut(id);
        let g = u32::from(node.state.g);
        let h = heuristic.estimate(self.space, &node.state, floor.saturating_sub(g), shop.automata);
        self.tally.evaluated(h);
        let f = (g + h) as usize;
        if f > MAX_COST as usize {
            shop.dropped_long_paths = true;
            return;
        }
        if f >= self.open.len() {
            self.open.resize(f + 1, Layer::EMPTY);
        }
        node.tag = self.open[f].push(h, id);
    }

    /// Raises the bound to the lowest open f. Returns whether a node there could beat the best solution so far.
    #[inline]
    fn may_improve(&mut self) -> bool {
        while self.best.is_none_or(|best| self.bound < best.cost) {
            match self.open.get(self.bound as usize) {
                Some(layer) if !layer.is_empty() => return true,
                None if self.best.is_none() => break,
                _ => self.bound += 1,
            }
        }
        false
    }

    /// Takes the most promising node off the open list. Returns its state, if that still needs expanding.
    #[inline]
    fn close(&mut self, shop: &Workshop) -> Option<State<W, N>> {
        let id = self.open[self.bound as usize].pop(|id| self.store.node(id).tag);
        let node = self.store.node(id);
        self.unexpanded[usize::from(node.state.g)] -= 1;
        let state = (!node.is_retired()).then_some(node.state)?;
        if (if self.seeks_goal { shop.cover & 1 } else { shop.cover & 2 }) != 0
            && crate::union::is_covered(id, &self.store, self.space, shop.automata)
        {
            self.store.retire(self.space, &state, |other, _| other == id);
            return None;
        }
        Some(state)
    }

    /// Sorts the open nodes anew, by a better heuristic.
    pub fn rescore(&mut self, heuristic: &Heuristic<W>, shop: &mut Workshop) -> Result<(), Stop> {
        let mut round = 0;
        for (f, mut layer) in (0..).zip(std::mem::take(&mut self.open)) {
            while !layer.is_empty() {
                round += 1;
                shop.budget.check_clock(round)?;
                let id = layer.pop(|id| self.store.node(id).tag);
                let node = self.store.node(id);
                if node.is_retired() {
                    self.unexpanded[usize::from(node.state.g)] -= 1;
                } else {
                    self.open(id, f, heuristic, shop);
                }
            }
        }
        Ok(())
    }

    /// The work done, with the nodes left open as its cutoffs.
    pub fn final_tally(&self) -> Tally {
        let mut tally = self.tally.clone();
        (0..).zip(&self.unexpanded).for_each(|(depth, &count)| tally.cut_off(depth, count.into()));
        tally
    }
}
