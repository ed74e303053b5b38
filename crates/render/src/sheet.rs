//! Many boards on one sheet, or on pages: the steps of a solution, or the cards of a pack.

use crate::card::{CARD_SIZE, Card};
use crate::lettering::{Anchor, Pen};
use crate::picture::{Panel, Picture, backdrop, placed};
use crate::pieces::sprite;
use crate::scene::{self, FRAME, corner};
use crate::{CELL, INK, WHITE};

/// The card's solution in one picture: the board at the start, and after each move.
pub fn steps(card: &Card) -> Picture {
    Sheet::of_steps(card).to_picture()
}

/// The fronts of the cards in one picture.
pub fn cards(cards: &[Card]) -> Picture {
    Sheet::of_cards(cards).to_picture()
}

/// Panels of one size, to lay out in rows.
pub(crate) struct Sheet {
    heading: Option<String>,
    /// What the panels refer to.
    definitions: String,
    panels: Vec<String>,
    panel_size: [f32; 2],
    gap: f32,
    /// The columns and rows of a printed page.
    page_grid: [usize; 2],
    /// The pixels that a unit takes on a screen.
    zoom: f32,
}

impl Sheet {
    pub fn of_steps(card: &Card) -> Self {
        let puzzle = &card.board;
        let [width, height] = scene::size(puzzle);
        let pen = Pen { size: width / 18.0, room: width, anchor: Anchor::Start, colour: INK };
        let caption_height = (pen.size * 2.0).round();
        let mut definitions = format!(r#"<g id="ground">{}</g>"#, scene::ground(puzzle));
        definitions.extend(
            (0..puzzle.pieces().len()).map(|i| format!(r#"<g id="piece{i}">{}</g>"#, sprite(puzzle, i))),
        );

        let steps = card.steps();
        let panels = steps.iter().map(|step| {
            let mut layers = String::from(r##"<use href="#ground"/>"##);
            layers.extend(step.after.map(|slide| scene::trail(&step.board, slide)));
            for (index, piece) in step.board.pieces().iter().enumerate() {
                let [x, y] = corner(piece.at);
                layers += &format!(r##"<use href="#piece{index}" x="{x}" y="{y}"/>"##);
            }
            layers += &scene::target_mark(puzzle);
            pen.write(&step.caption(), 10.0, pen.size * 0.7)
                + &placed([FRAME, FRAME + caption_height], &layers)
        });
        let panel_size = [width, height + caption_height];
        // A printed page is 1.4 times as tall as wide, and some 35 cells across stay legible.
        let columns = (35.0 * CELL / width).floor().clamp(2.0, 4.0);
        Self {
            heading: Some(card.title()),
            definitions,
            panels: panels.collect(),
            panel_size,
            gap: 70.0,
            page_grid: [columns as usize, (1.4 * columns * width / panel_size[1]).max(1.0) as usize],
            zoom: 0.4,
        }
    }

    fn of_cards(cards: &[Card]) -> Self {
        Self {
            heading: None,
            definitions: String::new(),
            panels: cards.iter().map(|card| Card::blank() + &card.front()).collect(),
            panel_size: CARD_SIZE,
            gap: 10.0,
            page_grid: [3, 3],
            zoom: 0.6,
        }
    }

    fn to_picture(&self) -> Picture {
        let count = self.panels.len().max(1);
        let columns = count.isqrt().max(self.page_grid[0]).min(count);
        self.lay_out(&self.panels, [columns, count.div_ceil(columns)]).shown_at(self.zoom)
    }

    /// The panels as pages of one size.
    #[cfg(feature = "raster")]
    pub fn pages(&self) -> impl Iterator<Item = Picture> {
        let [columns, rows] = self.page_grid;
        self.panels.chunks(columns * rows).map(|panels| self.lay_out(panels, self.page_grid))
    }

    fn lay_out(&self, panels: &[String], [columns, rows]: [usize; 2]) -> Picture {
        // Twice the gap leaves room for a rover that has driven out of the last column.
        let margin = 2.0 * self.gap;
        let [across, down] = self.panel_size.map(|side| side + self.gap);
        let width = across * columns as f32 - self.gap + 2.0 * margin;
        let pen = Pen {
            size: (across / 10.0).round(),
            room: width - 2.0 * margin,
            anchor: Anchor::Start,
            colour: INK,
        };
        let top = margin + if self.heading.is_some() { 2.0 * pen.size } else { 0.0 };
        let size = [width, top + down * rows as f32 - self.gap + margin];

        let mut shapes = format!("<defs>{}</defs>{}", self.definitions, backdrop(size, WHITE));
        shapes.extend(
            self.heading.iter().map(|heading| pen.write(heading, margin + 10.0, margin + pen.size / 2.0)),
        );
        let place = |(index, panel): (usize, &String)| {
            let [x, y] = [margin + (index % columns) as f32 * across, top + (index / columns) as f32 * down];
            Panel { top: y - self.gap, bottom: y + down, shapes: placed([x, y], panel) }
        };
        Picture::new(size, shapes).with_panels(panels.iter().enumerate().map(place).collect())
    }
}
