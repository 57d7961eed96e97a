//! The spending cap, held against the bill of the mock provider, where every request costs 1.

mod stored;

use std::fs;

use serde_json::{Value, json};

use crate::{
    league::*,
    paid::{Game, PRICED, command, log_text, run},
    provider::{Answer, Call, Provider, Wire, finish},
    support::Home,
};

fn obliging(game: Game) -> Provider {
    field(move |call| game.answer(call))
}

/// A provider whose models pass their trials, and then answer so.
fn after_trials(
    game: Game,
    script: impl Fn(&Call) -> Answer + Clone + Send + Sync + 'static,
) -> Provider {
    field(move |call| if game.is_trial(call) { game.answer(call) } else { script(call) })
}

fn bill(provider: &Provider) -> usize {
    calls(provider).len()
}

#[track_caller]
fn assert_stopped_at(cap: usize, game: Game, spent: usize) {
    let allowed = cap..cap + game.asked_at_once();
    assert!(allowed.contains(&spent), "{game:?} spent {spent} under a cap of {cap}");
}

fn response(status: u16, body: Value) -> Answer {
    let headers = vec![("content-type", "application/json".into())];
    Answer::Raw { status, headers, body: body.to_string() }
}

/// A legal reply in OpenAI's format, with this `usage`.
fn completion(game: Game, call: &Call, usage: Value) -> Answer {
    let message = json!({"role": "assistant", "content": game.reply(call, "Hello.")});
    let choices = [json!({"message": message, "finish_reason": "stop"})];
    response(200, json!({"choices": choices, "usage": usage}))
}

#[test]
fn a_cap_that_is_given_to_resume_holds_for_a_plain_resume() {
    for game in Game::ALL {
        let (home, provider) = (game.home(), obliging(game));
        run(&provider, &home, &game.play(&game.capped(8))).spent();
        let raised =
            run(&provider, &home, &format!("resume game.jsonl {}", game.capped(14))).spent();
        assert_stopped_at(game.cap(14), game, bill(&provider));
        assert_eq!(provider.run(&home, RESUME).spent(), raised);
        assert_eq!(raised, (bill(&provider), 0));
    }
}

/// `line` gives the command for so many games under a cap. Its second game is paused, and is then
/// finished by `gyoji resume`.
fn assert_resume_shares_the_cap(game: Game, home: &Home, line: impl Fn(usize, usize) -> String) {
    let provider = &obliging(game);
    assert_ends(&run(provider, home, &line(1, 1000)), 0, "");
    let paused = run(provider, home, &line(2, bill(provider) + 4)).spent();
    let resume = |more: &str| run(provider, home, &format!("resume {} {more}", game.log(2)));
    assert_eq!((resume("").spent(), paused), (paused, (bill(provider), 0)));

    let cap = bill(provider) + 2;
    assert_eq!(resume(&format!("--spending-cap {cap}")).spent(), (bill(provider), 0));
    assert_stopped_at(cap, game, bill(provider));

    assert_ends(&resume("--spending-cap 1000"), 0, "verified");
    let paid = bill(provider);
    assert_eq!((run(provider, home, &line(3, paid)).spent(), bill(provider)), ((paid, 0), paid));
}

#[test]
fn a_leagues_game_that_is_finished_by_resume_counts_against_the_leagues_cap() {
    for game in Game::ALL {
        let line = |games, cap| game.league(games, &format!("--spending-cap {cap}"));
        assert_resume_shares_the_cap(game, &game.home(), line);
    }
}

#[test]
fn a_seasons_game_that_is_finished_by_resume_counts_against_the_seasons_cap() {
    let home = Home::new();
    assert_resume_shares_the_cap(Game::LandWars, &home, |games, cap| {
        home.write(FILE, roster(&format!("games = {games}\nspending_cap = {cap}"), &CANDIDATES));
        SEASON.join(" ")
    });
}

#[test]
fn requests_in_flight_at_eleven_kills_are_counted() {
    for game in Game::ALL {
        let (home, provider) = (game.home(), after_trials(game, |_| Answer::Hang));
        let (line, mut expected) = (game.league(1, &game.capped(14)), game.trials());
        for _ in 0..11 {
            let mut referee = Referee::start(command(&provider, &home, &line));
            expected += game.asked_at_once();
            wait_until(|| bill(&provider) == expected || referee.has_exited());
            referee.kill();
        }
        assert_stopped_at(game.cap(14), game, bill(&provider));
        let cut_short = bill(&provider) - game.trials();
        assert_eq!(run(&provider, &home, &line).spent(), (bill(&provider), cut_short));
    }
}

