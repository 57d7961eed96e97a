//! A model's reply, in a seat of Land Wars, at a werewolf table, as the narrator and in Skirmish.
//! Whatever is made of it must be playable, and fit for a log.

#![no_main]

use std::sync::LazyLock;

use gyoji_core::{
    Finish, Game, Key, Playable, RealTimeGame, Reply, Seed, TickAnswer, Usage, canonical,
    read_answer,
};
use gyoji_landwars::{
    LandWars, PerSeat, Seat,
    bots::{self, Bot},
    transcript,
};
use gyoji_scenario::{
    Mode, Play, Setup,
    transcript::{Briefings, Turn},
};
use gyoji_skirmish::Match;
use serde_json::Value;

const KEY: Key = Key([0; 32]);

static LAND_WARS: LazyLock<LandWars> = LazyLock::new(|| {
    let mut first = None;
    bots::watch(
        Bot::PATTERNS,
        Seed([0; 32]),
        |game| _ = first.get_or_insert(game.clone()),
        |_, _| {},
    );
    first.unwrap()
});

static VILLAGES: LazyLock<[Play; 2]> = LazyLock::new(|| {
    [Mode::Table, Mode::Narrated].map(|mode| {
        let village =
            serde_json::from_str(include_str!("../../engine/scenario/tests/village.json"));
        Play::new(Setup::new(village.unwrap(), mode), &KEY).unwrap()
    })
});

static SKIRMISH: LazyLock<(gyoji_skirmish::Start, Match)> = LazyLock::new(|| {
    let start = Match::usual_start().unwrap();
    (start.clone(), Match::new(start.setup, &KEY).unwrap())
});

/// Valid JSON is read as JSON, unless it gives one name two values.
fn check_reader(text: &str) {
    let read = read_answer(text, &["say"], &[]);
    if let Ok(Value::Object(object)) = serde_json::from_str(text)
        && object.contains_key("say")
    {
        match read {
            Err(gyoji_core::Unread::Slip(slip)) => assert!(slip.english().contains("given twice")),
            read => assert_eq!(read, Ok(object)),
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reply = || Reply::new(text.into(), Finish::Complete, Usage::default());
    check_reader(text);
    let _ = (reply().reasoning(), reply().without_reasoning());

    let mut live = SKIRMISH.1.go_live(&SKIRMISH.0, &[None, Some("idle")], &Seed([0; 32])).unwrap();
    let answer = live.read_reply(0, &reply());
    canonical(&live.advance(vec![answer, TickAnswer::OfBot]).unwrap());
    live.request(0, "").prompt.hash();

    let mut turn = transcript::Turn::new(&LAND_WARS, "", &PerSeat::default());
    while turn.hear(Seat::ALL[0], reply()).is_some() {}
    let (inputs, record) = turn.close();
    canonical(&(&inputs, record));
    LAND_WARS.clone().apply(&inputs, &KEY).unwrap();

    for village in &*VILLAGES {
        let (mut game, briefings) = (village.again(&KEY), Briefings::default());
        let mut turn = Turn::default();
        while turn.hear(&game, &briefings, reply()).is_some() {}
        let (inputs, record) = turn.close();
        canonical(&(&inputs, record, game.apply(&inputs, &KEY).unwrap(), game.state()));
    }
});
