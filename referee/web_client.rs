//! The HTTP client with which the command calls on other servers.

use std::{net::IpAddr, time::Duration};

use anyhow::{Context, Result};
use reqwest::{Client, Url, redirect};

const CONNECT_TIME: Duration = Duration::from_secs(20);

pub fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// For requests to this address's server alone.
pub fn client_for(url: &Url) -> Result<Client> {
    // A redirect would carry a key along: only `authorization` is known to be a secret.
    let mut http = Client::builder()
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
