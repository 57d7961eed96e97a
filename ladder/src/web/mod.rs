//! The routes. `docs/ladder-api.md` describes those under `/api`.

mod api;
mod caller;
mod forms;
mod guard;
mod metrics;
mod pages;
mod tickets;
mod workers;

use std::{num::NonZeroU32, sync::Arc};

use axum::{
    Router,
    extract::{DefaultBodyLimit, Path, State},
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::get,
};

use crate::{ladder::Ladder, refusal::Refusal};

/// For any body but an upload's or a delivery's.
const BODY_BYTES_MAX: usize = 16 << 10;

type Shared = State<Arc<Ladder>>;
type Routes = Router<Arc<Ladder>>;
type Answer<T = Response> = Result<T, Failure>;

/// It answers in plain text, as axum's own refusals do. The guard words both for the asker.
pub struct Failure(anyhow::Error);

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        match self.0.downcast() {
            Ok(Refusal { status, message }) => (status, message),
            Err(fault) => {
                gyoji::say(format!("A request failed: {fault:#}"));
                (
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "the ladder has a fault, and its operator's log says what".into(),
                )
            }
        }
        .into_response()
    }
}

pub fn routes(ladder: Arc<Ladder>, rate: NonZeroU32, is_behind_proxy: bool) -> Router {
    let guard = guard::Guard::new(ladder.clone(), rate, is_behind_proxy);
    Router::new()
        .merge(pages::routes())
        .nest("/api", api::routes().merge(tickets::routes()).nest("/worker", workers::routes()))
        .route("/healthz", get(metrics::health))
        .route("/metrics", get(metrics::metrics))
        .route("/pkg/{*file}", get(package))
        .fallback(async || (StatusCode::NOT_FOUND, "there is nothing at this address"))
        .layer(DefaultBodyLimit::max(BODY_BYTES_MAX))
        .layer(middleware::from_fn_with_state(guard, guard::guard))
        .with_state(ladder)
}

/// Any site may embed a replay.
async fn package(Path(file): Path<String>) -> impl IntoResponse {
    let headers =
        [(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (header::CACHE_CONTROL, "max-age=300")];
    (headers, gyoji::asset(&format!("pkg/{file}")))
}
