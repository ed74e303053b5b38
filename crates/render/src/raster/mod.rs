//! PNG, GIF and PDF. All three are made from the SVG, which `drawing` reads.

mod animation;
mod drawing;
mod error;
mod palette;
mod pdf;
mod pdf_font;
mod pixels;
mod printing;

pub use animation::animation;
pub use error::Error;
pub use pixels::Pixels;
pub use printing::{PrintOptions, print_cards, print_steps};
