use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    num::NonZeroU32,
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gyoji::{HostedGame, say};
use tokio::{net::TcpListener, sync::Semaphore};

use super::{cores, print};
use crate::{
    dispatch::{self, Players},
    games::{Game, check_time_limit},
    ladder::Ladder,
    play::Machine,
    sandbox::{Caps, Runtimes},
    scripts::{self, Choice},
    store::{self, Grant, Store, Terms},
    temporal::Queue,
    web,
};

const TEMPORAL_QUEUE: u32 = 32;

/// Run a ladder: its pages, its API, and its matches
#[derive(Args)]
#[command(after_help = "\
Examples:
  gyoji-ladder serve --data contest
  gyoji-ladder serve --data poker --game holdem --option hands=50
  gyoji-ladder serve --data contest --open-signup --behind-proxy --temporal temporal.internal:7233")]
pub struct Serve {
    /// The folder for the database, the uploads and the logs. It is made if need be
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The port to listen on, or 0 for any
    #[arg(long, value_name = "N", default_value_t = 8129)]
    port: u16,
    /// The address to listen on. 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Take a visitor's address from the end of X-Forwarded-For
    #[arg(long)]
    behind_proxy: bool,
    /// Requests a second from one address, with bursts of ten times as many
    #[arg(long, value_name = "N", default_value = "30")]
    rate: NonZeroU32,

    /// The name on its pages
    #[arg(long, value_name = "TEXT", default_value = "Gyoji ladder", help_heading = "The contest")]
    title: String,
    /// Let anyone sign up, with no invitation
    #[arg(long, help_heading = "The contest")]
    open_signup: bool,
    /// The games to offer: skirmish, landwars, werewolf, a script's .js file, or a script that Gyoji
    /// ships, such as chess. The ladder keeps a script as it was when it was first named
    #[arg(long = "game", value_name = "GAME", num_args = 1.., default_values = Game::ALL.map(Game::name), help_heading = "The contest")]
    games: Vec<String>,
    /// Give the script an option
    #[arg(long = "option", value_name = "KEY=VALUE", help_heading = "The contest")]
    options: Vec<String>,
    /// How many sit at the script's game [default: its least]
    #[arg(long, value_name = "N", help_heading = "The contest")]
    seat_count: Option<usize>,
    /// How many matches each pair of bots is to play, rounded up to an even number
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = "The contest")]
    pair_games: u32,
    /// The game time after which the score decides a match of Skirmish
    #[arg(long, value_name = "T", default_value = "20m", value_parser = humantime::parse_duration, help_heading = "The contest")]
    time_limit: Duration,

    /// How many matches this process plays at a time. With 0, they wait [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Playing")]
    workers: Option<u16>,
    /// Play none here, and queue them on this Temporal service for `gyoji-ladder worker`
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["workers", "folders"], help_heading = "Playing")]
    temporal: Option<String>,
    /// How many matches are scheduled ahead, those in play included [default: twice the workers, or
    /// 32 on Temporal]
    #[arg(long, value_name = "N", help_heading = "Playing")]
    queue: Option<u32>,
    #[command(flatten, next_help_heading = "The sandbox")]
    caps: Caps,
    #[command(flatten)]
    runtimes: Runtimes,
}

impl Serve {
    pub async fn run(self) -> Result<()> {
        let (mut terms, scripts, folder) = (self.terms()?, self.scripts()?, self.data.display());
        gyoji::check_clock()?;
        let address = SocketAddr::new(self.host, self.port);
        let listener = TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address}"))?;
        // It is taken first, so that no database is migrated under a running server.
        let _lock = store::lock(&self.data)?;
        let store = Store::create_or_open(&self.data)?;
        store.seat_house()?;
        for script in &scripts {
            let game = store.host(script)?;
            say(format!("Hosting {} as the game {}", game.title(), game.name()));
            terms.games.extend((!terms.games.contains(&game)).then_some(game));
        }
        store.begin_tickets()?;
        let workers = self.workers.unwrap_or_else(cores);
        let players = self.players(&store, workers).await?;
        let mut address = listener.local_addr()?;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        print(format!("http://{address}/"))?;
        if !self.open_signup && !store.has_authors()? {
            let invitation = store.issue(Grant::Invitation, "first start")?;
            say(format!("Sign up at http://{address}/join?invitation={invitation}"));
            say(format!("`gyoji-ladder invite --data {folder}` makes more invitations."));
        }
        let ladder = Ladder::new(store, self.title, terms, self.open_signup, players.is_some())?;
        let usual_queue =
            if self.temporal.is_some() { TEMPORAL_QUEUE } else { 2 * u32::from(workers) };
        if let Some(players) = players {
            tokio::spawn(dispatch::run(ladder.clone(), players, self.queue.unwrap_or(usual_queue)));
        }
        let routes = web::routes(ladder, self.rate, self.behind_proxy);
        Ok(tokio::select! {
            served = axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>()) => served,
            stopped = gyoji::told_to_stop() => stopped,
        }?)
    }

    fn terms(&self) -> Result<Terms> {
        let time_limit_ms = self.time_limit.as_millis().try_into().unwrap_or(u32::MAX);
        check_time_limit(time_limit_ms)?;
        let named =
            Vec::from_iter(self.games.iter().filter_map(|word| Game::among(&Game::ALL, word)));
        let games = Game::ALL.into_iter().filter(|game| named.contains(game)).collect();
        Ok(Terms { games, pair_games: self.pair_games, time_limit_ms, caps: self.caps })
    }

    fn scripts(&self) -> Result<Vec<Choice>> {
        let words = self.games.iter().filter(|word| Game::among(&Game::ALL, word).is_none());
        let choice = |word: &String| {
            ensure!(
                HostedGame::is_named_by(scripts::rules(), word),
                "--game {word}: a game is {}, a script's .js file, or a script that Gyoji ships",
                Game::ALL.map(Game::name).join(", ")
            );
            let (word, options) = (word.clone(), self.options.clone());
            Ok(Choice { word, options, seat_count: self.seat_count })
        };
        let choices = words.map(choice).collect::<Result<Vec<_>>>()?;
        ensure!(
            choices.len() == 1 || (self.options.is_empty() && self.seat_count.is_none()),
            "--option and --seat-count are for a ladder with exactly one script among its games"
        );
        Ok(choices)
    }

    /// `None` where there is no sandbox. No upload is ever run without one.
    async fn players(&self, store: &Store, workers: u16) -> Result<Option<Players>> {
        if let Some(address) = &self.temporal {
            return Ok(Some(Players::Temporal(
                Queue::connect(address, &store.id()?).await?.into(),
            )));
        }
        self.runtimes.check_hides(&self.data)?;
        if let Err(fault) = self.runtimes.probe().await {
            say(format!("No upload will be taken or run, as {fault:#}"));
            return Ok(None);
        }
        let machine = Machine { runtimes: self.runtimes.clone(), keys: self.data.canonicalize()? };
        Ok(Some(Players::Here { machine, slots: Semaphore::new(workers.into()) }))
    }
}
