//! Cards and answer books on A4 pages. A unit is a tenth of a millimetre.

use super::error::Error;
use super::pdf::Document;
use crate::card::{CARD_SIZE, Card};
use crate::picture::{Picture, placed};
use crate::sheet::Sheet;

const A4: [f32; 2] = [2100.0, 2970.0];
/// What printers reach on both A4 and Letter.
const PRINTABLE: [f32; 2] = [1950.0, 2700.0];
/// The columns, and the rows, of cards on a page.
const GRID: usize = 3;

/// What is printed beside the fronts of the cards. By default, nothing is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// The cards touch and have no outline, and marks in the margins show where to cut.
    pub crop_marks: bool,
    /// Each page is followed by one with the solutions, which lie behind their cards when the sheet
    /// is printed on both sides and turned on its long edge.
    pub backs: bool,
}

/// A PDF file of playing cards, 63 by 88 mm, nine to an A4 page.
pub fn print_cards(cards: &[Card], options: PrintOptions) -> Result<Vec<u8>, Error> {
    let gap = if options.crop_marks { 0.0 } else { 10.0 };
    let mut document = Document::new();
    for cards in cards.chunks(GRID * GRID) {
        let mut fronts = if options.crop_marks { crop_marks() } else { String::new() };
        let mut backs = String::new();
        for (index, card) in cards.iter().enumerate() {
            let blank = if options.crop_marks { String::new() } else { Card::blank() };
            fronts += &placed(corner(Side::Front.place(index), gap), &(blank + &card.front()));
            if options.backs {
                // A back has no outline: printers shift the second side a little, and an outline would show it.
                backs += &placed(corner(Side::Back.place(index), gap), &card.back());
            }
        }
        document.add_page(&Picture::new(A4, fronts))?;
        if options.backs {
            document.add_page(&Picture::new(A4, backs))?;
        }
    }
    Ok(document.finish(options.backs))
}

/// A PDF file with the solution of each card, board by board. Each begins a new A4 page.
pub fn print_steps(cards: &[Card]) -> Result<Vec<u8>, Error> {
    let mut document = Document::new();
    for card in cards {
        for picture in Sheet::of_steps(card).pages() {
            let [width, height] = picture.size;
            let scale = (PRINTABLE[0] / width).min(PRINTABLE[1] / height);
            let shapes = format!(r#"<g transform="scale({scale})">{}</g>"#, picture.all_shapes());
            let corner = [(A4[0] - width * scale) / 2.0, (A4[1] - height * scale) / 2.0];
            document.add_page(&Picture::new(A4, placed(corner, &shapes)))?;
        }
    }
    Ok(document.finish(false))
}

enum Side {
    Front,
    Back,
}

impl Side {
    /// The column and row of a page's card. Turning the sheet over reverses the columns.
    fn place(self, index: usize) -> [usize; 2] {
        match self {
            Self::Front => [index % GRID, index / GRID],
            Self::Back => [GRID - 1 - index % GRID, index / GRID],
        }
    }
}

/// The top left corner of the card in a column and a row. The grid is centred, so that both sides of a sheet agree.
fn corner(place: [usize; 2], gap: f32) -> [f32; 2] {
    [0, 1].map(|axis| {
        let pitch = CARD_SIZE[axis] + gap;
        (A4[axis] - (GRID as f32 * pitch - gap)) / 2.0 + place[axis] as f32 * pitch
    })
}

/// Both ends of every cut, from 1 to 5 mm outside the cards.
fn crop_marks() -> String {
    let ([left, top], [right, bottom]) = (corner([0, 0], 0.0), corner([GRID, GRID], 0.0));
    let ends = |cut| {
        let [x, y] = corner([cut, cut], 0.0);
        format!("M{x} {top}m0-10v-40M{x} {bottom}m0 10v40M{left} {y}m-10 0h-40M{right} {y}m10 0h40")
    };
    let marks: String = (0..=GRID).map(ends).collect();
    format!(r##"<path d="{marks}" fill="none" stroke="#000" stroke-width="1.5"/>"##)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_back_lies_behind_its_front() {
        for (gap, column) in
            [0.0, 10.0].into_iter().flat_map(|gap| (0..GRID).map(move |column| (gap, column)))
        {
            let [front, back] = [Side::Front, Side::Back].map(|side| corner(side.place(GRID + column), gap));
            assert_eq!([A4[0] - back[0] - CARD_SIZE[0], back[1]], front);
        }
    }
}
