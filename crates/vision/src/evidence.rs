//! Scores each thing that could lie on a lattice, in something like log-odds against there being no board.
//!
//! A thing that fits earns a fixed reward for each cell, and pays for every measurement that speaks against it.

use crate::floor::{Floor, Parting};
use crate::survey::{Seam, Spot, Survey, Table, beyond, seams};

pub const LONGEST_PIECE: usize = 5;
const PIECE_REWARD: f32 = 1.4;
/// What a piece of each length pays for being rare.
const LENGTH_COST: [f32; LONGEST_PIECE + 1] = [0.0, 0.0, 0.0, 0.5, 4.0, 7.0];
const BORDER_REWARD: f32 = 0.35;
const WALL_COST: f32 = 2.7;

/// How a picture shows where one piece ends and the next begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// By a line of at least this contrast, or by colours that differ at least this much.
    Lines { line: f32, colour: f32 },
    /// By floor that shows between them. One piece may have several colours.
    Gaps,
    /// By colour alone, since each cell is drawn by itself.
    Cells,
}

impl Look {
    pub const ALL: [Self; 7] = [
        Self::Lines { line: 7.0, colour: 20.0 },
        Self::Lines { line: 15.0, colour: 25.0 },
        Self::Lines { line: 32.0, colour: 35.0 },
        Self::Lines { line: 70.0, colour: 60.0 },
        Self::Lines { line: 130.0, colour: 30.0 },
        Self::Gaps,
        Self::Cells,
    ];

    /// What it costs to call two covered cells one piece, and to call them two.
    fn costs(self, parting: Parting, seam: &Seam) -> [f32; 2] {
        let by_line = |least: f32| (3.0 * ((parting.line + 1.0) / least).ln()).clamp(-7.0, 5.0);
        let by_colour = |least: f32| (3.5 * ((seam.unlikeness + 1.0) / least).ln()).clamp(-7.0, 5.0);
        let (odds, if_joined, if_parted) = match self {
            Self::Lines { line, colour } => {
                // Only a piece with markings of its own may have a bold line across it.
                let (by_line, by_colour) = (by_line(line.min(15.0 + 5.0 * seam.markings)), by_colour(colour));
                // If faint lines part some pieces of one colour, then bold ones do not part others.
                let excess = ((parting.line + 1.0) / (5.0 * line)).ln().max(0.0);
                (by_line.max(by_colour), 0.0, if by_colour < 0.0 { excess } else { 0.0 })
            }
            Self::Gaps => {
                ((14.0 * (parting.gap - 0.45)).clamp(-7.0, 5.0) + 0.3 * by_colour(30.0).max(0.0), 0.1, 0.0)
            }
            Self::Cells => (by_colour(16.0), 0.4 * surprise(by_line(7.0)), 0.0),
        };
        [surprise(-odds) + if_joined, surprise(odds) + if_parted]
    }
}

/// The cost of believing something that has these log-odds.
fn surprise(odds: f32) -> f32 {
    (0.8 - odds).exp().ln_1p()
}

/// What covers one or more cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Empty,
    Wall,
    Piece { axis: usize, length: usize },
}

impl Thing {
    pub fn all() -> impl Iterator<Item = Self> {
        let pieces = (2..=LONGEST_PIECE).flat_map(|length| [0, 1].map(|axis| Self::Piece { axis, length }));
        [Self::Empty, Self::Wall].into_iter().chain(pieces)
    }

    /// Its axis and its length.
    pub fn extent(self) -> (usize, usize) {
        match self {
            Self::Empty | Self::Wall => (0, 1),
            Self::Piece { axis, length } => (axis, length),
        }
    }

    pub fn spots(self, first: Spot) -> impl Iterator<Item = Spot> {
        let (axis, length) = self.extent();
        (0..length).map(move |step| beyond(first, axis, step))
    }
}

/// The scores under one floor that do not depend on the look.
pub struct Ground {
    /// A floor is seldom bright in colour.
    pub cost: f32,
    /// What each seam costs as the board's border. It may be a gain.
    pub borders: [Table<f32>; 2],
    /// From 0 to 1, how clearly a drawn grid goes on through each seam.
    pub continuity: [Table<f32>; 2],
    /// The chance that each cell is covered.
    chances: Table<f32>,
    /// For each cell, its score if it is empty, and its seams aside, as a wall and in a flat or an upright piece.
    cells: Table<[f32; 4]>,
}

