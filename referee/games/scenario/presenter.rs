//! Shows a scenario's game to the people who play it or, if there are none, in the terminal.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use futures_util::future::{FutureExt, LocalBoxFuture};
use gyoji_core::Reply;
use gyoji_games::{Played, TurnState, TypedTurns};
use gyoji_scenario::{Mode, Play};

use super::{
    audience::Audience,
    night::NightCover,
    person::{BrowserOptions, Onlooker, why_not_taken},
};
use crate::{
    money::Spent,
    play::{Event, GameRun, NextQuestion, Presenter},
    players::Cause,
    say::say,
};

/// With no person to give up, a narrator that keeps failing would be paid until the turns ran out.
const NOT_TAKEN_IN_A_ROW_MAX: u32 = 3;

pub struct Storyteller {
    audience: Audience,
    /// Set if no person plays. A name by night, or a refusal, would tell a person someone's role.
    onlooker: Option<Onlooker>,
    /// Set if a person plays at a table.
    cover: Option<NightCover>,
    /// The character whose player is being asked. The narrator has none.
    asked: Option<String>,
    /// Why the narrator gave no reply on this turn, if it gave none.
    narrators_silence: Option<Cause>,
    /// How many turns in a row were not taken.
    not_taken: u32,
    /// How much of the game's history has been told.
    told: usize,
}

impl Storyteller {
    pub fn new(
        run: &GameRun,
        log: &Path,
        browser_options: &BrowserOptions,
        resumed: Option<&[String]>,
    ) -> Result<Self> {
        let typed = TypedTurns::<Play>::of(run.state().context("a scenario has turns")?);
        let (game, seats) = (typed.game(), &run.config.seats);
        let audience = match resumed {
            Some(options) => Audience::resumed(run, typed, log, browser_options, options)?,
            None => Audience::of(seats, game.setup(), log, browser_options)?,
        };
        Ok(Self {
            onlooker: audience.is_empty().then(|| Onlooker::new(game.scenario())),
            cover: (game.mode() == Mode::Table && !audience.is_empty()).then(NightCover::default),
            audience,
            asked: None,
            narrators_silence: None,
            not_taken: 0,
            told: game.history().len(),
        })
    }
}

impl Presenter for Storyteller {
    fn show(&mut self, seat: usize, name: &str, event: Event<'_>) {
        match (&event, &mut self.cover) {
            (Event::Replied { reply, .. }, Some(cover)) => cover.note_time(seat, reply),
            (Event::Silent(silence), _) if self.asked.is_none() => {
                self.narrators_silence = Some(silence.cause);
            }
            _ => {}
        }
        match (&self.onlooker, &event, &self.asked) {
            (Some(onlooker), ..) => onlooker.progress(&event.line(seat, name)),
            _ if self.is_asking_in_secret() => {}
            (None, Event::Setback(setback), who) => {
                self.audience.tell_setback(who.as_deref(), setback)
            }
            // A narrator's silence is told as the reason why the turn was not taken.
            (None, event, who) => {
                self.audience.end_setback();
                if let (Event::Silent(silence), Some(who)) = (event, who) {
                    self.audience.tell_silence(who, silence);
                }
            }
        }
    }

    fn before_asking<'a>(&'a mut self, next: NextQuestion<'a>) -> LocalBoxFuture<'a, Result<()>> {
        let typed = TypedTurns::<Play>::of(next.state);
        self.audience.show(typed);
        let asked = next.awaited.first().and_then(|&seat| typed.game().setup().character(seat));
        self.asked = asked.map(Into::into);
        async move {
            match &mut self.cover {
                Some(cover) => cover.before_asking(next).await,
                None => Ok(next.check_budget(next.awaited)?),
            }
        }
        .boxed_local()
    }

    fn is_asking_in_secret(&self) -> bool {
        self.cover.as_ref().is_some_and(NightCover::is_night)
    }

    fn ask_person<'a>(
        &'a mut self,
        seat: usize,
        state: &'a dyn TurnState,
    ) -> LocalBoxFuture<'a, Result<Reply>> {
        self.audience.ask(seat, TypedTurns::of(state)).boxed_local()
    }

    fn turn_played(&mut self, state: &dyn TurnState, played: &Played, spent: Spent) -> Result<()> {
        let (typed, (inputs, events, transcript)) =
            (TypedTurns::<Play>::of(state), TypedTurns::<Play>::played(played));
        let (game, silence) = (typed.game(), self.narrators_silence.take());
        if events.iter().any(|told| told.event == gyoji_scenario::Event::NotTaken) {
            let note = why_not_taken(inputs, Some(transcript), silence, game.scenario().language);
            self.audience.tell(&note);
            self.onlooker.iter().for_each(|onlooker| onlooker.note(&note));
            self.not_taken += 1;
        } else {
            self.not_taken = 0;
        }
        self.audience.show(typed);
        let Some(onlooker) = &self.onlooker else { return Ok(()) };
        onlooker.announce(game, std::mem::replace(&mut self.told, game.history().len()));
        if state.is_over() && !spent.cost.is_zero() {
            say(format!("{spent} spent so far"));
        }
        ensure!(
            state.is_over() || self.not_taken < NOT_TAKEN_IN_A_ROW_MAX,
            "the narrator failed on {} turns in a row",
            self.not_taken
        );
        Ok(())
    }

    fn stop_request(&self) -> LocalBoxFuture<'static, ()> {
        self.audience.leaving().boxed_local()
    }

    fn close<'a>(
        self: Box<Self>,
        ending: Result<&'a str, &'a anyhow::Error>,
        spent: Spent,
    ) -> LocalBoxFuture<'a, Result<()>> {
        async move {
            match ending {
                Ok(log) => self.audience.close(log).await?,
                Err(why) => self.audience.dismiss(why, spent.cost).await,
            }
            Ok(())
        }
        .boxed_local()
    }
}