#[cfg(unix)]
#[test]
fn replies_that_cannot_be_saved_in_fifteen_restarts_are_counted() {
    use crate::paid::with_room_for;

    let leagues = Game::ALL.map(|game| (game, game.home(), game.league(1, &game.capped(14))));
    let season = (Game::LandWars, home_with(&roster("spending_cap = 14", &[])), SEASON.join(" "));
    for (game, home, line) in leagues.into_iter().chain([season]) {
        let provider = after_trials(game, |_| Answer::Text("Hmm. ".repeat(30_000)));
        let restart =
            |blocks| finish(&mut with_room_for(blocks, &command(&provider, &home, &line)));
        assert_ends(&restart(128), 2, ".journal: File too large");

        // With no room to write its intent, a referee asks nobody.
        let idle = obliging(game);
        assert_ends(&finish(&mut with_room_for(0, &command(&idle, &home, &line))), 2, "too large");
        assert_eq!(bill(&idle), 0);

        let (spent, _) = Vec::from_iter((0..15).map(|_| restart(128)))[14].spent();
        assert_stopped_at(game.cap(14), game, spent);
        assert!(bill(&provider) <= spent, "{game:?} was billed {}", bill(&provider));
    }
}

#[test]
fn replies_that_miss_the_deadline_are_counted_as_estimates() {
    for game in Game::ALL {
        let (home, provider) = (game.home(), field(|_| Answer::Hang));
        let line = game.play("--spending-cap 8 --turn-time 200ms");
        let (spent, estimated) = run(&provider, &home, &line).spent();
        assert_stopped_at(8, game, spent);
        assert!(estimated == spent && bill(&provider) <= spent, "{game:?}: {estimated}");
    }
}

#[test]
fn replies_without_usage_are_counted_as_estimates() {
    for game in Game::ALL {
        let provider = field(move |call| completion(game, call, Value::Null));
        let spent = run(&provider, &game.home(), &game.play(&game.capped(14))).spent();
        assert_stopped_at(game.cap(14), game, bill(&provider));
        assert_eq!(spent, (bill(&provider), bill(&provider)));
    }
}

#[test]
fn errors_with_usage_are_counted_at_their_true_cost() {
    let usage = json!({"prompt_tokens": 1000, "completion_tokens": 200});
    let failure = json!({"error": {"code": 502, "message": "The host went away"}, "usage": usage});
    for (game, status) in Game::ALL.into_iter().flat_map(|game| [(game, 200), (game, 502)]) {
        let failure = failure.clone();
        let provider = after_trials(game, move |_| response(status, failure.clone()));
        let spent = run(&provider, &game.home(), &game.play(&game.capped(8))).spent();
        assert!(bill(&provider) < game.cap(8) + game.asked_at_once(), "{game:?}, {status}");
        assert_eq!(spent, (bill(&provider), 0), "{game:?}, {status}");
    }
}

// It reads a journal that is locked, which Windows forbids.
#[cfg(unix)]
#[test]
fn a_pause_counts_the_replies_that_came_after_the_cap_was_reached() {
    let game = Game::LandWars;
    let season = (home_with(&roster("spending_cap = 7", &[])), SEASON.join(" "), game.journal(1));
    for (home, line, journal) in [
        (game.home(), game.play("--spending-cap 7"), JOURNAL.into()),
        (game.home(), game.league(1, "--spending-cap 7"), game.journal(1)),
        season,
    ] {
        // One seat reaches the cap, and is denied its second try, before the others answer.
        let home = std::sync::Arc::new(home);
        let provider = after_trials(game, {
            let home = home.clone();
            move |call| {
                wait_until(|| home.read(&journal).matches("estimated").count() >= 6);
                if call.seat() == 0 {
                    return Answer::Text("Hmm.".into());
                }
                wait_until(|| !saved_replies(&home, &journal).is_empty());
                game.answer(call)
            }
        });
        assert_eq!((run(&provider, &home, &line).spent(), bill(&provider)), ((12, 0), 12));
    }
}

#[test]
fn openrouters_own_cost_is_counted_with_or_without_a_price() {
    let usage = json!({"prompt_tokens": 1000, "completion_tokens": 200, "cost": 3.0});
    for (game, options) in Game::ALL.into_iter().flat_map(|game| [(game, ""), (game, PRICED)]) {
        let (home, usage) = (game.home_at("openrouter", options), usage.clone());
        let provider = field(move |call| completion(game, call, usage.clone()));
        let mut play =
            command(&provider, &home, &game.play(&format!("--spending-cap {}", 3 * game.cap(14))));
        let spent = finish(play.env("OPENROUTER_API_KEY", Wire::OpenAi.key())).spent();
        assert_stopped_at(game.cap(14), game, bill(&provider));
        assert_eq!(spent, (3 * bill(&provider), 0));
    }
}

