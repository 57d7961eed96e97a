//! A game is kept as its script, its seed and what every seat played. Opening it asks no bot.

use gyoji_core::{Digest, Extras, Kind, Message, Meta, Opening, Player, Recorder};
use gyoji_script::{Data, Input, ScriptGame};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::request::Terms;

/// A change to what is stored needs a new number, and a way to open the old form.
const VERSION: u32 = 1;

/// It is in the header, and so in the digest of every game that has been saved under this version.
const REFEREE: &str = "The player's own browser, which held the seed throughout. \
    Nothing shows that the player did not read it, or take a turn back.";

#[derive(Serialize, Deserialize)]
pub struct Saved {
    version: u32,
    pub terms: Terms,
    turns: Vec<Vec<Input<Data>>>,
    /// Of the log so far. It tells if the rest has been damaged.
    digest: Digest,
}

impl Saved {
    pub fn begin(terms: Terms) -> Result<(Self, Recorder<ScriptGame>), Message> {
        let recorder = start(&terms)?;
        Ok((
            Self { version: VERSION, terms, turns: Vec::new(), digest: recorder.digest() },
            recorder,
        ))
    }

    /// `None` if the text is of another version, or damaged.
    pub fn resume(text: &str) -> Option<(Self, Recorder<ScriptGame>)> {
        let saved =
            serde_json::from_str::<Self>(text).ok().filter(|saved| saved.version == VERSION)?;
        let mut recorder = start(&saved.terms).ok()?;
        for inputs in &saved.turns {
            recorder.play(inputs, Extras::default()).ok()?;
        }
        (recorder.digest() == saved.digest).then_some((saved, recorder))
    }

    /// Plays a turn, and keeps it if it holds.
    pub fn play(
        &mut self,
        recorder: &mut Recorder<ScriptGame>,
        inputs: Vec<Input<Data>>,
    ) -> Result<(), Message> {
        recorder.play(&inputs, Extras::default())?;
        self.turns.push(inputs);
        self.digest = recorder.digest();
        Ok(())
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("a game serialises")
    }
}

fn start(terms: &Terms) -> Result<Recorder<ScriptGame>, Message> {
    let (setup, seed) = (terms.setup.clone(), terms.seed);
    let opening = Opening {
        seats: players(terms),
        setup,
        seed,
        previous: None,
        signing_key: None,
        planned: None,
    };
    let meta = Some(Meta::new(&json!({ "referee": REFEREE })));
    Recorder::start(opening, Extras { meta, ..Extras::default() })
}

/// No two seats may share a name, so a bot's second seat is "careful-2".
fn players(terms: &Terms) -> Vec<Player> {
    /// A name may have 64.
    const STEM_CHARACTERS: usize = 60;
    let mut taken = vec![terms.name.clone()];
    let mut player = |bot: &Option<String>| {
        let Some(bot) = bot else { return Player::new(&terms.name, Kind::Human) };
        let stem = String::from_iter(bot.chars().take(STEM_CHARACTERS));
        let mut names =
            [bot.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        taken.push(name.clone());
        Player::new(name, Kind::Bot)
    };
    terms.bots.iter().map(&mut player).collect()
}
