//! What every request goes through: limits on its rate, origin and time, and the wording of a refusal.

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use axum::{
    Json,
    body::{Body, to_bytes},
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};
use serde_json::json;
use tokio::sync::Mutex;

use super::{caller, pages};
use crate::ladder::Ladder;

const BURST: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// From one address. A class may share one.
const SIGN_UPS_AN_HOUR: NonZeroU32 = NonZeroU32::new(60).unwrap();
/// Enough to send the largest upload at 1 Mbit/s.
const REQUEST_TIME_MAX: Duration = Duration::from_mins(3);
const DROPPED_BYTES_MAX: usize = 256 << 20;
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    connect-src 'self' blob:; worker-src 'self' blob:; img-src data: blob:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub struct Guard {
    ladder: Arc<Ladder>,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    sign_ups: DefaultKeyedRateLimiter<IpAddr>,
    is_behind_proxy: bool,
}

impl Guard {
    pub fn new(ladder: Arc<Ladder>, rate: NonZeroU32, is_behind_proxy: bool) -> Arc<Self> {
        let requests = governor::RateLimiter::keyed(
            Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST)),
        );
        let sign_ups = governor::RateLimiter::keyed(Quota::per_hour(SIGN_UPS_AN_HOUR));
        let guard = Arc::new(Self { ladder, requests, sign_ups, is_behind_proxy });
        let forgetful = guard.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(Duration::from_mins(1)).await;
                forgetful.requests.retain_recent();
                forgetful.sign_ups.retain_recent();
            }
        });
        guard
    }

    /// One subscriber has a whole /64 of IPv6.
    fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let last =
            headers.get_all("x-forwarded-for").iter().next_back().filter(|_| self.is_behind_proxy);
        let forwarded =
            last.and_then(|it| it.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        match forwarded.unwrap_or(peer).to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }

    /// Workers are not limited, nor can a flood starve them, as they are told by their token.
    async fn refusal(
        &self,
        peer: IpAddr,
        method: &Method,
        path: &str,
        headers: &HeaderMap,
    ) -> Option<Response> {
        if !method.is_safe() && is_from_another_site(headers) {
            return Some(
                (StatusCode::FORBIDDEN, "this request came from another site's page")
                    .into_response(),
            );
        }
        if path.starts_with("/api/worker/")
            && caller::is_worker(&self.ladder, headers).await.unwrap_or(false)
        {
            return None;
        }
        let visitor = self.visitor(peer, headers);
        let is_sign_up = method == Method::POST && ["/join", "/api/authors"].contains(&path);
        let limits = [
            Some((&self.requests, "requests")),
            is_sign_up.then_some((&self.sign_ups, "sign-ups")),
        ];
        limits.into_iter().flatten().find_map(|(limit, what)| {
            let wait =
                limit.check_key(&visitor).err()?.wait_time_from(limit.clock().now()).as_secs() + 1;
            self.ladder.counters.limited_requests.fetch_add(1, Relaxed);
            let message =
                format!("too many {what} have come from your address: try again in {wait} s");
            Some(
                (StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, wait)], message)
                    .into_response(),
            )
        })
    }
}

/// Browsers send `Sec-Fetch-Site` only over HTTPS or loopback, and `Origin` always.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => !["same-origin", "none"].contains(&site),
        (None, Some(origin)) => origin.split_once("://").map(|(_, host)| host) != text("host"),
        (None, None) => false,
    }
}

pub async fn guard(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path().to_owned();
    let mut response = match guard.refusal(peer.ip(), &head.method, &path, &head.headers).await {
        Some(refusal) => refusal,
        None => {
            let answer = tokio::time::timeout(REQUEST_TIME_MAX, hear_out(head, body, next)).await;
            answer
                .map_err(|_| (StatusCode::REQUEST_TIMEOUT, "the request took too long"))
                .into_response()
        }
    };
    if response.status().is_client_error() || response.status().is_server_error() {
        response = worded(response, &path, &guard.ladder).await;
    }
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    // The package's own frame page is there to be framed.
    if !path.starts_with("/pkg/") {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    }
    response
}

/// Reads and drops what is left of a refused body. A browser that is cut off while it sends shows a
/// broken connection, and not the reason. A client that says `Expect` is listening already.
async fn hear_out(head: Parts, body: Body, next: Next) -> Response {
    let is_listening = head.headers.contains_key(header::EXPECT);
    let rest = Arc::new(Mutex::new(body.into_data_stream().fuse()));
    let lent = stream::unfold(rest.clone(), async |rest| {
        let chunk = rest.lock().await.next().await?;
        Some((chunk, rest))
    });
    let response = next.run(Request::from_parts(head, Body::from_stream(lent.fuse()))).await;
    let (mut rest, mut dropped) = (rest.lock().await, 0);
    while !is_listening
        && dropped < DROPPED_BYTES_MAX
        && let Some(Ok(chunk)) = rest.next().await
    {
        dropped += chunk.len();
    }
    response
}

/// As JSON for a program, and as a page for a reader.
async fn worded(refusal: Response, path: &str, ladder: &Ladder) -> Response {
    let (mut head, body) = refusal.into_parts();
    if head
        .headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|it| it.as_bytes().starts_with(b"text/html"))
    {
        return Response::from_parts(head, body);
    }
    let body = to_bytes(body, 1 << 16).await.unwrap_or_default();
    let message = match String::from_utf8_lossy(&body).trim() {
        "" => head.status.to_string().to_lowercase(),
        words
            if words.starts_with("Failed to buffer")
                && head.status == StatusCode::PAYLOAD_TOO_LARGE =>
        {
            format!("this request may hold up to {} KiB", super::BODY_BYTES_MAX >> 10)
        }
        words => words.into(),
    };
    head.headers.remove(header::CONTENT_TYPE);
    head.headers.remove(header::CONTENT_LENGTH);
    if head.status == StatusCode::UNAUTHORIZED {
        head.headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    if path.starts_with("/api") {
        (head, Json(json!({ "error": message }))).into_response()
    } else {
        (head, pages::refusal(ladder, &message)).into_response()
    }
}
