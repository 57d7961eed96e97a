//! Paid games, leagues and a season, as a referee left them when it was killed with one request in
//! flight. A mock provider played every seat, at 1 a reply. The archives are never made again.

use super::{bill, obliging};
use crate::{
    league::assert_ends,
    paid::{Game, log_text, run},
    support::Home,
};

struct Archive {
    bytes: &'static [u8],
    /// What had been spent on the single game, and on the league, of each of [`Game::ALL`].
    games: [usize; 3],
    leagues: [usize; 3],
    season: usize,
    /// How much of each of those is an estimate.
    estimated: usize,
}

/// Version 1 kept no account of a request in flight, nor of a reply in Skirmish until its tick was played.
const VERSION_1: Archive = Archive {
    bytes: include_bytes!("paid-1.tar.gz"),
    games: [23, 12, 8],
    leagues: [95, 33, 24],
    season: 97,
    estimated: 0,
};

const VERSION_2: Archive = Archive {
    bytes: include_bytes!("paid-2.tar.gz"),
    games: [24, 13, 10],
    leagues: [96, 37, 26],
    season: 98,
    estimated: 1,
};

const NAMES: [&str; 3] = ["landwars", "werewolf", "skirmish"];
const RULES: [&str; 3] = [
    "landwars --roster six.toml",
    "six.yaml --roster six.toml",
    "skirmish --roster two.toml --time-limit 40s",
];

#[track_caller]
fn assert_grew_and_verifies(home: &Home, log: &str, before: &str) {
    assert!(log_text(home, log).unwrap().starts_with(before), "{log} was rewritten");
    assert_ends(&home.run(&["verify", log]), 0, "verified");
}

impl Archive {
    fn assert_games_play_on(&self) {
        let home = &crate::stored::unpack(self.bytes);
        for (at, game) in Game::ALL.into_iter().enumerate() {
            let (provider, log) = (obliging(game), format!("{}.jsonl", NAMES[at]));
            let (stored, before) = (self.games[at], log_text(home, &log).unwrap());
            let resume = |cap| run(&provider, home, &format!("resume {log} --spending-cap {cap}"));
            assert_eq!((resume(1).spent(), bill(&provider)), ((stored, self.estimated), 0));
            // The second time, the journal has today's lines after its old ones.
            for _ in 0..2 {
                assert_eq!(resume(stored + 2).spent(), (stored + bill(&provider), self.estimated));
            }
            assert_ends(&resume(1000), 0, "verified");
            assert_grew_and_verifies(home, &log, &before);
        }
        // The match began with no transcript, and so it ends.
        let log = log_text(home, "skirmish.jsonl").unwrap();
        assert!(log.contains("\"replies\":") && !log.contains("prompt_hash"));
        assert!(!log.contains("\"reported\":"));
    }

    /// `line` gives the command for so many games under a cap. The second game, which is `log`, is
    /// finished by that command, and in another copy by `gyoji resume`.
    fn assert_folder_plays_on(
        &self,
        (game, log, stored): (Game, &str, usize),
        line: impl Fn(&Home, usize, usize) -> String,
    ) {
        for is_resumed in [false, true] {
            let (home, provider) = (&crate::stored::unpack(self.bytes), &obliging(game));
            let before = log_text(home, log).unwrap();
            let finishing = if is_resumed {
                format!("resume {log} --spending-cap 1000")
            } else {
                let spent = run(provider, home, &line(home, 2, 1)).spent();
                assert_eq!((spent, bill(provider)), ((stored, self.estimated), 0), "{log}");
                line(home, 2, 1000)
            };
            assert_ends(&run(provider, home, &finishing), 0, "");
            assert_grew_and_verifies(home, log, &before);
            let spent = run(provider, home, &line(home, 3, 1)).spent();
            assert_eq!(spent, (stored + bill(provider), self.estimated), "{finishing}");
        }
    }

    fn assert_leagues_and_the_season_play_on(&self) {
        for (at, game) in Game::ALL.into_iter().enumerate() {
            let (name, rules) = (NAMES[at], RULES[at]);
            let log = game.log(2).replace("spring", name);
            self.assert_folder_plays_on((game, &log, self.leagues[at]), |_, games, cap| {
                format!("league {rules} --out {name} --games {games} --spending-cap {cap}")
            });
        }
        let season = (Game::LandWars, "season/game-0002.jsonl", self.season);
        self.assert_folder_plays_on(season, |home, games, cap| {
            let file = home.read("season.toml");
            let players = &file[file.find("[[seats]]").unwrap()..];
            let settings = format!("pace = 'fast'\ngames = {games}\nspending_cap = {cap}\n");
            home.write("season.toml", settings + players);
            "season season.toml".into()
        });
    }
}

#[test]
fn games_of_version_1_play_on_with_what_they_had_spent() {
    VERSION_1.assert_games_play_on();
}

#[test]
fn leagues_and_a_season_of_version_1_play_on_with_each_game_counted_once() {
    VERSION_1.assert_leagues_and_the_season_play_on();
}

#[test]
fn games_of_version_2_play_on_with_what_they_had_spent() {
    VERSION_2.assert_games_play_on();
}

#[test]
fn leagues_and_a_season_of_version_2_play_on_with_each_game_counted_once() {
    VERSION_2.assert_leagues_and_the_season_play_on();
}

#[test]
fn a_league_of_land_wars_keeps_the_prompts_that_it_began_with_and_says_so() {
    let (home, provider) = (&crate::stored::unpack(VERSION_2.bytes), &obliging(Game::LandWars));
    let league = |more| {
        let line =
            format!("league {} --out landwars --games 3 --spending-cap 1000{more}", RULES[0]);
        run(provider, home, &line)
    };
    assert_ends(&league(" --view full"), 2, "was begun with the usual view");
    assert_ends(&league(""), 0, "The league keeps the prompts of the release that began it");
    let [first, second, third] = crate::stored::transcripts(home, "landwars");
    assert_eq!(first["version"], "gyoji-landwars-1");
    assert!(first == second && first == third);
    assert_eq!(
        crate::league::records(home, "landwars/game-0003.jsonl")[1].to_string().find("reported"),
        None
    );
}
