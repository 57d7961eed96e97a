//! Makes a small sketch of a script's picture: its boards, cards, dice and shapes, without its prose.

use std::collections::BTreeMap;

use gyoji_core::inert;
use gyoji_script::picture::{Block, Cell, Color, Form, Grid, GridStyle, Shape, playing_card};

use super::figures::{self, CELL, circle, rectangle, rounded};
use crate::{Ink, Label, Sketch};

/// A list of games holds many sketches, so one that is heavier than this is given up.
const BYTES_MAX: usize = 16 << 10;
/// About what an outline or a label takes, beside its path or its text.
const PART_BYTES: usize = 64;
const LABEL_CHARACTERS_MAX: usize = 24;

const WIDTH: i32 = 420;
const GAP: i32 = 14;
const CARD: (i32, i32) = (46, 64);

const BLACK: Ink = Ink::Fixed(0x26_2522);
const WHITE: Ink = Ink::Fixed(0xfd_fcf8);
const GRAY: Ink = Ink::Fixed(0x8c_897f);
const RED: Ink = Ink::Fixed(0xcf_3f2e);
const BLUE: Ink = Ink::Fixed(0x2f_6cb3);
const GOLD: Ink = Ink::Fixed(0xec_be2f);
const SQUARES: [Ink; 2] = [Ink::Fixed(0xe9_dcbf), Ink::Fixed(0xae_8c66)];

/// Paths by their fill and stroke. Those in one such map do not overlap, so their order is free.
type Layer = BTreeMap<(Option<Ink>, Option<Ink>), String>;

pub struct Painter {
    pub seats: usize,
}

fn label(text: &str, at: (i32, i32), size: i32, ink: Ink) -> Label {
    let text = inert(&String::from_iter(text.chars().take(LABEL_CHARACTERS_MAX)));
    Label { at, size, ink, text }
}

/// One that fits in a cell, or on a card.
fn short_label(text: &str, at: (i32, i32), ink: Ink) -> Label {
    let letters = text.chars().take(LABEL_CHARACTERS_MAX).count().max(1) as i32;
    label(text, at, (56 / letters).min(24), ink)
}

/// In the middle of a frame that is neither tall nor very flat, as the pictures beside it are not.
fn framed(sketch: Sketch) -> Sketch {
    let (width, height) = sketch.size;
    let across = width.max(height).max(WIDTH / 2) + GAP;
    let mut frame = Sketch::blank(across, (height + GAP).max(across / 2));
    frame.place(sketch, ((across - width) / 2, (frame.size.1 - height) / 2));
    frame
}

impl Painter {
    /// `None` if the picture has only words and hidden things, or is too heavy.
    pub fn picture(&self, blocks: &[Block]) -> Option<Sketch> {
        let sketch = self.blocks(blocks, 0)?;
        let paths = sketch.outlines.iter().map(|it| &it.path);
        let parts = paths.chain(sketch.labels.iter().map(|it| &it.text));
        let bytes: usize = parts.map(|part| part.len() + PART_BYTES).sum();
        (bytes <= BYTES_MAX).then(|| framed(sketch))
    }

    /// A bar for each seat, from a line at zero.
    pub fn scores(&self, scores: &[i64]) -> Sketch {
        const LENGTH: i64 = 260;
        let least = scores.iter().copied().fold(0, i64::min);
        let span = (scores.iter().copied().fold(0, i64::max) - least).max(1);
        let along = |score: i64| ((score - least) * LENGTH / span) as i32;
        let mut sketch = Sketch::blank(LENGTH as i32 + 100, 56 * scores.len() as i32);
        for (seat, &score) in scores.iter().enumerate() {
            let (top, from) = (56 * seat as i32 + 8, along(score.min(0)));
            let track = rectangle((0, top), (LENGTH as i32, CELL));
            let bar = rectangle((from, top), ((along(score.max(0)) - from).max(4), CELL));
            sketch.outline(track, Some(Ink::Ground), None);
            sketch.outline(bar, Some(self.ink(Color::Seat(seat))), None);
            let (text, at) = (score.to_string(), (LENGTH as i32 + 52, top + CELL / 2));
            sketch.labels.push(label(&text, at, (140 / text.len() as i32).min(30), Ink::Text));
        }
        framed(sketch)
    }

