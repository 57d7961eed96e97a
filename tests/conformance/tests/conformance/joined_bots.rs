//! Every built-in bot can play at the player's end of a connection, from what its seat is sent.

use std::mem;

use gyoji_core::{
    Extras, Finish, Heard, JoinedBot, LiveMatch, Meta, Pins, Reply, Seed, Standing, Status,
    TickAnswer, Usage,
};
use gyoji_games::{Closing, RawOpening, Signatory, SignedRun, State, TickLog, TurnState};
use serde_json::{Value, json};

use crate::{
    driver::{salt, seed},
    forge::{nudged, pointers},
    samples::{self, Sample},
    signing::{begin, key, name, pins},
};

/// How many changed copies of one view a bot is given.
const CHANGES: u32 = 400;

struct Seat<'a> {
    /// `None` for a narrator, whose bot needs more than it is sent.
    bot: Option<JoinedBot>,
    signatory: Signatory<'a>,
    /// Null in a game of turns.
    greeting: Value,
    views: Vec<Value>,
}

impl Seat<'_> {
    fn answer(&mut self, view: Value) -> Option<Reply> {
        let text = self.bot.as_mut()?(&view).unwrap_or_else(|| panic!("it cannot read {view}"));
        self.views.push(view);
        Some(whole(text))
    }
}

fn whole(text: String) -> Reply {
    Reply::new(text, Finish::Complete, Usage::default())
}

/// The bots that may take a seat other than a narrator's.
fn bots_of(sample: &Sample) -> Vec<&'static str> {
    let mut bots = sample.rules.info().bots.clone();
    bots.retain(|&bot| bot != gyoji_scenario::bots::NARRATOR);
    bots
}

/// Gives the log of game 0, and the seats as they end it. `bot` gives each seat's bot and its seed.
fn play<'a>(
    sample: &Sample<'a>,
    bot: impl Fn(usize) -> (&'static str, Seed),
) -> (String, Vec<Seat<'a>>) {
    let state = begin(sample, 0);
    let seat = |seat| {
        let (asked, greeting) = match &state {
            State::Turns(state) => (state.to_sign(seat), Value::Null),
            State::RealTime { live, log } => (
                log.running_hashes().to_sign(&**live, seat),
                serde_json::from_str(&live.greeting(seat)).unwrap(),
            ),
        };
        let (name, seed) = bot(seat);
        let joins = sample.narrator != Some(seat);
        let bot = joins.then(|| sample.rules.joined_bot(name, &greeting, seed).unwrap());
        let signatory = Signatory::new(sample.rules, key(seat), asked.seating);
        Seat { bot, signatory, greeting, views: Vec::new() }
    };
    let mut seats = Vec::from_iter((0..sample.bots.len()).map(seat));
    let log = match state {
        State::Turns(state) => play_turns(sample, state, &mut seats),
        State::RealTime { live, log } => play_ticks(live, log, &mut seats),
    };
    (log, seats)
}

fn play_turns(sample: &Sample, mut state: Box<dyn TurnState>, seats: &mut [Seat]) -> String {
    while !state.is_over() {
        while let Some(&seat) = state.awaited().first() {
            let (asked, request) = (state.to_sign(seat), state.request(seat).unwrap());
            let read = sample.rules.info().bots_read;
            let (_, view) = request.members.into_iter().find(|(name, _)| name == read).unwrap();
            let reply = seats[seat].answer(view);
            let reply =
                reply.unwrap_or_else(|| whole(state.bot_reply(seat, sample.bots[seat]).unwrap()));
            let signed =
                seats[seat].signatory.sign_reply(&asked, request.prompt.hash(), &reply, salt(7));
            let submitted = state.submit_signed(seat, reply, signed.map(|it| it.proof)).unwrap();
            assert_eq!(submitted.rejection, None, "{}, seat {seat}", sample.name);
        }
        state.finish_turn(Closing::new(salt(state.turns() + 1), Meta::new(&json!({})))).unwrap();
    }
    state.log().into()
}

fn play_ticks(
    mut live: Box<dyn LiveMatch>,
    mut log: Box<dyn TickLog>,
    seats: &mut [Seat],
) -> String {
    let (mut hashes, mut ticks) = (log.running_hashes(), Vec::new());
    while !live.is_over() {
        let act = |(number, seat): (usize, &mut Seat)| {
            let view = serde_json::from_str(&live.observation(number, 100)).unwrap();
            let message = seat.answer(view).unwrap();
            let signed = seat.signatory.sign_act(&hashes.to_sign(&*live, number), &message);
            let Heard::Act { tick, actions } = (live.reader().read)(message.text.as_bytes()) else {
                panic!("{} is no act", message.text)
            };
            assert_eq!(tick, Some(live.tick()));
            (TickAnswer::Actions(actions), signed.map(|it| it.proof.sig))
        };
        let (answers, sigs): (Vec<_>, Vec<_>) = seats.iter_mut().enumerate().map(act).unzip();
        ticks.push(live.advance(answers).unwrap());
        hashes.add(&*live, ticks.last().unwrap(), &sigs);
        if live.ends_a_record() {
            let signed = hashes.take().iter().map(SignedRun::in_record).collect();
            log.record(&mem::take(&mut ticks), Extras { signed, ..Extras::default() }).unwrap();
        }
    }
    log.log().into()
}

