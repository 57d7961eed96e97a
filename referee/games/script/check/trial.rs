//! One game between bots, in which every function of the script is also put to work.

use std::time::Duration;

use gyoji_core::{Game, Playable, Seed, excerpt};
use gyoji_script::{Data, Failure, Outcome, ScriptGame, Setup};
use serde_json::{Value, json};

/// A fault that the script has.
#[derive(Clone)]
pub struct Flaw {
    /// An error aborts a real game. A warning only spoils how it looks.
    pub is_error: bool,
    pub function: Option<String>,
    pub line: Option<u32>,
    pub message: String,
    /// The moves that led to it, and what the script printed.
    pub details: Vec<String>,
}

impl Flaw {
    pub fn error(failure: &Failure) -> Self {
        let Failure { function, line, .. } = failure.clone();
        Self {
            is_error: true,
            function,
            line,
            message: failure.message().into(),
            details: Vec::new(),
        }
    }

    fn warning(failure: &Failure) -> Self {
        Self { is_error: false, ..Self::error(failure) }
    }
}

#[derive(Default)]
pub struct Trial {
    /// `None` if it was aborted.
    pub outcome: Option<Outcome>,
    pub turns: usize,
    pub decisions: usize,
    pub work: u64,
    pub is_dealt: bool,
    pub printed: String,
    pub flaws: Vec<Flaw>,
}

/// A trial, with what `gyoji play` needs to repeat it.
pub struct Played {
    pub trial: Trial,
    pub seed: String,
    pub bots: Vec<String>,
    /// `None` if it was thorough.
    pub time: Option<Duration>,
}

impl Trial {
    /// Unless `is_thorough`, it calls only what a game between bots does.
    pub fn play(setup: &Setup, bots: &[&str], seed: &Seed, is_thorough: bool) -> Self {
        let mut trial = Self::default();
        let mut game = match ScriptGame::new(setup, bots.len(), &seed.key(0)) {
            Ok(game) => game,
            Err(failure) => return Self { flaws: vec![Flaw::error(&failure)], ..trial },
        };
        let mut stranger = None;
        loop {
            if is_thorough {
                trial.look_at(&game);
                stranger = game
                    .waiting()
                    .iter()
                    .find_map(|&seat| trial.question(&game, seat, seed).ok()?);
            }
            if stranger.is_some()
                || game.outcome().is_some()
                || game.play_bots_turn(bots, seed).is_err()
            {
                break;
            }
        }
        if let Some((failure, report)) = game.failure().zip(game.abort_report()) {
            let details = report.lines().skip(1).map(Into::into).collect();
            trial.flaws.push(Flaw { details, ..Flaw::error(failure) });
        }
        trial.flaws.extend(stranger);
        Self {
            outcome: game.outcome(),
            turns: game.history().len(),
            decisions: game.history().iter().map(Vec::len).sum(),
            work: game.work(),
            is_dealt: game.is_dealt(),
            printed: game.printed(),
            ..trial
        }
    }

    fn warn(&mut self, failure: &Failure) {
        if !self.flaws.iter().any(|flaw| flaw.function == failure.function) {
            self.flaws.push(Flaw::warning(failure));
        }
    }

    /// Draws the game for an onlooker, and for one seat after another.
    fn look_at(&mut self, game: &ScriptGame) {
        for seat in [None, Some(game.history().len() % game.seats())] {
            if let Err(failure) = game.program().picture(game.state(), seat, game.seats()) {
                self.warn(&failure);
            }
        }
    }

    /// Does all that a referee may do as it asks a seat. A failure stays in the game.
    fn question(
        &mut self,
        game: &ScriptGame,
        seat: usize,
        seed: &Seed,
    ) -> Result<Option<Flaw>, Failure> {
        let (question, turn) = (game.question(seat)?, game.history().len());
        let fallback =
            game.fallback(seat, seed.derive("trial").key(turn as u32).stream(seat as u64))?;
        if let Err(failure) = game.program().describe(&question.view, &fallback) {
            self.warn(&failure);
        }
        let odd = odd_moves();
        let odd = Data::of(&odd[turn % odd.len()]).expect("it is fit for a log");
        let is_unlisted = question.moves.is_some_and(|moves| !moves.contains(&odd));
        let is_let_through =
            game.judge(seat, &odd)?.is_ok() && is_unlisted && question.schema.is_none();
        Ok(is_let_through.then(|| Flaw {
            is_error: true,
            function: Some("check".into()),
            line: None,
            message: format!(
                "check() allows {}, which is not among moves(), so a player could have apply() called with it",
                excerpt(odd.text())
            ),
            details: Vec::new(),
        }))
    }
}

/// What a confused player might send.
fn odd_moves() -> [Value; 7] {
    [
        json!("nonsense"),
        json!(-987),
        json!({}),
        json!([]),
        json!(987_654),
        json!(true),
        json!({ "a": [] }),
    ]
}
