//! Tells programs and remote players how a game of turns ended, and lets them go.

use futures_util::future::join_all;
use gyoji_games::Replayed;

use super::{Player, wire};

/// `players` are by seat. No answer is awaited, and a player that cannot be told is passed over.
pub async fn announce_ending(players: &mut [Player], replay: &dyn Replayed) {
    let Some(results) = replay.seat_results() else { return };
    let winners = replay.winners();
    let told = players.iter_mut().zip(results).enumerate().map(|(seat, (player, own))| {
        player.tell_ending(wire::end(replay.verdict(), seat, own.place, winners.contains(&seat)))
    });
    join_all(told).await;
}

/// Ends the players' programs, once each has had a moment to act on its last ending. Dropping a
/// player ends its program at once.
pub async fn dismiss(players: Vec<Player>) {
    join_all(players.into_iter().map(Player::leave)).await;
}
