//! A [`Round`] held in text, and on the record. The referee and the verifier both run this.

use gyoji_core::{Finish, Instructions, Prompt, Reply};

use super::{
    Attempt, ParsedReply, Rejection, Transcript, Version, original_prompt, plain, prompt, reader,
};
use crate::{Absence, Answer, Inputs, LandWars, PerSeat, Round, Seat, Sheet, View};

/// What to put to a player.
#[derive(Clone, Debug)]
pub struct Ask {
    pub view: View,
    pub prompt: Prompt,
    /// Of the first try, if this is the second.
    pub rejection: Option<Rejection>,
}

#[derive(Clone)]
pub struct Turn {
    version: Version,
    round: Round,
    briefing: String,
    instructions: Instructions,
    views: PerSeat<View>,
    rejections: PerSeat<Option<Rejection>>,
    transcript: Transcript,
}

impl Turn {
    /// Under the latest transcript version.
    pub fn new(game: &LandWars, briefing: &str, memories: &PerSeat<String>) -> Self {
        Self::under(Version::LATEST, game, briefing, memories)
    }

    pub fn under(
        version: Version,
        game: &LandWars,
        briefing: &str,
        memories: &PerSeat<String>,
    ) -> Self {
        let view = |seat| {
            let mut view = game.view(seat, &memories[seat]);
            if game.is_blind && version != Version::Original {
                view.names = PerSeat::from_fn(|seat| format!("seat {seat}"));
            }
            view
        };
        Self {
            version,
            round: Round::new(game),
            briefing: briefing.into(),
            instructions: game.instructions.clone(),
            views: PerSeat::from_fn(view),
            rejections: PerSeat::default(),
            transcript: Transcript::default(),
        }
    }

    pub fn awaits(&self, seat: Seat) -> bool {
        self.round.awaits(seat)
    }

    pub fn view(&self, seat: Seat) -> &View {
        &self.views[seat]
    }

    /// Of the seat's last try.
    pub(crate) fn rejection(&self, seat: Seat) -> Option<&Rejection> {
        self.rejections[seat].as_ref()
    }

    /// `None` once the seat's input is settled.
    pub fn ask(&self, seat: Seat) -> Option<Ask> {
        let (prompt, rejection) = (self.prompt(seat)?, self.rejection(seat).cloned());
        Some(Ask { view: self.views[seat].clone(), prompt, rejection })
    }

    pub(crate) fn prompt(&self, seat: Seat) -> Option<Prompt> {
        self.round.awaits(seat).then(|| {
            let (view, rejection) = (&self.views[seat], self.rejection(seat));
            let user = match self.version {
                Version::Original => original_prompt::situation(view, rejection),
                Version::Third => prompt::situation(view, rejection),
            };
            Prompt { system: self.instructions.after(self.briefing.clone(), seat.index()), user }
        })
    }

    /// Takes the reply to [`Turn::ask`]. `None` if there was nothing to reply to.
    pub fn hear(&mut self, seat: Seat, mut reply: Reply) -> Option<&Attempt> {
        let prompt = self.prompt(seat)?;
        if self.version == Version::Original {
            // The first release's verifier would call a log with this member invalid.
            reply.reported = None;
        }
        let cut = self.judge(seat, &reply);
        let reason = self.rejection(seat).map(Rejection::message);
        let attempts = &mut self.transcript.seats[seat].attempts;
        attempts.push(Attempt {
            cut,
            prompt_hash: prompt.hash(),
            prompt,
            rejection: reason.as_ref().map(ToString::to_string),
            reason,
            reply,
        });
        attempts.last()
    }

    /// As [`Turn::hear`] for a seat that is awaited, with no attempt in the transcript.
    pub(crate) fn hear_unrecorded(&mut self, seat: Seat, reply: &Reply) -> Option<&Rejection> {
        let may_be_plain = self.version == Version::Third && reply.finish == Finish::Complete;
        let plain = may_be_plain.then(|| plain::read(&reply.text)).flatten();
        let answer = plain.map(|(sheet, memory)| self.answer(seat, sheet, memory));
        if answer.is_some_and(|answer| self.round.take_if_legal(seat, answer).is_ok()) {
            self.rejections[seat] = None;
        } else {
            self.judge(seat, reply);
        }
        self.rejection(seat)
    }

    /// Plays or rejects a reply, and gives the texts of it that were cut.
    fn judge(&mut self, seat: Seat, reply: &Reply) -> Vec<String> {
        match reader::read(self.version, reply) {
            Ok(ParsedReply { sheet, memory, cut }) => {
                let faults = self.round.answer(seat, self.answer(seat, sheet, memory)).err();
                self.rejections[seat] = faults.map(Rejection::Illegal);
                cut
            }
            Err(rejection) => {
                self.round.reject(seat);
                self.rejections[seat] = Some(rejection);
                Vec::new()
            }
        }
    }

    /// A reply that has no memory keeps the old one.
    fn answer(&self, seat: Seat, sheet: Sheet, memory: Option<String>) -> Answer {
        Answer { sheet, memory: memory.unwrap_or_else(|| self.views[seat].memory.clone()) }
    }

    /// Stops waiting for a seat that is missing or unavailable.
    pub fn give_up(&mut self, seat: Seat, why: Absence, silence: String) {
        if self.round.awaits(seat) {
            self.round.give_up(seat, why);
            self.transcript.seats[seat].silence = Some(silence);
        }
    }

    pub fn close(mut self) -> (Inputs, Transcript) {
        let mut memories = PerSeat(self.views.0.map(|view| view.memory));
        let inputs = self.round.close(&mut memories);
        for (testimony, memory) in self.transcript.seats.0.iter_mut().zip(memories.0) {
            testimony.memory = memory;
        }
        (inputs, self.transcript)
    }
}
