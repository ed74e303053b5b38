//! The list of formats.

use std::fmt;
use std::str::FromStr;

use safari_rush_puzzle::Metric;

use crate::Notation;

/// A way to write puzzles down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `P id`, then seven rows with the rover `x` and the gate `!`.
    Safari,
    /// A square of rows, then the goal `X=M`.
    Unblock,
    /// One board a line, with the goal `A` and walls `x`.
    Fogleman,
    /// Rows of letters, with walls `#`.
    Grid,
    /// CSV with the columns `car,orientation,col,row,length`.
    Amsterdam,
    /// The size, the number of cars, then a grid with the goal `P` and the exit `K` on any side.
    Itb,
    /// A name, the size, a line `COLUMN ROW h|v LENGTH` for each car, then `.`.
    Princeton,
    /// JSON objects. One holds any puzzle, with its id and its metric.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Safari,
        Self::Unblock,
        Self::Fogleman,
        Self::Grid,
        Self::Amsterdam,
        Self::Itb,
        Self::Princeton,
        Self::Json,
    ];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Safari => "safari",
            Self::Unblock => "unblock",
            Self::Fogleman => "fogleman",
            Self::Grid => "grid",
            Self::Amsterdam => "amsterdam",
            Self::Itb => "itb",
            Self::Princeton => "princeton",
            Self::Json => "json",
        }
    }

    /// What its puzzles are counted in, unless they say otherwise.
    pub const fn metric(self) -> Metric {
        if matches!(self, Self::Unblock) { Metric::Steps } else { Metric::Slides }
    }

    /// How its users write moves.
    pub const fn notation(self) -> Notation {
        match self {
            Self::Safari | Self::Grid | Self::Itb | Self::Princeton | Self::Json => Notation::Safari,
            Self::Unblock => Notation::Unblock,
            Self::Fogleman => Notation::Fogleman,
            Self::Amsterdam => Notation::Amsterdam,
        }
    }

    /// What goes between two puzzles of one file.
    pub const fn separator(self) -> &'static str {
        if matches!(self, Self::Fogleman | Self::Princeton | Self::Json) { "" } else { "\n" }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("there is no format named {name:?}"))
    }
}
