//! A game of a scenario on the disk.

use gyoji_core::{Private, Reply, Salt};
use gyoji_scenario::{
    Absence, Inputs, Mode, Play, Setup,
    transcript::{Briefings, Exchange, Preamble, Transcript, Turn as Hearing},
};
use serde::{Deserialize, Serialize};

use crate::table::{Beginning, CharterOf, Refereed, SittingOf};

pub type Charter = CharterOf<Play>;
pub type Sitting = SittingOf<Play>;

/// The whole scenario is kept, so that a game goes on as it began whatever becomes of its file.
#[derive(Serialize, Deserialize)]
pub struct Staging {
    pub setup: Setup,
    pub briefings: Briefings,
}

impl Staging {
    /// A roster's briefing is the narrator's or, at a table, the seats'.
    pub fn new(setup: Setup, briefing: &str) -> Self {
        let mut briefings = Briefings::default();
        match setup.mode {
            Mode::Narrated => briefings.briefing = briefing.into(),
            Mode::Table => briefings.seat_briefing = briefing.into(),
        }
        Self { setup, briefings }
    }
}

impl Refereed for Play {
    type Lineage = Staging;
    type Seat = usize;
    type Absence = Absence;
    type Hearing = Hearing;
    type Attempt = Exchange;

    fn seat_number(seat: usize) -> usize {
        seat
    }

    fn turns_max(&self) -> u32 {
        self.setup().turns_max
    }

    fn beginning(Charter { lineage, .. }: &Charter, salt: Salt) -> Beginning<Setup> {
        let private = Private::new(salt, &Preamble { transcript: &lineage.briefings });
        Beginning { setup: lineage.setup.clone(), previous: None, private }
    }

    fn open(&self, _: &Charter, _: Option<&Transcript>) -> Hearing {
        Hearing::default()
    }

    fn hear(
        &self,
        charter: &Charter,
        hearing: &mut Hearing,
        seat: usize,
        reply: Reply,
    ) -> Option<Exchange> {
        hearing.awaits(self).filter(|&awaited| awaited == seat)?;
        hearing.hear(self, &charter.lineage.briefings, reply).cloned()
    }

    fn give_up(
        &self,
        charter: &Charter,
        hearing: &mut Hearing,
        _: usize,
        why: Absence,
        words: String,
    ) {
        hearing.give_up(self, &charter.lineage.briefings, why, words);
    }

    fn close(hearing: &Hearing, salt: Salt) -> (Inputs, Transcript, Private) {
        let (inputs, transcript) = hearing.clone().close();
        let private = Private::new(salt, &transcript);
        (inputs, transcript, private)
    }
}
