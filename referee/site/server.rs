//! Listening for readers.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use anyhow::{Context, Result};
use axum::{Router, middleware};
use clap::Args;

use super::{Surveyor, live::LiveSite, routes};
use crate::{clock, say::say};

const USUAL_PORT: u16 = 8127;

#[derive(Args)]
pub struct Address {
    /// The port to listen on, or 0 for any [default: 8127, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
}

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Address {
    pub fn loopback(port: Option<u16>) -> Self {
        Self { port, host: Ipv4Addr::LOCALHOST.into() }
    }

    pub fn bind(&self) -> Result<Server> {
        clock::check_for_network()?;
        let bind = |port| {
            let address = SocketAddr::new(self.host, port);
            TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))
        };
        let listener = match self.port {
            Some(port) => bind(port)?,
            None => bind(USUAL_PORT).or_else(|_| bind(0))?,
        };
        Ok(Server { address: listener.local_addr()?, listener })
    }
}

impl Server {
    /// The address of the front page.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Serves other routes, behind the site's guard, for as long as the runtime lasts.
    pub fn spawn(self, router: Router) -> Result<()> {
        let guard = middleware::from_fn_with_state(self.address.ip().is_loopback(), routes::guard);
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        tokio::spawn(axum::serve(listener, router.layer(guard)).into_future());
        Ok(())
    }

    /// Serves a folder's site until Ctrl-C.
    pub fn run(self, surveyor: Surveyor) -> Result<()> {
        let site = Arc::new(LiveSite::new(surveyor));
        let router = routes::router(site.clone(), self.address.ip().is_loopback());
        // The logs are replayed while the first reader is on the way. A fault is told when one asks.
        thread::spawn(move || site.for_file("").ok());
        self.listener.set_nonblocking(true)?;
        say("Press Ctrl-C to stop.");
        let runtime = tokio::runtime::Runtime::new()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::select! {
                served = axum::serve(listener, router) => served,
                stopped = told_to_stop() => stopped,
            }
        });
        // A request may be waiting for a whole season to be replayed.
        runtime.shutdown_background();
        Ok(served?)
    }
}

/// Returning, rather than dying of the signal, lets the demo remove its folder.
pub async fn told_to_stop() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let mut terminate = signal(SignalKind::terminate())?;
        tokio::select! {
            _ = terminate.recv() => Ok(()),
            interrupted = tokio::signal::ctrl_c() => interrupted,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}
