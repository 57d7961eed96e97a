//! A language model behind a provider's API.

mod backoff;
mod endpoint;
mod fault;
mod key;
mod options;
mod provider;
mod request;
mod response;
mod schema;

use std::{env, time::Duration};

use anyhow::{Result, ensure};
use gyoji_core::{Prompt, Reply};
use serde_json::Value;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{Setback, Silence, silence::brief};
use backoff::Backoff;
use endpoint::Endpoint;
use fault::{Fault, Kind};
pub use options::Options;
use options::Price;
use provider::Provider;
use request::Sender;
use response::Response;

/// Long, because a request that is given up is still billed.
const REQUEST_TIMEOUT: Duration = Duration::from_mins(30);

pub struct Model {
    sender: Sender,
    request_timeout: Duration,
    price: Option<Price>,
}

impl Model {
    /// Sends nothing. Fails for an unknown provider, a missing key, or options that make no sense.
    pub fn new(provider: &str, model: &str, options: &Options) -> Result<Self> {
        let provider = Provider::named(provider)?;
        ensure!(!model.trim().is_empty(), "the model has no name");
        options.check()?;
        let endpoint = Endpoint::find(provider, model, options, |name| env::var(name).ok())?;
        Ok(Self {
            sender: Sender::new(endpoint, model, options)?,
            request_timeout: options.request_timeout.unwrap_or(REQUEST_TIMEOUT),
            price: options.price,
        })
    }

    /// Asks once, and again after each passing fault, until `deadline`. `schema` is the JSON Schema
    /// of a reply. `tell` is called before each wait.
    pub async fn ask(
        &self,
        prompt: &Prompt,
        schema: &Value,
        deadline: Instant,
        tell: &(dyn Fn(&Setback) + Sync),
    ) -> Result<Reply, Silence> {
        let (started, mut backoff, mut latest) =
            (Instant::now(), Backoff::default(), Silence::Late);
        while Instant::now() < deadline {
            let sent = Instant::now();
            let fault = match timeout_at(deadline, self.ask_once(prompt, schema)).await {
                Ok(Ok(reply)) => return Ok(reply),
                Ok(Err(fault)) => fault,
                // The cause is whichever took more of the time: this request, or the faults before.
                Err(_) if sent - started > deadline - sent => break,
                Err(_) => return Err(Silence::Late),
            };
            latest = fault.silence(&self.sender.endpoint);
            let Some(wait) = backoff.after(&fault) else { break };
            if wait >= deadline - Instant::now() {
                if let Kind::Passing(Some(stated)) = fault.kind() {
                    let why = format!(
                        "{latest}, and asks for a wait of {}, which is past the deadline",
                        brief(stated)
                    );
                    latest = Silence::Failing(why);
                }
                break;
            }
            tell(&Setback { cause: latest.clone(), retry_in: Some(wait) });
            sleep(wait).await;
        }
        Err(latest)
    }

    async fn ask_once(&self, prompt: &Prompt, schema: &Value) -> Result<Reply, Fault> {
        let (sent, endpoint) = (Instant::now(), &self.sender.endpoint);
        let body = timeout(self.request_timeout, self.sender.send(prompt, schema)).await;
        let response =
            Response::read(endpoint.provider.wire(), &body.unwrap_or(Err(Fault::TimedOut))?)?;
        let usage = response.usage(sent.elapsed().as_millis(), self.price);
        Ok(Reply::new(endpoint.without_key(&response.text), response.finish, usage))
    }
}
