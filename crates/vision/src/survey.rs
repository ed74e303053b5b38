//! Measures the cells of a lattice, and the seams between them.

use std::array::from_fn;
use std::ops::Range;

use crate::colour::{Colour, quantile};
use crate::lattice::Lattice;
use crate::view::View;

/// The middle of a cell is sampled in this many blocks each way, and a seam in as many strips.
pub const BLOCKS: usize = 6;
/// The share of a cell's side that those cover. The rest may be a gap, an outline or a shadow.
const MIDDLE: f32 = 0.66;
/// The samples across a whole cell.
const SECTION: usize = 25;
/// The samples in a strip, which crosses a seam from the middle of one cell almost to that of the next.
const SAMPLES: usize = 21;
const SAMPLE_WIDTH: f32 = 0.04;
/// The samples that are near enough to the lattice's line to be the gap between two pieces.
const NEAR: Range<usize> = 6..15;

/// A cell of a lattice: its column, then its row.
pub type Spot = [usize; 2];

/// The spot `steps` further on `axis`.
pub fn beyond(mut spot: Spot, axis: usize, steps: usize) -> Spot {
    spot[axis] += steps;
    spot
}

/// A value for each spot of a rectangle.
pub struct Table<T> {
    pub size: Spot,
    values: Vec<T>,
}

impl<T> Table<T> {
    pub fn new(size: Spot, value: impl FnMut(Spot) -> T) -> Self {
        Self { size, values: spots(size).map(value).collect() }
    }

    /// The spot before `spot` on `axis` and `spot` itself, which meet at a seam, where they exist.
    pub fn pair(&self, axis: usize, spot: Spot) -> [Option<&T>; 2] {
        let mut before = spot;
        before[axis] = spot[axis].wrapping_sub(1);
        [before, spot].map(|spot| (spot[0] < self.size[0] && spot[1] < self.size[1]).then(|| &self[spot]))
    }
}

impl<T> std::ops::Index<Spot> for Table<T> {
    type Output = T;

    fn index(&self, [col, row]: Spot) -> &T {
        &self.values[row * self.size[0] + col]
    }
}

/// Every spot of a rectangle, in reading order.
pub fn spots([columns, rows]: Spot) -> impl Iterator<Item = Spot> + Clone {
    (0..rows).flat_map(move |row| (0..columns).map(move |col| [col, row]))
}

/// For each axis, a value for each seam that crosses it. A seam goes by the spot after it.
pub fn seams<T>(size: Spot, mut value: impl FnMut(usize, Spot) -> T) -> [Table<T>; 2] {
    [0, 1].map(|axis| Table::new(beyond(size, axis, 1), |spot| value(axis, spot)))
}

pub struct Patch {
    /// By row, then column.
    pub blocks: [[Colour; BLOCKS]; BLOCKS],
    /// The colour that most of it has: a car's paint, and not its windows or its label.
    pub colour: Colour,
    /// For each axis, how unlike its mirror image it is, in a mirror that lies along the axis.
    pub asymmetry: [f32; 2],
    /// For each axis, the share of the cell's width that a piece along the axis fills with the main colour.
    pub thickness: [f32; 2],
    /// How boldly an outline runs just inside two opposite sides.
    pub rim: f32,
    /// How far it departs from its main colour, on average.
    markings: f32,
}

impl Patch {
    fn new(view: &View, lattice: &Lattice, spot: Spot) -> Self {
        let spans = [0, 1].map(|axis| block_spans(view, lattice, axis, spot));
        let blocks = from_fn(|row| {
            from_fn(|col| view.mean_of_pixels(0, spans[0][col].clone(), spans[1][row].clone()))
        });
        let colour = commonest(blocks.as_flattened());
        let markings = blocks.as_flattened().iter().map(|block| block.contrast(colour)).sum::<f32>()
            / (BLOCKS * BLOCKS) as f32;
        let sections =
            [0, 1].map(|axis| cross_section(view, lattice, axis, spot).map(|at| at.difference(colour)));
        let thickness = sections.map(|section| {
            let is_filled = |far: &f32| *far < 25.0;
            let (first, last) = (section.iter().position(is_filled), section.iter().rposition(is_filled));
            first.zip(last).map_or(0.0, |(first, last)| (last + 1 - first) as f32 / SECTION as f32)
        });
        let boldest = |side: &[f32]| side.iter().copied().fold(0.0, f32::max);
        let [flat, upright] =
            sections.map(|section| boldest(&section[1..5]).min(boldest(&section[SECTION - 5..SECTION - 1])));
        let mut patch =
            Self { blocks, colour, asymmetry: [0.0; 2], thickness, rim: flat.max(upright), markings };
        patch.asymmetry = [0, 1].map(|axis| {
            let mirrored = |[along, across]: Spot| {
                patch.block(axis, along, across).difference(patch.block(axis, along, BLOCKS - 1 - across))
            };
            spots([BLOCKS, BLOCKS / 2]).map(mirrored).sum::<f32>() / (BLOCKS * BLOCKS / 2) as f32
        });
        patch
    }

    /// Whether it is dull and has no markings, as most floors are.
    pub fn is_bare(&self) -> bool {
        self.colour.chroma() < 20.0 && self.markings < 3.0
    }

    fn block(&self, axis: usize, along: usize, across: usize) -> Colour {
        if axis == 0 { self.blocks[across][along] } else { self.blocks[along][across] }
    }

