//! An episode skips the referee's hashes and records, and must show and judge all the same.

use gyoji_core::{Finish, Instructions, Kind, Meta, Pins, Player, Reply, Salt, Seed, Usage};
use gyoji_games::{
    Closing, Episode, EpisodeConfig, Observer, RawOpening, Registry, State, TurnState, episode,
};
use serde::Serialize;
use serde_json::{Value, json};

const ADVICE: &str = "Trust nobody.";

struct Values;

impl Observer for Values {
    type Output = Value;

    fn convert(observation: &impl Serialize) -> Value {
        json!(observation)
    }
}

struct Case {
    game: &'static str,
    start: Value,
    seats: usize,
    bot: &'static str,
}

fn land_wars() -> Case {
    let start = json!(gyoji_landwars::Start::default());
    Case { game: "landwars", start, seats: 6, bot: "diplomat" }
}

fn werewolf() -> Case {
    use gyoji_scenario::{Mode, Setup, Start};
    let scenario = serde_json::from_str(include_str!("../../scenario/tests/village.json")).unwrap();
    let start = json!(Start::new(Setup::new(scenario, Mode::Table), "Play well."));
    Case { game: "scenario", start, seats: 9, bot: "sleuth" }
}

fn script(source: &str, seats: usize) -> Case {
    let script = gyoji_script::Script::load(source).unwrap();
    let start = json!(gyoji_script::Setup::new(&script, Default::default()).unwrap());
    Case { game: "script", start, seats, bot: "random" }
}

fn dice_game() -> Case {
    script(include_str!("../../../examples/games/liars-dice.js"), 2)
}

fn reply(text: &str) -> Reply {
    Reply::new(text.into(), Finish::Complete, Usage::default())
}

impl Case {
    /// Seat 0 has instructions.
    fn config(&self, bots_from: usize) -> EpisodeConfig {
        let notes = json!({ Instructions::MEMBER: Instructions::note(ADVICE) });
        let player = |seat| Player {
            meta: (seat == 0).then(|| Meta::new(&notes)),
            ..Player::new(format!("p{seat}"), Kind::Bot)
        };
        let seats = || 0..self.seats;
        EpisodeConfig {
            seats: seats().map(player).collect(),
            bots: seats().map(|seat| (seat >= bots_from).then(|| self.bot.into())).collect(),
            start: self.start.clone(),
            briefing: "Play well.".into(),
            instructions: Instructions::new(seats().map(|it| (it == 0).then(|| ADVICE.into()))),
        }
    }

    fn episode(&self, bots_from: usize) -> Box<dyn Episode<Values>> {
        episode(self.game, self.config(bots_from)).unwrap()
    }

    fn referee(&self, seed: Seed) -> Box<dyn TurnState> {
        let EpisodeConfig { seats, start, briefing, instructions, .. } = self.config(self.seats);
        let opening = RawOpening {
            seats,
            instructions,
            ..RawOpening::unsigned(&[], &start, &briefing, seed)
        };
        match Registry::built_in().named(self.game).unwrap().start(opening).unwrap() {
            State::Turns(state) => state,
            State::RealTime { .. } => panic!("it is a game of turns"),
        }
    }

    /// Plays both with the same replies, some of them wrapped in prose and some unusable.
    fn agrees_with_the_referee(&self, games: u32) {
        let (mut episode, mut fallbacks) = (self.episode(self.seats), 0);
        for seed in (0..games).map(|game| Seed::from_text(&game.to_string())) {
            let (mut referee, mut dice) =
                (self.referee(seed), seed.derive("noise").key(0).stream(0));
            episode.reset(seed).unwrap();
            while let Some(&seat) = dice.choose(episode.awaited()) {
                while referee.awaited().is_empty() {
                    referee
                        .finish_turn(Closing::new(Salt([0; 32]), Meta::new(&json!({}))))
                        .unwrap();
                }
                assert_eq!(episode.awaited(), referee.awaited());
                let request = referee.request(seat).unwrap();
                assert_eq!(request.prompt.system.ends_with(ADVICE), seat == 0);
                assert_eq!(episode.prompt(seat), Some(request.prompt));
                assert_eq!(episode.observe(seat).unwrap(), Value::from_iter(request.members));
                let legal = episode.bot_reply(seat, self.bot, &seed).unwrap();
                assert_eq!(Some(&legal), referee.bot_reply(seat, self.bot).as_ref());
                let text = match dice.below(10) {
                    0 | 1 => "I would rather not.".into(),
                    2 => r#"{"strategy":"","attitudes":[],"vote":"nobody at all","move":0}"#.into(),
                    3 => format!("<think>Hm.</think> So:\n```json\n{legal}\n```"),
                    _ => legal,
                };
                let rejected = episode.step(seat, reply(&text)).unwrap();
                let told = referee.submit(seat, reply(&text)).unwrap().rejection;
                let falls_back = told.is_some() && !referee.awaited().contains(&seat);
                assert_eq!(
                    rejected.map(|it| (it.words, it.falls_back)),
                    told.map(|it| (it, falls_back))
                );
                fallbacks += u32::from(falls_back);
            }
            check_log(&*episode);
        }
        assert!(fallbacks > 0);
    }
}

