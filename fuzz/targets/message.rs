//! A Skirmish bot's messages, one on each line. `$0` to `$9` stand for the ids of its units.

#![no_main]

use std::sync::LazyLock;

use gyoji_core::{Key, canonical};
use gyoji_skirmish::{
    Answer, Map, Match, Pass, Setup, Slot,
    bots::{Bot, Mind},
    protocol::{self, Heard},
};

/// Two minutes in, so that there is something to give orders to.
static UNDER_WAY: LazyLock<Match> = LazyLock::new(|| {
    let setup = Setup::new(Map::built_in().next().unwrap(), Default::default());
    let (bot, seed) = (Bot::named("hard").unwrap(), gyoji_core::Seed([0; 32]));
    let mut minds = Slot::BOTH.map(|slot| Mind::new(bot, &setup, slot, &seed));
    let mut game = Match::new(setup, &Key([0; 32])).unwrap();
    while game.game_ms() < 120_000 {
        game.advance(&Slot::BOTH.map(|slot| minds[slot as usize].answer(&game, slot))).unwrap();
    }
    game
});

libfuzzer_sys::fuzz_target!(|messages: &[u8]| {
    protocol::hear(messages);
    let (mut game, slot) = (UNDER_WAY.clone(), Slot::BOTH[0]);
    let mut text = String::from_utf8_lossy(messages).into_owned();
    let own = Vec::from_iter(game.world().own(slot));
    for (number, unit) in own[..2].iter().chain(own.iter().rev().take(8)).enumerate() {
        text = text.replace(&format!("${number}"), &canonical(&unit.id));
    }
    for line in text.lines().take(20) {
        let answer = match protocol::hear(line.as_bytes()) {
            Heard::Act { actions, .. } => Answer::of(actions, game.conduct(slot).actions_read()),
            _ => Answer::Passed(Pass::Garbled),
        };
        let logged: Answer = serde_json::from_str(&canonical(&answer)).unwrap();
        assert_eq!(logged, answer, "a verifier must read what the referee heard");
        game.advance(&[answer, Answer::Acted(Vec::new())]).unwrap();
    }
    protocol::obs(&game.view(slot), 0);
});
