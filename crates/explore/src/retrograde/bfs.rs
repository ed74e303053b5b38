//! Breadth-first search on bitmaps, a layer at a time.

use super::bits::{BitOps, Kernel, MaskFn, ones, run_quickest};
use super::expansion::{Expansion, Marks, note};
use super::graph::{Graph, Node};

/// The boards at one distance.
#[derive(Default)]
pub struct Layer {
    pub nodes: Vec<u32>,
    /// The bitmaps of those nodes, end to end.
    pub words: Vec<u64>,
}

impl Layer {
    /// Each node with its bitmap.
    #[inline(always)]
    pub fn iter(&self, graph: &Graph) -> impl Iterator<Item = (u32, &[u64])> {
        let mut rest = &self.words[..];
        self.nodes.iter().map(move |&node| {
            (node, rest.split_off(..graph.nodes[node as usize].words.len()).expect("a bitmap for each node"))
        })
    }

    /// Sets its boards in a bitmap of all boards.
    pub fn add_to(&self, graph: &Graph, bitmap: &mut [u64]) {
        for (node, boards) in self.iter(graph) {
            let words = &mut bitmap[graph.nodes[node as usize].words.start as usize..];
            words.iter_mut().zip(boards).for_each(|(word, boards)| *word |= boards);
        }
    }
}

#[derive(Default)]
pub struct BreadthFirst {
    marks: Vec<Marks>,
    /// A bit for each word, set for the first word of each node with a board in the next layer.
    pending: Vec<u64>,
    pub layer: Layer,
}

impl BreadthFirst {
    /// The most bytes that a word of the graph needs here: its marks, and its place in a layer.
    pub const BYTES_PER_WORD: usize = size_of::<Marks>() + size_of::<u64>() + size_of::<u32>() + 1;

    /// Forgets its graph, and keeps its memory.
    pub fn clear(&mut self) {
        self.marks.clear();
        self.pending.clear();
    }

    /// Makes room for the nodes that `graph` has gained.
    pub fn fit(&mut self, graph: &Graph) {
        self.marks.resize(graph.owners.len(), Marks::default());
        self.pending.resize(graph.owners.len().div_ceil(64), 0);
    }

    /// Puts boards of a node in the next layer.
    pub fn seed(&mut self, node: &Node, boards: &[u64]) {
        let mut any = 0;
        for (marks, &boards) in self.marks[node.words.start as usize..].iter_mut().zip(boards) {
            marks.next |= boards;
            any |= boards;
        }
        note(&mut self.pending, node.words.start, any);
    }

    /// Puts the board of a node with this number in the next layer.
    pub fn seed_board(&mut self, node: &Node, number: u32) {
        self.marks[(node.words.start + number / 64) as usize].next |= 1 << (number % 64);
        note(&mut self.pending, node.words.start, 1);
    }

    /// Whether the search has reached the board of a node with this number.
    pub fn has_seen(&self, node: &Node, number: u32) -> bool {
        self.marks[(node.words.start + number / 64) as usize].seen >> (number % 64) & 1 == 1
    }

    /// Keeps of a node's `boards` those that the search has reached.
    pub fn keep_seen(&self, node: &Node, boards: &mut [u64]) {
        let marks = &self.marks[node.words.start as usize..];
        boards.iter_mut().zip(marks).for_each(|(boards, marks)| *boards &= marks.seen);
    }

    /// Forgets what was reached, but not the seeds.
    pub fn forget(&mut self) {
        self.marks.iter_mut().for_each(|marks| marks.seen = 0);
    }

    /// Makes the next layer the current one. If it is empty, returns false and keeps the current one.
    pub fn advance(&mut self, graph: &Graph) -> bool {
        if self.pending.iter().all(|&nodes| nodes == 0) {
            return false;
        }
        self.layer.nodes.clear();
        self.layer.words.clear();
        for (chunk, pending) in self.pending.iter_mut().enumerate() {
            for first_word in ones(std::mem::take(pending)).map(|bit| 64 * chunk + bit as usize) {
                let node = graph.owners[first_word];
                self.layer.nodes.push(node);
                for marks in &mut self.marks[first_word..][..graph.nodes[node as usize].words.len()] {
                    marks.seen |= marks.next;
                    self.layer.words.push(std::mem::take(&mut marks.next));
                }
            }
        }
        true
    }

    /// Finds the next layer from the current one, whose nodes must be expanded.
    pub fn expand(&mut self, graph: &Graph) {
        run_quickest(Expand(self, graph));
    }
}

struct Expand<'a>(&'a mut BreadthFirst, &'a Graph);

impl Kernel for Expand<'_> {
    #[inline(always)]
    fn run(self, bit_ops: BitOps<impl MaskFn, impl MaskFn>) {
        let Self(search, graph) = self;
        let mut expansion = Expansion::new(graph, &mut search.marks, &mut search.pending, bit_ops);
        for (node, boards) in search.layer.iter(graph) {
            expansion.make_moves(&graph.nodes[node as usize], boards);
        }
        expansion.finish_slides();
    }
}
