//! Retrograde analysis: the distance of every board of a cluster or component, by a breadth-first
//! search backwards from all its finishes at once. Moves can be undone, so backwards is forwards.
//!
//! Pieces in different rows never touch. So with the *centre* fixed (the squares and the upright
//! pieces), the legal boards are the product of what each row, or *leaf*, can do on its own. A
//! [node](graph::Node) is a centre with one bit for each board of that product, and no bit wasted.
//!
//! - A move in a leaf changes one digit of a board's number: a mask and a shift.
//! - A step of a centre piece leaves the leaves as they are, and both nodes number their boards in
//!   the same order. So the k-th board that may leave is the k-th that may arrive, and one gather
//!   and one scatter of bits move 64 boards:
//!
//! ```text
//! before    a b c d e f        the leaves of b and e are in the way
//! leaving   1 0 1 1 0 1
//! packed    a c d f
//! arriving  1 1 0 1 1 0        two more boards fit once the piece has gone
//! after     a c . d f .
//! ```

mod bits;
mod flood;
mod graph;
mod leaves;
mod pass;
mod patterns;
mod push;
mod scout;
mod split;
#[cfg(test)]
mod tests;
mod whole;

use safari_rush_puzzle::Cell;

use self::flood::Flood;
use self::graph::{Graph, Node};
use self::scout::Scout;
use self::split::Split;
use crate::cluster::Cluster;

/// The most boards that a node may hold. Its words are counted in 16 bits.
const WIDEST_NODE: u64 = 1 << 21;
/// The same in a component. On a large board one node needs many patterns as long as itself.
const WIDEST_COMPONENT_NODE: u64 = 1 << 18;

/// How large an analysis may grow.
#[derive(Clone, Copy)]
pub struct Limit {
    pub bytes: usize,
    /// The words of its bitmaps: a measure of work that is the same on every machine.
    pub words: usize,
}

impl Limit {
    pub fn of_bytes(bytes: usize) -> Self {
        Self { bytes, words: usize::MAX }
    }

    /// Fails unless it allows for a graph, a flood over it and some `other_bytes`.
    fn check(self, graph: &Graph, other_bytes: usize) -> Result<(), TooLarge> {
        let flood_bytes = Flood::BYTES_PER_WORD * graph.owners.capacity();
        let fits = graph.bytes() + flood_bytes + other_bytes <= self.bytes
            && graph.owners.len() <= self.words
            && !graph.is_nearly_full();
        if fits { Ok(()) } else { Err(TooLarge) }
    }
}

/// The analysis would pass its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// An analysis under way. It stands on one layer: the boards at one distance from a finish.
pub struct Retrograde {
    graph: Graph,
    flood: Flood,
    /// None where the whole graph was built beforehand.
    scout: Option<Scout>,
    limit: Limit,
    layers: u32,
    size: u64,
}

impl Retrograde {
    /// Starts on all the boards of a cluster.
    pub fn of_cluster(cluster: &Cluster, limit: Limit) -> Result<Self, TooLarge> {
        let mut graph = Graph::new(Split::new(cluster, WIDEST_NODE));
        whole::build(&mut graph, limit)?;
        let size = graph.boards;
        let mut analysis = Self { graph, flood: Flood::default(), scout: None, limit, layers: 0, size };
        analysis.seed_finishes(|_, _, _| {});
        Ok(analysis)
    }

    /// Starts on the boards that moves lead to from `board`.
    pub fn of_component(cluster: &Cluster, board: &[Cell], limit: Limit) -> Result<Self, TooLarge> {
        let mut analysis = Self::on_board(cluster, board, WIDEST_COMPONENT_NODE, limit);
        if analysis.count_component().is_err() {
            // On a large board, a wide node may be mostly boards that no moves lead to.
            // Narrow nodes then take less memory.
            if analysis.size > analysis.graph.owners.len() as u64 / 2 {
                return Err(TooLarge);
            }
            analysis = Self::on_board(cluster, board, 64, limit);
            crate::jobs::release_freed_memory();
            analysis.count_component()?;
        }
        analysis.seed_finishes(Flood::keep_seen);
        analysis.flood.forget();
        analysis.layers = 0;
        Ok(analysis)
    }