    fn ink(&self, color: Color) -> Ink {
        match color {
            Color::Seat(seat) => Ink::Seat { seat, seats: self.seats },
            Color::Black => BLACK,
            Color::White => WHITE,
            Color::Gray => GRAY,
            Color::Red => RED,
            Color::Blue => BLUE,
            Color::Yellow => GOLD,
            Color::Orange => Ink::Fixed(0xe0_822d),
            Color::Green => Ink::Fixed(0x36_8a55),
            Color::Purple => Ink::Fixed(0x82_56b3),
            Color::Brown => Ink::Fixed(0x8a_5d3b),
        }
    }

    fn blocks(&self, blocks: &[Block], width: i32) -> Option<Sketch> {
        Sketch::flow(blocks.iter().filter_map(|block| self.block(block)), width, GAP)
    }

    fn block(&self, block: &Block) -> Option<Sketch> {
        match block {
            Block::Text { .. } | Block::Speech { .. } | Block::Table { .. } => None,
            // A game may end with nothing face up, and its scores then say more.
            Block::Cards { cards, .. } if cards.iter().all(Option::is_none) => None,
            Block::Dice { dice, .. } if dice.iter().all(Option::is_none) => None,
            Block::Row { blocks } => self.blocks(blocks, WIDTH),
            Block::Seat { seat, blocks, .. } => {
                let own = self.blocks(blocks, WIDTH)?;
                let mut panel = Sketch::blank(own.size.0 + 16, own.size.1);
                let ink = self.ink(Color::Seat(*seat));
                panel.outline(rectangle((0, 0), (8, own.size.1)), Some(ink), None);
                panel.place(own, (16, 0));
                Some(panel)
            }
            Block::Cards { cards, .. } => {
                Sketch::flow(cards.iter().map(|it| card(it.as_deref())), WIDTH, 5)
            }
            Block::Dice { dice, .. } => Sketch::flow(dice.iter().copied().map(die), WIDTH, 5),
            Block::Grid(grid) => self.grid(grid),
            Block::Shapes { width, height, shapes, .. } => {
                let scale = f64::from(WIDTH) / width.max(*height);
                let mut sketch = Sketch::blank((width * scale) as i32, (height * scale) as i32);
                shapes.iter().for_each(|shape| self.shape(&mut sketch, shape, scale));
                (!shapes.is_empty()).then_some(sketch)
            }
        }
    }

