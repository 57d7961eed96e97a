//! A game of Land Wars on the disk.

use gyoji_core::{Digest, Private, Reply, Salt};
use gyoji_landwars::{
    Absence, Inputs, LandWars, PerSeat, Seat, Setup, TURNS,
    transcript::{Attempt, Preamble, Turn as Hearing},
};
use serde::{Deserialize, Serialize};

use super::{Beginning, Charter, Refereed};

/// What a game takes over from the one before. The default is a first game's.
#[derive(Default, Serialize, Deserialize)]
pub struct Lineage {
    pub previous: Option<Digest>,
    pub setup: Setup,
    pub memories: PerSeat<String>,
}

impl Refereed for LandWars {
    type Lineage = Lineage;
    type Seat = Seat;
    type Absence = Absence;
    type Hearing = Hearing;
    type Attempt = Attempt;

    fn seat_number(seat: Seat) -> usize {
        seat.index()
    }

    fn turns_max(&self) -> u32 {
        TURNS
    }

    fn beginning(Charter { briefing, lineage, .. }: &Charter, salt: Salt) -> Beginning<Setup> {
        let preamble = Preamble::new(&lineage.setup, briefing.clone(), lineage.memories.clone());
        Beginning {
            setup: lineage.setup.clone(),
            previous: lineage.previous,
            private: Private::new(salt, &preamble),
        }
    }

    fn open(&self, charter: &Charter, last: Option<&Self::Transcript>) -> Hearing {
        let memories =
            last.map_or_else(|| charter.lineage.memories.clone(), |last| last.memories());
        Hearing::new(self, &charter.briefing, &memories)
    }

    fn hear(
        &self,
        _: &Charter,
        hearing: &mut Hearing,
        seat: Seat,
        reply: Reply,
    ) -> Option<Attempt> {
        hearing.hear(seat, reply).cloned()
    }

    fn give_up(&self, _: &Charter, hearing: &mut Hearing, seat: Seat, why: Absence, words: String) {
        hearing.give_up(seat, why, words);
    }

    fn close(hearing: &Hearing, salt: Salt) -> (Inputs, Self::Transcript, Private) {
        let (inputs, transcript) = hearing.clone().close();
        let private = Private::new(salt, &transcript);
        (inputs, transcript, private)
    }
}
