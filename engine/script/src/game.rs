//! A script's game, as a log records it.

use std::{cell::OnceCell, sync::Arc};

use gyoji_core::{
    Absence, Authority, CarriedScript, Digest, Exchange, Game, Header, Instructions, Json, Key,
    Message, Reply, SeatInput, Stream, canonical, excerpt, inert, message, replay_exchanges,
    seated,
};
use gyoji_simple::{Input, briefing_in, places};
use serde::Serialize;

use crate::{
    Data, Failure, Script, Setup, Transcript,
    calls::{Calls, Ending, Ruling},
    limits,
    turn::{Memories, Turn},
};

/// The stream of a key that `setup` and `apply` draw on. Seat N's fallback has stream N + 1.
const RULES_STREAM: u64 = 0;

pub struct ScriptGame {
    pub(crate) calls: Calls,
    seats: usize,
    position: Position,
    is_dealt: bool,
    history: Vec<Vec<Played>>,
    /// Many of a game's methods cannot fail, so the first failure is kept here, and ends the game.
    failure: OnceCell<Failure>,
    /// Set while a log is verified, until a private part is withheld.
    pub(crate) audit: Option<(String, Memories)>,
    pub(crate) instructions: Instructions,
}

struct Position {
    state: Data,
    /// Empty once there is an ending.
    waiting: Vec<usize>,
    ending: Option<Ending>,
}

/// A move that was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Played {
    /// Set if the seat gave no legal move, and this one is the fallback's.
    pub absence: Option<Absence>,
    #[serde(rename = "move")]
    pub chosen: Data,
    pub seat: u32,
}

/// Both lists are by seat.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    pub places: Vec<u32>,
    pub scores: Vec<i64>,
    /// The script's own words.
    pub summary: Option<String>,
    #[serde(skip)]
    title: String,
}

pub(crate) fn state_after(
    calls: &Calls,
    state: &Data,
    played: &[Played],
    seats: usize,
    key: &Key,
) -> Result<Data, Failure> {
    let mut moves = vec![None; seats];
    played.iter().for_each(|own| moves[own.seat as usize] = Some(&own.chosen));
    calls.apply(state, &moves, key.stream(RULES_STREAM))
}

impl Position {
    fn new(calls: &Calls, state: Data, seats: usize) -> Result<Self, Failure> {
        let ending = calls.result(&state, seats)?;
        let waiting = if ending.is_some() { Vec::new() } else { calls.waiting(&state, seats)? };
        Ok(Self { state, waiting, ending })
    }
}

impl ScriptGame {
    pub fn new(setup: &Setup, seats: usize, key: &Key) -> Result<Self, Failure> {
        let script = Script::load(&setup.source)?;
        let [least, most] = script.info.seats;
        if !(least..=most).contains(&seats) {
            return Err(Failure::new(message!(
                "script.seats",
                "it is for {least} to {most} seats, and not {seats}",
                least,
                most,
                seats
            )));
        }
        if script.info.options.as_ref().is_some_and(|known| !known.keys().eq(setup.options.keys()))
        {
            let cause = message!(
                "script.other_options",
                "the game's options are not those of info.options"
            );
            return Err(Failure::new(cause));
        }
        let start = format!(r#"{{"options":{},"seats":{seats}}}"#, canonical(&setup.options));
        let calls = Calls::new(script);
        let (state, is_dealt) = calls.setup(&start, key.stream(RULES_STREAM))?;
        let position = Position::new(&calls, state, seats)?;
        let (history, failure, audit, instructions) = Default::default();
        Ok(Self { calls, seats, position, is_dealt, history, failure, audit, instructions })
    }

    pub fn program(&self) -> &Arc<Script> {
        &self.calls.script
    }

    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The seats that are to move, in order.
    pub fn waiting(&self) -> &[usize] {
        &self.position.waiting
    }

    /// Whether `setup` drew on chance.
    pub fn is_dealt(&self) -> bool {
        self.is_dealt
    }

    /// By turn.
    pub fn history(&self) -> &[Vec<Played>] {
        &self.history
    }

    /// Why the game cannot go on, if it cannot.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.get()
    }

    /// How much of [`limits::GAME_WORK`] has been done.
    pub fn work(&self) -> u64 {
        self.calls.work()
    }

    /// The end of what the script has written to `console`.
    pub fn printed(&self) -> String {
        self.calls.printed()
    }

