//! The rules that link one game to the next.

use gyoji_core::{Authority, Game, Header, Kind, Message, Succession, inert, message, mismatch};
use serde::{Deserialize, Serialize};

use crate::{Board, Cell, LandWars, Newcomer, PerSeat, Seat, Setup};

const SURVIVORS: u32 = 5;
/// Without this cap, a long season turns nearly every cell into a resource.
const NEWCOMER_RESOURCES_MAX: u32 = 2;

impl LandWars {
    /// The set-up of the next game, once this one is over. `candidates` matter only if a seat was
    /// eliminated. What its seats are told is left for the referee to choose.
    pub fn next_setup(&self, candidates: Vec<String>) -> Option<Setup> {
        let outcome = self.outcome()?;
        let board = &self.state().board;
        let all_hold_land = Seat::ALL.into_iter().all(|seat| !board.cells_of(seat).is_empty());
        let inherited =
            outcome.eliminated.filter(|_| all_hold_land).map(|seat| board.inherited_by(seat));
        Some(Setup {
            board: inherited.as_ref().map(Into::into),
            immune: outcome.immune,
            newcomer: outcome.eliminated.map(|seat| Newcomer { candidates, seat }),
            ..Setup::default()
        })
    }

    /// The memories with which the next game starts, given those with which this one ended.
    pub fn next_memories(&self, last: &PerSeat<String>) -> PerSeat<String> {
        let eliminated = self.outcome().and_then(|outcome| outcome.eliminated);
        PerSeat::from_fn(|seat| {
            if eliminated.is_some_and(|out| out != seat) {
                last[seat].clone()
            } else {
                String::new()
            }
        })
    }

    pub fn handover(&self, header: &Header<Setup>) -> Handover {
        let last = self.audit.as_ref().and_then(|audit| audit.memories.as_ref());
        Handover {
            seats: header.seats.iter().map(|seat| (seat.name.clone(), seat.kind)).collect(),
            setup: header.setup.clone(),
            memories: self.audit.as_ref().map(|audit| audit.preamble.memories.clone()),
            next_setup: self.next_setup(Vec::new()),
            next_memories: last.map(|last| self.next_memories(last)),
        }
    }
}

/// How a game began, and how the next must. Memories are `None` where they are not disclosed.
#[derive(Serialize, Deserialize)]
pub struct Handover {
    seats: Vec<(String, Kind)>,
    setup: Setup,
    memories: Option<PerSeat<String>>,
    /// Set once the game is over. It names no candidates.
    next_setup: Option<Setup>,
    next_memories: Option<PerSeat<String>>,
}

impl Succession for Handover {
    fn check_successor(&self, next: &Self) -> Result<Option<Message>, Message> {
        self.check_start(next)?;
        self.check_memories(next).map(Some)
    }
}

impl Handover {
    /// The message says whether they could be compared.
    fn check_memories(&self, next: &Self) -> Result<Message, Message> {
        let Some((expected, found)) = self.next_memories.as_ref().zip(next.memories.as_ref())
        else {
            return Ok(message!(
                "landwars.season.memories_withheld",
                "Memories are not disclosed on both sides, and were not compared."
            ));
        };
        mismatch("memories", found, expected, Authority::PreviousGame).map_or_else(
            || Ok(message!("landwars.season.memories_follow", "So do the memories.")),
            Err,
        )
    }

    fn check_start(&self, next: &Self) -> Result<(), Message> {
        let candidates = next.setup.newcomer.as_ref().map_or(&[][..], |it| &it.candidates);
        if let Some((name, _)) = self.seats.iter().find(|(name, _)| candidates.contains(name)) {
            return Err(message!(
                "landwars.season.candidate_played",
                "the candidate \"{name}\" was in the game before",
                name = inert(name)
            ));
        }
        let expected = self.next_setup.clone().ok_or_else(|| {
            message!("landwars.season.previous_unfinished", "the game before it is not over")
        })?;
        let mut expected = expected.told_as(&next.setup);
        if let Some(newcomer) = &mut expected.newcomer {
            newcomer.candidates = candidates.into();
        }
        if let Some(mismatch) = mismatch("setup", &next.setup, &expected, Authority::PreviousGame) {
            return Err(mismatch);
        }
        let newcomer = expected.newcomer.map(|newcomer| newcomer.seat);
        for seat in Seat::ALL.into_iter().filter(|&seat| Some(seat) != newcomer) {
            let (before, after) = (&self.seats[seat.index()], &next.seats[seat.index()]);
            if before != after {
                let fault = message!(
                    "landwars.season.seat_changed",
                    "seat {seat} is the {kind} \"{name}\" in the log, \
                     but the {kept_kind} \"{kept_name}\" keeps it",
                    seat,
                    kind = after.1.word(),
                    name = inert(&after.0),
                    kept_kind = before.1.word(),
                    kept_name = inert(&before.0)
                );
                return Err(fault.about_seat(seat));
            }
        }
        Ok(())
    }
}

impl Board {
    /// The board after a newcomer takes over `seat`, with the survivors' average of troops and
    /// resources. The seat must have a cell.
    fn inherited_by(&self, seat: Seat) -> Self {
        let average = |of: &dyn Fn(Seat) -> u32| seat.others().map(of).sum::<u32>() / SURVIVORS;
        let mut cells: Vec<Cell> = self.cells_of(seat).iter().collect();
        cells.sort_unstable_by_key(|cell| cell.relative_to(seat));
        let count = cells.len() as u32;

        let mut board = self.clone();
        let troops = average(&|survivor| self.troops_of(survivor)).max(count);
        for (place, cell) in (0..).zip(&cells) {
            board.troops[cell.index()] = troops / count + u32::from(place < troops % count);
            board.resources.remove(*cell);
        }
        let resources =
            average(&|survivor| self.resources_of(survivor).len()).min(NEWCOMER_RESOURCES_MAX);
        let of_kind =
            |resource| cells.iter().filter(move |&&cell| self.is_resource(cell) == resource);
        for &cell in of_kind(true).chain(of_kind(false)).take(resources as usize) {
            board.resources.insert(cell);
        }
        board
    }
}
