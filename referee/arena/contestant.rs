//! One slot's player, of any kind.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use gyoji_core::Reply;
use gyoji_skirmish::{Answer, Clock, Match, Pass, Slot, bots::Mind, protocol};
use tokio::time::Instant;

use super::{
    charter::{Charter, Said},
    link::{Link, Socket},
};
use crate::{
    players::{Entrant, Setback, Silence, Spec, Switchboard, model::Model, process::Launcher},
    say::say,
    table::{Money, Paused, Purse},
};

/// After so many time-outs in a row, lockstep stops waiting for a program until it is heard from
/// again, and pauses for a model.
const SILENCES_MAX: u32 = 5;

pub struct Contestant {
    entrant: Entrant,
    slot: Slot,
    kind: Kind,
    silences: u32,
    /// How much longer it may be waited for.
    bank: Duration,
}

enum Kind {
    Bot(Mind),
    Linked(Link),
    Model { model: Box<Model>, briefing: String, memory: String },
}

/// The time that is allowed for one tick's answer.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub usual: Duration,
    /// In place of that for a program, on the first tick that this referee plays.
    pub startup: Option<Duration>,
}

impl Contestant {
    /// The first remote seat opens the switchboard.
    pub async fn admit(
        charter: &Charter,
        game: &Match,
        slot: Slot,
        switchboard: &mut Option<Switchboard<Socket>>,
    ) -> Result<Self> {
        let entrant @ Entrant { name, player, options, .. } = &charter.seats[slot as usize];
        let hello = || protocol::hello(game, slot).to_string();
        let kind = async {
            anyhow::Ok(match player {
                Spec::Exec(words) => Kind::Linked(Link::to_program(
                    name,
                    &Launcher::new(entrant, words, &charter.venue)?,
                    hello(),
                )?),
                Spec::Remote => {
                    let (link, socket) = Link::to_remote(name, hello());
                    let open = match switchboard {
                        Some(open) => open,
                        None => switchboard.insert(Switchboard::open(&charter.venue).await?),
                    };
                    open.seat(name, socket, false)?;
                    Kind::Linked(link)
                }
                Spec::Model { provider, model } => Kind::Model {
                    model: Model::new(provider, model, options)?.into(),
                    briefing: charter.briefing.clone(),
                    memory: String::new(),
                },
                _ => Kind::Bot(Mind::new(
                    player.skirmish_bot().context("it is no player of Skirmish")?,
                    game.setup(),
                    slot,
                    &charter.seed,
                )),
            })
        };
        let kind = kind.await.with_context(|| format!("{name} cannot play"))?;
        Ok(Self {
            entrant: entrant.clone(),
            slot,
            kind,
            silences: 0,
            bank: charter.timing.bank.unwrap_or(Duration::MAX),
        })
    }

    /// Goes through a tick that was played before the match was resumed.
    pub fn recall(&mut self, game: &Match, replies: &[Said]) {
        match &mut self.kind {
            Kind::Bot(mind) => drop(mind.answer(game, self.slot)),
            Kind::Linked(_) => {}
            Kind::Model { memory, .. } => {
                let own = replies
                    .iter()
                    .find(|said| (said.tick, said.seat) == (game.tick(), self.slot as u8));
                if let Some((_, Some(noted))) =
                    own.and_then(|said| protocol::read_reply(&said.reply))
                {
                    *memory = noted;
                }
            }
        }
    }

    pub fn may_be_asked(&self, purse: &Purse) -> Result<(), Paused> {
        if self.entrant.is_model() && self.silences >= SILENCES_MAX {
            return Err(Paused::Because(format!(
                "{} has not answered for {SILENCES_MAX} ticks",
                self.entrant.name
            )));
        }
        purse.allows(&self.entrant)
    }

    /// It fails only at start-up, for a player that plainly cannot play.
    pub async fn answer(
        &mut self,
        game: &Match,
        time: Allowance,
        purse: &Purse,
    ) -> Result<(Answer, Option<Reply>)> {
        let (name, slot, asked) = (&self.entrant.name, self.slot, Instant::now());
        let (heard, reply) = match &mut self.kind {
            Kind::Bot(mind) => return Ok((mind.answer(game, slot), None)),
            Kind::Linked(link) => {
                let is_lockstep = game.setup().clock == Clock::Lockstep;
                let is_given_up = is_lockstep && self.silences >= SILENCES_MAX;
                let wait = time.startup.unwrap_or(if is_given_up {
                    Duration::ZERO
                } else {
                    time.usual.min(self.bank)
                });
                link.send(protocol::obs(&game.view(slot), wait.as_millis() as u64));
                let heard = link
                    .listen(
                        game.tick(),
                        Instant::now() + wait,
                        is_lockstep && time.startup.is_none(),
                    )
                    .await;
                if time.startup.is_none() {
                    self.bank = self.bank.saturating_sub(asked.elapsed());
                } else if heard.is_err()
                    && link.has_ended()
                    && let Some(status) =
                        link.exit_status().await.filter(|status| !status.success())
                {
                    bail!("{name} cannot play: it ended before its first answer ({status})");
                }
                let is_silent = matches!(heard, Err(Pass::Late | Pass::Missing))
                    && !(is_given_up && link.has_stirred);
                self.silences = if is_silent { self.silences + 1 } else { 0 };
                (heard, None)
            }
            Kind::Model { model, briefing, memory } => {
                let (prompt, tell) =
                    (protocol::prompt(game, slot, briefing, memory), |news: &str| {
                        say(format!("  {name}: {news}"))
                    });
                let retell = |setback: &Setback| tell(&setback.to_string());
                match model
                    .ask(&prompt, &protocol::reply_schema(), asked + time.usual, &retell)
                    .await
                {
                    Ok(reply) => {
                        purse.pay(Money::of([&reply]));
                        self.silences = 0;
                        let (actions, noted) = protocol::read_reply(&reply).unzip();
                        noted.flatten().into_iter().for_each(|noted| *memory = noted);
                        (actions.ok_or(Pass::Garbled), Some(reply))
                    }
                    Err(
                        silence @ (Silence::BadKey(_)
                        | Silence::Refused(_)
                        | Silence::Unreachable(_)),
                    ) if time.startup.is_some() => {
                        bail!("{name} cannot play: {silence}")
                    }
                    Err(silence) => {
                        tell(&silence.to_string());
                        self.silences += 1;
                        (
                            Err(if silence == Silence::Late { Pass::Late } else { Pass::Missing }),
                            None,
                        )
                    }
                }
            }
        };
        Ok((
            heard.map_or_else(Answer::Passed, |actions| {
                Answer::of(actions, game.conduct(slot).actions_read())
            }),
            reply,
        ))
    }

    pub async fn part(self, game: &Match) {
        if let Kind::Linked(link) = self.kind {
            link.part(protocol::end(game, self.slot).map(|end| end.to_string())).await;
        }
    }
}
