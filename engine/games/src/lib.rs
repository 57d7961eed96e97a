//! The registry: every game as a value, so that a referee needs to know none of them.

mod episode;
mod replayed;
mod rules;
mod signatory;
mod signatures;
mod state;

use gyoji_core::{Game, Message, Pins, Replay, UnknownGame, Verdict, Verifier, unpack, version_of};
use gyoji_landwars::LandWars;
use gyoji_scenario::Play;
use gyoji_script::ScriptGame;

pub use episode::{Ending, Episode, EpisodeConfig, Observer, Rejected};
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
            turns::<LandWars>(),
            turns::<Play>(),
            real_time::<gyoji_skirmish::Match>(),
            turns::<ScriptGame>(),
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

/// Episodes of a built-in game of turns, by its name. It is not a method of [`Rules`], since each
/// game's observations must reach `O` as their own types, which is what makes them quick.
pub fn episode<O: Observer>(
    game: &str,
    config: EpisodeConfig,
) -> Result<Box<dyn Episode<O>>, String> {
    match game {
        LandWars::NAME => episode::of::<LandWars, O>(config),
        Play::NAME => episode::of::<Play, O>(config),
        ScriptGame::NAME => episode::of::<ScriptGame, O>(config),
        _ => Err("this game cannot be stepped".into()),
    }
}

/// What stands for a file that could not be read at all.
pub fn unreadable(why: Message) -> Box<dyn Replayed> {
    Box::new(Replay::<UnknownGame>::unplayed(Verdict::unreadable(why)))
}