    /// Calls the script with a seat's view. A failure ends the game.
    pub(crate) fn with_view<T>(
        &self,
        seat: usize,
        call: impl FnOnce(&Calls, &Data) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.attempt(|calls| call(calls, &calls.view(&self.position.state, seat)?))
    }

    fn attempt<T>(&self, call: impl FnOnce(&Calls) -> Result<T, Failure>) -> Result<T, Failure> {
        let done = self.failure().map_or_else(|| call(&self.calls), |earlier| Err(earlier.clone()));
        done.map_err(|failure| self.failure.get_or_init(|| failure).clone())
    }

    /// Whether a seat that is to move may make this move.
    pub fn judge(&self, seat: usize, chosen: &Data) -> Result<Ruling, Failure> {
        let naming_it = |Failure { cause, .. }: &Failure| {
            let chosen = excerpt(chosen.text());
            message!(
                "script.on_move",
                "{cause}, when seat {seat} offered {chosen}",
                cause = cause.clone(),
                seat,
                chosen
            )
        };
        self.with_view(seat, |calls, view| {
            calls.judge_offer(view, chosen).map_err(|it| Failure { cause: naming_it(&it), ..it })
        })
    }

    /// What is played for a seat that gives no move.
    pub fn fallback(&self, seat: usize, dice: Stream) -> Result<Data, Failure> {
        self.with_view(seat, |calls, view| calls.fallback(view, dice))
    }

    fn next_position(
        &self,
        calls: &Calls,
        played: &[Played],
        key: &Key,
    ) -> Result<Position, Failure> {
        let state = state_after(calls, &self.position.state, played, self.seats, key)?;
        let next = Position::new(calls, state, self.seats)?;
        if next.ending.is_some() {
            return Ok(next);
        }
        let most = calls.script.info.turns;
        if self.history.len() as u32 >= most {
            let cause =
                message!("script.endless", "there is no result after {most turn}, the limit", most);
            return Err(Failure::past_limit(cause).within("result"));
        }
        let idle = self.history.iter().rev().take_while(|turn| turn.is_empty()).count() as u32;
        if idle >= limits::IDLE_TURNS {
            let cause = message!(
                "script.idle",
                "it named no seat for {idle turn}, and there is no result",
                idle
            );
            return Err(Failure::past_limit(cause).within("waiting"));
        }
        Ok(next)
    }

    /// A failure of the script's is the true cause of whatever went wrong after it.
    fn or_failure<T>(&self, checked: Result<T, Message>) -> Result<T, Message> {
        self.failure().map_or(checked, |failure| Err(failure.message()))
    }
}

impl Game for ScriptGame {
    const NAME: &'static str = "script";
    const RULES: i64 = 1;

    type Setup = Setup;
    type Inputs = Vec<Input<Data>>;
    /// The moves that the fallback made.
    type Events = Vec<Played>;
    type State = Data;
    type Outcome = Outcome;
    type Transcript = Transcript;

    fn start(header: &Header<Setup>) -> Result<Self, Message> {
        Ok(Self::new(&header.setup, header.seats.len(), &header.key)?)
    }

    fn apply(&mut self, inputs: &Self::Inputs, key: &Key) -> Result<Vec<Played>, Message> {
        let check = |seat, chosen: &Data| {
            self.with_view(seat, |calls, view| calls.judge(view, chosen))?.map_err(Message::excerpt)
        };
        self.or_failure(Input::check_all(inputs, self.waiting().iter().copied(), check))?;
        let play = |&Input { absence, ref chosen, seat }: &Input<Data>| {
            let fallback = || self.fallback(seat as usize, key.stream(u64::from(seat) + 1));
            Ok(Played { absence, chosen: chosen.clone().map_or_else(fallback, Ok)?, seat })
        };
        let played = inputs.iter().map(play).collect::<Result<Vec<_>, Failure>>()?;
        // They are kept first, so that the report of a failure has the moves that led to it.
        self.history.push(played.clone());
        self.calls.forget_answers();
        self.position = self.attempt(|calls| self.next_position(calls, &played, key))?;
        Ok(played.into_iter().filter(|own| own.absence.is_some()).collect())
    }

    fn state(&self) -> &Data {
        &self.position.state
    }

    fn outcome(&self) -> Option<Outcome> {
        let Ending { scores, summary } = self.position.ending.as_ref()?;
        let cut = |words: &str| words.chars().take(limits::SUMMARY_CHARACTERS).collect();
        Some(Outcome {
            places: places(scores),
            scores: scores.clone(),
            summary: summary.as_deref().filter(|words| !words.is_empty()).map(cut),
            title: self.program().info.title.clone(),
        })
    }

