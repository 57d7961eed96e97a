//! Asks a scenario's seats, one at a time. The engine says whom, and what becomes of each reply.

use anyhow::{Context, Result, bail};
use gyoji_scenario::{Absence, Event, Mode, Play, transcript::Exchange};
use tokio::time::Instant;

use super::{
    Audience, Sitting,
    night::{self, NightCover},
    person::{Onlooker, why_not_taken},
};
use crate::{
    clock,
    players::{Player, Question, Setback, Silence, Topic},
    say::say,
    secrets,
    table::{Entry, Money, Purse, Terms, Upshot, effort},
};

/// With no person to give up, a narrator that keeps failing would be paid until the turns ran out.
const NOT_TAKEN_IN_A_ROW_MAX: u32 = 3;

/// Plays to the end, and gives the log. After any error, the game can be resumed.
/// `players` are found by name, and `audience` holds the seats of people.
pub async fn play(
    mut sitting: Sitting,
    players: &mut [Player],
    audience: &mut Audience,
    terms: Terms,
    purse: &Purse,
) -> Result<String> {
    let leaving = audience.leaving();
    // People may be reading the terminal, where a name by night or a refusal would betray a role.
    let onlooker = audience.is_empty().then(|| Onlooker::new(sitting.recorder.game().scenario()));
    let is_table = sitting.recorder.game().mode() == Mode::Table;
    let cover = (is_table && !audience.is_empty()).then(NightCover::default);
    let driver = Driver { sitting: &mut sitting, players, audience, purse, onlooker, cover };
    let played = tokio::select! {
        // An answer that was sent just before "Save and stop" is saved.
        biased;
        played = driver.play(terms) => played,
        left = leaving => Err(left.into()),
    };
    let log = played.and_then(|()| sitting.finish());
    if let Err(error) = &log {
        audience.dismiss(error, purse.spent()).await;
    }
    log
}

struct Driver<'a> {
    sitting: &'a mut Sitting,
    players: &'a mut [Player],
    audience: &'a mut Audience,
    purse: &'a Purse,
    /// Set if no person plays.
    onlooker: Option<Onlooker>,
    /// Set if a person plays at a table.
    cover: Option<NightCover>,
}

impl Driver<'_> {
    async fn play(mut self, terms: Terms) -> Result<()> {
        if terms != self.sitting.terms {
            self.sitting.record(Entry::Amended(terms))?;
        }
        let mut not_taken = 0;
        while !self.sitting.is_over() {
            self.audience.show(self.sitting);
            let awaited = self.sitting.hearing.awaits(self.sitting.recorder.game());
            if let Some(cover) = &mut self.cover {
                cover.before_asking(awaited, self.sitting, self.players, self.purse).await?;
            } else if let Some(seat) = awaited {
                self.purse.allows(&self.sitting.charter.seats[seat])?;
            }
            match awaited {
                Some(seat) => self.hear(seat).await?,
                None => not_taken = if self.close_turn()? { 0 } else { not_taken + 1 },
            }
            let gives_up = self.onlooker.is_some() && not_taken == NOT_TAKEN_IN_A_ROW_MAX;
            if gives_up && !self.sitting.is_over() {
                bail!("the narrator failed on {not_taken} turns in a row");
            }
        }
        self.audience.show(self.sitting);
        if self.onlooker.is_some() && self.purse.spent() != Money::default() {
            say(format!("{} spent so far", self.purse.spent()));
        }
        Ok(())
    }

    async fn hear(&mut self, seat: usize) -> Result<()> {
        let entry = match self.audience.ask(seat, self.sitting).await? {
            Some(reply) => Entry::Replied { seat, reply },
            None => self.ask(seat).await?,
        };
        let upshot = self.sitting.record(entry)?;
        let entrant = &self.sitting.charter.seats[seat];
        if let (Upshot::Heard(exchange), Some(onlooker)) = (upshot, &self.onlooker)
            && !entrant.player.is_bot()
        {
            onlooker.progress(&format!("{} (seat {seat}): {}", entrant.name, describe(&exchange)));
        }
        Ok(())
    }

    async fn ask(&mut self, seat: usize) -> Result<Entry<Play>> {
        let Sitting { charter, hearing, terms, recorder, .. } = &*self.sitting;
        let (game, name) = (recorder.game(), &charter.seats[seat].name);
        let player = self.players.iter_mut().find(|player| player.entrant.name == *name);
        let player = player.with_context(|| format!("\"{name}\" holds a seat, but is not here"))?;
        let ask = hearing.ask(game, &charter.lineage.briefings).expect("the seat is awaited");
        let question = Question {
            topic: Topic::Scenario { ask: &ask, game, hearing },
            deadline: Instant::now() + terms.turn_time,
            practice: false,
            seed: &charter.seed,
        };
        // Then nothing that befalls the question may show, not even without a name.
        let is_secret = self.cover.is_some() && night::is_night(game);
        let (audience, onlooker) = (&*self.audience, &self.onlooker);
        let tell = |setback: &Setback| match onlooker {
            Some(onlooker) => onlooker.progress(&format!("{name}: {setback}")),
            None if is_secret => {}
            None => audience.tell_setback(ask.who, setback),
        };
        let answer = player.ask_telling(&question, &tell).await;
        self.audience.end_setback();
        let silence = match answer {
            Ok(reply) => {
                self.purse.pay(Money::of([&reply]));
                if let Some(cover) = &mut self.cover {
                    cover.note_reply(seat, &reply, game);
                }
                return Ok(Entry::Replied { seat, reply });
            }
            // A referee restarted without its keys must not play on as if the players had left.
            Err(Silence::BadKey(why)) if !player.has_replied && !is_secret => {
                bail!("{name} cannot play: {why}")
            }
            Err(silence) => silence,
        };
        match (&self.onlooker, ask.who) {
            (Some(onlooker), _) => onlooker.progress(&format!("{name} (seat {seat}): {silence}")),
            (None, Some(who)) if !is_secret => self.audience.tell_silence(who, &silence),
            // A narrator's silence is told as the reason why the turn was not taken.
            (None, _) => {}
        }
        let why = if silence == Silence::Late { Absence::Missing } else { Absence::Unavailable };
        Ok(Entry::Silent { seat, why, words: silence.to_string() })
    }

    /// Plays the turn, and says whether it was taken.
    fn close_turn(&mut self) -> Result<bool> {
        let known = self.sitting.recorder.game().history().len();
        let (inputs, transcript) = self.sitting.hearing.clone().close();
        self.sitting.record(Entry::Closed { at: clock::now(), salt: secrets::salt()? })?;
        let game = self.sitting.recorder.game();
        let is_taken = game.history()[known..].iter().all(|told| told.event != Event::NotTaken);
        if !is_taken {
            let note = why_not_taken(&inputs, Some(&transcript), game.scenario().language);
            self.audience.tell(&note);
            self.onlooker.iter().for_each(|onlooker| onlooker.note(&note));
        }
        self.onlooker.iter().for_each(|onlooker| onlooker.announce(game, known));
        Ok(is_taken)
    }
}

pub(super) fn describe(Exchange { reply, rejection, .. }: &Exchange) -> String {
    let effort = effort(reply.as_ref().map(|reply| reply.usage).unwrap_or_default());
    match rejection {
        None => format!("accepted ({effort})"),
        Some(why) => format!("refused ({effort}). {:.240}", why.replace('\n', " ")),
    }
}
