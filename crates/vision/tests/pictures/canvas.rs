//! A small painter.

pub type Rgb = [f32; 3];
/// Left, top, right and bottom.
pub type Rect = [f32; 4];

pub const BLACK: Rgb = [0.0; 3];
pub const WHITE: Rgb = [255.0; 3];

pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

pub fn inset([left, top, right, bottom]: Rect, by: f32) -> Rect {
    [left + by, top + by, right - by, bottom - by]
}

pub fn shifted([left, top, right, bottom]: Rect, x: f32, y: f32) -> Rect {
    [left + x, top + y, right + x, bottom + y]
}

/// A colour from its hue in degrees, and its saturation and value from 0 to 1.
pub fn hsv(hue: f32, saturation: f32, value: f32) -> Rgb {
    [5.0, 3.0, 1.0].map(|offset: f32| {
        let sector = (offset + hue / 60.0).rem_euclid(6.0);
        255.0 * value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    })
}

/// Smooth noise from -1 to 1, which changes once in a unit.
pub fn noise(x: f32, y: f32) -> f32 {
    let at = |dx: i32, dy: i32| {
        let seed = (x as i32 + dx).wrapping_mul(374_761_393) ^ (y as i32 + dy).wrapping_mul(668_265_263);
        f32::from(((seed ^ (seed >> 13)).wrapping_mul(1_274_126_177) >> 16) as i16) / 32_768.0
    };
    let row = |dy| at(0, dy) + (at(1, dy) - at(0, dy)) * (x - x as i32 as f32);
    row(0) + (row(1) - row(0)) * (y - y as i32 as f32)
}

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: impl Fn(f32, f32) -> Rgb) -> Self {
        let pixels = (0..width * height).map(|at| colour((at % width) as f32, (at / width) as f32)).collect();
        Self { width, height, pixels }
    }

    /// Paints a rounded rectangle whose edge is `blur` pixels wide. `paint` is given x, y and the colour beneath.
    pub fn shade(&mut self, rect: Rect, radius: f32, blur: f32, paint: impl Fn(f32, f32, Rgb) -> Rgb) {
        let radius = radius.min((rect[2] - rect[0]) / 2.0).min((rect[3] - rect[1]) / 2.0).max(0.0);
        let ([left, top, right, bottom], core) = (inset(rect, -blur), inset(rect, radius));
        for row in top as usize..(bottom as usize + 1).min(self.height) {
            for col in left as usize..(right as usize + 1).min(self.width) {
                let (x, y) = (col as f32 + 0.5, row as f32 + 0.5);
                let (dx, dy) = ((core[0] - x).max(x - core[2]), (core[1] - y).max(y - core[3]));
                let outside = if dx > 0.0 && dy > 0.0 { (dx * dx + dy * dy).sqrt() } else { dx.max(dy) };
                let pixel = &mut self.pixels[row * self.width + col];
                *pixel = mix(*pixel, paint(x, y, *pixel), (0.5 - (outside - radius) / blur).clamp(0.0, 1.0));
            }
        }
    }

    pub fn fill(&mut self, rect: Rect, radius: f32, colour: Rgb) {
        self.shade(rect, radius, 1.0, |_, _, _| colour);
    }

    /// Strokes that look like a letter, which `code` chooses.
    pub fn letter(&mut self, [x, y]: [f32; 2], size: f32, code: usize, colour: Rgb) {
        let (w, h, pen) = (size * 0.3, size / 2.0, (size * 0.07).max(0.5));
        let strokes = [[-w, -h, -w, h], [w, -h, w, h], [-w, -h, w, -h], [-w, 0.0, w, 0.0], [-w, h, w, h]];
        for (_, stroke) in
            strokes.into_iter().enumerate().filter(|(bit, _)| (code * 7 % 29 + 3) >> bit & 1 == 1)
        {
            self.fill(inset(shifted(stroke, x, y), -pen), 0.0, colour);
        }
    }

    /// The colour between pixels.
    pub fn sample(&self, x: f32, y: f32) -> Rgb {
        let (x, y) = (x.clamp(0.0, self.width as f32 - 1.001), y.clamp(0.0, self.height as f32 - 1.001));
        let at = y as usize * self.width + x as usize;
        let row = |at: usize| mix(self.pixels[at], self.pixels[at + 1], x - x as usize as f32);
        mix(row(at), row(at + self.width), y - y as usize as f32)
    }

    pub fn rgb(&self) -> Vec<u8> {
        self.pixels.as_flattened().iter().map(|&value| value as u8).collect()
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        encoder.write_header().unwrap().write_image_data(&self.rgb()).unwrap();
        file
    }

    pub fn jpeg(
        &self,
        quality: u8,
        adjust: impl FnOnce(&mut jpeg_encoder::Encoder<&mut Vec<u8>>),
    ) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
        adjust(&mut encoder);
        encoder
            .encode(&self.rgb(), self.width as u16, self.height as u16, jpeg_encoder::ColorType::Rgb)
            .unwrap();
        file
    }
}
