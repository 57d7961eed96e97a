//! A game is kept as its seed and what every seat played. Opening it asks no bot, so it outlives
//! any change to them.

use std::collections::BTreeMap;

use gyoji_core::{
    Digest, Extras, Game, Kind, Message, Meta, Opening, Player, Recorder, Seed, game_over,
};
use gyoji_landwars::{
    Absence, Answer, Event, Inputs, LandWars, PerSeat, Round, Seat, Setup, Sheet, TURNS, bots::Bot,
};
use serde::{Deserialize, Serialize};

use crate::words::{UNSTATED, Words};

/// The bot whose orders the person may ask for.
pub const ADVISER: Bot = Bot::Closer;

/// A change to what is stored needs a new number, and a way to open the old form.
const VERSION: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    version: u32,
    /// The person's. The other seats are bots.
    pub seat: Seat,
    pub seed: Seed,
    names: PerSeat<String>,
    /// The header's `meta`.
    notes: BTreeMap<String, String>,
    turns: Vec<Turn>,
    /// What each bot wrote to itself on the last turn.
    memories: PerSeat<String>,
    /// Of the log so far. It tells if the rest has been damaged.
    digest: Digest,
    pub draft: Draft,
}

#[derive(Clone, Serialize, Deserialize)]
struct Turn {
    inputs: Inputs,
    advised: bool,
}

/// The turn that is being written.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Draft {
    pub orders: Sheet,
    pub words: Words,
    pub advised: bool,
}

pub struct Played {
    pub recorder: Recorder<LandWars>,
    pub last_events: Vec<Event>,
}

impl Played {
    pub fn names(&self) -> PerSeat<String> {
        PerSeat::from_fn(|seat| self.recorder.header().seats[seat.index()].name.clone())
    }
}

impl Saved {
    pub fn begin(name: String, seat: Seat, seed: Seed) -> Result<Self, Message> {
        let mut names = PerSeat::from_fn(|seat| Bot::PATTERNS[seat].name().to_owned());
        names[seat] = name;
        let saved = Self {
            version: VERSION,
            seat,
            seed,
            names,
            notes: BTreeMap::new(),
            turns: Vec::new(),
            memories: PerSeat::default(),
            digest: Digest([0; 32]),
            draft: Draft::default(),
        };
        saved.sealed()
    }

    /// `None` if the text is of another version, or damaged.
    pub fn read(text: &str) -> Option<Self> {
        let saved: Self = serde_json::from_str(text).ok()?;
        (saved.version == VERSION && saved.resume().is_some()).then_some(saved)
    }

    pub fn is_over(&self) -> bool {
        self.turns.len() == TURNS as usize
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn submit(mut self, draft: Draft) -> Result<Self, Message> {
        let sheet = draft.words.on(draft.orders, self.seat);
        self.draft = Draft { words: draft.words.carried_over(), ..Draft::default() };
        self.play_turn(sheet, draft.advised)
    }

    /// Asks the bots, and adds the turn.
    pub fn play_turn(mut self, sheet: Sheet, advised: bool) -> Result<Self, Message> {
        let played = self.replay()?;
        let game = played.recorder.game();
        if game.outcome().is_some() {
            return Err(game_over());
        }
        let mut round = Round::new(game);
        for seat in self.seat.others() {
            let bot = Bot::named(&self.names[seat]).unwrap_or(Bot::PATTERNS[seat]);
            let view = game.view(seat, &self.memories[seat]);
            if round.answer(seat, bot.answer(&view, &self.seed)).is_err() {
                round.give_up(seat, Absence::Invalid);
            }
        }
        let answer = Answer { sheet, memory: String::new() };
        round.answer(self.seat, answer).map_err(|faults| faults[0].message())?;
        self.turns.push(Turn { inputs: round.close(&mut self.memories), advised });
        self.sealed()
    }

    pub fn resume(&self) -> Option<Played> {
        self.replay().ok().filter(|played| played.recorder.digest() == self.digest)
    }

    fn sealed(mut self) -> Result<Self, Message> {
        self.notes = self.fresh_notes();
        Ok(Self { digest: self.replay()?.recorder.digest(), ..self })
    }

    /// Only the rules come into this, and they never change.
    fn replay(&self) -> Result<Played, Message> {
        let kind = |seat| if seat == self.seat { Kind::Human } else { Kind::Bot };
        let opening = Opening {
            seats: Seat::ALL.map(|seat| Player::new(&self.names[seat], kind(seat))).into(),
            setup: Setup::default(),
            seed: self.seed,
            previous: None,
            signing_key: None,
            planned: None,
        };
        let extras = Extras { meta: Some(Meta::new(&self.notes)), ..Extras::default() };
        let mut recorder = Recorder::<LandWars>::start(opening, extras)?;
        let mut last_events = Vec::new();
        for Turn { inputs, .. } in &self.turns {
            last_events = recorder.play(inputs, Extras::default())?;
        }
        Ok(Played { recorder, last_events })
    }

    fn fresh_notes(&self) -> BTreeMap<String, String> {
        let referee = "The player's own browser, which held the seed throughout. \
            Nothing shows that the player did not read it, or take a turn back.";
        let aids = "Beyond its seat's view, the player was shown each attack's odds, \
            and every battle of its own on the last turn.";
        let words = format!(
            "\"{UNSTATED}\" stands where the player wrote nothing. \
            An attitude is 0 until the player sets it, and then stays until it is changed."
        );
        let mut notes =
            BTreeMap::from([("referee", referee.into()), ("aids", aids.into()), ("words", words)]);
        let advised = (1..).zip(&self.turns).filter(|(_, turn)| turn.advised);
        let advised: Vec<_> = advised.map(|(turn, _): (u32, _)| turn.to_string()).collect();
        if !advised.is_empty() {
            let (bot, turns) = (ADVISER.name(), advised.join(", "));
            notes.insert(
                "suggestions",
                format!("The bot \"{bot}\" suggested the player's orders on these turns: {turns}."),
            );
        }
        notes.into_iter().map(|(name, words)| (name.into(), words)).collect()
    }
}
