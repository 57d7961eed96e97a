//! A referee's question, once it has been read.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gyoji_core::{Digest, Prompt, Request};
use gyoji_games::{Rules, ToSign};
use serde_json::{Map, Value};
use tokio::time::Instant;

use crate::{players::joined::question_id, registry::registry};

/// The longest turn that a referee can set.
const TIME_MAX: Duration = Duration::from_hours(30 * 24);
/// It bounds the work of reading a reply.
const FORM_BYTES_MAX: usize = 256 << 10;
/// A program is given its own of these.
const COMMON_MEMBERS: [&str; 7] =
    ["t", "id", "game", "practice", "deadline_ms", "prompt", "reply_schema"];

pub struct OpenQuestion {
    /// Two questions with one id ask the same.
    pub id: String,
    pub rules: &'static dyn Rules,
    pub deadline: Instant,
    /// `None` in practice.
    pub sign: Option<ToSign>,
    pub body: Body,
}

pub enum Body {
    Turn { request: Request, room: Option<usize> },
    Tick { tick: u32, observation: String },
}

/// The game that a program's question or greeting names.
pub fn game_of(message: &Map<String, Value>) -> Result<&'static dyn Rules> {
    let rules = message.get("game").and_then(|game| registry().named(game.as_str()?));
    rules.context("the referee's game is not one that this release knows")
}

/// A program reads one message from each line.
pub fn on_one_line(message: &str) -> String {
    message.replace(['\n', '\r'], " ")
}

impl OpenQuestion {
    /// `message` is what a program would be sent.
    pub fn of_turn(
        id: &str,
        deadline_ms: u64,
        message: &str,
        schema: Value,
        room: Option<usize>,
        sign: Option<ToSign>,
    ) -> Result<Self> {
        let malformed = "the referee's question is malformed";
        let mut members: Map<String, Value> = serde_json::from_str(message).context(malformed)?;
        let rules = game_of(&members)?;
        let part = |name| Some(members.get("prompt")?.get(name)?.as_str()?.to_owned());
        let (system, user) = part("system").zip(part("user")).context(malformed)?;
        let prompt = Prompt { system, user };
        // If the referee chose it freely, it could change a question while the player thinks.
        let is_own = match &sign {
            Some(sign) => id == question_id(Some(sign), prompt.hash(), 0),
            None => id.len() <= 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit()),
        };
        ensure!(is_own && schema.is_object() && !rules.is_real_time(), malformed);
        members.retain(|name, _| !COMMON_MEMBERS.contains(&name.as_str()));
        let request = Request { prompt, schema, members: members.into_iter().collect() };
        Self::new(id.into(), rules, deadline_ms, sign, Body::Turn { request, room })
    }

    pub fn of_tick(
        rules: &'static dyn Rules,
        tick: u32,
        deadline_ms: u64,
        message: &str,
        sign: Option<ToSign>,
    ) -> Result<Self> {
        ensure!(sign.as_ref().is_none_or(|it| it.turn == tick), "the referee's tick is malformed");
        let id = question_id(sign.as_ref(), Digest::of(message.as_bytes()), tick.into());
        Self::new(
            id,
            rules,
            deadline_ms,
            sign,
            Body::Tick { tick, observation: on_one_line(message) },
        )
    }

    fn new(
        id: String,
        rules: &'static dyn Rules,
        deadline_ms: u64,
        sign: Option<ToSign>,
        body: Body,
    ) -> Result<Self> {
        let fits = |sign: &ToSign| {
            sign.seating.game == rules.info().name && sign.form.len() <= FORM_BYTES_MAX
        };
        ensure!(sign.as_ref().is_none_or(fits), "what the referee wants signed is malformed");
        let deadline = Instant::now() + Duration::from_millis(deadline_ms).min(TIME_MAX);
        Ok(Self { id, rules, deadline, sign, body })
    }

    pub fn tick(&self) -> Option<u32> {
        if let Body::Tick { tick, .. } = self.body { Some(tick) } else { None }
    }

    /// A tick has no prompt that is signed.
    pub fn prompt_hash(&self) -> Digest {
        match &self.body {
            Body::Turn { request, .. } => request.prompt.hash(),
            Body::Tick { .. } => Digest::of(b""),
        }
    }
}
