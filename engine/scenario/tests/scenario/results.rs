//! What real games between the built-in bots give to ratings and tables.

use gyoji_core::{Extras, Game, Kind, Opening, Pins, Player, Recorder, Replay, Seed, replay};
use gyoji_research::{
    Export, GameId, Log, Reason, Results,
    teams::{Contest, Ratings},
};
use gyoji_scenario::{
    Absence, Act, Inputs, Mode, Play, Scenario, Setup,
    bots::{self, Bot},
    results,
};
use serde_json::{Value, json};

const CAST: [&str; 7] = ["player", "b", "c", "d", "e", "f", "g"];

/// Two turns of talk, a vote and a night, over and over.
fn village() -> Value {
    let flag = |key, value| json!({"kind": "flag_is", "key": key, "value": value});
    let set = |key, value| json!({"op": "set_flag", "key": key, "value": value});
    let step = |id, when: Value, turns: u32, effects: &[Value]| {
        let waited = json!({"kind": "turns_since", "key": "clock", "turns": turns});
        let effects = [effects, &[json!({"op": "record_turn", "key": "clock"})]].concat();
        json!({"id": id, "when": {"kind": "all", "of": [when, waited]}, "effects": effects, "repeatable": true})
    };
    let (count, role) =
        (json!({"op": "resolve_vote"}), |role| json!({"key": "role", "value": role}));
    let is_day = json!({"kind": "all", "of": [flag("vote", false), flag("night", false)]});
    json!({
        "title": "Village", "start": "hall", "locations": {"hall": {"present": CAST[1..]}},
        "characters": Value::from_iter(CAST.map(|id| (id, json!({"name": id.to_uppercase()})))),
        "allowed_flags": ["vote", "night"],
        "role_assignment": {"key": "role", "among": CAST, "pool": {"wolf": 1, "madman": 1, "seer": 1, "knight": 1, "villager": 3}},
        "secret_attributes": ["role"],
        "vote_rules": [{"when": flag("vote", true)}, {"when": flag("night", true), "voter_attribute": role("wolf")}],
        "powers": {
            "inspect": {"when": flag("night", true), "holder": role("seer"),
                "ability": {"does": "inspect", "key": "role", "shows": {"wolf": "wolf"}, "otherwise": "human"}},
            "guard": {"when": flag("night", true), "holder": role("knight"), "ability": {"does": "protect"}},
        },
        "triggers": [
            step("vote", is_day, 2, &[set("vote", true)]),
            step("dusk", flag("vote", true), 1, &[count.clone(), set("vote", false), set("night", true)]),
            step("dawn", flag("night", true), 1, &[count, set("night", false)]),
        ],
        "goals": [
            {"id": "village", "when": {"kind": "stat_at_most", "key": "生存wolf数", "value": 0}, "winners": ["seer", "knight", "villager"]},
            {"id": "wolves", "when": {"kind": "stat_at_least", "key": "wolf優位", "value": 0}, "winners": ["wolf", "madman"]},
        ],
    })
}

fn typed(scenario: Value) -> Scenario {
    serde_json::from_value(scenario).unwrap()
}

/// The first three seats are sleuths. `meddle` may change any turn's inputs.
fn play(scenario: Value, mode: Mode, seed: u32, meddle: fn(&Play, &mut Inputs)) -> Replay<Play> {
    let (setup, seed) = (Setup::new(typed(scenario), mode), Seed::from_text(&seed.to_string()));
    let bot = |seat| if seat < 3 { Bot::Sleuth } else { Bot::Random };
    let bots = Vec::from_iter((0..setup.seats()).map(bot));
    let seats = (0..)
        .zip(&bots)
        .map(|(seat, bot)| Player::new(format!("{} {seat}", bot.name()), Kind::Bot));
    let opening = Opening {
        seats: seats.collect(),
        setup,
        seed,
        previous: None,
        signing_key: None,
        planned: None,
    };
    let mut recorder = Recorder::<Play>::start(opening, Extras::default()).unwrap();
    let mut rng = seed.derive("bots").key(0).stream(0);
    while recorder.game().outcome().is_none() {
        let mut inputs = bots::inputs(recorder.game(), &bots, &mut rng);
        meddle(recorder.game(), &mut inputs);
        recorder.play(&inputs, Extras::default()).unwrap();
    }
    replay(recorder.log().as_bytes(), &Pins::default())
}

