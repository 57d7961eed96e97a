//! A provider may give an old name to a new model. The name is then one player for each model.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::Status;

use crate::{GameId, Identity, Log};

/// The models that have answered for each player, in some games taken together.
#[derive(Default)]
pub struct AnsweringModels(BTreeMap<(String, Identity), BTreeSet<String>>);

/// A model that answered for a player, for which others had answered in earlier games.
pub struct Rerouting {
    pub player: String,
    pub before: Vec<String>,
    pub now: String,
}

impl AnsweringModels {
    /// Games that cannot be rated count here, since one of them may be where the model changed.
    pub fn of<T>(logs: &[Log<'_, T>]) -> Self {
        let (mut all, is_verified) = (Self::default(), |status| status == Status::Verified);
        for id in logs.iter().filter(|log| is_verified(log.verdict.status)).filter_map(|log| log.id)
        {
            all.add_game(id);
        }
        all
    }

    pub fn add_game(&mut self, id: &GameId) -> Vec<Rerouting> {
        self.add(&id.game, &id.players)
    }

    /// Takes in the players of one game, as [`Identity::answered`] gives them. It tells of each seat
    /// that began the game with a model which is new for its player.
    pub fn add(&mut self, game: &str, players: &[Identity]) -> Vec<Rerouting> {
        let mut news = Vec::new();
        for player in players {
            let Some(first) = player.answered_by.first() else { continue };
            let known = self.0.entry((game.into(), as_asked_for(player))).or_default();
            if !known.is_empty() && !known.contains(first) {
                let (player, before) = (player.name.clone(), known.iter().cloned().collect());
                news.push(Rerouting { player, before, now: first.clone() });
            }
            known.extend(player.answered_by.iter().cloned());
        }
        news
    }

    /// By seat, who played in one of the games.
    ///
    /// While one model alone has answered for a name, a game that records none is that player's too.
    /// Once there are two, nothing shows whose it is, and it is neither's.
    pub fn players(&self, id: &GameId) -> Vec<Identity> {
        let identify = |player: &Identity| match self
            .0
            .get(&(id.game.clone(), as_asked_for(player)))
        {
            Some(models) if models.len() > 1 => Identity { is_rerouted: true, ..player.clone() },
            models => {
                let answered_by = models.into_iter().flatten().cloned().collect();
                Identity { answered_by, ..player.clone() }
            }
        };
        id.players.iter().map(identify).collect()
    }
}

fn as_asked_for(player: &Identity) -> Identity {
    Identity { answered_by: Vec::new(), ..player.clone() }
}