impl Ground {
    pub fn new(survey: &Survey, floor: &Floor, grid_line: f32) -> Self {
        let size = survey.patches.size;
        let chances = Table::new(size, |spot| 1.0 / (1.0 + (-floor.covers[spot].odds).exp()));
        let both_empty = |axis: usize, spot: Spot| -> f32 {
            chances.pair(axis, spot).iter().map(|chance| chance.map_or(0.0, |chance| 1.0 - chance)).product()
        };
        let sides = |axis: usize, spot: Spot| [spot, beyond(spot, axis, 1)];
        let line = |axis: usize, spot: Spot| survey.seams[axis][spot].line;
        let is_ruled = Table::new(size, |spot| {
            [0, 1].map(|axis| {
                grid_line > 6.0 && sides(axis, spot).iter().all(|&side| line(axis, side) > 0.5 * grid_line)
            })
        });
        let continuity = seams(size, |axis, spot| {
            let goes_on =
                is_ruled.pair(axis, spot).iter().all(|cell| cell.is_some_and(|is_ruled| is_ruled[1 - axis]));
            if goes_on && line(axis, spot) < 1.8 * grid_line { both_empty(axis, spot) } else { 0.0 }
        });
        // Between two empty cells, a line should be no bolder and no fainter than the grid's.
        let oddness = seams(size, |axis, spot| {
            let boldness = ((line(axis, spot) + 6.0) / (grid_line + 6.0)).ln();
            let is_hidden = survey.seams[axis][spot].is_at_edge;
            let excess = if is_hidden { 0.0 } else { (boldness - 0.7).max(-boldness - 0.6) };
            both_empty(axis, spot) * excess.clamp(0.0, 1.2)
        });
        let borders = seams(size, |axis, spot| {
            let faintness = (1.5 * ((grid_line.min(20.0) + 4.0) / (line(axis, spot) + 1.0)).ln())
                .clamp(-BORDER_REWARD, 1.5);
            // A picture may be cropped to the board, but that says little where no piece is.
            let cover: f32 = chances.pair(axis, spot).into_iter().flatten().sum();
            let most = if survey.seams[axis][spot].is_at_edge {
                0.5 * (1.0 - cover).max(0.0)
            } else {
                f32::INFINITY
            };
            // The border may be any line, so the cell inside gets back what it paid for an odd one.
            faintness.min(most) + continuity[axis][spot] - oddness[axis][spot]
        });
        // An empty cell is better evidence of a board where a grid is drawn round it.
        let empty_reward = 0.5 + 0.4 * (grid_line / 12.0).min(1.0);
        let cells = Table::new(size, |spot| {
            let (patch, cover) = (&survey.patches[spot], &floor.covers[spot]);
            let odd_sides: f32 =
                (0..2).flat_map(|axis| sides(axis, spot).map(|side| oddness[axis][side])).sum();
            let clutter = (0.7 * (cover.clutter - 0.5)).clamp(0.0, 1.5);
            let [flat, upright] = [0, 1].map(|axis| {
                // Seen from above, a piece is symmetric about its long axis.
                let (own, other) = (patch.asymmetry[axis], patch.asymmetry[1 - axis]);
                let lopsided = (3.0 * (own / (cover.distance + 10.0) - 0.15)).clamp(0.0, 1.0);
                let crosswise = (0.8 * ((own + 10.0) / (other + 14.0)).ln()).clamp(0.0, 1.0);
                PIECE_REWARD - surprise(cover.odds) - lopsided - crosswise
            });
            let gaudiness = ((patch.colour.chroma() - 30.0) / 25.0).clamp(0.0, 3.0);
            let empty = empty_reward - surprise(-cover.odds) - clutter - odd_sides;
            [empty, flat.min(upright) - WALL_COST - gaudiness, flat, upright]
        });
        let cost = floor.covers[size.map(|side| side / 2)].floor.chroma() / 40.0;
        Self { cost, borders, continuity, chances, cells }
    }
}

struct SeamCosts {
    /// If it is inside a piece.
    joined: f32,
    /// If it is the outline of a piece or a wall: the share of the cell before it, and of the cell after.
    outline: [f32; 2],
}

/// The scores under one floor and one look.
pub struct Evidence<'a> {
    ground: &'a Ground,
    seams: [Table<SeamCosts>; 2],
}

impl<'a> Evidence<'a> {
    pub fn new(survey: &Survey, floor: &Floor, ground: &'a Ground, look: Look) -> Self {
        let seams = seams(survey.patches.size, |axis, spot| {
            let [before, after] =
                ground.chances.pair(axis, spot).map(|chance| chance.copied().unwrap_or(0.0));
            if before.max(after) < 0.02 {
                return SeamCosts { joined: 0.0, outline: [0.0; 2] };
            }
            let [joined, parted] = look.costs(floor.partings[axis][spot], &survey.seams[axis][spot]);
            SeamCosts { joined, outline: [after, before].map(|neighbour| 0.5 * neighbour * parted) }
        });
        Self { ground, seams }
    }

    pub fn size(&self) -> Spot {
        self.ground.cells.size
    }

    /// The score of `thing` with its first cell at `first`. It must lie within the lattice.
    pub fn score(&self, thing: Thing, first: Spot) -> f32 {
        let sides = |axis: usize, start: Spot, length: usize| {
            [&self.seams[axis][start], &self.seams[axis][beyond(start, axis, length)]]
        };
        let outline = |[before, after]: [&SeamCosts; 2]| before.outline[1] + after.outline[0];
        let cells = &self.ground.cells;
        match thing {
            Thing::Empty => cells[first][0],
            Thing::Wall => cells[first][1] - outline(sides(0, first, 1)) - outline(sides(1, first, 1)),
            Thing::Piece { axis, length } => {
                let cell = |spot: Spot| cells[spot][2 + axis] - outline(sides(1 - axis, spot, 1));
                let joins: f32 = thing.spots(first).skip(1).map(|spot| self.seams[axis][spot].joined).sum();
                let ends = outline(sides(axis, first, length));
                thing.spots(first).map(cell).sum::<f32>() - joins - ends - LENGTH_COST[length]
            }
        }
    }
}
