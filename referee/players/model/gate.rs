//! What all requests to one provider share, whichever seat or game they are for.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::Result;
use tokio::{
    sync::watch,
    time::{Instant, sleep_until},
};

use super::endpoint::Endpoint;

/// A longer wait may be asked of one model alone, so the others try again by then.
const SHARED_WAIT_MAX: Duration = Duration::from_mins(1);

/// By the provider's origin.
static GATES: Mutex<BTreeMap<String, Arc<Gate>>> = Mutex::new(BTreeMap::new());

pub struct Gate {
    pub http: reqwest::Client,
    /// Held by the request whose turn is next, so that requests are sent in the order that they came.
    queue: tokio::sync::Mutex<()>,
    traffic: watch::Sender<Traffic>,
}

struct Traffic {
    under_way: usize,
    /// The user's limit on `under_way`.
    limit: usize,
    /// The limit that the provider seems to have. A 429 halves it, and it grows by one with each
    /// `window` replies. Otherwise all that had waited would be sent together, and refused again.
    window: f64,
    /// How often the window was halved. A request that was sent before that says nothing new.
    halvings: u32,
    /// No request is sent before this.
    opens: Instant,
}

/// A request counts as under way until this is dropped.
pub struct Permit<'a> {
    gate: &'a Gate,
    halvings: u32,
}

impl Gate {
    fn new(http: reqwest::Client) -> Self {
        let (limit, window, opens) = (usize::MAX, f64::INFINITY, Instant::now());
        let traffic = Traffic { under_way: 0, limit, window, halvings: 0, opens };
        Self { http, queue: ().into(), traffic: watch::Sender::new(traffic) }
    }

    /// The lowest `max_requests` that any of a provider's seats names holds for them all.
    pub fn of(endpoint: &Endpoint, max_requests: Option<u16>) -> Result<Arc<Self>> {
        let mut gates = GATES.lock().expect("no holder panics");
        let gate = match gates.get(&endpoint.origin()) {
            Some(gate) => gate.clone(),
            None => Arc::new(Self::new(endpoint.client()?)),
        };
        if let Some(wanted) = max_requests {
            gate.traffic.send_modify(|traffic| traffic.limit = traffic.limit.min(wanted.into()));
        }
        gates.insert(endpoint.origin(), gate.clone());
        Ok(gate)
    }

    /// Waits until a request may be sent.
    pub async fn enter(&self) -> Permit<'_> {
        let (_turn, mut changes) = (self.queue.lock().await, self.traffic.subscribe());
        let has_room = |it: &Traffic| it.under_way < it.limit.min(it.window as usize);
        // A request that is under way may close the gate again meanwhile.
        loop {
            let opens = changes.wait_for(has_room).await.expect("the gate is still here").opens;
            if opens <= Instant::now() {
                break;
            }
            sleep_until(opens).await;
        }
        self.traffic.send_modify(|traffic| traffic.under_way += 1);
        Permit { gate: self, halvings: self.traffic.borrow().halvings }
    }
}

impl Permit<'_> {
    pub fn succeed(&self) {
        self.gate.traffic.send_modify(|traffic| traffic.window += 1.0 / traffic.window);
    }

    /// Holds every request back, after the provider has said that there are too many.
    pub fn back_off(&self, wait: Duration) {
        self.gate.traffic.send_modify(|traffic| {
            traffic.opens = (Instant::now() + wait.min(SHARED_WAIT_MAX)).max(traffic.opens);
            if self.halvings == traffic.halvings {
                traffic.window = (traffic.under_way as f64 / 2.0).max(1.0);
                traffic.halvings += 1;
            }
        });
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.gate.traffic.send_modify(|traffic| traffic.under_way -= 1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn gate() -> Gate {
        Gate::new(reqwest::Client::builder().tls_certs_only([]).build().unwrap())
    }

    /// As many requests as may be sent now, up to 20.
    fn fill(gate: &Gate) -> Vec<Permit<'_>> {
        (0..20).map_while(|_| gate.enter().now_or_never()).collect()
    }

    #[tokio::test]
    async fn a_request_that_is_waiting_heeds_a_later_and_longer_wait() {
        let (gate, start, longer) = (gate(), Instant::now(), Duration::from_millis(200));
        let [first, second] = [gate.enter().await, gate.enter().await];
        first.back_off(longer / 4);
        drop(first);
        let mut waiting = std::pin::pin!(gate.enter());
        assert!((&mut waiting).now_or_never().is_none());
        second.back_off(longer);
        drop(second);
        drop(waiting.await);
        assert!(Instant::now() >= start + longer);
    }

    #[tokio::test]
    async fn a_burst_of_429s_halves_the_requests_at_once_and_replies_raise_them_again() {
        let gate = gate();
        for expected in [20, 10, 5, 2, 1, 1] {
            let permits = fill(&gate);
            assert_eq!(permits.len(), expected);
            permits.into_iter().for_each(|permit| permit.back_off(Duration::ZERO));
            tokio::task::yield_now().await;
        }
        for expected in [1, 2, 2, 3, 4] {
            let permits = fill(&gate);
            assert_eq!(permits.len(), expected);
            permits.iter().for_each(Permit::succeed);
        }
    }
}
