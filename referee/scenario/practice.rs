//! Games that cost nothing: one between bots, and the practice turn on which models are tried.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::future::join_all;
use gyoji_core::{Extras, Finish, Opening, Recorder, Reply, Seed, Usage};
use gyoji_scenario::{
    Mode, Play, Setup,
    bots::{self, Bot},
    transcript::{Exchange, NARRATOR, Turn as Hearing},
};
use tokio::time::Instant;

use super::{Staging, driver::describe};
use crate::{
    players::{Entrant, Lobby, Player, Question, Silence, Topic},
    secrets,
    table::{
        Money, Purse,
        trial::{self, Trial},
    },
};

/// A refusal comes at once, so a model that takes longer than this has a good key.
const KEY_TRIAL_TIME: Duration = Duration::from_mins(1);

/// The log of a game between built-in bots. It takes a moment, so it has no journal and no transcript.
pub fn between_bots(setup: Setup, seats: &[Entrant], seed: Seed) -> Result<String> {
    let bots =
        Vec::from_iter(seats.iter().map(|seat| seat.player.scenario_bot().unwrap_or_default()));
    let opening = Opening {
        seats: seats.iter().map(Entrant::in_header).collect(),
        setup,
        seed,
        previous: None,
        signing_key: Some(secrets::signing_key()?),
    };
    let record = || {
        let mut recorder = Recorder::<Play>::start(opening, Extras::default())?;
        let mut rng = seed.derive("bots").key(0).stream(0);
        while recorder.game().ending().is_none() {
            recorder.play(&bots::inputs(recorder.game(), &bots, &mut rng), Extras::default())?;
        }
        Ok(recorder.log().into())
    };
    record().map_err(|fault: String| anyhow!(fault))
}

/// The first turn of a game with another deal.
struct Practice {
    seed: Seed,
    game: Play,
    /// As the first character is asked, and as the narrator then is.
    hearings: [Hearing; 2],
}

impl Practice {
    fn new(Staging { setup, briefings }: &Staging) -> Result<Self> {
        let seed = Seed::from_text("practice");
        let game = Play::new(setup.clone(), &seed.key(0)).map_err(|fault| anyhow!(fault))?;
        let (first, mut second) = (Hearing::default(), Hearing::default());
        if first.awaits(&game).is_some() {
            let answer = bots::answer(Bot::default(), &game, &first, &seed);
            second.hear(&game, briefings, Reply::new(answer, Finish::Complete, Usage::default()));
        }
        Ok(Self { seed, game, hearings: [first, second] })
    }

    fn hearing(&self, seat: usize) -> &Hearing {
        &self.hearings[usize::from(self.game.mode() == Mode::Narrated && seat == NARRATOR)]
    }
}

/// Tries each model once. `seats` says which of them is to narrate.
pub async fn greet(
    players: &mut [Player],
    seats: &[Entrant],
    staging: &Staging,
    turn_time: Duration,
    purse: &Purse,
) -> Result<()> {
    let practice @ Practice { game, seed, .. } = &Practice::new(staging)?;
    let asks = Vec::from_iter(players.iter().enumerate().map(|(place, player)| {
        let seat = seats.iter().position(|seat| seat.name == player.entrant.name).unwrap_or(place);
        let hearing = practice.hearing(seat);
        (seat, hearing, hearing.ask(game, &staging.briefings))
    }));
    let seated = players.iter_mut().zip(&asks).filter_map(|(player, (seat, hearing, ask))| {
        Some((*seat, player, Topic::Scenario { ask: ask.as_ref()?, game, hearing }))
    });
    trial::greet_with(seated, seed, turn_time, purse).await
}

/// Asks each of these seats a practice question in the middle of a game, and gives the replies.
/// It fails only for a refused key.
pub async fn try_keys<'a>(
    seated: impl Iterator<Item = (usize, &'a mut Player)>,
    staging: &Staging,
    turn_time: Duration,
    purse: &Purse,
) -> Result<Vec<(usize, Reply)>> {
    let Practice { game, seed, hearings: [hearing, _] } = &Practice::new(staging)?;
    let Some(ask) = &hearing.ask(game, &staging.briefings) else { return Ok(Vec::new()) };
    let topic = Topic::Scenario { ask, game, hearing };
    let deadline = Instant::now() + turn_time.min(KEY_TRIAL_TIME);
    let question = Question { topic, deadline, practice: true, seed };
    let trials = seated.map(async |(seat, player)| (seat, player.ask(&question).await, player));
    let (mut replies, mut refusals) = (Vec::new(), Vec::new());
    for (seat, answer, player) in join_all(trials).await {
        match answer {
            Ok(reply) => {
                purse.pay(Money::of([&reply]));
                replies.push((seat, reply));
            }
            Err(Silence::BadKey(why)) => {
                refusals.push(format!("{} cannot play: {why}", player.entrant.name));
            }
            Err(_) => {}
        }
    }
    ensure!(refusals.is_empty(), "{}", refusals.join("; "));
    Ok(replies)
}

/// Whether a player can give a legal answer in this seat.
pub async fn check(
    lobby: &Lobby,
    entrant: &Entrant,
    seat: usize,
    staging: &Staging,
    turn_time: Duration,
) -> Trial<Exchange> {
    let mut trial = Trial::<Exchange>::of(entrant);
    let deadline = Instant::now() + turn_time.min(trial::CHECK_TIME);
    let tried = async {
        let practice @ Practice { game, seed, .. } = &Practice::new(staging)?;
        let (mut player, mut hearing) =
            (lobby.admit(entrant).await?, practice.hearing(seat).clone());
        let asked = hearing.awaits(game);
        while let Some(ask) =
            hearing.ask(game, &staging.briefings).filter(|ask| Some(ask.seat) == asked)
        {
            let topic = Topic::Scenario { ask: &ask, game, hearing: &hearing };
            let reply = player.ask(&Question { topic, deadline, practice: true, seed }).await;
            let reply = reply.map_err(|silence| anyhow!("{silence}"))?;
            trial.attempts.extend(hearing.hear(game, &staging.briefings, reply).cloned());
        }
        let last = trial.attempts.last().context("nobody is asked on the first turn")?;
        Ok::<_, anyhow::Error>((last.rejection.is_none(), describe(last)))
    };
    (trial.passed, trial.detail) =
        tried.await.unwrap_or_else(|error| (false, format!("{error:#}")));
    trial
}
