//! Messages on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Style};

/// Tells the user of something that was skipped or guessed.
pub fn note(message: impl Display) {
    say("note", AnsiColor::Cyan.on_default(), message);
}

/// Tells the user of a failure.
pub fn error(message: impl Display) {
    say("error", AnsiColor::Red.on_default().bold(), message);
}

fn say(label: &str, style: Style, message: impl Display) {
    // If stderr is closed there is nowhere to complain, and the results may still be wanted.
    let _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}

/// Reports a command's failure on stderr. A closed pipe is no failure: the reader has had enough.
pub fn exit_status(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|failure| {
        let mut causes = failure.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        error(format_args!("{failure:#}"));
        ExitCode::FAILURE
    })
}
