//! Tells the operator of a finished game that a name no longer means the model that it did.

use gyoji_games::Replayed;
use gyoji_research::{Reason, Rerouting, Unfit};

use crate::{commands::collection::explain, say::say};

/// Of models that are new since the earlier games of a league or a season.
pub fn announce_between_games(changes: &[Rerouting]) {
    for Rerouting { player, before, now } in changes {
        say(format!(
            "{player}'s provider says that \"{now}\" answered, and \"{}\" in earlier games. Ratings \
             count them as different players",
            before.join("\" or \"")
        ));
    }
}

/// A person who played has heard nothing of it yet, since it might have shown who was asked by night.
pub fn announce_within_game(replay: &dyn Replayed) {
    if let Err(Unfit { why: why @ Reason::Rerouted, seat }) = replay.rated() {
        let player = seat.map(|seat| replay.verdict().seats[seat].name.as_str());
        say(format!("The game is not rated: {}", explain(why, None, player)));
    }
}
