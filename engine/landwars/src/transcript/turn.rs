//! A [`Round`] held in text, and on the record. The referee and the verifier both run this.

use gyoji_core::{Instructions, Prompt, Reply};

use super::{Attempt, Rejection, Transcript, Version, original_prompt, prompt, reader};
use crate::{Absence, Answer, Inputs, LandWars, PerSeat, Round, Seat, View};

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
        Self {
            version,
            round: Round::new(game),
            briefing: briefing.into(),
            instructions: game.instructions.clone(),
            views: PerSeat::from_fn(|seat| game.view(seat, &memories[seat])),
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

    /// `None` once the seat's input is settled.
    pub fn ask(&self, seat: Seat) -> Option<Ask> {
        self.round.awaits(seat).then(|| {
            let (view, rejection) = (self.views[seat].clone(), self.rejections[seat].clone());
            let user = match self.version {
                Version::Original => original_prompt::situation(&view, rejection.as_ref()),
                Version::Third => prompt::situation(&view, rejection.as_ref()),
            };
            let system = self.instructions.after(self.briefing.clone(), seat.index());
            Ask { view, prompt: Prompt { system, user }, rejection }
        })
    }

    /// Takes the reply to [`Turn::ask`]. `None` if there was nothing to reply to.
    pub fn hear(&mut self, seat: Seat, mut reply: Reply) -> Option<&Attempt> {
        let Ask { view, prompt, .. } = self.ask(seat)?;
        if self.version == Version::Original {
            // The first release's verifier would call a log with this member invalid.
            reply.reported = None;
        }
        let mut cut = Vec::new();
        let rejection = match reader::read(self.version, &reply) {
            Ok(parsed) => {
                cut = parsed.cut;
                let answer =
                    Answer { sheet: parsed.sheet, memory: parsed.memory.unwrap_or(view.memory) };
                self.round.answer(seat, answer).err().map(Rejection::Illegal)
            }
            Err(rejection) => {
                self.round.reject(seat);
                Some(rejection)
            }
        };
        let attempts = &mut self.transcript.seats[seat].attempts;
        let reason = rejection.as_ref().map(Rejection::message);
        let words = reason.as_ref().map(ToString::to_string);
        attempts.push(Attempt {
            cut,
            prompt_hash: prompt.hash(),
            prompt,
            rejection: words,
            reason,
            reply,
        });
        self.rejections[seat] = rejection;
        attempts.last()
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
