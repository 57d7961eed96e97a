//! Kills and failing writes in a single game and in a season. Leagues are in `simulation`.

use std::{os::unix::process::ExitStatusExt, thread, time::Duration};

use gyoji_core::Seed;

use super::witness::{SIGKILL, Witness};
use crate::{
    league::*,
    paid::{Game, with_room_for},
    provider::{Answer, Provider, finish},
};

fn witness_of(logs: &[String]) -> Witness {
    Witness::new(home_with(&roster(&format!("games = {}", logs.len()), &CANDIDATES)), logs.into())
}

/// Some of its replies are rejected, so that there are second tries to interrupt.
fn stumbling(witness: &Witness, padding: usize) -> Provider {
    witness.provider(move |call, mark| {
        let stumbles = (call.turn() + call.seat()) % 4 == 0 && !call.is_second_try();
        let text = if stumbles { mark.into() } else { Game::LandWars.reply(call, mark) };
        Answer::Text("Hmm. ".repeat(padding / 5) + &text)
    })
}

/// `first`, unless there is a single game to resume.
fn arguments(witness: &Witness, first: &'static [&'static str]) -> &'static [&'static str] {
    if [JOURNAL, LOG].iter().any(|name| witness.home.path(name).exists()) { RESUME } else { first }
}

/// Starts afresh until 30 kills have hit a running referee. Each comes a drawn number of lines into
/// its output, and a drawn moment later, so that kills spread over a game on a machine of any speed.
fn survive_kills(first: &'static [&'static str], logs: &[String], lines_max: u32) {
    let mut dice = Seed::from_text(first[0]).key(0).stream(0);
    let (mut kills, mut saved) = (0, 0);
    while kills < 30 {
        let mut witness = witness_of(logs);
        loop {
            let provider = stumbling(&witness, 0);
            let command = provider.command(&witness.home, arguments(&witness, first));
            let mut referee = Referee::start(command);
            for _ in 0..dice.below(lines_max) {
                referee.next_line();
            }
            thread::sleep(Duration::from_micros(dice.below(10_000).into()));
            let status = referee.kill();
            witness.note_death();
            if status.signal() != Some(SIGKILL) {
                assert!(status.success(), "{}", referee.said);
                break;
            }
            kills += 1;
            // A slow machine may never get to exit between its last line and a kill.
            if records(&witness.home, logs.last().unwrap()).len() == 14 {
                assert_ends(&provider.run(&witness.home, arguments(&witness, first)), 0, "");
                break;
            }
        }
        witness.assert_nothing_lost();
        assert_no_fallback(&witness.home, ".");
        saved += witness.saved.len();
    }
    assert!(saved > 0);
}

#[test]
fn games_survive_thirty_kills() {
    survive_kills(PLAY, &[LOG.into()], 14);
}

#[test]
fn seasons_survive_thirty_kills() {
    survive_kills(SEASON, &[1, 2, 3].map(game), 20);
}

#[test]
fn a_failing_write_is_explained_and_loses_nothing() {
    for (first, log) in [(PLAY, LOG.to_owned()), (SEASON, game(1))] {
        // A log outgrows its journal, unless one turn's replies fill the journal first.
        for (padding, full) in [(0, log.clone()), (12_000, format!("{log}.journal"))] {
            let mut witness = witness_of(std::slice::from_ref(&log));
            for _ in 0..2 {
                let provider = stumbling(&witness, padding);
                let command = provider.command(&witness.home, arguments(&witness, first));
                let run = finish(&mut with_room_for(64, &command));
                assert_ends(&run, 2, "gyoji: cannot write ");
                assert_ends(&run, 2, &format!("{full}: File too large"));
                witness.note_death();
            }
            assert!(!witness.saved.is_empty());
            assert_ends(
                &stumbling(&witness, 0).run(&witness.home, arguments(&witness, first)),
                0,
                "wins",
            );
            witness.assert_nothing_lost();
            assert_no_fallback(&witness.home, ".");
        }
    }
}

#[test]
fn a_referee_that_can_save_nothing_waits_for_nobody() {
    let home = home_with(&roster("turn_time = '1h'", &[]));
    let provider = field(|call| match (call.number, call.seat()) {
        (0, _) => Answer::Sheet,
        (_, 0) => Answer::Hang,
        _ => Answer::Text("Hmm. ".repeat(3000) + "SHEET"),
    });
    let command = with_room_for(64, &provider.command(&home, PLAY));
    let mut referee = Referee::start(command);
    referee.hear("game.jsonl.journal: File too large");
    assert_eq!(referee.wait().code(), Some(2));
}
