//! Records that have been stored give what the logs themselves give.

use std::{collections::BTreeMap, fs};

use gyoji_core::{Checked, Extras, Opening, Pins, Recorder, Seed, Status, link};
use gyoji_landwars::{LandWars, Setup};
use gyoji_summary::{
    Address, Entry, Overview, Record, Shelf,
    page::{FaultKind, Page},
    replay,
};

fn file(path: &str) -> Vec<u8> {
    fs::read(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn independent(name: &str) -> Vec<u8> {
    file(&format!("tests/logs/independent/{name}.jsonl"))
}

struct Site {
    shelf: Shelf,
    records: BTreeMap<String, Record>,
}

impl Site {
    /// Each record has been through JSON.
    fn of(logs: &[Vec<u8>]) -> Self {
        let (mut shelf, mut records) = (Shelf::default(), BTreeMap::new());
        for (at, log) in logs.iter().enumerate() {
            let name = format!("{at}.jsonl");
            let json = serde_json::to_string(&replay(log, &Pins::default()).finish(None)).unwrap();
            records.insert(name.clone(), serde_json::from_str(&json).unwrap());
            shelf.games.push(Entry { log: name.clone(), title: name, ..Entry::default() });
        }
        shelf.name_pages();
        Self { shelf, records }
    }

    fn overview(&self) -> Overview<'_> {
        Overview::new(&self.shelf, |entry| self.records.get(&entry.log), [])
    }
}

#[test]
fn stored_records_are_linked_as_their_replays_are() {
    let folder = format!("{}/../../tests/logs/independent", env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "jsonl")));
    paths.sort();
    for path in &paths {
        let logs = [independent("season-1"), fs::read(path).unwrap(), independent("season-3")];
        let replayed =
            |log: &Vec<u8>| Checked::from(gyoji_core::replay::<LandWars>(log, &Pins::default()));
        let mut checked = logs.each_ref().map(replayed);
        link(&mut checked);

        let site = Site::of(&logs);
        let statuses = Vec::from_iter(site.overview().statuses().map(|(_, status)| status));
        assert_eq!(statuses, checked.each_ref().map(|it| it.verdict.status), "{path:?}");
        for fault in site.overview().front().faults.first {
            if let FaultKind::Unsound { problem, .. } = fault.kind {
                let verdict = &checked[fault.game.log[..1].parse::<usize>().unwrap()].verdict;
                assert_eq!(
                    problem.0.english(),
                    verdict.problem.as_ref().unwrap().data.to_sentence().english()
                );
            }
        }
    }
    assert!(paths.len() > 10);
}

#[test]
fn a_stored_record_still_refutes_a_game_that_does_not_follow_from_it() {
    let first = independent("season-1");
    let before = gyoji_core::replay::<LandWars>(&first, &Pins::default());
    // It names the first game, but starts afresh, with nobody eliminated.
    let opening = Opening {
        seats: before.header().unwrap().seats.clone(),
        setup: Setup::default(),
        seed: Seed([7; 32]),
        previous: before.verdict.digest,
        signing_key: None,
        planned: None,
    };
    let second =
        Recorder::<LandWars>::start(opening, Extras::default()).unwrap().log().as_bytes().to_vec();
    let site = Site::of(&[first, second]);
    assert_eq!(site.records["1.jsonl"].status, Status::Incomplete);
    let FaultKind::Unsound { status, problem, .. } =
        site.overview().front().faults.first.remove(0).kind
    else {
        panic!()
    };
    assert_eq!(status, Status::Invalid);
    assert!(problem.0.english().contains("setup.board"), "{}", problem.0);
}

#[test]
fn a_season_is_put_in_order_and_each_game_names_the_one_before() {
    let site = Site::of(&["season-3", "season-1", "season-2"].map(independent));
    let front = site.overview().front();
    let links = Vec::from_iter(front.latest.first.iter().map(|card| &card.link));
    let found = Vec::from_iter(links.iter().map(|link| (link.number, link.previous.as_deref())));
    assert_eq!(found, [(Some(3), Some("2.jsonl")), (Some(2), Some("1.jsonl")), (Some(1), None)]);
    assert_eq!(front.lead.last.unwrap().card.link, *links[0]);
    assert_eq!(links[0].pins.digest, site.records["0.jsonl"].digest.map(|it| it.to_string()));
}

#[test]
fn a_players_rating_over_time_ends_at_the_leaderboards() {
    let site = Site::of(&["season-1", "season-2", "season-3"].map(independent));
    let overview = site.overview();
    let players = overview.front().leagues.remove(0).pools.remove(0).players;
    assert!(players.len() > 6);
    for player in players {
        let Some(Page::Player(page)) = overview.page(&Address::Player(player.name.clone())) else {
            panic!()
        };
        let (career, last) = (&page.careers[0], page.careers[0].trends[0].points.last().unwrap());
        assert_eq!((last.games, last.rating, last.interval), (2, player.rating, player.interval));
        assert_eq!((career.record, career.eliminations), (player.record, player.eliminations));
        assert!(career.rivals.iter().all(|rival| rival.ahead + rival.behind == rival.games));
    }
}

#[test]
fn a_real_game_in_progress_has_its_standings_and_its_latest_talk() {
    let whole =
        gyoji_core::unpack(&file("examples/logs/six-models.jsonl.gz")).unwrap().into_owned();
    let begun = whole.split_inclusive(|&byte| byte == b'\n').take(8).flatten().copied().collect();
    let site = Site::of(&[begun]);
    let live = site.overview().lead().live.unwrap();
    assert_eq!((live.card.status, live.standings.rows.len()), (Some(Status::Incomplete), 6));
    assert!(!live.talk.is_empty() && live.talk.iter().all(|quote| quote.turn == 7));
    assert_eq!(live.card.link.pins.digest, None);
    assert!(!site.records["0.jsonl"].is_settled());
}

#[test]
fn only_a_games_own_page_holds_its_secrets() {
    let site = Site::of(&[file("examples/logs/six-models-werewolf.jsonl.gz")]);
    let overview = site.overview();
    for address in overview.addresses() {
        let json = serde_json::to_string(&overview.page(&address).unwrap()).unwrap();
        assert_eq!(
            json.contains("The passengers win"),
            matches!(address, Address::Game(_)),
            "{address:?}"
        );
    }
}

#[test]
fn a_forged_log_shows_nothing_of_its_game() {
    let site = Site::of(&[file("examples/logs/forged-die.jsonl")]);
    let overview = site.overview();
    let front = overview.front();
    assert_eq!((front.lead, front.leagues.len(), front.faults.total), (Default::default(), 0, 1));
    assert_eq!(
        (&front.latest.first[0].result, &front.latest.first[0].thumbnail),
        (&None, &Default::default())
    );
    assert!(!overview.addresses().iter().any(|address| matches!(address, Address::Player(_))));
}
