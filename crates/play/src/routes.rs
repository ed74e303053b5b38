//! From a request to its response.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use hyper::{Method, Request, Response, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::api::{self, Game};
use crate::refusal::Refusal;
use crate::{Pack, assets, guard, text};

/// How long a client may take to send a request's head, and again its body.
pub(crate) const SENDING_TIME: Duration = Duration::from_secs(5);
const MAX_BODY_BYTES: usize = 512 * 1024;
const QUICK_SEARCH: Duration = Duration::from_secs(1);

const JSON: &str = "application/json";
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What the server knows. No request changes it.
pub(crate) struct Site {
    packs: Vec<Pack>,
    /// Searches wait in two lanes, so that a hard board does not hold up the hints for an easy one.
    quick: Lane,
    long: Lane,
}

impl Site {
    pub fn new(packs: Vec<Pack>, time_limit: Duration) -> Self {
        Self { packs, quick: Lane::new(QUICK_SEARCH.min(time_limit)), long: Lane::new(time_limit) }
    }

    pub async fn respond(&self, request: Request<Incoming>) -> hyper::http::Result<Response<Full<Bytes>>> {
        let (status, media_type, text) = match self.route(request).await {
            Ok((media_type, text)) => (StatusCode::OK, media_type, text),
            Err(Refusal { status, reason }) => (status, JSON, json!({ "error": reason }).to_string()),
        };
        Response::builder()
            .status(status)
            .header(CONTENT_TYPE, media_type)
            .header(CONTENT_SECURITY_POLICY, POLICY)
            .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(CACHE_CONTROL, "no-cache")
            .body(text.into())
    }

    async fn route(&self, request: Request<Incoming>) -> Result<(&'static str, String), Refusal> {
        guard::admit(request.headers())?;
        let not_found = || Refusal::new(StatusCode::NOT_FOUND, "there is no such page");
        let answer = match (request.method(), request.uri().path()) {
            (&Method::GET, "/api/packs") => json!(self.packs),
            (&Method::POST, "/api/picture") => api::picture(&body(request).await?)?,
            (&Method::POST, "/api/position") => api::position(&body(request).await?)?,
            (&Method::POST, "/api/read") => text::read(&body(request).await?)?,
            (&Method::POST, "/api/write") => text::write(&body(request).await?)?,
            (&Method::POST, "/api/solve") => self.quick.solve(body(request).await?).await?,
            (&Method::POST, "/api/solve-longer") => self.long.solve(body(request).await?).await?,
            (&Method::GET | &Method::HEAD, path) => {
                return assets::find(path)
                    .map(|(media_type, text)| (media_type, text.into()))
                    .ok_or_else(not_found);
            }
            _ => return Err(not_found()),
        };
        Ok((JSON, answer.to_string()))
    }
}

/// The request's JSON, if it is small and comes promptly.
async fn body<T: DeserializeOwned>(request: Request<Incoming>) -> Result<T, Refusal> {
    let reading = Limited::new(request.into_body(), MAX_BODY_BYTES).collect();
    let bytes = match timeout(SENDING_TIME, reading).await {
        Ok(Ok(collected)) => collected.to_bytes(),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => {
            let reason = format!("the page takes at most {} KiB at once", MAX_BODY_BYTES / 1024);
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, reason));
        }
        Ok(Err(cause)) => return Err(Refusal::new(StatusCode::BAD_REQUEST, cause)),
        Err(_) => return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly")),
    };
    serde_json::from_slice(&bytes).map_err(|cause| Refusal::new(StatusCode::BAD_REQUEST, cause))
}

/// Runs one search at a time, which bounds the memory, on a thread of its own.
struct Lane {
    turn: Arc<Semaphore>,
    time_limit: Duration,
}

impl Lane {
    fn new(time_limit: Duration) -> Self {
        Self { turn: Arc::new(Semaphore::new(1)), time_limit }
    }

    async fn solve(&self, game: Game) -> Result<Value, Refusal> {
        let ((puzzle, _), time_limit) = (game.replay()?, self.time_limit);
        let patience = time_limit.saturating_add(SENDING_TIME);
        let Ok(Ok(turn)) = timeout(patience, self.turn.clone().acquire_owned()).await else {
            return Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the solver is busy with other boards",
            ));
        };
        // The thread keeps the turn, since it goes on even if the page stops waiting.
        let search = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            api::solution(&puzzle, time_limit)
        });
        search.await.map_err(|cause| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause))?
    }
}