    fn on_board(cluster: &Cluster, board: &[Cell], widest_node: u64, limit: Limit) -> Self {
        let (mut graph, mut scout) = (Graph::new(Split::new(cluster, widest_node)), Scout::default());
        let (node, number) = scout.locate(&mut graph, board);
        let mut start = vec![0; number as usize / 64 + 1];
        start[number as usize / 64] = 1 << (number % 64);
        let mut flood = Flood::default();
        flood.fit(&graph);
        flood.seed(&graph.nodes[node], &start);
        Self { graph, flood, scout: Some(scout), limit, layers: 0, size: 0 }
    }

    fn count_component(&mut self) -> Result<(), TooLarge> {
        while self.next_layer()?.is_some() {
            self.size += self.boards();
        }
        Ok(())
    }

    fn seed_finishes(&mut self, narrow_down: impl Fn(&Flood, &Node, &mut [u64])) {
        self.flood.fit(&self.graph);
        let mut finishes = Vec::new();
        for node in 0..self.graph.nodes.len() {
            if self.graph.finishes(node, &mut finishes) {
                narrow_down(&self.flood, &self.graph.nodes[node], &mut finishes);
                self.flood.seed(&self.graph.nodes[node], &finishes);
            }
        }
    }

    /// The number of boards in the cluster or component, solvable or not.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The work so far, as [`Limit::words`] counts it.
    pub fn words(&self) -> usize {
        self.graph.owners.len()
    }

    /// Moves on to the next layer and returns its distance. After the last layer, it stays on that.
    pub fn next_layer(&mut self) -> Result<Option<u32>, TooLarge> {
        if self.layers > 0 {
            if let Some(scout) = &mut self.scout {
                for &node in &self.flood.layer.nodes {
                    scout.expand(&mut self.graph, node as usize, self.limit)?;
                }
                self.flood.fit(&self.graph);
            }
            self.flood.spread(&self.graph);
        }
        if !self.flood.advance(&self.graph) {
            return Ok(None);
        }
        self.layers += 1;
        Ok(Some(self.graph.split.moves_after_finish + self.layers - 1))
    }

    /// Moves on to the layer at `distance`, or to the last if there is none so far out. Returns where it stands.
    pub fn go_to(&mut self, distance: u32) -> Result<Option<u32>, TooLarge> {
        let mut reached = None;
        while reached.is_none_or(|reached| reached < distance)
            && let Some(next) = self.next_layer()?
        {
            reached = Some(next);
        }
        Ok(reached)
    }

    /// The number of boards in the layer.
    pub fn boards(&self) -> u64 {
        self.flood.layer.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The board of the layer with this index, which is below [`Self::boards`].
    pub fn board(&mut self, index: u64) -> Vec<Cell> {
        let layer = &self.flood.layer;
        let words = layer.nodes.iter().flat_map(|&node| {
            (0..self.graph.nodes[node as usize].words.len() as u32).map(move |word| (node as usize, word))
        });
        let (node, number) = words
            .zip(&layer.words)
            .flat_map(|((node, word), &boards)| ones(boards).map(move |bit| (node, 64 * word + bit)))
            .nth(index as usize)
            .expect("an index within the layer");
        self.graph.board(node, number)
    }

    /// Whether `board`, of a component, is in this layer or an earlier one.
    pub fn has_reached(&mut self, board: &[Cell]) -> bool {
        let (node, number) = self.scout.as_mut().expect("a component").locate(&mut self.graph, board);
        let mut boards = vec![u64::MAX; number as usize / 64 + 1];
        self.flood.keep_seen(&self.graph.nodes[node], &mut boards);
        boards[number as usize / 64] >> (number % 64) & 1 == 1
    }
}

fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

/// The positions of the set bits, from the lowest.
fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
