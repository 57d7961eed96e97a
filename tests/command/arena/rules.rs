//! The table of rules in docs/arena.md, row by row.

use std::{collections::BTreeSet, fs::File, io::read_to_string};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::{Client, Referee, idle_to_the_end, tick};

#[test]
fn a_tick_is_200_game_ms_unless_it_is_set() {
    for (option, game_ms) in [("", 200), ("--tick 1500ms", 1500)] {
        let (_referee, mut clients) = Referee::for_two(&[], &format!("--lockstep {option}"));
        tick(&mut clients, json!([]), json!([]));
        assert_eq!([&clients[0].latest["tick"], &clients[0].latest["gameMs"]], [1, game_ms]);
    }
}

#[test]
fn a_view_has_own_units_enemies_in_sight_every_mine_and_creeps_as_the_match_sets() {
    for (creeps, seen) in [("sight", 0), ("always", 1)] {
        let (_referee, [one, _]) = Referee::for_two(
            &[("opeo", 2, -1000, 0), ("nboa", 12, 1000, 900)],
            &format!("--creeps {creeps}"),
        );
        let lengths = ["units", "visibleEnemies", "mines", "creeps"]
            .map(|list| one.latest[list].as_array().unwrap().len());
        assert_eq!(
            (lengths, &one.latest["visibleEnemies"][0]["order"]),
            ([6, 1, 2, seen], &Value::Null)
        );
    }
}

#[test]
fn an_unseen_enemy_can_move_and_train_without_changing_a_byte_or_an_id() {
    let sent = |is_busy: bool| {
        let (_referee, mut clients) =
            Referee::for_two(&[], "--lockstep --tick 1s --time-limit 40s");
        let train = |client: &Client| json!({"do": "train", "unit": client.own("htow")["id"], "code": "hpea"});
        let ids = |client: &Client| {
            BTreeSet::from_iter(
                client.latest["units"].as_array().unwrap().iter().map(|unit| unit["id"].as_u64()),
            )
        };
        let (first_ids, walk) = (
            ids(&clients[0]),
            json!({"do": "move", "unit": clients[1].own("hpea")["id"], "x": 500, "y": 500}),
        );
        let busy = if is_busy { json!([train(&clients[1]), walk]) } else { json!([]) };
        tick(&mut clients, json!([]), busy);
        let own = json!([train(&clients[0])]);
        tick(&mut clients, own, json!([]));
        (0..30).for_each(|_| tick(&mut clients, json!([]), json!([])));
        assert!(ids(&clients[0]).is_superset(&first_ids));
        assert_eq!([ids(&clients[0]).len(), ids(&clients[1]).len()], [7, 6 + usize::from(is_busy)]);
        clients[0].sent.clone()
    };
    assert!(sent(false) == sent(true));
}

#[test]
fn actions_are_checked_for_ownership_then_number_then_unit_then_budget() {
    let (_referee, mut clients) = Referee::for_two(&[("hfoo", 1, -1000, 0)], "--lockstep --apm 1");
    let [worker, soldier, theirs] = [(0, "hpea"), (0, "hfoo"), (1, "hpea")]
        .map(|(seat, code)| clients[seat].own(code)["id"].clone());
    let walk = |unit| json!({"do": "move", "unit": unit, "x": -1000.4, "y": 499.6});
    let enemy_before = clients[1].latest["units"].clone();
    tick(
        &mut clients,
        [vec![walk(&theirs); 5], vec![walk(&worker); 31], vec![walk(&soldier); 2]].concat().into(),
        json!([]),
    );
    assert_eq!(
        clients[0].reasons(),
        [&["not_yours"; 5][..], &["superseded"; 30], &["ok", "over_budget", "over_limit"]].concat()
    );
    assert_eq!(clients[0].own("hpea")["to"], json!({"x": -1000, "y": 500}));
    assert_eq!(clients[1].latest["units"], enemy_before);
}

#[test]
fn an_unseen_target_is_answered_like_one_that_does_not_exist() {
    let (_referee, mut clients) = Referee::for_two(&[], "--lockstep");
    let receipts = [clients[1].own("hpea")["id"].clone(), json!(77)].map(|target| {
        let attack =
            json!([{"do": "attack", "unit": clients[0].own("hpea")["id"], "target": target}]);
        tick(&mut clients, attack, json!([]));
        clients[0].latest["receipts"].clone()
    });
    assert_eq!((&receipts[0], &receipts[0][0]["reason"]), (&receipts[1], &json!("unseen")));
}

