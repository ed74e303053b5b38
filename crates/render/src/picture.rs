//! A finished drawing, and its way into SVG and pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Tree};

use crate::steps::printable;

/// At four bytes each, this many pixels take 200 MB.
const MAX_PIXELS: u64 = 50_000_000;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The image would have no pixels, or more than its format or memory allow.
    #[error(
        "an image of {width}x{height} pixels cannot be made; the limit is 50 million pixels, and 65535 a side"
    )]
    Size {
        /// The width that was asked for.
        width: u32,
        /// The height that goes with it.
        height: u32,
    },
    /// An encoder failed.
    #[error("cannot encode the image: {0}")]
    Encoding(String),
}

impl Error {
    pub(crate) fn encoding(cause: impl std::fmt::Display) -> Self {
        Self::Encoding(cause.to_string())
    }
}

/// A still picture.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) size: [f32; 2],
    pub(crate) shapes: String,
    /// The width in pixels, unless the caller names another.
    natural_width: u32,
}

impl Picture {
    pub(crate) fn new(size: [f32; 2], shapes: String) -> Self {
        Self { size, shapes, natural_width: size[0] as u32 }
    }

    /// The same picture, with a natural size of `factor` pixels a unit, or less if that is too large.
    pub(crate) fn shown_at(self, factor: f32) -> Self {
        let factor = factor.min(0.99 * (MAX_PIXELS as f32 / (self.size[0] * self.size[1])).sqrt());
        Self { natural_width: (self.size[0] * factor) as u32, ..self }
    }

    /// The picture as an SVG document, `width` pixels wide or at its natural size.
    pub fn to_svg(&self, width: Option<u32>) -> String {
        let ([right, bottom], [width, height]) = (self.size, self.pixel_size(width));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right} {bottom}" width="{width}" height="{height}">
{}
</svg>
"#,
            self.shapes
        )
    }

    /// The picture as a PNG file, `width` pixels wide or at its natural size.
    pub fn to_png(&self, width: Option<u32>) -> Result<Vec<u8>, Error> {
        let mut canvas = self.canvas(width)?;
        self.paint(&mut canvas)?;
        canvas.encode_png().map_err(Error::encoding)
    }

    fn pixel_size(&self, width: Option<u32>) -> [u32; 2] {
        let width = width.unwrap_or(self.natural_width);
        [width, (width as f32 * self.size[1] / self.size[0]).ceil() as u32]
    }

    /// Clear pixels in the picture's proportions.
    pub(crate) fn canvas(&self, width: Option<u32>) -> Result<Pixmap, Error> {
        let [width, height] = self.pixel_size(width);
        let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS && width.max(height) <= u16::MAX.into();
        fits.then(|| Pixmap::new(width, height)).flatten().ok_or(Error::Size { width, height })
    }

    /// Paints the picture over the whole of `canvas`.
    pub(crate) fn paint(&self, canvas: &mut Pixmap) -> Result<(), Error> {
        let tree = self.tree()?;
        let size = tree.size();
        let fit = Transform::from_scale(
            canvas.width() as f32 / size.width(),
            canvas.height() as f32 / size.height(),
        );
        resvg::render(&tree, fit, &mut canvas.as_mut());
        Ok(())
    }

    /// The picture as plain paths, in its own units.
    pub(crate) fn tree(&self) -> Result<Tree, Error> {
        let svg = self.to_svg(Some(self.size[0] as u32));
        Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default()).map_err(Error::encoding)
    }
}

/// `shapes`, moved so that their origin is at the given point.
pub(crate) fn placed([x, y]: [f32; 2], shapes: &str) -> String {
    format!(r#"<g transform="translate({x} {y})">{shapes}</g>"#)
}

/// A plain rectangle from the origin.
pub(crate) fn backdrop([width, height]: [f32; 2], colour: &str) -> String {
    format!(r#"<rect width="{width}" height="{height}" fill="{colour}"/>"#)
}

/// `text` as the content of an XML element.
pub(crate) fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
