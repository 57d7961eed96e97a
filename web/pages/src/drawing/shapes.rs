//! A scene as a few filled outlines.

use std::{collections::BTreeMap, fmt::Write};

use gyoji_landwars::Cell;
use gyoji_summary::{Scene, Sketch, Unit};
use gyoji_web_hexes::geometry::{centre, dot};

/// How many seats have a colour of their own.
const COLOURS: usize = 6;

/// In a duel the first seat is blue and the second is warm, as in its replay.
pub fn colour_of(seat: usize, seats: usize) -> usize {
    if seats == 2 { usize::from(seat == 0) } else { seat % COLOURS }
}
const NAME_CHARACTERS_MAX: usize = 10;

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    Ground,
    Rock,
    Water,
    Trees,
    Seat(usize),
}

#[derive(Default)]
pub struct Shapes {
    pub view_box: String,
    pub outlines: BTreeMap<Paint, String>,
    /// Each is centred on its point, in letters 15 high.
    pub labels: Vec<((i32, i32), String)>,
}

impl Shapes {
    /// A sketch has outlines of its own, and gets only its box from here.
    pub fn of(scene: &Scene) -> Self {
        let mut shapes = Self::default();
        shapes.view_box = match scene {
            Scene::Blank => shapes.blank(),
            Scene::Hexes { owners, .. } => shapes.hexes(owners),
            Scene::Ring { characters } => shapes.ring(characters),
            Scene::Field { rows, units } => shapes.field(rows, units),
            Scene::Sketch(Sketch { size: (width, height), .. }) => format!("0 0 {width} {height}"),
        };
        shapes
    }

    fn add(&mut self, paint: Paint, outline: impl std::fmt::Display) {
        write!(self.outlines.entry(paint).or_default(), "{outline}").ok();
    }

    fn blank(&mut self) -> String {
        self.add(Paint::Ground, "M-17-29h34L34 0 17 29h-34L-34 0z");
        "-34 -30 68 60".into()
    }

    fn hexes(&mut self, owners: &str) -> String {
        for (cell, owner) in Cell::all().zip(owners.chars()) {
            let (x, y) = centre(cell);
            let paint =
                owner.to_digit(10).map_or(Paint::Rock, |seat| Paint::Seat(seat as usize % COLOURS));
            self.add(paint, format_args!("M{x} {}l24 14v28l-24 14-24-14v-28z", y - 28));
        }
        "-342 -304 684 608".into()
    }

    fn ring(&mut self, characters: &[String]) -> String {
        self.add(Paint::Ground, dot((0, 0), 72));
        for (place, name) in characters.iter().enumerate() {
            let (sine, cosine) =
                (std::f64::consts::TAU * place as f64 / characters.len() as f64).sin_cos();
            let at = |across: f64, down: f64| {
                ((across * sine).round() as i32, (-down * cosine).round() as i32)
            };
            self.add(Paint::Seat(colour_of(place, characters.len())), dot(at(102.0, 102.0), 18));
            let short = String::from_iter(name.chars().take(NAME_CHARACTERS_MAX));
            self.labels.push((at(168.0, 138.0), if short == *name { short } else { short + "…" }));
        }
        "-135 -122 270 244".into()
    }

    fn field(&mut self, rows: &[String], units: &[Unit]) -> String {
        let (width, height) = (10 * rows.first().map_or(1, String::len), 10 * rows.len().max(1));
        self.add(Paint::Ground, format_args!("M0 0h{width}v{height}H0z"));
        for (row, marks) in rows.iter().enumerate() {
            let mut column = 0;
            for run in marks.as_bytes().chunk_by(u8::eq) {
                let paints = [(b'#', Paint::Rock), (b'~', Paint::Water), (b'T', Paint::Trees)];
                if let Some((_, paint)) = paints.into_iter().find(|(mark, _)| *mark == run[0]) {
                    self.add(
                        paint,
                        format_args!(
                            "M{} {}h{long}v10h-{long}z",
                            10 * column,
                            10 * row,
                            long = 10 * run.len()
                        ),
                    );
                }
                column += run.len();
            }
        }
        for &Unit { seat, at: (x, y), is_building } in units {
            let building =
                || format!("M{} {}v14h14v-14z", x.saturating_sub(7), y.saturating_sub(7));
            self.add(
                Paint::Seat(colour_of(seat, 2)),
                if is_building { building() } else { dot((x, y), 3) },
            );
        }
        format!("0 0 {width} {height}")
    }

    /// Widens the picture to hold its labels, if it has any.
    pub fn with_labels(self) -> Self {
        if self.labels.is_empty() {
            self
        } else {
            Self { view_box: "-225 -152 450 304".into(), ..self }
        }
    }
}
