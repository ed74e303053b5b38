//! The 255 colours of a GIF.
//!
//! The art is a few dozen flat colours with blended edges. Taking the commonest colours keeps the
//! flat ones exact, where a general quantiser would shift them.

use std::cmp::Reverse;
use std::collections::HashMap;

use tiny_skia::{Pixmap, PremultipliedColorU8};

/// The index that leaves a pixel as the frame before had it.
pub(crate) const UNCHANGED: u8 = 255;

/// A colour closer than this to a commoner one, in squared distance, is not worth an entry.
const NEAR: u32 = 100;

type Rgb = [u8; 3];

pub(crate) struct Palette {
    colours: Vec<Rgb>,
    nearest: HashMap<Rgb, u8>,
}

impl Palette {
    /// The colours for opaque images that look like `samples`.
    pub fn of(samples: &[Pixmap]) -> Self {
        let mut counts = HashMap::<Rgb, usize>::new();
        for run in samples.iter().flat_map(|sample| sample.pixels().chunk_by(|a, b| a == b)) {
            *counts.entry(rgb(run[0])).or_default() += run.len();
        }
        let mut commonest: Vec<_> = counts.into_iter().collect();
        commonest.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
        let mut colours = Vec::new();
        for (colour, _) in commonest {
            if colours.len() < usize::from(UNCHANGED)
                && colours.iter().all(|&kept| distance(kept, colour) >= NEAR)
            {
                colours.push(colour);
            }
        }
        Self { colours, nearest: HashMap::new() }
    }

    /// The colour table of the file, with an entry for [`UNCHANGED`] too.
    pub fn table(&self) -> Vec<u8> {
        let mut table = self.colours.concat();
        table.resize(3 * 256, 0);
        table
    }

    /// The index of the colour nearest to `pixel`.
    pub fn index_of(&mut self, pixel: PremultipliedColorU8) -> u8 {
        *self.nearest.entry(rgb(pixel)).or_insert_with_key(|&wanted| {
            let entries = self.colours.iter().zip(0..UNCHANGED);
            entries.min_by_key(|&(&colour, _)| distance(colour, wanted)).map_or(0, |(_, index)| index)
        })
    }
}

fn rgb(pixel: PremultipliedColorU8) -> Rgb {
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
