//! A language model behind a provider's API.

mod backoff;
mod cost;
mod endpoint;
mod fault;
mod gate;
mod key;
mod options;
mod provider;
mod request;
mod response;
mod schema;

use std::{env, sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use gyoji_core::{Reply, Request};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{Question, Setback, Silence, silence::brief};
use crate::money::Money;
use backoff::Backoff;
use endpoint::Endpoint;
use fault::{Fault, Kind};
use gate::Gate;
pub use options::Options;
use provider::Provider;
use request::Sender;
use response::Response;

/// Long, because a request that is given up is still billed.
const REQUEST_TIMEOUT: Duration = Duration::from_mins(30);
/// After a longer wait for the provider's gate, the budget may have been spent meanwhile.
const NOTICEABLE_WAIT: Duration = Duration::from_millis(50);

/// Whether a provider says what each request cost, so that its models need no price.
pub fn reports_cost(provider: &str) -> bool {
    Provider::named(provider).is_ok_and(Provider::reports_cost)
}

/// Whether a provider is a service, which can answer many requests at once.
pub fn is_hosted(provider: &str) -> bool {
    Provider::named(provider).is_ok_and(Provider::is_hosted)
}

pub struct Model {
    /// The player's.
    name: String,
    options: Options,
    sender: Sender,
    gate: Arc<Gate>,
}

impl Model {
    /// Sends nothing. Fails for an unknown provider, a missing key, or options that make no sense.
    pub fn new(name: &str, provider: &str, model: &str, options: &Options) -> Result<Self> {
        let provider = Provider::named(provider)?;
        ensure!(!model.trim().is_empty(), "the model has no name");
        options.check()?;
        let endpoint = Endpoint::find(provider, model, options, |name| env::var(name).ok())?;
        if endpoint.url.scheme() == "https" {
            crate::clock::check_for_network()?;
        }
        let gate = Gate::of(&endpoint, options.max_requests)?;
        let sender = Sender::new(endpoint, gate.http.clone(), model, options)?;
        Ok(Self { name: name.into(), options: options.clone(), sender, gate })
    }

    /// Asks once, and again after each passing fault, until the deadline.
    pub async fn ask(&self, question: &mut Question<'_>) -> Result<Result<Reply, Silence>> {
        let (mut started, mut backoff, mut latest) =
            (Instant::now(), Backoff::default(), Silence::late());
        let guess = cost::guess(question.request, self.sender.endpoint.provider, &self.options);
        let mut has_paid = false;
        while Instant::now() < question.deadline {
            // Waiting on account of other requests is no fault of this player's.
            let queued = Instant::now();
            let permit = self.gate.enter().await;
            let held_up = queued.elapsed();
            (started, question.deadline) = (started + held_up, question.deadline + held_up);
            if question.may_pause && (has_paid || held_up > NOTICEABLE_WAIT) {
                question.account.budget.check()?;
            }

            let (payment, deadline) =
                (question.account.begin(&self.name, guess)?, question.deadline);
            let sent = Instant::now();
            let Ok((answer, cost)) = timeout_at(deadline, self.ask_once(question.request)).await
            else {
                // The cause is whichever took more of the time: this request, or the faults before.
                let is_own = sent - started <= deadline.saturating_duration_since(sent);
                return Ok(Err(if is_own { Silence::late() } else { latest }));
            };
            has_paid |= !payment.settle(cost)?.is_zero();
            let fault = match answer {
                Ok(reply) => return Ok(Ok(reply)),
                Err(fault) => fault,
            };
            latest = fault.silence(&self.sender.endpoint);
            let Some(wait) = backoff.after(&fault) else { break };
            if Instant::now() + wait >= deadline {
                if let Kind::Passing(Some(stated)) = fault.kind() {
                    let wait = brief(stated);
                    latest.words +=
                        &format!(", and asks for a wait of {wait}, which is past the deadline");
                }
                break;
            }
            if fault.is_rate_limit() {
                self.gate.close_for(wait);
            }
            drop(permit);
            (question.tell)(&Setback { silence: latest.clone(), retry_in: Some(wait) });
            sleep(wait).await;
        }
        Ok(Err(latest))
    }

    /// Gives the request's cost too, if that is known.
    async fn ask_once(&self, request: &Request) -> (Result<Reply, Fault>, Option<Money>) {
        let (sent, endpoint) = (Instant::now(), &self.sender.endpoint);
        let time = self.options.request_timeout.unwrap_or(REQUEST_TIMEOUT);
        let Ok((body, fault)) = timeout(time, self.sender.send(request)).await else {
            return (Err(Fault::TimedOut), None);
        };
        let mut usage = cost::usage(&body, endpoint.provider, self.options.price);
        usage.milliseconds = sent.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        let cost = usage.cost_micros.map(|cost| Money(cost.into()));
        if let Some(fault) = fault {
            let is_free =
                matches!(fault, Fault::NoConnection(_) | Fault::Unsendable | Fault::Status { .. });
            return (Err(fault), cost.or(is_free.then_some(Money::ZERO)));
        }
        match Response::read(endpoint.provider.wire(), &body) {
            Ok(Response { text, finish }) => {
                (Ok(Reply::new(endpoint.without_key(&text), finish, usage)), cost)
            }
            // A gateway that reports a refusal with status 200 has run no model. After a failure it may have.
            Err(fault @ Fault::Status { status: ..500, .. }) => {
                (Err(fault), cost.or(Some(Money::ZERO)))
            }
            Err(fault) => (Err(fault), cost),
        }
    }
}
