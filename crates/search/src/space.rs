//! The decoupled state space.
//!
//! Pieces in different columns never touch. So the search branches only on the moves of the
//! *centre*, the squares and the rows' pieces, and each column is a *leaf* that keeps a price for
//! each of its arrangements: the fewest moves of its own that bring it there, given the centre's
//! moves so far. One [`State`] thus stands for every board that picks one arrangement from each
//! leaf, at a cost of `g` plus the prices picked.
//!
//! Every column is a leaf, even an empty one, and knows the cells that walls and the centre hold in
//! it. So the leaves also tell when centre pieces collide, and no picture of the whole board is kept.

use safari_rush_puzzle::{Direction, Metric};

use crate::automata::{Automata, Kind};
use crate::board::{Board, BoardLane, Target};
use crate::centre::{self, Centre, Field};
use crate::lane::{Arrangement, Cells, span};
use crate::leaf::{Event, LeafId, Surroundings};
use crate::prices::{self, MAX_COST, UNREACHABLE};
use crate::square::{SquareStep, square_steps};

/// A centre, and up to `N` leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State<const W: usize, const N: usize> {
    pub centre: Centre<W>,
    /// Indexed like [`Board::lanes`].
    pub leaves: [LeafId; N],
    /// The cost of the state's cheapest board.
    pub g: u16,
}

impl<const W: usize, const N: usize> State<W, N> {
    #[inline]
    fn pay(&mut self, price: u32) {
        self.g = self.g.saturating_add(price as u16);
    }

    /// Tells a leaf of an event; `None` if it cannot make way.
    #[inline]
    fn tell(&mut self, automata: &mut Automata, leaf: usize, kind: Kind, event: u8) -> Option<()> {
        let (next, price) = automata.after(kind, self.leaves[leaf], event)?;
        self.leaves[leaf] = next;
        self.pay(price);
        Some(())
    }
}

/// The pieces that make up a centre. The real puzzle has them all; an abstraction has fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scope {
    /// How many squares. The others are left off the board.
    pub squares: usize,
    /// A bit for each lane in the centre. The other rows become leaves, which only the squares disturb.
    pub rows: u32,
}

impl Scope {
    pub fn whole(board: &Board) -> Self {
        Self { squares: board.squares.len(), rows: board.rows().map(|lane| 1 << lane).sum() }
    }

    pub fn has_row(self, lane: usize) -> bool {
        self.rows >> lane & 1 == 1
    }
}

/// Choices that change the space, for the ablation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// Each leaf is pinned to one arrangement and its moves are searched too: the textbook state space.
    pub plain: bool,
    /// Mounds are interchangeable.
    pub symmetric: bool,
}

#[derive(Debug)]
pub(crate) struct Space<'a, const W: usize, const N: usize> {
    pub board: &'a Board,
    pub scope: Scope,
    pub style: Style,
    /// The centre's rows that have pieces, by their lane.
    pub rows: Vec<usize>,
    /// The leaves that have pieces, and so prices, by their lane.
    pub priced: Vec<(usize, Kind)>,
    /// For each position of a square, its step in each direction.
    square_steps: Vec<[Option<SquareStep>; 4]>,
}

impl<'a, const W: usize, const N: usize> Space<'a, W, N> {
    pub fn new(board: &'a Board, scope: Scope, style: Style, automata: &Automata) -> Self {
        let with_pieces =
            || board.lanes.iter().enumerate().filter(|(_, lane)| automata[lane.kind].lane.ways() > 0);
        let rows = with_pieces().map(|(lane, _)| lane).filter(|&lane| scope.has_row(lane)).collect();
        let is_priced = |lane: usize| lane < board.rows().start || scope.squares > 0 && !scope.has_row(lane);
        let priced: Vec<_> = with_pieces()
            .filter(|&(index, _)| is_priced(index))
            .map(|(index, lane)| (index, lane.kind))
            .collect();
        let square_steps = if scope.squares > 0 { square_steps(board, &priced) } else { Vec::new() };
        Self { board, scope, style, rows, priced, square_steps }
    }

    /// Every leaf: the columns, and the rows that are priced.
    pub fn leaves(&self) -> impl Iterator<Item = (usize, Kind)> {
        let columns = self.board.lanes[..self.board.rows().start].iter().map(|lane| lane.kind).enumerate();
        columns.chain(self.priced.iter().copied().filter(|(lane, _)| self.board.rows().contains(lane)))
    }

    /// The state in which the puzzle starts.
    pub fn start(&self, automata: &mut Automata) -> State<W, N> {
        let mut centre = [0; W];
        self.board.squares[..self.scope.squares]
            .iter()
            .for_each(|square| square.field.set(&mut centre, square.start));
        self.rows
            .iter()
            .map(|&row| &self.board.lanes[row])
            .for_each(|row| row.field.set(&mut centre, row.start));
        let held = self.held(&centre, automata).expect("the puzzle is legal");
        let mut state = State { centre, leaves: [0; N], g: 0 };
        for (leaf, kind) in self.leaves() {
            let around = Surroundings { held: held[leaf], pinned: self.style.plain };
            state.leaves[leaf] =
                automata.starting(kind, self.board.lanes[leaf].start, around).expect("the puzzle is legal");
        }
        state
    }

