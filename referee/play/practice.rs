//! Trying a player in a practice game, with the very requests that a real one makes.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures_util::future::join_all;
use gyoji_core::{
    Absence, Finish, Instructions, LiveMatch, Meta, Reply, Request, Salt, Seed, TickAnswer, Usage,
    count,
};
use gyoji_games::{Closing, RawOpening, Rules, State, TurnState};
use serde::Serialize;
use serde_json::{Map, Value, value::RawValue};
use tokio::time::Instant;

use super::{
    presenter::describe,
    real_time::{Seat, Wait},
};
use crate::{
    budget::Account,
    players::{Cause, Entrant, Lobby, Player, Question, Setback, Silence},
    say::say,
    terms::Timing,
};

/// How long a check may take, if a turn is longer.
const CHECK_TIME: Duration = Duration::from_mins(10);
/// A refusal comes at once, so a model that takes longer than this has a good key and name.
const FIRST_TRY_TIME: Duration = Duration::from_mins(1);
/// How far bots play, and from how many seeds, to reach a kind of question. One that they do not
/// reach is not tried.
const SEARCH_TURNS: u32 = 40;
const SEARCH_SEEDS: u32 = 8;
const NAMES: [&str; 6] = ["red", "blue", "gold", "green", "violet", "grey"];

/// A game like a real one, but with a seed and names of its own.
pub struct Practice<'a> {
    pub rules: &'a dyn Rules,
    pub start: Value,
    pub briefing: &'a str,
    pub seats: usize,
    pub turn_time: Duration,
    pub timing: Timing,
}

/// A compatibility check: a legal answer to each kind of question, within the tries that a turn allows.
#[derive(Serialize)]
pub struct Trial {
    pub name: String,
    pub passed: bool,
    pub detail: String,
    /// As a log would record them.
    pub attempts: Vec<Box<RawValue>>,
}

/// A practice game in which a seat is awaited.
struct Exercise {
    /// Set if the game has several kinds of question.
    kind: Option<&'static str>,
    state: Box<dyn TurnState>,
    seat: usize,
}

