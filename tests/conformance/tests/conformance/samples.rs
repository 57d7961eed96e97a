//! All that the suite is told about each game.

use std::sync::LazyLock;

use gyoji_core::{Game, Key};
use gyoji_games::{Registry, Rules, turns};
use gyoji_highcard::HighCard;
use gyoji_landwars::Board;
use gyoji_scenario::{Mode, Scenario};
use gyoji_simple::SimpleGame;
use serde_json::{Value, json};

use crate::{
    ROOT,
    provider::{Answer, Call},
};

/// The same games as this package's command has.
pub static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| Registry::built_in().with(turns::<HighCard>()));

/// One way to start a game: a mode, at one version of its rules.
pub struct Sample<'a> {
    pub name: String,
    pub rules: &'a dyn Rules,
    pub start: Value,
    /// The built-in bot of each seat.
    pub bots: Vec<&'static str>,
    pub hidden: Vec<Hidden>,
    /// The seat that may know everything, if one may.
    pub narrator: Option<usize>,
    /// `None` if `gyoji play` cannot start it.
    pub command: Option<Command>,
}

/// Something that must change no byte of what a seat is sent.
#[derive(Clone, Copy)]
pub enum Hidden {
    /// All that the seed decides, for so many turns in which nobody answers, apart from what `known`
    /// gives for a seat. It works that out from the header's key, and never from a view.
    Deal { known: fn(&Key, usize) -> Value, turns: u32 },
    /// What the other seats do, for so many turns or ticks.
    Moves { turns: u32 },
    /// For the whole game: the other seats' thoughts, their refused tries, and these members of
    /// their replies.
    Words { members: &'static [&'static str] },
}

/// How to play a sample with a model in one seat.
pub struct Command {
    /// Those after `gyoji play`. The model's spec follows them.
    pub words: Vec<String>,
    /// Its answer depends on the prompt alone, and is often legal.
    pub model: fn(&Call) -> Answer,
}

impl Command {
    fn new(words: &[&str], model: fn(&Call) -> Answer) -> Option<Self> {
        Some(Self { words: words.iter().map(|&word| word.into()).collect(), model })
    }
}

impl<'a> Sample<'a> {
    /// The game's usual start, between its usual bots.
    pub fn usual(rules: &'a dyn Rules, hidden: &[Hidden]) -> Self {
        Self {
            name: rules.info().name.into(),
            rules,
            start: rules.usual_start().unwrap_or_default(),
            bots: rules.info().stand_ins.clone(),
            hidden: hidden.into(),
            narrator: None,
            command: None,
        }
    }
}

/// The samples of every game, which fails unless each version of its rules has one.
pub fn of(registry: &Registry) -> Vec<Sample<'_>> {
    let of_game = |rules| {
        let samples = written_for(rules);
        let name = Rules::info(rules).name;
        for version in rules.info().rules.clone() {
            let is_of_version = |sample: &Sample| rules.setup(&sample.start).unwrap().0 == version;
            assert!(samples.iter().any(is_of_version), "{name} has no sample of rules {version}");
        }
        assert!(samples.iter().any(|sample| sample.command.is_some()), "{name} has no command");
        samples
    };
    registry.iter().flat_map(of_game).collect()
}

pub fn all() -> Vec<Sample<'static>> {
    of(&REGISTRY)
}

fn written_for(rules: &dyn Rules) -> Vec<Sample<'_>> {
    match rules.info().name {
        HighCard::NAME => vec![high_card(rules)],
        gyoji_landwars::LandWars::NAME => land_wars(rules),
        gyoji_scenario::Play::NAME => werewolf(rules),
        gyoji_skirmish::Match::NAME => skirmish(rules),
        gyoji_script::ScriptGame::NAME => vec![auction(rules)],
        _ => Vec::new(),
    }
}

pub fn high_card(rules: &dyn Rules) -> Sample<'_> {
    let known = |key: &Key, seat: usize| {
        let state = json!(gyoji_highcard::State::start(key));
        json!([state["hands"][seat], state["prize"]])
    };
    let hidden = [
        Hidden::Deal { known, turns: 1 },
        Hidden::Moves { turns: 1 },
        Hidden::Words { members: &[] },
    ];
    let command = Command::new(&["highcard", "--seat"], highest_card);
    Sample { command, ..Sample::usual(rules, &hidden) }
}

pub fn highest_card(call: &Call) -> Answer {
    let hand = call.user.split_once("Your cards are ").unwrap().1.split_once('.').unwrap().0;
    let hand: Vec<u32> = serde_json::from_str(hand).unwrap();
    Answer::Text(format!("My best, then. {}", json!({ "card": hand.last() })))
}

