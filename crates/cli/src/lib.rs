//! What the safari-rush executables share: input, diagnostics and output.

use std::io;
use std::process::ExitCode;

/// Reports a command's failure on stderr. A closed pipe is no failure: the reader has had enough.
pub fn exit_status(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        anstream::eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