    /// How unlike in colour the `next` patch on `axis` is, as a whole or else where the two meet.
    fn unlikeness(&self, next: &Self, axis: usize) -> f32 {
        let mut facing: [f32; 2 * BLOCKS] = from_fn(|index| {
            let (depth, across) = (index / BLOCKS, index % BLOCKS);
            self.block(axis, BLOCKS - 1 - depth, across).difference(next.block(axis, depth, across))
        });
        let plain = self.colour.difference(next.colour).min(1.5 * quantile(&mut facing, 0.7) + 10.0);
        // A sprite's cab and body are often darker and paler shades of one hue.
        let detail = ((self.markings.min(next.markings) - 8.0) / 20.0).clamp(0.0, 0.65);
        plain - detail * (plain - self.colour.hue_difference(next.colour)).max(0.0)
    }
}

fn block_spans(view: &View, lattice: &Lattice, axis: usize, spot: Spot) -> [Range<usize>; BLOCKS] {
    let at = |block: usize| spot[axis] as f32 + 0.5 + MIDDLE * (block as f32 / BLOCKS as f32 - 0.5);
    from_fn(|block| view.pixels(axis, lattice[axis].span(at(block), at(block + 1))))
}

/// The colours from one side of a cell to the other, each averaged along `axis`.
fn cross_section(view: &View, lattice: &Lattice, axis: usize, spot: Spot) -> [Colour; SECTION] {
    let along = lattice[axis].span(spot[axis] as f32 + 0.3, spot[axis] as f32 + 0.7);
    let at = |sample: usize| spot[1 - axis] as f32 + sample as f32 / SECTION as f32;
    from_fn(|sample| view.mean(axis, along.clone(), lattice[1 - axis].span(at(sample), at(sample + 1))))
}

/// The centre of the largest cluster of `colours`.
fn commonest(colours: &[Colour]) -> Colour {
    const RADIUS: f32 = 45.0;
    let near = |centre: Colour| {
        colours.iter().map(move |&colour| (colour, (1.0 - centre.difference(colour) / RADIUS).max(0.0)))
    };
    let crowd = |&centre: &Colour| (near(centre).map(|(_, weight)| weight).sum::<f32>(), centre);
    let largest = colours.iter().step_by(5).map(crowd).max_by(|a, b| a.0.total_cmp(&b.0));
    Colour::blend(near(largest.unwrap_or_default().1))
}

/// A narrow path across a seam.
pub struct Strip {
    /// The colours close to the lattice's line.
    pub near: [Colour; NEAR.end - NEAR.start],
    /// The colours well inside the two cells.
    pub ends: [Colour; 2],
    /// The sharpest step close to the line.
    pub step: f32,
}

pub struct Seam {
    pub strips: [Strip; BLOCKS],
    /// The contrast of a line that runs along most of the seam, even some way off, as a frame may.
    pub line: f32,
    /// How unlike the colours of its two cells are.
    pub unlikeness: f32,
    /// How far the less plain of them departs from its main colour.
    pub markings: f32,
    /// Whether the picture ends here.
    pub is_at_edge: bool,
}

impl Seam {
    fn new(view: &View, lattice: &Lattice, patches: &Table<Patch>, axis: usize, spot: Spot) -> Self {
        let at = |sample: usize| spot[axis] as f32 + (sample as f32 - SAMPLES as f32 / 2.0) * SAMPLE_WIDTH;
        let along: [_; SAMPLES] =
            from_fn(|index| view.pixels(axis, lattice[axis].span(at(index), at(index + 1))));
        let across = block_spans(view, lattice, 1 - axis, spot);
        let mut sharpest = [0.0; BLOCKS];
        let strips = from_fn(|strip| {
            let colours: [Colour; SAMPLES] =
                from_fn(|index| view.mean_of_pixels(axis, along[index].clone(), across[strip].clone()));
            let steps: [f32; SAMPLES - 2] = from_fn(|index| colours[index].contrast(colours[index + 2]));
            // A line must stand out from the grain on both sides of it.
            let grain = 2.0 * quantile(&mut { steps }, 0.3);
            let most = |steps: &[f32]| steps.iter().copied().fold(grain, f32::max) - grain;
            sharpest[strip] = most(&steps);
            let (near, ends) =
                (from_fn(|index| colours[NEAR.start + index]), [colours[2], colours[SAMPLES - 3]]);
            Strip { near, ends, step: most(&steps[NEAR.start - 1..NEAR.end - 1]) }
        });
        let (unlikeness, markings) = match patches.pair(axis, spot) {
            [Some(before), Some(after)] => {
                (before.unlikeness(after, axis), before.markings.max(after.markings))
            }
            _ => (0.0, 0.0),
        };
        let reach = lattice[axis].span(at(1), at(SAMPLES - 1));
        let is_at_edge = reach.start < 0.0 || reach.end > view.size[axis] as f32;
        Self { strips, line: quantile(&mut sharpest, 0.25), unlikeness, markings, is_at_edge }
    }
}

/// All that is measured on one lattice.
pub struct Survey {
    pub lattice: Lattice,
    pub patches: Table<Patch>,
    pub seams: [Table<Seam>; 2],
}

impl Survey {
    pub fn new(view: &View, lattice: Lattice) -> Self {
        let patches = Table::new(lattice.map(|ruling| ruling.cells), |spot| Patch::new(view, &lattice, spot));
        let seams = seams(patches.size, |axis, spot| Seam::new(view, &lattice, &patches, axis, spot));
        Self { lattice, patches, seams }
    }
}
