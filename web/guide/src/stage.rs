//! Worked examples. We choose the orders and the dice, and the engine does the rest.

use gyoji_core::Key;
use gyoji_landwars::{
    Board, Cell, Event, Fortune, March, Move, PerSeat, RawBoard, Reinforcement, Seat, Sheet, State,
};
use gyoji_web_hexes::{Arrow, Scene};

pub const RED: Seat = Seat::ALL[0];
pub const BLUE: Seat = Seat::ALL[1];

/// The stretch of their border that the pictures show, and the box that holds it.
const CELLS: [i64; 10] = [6, 9, 10, 14, 15, 23, 25, 26, 28, 29];
pub const VIEW_BOX: &str = "-3 53 214 160";
/// Two for each of the two seats, as at any start.
const RESOURCES: [i64; 4] = [4, 9, 25, 30];

/// A starting board, but for some cells' troops.
pub fn opening(garrisons: &[(i64, u32)]) -> Board {
    let mut raw = RawBoard::from(&Board::balanced(&Key([0; 32])));
    raw.resources = RESOURCES.into();
    for &(cell, troops) in garrisons {
        raw.troops[cell as usize] = troops.into();
    }
    Board::try_from(&raw).expect("the examples' boards are sound")
}

/// Reinforcements are `(cell, troops)`, and marches `(from, to, troops)`.
pub fn sheet(
    reinforce: &[(i64, i64)],
    attacks: &[(i64, i64, i64)],
    fortify: Option<(i64, i64, i64)>,
) -> Sheet {
    let march = |(from, to, troops)| Move { from, to, troops };
    Sheet {
        reinforce: reinforce.iter().map(|&(cell, troops)| Reinforcement { cell, troops }).collect(),
        attacks: attacks.iter().copied().map(march).collect(),
        fortify: fortify.map(march),
        ..Sheet::default()
    }
}

/// The attacks in the order in which they are fought, each as the cell it leaves and its dice.
struct Script<'a>(&'a [(i64, [u32; 2])]);

impl Script<'_> {
    fn place(&self, attack: March) -> usize {
        let place = self.0.iter().position(|&(from, _)| from == i64::from(attack.from));
        place.expect("every attack of an example has its dice")
    }
}

impl Fortune for Script<'_> {
    fn arrange(&mut self, attacks: &mut [(Seat, March)]) {
        attacks.sort_unstable_by_key(|&(_, attack)| self.place(attack));
    }

    fn roll(&mut self, _: Seat, attack: March) -> [u32; 2] {
        self.0[self.place(attack)].1
    }
}

/// Plays Red's and Blue's sheets. `script` is that of [`Script`].
pub fn resolve(
    board: &Board,
    sheets: &[Sheet; 2],
    script: &[(i64, [u32; 2])],
) -> (Board, Vec<Event>) {
    let mut orders = PerSeat::default();
    for (seat, sheet) in [RED, BLUE].into_iter().zip(sheets) {
        orders[seat] = sheet.validate_orders(board, seat).expect("the examples' orders are legal");
    }
    let (mut state, mut events) =
        (State { board: board.clone(), captures: PerSeat::default() }, vec![]);
    state.resolve_by(&orders, &mut Script(script), |event| events.push(event));
    (state.board, events)
}

/// The border, marked with some of the events that led to `board`.
pub fn scene(board: &Board, events: &[Event]) -> Scene {
    let mut scene = Scene::empty();
    for cell in CELLS.into_iter().filter_map(Cell::new) {
        scene.reveal(cell, board.owner(cell), board.troops(cell), board.is_resource(cell));
    }
    scene.arrows.extend(events.iter().filter_map(Arrow::of));
    for event in events {
        if let Event::Reinforced { cell, troops, .. } = *event
            && let Some(hex) = &mut scene.hexes[cell.index()]
        {
            hex.reinforced = troops;
        }
    }
    scene
}