impl Practice<'_> {
    pub fn seed() -> Seed {
        Seed::from_text("practice")
    }

    fn state(&self, seed: Seed) -> Result<State> {
        self.state_with(vec![None; self.seats], seed)
    }

    /// `bots` has the name of each seat's built-in bot, if it is one.
    pub(super) fn state_with(&self, bots: Vec<Option<&str>>, seed: Seed) -> Result<State> {
        let name =
            |seat| NAMES.get(seat).map_or(format!("seat {seat}"), |&name: &&str| name.into());
        let names = Vec::from_iter((0..self.seats).map(name));
        let opening = RawOpening::unsigned(&names, &self.start, self.briefing, seed);
        self.rules.start(RawOpening { bots, ..opening }).map_err(|fault| anyhow!(fault))
    }

    /// The most turns, or ticks, that the game can have.
    pub fn turns_max(&self) -> Result<u32> {
        Ok(match self.state(Self::seed())? {
            State::Turns(state) => state.turns_max(),
            State::RealTime { log, .. } => log.ticks_max(),
        })
    }

    /// The game as a player in this seat is first asked, and the seat that it then answers for. That
    /// is another only if the first turn does not ask its own.
    fn first_question(&self, seat: usize) -> Result<(State, usize)> {
        let (mut state, seat) = (self.opened()?, seat % self.seats);
        let State::Turns(turns) = &mut state else { return Ok((state, seat)) };
        let first = *turns.awaited().first().context("nobody is asked in this game")?;
        while !turns.awaited().contains(&seat) {
            if self.play_bot(&mut **turns).is_none() {
                return Ok((self.opened()?, first));
            }
        }
        Ok((state, seat))
    }

    /// The game at the first turn that asks anyone.
    fn opened(&self) -> Result<State> {
        let mut state = self.state(Self::seed())?;
        while let State::Turns(turns) = &mut state
            && !turns.is_over()
            && turns.awaited().is_empty()
        {
            turns.aborted().map_or(Ok(()), Err)?;
            close_turn(&mut **turns)?;
        }
        Ok(state)
    }

    /// The kinds of question that a seat may be put, other than that of its first.
    fn later_kinds(&self, seat: usize) -> Result<Vec<&'static str>> {
        let (State::Turns(state), seat) = self.first_question(seat)? else { return Ok(Vec::new()) };
        let mut kinds = state.question_kinds(seat);
        kinds.retain(|&kind| Some(kind) != state.question_kind(seat));
        Ok(kinds)
    }

    /// Has bots play until some seat is put a question of this kind.
    fn exercise(&self, kind: &'static str) -> Result<Option<Exercise>> {
        for number in 0..SEARCH_SEEDS {
            let seed = Self::seed().derive(&number.to_string());
            let State::Turns(mut state) = self.state(seed)? else { break };
            while !state.is_over() && state.turns() < SEARCH_TURNS {
                let is_it = |&seat: &usize| state.question_kind(seat) == Some(kind);
                if let Some(seat) = state.awaited().into_iter().find(is_it) {
                    return Ok(Some(Exercise { kind: Some(kind), state, seat }));
                }
                if self.play_bot(&mut *state).is_none() {
                    close_turn(&mut *state)?;
                }
            }
        }
        Ok(None)
    }

    /// Has a built-in bot answer for the next seat that is awaited, if any is.
    fn play_bot(&self, state: &mut dyn TurnState) -> Option<()> {
        let seat = *state.awaited().first()?;
        let text = state.bot_reply(seat, self.rules.info().bots.first()?)?;
        state.submit(seat, Reply::new(text, Finish::Complete, Usage::default())).map(drop)
    }

    async fn ask(
        &self,
        player: &mut Player,
        request: &Request,
        deadline: Instant,
        account: Account<'_>,
    ) -> Result<Result<Reply, Silence>> {
        let (game, name) = (self.rules.info().name, player.entrant.name.clone());
        let (mut request, told) = (request.clone(), player.entrant.instructions.clone());
        request.prompt.system = Instructions::new([told]).after(request.prompt.system, 0);
        let tell = &|setback: &Setback| say(format!("  {name}: {setback}"));
        player
            .ask(&mut Question {
                game,
                request: &request,
                deadline,
                is_practice: true,
                account,
                may_pause: true,
                tell,
                signing: None,
            })
            .await
    }

    /// Sends one request to each of these players, which are models, and gives their answers.
    pub async fn ask_each<'p>(
        &self,
        seated: impl IntoIterator<Item = (usize, &'p mut Player)>,
        account: Account<'_>,
    ) -> Result<Vec<(usize, &'p Entrant, Result<Reply, Silence>)>> {
        let deadline = Instant::now() + self.turn_time.min(FIRST_TRY_TIME);
        let ask = async |(seat, player): (usize, &'p mut Player)| {
            let request = match self.first_question(seat)? {
                (State::Turns(state), asked) => state.request(asked).context("nobody is asked")?,
                (State::RealTime { live, .. }, asked) => live.request(asked, self.briefing),
            };
            let answer = self.ask(player, &request, deadline, account).await?;
            Ok((seat, &player.entrant, answer))
        };
        join_all(seated.into_iter().map(ask)).await.into_iter().collect()
    }

    /// Tries each model before a game. It fails only for what no later turn would mend: a wrong
    /// key, name, address or option. A model that is slow, or plays badly, may still play.
    pub async fn try_models(&self, players: &mut [Player], account: Account<'_>) -> Result<()> {
        let models = players.iter_mut().enumerate().filter(|(_, player)| player.entrant.is_model());
        let models = Vec::from_iter(models);
        if models.is_empty() {
            return Ok(());
        }
        account.budget.check()?;
        say("Trying each model once before the game");
        let (mut faults, mut answered) = (Vec::new(), Vec::new());
        for (seat, Entrant { name, .. }, answer) in self.ask_each(models, account).await? {
            match answer {
                Ok(_) => answered.push(seat),
                Err(silence @ Silence { cause: Cause::Late | Cause::Failing(_), .. }) => {
                    say(format!("  {name} (seat {seat}): {silence}; it plays all the same"));
                }
                Err(silence) => faults.push(format!("{name} (seat {seat}) cannot play: {silence}")),
            }
        }
        if faults.is_empty() {
            faults = self.try_later_kinds(players, &answered, account).await?;
        }
        if !faults.is_empty() {
            bail!("no game was begun. {}", faults.join("; "));
        }
        Ok(())
    }

    /// Puts each later kind of question once to the models in these seats, and gives the faults that
    /// no turn would mend. Of seats that have the same model and options, one answers for all.
    async fn try_later_kinds(
        &self,
        players: &mut [Player],
        seats: &[usize],
        account: Account<'_>,
    ) -> Result<Vec<String>> {
        let (mut tried, mut trials) = (Vec::new(), Vec::new());
        for (seat, player) in players.iter_mut().enumerate().filter(|(at, _)| seats.contains(at)) {
            let (entrant, kinds) = (&player.entrant, self.later_kinds(seat)?);
            let trial = (entrant.player.clone(), entrant.options.clone(), kinds.clone());
            if !tried.contains(&trial) {
                tried.push(trial);
                trials.push(self.try_kinds(seat, player, kinds, account));
            }
        }
        join_all(trials).await.into_iter().filter_map(Result::transpose).collect()
    }

    async fn try_kinds(
        &self,
        seat: usize,
        player: &mut Player,
        kinds: Vec<&'static str>,
        account: Account<'_>,
    ) -> Result<Option<String>> {
        let who = format!("{} (seat {seat})", player.entrant.name);
        for kind in kinds {
            let Some(Exercise { mut state, seat, .. }) = self.exercise(kind)? else { continue };
            account.budget.check()?;
            let request = state.request(seat).context("nobody is asked")?;
            let deadline = Instant::now() + self.turn_time.min(FIRST_TRY_TIME);
            let setback = match self.ask(player, &request, deadline, account).await? {
                Ok(reply) => {
                    let usage = reply.usage;
                    let submitted = state.submit(seat, reply).context("the seat is not awaited")?;
                    let Some(why) = submitted.rejection else { continue };
                    describe(self.rules.info(), usage, Some(&why)).trim_end().into()
                }
                Err(why @ Silence { cause: Cause::Late | Cause::Failing(_), .. }) => {
                    why.to_string()
                }
                Err(why) => return Ok(Some(format!("{who} cannot play a {kind}: {why}"))),
            };
            say(format!("  {who}, in a practice {kind}: {setback}; it plays all the same"));
        }
        Ok(None)
    }

    /// Whether a player can give a legal answer in this seat. It fails only if the account does.
    pub async fn check(
        &self,
        lobby: &Lobby,
        entrant: &Entrant,
        seat: usize,
        account: Account<'_>,
    ) -> Result<Trial> {
        let name = entrant.name.clone();
        let mut trial = Trial { name, passed: false, detail: String::new(), attempts: Vec::new() };
        let mut player = match lobby.admit(entrant).await {
            Ok(player) => player,
            Err(error) => return Ok(Trial { detail: format!("{error:#}"), ..trial }),
        };
        let deadline = Instant::now() + self.turn_time.min(CHECK_TIME);
        let (state, seat) = self.first_question(seat)?;
        let state = match state {
            State::Turns(state) => state,
            State::RealTime { mut live, .. } => {
                let answer = match entrant.is_model() {
                    true => {
                        let request = live.request(seat, self.briefing);
                        let answer = self.ask(&mut player, &request, deadline, account).await?;
                        answer
                            .map(|reply| live.read_reply(seat, &reply))
                            .map_err(|why| anyhow!("{why}"))
                    }
                    false => self.first_answer(lobby, entrant, &*live, seat).await,
                };
                return match answer {
                    Ok(answer) => self.judge_tick(trial, live, seat, answer),
                    Err(error) => Ok(Trial { detail: format!("{error:#}"), ..trial }),
                };
            }
        };
        let later = self.later_kinds(seat)?;
        let kind = state.question_kind(seat).filter(|_| !later.is_empty());
        let mut exercises = vec![Exercise { kind, state, seat }];
        for kind in later {
            exercises.extend(self.exercise(kind)?);
        }
        let mut details = Vec::new();
        for exercise in exercises {
            let label = exercise.kind.map(|kind| format!("{kind}: ")).unwrap_or_default();
            self.examine(&mut player, exercise, &mut trial, account).await?;
            details.push(label + &trial.detail);
            if !trial.passed {
                break;
            }
        }
        Ok(Trial { detail: details.join("; "), ..trial })
    }

    /// Gives a player all its tries at one question, and notes in `trial` what came of them.
    async fn examine(
        &self,
        player: &mut Player,
        Exercise { mut state, seat, .. }: Exercise,
        trial: &mut Trial,
        account: Account<'_>,
    ) -> Result<()> {
        let deadline = Instant::now() + self.turn_time.min(CHECK_TIME);
        while let Some(request) = state.request(seat) {
            let bot = player.entrant.player.bot();
            let answer = match bot.and_then(|bot| state.bot_reply(seat, bot)) {
                Some(text) => Ok(Reply::new(text, Finish::Complete, Usage::default())),
                None => self.ask(player, &request, deadline, account).await?,
            };
            let reply = match answer {
                Ok(reply) => reply,
                Err(silence) => {
                    (trial.passed, trial.detail) = (false, silence.to_string());
                    break;
                }
            };
            let usage = reply.usage;
            let submitted = state.submit(seat, reply).context("the seat is not awaited")?;
            trial.passed = submitted.rejection.is_none();
            trial.detail = describe(self.rules.info(), usage, submitted.rejection.as_deref());
            trial.attempts.push(submitted.record);
        }
        Ok(())
    }

    /// What a program does on the first tick. A built-in bot is known to answer.
    async fn first_answer(
        &self,
        lobby: &Lobby,
        entrant: &Entrant,
        live: &dyn LiveMatch,
        seat: usize,
    ) -> Result<TickAnswer> {
        let mut own = Seat { link: lobby.link(entrant, live, seat).await?, ..Seat::default() };
        own.ask_link(live, seat, Wait::Startup(self.timing.startup), None).await?;
        for complaint in own.link.iter().flat_map(|link| &link.complaints) {
            say(format!("  {}: {complaint}", entrant.name));
        }
        Ok(own.answer.unwrap_or(TickAnswer::Actions(RawValue::from_string("[]".into())?)))
    }

    fn judge_tick(
        &self,
        trial: Trial,
        mut live: Box<dyn LiveMatch>,
        seat: usize,
        answer: TickAnswer,
    ) -> Result<Trial> {
        let mut answers =
            Vec::from_iter((0..self.seats).map(|_| TickAnswer::Absent(Absence::Missing)));
        answers[seat] = answer;
        let tick = live.advance(answers).map_err(|fault| anyhow!(fault))?;
        let logged = serde_json::from_str::<Vec<Box<RawValue>>>(tick.get())?.swap_remove(seat);
        let (passed, detail) = match serde_json::from_str(logged.get())? {
            Value::Array(actions) => {
                (true, format!("an act with {}", count(actions.len() as u64, "action")))
            }
            pass => (false, format!("its answer is {}", pass.as_str().unwrap_or_default())),
        };
        Ok(Trial { passed, detail, attempts: vec![logged], ..trial })
    }
}

pub(super) fn close_turn(state: &mut dyn TurnState) -> Result<()> {
    let played = state.finish_turn(Closing::new(Salt([0; 32]), Meta::new(&Map::new())));
    played.map(drop).map_err(|fault| anyhow!(fault))
}
