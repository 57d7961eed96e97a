//! A verdict in two plain sentences: what was shown, and what still rests on whom.

use super::{Standing, Status, Verdict};
use crate::{Message, Sealing};

impl Verdict {
    /// `None` unless every check that was made holds, since the problem then comes first.
    pub(super) fn word_lead(&self) -> Option<Message> {
        Some(Message::paragraph(
            [self.shown()].into_iter().chain(self.signed()).chain(self.doubts()?),
        ))
    }

    /// The lead without its first sentence. It is alike for most games of a league.
    pub fn taken_on_trust(&self) -> Option<Message> {
        self.doubts().map(Message::paragraph)
    }

    fn doubts(&self) -> Option<Vec<Message>> {
        self.game.filter(|_| self.status.is_sound())?;
        let script = self.script.as_ref().and_then(|script| script.caveat.clone());
        Some(
            [script, Some(self.trusted()), self.seeded.then(seeded)]
                .into_iter()
                .flatten()
                .collect(),
        )
    }

    fn planned_number(&self) -> Option<u32> {
        let plan = self.plan.as_ref().filter(|_| self.claims.plan.status == Standing::Holds);
        plan.map(|plan| plan.place.number)
    }

    fn shown(&self) -> Message {
        match (self.planned_number(), self.sealing()) {
            _ if self.status != Status::Verified => {
                message!("lead.so_far", "The recorded moves so far follow the rules.")
            }
            (None, _) => {
                message!("lead.rules", "The result follows from the recorded moves by the rules.")
            }
            (Some(number), None) => message!(
                "lead.planned",
                "The result follows from the recorded moves by the rules, and this is game {number} of a signed plan.",
                number
            ),
            (Some(number), Some(Sealing::Plan)) => message!(
                "lead.plan_sealed",
                "The result follows from the recorded moves by the rules, and this is game {number} of a plan that was fixed in public before anyone could know its dice.",
                number
            ),
            (Some(number), Some(Sealing::Turns)) => message!(
                "lead.turns_sealed",
                "The result follows by the rules, this is game {number} of a public plan, and each turn's moves were fixed in public before anyone could know its dice.",
                number
            ),
        }
    }

    fn seats_signed(&self) -> usize {
        self.signing.iter().filter(|seat| seat.signed_all).count()
    }

    fn signed(&self) -> Option<Message> {
        let (count, seats) = (self.seats_signed(), self.seats.len());
        match count {
            0 => None,
            _ if count == seats => {
                Some(message!("lead.all_signed", "Every seat signed its moves."))
            }
            _ => Some(message!(
                "lead.some_signed",
                "The moves of {count} of the {seats} seats are signed.",
                count,
                seats
            )),
        }
    }

    /// What no signature shows of the moves, if anything.
    fn unsigned(&self) -> Option<Message> {
        let count = self.seats_signed();
        let are_keys_known = self.are_keys_pinned() && !self.has_seat_with_referees_key();
        let owners = match (count == self.seats.len(), are_keys_known) {
            _ if count == 0 => {
                return Some(message!("lead.own_moves", "the moves are the named players' own"));
            }
            (true, true) => None,
            (true, false) => Some(message!("lead.own_keys", "the keys are the named players' own")),
            (false, true) => Some(message!(
                "lead.own_other_moves",
                "the other seats' moves are the named players' own"
            )),
            (false, false) => Some(message!(
                "lead.own_keys_and_moves",
                "the keys and the other seats' moves are the named players' own"
            )),
        };
        let absences = (self.absences() > 0)
            .then(|| message!("lead.absences", "a seat that is marked absent gave no answer"));
        match (owners, absences) {
            (Some(one), Some(two)) => Some(message!("lead.both", "{one}, that {two}", one, two)),
            (one, two) => one.or(two),
        }
    }

    fn trusted(&self) -> Message {
        let who = if self.claims.signer.status == Standing::Holds {
            message!("lead.referee", "the referee's")
        } else {
            message!("lead.publisher", "the publisher's")
        };
        let picking = match (self.planned_number(), self.sealing()) {
            (None, _) => message!("lead.one_game", "the game was not picked from several tries"),
            (Some(_), None) => {
                message!(
                    "lead.one_plan",
                    "the plan and the game were not picked from several tries"
                )
            }
            (Some(_), Some(Sealing::Plan)) => {
                message!(
                    "lead.played_once",
                    "the game was played only once, under the only plan that was sealed"
                )
            }
            (Some(_), Some(Sealing::Turns)) => {
                message!(
                    "lead.no_other_seal",
                    "no other try was sealed, which an audit can check for this referee's key"
                )
            }
        };
        let Some(moves) = self.unsigned() else {
            return message!(
                "lead.trusted_picking",
                "You still have only {who} word that {picking}.",
                who,
                picking
            );
        };
        message!(
            "lead.trusted",
            "You still have only {who} word that {moves}, and that {picking}.",
            who,
            moves,
            picking
        )
    }
}

pub(super) fn seeded() -> Message {
    message!(
        "finding.seed_from_text",
        "The seed was made from a text that the referee chose, so its dice could be known beforehand."
    )
}
