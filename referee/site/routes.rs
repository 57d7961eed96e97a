//! What the server answers.

use std::{
    net::IpAddr,
    sync::{Arc, LazyLock},
};

use anyhow::Result;
use axum::{
    Router,
    extract::{Path, Request, State},
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{
            CACHE_CONTROL, CONTENT_TYPE, ETAG, HOST, IF_NONE_MATCH, VARY, X_CONTENT_TYPE_OPTIONS,
        },
        uri::Authority,
    },
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use gyoji_core::Digest;
use gyoji_summary::Address;
use tower_http::compression::{
    CompressionLayer, DefaultPredicate, Predicate, predicate::NotForContentType,
};

use super::{assets, live::LiveSite};
use crate::{cache, say::say};

const NOT_FOUND: (StatusCode, &str) = (StatusCode::NOT_FOUND, "Not found\n");
const FOR_EVER: HeaderValue = HeaderValue::from_static("public, max-age=31536000, immutable");

pub fn router(site: Arc<LiveSite>, loopback_only: bool) -> Router {
    let is_worth_it = DefaultPredicate::new().and(NotForContentType::const_new("application/gzip"));
    Router::new()
        .route("/", get(|site, headers| answer(site, Path(Address::Front.path()), headers)))
        .route("/{*name}", get(answer))
        .layer(CompressionLayer::new().compress_when(is_worth_it))
        .layer(middleware::from_fn_with_state(loopback_only, guard))
        .with_state(site)
}

/// A file that the command carries. One in the release's folder never changes.
pub fn asset(path: &str) -> Response {
    let Some(bytes) = assets::get(path) else { return NOT_FOUND.into_response() };
    let mut response = ([(CONTENT_TYPE, assets::content_type(path))], bytes).into_response();
    if path.starts_with(&assets::release_folder()) {
        response.headers_mut().insert(CACHE_CONTROL, FOR_EVER);
    }
    response
}

async fn answer(
    State(site): State<Arc<LiveSite>>,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Response {
    let answered = tokio::task::spawn_blocking(move || file(&site, &name, &headers)).await;
    answered.map_err(Into::into).flatten().unwrap_or_else(|fault| {
        // The cause may name a path of this machine, so only the operator is told it.
        say(format!("A request failed: {fault:#}"));
        StatusCode::INTERNAL_SERVER_ERROR.into_response()
    })
}

fn file(site: &LiveSite, name: &str, headers: &HeaderMap) -> Result<Response> {
    if assets::get(name).is_some() {
        return unless_held(headers, Digest::of(name.as_bytes()), || Ok(asset(name)));
    }
    let site = site.for_file(name)?;
    if let Some(file) = site.files.get(name) {
        let kind = [(CONTENT_TYPE, assets::content_type(name))];
        return unless_held(headers, file.version, || Ok((kind, site.make(file)?).into_response()));
    }
    // The reason could quote the file, which may be anything.
    Ok(match name.strip_prefix("logs/").is_some_and(|it| site.survey.left_out.contains_key(it)) {
        true => {
            (StatusCode::UNPROCESSABLE_ENTITY, "It is not what its name says\n").into_response()
        }
        false => NOT_FOUND.into_response(),
    })
}

/// Makes the response only if the reader does not hold this version already.
fn unless_held(
    headers: &HeaderMap,
    version: Digest,
    make: impl FnOnce() -> Result<Response>,
) -> Result<Response> {
    static BUILD: LazyLock<Option<String>> = LazyLock::new(cache::build);
    let tag = format!("\"{:.32}\"", Digest::of(format!("{:?} {version}", *BUILD).as_bytes()));
    let lists = headers.get_all(IF_NONE_MATCH).iter().filter_map(|list| list.to_str().ok());
    let mut held =
        lists.flat_map(|list| list.split(',')).map(|it| it.trim().trim_start_matches("W/"));
    let mut response = match held.any(|held| held == tag || held == "*") {
        true => (StatusCode::NOT_MODIFIED, [(VARY, "accept-encoding")]).into_response(),
        false => make()?,
    };
    // It is weak, since it stands for the file whether or not that is compressed.
    response.headers_mut().insert(ETAG, format!("W/{tag}").try_into()?);
    Ok(response)
}

pub async fn guard(State(loopback_only): State<bool>, request: Request, next: Next) -> Response {
    // A page elsewhere can point a name of its own at 127.0.0.1, and so read a local server.
    if loopback_only && !request.headers().get(HOST).is_none_or(names_loopback) {
        return (StatusCode::FORBIDDEN, "This server answers only to localhost; see --host\n")
            .into_response();
    }
    let mut response = next.run(request).await;
    // A 304 leaves the reader's copy with the rule that it came with.
    if response.status() != StatusCode::NOT_MODIFIED {
        response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
    }
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

fn names_loopback(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    })
}