    /// The cells that walls and `centre` hold in each leaf, or `None` if any of them overlap.
    pub fn held(&self, centre: &Centre<W>, automata: &Automata) -> Option<[Cells; N]> {
        let mut held: [Cells; N] =
            std::array::from_fn(|lane| self.board.lanes.get(lane).map_or(0, |lane| lane.walls));
        let first_row = self.board.rows().start;
        let mut overlap = 0;
        let mut hold = |lane: usize, cells: Cells| {
            if let Some(held) = held.get_mut(lane) {
                overlap |= *held & cells;
                *held |= cells;
            }
        };
        for square in &self.board.squares[..self.scope.squares] {
            let at = self.board.corner(square.field.get(centre));
            for side in 0..2 {
                hold(usize::from(at.col + side), span(at.row, 2));
                hold(first_row + usize::from(at.row + side), span(at.col, 2));
            }
        }
        for &row in &self.rows {
            let BoardLane { kind, field, .. } = self.board.lanes[row];
            let cover = automata[kind].lane.covers[usize::from(field.get(centre))];
            (0..first_row).for_each(|column| hold(column, (cover >> column & 1) << (row - first_row)));
        }
        (overlap == 0).then_some(held)
    }

    /// Appends the states that one move leads to.
    ///
    /// No move is left out for undoing or repeating the last one: the leaves may have moved in between.
    #[inline]
    pub fn successors(&self, state: &State<W, N>, automata: &mut Automata, out: &mut Vec<State<W, N>>) {
        let mut moved = *state;
        moved.pay(1);
        for square in 0..self.scope.squares {
            for direction in Direction::ALL {
                self.slide_square(moved, square, direction, automata, out);
            }
        }
        for &row in &self.rows {
            for way in 0..automata[self.board.lanes[row].kind].lane.ways() {
                self.slide_in_row(moved, row, way, automata, out);
            }
        }
        if self.style.plain {
            self.leaf_moves(state, automata, out);
        }
    }

    /// Appends a state for each place where the square can stop.
    ///
    /// The leaves hear of a slide step by step. That lets them move in mid-slide, which gains them
    /// nothing: what is ahead of the square could as well move before, and what is behind it after.
    #[inline]
    pub fn slide_square(
        &self,
        mut state: State<W, N>,
        square: usize,
        direction: Direction,
        automata: &mut Automata,
        out: &mut Vec<State<W, N>>,
    ) -> Option<()> {
        let mut at = self.board.squares[square].field.get(&state.centre);
        for _ in 0..self.board.reach {
            at = self.step_square(&mut state, at, direction, automata)?;
            out.push(State { centre: self.with_square_at(state.centre, square, at), ..state });
        }
        Some(())
    }

    /// Tells the leaves of a square's step, and returns its new position.
    #[inline]
    fn step_square(
        &self,
        state: &mut State<W, N>,
        from: u16,
        direction: Direction,
        automata: &mut Automata,
    ) -> Option<u16> {
        let step = self.square_steps[usize::from(from)][direction as usize].as_ref()?;
        for notice in &step.columns {
            state.tell(automata, notice.leaf.into(), notice.kind, notice.event)?;
        }
        for notice in step.rows.iter().flatten() {
            state.tell(automata, notice.leaf.into(), notice.kind, notice.event)?;
        }
        Some(step.to)
    }

    /// Puts a square at `position`, and keeps the mounds in order, so that swapping two makes no new centre.
    #[inline]
    fn with_square_at(&self, mut centre: Centre<W>, mut square: usize, position: u16) -> Centre<W> {
        let field = |square: usize| -> Field { self.board.squares[square].field };
        let first_mound = self.board.rovers();
        if self.style.symmetric && square >= first_mound {
            while square > first_mound && field(square - 1).get(&centre) > position {
                let other = field(square - 1).get(&centre);
                field(square).set(&mut centre, other);
                square -= 1;
            }
            while square + 1 < self.scope.squares && field(square + 1).get(&centre) < position {
                let other = field(square + 1).get(&centre);
                field(square).set(&mut centre, other);
                square += 1;
            }
        }
        field(square).set(&mut centre, position);
        centre
    }

    /// Appends a state for each place where a row's piece can stop.
    #[inline]
    fn slide_in_row(
        &self,
        mut state: State<W, N>,
        row: usize,
        way: usize,
        automata: &mut Automata,
        out: &mut Vec<State<W, N>>,
    ) -> Option<()> {
        let BoardLane { kind, field, .. } = self.board.lanes[row];
        let [enter, leave] = [Event::Enter, Event::Leave]
            .map(|event| event.at(row as u8 - self.board.width, self.board.height));
        let mut at = field.get(&state.centre);
        for _ in 0..self.board.reach {
            let step = automata[kind].lane.step(at, way)?;
            let (entered, left) = (usize::from(step.enters), usize::from(step.leaves));
            state.tell(automata, entered, self.board.lanes[entered].kind, enter)?;
            state.tell(automata, left, self.board.lanes[left].kind, leave)?;
            at = step.to;
            field.set(&mut state.centre, at);
            out.push(state);
        }
        Some(())
    }

