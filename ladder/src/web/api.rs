//! The routes for authors and readers, in JSON.

use anyhow::Context;
use axum::{
    Json, Router,
    extract::{Multipart, Path, Query},
    http::{StatusCode, header},
    response::IntoResponse,
    routing::{delete, get, post},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Answer, Routes, Shared,
    caller::{IdempotencyKey, Reader},
    forms::{self, NewToken, SignUp, UPLOAD_LIMIT},
};
use crate::{
    ladder::Submission,
    refusal::{refusal, require},
    store::{Author, SeatRemarks, Shelf, Version},
};

pub const PAGE: u32 = 200;

type BotPath = Path<(String, String)>;
type VersionPath = Path<(String, String, u32)>;
type Created = (StatusCode, Json<Value>);

pub fn routes() -> Routes {
    Router::new()
        .route("/", get(about))
        .route("/authors", post(sign_up))
        .route("/me", get(me))
        .route("/tokens", post(make_token))
        .route("/tokens/{id}", delete(revoke))
        .route("/standings/{game}", get(standings))
        .route("/scripts/{game}", get(script))
        .route(
            "/bots/{author}/{bot}",
            get(bot).delete(retire).merge(post(upload).layer(UPLOAD_LIMIT)),
        )
        .route("/bots/{author}/{bot}/reinstate", post(reinstate))
        .route("/bots/{author}/{bot}/{number}", get(version))
        .route("/bots/{author}/{bot}/{number}/matches", get(history))
        .route("/bots/{author}/{bot}/{number}/code", get(code))
        .route("/matches", get(matches))
        .route("/matches/{id}", get(one_match))
        .route("/matches/{id}/log", get(log))
        .route("/matches/{id}/remarks", get(remarks))
}

/// With more for its author.
fn shown(version: &Version, reader: Option<&Author>) -> Value {
    let mut shown = json!(version);
    if let Some(program) = version.player.program().filter(|_| version.is_by(reader)) {
        shown["command"] = json!(program.command);
        shown["race"] = json!(program.race);
        shown["trial"] = json!(version.trial);
        shown["refusal"] = json!(version.refusal);
    }
    shown
}

async fn about(ladder: Shared) -> Json<Value> {
    Json(json!({
        "title": ladder.title,
        "games": Vec::from_iter(ladder.terms.games.iter().map(|game| game.name())),
        "scripts": Vec::from_iter(ladder.terms.games.iter().filter_map(|game| game.script())),
        "open_signup": ladder.is_open,
        "takes_uploads": ladder.has_sandbox,
        "pair_games": ladder.terms.pair_games,
        "caps": ladder.terms.caps,
        "signer": ladder.signer,
    }))
}

async fn sign_up(
    ladder: Shared,
    IdempotencyKey(key): IdempotencyKey,
    Json(form): Json<SignUp>,
) -> Answer<Created> {
    let (name, token) = form.submit(&ladder, key).await?;
    Ok((StatusCode::CREATED, Json(json!({ "name": name, "token": token }))))
}

async fn me(ladder: Shared, author: Author) -> Answer<Json<Value>> {
    let account = ladder.with(move |store| {
        let bots = Vec::from_iter(store.bots_of(&author)?.into_iter().map(|bot| {
            let mut newest = shown(&bot.newest, Some(&author));
            newest["playing"] = json!(bot.playing.map(|it| shown(&it, Some(&author))));
            newest
        }));
        Ok(json!({ "name": author.name, "bots": bots, "tokens": store.tokens(Some(&author))? }))
    });
    Ok(Json(account.await?))
}

async fn make_token(
    ladder: Shared,
    author: Author,
    IdempotencyKey(key): IdempotencyKey,
    Json(form): Json<NewToken>,
) -> Answer<Created> {
    let token =
        ladder.with(move |store| store.issue_own(&author, &form.label, key.as_ref())).await?;
    Ok((StatusCode::CREATED, Json(json!({ "token": token }))))
}

