//! A model's reply, in a seat of Land Wars, at a werewolf table, and as the narrator. Whatever is
//! made of it must be playable, and fit for a log.

#![no_main]

use std::sync::LazyLock;

use gyoji_core::{Finish, Game, Key, Reply, Seed, Usage, canonical};
use gyoji_landwars::{
    LandWars, PerSeat, Seat,
    bots::{self, Bot},
    transcript,
};
use gyoji_scenario::{
    Mode, Play, Setup,
    transcript::{Briefings, Turn},
};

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

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reply = || Reply::new(text.into(), Finish::Complete, Usage::default());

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
