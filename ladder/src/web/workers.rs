//! The routes by which a worker, which shares no disk with the server, gets a match and returns it.

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Multipart, Path},
    routing::{get, put},
};
use gyoji_core::{Digest, LOG_BYTES_MAX};
use serde_json::{Value, json};

use super::{Answer, Routes, Shared, caller::Worker, forms};
use crate::{
    job::{Delivery, Job},
    refusal::refusal,
    store::Shelf,
};

pub fn routes() -> Routes {
    Router::new()
        .route("/ladder", get(ladder))
        .route("/matches/{id}", get(job).put(deliver).layer(DefaultBodyLimit::max(LOG_BYTES_MAX)))
        .route("/matches/{id}/abort", put(abort))
        .route("/code/{hash}", get(code))
}

async fn ladder(ladder: Shared, _: Worker) -> Answer<Json<String>> {
    Ok(Json(ladder.with(|store| store.id()).await?))
}

async fn job(ladder: Shared, _: Worker, Path(id): Path<i64>) -> Answer<Json<Option<Job>>> {
    Ok(Json(ladder.with(move |store| store.job(id)).await?))
}

async fn code(ladder: Shared, _: Worker, Path(hash): Path<Digest>) -> Answer<Vec<u8>> {
    Ok(ladder.file(Shelf::Code, hash).await?)
}

async fn abort(
    ladder: Shared,
    _: Worker,
    Path(id): Path<i64>,
    Json(reason): Json<String>,
) -> Answer<Json<Value>> {
    ladder.void(id, reason).await?;
    Ok(Json(json!({ "counted": false })))
}

async fn deliver(
    ladder: Shared,
    _: Worker,
    Path(id): Path<i64>,
    form: Multipart,
) -> Answer<Json<Value>> {
    let mut parts = forms::parts(form, &["log", "remarks"], LOG_BYTES_MAX).await?;
    let [log, remarks] =
        ["log", "remarks"].map(|name| parts.remove(name).unwrap_or_default().bytes);
    let remarks = serde_json::from_slice(&remarks)
        .map_err(|fault| refusal!(UNPROCESSABLE_ENTITY, "the remarks cannot be read: {fault}"))?;
    Ok(Json(json!({ "counted": ladder.take_in(id, Delivery { log, remarks }).await? })))
}
