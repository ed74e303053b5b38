//! The ways in which moves are written.

use std::fmt::{self, Write};
use std::str::FromStr;

use safari_rush_puzzle::text::Target;
use safari_rush_puzzle::{Direction, IllegalMove, Move, Puzzle, Shape};

/// A way to write moves. Where there is a sign, plus is right or down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `bu1 xr4`
    #[default]
    Safari,
    /// `B-1 A+4`
    Fogleman,
    /// The CSV header `car,move`, then a row such as `B,-1` for each move.
    Amsterdam,
    /// `move(b,-1,1) move(a,1,2)`: the block, the signed distance and the instant.
    Unblock,
}

impl Notation {
    /// Every notation.
    pub const ALL: &'static [Self] = &[Self::Safari, Self::Fogleman, Self::Amsterdam, Self::Unblock];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Safari => "safari",
            Self::Fogleman => "fogleman",
            Self::Amsterdam => "amsterdam",
            Self::Unblock => "unblock",
        }
    }

    /// Whether it can write the moves of `puzzle`. A sign does not tell where a 2x2 piece goes.
    pub fn suits(self, puzzle: &Puzzle) -> bool {
        self == Self::Safari || puzzle.pieces().iter().all(|piece| piece.shape != Shape::Square)
    }

    /// Writes `moves`, without a last line end. A 2x2 piece's moves always have the Safari form.
    pub fn write(self, puzzle: &Puzzle, moves: &[Move]) -> String {
        let mut text = String::new();
        self.append(&mut text, puzzle, moves);
        text
    }

    /// Like [`write`](Self::write), onto the end of `text`.
    pub fn append(self, text: &mut String, puzzle: &Puzzle, moves: &[Move]) {
        if self == Self::Amsterdam {
            text.push_str("car,move");
        }
        for (index, &slide) in moves.iter().enumerate() {
            if self == Self::Amsterdam {
                text.push('\n');
            } else if index > 0 {
                text.push(' ');
            }
            self.append_one(text, puzzle, slide, index + 1);
        }
    }

    /// Writes the move that is made at `instant`, from 1, onto the end of `text`.
    pub fn append_one(self, text: &mut String, puzzle: &Puzzle, slide: Move, instant: usize) {
        let piece = &puzzle.pieces()[slide.piece];
        let (name, (down, right)) = (&piece.name, slide.direction.offset());
        let shift = i16::from(down + right) * i16::from(slide.distance);
        let written = match if piece.shape == Shape::Square { Self::Safari } else { self } {
            Self::Safari => {
                text.push_str(name);
                text.push(slide.direction.letter());
                // Nearly every move of a batch comes this way, and `write!` is several times slower.
                match char::from_digit(slide.distance.into(), 10) {
                    Some(digit) => text.write_char(digit),
                    None => write!(text, "{}", slide.distance),
                }
            }
            Self::Fogleman => write!(text, "{name}{shift:+}"),
            Self::Amsterdam => write!(text, "{name},{shift}"),
            Self::Unblock => write!(text, "move({name},{shift},{instant})"),
        };
        written.expect("a string takes any text");
    }
}

/// A move as someone wrote it, in any notation, before it is held against a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    text: String,
    name: String,
    heading: Heading,
    distance: u8,
    pub(crate) instant: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heading {
    Towards(Direction),
    AlongLane { is_forward: bool },
}

impl WrittenMove {
    /// The move on `puzzle` that it stands for. Case matters only if both cases are on the board.
    pub fn resolve(&self, puzzle: &Puzzle) -> Result<Move, String> {
        let piece = Target::new(&self.name)
            .find(puzzle.pieces())
            .ok_or_else(|| IllegalMove::NoSuchPiece.to_string())?;
        let direction = match (self.heading, puzzle.pieces()[piece].shape.directions()) {
            (Heading::Towards(direction), _) => direction,
            (Heading::AlongLane { is_forward }, &[back, forward]) => {
                if is_forward {
                    forward
                } else {
                    back
                }
            }
            _ => return Err("a sign does not tell where a 2x2 piece goes; write l, r, u or d".to_owned()),
        };
        Ok(Move::new(piece, direction, self.distance))
    }

    fn parse(text: &str) -> Option<Self> {
        let (name, heading, distance, instant) = if let Some(atom) = text.strip_prefix("move(") {
            let [name, shift, instant] =
                atom.strip_suffix(')')?.split(',').map(str::trim).collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let (heading, distance) = signed(shift)?;
            (name.trim_matches('"'), heading, distance, Some(instant.parse().ok()?))
        } else if let Some(cut) = text.find([',', '+', '-']) {
            let (heading, distance) = signed(text[cut..].strip_prefix(',').unwrap_or(&text[cut..]))?;
            (&text[..cut], heading, distance, None)
        } else {
            let head = text.trim_end_matches(|character: char| character.is_ascii_digit());
            let letter = head.chars().next_back()?.to_ascii_lowercase();
            let direction = Direction::ALL.into_iter().find(|direction| direction.letter() == letter)?;
            (&head[..head.len() - 1], Heading::Towards(direction), cells(&text[head.len()..])?, None)
        };
        let is_name = !name.is_empty() && name.chars().all(char::is_alphanumeric);
        is_name.then(|| Self { text: text.to_owned(), name: name.to_owned(), heading, distance, instant })
    }
}

fn signed(shift: &str) -> Option<(Heading, u8)> {
    let digits = shift.strip_prefix(['+', '-']).unwrap_or(shift);
    Some((Heading::AlongLane { is_forward: !shift.starts_with('-') }, cells(digits)?))
}

/// A distance too great to hold is still a move, and as illegal as any that leaves the board.
fn cells(digits: &str) -> Option<u8> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u8::MAX))
}

impl FromStr for WrittenMove {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(&text.replace(['−', '–'], "-"))
            .ok_or_else(|| format!("{text:.40} is not a move such as xr2, A+2, A,2 or move(a,1,1)"))
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
