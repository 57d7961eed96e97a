//! A map, as a file and a log give it.

use gyoji_core::{Message, message};
use serde::{Deserialize, Serialize};

use crate::{CELL, Class, Kind, Owner, Point, Slot, geometry::Area, limits};

const BUILT_IN: [&str; 2] =
    [include_str!("../maps/ford.json"), include_str!("../maps/quarry.json")];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub name: String,
    /// From north to south, a character for each cell.
    pub rows: Vec<String>,
    /// Creeps, and whatever a slot has beyond its hall and workers.
    #[serde(default)]
    pub units: Vec<Placed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub owner: Owner,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Open,
    Rock,
    Water,
    Tree,
}

impl Placed {
    /// A building stands on the centre of a cell.
    pub(crate) fn area(&self) -> Area {
        let at = Point::new(self.x, self.y);
        Area {
            at: if self.kind.is_building() { at.cell() * CELL } else { at },
            size: self.kind.size(),
        }
    }
}

impl Map {
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().map(|text| serde_json::from_str(text).expect("a test reads each"))
    }

    /// The column and row of the north-east cell.
    pub fn corner(&self) -> Point {
        Point::new(self.rows.first().map_or(0, String::len) as i32 / 2, self.rows.len() as i32 / 2)
    }

    fn marks(&self) -> impl Iterator<Item = (Point, u8)> {
        let corner = self.corner();
        (0..).zip(&self.rows).flat_map(move |(row, text)| {
            (0..)
                .zip(text.bytes())
                .map(move |(column, mark)| (Point::new(column - corner.x, corner.y - row), mark))
        })
    }

    /// Each cell, by its column and row.
    pub fn ground(&self) -> impl Iterator<Item = (Point, Ground)> {
        self.marks().map(|(cell, mark)| match mark {
            b'#' => (cell, Ground::Rock),
            b'~' => (cell, Ground::Water),
            b'T' => (cell, Ground::Tree),
            _ => (cell, Ground::Open),
        })
    }

    fn marked(&self, wanted: u8) -> impl Iterator<Item = Point> {
        self.marks().filter(move |&(_, mark)| mark == wanted).map(|(cell, _)| cell * CELL)
    }

    pub fn mines(&self) -> impl Iterator<Item = Point> {
        self.marked(b'G')
    }

    pub fn start(&self, slot: Slot) -> Point {
        self.marked(b'0' + slot.number()).next().unwrap_or_default()
    }

    pub(crate) fn check(&self) -> Result<(), Message> {
        gyoji_core::check_name(&self.name)?;
        let width = self.rows.first().map_or(0, String::len);
        for (number, row) in (1..).zip(&self.rows) {
            if let Some(mark) = row.chars().find(|mark| !".#~TG12".contains(*mark)) {
                return Err(message!(
                    "skirmish.map.unknown_mark",
                    "row {row} has {mark}, but a cell is one of . # ~ T G 1 2",
                    row = number,
                    mark = format!("{mark:?}")
                ));
            }
            if row.len() != width {
                return Err(message!(
                    "skirmish.map.uneven_row",
                    "row {row} has {cells} cells, but the first has {width}",
                    row = number,
                    cells = row.len(),
                    width
                ));
            }
        }
        if [width, self.rows.len()].iter().any(|side| side % 2 == 0 || *side > limits::SIDE) {
            return Err(message!(
                "skirmish.map.bad_size",
                "its width and height must be odd, and at most {most}",
                most = limits::SIDE
            ));
        }
        if [b'1', b'2'].iter().any(|&start| self.marked(start).count() != 1) {
            return Err(message!(
                "skirmish.map.bad_starts",
                "it needs one start 1, and one start 2"
            ));
        }
        if self.mines().count() > limits::MINES || self.units.len() > limits::PLACED {
            return Err(message!(
                "skirmish.map.too_full",
                "it may have {mines} mines and {units} units",
                mines = limits::MINES,
                units = limits::PLACED
            ));
        }
        self.units.iter().try_for_each(|placed| self.check_placed(placed))?;
        self.check_room()
    }

    fn check_placed(&self, &Placed { kind, owner, x, y }: &Placed) -> Result<(), Message> {
        let (at, code) = (Point::new(x, y), kind.stats().code);
        let is_second_hero = kind.class() == Class::Hero
            && self
                .units
                .iter()
                .filter(|it| it.owner == owner && it.kind.class() == Class::Hero)
                .count()
                > 1;
        if at.clamped(self.corner() * CELL) != at {
            Err(message!(
                "skirmish.map.off_map",
                "its {code} at {x}, {y} is off the map",
                code,
                x,
                y
            ))
        } else if (kind.class() == Class::Creep) != (owner == Owner::Wild) {
            Err(message!(
                "skirmish.map.wrong_owner",
                "its {code} has the wrong owner: 12 has the creeps, and nothing else",
                code
            ))
        } else if is_second_hero {
            Err(message!("skirmish.map.two_heroes", "a slot has two heroes"))
        } else {
            Ok(())
        }
    }

    /// Halls, mines and placed buildings need open ground of their own, and placed units a cell of it.
    fn check_room(&self) -> Result<(), Message> {
        let corner = self.corner();
        let index =
            |cell: Point| ((corner.y - cell.y) * (2 * corner.x + 1) + cell.x + corner.x) as usize;
        let mut is_open = Vec::from_iter(self.ground().map(|(_, ground)| ground == Ground::Open));
        let large = self.mines().chain(Slot::BOTH.map(|slot| self.start(slot)));
        let mut areas = Vec::from_iter(
            large.map(|at| Area { at, size: 3 }).chain(self.units.iter().map(Placed::area)),
        );
        areas.sort_by_key(|area| area.size == 0);
        for area in areas {
            for cell in area.cells() {
                if cell.clamped(corner) != cell || !is_open[index(cell)] {
                    return Err(message!(
                        "skirmish.map.no_room",
                        "there is no room for what stands at {x}, {y}",
                        x = area.at.x,
                        y = area.at.y
                    ));
                }
                is_open[index(cell)] = area.size == 0;
            }
        }
        Ok(())
    }
}
