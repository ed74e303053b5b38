//! Pictures as the pages of a PDF file.

use std::collections::{BTreeSet, HashMap};

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use tiny_skia::{ColorU8, Path, PathSegment, Point, Rect as Bounds, Transform};

use super::drawing::{Node, Pen, Reader, Text};
use super::error::Error;
use super::pdf_font;
use crate::font::UNITS_PER_EM;
use crate::picture::Picture;

/// A unit of a page is a tenth of a millimetre.
const POINTS_PER_UNIT: f32 = 72.0 / 254.0;
const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const FONT: Ref = Ref::new(3);
const FONT_NAME: Name = Name(b"F");

pub(super) struct Document {
    pdf: Pdf,
    next_id: Ref,
    pages: Vec<Ref>,
    /// Every group so far, by its drawing commands. An answer book draws the same pieces thousands of
    /// times, so each is stored once, as a form XObject.
    forms: HashMap<Vec<u8>, Ref>,
}

impl Document {
    pub fn new() -> Self {
        Self { pdf: Pdf::new(), next_id: FONT.next(), pages: Vec::new(), forms: HashMap::new() }
    }

    /// Adds a page of the picture's size.
    pub fn add_page(&mut self, picture: &Picture) -> Result<(), Error> {
        let [width, height] = picture.size.map(|side| side * POINTS_PER_UNIT);
        let mut painter = Painter::new();
        painter.content.transform([POINTS_PER_UNIT, 0.0, 0.0, -POINTS_PER_UNIT, 0.0, height]);
        self.draw(Transform::identity(), &Reader::default().read(&picture.all_shapes())?, &mut painter);

        let (page_id, content_id) = (self.next_id.bump(), self.next_id.bump());
        self.pdf.stream(content_id, &painter.content.finish());
        let mut page = self.pdf.page(page_id);
        page.parent(PAGE_TREE).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        painter.used.list_in(page.resources());
        self.pages.push(page_id);
        Ok(())
    }

    /// The file. One that is `two_sided` asks to be printed so, and at its true size.
    pub fn finish(mut self, two_sided: bool) -> Vec<u8> {
        pdf_font::embed(&mut self.pdf, FONT, &mut self.next_id);
        let mut catalog = self.pdf.catalog(CATALOG);
        catalog.pages(PAGE_TREE);
        if two_sided {
            let mut preferences = catalog.viewer_preferences();
            preferences.pair(Name(b"Duplex"), Name(b"DuplexFlipLongEdge"));
            preferences.pair(Name(b"PrintScaling"), Name(b"None"));
        }
        catalog.finish();
        self.pdf.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.finish()
    }

    fn draw(&mut self, transform: Transform, group: &[Node], painter: &mut Painter) {
        let mut inner = Painter::new();
        for node in group {
            match node {
                Node::Group(transform, nodes) => self.draw(*transform, nodes, &mut inner),
                Node::Fill(path, colour) => inner.fill(path, *colour),
                Node::Stroke(path, colour, pen) => inner.stroke(path, *colour, pen),
                Node::Text(text) => inner.text(text),
            }
        }
        let Some(bounds) = inner.bounds else { return };
        let form = self.form_of(inner, bounds);
        painter.used.forms.insert(form);
        painter.cover(bounds.transform(transform));
        painter.content.save_state().transform(matrix(transform));
        painter.content.x_object(Name(form_name(form).as_bytes())).restore_state();
    }

    fn form_of(&mut self, painter: Painter, bounds: Bounds) -> Ref {
        *self.forms.entry(painter.content.finish().into_vec()).or_insert_with_key(|commands| {
            let id = self.next_id.bump();
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(commands, 6);
            // The box clips, so it leaves some room for smoothed edges.
            let bounds = bounds.outset(20.0, 20.0).unwrap_or(bounds);
            let mut form = self.pdf.form_xobject(id, &packed);
            form.bbox(Rect::new(bounds.left(), bounds.top(), bounds.right(), bounds.bottom()));
            form.filter(Filter::FlateDecode);
            painter.used.list_in(form.resources());
            id
        })
    }
}

fn matrix(Transform { sx, kx, ky, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

fn state_name(opacity: u8) -> String {
    format!("A{opacity}")
}

fn form_name(form: Ref) -> String {
    format!("X{}", form.get())
}

/// What some drawing commands refer to by name.
#[derive(Default)]
struct UsedResources {
    opacities: BTreeSet<u8>,
    forms: BTreeSet<Ref>,
    font: bool,
}

impl UsedResources {
    fn list_in(&self, mut resources: Resources<'_>) {
        if self.font {
            resources.fonts().pair(FONT_NAME, FONT);
        }
        let mut states = resources.ext_g_states();
        for &opacity in &self.opacities {
            let alpha = f32::from(opacity) / 255.0;
            let mut state = states.insert(Name(state_name(opacity).as_bytes())).dict();
            state.pair(Name(b"ca"), alpha).pair(Name(b"CA"), alpha);
        }
        states.finish();
        let mut forms = resources.x_objects();
        for &form in &self.forms {
            forms.pair(Name(form_name(form).as_bytes()), form);
        }
    }
}

/// Writes the drawing commands of one page or form.
struct Painter {
    content: Content,
    used: UsedResources,
    /// What has been drawn on.
    bounds: Option<Bounds>,
}

impl Painter {
    fn new() -> Self {
        Self { content: Content::new(), used: UsedResources::default(), bounds: None }
    }

    fn cover(&mut self, more: Option<Bounds>) {
        let both = self.bounds.zip(more).and_then(|(old, more)| old.join(&more));
        self.bounds = both.or(self.bounds).or(more);
    }

    fn text(&mut self, text: &Text) {
        let [red, green, blue] = self.ink(text.colour);
        let codes: Vec<u8> = text.glyphs.iter().flat_map(|glyph| glyph.id.to_be_bytes()).collect();
        self.used.font = true;
        self.cover(Some(text.outline.bounds()));
        self.content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT_NAME, 1.0);
        self.content.set_text_matrix(matrix(text.placement.pre_scale(UNITS_PER_EM, UNITS_PER_EM)));
        self.content.show(Str(&codes)).end_text();
    }

    fn fill(&mut self, path: &Path, colour: ColorU8) {
        let [red, green, blue] = self.ink(colour);
        self.cover(Some(path.bounds()));
        self.content.set_fill_rgb(red, green, blue);
        self.outline(path).fill_nonzero();
    }

    fn stroke(&mut self, path: &Path, colour: ColorU8, pen: &Pen) {
        let [red, green, blue] = self.ink(colour);
        let cap = if pen.has_round_caps { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap };
        let join = if pen.has_round_joins { LineJoinStyle::RoundJoin } else { LineJoinStyle::MiterJoin };
        self.cover(path.bounds().outset(pen.width, pen.width));
        self.content.set_stroke_rgb(red, green, blue).set_line_width(pen.width);
        self.content.set_line_cap(cap).set_line_join(join).set_dash_pattern(pen.dashes.iter().copied(), 0.0);
        self.outline(path).stroke();
    }

    /// Sets the opacity, and returns the colour.
    fn ink(&mut self, colour: ColorU8) -> [f32; 3] {
        self.used.opacities.insert(colour.alpha());
        self.content.set_parameters(Name(state_name(colour.alpha()).as_bytes()));
        [colour.red(), colour.green(), colour.blue()].map(|channel| f32::from(channel) / 255.0)
    }

    fn outline(&mut self, path: &Path) -> &mut Content {
        let mut at = Point::zero();
        for segment in path.segments() {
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