async fn revoke(ladder: Shared, author: Author, Path(id): Path<i64>) -> Answer<StatusCode> {
    ladder.with(move |store| store.revoke_own(&author, id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn standings(ladder: Shared, Path(game): Path<String>) -> Answer<Json<Value>> {
    let game = ladder.game(&game)?;
    let (players, counted) = ladder.with(move |store| store.standings(game)).await?;
    Ok(Json(json!({ "game": game.name(), "counted": counted, "players": players })))
}

/// As plain text, so that no browser runs it.
async fn script(ladder: Shared, Path(game): Path<String>) -> Answer<String> {
    let game = ladder.game(&game)?;
    let setup = ladder.with(move |store| store.setup_of(game)).await?;
    Ok(setup
        .ok_or_else(|| refusal!(NOT_FOUND, "{} is built in, and has no script", game.name()))?
        .source)
}

async fn bot(
    ladder: Shared,
    Reader(reader): Reader,
    Path((author, bot)): BotPath,
) -> Answer<Json<Value>> {
    let versions = ladder.with(move |store| {
        let versions = store.versions_of(&author, &bot, reader.as_ref())?;
        Ok(Vec::from_iter(versions.iter().map(|it| shown(it, reader.as_ref()))))
    });
    Ok(Json(json!({ "versions": versions.await? })))
}

async fn upload(
    ladder: Shared,
    author: Author,
    Path((owner, bot)): BotPath,
    IdempotencyKey(key): IdempotencyKey,
    form: Multipart,
) -> Answer<Created> {
    author.check_is(&owner)?;
    let form = Submission { key, ..forms::submission(form, Some(bot)).await? };
    let version = ladder.upload(author.clone(), form).await?;
    let mut shown = shown(&version, Some(&author));
    shown["receipt"] = json!(ladder.with(move |store| store.receipt(&version)).await?);
    Ok((StatusCode::CREATED, Json(shown)))
}

pub async fn retire(
    ladder: Shared,
    author: Author,
    Path((owner, bot)): BotPath,
) -> Answer<StatusCode> {
    author.check_is(&owner)?;
    ladder
        .with(move |store| store.retire(store.versions_of(&owner, &bot, Some(&author))?[0].bot_id))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn reinstate(
    ladder: Shared,
    author: Author,
    Path((owner, bot)): BotPath,
) -> Answer<StatusCode> {
    author.check_is(&owner)?;
    ladder
        .with(move |store| {
            store.reinstate(&author, store.versions_of(&owner, &bot, Some(&author))?[0].bot_id)
        })
        .await?;
    ladder.news.notify_one();
    Ok(StatusCode::NO_CONTENT)
}

async fn version(
    ladder: Shared,
    Reader(reader): Reader,
    Path((author, bot, number)): VersionPath,
) -> Answer<Json<Value>> {
    let version = ladder.with(move |store| {
        let version = store.version_of(&author, &bot, number, reader.as_ref())?;
        let mut shown = shown(&version, reader.as_ref());
        if version.is_by(reader.as_ref()) {
            shown["silence"] = json!(store.silence_of(&version)?);
        }
        shown["receipt"] = json!(store.receipt(&version)?);
        shown["rivals"] = json!(store.rivals(&version)?);
        Ok(shown)
    });
    Ok(Json(version.await?))
}

#[derive(Deserialize)]
pub struct Earlier {
    pub before: Option<i64>,
}

async fn history(
    ladder: Shared,
    Reader(reader): Reader,
    Path((author, bot, number)): VersionPath,
    Query(Earlier { before }): Query<Earlier>,
) -> Answer<Json<Value>> {
    let matches = ladder.with(move |store| {
        store.history(&store.version_of(&author, &bot, number, reader.as_ref())?, before, PAGE)
    });
    Ok(Json(json!({ "matches": matches.await? })))
}

async fn code(ladder: Shared, author: Author, Path((owner, bot, number)): VersionPath) -> Answer {
    author.check_is(&owner)?;
    let version =
        ladder.with(move |store| store.version_of(&owner, &bot, number, Some(&author))).await?;
    let program = version.player.program().context("a built-in bot has an author")?;
    let plain =
        program.file.replace(|it: char| !it.is_ascii_alphanumeric() && !".-".contains(it), "_");
    let disposition = [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{plain}\""))];
    Ok((disposition, ladder.file(Shelf::Code, program.code).await?).into_response())
}

#[derive(Deserialize)]
struct Later {
    #[serde(default)]
    game: String,
    #[serde(default)]
    after: i64,
}

async fn matches(
    ladder: Shared,
    Query(Later { game, after }): Query<Later>,
) -> Answer<Json<Value>> {
    let game = ladder.game(&game)?;
    let matches = ladder.with(move |store| store.counted_after(game, after, PAGE)).await?;
    Ok(Json(json!({ "matches": matches })))
}

async fn one_match(
    ladder: Shared,
    Reader(reader): Reader,
    Path(id): Path<i64>,
) -> Answer<Json<Value>> {
    Ok(Json(json!(ladder.with(move |store| store.played(id, reader.as_ref())).await?)))
}

async fn log(ladder: Shared, Reader(reader): Reader, Path(id): Path<i64>) -> Answer {
    let played = ladder.with(move |store| store.played(id, reader.as_ref())).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/gzip".into()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"{}-{id}.jsonl.gz\"", played.game.name()),
        ),
        // With `*`, no browser lets another site read what a cookie unlocked.
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*".into()),
    ];
    Ok((headers, ladder.file(Shelf::Logs, played.digest).await?).into_response())
}

async fn remarks(
    ladder: Shared,
    author: Author,
    Path(id): Path<i64>,
) -> Answer<Json<Vec<SeatRemarks>>> {
    let own = ladder.with(move |store| store.remarks(id, &author)).await?;
    require!(!own.is_empty(), FORBIDDEN, "no bot of yours played in match {id}");
    Ok(Json(own))
}
