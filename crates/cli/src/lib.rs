//! What the safari-rush executables share: input, diagnostics and output.

mod args;
mod diagnostics;
mod input;
mod output;

pub use args::{InputArgs, ReadArgs, format_parser, parse_megabytes, parse_seconds};
pub use diagnostics::{error, exit_status, note};
pub use input::{Problems, open};
pub use output::write_file;
