//! What a step gathers before any of it lands.

use crate::{Id, Spell, geometry::Area};

/// What the units have done in a step, and which has yet to take effect.
#[derive(Default)]
pub struct StepEffects {
    /// For each owner, the units that it may choose to fight. Made when first needed.
    pub quarry: [Option<Vec<(Area, usize)>>; 3],
    /// Each slot's finished halls, likewise.
    pub halls: [Option<Vec<Area>>; 2],
    /// Units, each with the foe that it now has.
    pub foes: Vec<(usize, Option<Id>)>,
    pub blows: Vec<Blow>,
    /// A mine or a tree, for each load that was taken from one.
    pub loads: Vec<Id>,
    /// The workers who have come to their sites.
    pub founders: Vec<usize>,
    /// A building, for each worker who works on one.
    pub tended: Vec<usize>,
    /// Whether `World::take_stock` is owed.
    pub has_changed: bool,
}

pub struct Blow {
    pub from: usize,
    pub to: usize,
    /// Below 0 for healing.
    pub damage: i32,
    pub spell: Option<Spell>,
    pub stun: u32,
}
