//! The page's files, its socket and, once the game is over, its log.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use axum::{
    Router,
    extract::{
        FromRequestParts, Path, Query, WebSocketUpgrade,
        ws::{Message, Utf8Bytes, WebSocket},
    },
    http::{
        HeaderMap, StatusCode,
        header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, REFERRER_POLICY},
        request::Parts,
    },
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::get,
};
use gyoji_core::Digest;
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use tokio::sync::{mpsc, watch};

use super::messages::{FromPage, Submission, ToPage};
use crate::{
    games::scenario::person::{DraftFile, board::Listeners},
    site,
};

static PAGE: Dir<'_> =
    include_dir!("$CARGO_MANIFEST_DIR/referee/games/scenario/person/browser/page");

/// `blob:` and WebAssembly are for the replay.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    connect-src 'self' blob:; img-src data: blob:; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";
/// Far more than the longest answer. A larger message ends the connection.
const MESSAGE_BYTES_MAX: usize = 64 << 10;

/// What one person's pages share with the game.
pub struct Seat {
    /// Every message so far. Each connection gets them all, so a reload loses nothing, and what is
    /// sent never hangs on how fast the other players were.
    pub sent: watch::Sender<Vec<Utf8Bytes>>,
    pub connections: watch::Sender<u32>,
    pub log: OnceLock<String>,
    pub stop: watch::Sender<bool>,
    answers: mpsc::Sender<Submission>,
    name: String,
    drafts: DraftFile,
}

impl Seat {
    pub fn new(name: &str, drafts: DraftFile) -> (Arc<Self>, mpsc::Receiver<Submission>) {
        let (answers, receiver) = mpsc::channel(8);
        let seat = Self {
            sent: watch::Sender::default(),
            connections: watch::Sender::default(),
            log: OnceLock::new(),
            answers,
            stop: watch::Sender::default(),
            name: name.into(),
            drafts,
        };
        (Arc::new(seat), receiver)
    }

    /// These words have been said. A draft that has changed since they were sent is kept.
    pub fn forget_draft(&self, to: Listeners, said: &str) {
        if self.drafts.of(&self.name).get(&to).is_some_and(|draft| draft.trim() == said) {
            self.drafts.set(&self.name, to, String::new());
        }
    }

    async fn relay(&self, mut socket: WebSocket) -> Option<()> {
        let drafts = ToPage::Drafts { drafts: self.drafts.of(&self.name) }.text();
        socket.send(Message::Text(drafts)).await.ok()?;
        let (mut sent, mut passed_on) = (self.sent.subscribe(), 0);
        loop {
            let due = sent.borrow_and_update()[passed_on..].to_vec();
            passed_on += due.len();
            for text in due {
                socket.send(Message::Text(text)).await.ok()?;
            }
            tokio::select! {
                _ = sent.changed() => {}
                message = socket.recv() => if let Message::Text(text) = message?.ok()? {
                    match serde_json::from_str(&text).ok()? {
                        FromPage::Answer(submission) => _ = self.answers.try_send(submission),
                        FromPage::Draft { to, text } => self.drafts.set(&self.name, to, text),
                        FromPage::Stop => _ = self.stop.send_replace(true),
                    }
                },
            }
        }
    }
}

/// By the hash of their token, so that the time of a look-up tells nothing of a token.
type Seats = Arc<BTreeMap<Digest, Arc<Seat>>>;

/// The seat whose token a request has.
struct Seated(Arc<Seat>);

impl FromRequestParts<Seats> for Seated {
    type Rejection = (StatusCode, &'static str);

    async fn from_request_parts(parts: &mut Parts, seats: &Seats) -> Result<Self, Self::Rejection> {
        #[derive(Deserialize)]
        struct Credentials {
            token: String,
        }
        if !is_from_our_page(&parts.headers) {
            return Err((StatusCode::FORBIDDEN, "Only the game's own page may ask this\n"));
        }
        let query = Query::<Credentials>::try_from_uri(&parts.uri).ok();
        let seat = query.and_then(|query| seats.get(&Digest::of(query.token.as_bytes())));
        seat.cloned().map(Self).ok_or((
            StatusCode::UNAUTHORIZED,
            "No seat has this address. Open the one that gyoji printed: it is new each time.\n",
        ))
    }
}

/// A browser lets any page open a socket to any server, and only says where the page is from.
fn is_from_our_page(headers: &HeaderMap) -> bool {
    headers.get(ORIGIN).is_none_or(|origin| {
        let host = headers.get(HOST).map(|host| host.as_bytes());
        host.is_some() && origin.as_bytes().strip_prefix(b"http://") == host
    })
}

pub fn router(seats: Vec<(String, Arc<Seat>)>) -> Router {
    let seats = seats.into_iter().map(|(token, seat)| (Digest::of(token.as_bytes()), seat));
    let headers = [(CONTENT_SECURITY_POLICY, POLICY), (REFERRER_POLICY, "no-referrer")];
    Router::new()
        .route("/", get(async |_: Seated| file("index.html")))
        .route("/socket", get(connect))
        .route("/log", get(log))
        .route("/page/{name}", get(async |Path(name): Path<String>| file(&name)))
        .route(
            "/pkg/{*name}",
            get(async |Path(name): Path<String>| site::asset(&format!("pkg/{name}"))),
        )
        .layer(map_response(move |response: Response| {
            std::future::ready((headers.clone(), response))
        }))
        .with_state(Arc::new(seats.collect()))
}

fn file(name: &str) -> Response {
    let file = PAGE.get_file(name).ok_or(StatusCode::NOT_FOUND);
    file.map(|file| ([(CONTENT_TYPE, site::content_type(name))], file.contents())).into_response()
}

async fn connect(Seated(seat): Seated, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES_MAX).max_frame_size(MESSAGE_BYTES_MAX);
    upgrade.on_upgrade(async move |socket| {
        seat.connections.send_modify(|count| *count += 1);
        seat.relay(socket).await;
        seat.connections.send_modify(|count| *count -= 1);
    })
}

async fn log(Seated(seat): Seated) -> Result<String, (StatusCode, &'static str)> {
    seat.log.get().cloned().ok_or((StatusCode::NOT_FOUND, "The game is not over\n"))
}
