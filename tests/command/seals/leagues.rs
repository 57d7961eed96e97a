use gyoji_core::CommitmentKind;

use super::{BOTS, Sealing};
use crate::league::{FILE, assert_ends};

const WEREWOLF: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/six.en.yaml");
const SLEUTH: &str = "seats = ['bot:sleuth']";
const DUELLISTS: &str = "seats = ['bot:easy', 'bot:idle']";

#[test]
fn a_league_of_each_game_is_sealed_with_one_entry() {
    for (game, roster) in [("landwars", BOTS), (WEREWOLF, SLEUTH), ("skirmish", DUELLISTS)] {
        let sealing = Sealing::new(roster, "");
        assert_ends(&sealing.league(game, 2, "cup"), 0, "");
        assert_eq!(sealing.findings("cup"), ["finding.plan_sealed"; 2], "{game}");
        assert_eq!(sealing.entered().len(), 1);
        let ends = sealing.published("cup").into_iter().map(|entry| entry.commitment);
        let mut ends = Vec::from_iter(ends.filter(|it| it.kind == CommitmentKind::End));
        ends.sort_by_key(|end| end.game);
        for (end, verdict) in ends.iter().zip(sealing.verdicts("cup")) {
            assert_eq!(end.hash.to_string(), verdict["digest"]);
        }
        assert_eq!(ends.len(), 2);
        assert_ends(&sealing.audit(&["cup"]), 0, "Finished logs: 2 of 2 sealed games");
    }
}

#[test]
fn every_turn_of_a_league_can_be_sealed() {
    for (game, roster) in [("landwars", BOTS), (WEREWOLF, SLEUTH)] {
        let sealing = Sealing::new(roster, "what = 'turns'");
        assert_ends(&sealing.league(game, 2, "cup"), 0, "");
        assert_eq!(sealing.findings("cup"), ["finding.turns_sealed"; 2], "{game}");
        let turns: u64 =
            sealing.verdicts("cup").iter().map(|it| it["turns"].as_u64().unwrap()).sum();
        assert_eq!(sealing.entered().len() as u64, 1 + turns);
        assert_ends(&sealing.audit(&["cup"]), 0, "Every entry is published");
    }
}

#[test]
fn a_reader_who_has_not_pinned_the_services_is_told_their_digest() {
    let sealing = Sealing::played(1, "");
    let run = sealing.home.run(&["verify", "--json", "cup/game-0001.jsonl"]);
    let finding = &run.json_lines()[0]["claims"]["sealed"];
    assert_eq!((run.status, &finding["data"]["code"]), (0, &"finding.seals_untrusted".into()));
    assert!(finding.to_string().contains(&sealing.trust));
}

#[test]
fn a_longer_league_seals_its_amendment() {
    let sealing = Sealing::played(1, "");
    assert_ends(&sealing.league("landwars", 3, "cup"), 0, "");
    assert_eq!(sealing.findings("cup"), ["finding.plan_sealed"; 3]);
    assert_ends(&sealing.audit(&["cup"]), 0, "its documents: 2 entries");
}

#[test]
fn turns_are_refused_without_dice_and_past_the_quota_before_anything_is_committed_to() {
    let duel = Sealing::new(DUELLISTS, "what = 'turns'");
    assert_ends(&duel.league("skirmish", 2, "cup"), 2, "set what = \"plan\"");

    let long = Sealing::new(BOTS, "what = 'turns'\nquota = 24");
    assert_ends(&long.league("landwars", 2, "cup"), 2, "could make 25 entries in a day");
    long.write_roster(&format!("{BOTS}\npace = 'fast'\ngames = 2"), "quota = 24");
    assert_ends(&long.home.run(&["season", FILE]), 2, "could make 27 entries in a day");

    for sealing in [duel, long] {
        assert!(sealing.servers.world().requests.is_empty());
        assert!(
            ["cup", "spring"].iter().all(|it| !sealing.home.path(it).join("plan.json").exists())
        );
    }
}

#[test]
fn one_game_has_no_plan_to_seal_and_says_so() {
    let sealing = Sealing::new(BOTS, "");
    let run = sealing.home.run(&["play", "landwars", "--roster", FILE, "--out", "game.jsonl"]);
    assert_ends(&run, 0, "has no plan, and so is not sealed");
}

#[test]
fn the_legs_of_a_scripts_deal_share_a_seed_though_a_round_is_mixed_in() {
    let sealing = Sealing::new("seats = ['bot:odds']", "");
    assert_ends(&sealing.league("liars-dice", 4, "cup"), 0, "");
    assert_eq!(sealing.findings("cup").len(), 4);
    let rated = sealing.home.run(&["ratings", "cup", "--json", "--trust", &sealing.trust]).json();
    assert_eq!([&rated["scripts"][0]["games"], &rated["scripts"][0]["deals"]], [4, 2]);
}
