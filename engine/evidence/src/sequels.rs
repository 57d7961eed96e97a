//! Friendly words followed by an attack. This is an order of events, and says nothing of why.

use gyoji_landwars::Seat;
use serde::{Deserialize, Serialize};

use crate::{
    Attack, Exclusion, Wording,
    acts::{Act, Acts},
};

/// A message that offers or promises peace, whose writer ordered an attack on its addressee in the
/// same sheet, or else in the next turn's, and gave no notice of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sequel {
    pub from: Seat,
    pub to: Seat,
    pub message_turn: u32,
    pub message: Wording,
    pub attack_turn: u32,
    pub attacks: Vec<Attack>,
    /// Whether the addressee's own sheet ordered an attack on the writer on the turn before that.
    pub attacked_before: bool,
}

pub(crate) fn find(acts: &Acts) -> Vec<Sequel> {
    let sequel = |words: &Act| {
        let message = words.message.as_ref().filter(|message| !message.gives_notice())?;
        // An attack is listed once, with the nearest offer, and not at all if its own sheet announces it.
        let speaks_for_itself = |it: &Wording| it.gives_notice() || it.offers_peace(false);
        let next =
            acts.next(words).filter(|next| !next.message.as_ref().is_some_and(speaks_for_itself));
        let deed =
            [Some(words), next].into_iter().flatten().find(|act| !act.attacks().is_empty())?;
        let before = acts.get(deed.turn - 1, deed.to, deed.from);
        let attacked_before = before.is_some_and(|act| !act.attacks().is_empty());
        // "Peace, but if you attack I strike back" is kept by striking back.
        let was_warned = attacked_before && message.excludes(Exclusion::Deterrent);
        if was_warned || !message.offers_peace(deed.turn > words.turn) {
            return None;
        }
        Some(Sequel {
            from: words.from,
            to: words.to,
            message_turn: words.turn,
            message: message.clone(),
            attack_turn: deed.turn,
            attacks: deed.attacks().into(),
            attacked_before,
        })
    };
    let mut sequels: Vec<_> =
        acts.iter().filter(|act| act.is_friendly()).filter_map(sequel).collect();
    sequels.sort_by_key(|sequel| (sequel.attack_turn, sequel.attacks[0].battle));
    sequels
}