#[test]
fn in_real_time_a_late_or_garbled_act_is_a_pass_which_is_recorded_with_its_cause() {
    let mut referee = Referee::start(&[], ["remote", "bot:idle"], "--tick 1s --time-limit 6s");
    let mut client = referee.join(0);
    client.act(json!([]));
    assert_eq!(client.read()["deadlineMs"], 900);
    assert_eq!(client.read()["passed"], "late");
    client.say(json!({"t": "act", "tick": 1, "actions": [{"do": "move", "unit": client.own("hpea")["id"], "x": 0, "y": 0}]}));
    client.say("{rubbish");
    assert_eq!(
        (&client.read()["passed"].clone(), &client.own("hpea")["order"]),
        (&json!("garbled"), &json!("idle"))
    );
    client.act(json!([]));
    drop(client);
    assert_eq!(referee.result()["passes"], json!([4, 0]));
    assert_eq!(
        Value::from(referee.answers(0)),
        json!([[], "late", "garbled", [], "missing", "missing"])
    );
}

#[test]
fn lockstep_waits_for_a_time_out_but_not_for_ever_for_one_who_never_answers() {
    let mut referee = Referee::start(&[], ["remote", "bot:idle"], "--lockstep --turn-time 100ms");
    let mut client = referee.join(0);
    client.act(json!([]));
    assert_eq!(client.read()["deadlineMs"], 100);
    assert_eq!(referee.result()["passes"], json!([5999, 0]));
}

#[test]
fn start_up_has_its_own_allowance_and_a_dropped_bot_comes_back_with_its_token() {
    let mut referee = Referee::start(
        &[],
        ["remote", "bot:idle"],
        "--lockstep --turn-time 1m --startup 7m --time-limit 2s",
    );
    assert!(tungstenite::connect(format!("{}0", referee.addresses[0])).is_err());
    let mut client = referee.join(0);
    assert_eq!(client.latest["deadlineMs"], 420_000);
    client.act(json!([]));
    let view = client.read().clone();
    drop(client);
    let client = referee.join(0);
    assert_eq!(client.latest, view);
    client.idle_to_the_end();
    assert_eq!(referee.result()["passes"], json!([0, 0]));
}

#[test]
fn a_referee_that_is_killed_costs_nobody_the_match() {
    let mut referee =
        Referee::start(&[], ["remote", "bot:easy"], "--lockstep --tick 1s --time-limit 1m");
    let mut client = referee.join(0);
    while referee.home.path(".").read_dir().unwrap().flatten().all(|file| {
        !std::fs::read_to_string(file.path()).is_ok_and(|text| text.contains("\"ticked\""))
    }) {
        if client.latest["tick"].as_u64() < Some(25) {
            client.act(json!([]));
            client.read();
        }
    }
    let mut child = referee.child.take().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(referee.home.run(&["verify", "--json", "g.jsonl"]).json()["status"], "incomplete");
    referee.run(&["resume", "--json", "g.jsonl"], 1);
    let client = referee.join(0);
    assert!(client.latest["tick"].as_u64() >= Some(10));
    client.idle_to_the_end();
    let mut unbroken =
        Referee::start(&[], ["remote", "bot:easy"], "--lockstep --tick 1s --time-limit 1m");
    unbroken.join(0).idle_to_the_end();
    assert_eq!((referee.result(), referee.answers(1)), (unbroken.result(), unbroken.answers(1)));
}

#[test]
fn export_rebuilds_each_view_as_it_was_sent_beside_its_actions() {
    let (mut referee, mut clients) =
        Referee::for_two(&[("hfoo", 2, -1200, 0)], "--lockstep --time-limit 12s");
    let gather = json!([{"do": "gather", "unit": clients[0].own("hpea")["id"], "target": 1}]);
    tick(&mut clients, gather.clone(), json!([]));
    let [(_, sent), _] = idle_to_the_end(clients);
    referee.result();
    assert_eq!(referee.home.run(&["export", "g.jsonl", "--out", "tables"]).status, 0);
    let file = referee
        .home
        .path("tables/skirmish_ticks")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let exported = read_to_string(GzDecoder::new(File::open(file).unwrap())).unwrap();
    let exported = Vec::from_iter(
        exported.lines().step_by(2).map(|line| serde_json::from_str::<Value>(line).unwrap()),
    );
    let views = serde_json::Deserializer::from_str(&sent)
        .into_iter::<Value>()
        .flatten()
        .filter(|message| message["t"] == "obs")
        .map(|mut view| {
            view.as_object_mut()
                .unwrap()
                .retain(|name, _| !["t", "deadlineMs"].contains(&name.as_str()));
            view
        });
    assert_eq!((exported.len(), &exported[0]["actions"]), (60, &gather));
    assert!(views.eq(exported.iter().map(|line| line["obs"].clone())));
}

#[test]
fn a_friendly_match_is_marked() {
    let mut referee =
        Referee::start(&[], ["remote", "bot:idle"], "--lockstep --friendly --time-limit 1s");
    referee.join(0).idle_to_the_end();
    assert_eq!(referee.result()["friendly"], true);
}
