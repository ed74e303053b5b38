//! One row or column on its own: the arrangements of its pieces, and the steps between them.

/// A set of a lane's cells, one bit each.
pub(crate) type Cells = u16;

/// The index of an arrangement in its [`Lane`].
pub(crate) type Arrangement = u16;

/// Some of a lane's arrangements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Any,
    Only(Arrangement),
    /// Those in which a piece, counted from the lane's start, begins at `cell`.
    PieceAt {
        piece: u8,
        cell: u8,
    },
}

/// A piece going one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// The arrangement that results.
    pub to: Arrangement,
    /// The cell that the piece enters.
    pub enters: u8,
    /// The cell that it leaves.
    pub leaves: u8,
}

/// The ways to place given pieces in a lane. Pieces cannot pass each other, so they keep their order.
#[derive(Debug)]
pub(crate) struct Lane {
    pub size: u8,
    pub lengths: Vec<u8>,
    /// For each arrangement, the cells that it covers.
    pub covers: Vec<Cells>,
    /// For each arrangement, the first cell of each piece, in lexical order.
    starts: Vec<Vec<u8>>,
    /// For each arrangement and each way (a piece, back or forth), the step if there is room.
    steps: Vec<Option<Step>>,
}

impl Lane {
    pub fn new(size: u8, lengths: &[u8]) -> Self {
        let mut starts = vec![Vec::new()];
        for piece in 0..lengths.len() {
            let last = size - lengths[piece..].iter().sum::<u8>();
            let placed = starts.iter().flat_map(|earlier: &Vec<u8>| {
                let first = earlier.last().map_or(0, |start| start + lengths[piece - 1]);
                (first..=last).map(move |start| [earlier, &[start][..]].concat())
            });
            starts = placed.collect();
        }
        let cover =
            |starts: &Vec<u8>| starts.iter().zip(lengths).map(|(&at, &length)| span(at, length)).sum();
        let covers = starts.iter().map(cover).collect();
        let mut lane = Self { size, lengths: lengths.to_vec(), covers, starts, steps: Vec::new() };
        let all_ways = lane.starts.iter().flat_map(|from| (0..lane.ways()).map(move |way| (from, way)));
        lane.steps = all_ways.map(|(from, way)| lane.find_step(from, way)).collect();
        lane
    }

    fn find_step(&self, from: &[u8], way: usize) -> Option<Step> {
        let (piece, forth) = (way / 2, way % 2 == 1);
        let (start, length) = (from[piece], self.lengths[piece]);
        let mut starts = from.to_vec();
        starts[piece] = if forth { start + 1 } else { start.checked_sub(1)? };
        let to = self.starts.binary_search(&starts).ok()? as Arrangement;
        let (enters, leaves) = if forth { (start + length, start) } else { (start - 1, start + length - 1) };
        Some(Step { to, enters, leaves })
    }

    /// The number of arrangements.
    pub fn len(&self) -> usize {
        self.covers.len()
    }

    /// Each piece can try two ways: back and forth.
    #[inline]
    pub fn ways(&self) -> usize {
        2 * self.lengths.len()
    }

    #[inline]
    pub fn step(&self, from: Arrangement, way: usize) -> Option<Step> {
        self.steps[usize::from(from) * self.ways() + way]
    }

    /// The arrangements that one move of up to `reach` cells leads to, keeping clear of the `held` cells.
    pub fn moves(&self, from: Arrangement, held: Cells, reach: u8) -> impl Iterator<Item = Arrangement> {
        (0..self.ways()).flat_map(move |way| {
            let next = move |at: &Arrangement| {
                self.step(*at, way).filter(|step| held >> step.enters & 1 == 0).map(|step| step.to)
            };
            std::iter::successors(next(&from), next).take(reach.into())
        })
    }

    /// The cells that a piece touches in a move between two arrangements.
    pub fn swept(&self, from: Arrangement, to: Arrangement) -> Cells {
        let changed = self.covers[usize::from(from)] ^ self.covers[usize::from(to)];
        Cells::MAX >> changed.leading_zeros() & Cells::MAX << changed.trailing_zeros()
    }

    pub fn bytes(&self) -> usize {
        self.len() * 64 + size_of_val(&self.steps[..])
    }

    /// The first cell of each piece.
    pub fn starts(&self, arrangement: Arrangement) -> &[u8] {
        &self.starts[usize::from(arrangement)]
    }

    #[inline]
    pub fn is_chosen(&self, choice: Choice, arrangement: Arrangement) -> bool {
        match choice {
            Choice::Any => true,
            Choice::Only(only) => arrangement == only,
            Choice::PieceAt { piece, cell } => self.starts(arrangement)[usize::from(piece)] == cell,
        }
    }

    /// The arrangement that covers just these cells.
    pub fn covering(&self, cells: Cells) -> Arrangement {
        self.covers.iter().position(|&cover| cover == cells).expect("a legal lane") as Arrangement
    }
}

/// `length` cells from `first` on.
pub(crate) fn span(first: u8, length: u8) -> Cells {
    (((1u32 << length) - 1) << first) as Cells
}
