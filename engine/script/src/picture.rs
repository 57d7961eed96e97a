//! What `draw` returns, as `examples/games/gyoji.d.ts` describes it.
//!
//! These types are all that reaches a page or a terminal. They have no place for markup, an address
//! or a style, and a member that they lack is dropped.

use gyoji_core::{Message, excerpt, message};
use serde::{Deserialize, Serialize};

use crate::Data;

/// Of blocks, cells, cards, dice, shapes and points together.
const PARTS_MAX: usize = 10_000;
/// Of a grid or a table.
const COLUMNS_MAX: usize = 64;
const COORDINATE_MAX: f64 = 1e6;

/// Blocks, from top to bottom. Every seat that it names is one of the game's.
pub type Picture = Vec<Block>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Block {
    Text {
        text: String,
        size: Option<Size>,
    },
    Speech {
        seat: usize,
        text: String,
    },
    Seat {
        seat: usize,
        note: Option<String>,
        #[serde(default)]
        active: bool,
        #[serde(default)]
        blocks: Vec<Block>,
    },
    Row {
        blocks: Vec<Block>,
    },
    /// `None` lies face down.
    Cards {
        cards: Vec<Option<String>>,
        #[serde(default)]
        highlight: Vec<usize>,
    },
    /// `None` is hidden.
    Dice {
        dice: Vec<Option<u32>>,
        #[serde(default)]
        highlight: Vec<usize>,
    },
    Grid(Grid),
    Table {
        #[serde(default)]
        head: Vec<TableCell>,
        rows: Vec<Vec<TableCell>>,
    },
    Shapes {
        width: f64,
        height: f64,
        label: Option<String>,
        shapes: Vec<Shape>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    Small,
    Large,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum TableCell {
    Text(String),
    Number(serde_json::Number),
    Seat { seat: usize },
}

/// Its rows may differ in length.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Grid {
    pub cells: Vec<Vec<Cell>>,
    #[serde(default)]
    pub style: GridStyle,
    #[serde(default)]
    pub column_labels: Vec<String>,
    #[serde(default)]
    pub row_labels: Vec<String>,
    #[serde(default)]
    pub picks: Vec<Pick>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GridStyle {
    #[default]
    Lines,
    Checkered,
    Holes,
}

/// A move that a person makes by picking these cells, each a row and a column, in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    pub cells: Vec<[usize; 2]>,
    #[serde(rename = "move")]
    pub chosen: Data,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<WrittenCell>")]
pub struct Cell {
    pub text: Option<String>,
    pub piece: Option<Piece>,
    pub color: Option<Color>,
    pub fill: Option<Color>,
    pub highlight: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum WrittenCell {
    Text(String),
    Number(i64),
    Whole {
        text: Option<String>,
        piece: Option<Piece>,
        color: Option<Color>,
        fill: Option<Color>,
        #[serde(default)]
        highlight: bool,
    },
}

impl From<Option<WrittenCell>> for Cell {
    fn from(written: Option<WrittenCell>) -> Self {
        match written {
            None => Self::default(),
            Some(WrittenCell::Text(text)) => Self { text: Some(text), ..Self::default() },
            Some(WrittenCell::Number(number)) => Some(WrittenCell::Text(number.to_string())).into(),
            Some(WrittenCell::Whole { text, piece, color, fill, highlight }) => {
                Self { text, piece, color, fill, highlight }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    Disc,
    Ring,
    Cross,
    Square,
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    Black,
    White,
    #[serde(alias = "grey")]
    Gray,
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Brown,
    #[serde(untagged)]
    Seat(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub fill: Option<Color>,
    pub stroke: Option<Color>,
    #[serde(flatten)]
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Form {
    Rect { x: f64, y: f64, width: f64, height: f64 },
    Circle { x: f64, y: f64, radius: f64 },
    Line { points: Vec<[f64; 2]> },
    Polygon { points: Vec<[f64; 2]> },
    Text { x: f64, y: f64, text: String, size: Option<f64> },
}

/// The rank and the suit of a card such as "Td", with the suit as one of `s`, `h`, `d` and `c`.
pub fn playing_card(card: &str) -> Option<(&str, char)> {
    let rank = card.strip_suffix(['s', 'h', 'd', 'c'])?;
    let is_rank = rank == "10" || (rank.len() == 1 && "23456789TJQKA".contains(rank));
    is_rank
        .then(|| (if rank == "T" { "10" } else { rank }, char::from(card.as_bytes()[rank.len()])))
}

/// Reads what `draw` returned, for a game with so many seats.
pub(crate) fn read(json: &str, seats: usize) -> Result<Picture, Message> {
    let picture: Picture = serde_json::from_str(json).map_err(|error| {
        let why = error.to_string();
        let why = excerpt(why.split(" at line ").next().unwrap_or_default());
        message!("script.no_picture", "it returned no list of blocks: {why}", why)
    })?;
    let mut survey = Survey { seats, parts: 0 };
    if !survey.blocks(&picture) || survey.parts > PARTS_MAX {
        return Err(message!(
            "script.odd_picture",
            "the picture names a seat that the game lacks, has a size out of range, or has more than {parts} parts or {columns} columns",
            parts = PARTS_MAX,
            columns = COLUMNS_MAX
        ));
    }
    Ok(picture)
}

/// Each method says whether its part is sound, and counts it.
struct Survey {
    seats: usize,
    parts: usize,
}

impl Survey {
    fn all<T>(&mut self, parts: &[T], mut is_sound: impl FnMut(&mut Self, &T) -> bool) -> bool {
        self.parts += parts.len();
        parts.iter().all(|part| is_sound(self, part))
    }

    fn row<T>(&mut self, cells: &[T], is_sound: impl FnMut(&mut Self, &T) -> bool) -> bool {
        cells.len() <= COLUMNS_MAX && self.all(cells, is_sound)
    }

    fn blocks(&mut self, blocks: &[Block]) -> bool {
        self.all(blocks, |survey, block| match block {
            Block::Text { .. } => true,
            Block::Speech { seat, .. } => *seat < survey.seats,
            Block::Seat { seat, blocks, .. } => *seat < survey.seats && survey.blocks(blocks),
            Block::Row { blocks } => survey.blocks(blocks),
            Block::Cards { cards, .. } => survey.all(cards, |_, _| true),
            Block::Dice { dice, .. } => survey.all(dice, |_, _| true),
            Block::Grid(grid) => survey.grid(grid),
            Block::Table { head, rows } => {
                survey.table_row(head) && survey.all(rows, |survey, row| survey.table_row(row))
            }
            Block::Shapes { width, height, shapes, .. } => {
                [width, height].iter().all(|size| (1.0..=COORDINATE_MAX).contains(*size))
                    && survey.all(shapes, Self::shape)
            }
        })
    }

    fn grid(&mut self, Grid { cells, column_labels, row_labels, .. }: &Grid) -> bool {
        let is_sound = |survey: &mut Self, cell: &Cell| survey.colors([cell.color, cell.fill]);
        // A short row is drawn as long as the longest.
        self.parts += cells.len() * cells.iter().map(Vec::len).max().unwrap_or(0);
        self.parts -= cells.iter().map(Vec::len).sum::<usize>();
        self.all(cells, |survey, row| survey.row(row, is_sound))
            && self.row(column_labels, |_, _| true)
            && self.all(row_labels, |_, _| true)
    }

    fn table_row(&mut self, row: &[TableCell]) -> bool {
        self.row(
            row,
            |survey, cell| !matches!(cell, TableCell::Seat { seat } if *seat >= survey.seats),
        )
    }

    fn shape(&mut self, Shape { fill, stroke, form }: &Shape) -> bool {
        let is_near = |numbers: &[f64]| numbers.iter().all(|it| it.abs() <= COORDINATE_MAX);
        let is_size =
            |numbers: &[f64]| numbers.iter().all(|it| (0.0..=COORDINATE_MAX).contains(it));
        self.colors([*fill, *stroke])
            && match *form {
                Form::Rect { x, y, width, height } => is_near(&[x, y]) && is_size(&[width, height]),
                Form::Circle { x, y, radius } => is_near(&[x, y]) && is_size(&[radius]),
                Form::Text { x, y, size, .. } => is_near(&[x, y]) && is_size(size.as_slice()),
                Form::Line { ref points } | Form::Polygon { ref points } => {
                    self.all(points, |_, point| is_near(point))
                }
            }
    }

    fn colors(&self, colors: [Option<Color>; 2]) -> bool {
        !colors.iter().any(|color| matches!(color, Some(Color::Seat(seat)) if *seat >= self.seats))
    }
}