    fn decisions(inputs: &Self::Inputs) -> u32 {
        inputs.len() as u32
    }

    fn describe(header: &Header<Setup>, outcome: &Outcome) -> Message {
        let first = header.seats.iter().enumerate().filter(|&(seat, _)| outcome.places[seat] == 1);
        let winners = Vec::from_iter(first.map(|(seat, player)| seated(&player.name, seat)));
        let (title, score) = (&outcome.title, outcome.scores.iter().copied().max().unwrap_or(0));
        let result = match &winners[..] {
            [player] if header.seats.len() == 1 => message!(
                "script.scored",
                "{player} scores {score} in the script game \"{title}\".",
                player = player.clone(),
                score,
                title
            ),
            [winner] => message!(
                "script.won",
                "{winner} wins the script game \"{title}\", with a score of {score}.",
                winner = winner.clone(),
                title,
                score
            ),
            _ => message!(
                "script.tied",
                "{winners| and } tie in the script game \"{title}\", with a score of {score}.",
                winners,
                title,
                score
            ),
        };
        let quote = |words: &String| {
            message!("script.says", "The script says: \"{words}\"", words = inert(words))
        };
        Message::paragraph([result].into_iter().chain(outcome.summary.as_ref().map(quote)))
    }

    fn scope() -> Option<Message> {
        Some(message!(
            "script.scope",
            "The rules are those of the script in the log. Nothing checks that they are fair, or are those of the game that it names."
        ))
    }

    fn script(&self) -> Option<CarriedScript> {
        let Script { hash, info, .. } = &**self.program();
        let caveat = message!(
            "script.caveat",
            "The rules are those of this log's own script, {hash}, and not a game that is built into Gyoji.",
            hash = format!("{hash:.8}")
        );
        Some(CarriedScript {
            hash: *hash,
            name: info.name.clone(),
            title: info.title.clone(),
            caveat: Some(caveat),
        })
    }

    fn is_past_limit(fault: &Message) -> bool {
        Failure::tells_of_limit(fault)
    }

    /// A move stays the text that it is in the log.
    fn read_inputs(logged: Json<'_>) -> Result<Self::Inputs, Message> {
        let read = |input: Json<'_>| {
            let member = |name| input.get(name).filter(|value| !value.is_null());
            let no_seat = || {
                message!("script.no_seat", "{input} names no seat", input = excerpt(input.text()))
            };
            Ok(Input {
                absence: member("absence").map(|why| why.decode("absence")).transpose()?,
                chosen: member("move").map(Data::from),
                seat: member("seat").ok_or_else(no_seat)?.decode("seat")?,
            })
        };
        let inputs =
            logged.items().take(limits::SEATS).map(read).collect::<Result<_, Message>>()?;
        logged.mismatch("inputs", &inputs, Authority::Format).map_or(Ok(inputs), Err)
    }

    fn audit_header(&mut self, header: &Header<Setup>, private: Json<'_>) -> Result<(), Message> {
        self.audit = Some((briefing_in(private)?, Memories::default()));
        self.instructions = Instructions::disclosed(&header.seats, private)?;
        Ok(())
    }

    fn audit_turn(
        &mut self,
        inputs: &Self::Inputs,
        private: Option<Json<'_>>,
    ) -> Result<Option<Transcript>, Message> {
        // A turn that is withheld may have changed a memory, which the later prompts hold.
        let Some(((briefing, memories), private)) = self.audit.take().zip(private) else {
            return Ok(None);
        };
        let heard = replay_exchanges(self, Turn::new(&briefing, memories), inputs, private);
        let transcript = self.or_failure(heard)?;
        self.audit = Some((briefing, transcript.memories.clone()));
        Ok(Some(transcript))
    }

    fn seat_inputs(&self, inputs: &Self::Inputs, seat: usize) -> Vec<SeatInput> {
        Input::of_seat(inputs, seat)
    }

    /// If the script fails here, [`Self::apply`] says so next.
    fn refuses(&self, seat: usize, input: Json<'_>) -> bool {
        !(self.waiting().contains(&seat) && self.judge(seat, &input.into()) == Ok(Ok(())))
    }

    fn seat_replies(transcript: &Transcript, seat: usize) -> Vec<(Digest, &Reply)> {
        Exchange::replies_of(&transcript.exchanges, seat)
    }
}
