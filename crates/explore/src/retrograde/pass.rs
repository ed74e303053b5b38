//! The inner loop: takes every board of a layer through every move, a word at a time.

use super::bits::{MaskFn, Shuffler};
use super::graph::{End, Graph, LeafMove, NO_STEP, Node, Step};
use super::patterns::{Pattern, Patterns};

/// What is known of 64 boards.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// In the current layer or an earlier one.
    pub seen: u64,
    /// In the next layer.
    pub next: u64,
}

impl Marks {
    /// Puts those of `boards` that are not seen yet in the next layer, and returns them.
    #[inline(always)]
    fn reach(&mut self, boards: u64) -> u64 {
        self.next |= boards & !self.seen;
        boards & !self.seen
    }
}

/// Notes that a node has boards in the next layer, unless `boards` is empty. It does not branch.
#[inline(always)]
pub fn note(pending: &mut [u64], first_word: u32, boards: u64) {
    pending[first_word as usize / 64] |= u64::from(boards != 0) << (first_word % 64);
}

/// Twice the most steps that a node can have.
const SLIDES: usize = 512;

/// One pass over a layer.
///
/// A slide is a chain of steps. It goes on only with the boards that are not seen yet, since a seen
/// board makes the rest of that slide by itself, and no later.
pub struct Pass<'a, Extract, Deposit> {
    graph: &'a Graph,
    patterns: &'a Patterns,
    marks: &'a mut [Marks],
    pending: &'a mut [u64],
    shuffler: Shuffler<Extract, Deposit>,
    /// Boards of one-word nodes in mid-slide, with their next step. Waiting here spares a hard-to-predict branch.
    slides: [(u32, u64); SLIDES],
    slide_count: usize,
    /// The boards of a wider node in mid-slide, and the same packed without gaps.
    sliding: Vec<u64>,
    packed: Vec<u64>,
}

impl<'a, Extract: MaskFn, Deposit: MaskFn> Pass<'a, Extract, Deposit> {
    #[inline(always)]
    pub fn new(
        graph: &'a Graph,
        marks: &'a mut [Marks],
        pending: &'a mut [u64],
        shuffler: Shuffler<Extract, Deposit>,
    ) -> Self {
        let (patterns, slides) = (&graph.leaves.patterns, [(NO_STEP, 0); SLIDES]);
        let (sliding, packed) = (Vec::new(), Vec::new());
        Self { graph, patterns, marks, pending, shuffler, slides, slide_count: 0, sliding, packed }
    }

    /// Marks every board that one move leads to from these `boards` of `node`, but for slides left waiting.
    #[inline(always)]
    pub fn make_moves(&mut self, node: &Node, boards: &[u64]) {
        let steps = &self.graph.steps[node.steps.start as usize..node.steps.end as usize];
        let leaf_moves = &self.graph.leaf_moves[node.leaf_moves.start as usize..node.leaf_moves.end as usize];
        if let [word] = *boards {
            self.move_leaves_in_word(node.words.start, word, leaf_moves);
            for step in steps {
                self.step_from_word(step, word);
            }
            if self.slide_count >= SLIDES / 2 {
                self.finish_slides();
            }
        } else {
            self.move_leaves(node.words.start, boards, leaf_moves);
            for step in steps {
                self.slide(step, boards);
            }
        }
    }

    #[inline(always)]
    pub fn finish_slides(&mut self) {
        while self.slide_count > 0 {
            for index in 0..std::mem::take(&mut self.slide_count) {
                let (step, boards) = self.slides[index % SLIDES];
                self.step_from_word(&self.graph.steps[step as usize], boards);
            }
        }
    }

    #[inline(always)]
    fn move_leaves_in_word(&mut self, word: u32, boards: u64, moves: &[LeafMove]) {
        let mut reached = 0;
        for &LeafMove { lower_boards, shift } in moves {
            let lower = self.patterns.first_word(lower_boards);
            reached |= (boards & lower) << shift | boards >> shift & lower;
        }
        note(self.pending, word, self.marks[word as usize].reach(reached));
    }

