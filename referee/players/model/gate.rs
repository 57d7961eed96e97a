//! What all requests to one provider share, whichever seat or game they are for.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::{Instant, sleep_until},
};

use super::endpoint::Endpoint;

const CONNECT_TIME: Duration = Duration::from_secs(20);
/// A longer wait may be asked of one model alone, so the others try again by then.
const SHARED_WAIT_MAX: Duration = Duration::from_mins(1);

/// By the provider's origin.
static GATES: Mutex<BTreeMap<String, Arc<Gate>>> = Mutex::new(BTreeMap::new());

pub struct Gate {
    pub http: reqwest::Client,
    /// How many requests may be under way, and a permit for each.
    limit: Mutex<usize>,
    permits: Semaphore,
    /// No request is sent before this.
    opens: Mutex<Instant>,
}

impl Gate {
    /// The lowest `max_requests` that any of a provider's seats names holds for them all.
    pub fn of(endpoint: &Endpoint, max_requests: Option<u16>) -> Result<Arc<Self>> {
        let mut gates = GATES.lock().expect("no holder panics");
        let gate = match gates.get(&endpoint.origin()) {
            Some(gate) => gate.clone(),
            None => Arc::new(Self {
                http: http_client(endpoint)?,
                limit: Semaphore::MAX_PERMITS.into(),
                permits: Semaphore::new(Semaphore::MAX_PERMITS),
                opens: Instant::now().into(),
            }),
        };
        if let Some(wanted) = max_requests {
            let mut limit = gate.limit.lock().expect("no holder panics");
            *limit -= gate.permits.forget_permits(limit.saturating_sub(wanted.into()));
        }
        gates.insert(endpoint.origin(), gate.clone());
        Ok(gate)
    }

    /// Waits until a request may be sent. It counts as under way until the permit is dropped.
    pub async fn enter(&self) -> SemaphorePermit<'_> {
        let permit = self.permits.acquire().await.expect("it is never closed");
        let opens = || *self.opens.lock().expect("no holder panics");
        // A request that was under way already may close it for longer meanwhile.
        while opens() > Instant::now() {
            sleep_until(opens()).await;
        }
        permit
    }

    /// Holds every request back, after the provider has said that there are too many.
    pub fn close_for(&self, wait: Duration) {
        let mut opens = self.opens.lock().expect("no holder panics");
        *opens = (Instant::now() + wait.min(SHARED_WAIT_MAX)).max(*opens);
    }
}

fn http_client(endpoint: &Endpoint) -> Result<reqwest::Client> {
    // A redirect would carry the key along: only `authorization` is known to be a secret.
    let mut http = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIME)
        .user_agent(concat!("gyoji/", env!("CARGO_PKG_VERSION")));
    if endpoint.is_loopback() {
        http = http.no_proxy();
        if !endpoint.is_https() {
            // A local server must work on a machine that has no certificates.
            http = http.tls_certs_only([]);
        }
    }
    http.build().context("cannot set up HTTPS")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_request_that_is_waiting_heeds_a_later_and_longer_wait() {
        let http = reqwest::Client::builder().tls_certs_only([]).build().unwrap();
        let (start, longer) = (Instant::now(), Duration::from_millis(200));
        let gate = Gate { http, limit: 1.into(), permits: Semaphore::new(1), opens: start.into() };
        gate.close_for(longer / 4);
        let mut waiting = std::pin::pin!(gate.enter());
        if futures_util::FutureExt::now_or_never(&mut waiting).is_none() {
            gate.close_for(longer);
            drop(waiting.await);
            assert!(Instant::now() >= start + longer);
        }
    }
}
