//! The finished games of a season. Its logs are the only record of them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Result, anyhow, bail, ensure};
use gyoji_core::{Checked, Digest, Pins, Status, link, replay};
use gyoji_landwars::{LandWars, Story};
use serde::{Deserialize, Serialize};

use crate::{
    cache::Cache,
    logs::{self, number_of},
};

const CACHE: &str = ".season-cache";

/// What is remembered of a log that verifies, and that follows from the one before it.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct VerifiedGame {
    /// The hash of the file of the game before it.
    follows: Option<Digest>,
    seed_hash: Digest,
}

pub struct History {
    folder: PathBuf,
    pub games: u32,
    pub last: Option<(Digest, Story)>,
    cache: Cache<VerifiedGame>,
    /// The hash of each game's file.
    hashes: Vec<Digest>,
    /// The first game that was played on each seed.
    seeds: BTreeMap<Digest, u32>,
    /// The games whose links are yet to be checked. Until then they are kept out of the cache.
    unlinked: BTreeMap<u32, VerifiedGame>,
    /// Those games, and the earlier ones that they are to be checked against.
    replayed: BTreeMap<u32, Checked>,
}

impl History {
    /// Takes in the games from the first on, and refuses to build on a chain that does not verify.
    /// It replays only the last game, those that are new or changed, and their neighbours.
    pub fn load(folder: &Path) -> Result<Self> {
        let mut history = Self {
            folder: folder.into(),
            games: 0,
            last: None,
            cache: Cache::open(folder.join(CACHE)),
            hashes: Vec::new(),
            seeds: BTreeMap::new(),
            unlinked: BTreeMap::new(),
            replayed: BTreeMap::new(),
        };
        while history.next_log().exists() && !logs::journal_of(&history.next_log()).exists() {
            if !history.add_from_cache() {
                let file = logs::read(&history.next_log()).map_err(|fault| anyhow!(fault))?;
                history.verify_next(&file)?;
            }
        }
        history.replay_last()?;
        history.check_links()?;
        let beyond = |path: &PathBuf| number_of(path).is_some_and(|game| game > history.games + 1);
        if let Some(later) =
            logs::find(folder).flatten().filter(|path| path.parent() == Some(folder)).find(beyond)
        {
            bail!(
                "the season has a gap: {} is there, but {} is not finished",
                later.display(),
                history.next_log().display()
            );
        }
        Ok(history)
    }

    fn log(&self, game: u32) -> PathBuf {
        self.folder.join(logs::numbered(game, false))
    }

    pub fn next_log(&self) -> PathBuf {
        self.log(self.games + 1)
    }

    /// When the last game began, by its header.
    pub fn last_started(&self) -> Option<SystemTime> {
        let notes = self.last.as_ref()?.1.header.meta.as_ref()?;
        humantime::parse_rfc3339(&notes.json().get("started")?.string()?).ok()
    }

    /// Takes in the next game, now that it is over, and gives its result in a sentence.
    pub fn add(&mut self, file: &[u8]) -> Result<String> {
        self.verify_next(file)?;
        self.check_links()?;
        Ok(self.replayed[&self.games].verdict.summary.clone().unwrap_or_default())
    }

    /// Takes in the next game unread, if it was verified as it now is, after the same game.
    fn add_from_cache(&mut self) -> bool {
        let known = self.cache.get(&self.next_log()).filter(|(_, game)| {
            game.follows.as_ref() == self.hashes.last() && !self.seeds.contains_key(&game.seed_hash)
        });
        let Some((hash, game)) = known else { return false };
        self.push(hash, game);
        self.last = None;
        true
    }

    fn push(&mut self, hash: Digest, game: VerifiedGame) {
        self.games += 1;
        self.hashes.push(hash);
        self.seeds.entry(game.seed_hash).or_insert(self.games);
    }

    /// Takes in the next game by replaying it. [`Self::check_links`] must follow.
    fn verify_next(&mut self, file: &[u8]) -> Result<()> {
        self.replay_last()?;
        let (number, name) = (self.games + 1, self.next_log().display().to_string());
        let (digest, story) = self.replay(number, file)?;
        ensure!(
            self.replayed[&number].verdict.previous == self.last.as_ref().map(|last| last.0),
            "{name} does not follow the game before it"
        );
        ensure!(
            story.chapters.iter().all(|chapter| chapter.transcript.is_some()),
            "{name} has lost its private parts, which the season needs"
        );
        let seed_hash = story.header.seed_hash;
        // The engine refuses a reused seed only if it is shown every game since the first use.
        for earlier in self.seeds.get(&seed_hash).copied().unwrap_or(number)..number {
            if !self.replayed.contains_key(&earlier) {
                self.replay_again(earlier)?;
            }
        }
        let game = VerifiedGame { follows: self.hashes.last().copied(), seed_hash };
        self.push(Digest::of(file), game);
        self.unlinked.insert(number, game);
        self.last = Some((digest, story));
        Ok(())
    }

    fn replay(&mut self, game: u32, file: &[u8]) -> Result<(Digest, Story)> {
        let replay = replay::<LandWars>(file, &Pins::default());
        let verdict = &replay.verdict;
        if let Some(problem) = &verdict.problem {
            let cause = if verdict.status == Status::Incomplete {
                "is unfinished, and its journal is gone"
            } else {
                "does not verify"
            };
            bail!("{} {cause}: {}", self.log(game).display(), problem.message);
        }
        let played = verdict.digest.zip(Story::new(&replay));
        self.replayed.insert(game, replay.into());
        Ok(played.expect("a verified log has a digest and a story"))
    }

    /// Replays a game that has been taken in already.
    fn replay_again(&mut self, game: u32) -> Result<(Digest, Story)> {
        let file = logs::read(&self.log(game)).map_err(|fault| anyhow!(fault))?;
        ensure!(
            Digest::of(&file) == self.hashes[game as usize - 1],
            "{} changed while the season was reading it",
            self.log(game).display()
        );
        self.replay(game, &file)
    }

    /// Sets `last`, if the last game came from the cache.
    fn replay_last(&mut self) -> Result<()> {
        if self.games > 0 && self.last.is_none() {
            self.last = Some(self.replay_again(self.games)?);
        }
        Ok(())
    }

    /// Checks each replayed game against the one before it, and then saves the new ones in the cache.
    fn check_links(&mut self) -> Result<()> {
        let (numbers, mut chain): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.replayed).into_iter().unzip();
        link(&mut chain);
        for (&game, checked) in numbers.iter().zip(&chain) {
            if let Some(problem) = &checked.verdict.problem {
                bail!("{} does not verify: {}", self.log(game).display(), problem.message);
            }
        }
        // The next game will be checked against the last.
        self.replayed.extend(chain.pop().map(|last| (self.games, last)));
        for (number, game) in std::mem::take(&mut self.unlinked) {
            self.cache.put(&self.log(number), self.hashes[number as usize - 1], game);
        }
        self.cache.save();
        Ok(())
    }
}
