//! Builds each prompt again, reads each recorded reply again, and compares.

use gyoji_core::{
    Authority, BRIEFING_BYTES_MAX, Instructions, Json, Message, Player, PromptHasher, TickReply,
    message, mismatch,
};

use super::{
    Notes, VERSION, prompt,
    record::{Audit, Model, Transcript},
};
use crate::{Answer, Inputs, Match, Pass, Slot, game::on_tick};

impl Audit {
    /// `None` if the header's private part is not of this version. If it is, `game` is given its instructions.
    pub fn begin(
        game: &mut Match,
        seats: &[Player],
        private: Json<'_>,
    ) -> Result<Option<Self>, Message> {
        let member = |name| private.get("transcript")?.get(name);
        if member("version").and_then(Json::string).as_deref() != Some(VERSION) {
            return Ok(None);
        }
        let briefing = member("briefing").and_then(Json::string);
        let briefing = briefing.filter(|briefing| briefing.len() <= BRIEFING_BYTES_MAX);
        let (briefing, models) = briefing.zip(member("models")).ok_or_else(|| {
            message!(
                "skirmish.transcript.bad_header",
                "the transcript needs its models, and a briefing of at most 64 KiB"
            )
        })?;
        let models: [bool; 2] = models.decode("models")?;
        game.instructions = Instructions::disclosed(seats, private)?;
        Ok(Some(Self(Slot::BOTH.map(|slot| {
            models[slot as usize].then(|| {
                let system = prompt::system(game, slot, &briefing);
                let hasher = PromptHasher::new(&system);
                Model { system, hasher, notes: Notes::default(), knows_notes: true }
            })
        }))))
    }

    /// `game` is as it stood before the record. `None` if the record's private part is withheld, or
    /// its inputs break the rules, which is for [`Match`] itself to report.
    pub fn record(
        &mut self,
        mut game: Match,
        Inputs { ticks }: &Inputs,
        private: Option<Json<'_>>,
    ) -> Result<Option<Transcript>, Message> {
        let Some(private) = private else {
            self.0.iter_mut().flatten().for_each(|model| model.knows_notes = false);
            return Ok(None);
        };
        if ticks.len() > game.setup().ticks_per_record() as usize {
            return Ok(None);
        }
        let recorded = private.get("replies").filter(|it| it.is_array()).ok_or_else(|| {
            message!("skirmish.transcript.no_replies", "the private part has no list of replies")
        })?;
        let (mut recorded, mut transcript) = (recorded.items().peekable(), Transcript::default());
        for (at, answers) in ticks.iter().enumerate() {
            // The last tick is not played here, since no prompt of this record follows it.
            if at > 0 && game.advance(&ticks[at - 1]).is_err() {
                return Ok(None);
            }
            let tick = game.tick();
            for (slot, model) in Slot::BOTH.into_iter().zip(&mut self.0) {
                let Some(model) = model else {
                    transcript.untraced.without_replies += 1;
                    continue;
                };
                let seat = slot as usize;
                let here = |fault| on_tick(tick, fault).in_seat(seat);
                let said = recorded.next_if(|&it| place(it) == (tick.into(), seat as i64));
                let said = said.map(TickReply::read).transpose().map_err(here)?;
                let is_traced =
                    model.check(&game, slot, said.as_ref(), &answers[seat]).map_err(here)?;
                transcript.untraced.incomplete += u32::from(!is_traced);
                transcript.replies.extend(said);
            }
        }
        if let Some((tick, seat)) = recorded.next().map(place) {
            let fault = message!(
                "skirmish.transcript.extra_reply",
                "a reply is recorded that is out of order, or that no model was asked for"
            );
            return Err(on_tick(tick, fault).in_seat(seat));
        }
        Ok(Some(transcript))
    }
}

/// The tick and the seat that a recorded reply names, or -1 for one that it lacks.
fn place(reply: Json<'_>) -> (i64, i64) {
    let member = |name| reply.get(name).and_then(Json::integer).unwrap_or(-1);
    (member("tick"), member("seat"))
}

impl Model {
    /// Checks all that can be checked of one answer, and says whether that was everything.
    fn check(
        &mut self,
        game: &Match,
        slot: Slot,
        said: Option<&TickReply>,
        logged: &Answer,
    ) -> Result<bool, Message> {
        let Some(said) = said else {
            // Only the referee can say why nothing came. That a reply was garbled, it must show.
            return match logged.pass() {
                Some(Pass::Late | Pass::Missing) => Ok(true),
                _ => Err(message!(
                    "skirmish.transcript.missing_reply",
                    "the model has an answer in the inputs, but no reply is recorded"
                )),
            };
        };
        let knew_notes = self.knows_notes;
        if knew_notes {
            let rebuilt = Some(self.hasher.hash(&prompt::user(game, slot, &self.notes)));
            mismatch("prompt_hash", &said.prompt_hash, &rebuilt, Authority::Rules)
                .map_or(Ok(()), Err)?;
        }
        if said.abridged {
            self.knows_notes = false;
            return Ok(false);
        }
        let heard = self.notes.read(&said.reply).map_or(Answer::Passed(Pass::Garbled), |orders| {
            self.knows_notes |= orders.has_memory;
            Answer::of(orders.actions, game.conduct(slot).actions_read())
        });
        mismatch("answer", logged, &heard, Authority::Replies).map_or(Ok(knew_notes), Err)
    }
}
