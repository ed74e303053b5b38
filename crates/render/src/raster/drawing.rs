//! Our own SVG, read into paths that a painter of pixels or of PDF can follow.
//!
//! The art keeps to a small part of SVG: groups, `use`, paths, rectangles, circles, ellipses and single lines of
//! text, in plain colours. A library for all of SVG would take longer to build than the solver.

use std::collections::HashMap;
use std::rc::Rc;
use std::str::FromStr;

use roxmltree::{Document, Node as Element};
use svgtypes::{NumberListParser, SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{ColorU8, LineCap, LineJoin, Path, PathBuilder, Stroke, StrokeDash, Transform};

use super::error::Error;
use crate::font::{self, Glyph, UNITS_PER_EM};

pub(super) enum Node {
    Group(Transform, Rc<[Node]>),
    Fill(Path, ColorU8),
    Stroke(Path, ColorU8, Pen),
    Text(Text),
}

pub(super) struct Pen {
    pub width: f32,
    pub has_round_caps: bool,
    pub has_round_joins: bool,
    pub dashes: Vec<f32>,
}

pub(super) struct Text {
    pub glyphs: Vec<Glyph>,
    /// From the font's units to the drawing's.
    pub placement: Transform,
    /// The shapes of the glyphs, in the drawing's units.
    pub outline: Path,
    pub colour: ColorU8,
}

/// Reads a picture part by part. A part may `use` what an earlier one has defined.
#[derive(Default)]
pub(super) struct Reader {
    definitions: HashMap<String, Rc<[Node]>>,
}

impl Reader {
    pub fn read(&mut self, shapes: &str) -> Result<Vec<Node>, Error> {
        let svg = format!("<g>{shapes}</g>");
        self.element(Document::parse(&svg).map_err(Error::encoding)?.root_element())
    }

    /// What `element` draws, before its own transform.
    fn element(&mut self, element: Element) -> Result<Vec<Node>, Error> {
        let number = |name| element.attribute(name).map_or(Ok(0.0), parse::<f32>);
        let data = match element.tag_name().name() {
            "g" => return self.children(element),
            "title" => return Ok(Vec::new()),
            "text" => return text(element),
            "defs" => {
                for group in element.children().filter(Element::is_element) {
                    let nodes = self.children(group)?.into();
                    self.definitions.insert(group.attribute("id").unwrap_or_default().to_owned(), nodes);
                }
                return Ok(Vec::new());
            }
            "use" => {
                let id = element.attribute("href").unwrap_or_default().trim_start_matches('#');
                let nodes = self.definitions.get(id).ok_or_else(|| unknown(id))?.clone();
                return Ok(vec![Node::Group(Transform::from_translate(number("x")?, number("y")?), nodes)]);
            }
            "path" => element.attribute("d").unwrap_or_default().to_owned(),
            "rect" => {
                rectangle([number("x")?, number("y")?], [number("width")?, number("height")?], number("rx")?)
            }
            "circle" => ellipse([number("cx")?, number("cy")?], [number("r")?; 2]),
            "ellipse" => ellipse([number("cx")?, number("cy")?], [number("rx")?, number("ry")?]),
            other => return Err(unknown(other)),
        };
        let Some(path) = path(&data)? else { return Ok(Vec::new()) };
        let mut nodes = Vec::from_iter(colour(element, FILL)?.map(|colour| Node::Fill(path.clone(), colour)));
        if let Some(colour) = colour(element, STROKE)? {
            nodes.push(Node::Stroke(path, colour, Pen::of(element)?));
        }
        Ok(nodes)
    }

    fn children(&mut self, parent: Element) -> Result<Vec<Node>, Error> {
        let mut nodes = Vec::new();
        for child in parent.children().filter(Element::is_element) {
            let drawn = self.element(child)?;
            match child.attribute("transform").map(parse::<svgtypes::Transform>).transpose()? {
                Some(svgtypes::Transform { a, b, c, d, e, f }) => {
                    let [a, b, c, d, e, f] = [a, b, c, d, e, f].map(|entry| entry as f32);
                    nodes.push(Node::Group(Transform::from_row(a, b, c, d, e, f), drawn.into()));
                }
                None => nodes.extend(drawn),
            }
        }
        Ok(nodes)
    }
}

impl Pen {
    fn of(element: Element) -> Result<Self, Error> {
        let dashes = NumberListParser::from(inherited(element, "stroke-dasharray").unwrap_or_default());
        Ok(Self {
            width: inherited(element, "stroke-width").map_or(Ok(1.0), parse)?,
            has_round_caps: inherited(element, "stroke-linecap") == Some("round"),
            has_round_joins: inherited(element, "stroke-linejoin") == Some("round"),
            dashes: dashes.map_while(Result::ok).map(|dash| dash as f32).collect(),
        })
    }

    pub fn stroke(&self) -> Stroke {
        Stroke {
            width: self.width,
            line_cap: if self.has_round_caps { LineCap::Round } else { LineCap::Butt },
            line_join: if self.has_round_joins { LineJoin::Round } else { LineJoin::Miter },
            dash: StrokeDash::new(self.dashes.clone(), 0.0),
            ..Stroke::default()
        }
    }
}

/// The attributes of a colour and of its opacity, and the colour that SVG assumes without them.
type Paint = [&'static str; 3];
const FILL: Paint = ["fill", "fill-opacity", "#000"];
const STROKE: Paint = ["stroke", "stroke-opacity", "none"];

fn colour(element: Element, [name, opacity, default]: Paint) -> Result<Option<ColorU8>, Error> {
    let svgtypes::Color { red, green, blue, .. } = match inherited(element, name).unwrap_or(default) {
        "none" => return Ok(None),
        colour => parse(colour)?,
    };
    let opacity: f32 = inherited(element, opacity).map_or(Ok(1.0), parse)?;
    Ok(Some(ColorU8::from_rgba(red, green, blue, (opacity * 255.0).round() as u8)))
}

fn inherited<'a>(element: Element<'a, '_>, name: &str) -> Option<&'a str> {
    element.ancestors().find_map(|ancestor| ancestor.attribute(name))
}

/// A line whose baseline and anchor are at the origin.
fn text(element: Element) -> Result<Vec<Node>, Error> {
    // A browser, too, makes one blank of several.
    let words: Vec<_> = element.text().unwrap_or_default().split_ascii_whitespace().collect();
    let glyphs = font::glyphs(&words.join(" "));
    let scale = parse::<f32>(element.attribute("font-size").unwrap_or_default())? / UNITS_PER_EM;
    let share_before_anchor = match element.attribute("text-anchor") {
        Some("middle") => 0.5,
        Some("end") => 1.0,
        _ => 0.0,
    };
    let left = -share_before_anchor * font::width(&glyphs) * scale;
    let placement = Transform::from_row(scale, 0.0, 0.0, -scale, left, 0.0);

    let (mut outline, mut cursor) = (PathBuilder::new(), placement);
    for glyph in &glyphs {
        if let Some(shape) = path(glyph.outline())?.and_then(|shape| shape.transform(cursor)) {
            outline.push_path(&shape);
        }
        cursor = cursor.pre_translate(glyph.advance, 0.0);
    }
    let visible = outline.finish().zip(colour(element, FILL)?);
    Ok(Vec::from_iter(
        visible.map(|(outline, colour)| Node::Text(Text { glyphs, placement, outline, colour })),
    ))
}

/// The path that SVG defines for a `rect`. Its start and its direction matter to dashes.
fn rectangle([x, y]: [f32; 2], [width, height]: [f32; 2], radius: f32) -> String {
    let (rx, ry) = (radius.min(width / 2.0), radius.min(height / 2.0));
    let (across, down) = (width - 2.0 * rx, height - 2.0 * ry);
    if radius == 0.0 {
        return format!("M{x} {y}h{across}v{down}h-{across}Z");
    }
    let arc = format!("a{rx} {ry} 0 0 1 ");
    format!(
        "M{x} {y}m{rx} 0h{across}{arc}{rx} {ry}v{down}{arc}-{rx} {ry}h-{across}{arc}-{rx} -{ry}v-{down}{arc}{rx} -{ry}Z"
    )
}

fn ellipse([x, y]: [f32; 2], [rx, ry]: [f32; 2]) -> String {
    let arc = format!("a{rx} {ry} 0 0 1 ");
    format!("M{x} {y}m{rx} 0{arc}-{rx} {ry}{arc}-{rx} -{ry}{arc}{rx} -{ry}{arc}{rx} {ry}Z")
}

/// The path with this data, unless it is empty.
fn path(data: &str) -> Result<Option<Path>, Error> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.map_err(Error::encoding)? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    Ok(path.finish())
}

fn parse<T: FromStr>(value: &str) -> Result<T, Error> {
    value.parse().map_err(|_| unknown(value))
}

fn unknown(word: &str) -> Error {
    Error::encoding(format_args!("the art has `{word}`, which cannot be drawn"))
}
