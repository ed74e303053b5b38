//! A picture as pixels, and as a PNG file.

use std::io::Write;

use tiny_skia::{Color, ColorU8, FillRule, Paint, Pixmap, Transform};

use super::drawing::{Node, Reader};
use super::error::Error;
use crate::picture::{MAX_PIXELS, Picture};

/// A large image is painted in bands of this many pixels, which take 32 MB.
const BAND_PIXELS: u32 = 8_000_000;

/// An opaque image in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pixels {
    /// The pixels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The red, green and blue of each pixel, row by row from the top.
    pub rgb: Vec<u8>,
}

impl Picture {
    /// A PNG file.
    pub fn to_png(&self, width: Option<u32>) -> Result<Vec<u8>, Error> {
        let size = checked(self.pixel_size(width))?;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().map_err(Error::encoding)?;
        let mut rows = writer.stream_writer_with_size(1 << 16).map_err(Error::encoding)?;
        for band in self.bands(size, self.stretched_to(size), Color::TRANSPARENT, BAND_PIXELS) {
            rows.write_all(&band?.take_demultiplied()).map_err(Error::encoding)?;
        }
        rows.finish().map_err(Error::encoding)?;
        writer.finish().map_err(Error::encoding)?;
        Ok(file)
    }

    /// The picture on a white background.
    pub fn to_pixels(&self, width: Option<u32>) -> Result<Pixels, Error> {
        let size = checked(self.pixel_size(width))?;
        self.on_white(size, self.stretched_to(size))
    }

    /// A frame for a video: the picture as large as fits, in the middle of a white background.
    ///
    /// The frame has the given size whatever the picture's proportions, except that an odd width or height is
    /// rounded up, since video encoders need even ones.
    pub fn to_frame(&self, width: u32, height: u32) -> Result<Pixels, Error> {
        let size = checked([width, height].map(|side| side.saturating_add(side % 2)))?;
        let scale = (size[0] as f32 / self.size[0]).min(size[1] as f32 / self.size[1]);
        let [left, top] = [0, 1].map(|axis| ((size[axis] as f32 - self.size[axis] * scale) / 2.0).round());
        self.on_white(size, Transform::from_row(scale, 0.0, 0.0, scale, left, top))
    }

    fn on_white(&self, [width, height]: [u32; 2], fit: Transform) -> Result<Pixels, Error> {
        let mut rgb = Vec::with_capacity(3 * width as usize * height as usize);
        for band in self.bands([width, height], fit, Color::WHITE, BAND_PIXELS) {
            rgb.extend(band?.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]));
        }
        Ok(Pixels { width, height, rgb })
    }

    /// Clear pixels in the picture's proportions.
    pub(super) fn canvas(&self, width: Option<u32>) -> Result<Pixmap, Error> {
        let [width, height] = checked(self.pixel_size(width))?;
        Pixmap::new(width, height).ok_or(Error::Size { width, height })
    }

    /// Paints the picture over the whole of `canvas`.
    pub(super) fn paint(&self, canvas: &mut Pixmap) -> Result<(), Error> {
        self.paint_part(canvas, self.stretched_to([canvas.width(), canvas.height()]))
    }

    fn stretched_to(&self, [width, height]: [u32; 2]) -> Transform {
        Transform::from_scale(width as f32 / self.size[0], height as f32 / self.size[1])
    }

    /// The image from the top down, some rows at a time.
    fn bands(
        &self,
        [width, height]: [u32; 2],
        fit: Transform,
        background: Color,
        band_pixels: u32,
    ) -> impl Iterator<Item = Result<Pixmap, Error>> {
        let rows = band_pixels / width;
        (0..height).step_by(rows as usize).map(move |top| {
            let mut band = Pixmap::new(width, rows.min(height - top)).ok_or(Error::Size { width, height })?;
            band.fill(background);
            self.paint_part(&mut band, fit.post_translate(0.0, -(top as f32)))?;
            Ok(band)
        })
    }

    /// Paints what `fit` brings onto `canvas`. Only one panel at a time is held as paths.
    fn paint_part(&self, canvas: &mut Pixmap, fit: Transform) -> Result<(), Error> {
        let [top, bottom] = [0, canvas.height()].map(|row| (row as f32 - fit.ty) / fit.sy);
        let panels = self.panels.iter().filter(|panel| panel.top < bottom && top < panel.bottom);
        let mut reader = Reader::default();
        for shapes in [&self.shapes].into_iter().chain(panels.map(|panel| &panel.shapes)) {
            paint(&reader.read(shapes)?, canvas, fit);
        }
        Ok(())
    }
}

fn checked([width, height]: [u32; 2]) -> Result<[u32; 2], Error> {
    let fits = (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height)));
    if fits && width.max(height) <= u16::MAX.into() {
        Ok([width, height])
    } else {
        Err(Error::Size { width, height })
    }
}

fn paint(nodes: &[Node], canvas: &mut Pixmap, transform: Transform) {
    let ink = |colour: &ColorU8| {
        let mut ink = Paint::default();
        ink.set_color_rgba8(colour.red(), colour.green(), colour.blue(), colour.alpha());
        ink
    };
    for node in nodes {
        match node {
            Node::Group(inner, nodes) => paint(nodes, canvas, transform.pre_concat(*inner)),
            Node::Fill(path, colour) => {
                canvas.fill_path(path, &ink(colour), FillRule::Winding, transform, None)
            }
            Node::Stroke(path, colour, pen) => {
                canvas.stroke_path(path, &ink(colour), &pen.stroke(), transform, None)
            }
            Node::Text(text) => {
                canvas.fill_path(&text.outline, &ink(&text.colour), FillRule::Winding, transform, None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use safari_rush_puzzle::{Direction, Move};
    use safari_rush_testkit::classic;

    use super::*;
    use crate::{Answer, Card, cards, steps};

    #[test]
    fn bands_join_without_a_seam() {
        let moves = vec![Move::new(0, Direction::Right, 1); 5];
        let card = Card::new("Ågy", classic("aa..... ...bbb. .......", "a"), Answer::Shortest(moves));
        for picture in [steps(&card), cards(&vec![card.clone(); 7])] {
            let size = picture.pixel_size(Some(400));
            let [whole, in_bands] = [BAND_PIXELS, 400 * 13].map(|band_pixels| {
                let bands = picture.bands(size, picture.stretched_to(size), Color::WHITE, band_pixels);
                bands.flat_map(|band| band.unwrap().take()).collect::<Vec<_>>()
            });
            assert_eq!(whole.len(), in_bands.len());
            // A curve that is cut at a band's edge is smoothed a little differently.
            let unlike = whole.iter().zip(&in_bands).filter(|(a, b)| a.abs_diff(**b) > 64).count();
            assert!(unlike < whole.len() / 2000, "{unlike} of {}", whole.len());
        }
    }
}