fn table(seed: u32) -> Replay<Play> {
    play(village(), Mode::Table, seed, |_, _| {})
}

fn fall_back(inputs: &mut Inputs, who: &str) {
    for one in inputs.moves.iter_mut().filter(|one| one.who == who) {
        (one.act, one.fallback) = (Act::default(), Some(Absence::Missing));
    }
}

fn rows(replay: &Replay<Play>, name: &str) -> Vec<Value> {
    let tables = Play::tables("", replay);
    let (verdict, id) = (&replay.verdict, GameId::of(replay));
    let export = Export::of([Log { file: "", verdict, id: id.as_ref(), content: &tables }]);
    let (_, bytes) =
        export.files().find(|file| file.0 == format!("scenario_{name}.jsonl")).unwrap();
    serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
}

#[test]
fn roles_that_win_by_the_same_goals_are_a_side() {
    let sides = |scenario| {
        let board = results::board(&Setup::new(typed(scenario), Mode::Table))?;
        Some((
            Vec::from_iter((0..board.sides.len()).map(|side| board.side_name(side))).join(" "),
            board.endings,
        ))
    };
    let mut scenario = village();
    assert_eq!(
        sides(scenario.clone()),
        Some(("knight+seer+villager madman+wolf".into(), vec![vec![0], vec![1]]))
    );
    scenario["goals"][0]["winners"] = json!(["seer", "knight", "villager", "madman"]);
    let expected = ("knight+seer+villager madman wolf".into(), vec![vec![0, 1], vec![1, 2]]);
    assert_eq!(sides(scenario.clone()), Some(expected));
    scenario["goals"][1]["winners"] = scenario["goals"][0]["winners"].clone();
    assert_eq!(sides(scenario), None);
    let mut scenario = village();
    scenario["triggers"][0]["effects"][0] =
        json!({"op": "set_attribute", "entity": "b", "key": "role", "value": "wolf"});
    assert_eq!(sides(scenario), None);
}

#[test]
fn sleuths_are_rated_above_bots_that_choose_at_random() {
    let contests: Vec<Contest> =
        (0..300).map(|seed| results::contest(&table(seed)).unwrap()).collect();
    let ratings = Ratings::of_contests(&Vec::from_iter(&contests)).unwrap().boards.remove(0);
    let mean = |bot: &str| {
        let own = Vec::from_iter(ratings.players.iter().filter(|it| it.who.name.starts_with(bot)));
        own.iter().map(|it| it.rating).sum::<i32>() / own.len() as i32
    };
    assert!(mean("sleuth") > mean("random") + 20, "{ratings:#?}");
    let wins = |role: &str| -> u32 {
        let records = ratings.players.iter().flat_map(|it| &it.roles).filter(|it| it.role == role);
        records.map(|it| it.record.wins.wins).sum()
    };
    assert_eq!(
        [wins("madman"), wins("wolf"), wins("seer")],
        [1, 1, 0].map(|side| ratings.sides[side].wins.wins)
    );
}

#[test]
fn each_log_that_is_left_out_has_its_reason() {
    let mut one_sided = village();
    one_sided["goals"][0]["winners"] = json!(["wolf", "madman"]);
    let replays = [
        table(1),
        table(1),
        play(village(), Mode::Table, 2, |_, inputs| fall_back(inputs, "b")),
        play(village(), Mode::Narrated, 1, |_, _| {}),
        play(one_sided, Mode::Table, 3, |_, _| {}),
    ];
    let contests = replays.each_ref().map(results::contest);
    let logs = ["a", "b", "c", "d", "e"].into_iter().zip(&replays).zip(&contests);
    let ids = replays.each_ref().map(GameId::of);
    let ratings = Ratings::of(logs.zip(&ids).map(|(((file, it), content), id)| Log {
        file,
        verdict: &it.verdict,
        id: id.as_ref(),
        content,
    }));
    let ratings = ratings.unwrap();
    assert_eq!(ratings.boards[0].games, 1);
    assert_eq!(
        Vec::from_iter(ratings.left_out.iter().map(|log| log.why)),
        [Reason::Copy, Reason::Unqualified, Reason::Narrated, Reason::Sideless]
    );
    assert_eq!(ratings.left_out[1].player.as_deref(), Some("sleuth 1"));
}

