//! Colours, and how far apart they look.

/// Red, green and blue, each from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colour(pub [f32; 3]);

impl Colour {
    /// The plain distance, scaled so that black is 255 from white. Lines and edges are measured in it.
    pub fn contrast(self, other: Self) -> f32 {
        let [r, g, b] = self.minus(other);
        ((r * r + g * g + b * b) / 3.0).sqrt()
    }

    /// A distance that forgives shading, by discounting the change along the line from black through both colours.
    pub fn difference(self, other: Self) -> f32 {
        const SHADING_DISCOUNT: f32 = 0.8;
        let [r, g, b] = self.minus(other);
        // The offset keeps the line steady near black.
        let [x, y, z] = [0, 1, 2].map(|channel| self.0[channel] + other.0[channel] + 40.0);
        let along = r * x + g * y + b * z;
        let shading = along * along / (x * x + y * y + z * z);
        (r * r + g * g + b * b - SHADING_DISCOUNT * shading).max(0.0).sqrt() * 0.8
    }

    /// A distance that also forgives paleness, between colours that both have a hue.
    pub fn hue_difference(self, other: Self) -> f32 {
        let vivid = |colour: Self| {
            let least = colour.0[0].min(colour.0[1]).min(colour.0[2]);
            Self(colour.0.map(|channel| (channel - least) * 200.0 / colour.chroma()))
        };
        if self.chroma().min(other.chroma()) < 35.0 {
            self.difference(other)
        } else {
            vivid(self).contrast(vivid(other))
        }
    }

    /// 0 for grey, and 255 for a pure colour.
    pub fn chroma(self) -> f32 {
        let [r, g, b] = self.0;
        r.max(g).max(b) - r.min(g).min(b)
    }

    /// 1 for a pure red, falling to 0 towards orange, pink, brown and grey.
    pub fn redness(self) -> f32 {
        let [r, g, b] = self.0;
        if r <= g.max(b) {
            return 0.0;
        }
        let hue = 60.0 * (g - b) / self.chroma();
        let ramp = |value: f32, none: f32, full: f32| ((value - none) / (full - none)).clamp(0.0, 1.0);
        ramp(hue, 28.0, 4.0)
            * ramp(hue, -32.0, -6.0)
            * ramp(self.chroma() / r, 0.25, 0.8)
            * ramp(r, 50.0, 190.0)
    }

    /// The mean of colours with weights.
    pub fn blend(parts: impl Iterator<Item = (Self, f32)>) -> Self {
        let (mut sum, mut total) = ([0.0; 3], f32::MIN_POSITIVE);
        for (colour, weight) in parts {
            sum = [0, 1, 2].map(|channel| sum[channel] + colour.0[channel] * weight);
            total += weight;
        }
        Self(sum.map(|channel| channel / total))
    }

    /// The median of each channel.
    pub fn median(colours: &[Self]) -> Self {
        let of = |channel| colours.iter().map(|colour: &Self| colour.0[channel]).collect::<Vec<f32>>();
        Self([0, 1, 2].map(|channel| quantile(&mut of(channel), 0.5)))
    }

    fn minus(self, other: Self) -> [f32; 3] {
        [0, 1, 2].map(|channel| self.0[channel] - other.0[channel])
    }
}

/// The value that `share` of the `values` lie below, or 0 if there are none. None may be negative.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by_key((last as f32 * share).round() as usize, |value| value.to_bits()).1
}
