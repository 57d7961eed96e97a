//! Trying a player on the first turn of a practice game, with the very request that a real one makes.

use std::time::Duration;

use anyhow::{Result, bail};
use futures_util::future::join_all;
use gyoji_core::{Extras, Kind, Opening, Recorder, Seed};
use gyoji_landwars::{
    LandWars, PerSeat, Seat, Setup,
    transcript::{Attempt, Turn as Hearing},
};
use serde::Serialize;
use tokio::time::Instant;

use super::{Money, Purse, driver::describe};
use crate::{
    players::{Entrant, Lobby, Player, Question, Silence, Topic},
    say::say,
};

/// How long a trial may take, if a turn is longer.
pub const CHECK_TIME: Duration = Duration::from_mins(10);
const GREETING_TIME: Duration = Duration::from_mins(1);

/// A compatibility check: a legal answer within the tries that a turn allows.
#[derive(Serialize)]
pub struct Trial<A = Attempt> {
    pub name: String,
    pub passed: bool,
    pub detail: String,
    pub attempts: Vec<A>,
}

impl<A> Trial<A> {
    /// Not passed yet.
    pub fn of(entrant: &Entrant) -> Self {
        let name = entrant.name.clone();
        Self { name, passed: false, detail: String::new(), attempts: Vec::new() }
    }
}

impl Trial {
    pub fn cost(&self) -> Money {
        Money::of(self.attempts.iter().map(|attempt| &attempt.reply))
    }
}

fn practice(briefing: &str) -> (Hearing, Seed) {
    let seats = ["red", "blue", "gold", "green", "violet", "grey"]
        .map(|name| gyoji_core::Player::new(name, Kind::Bot));
    let seed = Seed::from_text("practice");
    let opening = Opening {
        seats: seats.into(),
        setup: Setup::default(),
        seed,
        previous: None,
        signing_key: None,
    };
    let recorder = Recorder::<LandWars>::start(opening, Extras::default())
        .expect("a first game can always start");
    (Hearing::new(recorder.game(), briefing, &PerSeat::default()), seed)
}

pub async fn check(
    lobby: &Lobby,
    entrant: &Entrant,
    seat: Seat,
    briefing: &str,
    turn_time: Duration,
) -> Trial {
    let mut trial = Trial::of(entrant);
    let mut player = match lobby.admit(entrant).await {
        Ok(player) => player,
        Err(error) => return Trial { detail: format!("{error:#}"), ..trial },
    };
    let ((mut hearing, seed), deadline) =
        (practice(briefing), Instant::now() + turn_time.min(CHECK_TIME));
    while let Some(ask) = hearing.ask(seat) {
        match player
            .ask(&Question { topic: Topic::LandWars(&ask), deadline, practice: true, seed: &seed })
            .await
        {
            Ok(reply) => trial.attempts.extend(hearing.hear(seat, reply).cloned()),
            Err(silence) => return Trial { detail: silence.to_string(), ..trial },
        }
    }
    let last = trial.attempts.last().expect("a seat is asked at least once");
    Trial { passed: last.rejection.is_none(), detail: describe(last), ..trial }
}

/// [`greet_with`] a practice turn of Land Wars.
pub async fn greet(
    players: &mut [Player],
    briefing: &str,
    turn_time: Duration,
    purse: &Purse,
) -> Result<()> {
    let (hearing, seed) = practice(briefing);
    let asks = Seat::ALL.map(|seat| hearing.ask(seat).expect("nobody has answered"));
    let seated = players.iter_mut().zip(&asks).enumerate();
    let seated = seated.map(|(seat, (player, ask))| (seat, player, Topic::LandWars(ask)));
    greet_with(seated, &seed, turn_time, purse).await
}

/// Sends each model one request before a game. It fails only for what no later turn would mend: a
/// wrong key, name, address or option. A model that is slow, or plays badly, may still play.
pub async fn greet_with<'a>(
    seated: impl Iterator<Item = (usize, &'a mut Player, Topic<'a>)>,
    seed: &Seed,
    turn_time: Duration,
    purse: &Purse,
) -> Result<()> {
    let deadline = Instant::now() + turn_time.min(GREETING_TIME);
    let models = Vec::from_iter(seated.filter(|(_, player, _)| player.entrant.is_model()));
    if let Some((_, first, _)) = models.first() {
        purse.allows(&first.entrant)?;
        say("Trying each model once before the game");
    }
    let greetings = models.into_iter().map(async |(seat, player, topic)| {
        let answer = player.ask(&Question { topic, deadline, practice: true, seed }).await;
        let name = &player.entrant.name;
        match answer {
            Ok(reply) => purse.pay(Money::of([&reply])),
            Err(silence @ (Silence::Late | Silence::Failing(_))) => {
                say(format!("  {name} (seat {seat}): {silence}; it plays all the same"))
            }
            Err(silence) => return Some(format!("{name} (seat {seat}) cannot play: {silence}")),
        }
        None
    });
    let faults: Vec<_> = join_all(greetings).await.into_iter().flatten().collect();
    if !faults.is_empty() {
        bail!("no game was begun. {}", faults.join("; "));
    }
    Ok(())
}