    /// Appends the states that a move in a pinned leaf leads to.
    pub fn leaf_moves(&self, state: &State<W, N>, automata: &mut Automata, out: &mut Vec<State<W, N>>) {
        for &(leaf, kind) in &self.priced {
            let lane = &automata[kind].lane;
            let size = lane.size;
            for way in 0..lane.ways() as u8 {
                let mut next = *state;
                next.pay(1);
                for _ in 0..self.board.reach {
                    let Some(()) = next.tell(automata, leaf, kind, Event::OwnStep.at(way, size)) else {
                        break;
                    };
                    out.push(next);
                }
            }
        }
    }

    /// The cost of the cheapest solution that has `state`'s centre moves and at most the rover's exit more.
    #[inline]
    pub fn finish(&self, state: &State<W, N>, automata: &mut Automata) -> Option<u32> {
        match self.board.target {
            Target::Exit { .. } => self.drive_out(state, automata).map(|out| out.g.into()),
            Target::Reach { lane, .. } if self.scope.has_row(lane) => self
                .is_on_target(lane, self.board.lanes[lane].field.get(&state.centre), automata)
                .then_some(state.g.into()),
            Target::Reach { lane, .. } => {
                self.cheapest_on_target(state, lane, automata).map(|(price, _)| u32::from(state.g) + price)
            }
        }
    }

    /// The leaves and the cost after the rover's slide through the gate, if it can make one.
    pub fn drive_out(&self, state: &State<W, N>, automata: &mut Automata) -> Option<State<W, N>> {
        let Target::Exit { gate, direction } = self.board.target else { return None };
        let mut at = self.board.squares[0].field.get(&state.centre);
        let (from, to) = (self.board.corner(at), self.board.corner(gate));
        if if direction == Direction::Right { from.row != to.row } else { from.col != to.col } {
            return None;
        }
        let mut state = *state;
        state.pay(
            self.exit_cost()
                + if self.board.metric == Metric::Steps {
                    u32::from(to.row - from.row + to.col - from.col)
                } else {
                    0
                },
        );
        while at != gate {
            at = self.step_square(&mut state, at, direction, automata)?;
        }
        Some(state)
    }

    /// The moves that take the rover from the gate off the board, or 0 if there is no rover.
    pub fn exit_cost(&self) -> u32 {
        self.board.rovers() as u32 * if self.board.metric == Metric::Steps { 2 } else { 1 }
    }

    /// The price and the index of the cheapest arrangement of the goal piece's leaf that solves the puzzle.
    pub fn cheapest_on_target(
        &self,
        state: &State<W, N>,
        leaf: usize,
        automata: &Automata,
    ) -> Option<(u32, Arrangement)> {
        let prices = automata[self.board.lanes[leaf].kind].prices(state.leaves[leaf]).as_flattened();
        let solving = prices
            .iter()
            .zip(0..)
            .filter(|&(&price, index)| price != UNREACHABLE && self.is_on_target(leaf, index, automata));
        solving.map(|(&price, index)| (price as u32, index)).min()
    }

    /// Whether `arrangement` is all that the goal asks of the lane. It asks nothing of most lanes.
    pub fn is_on_target(&self, lane: usize, arrangement: Arrangement, automata: &Automata) -> bool {
        match self.board.target {
            Target::Reach { lane: goal_lane, piece, cell } if lane == goal_lane => {
                automata[self.board.lanes[lane].kind].lane.starts(arrangement)[piece] == cell
            }
            _ => true,
        }
    }

    /// Whether `ours` has every board that `theirs` has, and none of them at a higher cost.
    ///
    /// The leaves are independent, so the board that is worst for `ours` takes the worst arrangement of each.
    #[inline]
    pub fn dominates(&self, ours: &State<W, N>, theirs: &State<W, N>, automata: &Automata) -> bool {
        if ours.centre != theirs.centre || ours.g > theirs.g {
            return false;
        }
        let mut worst = 0;
        for &(leaf, kind) in &self.priced {
            let automaton = &automata[kind];
            worst +=
                prices::surcharge(automaton.prices(ours.leaves[leaf]), automaton.prices(theirs.leaves[leaf]));
        }
        worst <= u32::from(theirs.g - ours.g).min(MAX_COST)
    }

    /// A hash that states share if one can dominate the other.
    #[inline]
    pub fn hash(&self, state: &State<W, N>) -> u64 {
        let hash = centre::hash(&state.centre);
        if self.style.plain {
            state.leaves.iter().fold(hash, |hash, &id| centre::mix(hash, id.into()))
        } else {
            hash
        }
    }
}
