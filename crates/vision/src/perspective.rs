//! Finds how a photograph is turned and tilted.
//!
//! The lines of a flat board that run one way all point to one vanishing point. So their slopes change evenly across
//! the picture, and the right slopes are those along which the edges pile up most sharply.

use crate::projection::{Point, rectangle};
use crate::view::View;

/// The cells across the picture in which edges are looked for, and the piles that they are sorted into.
const RESOLUTION: usize = 320;
const MOST_EDGES: usize = 2500;
const MOST_SLOPE: f32 = 0.4;
/// Lines whose slopes are all less than this need no straightening.
const LEAST_SLOPE: f32 = 0.012;

/// Lines through one vanishing point. Places are from the picture's middle, in units of its longer side.
#[derive(Clone, Copy)]
struct Pencil {
    /// The slope of the line through the middle.
    slope: f32,
    /// How the slope grows from there.
    spread: f32,
}

impl Pencil {
    /// Where the line through a point passes the middle.
    fn offset(self, [along, across]: Point) -> f32 {
        (along - self.slope * across) / (1.0 + self.spread * across)
    }

    fn slope_at(self, offset: f32) -> f32 {
        self.slope + self.spread * offset
    }

    fn sharpness(self, edges: &[Point]) -> f32 {
        let mut piles = [0.0f32; 2 * RESOLUTION];
        for &edge in edges {
            let place =
                ((self.offset(edge) + 1.0) * RESOLUTION as f32).clamp(0.0, (2 * RESOLUTION - 2) as f32);
            let share = place - place as usize as f32;
            piles[place as usize] += 1.0 - share;
            piles[place as usize + 1] += share;
        }
        piles.windows(4).map(|run| (run[1] + run[2] - run[0] - run[3]).max(0.0).powi(2)).sum()
    }

    /// The sharpest pencil: first on a coarse grid, and then on finer ones round the best.
    fn through(edges: &[Point]) -> Self {
        let mut best = (0.0, Self { slope: 0.0, spread: 0.0 });
        for (step, slopes, spreads) in [(0.02, (MOST_SLOPE / 0.02) as i32, 8), (0.005, 3, 3)] {
            let centre = best.1;
            for (slope, spread) in (-slopes..=slopes).flat_map(|a| (-spreads..=spreads).map(move |b| (a, b)))
            {
                let (slope, spread) =
                    (centre.slope + slope as f32 * step, centre.spread + spread as f32 * step * 4.0);
                let sharpness = Self { slope, spread }.sharpness(edges);
                if sharpness > best.0 {
                    best = (sharpness, Self { slope, spread });
                }
            }
        }
        best.1
    }
}

/// The corners of a shape that is a rectangle on the board and holds most of the picture's edges.
/// `None` if the picture stands square already.
pub fn outline(view: &View) -> Option<[Point; 4]> {
    let edges = [0, 1].map(|axis| edges(view, axis));
    let pencils = edges.each_ref().map(|edges| Pencil::through(edges));
    let [x, y] = [0, 1].map(|axis| {
        let mut offsets: Vec<f32> =
            edges[axis].iter().map(|&edge| pencils[axis].offset(edge) + 2.0).collect();
        [0.02, 0.98].map(|share| crate::colour::quantile(&mut offsets, share) - 2.0)
    });
    let is_square =
        |pencil: Pencil, ends: Point| ends.iter().all(|&end| pencil.slope_at(end).abs() < LEAST_SLOPE);
    if is_square(pencils[0], x) && is_square(pencils[1], y) {
        return None;
    }
    let long = view.size[0].max(view.size[1]) as f32;
    Some(rectangle([x[0], y[0]], [x[1], y[1]]).map(|[x, y]| {
        let (lean, rise) = (pencils[0].slope_at(x), pencils[1].slope_at(y));
        let crossing = [x + lean * y, y + rise * x].map(|at| at / (1.0 - lean * rise));
        [0, 1].map(|axis| crossing[axis] * long + view.size[axis] as f32 / 2.0)
    }))
}

/// Points on the strongest edges that roughly cross `axis`: along it, then across.
fn edges(view: &View, axis: usize) -> Vec<Point> {
    let long = view.size[0].max(view.size[1]);
    let step = long.div_ceil(2 * RESOLUTION);
    let [length, breadth] = [axis, 1 - axis].map(|axis| view.size[axis] / step);
    let mut found: Vec<(f32, Point)> = Vec::new();
    for across in (2..breadth.saturating_sub(2)).step_by(4) {
        let row = |from: usize, to: usize| -> Vec<_> {
            (0..length)
                .map(|at| view.mean_of_pixels(axis, at * step..(at + 1) * step, from * step..to * step))
                .collect()
        };
        let (before, after) = (row(across - 2, across), row(across, across + 2));
        let strength = |at: usize| {
            let rise = before[at - 1].contrast(before[at + 1]).min(after[at - 1].contrast(after[at + 1]));
            rise - before[at].contrast(after[at])
        };
        let strengths: Vec<f32> = (1..length.saturating_sub(1)).map(strength).collect();
        for (at, run) in
            strengths.windows(3).enumerate().filter(|(_, run)| run[1] > run[0].max(run[2]).max(8.0))
        {
            let place = [(at as f32 + 2.5, length), (across as f32, breadth)];
            found
                .push((run[1], place.map(|(at, size)| (at - size as f32 / 2.0) * step as f32 / long as f32)));
        }
    }
    let least = crate::colour::quantile(
        &mut found.iter().map(|edge| edge.0).collect::<Vec<_>>(),
        (1.0 - MOST_EDGES as f32 / found.len() as f32).max(0.0),
    );
    found.into_iter().filter(|edge| edge.0 >= least).map(|edge| edge.1).collect()
}