#[test]
fn a_ballot_that_the_fallback_cast_is_not_the_players() {
    let first_vote = |game: &Play, inputs: &mut Inputs| {
        if game.records() == 2 {
            fall_back(inputs, "b");
        }
    };
    let replay = play(village(), Mode::Table, 3, first_vote);
    let own = |it: &Value| it["character"] == "b" && it["secret"] == false;
    let ballots = Vec::from_iter(rows(&replay, "ballots").into_iter().filter(own));
    assert_eq!((&ballots[0]["source"], &ballots[0]["turn"]), (&json!("fallback"), &json!(3)));
    let member = results::contest(&replay).unwrap().members.remove(1);
    let at_opponents = ballots[1..].iter().filter(|it| it["side"] != it["to_side"]).count();
    assert_eq!(
        [member.fallbacks, member.ballots, member.ballots_at_opponents],
        [1, ballots.len() as u32 - 1, at_opponents as u32]
    );
}

#[test]
fn the_tables_agree_with_the_result_and_with_each_other() {
    let (mut ties, mut rescues) = (0, 0);
    for replay in (0..25).map(table) {
        let result: Value =
            serde_json::from_str(replay.verdict.result.as_ref().unwrap().get()).unwrap();
        let [seats, deaths, ballots, powers] =
            ["seats", "deaths", "ballots", "powers"].map(|name| rows(&replay, name));
        let winners = seats.iter().filter(|seat| seat["won"] == true);
        assert_eq!(
            Value::from_iter(winners.map(|seat| seat["character"].clone())),
            result["winners"]
        );
        assert_eq!(deaths.len(), result["dead"].as_array().unwrap().len());
        for death in &deaths {
            let cast = Vec::from_iter(ballots.iter().filter(|it| it["turn"] == death["turn"]));
            let votes = |id: &Value| cast.iter().filter(|it| it["to_character"] == *id).count();
            let leaders =
                seats.iter().filter(|seat| votes(&seat["character"]) >= votes(&death["character"]));
            assert_eq!(death["tie_break"], leaders.count() > 1, "{death}");
            assert_eq!(death["cause"] == "secret_vote", cast[0]["secret"] == true);
            ties += u32::from(death["tie_break"] == true);
        }
        for used in &powers {
            let is_quiet = !deaths.iter().any(|death| death["turn"] == used["turn"]);
            match used["role"].as_str().unwrap() {
                "seer" => assert_eq!(used["shows"] == "wolf", used["to_role"] == "wolf"),
                _ => assert!(used["saved"] == false || is_quiet),
            }
            rescues += u32::from(used["saved"] == true);
        }
    }
    assert!(ties > 0 && rescues > 0, "{ties} ties, {rescues} rescues");
}

#[test]
fn a_narrated_game_has_rows_for_the_narrator_and_for_those_it_played() {
    let replay = play(village(), Mode::Narrated, 2, |_, _| {});
    let seats = rows(&replay, "seats");
    let who = seats.iter().map(|row| json!([row["seat"], row["character"], row["won"].is_null()]));
    assert_eq!(
        Value::from_iter(who.take(3)),
        json!([[0, "player", false], [1, null, true], [null, "b", false]])
    );
    assert_eq!((seats.len(), rows(&replay, "proposals").len()), (8, replay.turns.len()));
    let ballots = rows(&replay, "ballots");
    assert!(ballots.len() > 6);
    assert!(
        ballots.iter().all(|row| (row["source"] == "narrator") == (row["character"] != "player"))
    );
}
