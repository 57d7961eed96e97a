//! The clock of a match.

use std::{path::Path, time::Duration};

use anyhow::{Result, anyhow};
use futures_util::future::{join, try_join};
use gyoji_core::count;
use gyoji_skirmish::{Answer, Clock, Lapse, Match, Slot, bots, clock};
use tokio::time::{Instant, sleep_until};

use super::{
    charter::{Charter, Said},
    contestant::{Allowance, Contestant},
    scribe::{Played, Saved, Scribe, Scroll},
};
use crate::{
    say::say,
    table::{Money, Purse},
};

/// How often the terminal hears of a match that takes its time.
const NEWS: Duration = Duration::from_secs(20);
const LAPSES_SHOWN: usize = 4;

pub(super) struct Bout<'a> {
    charter: &'a Charter,
    purse: &'a Purse,
    game: Match,
    players: [Contestant; 2],
    has_started: bool,
}

type Heard = ([Answer; 2], Vec<Said>);

/// Such a match takes a moment and costs nothing, so it needs no journal.
pub fn between_bots(charter: &Charter) -> Result<Played> {
    let bots = [0, 1].map(|seat| charter.seats[seat].player.skirmish_bot().expect("both are bots"));
    let mut recorder = charter.recorder()?;
    bots::play_into(&mut recorder, bots, &charter.seed).map_err(|fault| anyhow!(fault))?;
    Ok(Played::of(&recorder, Money::default()))
}

/// Plays a new match. Nothing is written, and `make_room` is not called, until
/// both players have had their start-up.
pub async fn begin(
    log: &Path,
    charter: &Charter,
    purse: &Purse,
    make_room: impl FnOnce() -> Result<()>,
) -> Result<Played> {
    let mut bout = Bout::new(charter, purse).await?;
    let first = bout.hear().await?;
    make_room()?;
    bout.play(Scroll::begin(log, charter)?, Some(first)).await
}

pub async fn resume(
    Saved { charter, ticks, replies, scroll }: Saved,
    purse: &Purse,
) -> Result<Played> {
    let mut bout = Bout::new(&charter, purse).await?;
    for answers in &ticks {
        bout.players.iter_mut().for_each(|player| player.recall(&bout.game, &replies));
        bout.game.advance(answers).map_err(|fault| anyhow!("the journal is damaged: {fault}"))?;
    }
    bout.play(scroll, None).await
}

impl<'a> Bout<'a> {
    pub async fn new(charter: &'a Charter, purse: &'a Purse) -> Result<Self> {
        let game = Match::new(charter.setup.clone(), &charter.seed.key(0))
            .map_err(|fault| anyhow!(fault))?;
        let mut switchboard = None;
        let one = Contestant::admit(charter, &game, Slot::One, &mut switchboard).await?;
        let two = Contestant::admit(charter, &game, Slot::Two, &mut switchboard).await?;
        Ok(Self { charter, purse, game, players: [one, two], has_started: false })
    }

    fn tick_time(&self) -> Duration {
        Duration::from_millis(self.game.setup().tick_ms.into())
    }

    /// Puts the open tick to both players at once.
    pub async fn hear(&mut self) -> Result<Heard> {
        self.players.iter().try_for_each(|player| player.may_be_asked(self.purse))?;
        let usual = match self.game.setup().clock {
            Clock::Lockstep => self.charter.terms.turn_time,
            Clock::Realtime => self.tick_time() * 9 / 10,
        };
        let is_first = !std::mem::replace(&mut self.has_started, true);
        let time = Allowance { usual, startup: is_first.then_some(self.charter.timing.startup) };
        let ([one, two], game) = (&mut self.players, &self.game);
        let (one, two) =
            try_join(one.answer(game, time, self.purse), two.answer(game, time, self.purse))
                .await?;
        let said = |(seat, reply): (u8, Option<_>)| {
            Some(Said { tick: game.tick(), seat, reply: reply?, abridged: false })
        };
        Ok(([one.0, two.0], (0..).zip([one.1, two.1]).filter_map(said).collect()))
    }

    async fn play(mut self, scroll: Scroll, first: Option<Heard>) -> Result<Played> {
        let mut scribe = Scribe::new(scroll);
        let ran = self.run(&mut scribe, first).await;
        let [one, two] = self.players;
        join(one.part(&self.game), two.part(&self.game)).await;
        let played = scribe.finish()?;
        ran?;
        for (slot, seat) in Slot::BOTH
            .into_iter()
            .zip(&self.charter.seats)
            .filter(|(_, seat)| !seat.player.is_bot())
        {
            say(format!("  {}: {}", seat.name, conduct(&self.game, slot)));
        }
        Ok(played)
    }

    async fn run(&mut self, scribe: &mut Scribe, mut first: Option<Heard>) -> Result<()> {
        let (mut opened, mut told) = (None, Instant::now());
        while self.game.ending().is_none() {
            let (answers, replies) = match first.take() {
                Some(heard) => heard,
                None => self.hear().await?,
            };
            self.game.advance(&answers).map_err(|fault| anyhow!(fault))?;
            scribe.note(&self.game, answers, replies)?;
            let now = Instant::now();
            if now - told >= NEWS {
                let [one, two] = Slot::BOTH.map(|slot| self.game.conduct(slot).passes());
                say(format!("  {}, with {one} and {two} ticks missed", clock(self.game.game_ms())));
                told = now;
            }
            if self.game.setup().clock == Clock::Realtime {
                // A referee that has fallen behind does not make the time up at the players' cost.
                sleep_until(*opened.insert(now.max(opened.unwrap_or(now) + self.tick_time())))
                    .await;
            }
        }
        Ok(())
    }
}

/// "410 actions accepted, 12 rejected, 3 ticks missed (train: gold 12, late 3)"
fn conduct(game: &Match, slot: Slot) -> String {
    let conduct = game.conduct(slot);
    let mut lapses = Vec::from_iter(&conduct.lapses);
    lapses.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.count));
    let commonest = lapses.iter().take(LAPSES_SHOWN).map(|(lapse, tally)| match lapse {
        Lapse::Passed(pass) => format!("{} {}", pass.name(), tally.count),
        Lapse::Rejected(command, reason) => format!("{command}: {} {}", reason.name(), tally.count),
    });
    let commonest = if lapses.is_empty() {
        String::new()
    } else {
        format!(" ({})", Vec::from_iter(commonest).join(", "))
    };
    let (accepted, passes) = (count(conduct.accepted, "action"), count(conduct.passes(), "tick"));
    format!("{accepted} accepted, {} rejected, {passes} missed{commonest}", conduct.rejected())
}
