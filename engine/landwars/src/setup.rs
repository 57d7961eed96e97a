//! How a game starts.

use gyoji_core::{Header, Key, Message, check_name, inert, message};
use serde::{Deserialize, Serialize};

use crate::{Board, Cell, CellSet, Seat, ViewKind, hex::WEDGE};

const RESOURCE_STREAM: u64 = 0;
const NEWCOMER_STREAM: u64 = 1;
const WEDGE_RESOURCES: usize = 2;
const WEDGE_TROOPS: u32 = 3;
const CENTRE_TROOPS: u32 = 2;
const TROOPS_MAX: i64 = 1_000_000;

/// A header's `setup`. The default is that of a first game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// `None` for a balanced start.
    pub board: Option<RawBoard>,
    pub immune: Option<Seat>,
    pub newcomer: Option<Newcomer>,
    /// Every seat is told what the last game's log would show: the resources, and the inherited
    /// board. This is all that rules 2 add, so a header of rules 1 has no such member.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub open_start: bool,
    /// The full view is all that rules 3 add, so a header of earlier rules has no such member.
    #[serde(default, skip_serializing_if = "ViewKind::is_narrow")]
    pub view: ViewKind,
}

impl Setup {
    /// This set-up, with the choices of `other` about what seats are told. A referee makes those
    /// freely for each game.
    pub(crate) fn told_as(self, other: &Self) -> Self {
        Self { open_start: other.open_start, view: other.view, ..self }
    }
}

/// A board as it is written, not yet known to be one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RawBoard {
    pub owners: Vec<Option<Seat>>,
    pub resources: Vec<i64>,
    pub troops: Vec<i64>,
}

/// The seat that changed hands, and those from whom its player was drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Newcomer {
    pub candidates: Vec<String>,
    pub seat: Seat,
}

impl Newcomer {
    /// The candidate that the new game's key 0 picks.
    pub fn drawn(&self, key: &Key) -> Result<&str, Message> {
        self.candidates.iter().try_for_each(|name| check_name(name)).map_err(|fault| {
            message!("landwars.setup.bad_candidate", "among the candidates, {fault}", fault)
        })?;
        if !self.candidates.is_sorted_by(|a, b| a < b) {
            return Err(message!(
                "landwars.setup.candidates_unordered",
                "the candidates are not distinct and in ascending order"
            ));
        }
        let drawn = key
            .stream(NEWCOMER_STREAM)
            .choose(&self.candidates)
            .filter(|_| self.candidates.len() >= 2);
        drawn
            .ok_or_else(|| {
                message!(
                    "landwars.setup.too_few_candidates",
                    "a newcomer is drawn from two candidates or more"
                )
            })
            .map(String::as_str)
    }
}

/// The board on which the game of this header starts, if its set-up is well formed.
pub(crate) fn starting_board(header: &Header<Setup>) -> Result<Board, Message> {
    let Header { seats, setup, key, previous, .. } = header;
    if seats.len() != Seat::COUNT {
        return Err(message!(
            "landwars.setup.not_six_seats",
            "Land Wars has {expected} seats, but the log has {found}",
            expected = Seat::COUNT,
            found = seats.len()
        ));
    }
    if previous.is_none() && *setup != Setup::default().told_as(setup) {
        return Err(message!(
            "landwars.setup.no_previous",
            "a game with no previous one has no board, immunity or newcomer in its setup"
        ));
    }
    if let Some(newcomer) = &setup.newcomer {
        let seat = newcomer.seat;
        if setup.immune == Some(seat) {
            return Err(message!("landwars.setup.immune_newcomer", "a newcomer is never immune")
                .in_seat(seat));
        }
        let (drawn, seated) = (newcomer.drawn(key)?, &seats[seat.index()].name);
        if drawn != seated {
            return Err(message!(
                "landwars.setup.wrong_newcomer",
                "the newcomer is \"{seated}\" in the log, but the draw gives \"{drawn}\"",
                seated = inert(seated),
                drawn = inert(drawn)
            )
            .in_seat(seat));
        }
    }
    match &setup.board {
        None => Ok(Board::balanced(key)),
        Some(_) if setup.newcomer.is_none() => {
            Err(message!("landwars.setup.no_newcomer", "the setup has a board, but no newcomer"))
        }
        Some(board) => board.try_into(),
    }
}

impl Board {
    /// Six equal wedges around a neutral centre.
    pub fn balanced(key: &Key) -> Self {
        let mut offsets: Vec<u8> = (0..WEDGE).collect();
        key.stream(RESOURCE_STREAM).shuffle(&mut offsets);
        let (mut owners, mut troops) = ([None; Cell::COUNT], [WEDGE_TROOPS; Cell::COUNT]);
        let mut resources = CellSet::default();
        for seat in Seat::ALL {
            for (rank, &offset) in offsets.iter().enumerate() {
                let cell = Cell::in_wedge(seat, offset);
                owners[cell.index()] = Some(seat);
                if rank < WEDGE_RESOURCES {
                    resources.insert(cell);
                }
            }
        }
        troops[Cell::CENTRE.index()] = CENTRE_TROOPS;
        Self::new(owners, troops, resources)
    }
}

impl TryFrom<&RawBoard> for Board {
    type Error = Message;

    fn try_from(raw: &RawBoard) -> Result<Self, Message> {
        let (Ok(owners), Ok(troops)) = (
            <[_; Cell::COUNT]>::try_from(&raw.owners[..]),
            <[_; Cell::COUNT]>::try_from(&raw.troops[..]),
        ) else {
            return Err(message!(
                "landwars.board.wrong_size",
                "the board does not have {cells} owners and as many counts of troops",
                cells = Cell::COUNT
            ));
        };
        for cell in Cell::all() {
            if cell != Cell::CENTRE && owners[cell.index()].is_none() {
                return Err(message!(
                    "landwars.board.neutral_cell",
                    "cell {cell} is neutral, which only the centre can be",
                    cell = cell.index()
                ));
            }
            let troops = troops[cell.index()];
            if !(1..=TROOPS_MAX).contains(&troops) {
                return Err(message!(
                    "landwars.board.troops_out_of_range",
                    "cell {cell} has {troops} troops, but must have 1 to {most}",
                    cell = cell.index(),
                    troops,
                    most = TROOPS_MAX
                ));
            }
        }
        let resources: Option<CellSet> =
            raw.resources.iter().map(|&number| Cell::new(number)).collect();
        let resources = resources.filter(|_| raw.resources.is_sorted_by(|a, b| a < b));
        let resources = resources.ok_or_else(|| {
            message!(
                "landwars.board.resources_unordered",
                "the board's resources are not distinct cells in ascending order"
            )
        })?;
        Ok(Self::new(owners, troops.map(|troops| troops as u32), resources))
    }
}

impl From<&Board> for RawBoard {
    fn from(board: &Board) -> Self {
        Self {
            owners: Cell::all().map(|cell| board.owner(cell)).collect(),
            resources: board.resources.iter().map(i64::from).collect(),
            troops: Cell::all().map(|cell| board.troops(cell).into()).collect(),
        }
    }
}
