//! What the board shows at one moment, to a reader or to one seat.

use gyoji_landwars::{Board, Cell, Event, LegalOrders, March, Seat, Sight};

#[derive(Clone, PartialEq)]
pub struct Scene {
    /// `None` where the cell is out of sight.
    pub hexes: [Option<Hex>; Cell::COUNT],
    /// Cells that are out of sight, but known to be resources.
    pub unseen_resources: Vec<Cell>,
    /// Who holds each cell, where that is known even out of sight.
    pub owners: [Option<Seat>; Cell::COUNT],
    pub arrows: Vec<Arrow>,
    /// The attack that the caption tells of.
    pub focus: Option<Arrow>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Hex {
    pub owner: Option<Seat>,
    pub troops: u32,
    pub resource: bool,
    pub reinforced: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Arrow {
    pub from: Cell,
    pub to: Cell,
    pub seat: Seat,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Ordered,
    Captured,
    Repulsed,
    Cancelled,
    Fortified,
}

impl Arrow {
    pub fn along(March { from, to, .. }: March, seat: Seat, fate: Fate) -> Self {
        Self { from, to, seat, fate }
    }

    pub fn of(event: &Event) -> Option<Self> {
        let (seat, from, to, fate) = match *event {
            Event::Battle(battle) => (
                battle.seat,
                battle.from,
                battle.to,
                if battle.captured { Fate::Captured } else { Fate::Repulsed },
            ),
            Event::Cancelled { seat, from, to, .. } => (seat, from, to, Fate::Cancelled),
            Event::Fortified { seat, from, to, .. } => (seat, from, to, Fate::Fortified),
            Event::Reinforced { .. } | Event::FortifyCancelled { .. } => return None,
        };
        Some(Self { from, to, seat, fate })
    }
}

impl Scene {
    pub fn of_board(board: &Board) -> Self {
        let mut scene = Self::empty();
        for cell in Cell::all() {
            scene.reveal(cell, board.owner(cell), board.troops(cell), board.is_resource(cell));
        }
        scene
    }

    pub fn of_sight(sight: &Sight) -> Self {
        let mut scene = Self::empty();
        for own in &sight.cells {
            scene.reveal(own.cell, Some(sight.seat), own.troops, own.resource);
        }
        for front in &sight.attacks {
            scene.reveal(front.to, front.defender, front.defenders, false);
        }
        scene
    }

    pub fn empty() -> Self {
        Self {
            hexes: [None; Cell::COUNT],
            unseen_resources: Vec::new(),
            owners: [None; Cell::COUNT],
            arrows: Vec::new(),
            focus: None,
        }
    }

    pub fn reveal(&mut self, cell: Cell, owner: Option<Seat>, troops: u32, resource: bool) {
        self.hexes[cell.index()] = Some(Hex { owner, troops, resource, reinforced: 0 });
    }

    pub fn mark_resource(&mut self, cell: Cell) {
        match &mut self.hexes[cell.index()] {
            Some(hex) => hex.resource = true,
            None => self.unseen_resources.push(cell),
        }
    }

    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        self.hexes[cell.index()].map_or(self.owners[cell.index()], |hex| hex.owner)
    }

    /// `None` if any cell is out of sight.
    pub fn cells_of(&self, seat: Seat) -> Option<usize> {
        self.hexes.iter().map(|hex| Some(usize::from(hex.as_ref()?.owner == Some(seat)))).sum()
    }

    pub fn is_resource(&self, cell: Cell) -> bool {
        self.hexes[cell.index()].is_some_and(|hex| hex.resource)
            || self.unseen_resources.contains(&cell)
    }

    /// Shows the reinforcements and attacks, but adds no troop to any cell.
    pub fn add_orders(&mut self, seat: Seat, orders: &LegalOrders) {
        for &(cell, troops) in orders.reinforce() {
            if let Some(hex) = &mut self.hexes[cell.index()] {
                hex.reinforced = troops;
            }
        }
        self.arrows
            .extend(orders.attacks().iter().map(|&march| Arrow::along(march, seat, Fate::Ordered)));
    }
}
