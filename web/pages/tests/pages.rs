//! The pages as the command draws them.

use std::{collections::BTreeMap, env, fs, io::Write};

use flate2::{Compression, write::GzEncoder};
use gyoji_core::{Digest, Pins};
use gyoji_summary::{Address, Entry, Overview, Record, Settings, Shelf, read_shelves, replay};
use gyoji_web_pages::{draw, picture, preview};

fn path(name: &str) -> String {
    format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))
}

fn record(log: &str) -> Record {
    replay(&fs::read(path(log)).unwrap(), &Pins::default()).finish(None)
}

/// So many games, made of one real one by giving each its own hashes and six of some names.
fn league(games: usize, names: &[String]) -> (Shelf, BTreeMap<String, Record>) {
    let original = serde_json::to_string(&record("examples/logs/six-models.jsonl.gz")).unwrap();
    let (mut shelf, mut records) = (Shelf::default(), BTreeMap::new());
    for game in 0..games {
        let order = Digest::of(&game.to_le_bytes()).0;
        let mut players = Vec::from_iter(0..names.len());
        players.sort_by_key(|&at| order[at]);
        let renew = |piece: &str| match piece.strip_prefix("Model ").map(str::as_bytes) {
            Some(&[letter]) => serde_json::to_string(&names[players[usize::from(letter - b'A')]])
                .unwrap()
                .trim_matches('"')
                .into(),
            _ if piece.parse::<Digest>().is_ok() => {
                Digest::of(format!("{piece}{game}").as_bytes()).to_string()
            }
            _ => piece.to_owned(),
        };
        let json = Vec::from_iter(original.split('"').map(renew)).join("\"");
        let title = format!("game-{game:04}.jsonl");
        records.insert(format!("logs/{title}"), serde_json::from_str(&json).unwrap());
        shelf.games.push(Entry { log: format!("logs/{title}"), title, ..Entry::default() });
    }
    shelf.name_pages();
    (shelf, records)
}

fn gzipped(text: &str) -> usize {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap().len()
}

#[test]
fn no_page_grows_with_the_number_of_games() {
    let names =
        Vec::from_iter((10..30).map(|day| format!("anthropic/claude-sonnet-4-5-202509{day}")));
    let [year, decade] = [365, 3650].map(|games| {
        let (shelf, records) = league(games, &names);
        let overview = Overview::new(&shelf, |entry| records.get(&entry.log), []);
        assert_eq!(overview.front().leagues[0].games as usize, games);
        let pages = [Address::Front, Address::Archive(2), Address::Player(names[0].clone())];
        pages.map(|address| {
            gzipped(&draw(&Settings::default(), &overview.page(&address).unwrap(), "").body)
        })
    });
    for (small, large) in year.into_iter().zip(decade) {
        assert!(large < 40_000 && large * 10 < small * 11, "{year:?} {decade:?}");
    }
}

#[test]
fn names_and_titles_stay_text_on_every_page_and_no_page_has_a_style_or_calls_itself_checked() {
    let hostile = "</script><img src=x onerror=alert(1)>{0}\u{202e}";
    let (shelf, records) =
        league(3, &Vec::from_iter((0..6).map(|seat| format!("{hostile}{seat}"))));
    let overview = Overview::new(&shelf, |entry| records.get(&entry.log), []);
    for language in ["en", "ja"] {
        let (title, description, language) =
            (hostile.into(), Some(hostile.into()), Some(language.into()));
        let settings = Settings { title, description, language, ..Settings::default() };
        for page in overview.addresses().iter().map(|address| overview.page(address).unwrap()) {
            let body = draw(&settings, &page, "").body;
            let (html, data) = body.split_once("<script").unwrap();
            assert_eq!((html.matches("<img").count(), data.matches('<').count()), (0, 1));
            assert!(
                !html.contains(" style=") && !html.contains("<style") && !html.contains('\u{202e}')
            );
            assert!(!html.contains("holds\"") && !html.contains("data-checked"));
            assert!(html.contains(if settings.language.as_deref() == Some("ja") {
                "未検証"
            } else {
                "Not checked yet"
            }));
            assert!(preview(&settings, &page).is_none_or(|svg| !svg.contains("<img")));
        }
    }
}

/// `GYOJI_BLESS=1` writes them anew.
#[test]
fn each_sound_samples_picture_is_of_its_log() {
    let shelves = read_shelves(&fs::read_to_string(path("games.json")).unwrap()).unwrap();
    for entry in shelves.into_iter().flat_map(|shelf| shelf.games) {
        let (record, file) = (record(&entry.log), path(entry.picture.as_ref().unwrap()));
        let shelf = Shelf { games: vec![entry], ..Shelf::default() };
        let drawn = picture(
            &Overview::new(&shelf, |_| Some(&record), []).front().latest.first[0].thumbnail,
        );
        if record.status.is_sound() && env::var_os("GYOJI_BLESS").is_some() {
            fs::write(&file, &drawn).unwrap();
        }
        assert_eq!(fs::read_to_string(&file).unwrap() == drawn, record.status.is_sound(), "{file}");
    }
}