    fn grid(&self, Grid { cells, style, .. }: &Grid) -> Option<Sketch> {
        let columns = cells.iter().map(Vec::len).max().filter(|&columns| columns > 0)?;
        let mut sketch = Sketch::blank(CELL * columns as i32, CELL * cells.len() as i32);
        let (mut grounds, mut pieces, empty) = (Layer::new(), Layer::new(), Cell::default());
        let board = if *style == GridStyle::Checkered { SQUARES[0] } else { Ink::Ground };
        sketch.outline(rectangle((0, 0), sketch.size), Some(board), None);
        for (row, column) in (0..cells.len()).flat_map(|row| (0..columns).map(move |it| (row, it)))
        {
            let cell = cells[row].get(column).unwrap_or(&empty);
            let corner = (CELL * column as i32, CELL * row as i32);
            let centre = (corner.0 + CELL / 2, corner.1 + CELL / 2);
            let (usual, path) = match style {
                GridStyle::Holes => (Some(Ink::Ground), circle(centre, 16)),
                GridStyle::Lines => {
                    (Some(Ink::Ground), rectangle((corner.0 + 1, corner.1 + 1), (38, 38)))
                }
                GridStyle::Checkered => (
                    ((row + column) % 2 == 1).then_some(SQUARES[1]),
                    rectangle(corner, (CELL, CELL)),
                ),
            };
            if let fill @ Some(_) = cell.fill.map(|it| self.ink(it)).or(usual) {
                *grounds.entry((fill, None)).or_default() += &path;
            }
            let plain = if *style == GridStyle::Checkered { BLACK } else { Ink::Text };
            let mut ink = cell.color.map_or(plain, |it| self.ink(it));
            if let Some(piece) = cell.piece {
                let edge = [(WHITE, BLACK), (BLACK, GRAY)].into_iter().find(|it| it.0 == ink);
                let edge = edge.map(|it| it.1).or(cell.highlight.then_some(Ink::Text));
                *pieces.entry((Some(ink), edge)).or_default() += &figures::piece(piece, corner);
                ink = if [WHITE, GOLD].contains(&ink) { BLACK } else { WHITE };
            }
            let text = cell.text.iter().filter(|text| !text.is_empty());
            sketch.labels.extend(text.map(|text| short_label(text, centre, ink)));
        }
        for ((fill, stroke), path) in grounds.into_iter().chain(pieces) {
            sketch.outline(path, fill, stroke);
        }
        Some(sketch)
    }

    fn shape(&self, sketch: &mut Sketch, Shape { fill, stroke, form }: &Shape, scale: f64) {
        let length = |length: f64| (length * scale).round() as i32;
        let point = |x: f64, y: f64| (length(x), length(y));
        let line = |points: &[[f64; 2]]| {
            let points = points.iter().map(|&[x, y]| format!("{} {}", length(x), length(y)));
            format!("M{}", Vec::from_iter(points).join(" "))
        };
        let [fill, stroke] = [fill, stroke].map(|color| color.map(|it| self.ink(it)));
        let ink = fill.or(stroke).unwrap_or(Ink::Text);
        let path = match *form {
            Form::Line { ref points } | Form::Polygon { ref points } if points.is_empty() => return,
            Form::Line { ref points } => {
                return sketch.outline(line(points), None, stroke.or(Some(ink)));
            }
            Form::Text { x, y, ref text, size } => {
                return sketch.labels.push(label(text, point(x, y), size.map_or(20, length), ink));
            }
            Form::Rect { x, y, width, height } => rectangle(point(x, y), point(width, height)),
            Form::Circle { x, y, radius } => circle(point(x, y), length(radius)),
            Form::Polygon { ref points } => line(points) + "z",
        };
        sketch.outline(path, fill, stroke.or(fill.is_none().then_some(ink)));
    }
}

/// A card or a die, with nothing on it yet.
fn tile(size: (i32, i32), is_hidden: bool) -> Sketch {
    let mut sketch = Sketch::blank(size.0, size.1);
    sketch.outline(rounded(size), Some(if is_hidden { GRAY } else { WHITE }), Some(GRAY));
    sketch
}

fn card(text: Option<&str>) -> Sketch {
    let (mut sketch, middle) = (tile(CARD, text.is_none()), CARD.0 / 2);
    if let Some((rank, suit)) = text.and_then(playing_card) {
        let ink = if "hd".contains(suit) { RED } else { BLACK };
        sketch.labels.push(label(rank, (middle, 18), 24, ink));
        sketch.outline(figures::suit(suit, (middle, 46)), Some(ink), None);
    } else {
        sketch.labels.extend(text.map(|text| short_label(text, (middle, CARD.1 / 2), BLACK)));
    }
    sketch
}

fn die(face: Option<u32>) -> Sketch {
    let mut sketch = tile((CELL, CELL), face.is_none());
    if let Some(pips) = face.and_then(figures::pips) {
        sketch.outline(pips, Some(BLACK), None);
    } else {
        let number = |face: u32| short_label(&face.to_string(), (CELL / 2, CELL / 2), BLACK);
        sketch.labels.extend(face.map(number));
    }
    sketch
}
