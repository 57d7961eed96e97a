//! The registry: every game as a value, so that a referee needs to know none of them.

mod replayed;
mod rules;
mod signatory;
mod signatures;
mod state;

use gyoji_core::{Message, Pins, Replay, UnknownGame, Verdict, Verifier, unpack, version_of};

pub use replayed::Replayed;
pub use rules::{Aborted, RawOpening, Rules, real_time, turns};
pub use signatory::{Duty, SecondHistory, Signatory, SignedAnswer};
pub use signatures::{ReplyProof, RunningHashes, SignedRun, ToSign};
pub use state::{Closing, Played, State, Submitted, TickLog, TurnState, TypedTurns};

pub struct Registry(Vec<Box<dyn Rules>>);

impl Registry {
    /// The games of this release.
    pub fn built_in() -> Self {
        Self(vec![
            turns::<gyoji_landwars::LandWars>(),
            turns::<gyoji_scenario::Play>(),
            real_time::<gyoji_skirmish::Match>(),
            turns::<gyoji_script::ScriptGame>(),
        ])
    }

    pub fn with(mut self, rules: Box<dyn Rules>) -> Self {
        self.0.push(rules);
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = &dyn Rules> {
        self.0.iter().map(|rules| &**rules)
    }

    /// Each game once, at its latest rules.
    pub fn latest(&self) -> impl Iterator<Item = &dyn Rules> {
        self.iter().filter(|rules| {
            let latest = self.named(rules.info().name);
            latest.is_some_and(|latest| latest.info().rules == rules.info().rules)
        })
    }

    /// The latest rules of a game.
    pub fn named(&self, name: &str) -> Option<&dyn Rules> {
        let versions = self.iter().filter(|rules| rules.info().name == name);
        versions.max_by_key(|rules| *rules.info().rules.end())
    }

    pub fn find(&self, name: &str, version: i64) -> Option<&dyn Rules> {
        self.iter().find(|rules| rules.info().name == name && rules.info().rules.contains(&version))
    }

    /// Verifies a log of any game, which may be gzipped.
    pub fn verify(&self, file: &[u8], pins: &Pins) -> Box<dyn Replayed> {
        let text = match unpack(file) {
            Ok(text) => text,
            Err(why) => return unreadable(why),
        };
        // A game's own verifier says what is wrong with a version that it does not have.
        let rules = version_of(&text).and_then(|(name, version)| {
            version.and_then(|version| self.find(&name, version)).or_else(|| self.named(&name))
        });
        match rules {
            Some(rules) => rules.verify(&text, pins),
            None => Box::new(Verifier::<UnknownGame>::new(&text).finish(pins)),
        }
    }
}

/// What stands for a file that could not be read at all.
pub fn unreadable(why: Message) -> Box<dyn Replayed> {
    Box::new(Replay::<UnknownGame>::unplayed(Verdict::unreadable(why)))
}
