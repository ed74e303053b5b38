//! Proposes lattices of cells. On a board, straight edges recur with one pitch both across and down.

use std::f32::consts::TAU;
use std::ops::Range;

use crate::projection::Point;
use crate::view::View;

/// Edges are averaged over this many pixels of their length, which keeps lines and drops noise.
pub const BAND: usize = 6;
/// The side of the square in which a pitch is looked for, in cells.
const WINDOW: usize = 6;
const LEAST_PITCH: f32 = 11.0;
const PITCH_STEP: f32 = 1.035;
const MOST_PITCHES: usize = 7;
const MOST_DOUBLED: usize = 2;
/// How far a lattice reaches from the middle of its evidence, in cells.
const REACH: f32 = 8.5;

/// Evenly spaced lines on one axis.
#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    pub start: f32,
    pub pitch: f32,
    pub cells: usize,
}

impl Ruling {
    /// The place of a point that is given in cells.
    pub fn at(&self, cells: f32) -> f32 {
        self.start + cells * self.pitch
    }

    pub fn span(&self, start: f32, end: f32) -> Range<f32> {
        self.at(start)..self.at(end)
    }

    /// The cells near `middle` that are all but wholly in a picture of `size`, where one line is at `line`.
    fn around(middle: f32, line: f32, pitch: f32, size: usize) -> Self {
        let low = (middle - REACH * pitch).max(-0.25 * pitch);
        let high = (middle + REACH * pitch).min(size as f32 + 0.25 * pitch);
        let start = line + ((low - line) / pitch).ceil() * pitch;
        Self { start, pitch, cells: (((high - start) / pitch) as usize).min(16) }
    }
}

/// The columns and the rows. A lattice may reach beyond the board.
pub type Lattice = [Ruling; 2];

/// The straight edges that cross one axis, summed over bands of the other.
pub struct Edges {
    length: usize,
    bands: usize,
    /// For each number of bands, the strength in those first bands at each place on the axis.
    totals: Vec<f32>,
}

impl Edges {
    pub fn new(view: &View, axis: usize) -> Self {
        const NOISE: f32 = 3.0;
        let (length, bands) = (view.size[axis], view.size[1 - axis] / BAND);
        let mut totals = vec![0.0; length * (bands + 1)];
        for band in 0..bands {
            let colour = |at| view.mean_of_pixels(axis, at..at + 1, band * BAND..(band + 1) * BAND);
            let colours: Vec<_> = (0..length).map(colour).collect();
            let steps: Vec<f32> = colours.windows(3).map(|run| run[0].contrast(run[2])).collect();
            totals.copy_within(band * length..(band + 1) * length, (band + 1) * length);
            for (at, run) in steps.windows(3).enumerate() {
                // Only the crest counts, so that a blurred edge weighs no more than a sharp one.
                if run[1] > run[0] && run[1] >= run[2] && run[1] > NOISE {
                    totals[(band + 1) * length + at + 2] += (run[1] - NOISE).sqrt();
                }
            }
        }
        Self { length, bands, totals }
    }

    /// The strength at each place on the axis, within the pixels `across` it.
    pub fn profile(&self, across: Range<f32>) -> impl Iterator<Item = f32> {
        let totals = |at: f32| {
            let band = ((at / BAND as f32 + 0.5) as usize).min(self.bands);
            &self.totals[band * self.length..][..self.length]
        };
        totals(across.end).iter().zip(totals(across.start)).map(|(end, start)| end - start)
    }

    /// How strongly the edges recur with `pitch`, in the window round each multiple of it: across, then along.
    fn periodicity(&self, pitch: f32, steps: [usize; 2]) -> Vec<Vec<f32>> {
        let wave: Vec<Point> = (0..self.length).map(|at| phasor(at as f32 / pitch)).collect();
        let half = (WINDOW / 2) as f32;
        let mut sums = Vec::with_capacity(self.length + 1);
        let row = |across: usize| {
            let mut sum = [0.0; 2];
            sums.clear();
            sums.push(sum);
            let profile = self.profile((across as f32 - half) * pitch..(across as f32 + half) * pitch);
            sums.extend(profile.zip(&wave).map(|(strength, [cos, sin])| {
                sum = [sum[0] + strength * cos, sum[1] + strength * sin];
                sum
            }));
            let sum_to = |cells: f32| sums[((cells * pitch) as usize).min(self.length)];
            let window = |along| crate::projection::distance(sum_to(along - half), sum_to(along + half));
            (0..steps[0]).map(|along| window(along as f32)).collect()
        };
        (0..steps[1]).map(row).collect()
    }