fn check_log(episode: &dyn Episode<Values>) {
    let (ending, log) = (episode.ending().unwrap(), episode.record(&Seed([1; 32]), true).unwrap());
    let replay = Registry::built_in().verify(log.as_bytes(), &Pins::default());
    let verdict = json!(replay.verdict());
    assert_eq!(
        [&verdict["status"], &verdict["claims"]["replies"]["status"]],
        ["verified", "holds"]
    );
    assert_eq!([&verdict["result"], &verdict["summary"]], [&ending.result, &json!(ending.summary)]);
    let places = Vec::from_iter(replay.seat_results().unwrap().iter().map(|own| own.place));
    assert_eq!(ending.places, places);
    let standings = || places.iter().zip(&ending.rewards);
    for (a, b) in standings().flat_map(|a| standings().map(move |b| (a, b))) {
        assert_eq!(a.0 < b.0, a.1 > b.1, "a better place earns more");
    }
}

#[test]
fn land_wars_agrees_with_the_referee() {
    land_wars().agrees_with_the_referee(3);
}

#[test]
fn werewolf_agrees_with_the_referee() {
    werewolf().agrees_with_the_referee(3);
}

#[test]
fn a_script_agrees_with_the_referee() {
    dice_game().agrees_with_the_referee(2);
}

#[test]
fn built_in_bots_play_their_seats_unasked() {
    for case in [land_wars(), werewolf(), dice_game()] {
        let (mut episode, seed) = (case.episode(1), Seed::from_text("bots"));
        episode.reset(seed).unwrap();
        while !episode.awaited().is_empty() {
            assert_eq!(episode.awaited(), [0]);
            assert_eq!(episode.step(1, reply("{}")).unwrap_err(), "seat 1 is not asked just now");
            assert_eq!(episode.record(&seed, true).unwrap_err(), "the game is not over");
            let text = episode.bot_reply(0, "random", &seed).unwrap();
            assert_eq!(episode.step(0, reply(&text)), Ok(None));
        }
        assert!(episode.replies().iter().all(|(seat, _)| *seat == 0));
        check_log(&*episode);
    }
}

#[test]
fn a_script_that_fails_aborts_its_episode_and_no_other() {
    let source = r#"
        export const info = { name: "frail", title: "Frail", seats: [1, 1], rules: "Say 1." };
        export const setup = () => ({ said: 0 });
        export const waiting = () => [0];
        export const view = (state) => state;
        export const moves = () => [1, 2];
        export const apply = (state, [said]) => { if (said == 2) throw new Error("Not two"); return { said }; };
        export const result = (state) => (state.said ? { scores: [7] } : null);
    "#;
    let (mut episode, seed) = (script(source, 1).episode(1), Seed::from_text("frail"));
    episode.reset(seed).unwrap();
    let error = episode.step(0, reply(r#"{"move":2}"#)).unwrap_err();
    assert!(error.starts_with("the game is aborted") && error.contains("Not two"), "{error}");
    assert_eq!(episode.step(0, reply(r#"{"move":1}"#)).unwrap_err(), error);
    assert_eq!(episode.record(&seed, true).unwrap_err(), error);
    episode.reset(seed).unwrap();
    assert_eq!(episode.step(0, reply(r#"{"move":1}"#)), Ok(None));
    assert_eq!(episode.ending().unwrap().rewards, [7.0]);
}
