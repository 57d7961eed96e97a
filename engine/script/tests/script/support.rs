//! A tiny game, whose parts each test replaces.

use gyoji_core::{
    Extras, Finish, Key, Kind, Opening, Playable, Player, Private, Recorder, Reply, Salt, Seed,
    TurnGame, Usage,
};
use gyoji_script::{Data, Input, ScriptGame, Setup, Transcript, Turn};
use serde_json::Value;

/// Two seats take turns to add 1 or 2, and whoever reaches 5 wins.
const PARTS: [&str; 7] = [
    r#"export const info = { name: "five", title: "Five", seats: [2, 2], rules: "Reach five." };"#,
    "export const setup = () => ({ total: 0, seat: 0 });",
    "export const waiting = (state) => [state.seat];",
    "export const view = (state) => state;",
    "export const moves = () => [1, 2];",
    "export const apply = ({ total, seat }, moves) => ({ total: total + moves[seat], seat: 1 - seat });",
    "export const result = ({ total, seat }) => (total < 5 ? null : { scores: [seat, 1 - seat] });",
];

/// `own` starts on line 1, and takes the place of each part that it exports.
pub fn source(own: &str) -> String {
    let is_replaced = |part: &&str| {
        let name = part.split(' ').nth(2).unwrap();
        [format!("const {name} "), format!("function {name}(")].iter().any(|it| own.contains(it))
    };
    [own]
        .into_iter()
        .chain(PARTS.into_iter().filter(|part| !is_replaced(part)))
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn setup(own: &str) -> Setup {
    Setup { options: Default::default(), source: source(own) }
}

pub fn game(own: &str) -> ScriptGame {
    ScriptGame::new(&setup(own), 2, &Key([0; 32])).unwrap()
}

/// Why the game cannot start.
pub fn refusal(own: &str) -> String {
    ScriptGame::new(&setup(own), 2, &Key([0; 32])).err().expect("it starts").message().to_string()
}

pub fn data(value: Value) -> Data {
    Data::of(&value).unwrap()
}

pub fn only(seat: usize, chosen: Value) -> Vec<Input<Data>> {
    vec![Input::new(seat, Ok(data(chosen)))]
}

pub fn reply(text: &str) -> Reply {
    Reply::new(text.into(), Finish::Complete, Usage::default())
}

/// A game that is refereed, with a transcript.
pub struct Table {
    pub recorder: Recorder<ScriptGame>,
    pub turn: Turn,
    setup: Setup,
}

impl Table {
    pub fn new(own: &str) -> Self {
        let setup = setup(own);
        let opening = Opening {
            seats: ["Ann", "Bo"].map(|name| Player::new(name, Kind::Bot)).into(),
            setup: setup.clone(),
            seed: Seed::from_text("table"),
            previous: None,
            signing_key: None,
            planned: None,
        };
        let private = Some(ScriptGame::preamble(&setup, "Reach five.", Salt([1; 32])));
        let recorder = Recorder::start(opening, Extras { private, ..Extras::default() }).unwrap();
        Self { turn: Self::open(&recorder, &setup, None), recorder, setup }
    }

    fn open(recorder: &Recorder<ScriptGame>, setup: &Setup, last: Option<&Transcript>) -> Turn {
        recorder.game().open_turn(setup, "Reach five.", last)
    }

    pub fn game(&self) -> &ScriptGame {
        self.recorder.game()
    }

    pub fn prompt(&self, seat: usize) -> String {
        self.game().request(&self.turn, seat).unwrap().prompt.user
    }

    /// Gives the rejection, if there is one.
    pub fn submit(&mut self, seat: usize, text: &str) -> Option<String> {
        self.recorder.game().submit(&mut self.turn, seat, reply(text)).unwrap().rejection.clone()
    }

    pub fn close(&mut self) -> Result<(), String> {
        let (inputs, transcript) = ScriptGame::finish(self.turn.clone());
        let private = Some(Private::new(Salt([2; 32]), &transcript));
        self.recorder.play(&inputs, Extras { private, ..Extras::default() })?;
        self.turn = Self::open(&self.recorder, &self.setup, Some(&transcript));
        Ok(())
    }

    /// The seats answer in turn, from seat 0.
    pub fn played(own: &str, replies: &[&str]) -> Self {
        let mut table = Self::new(own);
        for (turn, text) in replies.iter().enumerate() {
            assert_eq!(table.submit(turn % 2, text), None);
            table.close().unwrap();
        }
        table
    }

    pub fn report(&self) -> String {
        self.game().abort_report().expect("it has failed")
    }
}