    /// The lines that best fit the edges in a rectangle, with a pitch within `slack` of `pitch`:
    /// their strength, their pitch, and the place of one of them.
    fn fit(&self, along: Range<f32>, across: Range<f32>, pitch: f32, slack: f32) -> (f32, f32, f32) {
        let places = self.profile(across).enumerate().map(|(at, strength)| (at as f32 + 0.5, strength));
        let edges: Vec<_> = places.filter(|(at, strength)| *strength > 0.0 && along.contains(at)).collect();
        let trials = (slack / 0.004) as i32;
        let trial = |step: i32| {
            let pitch = pitch * (step as f32 * 0.004).exp();
            let (mut first, mut second) = ([0.0; 2], [0.0; 2]);
            for &(at, strength) in &edges {
                let [cos, sin] = phasor(at / pitch);
                first = [first[0] + strength * cos, first[1] + strength * sin];
                second =
                    [second[0] + strength * (cos * cos - sin * sin), second[1] + strength * 2.0 * cos * sin];
            }
            // The second harmonic sharpens the fit, and still allows for a gap between pieces.
            let turns = first[1].atan2(first[0]) / TAU;
            let part = |[x, y]: Point, [cos, sin]: Point| x * cos + y * sin;
            (part(first, phasor(turns)) + 0.4 * part(second, phasor(2.0 * turns)), pitch, turns * pitch)
        };
        (-trials..=trials)
            .map(trial)
            .fold((0.0, pitch, 0.0), |best, next| if next.0 > best.0 { next } else { best })
    }

    /// Every other line of `ruling`: those on which more edges lie exactly, within the pixels `across` them.
    fn doubled(&self, ruling: Ruling, middle: f32, across: Range<f32>) -> Ruling {
        let mut strengths = [0.0; 2];
        for (at, strength) in self.profile(across).enumerate() {
            let lines = (at as f32 + 0.5 - ruling.start) / ruling.pitch;
            if (lines - lines.round()).abs() * ruling.pitch < 2.0 {
                strengths[(lines.round() as i32).rem_euclid(2) as usize] += strength;
            }
        }
        let line = ruling.at(if strengths[0] > strengths[1] { 0.0 } else { 1.0 });
        Ruling::around(middle, line, 2.0 * ruling.pitch, self.length)
    }
}

fn phasor(turns: f32) -> Point {
    let (sin, cos) = (turns.fract() * TAU).sin_cos();
    [cos, sin]
}

/// The likeliest lattices of a picture.
pub fn propose(edges: &[Edges; 2]) -> Vec<Lattice> {
    let size = [edges[0].length, edges[1].length].map(|side| side as f32);
    let (short, long) = (size[0].min(size[1]), size[0].max(size[1]));
    let pitches = std::iter::successors(Some(LEAST_PITCH.max(long / 70.0)), |pitch| Some(pitch * PITCH_STEP));
    let strongest = |pitch: f32| {
        let [columns, rows] = size.map(|side| (side / pitch) as usize + 1);
        let (x, y) =
            (edges[0].periodicity(pitch, [columns, rows]), edges[1].periodicity(pitch, [rows, columns]));
        let mut best = (0.0, pitch, [0.0; 2]);
        for (col, row) in (0..columns).flat_map(|col| (0..rows).map(move |row| (col, row))) {
            let strength = (x[row][col] * y[col][row]).sqrt() / pitch;
            if strength > best.0 {
                best = (strength, pitch, [col, row].map(|step| step as f32 * pitch));
            }
        }
        best
    };
    let mut found: Vec<_> = pitches.take_while(|&pitch| pitch < short / 3.3).map(strongest).collect();
    let mut lattices = Vec::new();
    for rank in 0..MOST_PITCHES {
        let Some(&(_, pitch, middle)) = found.iter().max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        found.retain(|other| (other.1 / pitch).ln().abs() > 0.12);
        let reach = pitch * (WINDOW as f32 / 2.0 + 0.5);
        let area = middle.map(|at| at - reach..at + reach);
        let [(square, strength), (oblong, oblong_strength)] =
            [0.05, 0.22].map(|slack| fitted(edges, &area, [pitch; 2], slack));
        lattices.push(square);
        if oblong_strength > 1.3 * strength {
            lattices.push(oblong);
        }
        // A letter in the middle of each cell makes edges recur at half the pitch.
        if rank < MOST_DOUBLED && 2.0 * pitch < short / 3.3 {
            lattices.push(
                [0, 1].map(|axis| edges[axis].doubled(square[axis], middle[axis], area[1 - axis].clone())),
            );
        }
    }
    lattices
}

/// The lattice that best fits the edges in `area`, with pitches within `slack` of `pitch`, and its strength.
pub fn fitted(edges: &[Edges; 2], area: &[Range<f32>; 2], pitch: Point, slack: f32) -> (Lattice, f32) {
    let mut strength = 1.0;
    let lattice = [0, 1].map(|axis| {
        let fit = edges[axis].fit(area[axis].clone(), area[1 - axis].clone(), pitch[axis], slack);
        strength *= fit.0;
        Ruling::around((area[axis].start + area[axis].end) / 2.0, fit.2, fit.1, edges[axis].length)
    });
    (lattice, strength)
}
