//! How a running game is shown: in the terminal, to the people who play it, or to a calling program.

use anyhow::{Result, bail};
use futures_util::future::{FutureExt, LocalBoxFuture, pending, ready};
use gyoji_core::{GameInfo, Reply, Usage};
use gyoji_games::{Played, TurnState};

use crate::{
    budget::{Account, Paused},
    money::Spent,
    players::{Player, Setback, Silence},
    say::say,
    terms::Terms,
};

/// What happens to one seat.
pub enum Event<'a> {
    /// It has replied, and `words` say what came of that. A built-in bot's replies are not told.
    Replied { reply: &'a Reply, is_played: bool, words: &'a str },
    /// It is still waited for, after a failure.
    Setback(&'a Setback),
    /// It is no longer waited for.
    Silent(&'a Silence),
    /// Anything else that is worth a line.
    Remark(&'a str),
}

/// What is about to be asked in a game of turns.
pub struct NextQuestion<'a> {
    /// None are, when the turn is about to be played.
    pub awaited: &'a [usize],
    pub state: &'a dyn TurnState,
    /// By seat.
    pub players: &'a mut [Player],
    pub terms: Terms,
    pub account: Account<'a>,
}

impl NextQuestion<'_> {
    /// Pauses the game if one of these seats is a model's, and the spending cap is reached.
    pub fn check_budget(&self, seats: &[usize]) -> Result<(), Paused> {
        if seats.iter().any(|&seat| self.players[seat].entrant.is_model()) {
            self.account.budget.check()?;
        }
        Ok(())
    }
}

/// Every method has a default, which prints plain lines and seats no person.
pub trait Presenter {
    /// A line about the game as a whole.
    fn progress(&mut self, line: &str) {
        say(line);
    }

    fn show(&mut self, seat: usize, name: &str, event: Event<'_>) {
        say(format!("  {}", event.line(seat, name)));
    }

    /// Comes before each question, and before each turn is played. An error stops the game.
    fn before_asking<'a>(&'a mut self, next: NextQuestion<'a>) -> LocalBoxFuture<'a, Result<()>> {
        ready(next.check_budget(next.awaited).map_err(Into::into)).boxed_local()
    }

    /// Whether it must not show who is being asked. Then that player's faults cannot stop the game.
    fn is_asking_in_secret(&self) -> bool {
        false
    }

    fn ask_person<'a>(
        &'a mut self,
        _seat: usize,
        _state: &'a dyn TurnState,
    ) -> LocalBoxFuture<'a, Result<Reply>> {
        async { bail!("this game cannot seat a person") }.boxed_local()
    }

    /// An error stops the game.
    fn turn_played(&mut self, state: &dyn TurnState, _played: &Played, spent: Spent) -> Result<()> {
        self.progress(&format!("  Turn {} is played{}", state.turns(), spent.so_far()));
        Ok(())
    }

    /// Comes true when a person asks to stop.
    fn stop_request(&self) -> LocalBoxFuture<'static, ()> {
        pending().boxed_local()
    }

    /// The game has ended with this log, or has stopped and is saved. Returns once everyone has left.
    fn close<'a>(
        self: Box<Self>,
        _ending: Result<&'a str, &'a anyhow::Error>,
        _spent: Spent,
    ) -> LocalBoxFuture<'a, Result<()>> {
        ready(Ok(())).boxed_local()
    }
}

pub struct PlainPresenter;

impl Presenter for PlainPresenter {}

impl Event<'_> {
    pub fn words(&self) -> String {
        match self {
            Self::Replied { words, .. } | Self::Remark(words) => (*words).into(),
            Self::Setback(setback) => setback.to_string(),
            Self::Silent(silence) => silence.to_string(),
        }
    }

    pub fn line(&self, seat: usize, name: &str) -> String {
        match self {
            Self::Replied { .. } | Self::Silent(_) => {
                format!("{name} (seat {seat}): {}", self.words())
            }
            Self::Setback(_) | Self::Remark(_) => format!("{name}: {}", self.words()),
        }
    }
}

/// "12.3 s, 2410 tokens in, 388 out"
fn effort(usage: Usage) -> String {
    let tokens = usage
        .input_tokens
        .zip(usage.output_tokens)
        .map(|(input, output)| format!(", {input} tokens in, {output} out"));
    format!("{:.1} s{}", f64::from(usage.milliseconds) / 1000.0, tokens.unwrap_or_default())
}

/// What came of a reply, in one short line.
pub(super) fn describe(game: &GameInfo, usage: Usage, rejection: Option<&str>) -> String {
    let ([played, rejected], effort) = (game.reply_words, effort(usage));
    match rejection {
        None => format!("{played} ({effort})"),
        Some(why) => {
            let why = why.replacen("\n-", "", 1).replace("\n-", ";").replace('\n', " ");
            format!("{rejected} ({effort}). {why:.240}")
        }
    }
}
