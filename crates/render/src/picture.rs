//! A finished drawing, and its way into SVG.

use crate::lettering::{FONT_ATTRIBUTES, font_face};

/// Viewers hold an image whole, and at four bytes each this many pixels take 200 MB.
pub(crate) const MAX_PIXELS: u64 = 50_000_000;

/// A still picture. Each method takes a width in pixels, or `None` for the picture's natural size.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) size: [f32; 2],
    pub(crate) shapes: String,
    /// The panels of a sheet, which lie over the shapes.
    pub(crate) panels: Vec<Panel>,
    /// The width in pixels, unless the caller names another.
    natural_width: u32,
}

/// Shapes that lie between two heights. A part of a large image needs only the panels that reach into it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "raster"), expect(dead_code))]
pub(crate) struct Panel {
    pub top: f32,
    pub bottom: f32,
    pub shapes: String,
}

impl Picture {
    pub(crate) fn new(size: [f32; 2], shapes: String) -> Self {
        Self { size, shapes, panels: Vec::new(), natural_width: size[0] as u32 }
    }

    pub(crate) fn with_panels(self, panels: Vec<Panel>) -> Self {
        Self { panels, ..self }
    }

    /// The same picture, with a natural size of `factor` pixels a unit, or less if that is too large.
    pub(crate) fn shown_at(self, factor: f32) -> Self {
        let factor = factor.min(0.99 * (MAX_PIXELS as f32 / (self.size[0] * self.size[1])).sqrt());
        Self { natural_width: (self.size[0] * factor) as u32, ..self }
    }

    /// An SVG file. It carries its own font.
    pub fn to_svg(&self, width: Option<u32>) -> String {
        self.svg_with(&font_face(), width)
    }

    /// An `svg` element for a web page. It has no style sheet and no font: the page supplies
    /// [`WEB_FONT`](crate::WEB_FONT), or the browser's own sans-serif is used.
    pub fn to_inline_svg(&self, width: Option<u32>) -> String {
        self.svg_with("", width)
    }

    fn svg_with(&self, style: &str, width: Option<u32>) -> String {
        let ([right, bottom], [width, height]) = (self.size, self.pixel_size(width));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right} {bottom}" width="{width}" height="{height}" {FONT_ATTRIBUTES}>
{}{style}
</svg>
"#,
            self.all_shapes()
        )
    }

    pub(crate) fn all_shapes(&self) -> String {
        self.panels.iter().fold(self.shapes.clone(), |shapes, panel| shapes + &panel.shapes)
    }

    pub(crate) fn pixel_size(&self, width: Option<u32>) -> [u32; 2] {
        let width = width.unwrap_or(self.natural_width);
        [width, (width as f32 * self.size[1] / self.size[0]).ceil() as u32]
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
