//! Pictures as the pages of a PDF file. The art has only paths in plain colours, so nothing else is translated.

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};
use resvg::tiny_skia::{PathSegment, Point};
use resvg::usvg::{Group, LineCap, LineJoin, Node, Opacity, Paint, Path, Stroke};

use crate::picture::{Error, Picture};

const POINTS_PER_MM: f32 = 72.0 / 25.4;
const A4_MM: [f32; 2] = [210.0, 297.0];
/// What printers reach on both A4 and Letter. Nine cards fill it at ten units a millimetre.
const PRINTED_MM: [f32; 2] = [195.0, 270.0];

/// A PDF file with each picture as large as fits, centred on an A4 page.
pub(crate) fn document(pictures: impl IntoIterator<Item = Picture>) -> Result<Vec<u8>, Error> {
    let mut next_id = Ref::new(1);
    let (catalog, page_tree) = (next_id.bump(), next_id.bump());
    let [paper_width, paper_height] = A4_MM.map(|side| side * POINTS_PER_MM);
    let (mut pdf, mut pages) = (Pdf::new(), Vec::new());
    for picture in pictures {
        let [width, height] = picture.size;
        let scale = (PRINTED_MM[0] / width).min(PRINTED_MM[1] / height) * POINTS_PER_MM;
        let (left, top) = ((paper_width - width * scale) / 2.0, (paper_height + height * scale) / 2.0);
        let mut painter = Painter { content: Content::new(), opacities: BTreeSet::new() };
        painter.content.transform([scale, 0.0, 0.0, -scale, left, top]);
        painter.group(picture.tree()?.root());

        let (page_id, content_id) = (next_id.bump(), next_id.bump());
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&painter.content.finish(), 6);
        pdf.stream(content_id, &packed).filter(Filter::FlateDecode);
        let mut page = pdf.page(page_id);
        page.parent(page_tree).media_box(Rect::new(0.0, 0.0, paper_width, paper_height)).contents(content_id);
        let mut resources = page.resources();
        let mut states = resources.ext_g_states();
        for opacity in painter.opacities {
            let alpha = f32::from(opacity) / 255.0;
            let mut state = states.insert(Name(state_name(opacity).as_bytes())).dict();
            state.pair(Name(b"ca"), alpha).pair(Name(b"CA"), alpha).finish();
        }
        pages.push(page_id);
    }
    pdf.catalog(catalog).pages(page_tree);
    pdf.pages(page_tree).count(pages.len() as i32).kids(pages);
    Ok(pdf.finish())
}

fn state_name(opacity: u8) -> String {
    format!("A{opacity}")
}

struct Painter {
    content: Content,
    /// Each needs a graphics state among the page's resources.
    opacities: BTreeSet<u8>,
}

impl Painter {
    fn group(&mut self, group: &Group) {
        let turn = group.transform();
        self.content.save_state().transform([turn.sx, turn.ky, turn.kx, turn.sy, turn.tx, turn.ty]);
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner),
                Node::Path(path) => self.path(path),
                Node::Image(_) | Node::Text(_) => unreachable!("the art has neither images nor text"),
            }
        }
        self.content.restore_state();
    }

    fn path(&mut self, path: &Path) {
        if let Some(fill) = path.fill() {
            let [red, green, blue] = self.ink(fill.paint(), fill.opacity());
            self.content.set_fill_rgb(red, green, blue);
            self.outline(path).fill_nonzero();
        }
        if let Some(stroke) = path.stroke() {
            self.pen(stroke);
            self.outline(path).stroke();
        }
    }

    /// Sets the opacity, and returns the colour.
    fn ink(&mut self, paint: &Paint, opacity: Opacity) -> [f32; 3] {
        let Paint::Color(colour) = paint else { unreachable!("the art has only plain colours") };
        self.opacities.insert(opacity.to_u8());
        self.content.set_parameters(Name(state_name(opacity.to_u8()).as_bytes()));
        [colour.red, colour.green, colour.blue].map(|channel| f32::from(channel) / 255.0)
    }

    fn pen(&mut self, stroke: &Stroke) {
        let [red, green, blue] = self.ink(stroke.paint(), stroke.opacity());
        let cap =
            if stroke.linecap() == LineCap::Round { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap };
        let join = if stroke.linejoin() == LineJoin::Round {
            LineJoinStyle::RoundJoin
        } else {
            LineJoinStyle::MiterJoin
        };
        self.content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
        self.content.set_line_cap(cap).set_line_join(join);
        self.content.set_dash_pattern(stroke.dasharray().unwrap_or_default().iter().copied(), 0.0);
    }

    fn outline(&mut self, path: &Path) -> &mut Content {
        let mut at = Point::zero();
        for segment in path.data().segments() {
            match segment {
                PathSegment::MoveTo(to) => {
                    self.content.move_to(to.x, to.y);
                    at = to;
                }
                PathSegment::LineTo(to) => {
                    self.content.line_to(to.x, to.y);
                    at = to;
                }
                PathSegment::QuadTo(bend, to) => {
                    // PDF has only cubic curves. This one is the same curve.
                    let pulled = |end: Point| ((end.x + 2.0 * bend.x) / 3.0, (end.y + 2.0 * bend.y) / 3.0);
                    let (first, second) = (pulled(at), pulled(to));
                    self.content.cubic_to(first.0, first.1, second.0, second.1, to.x, to.y);
                    at = to;
                }
                PathSegment::CubicTo(first, second, to) => {
                    self.content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                    at = to;
                }
                PathSegment::Close => {
                    self.content.close_path();
                }
            }
        }
        &mut self.content
    }
}
