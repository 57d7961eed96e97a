//! The HTTP client with which the command calls on other servers.

use std::{net::IpAddr, time::Duration};

use anyhow::{Context, Result};
use reqwest::{Client, ClientBuilder, Url, redirect};

const CONNECT_TIME: Duration = Duration::from_secs(20);

pub fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// Every client starts here, since reqwest panics unless rustls has been given its cryptography.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but aws-lc is slow to build")]
pub fn client_builder() -> ClientBuilder {
    // This fails only if an earlier call has installed it.
    rustls::crypto::ring::default_provider().install_default().ok();
    Client::builder()
}

/// For requests to this address's server alone.
pub fn client_for(url: &Url) -> Result<Client> {
    // A redirect would carry a key along: only `authorization` is known to be a secret.
    let mut http = client_builder()
        .redirect(redirect::Policy::none())
        .connect_timeout(CONNECT_TIME)
        .user_agent(concat!("gyoji/", env!("CARGO_PKG_VERSION")));
    if is_loopback(url) {
        http = http.no_proxy();
        if url.scheme() != "https" {
            // A local server must work on a machine that has no certificates.
            http = http.tls_certs_only([]);
        }
    }
    http.build().context("cannot set up HTTPS")
}
