//! The fog, and all that stands or moves in it.

use gyoji_skirmish::{CELL, Class, Id, Kind, Resource, Slot, Spell, Unit};

use crate::{
    camera::{Camera, Spot, spot},
    glyphs::{self, Glyph, colours},
    playback::Playback,
    surface::{Stamp, Surface},
};

const FOG: (&str, f64) = ("#121622", 0.58);
const GOLD: (&str, &str) = ("#f4d23c", "#5c4700");
const SPENT: (&str, &str) = ("#a5a094", "#55524b");
/// No figure's radius is less, in pixels.
const LEAST: f64 = 3.6;
const MARK: &str = "#16171a";

/// Between where it is on this tick and on the next.
fn place(playback: &Playback, unit: &Unit) -> Spot {
    let (from, to) = (spot(unit.at), spot(playback.next.world().unit(unit.id).unwrap_or(unit).at));
    between(from, to, playback.part)
}

fn between(from: Spot, to: Spot, part: f64) -> Spot {
    (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part)
}

fn radius(kind: Kind, scale: f64) -> f64 {
    let usual = f64::max(42.0, LEAST / scale);
    match kind.class() {
        Class::Hero => 1.7 * usual,
        _ => f64::from(kind.size() * CELL / 2).max(usual),
    }
}

/// The figure at a pixel, or the nearest within a finger's reach.
pub fn under(playback: &Playback, pixel: Spot) -> Option<Id> {
    let (at, scale) = (playback.camera.under(pixel), playback.camera.scale());
    let shown = playback.now.world().units.iter().filter(|unit| playback.shows(unit));
    let gaps = shown.map(|unit| {
        let (x, y) = place(playback, unit);
        ((x - at.0).hypot(y - at.1), unit)
    });
    let near = gaps.filter(|&(gap, unit)| gap < radius(unit.kind, scale) + 3.0 * LEAST / scale);
    near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, unit)| unit.id)
}

struct Painter<'a, S> {
    surface: &'a mut S,
    playback: &'a Playback,
    /// In units of the world.
    pixel: f64,
}

pub fn paint(surface: &mut impl Surface, playback: &Playback, camera: &Camera) {
    let mut painter = Painter { surface, playback, pixel: 1.0 / camera.scale() };
    let world = playback.now.world();
    if let Some(slot) = playback.fog {
        painter.fog(slot, camera.reach);
    }
    for mine in &world.mines {
        let colours = if mine.gold_for(playback.fog) > 0 { GOLD } else { SPENT };
        painter.stamp(glyphs::MINE, spot(mine.at), 1.5 * f64::from(CELL), colours, 1.0);
    }
    for are_buildings in [true, false] {
        let units = world.units.iter().filter(|unit| unit.kind.is_building() == are_buildings);
        units.filter(|unit| playback.shows(unit)).for_each(|unit| painter.figure(unit));
    }
    painter.strikes();
}

impl<S: Surface> Painter<'_, S> {
    fn stamp(
        &mut self,
        glyph: Glyph,
        at: Spot,
        radius: f64,
        (fill, edge): (&str, &str),
        opacity: f64,
    ) {
        let scale = radius / 10.0;
        let edge_width = (2.0 * self.pixel).max(14.0) / scale;
        self.surface.stamp(Stamp { glyph, at, scale, fill, edge, edge_width, opacity });
    }

    /// Darkens the map but for what the slot's own can see, and draws what it remembers.
    fn fog(&mut self, slot: Slot, reach: Spot) {
        let (playback, world) = (self.playback, self.playback.now.world());
        if !playback.now.setup().slots[slot as usize].sees_all {
            let sights =
                world.own(slot).map(|unit| (place(playback, unit), unit.kind.stats().sight.into()));
            self.surface.veil(reach, FOG, sights);
        }
        for known in &world.sides[slot as usize].landmarks {
            if !world.unit(known.id).is_some_and(|unit| unit.is_seen_by(slot)) {
                let (glyph, radius) =
                    (known.kind.class() as Glyph, radius(known.kind, 1.0 / self.pixel));
                self.stamp(glyph, spot(known.at()), radius, colours(slot.other().into()), 0.45);
            }
        }
    }

    fn figure(&mut self, unit: &Unit) {
        let (at @ (x, y), radius) =
            (place(self.playback, unit), radius(unit.kind, 1.0 / self.pixel));
        let opacity = if unit.is_finished() { 1.0 } else { 0.55 };
        self.stamp(unit.kind.class() as Glyph, at, radius, colours(unit.owner), opacity);
        if let Some(load) = unit.carries() {
            let colour = if load == Resource::Gold { GOLD.0 } else { "#5b3a1a" };
            self.surface.discs([(at, 0.38 * radius)], colour);
        }
        if unit.hp < unit.hp_max() {
            let (share, height) =
                (f64::from(unit.hp) / f64::from(unit.hp_max()), (1.6 * self.pixel).max(14.0));
            let corner = (x - radius, y - radius - 2.0 * height);
            self.surface.rect(corner, (2.0 * radius, height), MARK);
            self.surface.rect(
                corner,
                (2.0 * radius * share, height),
                if share > 0.35 { "#5fe37d" } else { "#ff5a4d" },
            );
        }
        if unit.is_stunned(self.playback.now.world().step) {
            self.surface.ring((at, 1.3 * radius), "#fff26b", 1.5 * self.pixel);
        }
        if self.playback.chosen == Some(unit.id) {
            self.surface.ring((at, 1.3 * radius + 3.0 * self.pixel), MARK, 1.5 * self.pixel);
        }
    }

    /// Those that land by the next tick, on their way.
    fn strikes(&mut self) {
        let playback = self.playback;
        let seen = |id| playback.now.world().unit(id).filter(|unit| playback.shows(unit));
        for strike in playback
            .next
            .world()
            .strikes
            .iter()
            .filter(|_| playback.next.tick() > playback.now.tick())
        {
            let Some((striker, target)) = seen(strike.from).zip(seen(strike.to)) else { continue };
            let (from, to) = (place(playback, striker), place(playback, target));
            let head = 0.4 + 0.6 * playback.part;
            let (tail, colour, pixels) = match strike.spell {
                Some(Spell::Mend) => (0.0, "#19a85b", 3.0),
                Some(_) => (0.0, "#fff26b", 3.0),
                None => (head - 0.4, "#a3121b", 1.5),
            };
            self.surface.line(
                [tail, head].map(|part| between(from, to, part)),
                colour,
                pixels * self.pixel,
            );
        }
    }
}
