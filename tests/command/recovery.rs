//! Taking a game up again after its referee has stopped.

#[cfg(unix)]
mod crashes;
#[cfg(unix)]
mod simulation;
#[cfg(unix)]
mod witness;

use std::fs;

use crate::{
    league::*,
    provider::{Answer, Provider, Wire, finish},
    support::Home,
};

/// A referee in turn 3, with every reply saved but that of seat 0.
fn held_up(arguments: &[&str], journal: &str) -> (Home, Provider, Referee) {
    let home = home_with(&roster("games = 1", &CANDIDATES));
    let provider = field(|call| match (call.turn(), call.seat()) {
        (3, 0) => Answer::Hang,
        _ => Answer::Sheet,
    });
    let referee = Referee::start(provider.command(&home, arguments));
    wait_until(|| saved_replies(&home, journal).len() == 17);
    (home, provider, referee)
}

/// That game after a kill, and a provider that answers.
fn interrupted() -> (Home, Provider) {
    let (home, _provider, mut referee) = held_up(PLAY, JOURNAL);
    referee.kill();
    (home, field(|_| Answer::Sheet))
}

#[track_caller]
fn assert_resumes(home: &Home, provider: &Provider, arguments: &[&str]) {
    let before = home.read(LOG);
    assert_ends(&provider.run(home, arguments), 0, "verified");
    assert_no_fallback(home, LOG);
    assert!(home.read(LOG).starts_with(&before));
    assert!(!home.path(JOURNAL).exists());
}

#[test]
fn a_torn_last_line_is_asked_for_again_and_nothing_else() {
    let tears: [fn(&mut Vec<u8>, usize); 2] =
        [|bytes, end| bytes.truncate(end - 40), |bytes, end| bytes[end - 80..end - 40].fill(0)];
    for tear in tears {
        let (home, provider) = interrupted();
        let mut bytes = fs::read(home.path(JOURNAL)).unwrap();
        let end = bytes.len();
        tear(&mut bytes, end);
        home.write(JOURNAL, bytes);
        // A stop on the way shows that what is written after the tear can be read.
        // The torn reply was paid for, and so may the request have been that hung.
        let capped = provider.run(&home, &["resume", LOG, "--spending-cap", "26"]);
        assert_ends(&capped, 3, "26.00 (1.00 of it estimated) is spent");
        assert_eq!(calls(&provider).len(), 2);
        assert_resumes(&home, &provider, &["resume", LOG, "--spending-cap", "100"]);
    }
}

#[test]
fn damage_is_reported_and_left_as_it_is() {
    let (home, provider) = interrupted();
    let (journal, log) = (home.read(JOURNAL), home.read(LOG));
    let damaged = journal.replacen("{\"closed\":", "{\"clo", 1);
    home.write(JOURNAL, &damaged);
    assert_ends(&provider.run(&home, RESUME), 2, "game.jsonl.journal is damaged");
    assert_eq!((home.read(JOURNAL), home.read(LOG)), (damaged, log.clone()));

    fs::remove_file(home.path(JOURNAL)).unwrap();
    assert_ends(&provider.run(&home, RESUME), 2, "cannot be resumed without game.jsonl.journal");

    home.write(JOURNAL, journal);
    home.write(LOG, "notes\n");
    assert_ends(&provider.run(&home, RESUME), 2, "is not what its journal gives");
    assert_eq!((home.read(LOG).as_str(), calls(&provider).len()), ("notes\n", 0));

    fs::remove_file(home.path(LOG)).unwrap();
    assert_ends(&provider.run(&home, RESUME), 0, "verified");
    assert!(home.read(LOG).starts_with(&log));
    assert_ends(&provider.run(&home, RESUME), 0, "The game is over already");
}

#[test]
fn a_second_referee_is_refused() {
    for (first, log) in [(PLAY, LOG), (SEASON, &game(1))] {
        let journal = format!("{log}.journal");
        let (home, _provider, _referee) = held_up(first, &journal);
        let before = (home.read(log), home.read(&journal));
        let provider = field(|_| Answer::Sheet);
        for second in [
            first,
            &["resume", log],
            &["play", "landwars", "--roster", FILE, "--out", log, "--force"],
            &["play", "landwars", "--out", log, "--force"],
        ] {
            assert_ends(&provider.run(&home, second), 2, "another referee is at work");
        }
        assert_eq!((home.read(log), home.read(&journal)), before);
        assert!(calls(&provider).is_empty());
    }
}

#[test]
fn an_unfinished_game_is_replaced_only_by_force() {
    let (home, provider) = interrupted();
    let seed_hash = || records(&home, LOG)[0]["seed_hash"].clone();
    let before = seed_hash();
    assert_ends(&provider.run(&home, PLAY), 2, "is an unfinished game");
    assert_eq!(seed_hash(), before);
    assert_ends(&provider.run(&home, &[PLAY, &["--force"]].concat()), 0, "verified");
    assert_ne!(seed_hash(), before);
}

#[test]
fn a_wrong_key_stops_a_restart_and_costs_no_turn() {
    let season_log = game(1);
    for (first, again, log) in [(PLAY, RESUME, LOG), (SEASON, SEASON, &season_log)] {
        let (home, _held, mut referee) = held_up(first, &format!("{log}.journal"));
        referee.kill();
        let (provider, before) = (field(|_| Answer::Sheet), home.read(log));
        let restart = || provider.command(&home, again);

        let run = finish(restart().env("OPENAI_API_KEY", "test-not-the-key"));
        assert_ends(&run, 2, "does not accept the key in OPENAI_API_KEY");
        assert!(!run.stderr.contains("test-not-the-key") && !run.stderr.contains("--spending-cap"));
        let run = finish(restart().env("GYOJI_DATA_DIR", home.path(".other")));
        assert_ends(&run, 2, "needs that key to go on");
        assert_eq!(home.read(log), before);

        assert_ends(&finish(&mut restart()), 0, "wins");
        assert_no_fallback(&home, log);
    }
}

#[test]
fn a_roster_mends_a_seat_but_cannot_swap_its_model() {
    let (home, provider) = interrupted();
    let moved = field(|_| Answer::Sheet);
    let mended = format!("/birch\"\nbase_url = \"{}/v1\"", moved.url);
    home.write(FILE, home.read(FILE).replace("/ash", "/oak").replace("/birch\"", &mended));
    assert_resumes(&home, &provider, &["resume", LOG, "--roster", FILE]);
    let asked = |provider: &Provider, model| provider.calls(model).len();
    assert_eq!([asked(&provider, "ash"), asked(&provider, "oak")], [10, 0]);
    assert_eq!([asked(&provider, "birch"), asked(&moved, "birch")], [0, 9]);
}

#[test]
fn the_journal_is_private_and_holds_no_key() {
    let journal = game(1) + ".journal";
    let (home, _provider, _referee) = held_up(SEASON, &journal);
    let signing_key = home.read(".data/signing-key");
    for name in [&journal, "spring/season.ledger"] {
        let text = home.read(name);
        assert!(Wire::ALL.iter().all(|wire| !text.contains(wire.key())));
        assert!(!text.contains(signing_key.trim()));
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(fs::metadata(home.path(name)).unwrap().permissions().mode() & 0o777, 0o600);
        }
    }
    let seed = records(&home, &journal)[0]["seed"].as_str().unwrap().to_owned();
    assert!(!home.read(&game(1)).contains(&seed));
}
