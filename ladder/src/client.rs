//! Calling a ladder's API, as an author, an auditor or a worker.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use gyoji_core::LOG_BYTES_MAX;
use reqwest::{
    Client, Method, RequestBuilder, Response, StatusCode, Url,
    header::RETRY_AFTER,
    multipart::{Form, Part},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    job::{Delivery, Ending, Job},
    play::Code,
    refusal::Refusal,
};

const TIMEOUT: Duration = Duration::from_mins(5);
const PAUSE_MAX: u64 = 60;
const TRIES: u32 = 3;
const BETWEEN_TRIES: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Server {
    client: Client,
    pub address: Url,
    token: Option<String>,
}

/// As people type it: with no scheme, a loopback address is HTTP and any other HTTPS.
pub fn address(typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let is_local = ["localhost", "127.", "[::1]"].iter().any(|start| typed.starts_with(start));
    let scheme = if typed.contains("://") {
        ""
    } else if is_local {
        "http://"
    } else {
        "https://"
    };
    Ok(Url::parse(&format!("{scheme}{typed}"))?.join("/")?)
}

impl Server {
    pub fn new(address: Url, token: Option<String>) -> Result<Self> {
        Ok(Self { client: Client::builder().timeout(TIMEOUT).build()?, address, token })
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}api{path}", self.address));
        self.token.iter().fold(request, |request, token| request.bearer_auth(token.trim()))
    }

    async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        self.parse(&body_of(self.reach(request).await?).await?)
    }

    /// Sends a request that makes something, and sends it again if the answer is lost. Every try has
    /// the same key, so the ladder makes only one.
    pub async fn create<T: DeserializeOwned>(
        &self,
        request: impl Fn() -> RequestBuilder,
    ) -> Result<T> {
        let (key, mut tries) = (gyoji::token()?, 0);
        loop {
            tries += 1;
            let answer = self.reach(request().header("idempotency-key", &key)).await;
            // These two come from a proxy that did not hear from the ladder.
            let is_from_proxy = answer.as_ref().is_ok_and(|it| {
                [StatusCode::BAD_GATEWAY, StatusCode::GATEWAY_TIMEOUT].contains(&it.status())
            });
            match async { body_of(answer?).await }.await {
                Err(fault) if tries < TRIES && (is_from_proxy || fault.is::<reqwest::Error>()) => {
                    tokio::time::sleep(BETWEEN_TRIES * tries).await;
                }
                body => return self.parse(&body?),
            }
        }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.parse(&self.fetch(path).await?)
    }

    /// It waits whenever the ladder asks it to.
    pub async fn fetch(&self, path: &str) -> Result<Vec<u8>> {
        loop {
            let response = self.reach(self.request(Method::GET, path)).await?;
            let pause =
                response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
            match (response.status(), pause) {
                (StatusCode::TOO_MANY_REQUESTS, Some(seconds @ 1..=PAUSE_MAX)) => {
                    tokio::time::sleep(Duration::from_secs(seconds)).await;
                }
                _ => return body_of(response).await,
            }
        }
    }

    /// The inner error is the ladder's own refusal. The outer is one that says nothing against it,
    /// such as a broken connection or a proxy's.
    pub async fn fetch_or_refusal(&self, path: &str) -> Result<Result<Vec<u8>>> {
        let is_the_ladders = |it: &Refusal| !matches!(it.status.as_u16(), 408 | 429 | 502..);
        match self.fetch(path).await {
            Err(fault) if !fault.downcast_ref().is_some_and(is_the_ladders) => Err(fault),
            answer => Ok(answer),
        }
    }

    async fn reach(&self, request: RequestBuilder) -> Result<Response> {
        let response = request.send().await.map_err(reqwest::Error::without_url);
        response.with_context(|| format!("cannot reach {}", self.address))
    }

    pub fn parse<T: DeserializeOwned>(&self, body: &[u8]) -> Result<T> {
        serde_json::from_slice(body)
            .with_context(|| format!("{} does not answer as a ladder does", self.address))
    }

    /// `None` if the match needs no more playing.
    pub async fn job(&self, id: i64) -> Result<Option<(Job, Code)>> {
        let Some(job) = self.get::<Option<Job>>(&format!("/worker/matches/{id}")).await? else {
            return Ok(None);
        };
        let mut code = Code::new();
        for program in job.seats.iter().filter_map(|seat| seat.player.program()) {
            if let std::collections::btree_map::Entry::Vacant(place) = code.entry(program.code) {
                place.insert(self.fetch(&format!("/worker/code/{}", program.code)).await?);
            }
        }
        Ok(Some((job, code)))
    }

    pub async fn deliver(&self, id: i64, ending: Ending) -> Result<()> {
        let Delivery { log, remarks } = match ending {
            Ending::Played(delivery) => delivery,
            Ending::Aborted(reason) => {
                let request = self.request(Method::PUT, &format!("/worker/matches/{id}/abort"));
                return self.send::<Value>(request.json(&reason)).await.map(drop);
            }
        };
        let form = Form::new()
            .text("remarks", serde_json::to_string(&remarks)?)
            .part("log", Part::bytes(log));
        let request = self.request(Method::PUT, &format!("/worker/matches/{id}"));
        self.send::<Value>(request.multipart(form)).await.map(drop)
    }
}

async fn body_of(mut response: Response) -> Result<Vec<u8>> {
    let (status, mut body) = (response.status(), Vec::new());
    while let Some(chunk) = response.chunk().await? {
        anyhow::ensure!(
            body.len() + chunk.len() <= LOG_BYTES_MAX,
            "the ladder's answer is too long"
        );
        body.extend(chunk);
    }
    if !status.is_success() {
        let answer: Value = serde_json::from_slice(&body).unwrap_or_default();
        let message = answer["error"].as_str().map(String::from);
        let message = message.unwrap_or_else(|| format!("the ladder answers {status}"));
        bail!(Refusal { status, message });
    }
    Ok(body)
}