fn land_wars(rules: &dyn Rules) -> Vec<Sample<'_>> {
    // Every wedge has its resources in the same places, so a seat knows the whole first board.
    let known = |key: &Key, _| json!(format!("{:?}", Board::balanced(key)));
    let hidden = [
        Hidden::Deal { known, turns: 1 },
        Hidden::Moves { turns: 1 },
        Hidden::Words { members: &["memory", "strategy"] },
    ];
    let sheet = |call: &Call| {
        let mut sheet = call.sheet();
        sheet["strategy"] = "Hold.".into();
        Answer::Text(sheet.to_string())
    };
    let command = Command::new(&["landwars", "--seat"], sheet);
    let mut open = Sample { name: "landwars, open start".into(), ..Sample::usual(rules, &hidden) };
    open.start["setup"]["open_start"] = true.into();
    let mut full = Sample { name: "landwars, full view".into(), ..Sample::usual(rules, &hidden) };
    full.start["setup"]["view"] = "full".into();
    full.command = Command::new(&["landwars", "--view", "full", "--seat"], sheet);
    vec![Sample { command, ..Sample::usual(rules, &hidden) }, open, full]
}

static VILLAGE: LazyLock<Scenario> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../engine/scenario/tests/village.json")).unwrap()
});

fn werewolf(rules: &dyn Rules) -> Vec<Sample<'_>> {
    let known = |key: &Key, seat: usize| {
        let roles = gyoji_scenario::deal(VILLAGE.role_assignment.as_ref().unwrap(), key);
        let pack = (0..roles.len()).filter(|&at| roles[at] == "wolf" && roles[seat] == "wolf");
        json!([roles[seat], Vec::from_iter(pack)])
    };
    let hidden = [Hidden::Deal { known, turns: 4 }, Hidden::Words { members: &[] }];
    let sample = |mode, bots, command| Sample {
        name: format!("scenario, {mode:?}"),
        start: json!(gyoji_scenario::Start::new(
            gyoji_scenario::Setup::new(VILLAGE.clone(), mode),
            "Play well."
        )),
        bots,
        narrator: (mode == Mode::Narrated).then_some(1),
        command,
        ..Sample::usual(rules, &hidden)
    };
    let six = &format!("{ROOT}/examples/scenarios/six.en.yaml");
    let speak = |_: &Call| Answer::Text(json!({ "say": "Good day." }).to_string());
    vec![
        sample(Mode::Table, vec!["sleuth"; 9], Command::new(&[six, "--table", "--seat"], speak)),
        sample(Mode::Narrated, vec!["sleuth", "narrator"], Command::new(&[six, "--seat"], speak)),
    ]
}

fn skirmish(rules: &dyn Rules) -> Vec<Sample<'_>> {
    // The seed numbers every unit, a seat's own too, so no two deals look alike.
    let sample = |name: &str, changes: Value, command| {
        // That is twenty seconds, after which the sides may meet.
        let turns = 20_000 / changes["tick_ms"].as_u64().unwrap_or(200) as u32;
        let mut sample = Sample::usual(rules, &[Hidden::Moves { turns }]);
        sample.start["limit_ms"] = 40_000.into();
        sample.start.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        Sample { name: name.into(), command, ..sample }
    };
    let wait = |call: &Call| {
        let memory = format!("The last prompt had {} bytes.", call.user.len());
        Answer::Text(json!({ "actions": [], "memory": memory }).to_string())
    };
    let words = ["skirmish", "--lockstep", "--time-limit", "40s", "--seat"];
    vec![
        sample("skirmish, lockstep", json!({}), Command::new(&words, wait)),
        sample("skirmish, models", json!({ "models": [true, true], "tick_ms": 500 }), None),
        sample("skirmish, real time", json!({ "clock": "realtime", "apm": 60 }), None),
    ]
}

fn auction(rules: &dyn Rules) -> Sample<'_> {
    let known = |key: &Key, seat: usize| {
        let mut deal = key.stream(0);
        json!([(); 3].map(|()| deal.below(4))[seat])
    };
    let hidden = [
        Hidden::Deal { known, turns: 1 },
        Hidden::Moves { turns: 1 },
        Hidden::Words { members: &["memory"] },
    ];
    let bid = |call: &Call| {
        let memory = format!("The last prompt had {} bytes.", call.user.len());
        Answer::Text(json!({ "move": { "bid": 1 }, "memory": memory }).to_string())
    };
    Sample {
        start: json!({ "options": {}, "source": include_str!("../../../scripts/auction.js") }),
        bots: vec!["random"; 3],
        command: Command::new(&[&format!("{ROOT}/tests/scripts/auction.js"), "--seat"], bid),
        ..Sample::usual(rules, &hidden)
    }
}