#[test]
fn skirmish_keeps_a_reply_that_came_while_the_other_model_hung() {
    let (game, home) = (Game::Skirmish, Game::Skirmish.home());
    let first = field(move |call| match (&*call.model, call.number) {
        ("ash", 4) => Answer::Hang,
        ("birch", 4) => Answer::Text(game.reply(call, "Before the kill.")),
        _ => game.answer(call),
    });
    let mut referee = Referee::start(command(&first, &home, &game.play("")));
    wait_until(|| saved_replies(&home, JOURNAL).len() == 7 && bill(&first) == 10);
    referee.kill();

    let second = obliging(game);
    assert_eq!(run(&second, &home, "resume game.jsonl --spending-cap 1").spent(), (10, 1));
    assert_ends(&run(&second, &home, "resume game.jsonl --spending-cap 100"), 0, "verified");
    assert_eq!([second.calls("ash").len(), second.calls("birch").len()], [9, 8]);
    assert!(second.calls("birch")[0].user.contains("Before the kill."));
    assert!(log_text(&home, LOG).unwrap().contains("Before the kill."));
}

#[test]
fn an_empty_or_foreign_file_is_not_taken_for_a_leagues_game() {
    let leagues = Game::ALL.map(|game| {
        let (home, provider) = (game.home(), obliging(game));
        assert_ends(&run(&provider, &home, &game.league(1, "")), 0, "");
        (game, home)
    });
    for (game, home) in &leagues {
        let bots = game.play("").replace(&format!("--roster {FILE}"), "");
        let provider = obliging(*game);
        assert_ends(&run(&provider, home, &bots), 0, "verified");
        let (other, other_home) = &leagues[(*game as usize + 1) % leagues.len()];
        let logs = [home.path(LOG), other_home.path(other.log(1))].map(|it| fs::read(it).unwrap());
        for file in [Vec::new(), b"notes\n".into()].into_iter().chain(logs) {
            home.write(&game.log(2), &file);
            assert_ends(&run(&provider, home, &game.league(3, "")), 2, &game.log(2));
            assert_eq!((fs::read(home.path(game.log(2))).unwrap(), bill(&provider)), (file, 0));
        }
        fs::remove_file(home.path(game.log(2))).unwrap();
        assert_ends(&run(&provider, home, &game.league(2, "")), 0, "2 of 2");
    }
}

#[test]
fn a_copied_or_foreign_log_is_not_charged_to_a_league() {
    let (game, home) = (Game::LandWars, Game::LandWars.home());
    let provider = obliging(game);
    assert_ends(&run(&provider, &home, &game.play("")), 0, "verified");
    let provider = obliging(game);
    assert_ends(&run(&provider, &home, &game.league(1, "")), 0, "1 of 1");
    fs::copy(home.path(game.log(1)), home.path(game.log(1) + ".gz")).unwrap();
    fs::copy(home.path(LOG), home.path(game.log(2))).unwrap();
    let longer = game.league(2, "--spending-cap 1");
    assert_ends(&run(&provider, &home, &longer), 2, "is not this league's game");
    fs::remove_file(home.path(game.log(2))).unwrap();
    assert_eq!(run(&provider, &home, &longer).spent(), (bill(&provider), 0));
}

#[test]
fn a_paused_game_that_is_removed_stays_counted() {
    for game in Game::ALL {
        let (home, provider) = (game.home(), obliging(game));
        for _ in 0..3 {
            let (spent, _) = run(&provider, &home, &game.league(2, &game.capped(10))).spent();
            assert_eq!(spent, bill(&provider));
            assert_stopped_at(game.cap(10), game, spent);
            for file in [game.log(1), game.journal(1)] {
                fs::remove_file(home.path(file)).ok();
            }
        }
    }
}

#[test]
fn of_many_games_side_by_side_only_one_passes_the_cap() {
    let (game, home) = (Game::LandWars, Game::LandWars.home());
    let spent_quota = after_trials(game, |_| Answer::Quota);
    let league = |cap| game.league(16, &format!("--jobs 16 --spending-cap {cap}"));
    // The games begin, and pause before they have cost anything.
    assert_eq!(run(&spent_quota, &home, &league(10_000)).status, 3);
    assert_stopped_at(20, game, run(&obliging(game), &home, &league(20)).spent().0);
}

#[test]
fn a_cap_buys_as_many_whole_games_as_it_can_at_any_number_of_jobs() {
    let (game, home) = (Game::LandWars, Game::LandWars.home());
    let league = run(&obliging(game), &home, &game.league(8, "--jobs 8 --spending-cap 170"));
    assert_ends(&league, 3, "The ratings so far, from 2 of 8 games");
}
