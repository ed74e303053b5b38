//! Counts the shortest paths from one board to the goal.
//!
//! A shortest path goes down one layer with each move. So the count follows such moves from the
//! board, layer by layer, and adds up the paths that arrive at each board on the way.

use std::ops::ControlFlow;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::bfs::Layer;
use super::bits::ones;
use super::graph::{Graph, NO_STEP, Node};
use super::patterns::Pattern;
use crate::error::Error;
use crate::poll::Poll;

/// A board, as its node and its number there.
pub type BoardId = (u32, u32);

/// The most bytes that a board's entry takes while its table grows, apart from the digits of its count.
const BYTES_PER_ENTRY: usize = 150;

/// The layer of each board, modulo 3. That tells neighbours apart, since they are at most one layer apart.
pub struct PathCounter {
    /// Two bits for each board: 0 if it is in no recorded layer, and else 1 more than the remainder.
    tags: Vec<[u64; 2]>,
    layers: u32,
    spare_bytes: usize,
}

impl PathCounter {
    /// A counter for `graph`, if it fits in `bytes`.
    pub(super) fn new(graph: &Graph, bytes: usize) -> Option<Self> {
        let spare_bytes = bytes.checked_sub(size_of::<[u64; 2]>() * graph.owners.len())?;
        Some(Self { tags: vec![[0; 2]; graph.owners.len()], layers: 0, spare_bytes })
    }

    /// Records the next layer, from the goal outwards.
    pub(super) fn record(&mut self, graph: &Graph, layer: &Layer) {
        let words = layer.nodes.iter().flat_map(|&node| graph.nodes[node as usize].words.clone());
        let tag = u64::from(self.layers % 3 + 1);
        for (word, &boards) in words.zip(&layer.words) {
            self.tags[word as usize][0] |= boards * (tag & 1);
            self.tags[word as usize][1] |= boards * (tag >> 1);
        }
        self.layers += 1;
    }

    /// The shortest paths from `start`, a board of the last recorded layer. `None` if memory runs out.
    pub(super) fn count(&self, graph: &Graph, start: BoardId, poll: Poll) -> Result<Option<BigUint>, Error> {
        let mut paths = HashMap::from_iter([(start, BigUint::from(1u8))]);
        for layer in (0..self.layers - 1).rev() {
            let mut nearer: HashMap<BoardId, BigUint> = HashMap::default();
            for (index, (&board, count)) in paths.iter().enumerate() {
                let _ = for_each_neighbour::<()>(graph, board, |neighbour| {
                    if self.is_in(graph, neighbour, layer) {
                        *nearer.entry(neighbour).or_default() += count;
                    }
                    ControlFlow::Continue(())
                });
                if (paths.len() + nearer.len()) * (BYTES_PER_ENTRY + count.bits() as usize / 4)
                    > self.spare_bytes
                {
                    return Ok(None);
                }
                if index % 1024 == 0 {
                    poll()?;
                }
            }
            paths = nearer;
        }
        Ok(Some(paths.values().sum()))
    }

    fn is_in(&self, graph: &Graph, (node, number): BoardId, layer: u32) -> bool {
        let word = graph.nodes[node as usize].words.start + number / 64;
        let [low, high] = self.tags[word as usize].map(|bits| bits >> (number % 64) & 1);
        2 * high + low == u64::from(layer % 3 + 1)
    }
}

/// Visits the board after each move. It does for one board what `expansion` does for 64 at a time.
pub fn for_each_neighbour<B>(
    graph: &Graph,
    (node, number): BoardId,
    mut visit: impl FnMut(BoardId) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let patterns = &graph.leaf_states.patterns;
    let Node { steps, leaf_moves, .. } = &graph.nodes[node as usize];
    let both = |[first, second]: [Pattern; 2], words| {
        patterns.words(first, words).iter().zip(patterns.words(second, words)).map(|(a, b)| a & b)
    };
    let holds = |pattern, number: u32| {
        let word = number as usize / 64;
        patterns.words(pattern, word + 1)[word] >> (number % 64) & 1 == 1
    };
    for leaf_move in &graph.leaf_moves[leaf_moves.start as usize..leaf_moves.end as usize] {
        if holds(leaf_move.lower_boards, number) {
            visit((node, number + leaf_move.shift))?;
        }
        if let Some(lower) = number.checked_sub(leaf_move.shift)
            && holds(leaf_move.lower_boards, lower)
        {
            visit((node, lower))?;
        }
    }
    for mut index in steps.clone() {
        let mut number = number;
        while index != NO_STEP
            && let step = &graph.steps[index as usize]
            && step.leaving.iter().all(|&pattern| holds(pattern, number))
        {
            let rank = rank(both(step.leaving, number as usize / 64 + 1), number);
            number = select(both(step.end.arriving, step.end.words.into()), rank);
            visit((graph.owners[step.end.word as usize], number))?;
            index = step.end.onward;
        }
    }
    ControlFlow::Continue(())
}

/// The number of set bits below `position`.
fn rank(words: impl Iterator<Item = u64>, position: u32) -> u32 {
    let below = |first: u32| u64::MAX.unbounded_shr((first + 64).saturating_sub(position));
    words.zip((0..).step_by(64)).map(|(word, first)| (word & below(first)).count_ones()).sum()
}

/// The position of the set bit that has `rank` set bits below it.
fn select(words: impl Iterator<Item = u64>, mut rank: u32) -> u32 {
    for (word, first) in words.zip((0..).step_by(64)) {
        match rank.checked_sub(word.count_ones()) {
            Some(rest) => rank = rest,
            None => return first + ones(word).nth(rank as usize).expect("the word has that many"),
        }
    }
    unreachable!("as many boards arrive as leave")
}