    #[inline(always)]
    fn step_from_word(&mut self, step: &Step, boards: u64) {
        if step.end.words > 1 {
            return self.slide(step, &[boards]);
        }
        let End { word, arriving, onward, .. } = step.end;
        let packed = (self.shuffler.extract)(boards, self.first_word(step.leaving));
        let arrived = (self.shuffler.deposit)(packed, self.first_word(arriving));
        let new = self.marks[word as usize].reach(arrived);
        note(self.pending, word, new);
        self.slides[self.slide_count % SLIDES] = (onward, new);
        self.slide_count += usize::from((new != 0) & (onward != NO_STEP));
    }

    #[inline(always)]
    fn first_word(&self, [first, second]: [Pattern; 2]) -> u64 {
        self.patterns.first_word(first) & self.patterns.first_word(second)
    }

    #[inline(always)]
    fn move_leaves(&mut self, first_word: u32, boards: &[u64], moves: &[LeafMove]) {
        let words = boards.len();
        let marks = &mut self.marks[first_word as usize..][..words];
        let mut any = 0;
        for &LeafMove { lower_boards, shift } in moves {
            let lower = self.patterns.words(lower_boards, words);
            let (far, near) = (shift as usize / 64, shift % 64);
            let mut carry = 0;
            for low in 0..words - far {
                let rising = u128::from(boards[low] & lower[low]) << near;
                any |= marks[low + far].reach(rising as u64 | carry);
                carry = (rising >> 64) as u64;
                let above = boards.get(low + far + 1).copied().unwrap_or(0);
                let falling = (u128::from(above) << 64 | u128::from(boards[low + far])) >> near;
                any |= marks[low].reach(falling as u64 & lower[low]);
            }
        }
        note(self.pending, first_word, any);
    }

    /// Takes `boards` through a slide to its end, whatever the widths of the nodes on the way.
    #[inline(always)]
    fn slide<'s>(&mut self, mut step: &'s Step, boards: &[u64])
    where
        'a: 's,
    {
        let mut movers = Some(boards);
        while self.pack(step, movers.take()) && self.unpack(&step.end) && step.end.onward != NO_STEP {
            step = &self.graph.steps[step.end.onward as usize];
        }
    }

    /// Packs the `movers`, or else the boards in mid-slide, that may take `step`. Returns whether there are any.
    #[inline(always)]
    fn pack(&mut self, step: &Step, movers: Option<&[u64]>) -> bool {
        let movers = movers.unwrap_or(&self.sliding);
        let room = movers.len().max(step.end.words.into()) + 2;
        if self.packed.len() < room {
            self.packed.resize(room, 0);
        }
        let packed = &mut self.packed[..];
        let first = self.patterns.words(step.leaving[0], movers.len());
        let second = self.patterns.words(step.leaving[1], movers.len());
        let (mut length, mut partial, mut any) = (0, 0, 0);
        for ((&movers, first), second) in movers.iter().zip(first).zip(second) {
            let bits = (self.shuffler.extract)(movers, first & second);
            let pair = u128::from(bits) << (length % 64) | u128::from(partial);
            let word = length / 64;
            packed[word] = pair as u64;
            length += (first & second).count_ones() as usize;
            partial = std::hint::select_unpredictable(length / 64 == word, pair as u64, (pair >> 64) as u64);
            any |= bits;
        }
        // A pattern runs on past the last board of its node, so unpacking reads a little too far.
        (packed[length / 64], packed[length / 64 + 1]) = (partial, 0);
        any != 0
    }

    /// Spreads the packed boards over a node, and keeps the new ones in mid-slide. Returns whether there are any.
    #[inline(always)]
    fn unpack(&mut self, end: &End) -> bool {
        let words = usize::from(end.words);
        let first = self.patterns.words(end.arriving[0], words);
        let second = self.patterns.words(end.arriving[1], words);
        let marks = &mut self.marks[end.word as usize..][..words];
        let (mut read, mut any) = (0, 0);
        self.sliding.clear();
        for ((marks, first), second) in marks.iter_mut().zip(first).zip(second) {
            let pair = u128::from(self.packed[read / 64 + 1]) << 64 | u128::from(self.packed[read / 64]);
            let new = marks.reach((self.shuffler.deposit)((pair >> (read % 64)) as u64, first & second));
            read += (first & second).count_ones() as usize;
            any |= new;
            self.sliding.push(new);
        }
        note(self.pending, end.word, any);
        any != 0
    }
}
