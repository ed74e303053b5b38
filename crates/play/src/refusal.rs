//! Why a request was not served.

use std::fmt::Display;

use hyper::StatusCode;

/// A status, and a sentence that the page can show.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub status: StatusCode,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        Self { status, reason: reason.to_string() }
    }

    /// The request is well formed, but its board or moves are against the rules.
    pub fn illegal(reason: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }
}
