//! Two layouts for the ways out that `heuristic` describes: a compact one, and a fast one for small boards.

use wide::u8x16;

use crate::automata::{Automata, Kind};
use crate::board::Board;
use crate::leaf_table::LeafId;
use crate::packed;
use crate::prices::{self, MAX_COST};
use crate::space::{Space, State};

/// Where the ways out from one centre are kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    start: u32,
    ways: u32,
}

/// Ways one after another: each is its cost, then for each priced lane the leaf state that has its onward prices.
#[derive(Debug)]
pub(crate) struct WayList {
    lanes: Vec<usize>,
    numbers: Vec<u16>,
}

impl WayList {
    pub fn new<const W: usize, const M: usize>(abstraction: &Space<W, M>, ways: usize) -> Self {
        let lanes: Vec<usize> = abstraction.priced.iter().map(|&(lane, _)| lane).collect();
        Self { numbers: Vec::with_capacity(ways * (1 + lanes.len())), lanes }
    }

    pub fn add<const W: usize, const M: usize>(&mut self, ways: &[State<W, M>]) -> Group {
        let start = (self.numbers.len() / (1 + self.lanes.len())) as u32;
        for way in ways {
            self.numbers.push(way.g);
            self.numbers.extend(self.lanes.iter().map(|&lane| way.leaves[lane]));
        }
        Group { start, ways: ways.len() as u32 }
    }

    /// The cost of finishing `state` by the best of the ways, or `floor` if that is more.
    pub fn cheapest<const W: usize, const N: usize>(
        &self,
        group: Group,
        space: &Space<W, N>,
        state: &State<W, N>,
        floor: u32,
        automata: &Automata,
    ) -> u32 {
        let mut best = MAX_COST + 1;
        for way in self
            .numbers
            .chunks_exact(1 + self.lanes.len())
            .skip(group.start as usize)
            .take(group.ways as usize)
        {
            let mut total = u32::from(way[0]);
            if total >= best || best <= floor {
                break;
            }
            for (&index, &onward) in self.lanes.iter().zip(&way[1..]) {
                let lane = &space.board.lanes[index];
                let onward = automata.prices(lane.kind, onward);
                total += if space.scope.has_row(index) {
                    onward.as_flattened()[usize::from(lane.field.get(&state.centre))] as u32
                } else {
                    prices::cheapest_meeting(automata.prices(lane.kind, state.leaves[index]), onward)
                };
                if total >= best {
                    break;
                }
            }
            best = best.min(total);
        }
        if best > MAX_COST { floor } else { best.max(floor) }
    }

    pub fn leaves_mut<'a>(&'a mut self, board: &'a Board) -> impl Iterator<Item = (Kind, &'a mut LeafId)> {
        let lanes = &self.lanes;
        let ways = self.numbers.chunks_exact_mut(1 + lanes.len());
        ways.flat_map(move |way| lanes.iter().map(|&lane| board.lanes[lane].kind).zip(&mut way[1..]))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.numbers[..])
    }
}

/// A sheet of bytes for each centre, with its ways side by side, so that one instruction serves sixteen.
///
/// ```text
///                              way 0   way 1   way 2
///     cost                       3       4       4
///     lane 0, arrangement 0      1       0      255
///     lane 0, arrangement 1      0       1       0
///     ...
/// ```
///
/// Sums stop at 255, which can only lower an estimate.
#[derive(Debug)]
pub(crate) struct Sheets {
    lanes: Vec<SheetLane>,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct SheetLane {
    index: usize,
    arrangements: usize,
    first_line: usize,
}

const WIDTH: usize = 16;

impl Sheets {
    pub fn new<const W: usize, const M: usize>(
        abstraction: &Space<W, M>,
        ways: usize,
        automata: &Automata,
    ) -> Self {
        let mut lines = 1;
        let lanes = abstraction.priced.iter().map(|&(index, kind)| {
            let arrangements = automata.lane(kind).len();
            lines += arrangements;
            SheetLane { index, arrangements, first_line: lines - arrangements }
        });
        let lanes = lanes.collect();
        let mut bytes = Vec::with_capacity(ways * lines + WIDTH);
        bytes.resize(WIDTH, 0);
        Self { lanes, bytes }
    }

    pub fn add<const W: usize, const M: usize>(
        &mut self,
        ways: &[State<W, M>],
        automata: &Automata,
    ) -> Group {
        // The padding that lets a vector be read from the last line moves to the new end.
        let start = self.bytes.len() - WIDTH;
        let lines = self.lanes.last().map_or(1, |lane| lane.first_line + lane.arrangements);
        self.bytes.resize(start + lines * ways.len() + WIDTH, 0);
        let sheet = &mut self.bytes[start..];
        for (column, way) in ways.iter().enumerate() {
            sheet[column] = way.g.min(255) as u8;
            for lane in &self.lanes {
                for (line, &price) in (lane.first_line..)
                    .zip(&automata.packed()[usize::from(way.leaves[lane.index])][..lane.arrangements])
                {
                    sheet[line * ways.len() + column] = price;
                }
            }
        }
        Group { start: start as u32, ways: ways.len() as u32 }
    }

    /// The cost of finishing `state` by the best of the ways.
    #[inline(always)]
    pub fn cheapest<const W: usize, const N: usize>(
        &self,
        group: Group,
        space: &Space<W, N>,
        state: &State<W, N>,
        automata: &Automata,
    ) -> u32 {
        let ways = group.ways as usize;
        let mut best = u8x16::MAX;
        for first in (0..ways).step_by(WIDTH) {
            let sheet = &self.bytes[group.start as usize + first..];
            let line =
                |line: usize| u8x16::new(*sheet[line * ways..].first_chunk().expect("the sheets are padded"));
            let mut total = line(0) | beyond(ways - first);
            for lane in &self.lanes {
                total = total.saturating_add(if space.scope.has_row(lane.index) {
                    line(
                        lane.first_line + usize::from(space.board.lanes[lane.index].field.get(&state.centre)),
                    )
                } else {
                    let id = state.leaves[lane.index];
                    packed::bits(automata.sources(id)).fold(u8x16::MAX, |least, arrangement| {
                        let price = u8x16::splat(automata.packed()[usize::from(id)][arrangement]);
                        least.min(line(lane.first_line + arrangement).saturating_add(price))
                    })
                });
            }
            best = best.min(total);
        }
        best.to_array().into_iter().fold(u8::MAX, u8::min).into()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.capacity()
    }
}

/// 255 in the places past the last of `ways`, which hold other lines' bytes.
#[inline(always)]
fn beyond(ways: usize) -> u8x16 {
    const EDGE: [[u8; WIDTH]; 2] = [[0; WIDTH], [255; WIDTH]];
    u8x16::new(*EDGE.as_flattened()[WIDTH - ways.min(WIDTH)..].first_chunk().expect("half of it is left"))
}
