//! A solution as an animated GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::error::Error;
use super::palette::{Palette, UNCHANGED};
use crate::card::Card;
use crate::lettering::{Anchor, Pen};
use crate::picture::{Picture, backdrop, placed};
use crate::pieces::sprite;
use crate::scene::{self, FRAME, corner};
use crate::steps::Step;
use crate::{CELL, INK, PAPER};

// Delays, in hundredths of a second.
const OPENING: u16 = 120;
const IN_MOTION: u16 = 3;
const AT_REST: u16 = 30;
const CLOSING: u16 = 200;

const MARGIN: f32 = 30.0;
/// The pixels that a unit takes, unless the caller names a width.
const ZOOM: f32 = 0.6;

/// A looping GIF in which the card's solution is played. It is `width` pixels wide, if that is given.
pub fn animation(card: &Card, width: Option<u32>) -> Result<Vec<u8>, Error> {
    let (puzzle, steps) = (&card.board, card.steps());
    let set = Set::new(card);
    let mut scenery = set.scenery.canvas(width)?;
    set.scenery.paint(&mut scenery)?;

    let still = |step: &Step, without: Option<usize>| {
        let mut canvas = scenery.clone();
        set.pieces_at_rest(step, without).paint(&mut canvas).map(|()| canvas)
    };
    let mut film = Film::new(Palette::of(&[still(&steps[0], None)?, scenery.clone()]), &scenery)?;
    let mut first = still(&steps[0], None)?;
    set.foreground(String::new()).paint(&mut first)?;
    film.add(first, OPENING)?;

    for (index, step) in steps.iter().enumerate() {
        let Some(slide) = step.after else { continue };
        let background = still(step, Some(slide.piece))?;
        let [from, mut to] =
            [&steps[index - 1], step].map(|step| corner(step.board.pieces()[slide.piece].at));
        if to[0] == f32::from(puzzle.width()) * CELL {
            // A rover that is through the gate drives on, out of the picture.
            to[0] = set.scenery.size[0] - set.origin[0];
        }
        let frames = 5 + 2 * slide.distance;
        for frame in 1..=frames {
            let progress = ease(f32::from(frame) / f32::from(frames));
            let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * progress);
            let mut canvas = background.clone();
            set.foreground(placed(at, &set.sprites[slide.piece])).paint(&mut canvas)?;
            let rest = if index + 1 == steps.len() { CLOSING } else { AT_REST };
            film.add(canvas, if frame == frames { rest } else { IN_MOTION })?;
        }
    }
    film.encoder.into_inner().map_err(Error::encoding)
}

/// Starts and stops gently.
fn ease(time: f32) -> f32 {
    time * time * (3.0 - 2.0 * time)
}

/// The layers from which the frames are put together.
struct Set {
    scenery: Picture,
    sprites: Vec<String>,
    target_mark: String,
    /// Where the first cell's corner lies.
    origin: [f32; 2],
    pen: Pen,
}

impl Set {
    fn new(card: &Card) -> Self {
        let puzzle = &card.board;
        let [width, height] = scene::size(puzzle);
        let pen = Pen { size: (width / 30.0).round(), room: width * 0.6, anchor: Anchor::Start, colour: INK };
        let origin = [MARGIN + FRAME, MARGIN + FRAME + 2.0 * pen.size];
        let size = [width + 2.0 * MARGIN, origin[1] - FRAME + height + MARGIN];
        let shapes = backdrop(size, PAPER)
            + &pen.write(&card.title(), MARGIN + 10.0, MARGIN + pen.size * 0.6)
            + &placed(origin, &scene::ground(puzzle));
        Self {
            scenery: Picture::new(size, shapes).shown_at(ZOOM),
            sprites: (0..puzzle.pieces().len()).map(|index| sprite(puzzle, index)).collect(),
            target_mark: scene::target_mark(puzzle),
            origin,
            pen: Pen { anchor: Anchor::End, room: width * 0.29, ..pen },
        }
    }

    /// The caption of `step`, and its pieces but for the one that moves.
    fn pieces_at_rest(&self, step: &Step, moving: Option<usize>) -> Picture {
        let resting = step.board.pieces().iter().enumerate().filter(|&(index, _)| Some(index) != moving);
        let pieces: String =
            resting.map(|(index, piece)| placed(corner(piece.at), &self.sprites[index])).collect();
        let right = self.origin[0] + f32::from(step.board.width()) * CELL + FRAME - 10.0;
        let caption = self.pen.write(&step.caption(), right, MARGIN + self.pen.size * 0.6);
        Picture::new(self.scenery.size, caption + &placed(self.origin, &pieces))
    }

    fn foreground(&self, moving_piece: String) -> Picture {
        Picture::new(self.scenery.size, placed(self.origin, &(moving_piece + &self.target_mark)))
    }
}

/// Writes frames, each holding only what changed since the one before.
struct Film {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    previous: Option<Pixmap>,
}

impl Film {
    fn new(palette: Palette, screen: &Pixmap) -> Result<Self, Error> {
        let (width, height) = (screen.width() as u16, screen.height() as u16);
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &palette.table()).map_err(Error::encoding)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Error::encoding)?;
        Ok(Self { encoder, palette, previous: None })
    }

    fn add(&mut self, image: Pixmap, delay: u16) -> Result<(), Error> {
        let (pixels, width) = (image.pixels(), image.width() as usize);
        let changed =
            |index: &usize| self.previous.as_ref().is_none_or(|old| old.pixels()[*index] != pixels[*index]);
        let top = (0..pixels.len()).find(changed).unwrap_or(0) / width;
        let bottom = (0..pixels.len()).rfind(changed).unwrap_or(0) / width + 1;
        let band = (top * width..bottom * width)
            .map(|index| if changed(&index) { self.palette.index_of(pixels[index]) } else { UNCHANGED });
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: band.collect(),
            ..Frame::default()
        };
        self.previous = Some(image);
        self.encoder.write_frame(&frame).map_err(Error::encoding)
    }
}
