//! Text as pen strokes, from the alphabet in `art/letters.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

const CAPITAL_HEIGHT: f32 = 14.0;
const LETTER_GAP: f32 = 3.9;
const PEN_WIDTH: f32 = 2.4;
/// More characters than this would be too small to read.
const LONGEST_LINE: usize = 80;
const CEDILLA: char = '\u{327}';

struct Glyph {
    width: f32,
    strokes: &'static str,
}

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let lines = include_str!("../art/letters.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| parse_glyph(line).expect("a well-formed alphabet")).collect()
});

fn parse_glyph(line: &'static str) -> Option<(char, Glyph)> {
    let mut fields = line.splitn(3, ' ');
    let name = fields.next()?;
    let character = match name.strip_prefix("U+") {
        Some(code) => char::from_u32(u32::from_str_radix(code, 16).ok()?)?,
        None => name.parse().ok()?,
    };
    Some((character, Glyph { width: fields.next()?.parse().ok()?, strokes: fields.next().unwrap_or("") }))
}

/// Which part of a line of text stands at the given place.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// How to write a line of text.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    /// The height of a capital.
    pub size: f32,
    /// A line that would be wider than this is written smaller.
    pub room: f32,
    pub anchor: Anchor,
    pub colour: &'static str,
}

impl Pen {
    /// `text` as SVG, with the middle of its capitals at height `y`.
    pub fn write(self, text: &str, x: f32, y: f32) -> String {
        let (paths, width) = match text.char_indices().nth(LONGEST_LINE) {
            Some((end, _)) => set_line(&format!("{}...", &text[..end])),
            None => set_line(text),
        };
        let scale = (self.size / CAPITAL_HEIGHT).min(self.room / width.max(1.0));
        let left = match self.anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width * scale / 2.0,
            Anchor::End => x - width * scale,
        };
        let (top, colour) = (y - CAPITAL_HEIGHT * scale / 2.0, self.colour);
        format!(
            r#"<g transform="translate({left:.1} {top:.1}) scale({scale:.3})" fill="none" stroke="{colour}" stroke-width="{PEN_WIDTH}" stroke-linecap="round" stroke-linejoin="round">{paths}</g>"#
        )
    }
}

/// The paths of a line that starts at the origin, and its width.
fn set_line(text: &str) -> (String, f32) {
    let (mut paths, mut x) = (String::new(), 0.0);
    let (mut last_middle, mut last_is_capital) = (0.0, false);
    for character in text.nfd() {
        match GLYPHS.get(&character) {
            Some(accent) if accent.width == 0.0 => {
                let lift = if last_is_capital && character != CEDILLA { -4.0 } else { 0.0 };
                paths += &stroke(accent, last_middle, lift);
            }
            Some(glyph) => {
                paths += &stroke(glyph, x, 0.0);
                (last_middle, last_is_capital) = (x + glyph.width / 2.0, character.is_uppercase());
                x += glyph.width + LETTER_GAP;
            }
            None => {
                paths += &code_box(character, x);
                x += CAPITAL_HEIGHT + LETTER_GAP;
            }
        }
    }
    (paths, (x - LETTER_GAP).max(0.0))
}

fn stroke(glyph: &Glyph, x: f32, y: f32) -> String {
    if glyph.strokes.is_empty() {
        return String::new();
    }
    format!(r#"<path transform="translate({x:.1} {y})" d="{}"/>"#, glyph.strokes)
}

/// A character outside the alphabet, as its code point in a box, so that different names look different.
fn code_box(character: char, x: f32) -> String {
    let code = format!("{:04X}", u32::from(character));
    let (upper, lower) = code.split_at(code.len() / 2);
    let mut paths = format!(r#"<rect x="{x:.1}" y="-1" width="14" height="16" rx="2" stroke-width="0.8"/>"#);
    for (digits, y) in [(upper, 1.5), (lower, 8.0)] {
        let (line, width) = set_line(digits);
        let left = x + 7.0 - width * 0.16;
        paths += &format!(r#"<g transform="translate({left:.1} {y}) scale(0.32)">{line}</g>"#);
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_and_accented_letters_have_strokes_of_their_own() {
        let lines: std::collections::HashSet<_> =
            ('!'..='~').chain("éèêñüåšçßÉ".chars()).map(|letter| set_line(&letter.to_string()).0).collect();
        assert_eq!(lines.len(), 94 + 10);
        assert!(lines.iter().all(|line| line.starts_with("<path") && !line.contains("<rect")));
    }

    #[test]
    fn other_characters_can_be_told_apart() {
        assert_ne!(set_line("象"), set_line("獅"));
    }
}