/// In real time a sample is short, so this one lasts until armies have met.
fn prolonged(mut sample: Sample<'_>) -> Sample<'_> {
    if sample.rules.is_real_time() {
        (sample.start["limit_ms"], sample.start["tick_ms"]) = (480_000.into(), 2000.into());
    }
    sample
}

/// One for each game, or for each mode where the seats differ.
fn unlike_samples() -> Vec<Sample<'static>> {
    let mut samples = samples::all();
    samples.dedup_by_key(|sample| (sample.rules.info().name, sample.narrator));
    samples.into_iter().map(prolonged).collect()
}

#[test]
fn each_bot_plays_whole_signed_games_with_no_fallback() {
    for sample in samples::all() {
        let (bots, count) = (bots_of(&sample), sample.bots.len());
        for first in (0..bots.len()).step_by(count - usize::from(sample.narrator.is_some())) {
            let own = |seat| (bots[(first + seat) % bots.len()], Seed::from_text(&name(seat)));
            let (log, _) = play(&sample, own);
            let keys = Some(pins(0..count));
            let replayed = sample.rules.verify(log.as_bytes(), &Pins { keys, ..Pins::default() });
            let (verdict, what) = (replayed.verdict(), &sample.name);
            assert_eq!(verdict.status, Status::Verified, "{what}: {:?}", verdict.problem);
            assert_eq!(verdict.claims.seats.status, Standing::Holds, "{what}");
            assert_eq!(verdict.signing.len(), count, "{what}");
            assert!(verdict.signing.iter().all(|it| it.signed_all && it.absent == 0), "{what}");
        }
    }
}

/// The other games' bots draw by a number of the record, which a seat is not sent.
#[test]
fn given_the_referees_seed_a_bot_of_land_wars_or_skirmish_plays_as_it_does_in_the_referee() {
    let games = ["landwars", "skirmish"];
    for sample in unlike_samples().iter().filter(|it| games.contains(&it.rules.info().name)) {
        let inputs = |log: &str| {
            let records = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            Vec::from_iter(records.map(|record| record["inputs"].clone()))
        };
        let (joined, _) = play(sample, |seat| (sample.bots[seat], seed(0)));
        let names = Vec::from_iter((0..sample.bots.len()).map(name));
        let seated = sample.rules.play_bots(RawOpening {
            bots: sample.bots.iter().copied().map(Some).collect(),
            ..RawOpening::unsigned(&names, &sample.start, "", seed(0))
        });
        assert!(inputs(&joined) == inputs(&seated.unwrap()), "{}", sample.name);
    }
}

#[test]
fn whatever_a_referee_sends_a_bot_answers_or_declines() {
    let odd = json!([0, -1, 126, 9000, i32::MAX, i32::MIN, u32::MAX, [], "", null]);
    for sample in unlike_samples() {
        let (_, seats) = play(&sample, |seat| (sample.bots[seat], seed(1)));
        let (Seat { greeting, views, .. }, bots) = (&seats[0], bots_of(&sample));
        let (mut dice, mut answered) = (seed(2).key(0).stream(0), 0);
        for view in [1, 2, 3].map(|third| &views[(views.len() - 1) * third / 3]) {
            // The empty pointer changes the whole, which is all that a bot of any script can notice.
            let pointers = [pointers(view), vec![String::new()]].concat();
            for _ in 0..CHANGES {
                let mut view = view.clone();
                let part = view.pointer_mut(dice.choose(&pointers).unwrap()).unwrap();
                *part = odd.get(dice.below(12) as usize).cloned().unwrap_or_else(|| nudged(part));
                let bot = sample.rules.joined_bot(dice.choose(&bots).unwrap(), greeting, seed(3));
                answered += u32::from(bot.unwrap()(&view).is_some());
            }
        }
        assert!((1..3 * CHANGES).contains(&answered), "{}: {answered}", sample.name);
    }
}

#[test]
fn a_bot_that_cannot_join_is_refused_with_the_reason() {
    let why = |game, bot| {
        let rules = samples::REGISTRY.named(game).unwrap();
        rules.joined_bot(bot, &Value::Null, seed(0)).err().unwrap()
    };
    assert_eq!(why("highcard", "sniper"), "the bots of High Card are bot:random");
    assert!(why("scenario", "narrator").contains("hidden rules, which no seat is sent"));
    assert_eq!(why("skirmish", "hard"), "the referee's greeting is malformed");
}
