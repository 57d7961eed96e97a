//! A language model behind a provider's API.

mod backoff;
mod cost;
mod effort;
mod endpoint;
mod fault;
mod gate;
mod http;
mod key;
mod options;
mod provider;
mod schema;
mod wire;

use std::{env, mem, sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use gyoji_core::{Finish, Prompt, ProviderReport, Reply, Request, Usage, is_one_object};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{Cause, Question, Setback, Silence, silence::brief};
use crate::money::Money;
use backoff::Backoff;
pub use cost::{BYTES_PER_TOKEN, GUESSED_OUTPUT_TOKENS};
use effort::Effort;
use endpoint::Endpoint;
use fault::{Fault, FaultKind};
use gate::Gate;
use http::Received;
pub use options::Options;
use provider::{Provider, Wire};
use schema::Dialect;
use wire::{Call, Response};

/// Long, because a request that is given up is still billed.
const REQUEST_TIMEOUT: Duration = Duration::from_mins(30);
/// After a longer wait for the provider's gate, the budget may have been spent meanwhile.
const NOTICEABLE_WAIT: Duration = Duration::from_millis(50);
/// How long the harmless question may take. A refusal comes at once.
const HARMLESS_TIME: Duration = Duration::from_secs(20);

/// Whether a provider says what each request cost, so that its models need no price.
pub fn reports_cost(provider: &str) -> bool {
    Provider::named(provider).is_ok_and(Provider::reports_cost)
}

/// Whether a provider is a service, which can answer many requests at once.
/// `openai` with a `base_url` on this machine stands for a server that the user runs.
pub fn is_hosted(provider: &str, options: &Options) -> bool {
    let address = options.base_url.as_ref().and_then(|url| url.trim().parse().ok());
    let is_local = address.is_some_and(|address| crate::web_client::is_loopback(&address));
    Provider::named(provider)
        .is_ok_and(|it| it.is_hosted() && !(it == Provider::OpenAi && is_local))
}

pub struct Model {
    /// The player's.
    name: String,
    options: Options,
    model: String,
    effort: Option<Effort>,
    endpoint: Endpoint,
    wire: Wire,
    gate: Arc<Gate>,
}

impl Model {
    /// Sends nothing. Fails for an unknown provider, a missing key, or options that make no sense.
    pub fn new(name: &str, provider: &str, model: &str, options: &Options) -> Result<Self> {
        let provider = Provider::named(provider)?;
        ensure!(!model.trim().is_empty(), "the model has no name");
        options.check(provider)?;
        let effort = options
            .reasoning_effort
            .as_deref()
            .map(|word| Effort::of(word, provider, model))
            .transpose()?;
        let endpoint = Endpoint::find(provider, model, options, |name| env::var(name).ok())?;
        if endpoint.is_https() {
            crate::clock::check_for_network()?;
        }
        let gate = Gate::of(&endpoint, options.max_requests)?;
        let (name, options, model, wire) =
            (name.into(), options.clone(), model.into(), Wire::of(provider));
        Ok(Self { name, options, model, effort, endpoint, wire, gate })
    }

    /// Providers word their refusals in too many ways to list. So after one that is not known, a
    /// harmless question shows whether the fault lies with this prompt or with the account.
    pub async fn ask(&mut self, question: &mut Question<'_>) -> Result<Result<Reply, Silence>> {
        let (status, refusal) = match self.ask_until_deadline(question).await? {
            Err(refusal @ Silence { cause: Cause::Refused(Some(status)), .. })
                if question.may_pause && !question.is_practice =>
            {
                (status, refusal)
            }
            answer => return Ok(answer),
        };
        let (request, deadline) = (&harmless_request(), Instant::now() + HARMLESS_TIME);
        let mut harmless =
            Question { request, deadline, tell: &|_| {}, signing: None, ..*question };
        Ok(match self.ask_until_deadline(&mut harmless).await? {
            // The account may use the model, so it is the prompt that is forbidden.
            Ok(_) if status == 403 => {
                Ok(Reply::new(String::new(), Finish::Refused, Usage::default()))
            }
            Err(Silence { cause: Cause::Refused(Some(_)), .. }) => {
                Err(Silence { cause: Cause::NoModel, ..refusal })
            }
            Err(silence) if silence.remedy().is_some() => Err(silence),
            _ => Err(refusal),
        })
    }

    /// Asks once, and again after each passing fault.
    async fn ask_until_deadline(
        &mut self,
        question: &mut Question<'_>,
    ) -> Result<Result<Reply, Silence>> {
        let (mut started, mut backoff, mut latest) =
            (Instant::now(), Backoff::default(), Silence::late());
        let guess = cost::guess(question.request, self.endpoint.provider, &self.options);
        let (gate, mut has_paid) = (self.gate.clone(), false);
        while Instant::now() < question.deadline {
            // Waiting on account of other requests is no fault of this player's.
            let queued = Instant::now();
            let permit = gate.enter().await;
            let held_up = queued.elapsed();
            (started, question.deadline) = (started + held_up, question.deadline + held_up);
            match question.account.budget.check() {
                Err(pause) if question.may_pause && (has_paid || held_up > NOTICEABLE_WAIT) => {
                    return Err(pause.into());
                }
                Err(_) if has_paid => break,
                _ => {}
            }

            let (payment, deadline) =
                (question.account.begin(&self.name, guess)?, question.deadline);
            let sent = Instant::now();
            let Ok((answer, cost)) = timeout_at(deadline, self.ask_once(question)).await else {
                // The cause is whichever took more of the time: this request, or the faults before.
                let is_own = sent - started <= deadline.saturating_duration_since(sent);
                return Ok(Err(if is_own { Silence::late() } else { latest }));
            };
            has_paid |= !payment.settle(cost)?.is_zero();
            let fault = match answer {
                Ok(reply) => {
                    permit.succeed();
                    return Ok(Ok(reply));
                }
                Err(fault) if self.wire == Wire::Chat && fault.wants_responses_api() => {
                    self.wire = Wire::Responses;
                    continue;
                }
                Err(fault) => fault,
            };
            latest = fault.silence(&self.endpoint);
            let Some(wait) = backoff.after(&fault) else { break };
            if Instant::now() + wait >= deadline {
                if let FaultKind::Passing(Some(stated)) = fault.kind() {
                    latest = fault.outlasting(stated).silence(&self.endpoint);
                    let wait = brief(stated);
                    latest.words +=
                        &format!(", and asks for a wait of {wait}, which is past the deadline");
                }
                break;
            }
            if fault.is_rate_limit() {
                permit.back_off(wait);
            }
            drop(permit);
            (question.tell)(&Setback { silence: latest.clone(), retry_in: Some(wait) });
            sleep(wait).await;
        }
        Ok(Err(latest))
    }

    /// Gives the request's cost too, if that is known.
    async fn ask_once(&self, question: &Question<'_>) -> (Result<Reply, Fault>, Option<Money>) {
        let Self { options, model, endpoint, wire, gate, .. } = self;
        let request = wire.request(&Call {
            provider: endpoint.provider,
            model,
            options,
            effort: self.effort,
            prompt: &question.request.prompt,
            schema: (!options.plain)
                .then(|| Dialect::of(endpoint).fit(&question.request.schema))
                .flatten(),
        });
        let (sent, time) = (Instant::now(), options.request_timeout.unwrap_or(REQUEST_TIMEOUT));
        let Ok(Received { body, request_id, fault }) =
            timeout(time, http::post(&gate.http, endpoint, *wire, &request)).await
        else {
            return (Err(Fault::TimedOut), None);
        };
        let mut usage = cost::usage(&body, *wire, endpoint.provider, options.price);
        usage.milliseconds = sent.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        let is_http_error = matches!(fault, Some(Fault::Status { .. }));
        let read = fault.map_or_else(|| wire.read(&body), Err);
        // A gateway that reports a refusal with status 200 has run no model. After a failure it may have.
        let is_free = is_http_error
            || matches!(read, Err(Fault::NoConnection(_) | Fault::Status { status: ..500, .. }));
        let cost =
            usage.cost_micros.map(|cost| Money(cost.into())).or(is_free.then_some(Money::ZERO));
        let response = match read {
            Ok(response) => Ok(with_answer(response)),
            Err(Fault::Rejected { text, finish }) => {
                Ok(Response { text, reasoning: String::new(), finish })
            }
            Err(fault) => Err(fault),
        };
        let reply = response.and_then(|Response { text, reasoning, finish }| {
            let report = self.report(&body, request_id.as_deref(), &reasoning);
            let reply = Reply::of_model(endpoint.without_key(&text), finish, usage, report);
            let only_reasons = || {
                finish == Finish::Complete
                    && reply.reasoning().is_some()
                    && reply.without_reasoning().trim().is_empty()
            };
            if question.is_practice && only_reasons() {
                Err(Fault::OnlyReasoning)
            } else {
                Ok(reply)
            }
        });
        (reply, cost)
    }

    fn report(&self, body: &Value, request_id: Option<&str>, reasoning: &str) -> ProviderReport {
        let kept = |text: Option<&str>| {
            text.filter(|text| !text.trim().is_empty()).map(|text| self.endpoint.without_key(text))
        };
        let member = |names: &[&str]| kept(names.iter().find_map(|name| body[name].as_str()));
        let tokens = self.wire.tokens(body);
        ProviderReport {
            cached_tokens: tokens.cache_read.map(cost::narrow),
            host: member(&["provider"]),
            model: member(&["model", "modelVersion"]),
            reasoning: kept(Some(reasoning)),
            reasoning_tokens: tokens.reasoning.map(cost::narrow),
            request_id: kept(request_id).or_else(|| member(&["id", "responseId"])),
        }
    }
}

/// Some servers apply the schema from the first token, and then take the whole reply for reasoning.
/// Reasoning that is anything but one object may hold a draft, so it is never played.
fn with_answer(mut response: Response) -> Response {
    let Response { text, reasoning, finish } = &mut response;
    if *finish == Finish::Complete && text.trim().is_empty() && is_one_object(reasoning) {
        *text = mem::take(reasoning);
    }
    response
}

fn harmless_request() -> Request {
    let (system, user) = ("Reply in JSON.".into(), r#"Reply with {"ok": true}."#.into());
    let schema = json!({
        "type": "object",
        "properties": {"ok": {"type": "boolean"}},
        "required": ["ok"],
        "additionalProperties": false,
    });
    Request { prompt: Prompt { system, user }, schema, members: Vec::new() }
}
