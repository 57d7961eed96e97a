//! Who is asking. A program gives its token in a header, and a browser in a cookie.

use std::sync::Arc;

use anyhow::Result;
use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, header, request::Parts},
};
use cookie::{Cookie, SameSite, time::Duration};

use super::{Answer, Failure};
use crate::{
    ladder::Ladder,
    refusal::{refusal, require},
    store::{Author, RequestKey},
};

const COOKIE: &str = "gyoji-ladder";
const SIGNED_IN: Duration = Duration::days(90);
pub const UNKNOWN_TOKEN: &str = "that token is not an author's, or has been revoked";

/// Anyone, and the author that they are, if any.
pub struct Reader(pub Option<Author>);
pub struct Worker;
/// The header by which a program makes a request safe to repeat.
pub struct IdempotencyKey(pub Option<RequestKey>);

fn bearer(headers: &HeaderMap) -> Option<String> {
    let value = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = value.split_once(' ').unwrap_or((value, ""));
    scheme.eq_ignore_ascii_case("bearer").then(|| token.into())
}

fn cookie(headers: &HeaderMap) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == COOKIE).map(|cookie| cookie.value().into())
}

/// The header that signs a browser in or, with no token, out.
pub fn set_cookie(token: Option<&str>, request: &HeaderMap) -> [(HeaderName, String); 1] {
    let is_https =
        request.get(header::ORIGIN).is_some_and(|it| it.as_bytes().starts_with(b"https:"));
    let cookie = Cookie::build((COOKIE, token.unwrap_or_default().trim()))
        .path("/")
        .http_only(true)
        .secure(is_https)
        .same_site(SameSite::Lax)
        .max_age(token.map_or(Duration::ZERO, |_| SIGNED_IN));
    [(header::SET_COOKIE, cookie.to_string())]
}

pub async fn is_worker(ladder: &Arc<Ladder>, headers: &HeaderMap) -> Result<bool> {
    let Some(token) = bearer(headers) else { return Ok(false) };
    ladder.with(move |store| store.is_worker(&token)).await
}

impl FromRequestParts<Arc<Ladder>> for Reader {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, ladder: &Arc<Ladder>) -> Answer<Self> {
        let bearer = bearer(&request.headers);
        let Some(token) = bearer.clone().or_else(|| cookie(&request.headers)) else {
            return Ok(Self(None));
        };
        let author = ladder.with(move |store| store.author_with(&token)).await?;
        require!(author.is_some() || bearer.is_none(), UNAUTHORIZED, "{UNKNOWN_TOKEN}");
        Ok(Self(author))
    }
}

impl FromRequestParts<Arc<Ladder>> for Author {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, ladder: &Arc<Ladder>) -> Answer<Self> {
        let Reader(author) = Reader::from_request_parts(request, ladder).await?;
        Ok(author
            .ok_or_else(|| refusal!(UNAUTHORIZED, "sign in first, or give an author's token"))?)
    }
}

impl FromRequestParts<Arc<Ladder>> for Worker {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, ladder: &Arc<Ladder>) -> Answer<Self> {
        require!(
            is_worker(ladder, &request.headers).await?,
            UNAUTHORIZED,
            "that token is not a worker's, or has been revoked"
        );
        Ok(Self)
    }
}

impl FromRequestParts<Arc<Ladder>> for IdempotencyKey {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, _: &Arc<Ladder>) -> Answer<Self> {
        let bytes = request.headers.get("idempotency-key").map(|it| it.as_bytes());
        Ok(Self(RequestKey::parse(&String::from_utf8_lossy(bytes.unwrap_or_default()))?))
    }
}

impl Author {
    pub(super) fn check_is(&self, owner: &str) -> Result<()> {
        let owner = owner.to_ascii_lowercase();
        require!(
            self.name == owner,
            FORBIDDEN,
            "only {} may do that, and you are {}",
            gyoji_core::excerpt(&owner),
            self.name
        );
        Ok(())
    }
}
